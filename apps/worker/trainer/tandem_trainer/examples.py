"""The training set. The worker renders it as it is needed, so screenshots never pile up."""

from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from datasets import Dataset
from transformers import ProcessorMixin

from .conversation import Transcriber, images_of, template_options
from .link import Worker
from .orders import Example

RENDERS_AT_ONCE = 4

Row = dict[str, Any]


class Prefetcher:
    """Asks for each draw once, a batch before it is due. Draws must be read in rising order."""

    def __init__(
        self, worker: Worker, processor: ProcessorMixin, count: int, batch_size: int
    ) -> None:
        self._worker = worker
        self._transcriber = Transcriber(processor)
        self._template_options = template_options(processor)
        self._count = count
        self._batch_size = batch_size
        self._threads = ThreadPoolExecutor(RENDERS_AT_ONCE)
        self._rows: dict[int, Future[Row]] = {}

    def columns(self, wanted: dict[str, list[int]]) -> dict[str, list[Any]]:
        """GRPO reads the same draws again for each member of a group, at every micro-step."""
        draws = wanted["draw"]
        first = min(draws)
        self._rows = {draw: row for draw, row in self._rows.items() if draw >= first}
        # A process has the same places in every batch.
        for draw in [*draws, *(draw + self._batch_size for draw in draws)]:
            if draw < self._count and draw not in self._rows:
                self._rows[draw] = self._threads.submit(self._fetch, draw)
        rows = [self._rows[draw].result() for draw in draws]
        return {name: [row[name] for row in rows] for name in rows[0]}

    def _fetch(self, draw: int) -> Row:
        example = Example.model_validate(self._worker.ask("example", draw=draw))
        prompt = self._transcriber.conversation(example.prompt)
        answer = self._transcriber.plain(example.completion)
        return {
            "draw": draw,
            "images": images_of(prompt),
            "prompt": [without_images(message) for message in prompt],
            "completion": [{"role": "assistant", "content": answer}],
            "cut_off": example.cut_off,
            "advantage": example.advantage,
            "chat_template_kwargs": self._template_options,
        }


def without_images(message: dict[str, Any]) -> dict[str, Any]:
    parts = [{"type": "image"} if "image" in part else part for part in message["content"]]
    return {**message, "content": parts}


def examples(worker: Worker, processor: ProcessorMixin, batches: int, batch_size: int) -> Dataset:
    count = batches * batch_size
    prefetcher = Prefetcher(worker, processor, count, batch_size)
    return Dataset.from_dict({"draw": range(count)}).with_transform(prefetcher.columns)
