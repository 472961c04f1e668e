"""The rules of real games, through the command."""

from pathlib import Path

import pytest
from program import objects, run

LOCK = ["--moves", "1 1 0/0 1 1/0 0 1", "--states", "7", "--ends", "stop", "--reversible", "--goal", "3"]


def test_a_lock_is_told_in_runs():
    done = run("solve", *LOCK, "--board", "060")
    assert "18 moves, proved shortest" in done.stdout
    assert done.stdout.count("×") == 4


@pytest.mark.parametrize("puzzle", ["plate-lock", "dials", "rings", "hexagon"])
@pytest.mark.parametrize("form", [[], ["--json"], ["--csv"]])
def test_check_passes_what_generate_makes(puzzle, form):
    pack = run("generate", "--puzzle", puzzle, "--par", "2..7", "--count", "6", *form).stdout
    assert run("check", "--puzzle", puzzle, stdin=pack).stdout == "6 levels: 6 ok.\n"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([*LOCK, "--board", "060", "--all"], "order of presses"),
        ([*LOCK, "--board", "060", "--checkpoint", "saved"], "order of presses"),
        (["--puzzle", "rings", "--method", "boards", "--checkpoint", "saved"], "a search of the boards"),
        (["--puzzle", "rings", "--fill", "1", "--method", "walk"], "does not apply"),
        (["--press", "hex", "--wrap", "--fill", "1"], "--wrap"),
        (["--moves", "1 1", "--graph", "g", "--fill", "1"], "not both"),
        (["--moves", "1 1 1 1 1", "--states", "251,241,239,233,229", "--fill", "1"], "limit"),
    ],
)
def test_a_pair_that_cannot_work_is_refused(options, cause):
    done = run("solve", *options)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_a_checkpoint_knows_each_new_rule(tmp_path: Path):
    plain = ["solve", "--json", "--states", "3", "--size", "4x4", "--fill", "0"]
    changes = [[], ["--reversible"], ["--locked", "1000/0000/0000/0000"], ["--press", "hex"], ["--press", "neighbours"]]
    for number, own in enumerate(changes):
        saved = tmp_path / str(number)
        for other in [own, *changes]:
            assert run(*plain, *other, "--checkpoint", saved).returncode == (0 if other == own else 2)


def test_a_checkpoint_knows_the_count_of_each_cell(tmp_path: Path):
    def solve(states):
        return run(
            "solve", "--moves", "1 1/1 0/0 1", "--states", states, "--board", "11", "--checkpoint", tmp_path / "c"
        )

    first, again, other = solve("3,5"), solve("3,5"), solve("4,5")
    assert (first.returncode, again.stdout, other.returncode) == (0, first.stdout, 2)


def test_a_two_way_answer_is_resumed_from_a_checkpoint(tmp_path: Path):
    solve = [
        "solve",
        "--json",
        "--states",
        "3",
        "--size",
        "11",
        "--fill",
        "1",
        "--reversible",
        "--checkpoint",
        tmp_path / "c",
    ]
    (best,), (kept,) = objects(run(*solve).stdout), objects(run(*solve, "--any").stdout)
    assert (kept["cost"], kept["presses"]) == (best["cost"], best["presses"])
    assert len(best["presses"]) == 242


def test_a_rule_that_is_left_unread_is_named_once():
    done = run("check", "--key", "par=", stdin="board,moves\n11/10,1\n11/11,4\n")
    assert (done.returncode, done.stderr.count("'moves'")) == (0, 1)


def test_a_title_is_not_as_many_words_as_a_row():
    for columns in range(2, 9):
        rules = ["--press", "hex", "--symbols", "dark,lit"]
        pack = run("generate", *rules, "--size", f"2x{columns}", "--par", "0..1", "--count", "2").stdout
        assert run("check", *rules, stdin=pack).stdout == "2 levels: 2 ok.\n"
