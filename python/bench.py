"""Times the package beside the command: `python bench.py BINARY`."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

import dropsolve

BOARDS = 20_000
RUNS = 9


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def main(binary: str, path: Path) -> None:
    deal = f"deal bubble --count {BOARDS} --rows 5 --columns 5 --colours 3 --seed 1"
    path.write_bytes(subprocess.check_output([binary, *deal.split()]))
    array = np.array([best.game.board for best in dropsolve.solve_many(path, game="samegame")])
    lists = array.tolist()
    command = [binary, "bubble", "--game", "samegame", str(path)]
    jobs: dict[str, Callable[[], object]] = {
        "the command": lambda: subprocess.check_output(command),
        "solve_many, on lists": lambda: dropsolve.solve_many(lists, game="samegame"),
        "solve_many, on an array": lambda: dropsolve.solve_many(array, game="samegame"),
        "solve": lambda: [dropsolve.solve(board, game="samegame") for board in lists],
    }
    runs = [{name: seconds(job) for name, job in jobs.items()} for _ in range(RUNS)]
    for name in jobs:
        median = statistics.median(run[name] for run in runs)
        ratio = statistics.median(run[name] / run["the command"] for run in runs)
        print(f"{name}: {median / BOARDS * 1e6:.1f} us a board, {ratio:.2f} times the command")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1], Path(folder) / "boards.in")
