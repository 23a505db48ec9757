"""Plays one trick over many seeds of `tannery`, to show that it does not win.

python3 examples/one_trick.py door_dance|flash_demand [runs] [path/to/coldfeet]
"""

import sys
from collections.abc import Callable

from take_prisoners import STEPS, Agent, Json, step

TURNS = 1000


def resisting(view: Json) -> list[Json]:
    """Those in sight who still resist, nearest first."""
    active = [one for one in view["enemies"] if one["status"] == "active"]
    steady = [one for one in active if one["morale"]["stance"] in ("fight", "posture")]
    return sorted(steady, key=lambda one: distance(view, one))


def distance(view: Json, one: Json) -> int:
    return int(max(abs(one[axis] - view["player"][axis]) for axis in "xy"))


def door_dance(view: Json, _last: Json) -> list[Json]:
    """Shuts a door on whoever aims, and otherwise shouts at or shoots whoever is there."""
    people = resisting(view)
    if any(one["aim"] for one in people):
        shutting = [{"do": "close", "dir": name} for name in STEPS]
        return [*shutting, {"do": "fire", "who": people[0]["id"]}]
    if people and distance(view, people[0]) <= 4 and not has_heard(people[0]):
        return [{"do": "demand"}]
    return []


def flash_demand(view: Json, last: Json) -> list[Json]:
    """Opens on everyone with a flashbang, while they last, and then a demand."""
    people = resisting(view)
    if last["do"] == "flashbang":
        return [{"do": "demand"}]
    if people and not has_heard(people[0]):
        flash = {"do": "flashbang", "x": people[0]["x"], "y": people[0]["y"]}
        return [flash] + ([{"do": "demand"}] if last["do"] != "demand" else [])
    return []


def has_heard(one: Json) -> bool:
    return any(line["factor"] == "challenged" for line in one["morale"]["lines"])


def housekeeping(view: Json) -> list[Json]:
    """What anyone would do when the trick has nothing to say."""
    people, player = resisting(view), view["player"]
    wishes: list[tuple[Json, bool]] = [
        ({"do": "leave"}, True),
        ({"do": "bandage"}, player["health"] < 12),
        ({"do": "reload"}, player["loaded"] < 2),
        *(({"do": "cuff", "who": one["id"]}, True) for one in view["enemies"]),
        ({"do": "wait"}, bool(view["squad"] and view["squad"]["gives_up_in"])),
        (step(view), True),
        *(({"do": "fire", "who": one["id"]}, True) for one in people),
    ]
    return [command for command, wanted in wishes if wanted]


def clears(agent: Agent, trick: Callable[[Json, Json], list[Json]], seed: int) -> bool:
    view: Json = agent.ask({"reset": seed})["view"]
    last: Json = {"do": "wait"}
    while view["outcome"] is None and view["turn"] < TURNS:
        wanted = trick(view, last) + housekeeping(view)
        last = next((one for one in wanted if one in view["legal"]), {"do": "wait"})
        view = agent.ask(last)["view"]
    return bool(view["outcome"] == "cleared")


def main() -> None:
    trick = {"door_dance": door_dance, "flash_demand": flash_demand}[sys.argv[1]]
    runs = int(sys.argv[2]) if len(sys.argv) > 2 else 400
    agent = Agent(sys.argv[3] if len(sys.argv) > 3 else "coldfeet", "tannery")
    wins = sum(clears(agent, trick, seed) for seed in range(1, runs + 1))
    agent.game.communicate()
    print(f"{sys.argv[1]} cleared {wins} of {runs}")


if __name__ == "__main__":
    main()
