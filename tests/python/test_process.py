"""The module as a guest in a Python process: threads, signals, callbacks and imports."""

import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
from program import PATIENCE, run

import minflip

ENDLESS = {"fill": 1, "size": 159, "threads": 2, "time_limit": PATIENCE}  # its proof takes years


def stop(progress):
    raise StopIteration


def test_importing_needs_neither_numpy_nor_networkx():
    code = "import sys, minflip; minflip.solve([[1]]); print({'numpy', 'networkx'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def test_python_can_exit_while_a_daemon_thread_searches():
    code = f"""
import sys, threading, time, minflip
class SlowExit:
    def __del__(self, sleep=time.sleep):
        sleep(0.5)
sys.modules["slow_exit"] = SlowExit()
threading.Thread(target=minflip.solve, kwargs={ENDLESS}, daemon=True).start()
time.sleep(0.3)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr) == (0, "")


def test_the_version_is_the_programs():
    assert run("--version").stdout.split() == ["minflip", minflip.__version__]


def test_the_callback_can_end_a_search_with_its_best_answer():
    seen = []

    def watch(progress):
        seen.append(progress)
        if progress.best is not None:
            raise StopIteration

    result = minflip.solve(progress=watch, **ENDLESS)
    assert (result.status, result.stopped) == ("feasible", "signal")
    assert seen[-1].lower_bound <= result.lower_bound < result.cost <= seen[-1].best


def test_an_error_in_the_callback_reaches_the_caller():
    puzzle = minflip.Puzzle(size=131)
    with pytest.raises(ZeroDivisionError):
        puzzle.solve(fill=1, time_limit=PATIENCE, progress=lambda progress: 1 / 0)
    assert puzzle.solve(fill=0).cost == 0


def test_a_stopped_batch_says_which_boards_are_unknown():
    boards = np.ones((10_000, 39, 39), np.uint8)
    batch = minflip.Puzzle().solve_batch(boards, progress=stop)
    assert (batch.status[-1], batch.stopped[-1], batch.cost[-1]) == ("unknown", "signal", -1)


# Each takes seconds at least, and is interrupted after a tenth of one.
@pytest.mark.parametrize(
    "call",
    [
        partial(minflip.solve, **ENDLESS),
        partial(minflip.analyze, size=5, states=5, threads=1, time_limit=1000),
        partial(minflip.generate, size=39, par=560, count=100_000, time_limit=PATIENCE),
        partial(minflip.check, ["/".join(["1" * 39] * 39)] * 20_000),
        partial(minflip.Puzzle().solve_batch, np.ones((20_000, 39, 39), bool)),
    ],
    ids=["solve", "analyze", "generate", "check", "batch"],
)
def test_ctrl_c_from_a_thread_that_needs_the_gil(call):
    working = threading.Event()
    sender = threading.Thread(target=lambda: working.wait(PATIENCE) and signal.raise_signal(signal.SIGINT))
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        sender.start()
        with pytest.raises(KeyboardInterrupt) as caught:
            call(progress=lambda _: working.set())
    finally:
        sender.join()
        signal.signal(signal.SIGINT, previous)
    assert any("_native." in str(entry.statement) for entry in caught.traceback)


def test_threads_share_a_puzzle_and_search_at_once():
    puzzle = minflip.Puzzle(size=131)
    together = threading.Barrier(2, timeout=PATIENCE)

    def meet(progress):
        together.wait()
        assert puzzle.solve(fill=0).cost == 0
        raise StopIteration

    with ThreadPoolExecutor(2) as pool:
        results = pool.map(lambda _: puzzle.solve(fill=1, threads=1, time_limit=PATIENCE, progress=meet), range(2))
        assert [result.stopped for result in results] == ["signal", "signal"]
