// A lock as it is typed: the hole of each pin, and a line for each plate that drags others, such as "1: 3, -5".
import type { Draft } from "../../core/types";

const quoted = (text: string) => `“${text.slice(0, 30)}”`;
// Phones and word processors turn a minus into a dash.
const plain = (text: string) =>
  text
    .normalize("NFKC")
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replace(/\p{Cf}/gu, "");

/** Holes are typed from 1, and given from 0. */
export function parsePins(text: string, holes: number, maxPlates: number): number[] {
  const words = plain(text).match(/\d|[^\d\s,;]+/g) ?? [];
  const stray = words.find((word) => !/^\d$/.test(word) || Number(word) < 1 || Number(word) > holes);
  if (stray) throw new Error(`pins: ${quoted(stray)} is not a hole; they are numbered 1 to ${holes} from the left`);
  if (words.length < 2 || words.length > maxPlates)
    throw new Error(`pins: give a hole for each of 2 to ${maxPlates} plates, not ${words.length}`);
  return words.map((word) => Number(word) - 1);
}

/** How far each plate moves each plate. */
export function parseLinks(text: string, plates: number): number[][] {
  const rows = Array.from({ length: plates }, (_, own) =>
    Array.from({ length: plates }, (_, plate) => Number(plate === own)),
  );
  plain(text)
    .split(/\r\n?|\n/)
    .forEach((line, index) => {
      const refusal = (cause: string) => new Error(`links, line ${index + 1}: ${cause}`);
      const plateOf = (digits: string) => {
        if (Number(digits) < 1 || Number(digits) > plates)
          throw refusal(`there is no plate ${digits}, as ${plates} pins are given`);
        return Number(digits) - 1;
      };
      for (const part of line.split(";").filter((part) => part.trim())) {
        const [, own, dragged = ""] = /^\s*(\d+)\s*:(.*)$/.exec(part) ?? [];
        if (!own)
          throw refusal(`${quoted(part.trim())} must be a plate, a colon and the plates that it drags, as in 1: 3, -5`);
        const steps = rows[plateOf(own)] ?? [];
        for (const word of dragged.match(/[^\s,]+/g) ?? []) {
          const [, sign, digits] = /^([+-]?)(\d+)$/.exec(word) ?? [];
          if (!digits)
            throw refusal(`${quoted(word)} is not a plate; write 3 for the same way, or -3 for the opposite way`);
          const plate = plateOf(digits);
          if (plate === plateOf(own)) throw refusal(`plate ${own} always moves itself, so leave it out`);
          if (steps[plate]) throw refusal(`plate ${digits} is given twice for plate ${own}`);
          steps[plate] = sign === "-" ? -1 : 1;
        }
      }
    });
  return rows;
}

export const formatLinks = ({ moves }: Draft) =>
  moves
    .flatMap(({ steps }, own) => {
      const dragged = steps.flatMap((step, plate) => (step && plate !== own ? step * (plate + 1) : []));
      return dragged.length > 0 ? `${own + 1}: ${dragged.join(", ")}` : [];
    })
    .join("\n");
