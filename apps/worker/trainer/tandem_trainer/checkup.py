"""`python -m tandem_trainer.checkup gpu|cpu` trains a tiny model, and prints what it found as JSON.

It is what `tandem doctor --train` runs on each device. It needs no worker and no download.
"""

import base64
import io
import json
import sys
import tempfile
import time
import traceback
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import torch
from PIL import Image

from .failures import BadInputError, cause_of
from .fine_tune import fine_tune
from .machine import own_device
from .orders import FineTuning, Reinforcing
from .random_model import save_random_model
from .reinforce import reinforce

COLOURS = ("red", "blue")
QUESTION = "Which colour?"
FINE_TUNING_STEPS = 10
GRPO_STEPS = 4
GROUP_SIZE = 4


class ColourWorker:
    """Asks for a picture's colour, and prefers the first answer of each group."""

    def __init__(self) -> None:
        self.steps: list[dict[str, Any]] = []

    def ask(self, kind: str, **fields: Any) -> Any:
        if kind == "example":
            return example(COLOURS[fields["draw"] % len(COLOURS)])
        if kind == "advantages":
            return [[GROUP_SIZE - 1] + [-1] * (GROUP_SIZE - 1) for _ in fields["groups"]]
        if kind == "step":
            self.steps.append(fields)
        return None


def example(colour: str) -> dict[str, Any]:
    file = io.BytesIO()
    Image.new("RGB", (56, 56), colour).save(file, "PNG")
    picture = {"type": "image", "data": base64.b64encode(file.getvalue()).decode()}
    content = [picture, {"type": "text", "text": QUESTION}]
    return {"prompt": [{"role": "user", "content": content}], "completion": colour}


def train_briefly(folder: Path, gpu: bool) -> None:
    base = folder / "base"
    save_random_model(base, "\n".join([QUESTION, *COLOURS]))

    def order(kind: str, adapter: Path | None, **own: Any) -> dict[str, Any]:
        return {
            "kind": kind,
            "weights": {"base": str(base), "processor": {}, "adapter": adapter},
            "lora": {"rank": 8, "alpha": 16},
            "gpu": gpu,
            "folder": folder / kind,
            "batchSize": len(COLOURS),
            "microBatch": GROUP_SIZE,
            "learningRate": 0.005,
            "checkpointInterval": 100,
            "seed": 0,
            **own,
        }

    worker = ColourWorker()
    tuning = FineTuning.model_validate(order("fine-tune", None, steps=FINE_TUNING_STEPS))
    fine_tune(tuning, worker)
    if worker.steps[-1]["loss"] >= worker.steps[0]["loss"]:
        raise RuntimeError("fine-tuning did not lower the loss.")

    sampling = {"groupSize": GROUP_SIZE, "temperature": 1, "maxTokens": 3, "sharedFolder": None}
    update = {"steps": GRPO_STEPS, "passes": 2, "clip": 0.2, "kl": 0.01}
    grpo = order("reinforce", tuning.folder / "adapter", **sampling, **update)
    reinforce(Reinforcing.model_validate(grpo), worker)
    if worker.steps[-1]["kl"] <= 0:
        raise RuntimeError("GRPO did not change the model.")


def examine(gpu: bool) -> dict[str, Any]:
    """`src/checkup/training.ts` reads this."""
    start = time.perf_counter()
    try:
        device = own_device(gpu)
        free = torch.cuda.mem_get_info(device)[0] if gpu else None
        with tempfile.TemporaryDirectory() as folder:
            train_briefly(Path(folder), gpu)
    except Exception as error:
        if not isinstance(error, BadInputError):
            traceback.print_exc()
        return {"kind": "failed", "cause": cause_of(error), "message": str(error)}
    return {"kind": "trained", "seconds": time.perf_counter() - start, "freeBytes": free}


if __name__ == "__main__":
    with redirect_stdout(sys.stderr):
        finding = examine(gpu=sys.argv[1] == "gpu")
    print(json.dumps(finding))
