"""How a peer talks to the benchmark: a line of JSON in, a line of JSON out."""

import json
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any

Message = dict[str, Any]


def serve(answer: Callable[[Message], Message]) -> None:
    for line in sys.stdin:
        with redirect_stdout(sys.stderr):
            reply = answer(json.loads(line))
        print(json.dumps(reply), flush=True)
