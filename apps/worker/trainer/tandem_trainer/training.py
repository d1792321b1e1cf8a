"""What fine-tuning and reinforcement share."""

import math
import os
from pathlib import Path
from typing import Any

import torch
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

from .failures import BadInputError
from .link import Worker
from .loading import add_adapter, load_base, load_processor, new_adapter
from .machine import dtype_on, own_device, require_compiler
from .orders import Training
from .vision_cache import cache_vision

WARMUP_SHARE = 0.03
WHOLE = "whole"
"""Marks a checkpoint that every process has finished writing."""


def load_trainee(order: Training) -> tuple[PeftModel, ProcessorMixin]:
    set_seed(order.seed)
    device = own_device(order.gpu)
    if order.gpu:
        require_compiler()
    processor = load_processor(order.weights)
    base = load_base(order.weights.base, device)
    cache_vision(base, order.batch_size // process_count())
    if order.weights.adapter:
        model = add_adapter(base, order.weights.adapter, "default", trainable=True)
    else:
        model = new_adapter(base, order.lora)
    return model, processor


def process_count() -> int:
    return int(os.environ.get("WORLD_SIZE", "1"))


def arguments(order: Training, sequences: int) -> dict[str, Any]:
    """`sequences` make one gradient step, however many processes share them."""
    share = sequences // process_count()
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
