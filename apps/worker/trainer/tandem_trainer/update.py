"""GRPO on completions that the model wrote earlier, in episodes. The loss is `reinforce`'s."""

import math
from typing import Any

import torch
from peft import PeftModel
from transformers import ProcessorMixin, TrainerCallback
from trl import GRPOTrainer
from trl.trainer.utils import use_adapter

from .conversation import Conversation
from .examples import Row, examples
from .link import Worker
from .loading import add_adapter
from .orders import Sample, Updating
from .reinforce import grpo_config, rollout_of
from .sampling import retokenise
from .training import load_trainee, train

REFERENCE = "ref"
"""TRL's name for the KL term's adapter. Without one, it takes the base model."""
SAMPLER = "sampler"
NOT_FOR_THE_MODEL = ("prompt_", "completion_", "advantages", "num_items_", "old_", "ref_")


class RecordedTrainer(GRPOTrainer):
    """Takes each example's completion and advantage as given, where TRL would sample a group."""

    def __init__(
        self, order: Updating, worker: Worker, model: PeftModel, processor: ProcessorMixin
    ) -> None:
        batches = math.ceil(order.steps / order.passes)
        super().__init__(
            model=model,
            processing_class=processor,
            train_dataset=examples(worker, processor, batches, order.batch_size),
            rollout_func=self._recorded,
            reward_funcs=self._advantages,
            args=grpo_config(
                order,
                processor,
                order.batch_size,
                num_generations=order.batch_size,
                # An update is one of many, and a short one: if it is stopped, it starts again.
                lr_scheduler_type="constant",
                warmup_steps=0,
                save_strategy="no",
            ),
        )
        # TRL's settings refuse groups of one.
        self.num_generations = 1
        self._rows: list[Row] = []
        self._trainee = model
        self._sampler = SAMPLER if order.weights.adapter else None
        if REFERENCE in model.peft_config:
            model.delete_adapter(REFERENCE)
        for name, folder in ((REFERENCE, order.reference), (SAMPLER, order.weights.adapter)):
            if folder:
                add_adapter(model, folder, name)
        model.set_adapter("default")

    def _recorded(self, prompts: list[Conversation], _: GRPOTrainer) -> dict[str, Any]:
        processor = self.processing_class
        completions = []
        for prompt, row in zip(prompts, self._rows, strict=True):
            text = row["completion"][0]["content"]
            written = Sample.model_validate({"text": text, "cutOff": row["cut_off"]})
            completions += retokenise(self._trainee, processor, prompt, [written])
        return rollout_of(completions, processor)

    def _advantages(self, advantage: list[float], **_: Any) -> list[float]:
        return advantage

    def _generate_and_score_completions(self, inputs: list[Row]) -> dict[str, Any]:
        self._rows = inputs
        batch: dict[str, Any] = super()._generate_and_score_completions(inputs)
        batch["advantages"] = batch["advantages"].new_tensor([row["advantage"] for row in inputs])
        # Earlier batches have moved the weights from those that wrote the completions.
        with torch.no_grad(), use_adapter(self._trainee, self._sampler):
            batch["old_per_token_logps"], *_ = self._get_per_token_logps_and_entropies(
                self.model,
                torch.cat([batch["prompt_ids"], batch["completion_ids"]], dim=1),
                torch.cat([batch["prompt_mask"], batch["completion_mask"]], dim=1),
                batch["completion_ids"].size(1),
                batch_size=self.args.per_device_train_batch_size,
                **{key: batch[key] for key in batch if not key.startswith(NOT_FOR_THE_MODEL)},
            )
        return batch


class OptimiserState(TrainerCallback):
    """Goes on from the last update's state, and leaves this one's in `folder/optimiser.pt`."""

    def __init__(self, order: Updating) -> None:
        self._order = order

    def on_train_begin(self, *_: Any, optimizer: torch.optim.Optimizer, **__: Any) -> None:
        if self._order.optimiser:
            state = torch.load(self._order.optimiser, map_location="cpu", weights_only=True)
            optimizer.load_state_dict(state)

    def on_train_end(self, args: Any, *_: Any, optimizer: torch.optim.Optimizer, **__: Any) -> None:
        if args.process_index == 0:
            torch.save(optimizer.state_dict(), self._order.folder / "optimiser.pt")


def update(order: Updating, worker: Worker) -> None:
    trainer = RecordedTrainer(order, worker, *load_trainee(order))
    trainer.add_callback(OptimiserState(order))
    train(trainer, order, worker)
