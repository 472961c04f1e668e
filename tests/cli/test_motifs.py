"""generate --symmetry and --keep."""

import pytest
from program import objects, run

FRAME = "111111/1????1/1????1/111111"


def boards(*options):
    done = run("generate", "--json", *options)
    assert done.returncode == 0, done.stderr
    assert run("check", stdin=done.stdout).returncode == 0
    return [level["board"].split("/") for level in objects(done.stdout)]


def is_mirrored(rows):
    return all(row == row[::-1] for row in rows)


def is_turned(rows):
    return rows == [row[::-1] for row in rows[::-1]]


@pytest.mark.parametrize(
    "rules", [(), ("--states", "3"), ("--mode", "lit-only"), ("--puzzle", "hexagon", "--size", "3")], ids=str
)
def test_each_board_is_its_own_image(rules):
    for symmetry, tests in ("mirror", [is_mirrored]), ("turn", [is_turned]), ("both", [is_mirrored, is_turned]):
        found = boards(*rules, "--symmetry", symmetry, "--par", "4..7", "--count", "6")
        assert len(found) == 6
        assert all(test(rows) for rows in found for test in tests)


def test_kept_cells_give_the_size(tmp_path):
    for rows in boards("--keep", FRAME, "--par", "10..14", "--count", "4", "--svg", tmp_path / "sheet.svg"):
        assert rows[0] == rows[3] == "111111"
        assert [row[0] + row[-1] for row in rows] == ["11"] * 4


def test_a_par_with_no_such_board_names_the_nearest():
    done = run("generate", "--size", "6", "--symmetry", "mirror", "--par", "5")
    assert (done.returncode, done.stdout) == (1, "")
    assert "no symmetric board has par 5; the nearest pars that have one are 4 and 6" in done.stderr


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--keep", FRAME, "--size", "5"), "--keep: it is 4x6, but the levels are 5x5"),
        (("--keep", "1??/???/??0", "--symmetry", "turn"), "r1c1 the state 1, but its image, r3c3, the state 0"),
        (("--keep", "111/1_1/111"), "write ? for any state, or give the holes as --mask"),
        (("--keep", "121/???/???"), "--keep"),
        (("--keep", "1???????????????"), "give --size too"),
        (("--mask", "_00/000/000", "--symmetry", "mirror"), "no board of this outline is its own image"),
        (("--symmetry", "left"), "mirror"),
    ],
)
def test_wishes_that_no_board_can_meet_are_refused(options, words):
    done = run("generate", "--par", "3", *options)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr
