"""The searches on a reduced lattice, on several ranks."""

import json
import random

import pytest
from test_ranks import run


def dense_counters():
    dice = random.Random(1)
    steps = [[dice.randint(0, 1) for _ in range(30)] for _ in range(54)]
    presses = [dice.randint(0, 40) for _ in steps]
    goal = [sum(count * row[cell] for count, row in zip(presses, steps, strict=True)) for cell in range(30)]
    moves = "/".join(" ".join(map(str, row)) for row in steps)
    return ["--ends", "none", "--moves", moves, "--board", " ".join("0" * 30), "--goal", " ".join(map(str, goal))]


def unequal_rings():
    dice = random.Random(1)
    states = [5 + ring % 5 for ring in range(22)]
    moves = "/".join(" ".join(str(dice.randrange(count)) for count in states) for _ in range(24))
    return ["--states", ",".join(map(str, states)), "--moves", moves, "--board", " ".join("1" * 22)]


@pytest.mark.parametrize(("rules", "method"), [(dense_counters(), "counters"), (unequal_rings(), "slices")])
def test_followers_share_a_reduced_lattice(rules, method):
    arguments = ["solve", "--json", "--threads", "1", *rules]
    done = run(2, *arguments, "--verbose")
    assert done.stdout == run(None, *arguments).stdout
    assert json.loads(done.stdout)["status"] == "optimal"
    assert f"method {method}" in done.stderr and int(done.stderr.split()[-2]) > 0, done.stderr
