"""A benchmark that a team might host: it reads its address from a variable, and judges the chat."""

import os
from pathlib import Path
from typing import Any

from browsergym.core.registration import register_task
from browsergym.core.task import AbstractBrowserTask


class Quiz(AbstractBrowserTask):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.slow_mo = 0

    def setup(self, page: Any) -> tuple[str, dict[str, Any]]:
        print("Benchmarks print as they please")
        page.goto(os.environ["QUIZ_URL"])
        return "What is the code?", {}

    def validate(self, page: Any, chat: list[Any]) -> tuple[float, bool, str, dict[str, Any]]:
        answered = chat[-1]["role"] == "assistant"
        return float(answered and chat[-1]["message"] == 'it\'s "42"'), answered, "", {}

    def teardown(self) -> None:
        Path(os.environ["QUIZ_TORN_DOWN"]).write_text(" ".join(os.environ))


register_task("quiz.code", Quiz)
