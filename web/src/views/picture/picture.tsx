// From a screenshot to a puzzle. The picture is in this tab alone until then, and so are its steps.
import { useLayoutEffect } from "preact/hooks";
import { Button, Link, Status } from "../../controls";
import { useSearch } from "../../core/search";
import type { Desk } from "../../desk";
import { choosePicture } from "../../picture/arrivals";
import { begin, knownGame, puzzleUnder } from "../../picture/games";
import { foundIn, looksOf, type Shot } from "../../picture/shot";
import { open } from "../../session";
import { goalName, listed, sentence, shapeNames } from "../../words";
import { CheckStage, checkStatus, Help } from "./check";
import { goalPane, orderPane, pressPane, type Setup, type SetupPane, showStep } from "./steps";

export const PictureButton = ({ desk }: { desk: Desk }) => (
  <Button once onClick={() => choosePicture(desk)}>
    Read it from a screenshot
  </Button>
);

function checkPane(setup: Setup): SetupPane {
  const { desk, shot, set } = setup;
  const found = shot.reading && shot.found;
  const game = found && knownGame(shot, found);
  const stage = <CheckStage {...setup} />;
  if (!game) {
    const action = { name: "Yes, that is my board", run: found && (() => showStep(desk, "goal")) };
    return { status: checkStatus(shot), stage, action, below: <Help {...setup} /> };
  }
  const session = open(puzzleUnder(game, found));
  const shapes = session.layout.shapes.map((shape) => shapeNames[shape]?.toLowerCase() ?? "hexagon");
  const rules = `As before, the goal is ${goalName(session)}, and a press is: ${listed(shapes)}.`;
  const status = checkStatus(shot);
  const differ = () => {
    set({ ...shot, isNewGame: true });
    showStep(desk, "goal");
  };
  return {
    status: { ...status, detail: shot.reading?.error ? `${status.detail ?? ""} ${rules}` : rules },
    stage,
    action: { name: "Yes: solve it as before", run: () => desk.attempt(() => begin(desk, shot, found, game)) },
    below: (
      <>
        <Button once onClick={differ}>
          Yes, but its rules differ
        </Button>
        <Help {...setup} />
      </>
    ),
  };
}

/** A step waits for the answers to those before it. */
function paneOf(setup: Setup, step = ""): SetupPane {
  const { reading, found, goal, order } = setup.shot;
  if (!step || !reading || !found) return checkPane(setup);
  const known = Number(/^order-(\d+)$/.exec(step)?.[1]);
  if (step === "goal" || goal === undefined || known > order.length) return goalPane(setup, found);
  if (known > 0) return orderPane(setup, found, known);
  const isOrdered = order.length + 1 >= looksOf(setup.shot).length;
  return isOrdered ? pressPane(setup, found) : orderPane(setup, found, order.length);
}

function Steps({ desk, shot }: { desk: Desk; shot: Shot }) {
  const set = (next: Shot) => {
    desk.shot = next;
    desk.onChange?.();
  };
  const corners = shot.help.corners?.map((corner) => corner.map(Math.round).join()).join(" ");
  const search = useSearch(shot.reading ? undefined : { ...shot.help, corners }, (minflip, options, { signal }) =>
    minflip.background.read(shot.pixels, { ...options, ...{ signal } }),
  );
  const reading = search.value ?? (search.error === undefined ? undefined : { error: search.error });
  useLayoutEffect(() => {
    if (reading && !shot.reading) set({ ...shot, reading, found: foundIn(reading) });
  });
  const { status, stage, action, below } = paneOf({ desk, shot, set }, desk.place?.step);
  const isRefused = shot.reading?.error?.startsWith("corners");
  return (
    <div class="frame">
      <div class="top">
        <Heading desk={desk} />
        <Status {...status} {...(isRefused && { detail: sentence("the corners have crossed; drag them apart") })} />
      </div>
      <div class="stage" key={desk.place?.step}>
        {stage}
      </div>
      <div class="rest">
        {action ? (
          <Button kind="primary" disabled={!action.run} onClick={() => action.run?.()}>
            {action.name}
          </Button>
        ) : (
          <Button once onClick={() => history.back()}>
            Previous
          </Button>
        )}
        {below}
        <small class="keeping">The picture stays on this device, and no link holds it.</small>
      </div>
    </div>
  );
}

const Heading = ({ desk }: { desk: Desk }) => (
  <div class="heading">
    <h2>From a screenshot</h2>
    <Link class="change" href="./" onClick={() => desk.resume(desk.part)}>
      Cancel
    </Link>
  </div>
);

export function FromPicture({ desk }: { desk: Desk }) {
  const { shot } = desk;
  if (shot) return <Steps key={shot.pixels} {...{ desk, shot }} />;
  return (
    <section class="gallery">
      <Heading desk={desk} />
      <p>
        Choose a picture of your game, or paste or drop one here. It stays on this device, and a reload forgets it until
        it has an answer.
      </p>
      <PictureButton desk={desk} />
    </section>
  );
}
