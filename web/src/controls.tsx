import type { ComponentChildren } from "preact";
import { useEffect, useId, useState } from "preact/hooks";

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

interface LinkProps {
  /** For opening it in another tab. */
  href: string;
  /** For going there in this one. */
  onClick: () => unknown;
  class?: string;
  current?: boolean;
  children: ComponentChildren;
}

export function Link({ onClick, current, ...rest }: LinkProps) {
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    onClick();
  };
  return <a {...rest} aria-current={current ? "page" : undefined} onClick={follow} />;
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
  /** Absent while the field is empty, which `onClear` allows. */
  value: number | undefined;
  min: number;
  max: number;
  onChange: (value: number) => void;
  onClear?: (() => void) | undefined;
}

const narrowDigits = 3;

export function Stepper({ name, value, min, max, onChange, onClear }: StepperProps) {
  const id = useId();
  const text = String(value ?? "");
  const step = (by: number) => onChange(value === undefined ? 0 : value + by);
  return (
    <div class={String(max).length > narrowDigits ? "stepper wide" : "stepper"}>
      <label for={id}>{name}</label>
      <Button label={`${name}: fewer`} disabled={value === min} onClick={() => step(-1)}>
        −
      </Button>
      <input
        id={id}
        type="number"
        inputMode={min < 0 ? undefined : "numeric"}
        min={min}
        max={max}
        placeholder={onClear && "any"}
        defaultValue={text}
        ref={(input) => {
          // What is being typed must survive a redraw, as when a search reports its progress.
          if (input && input.dataset.shown !== text) input.value = input.dataset.shown = text;
        }}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onChange={({ currentTarget: input }) => {
          const [typed, isEmpty] = [Math.round(input.valueAsNumber), input.value === "" && !input.validity.badInput];
          input.value = text;
          if (isEmpty) onClear?.();
          else if (!Number.isNaN(typed)) onChange(Math.min(max, Math.max(min, typed)));
        }}
      />
      <Button label={`${name}: more`} disabled={value === max} onClick={() => step(1)}>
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

/** The page's one verdict. A long headline is set smaller, so that it seldom needs more room. */
export function Status({ tone, headline, detail, large }: Saying) {
  return (
    <div class={`status ${tone ?? ""} ${large ? "large" : ""}`} style={{ "--letters": headline.length }} role="status">
      <strong>{headline}</strong> <span>{detail}</span>
    </div>
  );
}
