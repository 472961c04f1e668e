// A sliding lock: a plate a row, with its pin in one of its holes.
import { capital, cellName, moveName, nudgeName, stateName } from "../words";
import type { BoardProps } from "./spots";
import { pressing } from "./taps";

const plateLabel = (label = "") => label.replace(/^plate /i, "");

function Arrow({ scene, taps, marks, cell, side }: BoardProps & { cell: number; side: 1 | -1 }) {
  const { edit } = taps;
  const move = scene.movesAt[cell]?.[side > 0 === scene.mirrored ? 1 : 0] ?? 0;
  const mark = marks?.moves?.get(move);
  const tap = edit ? () => edit(cell, { by: side }) : pressing(taps, move);
  const name = capital(edit ? nudgeName(scene, cell, side) : moveName(scene, move));
  return (
    <button
      type="button"
      class="slide"
      data-side={side}
      data-mark={mark?.kind}
      aria-label={mark ? `${name}; ${mark.said}` : name}
      aria-disabled={!tap || undefined}
      onClick={tap}
    >
      {mark?.badge && <span class="badge">{mark.badge}</span>}
    </button>
  );
}

export function Plates(props: BoardProps) {
  const { scene, name, cells, taps, marks } = props;
  const { layout, labels } = scene;
  const { edit } = taps;
  return (
    <div class="plates" role="group" aria-label={name} aria-describedby="taps">
      {cells.map((pin, cell) => {
        const plate = capital(cellName(scene, cell));
        const mark = marks?.cells?.get(cell);
        const holes = Array.from({ length: layout.cellStates[cell] ?? 0 }, (_, hole) => {
          const goal = layout.goal !== "uniform" && layout.goalCells[cell] === hole;
          const classes = ["hole", goal && "goal", hole === pin && "pin"].filter(Boolean).join(" ");
          const text = <span>{scene.face(cell, hole)?.text}</span>;
          return edit ? (
            <button
              key={hole}
              type="button"
              class={classes}
              tabIndex={-1}
              aria-label={`${plate} ${stateName(scene, cell, hole)}`}
              aria-pressed={hole === pin}
              onClick={() => edit(cell, { to: hole })}
            >
              {text}
            </button>
          ) : (
            <span key={hole} class={classes}>
              {text}
            </span>
          );
        });
        const said = [`${plate}: ${stateName(scene, cell, pin)}`, mark?.said].filter(Boolean).join("; ");
        return (
          <div key={cell} class="plate-row">
            <b aria-hidden="true">{plateLabel(labels?.[cell])}</b>
            <Arrow {...props} cell={cell} side={-1} />
            <div class="plate" role={edit ? "group" : "img"} aria-label={said} data-mark={mark?.kind}>
              {holes}
              {mark?.badge && <span class="badge">{mark.badge}</span>}
            </div>
            <Arrow {...props} cell={cell} side={1} />
          </div>
        );
      })}
    </div>
  );
}
