"""Plays clicks in BrowserGym, with its delays set to 0."""

import logging
import os
import time
from functools import partial, partialmethod
from types import SimpleNamespace
from typing import Any

from browsergym.core.action.highlevel import HighLevelActionSet
from browsergym.core.env import BrowserEnv
from browsergym.miniwob import ALL_MINIWOB_TASKS
from lines import Message, serve
from playwright.sync_api import BrowserType

# Its MiniWoB++ screenshots, and so its points, are this much larger than the page.
ZOOM = 1.5

# It also launches a browser for its chat window, whose executable cannot be set.
BrowserType.launch = partialmethod(
    BrowserType.launch, executable_path=os.environ["MINIWOB_CHROME_BINARY"]
)
logging.getLogger("browsergym").setLevel(logging.ERROR)


def seeded_task(name: str, seed: int) -> Any:
    """Gives the page this very seed. A task would draw another from it."""
    task = next(each for each in ALL_MINIWOB_TASKS if each.subdomain == name)(seed)
    task.random = SimpleNamespace(randint=lambda _low, _high: seed)
    return task


def play(request: Message) -> Message:
    environment = BrowserEnv(
        partial(seeded_task, request["task"]),
        action_mapping=HighLevelActionSet(subsets=["coord"]).to_python_code,
        slow_mo=0,
        pre_observation_delay=0,
    )
    try:
        # Each reset launches a new browser, so there is nothing to open beforehand.
        episodes = []
        start = time.perf_counter()
        for episode in request["episodes"]:
            observation, _ = environment.reset(seed=episode["seed"])
            instruction = observation["goal"]
            clicks, reward, done = 0, 0.0, False
            while not done and clicks < len(episode["points"]):
                x, y = episode["points"][clicks]
                action = f"mouse_click({ZOOM * x}, {ZOOM * y})"
                observation, reward, done, _, _ = environment.step(action)
                if observation["last_action_error"]:
                    raise RuntimeError(observation["last_action_error"])
                clicks += 1
            episodes.append({"instruction": instruction, "clicks": clicks, "won": reward > 0})
        return {"seconds": time.perf_counter() - start, "episodes": episodes}
    finally:
        environment.close()


serve(play)
