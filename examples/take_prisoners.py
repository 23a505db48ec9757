"""Clears a map through `coldfeet agent`, by trying each forecast and taking the best.

python3 examples/take_prisoners.py [path/to/coldfeet]
"""

import json
import subprocess
import sys
from typing import Any

Json = dict[str, Any]
STEPS = {
    "north": (0, -1),
    "east": (1, 0),
    "south": (0, 1),
    "west": (-1, 0),
    "north_east": (1, -1),
    "south_east": (1, 1),
    "south_west": (-1, 1),
    "north_west": (-1, -1),
}
DANGER = {"fight": 30, "posture": 10, "flee": 0, "surrender": 0}
COST = {"demand": 2, "suppress": 3, "take_down": 0, "flashbang": 25, "fire": 12}


class Agent:
    def __init__(self, program: str, *arguments: str) -> None:
        pipe = subprocess.PIPE
        self.game = subprocess.Popen([program, "agent", *arguments], stdin=pipe, stdout=pipe)
        self.view: Json = self.read()["view"]

    def read(self) -> Json:
        assert self.game.stdout
        reply: Json = json.loads(self.game.stdout.readline())
        return reply

    def ask(self, request: Json) -> Json:
        assert self.game.stdin
        self.game.stdin.write(json.dumps(request).encode() + b"\n")
        self.game.stdin.flush()
        return self.read()

    def danger_after(self, command: Json) -> float:
        """How much nerve would be left in view, averaged over success and failure."""
        forecast = self.ask({"forecast": command})["forecast"]
        odds: float = 1 if forecast["odds"] is None else forecast["odds"] / 100
        failure = forecast["failure"] or forecast["success"]
        return odds * danger(forecast["success"]) + (1 - odds) * (danger(failure) + 15)


def danger(people: list[Json]) -> float:
    active = [one for one in people if one["status"] == "active"]
    return float(sum(DANGER[one["stance"]] + max(one["total"], 10) for one in active))


def step(view: Json) -> Json:
    """A step toward whoever still resists, else toward a sound, else toward the unexplored."""
    grid: list[str] = view["grid"]

    def cell(x: int, y: int) -> str:
        return grid[y][x] if 0 <= y < len(grid) and 0 <= x < len(grid[0]) else "#"

    def is_open(x: int, y: int) -> bool:
        return cell(x, y) in ".,+'> "

    people = [one for one in view["enemies"] if one["status"] == "active"]
    marks = [one for one in people if DANGER[one["morale"]["stance"]]] or [view["lead"]]
    goals = {(mark["x"], mark["y"]) for mark in marks if mark}
    first: dict[tuple[int, int], str] = {(view["player"]["x"], view["player"]["y"]): ""}
    queue = list(first)
    for x, y in queue:
        if first[x, y] and ((x, y) in goals or (not goals and cell(x, y) == " ")):
            return {"do": "move", "dir": first[x, y]}
        for name, (dx, dy) in STEPS.items():
            to = (x + dx, y + dy)
            if to not in first and is_open(*to) and is_open(x + dx, y) and is_open(x, y + dy):
                first[to] = first[x, y] or name
                queue.append(to)
    return {"do": "wait"}


def choose(agent: Agent) -> Json:
    view = agent.view
    legal: list[Json] = view["legal"]
    waiting = agent.danger_after({"do": "wait"})
    tools = [one for one in legal if one["do"] in COST]
    gains = [(waiting - agent.danger_after(one) - COST[one["do"]], one) for one in tools]
    gain, best = max(gains, key=lambda pair: pair[0], default=(0.0, {}))
    wishes = [
        ({"do": "leave"}, True),
        (best, gain > 0),
        ({"do": "bandage"}, view["player"]["health"] < 9),
        ({"do": "reload"}, view["player"]["loaded"] < 2),
        ({"do": "wait"}, bool(view["squad"] and view["squad"]["gives_up_in"])),
        (step(view), True),
    ]
    return next((one for one, wanted in wishes if wanted and one in legal), {"do": "wait"})


def main() -> int:
    agent = Agent(sys.argv[1] if len(sys.argv) > 1 else "coldfeet", "ten", "--seed", "1")
    while agent.view["outcome"] is None and agent.view["turn"] < 500:
        agent.view = agent.ask(choose(agent))["view"]
    agent.game.communicate()
    view = agent.view
    print(f"{view['outcome']} on turn {view['turn']}, scoring {view['score']}")
    return 0 if view["outcome"] == "cleared" else 1


if __name__ == "__main__":
    sys.exit(main())
