// Saving a puzzle's start by name, and renaming it.
import { useEffect, useState } from "preact/hooks";
import { type Address, startOf } from "../address";
import { Field, useFlash } from "../controls";
import { Question } from "../core/message";
import type { Desk } from "../desk";
import { Dialog, Opener } from "../dialogs";
import type { Page } from "../page";
import { allDocuments, documentOf, writeDocument } from "../store/documents";
import { askToKeep } from "../store/records";
import { freeName, haveSameStart, renameSaved, savedAs, savePuzzle } from "../store/saved";

const maxNameLength = 60;

function checked(typed: string): string {
  const name = typed.trim();
  if (name === "") throw new Error("give it a name first");
  if (name.length > maxNameLength) throw new Error(`a name has up to ${maxNameLength} letters`);
  return name;
}

/** Asks first if the name is another puzzle's by now. One that is replaced stays among the recent puzzles. */
export function saveAs(address: Address, name: string, onSaved: (name: string) => void) {
  const save = (name: string) => {
    savePuzzle({ ...address, name });
    askToKeep();
    onSaved(name);
  };
  const other = savedAs(name);
  if (!other || haveSameStart(other, address)) {
    save(name);
    return;
  }
  const replace = () => {
    writeDocument(documentOf({ ...(savedAs(name) ?? other), name: `${name} (replaced)` }));
    save(name);
  };
  throw new Question(`“${name}” is saved already, and differs from this one. Replace it?`, [
    { name: `Keep both: save this as “${freeName(name)}”`, run: () => save(freeName(name)) },
    { name: "Replace it", run: replace },
  ]);
}

interface NamingProps {
  title: string;
  action: string;
  name: string | undefined;
  onName: (name: string) => void;
  onClose: () => void;
}

function Naming({ title, action, name = "", onName, onClose }: NamingProps) {
  const [typed, setTyped] = useState(name);
  return (
    <Dialog title={title} action={{ name: action, run: () => onName(checked(typed)) }} onClose={onClose}>
      <Field name="Name" example="Chest in the old mine" value={typed} onInput={setTyped} />
      <small>You will find it under Change.</small>
    </Dialog>
  );
}

/** The start, however far the player has gone. A lesson opens at its step. */
function kept({ puzzle, layout, document, screen }: Page): Address {
  const start = startOf({ ...puzzle, board: layout.given || !document.lesson ? layout.board : undefined });
  return document.lesson ? { ...start, view: "teach", step: screen.step } : start;
}

export function Save(page: Page) {
  const { desk, document } = page;
  const [label, flash] = useFlash("Save by name");
  const onSaved = (name: string) => {
    desk.update((stored) => ({ ...stored, name }));
    flash("Saved");
  };
  return (
    <Opener name={label}>
      {(close) => (
        <Naming
          title="Save on this device"
          action="Save it"
          name={document.name}
          onName={(name) => saveAs(kept(page), name, onSaved)}
          onClose={close}
        />
      )}
    </Opener>
  );
}

/** Renames a saved puzzle, and the documents that were opened from it. */
export function Renaming({ desk, name, onClose }: { desk: Desk; name: string; onClose: () => void }) {
  const rename = (next: string) => {
    if (next !== name && savedAs(next)) {
      const free = freeName(next);
      throw new Question(`“${next}” is saved already`, [{ name: `Call it “${free}”`, run: () => rename(free) }]);
    }
    if (savedAs(name)) renameSaved(name, next);
    for (const document of allDocuments()) if (document.name === name) writeDocument({ ...document, name: next });
    desk.refresh();
  };
  return <Naming title={`Rename “${name}”`} action="Rename it" name={name} onName={rename} onClose={onClose} />;
}

/** No call can promise that a browser keeps anything, but it may say that it means to. */
export function KeepingNote() {
  const [lasts, setLasts] = useState(false);
  useEffect(() => {
    if ("storage" in navigator) navigator.storage.persisted().then(setLasts, console.warn);
  }, []);
  return (
    <small class="keeping">
      {lasts
        ? "This browser keeps your puzzles until you clear its data. A link or a file outlasts that."
        : "A browser may clear saved puzzles, as Safari does after a week away. To keep one, copy its link, save it as a file, or add this page to the Home Screen."}
    </small>
  );
}
