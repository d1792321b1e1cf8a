"""A team's own trainer, as docs/guides/own-trainer.md describes it. It uses nothing of ours but the
reward plugin: `outside_trl.py BASE SFT.jsonl GRPO.jsonl FOLDER` prints the losses and rewards."""

import json
import sys

from datasets import Image, List, load_dataset
from tandem_rewards import tandem_reward
from trl import GRPOConfig, GRPOTrainer, SFTConfig, SFTTrainer


def load(file, folder):
    rows = load_dataset("json", data_files=file, split="train", cache_dir=f"{folder}/cache")
    return rows.cast_column("images", List(Image()))


def logged(trainer, name):
    trainer.train()
    return [entry[name] for entry in trainer.state.log_history if name in entry]


def main(base, answered, asked, folder):
    shared = {
        "output_dir": folder,
        "use_cpu": True,
        "bf16": False,
        "activation_checkpointing": False,
        "logging_steps": 1,
        "save_strategy": "no",
        "report_to": "none",
    }
    imitation = SFTTrainer(
        model=base,
        train_dataset=load(answered, folder),
        args=SFTConfig(
            **shared,
            max_length=None,
            max_steps=120,
            per_device_train_batch_size=2,
            learning_rate=0.003,
        ),
    )
    losses = logged(imitation, "loss")
    imitation.save_model(f"{folder}/model")

    reinforcement = GRPOTrainer(
        model=f"{folder}/model",
        reward_funcs=tandem_reward,
        train_dataset=load(asked, folder),
        args=GRPOConfig(**shared, max_steps=2, num_generations=4, max_completion_length=64),
    )
    print(json.dumps({"losses": losses, "rewards": logged(reinforcement, "reward")}))


if __name__ == "__main__":
    main(*sys.argv[1:])
