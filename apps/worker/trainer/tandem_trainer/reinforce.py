import math
from pathlib import Path
from typing import Any

from peft import PeftModel
from transformers import ProcessorMixin
from trl import GRPOConfig, GRPOTrainer

from .conversation import Conversation, template_options
from .examples import examples
from .link import Worker
from .orders import Grpo, Reinforcing, Sample
from .sampling import Completion, retokenise, sample
from .training import arguments, load_trainee, save_adapter, train


def grpo_config(order: Grpo, processor: ProcessorMixin, sequences: int, **more: Any) -> GRPOConfig:
    """`sequences` make one gradient step."""
    return GRPOConfig(
        **{**arguments(order, sequences), **more},
        shuffle_dataset=False,
        chat_template_kwargs=template_options(processor),
        num_iterations=order.passes,
        temperature=order.temperature,
        disable_dropout=True,
        # The GRPO paper's loss, where TRL's defaults are DAPO's.
        loss_type="grpo",
        use_bias_correction_kl=False,
        epsilon=order.clip,
        beta=order.kl,
        # The worker's advantages are final, and are not scaled again.
        scale_rewards="none",
    )


def rollout_of(completions: list[Completion], processor: ProcessorMixin) -> dict[str, Any]:
    """What TRL wants of a `rollout_func`."""
    decode = processor.tokenizer.decode
    return {
        "prompt_ids": [each.prompt for each in completions],
        "completion_ids": [each.tokens for each in completions],
        "logprobs": None,
        "text": [decode(each.tokens, skip_special_tokens=True) for each in completions],
    }


class Rollouts:
    """Samples a group at a time, here or through vLLM, and has the worker judge the groups."""

    def __init__(
        self, order: Reinforcing, worker: Worker, model: PeftModel, processor: ProcessorMixin
    ) -> None:
        self._order = order
        self._worker = worker
        self._model = model
        self._processor = processor

    def sample(self, prompts: list[Conversation], trainer: GRPOTrainer) -> dict[str, Any]:
        order = self._order
        # Draws come in order, each repeated for its group, and every process has an equal run.
        own = prompts[:: order.group_size]
        batch = trainer.state.global_step // order.passes
        first = batch * order.batch_size + trainer.accelerator.process_index * len(own)
        groups = dict(enumerate(own, first))
        if order.shared_folder:
            completions = self._through_vllm(groups, order.shared_folder / str(batch), trainer)
        else:
            completions = self._here(groups)
        return rollout_of(completions, self._processor)

    def advantages(self, draw: list[int], text: list[str], **_: Any) -> list[float]:
        size = self._order.group_size
        groups = [
            {"draw": draw[start], "texts": text[start : start + size]}
            for start in range(0, len(text), size)
        ]
        return [each for group in self._worker.ask("advantages", groups=groups) for each in group]

    def _here(self, groups: dict[int, Conversation]) -> list[Completion]:
        order = self._order
        # In training mode, gradient checkpointing turns the attention cache off.
        self._model.eval()
        completions = [
            completion
            for draw, prompt in groups.items()
            for completion in sample(
                self._model,
                self._processor,
                [prompt] * order.group_size,
                temperature=order.temperature,
                max_tokens=order.max_tokens,
                seed=hash((order.seed, draw)),
            )
        ]
        self._model.train()
        return completions

    def _through_vllm(
        self, groups: dict[int, Conversation], folder: Path, trainer: GRPOTrainer
    ) -> list[Completion]:
        if trainer.is_world_process_zero():
            save_adapter(self._model, folder)
            self._worker.ask("policy", folder=str(folder))
        trainer.accelerator.wait_for_everyone()

        written = self._worker.ask("samples", draws=list(groups))
        completions = []
        for prompt, group in zip(groups.values(), written, strict=True):
            samples = [Sample.model_validate(each) for each in group]
            completions += retokenise(self._model, self._processor, prompt, samples)
        return completions


def reinforce(order: Reinforcing, worker: Worker) -> None:
    """GRPO. TRL keeps a frozen copy of the starting adapter as the KL term's reference."""
    model, processor = load_trainee(order)
    rollouts = Rollouts(order, worker, model, processor)
    batches = math.ceil(order.steps / order.passes)
    trainer = GRPOTrainer(
        model=model,
        processing_class=processor,
        train_dataset=examples(worker, processor, batches, order.batch_size),
        rollout_func=rollouts.sample,
        reward_funcs=rollouts.advantages,
        args=grpo_config(
            order,
            processor,
            order.batch_size * order.group_size,
            num_generations=order.group_size,
            max_completion_length=order.max_tokens,
        ),
    )
    train(trainer, order, worker)
