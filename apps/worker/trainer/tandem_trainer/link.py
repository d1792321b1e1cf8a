"""The line to the worker: JSON Lines on a Unix socket. The trainer asks, and the worker answers."""

import json
import os
import socket
import threading
from typing import Any, Protocol


class Worker(Protocol):
    def ask(self, kind: str, **fields: object) -> Any: ...


class Link(threading.local):
    """Each thread gets a connection of its own."""

    def __init__(self, path: str) -> None:
        connection = socket.socket(socket.AF_UNIX)
        connection.connect(path)
        self._stream = connection.makefile("rwb")

    def ask(self, kind: str, **fields: object) -> Any:
        self._stream.write(json.dumps({"kind": kind, **fields}).encode() + b"\n")
        self._stream.flush()
        return json.loads(self._stream.readline())


def exit_with_worker(path: str) -> None:
    """Frees the device even when the worker is killed: its end of this socket then closes."""
    connection = socket.socket(socket.AF_UNIX)
    connection.connect(path)

    def watch() -> None:
        try:
            connection.recv(1)
        finally:
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
