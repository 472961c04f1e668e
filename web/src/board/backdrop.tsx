// The player's own picture behind a board. A cell that has changed since borrows the tile of one that shows its face.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Photo } from "../store/photos";
import type { Scene } from "./scene";

const squareCorners = [
  [-0.5, -0.5],
  [0.5, -0.5],
  [0.5, 0.5],
  [-0.5, 0.5],
] as const;

/** For each cell, the one of the photo that shows its face now, or -1. */
export function sourcesOf(scene: Scene, { colours }: Photo, cells: number[]): number[] {
  return cells.map((state, cell) => {
    const colour = scene.face(cell, state)?.colour;
    return colour === undefined ? -1 : colours[cell] === colour ? cell : colours.indexOf(colour);
  });
}

export function Backdrop({ scene, photo, cells }: { scene: Scene; photo: Photo; cells: number[] }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [image, setImage] = useState<HTMLImageElement>();
  useEffect(() => {
    const loading = Object.assign(new Image(), { src: photo.url, onload: () => setImage(loading) });
  }, [photo.url]);
  useEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen || !image) return;
    const { width, height, points, layout } = scene;
    pen.setTransform(image.width / width, 0, 0, image.height / height, 0, 0);
    pen.drawImage(image, 0, 0, width, height);
    sourcesOf(scene, photo, cells).forEach((source, cell) => {
      if (source < 0 || source === cell) return;
      const [[x = 0, y = 0] = [], [fromX = 0, fromY = 0] = []] = [points[cell], points[source]];
      pen.save();
      pen.beginPath();
      for (const [across, down] of layout.corners.length > 0 ? layout.corners : squareCorners)
        pen.lineTo(x + 0.5 + across, y + 0.5 + down);
      pen.clip();
      pen.drawImage(image, x - fromX, y - fromY, width, height);
      pen.restore();
    });
  });
  return <canvas ref={canvas} class="backdrop" width={image?.width} height={image?.height} aria-hidden="true" />;
}
