import { InputError } from "minflip";

/** The core's advice names options, of which a player has only some, and as controls. */
const playersAdvice: Partial<Record<string, string>> = {
  states: "for more states, raise States under Size and rules",
  size: "choose the size under Size and rules",
};
const adviceOnBoards: Partial<Record<string, string>> = {
  ...playersAdvice,
  press: "first choose In rows or In columns under Size and rules",
  mask: "for a hexagon, paste its rows with no _ beside them",
};

export function messageOf(error: unknown): string {
  if (!(error instanceof InputError)) return error instanceof Error ? error.message : String(error);
  const { option, source, line, cause, advised_option } = error;
  const place = [source, line && `line ${line}`].filter(Boolean).join(", ");
  const advice = advised_option ? (source === "board" ? adviceOnBoards : playersAdvice)[advised_option] : error.advice;
  return [[option, place, cause].filter(Boolean).join(": "), advice].filter(Boolean).join("; ");
}
