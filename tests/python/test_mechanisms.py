"""Locks, dials, rings and hex boards, and the weights of solve_matrix."""

import itertools
import pickle

import networkx
import numpy as np
import pytest
from program import objects, run

import minflip

LOCK = {"states": 7, "ends": "stop", "reversible": True, "goal": 3}
ROWS = [[1, 1, 0], [0, 1, 1], [0, 0, 1]]


def test_moves_are_text_lists_an_array_or_a_file(tmp_path):
    path = tmp_path / "my own lock moves.csv"
    np.savetxt(path, ROWS, delimiter=",")
    for moves in "1 1 0/0 1 1/0 0 1", ["110", "011", "001"], ROWS, np.array(ROWS), path, str(path):
        assert minflip.solve([0, 6, 0], moves=moves, **LOCK).cost == 18
    assert minflip.Puzzle.from_matrix(-np.array(ROWS).T, **LOCK).solve("060").cost == 18
    assert minflip.solve([10], moves=[[10], [11]], states=20).cost == 1


def test_the_fewest_runs_and_unlit_cells():
    rules = {"moves": [[1, 0], [0, 1], [-1, -1]], "states": 7}
    assert minflip.solve([5, 5], **rules).runs is None
    result = minflip.solve([5, 5], fewest="runs", **rules)
    assert (result.status, result.runs, result.cost) == ("optimal", 1, 5)
    assert minflip.solve("101/000/101", mode="unlit-only", goal="on").sequence == [4]


def test_words_are_cells():
    puzzle = minflip.Puzzle(moves=ROWS, symbols=["eagle", "snake", "whale"], goal=["whale", None, "eagle"])
    for board in "snake eagle whale", ["snake", "eagle", "Whale"], [["snake", "eagle", "whale"]], [1, 0, 2]:
        assert pickle.loads(pickle.dumps(puzzle)).solve(board).cost == 2
    with pytest.raises(minflip.InputError, match="'eagel'"):
        puzzle.solve(["snake", "eagel", "whale"])
    assert minflip.solve([10, 30], symbols=["10", "20", "30"], press="neighbours").cost == 1
    assert minflip.solve(np.array([100, 300]), symbols=["100", "200", "300"], press="neighbours").cost == 1


def test_a_hexagon_is_ragged_lists_or_a_flat_array():
    assert minflip.solve([[1, 1], [1, 1, 1], [1, 1]], press="hex").presses == [0, 0, 0, 1, 0, 0, 0]
    assert minflip.Puzzle(press="hex", size=2).solve_batch(np.ones((2, 7), bool)).cost.tolist() == [1, 1]
    assert minflip.solve(fill=1, press="hex", size=2, locked=[[0, 0], [0, 1, 0], [0, 0]]).status == "unsolvable"


def test_hexagons_in_columns_are_lists_as_they_look():
    assert minflip.solve([[1], [1, 1], [1], [1, 1], [1]], press="hex-columns").presses == [0, 0, 0, 1, 0, 0, 0]


def test_levels_that_differ_only_in_the_count_of_a_hole_are_duplicates():
    levels = [{"board": "12_", "mask": "00_", "states": [3, 4, count]} for count in (2, 3)]
    assert minflip.check(levels)[1].duplicate_of == "1"


def test_neighbours_on_a_graph():
    assert minflip.solve([1, 0, 1], networkx.path_graph(3), press="neighbours").presses == [0, 1, 0]


def test_a_batch_of_rings_has_wide_counts_and_a_modulus():
    rings = minflip.Puzzle(moves=[[1, 1, 1]], states=[16, 25, 6])
    batch = rings.solve_batch(np.array([[1, 1, 1], [1, 0, 0]]))
    assert batch.presses.tolist() == [[1199], [0]]
    assert batch.modulus.tolist() == [-1, rings.solve([1, 0, 0]).modulus]
    assert batch.certificate[1] @ [1, 1, 1] % batch.modulus[1] == 0 != batch.certificate[1][0]
    assert minflip.analyze(rings, quick=True).states == [16, 25, 6]


def test_levels_carry_their_rules_unless_the_call_overrides_them():
    levels = [{"board": [0, 6, 0], "moves": ROWS, **LOCK}, {"board": "11/11", "puzzle": "gale-berlekamp"}]
    assert [finding.cost for finding in minflip.check(levels)] == [18, 2]
    assert minflip.check(levels[:1], ends="wrap")[0].cost < 18
    assert minflip.check(levels[1:], "lights-out")[0].cost == 4


def test_the_ternary_golay_code_corrects_every_two_errors():
    # x^5 + x^4 + 2x^3 + x^2 + 2 generates it, so the powers of x modulo that are its checks.
    generator, power, columns = [2, 0, 1, 2, 1], [1, 0, 0, 0, 0], []
    for _ in range(11):
        columns.append(power)
        power = [(low - power[-1] * term) % 3 for low, term in zip([0, *power[:-1]], generator, strict=True)]
    check = np.array(columns).T
    for places in itertools.combinations(range(11), 2):
        for values in itertools.product((1, 2), repeat=2):
            error = np.zeros(11, int)
            error[list(places)] = values
            result = minflip.solve_matrix(check, check @ error, 3, weight="hamming")
            assert (result.presses, result.cost) == (error.tolist(), 2)


@pytest.mark.parametrize("weight", ["presses", "hamming", "lee"])
def test_each_weight_matches_trying_everything(weight):
    dice = np.random.default_rng(1)
    for modulus in 2, 3, 4, 5, 6:
        matrix, costs = dice.integers(modulus, size=(2, 5)), dice.integers(1, 4, size=5)
        words = np.array(list(itertools.product(range(modulus), repeat=5)))
        target = matrix @ dice.choice(words) % modulus
        words = words[(words @ matrix.T % modulus == target).all(axis=1)]
        weights = {"presses": words, "hamming": words != 0, "lee": np.minimum(words, modulus - words)}[weight] @ costs
        result = minflip.solve_matrix(matrix, target, modulus, costs, weight=weight, all=True)
        assert (result.cost, result.solutions) == (weights.min(), words[weights == weights.min()].tolist())


def test_an_unknown_weight_is_refused():
    with pytest.raises(minflip.InputError, match="'hamming'"):
        minflip.solve_matrix([[1]], [1], weight="euclid")
    with pytest.raises(minflip.InputError, match="modulus"):
        minflip.solve_matrix([[1], [1]], [1, 1], [5, 7])


def test_false_takes_the_backward_moves_from_a_puzzle():
    assert [minflip.solve("0001", "dials", reversible=each).cost for each in (None, False)] == [1, 7]
    assert (
        objects(run("solve", "--json", "--puzzle", "dials", "--board", "0001", "--reversible=false").stdout)[0]["cost"]
        == 7
    )


def test_text_with_two_readings_is_refused_and_lists_are_not():
    with pytest.raises(minflip.InputError, match="size="):
        minflip.solve("010111010")
    with pytest.raises(minflip.InputError, match="moves_format="):
        minflip.solve("0000", moves="1 2/2 3/3 4")
    assert minflip.solve([1, 1, 0, 0, 0, 0, 0, 0, 0]).cost == 1
    assert minflip.solve("1111", moves=[[1, 2], [2, 3], [3, 4]], moves_format="lists").presses == [1, 0, 1]


def test_a_level_carries_the_format_of_its_moves():
    levels = minflip.generate(moves="1 2/2 3/3 4", moves_format="lists", par=2)
    assert levels[0].moves_format == "lists"
    assert [finding.verdict for finding in minflip.check(levels)] == ["ok"]


def test_dials_may_be_signed_offsets():
    dials = minflip.Puzzle(moves="110/011/001", states=8, reversible=True)
    assert {dials.solve(board).cost for board in ("634", [-2, 3, -4], np.array([-2, 3, -4]))} == {6}


def test_listed_levels_are_asked_about_as_files_are():
    with pytest.raises(minflip.InputError, match="minMoves"):
        minflip.check([{"board": "11/10", "minMoves": 2}])
    levels = [{"name": {"en": "Far"}, "size": (1, 70), "bits": 3 << 68, "par": 1}, {"size": 1, "lit": [(0, 0)]}]
    assert [finding.verdict for finding in minflip.check(levels)] == ["ok", "ok"]
