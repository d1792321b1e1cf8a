import pytest
from qwen3 import save_random_qwen3
from scripted import ScriptedWorker, ask, order, prompt, weights

from tandem_trainer.conversation import Transcriber, encode
from tandem_trainer.fine_tune import fine_tune
from tandem_trainer.loading import load_processor
from tandem_trainer.orders import Example, Weights

RED = {"prompt": prompt("red"), "completion": "red"}


@pytest.fixture(scope="module")
def thinker(tmp_path_factory):
    folder = tmp_path_factory.mktemp("thinker")
    save_random_qwen3(folder, "user assistant Which colour?\nred")
    return str(folder)


def test_a_thinking_model_is_asked_with_its_thought_closed(thinker):
    processor = load_processor(Weights.model_validate(weights(thinker)))
    conversation = Transcriber(processor).conversation(Example.model_validate(RED).prompt)
    [asked] = processor.batch_decode(encode(processor, [conversation])["input_ids"])
    assert asked.endswith("</think>\n\n")


def test_it_is_taught_as_it_is_asked(thinker, tmp_path):
    fine_tune(order("fine-tune", thinker, tmp_path, steps=20), ScriptedWorker(lambda _: RED))
    [answer] = ask(thinker, tmp_path / "adapter", [RED["prompt"]])
    assert (answer["text"], answer["cutOff"]) == ("red", False)
