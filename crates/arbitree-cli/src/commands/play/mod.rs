//! `arbitree play`: one match, headless.

mod params;
mod report;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use arbitree::Brain;
use arbitree_worlds::{Lineup, Replay, Scene, Worlds};

use self::params::Override;
use self::report::Report;
use crate::text::count;
use crate::{App, Verdict};

/// Play one match, and print who won and why it ended.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  arbitree play sniper rookie
  arbitree play mine.json sniper --scene maze --seed 7 --replay maze.replay
  arbitree play scout gunner rookie rookie --teams a,a,b,b --param 2:cruise=1")]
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
    teams: Teams,
    /// In seconds of game time, in place of the scene's.
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<f64>,
}

/// The flag that `lab` has too, so that it shows the match that a contest's command plays.
#[derive(clap::Args)]
pub(super) struct Teams {
    /// The team of each seat, in place of the scene's. An empty name fights alone.
    #[arg(long, value_delimiter = ',', value_name = "TEAM,...")]
    teams: Vec<String>,
}

impl Teams {
    /// Empty if the flag was not given.
    pub fn by_seat(&self) -> Vec<Option<String>> {
        self.teams.iter().map(|team| Some(team.trim().to_owned()).filter(|team| !team.is_empty())).collect()
    }
}

pub(crate) fn run(args: Args, app: &App) -> anyhow::Result<Verdict> {
    let mut game = lineup(&args, app)?.start()?;
    if let Some(path) = &args.replay {
        refuse_to_overwrite(path)?;
        Replay::record(&mut *game).write(path).with_context(|| format!("cannot write {}", path.display()))?;
    }
    let outcome = game.run().clone();
    let report = Report::new(&*game, &outcome);
    app.print(&report, || report.text())?;
    Ok(Verdict::of(outcome.failures.is_empty()))
}

/// `play a.json --replay b.json` is an easy slip, and must not cost anyone a brain.
fn refuse_to_overwrite(path: &Path) -> anyhow::Result<()> {
    let mut start = Vec::new();
    if path.is_file() && File::open(path)?.take(64).read_to_end(&mut start)? > 0 && !Replay::is_replay(&start) {
        bail!("{} exists and is not a replay; choose another name", path.display());
    }
    Ok(())
}

fn lineup(args: &Args, app: &App) -> anyhow::Result<Lineup> {
    let scene = scene(args, &app.worlds)?;
    let brains = args.brains.iter().map(|spec| app.worlds.brain_for(scene.world(), spec));
    let mut lineup = app.worlds.lineup(&scene, brains.collect::<Result<Vec<_>, _>>()?)?;
    for (index, seat) in lineup.seats.iter().enumerate() {
        let is_repeat =
            lineup.seats[..index].iter().any(|earlier| earlier.brain.fingerprint() == seat.brain.fingerprint());
        if !seat.brain.warnings().is_empty() && !is_repeat {
            app.note(seat.brain.warnings());
        }
    }
    lineup.seed = args.seed;
    if let Some(seconds) = args.time_limit {
        if !(seconds > 0.0 && seconds <= arbitree_worlds::limits::MATCH_SECONDS) {
            return Err(app.usage(format!(
                "--time-limit must be above 0 and at most {}",
                arbitree_worlds::limits::MATCH_SECONDS
            )));
        }
        lineup.time_limit = seconds;
    }
    let teams = args.teams.by_seat();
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
            bail!("{} names no `world` to play in: add one of {}, or pass --scene", args.brains[0], names.join(", "))
        }
    }
}
