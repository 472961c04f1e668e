"""Counters on several ranks, which are sent the problem itself."""

import random

import pytest
from test_ranks import run

COUNTERS, MOVES = 44, 68  # with fewer, the search ends before it is worth sharing


@pytest.mark.parametrize("options", [["--reversible", "--goal", "?" + " 0" * (COUNTERS - 1)], ["--goal", "uniform"]])
def test_ranks_share_the_search_of_counters(options):
    dice = random.Random(1)
    moves = [[dice.randint(0, 1) for _ in range(COUNTERS)] for _ in range(MOVES)]
    presses = [dice.randint(0, 30) for _ in moves]
    board = [-sum(times * move[cell] for times, move in zip(presses, moves, strict=True)) for cell in range(COUNTERS)]
    arguments = ["solve", "--json", "--threads", "1", "--ends", "none", "--moves", str(moves), "--board", str(board)]
    done = run(2, *arguments, *options, "--verbose")
    assert done.stdout == run(None, *arguments, *options).stdout and '"optimal"' in done.stdout
    assert int(done.stderr.split()[-2]) > 6, done.stderr
