// Clearing, pasting, sharing, saving and opening.
import { formatFragment } from "../address";
import { Button, useFlash } from "../controls";
import { HOLE } from "../core/types";
import { Opener } from "../dialogs";
import { urlOf } from "../history";
import { change, linkOf, type Page, settled } from "../page";
import { write } from "../session";
import { OpenFile, saveFile } from "./paste/files";
import { Paste } from "./paste/paste";
import { KeepingNote, Renaming, Save } from "./saving";

export function Share(page: Page) {
  const [label, flash] = useFlash("Copy link");
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(urlOf(formatFragment(linkOf(page))));
      flash("Link copied");
    } catch {
      flash("Copy the address bar");
    }
  };
  return <Button onClick={() => void copy()}>{label}</Button>;
}

export function BoardTools(page: Page) {
  const { desk, layout } = page;
  const fill = (last: boolean) => {
    const cells = layout.cellStates.map((count, cell) => (layout.cells[cell] === HOLE ? HOLE : last ? count - 1 : 0));
    change(page, () => ({ ...settled(page), board: write(page, cells) }));
  };
  return (
    <div class="tools">
      <Button onClick={() => fill(false)}>Clear</Button>
      <Button disabled={layout.counters} onClick={() => fill(true)}>
        Fill
      </Button>
      <Opener name="Paste">{(close) => <Paste desk={desk} page={page} onClose={close} />}</Opener>
    </div>
  );
}

export function PuzzleTools(page: Page) {
  const { desk, document } = page;
  const { name } = document;
  return (
    <>
      <div class="tools pairs">
        <Save {...page} />
        <Share {...page} />
        <Button once onClick={() => desk.attempt(() => saveFile(page))}>
          Save as a file
        </Button>
        <OpenFile desk={desk} page={page} />
        {name !== undefined && (
          <Opener name="Rename">{(close) => <Renaming desk={desk} name={name} onClose={close} />}</Opener>
        )}
      </div>
      <KeepingNote />
    </>
  );
}
