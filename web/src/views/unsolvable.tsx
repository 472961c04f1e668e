import { puzzleOf } from "../address";
import type { Mark } from "../board/marks";
import { Picture } from "../board/picture";
import { Button } from "../controls";
import type { Result } from "../core/types";
import { editCell, here, type Page } from "../session";
import { capital, cellName, stateName } from "../words";

function proofMarks({ layout }: Page, { certificate = [] }: Result): Map<number, Mark> {
  const marks = new Map<number, Mark>();
  certificate.forEach((weight, cell) => {
    const badge = layout.states > 2 ? `×${weight}` : "";
    if (weight !== 0) marks.set(cell, { kind: "proof", badge, said: `marked ${badge}`.trim() });
  });
  return marks;
}

function reason(page: Page, { certificate = [] }: Result): string {
  const { states, goal, symbols } = page.layout;
  const marked = certificate.filter(Boolean).length;
  if (marked === 0) return "Only some presses are allowed at a time, and no order of them reaches the goal.";
  if (states === 2 && marked === 1) return "The marked cell is wrong, and no press changes it.";
  if (states === 2) {
    const need = goal === "uniform" ? "to match the rest, " : "";
    return `Every press changes an even number of the marked cells, but ${need}an odd number of them must change.`;
  }
  const plain = symbols.length === 0 && page.faces[0]?.angle === undefined;
  const value = plain ? "number" : `steps from ${stateName(page, 0)}`;
  return (
    `Add up each marked cell’s ${value} times its mark: no press changes what is left over when that sum is ` +
    `divided by ${states}, and the goal leaves a different amount.`
  );
}

export function Unsolvable({ page, result }: { page: Page; result: Result }) {
  const { slips } = result;
  return (
    <>
      <section class="card">
        <h2>Why not?</h2>
        <p>{reason(page, result)}</p>
        {!page.layout.ordered && (
          <Button kind="primary" onClick={() => page.go({ ...here(page), closest: "1" })}>
            Get as close as possible
          </Button>
        )}
      </section>
      <section class="card">
        <h2>Copied it from a game?</h2>
        {slips.length === 0 ? (
          <p>No single slip was found to explain it. Check the board, and that the rules are your game’s.</p>
        ) : (
          <>
            <p>One cell may be wrong. Any one of these, marked ?, makes the board solvable.</p>
            <div class="slips">
              {slips.map(([cell, state]) => (
                <Button key={`${cell} ${state}`} onClick={() => editCell(page, cell, state)}>
                  {capital(cellName(page, cell))} should be {stateName(page, state)}
                </Button>
              ))}
            </div>
          </>
        )}
      </section>
    </>
  );
}

/** The certificate, with a question mark on each likely slip. */
export function unsolvableMarks(page: Page, result: Result): Map<number, Mark> {
  const marks = proofMarks(page, result);
  for (const [cell] of result.slips) {
    const proof = marks.get(cell);
    const said = [proof?.said, "may be a slip"].filter(Boolean).join(", ");
    marks.set(cell, { kind: proof ? "proof" : "slip", badge: `${proof?.badge ?? ""} ?`.trim(), said });
  }
  return marks;
}

export function Closest({ page, moves }: { page: Page; moves: number[] }) {
  const { cells, wrong } = page.core("press", { address: puzzleOf(page.address), moves });
  const names = wrong.slice(0, 8).map((cell) => cellName(page, cell));
  return (
    <section class="card pictured">
      <Picture scene={page} cells={cells} crossed={wrong} name={`The closest board. Left wrong: ${names.join("; ")}`} />
      <div>
        <h2>The closest board</h2>
        <p>Press the rings to get here. What is crossed out stays wrong.</p>
        <Button onClick={() => page.go(here(page))}>Why no closer?</Button>
      </div>
    </section>
  );
}
