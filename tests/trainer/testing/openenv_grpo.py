"""TRL's GRPO through examples/trainers/tandem_openenv.py, with a Qwen3 of two layers and random
weights. `openenv_grpo.py FOLDER` prints what each step logged."""

import json
import sys
from functools import partial

import torch
from datasets import Dataset
from tandem_openenv import TandemEnv
from transformers import Qwen2Tokenizer, Qwen3Config, Qwen3ForCausalLM
from trl import GRPOConfig, GRPOTrainer
from trl.chat_template_utils import qwen3_instruct_2507_chat_template

from tandem_trainer.random_model import make_tokenizer

TASK = "click-test-2"
REFS = ["1", "2", "3"]


def conversation(tokenizer: Qwen2Tokenizer, env: TandemEnv, screen: str, ref: str) -> str:
    call = {"type": "function", "function": {"name": "click", "arguments": {"ref": ref}}}
    messages = [
        {"role": "user", "content": screen},
        {"role": "assistant", "content": "", "tool_calls": [call]},
    ]
    tools = [env.click, env.fill, env.finish, env.select]
    return tokenizer.apply_chat_template(messages, tools=tools, tokenize=False)


def tokenizer_of(corpus: str) -> Qwen2Tokenizer:
    tokenizer = make_tokenizer(corpus)
    tokenizer.chat_template = qwen3_instruct_2507_chat_template
    return tokenizer


def clicking_model() -> tuple[Qwen3ForCausalLM, Qwen2Tokenizer]:
    """Random weights never write a tool call. These learn its form, and click any element alike."""
    env = TandemEnv("miniwob")
    screen = env.reset(seed=0, task=TASK)
    env.finish("impossible")
    texts = [conversation(tokenizer_of(""), env, screen, ref) for ref in REFS]
    tokenizer = tokenizer_of("".join(texts))
    torch.manual_seed(0)
    model = Qwen3ForCausalLM(
        Qwen3Config(
            vocab_size=len(tokenizer),
            hidden_size=32,
            intermediate_size=64,
            num_hidden_layers=2,
            num_attention_heads=1,
            num_key_value_heads=1,
            head_dim=32,
        )
    )
    ids = tokenizer(texts, return_tensors="pt").input_ids
    answer = len(tokenizer(texts[0].rpartition("<|im_start|>")[2]).input_ids)
    labels = ids.clone()
    labels[:, :-answer] = -100
    optimiser = torch.optim.AdamW(model.parameters(), lr=0.01)
    for _ in range(150):
        model(ids, labels=labels).loss.backward()
        optimiser.step()
        optimiser.zero_grad()
    return model, tokenizer


model, tokenizer = clicking_model()
before = model.lm_head.weight.detach().clone()
rows = [{"prompt": [{"role": "user", "content": ""}], "task": TASK, "seed": n} for n in range(3)]
trainer = GRPOTrainer(
    model=model,
    processing_class=tokenizer,
    train_dataset=Dataset.from_list(rows),
    environment_factory=partial(TandemEnv, "miniwob"),
    args=GRPOConfig(
        output_dir=sys.argv[1],
        use_cpu=True,
        bf16=False,
        activation_checkpointing=False,
        logging_steps=1,
        save_strategy="no",
        report_to="none",
        max_steps=3,
        learning_rate=0.001,
        num_generations=8,
        per_device_train_batch_size=8,
        max_completion_length=96,
        max_tool_calling_iterations=1,
    ),
)
trainer.train()
steps = [entry for entry in trainer.state.log_history if "reward" in entry]
print(json.dumps({"steps": steps, "moved": not torch.equal(before, model.lm_head.weight)}))
