"""NumPy arrays of numbers, which reach the library as bytes and not cell by cell."""

from collections.abc import Mapping, Sequence
from typing import Any

from ._errors import InputError
from ._values import is_array, is_masked

_MOST_COUNTER = 10**12


def is_state_array(value: Any) -> bool:
    """Whether every cell is a plain number from 0. Holes and signed offsets go to the library as lists."""
    is_numeric = is_array(value) and getattr(getattr(value, "dtype", None), "kind", "O") in "biuf"
    return is_numeric and not is_masked(value) and not (value < 0).any()


def numerals(states: int, symbols: Sequence[str]) -> Mapping[int, int]:
    """The state that each number stands for. As in text, where a symbol is a digit only symbols are read."""
    digits = {int(symbol): state for state, symbol in enumerate(symbols) if symbol.isascii() and symbol.isdecimal()}
    return digits or {state: state for state in range(states)}


def _advice(numbers: Mapping[int, object]) -> str:
    low, high = min(numbers), max(numbers)
    choice = f"from {low} to {high}" if high - low == len(numbers) - 1 else f"among {sorted(numbers)}"
    return f"a state is a whole number {choice}"


def _by_board(boards: Any, many: bool) -> Any:
    """The array by board, row and column. `boards` is one board unless `many`."""
    import numpy

    try:
        array = numpy.asarray(boards)
    except ValueError:
        raise InputError("the boards of a batch must all have one shape") from None
    if array.dtype.kind not in "biuf" or is_masked(boards):
        raise InputError("a batch is an array of numbers; for holes, give the puzzle a mask")
    if array.ndim - many not in (1, 2):
        shapes = "(boards, rows, columns) or (boards, cells)" if many else "(rows, columns) or (cells,)"
        raise InputError(f"the array's shape is {array.shape}, and must be {shapes}")
    if not many:
        array = array[None]
    if array.ndim == 2:
        array = array[:, None]
    return array


def _refuse_unless(known: Any, array: Any, many: bool, advice: str) -> None:
    import numpy

    if not known.all():
        index, row, column = numpy.unravel_index(known.argmin(), known.shape)
        where = f"boards[{index}], " if many else ""
        raise InputError(f"{where}row {row + 1}, column {column + 1} is {array[index, row, column]}; {advice}")


def counter_array(boards: Any, many: bool) -> Any:
    """The counters, as contiguous int64 by board, row and column."""
    import numpy

    array = _by_board(boards, many)
    numbers = array.astype(numpy.float64)  # which holds every counter exactly
    known = (abs(numbers) <= _MOST_COUNTER) & (numbers == numpy.floor(numbers))
    _refuse_unless(known, array, many, "a counter is a whole number from -10^12 to 10^12")
    return numpy.ascontiguousarray(numbers, numpy.int64)


def state_array(boards: Any, numbers: Mapping[int, int], many: bool) -> Any:
    """The states, as contiguous bytes by board, row and column."""
    import numpy

    array = _by_board(boards, many)
    plain = all(number == state for number, state in numbers.items()) and max(numbers) == len(numbers) - 1
    if plain and array.dtype.kind != "f" and (array.size == 0 or (array.min() >= 0 and array.max() < len(numbers))):
        return numpy.ascontiguousarray(array, numpy.uint8)
    _refuse_unless(numpy.isin(array, list(numbers)), array, many, _advice(numbers))
    in_order = sorted(numbers)
    states = numpy.array([numbers[number] for number in in_order], numpy.uint8)
    return numpy.ascontiguousarray(states[numpy.searchsorted(in_order, array)])
