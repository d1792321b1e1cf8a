"""Times the trainer on one GPU, with Qwen2.5-VL-7B's architecture and random weights.

The work is one GPU's share of examples/paper/co-epg-mind2web.yaml. From the repository's root:
PYTHONPATH=apps/worker/trainer python bench/gpu/train_step.py
"""

import base64
import gc
import io
import json
import random
import statistics
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from typing import Any

import torch
from PIL import Image, ImageDraw

from tandem_trainer.fine_tune import fine_tune
from tandem_trainer.orders import FineTuning, Reinforcing
from tandem_trainer.random_model import Architecture, save_random_model
from tandem_trainer.reinforce import reinforce

QWEN_7B = Architecture(
    text={
        "vocab_size": 152_064,
        "hidden_size": 3584,
        "intermediate_size": 18_944,
        "num_hidden_layers": 28,
        "num_attention_heads": 28,
        "num_key_value_heads": 4,
        "rope_parameters": {"rope_type": "default", "mrope_section": [16, 24, 24]},
    },
    vision={
        "depth": 32,
        "hidden_size": 1280,
        "intermediate_size": 3420,
        "num_heads": 16,
        "out_hidden_size": 3584,
        "fullatt_block_indexes": [7, 15, 23, 31],
    },
)

TILE = (1288, 1512)
"""A tile of 1280x1500, as the worker resizes it for Qwen2.5-VL: 2,484 tokens."""
WORDS = " step"
"""One token of the model's vocabulary."""
BATCH = 4
PASSES = 2
FINE_TUNING_STEPS = 9
GRPO_BATCHES = 4


def example(draw: int) -> dict[str, Any]:
    """Each has a screenshot of its own, and a prompt of 200 to 400 tokens beside it."""
    chance = random.Random(draw)
    image = Image.new("RGB", TILE, "white")
    for _ in range(200):
        left, top = chance.randrange(TILE[0]), chance.randrange(TILE[1])
        ImageDraw.Draw(image).rectangle((left, top, left + 120, top + 24), chance.getrandbits(24))
    file = io.BytesIO()
    image.save(file, "PNG")
    picture = {"type": "image", "data": base64.b64encode(file.getvalue()).decode()}
    text = {"type": "text", "text": WORDS * chance.randint(200, 400)}
    return {"prompt": [{"role": "user", "content": [picture, text]}], "completion": WORDS * 40}


class TimingWorker:
    """Has every example ready, and notes when each gradient step ends."""

    def __init__(self, count: int) -> None:
        self._examples = [example(draw) for draw in range(count)]
        self.times: list[float] = []

    def ask(self, kind: str, **fields: Any) -> Any:
        if kind == "example":
            return self._examples[fields["draw"]]
        if kind == "advantages":
            return [[3, 2, 1, 0, -1, -2, -3] for _ in fields["groups"]]
        if kind == "step":
            torch.cuda.synchronize()
            self.times.append(time.perf_counter())
        return None


def measure(order: FineTuning | Reinforcing, steps_a_batch: int) -> None:
    """Leaves out the first batch, in which kernels are compiled."""
    gc.collect()
    torch.cuda.empty_cache()
    torch.cuda.reset_peak_memory_stats()
    worker = TimingWorker(order.steps // steps_a_batch * BATCH)
    if isinstance(order, FineTuning):
        fine_tune(order, worker)
    else:
        reinforce(order, worker)
    ends = worker.times[steps_a_batch - 1 :: steps_a_batch]
    seconds = [round(end - start, 2) for start, end in pairwise(ends)]
    figures = {
        "kind": order.kind,
        "device": torch.cuda.get_device_name(),
        "torch": torch.__version__,
        "medianSecondsABatch": statistics.median(seconds),
        "seconds": seconds,
        "peakGibibytes": round(torch.cuda.max_memory_allocated() / 2**30, 1),
    }
    print(json.dumps(figures), flush=True)


def main(folder: Path) -> None:
    with torch.device("cuda"):
        save_random_model(folder / "base", WORDS, QWEN_7B, torch.bfloat16)
    shared = {
        "weights": {"base": str(folder / "base"), "processor": {}, "adapter": None},
        "lora": {"rank": 16, "alpha": 32},
        "gpu": True,
        "batchSize": BATCH,
        "microBatch": 2,
        "checkpointInterval": 1000,
        "seed": 0,
    }
    imitation = {"kind": "fine-tune", "steps": FINE_TUNING_STEPS, "learningRate": 1e-4}
    measure(FineTuning.model_validate({**shared, **imitation, "folder": folder / "tuned"}), 1)

    grpo = {
        "kind": "reinforce",
        "weights": {
            "base": str(folder / "base"),
            "processor": {},
            "adapter": folder / "tuned/adapter",
        },
        "folder": folder / "reinforced",
        "steps": GRPO_BATCHES * PASSES,
        "learningRate": 1e-5,
        "groupSize": 7,
        "passes": PASSES,
        "temperature": 0.9,
        "clip": 0.2,
        "kl": 0.01,
        # Random weights hardly ever end an answer, so each has this length.
        "maxTokens": 40,
        "sharedFolder": None,
    }
    measure(Reinforcing.model_validate({**shared, **grpo}), PASSES)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
