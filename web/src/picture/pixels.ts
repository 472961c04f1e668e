// A player's picture as pixels, which never leave the device.
import type { Point } from "../board/scene";

const maxPixels = 2 ** 28; // as the command has it
const workingPixels = 4_000_000;
export const thumbSide = 12;

/** Clockwise from the top left. */
export type Corners = Point[];

export function canvasOf(width: number, height: number) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("this browser cannot draw a picture");
  pen.imageSmoothingQuality = "high";
  return pen;
}

/** It has its size by then, and is not yet decoded. */
function loaded(url: string): Promise<HTMLImageElement> {
  return new Promise((resolve, reject) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = () => reject(new Error("is damaged, or is no picture that this browser knows"));
    image.src = url;
  });
}

/** Throws what is wrong with the file, as the end of a sentence about it. */
export async function decoded(file: Blob): Promise<ImageData> {
  const url = URL.createObjectURL(file);
  const { naturalWidth, naturalHeight } = await loaded(url).finally(() => URL.revokeObjectURL(url));
  if (naturalWidth * naturalHeight > maxPixels)
    throw new Error(`is too large, at ${naturalWidth}×${naturalHeight}; crop it or shrink it`);
  // An image element would show what there is of a file that is cut short.
  const bitmap = await createImageBitmap(file).catch(() => Promise.reject(new Error("is cut short or damaged")));
  const scale = Math.min(1, Math.sqrt(workingPixels / (bitmap.width * bitmap.height)));
  const [width, height] = [Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale)];
  const pen = canvasOf(width, height);
  pen.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return pen.getImageData(0, 0, width, height);
}

/** Where a point of the unit square is, if its corners are at these. */
export function projection(corners: Corners): (x: number, y: number) => Point {
  const [[ax, ay] = [0, 0], [bx, by] = [1, 0], [cx, cy] = [1, 1], [dx, dy] = [0, 1]] = corners;
  const [bendX, bendY] = [ax - bx + cx - dx, ay - by + cy - dy];
  const turn = (bx - cx) * (dy - cy) - (dx - cx) * (by - cy);
  const g = (bendX * (dy - cy) - (dx - cx) * bendY) / turn;
  const h = ((bx - cx) * bendY - bendX * (by - cy)) / turn;
  return (x, y) => {
    const [a, b, d] = [1 - x - y, x * (1 + g), y * (1 + h)];
    return [(a * ax + b * bx + d * dx) / (a + b + d), (a * ay + b * by + d * dy) / (a + b + d)];
  };
}

/** What `place` finds for each point of the unit square, as a picture. Each pixel is the mean of four. */
export function warped(from: ImageData, place: (x: number, y: number) => Point, width: number, height: number) {
  const sums = new Float32Array(4 * width * height);
  const inside = (at: number, size: number) => Math.min(Math.max(Math.floor(at), 0), size - 1);
  for (let y = 0; y < 2 * height; y++)
    for (let x = 0; x < 2 * width; x++) {
      const [across, down] = place((x + 0.5) / 2 / width, (y + 0.5) / 2 / height);
      const source = 4 * (inside(down, from.height) * from.width + inside(across, from.width));
      const target = 4 * ((y >> 1) * width + (x >> 1));
      for (let byte = 0; byte < 4; byte++)
        sums[target + byte] = (sums[target + byte] ?? 0) + (from.data[source + byte] ?? 0) / 4;
    }
  return new ImageData(new Uint8ClampedArray(sums), width, height);
}

export function urlOf(image: ImageData): string {
  const pen = canvasOf(image.width, image.height);
  pen.putImageData(image, 0, 0);
  return pen.canvas.toDataURL("image/jpeg", 0.85);
}
