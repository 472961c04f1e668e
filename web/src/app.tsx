import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Part } from "./address";
import { Button, Link, Status } from "./controls";
import { NotLoaded } from "./core/early";
import { messageOf } from "./core/message";
import { isLoaded } from "./core/solver";
import type { Desk } from "./desk";
import { Notice } from "./dialogs";
import { linkOf, linkTo, type Page, pageOf } from "./page";
import { steady } from "./steady";
import { Gallery, Start } from "./views/gallery";
import { FromPicture } from "./views/picture/picture";
import { Play } from "./views/play";
import { Solve } from "./views/solve";
import { Teach } from "./views/teach/teach";
import { sentence, titleOf } from "./words";

const parts = [
  ["solve", "Solve", Solve],
  ["play", "Play", Play],
  ["teach", "My puzzle", Teach],
] as const;

function PartLink({ desk, part, name }: { desk: Desk; part: Part; name: string }) {
  const current = part === desk.place?.part;
  const document = desk.documentIn(part);
  return (
    <Link
      href={linkTo(document, part === "solve" ? desk.modeOf(document) : part)}
      current={current}
      onClick={() => current || desk.attempt(() => desk.resume(part))}
    >
      {name}
    </Link>
  );
}

/** Whatever goes wrong in drawing a puzzle, the player has a way on. */
export function Guard({ children }: { children: ComponentChildren }) {
  const [error, reset] = useErrorBoundary() as [unknown, () => void];
  useEffect(() => {
    addEventListener("popstate", reset);
    return () => removeEventListener("popstate", reset);
  }, [reset]);
  if (!error) return <>{children}</>;
  return (
    <main class="loading">
      <p role="alert">{sentence(`this puzzle cannot be shown: ${messageOf(error)}`)}</p>
      <a class="card" href="#view=puzzles">
        Pick another puzzle
      </a>
    </main>
  );
}

/** Nothing where there is no document, or only the solver can read it. */
function pageOn(desk: Desk): Page | undefined {
  try {
    return desk.place && desk.document && pageOf(desk, desk.document, desk.place);
  } catch (error) {
    if (error instanceof NotLoaded) return undefined;
    throw error;
  }
}

function Section({ desk, page }: { desk: Desk; page: Page | undefined }) {
  const View = parts.find(([part]) => part === desk.place?.part)?.[2];
  if (page && View) return <View key={page.document.id} {...page} />;
  if (desk.place?.part === "picture") return <FromPicture desk={desk} />;
  if (!isLoaded())
    return <Status headline="Loading the solver…" detail="It is fetched once, and then works offline." />;
  return desk.place?.part === "teach" ? <Start desk={desk} /> : <Gallery desk={desk} />;
}

export function App({ desk }: { desk: Desk }) {
  const [, redraw] = useState({});
  desk.onChange = () => redraw({});
  const { place, notice, leftLesson } = desk;
  const page = pageOn(desk);

  const main = useRef<HTMLElement>(null);
  const screen = place && [place.part, place.id, place.step, place.part === "solve" && !place.edit].join();
  const lastScreen = useRef(screen);
  useLayoutEffect(() => {
    if (page) desk.showLink(linkOf(page));
    else if (place && !desk.document) desk.showLink({ view: place.part });
    document.title = page ? `${titleOf(page.layout, page.puzzle, page.document.name)} · minflip` : "minflip";
    const isNew = lastScreen.current !== screen;
    steady(isNew);
    // When the control that had the focus is gone, a keyboard goes on from the top of what replaced it.
    if (isNew && lastScreen.current && document.activeElement === document.body)
      main.current?.focus({ preventScroll: true });
    lastScreen.current = screen;
  });

  return (
    <>
      <header>
        <h1>
          <img src="icon.svg" alt="" width={30} height={30} />
          minflip
        </h1>
        <nav aria-label="What to do">
          {parts.map(([part, name]) => (
            <PartLink key={part} {...{ desk, part, name }} />
          ))}
        </nav>
      </header>
      <main ref={main} tabIndex={-1} data-loading={!isLoaded() || undefined}>
        {notice && (
          <Notice notice={notice} take={({ run }) => desk.attempt(run)} onClose={() => desk.tell(undefined)} />
        )}
        {page?.problem && (
          <p class="refusal" role="alert">
            Part of this puzzle cannot be read, and is left out. {sentence(page.problem)}
          </p>
        )}
        {leftLesson && (
          <div class="refusal earlier">
            <p role="alert">This is an earlier puzzle. The one in My puzzle is not finished.</p>
            <Button once onClick={() => desk.visit(leftLesson)}>
              Go on teaching it
            </Button>
          </div>
        )}
        <Section desk={desk} page={page} />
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
