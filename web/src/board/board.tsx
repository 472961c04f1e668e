// A board, under a line that says what a tap on it does.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Choice } from "../controls";
import { capital, kindName, moveName } from "../words";
import { Brush, useBrush } from "./brush";
import { Counters } from "./counters";
import { useLaying } from "./laying";
import { Plates } from "./plates";
import { type BoardProps, isCrowded, Spots } from "./spots";
import { pressing } from "./taps";

interface CaseProps {
  says: string;
  editing: boolean;
  corner?: ComponentChildren;
  children: ComponentChildren;
}

/** Its size is fixed, so that nothing around it moves when the board changes. */
export function Case({ says, editing, corner, children }: CaseProps) {
  return (
    <div class={editing ? "case editing" : "case"}>
      <div class="caption">
        <p id="taps">{says}</p>
        {corner}
      </div>
      {children}
    </div>
  );
}

function Keys({ scene, taps, marks }: BoardProps) {
  return (
    <div class="keys" role="group" aria-label="The puzzle’s buttons">
      {scene.buttons.map((move) => {
        const { name, direction } = scene.layout.moves[move] ?? {};
        const mark = marks?.moves?.get(move);
        const tap = pressing(taps, move);
        return (
          <button
            key={move}
            type="button"
            data-mark={mark?.kind}
            aria-label={[capital(moveName(scene, move)), mark?.said].filter(Boolean).join("; ")}
            aria-disabled={!tap}
            onClick={tap}
          >
            {name} {direction && kindName(scene, move).short}
            {mark?.badge && <span class="badge">{mark.badge}</span>}
          </button>
        );
      })}
    </div>
  );
}

export function Board(props: BoardProps & { foot?: ComponentChildren }) {
  const { scene, taps, marks, foot } = props;
  const { movesAt, style } = scene;
  const [zoomed, setZoomed] = useState(false);
  const [brush, setBrush] = useBrush(scene, taps);
  const laying = useLaying(props);

  // Where a cell has several moves and no arrows for them, the player says which one a tap makes.
  const [chosen, setKind] = useState("");
  const several = style === "dials" || style === "plates" ? [] : (movesAt.find((moves) => moves.length > 1) ?? []);
  const kinds = several.map((move) => kindName(scene, move).name);
  const kind = kinds.includes(chosen) ? chosen : "";
  const moveAt = (cell: number) => {
    const moves = movesAt[cell] ?? [];
    if (style === "dials" && moves.length > 1) return undefined;
    const wanted = (move: number) =>
      kind ? kindName(scene, move).name === kind : (marks?.moves?.get(move)?.kind ?? "done") !== "done";
    return moves.find(wanted) ?? moves[0];
  };

  const isList = style === "plates" || style === "counters";
  const zoom = !isList && isCrowded(scene) && (
    <button type="button" onClick={() => setZoomed(!zoomed)}>
      {zoomed ? "Zoom out" : "Zoom in"}
    </button>
  );
  return (
    <Case
      says={brush === undefined ? (laying?.says ?? taps.says) : "A tap or a drag paints"}
      editing={taps.edit !== undefined}
      corner={zoom}
    >
      {style === "plates" && <Plates {...props} />}
      {style === "counters" && <Counters {...props} />}
      {!isList && <Spots {...{ ...props, moveAt, zoomed, brush }} {...laying?.board} />}
      {!isList && <Brush {...{ scene, taps, brush }} onChange={setBrush} />}
      {laying?.tray}
      {!taps.edit && scene.buttons.length > 0 && <Keys {...props} />}
      {!taps.edit && kinds.length > 0 && (
        <Choice
          name="A tap presses"
          hideName
          value={kind}
          options={[["", "As marked"], ...kinds.map((name): [string, string] => [name, capital(name)])]}
          onChange={setKind}
        />
      )}
      {foot}
    </Case>
  );
}
