"""Where models run."""

import re

from nsqa.errors import InputError, unknown_name

CPU = "cpu"


def check_device(device: str) -> None:
    """Refuse any but "cpu", and "cuda" or "cuda:N" where there is such a GPU."""
    if device == CPU:
        return
    if not (match := re.fullmatch(r"cuda(?::(\d+))?", device)):
        raise unknown_name("device", device, [CPU, "cuda"], also="cuda:N")
    import torch

    if int(match[1] or 0) < (count := torch.cuda.device_count()):
        return
    if count:
        raise InputError(f"there is no {device}: the last GPU is cuda:{count - 1}.")
    cause = "torch finds none" if torch.version.cuda else f"torch {torch.__version__} was built without CUDA"
    raise InputError(f"--device {device} needs an NVIDIA GPU, and {cause}. Use --device cpu.")


def require_cpu(device: str, model: str) -> None:
    if device != CPU:
        raise InputError(f"{model} runs on the CPU only, not on {device}. Use --device cpu.")
