import type { Face } from "./faces";

const arrow = "M0 -.19l.16 .18h-.1V.19h-.12v-.2h-.1z";
const curve = "M.17 .06A.18 .18 0 1 1 .07 -.166";
const curveHead = "M.2 -.07l-.07 -.2l-.14 .17z";

/** What is drawn on a face, in a square of side 1 about the origin. */
export function Art({ face: { angle, turn, dial, text } }: { face: Face }) {
  if (turn)
    return (
      <g transform={`scale(${turn} 1)`}>
        <path d={curve} fill="none" stroke="currentColor" stroke-width={0.07} stroke-linecap="round" />
        <path d={curveHead} />
      </g>
    );
  if (angle !== undefined) return <path d={arrow} transform={`rotate(${angle})`} />;
  const size = Math.min(dial ? 5 : 7.2, (dial ? 14 : 22) / (text?.length ?? 1));
  return (
    <>
      {dial?.ticks.map((tick) => (
        <circle key={tick} cy={-0.385} r={0.018} transform={`rotate(${tick})`} />
      ))}
      {dial?.goal !== undefined && (
        <circle
          cy={-0.385}
          r={0.048}
          fill="#fff"
          stroke="currentColor"
          stroke-width={0.022}
          transform={`rotate(${dial.goal})`}
        />
      )}
      {dial && <path d="M0 -.37l.08 .15h-.16z" transform={`rotate(${dial.hand})`} />}
      {text && (
        <text transform="scale(0.05)" y={size * 0.36} font-size={size} font-weight={700} text-anchor="middle">
          {text}
        </text>
      )}
    </>
  );
}
