"""A tiny Qwen3-VL with random weights, and the chat template of Qwen3.5, which thinks first."""

import torch
from transformers import (
    Qwen2VLImageProcessor,
    Qwen3VLConfig,
    Qwen3VLForConditionalGeneration,
    Qwen3VLProcessor,
    Qwen3VLVideoProcessor,
)
from trl.chat_template_utils import qwen3_5_think_chat_template

from tandem_trainer.random_model import TINY, Architecture, make_tokenizer, settings_of

QWEN3 = Architecture(
    text={**TINY.text, "head_dim": 32},
    vision={
        "depth": 2,
        "hidden_size": 32,
        "intermediate_size": 32,
        "num_heads": 2,
        "out_hidden_size": 64,
        "deepstack_visual_indexes": [0, 1],
        "initializer_range": 0.1,
    },
)


def save_random_qwen3(folder, corpus):
    tokenizer = make_tokenizer(corpus)
    torch.manual_seed(0)
    model = Qwen3VLForConditionalGeneration(Qwen3VLConfig(**settings_of(QWEN3, tokenizer)))
    torch.nn.init.normal_(model.lm_head.weight, std=0.3)
    model.save_pretrained(folder)
    Qwen3VLProcessor(
        image_processor=Qwen2VLImageProcessor(patch_size=16),
        video_processor=Qwen3VLVideoProcessor(),
        tokenizer=tokenizer,
        chat_template=qwen3_5_think_chat_template,
    ).save_pretrained(folder)
