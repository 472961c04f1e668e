"""For level designers: analyze, generate and check."""

import json
import os
import reprlib
from collections.abc import Iterable, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, Unpack

from . import _boards, _native, _options
from ._boards import Board
from ._native import InputError
from ._options import CheckOptions, DesignOptions, FilePath, given
from ._puzzle import Puzzle, PuzzleLike, with_rules
from ._results import STOPS, Analysis, Finding, Level, Pack
from ._wiring import Wiring

Levels: TypeAlias = FilePath | Iterable[Level | Mapping[str, Any] | Board]
Keys: TypeAlias = Mapping[str, str] | str


def _count(digits: str) -> int:
    return int(Decimal(digits))  # int alone refuses text of over 4,300 digits


def analyze(puzzle: PuzzleLike = "lights-out", *, quick: bool = False, **options: Unpack[DesignOptions]) -> Analysis:
    """Facts about a puzzle's rules: what is solvable, and how hard it gets. The size is 5x5 unless one is given.

    `quick` does no search, and leaves out the worst case and the distribution.
    Takes the options of `Puzzle`, and `svg` and the limits of `solve`.
    """
    chosen = given({**options, "quick": quick}, [*DesignOptions.__annotations__, "quick"])
    rules = with_rules(puzzle, chosen)
    save = _options.picture_saver(chosen, rules._files())
    view = _native.analyze(rules._prepared, _options.call(chosen))
    save(view)
    facts = json.loads(view.json())
    for name in "quiet_patterns", "solvable_boards", "one_in":
        facts[name] = facts[name] and _count(facts[name])
    if facts.get("distribution"):
        facts["distribution"] = [_count(boards) for boards in facts["distribution"]]
    analysis = Analysis(**facts)
    analysis._view = view
    return analysis


def generate(
    puzzle: PuzzleLike = "lights-out",
    *,
    par: int | tuple[int, int] | range | str,
    count: int = 1,
    seed: int = 0,
    unique: bool = False,
    avoid: Levels | None = None,
    key: Keys | None = None,
    **options: Unpack[DesignOptions],
) -> Pack:
    """A list of `count` distinct levels whose fewest presses are exactly `par`, or of as many as exist.

    A par of (low, high), both included, or "low..high" makes a pack that rises. `seed` decides the boards, and
    `unique` keeps to those with one shortest solution. No board of `avoid` is repeated: it is a pack, as `check`
    takes it with `key`. Takes the options of `Puzzle`, and `svg` and the limits of `solve`.
    """
    own = {"par": par, "count": count, "seed": seed, "unique": unique, "key": key}
    chosen = given({**options, **own}, [*DesignOptions.__annotations__, *own])
    rules = with_rules(puzzle, chosen)
    save = _options.picture_saver(chosen, [*rules._files(), avoid])
    earlier = _options.option(
        given({"avoid": avoid}, ["avoid"]), "avoid", lambda pack: _source(pack, rules).read(), b""
    )
    view, stopped, largest_par = _native.generate(rules._prepared, earlier, _options.call({**chosen, "par": par}))
    pack = Pack(Level(**level) for level in json.loads(view.json()))
    vars(pack).update(_view=view, stopped=STOPS[stopped] or None, largest_par=largest_par)
    if pack:
        save(view)
    return pack


def _level_board(fields: Mapping[str, Any], puzzle: Puzzle) -> str:
    """Under a level's own rules, only the reader knows what a cell may be."""
    if fields.keys().isdisjoint(("puzzle", "rules", "states", "symbols")):
        return puzzle._text(fields["board"])
    return _boards.board_text(fields["board"])


def _json_lines(levels: Iterable[Any], puzzle: Puzzle) -> tuple[str, dict[int, str]]:
    """A line for each level, and by line the faults of the boards that could not be spelt."""
    lines, faults = [], {}
    for line, level in enumerate(levels, 1):
        whole = vars(level) if isinstance(level, Level) else level if isinstance(level, Mapping) else {"board": level}
        fields = {name: value for name, value in whole.items() if value is not None or name == "board"}
        try:
            if "board" in fields:
                fields["board"] = _level_board(fields, puzzle)
        except InputError as error:
            fields["board"], faults[line] = None, f"line {line}: {error}"
        plain = {str(key): value for key, value in fields.items()}
        lines.append(
            json.dumps(plain, default=lambda value: _boards.as_lists(value) if _boards.is_array(value) else str(value))
        )
    return "\n".join(lines), faults


class _Source(NamedTuple):
    pack: str
    is_file: bool
    faults: dict[int, str]

    def read(self) -> bytes:
        try:
            return Path(self.pack).read_bytes() if self.is_file else self.pack.encode()
        except OSError as error:
            raise InputError(f"{self.pack}: cannot be read: {error.strerror}") from None


def _source(levels: Levels, puzzle: Puzzle) -> _Source:
    if isinstance(levels, str) and ("\n" in levels or levels.lstrip().startswith(("[", "{"))):
        return _Source(_options.text(levels), False, {})
    if isinstance(levels, str | os.PathLike):
        return _Source(_options.path(levels), True, {})
    if not isinstance(levels, Iterable) or isinstance(levels, Mapping | bytes):
        raise InputError(f"a pack is a file or a list of levels, not {reprlib.repr(levels)}")
    lines, faults = _json_lines(levels, puzzle)
    return _Source(lines, False, faults)


def check(
    levels: Levels,
    puzzle: PuzzleLike | None = None,
    *,
    key: Keys | None = None,
    unique: bool = False,
    **options: Unpack[CheckOptions],
) -> list[Finding]:
    """A finding for each level of a pack. A bad level is "invalid", and the others are still checked.

    `levels` is the name of a file, the contents of one (text with a line break, or JSON), or a list of boards,
    of `Level`s, or of dicts with "board" and perhaps "name", "par", "presses" and the level's own rules. The puzzle is
    "lights-out" unless it is given here or by a level; what is given here overrides the levels.
    `key` gives the pack's own names for keys, such as {"par": "MinMoves"}; keys that are not read get a warning.
    `unique` also tells which levels have one shortest solution.
    Takes the options of `Puzzle`, and the limits of `solve`.
    """
    chosen = given({**options, "key": key, "unique": unique}, [*CheckOptions.__annotations__, "key", "unique"])
    rules = with_rules("lights-out" if puzzle is None else puzzle, chosen)
    pack, is_file, faults = _source(levels, rules)
    if not pack:
        return []
    is_fixed = puzzle is not None or isinstance(rules._options.get("graph"), Wiring)
    lines = _native.check(rules._prepared, pack, is_file, rules._overrides, is_fixed, _options.call(chosen))
    findings = [Finding(**json.loads(line)) for line in lines.split("\n") if line]
    if not findings:
        raise InputError("there is no level")
    for line, fault in faults.items():
        if line <= len(findings):
            findings[line - 1].error = fault
    return findings
