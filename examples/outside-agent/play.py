"""Plays a suite of a Tandem lab with an agent of your own, and ranks it.

    TANDEM_URL=http://127.0.0.1:PORT TANDEM_TOKEN=... python3 play.py NAME [SUITE]

Put your agent in `choose`. Only the standard library is needed.
"""

import json
import os
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

Json = dict[str, Any]

GIVE_UP: Json = {"type": "finish", "status": "impossible"}


def call(path: str, body: Json | None = None) -> Json:
    """POST the body, or without one, GET."""
    request = Request(
        f"{os.environ['TANDEM_URL']}/api/v1{path}",
        data=None if body is None else json.dumps(body).encode(),
        headers={"Authorization": f"Bearer {os.environ['TANDEM_TOKEN']}"},
    )
    try:
        with urlopen(request) as response:
            answer: Json = json.load(response)
            return answer
    except HTTPError as error:
        sys.exit(f"{path}: {json.load(error)['message']}")


def choose(instruction: str, screen: Json, history: list[Json]) -> Json:
    """Click each control that the instruction names, in its order, and then give up."""
    clicked = {action.get("element") for action in history}
    named = [
        (instruction.index(name), element["id"])
        for element in screen["elements"]
        if "clickable" in element["states"]
        and element["id"] not in clicked
        and (name := element.get("text") or element.get("label"))
        and name in instruction
    ]
    if not named:
        return GIVE_UP
    return {"type": "click", "element": min(named)[1]}


def main(name: str, suite: str = "miniwob/quick") -> None:
    declared = {"saw": ["elements"], "trainedOnThese": False}
    entry = call("/entries", {"name": name, "suite": suite, "declared": declared})
    # An unfinished entry of this name comes back, with any episode that a crash left open.
    for left_open in entry["open"]:
        call(f"/episodes/{left_open}/step", {"action": GIVE_UP})
    for episode in entry["remaining"]:
        turn = call("/episodes", {"entry": entry["id"], **episode, "screenshots": False})
        history: list[Json] = []
        while not turn["done"]:
            history.append(choose(turn["instruction"], turn["screen"], history))
            turn = call(f"/episodes/{turn['id']}/step", {"action": history[-1]})
        print(turn["task"], turn["seed"], "solved" if turn["success"] else "failed")

    while not entry["result"]:
        time.sleep(0.2)
        entry = call(f"/entries/{entry['id']}")
    rate = entry["result"]["metrics"]["successRate"]
    print(f"{name} solved {rate['value']:.1%} of {rate['n']} episodes")


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
