from dataclasses import dataclass

import torch
from transformers import GenerationConfig, PreTrainedModel, ProcessorMixin

from .conversation import Conversation, Transcriber, encode
from .orders import Sample

PLACEHOLDERS = ("image_token_id", "video_token_id", "vision_start_token_id")


@dataclass(frozen=True)
class Completion:
    prompt: list[int]
    tokens: list[int]
    """With the token that ended it, if one did."""
    cut_off: bool
    log_probabilities: torch.Tensor | None = None
    """Of every token of the vocabulary, at each place."""


def stop_tokens(model: PreTrainedModel, processor: ProcessorMixin) -> list[int]:
    own = model.generation_config.eos_token_id
    tokens = [processor.tokenizer.eos_token_id, *(own if isinstance(own, list) else [own])]
    return [token for token in tokens if token is not None]


def retokenise(
    model: PreTrainedModel, processor: ProcessorMixin, prompt: Conversation, samples: list[Sample]
) -> list[Completion]:
    transcriber = Transcriber(processor)
    stop = stop_tokens(model, processor)[:1]
    asked = encode(processor, [prompt])["input_ids"][0].tolist()
    completions = []
    for each in samples:
        tokens = processor.tokenizer.encode(transcriber.plain(each.text), add_special_tokens=False)
        ending = [] if each.cut_off and tokens else stop
        completions.append(Completion(asked, tokens + ending, each.cut_off))
    return completions


def sample(
    model: PreTrainedModel,
    processor: ProcessorMixin,
    conversations: list[Conversation],
    *,
    temperature: float,
    max_tokens: int,
    seed: int,
    scored: bool = False,
) -> list[Completion]:
    """One completion for each conversation. At temperature 0, the likeliest."""
    inputs = encode(processor, conversations).to(model.device)
    stops = stop_tokens(model, processor)
    # Qwen's own defaults cut sampling down to one token, and penalise repeated digits.
    drawing = {"temperature": temperature, "top_k": 0, "top_p": 1.0} if temperature > 0 else {}
    config = GenerationConfig(
        **drawing,
        do_sample=temperature > 0,
        repetition_penalty=1.0,
        max_new_tokens=max_tokens,
        eos_token_id=stops,
        pad_token_id=processor.tokenizer.pad_token_id,
        # A sampled placeholder would claim an image when the completion is read back.
        suppress_tokens=[
            token for name in PLACEHOLDERS if (token := getattr(model.config, name, None))
        ],
        use_cache=True,
        return_dict_in_generate=True,
        output_logits=scored,
    )
    torch.manual_seed(seed)
    output = model.generate(**inputs, generation_config=config)

    completions = []
    start = inputs["input_ids"].shape[1]
    for row, written in enumerate(output.sequences[:, start:].tolist()):
        end = next((place + 1 for place, token in enumerate(written) if token in stops), None)
        scores = torch.stack([place[row] for place in output.logits[:end]]) if scored else None
        completions.append(
            Completion(
                prompt=inputs["input_ids"][row][inputs["attention_mask"][row].bool()].tolist(),
                tokens=written[:end],
                cut_off=end is None,
                log_probabilities=None if scores is None else scores.float().log_softmax(-1),
            )
        )
    return completions
