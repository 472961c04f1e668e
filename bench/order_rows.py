"""Play in order: boards whose unordered optimum can be played, and a search of the boards on two threads."""

import json
import subprocess
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import inputs
from harness import Bench, Command, Row, Skipped, duration, medians, ratio

PATIENCE = 20  # seconds, after which an earlier build is given up
SEARCHED_SEED = 14


def lit_cases(bench: Bench) -> list[dict[str, Any]]:
    if bench.baselines is None:
        raise Skipped("the cases need --baselines")
    path = bench.baselines.parent / "acceptance/cases/order.jsonl"
    if not path.exists():
        raise Skipped(f"the cases are not at {path}")
    return [case for case in map(json.loads, path.read_text().splitlines()) if case["name"].startswith("lit")]


def solving(bench: Bench, case: dict[str, Any]) -> Command:
    puzzle: str | Path = bench.file("case.toml", case["puzzle"]) if "\n" in case["puzzle"] else case["puzzle"]
    options = [
        f"--{name}={','.join(value) if isinstance(value, list) else value}"
        for name, value in case.get("options", {}).items()
    ]
    boards = [f"--board={board}" for board in case["boards"]]
    return bench.minflip("solve", "--json", "--puzzle", puzzle, *options, *boards, f"--time-limit={PATIENCE}")


def lit_boards(bench: Bench) -> Iterator[Row]:
    for case in lit_cases(bench):
        ours = solving(bench, case)
        results = map(json.loads, ours.output().splitlines())
        if [(each["status"], each["cost"]) for each in results] != [("optimal", cost) for cost in case["costs"]]:
            raise RuntimeError(f"{case['name']} is not proved")
        work, (seconds,) = f"{case['name']}, proved at {case['costs'][0]}", medians(ours, runs=21)
        if bench.before is None:
            yield Row(work, "", duration(seconds))
            continue
        then, output = replace(ours, args=[bench.before, *ours.args[1:]], exits=(0, 3)).run(subprocess.PIPE)
        proved = all(json.loads(line)["status"] == "optimal" for line in output.splitlines())
        yield Row(work, "`--before`" if proved else "`--before`, which does not prove it", ratio(then, seconds))


def random_lit_boards(bench: Bench) -> Iterator[Row]:
    for side in (7,) if bench.quick else (7, 10):
        text = "\n".join(inputs.random_grid(side, seed).text(side) for seed in range(20))
        boards = bench.file(f"lit-{side}.txt", text)
        command = bench.minflip("solve", "--json", "--mode", "lit-only", "--time-limit", "2", boards, exits=(0, 3))
        seconds, output = command.run(subprocess.PIPE)
        proved = sum(json.loads(line)["status"] == "optimal" for line in output.splitlines())
        yield Row(f"20 random `lit-only` boards of {side}x{side}", "", f"{proved} proved within 2 s each")
        bench.compare_with_earlier(command, seconds)


def threads_in_order(bench: Bench) -> Iterator[Row]:
    """The board is one whose proof takes a search of the boards."""
    bench.unless_quick()
    board = bench.file("searched.txt", inputs.random_grid(7, SEARCHED_SEED).text(7))
    one, two = (bench.minflip("solve", "--json", "--mode", "lit-only", board, threads=count) for count in (1, 2))
    yield Row("a random `lit-only` 7x7 on two threads", "one thread", ratio(*medians(one, two)))


BENCHMARKS = [lit_boards, random_lit_boards, threads_in_order]
