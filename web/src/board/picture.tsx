import type { Puzzle } from "../address";
import { core } from "../core/solver";
import { HOLE, type Layout } from "../core/types";
import { Art } from "./art";
import type { Scene } from "./scene";
import { modulo } from "./taps";

interface Props {
  scene: Scene;
  cells: number[];
  /** Cells to cross out. */
  crossed?: number[];
  /** Cells to frame, with what to write on each in place of its state. */
  framed?: Map<number, string>;
  /** For a screen reader; without it the picture is decoration. */
  name?: string;
}

const padlock = "M-.17 -.04h.34v.26h-.34zM-.12 -.04v-.08a.12 .12 0 0 1 .24 0v.08h-.06v-.08a.06 .06 0 0 0 -.12 0v.08z";

function Cell({
  scene,
  cell,
  state,
  crossed,
  note,
}: {
  scene: Scene;
  cell: number;
  state: number;
  crossed: boolean;
  note: string | undefined;
}) {
  const { style, points, layout } = scene;
  const face = scene.face(cell, state) ?? { name: "", colour: "none", dark: true, text: "?" };
  const rx = style === "squares" ? 0.2 : 0.45;
  return (
    <g
      transform={`translate(${points[cell]?.join(" ") ?? ""})`}
      style={{ color: face.dark ? "#fff" : "#161b2c" }}
      fill="currentColor"
    >
      {style === "polygons" ? (
        <polygon points={layout.corners.join(" ")} transform="scale(0.936)" fill={face.colour} />
      ) : (
        <rect x={-0.45} y={-0.45} width={0.9} height={0.9} rx={rx} fill={face.colour} />
      )}
      <Art face={note ? { name: "", colour: "", text: note } : face} />
      {layout.locked[cell] === 1 && <path d={padlock} />}
      <g fill="none" stroke="currentColor" stroke-linecap="round">
        {crossed && <path d="M-.3 -.3L.3 .3M-.3 .3L.3 -.3" stroke-width={0.13} />}
        {note !== undefined && <rect x={-0.3} y={-0.3} width={0.6} height={0.6} rx={0.1} stroke-width={0.06} />}
      </g>
    </g>
  );
}

/** A small board, to look at only. */
export function Picture({ scene, cells, crossed = [], framed, name }: Props) {
  const { style, switches, layout } = scene;
  const [width, height] = style === "plates" ? [layout.states, cells.length] : [scene.width, scene.height];
  const margin = Math.max(width, height) * 0.08;
  return (
    <svg
      class="picture"
      viewBox={`${-0.5 - margin} ${-0.5 - margin} ${width + 2 * margin} ${height + 2 * margin}`}
      {...(name ? { role: "img", "aria-label": name } : { "aria-hidden": true })}
    >
      {cells.map((state, cell) =>
        style === "plates" ? (
          <g key={cell} transform={`translate(0 ${cell})`}>
            <rect x={-0.5} y={-0.4} width={layout.cellStates[cell]} height={0.8} rx={0.3} fill="#4a5675" />
            {state >= 0 && <circle cx={state} r={0.32} fill="#ffc53d" />}
          </g>
        ) : (
          state !== HOLE && (
            <Cell key={cell} {...{ scene, cell, state }} crossed={crossed.includes(cell)} note={framed?.get(cell)} />
          )
        ),
      )}
      {switches.map(({ at, face }, index) => (
        <g
          key={index}
          style={{ color: "#8e9ab8" }}
          fill="currentColor"
          transform={`translate(${at.join(" ")}) scale(1.3)`}
        >
          <Art face={face} />
        </g>
      ))}
    </svg>
  );
}

/** A blank board after one press, which shows what a press does. On the cube, that is the front’s centre. */
export function sample(puzzle: Puzzle, layout: Layout): number[] {
  const { rowLengths, cells, cellStates, moves, wrap, grid, reversible, endStops } = layout;
  const row = Math.floor((rowLengths.length - 1) / 2);
  const middle = rowLengths.slice(0, row).reduce((sum, length) => sum + length, ((rowLengths[row] ?? 1) - 1) >> 1);
  const own = moves.findIndex((move) => move?.cell === (wrap ? 0 : grid ? middle : middle - 4));
  const move = own >= 0 ? own : Math.min(1, moves.length - 1);
  if (!moves[move] || reversible || endStops || layout.counters || layout.pieces) return cells;
  const steps = core("steps", { address: puzzle, move });
  return steps.map((step, cell) => (cells[cell] === HOLE ? HOLE : modulo(step, cellStates[cell] ?? 2)));
}
