"""Tries `coldfeet replay --html` in headless Chromium, from a file and with no network.

    python3 tests/page.py path/to/coldfeet

It needs Playwright for Python, and Chromium on the PATH or named by CHROMIUM.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, expect, sync_playwright

MOST_BYTES = 3_000_000
TURNS = 200

# Each would run, fetch something or end the page's data early, if it were taken for markup.
NAME = "<img src=x onerror=alert(1)>"
TITLE = "</title></script><b>Ö & 東</b> /* script */"
SPEECH = "<!--<script>alert(2)</script>"
MARKUP_MAP = f"""
#########
#@.....s#
#########

[map]
name = "{TITLE}"

[legend]
s = {{ is = "enemy", name = "{NAME}", fortitude = 14 }}

[[triggers]]
on_turn = 1
say = "{SPEECH}"
"""


class Rig:
    """Records a game, writes its page and opens it, noting whatever a page should never do."""

    def __init__(self, coldfeet: str, folder: Path, browser: Browser) -> None:
        self.coldfeet = coldfeet
        self.folder = folder
        self.browser = browser
        self.faults: list[str] = []

    def run(self, *words: str) -> None:
        home = {**os.environ, "COLDFEET_HOME": str(self.folder)}
        command = [self.coldfeet, *words]
        subprocess.run(command, cwd=self.folder, env=home, check=True, capture_output=True)

    def record(self, *game: str) -> list[dict[str, Any]]:
        self.run("sim", *game, "--record", "run.jsonl")
        lines = (self.folder / "run.jsonl").read_text(encoding="utf-8").splitlines()
        return [json.loads(line) for line in lines[1:]]

    def open(self, *flags: str) -> Page:
        self.run("replay", "run.jsonl", "--html", "run.html", *flags)
        address = (self.folder / "run.html").as_uri()
        page = self.browser.new_context(offline=True).new_page()
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", lambda message: self.faults.append(message.text))
        page.on("dialog", lambda dialog: self.faults.append(dialog.message))
        page.on("request", lambda asked: self.note_request(asked.url, address))
        page.goto(address)
        return page

    def note_request(self, wanted: str, own: str) -> None:
        if wanted != own:
            self.faults.append(f"asked for {wanted}")


def expect_turn(page: Page, turn: int) -> None:
    expect(page.locator("#heading")).to_contain_text(f"turn {turn} of")


def map_pixels(page: Page) -> str:
    return str(page.evaluate("document.getElementById('cells').toDataURL()"))


def check_stepping(page: Page) -> None:
    expect_turn(page, 0)
    opening = map_pixels(page)
    for key, turn in [("ArrowRight", 1), ("PageDown", 11), ("ArrowLeft", 10), ("End", TURNS)]:
        page.keyboard.press(key)
        expect_turn(page, turn)
    assert map_pixels(page) != opening
    for button, turn in [("Back", TURNS - 1), ("First", 0), ("Next", 1), ("Back", 0)]:
        page.get_by_role("button", name=button, exact=True).click()
        expect_turn(page, turn)
    assert map_pixels(page) == opening
    page.locator("#slider").click()
    expect_turn(page, TURNS // 2)
    page.keyboard.press("Space")
    expect(page.locator("#heading")).not_to_contain_text(f"turn {TURNS // 2} of")
    page.keyboard.press("Space")
    expect(page.locator("#play")).to_have_text("Play")


def check_reasons(page: Page, frames: list[dict[str, Any]]) -> None:
    """Whoever is clicked shows the sum and the options that the recording holds."""
    frame = next(frame for frame in frames if any(one["alert"] for one in frame["enemies"]))
    page.locator("#slider").fill(str(frame["turn"]))
    cards = page.locator("#cards")
    for enemy in [one for one in frame["enemies"] if one["status"] == "active"][:6]:
        page.locator(f'#figures [data-who="{enemy["id"]}"]').click()
        expect(cards).to_contain_text(enemy["name"])
        expect(page.locator("#why")).to_contain_text(enemy["name"])
        for line in enemy["morale"]["lines"]:
            expect(cards).to_contain_text(line["why"])
        for option in enemy["options"]:
            expect(cards).to_contain_text(f"{option['action'].replace('_', ' ')} {option['score']}")
    page.locator(f'#people [data-who="{frame["ghosts"][0]["id"]}"]').click()
    expect(cards).to_contain_text("Recent states")


def check_text_stays_text(rig: Rig) -> None:
    (rig.folder / "markup.txt").write_text(MARKUP_MAP, encoding="utf-8")
    rig.record("markup.txt", "--bot", "idle", "--turns", "3")
    page = rig.open("--turn", "1")
    expect(page).to_have_title(f"{TITLE}: a Cold Feet replay")
    expect(page.locator("#heading")).to_contain_text(TITLE)
    expect(page.locator("#people")).to_contain_text(NAME)
    expect(page.locator("#log")).to_contain_text(SPEECH)
    expect(page.locator("img, b")).to_have_count(0)


def main() -> None:
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if chromium is None:
        sys.exit("there is no chromium on the PATH; name one with CHROMIUM")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        rig = Rig(str(Path(sys.argv[1]).resolve()), Path(folder), browser)
        # The largest bundled map, at night, and a player who lasts all the turns.
        lasting = ["--bot", "shouter", "--set", "player.health=9000", "--turns", str(TURNS)]
        frames = rig.record("tannery", *lasting)
        assert frames[-1]["turn"] == TURNS
        page = rig.open()
        size = (rig.folder / "run.html").stat().st_size
        assert size < MOST_BYTES, size
        check_stepping(page)
        check_reasons(page, frames)
        check_text_stays_text(rig)
        assert not rig.faults, rig.faults
    print(f"The page works, and {TURNS} turns take {size} bytes.")


if __name__ == "__main__":
    main()
