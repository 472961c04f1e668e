// Choosing a puzzle: one that the player has, a kind to set up, or a known one.
import { useMemo } from "preact/hooks";
import { formatFragment, type Puzzle } from "../address";
import { Picture, sample } from "../board/picture";
import { sceneOf } from "../board/scene";
import { Link } from "../controls";
import { core } from "../core/solver";
import type { Desk } from "../desk";
import { isMechanism, titleOf } from "../words";
import { OpenFile } from "./paste/files";
import { PictureButton } from "./picture/picture";
import { addressFor, Shelves } from "./shelves";
import { Kinds } from "./teach/kinds";

// In the gallery's order. A built-in puzzle that is not here comes last.
const blurbs = new Map([
  ["lights-out", "The classic, at any size. A press flips a cross."],
  ["turning-cubes", "Turn one and others turn too, as in many adventure games."],
  ["hexagon", "A press flips a hexagon and the six around it."],
  ["Hexagons in columns", "The same, with a flat side on top."],
  ["shapeshifter", "Lay each piece once, and clear the board."],
  ["Locked cells", "Some lights change, but cannot be pressed."],
  ["plate-lock", "Slide every pin to the middle."],
  ["Lock, in fewest slides", "A slide of any length counts as one."],
  ["counters", "Buttons add to numbers, which must reach their goals."],
  ["dials", "Linked dials that turn both ways."],
  ["rings", "Linked rings of four sizes."],
  ["lights-out-2000", "Each light has three states."],
  ["lights-out-mini", "Presses wrap around the edges."],
  ["flip-game", "Make them all white, or all black."],
  ["merlin", "Light all but the centre."],
  ["lights-out-cube", "Six faces, shown unfolded."],
  ["alien-tiles", "A press changes its row and column."],
  ["clocks", "Turn all nine hands to twelve."],
  ["xl25-knight", "A press flips a knight’s moves."],
  ["orbix", "Light a ball of twelve lamps."],
  ["orbix-2", "The same, pressing only lit lamps."],
  ["coin-game", "Turn whole lines of coins."],
  ["gale-berlekamp", "A switch for each row and column."],
]);

const variants: [name: string, puzzle: Puzzle][] = [
  ["Hexagons in columns", { press: "hex-columns", size: "3" }],
  ["Locked cells", { locked: "10001/00000/00000/00000/10001" }],
  ["Lock, in fewest slides", { puzzle: "plate-lock", fewest: "runs" }],
];

function knownPuzzles() {
  const order = [...blurbs.keys()];
  const rank = (key: string) => (order.includes(key) ? order.indexOf(key) : order.length);
  return [...variants, ...core("puzzles", {}).map((puzzle): [undefined, Puzzle] => [undefined, { puzzle }])]
    .map(([name, puzzle]) => {
      const layout = core("open", { address: puzzle });
      const cells = layout.counters ? layout.goalCells : layout.given ? layout.cells : sample(puzzle, layout);
      const scene = sceneOf(layout, puzzle);
      // An example comes with a board, and so opens at its answer.
      const edit = isMechanism(scene) || layout.counters || layout.pieces ? undefined : "board";
      return { key: name ?? puzzle.puzzle ?? "", title: titleOf(layout, puzzle, name), puzzle, edit, scene, cells };
    })
    .sort((a, b) => rank(a.key) - rank(b.key));
}

const Cancel = ({ onClick }: { onClick: () => void }) => (
  <Link class="change" href="./" onClick={onClick}>
    Cancel
  </Link>
);

export function Gallery({ desk }: { desk: Desk }) {
  const puzzles = useMemo(knownPuzzles, []);
  return (
    <section class="gallery">
      <div class="heading">
        <h2>Change the puzzle</h2>
        <Cancel onClick={() => desk.resume(desk.part)} />
      </div>
      <Shelves desk={desk} />
      <h2>Set up your own</h2>
      <PictureButton desk={desk} />
      <Kinds />
      <h2>Or pick a known puzzle</h2>
      <ul class="known">
        {puzzles.map(({ key, title, puzzle, edit, scene, cells }) => (
          <li key={key}>
            <a class="card" href={formatFragment(addressFor(desk, { ...puzzle, edit }))}>
              <Picture scene={scene} cells={cells} />
              <strong>{title}</strong>
              <small>{blurbs.get(key)}</small>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** The first screen of My puzzle. */
export function Start({ desk }: { desk: Desk }) {
  return (
    <section class="gallery">
      <div class="heading">
        <h2>What kind of puzzle is it?</h2>
        {!desk.document && desk.documentIn("teach") && <Cancel onClick={() => desk.resume("teach")} />}
      </div>
      <Kinds />
      <PictureButton desk={desk} />
      <Shelves desk={desk} />
      <OpenFile desk={desk} />
    </section>
  );
}
