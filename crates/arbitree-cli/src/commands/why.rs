//! `arbitree why`: explains one tick of a stored match.

use std::path::PathBuf;

use anyhow::{Context, bail};
use arbitree::files::printable;
use arbitree::{Brain, Trace};
use arbitree_worlds::{Match, Replay};
use serde_json::json;

use crate::{App, Verdict};

/// Explain what an agent did in one tick of a replay, or why a node did not act.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  arbitree play sniper rookie --replay duel.replay
  arbitree why duel.replay --seat 1 --tick 200
  arbitree why duel.replay --seat 0 --tick 200 --node dodge_bullet")]
pub(crate) struct Args {
    /// A file from `play --replay`.
    #[arg(value_name = "FILE")]
    replay: PathBuf,
    /// From 0. A scene's extras are numbered on from its seats.
    #[arg(long, default_value_t = 0)]
    seat: usize,
    /// From 1.
    #[arg(long)]
    tick: u64,
    /// Say why this node did not act: its `name`, its type or its identity.
    #[arg(long, value_name = "NAME", conflicts_with = "motor")]
    node: Option<String>,
    /// Explain only this motor.
    #[arg(long, value_name = "NAME")]
    motor: Option<String>,
}

pub(crate) fn run(args: Args, app: &App) -> anyhow::Result<Verdict> {
    let Args { seat, tick, .. } = args;
    let replay = Replay::read(&args.replay)?;
    if seat >= replay.agents().len() {
        bail!("there is no seat {seat}: the match has {} agents, counted from 0", replay.agents().len());
    }
    if !(1..=replay.ticks()).contains(&tick) {
        bail!("there is no tick {tick}: the match has ticks 1 to {}", replay.ticks());
    }
    let mut game = replay.rerun(&app.worlds)?;
    for _ in 1..tick {
        game.step();
    }
    let brain =
        game.agent(seat).with_context(|| format!("agent {seat} has not yet joined in tick {tick}"))?.brain().clone();
    let idle = why_idle(&*game, &replay, seat);
    let mut trace = Trace::default();
    game.step_observed(&mut [(seat, &mut trace)]);

    let lines = if trace.is_empty() { vec![idle] } else { explain(&args, &trace, &brain)? };
    let report =
        json!({ "seat": seat, "tick": tick, "brain": brain.name(), "lines": lines, "trace": trace.report(&brain) });
    let seconds = tick as f64 * replay.dt();
    app.print(&report, || {
        let heading = format!("{} (seat {seat}) in tick {tick}, at {seconds:.2} s:", brain.name());
        [&heading].into_iter().chain(&lines).map(|line| printable(line)).collect::<Vec<_>>().join("\n")
    })?;
    Ok(Verdict::Done)
}

/// The reason to give if the agent's brain is not ticked in the coming tick.
fn why_idle(game: &dyn Match, replay: &Replay, seat: usize) -> String {
    let death = replay.marks().iter().find(|mark| mark.agent == seat && mark.kind == "death");
    let cause = match game.info(seat).map(|info| (info.failure, info.active, info.on)) {
        Some((Some(failure), ..)) => format!("it had failed: {failure}"),
        Some((_, false, _)) => {
            death.map_or("it was out of the game".to_owned(), |death| format!("it died in tick {}", death.tick))
        }
        Some((_, _, false)) => "it was switched off".to_owned(),
        _ => "it was driven from outside".to_owned(),
    };
    format!("its brain was not ticked: {cause}")
}

fn explain(args: &Args, trace: &Trace, brain: &Brain) -> anyhow::Result<Vec<String>> {
    if let Some(name) = &args.node {
        let nodes = brain.find(name);
        return match nodes[..] {
            [] => Err(unknown("node", name, brain, brain.nodes().iter().map(|node| node.label()))),
            [node] => Ok(trace.why_not(brain, node)),
            _ => {
                let explain_one = |node: &u32| {
                    let lines = trace.why_not(brain, *node).into_iter().map(|line| format!("  {line}"));
                    std::iter::once(format!("{}:", brain.identity(*node))).chain(lines)
                };
                Ok(nodes.iter().flat_map(explain_one).collect())
            }
        };
    }
    let motors = || brain.motors().iter().map(|motor| motor.name.as_str());
    match &args.motor {
        Some(name) if motors().any(|motor| motor == name) => Ok(trace.why_motor(brain, name)),
        Some(name) => Err(unknown("motor", name, brain, motors())),
        None => Ok(trace.why(brain)),
    }
}

fn unknown<'a>(what: &str, name: &str, brain: &Brain, known: impl Iterator<Item = &'a str>) -> anyhow::Error {
    let hint = arbitree::nearest(name, known).map(|name| format!("; did you mean `{name}`?")).unwrap_or_default();
    anyhow::anyhow!(printable(&format!("{} has no {what} `{name}`{hint}", brain.name())))
}
