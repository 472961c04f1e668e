// Saving a puzzle as a file, and opening one.
import { useRef, useState } from "preact/hooks";
import { startOf } from "../../address";
import { Button } from "../../controls";
import { messageOf, Question } from "../../core/message";
import { core, solver } from "../../core/solver";
import type { Desk } from "../../desk";
import type { Page } from "../../page";
import { takePicture } from "../../picture/arrivals";
import { titleOf } from "../../words";
import { Paste } from "./paste";
import { coloursComment } from "./readings";

// The whole file goes into the address, and browsers limit its length.
const maxFileBytes = 256 * 1024;

/** Its start, under its name. */
export function saveFile({ puzzle, layout, document: { name } }: Page) {
  if (layout.pieces?.length === 0) throw new Error("draw a piece first");
  const title = titleOf(layout, puzzle, name);
  const rules = core("save", { address: startOf(puzzle), title: name ?? (puzzle.puzzle ? "" : title) });
  const text = (puzzle.colours ? coloursComment(puzzle.colours) : "") + rules;
  const stem =
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "puzzle";
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  link.download = `${stem.slice(0, 60)}.toml`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Throws what is wrong with it, as the end of a sentence about the file. */
async function textIn(file: File): Promise<string> {
  if (file.size > maxFileBytes) throw new Error(`is too large for a puzzle file, at over ${maxFileBytes / 1024} KiB`);
  const buffer = await file.arrayBuffer().catch(() => Promise.reject(new Error("could not be read")));
  await solver;
  let text;
  try {
    text = core("decode", { bytes: [...new Uint8Array(buffer)] });
  } catch {
    text = "\0";
  }
  if (text.includes("\0")) throw new Error("is not a puzzle file, as it holds no text");
  if (text.trim() === "") throw new Error("is empty");
  return text;
}

export function OpenFile({ desk, page }: { desk: Desk; page?: Page }) {
  const input = useRef<HTMLInputElement>(null);
  const [opened, setOpened] = useState<{ name: string; text: string }>();
  const choose = () => {
    desk.tell(undefined);
    input.current?.click();
  };
  const read = (file: File) =>
    textIn(file).then(
      (text) => setOpened({ name: file.name, text }),
      (error: unknown) =>
        desk.tell(new Question(`“${file.name}” ${messageOf(error)}`, [{ name: "Choose another file", run: choose }])),
    );
  return (
    <>
      <Button once onClick={choose}>
        Open a file
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file?.type.startsWith("image/")) takePicture(desk, file);
          else if (file) void read(file);
          currentTarget.value = "";
        }}
      />
      {opened && <Paste desk={desk} page={page} file={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}
