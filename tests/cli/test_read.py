"""minflip read."""

import json
import os
import shutil
import subprocess

import pytest
from pictures import pixels_of, png_of
from program import PATIENCE, PROGRAM, run

LOOKS = "minflip: 0 is #3c405a, as at row 1 column 1; 1 is #c83c32, as at row 1 column 2\n"
FLIP = shutil.which("sgt-flip", path=f"{os.environ['PATH']}:/usr/games")


@pytest.fixture
def picture(tmp_path):
    def save(board, name="shot.png"):
        (tmp_path / name).write_bytes(png_of(pixels_of(board)))
        return tmp_path / name

    return save


def test_what_it_prints_is_what_solve_reads(picture):
    done = run("read", picture("0100/1110/010_"))
    assert (done.returncode, done.stdout, done.stderr) == (0, "0100\n1110\n010_\n", LOOKS)
    assert json.loads(run("solve", "--json", stdin=done.stdout).stdout)["cost"] == 1
    piped = subprocess.run(
        [PROGRAM, "read"], input=png_of(pixels_of("010/111/010")), capture_output=True, timeout=PATIENCE
    )
    assert piped.stdout == b"010\n111\n010\n"


def test_it_says_what_the_board_alone_does_not(picture):
    done = run("read", picture("012/120/201"))
    assert "solve it with --states 3, if a press goes round just these, in this order" in done.stderr
    assert "--goal on" in run("read", picture("111/111/111")).stderr


def test_doubt_gives_no_board(picture):
    shot = picture("0120/1201/2012")
    done = run("read", shot, "--states", "2")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith(f"minflip: {shot}: row 1 column ")
    assert done.stderr.endswith("are in doubt; --size or --corners may help\n")
    keys = json.loads(run("read", shot, "--states", "2", "--json").stdout)
    assert "board" not in keys and len(keys["doubtful"]) == 4 and len(keys["guess"]) == 14


def test_the_corners_that_it_gives_can_be_given_back(picture):
    shot = picture("0110/1001/0010")
    found = json.loads(run("read", shot, "--json").stdout)
    assert found["corners"] == [[30, 30], [150, 30], [150, 120], [30, 120]]
    corners = " ".join(f"{x},{y}" for x, y in found["corners"])
    assert json.loads(run("read", shot, "--json", "--size", "3x4", "--corners", corners).stdout) == found


@pytest.mark.parametrize(
    ("option", "value", "words"),
    [
        ("--corners", "1,2 3,4", "is not four points"),
        ("--corners", "0,0 0,90 90,90 90,0", "must go clockwise"),
        ("--corners", "0,0 900,0 900,900 0,900", "900,0 is outside the picture, which is 150 wide"),
        ("--states", "2,3", "one number of states"),
        ("--size", "500", "up to 2304 cells"),
    ],
)
def test_bad_help_is_named(picture, option, value, words):
    done = run("read", picture("010/111/010"), option, value)
    assert done.returncode == 2 and done.stderr.startswith(f"minflip: {option}: ") and words in done.stderr


def test_a_file_that_is_no_picture_is_named(tmp_path):
    file = tmp_path / "a.png"
    for contents, words in (
        (b"", "is empty"),
        (b"GIF89a", "not a PNG or a JPEG"),
        (png_of(pixels_of("1"))[:60], "cut short"),
    ):
        file.write_bytes(contents)
        done = run("read", file, "--json")
        assert done.returncode == 2 and done.stderr.startswith(f"minflip: {file}: ")
        assert words in json.loads(done.stdout)["error"]


def test_solve_points_to_read(picture):
    done = run("solve", picture("010/111/010"))
    assert done.returncode == 2 and "'minflip read' finds the board" in done.stderr
    assert "if they are hexagons, give --press hex or" in run("solve", stdin=" 0 1\n1 1 1\n 0 1\n").stderr


@pytest.mark.skipif(not (FLIP and shutil.which("xvfb-run")), reason="it needs sgt-puzzles and xvfb")
@pytest.mark.parametrize("kind", ["3x3c", "6x4r", "12x12c", "17x14r"])
def test_it_reads_screenshots_of_flip(tmp_path, kind):
    game = subprocess.check_output([FLIP, "--generate", "1", f"{kind}#1"], text=True, timeout=PATIENCE).strip()
    shot = tmp_path / "flip.png"
    subprocess.run(
        ["xvfb-run", "-a", FLIP, "--screenshot", shot, game], check=True, capture_output=True, timeout=PATIENCE
    )
    columns, rows = map(int, kind[:-1].split("x"))
    # A game ID has a bit for each cell, which is set where it is dark.
    dark = "".join(f"{int(digit, 16):04b}" for digit in game.split(",")[1])[: rows * columns]
    assert run("read", shot).stdout.replace("\n", "") == dark.translate(str.maketrans("01", "10"))
