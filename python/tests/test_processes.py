"""An endless search can end only by the means under test, so none of these tests is timed."""

import math
import multiprocessing
import signal
import subprocess
import sys

import numpy as np
import pytest

import dropsolve

BOARDS = np.random.default_rng(1).integers(4, size=(6, 7, 7))
PATIENCE = 60

INTERRUPTED = """
import math, signal, threading, time
import numpy as np, dropsolve

def interrupt():
    time.sleep(0.3)
    assert dropsolve.solve([[0, 0]], game="breaker").score == 2
    signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
board = np.random.default_rng(1).integers(5, size=(15, 15))
game = dropsolve.Game(board, game="samegame")
threading.Thread(target=interrupt).start()
try:
    {call}
except KeyboardInterrupt:
    busy = True
    while busy:
        before = time.process_time()
        time.sleep(0.1)
        busy = time.process_time() - before > 0.01
    print(dropsolve.solve([[0, 0, 0]], game="breaker"))
"""


def use_every_kind_of_thread(board):
    solutions = dropsolve.solve_many([board, board], game="samegame", time_limit=math.inf)
    hands = dropsolve.solve_hands(["JOSLI"], table=dropsolve.Table.generate("5x4"))
    return solutions[0].score, hands[0].lines, solutions[0].game


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_workers_solve_after_their_parent_has(method):
    expected = [use_every_kind_of_thread(board) for board in BOARDS]
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(use_every_kind_of_thread, BOARDS).get(PATIENCE) == expected


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="it needs POSIX signals")
@pytest.mark.parametrize(
    "call", ["solve(game", "solve_many([game] * 3", "hints(game", "review(game"]
)
def test_another_thread_runs_and_ctrl_c_ends_the_search(call):
    script = INTERRUPTED.format(call=f"dropsolve.{call}, time_limit=math.inf)")
    assert subprocess.check_output([sys.executable, "-c", script], timeout=PATIENCE) == b"6\n"
