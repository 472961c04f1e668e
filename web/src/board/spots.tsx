// A board of cells and switches, each at a place of its own.
import { useEffect, useRef, useState } from "preact/hooks";
import { ANY, HOLE } from "../core/types";
import { capital, cellName, kindName, moveName, nudgeName, stateName } from "../words";
import { Backdrop, sourcesOf } from "./backdrop";
import type { Mark, Marks } from "./marks";
import { type Point, type Scene, tileSize } from "./scene";
import { Rulers } from "./rulers";
import { Spot, type SpotProps } from "./spot";
import { useStroke } from "./stroke";
import { pressing, type Taps } from "./taps";

export interface BoardProps {
  scene: Scene;
  name: string;
  cells: number[];
  taps: Taps;
  marks?: Marks;
  showHoles?: boolean;
}

interface SpotsProps extends BoardProps {
  moveAt: (cell: number) => number | undefined;
  zoomed: boolean;
  /** The state that a tap sets. Without one, a tap takes a cell on to its next. */
  brush: number | undefined;
}

type Placed = Omit<SpotProps, "tabStop" | "inert"> & { tap: (() => void) | undefined };

const directions: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The spot that lies most nearly in a direction. */
function neighbour(spots: Placed[], from: Placed, [dx, dy]: Point): number | undefined {
  let best,
    least = Infinity;
  for (const { index, x, y } of spots) {
    const ahead = (x - from.x) * dx + (y - from.y) * dy;
    const distance = ahead + 2.5 * Math.abs((x - from.x) * dy - (y - from.y) * dx);
    if (ahead > 0.3 && distance < least) [best, least] = [index, distance];
  }
  return best;
}

/** A cell with several moves says which of them to press. A dial leaves that to its arrows. */
function cellMark(scene: Scene, cell: number, marks: Marks): Mark | undefined {
  const moves = scene.style === "dials" ? [] : (scene.movesAt[cell] ?? []);
  const all = moves.flatMap((move) => {
    const mark = marks.moves?.get(move);
    return mark ? [{ ...mark, ...kindName(scene, move) }] : [];
  });
  const due = all.filter(({ kind }) => kind !== "done");
  if (moves.length === 1 || !due[0]) return all[0] ?? marks.cells?.get(cell);
  return {
    kind: due.some(({ kind }) => kind === "next") ? "next" : due[0].kind,
    badge: due.map(({ short, badge }) => `${short} ${badge ?? ""}`.trim()).join("\n"),
    said: due.map(({ name, said }) => `${name}: ${said}`).join("; "),
  };
}

function spotsOf({ scene, cells, taps, marks = {}, showHoles, moveAt, brush }: SpotsProps) {
  const { edit } = taps;
  const sources = scene.photo && sourcesOf(scene, scene.photo, cells);
  const spots = cells.flatMap((state, cell): Placed | [] => {
    if (state === HOLE && !showHoles) return [];
    const [x = 0, y = 0] = scene.points[cell] ?? [];
    return {
      index: cell,
      x,
      y,
      name: `${capital(cellName(scene, cell))}: ${stateName(scene, cell, state)}`,
      kind: state === HOLE ? "hole" : state === ANY ? "any" : "cell",
      face: scene.face(cell, state),
      label: scene.labels?.[cell],
      mark: cellMark(scene, cell, marks),
      pictured: (sources?.[cell] ?? -1) >= 0,
      locked: state !== HOLE && scene.layout.locked[cell] === 1,
      tap: edit ? () => edit(cell, brush === undefined ? { by: 1 } : { to: brush }) : pressing(taps, moveAt(cell)),
    };
  });
  scene.switches.forEach(({ at: [x, y], face, move, nudge }, place) => {
    const spot = { index: cells.length + place, x, y, kind: "switch" as const, face };
    if (edit && nudge) {
      const name = capital(nudgeName(scene, nudge.cell, nudge.by));
      spots.push({ ...spot, name, mark: undefined, tap: () => edit(nudge.cell, { by: nudge.by }) });
    } else if (move !== undefined)
      spots.push({
        ...spot,
        name: capital(moveName(scene, move)),
        mark: marks.moves?.get(move),
        tap: pressing(taps, move),
      });
  });
  return spots;
}

/** Tiles with corners interlock, so one that is taller or wider than 1 takes taps on less than 1. */
function tileStyle({ style, layout }: Scene): Record<string, string | number> {
  if (style !== "polygons") return {};
  const [width, height] = tileSize(layout);
  const percent = (length: number, whole: number) => `${50 + (100 * length) / whole}%`;
  return {
    "--tile-width": width,
    "--tile-height": height,
    "--trim-x": (1 - 1 / width) / 2,
    "--trim-y": (1 - 1 / height) / 2,
    "--tile": `polygon(${layout.corners.map(([x, y]) => `${percent(x, width)} ${percent(y, height)}`).join()})`,
  };
}

export const isCrowded = ({ width, height }: Scene) => width > 10 || height > 10;

export function Spots(props: SpotsProps) {
  const { scene, name, taps, zoomed, brush } = props;
  const [focused, setFocused] = useState(0);
  // On a zoomed board a drag scrolls.
  const paints = brush !== undefined && !zoomed;
  const canPaint = (cell: number) => (props.cells[cell] ?? HOLE) !== HOLE;
  const [stroke, strokeHandlers] = useStroke(canPaint, paints ? (cells) => taps.paint?.(cells, brush) : undefined);
  const spots = spotsOf({
    ...props,
    cells: props.cells.map((state, cell) => (stroke.has(cell) ? (brush ?? state) : state)),
  });
  const tabStop = spots.find(({ index }) => index === focused) ?? spots[0];

  const spotOf = (event: Event) => {
    const index = (event.target as Element).closest<HTMLElement>("[data-spot]")?.dataset.spot;
    return spots.find((spot) => String(spot.index) === index);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const spot = spotOf(event);
    if (!spot || event.altKey || event.ctrlKey || event.metaKey) return;
    const focus = (index?: number) => {
      event.preventDefault();
      (event.currentTarget as Element).querySelector<HTMLElement>(`[data-spot="${index ?? spot.index}"]`)?.focus();
    };
    const direction = directions[event.key];
    const { symbols, cellStates } = scene.layout;
    const typed = symbols.some((symbol) => /\d/.test(symbol)) ? symbols.indexOf(event.key) : parseInt(event.key);
    if (direction) focus(neighbour(spots, spot, direction));
    else if (taps.edit && typed >= 0 && typed < (cellStates[spot.index] ?? 0)) {
      taps.edit(spot.index, { to: typed });
      focus(spots[spots.indexOf(spot) + 1]?.index);
    }
  };

  // A zoomed board follows the next press, and leaves the page where it is.
  const frame = useRef<HTMLDivElement>(null);
  const next = spots.find(({ mark }) => mark?.kind === "next" || mark?.kind === "cover")?.index;
  useEffect(() => {
    const box = frame.current;
    const spot = box?.querySelector<HTMLElement>(`[data-spot="${next ?? ""}"]`);
    if (zoomed && box && spot)
      box.scrollTo(spot.offsetLeft - box.clientWidth / 2, spot.offsetTop - box.clientHeight / 2);
  }, [zoomed, next]);

  const plain = scene.face(0, 1)?.lamp && !scene.labels;
  const crowding = isCrowded(scene) && (zoomed ? "zoomed" : "crowded");
  const classes = ["board", scene.style, plain && "plain", crowding, !scene.labels && "ruled", paints && "painting"];
  return (
    <div
      ref={frame}
      class={classes.filter(Boolean).join(" ")}
      style={{ "--width": scene.width, "--height": scene.height, ...tileStyle(scene) }}
    >
      <div
        class="spots"
        role="group"
        aria-label={name}
        aria-describedby="taps keys"
        onClick={(event) => spotOf(event)?.tap?.()}
        onKeyDown={onKeyDown}
        onFocusIn={(event) => setFocused(spotOf(event)?.index ?? 0)}
        {...strokeHandlers}
      >
        {scene.photo && <Backdrop scene={scene} photo={scene.photo} cells={props.cells} />}
        {!scene.labels && <Rulers scene={scene} zoomed={zoomed} />}
        {spots.map(({ tap, ...spot }) => (
          <Spot key={spot.index} {...spot} inert={!tap} tabStop={spot.index === tabStop?.index} />
        ))}
      </div>
    </div>
  );
}
