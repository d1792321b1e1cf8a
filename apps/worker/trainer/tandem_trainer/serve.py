"""Answers the worker's questions. Adapters of one base model share its weights."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from peft import PeftModel
from transformers import PreTrainedModel, PreTrainedTokenizerBase, ProcessorMixin

from .conversation import Transcriber
from .link import Worker
from .loading import add_adapter, load_base, load_processor
from .machine import own_device
from .orders import Question, Serving, Weights
from .sampling import Completion, sample
from .vision_cache import cache_vision


class Host:
    def __init__(self, gpu: bool) -> None:
        self._device = own_device(gpu)
        self._models: dict[str, PreTrainedModel | PeftModel] = {}
        self._processors: dict[str, ProcessorMixin] = {}
        self._adapters: dict[tuple[str, Path], str] = {}

    def answer(self, question: Question) -> list[dict[str, Any]]:
        processor = self._processor(question.weights)
        transcriber = Transcriber(processor)
        with self._model(question.weights) as model:
            completions = sample(
                model,
                processor,
                [transcriber.conversation(prompt) for prompt in question.prompts],
                temperature=question.temperature,
                max_tokens=question.max_tokens,
                seed=question.seed,
                scored=True,
            )
        return [
            {
                "text": processor.tokenizer.decode(each.tokens, skip_special_tokens=True),
                "cutOff": each.cut_off,
                "tokens": scored_tokens(each, processor.tokenizer, question.rivals),
            }
            for each in completions
        ]

    def _processor(self, weights: Weights) -> ProcessorMixin:
        key = json.dumps([weights.base, weights.processor])
        if key not in self._processors:
            self._processors[key] = load_processor(weights)
        return self._processors[key]

    @contextmanager
    def _model(self, weights: Weights) -> Iterator[PreTrainedModel | PeftModel]:
        base, adapter = weights.base, weights.adapter
        if base not in self._models:
            self._models[base] = load_base(base, self._device)
            cache_vision(self._models[base], 1)
        if adapter and (base, adapter) not in self._adapters:
            name = f"adapter{len(self._adapters)}"
            self._models[base] = add_adapter(self._models[base], adapter, name)
            self._adapters[base, adapter] = name

        model = self._models[base].eval()
        if adapter:
            model.set_adapter(self._adapters[base, adapter], inference_mode=True)
            yield model
        elif isinstance(model, PeftModel):
            with model.disable_adapter():
                yield model
        else:
            yield model


def scored_tokens(
    completion: Completion, tokenizer: PreTrainedTokenizerBase, rivals: int
) -> list[dict[str, Any]] | None:
    """Their texts join up to the completion's: a character's bytes count to its last token."""
    if completion.log_probabilities is None:
        return None
    tokens = []
    said = ""
    for place, token in enumerate(completion.tokens):
        text = tokenizer.decode(completion.tokens[: place + 1], skip_special_tokens=True)
        if text.endswith("\ufffd") and place + 1 < len(completion.tokens):
            text = said
        scores = completion.log_probabilities[place]
        likeliest = scores.topk(rivals).indices.tolist()
        tokens.append(
            {
                "text": text[len(said) :],
                "logprob": scores[token].item(),
                "rivals": [
                    {"text": tokenizer.decode([other]), "logprob": scores[other].item()}
                    for other in likeliest
                ],
            }
        )
        said = text
    return tokens


def serve(order: Serving, worker: Worker) -> None:
    host = Host(order.gpu)
    while True:
        question = Question.model_validate(worker.ask("question"))
        worker.ask("answer", completions=host.answer(question))
