import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import torch
from peft import LoraConfig, PeftModel, get_peft_model
from transformers import (
    AutoModelForImageTextToText,
    AutoProcessor,
    PreTrainedModel,
    ProcessorMixin,
)

from .failures import BadInputError, cause_of
from .machine import dtype_on
from .orders import Lora, Weights


@contextmanager
def blaming(what: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, RuntimeError, ImportError) as error:
        if cause_of(error) == "memory":
            raise
        raise BadInputError(f"{what}: {str(error)[:400]}") from error


def load_processor(weights: Weights) -> ProcessorMixin:
    with blaming(f'cannot load "{weights.base}"'):
        if Path(weights.base).is_absolute() and not Path(weights.base).is_dir():
            raise OSError("this worker has no such folder.")
        processor = AutoProcessor.from_pretrained(
            weights.base, trust_remote_code=False, **weights.processor
        )
        if not isinstance(processor, ProcessorMixin) or not processor.chat_template:
            raise ValueError("it is not a vision-language model with a chat template.")
    # GRPO pads its prompts on the left, but takes the images' places from the processor's padding.
    processor.tokenizer.padding_side = "left"
    return processor


def load_base(base: str, device: torch.device) -> PreTrainedModel:
    with blaming(f'cannot load "{base}"'):
        return AutoModelForImageTextToText.from_pretrained(
            base,
            dtype=dtype_on(device),
            device_map=device,
            use_safetensors=True,
            trust_remote_code=False,
            # On a GPU, the default is to fetch unpinned compiled code from the hub, or fail.
            use_kernels=False,
        )


def add_adapter(
    model: PreTrainedModel | PeftModel, folder: Path, name: str, *, trainable: bool = False
) -> PeftModel:
    with blaming("the adapter does not fit its base model"):
        if not isinstance(model, PeftModel):
            config = LoraConfig.from_pretrained(str(folder))
            config.inference_mode = not trainable
            model = get_peft_model(model, config, adapter_name=name)
        loaded = model.load_adapter(str(folder), name, is_trainable=trainable)
        # PEFT only warns of these, and would answer as the base model does.
        strays = [*loaded.missing_keys, *loaded.unexpected_keys]
        if strays:
            raise ValueError(f"{len(strays)} tensors have no partner, such as {strays[0]}")
    return model


def new_adapter(model: PreTrainedModel, lora: Lora) -> PeftModel:
    """On the language model's linear layers alone, which is what vLLM serves."""
    decoder = model.get_decoder()
    path = next(name for name, module in model.named_modules() if module is decoder)
    layers = {
        name.rpartition(".")[2]
        for name, module in decoder.named_modules()
        if isinstance(module, torch.nn.Linear) and module is not model.get_output_embeddings()
    }
    targets = rf"{re.escape(path)}\..*\.({'|'.join(sorted(layers))})"
    config = LoraConfig(
        r=lora.rank, lora_alpha=lora.alpha, target_modules=targets, task_type="CAUSAL_LM"
    )
    return get_peft_model(model, config)
