"""Locks with end stops: `check` of a pack and `--fewest runs`, against a plain search of each one's boards."""

import json
import random
import statistics
from collections.abc import Iterator
from typing import NamedTuple

from harness import Bench, Command, Row, Skipped, agreeing, ratio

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


def plain_search(bench: Bench, locks: list[Lock]) -> Command:
    """It prints the fewest moves of each lock, and the fewest runs among those answers."""
    text = "".join(
        f"{len(board)} {POSITIONS} {MIDDLE} {' '.join(board)} {moves.replace('/', ' ')}\n" for moves, board in locks
    )
    return Command([bench.baseline("locks")], stdin=bench.file("locks.txt", text))


def checking(bench: Bench, work: str, locks: list[Lock]) -> Row:
    rules = {"states": POSITIONS, "ends": "stop", "reversible": True, "goal": MIDDLE}
    pack = bench.file(f"{len(locks)}-locks.jsonl", "".join(json.dumps(rules | lock._asdict()) + "\n" for lock in locks))
    check = bench.minflip("check", "--json", pack)

    def search() -> Command:
        costs = [json.loads(line)["cost"] for line in check.output().splitlines()]
        words = ["-1" if cost is None else str(cost) for cost in costs]
        return agreeing(plain_search(bench, locks), words, lambda out: out.split()[::2])

    return bench.race(f"`check` of {len(locks)} {work}", "`locks`", search, check)


def fewest_runs(bench: Bench, work: str, locks: list[Lock]) -> Iterator[Row]:
    """Each lock has its own rules, and so a process of its own."""
    bench.unless_quick()
    rules = ("--states", str(POSITIONS), "--ends", "stop", "--reversible", "--goal", str(MIDDLE), "--fewest", "runs")
    commands = [
        bench.minflip("solve", "--json", f"--moves={moves}", "--board", board, *rules) for moves, board in locks
    ]
    peer = plain_search(bench, locks)
    results = [json.loads(command.output()) for command in commands]
    saved = [int(runs) - each.get("runs", -1) for runs, each in zip(peer.output().split()[1::2], results, strict=True)]
    if min(saved) < 0 or any(each["status"] not in ("optimal", "unsolvable") for each in results):
        raise RuntimeError("some lock's fewest runs are not proved")
    starts = [Command([bench.program, "--version"])] * len(locks)
    times = [[sum(map(Command.seconds, each)) for each in ([peer], commands, starts)] for _ in range(5)]
    theirs, ours, starting = map(statistics.median, zip(*times, strict=True))
    yield Row(f"`--fewest runs` on {len(locks)} {work}, a process for each", "`locks`, in one", ratio(theirs, ours))
    yield Row("the same, less the time to start them", "`locks`", ratio(theirs, ours - starting))
    yield Row("those with fewer runs than any shortest answer has", "", str(sum(each > 0 for each in saved)))


def locks(bench: Bench) -> Iterator[Row]:
    yield checking(bench, "random locks", random_locks(100))
    if bench.baselines is None:
        raise Skipped("the real locks need --baselines")
    path = bench.baselines.parent / "acceptance/cases/mechanisms-outside.jsonl"
    if not path.exists():
        raise Skipped(f"the real locks are not at {path}")
    cases = [json.loads(line) for line in path.read_text().splitlines()]
    real = [Lock(case["options"]["moves"], case["boards"][0]) for case in cases]
    yield checking(bench, "real locks", real)
    yield from fewest_runs(bench, "real locks", real)


BENCHMARKS = [locks]
