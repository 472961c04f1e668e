import { InputError } from "minflip";

export interface Action {
  name: string;
  run: () => void;
}

/** What stands in the player's way, and the ways past it. */
export class Question extends Error {
  constructor(
    message: string,
    readonly ways: Action[] = [],
  ) {
    super(message);
  }
}

/** The core's advice names options, of which a player has only some, and as controls. */
const playersAdvice: Partial<Record<string, string>> = {
  states: "for more states, raise States under Size and rules",
  size: "choose the size under Size and rules",
};

/** With no advice that names an option. */
export function causeOf(error: unknown): string {
  if (!(error instanceof InputError)) return error instanceof Error ? error.message : String(error);
  const { line, cause, advice, advised_option } = error;
  return [[line && `line ${line}`, cause].filter(Boolean).join(": "), !advised_option && advice]
    .filter(Boolean)
    .join("; ");
}

export function messageOf(error: unknown): string {
  if (!(error instanceof InputError)) return causeOf(error);
  const place = [error.option, error.source !== error.option && error.source].filter(Boolean).join(", ");
  return [[place, causeOf(error)].filter(Boolean).join(": "), playersAdvice[error.advised_option ?? ""]]
    .filter(Boolean)
    .join("; ");
}

export const questionOf = (error: unknown) => (error instanceof Question ? error : new Question(messageOf(error)));
