"""What fine-tuning and reinforcement share."""

import math
import os
from pathlib import Path
from typing import Any

import torch
from datasets import Dataset
from peft import PeftModel
from transformers import (
    PrinterCallback,
    ProcessorMixin,
    Trainer,
    TrainerCallback,
    TrainerControl,
    TrainerState,
    TrainingArguments,
    set_seed,
)

from .conversation import Transcriber, images_of
from .failures import BadInputError
from .link import Worker
from .loading import add_adapter, dtype_on, load_base, load_processor, new_adapter, own_device
from .orders import Example, Training

WARMUP_SHARE = 0.03
WHOLE = "whole"
"""Marks a checkpoint that every process has finished writing."""


def load_trainee(order: Training) -> tuple[PeftModel, ProcessorMixin]:
    set_seed(order.seed)
    processor = load_processor(order.weights)
    base = load_base(order.weights.base, own_device(order.gpu))
    if order.weights.adapter:
        return add_adapter(base, order.weights.adapter, "default", trainable=True), processor
    return new_adapter(base, order.lora), processor


def examples(worker: Worker, processor: ProcessorMixin, count: int) -> Dataset:
    """The worker renders each when it is due, so screenshots never pile up in memory or on disk."""
    transcriber = Transcriber(processor)

    def fetch(rows: dict[str, list[int]]) -> dict[str, list[Any]]:
        draws = rows["draw"]
        found = [Example.model_validate(each) for each in worker.ask("examples", draws=draws)]
        prompts = [transcriber.conversation(example.prompt) for example in found]
        return {
            "draw": draws,
            "images": [images_of(prompt) for prompt in prompts],
            "prompt": [[without_images(message) for message in prompt] for prompt in prompts],
            "completion": [
                [{"role": "assistant", "content": transcriber.plain(example.completion)}]
                for example in found
            ],
        }

    return Dataset.from_dict({"draw": range(count)}).with_transform(fetch)


def without_images(message: dict[str, Any]) -> dict[str, Any]:
    parts = [{"type": "image"} if "image" in part else part for part in message["content"]]
    return {**message, "content": parts}


def arguments(order: Training, sequences: int) -> dict[str, Any]:
    """`sequences` make one gradient step, however many processes share them."""
    share = sequences // int(os.environ.get("WORLD_SIZE", "1"))
    at_once = max(size for size in range(1, order.micro_batch + 1) if share % size == 0)
    return {
        "output_dir": str(order.folder),
        "max_steps": order.steps,
        "per_device_train_batch_size": at_once,
        "gradient_accumulation_steps": share // at_once,
        "learning_rate": order.learning_rate,
        "lr_scheduler_type": "cosine",
        "warmup_steps": int(WARMUP_SHARE * order.steps),
        "seed": order.seed,
        "use_cpu": not order.gpu,
        "bf16": dtype_on(own_device(order.gpu)) == torch.bfloat16,
        "activation_checkpointing": order.gpu,
        "pad_to_multiple_of": None,
        "dataloader_pin_memory": order.gpu,
        "remove_unused_columns": False,
        "save_steps": order.checkpoint_interval,
        "save_total_limit": 2,
        "logging_steps": 1,
        "logging_nan_inf_filter": False,
        "disable_tqdm": True,
        "report_to": "none",
    }


class Reporter(TrainerCallback):
    def __init__(self, worker: Worker, trainer: Trainer) -> None:
        self._worker = worker
        self._trainer = trainer

    def on_log(
        self,
        args: TrainingArguments,
        state: TrainerState,
        control: TrainerControl,
        logs: dict[str, float],
        **_: Any,
    ) -> None:
        if "loss" not in logs or not state.is_world_process_zero:
            return
        if not math.isfinite(logs["loss"]):
            raise BadInputError(
                f"the loss is not a number at step {state.global_step}. Lower the learning rate."
            )
        self._worker.ask(
            "step",
            step=state.global_step,
            loss=logs["loss"],
            kl=logs.get("kl") or 0,
            clipped=logs.get("clip_ratio/region_mean") or 0,
        )

    def on_save(
        self, args: TrainingArguments, state: TrainerState, control: TrainerControl, **_: Any
    ) -> None:
        self._trainer.accelerator.wait_for_everyone()
        if state.is_world_process_zero:
            (Path(args.output_dir) / f"checkpoint-{state.global_step}" / WHOLE).touch()


def last_checkpoint(order: Training) -> int:
    """Its step, or 0. The Trainer would run past the end from a checkpoint of the last step."""
    marks = order.folder.glob(f"checkpoint-*/{WHOLE}")
    steps = (int(mark.parent.name.removeprefix("checkpoint-")) for mark in marks)
    return max((step for step in steps if step < order.steps), default=0)


def save_adapter(model: PeftModel, folder: Path) -> None:
    model.save_pretrained(str(folder), selected_adapters=["default"], save_embedding_layers=False)


def train(trainer: Trainer, order: Training, worker: Worker) -> None:
    """From the last whole checkpoint, if there is one. Leaves the adapter in `folder/adapter`."""
    trainer.remove_callback(PrinterCallback)
    trainer.add_callback(Reporter(worker, trainer))
    step = last_checkpoint(order)
    leads = trainer.is_world_process_zero()
    if leads:
        device = torch.cuda.get_device_name() if order.gpu else "cpu"
        worker.ask("started", step=step, device=device, processes=trainer.args.world_size)
    trainer.train(str(order.folder / f"checkpoint-{step}") if step else None)
    if leads:
        save_adapter(trainer.model, order.folder / "adapter")
    trainer.accelerator.end_training()
