import os

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
os.environ["TRL_EXPERIMENTAL_SILENCE"] = "1"
os.environ.setdefault("OMP_NUM_THREADS", "1")

import pytest
from qwen3 import save_random_qwen3

from tandem_trainer.random_model import save_random_model

CORPUS = "user assistant Which colour?\nred\nblue"


@pytest.fixture(scope="session")
def base(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny")
    save_random_model(folder, CORPUS)
    return str(folder)


@pytest.fixture(scope="session", params=["qwen2.5-vl", "qwen3-vl"])
def any_base(request, base, tmp_path_factory):
    if request.param == "qwen2.5-vl":
        return base
    folder = tmp_path_factory.mktemp("qwen3")
    save_random_qwen3(folder, CORPUS)
    return str(folder)
