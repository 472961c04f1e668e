"""The searches for pieces on several ranks."""

import json
import random

import pytest
from test_ranks import run


def level(side, states, count, moved_steps=0):
    """Random pieces, laid at random. Moving a step to another cell keeps the total, so it takes a search to refute."""
    dice = random.Random(1)
    cells = [0] * side * side
    pieces = []
    for _ in range(count):
        size = dice.randint(1, 3)
        steps = [[int(r == c or dice.random() < 0.6) for c in range(size)] for r in range(size)]
        corner = dice.randint(0, side - size) * side + dice.randint(0, side - size)
        for r in range(size):
            for c in range(size):
                cells[corner + r * side + c] -= steps[r][c]
        pieces.append("/".join("".join(map(str, row)) for row in steps))
    for _ in range(moved_steps):
        cells[dice.randrange(len(cells))] += 1
        cells[dice.randrange(len(cells))] -= 1
    board = "/".join("".join(str(cell % states) for cell in cells[r * side : (r + 1) * side]) for r in range(side))
    return ["--states", str(states), "--pieces", ",".join(pieces), "--board", board]


@pytest.mark.parametrize(
    ("rules", "method", "status"),
    [
        (level(12, 3, 50), "beam", "optimal"),
        (level(7, 6, 22, moved_steps=5), "layouts", "unsolvable"),
    ],
)
def test_ranks_share_the_search_and_print_the_same(rules, method, status):
    arguments = ["solve", "--json", "--verbose", "--threads", "1", "--method", method, *rules]
    expected = run(None, *arguments)
    assert json.loads(expected.stdout)["status"] == status
    for ranks in (2, 3):
        done = run(ranks, *arguments)
        assert (done.stdout, done.returncode) == (expected.stdout, expected.returncode), ranks
        assert f"method {method}" in done.stderr and int(done.stderr.split()[-2]) > 6, done.stderr
