"""Repeats episodes in BrowserGym's own loop: its default environment, observation and actions."""

import json
import os
import sys
from functools import partialmethod
from typing import Any

import browsergym.miniwob  # noqa: F401
import gymnasium
from playwright.sync_api import BrowserType

BrowserType.launch = partialmethod(
    BrowserType.launch, executable_path=os.environ["TANDEM_CHROMIUM"]
)
ZOOM = 1.5


def bid_at(observation: dict[str, Any], x: float, y: float) -> str:
    """The smallest element there."""
    found = []
    for bid, properties in observation["extra_element_properties"].items():
        left, top, width, height = properties["bbox"] or (0, 0, 0, 0)
        if left < ZOOM * x < left + width and top < ZOOM * y < top + height:
            found.append((width * height, bid))
    return str(min(found)[1])


def play(task: str, seed: int, actions: list[dict[str, Any]]) -> dict[str, Any]:
    environment = gymnasium.make(f"browsergym/miniwob.{task}")
    observation, _ = environment.reset(seed=seed)
    instruction, total = observation["goal"], 0.0
    for action in actions:
        name = {"click": "click", "type": "fill", "select": "select_option"}[action["type"]]
        given = [bid_at(observation, *action["point"])]
        given += [action["text"]] if "text" in action else []
        observation, reward, *_ = environment.step(f"{name}({', '.join(map(repr, given))})")
        total += reward
    environment.close()
    return {"instruction": instruction, "reward": total}


print(json.dumps([play(**episode) for episode in json.loads(sys.argv[1])]))
