import os
import sys
import traceback

from .failures import cause_of
from .link import Link, Worker, exit_with_worker
from .orders import FineTuning, Reinforcing, orders


def run(worker: Worker) -> None:
    order = orders.validate_python(worker.ask("order", pid=os.getpid()))
    # Imported late, because each takes seconds and serving needs no TRL.
    if isinstance(order, FineTuning):
        from .fine_tune import fine_tune

        fine_tune(order, worker)
    elif isinstance(order, Reinforcing):
        from .reinforce import reinforce

        reinforce(order, worker)
    else:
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
