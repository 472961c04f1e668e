// For a player in Solve whose game does something else than the page said.
import { Button } from "../../controls";
import type { Action } from "../../core/message";
import { Dialog, Opener } from "../../dialogs";
import { commit, type Page } from "../../page";
import type { Run } from "../../runs";
import { withPresses } from "../../session";
import { capital, moveName, times } from "../../words";
import { buttonStep, taughtDraft } from "./draft";
import { showStep } from "./lesson";

const name = "My game differs";

/** `shown` is the step that the page asks for now, which the player may have made and not yet ticked. */
export function Mend({ page, shown }: { page: Page; shown?: Run | undefined }) {
  const draft = taughtDraft(page);
  if (!draft) return null;
  const last = page.pressed.at(-1)?.move;
  const mend = (move?: number) => showStep(page, move === undefined ? "test" : buttonStep(move % draft.moves.length));
  if (!shown)
    return (
      <Button once onClick={() => mend(last)}>
        {name}
      </Button>
    );

  // It counts even if it jammed in the game: under the mended rule it jams here too.
  const made = (run: Run): Action => ({
    name: `${capital(moveName(page, run.move))}, ${times(run.count)}, as shown`,
    run: () => commit(page, withPresses(page, [...page.pressed, run])) && mend(run.move),
  });
  const ways = [
    made({ ...shown, count: 1 }),
    ...(shown.count > 1 ? [made(shown)] : []),
    ...(last === undefined
      ? []
      : [{ name: `${capital(moveName(page, last))}, already ticked`, run: () => mend(last) }]),
    { name: "Something else", run: () => mend() },
  ];
  return (
    <Opener name={name}>
      {(close) => <Dialog title="What did you just press, or try to, in your game?" ways={ways} onClose={close} />}
    </Opener>
  );
}
