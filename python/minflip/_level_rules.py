"""The keys of a level's rules. Written by scripts/write-options from the table in src/api/options.cpp. Do not edit."""

from dataclasses import dataclass


@dataclass(repr=False)
class LevelRules:
    puzzle: str | None = None
    rules: str | None = None
    size: int | str | None = None
    mask: str | None = None
    states: int | list[int] | None = None
    symbols: str | None = None
    press: str | None = None
    moves: str | None = None
    reversible: bool | None = None
    ends: str | None = None
    locked: str | None = None
    wrap: bool | None = None
    goal: str | None = None
    mode: str | None = None
    moves_format: str | None = None
    pieces: str | None = None
