import { type GenerateOptions, InputError, type Minflip } from "minflip";
import { useEffect, useState } from "preact/hooks";
import { optionsOf, rulesKey } from "../address";
import { type Answer, useAnswer } from "../answer";
import { hintMarks } from "../board/marks";
import { unlaid } from "../board/pieces";
import { Button, type Saying, Stepper } from "../controls";
import { type Search, useSearch } from "../core/search";
import { change, changeLevel, type Page } from "../page";
import { shapeOf, withPresses } from "../session";
import { puzzleIn } from "../store/documents";
import { newLevel, withNextLevel, withPreviousLevel } from "../store/levels";
import { capital, counted, goalName, presses, sentence } from "../words";
import { hint, PressBoard } from "./follow";
import { Frame, GoalCard, PuzzleCard, Searching } from "./frame";
import { Share } from "./tools";
import { obstacle } from "./verdict";

const randomSeed = () => Math.floor(Math.random() * 2 ** 32);
const hintsOf = ({ level }: Page) => level?.hints ?? 0;
const isWon = ({ layout, pressed, position }: Page) => position.wrong.length + unlaid(layout, pressed).length === 0;
const parOf = ({ result }: Answer) => (result?.status === "optimal" ? result.cost : undefined);

type LevelOptions = GenerateOptions & { par: number | undefined; seed: number };

// Each level tries one of these lists. With fewer symmetric levels than `enough`, New level would soon repeat itself.
const symmetries = [
  ["mirror", "turn"],
  ["mirror", "turn"],
  ["both", "mirror"],
  ["turn", "mirror"],
] as const;
const enough = { count: 6, time_limit: 0.25 };

async function symmetricLevel(minflip: Minflip, options: LevelOptions): Promise<string | undefined> {
  for (const symmetry of symmetries[options.seed % symmetries.length] ?? []) {
    try {
      const pack = await minflip.background.generate({ ...options, ...enough, symmetry });
      if (pack.length === enough.count) return pack[0]?.board;
    } catch (error) {
      if (!(error instanceof InputError)) throw error; // otherwise the outline has no such symmetry
    }
  }
  return undefined;
}

async function makeLevel(minflip: Minflip, options: LevelOptions, isGrid: boolean): Promise<string> {
  const symmetric = isGrid ? await symmetricLevel(minflip, options) : undefined;
  if (symmetric) return symmetric;
  const pack = await minflip.background.generate(options);
  if (pack[0]) return pack[0].board;
  const wanted = options.par === undefined ? "no level" : `no level of par ${options.par}`;
  if (pack.stopped) throw new Error(`${wanted} was found`);
  throw new Error(
    `this puzzle has ${wanted}${pack.largest_par === undefined ? "" : `; the largest par is ${pack.largest_par}`}`,
  );
}

function making({ state, error = "" }: Search<unknown>): Saying {
  if (state === "failed") return { tone: "bad", headline: "No level was made", detail: sentence(error) };
  return state === "stopped"
    ? { headline: "No level yet", detail: "A lower par is quicker to make." }
    : { headline: "Making a level…" };
}

function score(page: Page, level: Answer): Saying {
  const { layout, position } = page;
  if (level.result?.status === "unsolvable")
    return { ...obstacle(level), detail: "There is no solution. Start a new level." };
  const par = parOf(level);
  const count = layout.unitCosts ? presses(position.cost) : `cost ${position.cost}`;
  const hints = hintsOf(page);
  const help = hints > 0 ? counted(hints, "hint") : "no hints";
  if (layout.pieces) {
    if (isWon(page)) return { tone: "good", headline: "Solved!", detail: `Every piece is laid, with ${help}.` };
    const headline = `${position.cost} of ${counted(layout.pieces.length, "piece")} laid`;
    return { headline, detail: `Lay them all, to make it ${goalName(page)}. ${capital(help)} so far.` };
  }
  if (!isWon(page)) {
    const headline = capital(par === undefined ? count : `${count} · par ${par}`);
    return { headline, detail: `The goal is ${goalName(page)}. ${capital(help)} so far.` };
  }
  if (par === position.cost)
    return {
      tone: "good",
      headline: "Solved in par!",
      detail: `${capital(count)}, with ${help}. Nobody can do it in fewer.`,
    };
  const over = par === undefined ? "" : `, which is ${position.cost - par} over the par of ${par}`;
  return { tone: "good", headline: "Solved!", detail: `${capital(count)}${over}, with ${help}.` };
}

/** A star for solving it, one for par, and one for doing without hints. */
function Win({ page, level }: { page: Page; level: Answer }) {
  const stars = 1 + Number(parOf(level) === page.position.cost) + Number(hintsOf(page) === 0);
  useEffect(() => {
    if ("vibrate" in navigator) navigator.vibrate([40, 60, 40, 60, 120]);
  }, []);
  return (
    <div class="win" role="img" aria-label={`${stars} of 3 stars`}>
      {Array.from({ length: 28 }, (_, scrap) => (
        <i key={scrap} style={{ "--scrap": scrap, "--across": (scrap * 37) % 100 }} />
      ))}
      <div>
        {[1, 2, 3].map((star) => (
          <b key={star} class={star <= stars ? "earned" : ""} style={{ "--star": star }}>
            ★
          </b>
        ))}
      </div>
    </div>
  );
}

export function Play(given: Page) {
  // Par counts presses.
  const page = { ...given, puzzle: { ...given.puzzle, fewest: undefined } };
  const { desk, document, layout, pressed, level = newLevel("") } = page;
  const started = level.board !== undefined;
  const whole = useAnswer(page, [], started);
  const wayOn = useAnswer(page, pressed, started && pressed.length > 0 && page.hinted);
  const answer = pressed.length > 0 ? wayOn : whole;

  const [seed, setSeed] = useState(randomSeed);
  const hasPar = !layout.pieces && !layout.counters;
  const easyPar = Math.max(1, Math.min(5, Math.ceil(layout.moves.filter(Boolean).length / 3)));
  const par = hasPar ? (level.par ?? (whole.result?.cost || easyPar)) : undefined;
  const canMake = !started && layout.pieces?.length !== 0;
  const made = useSearch(canMake ? { ...optionsOf(shapeOf(page)), par, seed } : undefined, (minflip, options, hooks) =>
    makeLevel(minflip, { ...options, ...hooks }, layout.grid && hasPar),
  );
  useEffect(() => {
    if (made.value && !started) changeLevel(page, { ...level, board: made.value, par });
  });
  const nextLevel = (par: number | undefined) => {
    setSeed(randomSeed());
    desk.update((stored) => ({ ...stored, levels: withNextLevel(stored.levels, newLevel(level.rules, par)) }));
  };
  const previous = withPreviousLevel(document.levels, level.rules);
  const startAgain = () => change(page, () => withPresses(page, []));

  const won = started && isWon(page);
  const tip = hint(page, answer);
  const ask = () =>
    changeLevel(page, { ...level, hints: level.hints + 1, hinted: [...level.hinted, level.presses.now] });
  const onwards = layout.counters
    ? { name: "Play it again", run: startAgain }
    : { name: "Next level", run: () => nextLevel(par) };
  const waiting = canMake ? making(made) : { headline: "No pieces yet", detail: "Draw them in Solve." };
  const pane = {
    status: started ? (tip.status ?? score(page, whole)) : waiting,
    stage: (
      <div class={won ? "level won" : "level"}>
        <PressBoard page={page} marks={hintMarks(tip.run)} frozen={won || !started} />
        {won && <Win page={page} level={whole} />}
      </div>
    ),
    action: won ? onwards : { name: "Hint", run: started && !page.hinted ? ask : undefined },
  };
  const solving = desk.documentIn("solve");
  const solvesAnother = solving && rulesKey(puzzleIn(solving)) !== rulesKey(puzzleIn(document));
  return (
    <Frame page={page} top={<PuzzleCard {...page} />} pane={pane}>
      <div class="tools pairs">
        <Button disabled={pressed.length === 0} onClick={startAgain}>
          Start again
        </Button>
        <Share {...page} />
        {!layout.counters && (
          <>
            <Button
              once
              disabled={!previous}
              onClick={() => desk.update((stored) => ({ ...stored, levels: previous ?? stored.levels }))}
            >
              Previous level
            </Button>
            <Button once onClick={() => nextLevel(par)}>
              New level
            </Button>
          </>
        )}
      </div>
      {par !== undefined && (
        <section class="card">
          <Stepper name="Par" value={par} min={1} max={999_999} onChange={nextLevel} />
          <small>Par is the fewest presses that solve a level. Par earns a star, and so does taking no hints.</small>
        </section>
      )}
      <Searching search={started ? answer.search : made} />
      <GoalCard {...page} />
      {solvesAnother && (
        <Button once onClick={() => desk.visit({ part: "play", id: solving.id })}>
          Play the puzzle that is in Solve
        </Button>
      )}
    </Frame>
  );
}
