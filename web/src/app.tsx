import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary, useMemo, useRef } from "preact/hooks";
import { type Address, formatFragment, type Part, partOf } from "./address";
import { Problem, sentence } from "./controls";
import { messageOf } from "./core/message";
import type { Minflip } from "minflip";
import type { Core } from "./core/types";
import { trails, useFragment } from "./history";
import { openFragment, type Page, shapeOf } from "./session";
import { Gallery } from "./views/gallery";
import { Play } from "./views/play";
import { Solve } from "./views/solve";
import { Teach } from "./views/teach/teach";
import { titleOf } from "./words";

const parts = [
  ["solve", "Solve", Solve],
  ["play", "Play", Play],
  ["teach", "My puzzle", Teach],
] as const;

/** Each part opens as it was left. The first time, it takes the puzzle that is on the screen. */
function Tab({ page, part, name }: { page: Page; part: Part; name: string }) {
  const current = part === partOf(page.address);
  const first = (): Address => {
    if (part === "teach") return { view: part };
    const unfinished = partOf(page.address) === "teach" && !page.address.mend;
    return { ...(!unfinished && shapeOf(page)), ...(part === "play" ? { view: part } : { edit: "board" }) };
  };
  return (
    <a
      href={formatFragment(trails.last(part) ?? first())}
      aria-current={current ? "page" : undefined}
      onClick={(event) => {
        if (current) event.preventDefault();
      }}
    >
      {name}
    </a>
  );
}

/** Whatever goes wrong in drawing an address, the player has a way on. */
export function Guard({ children }: { children: ComponentChildren }) {
  const [error, reset] = useErrorBoundary() as [unknown, () => void];
  useEffect(() => {
    addEventListener("hashchange", reset);
    return () => removeEventListener("hashchange", reset);
  }, [reset]);
  if (!error) return <>{children}</>;
  return (
    <main class="loading">
      <p role="alert">{sentence(`this address cannot be shown: ${messageOf(error)}`)}</p>
      <a class="card" href="#view=puzzles">
        Pick another puzzle
      </a>
    </main>
  );
}

export function App({ minflip }: { minflip: Minflip }) {
  const core = minflip.call as Core;
  const [fragment, go] = useFragment();
  const page: Page = useMemo(
    () => ({ ...openFragment(core, fragment), core, minflip, go }),
    [core, minflip, go, fragment],
  );
  const { address, layout, problems } = page;
  const Section = parts.find(([part]) => part === partOf(address))?.[2] ?? Gallery;
  const title = titleOf(layout, address);

  useEffect(() => {
    document.title = `${title} · minflip`;
  }, [title]);

  // When the control that had the focus is gone, a keyboard goes on from the top of what replaced it.
  const main = useRef<HTMLElement>(null);
  const first = useRef(true);
  useEffect(() => {
    if (!first.current && document.activeElement === document.body) main.current?.focus({ preventScroll: true });
    first.current = false;
  }, [fragment]);
  useEffect(() => {
    scrollTo(0, 0);
  }, [Section]);

  return (
    <>
      <header>
        <h1>
          <img src="icon.svg" alt="" width={30} height={30} />
          minflip
        </h1>
        <nav aria-label="What to do">
          {parts.map(([part, name]) => (
            <Tab key={part} {...{ page, part, name }} />
          ))}
        </nav>
      </header>
      <main ref={main} tabIndex={-1}>
        <Problem
          text={
            problems[0] && ["Part of this address could not be used.", ...problems.slice(0, 3).map(sentence)].join(" ")
          }
        />
        <Section {...page} />
      </main>
      <footer>
        <p id="keys">On a keyboard, the arrow keys move over the board, Space taps, and a digit sets a cell.</p>
        <p>
          Everything is worked out on your device, and nothing is sent anywhere. <a href="licences.txt">Licences</a>
        </p>
      </footer>
    </>
  );
}
