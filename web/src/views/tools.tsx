// Clearing, pasting, sharing, saving and opening.
import { useRef, useState } from "preact/hooks";
import { type Address, rulesOf } from "../address";
import { Button, Dialog, Field, Problem, useFlash } from "../controls";
import { HOLE } from "../core/types";
import { here, inSolve, open, type Page, settled, write } from "../session";
import { titleOf } from "../words";
import { useAttempt } from "./attempt";
import { Save } from "./saved";

// The whole file goes into the address, and browsers limit its length.
const maxFileBytes = 256 * 1024;

export function Share() {
  const [label, flash] = useFlash("Copy link");
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(location.href);
      flash("Link copied");
    } catch {
      flash("Copy the address bar");
    }
  };
  return <Button onClick={() => void copy()}>{label}</Button>;
}

/** A game ID's rules are those of its one board. */
const isGameId = ({ address, layout }: Page) => address.rules !== undefined && !address.name && layout.title === "Flip";

/** A pasted board brings its own size and holes, where the puzzle allows that. */
function pasted(page: Page, board: string): Address {
  const { core, address } = page;
  if (board.trim() === "") throw new Error("paste a board first");
  const rules = isGameId(page) ? {} : rulesOf(address);
  const under = (rules: Address) => {
    core("vet", { address: rules, text: board });
    return open(core, { ...rules, board }).address;
  };
  try {
    return under(rules);
  } catch {
    return under({ ...rules, size: undefined, mask: undefined, locked: undefined });
  }
}

function Paste({ page, onClose }: { page: Page; onClose: () => void }) {
  const [text, setText] = useState("");
  return (
    <Dialog
      title="Paste a board"
      action="Use this board"
      onAction={() => page.go(inSolve(pasted(page, text)))}
      onClose={onClose}
    >
      <Field
        name="One row a line, or a game ID from Simon Tatham’s Flip"
        rows={7}
        example={page.layout.board.replaceAll("/", "\n")}
        value={text}
        onInput={setText}
      />
      {isGameId(page) && <small>A plain board is read as Lights Out, and not by the rules of the last ID.</small>}
    </Dialog>
  );
}

export function BoardTools(page: Page) {
  const { layout, go } = page;
  const [pasting, setPasting] = useState(false);
  const fill = (last: boolean) => {
    const cells = layout.cellStates.map((count, cell) => (layout.cells[cell] === HOLE ? HOLE : last ? count - 1 : 0));
    go({ ...settled(page), board: write(page, cells) }, "tap");
  };
  return (
    <div class="tools">
      <Button onClick={() => fill(false)}>Clear</Button>
      <Button onClick={() => fill(true)}>Fill</Button>
      <Button once onClick={() => setPasting(true)}>
        Paste
      </Button>
      {pasting && <Paste page={page} onClose={() => setPasting(false)} />}
    </div>
  );
}

function download(name: string, text: string) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function OpenFile(page: Page) {
  const [refusal, attempt] = useAttempt(page);
  const input = useRef<HTMLInputElement>(null);
  const read = async (file: File) => {
    const buffer = await file
      .slice(0, maxFileBytes)
      .arrayBuffer()
      .catch(() => undefined);
    attempt(() => {
      if (!buffer) throw new Error("the file could not be read");
      if (file.size > maxFileBytes) throw new Error(`this page opens files of up to ${maxFileBytes / 1024} KiB`);
      const rules = page.core("decode", { bytes: [...new Uint8Array(buffer)] });
      if (rules.trim() === "") throw new Error("the file is empty");
      return inSolve({ rules, edit: page.core("open", { address: { rules } }).given ? undefined : "board" });
    });
  };
  return (
    <>
      <Button once onClick={() => input.current?.click()}>
        Open a file
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) void read(file).finally(() => (currentTarget.value = ""));
        }}
      />
      <Problem text={refusal} />
    </>
  );
}

export function PuzzleTools(page: Page) {
  const { core, address, layout } = page;
  const [refusal, attempt] = useAttempt(page);
  const saveFile = () => {
    const name =
      titleOf(layout, address)
        .toLowerCase()
        .match(/[\p{L}\p{N}]+/gu)
        ?.join("-") ?? "puzzle";
    attempt(() => {
      download(`${name.slice(0, 60)}.toml`, core("save", { address: here(page) }));
      return address;
    });
  };
  return (
    <div class="tools pairs">
      <Save {...page} />
      <Share />
      <Button once onClick={saveFile}>
        Save as a file
      </Button>
      <OpenFile {...page} />
      <Problem text={refusal} />
    </div>
  );
}
