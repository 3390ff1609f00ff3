//! `arbitree play`: one match, headless.

use std::fmt::Write;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use arbitree::{Brain, Value};
use arbitree_worlds::{AgentInfo, Lineup, Match, Outcome, Replay, Scene, Worlds};
use comfy_table::{Table, presets};
use serde::Serialize;

use crate::app::count;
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
    /// The team of each seat, in place of the scene's. An empty name fights alone.
    #[arg(long, value_delimiter = ',', value_name = "TEAM,...")]
    teams: Option<Vec<String>>,
    /// In seconds of game time, in place of the scene's.
    #[arg(long, value_name = "SECONDS")]
    time_limit: Option<f64>,
}

#[derive(Serialize)]
struct Report<'a> {
    world: &'a str,
    scene: &'a str,
    seed: u64,
    rules_version: u32,
    seconds: f64,
    #[serde(flatten)]
    outcome: &'a Outcome,
    seats: Vec<AgentInfo>,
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
    Ok(if outcome.failures.is_empty() { Verdict::Done } else { Verdict::Failed })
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
    if let Some(teams) = &args.teams {
        if teams.len() != lineup.seats.len() {
            return Err(app.usage(format!(
                "--teams has {} for {}",
                count(teams.len(), "name"),
                count(lineup.seats.len(), "seat")
            )));
        }
        for (seat, team) in lineup.seats.iter_mut().zip(teams) {
            seat.team = Some(team.trim().to_owned()).filter(|team| !team.is_empty());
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

#[derive(Clone)]
struct Override {
    seat: Option<usize>,
    name: String,
    value: String,
}

impl Override {
    fn parse(text: &str) -> Result<Self, String> {
        let (target, value) = text.split_once('=').ok_or("expected NAME=VALUE or SEAT:NAME=VALUE")?;
        let (seat, name) = match target.split_once(':') {
            Some((seat, name)) => {
                (Some(seat.parse().map_err(|_| format!("`{seat}` is not the number of a seat"))?), name)
            }
            None => (None, target),
        };
        Ok(Self { seat, name: name.trim().to_owned(), value: value.trim().to_owned() })
    }

    fn apply(&self, lineup: &mut Lineup, worlds: &Worlds) -> anyhow::Result<()> {
        if let Some(seat) = self.seat.filter(|seat| *seat >= lineup.seats.len()) {
            bail!("there is no seat {seat}: the {} seats count from 0", lineup.seats.len());
        }
        let (mut known, mut found) = (Vec::new(), false);
        for (_, seat) in
            lineup.seats.iter_mut().enumerate().filter(|(index, _)| self.seat.is_none_or(|seat| seat == *index))
        {
            known.extend(seat.brain.params().iter().map(|param| param.name.clone()));
            if let Some(param) = seat.brain.params().iter().find(|param| param.name == self.name) {
                let document = seat.brain.document().clone().with_param(&self.name, self.value_like(&param.value)?);
                seat.brain = worlds.compile_for(lineup.scene.world(), &document)?;
                found = true;
            }
        }
        match arbitree::nearest(&self.name, known.iter().map(String::as_str)) {
            _ if found => Ok(()),
            Some(name) => bail!("no brain has it; did you mean `{name}`?"),
            None if known.is_empty() => bail!("no brain has `params`"),
            None => bail!("no brain has it; there are {}", known.join(", ")),
        }
    }

    fn value_like(&self, old: &Value) -> anyhow::Result<Value> {
        match (old, self.value.parse::<f64>()) {
            (Value::Text(_), _) => Ok(self.value.as_str().into()),
            (Value::Number(_), Ok(number)) => Ok(number.into()),
            _ => {
                let json = serde_json::from_str(&self.value).unwrap_or_else(|_| self.value.as_str().into());
                Value::from_json(&json, old.kind()).map_err(|cause| anyhow!(cause))
            }
        }
    }
}

impl<'a> Report<'a> {
    fn new(game: &'a dyn Match, outcome: &'a Outcome) -> Self {
        let lineup = game.lineup();
        Self {
            world: lineup.scene.world(),
            scene: lineup.scene.name(),
            seed: lineup.seed,
            rules_version: game.rules_version(),
            seconds: (outcome.ticks as f64 * game.dt() * 1e6).round() / 1e6,
            outcome,
            seats: (0..lineup.seats.len()).filter_map(|seat| game.info(seat)).collect(),
        }
    }

    fn text(&self) -> String {
        let Self { scene, seed, seconds, outcome, .. } = self;
        let mut text =
            format!("{}: {} after {seconds} s ({} ticks).\n", self.verdict(), outcome.summary, outcome.ticks);
        for failure in &outcome.failures {
            let _ = writeln!(text, "Seat {} forfeits in tick {}: {}", failure.agent, failure.tick, failure.message);
        }
        if !self.seats.is_empty() {
            let _ = writeln!(text, "\n{}", self.table().trim_fmt());
        }
        text + &format!("\nscene {scene}, seed {seed}, hash {:016x}", outcome.hash)
    }

    fn verdict(&self) -> String {
        let name = |seat: &usize| format!("{} (seat {seat})", self.seats[*seat].name);
        match &self.outcome.winners[..] {
            [] if self.seats.len() > 1 => "A draw".to_owned(),
            [] => "The match is over".to_owned(),
            [seat] => format!("{} wins", name(seat)),
            winners => {
                let names = winners.iter().map(name).collect::<Vec<_>>().join(" and ");
                match &self.seats[winners[0]].team {
                    Some(team) => format!("Team {team} wins, with {names}"),
                    None => format!("{names} win"),
                }
            }
        }
    }

    fn table(&self) -> Table {
        let rounded = |number: f64| ((number * 100.0).round() / 100.0).to_string();
        let rows = self.seats.iter().enumerate().map(|(seat, info)| {
            let mut row = vec![("seat".to_owned(), seat.to_string()), ("brain".to_owned(), info.name.clone())];
            if self.seats.iter().any(|seat| seat.team.is_some()) {
                row.push(("team".to_owned(), info.team.clone().unwrap_or_default()));
            }
            if self.seats.iter().any(|seat| seat.color.is_some()) {
                row.push(("colour".to_owned(), info.color.clone().unwrap_or_default()));
            }
            row.push(("score".to_owned(), rounded(info.score)));
            row.extend(info.stats.iter().map(|(name, count)| (name.replace('_', " "), rounded(*count))));
            row
        });
        let mut table = Table::new();
        table.load_style(presets::NOTHING);
        for row in rows {
            let (titles, cells): (Vec<String>, Vec<String>) = row.into_iter().unzip();
            table.set_header(titles).add_row(cells);
        }
        table
    }
}
