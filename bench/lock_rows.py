"""Locks with end stops: `check` of a pack of them, against a plain search of each one's boards."""

import json
import random
from collections.abc import Iterator
from typing import NamedTuple

from harness import Bench, Command, Row, Skipped, ratio

POSITIONS, MIDDLE = 7, 3


class Lock(NamedTuple):
    moves: str
    board: str


def random_locks(count: int) -> list[Lock]:
    """Of five to seven plates, each of which drags about two others."""
    dice = random.Random(1)
    locks = []
    for _ in range(count):
        plates = range(dice.randint(5, 7))
        rows = [[1 if i == j else dice.choice((0, 0, 0, 0, 1, -1)) for j in plates] for i in plates]
        board = [MIDDLE for _ in plates]
        for _ in range(500):
            sign = dice.choice((1, -1))
            after = [at + sign * step for at, step in zip(board, dice.choice(rows), strict=True)]
            board = after if all(0 <= at < POSITIONS for at in after) else board
        locks.append(Lock("/".join(" ".join(map(str, row)) for row in rows), "".join(map(str, board))))
    return locks


def compare(bench: Bench, work: str, locks: list[Lock], target: int | None) -> Row:
    text = "".join(
        f"{len(board)} {POSITIONS} {MIDDLE} {' '.join(board)} {moves.replace('/', ' ')}\n" for moves, board in locks
    )
    search = Command([bench.baseline("locks")], stdin=bench.file("locks.txt", text))
    rules = {"states": POSITIONS, "ends": "stop", "reversible": True, "goal": MIDDLE}
    pack = bench.file("locks.jsonl", "".join(json.dumps(rules | lock._asdict()) + "\n" for lock in locks))
    check = bench.minflip("check", "--json", pack)
    costs = [json.loads(line)["cost"] for line in check.output().splitlines()]
    if [-1 if cost is None else cost for cost in costs] != [int(cost) for cost in search.output().split()[::2]]:
        raise RuntimeError("the two disagree on a lock")
    theirs, ours = bench.medians(search, check)
    met = theirs >= target * ours if target else None
    return Row(
        f"`check` of {len(locks)} {work}", "locks", f"{ratio(theirs, ours)} faster", f"{target}x" if target else "", met
    )


def locks(bench: Bench) -> Iterator[Row]:
    yield compare(bench, "random locks", random_locks(100), None)
    assert bench.baselines is not None
    path = bench.baselines.parent / "acceptance/cases/mechanisms-outside.jsonl"
    if not path.exists():
        raise Skipped(f"the real locks are not at {path}")
    cases = [json.loads(line) for line in path.read_text().splitlines()]
    yield compare(bench, "real locks", [Lock(case["options"]["moves"], case["boards"][0]) for case in cases], 5)


BENCHMARKS = [locks]
