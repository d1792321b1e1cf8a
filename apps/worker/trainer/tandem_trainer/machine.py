"""The device that this process works on, and what it takes to use a GPU."""

import os
import shutil
import sysconfig
from pathlib import Path

import torch

from .failures import BadInputError


def own_device(gpu: bool) -> torch.device:
    if not gpu:
        return torch.device("cpu")
    try:
        torch.cuda.init()
    except (RuntimeError, AssertionError) as error:
        raise BadInputError(why_no_gpu(str(error))) from error
    return torch.device("cuda", int(os.environ.get("LOCAL_RANK", "0")))


def why_no_gpu(complaint: str) -> str:
    cuda = torch.version.cuda
    if cuda is None:
        return f"PyTorch {torch.__version__} was built without CUDA. Install a build that has it."
    if "too old" in complaint:
        return (
            f"the NVIDIA driver is too old for PyTorch {torch.__version__}. "
            f"Install one for which nvidia-smi shows CUDA {cuda} or newer."
        )
    return f"PyTorch finds no GPU. Check the NVIDIA driver. It says: {complaint[:200]}"


def require_compiler() -> None:
    """On a GPU, TRL's loss runs on Triton, which compiles a Python extension at its first use."""
    names = [os.environ["CC"]] if "CC" in os.environ else ["gcc", "clang"]
    if not any(map(shutil.which, names)):
        raise BadInputError(
            f"training on a GPU needs a C compiler, and there is no {' or '.join(names)}. "
            "Install one (Debian: gcc and libc6-dev), or name it in CC."
        )
    header = Path(sysconfig.get_path("include", "posix_prefix"), "Python.h")
    if not header.exists():
        raise BadInputError(
            f"training on a GPU needs Python's headers, and {header} is missing. "
            "Install them (Debian: python3-dev)."
        )


def dtype_on(device: torch.device) -> torch.dtype:
    native = device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.bfloat16 if native else torch.float32
