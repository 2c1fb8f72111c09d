import type { Report } from "../coach/protocol";

interface Props {
  report: Report;
  shown: number;
  onShow: (index: number) => void;
}

/**
 * Who is ahead, move by move: the more white, the better for White.
 * A slider lies over it, to be clicked, dragged or keyed.
 */
export function ChancesGraph({ report: { chances, findings }, shown, onShow }: Props) {
  const last = Math.max(chances.length - 1, 1);
  const x = (index: number) => (100 * index) / last;
  const y = (index: number) => 100 - (chances[index] ?? 50);
  const outline = chances.map((_, index) => `${x(index)},${y(index)}`).join(" ");
  return (
    <div class="graph">
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <polygon points={`0,100 ${outline} 100,100`} />
        <line class="level" x1={0} x2={100} y1={50} y2={50} />
        <line class="cursor" x1={x(shown)} x2={x(shown)} y1={0} y2={100} />
      </svg>
      <span>Who is ahead</span>
      {findings.map(
        (finding, index) =>
          finding && (
            <i
              key={index}
              class={finding.grade.kind}
              style={{ left: `${x(index)}%`, top: `${y(index)}%` }}
            />
          ),
      )}
      <input
        type="range"
        aria-label="Move"
        aria-valuetext={`Position ${shown}: White's chances are ${Math.round(100 - y(shown))}%`}
        max={chances.length - 1}
        value={shown}
        onInput={(event) => onShow(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}
