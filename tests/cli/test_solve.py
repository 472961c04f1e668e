"""Options, sources of boards, output and exit status."""

import csv
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from program import ROOT, objects, run

ALL_ON = [1, 4, 5, 4, 15, 28, 33, 40, 25, 44]  # OEIS A075464


def test_text_draws_lists_and_proves() -> None:
    done = run("solve", "--board", "110/100/000")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == (
        "Rules: 3x3, states 0 and 1. Goal: every cell 0. A press turns a cell and the 4 beside it.\n\n"
        "     1  2  3\n 1  [1] 1  0\n 2   1  0  0\n 3   0  0  0\n\n"
        "1 press, proved shortest.\nPress:\n  row 1, column 1\nThere is no other shortest solution.\n"
    )


def test_an_unsolvable_board_gets_its_reason_and_a_hint() -> None:
    done = run("solve", "--board", "10")
    assert done.returncode == 1
    assert all(words in done.stdout for words in ("[1][0]", "no solution", "even number", "1 at row 1, column 2"))


def test_bad_boards_and_files_leave_the_others_answered(tmp_path: Path) -> None:
    (tmp_path / "a.txt").write_text("First\n11\n11\n\nSecond\n11\n1\n\n10\n", encoding="utf-16")
    done = run("solve", "--json", tmp_path / "a.txt", tmp_path / "missing.txt", "-", stdin="1")
    found = objects(done.stdout)
    assert done.returncode == 2
    assert [result["status"] for result in found] == ["optimal", "invalid", "unsolvable", "optimal"]
    assert [result.get("name") for result in found] == ["First", "Second", None, None]
    assert "a.txt, line 7" in found[1]["error"]
    assert "a.txt, line 7" in done.stderr and "missing.txt" in done.stderr


def test_a_board_that_the_rules_refuse_is_named_by_line() -> None:
    done = run("solve", "--json", "--press", "diagonals", stdin="1\n\n11\n\n0\n")
    assert [result["status"] for result in objects(done.stdout)] == ["optimal", "invalid", "optimal"]
    assert "line 3" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", "--help"),
        ("slove", "solve?"),
        ("--json solve", "after the command"),
        ("solve", "no board"),
        ("solve --jsno", "--json?"),
        ("solve --board", "--board"),
        ("solve --board 1 --fill 1", "--fill"),
        ("solve --fill 1 --size 3 --size 4", "more than once"),
        ("solve --fill 2", "'2'"),
        ("solve --fill 1 --states 0", "2 to 256"),
        ("solve --fill 1 --threads -1", "'-1'"),
        ("solve --fill 1 --time-limit nan", "'nan'"),
        ("solve --fill 1 --memory-limit 5Q", "'5Q'"),
        ("solve --fill 1 --method guess", "walk"),
        ("solve --fill 1 --simd none", "'none'"),
        ("solve --fill 1 --any --all", "--all"),
        ("solve --fill 1 --all --mode lit-only", "order"),
        ("solve --fill 1 --max-solutions 5", "--all"),
        ("solve --fill 1 --sizes 9..3", "'9..3'"),
        ("solve --fill 1 --sizes 1..3 --size 2", "--size"),
        ("solve --fill 1 --svg no/such/folder.svg", "cannot be written"),
        ("solve .", "directory"),
        ("solve 010/111/010", "write --board"),
        ("solve --board 010 111 010", "/ between rows"),
        ("solve --board 01011101 --size 3", "3x3"),
        ("solve --colours 4 --board 0110", "no option '--colours'"),
        ("solve --fill 1 --graph-header no", "give --graph too"),
        ("solve --graph -", "--fill, --board or a file"),
        ("solve --board RGB/GGB/RRR --states 3", "symbols"),
        ("solve --fill 1 --press plus", "cross?"),
        ("judge poj1753 input.txt", "put <"),
        ("judge poj1735", "poj1753"),
        ("puzzles clock", "clocks"),
    ],
)
def test_bad_usage_is_explained_and_exits_2(arguments: str, words: str) -> None:
    done = run(*arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr


def test_all_past_its_limit_exits_3_even_beside_an_unsolvable_board() -> None:
    done = run("solve", "--json", "--all", "--max-solutions", "1", "--size", "1x2", stdin="11\n\n10\n")
    assert done.returncode == 3
    assert objects(done.stdout)[0]["stopped"] == "count"
    assert objects(run("solve", "--json", "--all", "--board", "11").stdout)[0]["solutions"] == [[0, 1], [1, 0]]


def test_any_and_closest_exit_0() -> None:
    assert run("solve", "--any", "--size", "159", "--fill", "1").returncode == 0
    done = run("solve", "--json", "--closest", "--board", "10")
    assert (done.returncode, objects(done.stdout)[0]["misses"]) == (0, 1)


def test_sizes_give_one_table_in_three_forms() -> None:
    sizes = ("solve", "--fill", "1", "--sizes", "1..10")
    wanted = [(f"{side}x{side}", cost) for side, cost in enumerate(ALL_ON, 1)]
    assert [(row["size"], row["cost"]) for row in objects(run(*sizes, "--json").stdout)] == wanted
    assert [(row["size"], int(row["cost"])) for row in csv.DictReader(run(*sizes, "--csv").stdout.split())] == wanted
    assert [(line.split()[0], int(line.split()[2])) for line in run(*sizes).stdout.splitlines()[1:]] == wanted


def test_every_built_in_prints_as_its_file_and_solves_alike(tmp_path: Path) -> None:
    names = [line.split()[0] for line in run("puzzles").stdout.splitlines()]
    assert names == sorted(path.stem for path in (ROOT / "puzzles").glob("*.toml"))
    for name in names:
        copy = tmp_path / "copy.toml"
        copy.write_text(run("puzzles", name).stdout)
        assert copy.read_text() == (ROOT / "puzzles" / f"{name}.toml").read_text()
        answers = [run("solve", "--json", "--puzzle", puzzle, "--fill", "1").stdout for puzzle in (name, str(copy))]
        assert answers[0] == answers[1] != ""


def test_a_start_is_solved_when_no_board_is_given(tmp_path: Path) -> None:
    puzzle = tmp_path / "p.toml"
    puzzle.write_text('start = "11/11"\n[grid]\n')
    assert objects(run("solve", "--json", "--puzzle", puzzle, stdin="1").stdout)[0]["cost"] == 4
    assert objects(run("solve", "--json", "--puzzle", puzzle, "-", stdin="1").stdout)[0]["cost"] == 1
    assert "start" in run("solve", "--puzzle", puzzle, "--size", "3").stderr
    assert objects(run("solve", "--json", "--puzzle", "turning-cubes", stdin="11111").stdout)[0]["cost"] == 0
    assert objects(run("solve", "--json", "--puzzle", "turning-cubes").stdout)[0]["cost"] > 0


def test_values_that_look_like_options_or_lists_are_boards(tmp_path: Path) -> None:
    puzzle = tmp_path / "p.toml"
    puzzle.write_text('symbols = "-+"\n[grid]\n')
    for board in ("--/--", "-+/++", "[[0,1],[1,1]]"):
        assert run("solve", "--puzzle", puzzle, "--board", board).returncode == 0


def test_a_graph_is_played_by_its_own_names(tmp_path: Path) -> None:
    (tmp_path / "g.txt").write_text("hall kitchen\nhall study\n")
    assert "Press hall." in run("solve", "--graph", tmp_path / "g.txt", "--fill", "1").stdout


def test_game_ids_mix_with_other_boards() -> None:
    done = run("solve", "--json", stdin="2x1:d,8\n2x1:d,4\n\n11\n")
    assert [result["presses"] for result in objects(done.stdout)][:2] == [[1, 1], [0, 1]]
    assert done.returncode == 0


def test_svg_draws_each_board_and_spares_the_input(tmp_path: Path) -> None:
    boards, picture = tmp_path / "boards.txt", tmp_path / "out.svg"
    boards.write_text("<b>&co\n11\n11\n\n1\n")
    assert run("solve", boards, "--svg", picture).returncode == 0
    root = ElementTree.parse(picture).getroot()
    assert len(root.findall(".//{*}circle")) == 5
    assert "<b>&co" in root.itertext()
    assert run("solve", boards, "--svg", boards).returncode == 2
    assert boards.read_text().startswith("<b>")


def test_a_checkpoint_serves_one_board(tmp_path: Path) -> None:
    done = run("solve", "--checkpoint", tmp_path / "saved", stdin="1\n\n1\n")
    assert (done.returncode, done.stdout) == (2, "")
    assert "line 3" in done.stderr
    assert run("solve", "--checkpoint", tmp_path / "saved", stdin="1\n").returncode == 0


def test_verbose_speaks_on_standard_error() -> None:
    done = run("solve", "--json", "--verbose", "--size", "19", "--fill", "1")
    assert objects(done.stdout)[0]["cost"] == 141
    assert re.search(r"method \S+.*instruction set \S+", done.stderr)


def test_a_judge_answers_until_its_input_goes_bad() -> None:
    done = run("judge", "poj1681", stdin="3\n1\nw\n4\nwyyy\nyyyy\nyyyy\nyyyy\n")
    assert (done.returncode, done.stdout) == (2, "1\ninf\n")
    assert run("judge", "poj1753", stdin="bwww\nwwww\nwwww\nwwww").returncode == 0
    assert len(run("judge").stdout.splitlines()) == 14


def test_an_option_turns_off_what_a_puzzle_turns_on(tmp_path) -> None:
    file = tmp_path / "rules.toml"
    file.write_text('mode = "lit-only"\n[grid]\nwrap = true\n')
    line = "solve", "--json", "--board", "110/100/000"
    assert run(*line, "--puzzle", file, "--wrap=false", "--mode", "free").stdout == run(*line).stdout
    assert run(*line, "--puzzle", file).stdout != run(*line).stdout


def test_a_table_counts_all_the_solutions() -> None:
    lines = run("solve", "--fill", "1", "--sizes", "3..5", "--all", "--csv").stdout.split()
    assert [line.split(",")[4] for line in lines] == ["solutions", "1", "2", "4"]
