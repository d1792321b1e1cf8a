"""Answers the worker's calls: a line of JSON in, a line of JSON out."""

import json
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any


def serve(*functions: Callable[..., Any]) -> None:
    by_name = {function.__name__: function for function in functions}
    # Other people's code prints, and must not do so among the replies.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    lines: SimpleQueue[str] = SimpleQueue()

    def listen() -> None:
        for line in sys.stdin:
            lines.put(line)
        # The worker has gone, perhaps in the middle of a call. It started us as a group's leader.
        os.killpg(os.getpid(), signal.SIGKILL)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        call = json.loads(lines.get())
        try:
            reply = {"result": by_name[call["name"]](**call["arguments"])}
        except Exception as error:
            reply = {"error": "".join(traceback.format_exception_only(error)).strip()}
        print(json.dumps(reply), file=replies, flush=True)
