"""The options of the npm package, and the rules that the page's address may hold."""

import json
import textwrap

from .table import NOTICE, Option, Table

TYPES = {
    "flag": "boolean",
    "count": "number | bigint",
    "text": "string",
    "yes_no": "boolean",
    "words": "string | readonly string[]",
    "counts": "number | readonly number[] | string",
    "size": "number | readonly number[] | string",
    "range": "number | readonly number[] | string",
    "seconds": "number",
    "bytes": "number | string",
    "state": "number | string",
    "board": "Board",
    "goal": "number | Board",
    "steps": "string | readonly (string | ArrayLike<number>)[]",
    "pieces": "string | readonly Board[]",
    "keys": "string | Readonly<Record<string, string>>",
    "puzzle": "string",
    "toml": "string",
    "pack": "Levels",
}
# Where WebAssembly differs from the program.
OWN_HELP = {
    "memory-limit": "Bytes, or such as 64M; by default, 512M",
    "threads": "It has no effect: WebAssembly searches on one thread",
}
LARGEST_SAFE_INTEGER = 2**53 - 1


def type_of(option: Option) -> str:
    if option.kind == "choice":
        return " | ".join(map(json.dumps, option.choices))
    return "number" if option.kind == "count" and option.most <= LARGEST_SAFE_INTEGER else TYPES[option.kind]


def member(option: Option) -> str:
    lines = textwrap.wrap(OWN_HELP.get(option.name, option.described(dashes=False)) + ".", 110)
    comment = (
        f"/** {lines[0]} */" if len(lines) == 1 else "/**" + "".join(f"\n   * {line}" for line in lines) + "\n   */"
    )
    return f"  {comment}\n  {option.keyword}?: {type_of(option)};\n"


def interface(head: str, options: list[Option]) -> str:
    return f"\nexport interface {head} {{\n{''.join(map(member, options))}}}\n"


def options(table: Table) -> str:
    rules = [option for option in table.of("javascript") if option.is_rule]
    limits = [option for option in table.of("javascript") if option.group == "limits"]
    text = f'// {NOTICE}\nimport type {{ Board, Levels, WorkOptions }} from "./types.js";\n'
    text += interface("RuleOptions", rules) + interface("LimitOptions", limits)
    for call in "solve", "analyze", "generate", "check":
        own = [option for option in table.of("javascript", call) if option not in rules + limits]
        text += interface(f"{call.title()}Options extends WorkOptions", own)
    return text + interface("ReadOptions", table.of("javascript", "read"))


def rule_keys(table: Table) -> str:
    keys = [option for option in table.options if option.is_level_key]
    flags = [key.name for key in keys if key.kind == "flag"]
    return (
        f"// {NOTICE}\nexport const ruleKeys = {json.dumps([key.name for key in keys])} as const;\n"
        f"export const ruleFlags = {json.dumps(flags)} as const;\n"
    )
