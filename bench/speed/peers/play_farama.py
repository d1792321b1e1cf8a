"""Plays clicks in Farama's Selenium environment, with its default settings."""

import os
import time

import numpy as np
from lines import Message, serve
from miniwob.action import ActionTypes
from miniwob.environment import MiniWoBEnvironment

# A browser for each task, which stays warm from round to round.
environments: dict[str, MiniWoBEnvironment] = {}


def play(request: Message) -> Message:
    task = request["task"]
    if task not in environments:
        environments[task] = MiniWoBEnvironment(task, base_url=os.environ["MINIWOB_URL"])
    environment = environments[task]
    click = environment.action_space_config.action_types.index(ActionTypes.CLICK_COORDS)
    environment.reset(seed=0)
    episodes = []
    start = time.perf_counter()
    for episode in request["episodes"]:
        observation, _ = environment.reset(seed=episode["seed"])
        clicks, reward, done = 0, 0.0, False
        while not done and clicks < len(episode["points"]):
            action = {"action_type": click, "coords": np.array(episode["points"][clicks])}
            _, reward, done, _, _ = environment.step(action)
            clicks += 1
        instruction = observation["utterance"]
        episodes.append({"instruction": instruction, "clicks": clicks, "won": reward > 0})
    return {"seconds": time.perf_counter() - start, "episodes": episodes}


try:
    serve(play)
finally:
    for opened in environments.values():
        opened.close()
