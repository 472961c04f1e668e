"""minflip.read."""

import pickle

import numpy
import pytest
from pictures import pixels_of, png_of

import minflip

BOARD = "0100/1110/010_"


def test_a_path_bytes_and_arrays_give_one_reading(tmp_path):
    pixels = pixels_of(BOARD)
    (tmp_path / "é.png").write_bytes(png_of(pixels))
    rgb = numpy.array(pixels, numpy.uint8)
    rgba = numpy.dstack([rgb, numpy.full(rgb.shape[:2], 255, numpy.uint8)])
    reading = minflip.read(tmp_path / "é.png")
    assert (reading.board, reading.states, reading.press, reading.colours) == (BOARD, 2, None, ["#3c405a", "#c83c32"])
    for picture in png_of(pixels), pixels, rgb, rgba, rgb / 255, rgb.astype(int), numpy.asfortranarray(rgb):
        assert minflip.read(picture) == reading
    assert minflip.read(rgb[:, :, 0]).board == BOARD
    assert minflip.read(rgb, size=(3, 4), states=2, corners=numpy.array(reading.corners)) == reading


def test_a_bot_is_told_where_to_tap():
    reading = minflip.read(pixels_of(BOARD))
    presses = minflip.solve(reading.board, press=reading.press).presses
    assert [centre for centre, count in zip(reading.centres, presses, strict=True) if count] == [[75, 75]]


def test_doubt_is_raised_with_the_guess():
    with pytest.raises(minflip.Doubt, match="are in doubt") as caught:
        minflip.read(pixels_of("0120/1201/2012"), states=2)
    doubt = pickle.loads(pickle.dumps(caught.value))
    assert (len(doubt.doubtful), doubt.guess.states) == (4, 2)
    with pytest.raises(minflip.InputError, match="no board was found") as caught:
        minflip.read(numpy.zeros((99, 99), numpy.uint8))
    assert caught.value.guess is None


@pytest.mark.parametrize(
    ("picture", "options", "words"),
    [
        (numpy.zeros((3, 90, 90)), {}, "shape is"),
        (numpy.full((90, 90), 300), {}, "from 0 to 255"),
        (numpy.zeros((0, 90)), {}, "is empty"),
        (7, {}, "no path, bytes or array"),
        ("nowhere.png", {}, "cannot be read"),
        (b"text", {}, "not a PNG"),
        (numpy.zeros((90, 90)), {"corners": [(0, 0), (9, 9)]}, "^corners: "),
        (numpy.zeros((90, 90)), {"sise": 3}, "did you mean size"),
    ],
)
def test_bad_input_is_named(picture, options, words):
    with pytest.raises(minflip.InputError, match=words):
        minflip.read(picture, **options)
