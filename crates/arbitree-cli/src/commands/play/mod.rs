//! `arbitree play`: one match, headless.

mod commentary;
mod params;
mod report;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use arbitree::Brain;
use arbitree_worlds::{Lineup, Recorder, Replay, Scene, Worlds};

use self::commentary::Commentary;
use self::params::Override;
use self::report::Report;
use crate::settings::Terms;
use crate::text::count;
use crate::{App, Verdict, output};

/// Play one match, and print who won and why it ended.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  arbitree play sniper rookie
  arbitree play mine.json sniper --scene maze --seed 7 --replay maze.replay
  arbitree play scout gunner rookie rookie --teams a,a,b,b --param 2:cruise=1
  arbitree play hunter --watch")]
pub(crate) struct Args {
    /// Paths or bundled names, one for each seat. Seats left over get the scene's brains.
    #[arg(value_name = "BRAIN")]
    brains: Vec<String>,
    /// A path or a bundled name [default: the default scene of the first brain's world].
    #[arg(long)]
    scene: Option<String>,
    /// Decides the start and all chance.
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Store the match, for `why` and `lab`.
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Override one of the `params` of a seat (from 0), or of every seat that has it.
    #[arg(long = "param", value_name = "[SEAT:]NAME=VALUE", value_parser = Override::parse)]
    params: Vec<Override>,
    #[command(flatten)]
    terms: Terms,
    /// Print what the brains log, as it happens.
    #[arg(long)]
    log: bool,
    /// Print the world after each tick, if it has a picture in text, as the hunter's has.
    #[arg(long)]
    watch: bool,
}

pub(crate) fn run(args: Args, app: &App) -> anyhow::Result<Verdict> {
    let mut game = lineup(&args, app)?.start()?;
    if args.watch && game.picture().is_none() {
        let world = game.lineup().scene.world();
        return Err(app.usage(format!("the {world} world has no picture in text: watch it with `arbitree lab`")));
    }
    args.replay.iter().try_for_each(|path| check_replay(path))?;
    let mut recorder = args.replay.as_ref().map(|path| (path, Recorder::new(&*game)));
    let mut commentary = Commentary::start(&*game, args.log, args.watch, app)?;
    while game.outcome().is_none() {
        commentary.step(&mut *game)?;
        recorder.iter_mut().for_each(|(_, recorder)| recorder.capture(&*game));
    }
    if let Some((path, recorder)) = recorder {
        recorder.finish(&*game).write(path).with_context(|| format!("cannot write {}", path.display()))?;
    }
    let outcome = game.run().clone();
    let report = Report::new(&*game, &outcome);
    app.print(&report, || report.text())?;
    Ok(Verdict::of(outcome.failures.is_empty()))
}

/// `play a.json --replay b.json` is an easy slip, and must not cost anyone a brain.
fn check_replay(path: &Path) -> anyhow::Result<()> {
    let mut start = Vec::new();
    if path.is_file() && File::open(path)?.take(64).read_to_end(&mut start)? > 0 && !Replay::is_replay(&start) {
        bail!("{} exists and is not a replay; choose another name", path.display());
    }
    output::check(path, true)
}

fn lineup(args: &Args, app: &App) -> anyhow::Result<Lineup> {
    let scene = scene(args, &app.worlds)?;
    let brains = args.brains.iter().map(|spec| app.worlds.brain_for(scene.world(), spec));
    let mut lineup = app.worlds.lineup(&scene, brains.collect::<Result<Vec<_>, _>>()?)?;
    lineup.seed = args.seed;
    lineup.time_limit = args.terms.time_limit.unwrap_or(lineup.time_limit);
    let teams = args.terms.teams();
    if !teams.is_empty() {
        if teams.len() != lineup.seats.len() {
            return Err(app.usage(format!(
                "--teams has {} for {}",
                count(teams.len(), "name"),
                count(lineup.seats.len(), "seat")
            )));
        }
        for (seat, team) in lineup.seats.iter_mut().zip(teams) {
            seat.team = team;
        }
    }
    for param in &args.params {
        param.apply(&mut lineup, &app.worlds).with_context(|| format!("cannot set the param `{}`", param.name))?;
    }
    let warnings = lineup.warnings();
    if !warnings.is_empty() {
        app.note(warnings);
    }
    Ok(lineup)
}

fn scene(args: &Args, worlds: &Worlds) -> anyhow::Result<Scene> {
    if let Some(spec) = &args.scene {
        return Ok(worlds.scene(spec)?);
    }
    let first = args.brains.first().map(|spec| worlds.document(spec)).transpose()?;
    match first.as_ref().map(|document| (document, document.world())) {
        None => Ok(worlds.default_scene(worlds.names().next().context("this program has no worlds")?)?),
        Some((_, Some(world))) if worlds.rules_version(world).is_some() => Ok(worlds.default_scene(world)?),
        Some((document, _)) => {
            let names: Vec<&str> = worlds.names().collect();
            // The compiler says best what is wrong with a misspelt world, or a file that is no brain.
            if document.world().is_some() || document.sources()[0].json()?.get("root").is_none() {
                Brain::compile(document, worlds.registry())?;
            }
            bail!("{} names no `world` to play in: add one of {}", args.brains[0], names.join(", "))
        }
    }
}
