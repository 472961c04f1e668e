// What a picture cannot say: the goal, the order of the looks, and what a press changes.
import { useMemo } from "preact/hooks";
import { Button, Stepper } from "../../controls";
import type { Desk } from "../../desk";
import { begin, taughtGame } from "../../picture/games";
import { urlOf } from "../../picture/pixels";
import { cellImage, type Found, letterOf, type Look, looksOf, maxLooks, type Shot, tilingOf } from "../../picture/shot";
import { shapeNames } from "../../words";
import type { Pane } from "../frame";
import { shapePicture } from "../rules";
import { Form } from "../teach/things";

export interface Setup {
  desk: Desk;
  shot: Shot;
  set: (shot: Shot) => void;
}

export type SetupPane = Omit<Pane, "action"> & Partial<Pane>;

const cellShapes = ["cross", "square", "x", "neighbours", "row-and-column", "knight"];

export const showStep = (desk: Desk, step: string) => desk.visit({ part: "picture", step });

function Tile({ shot: { pixels }, found, look: { colour, example } }: { shot: Shot; found: Found; look: Look }) {
  const url = useMemo(
    () => (example === undefined ? undefined : urlOf(cellImage(pixels, found, example, 64))),
    [pixels, found, example],
  );
  return url ? <img class="tile" src={url} alt="" /> : <span class="tile" style={{ background: colour }} />;
}

interface LooksProps {
  shot: Shot;
  found: Found;
  looks: [number, Look][];
  onChoose: (look: number) => void;
}

const nameOf = (look: number, { example }: Look) => `Look ${letterOf(look)}${example === undefined ? ", unseen" : ""}`;

const Looks = ({ shot, found, looks, onChoose }: LooksProps) => (
  <div class="palette">
    {looks.map(([number, look]) => (
      <Button key={number} once onClick={() => onChoose(number)}>
        <Tile {...{ shot, found, look }} />
        {nameOf(number, look)}
      </Button>
    ))}
  </div>
);

/** With one look left, its place is known. */
function goOn({ desk, set }: Setup, shot: Shot) {
  set(shot);
  showStep(desk, shot.order.length + 1 < looksOf(shot).length ? `order-${shot.order.length}` : "press");
}

export function goalPane(setup: Setup, found: Found): SetupPane {
  const { shot, set } = setup;
  const looks = looksOf(shot);
  const shown = looks.filter(([, { example }]) => example !== undefined).length;
  const choose = (goal: number | "uniform") =>
    goOn(setup, { ...shot, goal, order: [goal === "uniform" ? (looks[0]?.[0] ?? 0) : goal] });
  return {
    status: { headline: "Which look is the goal?", detail: "The one that every cell must have at the end." },
    stage: (
      <Form>
        <Looks {...{ shot, found, looks }} onChoose={choose} />
        <Button once onClick={() => choose("uniform")}>
          Any, if all are alike
        </Button>
        <Stepper
          name="Looks in your game"
          value={looks.length}
          min={Math.max(2, shown)}
          max={maxLooks}
          onChange={(states) => set({ ...shot, states, goal: undefined, order: [] })}
        />
        <small>Count any that this picture does not show.</small>
      </Form>
    ),
  };
}

/** `known` of the looks are in their order. */
export function orderPane(setup: Setup, found: Found, known: number): SetupPane {
  const { shot } = setup;
  const order = shot.order.slice(0, known);
  const all = looksOf(shot);
  const [last = 0, look = { colour: "" }] = all.find(([number]) => number === order.at(-1)) ?? [];
  const looks = all.filter(([number]) => !order.includes(number));
  return {
    status: {
      headline: "In what order do they come?",
      detail: "If you try it in your game, go on until it is as it was.",
    },
    stage: (
      <Form>
        <p class="turning">
          A press turns <Tile {...{ shot, found, look }} /> <b>{nameOf(last, look)}</b> into:
        </p>
        <Looks {...{ shot, found, looks }} onChoose={(next) => goOn(setup, { ...shot, order: [...order, next] })} />
      </Form>
    ),
  };
}

export function pressPane({ desk, shot }: Setup, found: Found): SetupPane {
  const tiling = tilingOf(found);
  const start = (press: string | undefined, edit?: "board") =>
    desk.attempt(() => begin(desk, shot, found, taughtGame(shot, found, press), edit));
  return {
    status: { headline: "What does a press change?", detail: "Each picture is of one press, in the middle." },
    stage: (
      <Form>
        <div class="palette">
          {(tiling ? [tiling] : cellShapes).map((shape) => (
            <Button key={shape} once onClick={() => start(shape)}>
              {shapePicture(shape)}
              {shapeNames[shape] ?? "Hexagon"}
            </Button>
          ))}
        </div>
        <Button once onClick={() => start(tiling, "board")}>
          Something else: set the rules
        </Button>
      </Form>
    ),
  };
}
