"""Restores and reads an app's SQLite file: a line of JSON in, a line of JSON out.

It stays running, because starting Python takes several times as long as either.
"""

import json
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

sqlite3.register_converter("json", json.loads)
sqlite3.register_converter("bool", lambda stored: stored not in (b"0", b""))


def connect(folder: str, file: str, mode: str) -> closing[sqlite3.Connection]:
    address = f"{Path(os.environ[folder], file).as_uri()}?{mode}"
    return closing(sqlite3.connect(address, uri=True, detect_types=sqlite3.PARSE_COLNAMES))


def restore(file: str) -> None:
    """The backup API takes the locks, so the app's open connections see the change."""
    with connect("SNAPSHOT", file, "immutable=1") as seeded, connect("DATA", file, "mode=rw") as live:
        live.execute("PRAGMA synchronous = OFF")
        seeded.backup(live, sleep=0.005)


def read(file: str, collections: dict[str, str]) -> dict[str, list[dict[str, object]]]:
    with connect("DATA", file, "mode=ro") as live:
        live.row_factory = sqlite3.Row
        live.execute("BEGIN")
        return {name: list(map(dict, live.execute(sql))) for name, sql in collections.items()}


for line in sys.stdin:
    match json.loads(line):
        case {"sqlite": file, "collections": collections}:
            print(json.dumps(read(file, collections)), flush=True)
        case {"sqlite": file}:
            restore(file)
            print("null", flush=True)
