//! What `tournament`, `compare`, `tune` and `evolve` share.

use std::num::NonZeroUsize;
use std::path::Path;

use arbitree_contest::{Error, FieldOptions, Measure, Progress, ScoreCommand, Threads};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::App;

#[derive(clap::Args)]
pub(crate) struct RunArgs {
    /// A scene file or a bundled scene; repeat it, or separate several with commas. [default: the world's own]
    #[arg(long = "scene", value_name = "SCENE")]
    scenes: Vec<String>,
    /// The first seed.
    #[arg(long, default_value_t = 0, value_name = "N")]
    pub seed: u64,
    /// Threads to play on. The results do not depend on it. [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl RunArgs {
    pub fn scenes(&self) -> Vec<String> {
        split_lists(&self.scenes)
    }

    pub fn runner(&self, app: &App) -> anyhow::Result<Threads> {
        Threads::new(self.threads).map_err(explain(app))
    }
}

#[derive(clap::Args)]
pub(crate) struct FieldArgs {
    /// An opponent; repeat it, or separate several with commas. [default: the bundled ladder, or the scene's brains]
    #[arg(long, value_name = "BRAIN")]
    against: Vec<String>,
    /// The only seat that the brain takes, from 0. [default: each in turn where they are alike, else the first]
    #[arg(long, value_name = "N")]
    seat: Option<usize>,
    /// What counts. [default: wins where the seats are alike, else score]
    #[arg(long, value_name = "MEASURE")]
    by: Option<By>,
    #[command(flatten)]
    pub run: RunArgs,
}

/// How `compare` and `tune` reach a game of one's own.
#[derive(clap::Args)]
pub(crate) struct ScoreArgs {
    /// Play your own game: a command with {brain} and {seed} in it, whose last line of output is the score. With
    /// neither it stays alive, reads a line {"brain": PATH, "seed": N} for each episode, and prints {"score": X}.
    #[arg(long = "run", value_name = "COMMAND", conflicts_with_all = ["against", "scenes", "seat", "by"])]
    command: Option<String>,
    /// How long that command may take for one episode.
    #[arg(long, default_value_t = 300.0, value_name = "SECONDS", requires = "command")]
    timeout: f64,
}

impl ScoreArgs {
    pub fn scorer<'a>(&self, app: &App, threads: &'a Threads) -> anyhow::Result<Option<ScoreCommand<'a>>> {
        let scorer = self.command.as_ref().map(|command| ScoreCommand::new(command, self.timeout, threads));
        scorer.transpose().map_err(explain(app))
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum By {
    Wins,
    Score,
}

impl FieldArgs {
    pub fn options(&self) -> FieldOptions {
        let mut field = FieldOptions::default();
        field.against = split_lists(&self.against);
        field.scenes = self.run.scenes();
        field.seat = self.seat;
        field.by = self.by.map(|by| match by {
            By::Wins => Measure::Wins,
            By::Score => Measure::Score,
        });
        field
    }
}

/// Splits at commas, but not the name of a file that has one.
fn split_lists(values: &[String]) -> Vec<String> {
    let split = |value: &String| match Path::new(value).exists() {
        true => vec![value.clone()],
        false => value.split(',').map(|item| item.trim().to_owned()).collect(),
    };
    values.iter().flat_map(split).collect()
}

/// For `map_err`: gives each kind of error its exit status and its JSON.
pub(crate) fn explain(app: &App) -> impl Fn(Error) -> anyhow::Error {
    |error| match error {
        Error::Options(message) => app.usage(message),
        Error::File(diagnostics) => diagnostics.into(),
        other => other.into(),
    }
}

/// Draws a bar on standard error, if that is a terminal, until it is dropped.
pub(crate) fn progress_bar(unit: &str, total: usize) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{wide_bar}} {{pos}}/{{len}} {unit}, at most {{eta}} left"));
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(total as u64).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// A [`progress_bar`] as the callback that contests take.
pub(crate) fn show_progress(unit: &str, total: usize) -> impl FnMut(Progress) + use<> {
    let bar = progress_bar(unit, total);
    move |progress| bar.set_position(progress.done as u64)
}
