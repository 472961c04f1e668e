// The picture, with the grid that was found drawn over it: a dot on each cell, and corners to drag.
import { useEffect, useRef, useState } from "preact/hooks";
import { isDark } from "../../board/colours";
import type { Point } from "../../board/scene";
import { HOLE } from "../../core/types";
import type { Corners } from "../../picture/pixels";
import { type Found, letterOf } from "../../picture/shot";
import { capital, cellName } from "../../words";

const cornerNames = ["top left", "top right", "bottom right", "bottom left"];
const arrows: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

interface Props {
  pixels: ImageData;
  found: Found | undefined;
  corners: Corners;
  /** Whether all of the picture is shown, and not just the board. */
  isWhole: boolean;
  onCell: (cell: number) => void;
  onCorners: (corners: Corners) => void;
}

function viewOf({ pixels, corners, isWhole }: Props) {
  const span = (axis: 0 | 1, size: number) => {
    const places = corners.map((corner) => corner[axis]);
    const [low, high] = isWhole ? [0, size] : [Math.min(...places), Math.max(...places)];
    const margin = (high - low) * (isWhole ? 0.04 : 0.09);
    return [low - margin, high - low + 2 * margin] as const;
  };
  const [[left, width], [top, height]] = [span(0, pixels.width), span(1, pixels.height)];
  return { left, top, width, height };
}

export function Overlay(props: Props) {
  const { pixels, found, onCell, onCorners } = props;
  const { left, top, width, height } = viewOf(props);
  const [frame, canvas] = [useRef<HTMLDivElement>(null), useRef<HTMLCanvasElement>(null)];
  useEffect(() => canvas.current?.getContext("2d")?.putImageData(pixels, 0, 0), [canvas, pixels]);
  const [dragged, setDragged] = useState<Corners>();
  const corners = dragged ?? props.corners;
  const at = ([x, y]: Point) => ({ left: `${(100 * (x - left)) / width}%`, top: `${(100 * (y - top)) / height}%` });
  const moved = (corner: number, [x, y]: Point) =>
    corners.with(corner, [Math.min(Math.max(x, 0), pixels.width), Math.min(Math.max(y, 0), pixels.height)]);

  const handle = (point: Point, corner: number) => {
    const drag = (event: PointerEvent) => {
      const box = frame.current?.getBoundingClientRect();
      if (!box || !(event.target as Element).hasPointerCapture(event.pointerId)) return;
      const scale = width / box.width;
      setDragged(moved(corner, [left + scale * (event.clientX - box.x), top + scale * (event.clientY - box.y)]));
    };
    const drop = () => {
      if (dragged) onCorners(dragged);
      setDragged(undefined);
    };
    const nudge = (event: KeyboardEvent) => {
      const way = arrows[event.key];
      if (!way) return;
      event.preventDefault();
      onCorners(moved(corner, [point[0] + (way[0] * width) / 50, point[1] + (way[1] * width) / 50]));
    };
    return (
      <button
        key={corner}
        type="button"
        class="corner"
        style={at(point)}
        aria-label={`The ${cornerNames[corner] ?? ""} corner: drag it, or use the arrow keys`}
        onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
        onPointerMove={drag}
        onPointerUp={drop}
        onPointerCancel={() => setDragged(undefined)}
        onKeyDown={nudge}
      />
    );
  };

  const dot = ({ scene, cells, looks, doubtful }: Found, centre: Point, cell: number) => {
    const state = cells[cell] ?? HOLE;
    const [colour, isDoubtful] = [looks[state]?.colour, doubtful.includes(cell)];
    const name = `${capital(cellName(scene, cell))}: ${colour ? `look ${letterOf(state)}` : "hole"}`;
    return (
      <button
        key={cell}
        type="button"
        class={isDoubtful ? "dot doubtful" : "dot"}
        style={{ ...at(centre), "--face": colour, color: colour && !isDark(colour) ? "#000" : "#fff" }}
        aria-label={isDoubtful ? `${name}; in doubt` : name}
        onClick={() => onCell(cell)}
      >
        <svg viewBox="-1 -1 2 2" aria-hidden="true">
          <text y={0.5}>{colour ? letterOf(state) : "×"}</text>
        </svg>
      </button>
    );
  };

  const [[ax, ay] = [0, 0], [bx, by] = [0, 0]] = found?.corners ?? [];
  const cellShare = Math.hypot(bx - ax, by - ay) / (found?.scene.width ?? 1) / width;
  const size = { width: `${(100 * pixels.width) / width}%`, height: `${(100 * pixels.height) / height}%` };
  return (
    <div class="board">
      <div ref={frame} class="overlay" style={{ "--shape": width / height, "--cell": `${100 * cellShare}%` }}>
        <div class="view">
          <canvas ref={canvas} width={pixels.width} height={pixels.height} style={{ ...at([0, 0]), ...size }} />
        </div>
        <svg class="edges" viewBox={`${left} ${top} ${width} ${height}`} aria-hidden="true">
          <polygon points={corners.join(" ")} />
        </svg>
        <div role="group" aria-label="The board in the picture">
          {!dragged && found?.centres.map((centre, cell) => dot(found, centre, cell))}
        </div>
        {corners.map(handle)}
      </div>
    </div>
  );
}
