"""Puzzles, and solving their boards."""

import json
import math
import reprlib
from collections.abc import Mapping
from functools import partial
from typing import Any, Literal, NamedTuple, TypeAlias, Unpack

from . import _boards, _native, _options, _wiring
from ._boards import Board
from ._native import InputError
from ._options import (
    BatchOptions,
    BoardOptions,
    Call,
    FilePath,
    RuleOptions,
    SearchOptions,
    SolveOptions,
    given,
    option,
)
from ._results import STATUSES, STOPS, Batch, Result
from ._wiring import Graph, Wiring

_DEFAULT = "lights-out"


class _Toml(NamedTuple):
    text: str


class Puzzle:
    """A puzzle's rules, prepared once for any number of boards. Threads may share it, and it can be pickled.

    `puzzle` is a built-in name, a puzzle file, a NetworkX graph or another Puzzle. The options override its rules:

    size        N, (rows, columns) or "RxC"; otherwise each board brings its own
    mask        a board with None or _ on each hole
    states      2 to 256, or a list with a count for each cell
    symbols     a character for each state, or a list of words
    press       a shape or a list of them: cross, neighbours, x, square, knight, row-and-column, rows, columns,
                diagonals, hex
    moves       a row of signed steps for each move, as text, lists, an array or a file
    reversible  whether every move can also be made backwards
    ends        "wrap" or "stop"
    locked      a board with 1 on each cell that cannot be pressed
    wrap        whether the edges join
    goal        "off", "on", "uniform", one state, or a board with None or ? where any state will do
    mode        "lit-only"
    graph       a graph file or a NetworkX graph, whose vertices become the cells
    graph_format, graph_header
                the format of that file, and whether an edge list has a header, where the text leaves doubt
    """

    _source: str | _Toml
    _options: dict[str, Any]
    _limits: Mapping[str, Any] = {}  # on the reading of its files

    def __init__(self, puzzle: "PuzzleLike" = _DEFAULT, **options: Unpack[RuleOptions]) -> None:
        rules = given(options, _options.RULES)
        if isinstance(puzzle, Puzzle):
            self.__setstate__((puzzle._source, puzzle._options | rules))
        elif _wiring.is_graph(puzzle):
            self.__setstate__((_DEFAULT, {"graph": puzzle} | rules))
        elif _boards.is_array(puzzle) or _boards.is_list(puzzle):
            raise InputError(f"{reprlib.repr(puzzle)} is not a puzzle; for a matrix, use Puzzle.from_matrix")
        else:
            self.__setstate__((option({"puzzle": puzzle}, "puzzle", _options.path, ""), rules))

    @classmethod
    def from_toml(cls, text: str, **options: Unpack[RuleOptions]) -> "Puzzle":
        """The puzzle that the text of a puzzle file describes."""
        puzzle = cls.__new__(cls)
        puzzle.__setstate__((_Toml(_options.text(text)), given(options, _options.RULES)))
        return puzzle

    @classmethod
    def from_matrix(cls, matrix: Any, modulus: int = 2, costs: Any = None, **options: Unpack[RuleOptions]) -> "Puzzle":
        """The puzzle in which move j adds column j of `matrix` to the cells, modulo `modulus`, and costs `costs[j]`.

        The matrix is nested lists, an array or a sparse matrix of SciPy, with a row for each cell.
        """
        option({"modulus": modulus}, "modulus", partial(_options.set_option, _native.Options(), "states"), None)
        if not hasattr(modulus, "__index__") or _boards.is_list(_boards.as_lists(modulus)):
            raise InputError(
                f"modulus: {reprlib.repr(modulus)} is not one number; for a count for each cell, give states"
            )
        wiring: Any = _wiring.of_matrix(matrix, costs)
        rules: RuleOptions = {"states": int(modulus), "graph": wiring}
        return cls(**(rules | options))

    def __getstate__(self) -> tuple[str | _Toml, dict[str, Any]]:
        return self._source, self._options

    def __setstate__(self, recipe: tuple[str | _Toml, dict[str, Any]]) -> None:
        self._source, self._options = recipe
        if _wiring.is_graph(self._options.get("graph")):
            self._options["graph"] = _wiring.of_graph(self._options["graph"])
        options = dict(self._options)
        goal = _boards.as_lists(options.get("goal"))
        if _boards.is_list(goal):  # how it is spelt depends on the states and the symbols
            self._take(_prepare(self._source, options | {"goal": "off"}, self._limits))
            options["goal"] = option(options, "goal", partial(self._text, none="?"), "")
        self._take(_prepare(self._source, options, self._limits))
        self._overrides = _options.native(
            {name: value for name, value in options.items() if not isinstance(value, Wiring)}
        )

    def _take(self, prepared: _native.Prepared) -> None:
        self._prepared, symbols = prepared, prepared.symbols
        self._numerals = _boards.numerals(prepared.states, symbols)
        self._words = frozenset(symbols if any(len(symbol) > 1 for symbol in symbols) else ())

    def _text(self, board: Any, none: str = "_") -> str:
        return _boards.board_text(board, self._numerals, none, self._words)

    def _files(self) -> list[Any]:
        return [self._source, self._options.get("graph"), self._options.get("moves")]

    def __repr__(self) -> str:
        return f"<minflip.Puzzle: {self._prepared.summary}>"

    def solve(self, board: Board | None = None, **options: Unpack[BoardOptions]) -> Result:
        """The fewest presses for one board. See `minflip.solve`."""
        chosen = given(options, BoardOptions.__annotations__)
        return self._solve(board, chosen, _options.call(chosen))

    def _solve(self, board: Board | None, chosen: Mapping[str, Any], call: Call) -> Result:
        save = _options.picture_saver(chosen, self._files())
        if board is None:
            state = option(chosen, "fill", lambda state: _options.text(str(state)), None)
            view = _native.solve_filled(self._prepared, state, call)
        elif "fill" in chosen:
            raise InputError("give a board or fill, not both")
        elif _boards.is_numeric_array(board):
            view = _native.solve_array(self._prepared, _boards.state_array(board, self._numerals, False), call)
        else:
            text = option({"board": self._text(board)}, "board", _options.text, "")
            view = _native.solve_text(self._prepared, text, call)
        save(view)
        result = Result(**json.loads(view.json()))
        result._view = view
        return result

    def solve_batch(self, boards: Any, **options: Unpack[BatchOptions]) -> Batch:
        """Solves an array of shape (boards, rows, columns), or (boards, cells) where a board is one row. Needs NumPy.

        Takes `any`, `closest` and the limits of `minflip.solve`. The time limit is for each board.
        """
        import numpy

        chosen = given(options, BatchOptions.__annotations__)
        states = _boards.state_array(boards, self._numerals, True)
        count, rows, columns = states.shape
        moves, ordered = _native.describe_moves(self._prepared, states)
        mixed = bool(self._prepared.cell_states)
        arrays = {
            "status": numpy.full(count, STATUSES.index("unknown"), numpy.uint8),
            "stopped": numpy.full(count, STOPS.index("signal"), numpy.uint8),
            "cost": numpy.full(count, -1, numpy.int64),
            "lower_bound": numpy.zeros(count, numpy.int64),
            "misses": numpy.full(count, -1, numpy.int64),
            "presses": numpy.zeros((count, moves), numpy.int64 if ordered or mixed else numpy.uint8),
            "certificate": numpy.zeros((count, rows * columns), numpy.int64 if mixed else numpy.uint8),
            "modulus": numpy.full(count, -1, numpy.int64),
        }
        sequence = _native.solve_batch(self._prepared, states, arrays, _options.call(chosen))
        for name, words in ("status", STATUSES), ("stopped", STOPS):
            arrays[name] = numpy.array(words, object).take(arrays[name])
        return Batch(**arrays, sequence=sequence)


PuzzleLike: TypeAlias = FilePath | Graph | Puzzle


def _prepare(source: str | _Toml, options: Mapping[str, Any], limits: Mapping[str, Any]) -> _native.Prepared:
    def load(rules: _native.Options) -> _native.Prepared:
        return _native.from_toml(source.text, rules) if isinstance(source, _Toml) else _native.load(source, rules)

    wiring = options.get("graph")
    if not isinstance(wiring, Wiring):
        return load(_options.native({**options, **limits}))
    rules = _options.native({name: value for name, value in options.items() if name != "graph"})
    kept = {name: options.get(name) for name in ("states", "symbols")} | {"goal": "off" if "goal" in options else None}
    base = load(_options.native(given(kept, kept)))
    # A step too large for the library keeps its remainder, and stays beyond any end stop.
    circle = math.lcm(base.states, *base.cell_states)
    changes = [
        [(cell, step if abs(step) < 1 << 30 else step % circle + circle) for cell, step in move]
        for move in wiring.changes
    ]
    return _native.rewired(base, wiring.cells, changes, wiring.costs, wiring.names, rules)


def with_rules(puzzle: PuzzleLike, options: dict[str, Any]) -> Puzzle:
    """Takes the options for rules out of `options`, and applies them."""
    rules: Any = {name: options.pop(name) for name in _options.RULES if name in options}
    if isinstance(puzzle, Puzzle) and not rules:
        return puzzle
    made = Puzzle.__new__(Puzzle)
    made._limits = {name: options[name] for name in ("time_limit", "memory_limit") if name in options}
    Puzzle.__init__(made, puzzle, **rules)
    return made


def solve(board: Board | None = None, puzzle: PuzzleLike = _DEFAULT, **options: Unpack[SolveOptions]) -> Result:
    """The fewest presses for a board, or a proof that it has no solution.

    The board is text such as "010/110/011", nested lists with None on holes, or a NumPy array. Without one, the
    puzzle's own start is solved. `puzzle` and the options for its rules are as for `Puzzle`. The other options are:

    fill           in place of a board: the one with every cell in this state
    any            any solution, without looking for the shortest
    all            every shortest solution, up to `max_solutions` (10,000)
    closest        leave the fewest cells wrong
    checkpoint     a file to save the search in and to resume from
    svg            a file to draw the answer in
    time_limit     seconds, after which the best answer so far is returned
    memory_limit   bytes, or text such as "512M"
    threads        every core by default
    progress       called with a `Progress` about ten times a second; it may raise StopIteration to end the search

    The search releases the GIL, and Ctrl-C interrupts it. For many boards, make a `Puzzle` once.
    """
    chosen = given(options, SolveOptions.__annotations__)
    return with_rules(puzzle, chosen).solve(board, **chosen)


def solve_matrix(
    matrix: Any,
    target: Any,
    modulus: int = 2,
    costs: Any = None,
    *,
    weight: Literal["presses", "hamming", "lee"] = "presses",
    **options: Unpack[SearchOptions],
) -> Result:
    """The lightest x with `matrix @ x == target` modulo `modulus`, as the result's `presses`.

    Each x[j] is from 0 to `modulus` - 1. It weighs `costs[j]` times what `weight` says:

    "presses"  x[j]
    "hamming"  1 unless x[j] is 0, as in decoding
    "lee"      the smaller of x[j] and `modulus` - x[j]

    If there is no x, the `certificate` w has `w @ matrix == 0` and `w @ target != 0` modulo `modulus`.
    The options are those of `solve`, less the rules.
    """
    chosen = given(options, SearchOptions.__annotations__)
    if weight not in ("presses", "hamming", "lee"):
        raise InputError(f"weight: {reprlib.repr(weight)} is not 'presses', 'hamming' or 'lee'")
    puzzle = Puzzle.from_matrix(matrix, modulus, costs, reversible=weight == "lee")
    values, cells = _wiring.integers(target, "the target"), puzzle._options["graph"].cells
    if len(values) != cells:
        raise InputError(f"the target has {len(values)} entries, but the matrix has {cells} rows")
    call = _options.call(chosen)
    if weight == "hamming":
        call.options.set_hamming()
    result = puzzle._solve([-value % int(modulus) for value in values], chosen, call)
    if weight == "lee" and result.presses:
        result.solutions = result.solutions and sorted(_net(presses, modulus) for presses in result.solutions)
        result.presses = result.solutions[0] if result.solutions else _net(result.presses, modulus)
    return result


def _net(presses: list[int], modulus: int) -> list[int]:
    """The forward presses less the backward ones."""
    half = len(presses) // 2
    return [(ahead - back) % int(modulus) for ahead, back in zip(presses[:half], presses[half:], strict=True)]
