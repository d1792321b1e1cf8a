import subprocess
import sys
from pathlib import Path

import pytest
from scripted import GPU

from tandem_trainer.checkup import examine
from tandem_trainer.failures import BadInputError
from tandem_trainer.loading import load_base
from tandem_trainer.machine import own_device, require_compiler, why_no_gpu


def test_a_sound_machine_trains():
    finding = examine(GPU)
    assert finding["kind"] == "trained"
    assert (finding["freeBytes"] is not None) == GPU


def test_no_kernel_is_fetched_from_the_hub(base):
    assert not load_base(base, own_device(GPU)).use_kernels


def test_a_missing_compiler_is_named(monkeypatch, tmp_path):
    monkeypatch.delenv("CC", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(BadInputError, match="needs a C compiler, and there is no gcc or clang"):
        require_compiler()


def test_missing_headers_are_named(monkeypatch, tmp_path):
    monkeypatch.setenv("CC", "sh")
    monkeypatch.setattr("sysconfig.get_path", lambda *_: str(tmp_path))
    with pytest.raises(BadInputError, match="python3-dev"):
        require_compiler()


def test_an_old_driver_is_named(monkeypatch):
    monkeypatch.setattr("torch.version.cuda", "13.0")
    # PyTorch's words, from c10/cuda/CUDAFunctions.cpp.
    complaint = "The NVIDIA driver on your system is too old (found version 12040)."
    assert "nvidia-smi shows CUDA 13.0 or newer" in why_no_gpu(complaint)


@pytest.mark.skipif(GPU, reason="This machine has a GPU.")
def test_an_absent_gpu_is_the_users_to_mend():
    assert examine(gpu=True)["cause"] == "input"


@pytest.mark.skipif(not GPU, reason="This machine has no GPU.")
def test_too_little_memory_is_named():
    # In a process of its own, since this one's allocator already holds enough.
    script = """import torch
from tandem_trainer.checkup import examine
torch.cuda.set_per_process_memory_fraction(1e-6)
print(examine(gpu=True)["cause"])"""
    said = subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[1])
    assert said.split()[-1] == b"memory"
