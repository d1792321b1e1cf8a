import torch
from peft import LoraConfig, inject_adapter_in_model
from transformers import Idefics3Config, Idefics3Model

from tandem_trainer.vision_cache import IdeficsVisionCache

SIZES = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1}


def setting():
    torch.manual_seed(0)
    config = Idefics3Config(
        vision_config={**SIZES, "num_attention_heads": 2, "image_size": 32, "patch_size": 8},
        text_config={**SIZES, "num_attention_heads": 2, "vocab_size": 8, "pad_token_id": 0},
    )
    backbone = Idefics3Model(config).eval()
    encoded = []
    backbone.connector.register_forward_hook(lambda *call: encoded.append(len(call[-1])))
    tiles = torch.rand(3, 2, 3, 32, 32)
    # The processor pads an example that has fewer tiles with zeros.
    tiles[1, 1] = 0
    return backbone, encoded, tiles, torch.ones(3, 2, 32, 32, dtype=torch.long)


def test_it_gives_the_same_features_and_encodes_each_example_once():
    backbone, encoded, tiles, mask = setting()
    cache = IdeficsVisionCache(backbone)
    order = [2, 0, 1, 0]
    cache.features(tiles, mask)
    cached = cache.features(tiles[order], mask[order]).pooler_output
    assert encoded == [2, 1, 2]
    plain = backbone.get_image_features(tiles[order], mask[order], return_dict=True)
    torch.testing.assert_close(cached, plain.pooler_output)


def test_it_forgets_the_oldest_when_it_is_full(monkeypatch):
    backbone, encoded, tiles, mask = setting()
    monkeypatch.setattr(IdeficsVisionCache, "MOST_BYTES", 1)
    order = [0, 2, 2, 0]
    IdeficsVisionCache(backbone).features(tiles[order], mask[order])
    assert len(encoded) == 3


def test_it_follows_an_adapter_that_changes_the_tower():
    backbone, _, tiles, mask = setting()
    cache = IdeficsVisionCache(backbone)
    before = cache.features(tiles, mask).pooler_output
    inject_adapter_in_model(LoraConfig(target_modules=["proj"], init_lora_weights=False), backbone)
    after = cache.features(tiles, mask).pooler_output
    assert not torch.allclose(after[0], before[0])
