"""Counters, which never go round: how they are written, what they go with, and the contest's second part."""

import json
import shlex
from xml.etree import ElementTree

import pytest
from program import objects, run

MACHINE = ["--moves", "110/011/010", "--ends", "none", "--goal", "260 300 30"]


def solved(options, stdin=""):
    done = run("solve", "--json", *shlex.split(options), stdin=stdin)
    assert done.returncode in (0, 1), done.stderr
    return objects(done.stdout)[0]


@pytest.mark.parametrize(
    "board",
    [
        "-40 -40 0",
        "-40,-40,0",
        "{-40, -40, +0}",
        "[-40.0, -4.0e+01, 0.]",
        "\u221240\t\u221240\t0",
        "Machine 7\r\n-40;-40;0\r\n",
        "3\n-40 -40 0",
        '["-40", "-40", "0"]',
    ],
)
def test_a_board_is_numbers_with_separators(board):
    assert objects(run("solve", "--json", *MACHINE, stdin=board).stdout)[0]["presses"] == [300, 30, 10]


@pytest.mark.parametrize(
    ("board", "words"),
    [
        ("000", "starts with 0"),
        ("1,000,5", "thousands"),
        ("1.000 2 3", "thousands"),
        ("1.5 2 3", "whole number"),
        ("1000000000001 0 0", "10^12"),
        ("0 0 -99999999999999999999999", "10^12"),
        ("5-3 1", "sign"),
        ("- 3 1 2", "minus"),
        ("1 2", "2 cells"),
        ("1 ? 2", "goal"),
    ],
)
def test_a_bad_board_is_refused_and_the_next_is_answered(board, words):
    done = run("solve", "--json", *MACHINE, stdin=f"{board}\n\n0 0 0\n")
    bad, good = objects(done.stdout)
    assert (done.returncode, bad["status"], good["cost"]) == (2, "invalid", 300)
    assert words in bad["error"] and "line 1" in bad["error"]


@pytest.mark.parametrize(
    ("options", "cost"),
    [
        ("--moves 11 --goal 1000000000000 --board '-1000000000000 -1000000000000'", 2 * 10**12),
        ("--moves 11 --fill -300", 300),
        ("--moves 11 --reversible --goal -7 --board '5 5'", 12),
        ("--moves '1000000 -300/0 1' --goal '3000000 ?' --board '0 0'", 3),
        ("--moves '1 2/2 3/2' --moves-format lists --goal '260 300 30' --fill 0", 300),
        ("--moves [[5],[7],[11]] --goal 100 --board 0", 10),
        ("--press rows,columns --goal '300 400/0 100' --board '0 0/0 0'", 400),
        ("--press rows --mask 11/1_ --goal 500 --fill 0", 1000),
        ("--press hex --goal uniform --board '9 9/9 9 9/9 9'", 0),
        ("--puzzle dials --board '3 6 1 5'", 41),
    ],
)
def test_counters_go_with_the_other_rules(options, cost):
    assert solved(f"--ends none {options}")["cost"] == cost


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("solve --fill 0 --states 3", "--states"),
        ("solve --fill 0 --symbols ab", "--symbols"),
        ("solve --fill 0 --goal on", "no last state"),
        ("solve --fill 0 --mode lit-only", "--mode"),
        ("solve --fill 0 --pieces 11", "counters"),
        ("solve --fill 0 --closest", "--closest"),
        ("solve --fill 0 --method walk", "does not apply"),
        ("solve --fill 0 --size 2000", "1048576 counters"),
        ("solve --fill 1000000000001", "10^12"),
        ("solve --fill 0 --moves '1000001 0'", "1000000"),
        ("analyze", "counters"),
        ("generate --par 3", "counters"),
    ],
)
def test_what_does_not_go_with_counters_is_refused(arguments, words):
    done = run(*shlex.split(arguments), "--ends", "none")
    assert (done.returncode, done.stdout) == (2, "") and words in done.stderr


def test_a_file_of_counters(tmp_path):
    path = tmp_path / "my.toml"

    def solve(top, move, *options):
        path.write_text(f'ends = "none"\ncells = 2\nstart = [0, -5]\n{top}\n[[move]]\n{move}\n')
        return run("solve", "--json", "--puzzle", path, *options)

    assert objects(solve('goal = "9000 1"', "changes = { 1 = 3000, 2 = 2 }").stdout)[0]["cost"] == 3
    assert objects(solve("", "changes = [2]\ncost = 0").stdout)[0]["presses"] == [5]
    for top, move, options, words in [
        ("states = 3", "changes = [1]", [], "line 1"),
        ("", "changes = [1]\nwhen = { 1 = 0 }", [], "line 7"),
        ("", "changes = { 1 = 1000001 }", [], "line 6"),
        ("", "changes = [2]\ncost = 0", ["--all"], "endless"),
        ("", "changes = [2]", ["--ends", "wrap"], "--states"),
        ("goal = -1", "changes = [2]", ["--ends", "wrap", "--states", "3"], "--goal"),
        ('goal = "0 1000000000000"', "changes = [2]\ncost = 10000", [], "2^53"),
    ]:
        done = solve(top, move, *options)
        assert done.returncode == 2 and words in done.stderr


def test_every_shortest_solution_and_any():
    options = "--ends none --moves 10/01/10 --goal '2 300' --fill 0"
    assert solved(f"{options} --all")["solutions"] == [[0, 300, 2], [1, 300, 1], [2, 300, 0]]
    assert solved(f"{options} --any")["cost"] == 302


def test_a_certificate_is_told_as_a_sum():
    def told(*options):
        return " ".join(run("solve", "--ends", "none", *options).stdout.split())

    assert "Take cell 1, and divide by 2. No press changes the remainder. It is 1 on this board" in told(
        "--moves", "2 2/4 0", "--board", "-3 0"
    )
    assert "Take \u2212cell 1 + cell 2. No press raises that. It is -700 on this board, and must become 0." in told(
        "--moves", "11/10", "--board", "0 -700"
    )


def test_a_picture_holds_the_numbers(tmp_path):
    run("solve", *MACHINE, "--board", "-1000 -1000 0", "--svg", tmp_path / "a.svg")
    assert list(ElementTree.parse(tmp_path / "a.svg").getroot().itertext()).count("-1000") == 2
    run("solve", "--ends", "none", "--board", "-123456789", "--svg", tmp_path / "a.svg")
    assert "123456789 times" in " ".join("".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext()).split())


def test_check_has_whole_presses_and_tells_counters_apart():
    rules = {"ends": "none", "press": "rows,columns"}
    big = 5 * 10**9
    levels = [
        {"board": f"-{big} -{big}/0 0", "par": big, "presses": [big, 0, 0, 0]},
        {"board": f"-{big} 0/-{big} 0"},
        {"board": f"-{big + 2**32} -{big + 2**32}/0 0", "presses": [big, 0, 0, 0]},
        {"board": [[-1, -1], [-1, -1]], "par": 3},
        {"board": "1 1/0 0"},
    ]
    done = run("check", "--json", "--unique", stdin="".join(json.dumps(level | rules) + "\n" for level in levels))
    findings = objects(done.stdout)
    assert [each["verdict"] for each in findings] == ["ok", "duplicate", "wrong-presses", "wrong-par", "unsolvable"]
    assert (findings[0]["unique"], findings[3]["unique"]) == (True, False)


def test_the_second_part_of_the_contest():
    def judged(text):
        return run("judge", "aoc2025-10b", stdin=text)

    assert judged("[.#.] (0,1) (1,2) (1) {260,300,30}\n[#] (0) {1000000000000}\n").stdout == "1000000000300\n"
    assert judged("[..] (0,1) {1,2}\n[#] (0) {5}\n").stdout == "-1\n"
    for line in "[..] (0,1)", "[..] (0,1) {1}", "[..] (0,2) {1,1}", "[.] (0) {-1}", "[.] (0) {1000000000001}":
        done = judged(f"[#] (0) {{5}}\n{line}\n")
        assert (done.returncode, done.stdout) == (2, "") and "line 2" in done.stderr


def test_a_board_at_its_goal_needs_no_algebra():
    (answer,) = objects(run("solve", "--json", "--ends", "none", "--size", "300", "--fill", "0").stdout)
    assert (answer["status"], answer["cost"]) == ("optimal", 0)


def test_long_numbers_on_cells_that_go_round_point_to_counters():
    assert "--ends none" in run("solve", "--moves", "11/01", "--board", "0 0", "--goal", "260 300").stderr
