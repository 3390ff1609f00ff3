import { CoverageList } from "./CoverageList";
import type { Comparison, Recipe } from "./protocol";
import { watch } from "./watch";

const VERDICTS = {
  better: { tone: "good", text: "The new brain is better" },
  worse: { tone: "bad", text: "The new brain is worse" },
  same: { tone: "plain", text: "No real difference" },
  undecided: { tone: "warn", text: "Undecided" },
};

/** The brain of a match that the other match of its pair does not have in that seat. */
const subject = (own: Recipe, other: Recipe) => own.brains.find((brain, seat) => brain !== other.brains[seat]);

/** A comparison's verdict, its figures, and the matches in which the new brain did worst. */
export function ComparisonView({ report }: { report: Comparison }) {
  const { tone, text } = VERDICTS[report.verdict];
  const byWins = report.measure === "wins";
  const value = (number: number) => (byWins ? `${number.toFixed(1)}%` : number.toFixed(2));
  const change = (number: number) => (number < 0 ? "" : "+") + number.toFixed(byWins ? 1 : 2);
  return (
    <>
      <h3 className="chip verdict" data-tone={tone}>
        {text}
      </h3>
      <p>
        {byWins ? "Win rate" : "Score"} {value(report.before)} → {value(report.after)}: {change(report.gain)} (
        {change(report.low)} to {change(report.high)}), at {100 - 100 * report.alpha}% confidence after{" "}
        {report.pairs.toLocaleString()} pairs of matches.
      </p>
      {report.error && <pre role="alert">The new brain failed {report.error}</pre>}
      <table className="data" aria-label="Opponents">
        <thead>
          <tr>
            <th>Against</th>
            <th>Scene</th>
            <th>Old</th>
            <th>New</th>
          </tr>
        </thead>
        <tbody>
          {report.matchups.map(({ opponent, scene, before, after }, index) => (
            <tr key={index}>
              <td>{opponent}</td>
              <td>{scene}</td>
              <td>{value(before)}</td>
              <td>{value(after)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {report.worst.length > 0 && <h3>Where the new brain does worst</h3>}
      <table className="data" aria-label="Worst seeds">
        <tbody>
          {report.worst.map((pair) => (
            <tr key={pair.new.seed}>
              <td>
                Seed {pair.new.seed}, against {pair.opponent}
              </td>
              <td>
                <button onClick={() => watch(pair.old, subject(pair.old, pair.new))}>
                  Watch the old: {pair.before}
                </button>
              </td>
              <td>
                <button onClick={() => watch(pair.new, subject(pair.new, pair.old))}>
                  Watch the new: {pair.after}
                </button>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <CoverageList coverage={report.coverage} />
    </>
  );
}
