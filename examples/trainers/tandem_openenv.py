"""A suite of a Tandem lab as an environment for TRL's GRPOTrainer. It needs `pip install openenv`,
and TANDEM_URL and TANDEM_TOKEN. See docs/guides/own-trainer.md.

TRL offers each public method to the model as a tool, described by its docstring.
"""

import os
from typing import Any, Literal

from openenv import GenericEnvClient


class TandemEnv:
    def __init__(self, suite: str) -> None:
        self._client = GenericEnvClient(
            base_url=f"{os.environ['TANDEM_URL']}/api/v1/openenv/{suite}",
            headers={"Authorization": f"Bearer {os.environ['TANDEM_TOKEN']}"},
            # The lab gives a reset 180 s, since the first on an app installs it.
            message_timeout_s=200,
        ).sync()
        self._reward = 0.0

    def reset(self, seed: int, task: str | None = None, **_: Any) -> str:
        """Gets a row of the dataset. A group's rollouts share its seed, and so their episode."""
        self._reward = 0.0
        seen = self._client.reset(seed=seed, task=task).observation
        return f"{seen['instruction']}\n{seen['text']}"

    def get_reward(self) -> float:
        return self._reward

    def click(self, ref: str) -> str:
        """Click an element.

        Args:
            ref: The element's ref.
        """
        return self._step(type="click", element=ref)

    def fill(self, ref: str, text: str) -> str:
        """Replace a field's contents.

        Args:
            ref: The field's ref.
            text: What to type.
        """
        return self._step(type="type", element=ref, text=text)

    def select(self, ref: str, option: str) -> str:
        """Choose from a list.

        Args:
            ref: The list's ref.
            option: The option's text.
        """
        return self._step(type="select", element=ref, text=option)

    def finish(self, status: Literal["done", "impossible"], answer: str = "") -> str:
        """End the episode.

        Args:
            status: Whether the work is done, or cannot be done.
            answer: The answer, if one was asked for.
        """
        return self._step(type="finish", status=status, text=answer)

    def _step(self, **action: str) -> str:
        result = self._client.step(action)
        self._reward += result.reward
        if result.done:
            return "The episode is over."
        return "\n".join(filter(None, [result.observation["refusal"], result.observation["text"]]))
