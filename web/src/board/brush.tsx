// The state that a tap paints, where stepping each cell through its states would be slow.
import { useState } from "preact/hooks";
import { Stepper } from "../controls";
import { ANY, maxCounter } from "../core/types";
import { stateName } from "../words";
import { Art } from "./art";
import type { Face } from "./faces";
import { isUnequal, type Scene } from "./scene";
import type { Taps } from "./taps";

const maxChips = 24;

const hasBrush = ({ style, layout }: Scene, { paint }: Taps) =>
  paint !== undefined &&
  (style === "squares" || style === "round" || style === "polygons") &&
  !isUnequal(layout) &&
  layout.states <= maxChips;

/** A counter has too many states to step through, so it always has a brush. */
export function useBrush(scene: Scene, taps: Taps) {
  const [chosen, choose] = useState<number>();
  const { counters, states } = scene.layout;
  const fits = chosen === ANY ? taps.any : counters || (chosen ?? 0) < states;
  const brush = (fits ? chosen : undefined) ?? (counters ? 1 : undefined);
  return [hasBrush(scene, taps) ? brush : undefined, choose] as const;
}

export function Swatch({ face }: { face: Face | undefined }) {
  const drawn = face ?? { name: "", colour: "transparent", dark: true, text: "?" };
  return (
    <svg
      class="swatch"
      viewBox="-.35 -.35 .7 .7"
      aria-hidden="true"
      style={{ background: drawn.colour, color: drawn.dark ? "#fff" : "#12172a" }}
    >
      <Art face={{ ...drawn, dial: undefined }} />
    </svg>
  );
}

interface Props {
  scene: Scene;
  taps: Taps;
  brush: number | undefined;
  onChange: (brush: number | undefined) => void;
}

export function Brush({ scene, taps, brush, onChange }: Props) {
  if (!hasBrush(scene, taps)) return null;
  if (scene.layout.counters) {
    const [value, onClear] = [brush === ANY ? undefined : brush, taps.any ? () => onChange(ANY) : undefined];
    return <Stepper name="Brush" min={-maxCounter} max={maxCounter} {...{ value, onChange, onClear }} />;
  }
  const states = [...Array(scene.layout.states).keys(), ...(taps.any ? [ANY] : [])];
  return (
    <div class="chips" role="group" aria-label="Brush">
      <button type="button" aria-pressed={brush === undefined} onClick={() => onChange(undefined)}>
        No brush
      </button>
      {states.map((state) => (
        <button
          key={state}
          type="button"
          aria-label={`Brush: ${stateName(scene, 0, state)}`}
          aria-pressed={brush === state}
          onClick={() => onChange(state)}
        >
          <Swatch face={scene.face(0, state)} />
        </button>
      ))}
    </div>
  );
}
