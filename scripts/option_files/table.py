"""The commands and their options, as the program tells them."""

import json
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass

NOTICE = "Written by scripts/write-options from the table in src/api/options.cpp. Do not edit."


def either(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} or {words[-1]}" if len(words) > 1 else words[0]


@dataclass(frozen=True)
class Option:
    """OptionInfo, of include/minflip/options.hpp."""

    name: str
    kind: str
    value: str
    help: str
    default: str
    least: int
    most: int
    choices: list[str]
    needs: list[str]
    excludes: list[str]
    front_ends: list[str]
    calls: list[str]
    group: str
    full_help: str

    @property
    def keyword(self) -> str:
        return self.name.replace("-", "_")

    @property
    def is_rule(self) -> bool:
        return self.group in ("rules", "graph")

    @property
    def is_level_key(self) -> bool:
        return self.group == "rules" and self.kind != "path"

    def described(self, dashes: bool) -> str:
        """Its whole help, which names other options as the command does, or as keywords."""
        needs = [f"--{name}" if dashes else name.replace("-", "_") for name in self.needs]
        return f"{self.full_help}. With {either(needs)}" if needs else self.full_help


@dataclass(frozen=True)
class Command:
    """CommandInfo, of cli/commands.hpp."""

    name: str
    summary: str
    examples: str
    description: str
    operand: str
    operand_help: str
    takes_several: bool


@dataclass(frozen=True)
class Table:
    commands: list[Command]
    options: list[Option]

    def of(self, front_end: str, call: str | None = None) -> list[Option]:
        return [each for each in self.options if front_end in each.front_ends and call in (None, *each.calls)]


def read_table(program: str) -> Table:
    tables = json.loads(subprocess.run([program, "--print-tables"], capture_output=True, check=True).stdout)
    return Table([Command(**each) for each in tables["commands"]], [Option(**each) for each in tables["options"]])
