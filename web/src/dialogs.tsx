// Asking the player something: in a dialog, or in a notice over the page.
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "./controls";
import { type Action, type Question, questionOf } from "./core/message";
import { sentence } from "./words";

function Ways({ ways, take }: { ways: Action[]; take: (way: Action) => void }) {
  return ways.length > 0 ? (
    <div class="ways">
      {ways.map((way) => (
        <Button key={way.name} once onClick={() => take(way)}>
          {way.name}
        </Button>
      ))}
    </div>
  ) : null;
}

interface NoticeProps {
  notice: Question;
  take: (way: Action) => void;
  onClose: () => void;
}

/** It floats over the page, so that nothing moves to make room. */
export function Notice({ notice, take, onClose }: NoticeProps) {
  return (
    <div class="problem">
      <p role="alert">{sentence(notice.message)}</p>
      <Button kind="quiet" label="Close this message" once onClick={onClose}>
        ✕
      </Button>
      <Ways ways={notice.ways} take={take} />
    </div>
  );
}

/** An action that throws this leaves its dialog open, as it is. */
export const stay = new Error("the dialog stays open");

interface DialogProps {
  title: string;
  /** If one throws, the dialog shows why, with any ways that a `Question` has, and stays open. */
  action?: Action;
  ways?: Action[];
  /** Whether it tries its action as it opens, and so is seen only if that fails. */
  actsAtOnce?: boolean;
  onClose: () => void;
  children?: ComponentChildren;
}

export function Dialog({ title, action, ways = [], actsAtOnce, onClose, children }: DialogProps) {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const [refusal, setRefusal] = useState<Question>();
  const close = () => dialog.current?.close();
  const take = ({ run }: Action) => {
    try {
      run();
      close();
    } catch (error) {
      if (error !== stay) setRefusal(questionOf(error));
    }
  };
  const onOpen = useRef(() => actsAtOnce && action && take(action));
  useLayoutEffect(() => {
    dialog.current?.showModal();
    onOpen.current();
  }, []);
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || !action || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    take(action);
  };
  return (
    <dialog
      ref={dialog}
      class="card"
      aria-labelledby={id}
      {...{ onClose, onKeyDown }}
      onInput={() => setRefusal(undefined)}
    >
      <h2 id={id}>{title}</h2>
      {children}
      <Ways ways={ways} take={take} />
      <div class="row">
        {action && (
          <Button kind="primary" onClick={() => take(action)}>
            {action.name}
          </Button>
        )}
        <Button once onClick={close}>
          Cancel
        </Button>
      </div>
      {refusal && (
        <div class="refusal" ref={(box) => box?.scrollIntoView({ block: "nearest" })}>
          <p role="alert">{sentence(refusal.message)}</p>
          <Ways ways={refusal.ways} take={take} />
        </div>
      )}
    </dialog>
  );
}

/** A button that opens a dialog. */
export function Opener({
  name,
  children,
}: {
  name: ComponentChildren;
  children: (close: () => void) => ComponentChildren;
}) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button once onClick={() => setOpen(true)}>
        {name}
      </Button>
      {isOpen && children(() => setOpen(false))}
    </>
  );
}
