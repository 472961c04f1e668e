"""Play in order: modes, stored orders and the fewest runs."""

import itertools
import json
import random
import re

import pytest
from program import objects, run

LOCK = ("--states", "7", "--ends", "stop", "--reversible", "--goal", "3")


def solve(*arguments):
    (result,) = objects(run("solve", "--json", *arguments).stdout)
    return result


def flipped(board):
    return board.translate(str.maketrans("01", "10"))


def test_unlit_only_is_lit_only_with_the_states_swapped():
    for board in "010/110/011", "110/010/100", "111/111/111", "000/000/000":
        unlit = solve("--mode", "unlit-only", "--goal", "on", "--board", board)
        lit = solve("--mode", "lit-only", "--board", flipped(board))
        assert (unlit["status"], unlit["cost"]) == (lit["status"], lit["cost"])
    assert solve("--mode", "unlit-only", "--board", "111/111/111")["status"] == "unsolvable"


def test_unlit_only_is_told_and_carried_by_levels():
    assert "Only a cell at 0 can be pressed" in " ".join(
        run("solve", "--mode", "unlit-only", "--fill", "0").stdout.split()
    )
    pack = run("generate", "--mode", "unlit-only", "--goal", "on", "--par", "6", "--count", "3", "--json").stdout
    assert {level["mode"] for level in objects(pack)} == {"unlit-only"}
    assert run("check", stdin=pack).stdout == "3 levels: 3 ok.\n"


def planted_rooks(side, presses):
    """Unlit cells are pressed from the dark board, so the same presses backwards are all of lit ones."""
    dice, lit, sequence = random.Random(1), set(), []
    while len(sequence) < presses:
        cell = dice.choice([cell for cell in range(side * side) if cell not in lit and cell not in sequence])
        lit ^= {other for other in range(side * side) if other // side == cell // side or other % side == cell % side}
        sequence.insert(0, cell)
    rows = ("".join("01"[row * side + column in lit] for column in range(side)) for row in range(side))
    return "/".join(rows), sequence


def test_a_stored_order_that_meets_the_bound_is_a_proof():
    board, sequence = planted_rooks(24, 280)
    level = {"board": board, "mode": "lit-only", "press": "row-and-column", "par": 280}
    for stored, verdict in (sequence, "ok"), (sequence[::-1], "wrong-presses"):
        (finding,) = objects(run("check", "--json", stdin=json.dumps(level | {"sequence": stored})).stdout)
        assert (finding["verdict"], finding["cost"]) == (verdict, 280)


@pytest.mark.parametrize(
    "rules", [("--size", "100", "--fill", "1"), ("--size", "60", "--states", "3", "--fill", "0", "--goal", "on")]
)
def test_a_dead_start_or_goal_is_seen_without_the_unordered_optimum(rules):
    assert solve("--mode", "unlit-only", *rules) == {"status": "unsolvable"}


def test_a_sequence_that_cannot_be_played_has_its_step_named():
    level = {"board": "010/111/010", "mode": "lit-only", "par": 1}
    for sequence, words in (
        ([4, 4, 0], "step 2 of the sequence is move 4, which cannot"),
        ([4, 9], "step 2 of the sequence is move 9, but"),
    ):
        assert words in run("check", stdin=json.dumps(level | {"sequence": sequence})).stdout


def test_a_sequence_of_one_move_is_read_back_from_csv():
    pack = run("generate", "--size", "3", "--mode", "lit-only", "--par", "1", "--csv").stdout
    assert run("check", stdin=pack).stderr == ""
    assert "wrong presses" in run("check", stdin=re.sub(r"\[\d\]", "[9]", pack)).stdout


def test_a_stopped_search_may_refute_a_par():
    board = "/".join("".join(random.Random(row).choices("01", k=40)) for row in range(40))
    levels = "".join(json.dumps({"board": board, "mode": "lit-only", "par": par}) + "\n" for par in (3, 100_000))
    done = run("check", "--json", "--memory-limit", "8M", stdin=levels)
    found = [(each["verdict"], each["cost"], each["error"].rstrip("0123456789")) for each in objects(done.stdout)]
    assert found == [("wrong-par", None, "takes at least "), ("wrong-par", None, "takes at most ")]


def test_a_stopped_search_for_runs_has_the_bound_of_the_unordered_rules():
    rules = ("--size", "5", "--states", "7", "--reversible", "--fill", "1", "--fewest", "runs")
    assert solve(*rules, "--ends", "stop", "--memory-limit", "4M")["lower_bound"] >= solve(*rules)["runs"]


def test_the_fewest_runs_may_take_more_presses():
    rules = ("--moves", "1 0/0 1/-1 -1", "--states", "7", "--board", "55")
    assert "runs" not in solve(*rules)
    assert solve(*rules, "--fewest", "presses")["cost"] == 4
    assert solve(*rules, "--fewest", "runs") == {
        "status": "optimal",
        "cost": 5,
        "lower_bound": 1,
        "runs": 1,
        "presses": [0, 0, 5],
    }
    assert "1 run of one move, proved fewest: 5 presses in all." in run("solve", *rules, "--fewest", "runs").stdout


def test_the_runs_of_a_lock_are_those_of_its_sequence():
    result = solve("--moves", "1 1 0/0 1 1/0 0 1", *LOCK, "--board", "060", "--fewest", "runs")
    assert result["runs"] == result["lower_bound"] == len(list(itertools.groupby(result["sequence"]))) == 4


@pytest.mark.parametrize("other", ["--any", "--all", "--closest"])
def test_the_fewest_runs_go_with_no_other_question(other):
    done = run("solve", "--fill", "1", "--fewest", "runs", other)
    assert done.returncode == 2
    assert f"leave out {other} or --fewest runs" in done.stderr
