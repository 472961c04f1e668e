"""For level designers: analyze, generate and check."""

import json
import os
from collections.abc import Iterable, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any, Unpack

from . import _native, _options
from ._errors import InputError
from ._keywords import AnalyzeOptions, CheckOptions, GenerateOptions, Levels
from ._options import given, listing
from ._puzzle import PuzzleLike, with_rules
from ._results import STOPS, Analysis, Finding, Level, Pack


def _count(digits: str) -> int:
    return int(Decimal(digits))  # int alone refuses text of over 4,300 digits


def _level(keys: dict[str, Any]) -> Level:
    return Level(**{key.replace("-", "_"): value for key, value in keys.items()})


@listing("analyze")
def analyze(puzzle: PuzzleLike = "lights-out", **options: Unpack[AnalyzeOptions]) -> Analysis:
    """Facts about a puzzle's rules: what is solvable, and how hard it gets. The size is 5x5 unless one is given.

    It takes the options of `Puzzle`, and these:
    """
    chosen = given(options, AnalyzeOptions.__annotations__)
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


@listing("generate")
def generate(puzzle: PuzzleLike = "lights-out", **options: Unpack[GenerateOptions]) -> Pack:
    """A list of `count` distinct levels whose fewest presses are exactly `par`, or of as many as exist.

    A range of pars is (low, high), both included, or "low..high". Pieces need none.
    `avoid` is a pack, as `check` takes it. In `keep`, ? or None is any state.
    It takes the options of `Puzzle`, and these:
    """
    chosen = given(options, GenerateOptions.__annotations__)
    rules = with_rules(puzzle, chosen)
    save = _options.picture_saver(chosen, [*rules._files(), chosen.get("avoid")])
    if isinstance(pars := chosen.get("par"), range):
        chosen["par"] = (pars[0], pars[-1]) if pars and pars.step == 1 else repr(pars)
    if "avoid" in chosen:
        chosen["avoid"] = _read(chosen["avoid"]) if _is_file(chosen["avoid"]) else _listed(chosen["avoid"])
    view, stopped, largest_par, nearest, proved = _native.generate(rules._prepared, _options.call(chosen))
    pack = Pack(map(_level, json.loads(view.json())))
    vars(pack).update(_view=view, stopped=STOPS[stopped] or None, largest_par=largest_par)
    vars(pack).update(nearest_pars=tuple(nearest), nearest_proved=proved)
    if pack:
        save(view)
    return pack


def _is_file(levels: Levels) -> bool:
    if isinstance(levels, str):
        return "\n" not in levels and not levels.lstrip().startswith(("[", "{"))
    return isinstance(levels, os.PathLike)


def _read(file: Any) -> bytes:
    name = _options.path(file, "avoid")
    try:
        return Path(name).read_bytes()
    except OSError as error:
        raise InputError(f"{name}: cannot be read: {error.strerror}", "avoid") from None


def _listed(levels: Levels) -> object:
    return list(levels) if isinstance(levels, Iterable) and not isinstance(levels, str | bytes | Mapping) else levels


@listing("check")
def check(levels: Levels, puzzle: PuzzleLike | None = None, **options: Unpack[CheckOptions]) -> list[Finding]:
    """A finding for each level of a pack. A bad level is "invalid", and the others are still checked.

    `levels` is the name of a file, the contents of one (text with a line break, or JSON), or a list of boards,
    of `Level`s, or of dicts with "board" and perhaps "name", "par", "presses" and the level's own rules. The puzzle is
    "lights-out" unless it is given here or by a level; what is given here overrides the levels.
    `key` is a dict such as {"par": "MinMoves"}; keys that are not read get a warning.
    It takes the options of `Puzzle`, and these:
    """
    chosen = given(options, CheckOptions.__annotations__)
    rules = with_rules(puzzle, chosen)
    if _is_file(levels):
        lines = _native.check_file(rules._prepared, _options.path(levels, "levels"), _options.call(chosen))
    else:
        lines = _native.check(rules._prepared, _listed(levels), _options.call(chosen))
    return [Finding(**json.loads(line)) for line in lines.split("\n") if line]
