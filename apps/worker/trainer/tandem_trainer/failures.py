from typing import Literal

Cause = Literal["memory", "input", "other"]

MEMORY_SIGNS = ("out of memory", "can't allocate memory", "cublas_status_alloc_failed")


class BadInputError(Exception):
    """Trying again would not help."""


def cause_of(error: BaseException) -> Cause:
    if isinstance(error, MemoryError) or any(sign in str(error).lower() for sign in MEMORY_SIGNS):
        return "memory"
    return "input" if isinstance(error, BadInputError) else "other"
