"""Plays an app's episode in BrowserGym, with its delays set to 0."""

import logging
import os
import time
from functools import partialmethod

from browsergym.core.env import BrowserEnv
from browsergym.core.task import OpenEndedTask
from lines import Message, serve
from playwright.sync_api import BrowserType, Page

# It also launches a browser for its chat window, whose executable cannot be set.
BrowserType.launch = partialmethod(BrowserType.launch, executable_path=os.environ["CHROMIUM"])
logging.getLogger("browsergym").setLevel(logging.ERROR)


class SignedInTask(OpenEndedTask):
    def __init__(self, seed: int, start_url: str, cookies: list[Message]) -> None:
        super().__init__(seed, start_url)
        self.cookies = cookies

    def setup(self, page: Page) -> tuple[str, Message]:
        page.context.add_cookies(self.cookies)
        goal, details = super().setup(page)
        return goal, details


def code_of(step: Message) -> str:
    """What BrowserGym's own click, fill and select_option do, by selector in place of bid."""
    action, target = step["action"], f"page.locator({step['selector']!r})"
    if action["type"] == "type":
        return f"{target}.fill({action['text']!r})"
    if action["type"] == "select":
        return f"{target}.select_option(label={action['text']!r})"
    return f"{target}.click()"


def play(visit: Message) -> Message:
    environment = BrowserEnv(
        SignedInTask,
        {"start_url": visit["url"], "cookies": visit["cookies"]},
        viewport={"width": 1280, "height": 720},
        action_mapping=None,
        slow_mo=0,
        pre_observation_delay=0,
    )
    try:
        began = time.perf_counter()
        environment.reset()
        opened = time.perf_counter()
        for step in visit["steps"]:
            observation, *_ = environment.step(code_of(step))
            if observation["last_action_error"]:
                raise RuntimeError(observation["last_action_error"])
        ended = time.perf_counter()
        return {"resetMs": 1000 * (opened - began), "stepsMs": 1000 * (ended - opened)}
    finally:
        environment.close()


serve(play)
