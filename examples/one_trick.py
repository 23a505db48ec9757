"""Plays one trick over many seeds of a map, to show that it does not win.

python3 examples/one_trick.py TRICK [runs] [path/to/coldfeet] [map]
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field

from take_prisoners import STEPS, Agent, Json, step

TURNS = 1000
CAMPING_TURNS = 40


@dataclass
class Moment:
    agent: Agent
    view: Json
    last: Json = field(default_factory=lambda: {"do": None})
    turns_waited: int = 0

    def forecast(self, command: Json) -> Json:
        forecast: Json = self.agent.ask({"forecast": command})["forecast"]
        return forecast


Trick = Callable[[Moment], list[Json]]


def resisting(view: Json) -> list[Json]:
    """Those in sight who still resist, nearest first."""
    active = [one for one in view["enemies"] if one["status"] == "active"]
    steady = [one for one in active if one["morale"]["stance"] in ("fight", "posture")]
    return sorted(steady, key=lambda one: distance(view, one))


def distance(view: Json, one: Json) -> int:
    return int(max(abs(one[axis] - view["player"][axis]) for axis in "xy"))


def door_dance(now: Moment) -> list[Json]:
    """Shuts a door on whoever aims, and otherwise shouts at or shoots whoever is there."""
    view, people = now.view, resisting(now.view)
    if any(one["aim"] for one in people):
        shutting = [{"do": "close", "dir": name} for name in STEPS]
        return [*shutting, {"do": "fire", "who": people[0]["id"]}]
    if people and distance(view, people[0]) <= 4 and not has_line(people[0], "challenged"):
        return [{"do": "demand"}]
    return []


def flash_demand(now: Moment) -> list[Json]:
    """Opens on everyone with a flashbang, while they last, and then a demand."""
    last, people = now.last, resisting(now.view)
    if last["do"] == "flashbang":
        return [{"do": "demand"}]
    if people and not has_line(people[0], "challenged"):
        flash = {"do": "flashbang", "x": people[0]["x"], "y": people[0]["y"]}
        return [flash] + ([{"do": "demand"}] if last["do"] != "demand" else [])
    return []


def any_fall(now: Moment) -> list[Json]:
    """Demands whenever the forecast shows that someone's total would fall."""
    totals = {one["id"]: one["morale"]["total"] for one in resisting(now.view)}
    demand = {"do": "demand"}
    after = now.forecast(demand)["success"] if totals else []
    falls = any(one["total"] < totals[one["id"]] for one in after if one["id"] in totals)
    return [demand] if falls else []


def dark_takedowns(now: Moment) -> list[Json]:
    """Shoots out the lamps, takes down whoever it is sure of, and never fires at anyone."""
    lamps = [one for one in now.view["legal"] if one["do"] == "shoot_out"]
    return [*sure_takedowns(now), *lamps, *housekeeping(now.view), {"do": "wait"}]


def lamp_camp(now: Moment) -> list[Json]:
    """Puts out the nearest lamp, and waits beside it for whoever comes to mend it."""
    view = now.view
    lit = [one for one in view["items"] if one["item"] == "lamp"]
    if now.last["do"] in ("switch", "wait", "take_down") and now.turns_waited < CAMPING_TURNS:
        return [*sure_takedowns(now), {"do": "wait"}]
    if not lit or any(one["alert"] for one in resisting(view)):
        return sure_takedowns(now)
    lamp = min(lit, key=lambda one: distance(view, one))
    switch = {"do": "switch", "x": lamp["x"], "y": lamp["y"]}
    return [*sure_takedowns(now), switch, step({**view, "enemies": [], "lead": lamp})]


def ghost_calls(now: Moment) -> list[Json]:
    """Calls the medium's ghost on everyone who has not yet met it, and then demands."""
    if now.last["do"] == "call":
        return [{"do": "demand"}]
    fresh = [(one["x"], one["y"]) for one in resisting(now.view) if not has_line(one, "dread")]
    calls = [one for one in now.view["legal"] if one["do"] == "call"]
    return [one for one in calls if (one["x"], one["y"]) in fresh] + sure_takedowns(now)


def sure_takedowns(now: Moment) -> list[Json]:
    in_reach = [one for one in now.view["legal"] if one["do"] == "take_down"]
    return [one for one in in_reach if now.forecast(one)["odds"] == 100]


def has_line(one: Json, factor: str) -> bool:
    return any(line["factor"] == factor for line in one["morale"]["lines"])


def housekeeping(view: Json) -> list[Json]:
    """What anyone would do when the trick has nothing to say."""
    player = view["player"]
    wishes: list[tuple[Json, bool]] = [
        ({"do": "leave"}, True),
        ({"do": "bandage"}, player["health"] < 12),
        ({"do": "reload"}, player["loaded"] < 2),
        *(({"do": "cuff", "who": one["id"]}, True) for one in view["enemies"]),
        ({"do": "wait"}, bool(view["squad"] and view["squad"]["gives_up_in"])),
        (step(view), True),
    ]
    return [command for command, wanted in wishes if wanted]


def clears(agent: Agent, trick: Trick, seed: int) -> bool:
    now = Moment(agent, agent.ask({"reset": seed})["view"])
    while now.view["outcome"] is None and now.view["turn"] < TURNS:
        shots = [{"do": "fire", "who": one["id"]} for one in resisting(now.view)]
        wanted = trick(now) + housekeeping(now.view) + shots
        now.last = next((one for one in wanted if one in now.view["legal"]), {"do": "wait"})
        now.turns_waited = now.turns_waited + 1 if now.last["do"] == "wait" else 0
        now.view = agent.ask(now.last)["view"]
    return bool(now.view["outcome"] == "cleared")


def main() -> None:
    tricks = (door_dance, flash_demand, any_fall, dark_takedowns, lamp_camp, ghost_calls)
    trick = {one.__name__: one for one in tricks}[sys.argv[1]]
    runs = int(sys.argv[2]) if len(sys.argv) > 2 else 400
    program = sys.argv[3] if len(sys.argv) > 3 else "coldfeet"
    kit = ["--kit", "medium"] if trick is ghost_calls else []
    agent = Agent(program, sys.argv[4] if len(sys.argv) > 4 else "tannery", *kit)
    wins = sum(clears(agent, trick, seed) for seed in range(1, runs + 1))
    agent.game.communicate()
    print(f"{sys.argv[1]} cleared {wins} of {runs}")


if __name__ == "__main__":
    main()
