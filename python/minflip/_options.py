"""The keyword options: their types, and their values as the library's table of options reads them."""

import difflib
import operator
import os
import reprlib
import sys
import warnings
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Literal, NamedTuple, TypeAlias, TypedDict, TypeVar

from . import _native
from ._boards import Board, as_lists, board_text, is_list
from ._native import InputError
from ._results import Progress
from ._wiring import Graph, integers

FilePath: TypeAlias = str | os.PathLike[str]
_Value = TypeVar("_Value")


class RuleOptions(TypedDict, total=False):
    size: int | tuple[int, int] | str | None
    mask: Board | None
    states: int | Sequence[int] | str | None
    symbols: str | Sequence[str] | None
    press: str | Sequence[str] | None
    moves: Board | FilePath | None
    reversible: bool
    ends: Literal["wrap", "stop"] | None
    locked: Board | None
    wrap: bool
    goal: Board | int | None
    mode: str | None
    graph: FilePath | Graph | None
    graph_format: Literal["edges", "csv", "dimacs", "graph6", "sparse6"] | None
    graph_header: bool | Literal["yes", "no"] | None


class LimitOptions(TypedDict, total=False):
    time_limit: float | None
    memory_limit: int | str | None
    threads: int | None
    progress: Callable[[Progress], object] | None


class BatchOptions(LimitOptions, total=False):
    any: bool
    closest: bool


class SearchOptions(BatchOptions, total=False):
    all: bool
    max_solutions: int | None
    checkpoint: FilePath | None
    svg: FilePath | None


class BoardOptions(SearchOptions, total=False):
    fill: int | str | None


class SolveOptions(RuleOptions, BoardOptions, total=False):
    pass


class CheckOptions(RuleOptions, LimitOptions, total=False):
    pass


class DesignOptions(CheckOptions, total=False):
    svg: FilePath | None


class Call(NamedTuple):
    options: _native.Options
    progress: Callable[..., object] | None


class UnknownOption(InputError, TypeError):
    """Bad input, and also what Python raises for a keyword that a function lacks."""


def given(options: Mapping[str, Any], known: Collection[str]) -> dict[str, Any]:
    """The options that are not None."""
    for name in options:
        if name not in known:
            near = difflib.get_close_matches(name, known, 1)
            advice = f"did you mean {near[0]}?" if near else f"the options are {', '.join(known)}"
            raise UnknownOption(f"there is no option {name!r} here; {advice}")
    return {name: value for name, value in options.items() if value is not None}


def option(options: Mapping[str, Any], name: str, read: Callable[[Any], _Value], default: _Value) -> _Value:
    if name not in options:
        return default
    try:
        return read(options[name])
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def flag(value: Any) -> bool:
    if value not in (True, False):
        raise InputError(f"{reprlib.repr(value)} is neither True nor False")
    return bool(value)


def text(value: Any) -> str:
    if not isinstance(value, str) or not value.strip():
        raise InputError(f"{reprlib.repr(value)} is {'empty' if isinstance(value, str) else 'not text'}")
    if not value.isascii() and value != value.encode(errors="replace").decode():
        raise InputError(f"{reprlib.repr(value)} is not valid Unicode")
    return value


def path(value: Any) -> str:
    name = text(os.fspath(value) if isinstance(value, os.PathLike) else value)
    if "\0" in name:
        raise InputError(f"{name!r} is not the name of a file")
    return name


def _size(value: Any) -> str:
    return text("x".join(map(str, value)) if is_list(value) else str(value))


def _mask(value: Any) -> str:
    mask = text(board_text(value))
    if not isinstance(value, str) and "_" not in mask:
        raise InputError("it has no hole; write None on each hole, since 0 and False are cells too")
    return mask


def _words(value: Any) -> str:
    return text(",".join(map(text, value)) if is_list(value) else value)


def _states(value: Any) -> str:
    counts = as_lists(value)
    if isinstance(value, str) and "," in value:
        return value
    return text(",".join(map(_count, counts))) if is_list(counts) else _count(value)


def _moves(value: Any) -> str:
    rows = as_lists(value)
    if not is_list(rows):
        return path(value)
    if all(isinstance(row, str) for row in rows):
        return text("/".join(rows))
    return str([integers(row, f"row {number}") for number, row in enumerate(rows, 1)])


def _goal(value: Any) -> str:
    return (
        _count(value)
        if hasattr(value, "__index__") and not is_list(as_lists(value))
        else text(board_text(value, none="?"))
    )


def _keys(names: Any) -> str:
    return text(",".join(f"{key}={name}" for key, name in names.items()) if isinstance(names, Mapping) else names)


def _pars(par: Any) -> str:
    if isinstance(par, range) and par.step == 1 and par:
        par = par[0], par[-1]
    return text("..".join(map(str, par)) if isinstance(par, tuple | list) else str(par))


def _count(value: Any) -> str:
    return str(operator.index(value)) if hasattr(value, "__index__") and not isinstance(value, bool) else repr(value)


def _amount(value: Any) -> str:
    return text(str(value))


# How a value is spelt for the library: by the option's name where Python has forms of its own, and else by its kind.
_SPELLINGS: dict[str, Callable[[Any], str]] = {
    "size": _size,
    "mask": _mask,
    "states": _states,
    "press": _words,
    "symbols": _words,
    "moves": _moves,
    "locked": lambda board: text(board_text(board)),
    "goal": _goal,
    "graph_header": lambda value: text(value if isinstance(value, str) else str(flag(value))),
    "par": _pars,
    "key": _keys,
    "time_limit": _amount,
    "memory_limit": _amount,
}
_KINDS: dict[str, Callable[[Any], str]] = {"count": _count, "text": text, "path": path}
_TABLE = {name.replace("-", "_"): (name, kind, needs) for _, name, kind, needs in _native.option_table}
RULES = [name.replace("-", "_") for group, name, _, _ in _native.option_table if group in ("rules", "graph")]


def set_option(options: _native.Options, keyword: str, value: Any) -> None:
    name, kind, _ = _TABLE[keyword]
    if kind != "flag":
        options.set(name, _SPELLINGS.get(keyword, _KINDS[kind])(value))
    elif flag(value):
        options.set(name, "")
    elif keyword in RULES:
        options.set(name, "false")


def native(options: Mapping[str, Any]) -> _native.Options:
    """Those of the options that the library knows."""
    read = _native.Options()
    for keyword in options:
        if keyword in _TABLE:
            option(options, keyword, partial(set_option, read, keyword), None)
            if (needs := _TABLE[keyword][2]) and not options.get(needs):
                raise InputError(f"{keyword} needs {needs}{'=True' if _TABLE[needs][1] == 'flag' else ''}")
    return read


def _callback(function: Any) -> Callable[..., object] | None:
    if not callable(function):
        raise InputError(f"{reprlib.repr(function)} is not a function")
    return lambda *fields: function(Progress(*fields))


def call(options: Mapping[str, Any]) -> Call:
    return Call(native(options), option(options, "progress", _callback, None))


def warn(message: bytes) -> None:
    """For the library's notes. The warning names the line of the caller's own code."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message.decode(errors="replace"), stacklevel=level)


def picture_saver(options: Mapping[str, Any], inputs: Iterable[Any] = ()) -> Callable[[_native.View], None]:
    """What carries out the option `svg`. A missing folder is refused now, and not after a long search."""
    name = option(options, "svg", path, "")
    if name and not os.path.isdir(os.path.dirname(name) or "."):
        raise InputError(f"svg: there is no folder {os.path.dirname(name)!r}")
    for other in options.get("checkpoint"), *inputs:
        if name and isinstance(other, str | os.PathLike) and os.path.realpath(other) == os.path.realpath(name):
            raise InputError(f"svg: it would overwrite {os.fspath(other)!r}")

    def save(view: _native.View) -> None:
        if name:
            picture = view.svg()
            with open(name, "w", encoding="utf-8") as file:
                file.write(picture)

    return save
