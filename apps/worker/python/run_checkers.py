"""Runs WebArena-Infinity's checkers. Each is a file with `verify(url) -> (passed, message)`."""

import builtins
from pathlib import Path
from typing import Any

from calls import serve


def check(file: str, url: str) -> dict[str, Any]:
    imported: set[str] = set()

    def note_import(name: str, *rest: Any) -> Any:
        imported.add(name)
        return builtins.__import__(name, *rest)

    names: dict[str, Any] = {
        "__name__": "verifier",
        "__file__": file,
        "__builtins__": vars(builtins) | {"__import__": note_import},
    }
    try:
        exec(compile(Path(file).read_bytes(), file, "exec"), names)
        passed, message = names["verify"](url)
    except Exception as error:
        # As in the benchmark's own harness, a checker that raises has not been satisfied.
        passed, message = False, f"The checker raised {type(error).__name__}: {error}"
    return {
        "passed": bool(passed),
        "message": str(message),
        "loads": "verify" in names,
        "usesDates": bool(imported & {"datetime", "time"}),
    }


serve(check)
