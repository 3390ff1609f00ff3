//! `arbitree evolve`: breeds a brain.

use std::path::PathBuf;

use arbitree_contest::{EvolveOptions, evolve};

use crate::contest::{FieldArgs, explain, show_progress};
use crate::{App, Verdict, output};

/// Breed a brain from random trees of behaviors and arbiters.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  arbitree evolve --against rookie --out evolved.json
  arbitree evolve --generations 100 --checkpoint run.checkpoint --resume --plot progress.html")]
pub(crate) struct Args {
    /// The brain file to write.
    #[arg(long, short, default_value = "evolved.json", value_name = "FILE")]
    out: PathBuf,
    /// Replace that file if it exists.
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    field: FieldArgs,
    /// The world, if no scene or opponent says it. [default: tank]
    #[arg(long)]
    world: Option<String>,
    /// Leaves and arbiters that it may not use.
    #[arg(long, value_delimiter = ',', value_name = "NAME")]
    without: Vec<String>,
    /// Generations in all.
    #[arg(long, default_value_t = EvolveOptions::default().generations, value_name = "N")]
    generations: usize,
    /// Trees in each generation.
    #[arg(long, default_value_t = EvolveOptions::default().population, value_name = "N")]
    population: usize,
    /// Matches for each tree.
    #[arg(long, default_value_t = EvolveOptions::default().matches, value_name = "N")]
    matches: usize,
    /// What each node costs a tree, in points of win rate.
    #[arg(long, default_value_t = EvolveOptions::default().parsimony, value_name = "X")]
    parsimony: f64,
    /// The most nodes in a tree.
    #[arg(long, default_value_t = EvolveOptions::default().max_nodes, value_name = "N")]
    max_nodes: usize,
    /// Matches that measure the result.
    #[arg(long, default_value_t = EvolveOptions::default().check, value_name = "N")]
    check: usize,
    /// Save the population to this file after each generation.
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Go on from that file.
    #[arg(long, requires = "checkpoint")]
    resume: bool,
    /// Write an HTML page with plots of the progress.
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

pub(crate) fn run(args: Args, app: &App) -> anyhow::Result<Verdict> {
    output::check(&args.out, args.force)?;
    args.plot.iter().try_for_each(|path| output::check_report(path))?;
    args.checkpoint.iter().try_for_each(|path| output::check(path, true))?;
    app.registry(args.world.as_deref())?;
    let mut options = EvolveOptions::default();
    (options.field, options.seed) = (args.field.options(), args.field.run.seed);
    (options.world, options.without) = (args.world, args.without);
    (options.generations, options.population) = (args.generations, args.population);
    (options.matches, options.check) = (args.matches, args.check);
    (options.parsimony, options.max_nodes) = (args.parsimony, args.max_nodes);
    (options.checkpoint, options.resume) = (args.checkpoint, args.resume);
    let runner = args.field.run.runner(app)?;
    let evolution = evolve(&app.worlds, &options, &runner, &mut show_progress("generations", args.generations))
        .map_err(explain(app))?;

    // The disk may have filled up during the run.
    output::write(&args.out, &evolution.text).inspect_err(|_| app.note(&evolution.text))?;
    args.plot
        .iter()
        .try_for_each(|path| output::write(path, &evolution.to_html()))
        .inspect_err(|_| app.note(format_args!("Wrote {}.", args.out.display())))?;
    app.print(&evolution, || {
        format!(
            "{}\nFrom the best random tree to this one, on {} seeds that neither trained on, {}\nWrote {}.",
            evolution.text,
            evolution.check.pairs,
            evolution.check,
            args.out.display()
        )
    })?;
    Ok(Verdict::Done)
}
