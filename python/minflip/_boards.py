"""Lists and arrays as boards. Lists become text, so that one reader decides what a board is."""

import reprlib
from collections.abc import Collection, Mapping, Sequence
from typing import Any, Protocol, TypeAlias

from ._native import InputError


class Array(Protocol):
    """A NumPy array, or anything that NumPy can turn into one."""

    def __array__(self) -> Any: ...


Board: TypeAlias = str | Sequence[Any] | Array

_NUMBERS = {number: str(number) for number in range(256)}
_SEPARATORS = frozenset("/,;[](){}\r\n")


def is_array(value: object) -> bool:
    return hasattr(value, "__array__")


def is_numeric_array(value: Any) -> bool:
    """Whether every cell is a plain number. The holes of a masked array need the way through text."""
    return is_array(value) and getattr(getattr(value, "dtype", None), "kind", "O") in "biuf" and not _is_masked(value)


def _is_masked(value: Any) -> bool:
    return hasattr(value, "filled")


def as_lists(value: Any) -> Any:
    """An array as nested lists, with None where it is masked. Anything else is left as it is."""
    if not is_array(value):
        return value
    return (value if _is_masked(value) else value.__array__()).tolist()


def is_list(value: object) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, str | bytes | bytearray)


def numerals(states: int, symbols: Sequence[str]) -> Mapping[int, int]:
    """The state that each number stands for. As in text, where a symbol is a digit only symbols are read."""
    digits = {int(symbol): state for state, symbol in enumerate(symbols) if symbol.isascii() and symbol.isdecimal()}
    return digits or {state: state for state in range(states)}


def board_text(
    board: Any, numbers: Mapping[int, object] = _NUMBERS, none: str = "_", words: Collection[str] = ()
) -> str:
    """The board in the inline form. A cell may be one of `numbers` or `words`, and None is spelt as `none`."""
    if isinstance(board, str):
        return board
    rows = as_lists(board)
    if not is_list(rows):
        raise InputError(f"a board is text, nested lists or an array, not {reprlib.repr(board)}")
    rows = [as_lists(row) for row in rows]
    if not any(is_list(row) or (isinstance(row, str) and len(row) > 1 and not _is_word(row, words)) for row in rows):
        rows = [rows]
    return (
        "[" + ",".join(f"[{_row_text(row, number, numbers, none, words)}]" for number, row in enumerate(rows, 1)) + "]"
    )


def _is_character(text: str) -> bool:
    return len(text) == 1 and text not in _SEPARATORS and not text.isspace()


def _is_word(text: str, words: Collection[str]) -> bool:
    """Where the symbols are words, a mistyped one is still a cell, for the reader to refuse."""
    return text in words or (
        bool(words) and _SEPARATORS.isdisjoint(text) and len(text.split()) == 1 and not text.isdecimal()
    )


def _row_text(row: Any, number: int, numbers: Mapping[int, object], none: str, words: Collection[str]) -> str:
    if isinstance(row, str) and row.strip() and _SEPARATORS.isdisjoint(row):
        return row
    if not is_list(row) or not row:
        raise InputError(f"row {number} is {reprlib.repr(row)}, which is not a row of cells")
    cells = []
    for column, cell in enumerate(row, 1):
        if cell is None:
            cells.append(none)
        elif isinstance(cell, str) and (_is_character(cell) or _is_word(cell, words)):
            cells.append(cell)
        elif cell.__hash__ is not None and (value := _number(cell)) in numbers:
            cells.append(_NUMBERS.get(value) or str(int(value)))
        else:
            raise InputError(f"row {number}, column {column} is {reprlib.repr(cell)}; {_advice(numbers)}")
    return ",".join(cells)


def _number(cell: Any) -> Any:
    return int(cell) if isinstance(cell, str) and cell.isdecimal() and len(cell) <= 3 and cell[0] != "0" else cell


def _advice(numbers: Mapping[int, object]) -> str:
    low, high = min(numbers), max(numbers)
    choice = f"from {low} to {high}" if high - low == len(numbers) - 1 else f"among {sorted(numbers)}"
    return f"a state is a whole number {choice}"


def state_array(boards: Any, numbers: Mapping[int, int], many: bool) -> Any:
    """The states, as contiguous bytes by board, row and column. `boards` is one board unless `many`."""
    import numpy

    try:
        array = numpy.asarray(boards)
    except ValueError:
        raise InputError("the boards of a batch must all have one shape") from None
    if array.dtype.kind not in "biuf" or _is_masked(boards):
        raise InputError("a batch is an array of numbers; for holes, give the puzzle a mask")
    if array.ndim - many not in (1, 2):
        shapes = "(boards, rows, columns) or (boards, cells)" if many else "(rows, columns) or (cells,)"
        raise InputError(f"the array's shape is {array.shape}, and must be {shapes}")
    if not many:
        array = array[None]
    if array.ndim == 2:
        array = array[:, None]

    plain = all(number == state for number, state in numbers.items()) and max(numbers) == len(numbers) - 1
    if plain and array.dtype.kind != "f" and (array.size == 0 or (array.min() >= 0 and array.max() < len(numbers))):
        return numpy.ascontiguousarray(array, numpy.uint8)
    known = numpy.isin(array, list(numbers))
    if not known.all():
        index, row, column = numpy.unravel_index(known.argmin(), known.shape)
        where = f"boards[{index}], " if many else ""
        raise InputError(
            f"{where}row {row + 1}, column {column + 1} is {array[index, row, column]}; {_advice(numbers)}"
        )
    in_order = sorted(numbers)
    states = numpy.array([numbers[number] for number in in_order], numpy.uint8)
    return numpy.ascontiguousarray(states[numpy.searchsorted(in_order, array)])
