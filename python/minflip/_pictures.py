"""Reading a board from a screenshot."""

import json
import os
from collections.abc import Sequence
from typing import Any, Unpack

from . import _native, _options
from ._errors import InputError
from ._keywords import ReadOptions
from ._options import given, listing
from ._results import Reading
from ._values import Array, FilePath, is_array, is_list, plain, shown


class Doubt(InputError):
    """The picture has no board that is sure."""

    __module__ = "minflip"

    guess: Reading | None = None
    """The likeliest board, if a grid was found."""
    doubtful: Sequence[int] = ()
    """Its cells that may be wrong, from 0 in reading order."""


def _pixels(picture: Any) -> Any:
    """Contiguous bytes by row, column and channel."""
    import numpy

    if getattr(picture, "mode", "RGB") not in ("L", "RGB", "RGBA"):
        picture = picture.convert("RGBA")  # Pillow would give the indexes of a palette
    array = numpy.asarray(picture)
    if array.ndim not in (2, 3) or (array.ndim == 3 and not 1 <= array.shape[2] <= 4):
        raise InputError(
            f"the array's shape is {array.shape}, and must be (rows, columns) or (rows, columns, channels)"
        )
    if array.dtype.kind in "fb" and ((array >= 0) & (array <= 1)).all():
        array = numpy.rint(array * 255.0)
    elif array.dtype != numpy.uint8 and not (array.dtype.kind in "fiu" and ((array >= 0) & (array <= 255)).all()):
        raise InputError("a picture's numbers are from 0 to 255, or floats from 0 to 1")
    return numpy.ascontiguousarray(numpy.atleast_3d(array), numpy.uint8)


def _corners(value: Any) -> Any:
    points = plain(value)
    if not is_list(points):
        return value
    return " ".join(",".join(map(str, plain(point))) if is_list(plain(point)) else str(point) for point in points)


@listing("read")
def read(picture: FilePath | bytes | Array, **options: Unpack[ReadOptions]) -> Reading:
    """The board in a picture: the path or the bytes of a PNG or a JPEG, or an array of grey, RGB or RGBA pixels.

    Raises Doubt unless it is sure of every cell. `corners` may be four pairs.
    """
    chosen = given(options, ReadOptions.__annotations__)
    if "corners" in chosen:
        chosen["corners"] = _corners(chosen["corners"])
    if isinstance(picture, str | os.PathLike):
        view = _native.read_file(_options.path(picture, "picture"), chosen)
    elif isinstance(picture, bytes | bytearray | memoryview):
        view = _native.read_bytes(bytes(picture), chosen)
    elif is_array(picture) or is_list(picture) or hasattr(picture, "__array_interface__"):
        view = _native.read_pixels(_pixels(picture), chosen)
    else:
        raise InputError(f"{shown(picture)} is no path, bytes or array")

    keys = json.loads(view.json())
    if "error" not in keys:
        return Reading(**keys)
    doubt = Doubt(keys.pop("error"))
    if "guess" in keys:
        doubt.doubtful = keys.pop("doubtful")
        doubt.guess = Reading(board=keys.pop("guess"), **keys)
    raise doubt
