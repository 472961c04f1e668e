// What a player expects of the page, as plainly as it can be said. It shares nothing with the page or the solver.

export const columns = 3;
export const shapes = {
  Cross: (down: number, across: number) => down + across <= 1,
  Square: (down: number, across: number) => Math.max(down, across) <= 1,
  "Row and column": (down: number, across: number) => down * across === 0,
};

export interface Board {
  cells: number[];
  shape: keyof typeof shapes;
  goal: number;
}

export const rowOf = (cell: number) => Math.floor(cell / columns);

export function pressed(board: Board, button: number): Board {
  const reaches = (cell: number) =>
    shapes[board.shape](Math.abs(rowOf(cell) - rowOf(button)), Math.abs((cell % columns) - (button % columns)));
  return { ...board, cells: board.cells.map((state, cell) => state ^ Number(reaches(cell))) };
}

export const isSolved = ({ cells, goal }: Board) => cells.every((state) => state === goal);

/** By trying every set of buttons from `first` on. */
export function fewest(board: Board, first = 0): number {
  if (first === board.cells.length) return isSolved(board) ? 0 : Infinity;
  return Math.min(fewest(board, first + 1), 1 + fewest(pressed(board, first), first + 1));
}

interface Change {
  board: Board;
  /** Whether it was made in Edit, where Undo shows it. */
  editing: boolean;
}

export class Puzzle {
  undo: Change[] = [];
  redo: Change[] = [];

  /** `hides` is for a tab that has not shown it yet. */
  constructor(
    public board: Board,
    public hides: boolean,
  ) {}

  change(board: Board, editing: boolean) {
    this.undo.push({ board: this.board, editing });
    this.redo = [];
    this.board = board;
  }

  /** Returns whether the change was made in Edit. */
  step(way: "undo" | "redo"): boolean {
    const { board = this.board, editing = false } = this[way].pop() ?? {};
    this[way === "undo" ? "redo" : "undo"].push({ board: this.board, editing });
    this.board = board;
    return editing;
  }
}

export interface Place {
  puzzle: Puzzle;
  editing: boolean;
}

export class Tab {
  back: Place[] = [];
  forward: Place[] = [];
  private readonly hidden = new Map<Puzzle, boolean>();

  constructor(public place: Place) {
    this.hidden.set(place.puzzle, place.puzzle.hides);
  }

  get hides(): boolean {
    return this.hidden.get(this.place.puzzle) ?? this.place.puzzle.hides;
  }

  set hides(hides: boolean) {
    this.hidden.set(this.place.puzzle, hides);
    this.place.puzzle.hides = hides;
  }

  go(place: Place) {
    this.back.push(this.place);
    this.forward = [];
    this.place = place;
    this.hidden.set(place.puzzle, this.hides);
  }

  travel(way: "back" | "forward") {
    this[way === "back" ? "forward" : "back"].push(this.place);
    this.place = this[way].pop() ?? this.place;
  }
}
