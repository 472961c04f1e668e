"""Counters on several ranks, which are sent the problem itself."""

import random

import pytest
from test_ranks import run


@pytest.mark.parametrize("kind", ["one way", "both ways", "open goal", "uniform goal"])
def test_ranks_share_the_search_of_counters(kind):
    dice = random.Random(1)
    moves = [[dice.randint(0, 1) for _ in range(32)] for _ in range(48)]
    presses = [dice.randint(0, 30) for _ in moves]
    board = [-sum(times * step for times, step in zip(presses, steps, strict=True)) for steps in zip(*moves, strict=True)]
    options = {
        "one way": [],
        "both ways": ["--reversible"],
        "open goal": ["--goal", "?" + " 0" * 31],
        "uniform goal": ["--goal", "uniform"],
    }[kind]
    arguments = ["solve", "--json", "--threads", "1", "--ends", "none", "--moves", str(moves), "--board", str(board)]
    done = run(2, *arguments, *options, "--verbose")
    assert done.stdout == run(None, *arguments, *options).stdout and '"optimal"' in done.stdout
    assert int(done.stderr.split()[-2]) > 6, done.stderr
