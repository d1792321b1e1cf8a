"""GRPO shows a screenshot to the model dozens of times. A frozen vision tower need see it once."""

from collections import deque
from typing import Any

import torch
from peft import PeftModel
from transformers.utils import ModelOutput


class VisionCache:
    """Stands in for a Qwen-VL's `get_image_features`, and keeps those of the last `size` images."""

    def __init__(self, backbone: torch.nn.Module, size: int) -> None:
        self._encode = backbone.get_image_features
        self._seen: deque[tuple[torch.Tensor, torch.Tensor, ModelOutput]] = deque(maxlen=size)

    # `generate` finds what to pass by these names.
    def features(
        self, pixel_values: torch.Tensor, image_grid_thw: torch.Tensor, **_: Any
    ) -> ModelOutput:
        images = pixel_values.split(image_grid_thw.prod(-1).tolist())
        outputs = [self._of(*each) for each in zip(images, image_grid_thw.split(1), strict=True)]
        merged: dict[str, Any] = {"pooler_output": tuple(one.pooler_output[0] for one in outputs)}
        # Qwen3-VL also feeds some of the tower's inner layers to the language model.
        if "deepstack_features" in outputs[0]:
            layers = zip(*(one.deepstack_features for one in outputs), strict=True)
            merged["deepstack_features"] = [tuple(part for (part,) in layer) for layer in layers]
        return type(outputs[0])(**merged)

    def _of(self, pixels: torch.Tensor, grid: torch.Tensor) -> ModelOutput:
        for known_pixels, known_grid, output in self._seen:
            if torch.equal(known_grid, grid) and torch.equal(known_pixels, pixels):
                return output
        with torch.no_grad():
            output = self._encode(pixels, grid, return_dict=True)
        # A copy, since a view would keep its whole batch in memory.
        self._seen.append((pixels.clone(), grid, output))
        return output


QWEN_FAMILY = ("qwen2_vl", "qwen2_5_vl", "qwen3_vl")


def cache_vision(model: PeftModel, size: int) -> None:
    """Leaves other families alone, and a tower that an adapter from outside trains."""
    backbone = model.get_base_model().base_model
    if model.config.model_type not in QWEN_FAMILY:
        return
    if not any(weight.requires_grad for weight in backbone.visual.parameters()):
        backbone.get_image_features = VisionCache(backbone, size).features
