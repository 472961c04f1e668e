import { type GenerateOptions, InputError, type Minflip } from "minflip";
import { useEffect, useState } from "preact/hooks";
import { optionsOf, rulesOf, sameRules } from "../address";
import { type Answer, useAnswer } from "../answer";
import { hintMarks } from "../board/marks";
import { Button, type Saying, sentence, Stepper } from "../controls";
import { type Search, useSearch } from "../core/search";
import { trails } from "../history";
import { type Page, shapeOf } from "../session";
import { capital, counted, goalName, presses } from "../words";
import { hint, PressBoard } from "./follow";
import { Frame, GoalCard, PuzzleCard, Searching } from "./frame";
import { Share } from "./tools";
import { obstacle } from "./verdict";

const randomSeed = () => Math.floor(Math.random() * 2 ** 32);
const hintsOf = ({ address }: Page) => Number(address.hints ?? address.hint ?? 0);
const parOf = ({ result }: Answer) => (result?.status === "optimal" ? result.cost : undefined);

type LevelOptions = GenerateOptions & { par: number; seed: number };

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
  const wanted = `no level of par ${options.par}`;
  if (pack.stopped) throw new Error(`${wanted} was found`);
  throw new Error(
    `this puzzle has ${wanted}${pack.largest_par === undefined ? "" : `; the largest par is ${pack.largest_par}`}`,
  );
}

function making({ state, error = "" }: Search<unknown>): Saying {
  if (state === "failed") return { tone: "bad", headline: "Try another par", detail: sentence(error) };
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
  if (position.wrong.length > 0) {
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

export function Play(page: Page) {
  const { minflip, address, layout, pressed, position, go } = page;
  const started = address.board !== undefined;
  const level = useAnswer(page, [], started);
  const wayOn = useAnswer(page, pressed, started && pressed.length > 0 && address.hint !== undefined);
  const answer = pressed.length > 0 ? wayOn : level;

  const [seed, setSeed] = useState(randomSeed);
  const easyPar = Math.min(5, Math.ceil(layout.moves.filter(Boolean).length / 3));
  const par = Number(address.par ?? (level.result?.cost || Math.max(1, easyPar)));
  const made = useSearch(started ? undefined : { ...optionsOf(shapeOf(page)), par, seed }, (options, hooks) =>
    makeLevel(minflip, { ...options, ...hooks }, layout.grid),
  );
  const board = made.value;
  useEffect(() => {
    if (!board) return;
    go({ ...address, board, pressed: undefined }, "replace");
    setSeed(randomSeed());
  }, [board, address, go]);
  const newLevel = (par: number) => {
    setSeed(randomSeed());
    go({ ...shapeOf(page), view: "play", par: String(par) }, "tap");
  };

  const won = started && position.wrong.length === 0;
  const tip = hint(page, answer);
  const ask = () => go({ ...address, hint: "1", hints: String(hintsOf(page) + 1) }, "replace");
  const solving = trails.last("solve");
  const pane = {
    status: started ? (tip.status ?? score(page, level)) : making(made),
    stage: (
      <div class={won ? "level won" : "level"}>
        <PressBoard page={page} marks={hintMarks(tip.move)} frozen={won || !started} />
        {won && <Win page={page} level={level} />}
      </div>
    ),
    action: won
      ? { name: "Next level", run: () => newLevel(par) }
      : { name: "Hint", run: started && !address.hint ? ask : undefined },
  };
  return (
    <Frame page={page} top={<PuzzleCard {...page} />} pane={pane}>
      <div class="tools">
        <Button
          disabled={pressed.length === 0}
          onClick={() => go({ ...address, pressed: undefined, hint: undefined }, "tap")}
        >
          Restart
        </Button>
        <Button once onClick={() => newLevel(par)}>
          New level
        </Button>
        <Share />
      </div>
      <section class="card">
        <Stepper name="Par" value={par} min={1} max={999_999} onChange={newLevel} />
        <small>Par is the fewest presses that solve a level. Par earns a star, and so does taking no hints.</small>
      </section>
      <Searching search={started ? answer.search : made} />
      <GoalCard {...page} />
      {solving && !sameRules({ ...solving, size: address.size, mask: address.mask }, address) && (
        <Button once onClick={() => go({ ...rulesOf(solving), view: "play" })}>
          Play the puzzle that is in Solve
        </Button>
      )}
    </Frame>
  );
}
