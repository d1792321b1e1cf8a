"""The worker's messages, as the Hugging Face libraries take them."""

import io
from typing import Any

from PIL import Image
from transformers import ProcessorMixin

from .orders import Message, Picture, Text

Conversation = list[dict[str, Any]]


def template_options(processor: ProcessorMixin) -> dict[str, bool]:
    """A model that thinks first, as Qwen3.5 does, would spend a short answer's tokens on that."""
    return {"enable_thinking": False} if "enable_thinking" in str(processor.chat_template) else {}


class Transcriber:
    def __init__(self, processor: ProcessorMixin) -> None:
        template = str(processor.chat_template)
        self._markers = [
            token.content
            for token in processor.tokenizer.added_tokens_decoder.values()
            if token.special and token.content in template
        ]

    def plain(self, text: str) -> str:
        """A page that shows `<image>` or `<|im_end|>` must not pass for an image or a turn."""
        for marker in self._markers:
            text = text.replace(marker, f"{marker[0]} {marker[1:]}")
        return text

    def conversation(self, messages: list[Message]) -> Conversation:
        return [
            {"role": message.role, "content": [self._part(part) for part in message.content]}
            for message in messages
        ]

    def _part(self, part: Text | Picture) -> dict[str, Any]:
        if isinstance(part, Text):
            return {"type": "text", "text": self.plain(part.text)}
        return {"type": "image", "image": Image.open(io.BytesIO(part.data)).convert("RGB")}


def images_of(conversation: Conversation) -> list[Image.Image]:
    parts = (part for message in conversation for part in message["content"])
    return [part["image"] for part in parts if part["type"] == "image"]


def encode(processor: ProcessorMixin, conversations: list[Conversation]) -> Any:
    """Tokenised as TRL's collator does it, so that a model is asked as it was taught."""
    images = [images_of(conversation) for conversation in conversations]
    return processor(
        text=processor.apply_chat_template(
            conversations, add_generation_prompt=True, **template_options(processor)
        ),
        images=images if any(images) else None,
        padding=True,
        add_special_tokens=False,
        return_tensors="pt",
    )
