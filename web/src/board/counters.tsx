// Counters, a line for each: typed while they are edited, and shown beside their goals while buttons are pressed.
import { Stepper } from "../controls";
import { ANY, HOLE, maxCounter } from "../core/types";
import { capital, cellName, stateName } from "../words";
import type { BoardProps } from "./spots";

export function Counters({ scene, name, cells, taps }: BoardProps) {
  const { goal, goalCells } = scene.layout;
  const { edit, any, limit = maxCounter } = taps;
  const line = (value: number, cell: number) => {
    const label = capital(cellName(scene, cell));
    if (value === HOLE) return null;
    if (edit)
      return (
        <Stepper
          key={cell}
          name={label}
          value={value === ANY ? undefined : value}
          min={-limit}
          max={limit}
          onChange={(to) => edit(cell, { to })}
          onClear={any ? () => edit(cell, { to: ANY }) : undefined}
        />
      );
    const target = goal === "uniform" ? ANY : (goalCells[cell] ?? ANY);
    return (
      <p key={cell} class={value === target ? "counter met" : "counter"}>
        <span>{label}</span> <b>{stateName(scene, cell, value)}</b>{" "}
        <small>
          {target === ANY ? "" : value === target ? "✓ at its goal" : `goal ${stateName(scene, cell, target)}`}
        </small>
      </p>
    );
  };
  return (
    <div class="form counters" role="group" aria-label={name} aria-describedby="taps" tabIndex={edit ? undefined : 0}>
      {cells.map(line)}
    </div>
  );
}
