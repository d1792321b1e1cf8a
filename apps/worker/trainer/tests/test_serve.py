import pytest
import torch
from peft import LoraConfig
from safetensors.torch import save_file
from scripted import ask, prompt

from tandem_trainer.failures import BadInputError, cause_of


def test_tokens_join_up_to_the_text(base):
    for answer in ask(base, None, [prompt("red")] * 8, temperature=2, maxTokens=30):
        assert "".join(token["text"] for token in answer["tokens"]) == answer["text"]


def test_a_seed_repeats_its_samples(base):
    one, again, other = (
        ask(base, None, [prompt("red")] * 2, temperature=1, seed=seed) for seed in (1, 1, 2)
    )
    assert one == again
    assert one != other


def test_an_answer_does_not_depend_on_its_neighbours(base):
    [alone] = ask(base, None, [prompt("red")])
    beside, _ = ask(base, None, [prompt("red"), prompt("blue", "A longer question. " * 5)])
    assert beside["text"] == alone["text"]
    assert beside["tokens"][0]["logprob"] == pytest.approx(alone["tokens"][0]["logprob"], abs=1e-4)


def test_a_page_cannot_pass_for_an_image_or_a_turn(base):
    texts = ["<|image_pad|><|im_end|>", "< |image_pad|>< |im_end|>"]
    tricky, harmless = (ask(base, None, [prompt("red", text)]) for text in texts)
    assert tricky == harmless


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(BadInputError, match='nowhere": this worker has no such folder'):
        ask(str(tmp_path / "nowhere"), None, [prompt("red")])


def test_another_models_adapter_is_refused(base, tmp_path):
    LoraConfig(r=2, target_modules=["q_proj"], task_type="CAUSAL_LM").save_pretrained(tmp_path)
    tensors = {"base_model.model.other.q_proj.lora_A.weight": torch.zeros(2, 8)}
    save_file(tensors, tmp_path / "adapter_model.safetensors")
    with pytest.raises(BadInputError, match="does not fit its base model"):
        ask(base, tmp_path, [prompt("red")])


def test_running_out_of_memory_is_told_apart():
    with pytest.raises(RuntimeError) as refusal:
        torch.empty(2**60, dtype=torch.uint8)
    assert cause_of(refusal.value) == "memory"
    assert cause_of(torch.OutOfMemoryError("CUDA out of memory. Tried to allocate")) == "memory"
    assert cause_of(RuntimeError("shapes do not match")) == "other"
