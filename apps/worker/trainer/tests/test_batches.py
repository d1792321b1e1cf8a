"""Screenshots and histories differ in size, and no example may notice its neighbours."""

import threading

import pytest
import torch
from scripted import GPU, ScriptedWorker, order, prompt
from transformers.models.qwen2_5_vl.modeling_qwen2_5_vl import (
    Qwen2_5_VisionTransformerPretrainedModel as Tower,
)
from trl import GRPOTrainer

from tandem_trainer.fine_tune import fine_tune
from tandem_trainer.reinforce import reinforce

# bfloat16 keeps three digits, and a GPU's kernels sum in an order that depends on the shape.
TOLERANCE = 0.1 if GPU else 1e-4

EXAMPLE = prompt("red", size=(112, 84))
NEIGHBOURS = {
    "a few tokens longer": prompt("blue", "Which colour? red", size=(112, 84)),
    "a long history": prompt("blue", "An earlier step. " * 20, size=(112, 84)),
    "a larger screenshot": prompt("blue", size=(280, 224)),
}


def log_probabilities(base, folder, prompts, rows=slice(2)):
    """Those that GRPO's first batch gives its completions: by default, its first prompt's."""
    scored = []
    score = GRPOTrainer._generate_and_score_completions

    def keep(trainer, rows):
        scored.append(score(trainer, rows))
        return dict(scored[-1])

    worker = ScriptedWorker(lambda draw: {"prompt": prompts[draw]}, len)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(GRPOTrainer, "_generate_and_score_completions", keep)
        settings = {"steps": 2, "batchSize": len(prompts), "groupSize": 2}
        reinforce(order("reinforce", base, folder, **settings), worker)
    [batch] = scored
    return batch["old_per_token_logps"][rows][batch["completion_mask"][rows].bool()]


@pytest.mark.parametrize("neighbour", NEIGHBOURS)
def test_log_probabilities_do_not_depend_on_neighbours(any_base, tmp_path, neighbour):
    alone = log_probabilities(any_base, tmp_path / "alone", [EXAMPLE])
    beside = log_probabilities(any_base, tmp_path / "beside", [EXAMPLE, NEIGHBOURS[neighbour]])
    torch.testing.assert_close(beside, alone, atol=TOLERANCE, rtol=0)


def test_the_micro_batch_does_not_change_the_loss(any_base, tmp_path):
    prompts = [EXAMPLE, *NEIGHBOURS.values()]

    def losses(size):
        worker = ScriptedWorker(
            lambda draw: {"prompt": prompts[draw % 4], "completion": "red\n" * (1 + draw % 4)}
        )
        settings = {"steps": 3, "batchSize": 4, "microBatch": size}
        fine_tune(order("fine-tune", any_base, tmp_path / str(size), **settings), worker)
        return [step["loss"] for step in worker.steps]

    assert losses(4) == pytest.approx(losses(1), abs=TOLERANCE)


def test_the_vision_cache_changes_no_log_probability(any_base, tmp_path, monkeypatch):
    # Alike in their patches or in their grid, and never in both.
    prompts = [EXAMPLE, prompt("blue", size=(112, 84)), prompt("red", size=(84, 112))]
    cached = log_probabilities(any_base, tmp_path / "cached", prompts, slice(None))
    monkeypatch.setattr("tandem_trainer.training.cache_vision", lambda *_: None)
    plain = log_probabilities(any_base, tmp_path / "plain", prompts, slice(None))
    torch.testing.assert_close(cached, plain, atol=TOLERANCE, rtol=0)


def test_grpo_has_each_screenshot_rendered_and_encoded_once(base, tmp_path, monkeypatch):
    encoded = []
    encode = Tower.forward

    def count(tower, pixels, grid_thw, **options):
        encoded.extend(grid_thw)
        return encode(tower, pixels, grid_thw, **options)

    monkeypatch.setattr(Tower, "forward", count)
    worker = ScriptedWorker(lambda draw: {"prompt": prompt((draw, 0, 0))}, len)
    reinforce(order("reinforce", base, tmp_path, steps=6, microBatch=2), worker)
    assert sorted(worker.draws) == list(range(6))
    assert len(encoded) == 6


def test_the_next_batch_is_rendered_while_this_one_trains(base, tmp_path):
    asked = [threading.Event() for _ in range(8)]
    ahead = []

    class Watching(ScriptedWorker):
        def ask(self, kind, **fields):
            if kind == "example":
                asked[fields["draw"]].set()
            if kind == "step" and fields["step"] == 1:
                ahead.extend(event.wait(30) for event in asked[4:])

            return super().ask(kind, **fields)

    worker = Watching(lambda _: {"prompt": EXAMPLE, "completion": "red"})
    fine_tune(order("fine-tune", base, tmp_path, steps=2, batchSize=4, microBatch=1), worker)
    assert ahead == [True] * 4
