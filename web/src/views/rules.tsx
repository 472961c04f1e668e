import type { ComponentChildren } from "preact";
import { type Puzzle, rulesOf } from "../address";
import { Picture, sample } from "../board/picture";
import { countsOf, goalState, isRectangle, isShaped, isUnequal, sceneOf } from "../board/scene";
import { Check, Choice, Stepper } from "../controls";
import { core, isLoaded } from "../core/solver";
import { type Layout, maxStates } from "../core/types";
import { change, type Page, resize, settled } from "../page";
import { withoutHoles, write, writeState } from "../session";
import { capital, goalName, shapeNames } from "../words";
import { withGoal } from "./editors";
import { isSizable, refit, type Sizes, sizesOf } from "./refit";

const maxSide = 128;
const maxHexagonSide = 74;
const mostGoalStates = 8; // with more, the goal's editor or Faces chooses one
const lineShapes = ["rows", "columns", "diagonals"];

type Size = Pick<Layout, "rowLengths" | "size">;

const rectangle = (rows: number, columns: number): Size => ({
  rowLengths: Array<number>(rows).fill(columns),
  size: `${rows}x${columns}`,
});

function hexagon(press: string, side: number): Size {
  const address = { press, size: String(Math.min(Math.max(side, 2), maxHexagonSide)) };
  const { rowLengths, size } = core("open", { address });
  return { rowLengths, size };
}

const setSizes = (page: Page, make: () => Partial<Sizes>) =>
  resize(page, (from) => {
    const sizes = { ...sizesOf(page), ...make() };
    return JSON.stringify(sizes) === JSON.stringify(sizesOf(from)) ? from.puzzle : refit(from, sizes);
  });

const shapePictures = new Map<string, ComponentChildren>();

export function shapePicture(press: string): ComponentChildren {
  if (!isLoaded()) return <span class="picture" />;
  if (!shapePictures.has(press)) {
    const layout = core("open", { address: { press } });
    shapePictures.set(press, <Picture scene={sceneOf(layout)} cells={sample({ press }, layout)} />);
  }
  return shapePictures.get(press);
}

export function GoalChoice({ page, hideName = false }: { page: Page; hideName?: boolean }) {
  const { puzzle, layout } = page;
  const { goal, goalCells, states, counters } = layout;
  const common = goal === "state" ? goalState(layout) : undefined;
  const fewest = Math.min(states, ...countsOf(layout));
  const inner = (state: number) => state > 0 && state < fewest - 1;
  const few = fewest <= (hideName ? 4 : mostGoalStates);
  const between = few ? [...Array(fewest).keys()] : [common && inner(common) ? common : (fewest - 1) >> 1];
  const goals: (Layout["goal"] | number)[] = counters
    ? ["off", ...(common ? [common] : []), "uniform", "board"]
    : ["off", ...between.filter(inner), "on", "uniform", "board"];
  const textOf = (choice: Layout["goal"] | number) => {
    if (choice === "board") return write(page, withoutHoles(goalCells));
    // A label may be the word "on" or "off", so those are then written as states.
    const isWord = choice === "uniform" || layout.symbols.length === 0 || isUnequal(layout);
    if (typeof choice === "string" && isWord) return choice;
    return writeState(rulesOf(puzzle), typeof choice === "number" ? choice : choice === "on" ? states - 1 : 0);
  };
  const chosen = common === 0 ? "off" : common === states - 1 && !counters ? "on" : (common ?? goal);
  return (
    <div class="goals">
      <Choice
        name="Goal"
        value={chosen}
        hideName={hideName}
        options={goals.map((choice) => [choice, capital(goalName(page, choice))])}
        onChange={(choice) =>
          change(page, () => withGoal(page, textOf(choice)), choice === "board" ? { edit: "goal" } : undefined)
        }
      />
    </div>
  );
}

function Outline(page: Page) {
  const { puzzle, layout } = page;
  const { rowLengths, shapes, tiling } = layout;
  const [rows, columns] = [rowLengths.length, Math.max(...rowLengths)];
  const side = Number(layout.size) || Math.ceil(rows / 2);
  const tiles = tiling === "squares" ? "squares" : isRectangle(rowLengths) ? "hex" : "hexagon";
  const retile = (next: typeof tiles, hexPress: string) =>
    setSizes(page, () => ({
      ...(next === "hexagon" ? hexagon(hexPress, side) : rectangle(rows, columns)),
      press: next === "squares" ? "cross" : hexPress,
      wrap: next === "squares" ? puzzle.wrap : undefined,
    }));
  // Only a square has diagonals, so there both sides change together.
  const setSide = (side: number, size: Size) =>
    setSizes(page, () => (shapes.includes("diagonals") ? rectangle(side, side) : size));
  return (
    <>
      {!layout.pieces && (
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
      )}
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
          onChange={(side) => setSizes(page, () => hexagon(tiling, side))}
        />
      ) : (
        <>
          <Stepper
            name="Rows"
            value={rows}
            min={1}
            max={maxSide}
            onChange={(rows) => setSide(rows, rectangle(rows, columns))}
          />
          <Stepper
            name="Columns"
            value={columns}
            min={1}
            max={maxSide}
            onChange={(columns) => setSide(columns, rectangle(rows, columns))}
          />
        </>
      )}
    </>
  );
}

function Shapes(page: Page) {
  const { shapes } = page.layout;
  const toggle = (shape: string, on: boolean) =>
    change(page, () => {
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
            {shapePicture(shape)}
            {name}
          </Check>
        ))}
      </div>
    </fieldset>
  );
}

function Switches(page: Page) {
  const { layout } = page;
  const set = (patch: Puzzle) => change(page, () => ({ ...settled(page), ...patch }));
  // The address need say so only where the puzzle's own file turns it on.
  const turnOff = (key: "wrap" | "mode", flag: "wrap" | "litOnly" | "unlitOnly") =>
    change(page, () => {
      const without = { ...settled(page), [key]: undefined };
      return core("open", { address: without })[flag] ? { ...without, [key]: key === "wrap" ? "0" : "free" } : without;
    });
  return (
    <div>
      {layout.tiling === "squares" && (
        <Check checked={layout.wrap} onChange={(on) => (on ? set({ wrap: "1" }) : turnOff("wrap", "wrap"))}>
          Presses wrap around the edges
        </Check>
      )}
      <Check checked={layout.reversible} onChange={(on) => set({ reversible: on ? "1" : "0" })}>
        A press can also go backwards
      </Check>
      {!layout.counters && (
        <>
          <Check
            checked={layout.litOnly}
            onChange={(on) => (on ? set({ mode: "lit-only" }) : turnOff("mode", "litOnly"))}
          >
            Only lit cells can be pressed
          </Check>
          <Check
            checked={layout.unlitOnly}
            onChange={(on) => (on ? set({ mode: "unlit-only" }) : turnOff("mode", "unlitOnly"))}
          >
            Only unlit cells can be pressed
          </Check>
          <Check checked={layout.endStops} onChange={(on) => set({ ends: on ? "stop" : "wrap" })}>
            Cells stop at their first and last states
          </Check>
        </>
      )}
    </div>
  );
}

export function Rules(page: Page) {
  const { layout, style } = page;
  const shaped = isShaped(layout);
  return (
    <section class="card">
      <h2>Size and rules</h2>
      {isSizable(page) && <Outline {...page} />}
      {style !== "plates" && !layout.counters && !isUnequal(layout) && (
        <Stepper
          name="States"
          value={layout.states}
          min={2}
          max={maxStates}
          onChange={(states) => setSizes(page, () => ({ states }))}
        />
      )}
      {shaped && layout.tiling === "squares" && <Shapes {...page} />}
      <GoalChoice page={page} />
      {shaped && <Switches {...page} />}
    </section>
  );
}
