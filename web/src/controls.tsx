import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { messageOf } from "./core/message";
import { capital } from "./words";

interface ButtonProps {
  onClick: () => void;
  kind?: "primary" | "quiet";
  disabled?: boolean;
  label?: string;
  /** Whether it moves on to something else, so that a double tap must count as one. A primary button does. */
  once?: boolean;
  children: ComponentChildren;
}

/** While disabled it can still hold the focus, so a keyboard does not lose its place. */
export function Button({ onClick, kind, disabled, label, once = kind === "primary", children }: ButtonProps) {
  return (
    <button
      type="button"
      class={`button ${kind ?? ""}`}
      data-once={once || undefined}
      aria-label={label}
      aria-disabled={disabled || undefined}
      onClick={disabled ? undefined : onClick}
    >
      {children}
    </button>
  );
}

/** A button's label, and a way to put an outcome in its place for a moment. */
export function useFlash(label: string): [ComponentChildren, (outcome: string) => void] {
  const [outcome, setOutcome] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(undefined), 3000);
    return () => clearTimeout(timer);
  }, [outcome]);
  return [<span aria-live="polite">{outcome ?? label}</span>, setOutcome];
}

interface StepperProps {
  name: string;
  value: number;
  min: number;
  max: number;
  onChange: (value: number) => void;
}

export function Stepper({ name, value, min, max, onChange }: StepperProps) {
  const id = useId();
  return (
    <div class="stepper">
      <label for={id}>{name}</label>
      <Button label={`${name}: fewer`} disabled={value <= min} onClick={() => onChange(value - 1)}>
        −
      </Button>
      <input
        id={id}
        type="number"
        inputMode="numeric"
        min={min}
        max={max}
        defaultValue={value}
        ref={(input) => {
          // What is being typed must survive a redraw, as when a search reports its progress.
          if (input && input.dataset.shown !== String(value)) input.value = input.dataset.shown = String(value);
        }}
        onChange={({ currentTarget: input }) => {
          const typed = Math.round(input.valueAsNumber);
          input.value = String(value);
          if (!Number.isNaN(typed)) onChange(Math.min(max, Math.max(min, typed)));
        }}
      />
      <Button label={`${name}: more`} disabled={value >= max} onClick={() => onChange(value + 1)}>
        +
      </Button>
    </div>
  );
}

interface ChoiceProps<Value> {
  name: string;
  value: Value;
  options: [Value, string][];
  onChange: (value: Value) => void;
  hideName?: boolean;
}

export function Choice<Value>({ name, value, options, onChange, hideName }: ChoiceProps<Value>) {
  const id = useId();
  return (
    <fieldset class="choice">
      <legend class={hideName ? "unseen" : ""}>{name}</legend>
      <div>
        {options.map(([option, text]) => (
          <label key={text}>
            <input type="radio" name={id} checked={option === value} onChange={() => onChange(option)} />
            <span>{text}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Check(props: { checked: boolean; onChange: (checked: boolean) => void; children: ComponentChildren }) {
  return (
    <label class="check">
      <input type="checkbox" checked={props.checked} onChange={() => props.onChange(!props.checked)} />
      <span>{props.children}</span>
    </label>
  );
}

export function YesNo({ name, value, onChange }: { name: string; value: boolean; onChange: (yes: boolean) => void }) {
  const options: [boolean, string][] = [
    [true, "Yes"],
    [false, "No"],
  ];
  return <Choice {...{ name, value, options, onChange }} />;
}

/** The core's messages start in lower case and have no full stop. */
export const sentence = (text: string) => capital(text) + (/[.?]$/.test(text) ? "" : ".");

/** It floats over the page, so that nothing moves to make room. */
export function Problem({ text }: { text: string | undefined }) {
  const [closed, setClosed] = useState<string>();
  useEffect(() => setClosed(undefined), [text]);
  return text && text !== closed ? (
    <div class="problem">
      <p role="alert">{sentence(text)}</p>
      <Button kind="quiet" label="Close this message" once onClick={() => setClosed(text)}>
        ✕
      </Button>
    </div>
  ) : null;
}

interface DialogProps {
  title: string;
  action: string;
  /** If it throws, the dialog shows why and stays open. */
  onAction: () => void;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, action, onAction, onClose, children }: DialogProps) {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const [refusal, setRefusal] = useState<string>();
  useEffect(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();
  const act = () => {
    try {
      onAction();
      close();
    } catch (error) {
      setRefusal(messageOf(error));
    }
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    act();
  };
  return (
    <dialog ref={dialog} class="card" aria-labelledby={id} onClose={onClose} onKeyDown={onKeyDown}>
      <h2 id={id}>{title}</h2>
      {children}
      <div class="row">
        <Button kind="primary" onClick={act}>
          {action}
        </Button>
        <Button once onClick={close}>
          Cancel
        </Button>
      </div>
      {refusal && (
        <p class="refusal" role="alert">
          {sentence(refusal)}
        </p>
      )}
    </dialog>
  );
}

interface FieldProps {
  name: string;
  value: string;
  onInput: (value: string) => void;
  /** For more than one line. */
  rows?: number;
  example?: string;
}

export function Field({ name, value, onInput, rows, example }: FieldProps) {
  const Tag = rows ? "textarea" : "input";
  return (
    <label class="field">
      {name}
      <Tag
        {...{ value, rows }}
        placeholder={example}
        spellcheck={false}
        autocapitalize="off"
        onInput={({ currentTarget }: Event) => onInput((currentTarget as HTMLInputElement).value)}
      />
    </label>
  );
}

export interface Saying {
  tone?: "good" | "bad";
  headline: string;
  detail?: string;
  /** For reading from across a desk. */
  large?: boolean;
}

/** The page's one verdict. Its height is fixed, so a long headline is set smaller. */
export function Status({ tone, headline, detail, large }: Saying) {
  return (
    <div class={`status ${tone ?? ""} ${large ? "large" : ""}`} style={{ "--letters": headline.length }} role="status">
      <strong>{headline}</strong> <span>{detail}</span>
    </div>
  );
}
