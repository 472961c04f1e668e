import { useMemo } from "preact/hooks";
import { type Address, rulesOf, screenOf } from "../address";
import { Picture, sample } from "../board/picture";
import { countsOf, goalState, isRectangle, isShaped, isUnequal, placesOf, sceneOf } from "../board/scene";
import { Check, Choice, Problem, Stepper } from "../controls";
import { type Core, HOLE, type Layout, maxStates } from "../core/types";
import { maskOf, type Page, settled, write, writeState } from "../session";
import { capital, goalName, shapeNames } from "../words";
import { useAttempt } from "./attempt";
import { isSizable, withoutHoles, writeLocks } from "./editors";

const maxSide = 128;
const maxHexagonSide = 74;
const lineShapes = ["rows", "columns", "diagonals"];

type Size = Pick<Layout, "rowLengths" | "size">;

const rectangle = (rows: number, columns: number): Size => ({
  rowLengths: Array<number>(rows).fill(columns),
  size: `${rows}x${columns}`,
});

const hexagon = (core: Core, press: string, side: number): Size =>
  core("open", { address: { press, size: String(Math.min(Math.max(side, 2), maxHexagonSide)) } });

/** The same cells on a board of another outline or number of states, as far as they fit. */
function refit(page: Page, { rowLengths, size: gridSize }: Size, states = page.layout.states): Address {
  const { core, address, layout, position, places } = page;
  const cellAt = new Map(places.map((place, cell) => [place.join(), cell]));
  const sources = placesOf(rowLengths).map((place) => cellAt.get(place.join()) ?? -1);
  const fit = (cells: number[]) => sources.map((source) => Math.min(cells[source] ?? 0, states - 1));
  const rules: Address = { ...rulesOf(address), mask: undefined, goal: "off" };
  if (states !== layout.states) Object.assign(rules, { states: String(states), symbols: undefined });
  const write = (cells: number[]) => core("write", { address: rules, rowLengths, cells: fit(cells) });
  const size = layout.grid ? gridSize : address.size;
  return {
    ...screenOf(address),
    ...rules,
    size,
    mask: layout.cells.includes(HOLE) || (layout.grid && !size) ? write(maskOf(layout.cells)) : undefined,
    locked: layout.locked.length > 0 ? writeLocks(page, rowLengths, fit(layout.locked)) : undefined,
    goal: layout.goal === "board" ? write(withoutHoles(layout.goalCells)) : address.goal,
    board: layout.given ? write(position.cells) : undefined,
  };
}

function ShapePicture({ core, press }: { core: Core; press: string }) {
  return useMemo(() => {
    const layout = core("open", { address: { press } });
    return <Picture scene={sceneOf(layout)} cells={sample(core, { press }, layout)} />;
  }, [core, press]);
}

export function GoalChoice({ page, hideName = false }: { page: Page; hideName?: boolean }) {
  const { layout, go } = page;
  const { goal, goalCells, states } = layout;
  // Every state has its own choice while they are few.
  const common = goal === "state" ? goalState(layout) : undefined;
  const fewest = Math.min(states, ...countsOf(layout));
  const between = (fewest <= 4 ? [1, 2] : [common && common < fewest - 1 ? common : (fewest - 1) >> 1]).filter(
    (state) => state < fewest - 1,
  );
  const options: [Layout["goal"] | number, string][] = (["off", ...between, "on", "uniform", "board"] as const).map(
    (goal) => [goal, capital(goalName(page, goal))],
  );
  const change = (choice: Layout["goal"] | number) => {
    const text = typeof choice === "number" ? writeState(page.core, rulesOf(page.address), choice) : choice;
    const pattern = choice === "board" && { goal: write(page, withoutHoles(goalCells)), edit: "goal" };
    go({ ...settled(page), goal: text, ...pattern }, "tap");
  };
  return (
    <div class="goals">
      <Choice
        name="Goal"
        value={common === states - 1 ? "on" : (common ?? goal)}
        {...{ hideName, options }}
        onChange={change}
      />
    </div>
  );
}

type Attempt = ReturnType<typeof useAttempt>[1];

function Outline({ page, attempt }: { page: Page; attempt: Attempt }) {
  const { core, address, layout } = page;
  const { rowLengths, shapes, tiling } = layout;
  const [rows, columns] = [rowLengths.length, Math.max(...rowLengths)];
  const side = Number(layout.size) || Math.ceil(rows / 2);
  const tiles = tiling === "squares" ? "squares" : isRectangle(rowLengths) ? "hex" : "hexagon";
  const retile = (next: typeof tiles, hexPress: string) =>
    attempt(() => ({
      ...refit(page, next === "hexagon" ? hexagon(core, hexPress, side) : rectangle(rows, columns)),
      press: next === "squares" ? "cross" : hexPress,
      wrap: next === "squares" ? address.wrap : undefined,
    }));
  // Only a square has diagonals, so there both sides change together.
  const resize = (side: number, size: Size) =>
    attempt(() => refit(page, shapes.includes("diagonals") ? rectangle(side, side) : size));
  return (
    <>
      <Choice
        name="Tiles"
        value={tiles}
        options={[
          ["squares", "Squares"],
          ["hex", "Hex grid"],
          ["hexagon", "A hexagon"],
        ]}
        onChange={(next: typeof tiles) => retile(next, tiling === "squares" ? "hex" : tiling)}
      />
      {tiles !== "squares" && (
        <Choice
          name="The tiles stand"
          value={tiling}
          options={[
            ["hex", "In rows"],
            ["hex-columns", "In columns"],
          ]}
          onChange={(press) => retile(tiles, press)}
        />
      )}
      {tiles === "hexagon" ? (
        <Stepper
          name="Side"
          value={side}
          min={2}
          max={maxHexagonSide}
          onChange={(side) => attempt(() => refit(page, hexagon(core, tiling, side)))}
        />
      ) : (
        <>
          <Stepper
            name="Rows"
            value={rows}
            min={1}
            max={maxSide}
            onChange={(rows) => resize(rows, rectangle(rows, columns))}
          />
          <Stepper
            name="Columns"
            value={columns}
            min={1}
            max={maxSide}
            onChange={(columns) => resize(columns, rectangle(rows, columns))}
          />
        </>
      )}
    </>
  );
}

function Shapes({ page, attempt }: { page: Page; attempt: Attempt }) {
  const { shapes } = page.layout;
  const toggle = (shape: string, on: boolean) =>
    attempt(() => {
      // A cell has one button in any game, so its shapes replace one another.
      const rivals = on && !lineShapes.includes(shape);
      const others = shapes.filter((other) => other !== shape && (!rivals || lineShapes.includes(other)));
      const press = on ? [...others, shape] : others;
      if (press.length === 0) throw new Error("a press needs a shape: tick another one first");
      return { ...settled(page), press: press.join(",") };
    });
  return (
    <fieldset class="shapes">
      <legend>What a press changes</legend>
      <div>
        {Object.entries(shapeNames).map(([shape, name]) => (
          <Check key={shape} checked={shapes.includes(shape)} onChange={(on) => toggle(shape, on)}>
            <ShapePicture core={page.core} press={shape} />
            {name}
          </Check>
        ))}
      </div>
    </fieldset>
  );
}

export function Rules(page: Page) {
  const { core, layout, style } = page;
  const [refusal, attempt] = useAttempt(page);
  const shaped = isShaped(layout);
  const change = (patch: Address) => attempt(() => ({ ...settled(page), ...patch }));
  // The address need say so only where the puzzle's own file turns it on.
  const turnOff = (key: "wrap" | "mode", flag: "wrap" | "litOnly" | "unlitOnly") =>
    attempt(() => {
      const without = { ...settled(page), [key]: undefined };
      return core("open", { address: without })[flag] ? { ...without, [key]: key === "wrap" ? "0" : "free" } : without;
    });

  return (
    <section class="card">
      <h2>Size and rules</h2>
      {isSizable(page) && <Outline page={page} attempt={attempt} />}
      {style !== "plates" && !isUnequal(layout) && (
        <Stepper
          name="States"
          value={layout.states}
          min={2}
          max={maxStates}
          onChange={(states) => attempt(() => refit(page, layout, states))}
        />
      )}
      {shaped && layout.tiling === "squares" && <Shapes page={page} attempt={attempt} />}
      <GoalChoice page={page} />
      {shaped && (
        <div>
          {layout.tiling === "squares" && (
            <Check checked={layout.wrap} onChange={(on) => (on ? change({ wrap: "1" }) : turnOff("wrap", "wrap"))}>
              Presses wrap around the edges
            </Check>
          )}
          <Check
            checked={layout.litOnly}
            onChange={(on) => (on ? change({ mode: "lit-only" }) : turnOff("mode", "litOnly"))}
          >
            Only lit cells can be pressed
          </Check>
          <Check
            checked={layout.unlitOnly}
            onChange={(on) => (on ? change({ mode: "unlit-only" }) : turnOff("mode", "unlitOnly"))}
          >
            Only unlit cells can be pressed
          </Check>
          <Check checked={layout.reversible} onChange={(on) => change({ reversible: on ? "1" : "0" })}>
            A press can also go backwards
          </Check>
          <Check checked={layout.endStops} onChange={(on) => change({ ends: on ? "stop" : "wrap" })}>
            Cells stop at their first and last states
          </Check>
        </div>
      )}
      <Problem text={refusal} />
    </section>
  );
}
