"""What every group of benchmarks uses: whole processes, timed in turn, and reported as ratios."""

import os
import shutil
import statistics
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COMPARISON_SECONDS = 2  # a tenth's difference shows only over so much running
NATIVE_FLAGS = ["-std=c++20", "-O3", "-march=native"]
if os.uname().machine == "x86_64":
    NATIVE_FLAGS.append("-mprefer-vector-width=512")


class Skipped(Exception):
    """A row needs something that is not there. The message says what."""


@dataclass(frozen=True)
class Command:
    args: Sequence[str | Path]
    stdin: Path | None = None
    exits: tuple[int, ...] = (0,)
    times_itself: bool = False  # whether its output starts with the seconds that count

    def run(self, stdout: int = subprocess.DEVNULL, before: Sequence[str | Path] = ()) -> tuple[float, str]:
        """The wall time and, if it is piped, the output."""
        with open(self.stdin or os.devnull, "rb") as source:
            began = time.perf_counter()
            done = subprocess.run([*before, *self.args], stdin=source, stdout=stdout, stderr=subprocess.PIPE)
            seconds = time.perf_counter() - began
        if done.returncode not in self.exits:
            raise RuntimeError(f"{self.args} exited with {done.returncode}: {done.stderr.decode()[-500:]}")
        return seconds, (done.stdout or b"").decode()

    def works(self) -> bool:
        """False where it is refused at once as bad usage, as new rules are by an earlier build."""
        with open(self.stdin or os.devnull, "rb") as source:
            try:
                return subprocess.run(self.args, stdin=source, capture_output=True, timeout=0.5).returncode != 2
            except subprocess.TimeoutExpired:
                return True

    def __str__(self) -> str:
        words = (arg.name if isinstance(arg, Path) else arg for arg in self.args)
        return " ".join(word if len(word) < 30 else "..." for word in words)

    def seconds(self) -> float:
        return float(self.output().split()[0]) if self.times_itself else self.run()[0]

    def output(self) -> str:
        return self.run(subprocess.PIPE)[1]


@dataclass(frozen=True)
class Row:
    """One line of the report. `met` is None where there is no target."""

    work: str
    against: str
    measured: str
    target: str = ""
    met: bool | None = None


@dataclass(frozen=True)
class Bench:
    program: Path
    baselines: Path | None
    scratch: Path
    slow: bool  # whether to run the peers that take minutes
    before: Path | None = None  # an earlier build's program, to time beside this one
    comparisons: list[Row] = field(default_factory=list)  # with that, since they were last shown

    def earlier(self, path: Path) -> Path | None:
        """What stands in the earlier build's folder where `path` stands in this one's."""
        if self.before is None or not path.is_relative_to(self.program.parent):
            return None
        other = self.before if path == self.program else self.before.parent / path.relative_to(self.program.parent)
        return other if other.exists() else None

    def compare(self, work: str, now: float, then: float) -> None:
        self.comparisons.append(
            Row(work, "`--before`", f"{ratio(now, then)} as long", "at most 1.1x", now <= 1.1 * then)
        )

    def medians(self, *commands: Command, runs: int = 7) -> list[float]:
        """The median seconds of each command. Those that run this build are also compared with the earlier one."""
        twins = {}
        for index, command in enumerate(commands):
            args = [isinstance(arg, Path) and self.earlier(arg) or arg for arg in command.args]
            twin = replace(command, args=args)
            if args != list(command.args) and (args[0] != self.before or twin.works()):
                twins[index] = twin
        seconds = medians(*commands, *twins.values(), runs=runs)
        for (index, twin), then in zip(twins.items(), seconds[len(commands) :], strict=True):
            now = seconds[index]
            if runs < (enough := min(301, max(3, int(COMPARISON_SECONDS / now)))):
                now, then = medians(commands[index], twin, runs=enough)
            self.compare(f"`{commands[index]}`", now, then)
        return seconds[: len(commands)]

    def minflip(self, *args: str | Path, threads: int = 1, exits: tuple[int, ...] = (0, 1)) -> Command:
        return Command([self.program, *args, "--threads", str(threads)], exits=exits)

    def file(self, name: str, text: str) -> Path:
        path = self.scratch / name
        path.write_text(text)
        return path

    def compiled(self, source: Path, *libraries: str) -> Path:
        """A peer, built for this very processor."""
        program = self.scratch / source.stem
        if not program.exists():
            compiler = os.environ.get("CXX", "g++")
            done = subprocess.run([compiler, *NATIVE_FLAGS, source, "-o", program, *libraries], capture_output=True)
            if done.returncode != 0:
                raise Skipped(f"{source.name} does not build: {done.stderr.decode().splitlines()[0]}")
        return program

    def baseline(self, name: str) -> Path:
        if self.baselines is None:
            raise Skipped("it needs --baselines")
        return self.compiled(self.baselines / f"{name}.cpp")

    def peak_mib(self, command: Command) -> float:
        """By GNU time, since a child of Python is charged with Python's own memory."""
        gnu_time = shutil.which("time")
        if gnu_time is None:
            raise Skipped("it needs GNU time")
        report = self.scratch / "peak"
        command.run(before=[gnu_time, "-f", "%M", "-o", report])
        return int(report.read_text().split()[-1]) / 1024


def medians(*commands: Command, runs: int = 7) -> list[float]:
    """The median seconds of each command, run in turn so that all meet the same noise."""
    times = [[command.seconds() for command in commands] for _ in range(runs)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def ratio(first: float, second: float) -> str:
    """Such as "12.3x (1.23 s, 100 ms)"."""
    times = first / second
    return f"{times:{',.0f' if times >= 100 else '.3g'}}x ({duration(first)}, {duration(second)})"
