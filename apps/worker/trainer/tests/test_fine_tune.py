import pytest
from safetensors.torch import load_file
from scripted import COLOURS, GPU, ScriptedWorker, StoppedError, ask, order, prompt

from tandem_trainer.failures import BadInputError
from tandem_trainer.fine_tune import fine_tune
from tandem_trainer.serve import Host

PROMPTS = [prompt(colour) for colour in COLOURS]


def naming(names, **options):
    return ScriptedWorker(
        lambda draw: {"prompt": PROMPTS[draw % 2], "completion": names[draw % 2]}, **options
    )


def texts(*arguments, **options):
    return [answer["text"] for answer in ask(*arguments, PROMPTS, **options)]


@pytest.fixture(scope="module")
def trained(base, tmp_path_factory):
    folder, worker = tmp_path_factory.mktemp("trained"), naming(COLOURS)
    fine_tune(order("fine-tune", base, folder), worker)
    return folder / "adapter", worker


def test_the_loss_falls(trained):
    steps = trained[1].steps
    assert [each["step"] for each in steps] == list(range(1, 41))
    assert steps[-1]["loss"] < steps[0]["loss"] / 20


def test_the_pixels_decide_the_answer(base, trained):
    assert texts(base, trained[0]) == COLOURS


def test_the_saved_adapter_is_the_one_that_answers(base, trained, tmp_path):
    fine_tune(order("fine-tune", base, tmp_path), naming(COLOURS[::-1]))
    untrained = texts(base, None)
    assert untrained != COLOURS

    host = Host(gpu=GPU)
    assert texts(base, trained[0], host=host) == COLOURS
    assert texts(base, tmp_path / "adapter", host=host) == COLOURS[::-1]
    assert texts(base, None, host=host) == untrained
    assert texts(base, trained[0], host=host) == COLOURS


def test_training_goes_on_from_the_saved_adapter(base, trained, tmp_path):
    worker = naming(COLOURS)
    fine_tune(order("fine-tune", base, tmp_path, trained[0], steps=1), worker)
    assert worker.steps[0]["loss"] == pytest.approx(trained[1].steps[-1]["loss"], abs=0.01)


def test_a_resumed_run_ends_as_an_unbroken_one_does(base, trained, tmp_path):
    broken = order("fine-tune", base, tmp_path, checkpointInterval=10)
    with pytest.raises(StoppedError):
        fine_tune(broken, naming(COLOURS, stop_at=25))
    (tmp_path / "checkpoint-30").mkdir()  # As if killed while writing it.

    worker = naming(COLOURS)
    fine_tune(broken, worker)
    assert worker.start == 20
    assert worker.steps == trained[1].steps[20:]


def test_the_vision_tower_is_left_alone(trained):
    names = load_file(trained[0] / "adapter_model.safetensors")
    assert names
    assert all(".language_model." in name for name in names)


def test_a_diverging_run_says_so(base, tmp_path):
    with pytest.raises(BadInputError, match="Lower the learning rate"):
        fine_tune(order("fine-tune", base, tmp_path, learningRate=1e30), naming(COLOURS))
