import pytest
import torch
from safetensors.torch import load_file
from scripted import COLOURS, ScriptedWorker, StoppedError, ask, chance_of, order, prompt

from tandem_trainer.fine_tune import fine_tune
from tandem_trainer.reinforce import reinforce
from tandem_trainer.training import arguments
from tandem_trainer.update import update

GREY = prompt("grey")


def rewarding(word, **options):
    return ScriptedWorker(lambda _: {"prompt": GREY}, lambda text: float(text == word), **options)


def same_weights(one, other):
    a, b = (load_file(folder / "adapter_model.safetensors") for folder in (one, other))
    return a.keys() == b.keys() and all(torch.allclose(a[name], b[name], atol=1e-6) for name in a)


@pytest.fixture(scope="module")
def undecided(base, tmp_path_factory):
    """An adapter that says either colour, by chance."""
    folder = tmp_path_factory.mktemp("undecided")
    worker = ScriptedWorker(lambda draw: {"prompt": GREY, "completion": COLOURS[draw % 2]})
    fine_tune(order("fine-tune", base, folder), worker)
    return folder / "adapter"


@pytest.mark.parametrize("word", COLOURS)
def test_a_rewarded_completion_grows_likelier(base, undecided, tmp_path, word):
    worker = rewarding(word)
    reinforce(order("reinforce", base, tmp_path, undecided), worker)
    [before], [after] = ask(base, undecided, [GREY]), ask(base, tmp_path / "adapter", [GREY])
    assert 0.3 < chance_of(word, before) < 0.7
    assert chance_of(word, after) > 0.8
    assert [group["draw"] for group in worker.groups] == list(range(12))
    # The KL term's reference is the starting adapter, not the base model.
    assert worker.steps[0]["kl"] == pytest.approx(0, abs=1e-6)
    assert worker.steps[-1]["kl"] > 0


def test_flat_groups_teach_nothing(base, undecided, tmp_path):
    reinforce(order("reinforce", base, tmp_path, undecided, steps=2, kl=0), rewarding("green"))
    assert same_weights(undecided, tmp_path / "adapter")


def test_a_resumed_run_ends_as_an_unbroken_one_does(base, undecided, tmp_path):
    whole, broken = (
        order("reinforce", base, tmp_path / name, undecided, steps=8, checkpointInterval=4)
        for name in ("whole", "broken")
    )
    reinforce(whole, rewarding("red"))
    with pytest.raises(StoppedError):
        reinforce(broken, rewarding("red", stop_at=6))
    worker = rewarding("red")
    reinforce(broken, worker)
    assert worker.start == 4
    assert same_weights(whole.folder / "adapter", broken.folder / "adapter")


def test_a_gpus_precision_and_checkpointing_learn_too(base, undecided, tmp_path, monkeypatch):
    def as_on_a_gpu(*given):
        return {**arguments(*given), "bf16": True, "activation_checkpointing": True}

    monkeypatch.setattr("tandem_trainer.loading.dtype_on", lambda _: torch.bfloat16)
    monkeypatch.setattr("tandem_trainer.reinforce.arguments", as_on_a_gpu)
    reinforce(order("reinforce", base, tmp_path, undecided), rewarding("red"))
    assert chance_of("red", ask(base, tmp_path / "adapter", [GREY])[0]) > 0.8


def preferring(word):
    """Recorded answers of either colour, of which `word` has the advantage."""

    def example(draw):
        colour = COLOURS[draw % 2]
        return {"prompt": GREY, "completion": colour, "advantage": 1 if colour == word else -1}

    return ScriptedWorker(example)


def test_an_update_follows_recorded_advantages_until_its_ratios_clip(base, undecided, tmp_path):
    worker = preferring("red")
    update(order("update", base, tmp_path, undecided), worker)
    [before], [after] = ask(base, undecided, [GREY]), ask(base, tmp_path / "adapter", [GREY])
    assert chance_of("red", after) > chance_of("red", before) + 0.1
    # Every batch's ratio is to the weights that the update began with.
    assert worker.steps[0]["clipped"] == 0
    assert worker.steps[-1]["clipped"] > 0


def test_two_updates_end_as_one_does_by_their_reference_and_optimiser(base, undecided, tmp_path):
    def updated(name, adapter, steps=1, **more):
        # With no advantage, only the KL term moves it: towards the base model, here.
        worker = ScriptedWorker(lambda _: {"prompt": GREY, "completion": "red"})
        settings = {"steps": steps, "reference": None, **more}
        update(order("update", base, tmp_path / name, adapter, **settings), worker)
        return tmp_path / name / "adapter"

    whole, half = updated("whole", undecided, steps=2), updated("half", undecided)
    assert same_weights(whole, updated("resumed", half, optimiser=half.parent / "optimiser.pt"))
    assert not same_weights(whole, updated("forgetful", half))


def test_an_update_can_begin_a_new_adapter(base, tmp_path):
    worker = preferring("red")
    update(order("update", base, tmp_path), worker)
    assert worker.steps[0]["kl"] == pytest.approx(0, abs=1e-6)
    assert worker.steps[-1]["kl"] > 0
