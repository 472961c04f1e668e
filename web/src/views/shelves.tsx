// The player's own puzzles: those that are saved by name, and all that were worked on.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type Address, formatFragment, puzzleOf, rulesOf } from "../address";
import { Picture } from "../board/picture";
import { Button, Link } from "../controls";
import { messageOf, Question } from "../core/message";
import type { Desk } from "../desk";
import { linkTo } from "../page";
import { total } from "../runs";
import { salvage } from "../session";
import { allDocuments, type Document, isTouched, puzzleIn, removeDocument, writeDocument } from "../store/documents";
import { isPlayed } from "../store/levels";
import { deleteSaved, haveSameStart, savedPuzzles } from "../store/saved";
import { presses, sentence, summary, titleOf } from "../words";
import { Renaming, saveAs } from "./saving";

const fewRecent = 3;
const moreRecent = 12;
const maxPictured = 400;

/** A puzzle that is picked in the gallery is for the part that the player came from. */
const isForPlay = (desk: Desk) => desk.place?.part === "puzzles" && desk.part === "play";

export function addressFor(desk: Desk, address: Address): Address {
  if (address.view === "teach") return address;
  return isForPlay(desk) ? { ...rulesOf(address), name: address.name, view: "play" } : desk.inSolve(address);
}

function reopen(desk: Desk, document: Document) {
  const { id, lesson, puzzle, levels } = document;
  const wasOnlyPlayed = puzzle.undo.length === 0 && levels.some(isPlayed);
  if (lesson) desk.visit({ part: "teach", step: lesson.seen?.findLast((step) => step !== "test"), id });
  else if (isForPlay(desk) || wasOnlyPlayed) desk.visit({ part: "play", id });
  else desk.solve(id);
}

/** What is deleted keeps its row for now, so that it can be put back and the others do not move. */
function useShelf<Item>(stored: Item[], keyOf: (item: Item) => string) {
  const [gone, setGone] = useState<{ item: Item; place: number }[]>([]);
  const rows = stored.map((item) => ({ item, isGone: false }));
  for (const { item, place } of gone.toSorted((a, b) => a.place - b.place))
    rows.splice(place, 0, { item, isGone: true });
  return {
    rows: rows.map((row) => ({ ...row, key: `${keyOf(row.item)} ${String(row.isGone)}` })),
    markGone: (item: Item) => setGone([...gone, { item, place: rows.findIndex((row) => row.item === item) }]),
    markBack: (item: Item) => setGone((all) => all.filter((other) => other.item !== item)),
  };
}

interface RowProps {
  name: string;
  isGone: boolean;
  href: string;
  onOpen: () => void;
  onToggle: () => void;
  onRename?: () => void;
  children: ComponentChildren;
}

function Row({ name, isGone, href, onOpen, onToggle, onRename, children }: RowProps) {
  const verb = isGone ? "Put back" : "Delete";
  return (
    <li>
      {isGone ? (
        <s class="card">{children}</s>
      ) : (
        <Link class="card" href={href} onClick={onOpen}>
          {children}
        </Link>
      )}
      {onRename && (
        <Button once disabled={isGone} label={`Rename ${name}`} onClick={onRename}>
          Rename
        </Button>
      )}
      <Button once label={`${verb} ${name}`} onClick={onToggle}>
        {verb}
      </Button>
    </li>
  );
}

function Saved({ desk, saved, documents }: { desk: Desk; saved: Address[]; documents: Document[] }) {
  const { rows, markGone, markBack } = useShelf(saved, ({ name = "" }) => name);
  const [renaming, setRenaming] = useState<string>();
  const openSaved = (address: Address) => {
    const asSaved = () => desk.begin(addressFor(desk, address));
    const latest = documents.find(({ name }) => name === address.name);
    // A save spells out a board that the document leaves to its rules.
    if (!latest || haveSameStart({ board: address.board, ...puzzleIn(latest) }, address)) {
      asSaved();
      return;
    }
    throw new Question(`you have changed “${address.name ?? ""}” since it was saved. Which do you want?`, [
      { name: "With my changes", run: () => reopen(desk, latest) },
      { name: "As it was saved", run: asSaved },
    ]);
  };
  const toggle = (address: Address, isGone: boolean) => {
    const { name = "" } = address;
    const onSaved = () => {
      markBack(address);
      desk.tell(undefined);
    };
    if (isGone) {
      saveAs(address, name, onSaved);
      return;
    }
    deleteSaved(name);
    markGone(address);
    desk.refresh();
  };
  if (rows.length === 0) return null;
  return (
    <>
      <h2>Saved on this device</h2>
      <ul class="saved">
        {rows.map(({ item: address, isGone, key }) => (
          <Row
            key={key}
            name={address.name ?? ""}
            isGone={isGone}
            href={formatFragment(addressFor(desk, address))}
            onOpen={() => desk.attempt(() => openSaved(address))}
            onToggle={() => desk.attempt(() => toggle(address, isGone))}
            onRename={() => setRenaming(address.name)}
          >
            <strong>{address.name}</strong>
          </Row>
        ))}
      </ul>
      {renaming !== undefined && <Renaming desk={desk} name={renaming} onClose={() => setRenaming(undefined)} />}
    </>
  );
}

function RecentRow({
  desk,
  document,
  ...row
}: { desk: Desk; document: Document } & Pick<RowProps, "isGone" | "onToggle">) {
  const { session } = salvage(puzzleIn(document));
  const { puzzle, layout, pressed, position } = session;
  const title = titleOf(layout, puzzle, document.name);
  const when = new Date(document.used).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  const progress = document.lesson ? "being taught" : pressed.length > 0 && `${presses(total(pressed))} made`;
  const href = linkTo(document, document.lesson ? "teach" : desk.modeOf(document));
  return (
    <Row name={`${title} of ${when}`} href={href} onOpen={() => reopen(desk, document)} {...row}>
      {layout.cells.length <= maxPictured && <Picture scene={session} cells={position.cells} />}
      <span>
        <strong>
          <span class="unseen">Go on with </span>
          {title}
        </strong>
        <small>{[summary(session), progress, when].filter(Boolean).join(" · ")}</small>
      </span>
    </Row>
  );
}

function Recent({ desk, documents }: { desk: Desk; documents: Document[] }) {
  const { rows, markGone, markBack } = useShelf(documents, ({ id }) => id);
  const [count, setCount] = useState(fewRecent);
  const toggle = (document: Document, isGone: boolean) => {
    if (isGone) writeDocument(document);
    else removeDocument(document.id);
    (isGone ? markBack : markGone)(document);
    desk.refresh();
  };
  if (rows.length === 0) return null;
  return (
    <>
      <h2>Go on with</h2>
      <ul class="saved recent">
        {rows.slice(0, count).map(({ item: document, isGone, key }) => (
          <RecentRow key={key} {...{ desk, document, isGone }} onToggle={() => toggle(document, isGone)} />
        ))}
        {rows.length > count && (
          <li>
            <Button once onClick={() => setCount(count + moreRecent)}>
              Show older ones
            </Button>
          </li>
        )}
      </ul>
    </>
  );
}

/** Those with work in them or a board, less any that is just what a saved puzzle or a newer document is. */
function worthListing(documents: Document[], saved: Address[]): Document[] {
  const listed = new Set(saved.map((address) => formatFragment(puzzleOf(address)) + (address.name ?? "")));
  return documents.filter((document) => {
    const key = document.puzzle.now + (document.name ?? "");
    const isCopy = listed.has(key);
    listed.add(key);
    if (document.levels.some(isPlayed)) return true;
    return isCopy ? false : isTouched(document) || (puzzleIn(document).board !== undefined && !document.lesson);
  });
}

export function Shelves({ desk }: { desk: Desk }) {
  let saved: Address[] = [];
  let problem;
  try {
    saved = savedPuzzles();
  } catch (error) {
    problem = messageOf(error);
  }
  const documents = allDocuments();
  return (
    <>
      {problem && <p>{sentence(problem)}</p>}
      <Saved {...{ desk, saved, documents }} />
      <Recent desk={desk} documents={worthListing(documents, saved)} />
    </>
  );
}
