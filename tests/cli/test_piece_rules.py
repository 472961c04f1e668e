"""Pieces that are each laid once: how they are written and drawn, what they go with, and their packs."""

import json
import shlex
from xml.etree import ElementTree

import pytest
from program import objects, run

PLACES = [[0, 1], [1, 0]]


@pytest.mark.parametrize(
    "pieces",
    ["11,1/1", " 11 , 1/1, ", "##,#/#", "1 1,1\n1", '["11", "1/1"]', "[[[1, 1]], [[1], [1]]]", "[1,1],[[1],[1]]"],
)
def test_pieces_are_pictures_with_commas_between(pieces):
    (answer,) = objects(run("solve", "--json", "--pieces", pieces, "--board", "011/100/100").stdout)
    assert (answer["status"], answer["cost"], answer["places"]) == ("optimal", 2, PLACES)
    assert answer["presses"] == [0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0]


@pytest.mark.parametrize(
    ("options", "places"),
    [
        ("--pieces [[[1,1],[1,0]]] --board 11/10", [[0, 0]]),
        ("--pieces [1,1],[1,0] --board 11/10", [[0, 0], [1, 0]]),
        ("--pieces 010 --board 0010", [[0, 1]]),
        ("--pieces 10/01 --board 1_/01", [[0, 0]]),
        ("--pieces '2 -1' --states 4 --board 021", [[0, 1]]),
        ("--pieces '11 1,[[10]]' --states 12 --board '1 11 2'", [[0, 0], [0, 2]]),
        ("--pieces 11 --states 3 --goal uniform --board 211", [[0, 1]]),
        ("--pieces 11 --goal '1?0' --board 000", [[0, 0]]),
        ("--pieces 1 --symbols sword,shield,crown --goal crown --board 'crown shield'", [[0, 1]]),
    ],
)
def test_pieces_go_with_holes_states_and_goals(options, places):
    assert objects(run("solve", "--json", *shlex.split(options)).stdout)[0]["places"] == places


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("solve --fill 0 --pieces 11,,1", "piece 2: it is empty"),
        ("solve --fill 0 --pieces 11,00", "piece 2: '00' has no step"),
        ("solve --fill 0 --pieces 1,1x", "piece 2"),
        ("solve --fill 0 --pieces 11/1", "has 1 cell, but the first row has 2; draw each piece as a rectangle"),
        ("solve --fill 0 --pieces '##/#'", "has 1 cell"),
        ("solve --fill 0 --pieces XX/X.", "rectangle of 1 and 0"),
        ("solve --fill 0 --pieces [[1,1],[1,0]]", "one piece, or 2"),
        ("solve --fill 0 --pieces 12", "--states"),
        ("solve --fill 0 --pieces 11/10 --states 12", "one step or several"),
        ("solve --fill 0 --pieces " + "1" * 100, "at most 99"),
        ("solve --fill 0 --pieces " + ",".join("1" * 1025), "1024"),
        ("solve --fill 0 --pieces 1 --size 3000", "4194304"),
        ("solve --fill 0 --pieces 1 --press x", "not both"),
        ("solve --fill 0 --pieces 1 --moves 11", "not both"),
        ("solve --fill 0 --pieces 1 --puzzle merlin", "listed moves"),
        ("solve --fill 0 --pieces 1 --puzzle orbix", "list of cells"),
        ("solve --fill 0 --pieces 1 --wrap", "--wrap"),
        ("solve --fill 0 --pieces 1 --reversible", "--reversible"),
        ("solve --fill 0 --pieces 1 --ends stop", "end stops"),
        ("solve --fill 0 --pieces 1 --mode lit-only", "--mode"),
        ("solve --fill 0 --pieces 1 --locked 10", "--locked"),
        ("solve --board 00 --pieces 1 --states 2,3", "--states"),
        ("solve --fill 0 --pieces 1 --all", "--all"),
        ("solve --fill 0 --pieces 1 --closest", "--closest"),
        ("solve --fill 0 --pieces 1 --method walk", "does not apply"),
        ("analyze --pieces 1", "pieces"),
        ("generate --pieces 1 --unique", "--unique"),
    ],
    ids=lambda text: text[:50],
)
def test_bad_pieces_and_what_does_not_go_with_them_are_refused(arguments, words):
    done = run(*shlex.split(arguments))
    assert (done.returncode, done.stdout) == (2, "") and words in done.stderr


def test_other_presses_replace_the_pieces_of_a_puzzle():
    assert "places" not in objects(run("solve", "--json", "--puzzle", "shapeshifter", "--press", "x").stdout)[0]


def test_the_answer_draws_each_piece_in_its_place(tmp_path):
    done = run("solve", "--states", "3", "--pieces", "12,1/1", "--board", "021/20_/200", "--svg", tmp_path / "a.svg")
    assert done.stdout.endswith(
        "Piece 1            Piece 2\n"
        "row 1, column 2    row 2, column 1\n"
        ". # 2              . . .\n"
        ". . _              # . _\n"
        ". . .              # . .\n"
    )
    picture = ElementTree.parse(tmp_path / "a.svg").getroot()
    assert {"Piece 2", "row 2, column 1"} <= set(picture.itertext())
    assert [path.attrib["d"].count("M") for path in picture.findall(".//{*}path")] == [8, 2, 8, 2]


def test_why_there_is_no_solution():
    def told(pieces, board):
        done = run("solve", "--pieces", pieces, "--board", board)
        assert done.returncode == 1
        return " ".join(done.stdout.split())

    assert "wherever it lies, so the remainder ends as 1, but must become 0." in told("11,1", "110/000")
    assert "Piece 2 fits nowhere" in told("1,111", "11/11")
    assert "Piece 1 fits nowhere" in told("11", "1_1")


@pytest.mark.parametrize("form", [[], ["--json"], ["--json-array"], ["--csv"]])
@pytest.mark.parametrize(
    "rules",
    [
        "--puzzle shapeshifter",
        "--pieces 11,100",
        "--pieces 11/10",
        "--pieces 12 --states 3",
        "--pieces '11 3,1' --states 12",
    ],
)
def test_check_passes_what_generate_makes(rules, form):
    pack = run("generate", "--count", "4", *shlex.split(rules), *form)
    done = run("check", "--json", *([] if form else shlex.split(rules)), stdin=pack.stdout)
    assert [finding["verdict"] for finding in objects(done.stdout)] == ["ok"] * 4
    assert (pack.returncode, done.returncode, pack.stderr + done.stderr) == (0, 0, "minflip: 4 levels: 4 ok.\n")


def test_a_stored_layout_spares_the_search():
    rules = ["--states", "5", "--size", "14", "--pieces", ",".join(["111/101/111", "0110/1111/0110", "11/10"] * 20)]
    done = run("check", "--json", "--time-limit", "0.01", stdin=run("generate", "--json", *rules).stdout)
    assert [(finding["verdict"], finding["cost"]) for finding in objects(done.stdout)] == [("ok", 60)]


def test_the_par_is_the_number_of_pieces():
    options = ["generate", "--json", "--pieces", "11,1", "--size", "3"]
    assert run(*options, "--par", "1..5").stdout == run(*options).stdout != run(*options, "--seed", "1").stdout
    done = run(*options, "--par", "3")
    assert (done.returncode, done.stdout) == (1, "") and "its par is 2" in done.stderr
    assert "piece 2 fits nowhere on 5x5" in run("generate", "--pieces", "1,111111").stderr


def test_check_reads_the_places_and_knows_which_turns_keep_the_pieces():
    levels = [
        {"board": "011/100/100", "places": PLACES},
        {"board": "011/001/001", "places": [[0, 1], [0, 3]]},
        {"board": "110/110/100", "places": PLACES},
        {"board": "000/110/101", "places": [[0, 1]]},
        {"board": "011/100/100", "presses": [1] * 12},
        {"board": "110/001/001"},
        {"board": "11/10", "pieces": [[[1, 1], [1, 0]]]},
        {"board": "110/100/000", "pieces": "11/10"},
        {"board": "011/001/000", "pieces": "11/10"},
        {"board": "010/111/010", "pieces": 5, "par": 1},
    ]
    pack = "".join(json.dumps({"pieces": ["11", "1/1"]} | level) + "\n" for level in levels)
    findings = objects(run("check", "--json", stdin=pack).stdout)
    assert [finding["verdict"] for finding in findings] == [
        *["ok", "wrong-presses", "unsolvable", "unsolvable", "wrong-presses", "duplicate"],
        *["ok", "ok", "unsolvable", "ok"],
    ]


def test_a_checkpoint_knows_its_pieces(tmp_path):
    options = ["solve", "--board", "110/000", "--checkpoint", tmp_path / "saved", "--pieces"]
    assert [run(*options, pieces).returncode for pieces in ("11", "11", "110")] == [0, 0, 2]
