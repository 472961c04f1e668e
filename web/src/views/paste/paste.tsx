import { useRef, useState } from "preact/hooks";
import { Field } from "../../controls";
import type { Desk } from "../../desk";
import { Dialog, stay } from "../../dialogs";
import type { Page } from "../../page";
import { isGameId, takeText } from "./readings";

interface Props {
  desk: Desk;
  page: Page | undefined;
  /** One that could not be opened as it is. */
  file?: { name: string; text: string };
  onClose: () => void;
}

export function Paste({ desk, page, file, onClose }: Props) {
  const [text, setText] = useState(file?.text ?? "");
  const box = useRef<HTMLDivElement>(null);
  const select = (line: number | undefined) => {
    const area = box.current?.querySelector("textarea");
    if (area) {
      const lines = area.value.split("\n");
      const start = lines.slice(0, (line ?? 1) - 1).reduce((sum, { length }) => sum + length + 1, 0);
      area.focus();
      area.setSelectionRange(start, line ? start + (lines[line - 1]?.length ?? 0) : area.value.length);
      area.scrollTop = (((line ?? 1) - 2) * area.scrollHeight) / lines.length;
    }
    throw stay;
  };
  const action = { name: file ? "Open it" : "Use this board", run: () => takeText({ desk, page, select }, text) };
  return (
    <Dialog title={file?.name ?? "Paste a board"} action={action} actsAtOnce={file !== undefined} onClose={onClose}>
      <div ref={box}>
        <Field
          name={file ? "What the file holds" : "One row a line, a link, or a game ID from Simon Tatham’s Flip"}
          rows={6}
          example={page?.layout.board.replaceAll("/", "\n")}
          value={text}
          onInput={setText}
        />
      </div>
      {page && isGameId(page) && (
        <small>A plain board is read as Lights Out, and not by the rules of the last ID.</small>
      )}
    </Dialog>
  );
}
