import { useMemo } from "preact/hooks";
import { type Address, formatFragment, rulesOf } from "../address";
import { Picture, sample } from "../board/picture";
import { sceneOf } from "../board/scene";
import { trails } from "../history";
import { inSolve, type Page } from "../session";
import { isMechanism, titleOf } from "../words";
import { SavedList } from "./saved";
import { Kinds } from "./teach/kinds";

// In the gallery's order. A built-in puzzle that is not here comes last.
const blurbs = new Map([
  ["lights-out", "The classic, at any size. A press flips a cross."],
  ["turning-cubes", "Turn one and others turn too, as in many adventure games."],
  ["hexagon", "A press flips a hexagon and the six around it."],
  ["Locked cells", "Some lights change, but cannot be pressed."],
  ["plate-lock", "Slide every pin to the middle."],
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

const lockedCells: Address = { name: "Locked cells", locked: "10001/00000/00000/00000/10001" };

export function Gallery({ core }: Page) {
  const puzzles = useMemo(() => {
    const order = [...blurbs.keys()];
    const rank = (key: string) => (order.includes(key) ? order.indexOf(key) : order.length);
    return [lockedCells, ...core("puzzles", {}).map((puzzle): Address => ({ puzzle }))]
      .map((address) => {
        const layout = core("open", { address });
        const cells = layout.given ? layout.cells : sample(core, address, layout);
        return { key: address.puzzle ?? address.name ?? "", address, scene: sceneOf(layout, address.puzzle), cells };
      })
      .sort((a, b) => rank(a.key) - rank(b.key));
  }, [core]);
  // The puzzle is for the part that the player came from.
  const opened = (address: Address) =>
    trails.part === "play" ? { ...rulesOf(address), view: "play" } : inSolve(address);

  return (
    <section class="gallery">
      <SavedList opened={opened} />
      <div class="heading">
        <h2>Set up your own</h2>
        <a class="change" href={formatFragment(trails.last(trails.part) ?? {})}>
          Cancel
        </a>
      </div>
      <Kinds core={core} />
      <h2>Or pick a known puzzle</h2>
      <ul class="known">
        {puzzles.map(({ key, address, scene, cells }) => (
          <li key={key}>
            <a
              class="card"
              href={formatFragment(opened({ ...address, edit: isMechanism(scene) ? undefined : "board" }))}
            >
              <Picture scene={scene} cells={cells} />
              <strong>{titleOf(scene.layout, address)}</strong>
              <small>{blurbs.get(key)}</small>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
