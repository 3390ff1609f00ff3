//! `arbitree compare`: whether an edit helped.

use arbitree_contest::{CompareOptions, Comparison, Verdict as Finding, compare, compare_by_score};

use crate::contest::{FieldArgs, ScoreArgs, explain, show_progress};
use crate::text::table;
use crate::{App, Verdict};

/// Say whether a new brain is better than an old one, worse, or no different.
#[derive(clap::Args)]
#[command(after_help = "Exits with 1 unless the new brain is shown to be no worse, within the margin.

Examples:
  arbitree compare old.json new.json
  arbitree compare old.json new.json --against sniper,veteran --scene open,maze --coverage
  arbitree compare old.json new.json --run './game --headless {brain} {seed}'")]
pub(crate) struct Args {
    /// The brain before the change: a file, a bundled brain, or a team written `a+b`.
    old: String,
    /// The brain after it.
    new: String,
    #[command(flatten)]
    field: FieldArgs,
    #[command(flatten)]
    score: ScoreArgs,
    /// A smaller difference is no real one. [default: 3 points of win rate, or 6% of the scores' standard deviation]
    #[arg(long, value_name = "X")]
    margin: Option<f64>,
    /// The highest chance of a false verdict.
    #[arg(long, default_value_t = CompareOptions::default().alpha, value_name = "P")]
    alpha: f64,
    /// Give up after this many pairs of matches.
    #[arg(long, default_value_t = CompareOptions::default().max_pairs, value_name = "N")]
    max_pairs: usize,
    /// Exit with 1 unless the new brain is better.
    #[arg(long)]
    require_better: bool,
    /// List the new brain's nodes, states and transitions that never ran, and the nodes that never won a motor.
    #[arg(long, conflicts_with = "command")]
    coverage: bool,
}

pub(crate) fn run(args: Args, app: &App) -> anyhow::Result<Verdict> {
    let mut options = CompareOptions::default();
    (options.field, options.seed) = (args.field.options(), args.field.run.seed);
    (options.margin, options.alpha) = (args.margin, args.alpha);
    (options.max_pairs, options.coverage) = (args.max_pairs, args.coverage);
    let runner = args.field.run.runner(app)?;
    let mut progress = show_progress("pairs", args.max_pairs);
    let found = match args.score.scorer(app, &runner)? {
        Some(scorer) => compare_by_score(&app.worlds, &args.old, &args.new, &options, &scorer, &mut progress),
        None => compare(&app.worlds, &args.old, &args.new, &options, &runner, &mut progress),
    };
    drop(progress);
    let found = found.map_err(explain(app))?;
    app.print(&found, || describe(&found, &args))?;
    Ok(Verdict::of(found.is_no_worse() && (found.verdict == Finding::Better || !args.require_better)))
}

fn describe(found: &Comparison, Args { old, new, .. }: &Args) -> String {
    let headline = match found.verdict {
        Finding::Better => format!("Better: {new} beats {old}."),
        Finding::Worse => format!("Worse: {new} falls behind {old}."),
        Finding::Same => format!("No real difference: {new} is within {:.2} of {old}.", found.margin),
        _ => "Undecided: raise --max-pairs or --margin.".to_owned(),
    };
    let (pairs, confidence, measure) = (found.gain.pairs, 100.0 - 100.0 * found.alpha, found.gain.measure);
    let matchups = found.matchups.iter().map(|matchup| {
        vec![matchup.opponent.clone(), matchup.scene.clone(), measure.show(matchup.before), measure.show(matchup.after)]
    });
    let played = if found.matchups.is_empty() { "episodes" } else { "matches" };
    let mut parts =
        vec![format!("{headline}\n{}, at {confidence}% confidence after {pairs} pairs of {played}", found.gain)];
    if !found.matchups.is_empty() {
        parts.push(table(["against", "scene", "old", "new"], 2, matchups));
    }
    if !found.worst_seeds.is_empty() {
        let rows = found
            .worst_seeds
            .iter()
            .map(|pair| vec![pair.seed.to_string(), measure.show(pair.before), measure.show(pair.after)]);
        parts.push(format!("Where the new brain does worst:\n{}", table(["seed", "old", "new"], 0, rows)));
    }
    if !found.worst.is_empty() {
        let rows = found.worst.iter().map(|pair| vec![pair.before.clone(), pair.after.clone(), pair.command.clone()]);
        parts.push(format!("Where the new brain does worst:\n{}", table(["old", "new", "watch it"], 3, rows)));
    }
    parts
        .extend(found.error.as_ref().map(|error| format!("{new} failed in {} matches, first {error}", found.failures)));
    parts.extend(found.coverage.iter().map(ToString::to_string));
    parts.join("\n\n")
}
