import dataclasses
import itertools
import pickle
import random
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from program import objects, run

import minflip

ROWS = [[1, 1, 0], [1, 0, 1], [0, 1, 1]]


def keys(result):
    return {name: value for name, value in dataclasses.asdict(result).items() if value is not None}


@pytest.mark.parametrize(
    ("board", "options", "arguments"),
    [
        ("bwwb/bbwb/bwwb/bwww", {"puzzle": "flip-game"}, "--puzzle flip-game"),
        ("Level one\n1000\n0000\n0000\n0000", {}, ""),
        ("1000/0000/0000/0000", {"closest": True}, "--closest"),
        ("1111/1111/1111/1111", {"all": True, "max_solutions": 1}, "--all --max-solutions 1"),
        ("1111/1111/1111/1111", {"any": True}, "--any"),
        ("110/101/011", {"mode": "lit-only"}, "--mode lit-only"),
        (
            "12/21",
            {"states": 3, "press": ["rows", "columns"], "goal": "on"},
            "--states 3 --press rows,columns --goal on",
        ),
        ("111/111/111", {"wrap": True, "size": (3, 3), "mask": "111/1_1/111"}, "--wrap --mask 111/1_1/111"),
        ("110/101/011", {"goal": [[1, None, 1], [0, 0, 0], [0, "?", 0]]}, "--goal 1?1/000/0?0"),
        ("2x2:edb7,c", {"time_limit": 60, "memory_limit": "64M", "threads": 1}, ""),
    ],
)
def test_the_attributes_are_the_command_lines_keys(board, options, arguments):
    result = minflip.solve(board, **options)
    assert [keys(result)] == objects(run("solve", "--json", *arguments.split(), stdin=board).stdout)
    rules, answer = run("solve", *arguments.split(), stdin=board).stdout.split("\n\n", 1)
    assert str(result) == f"{answer}\n{rules}"


@pytest.mark.parametrize(
    "board",
    [
        ROWS,
        tuple(map(tuple, ROWS)),
        ["110", "101", "011"],
        [list("##."), list("#.#"), list(".##")],
        [np.array(row) for row in ROWS],
        np.array(ROWS),
        np.array(ROWS, bool),
        np.array(ROWS, float),
        np.array(ROWS, ">i2"),
        np.array(ROWS).astype(str),
        np.asfortranarray(ROWS),
        np.kron(ROWS, np.ones((2, 2), int))[::2, ::2],
    ],
)
def test_every_form_of_a_board_means_the_same(board):
    assert minflip.solve(board).presses == [1, 0, 0, 0, 0, 0, 0, 0, 1]


def test_holes():
    expected = minflip.solve("11_/101")
    assert minflip.solve([[1, 1, None], [1, 0, 1]]) == expected
    assert minflip.solve(np.ma.masked_equal([[1, 1, 9], [1, 0, 1]], 9)) == expected
    assert minflip.solve(np.array([[1, 1, 1], [1, 0, 1]]), mask=[[1, 1, None], [1, 1, 1]]) == expected


def test_numbers_are_read_as_in_text():
    dice = minflip.Puzzle.from_toml('states = 3\nsymbols = "123"\n[grid]')
    assert dice.solve([[1, 2]]) == dice.solve(np.array([[1, 2]])) == dice.solve("12") == minflip.solve("01", states=3)
    assert minflip.solve([[11]], states=12).presses == minflip.solve(np.array([[11]]), states=12).presses == [1]


def test_fill_start_and_files(tmp_path):
    assert minflip.solve(fill=1, size=5).cost == 15
    file = tmp_path / "pair.toml"
    file.write_text('cells = 2\nstart = "11"\n[[move]]\nchanges = [1, 2]\ncost = 7\n')
    assert minflip.solve(puzzle=file).cost == 7


@pytest.mark.parametrize(
    ("board", "options", "words"),
    [
        ("110/1x1", {}, "'x'"),
        ("", {}, "no board"),
        ("1\ud800", {}, "Unicode"),
        ("11/10\n\n11/10", {}, "second board"),
        (None, {}, "no board"),
        (5, {}, "not 5"),
        ([], {}, "row 1"),
        ([[1, 0], [1]], {}, "row"),
        ([[1, 0], 1], {}, "row 2"),
        ([[10, 1], [11, 0]], {}, "row 1, column 1 is 10"),
        ([[0, [1]]], {}, "column 2"),
        ([[0, -1]], {}, "-1"),
        (["xyz", "010", "110"], {}, "'x'"),
        (np.array([[0, 256]]), {}, "column 2 is 256"),
        (np.array([[0.5, np.nan]]), {}, "0.5"),
        (np.zeros((2, 2, 2)), {}, "shape"),
        (np.zeros((0, 2)), {}, "no cells"),
        (np.zeros((3, 3)), {"puzzle": "flip-game"}, "4x4"),
        ("1", {"puzzle": "lightsout"}, "lights-out"),
        ("1", {"puzzle": [[1]]}, "from_matrix"),
        ("1", {"timelimit": 1}, "did you mean time_limit"),
        ("1", {"time_limit": -1}, "time_limit"),
        ("1", {"memory_limit": "lots"}, "memory_limit"),
        ("1", {"threads": 1.5}, "threads"),
        ("1", {"states": 0}, "states"),
        ("1", {"size": 10**30}, "limit"),
        ("1", {"wrap": "perhaps"}, "wrap"),
        ("1", {"any": True, "all": True}, "together"),
        ("1", {"fill": 1}, "not both"),
        ("11", {"goal": [[10]]}, "goal"),
        ("11", {"mask": np.array([[True, False]])}, "no hole"),
        ("1", {"svg": "no/such/folder.svg"}, "no folder"),
        ("1", {"progress": True}, "function"),
    ],
)
def test_bad_input_is_a_value_error(board, options, words):
    with pytest.raises(minflip.InputError, match=words) as caught:
        minflip.solve(board, **options)
    assert isinstance(caught.value, ValueError)


@pytest.mark.parametrize("modulus", [2, 3, 4, 6])
def test_a_matrix_against_brute_force(modulus):
    dice = np.random.default_rng(modulus)
    for _ in range(60):
        rows, columns = dice.integers(1, 5, 2)
        matrix, target = dice.integers(-9, 9, (rows, columns)), dice.integers(-9, 9, rows)
        costs = dice.integers(0, 5, columns)
        every = np.array(list(itertools.product(range(modulus), repeat=columns)))
        good = every[((every @ matrix.T - target) % modulus == 0).all(axis=1)]
        result = minflip.solve_matrix(matrix, target, modulus, costs)
        if len(good):
            assert (result.status, result.cost) == ("optimal", (good @ costs).min())
            assert result.presses in good.tolist()
        else:
            assert result.status == "unsolvable"
            assert not (result.certificate @ matrix % modulus).any() and result.certificate @ target % modulus


def test_a_matrix_keeps_large_entries_exact():
    puzzle = minflip.Puzzle.from_matrix([[10**30]], 7)
    assert puzzle.solve([-(10**30) % 7]).presses == [1]
    assert minflip.solve([-(10**30) % 11], puzzle, states=11).presses == [1]


@pytest.mark.parametrize(
    "arguments",
    [
        ([], []),
        ([1, 0], [1]),
        ([[1, 0], [1]], [1, 1]),
        ([[0.5]], [1]),
        ([["1"]], [1]),
        ([[1]], [1, 1]),
        ([[1]], [1], 1),
        ([[1]], [1], 2, [-1]),
        ([[1]], [1], 2, [1, 1]),
    ],
)
def test_a_bad_matrix_is_refused(arguments):
    with pytest.raises(minflip.InputError):
        minflip.solve_matrix(*arguments)


def test_graphs(tmp_path):
    board = [random.Random(seed).randrange(3) for seed in range(12)]
    grid = nx.grid_2d_graph(3, 4)
    assert minflip.solve(board, grid, states=3).cost == minflip.solve(np.reshape(board, (3, 4)), states=3).cost
    file = tmp_path / "petersen.g6"
    nx.write_graph6(nx.petersen_graph(), file, header=False)
    assert minflip.solve(fill=1, graph=file) == minflip.solve(fill=1, graph=nx.petersen_graph())
    assert minflip.solve([1, 1], nx.DiGraph([("a", "b")])).presses == [1, 0]
    assert minflip.solve([1, 1], nx.MultiGraph([(0, 1), (0, 1), (0, 0)]), mode="lit-only").cost == 1


def test_pictures(tmp_path):
    result = minflip.solve("A <b> & c\n110\n101\n011", svg=tmp_path / "answer.svg")
    assert result._repr_svg_() == (tmp_path / "answer.svg").read_text()
    assert "A <b> & c" in "".join(ElementTree.fromstring(result._repr_svg_()).itertext())
    large = minflip.solve(fill=0, size=600)
    assert large._repr_svg_() is None and len(repr(large)) < 300


def test_pickles():
    puzzle = pickle.loads(pickle.dumps(minflip.Puzzle(nx.path_graph(3), goal="on")))
    result = puzzle.solve("000")
    assert result.presses == [0, 1, 0]
    assert pickle.loads(pickle.dumps(result)) == result
    assert isinstance(pickle.loads(pickle.dumps(minflip.InputError("cause"))), minflip.InputError)


@pytest.mark.parametrize(
    ("rules", "search"),
    [
        ({}, {}),
        ({"states": 3}, {"closest": True}),
        ({"mode": "lit-only"}, {}),
        ({"mask": "11_1/1111/1111/1111", "goal": "uniform"}, {"any": True}),
    ],
)
def test_a_batch_agrees_with_single_boards(rules, search):
    puzzle = minflip.Puzzle(**rules)
    boards = np.random.default_rng(1).integers(0, rules.get("states", 2), (80, 4, 4))
    boards[0] = 1
    batch = puzzle.solve_batch(boards, **search)
    assert len(batch) == 80
    for index, board in enumerate(boards):
        one = puzzle.solve(board.tolist(), **search)
        assert (batch.status[index], batch.stopped[index]) == (one.status, "")
        assert batch.cost[index] == (-1 if one.cost is None else one.cost)
        assert batch.lower_bound[index] == (-1 if one.lower_bound is None else one.lower_bound)
        assert batch.misses[index] == (-1 if one.cost is None else one.misses or 0)
        assert batch.presses[index].tolist() == (one.presses or [0] * 16)
        assert batch.certificate[index].tolist() == (one.certificate or [0] * 16)
        assert (batch.sequence and batch.sequence[index]) == one.sequence


def test_a_batch_counts_past_255_presses():
    moves = "[[move]]\nchanges = [1]\n[[move]]\nchanges = [1, 2]\nwhen = { 1 = 255 }\n"
    batch = minflip.Puzzle.from_toml(f"states = 256\ncells = 2\n{moves}").solve_batch([[0, 254]])
    assert batch.presses.tolist() == [[510, 2]]


def test_the_shapes_of_a_batch():
    puzzle = minflip.Puzzle()
    assert puzzle.solve_batch(np.zeros((0, 3, 3))).presses.shape == (0, 9)
    assert puzzle.solve_batch([[1, 1, 1], [0, 0, 0]]).cost.tolist() == [1, 0]
    assert puzzle.solve_batch(np.ones((1, 9, 9), bool)).cost.tolist() == [25]
    with pytest.raises(minflip.InputError, match=r"boards\[1\], row 1, column 2 is 2"):
        puzzle.solve_batch([[0, 0], [0, 2]])
    with pytest.raises(minflip.InputError):
        puzzle.solve_batch([[0, 0], [0]])
