// Screenshots of a made-up game on a phone, drawn by the browser.
import type { Page } from "@playwright/test";

export const colours = { red: "#e5483c", yellow: "#f7cf3e", green: "#3f9d52", blue: "#2b4fc4" };

export interface Drawing {
  /** The colour of each cell; none for a hole. */
  rows: (string | undefined)[][];
  hexagons?: boolean;
  /** A cell with a finger over it. */
  covered?: [row: number, column: number];
  /** Whether a second board is drawn below. */
  twice?: boolean;
  paper?: string;
}

export async function screenshotOf(page: Page, drawing: Drawing): Promise<Buffer> {
  const url = await page.evaluate(({ rows, hexagons, covered, twice, paper = "#171425" }) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 1170, height: 2532 });
    const pen = canvas.getContext("2d");
    if (!pen) throw new Error("there is no canvas");
    pen.fillStyle = paper;
    pen.fillRect(0, 0, 1170, 2532);
    Object.assign(pen, { fillStyle: "#eee", font: "90px sans-serif" });
    pen.fillText("Level 41    Moves 0", 150, 220);
    const pitch = 1000 / Math.max(...rows.map((row) => row.length));
    for (const top of twice ? [330, 1480] : [600])
      rows.forEach((row, down) =>
        row.forEach((colour, across) => {
          const x = 585 + pitch * (across - (row.length - 1) / 2);
          const y = top + pitch * (0.5 + down * (hexagons ? 0.866 : 1));
          const isCovered = covered?.[0] === down && covered[1] === across;
          pen.fillStyle = colour ?? "transparent";
          pen.beginPath();
          if (hexagons) pen.arc(x, y, 0.45 * pitch, 0, 7);
          else pen.roundRect(x - 0.44 * pitch, y - 0.44 * pitch, 0.88 * pitch, 0.88 * pitch, pitch / 8);
          pen.fill();
          pen.fillStyle = "#d9a7e8";
          if (isCovered) pen.fillRect(x - 0.4 * pitch, y - 0.55 * pitch, 1.1 * pitch, 0.95 * pitch);
        }),
      );
    return canvas.toDataURL();
  }, drawing);
  return Buffer.from(url.split(",")[1] ?? "", "base64");
}
