import gc
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from .failures import cause_of
from .link import Link, Worker, exit_with_worker
from .orders import FineTuning, Reinforcing, Updating, orders


@contextmanager
def importing() -> Iterator[None]:
    """What is imported stays for good, and searching it for garbage takes a quarter of a start."""
    gc.disable()
    yield
    gc.freeze()
    gc.enable()


def run(worker: Worker) -> None:
    order = orders.validate_python(worker.ask("order", pid=os.getpid()))
    # Imported late, because each takes seconds and serving needs no TRL.
    if isinstance(order, FineTuning):
        with importing():
            from .fine_tune import fine_tune
        fine_tune(order, worker)
    elif isinstance(order, Reinforcing):
        with importing():
            from .reinforce import reinforce
        reinforce(order, worker)
    elif isinstance(order, Updating):
        with importing():
            from .update import update
        update(order, worker)
    else:
        with importing():
            from .serve import serve
        serve(order, worker)


def main(socket_path: str) -> None:
    exit_with_worker(socket_path)
    worker = Link(socket_path)
    try:
        run(worker)
    except Exception as error:
        traceback.print_exc()
        worker.ask("failed", cause=cause_of(error), message=str(error) or type(error).__name__)
        sys.exit(1)


if __name__ == "__main__":
    main(sys.argv[1])
