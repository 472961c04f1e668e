"""Counters and pieces, as lists, arrays and matrices."""

import dataclasses

import numpy as np
import pytest

import minflip

MACHINE = {"moves": [[1, 1, 0], [0, 1, 1], [0, 1, 0]], "ends": "none", "goal": [260, 300, 30]}
FAR = 10**12


def test_counters_are_text_lists_or_arrays():
    puzzle = minflip.Puzzle(**MACHINE)
    for board in f"-{FAR} -{FAR} 0", [-FAR, -FAR, 0], [str(-FAR), str(-FAR), "0"], np.array([-FAR, -FAR, 0.0]):
        assert puzzle.solve(board).presses == [FAR + 260, 30, 10]
    assert puzzle.solve(np.array([256, 256, 0], np.uint16)).presses == [4, 30, 10]
    assert minflip.solve(fill=-500, moves=[[1000, 1], [0, 1]], ends="none", goal=[500, None]).cost == 1
    for board in [FAR + 1, 0, 0], [-FAR - 1, 0, 0], [0.5, 0, 0], np.array([np.nan, 0, 0]), np.array([2**63, 0, 0]):
        with pytest.raises(minflip.InputError, match=r"column 1 .*10\^12"):
            puzzle.solve(board)


def test_a_batch_of_counters_holds_whole_numbers():
    batch = minflip.Puzzle(**MACHINE).solve_batch([[-FAR, -FAR, 0], [0, 100, 0]])
    assert batch.status.tolist() == ["optimal", "unsolvable"] and batch.places is None
    assert batch.presses[0].tolist() == [FAR + 260, 30, 10]
    weights = batch.certificate[1]
    assert max(np.array(MACHINE["moves"]) @ weights) <= 0 < weights @ [260, 200, 30]


def test_a_matrix_with_no_modulus_is_over_the_whole_numbers():
    assert minflip.solve_matrix([[5, 7, 11]], [100], None).cost == 10
    assert minflip.solve_matrix([[5, 7]], [1], None, weight="lee").presses == [3, -2]
    assert minflip.Puzzle.from_matrix([[300]], ends="none").solve([-900]).cost == 3
    for step in 10**6 + 1, 2**40:
        with pytest.raises(minflip.InputError, match="1000000"):
            minflip.solve_matrix([[step]], [0], None)
    with pytest.raises(minflip.InputError, match="Hamming"):
        minflip.solve_matrix([[1]], [1], None, weight="hamming")


def test_pieces_are_text_lists_or_arrays():
    for pieces in "11,1/1", ["11", "1/1"], [[1, 1], [[1], [1]]], [np.ones((1, 2), bool), np.ones((2, 1))]:
        result = minflip.solve("011/100/100", pieces=pieces)
        assert result.places == [[0, 1], [1, 0]] and "Piece 2" in str(result)
    with pytest.raises(minflip.InputError, match="piece 1 is 11"):
        minflip.solve("11", pieces=[11])
    batch = minflip.Puzzle(pieces=["11"]).solve_batch([[0, 1, 1], [1, 0, 1]])
    assert batch.places.tolist() == [[[0, 1]], [[-1, -1]]]


def test_levels_of_pieces_need_no_par_and_carry_their_rules():
    pieces = [[[1, 1], [1, 0]], [[2]]]
    pack = minflip.generate(pieces=pieces, states=3, size=3, count=3)
    assert [(level.par, len(level.places)) for level in pack] == [(2, 2)] * 3
    assert [finding.verdict for finding in minflip.check(pack)] == ["ok"] * 3
    moved = dataclasses.replace(pack[0], places=[[2, 2], [0, 0]])
    typed = {"board": pack[1].board, "states": 3, "pieces": pieces}
    assert [finding.verdict for finding in minflip.check([moved, typed])] == ["wrong-presses", "ok"]
