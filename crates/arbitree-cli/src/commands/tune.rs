//! `arbitree tune`: searches a brain's params.

use std::path::{Path, PathBuf};

use arbitree_contest::{TuneOptions, Tuning, tune, tune_by_score};
use serde::Serialize;

use crate::contest::{FieldArgs, ScoreArgs, explain, show_progress};
use crate::text::table;
use crate::{App, Verdict, output};

/// Search a brain's params for the values that play best, and write them back.
#[derive(clap::Args)]
#[command(after_help = "The file changes only if the new values do better on seeds that they were not trained on.

Examples:
  arbitree tune mine.json
  arbitree tune sniper --against veteran --out my-sniper.json
  arbitree tune guard.json --run './game --headless {brain} {seed}'")]
pub(crate) struct Args {
    /// A brain file, or a bundled brain.
    brain: String,
    #[command(flatten)]
    field: FieldArgs,
    #[command(flatten)]
    score: ScoreArgs,
    /// Search only these params. [default: each number with a min and a max]
    #[arg(long = "param", value_delimiter = ',', value_name = "NAME")]
    params: Vec<String>,
    /// Rounds of the search.
    #[arg(long, default_value_t = TuneOptions::default().generations, value_name = "N")]
    generations: usize,
    /// Candidates in each generation.
    #[arg(long, default_value_t = TuneOptions::default().population, value_name = "N")]
    population: usize,
    /// Matches for each candidate.
    #[arg(long, default_value_t = TuneOptions::default().matches, value_name = "N")]
    matches: usize,
    /// Pairs of matches that measure the gain.
    #[arg(long, default_value_t = TuneOptions::default().check, value_name = "N")]
    check: usize,
    /// Write the result here, better or not, and leave the brain as it is.
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace that file if it exists.
    #[arg(long, requires = "out")]
    force: bool,
    /// Only print the values.
    #[arg(long, conflicts_with = "out")]
    dry_run: bool,
}

#[derive(Serialize)]
struct Printed<'a> {
    #[serde(flatten)]
    tuning: &'a Tuning,
    written: Option<String>,
}

pub(crate) fn run(args: Args, app: &App) -> anyhow::Result<Verdict> {
    let (file, document) = (Path::new(&args.brain), app.worlds.document(&args.brain)?);
    let is_own_file = file.is_file() && !document.imported();
    match &args.out {
        Some(out) => output::check(out, args.force)?,
        None if args.dry_run => {}
        None if is_own_file => output::check(file, true)?,
        None => return Err(app.usage(format!("`{}` cannot be rewritten: pass --out FILE or --dry-run", args.brain))),
    }
    let mut options = TuneOptions::default();
    (options.field, options.seed, options.params) = (args.field.options(), args.field.run.seed, args.params);
    (options.generations, options.population) = (args.generations, args.population);
    (options.matches, options.check) = (args.matches, args.check);
    let runner = args.field.run.runner(app)?;
    let mut progress = show_progress("generations", args.generations);
    let tuning = match args.score.scorer(app, &runner)? {
        Some(scorer) => tune_by_score(&app.worlds, &args.brain, &options, &scorer, &mut progress),
        None => tune(&app.worlds, &args.brain, &options, &runner, &mut progress),
    };
    drop(progress);
    let tuning = tuning.map_err(explain(app))?;

    let target = args.out.as_deref().or((tuning.improved && !args.dry_run).then_some(file));
    if let Some(Err(error)) = target.map(|target| tuning.write(target)) {
        app.note(describe(&tuning));
        return Err(explain(app)(error));
    }
    let ending = match target {
        Some(target) => format!("Wrote {}.", target.display()),
        None if args.dry_run => "Nothing was written.".to_owned(),
        None => format!("That is no clear gain, so {} is unchanged.", args.brain),
    };
    let written = target.map(|target| target.display().to_string());
    app.print(&Printed { tuning: &tuning, written }, || format!("{}\n{ending}", describe(&tuning)))?;
    Ok(Verdict::Done)
}

fn describe(tuning: &Tuning) -> String {
    let rows = tuning.params.iter().map(|param| {
        vec![
            param.name.clone(),
            param.old.to_string(),
            param.new.to_string(),
            format!("{} to {}", param.min, param.max),
        ]
    });
    let params = table(["param", "old", "new", "range"], 1, rows);
    format!("{params}\n\nOn {} seeds that it did not train on, {}", tuning.check.pairs, tuning.check)
}
