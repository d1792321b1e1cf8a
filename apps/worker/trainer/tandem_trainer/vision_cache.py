"""GRPO shows a screenshot to the model dozens of times. A frozen vision tower need see it once."""

import hashlib
from collections import deque
from typing import Any

import torch
from peft.tuners.tuners_utils import BaseTunerLayer
from peft.utils.other import AuxiliaryTrainingWrapper
from transformers import PreTrainedModel
from transformers.modeling_outputs import BaseModelOutputWithPooling
from transformers.utils import ModelOutput


def is_adapted(*tower: torch.nn.Module) -> bool:
    """An adapter from outside may change the tower, whose features can then not be kept."""
    layers = (layer for module in tower for layer in module.modules())
    return any(isinstance(layer, BaseTunerLayer | AuxiliaryTrainingWrapper) for layer in layers)


class QwenVisionCache:
    """Stands in for a Qwen-VL's `get_image_features`, and keeps those of the last `size` images."""

    def __init__(self, backbone: torch.nn.Module, size: int) -> None:
        self._backbone = backbone
        self._encode = backbone.get_image_features
        self._seen: deque[tuple[torch.Tensor, torch.Tensor, ModelOutput]] = deque(maxlen=size)

    # `generate` finds what to pass by these names.
    def features(
        self, pixel_values: torch.Tensor, image_grid_thw: torch.Tensor, **_: Any
    ) -> ModelOutput:
        if is_adapted(self._backbone.visual):
            return self._encode(pixel_values, image_grid_thw, return_dict=True)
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


class IdeficsVisionCache:
    """The same for SmolVLM, whose few tokens a tile let it keep a whole training set's."""

    MOST_BYTES = 2**29

    def __init__(self, backbone: torch.nn.Module) -> None:
        self._backbone = backbone
        self._encode = backbone.get_image_features
        self._seen: dict[bytes, torch.Tensor] = {}
        self._bytes = 0

    def features(
        self, pixel_values: torch.Tensor, pixel_attention_mask: torch.Tensor, **_: Any
    ) -> ModelOutput:
        if is_adapted(self._backbone.vision_model, self._backbone.connector):
            return self._encode(pixel_values, pixel_attention_mask, return_dict=True)
        examples = zip(pixel_values.split(1), pixel_attention_mask.split(1), strict=True)
        return BaseModelOutputWithPooling(pooler_output=[self._of(*each) for each in examples])

    def _of(self, tiles: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        digest = hashlib.sha256(tiles.float().cpu().numpy().tobytes())
        digest.update(mask.cpu().numpy().tobytes())
        key = digest.digest()
        if key not in self._seen:
            while self._bytes > self.MOST_BYTES:
                self._bytes -= self._seen.pop(next(iter(self._seen))).nbytes
            with torch.no_grad():
                [self._seen[key]] = self._encode(tiles, mask, return_dict=True).pooler_output
            self._bytes += self._seen[key].nbytes
        return self._seen[key]


QWEN_FAMILY = ("qwen2_vl", "qwen2_5_vl", "qwen3_vl")


def cache_vision(model: PreTrainedModel, size: int) -> None:
    """Leaves other families alone. A Qwen-VL keeps `size` images."""
    backbone = model.base_model
    family = model.config.model_type
    if family in QWEN_FAMILY:
        backbone.get_image_features = QwenVisionCache(backbone, size).features
    if family == "idefics3":
        backbone.get_image_features = IdeficsVisionCache(backbone).features
