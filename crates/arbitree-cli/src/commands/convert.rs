//! `arbitree convert`: writes a brain in our format, or in AutoTank's.

use std::path::PathBuf;

use arbitree::Source;
use arbitree_worlds::tank::to_autotank;
use serde_json::json;

use crate::{App, Verdict, output};

/// Write an AutoTank agent, an alter-ego tree or a bundled brain in arbitree's format, or a brain in AutoTank's
///
/// The result is one file: what the brain includes or extends is written into it.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  arbitree convert agent.json -o brain.json\n  arbitree convert sniper -o my_sniper.json\n  \
    arbitree convert rookie --to autotank"
)]
pub(crate) struct Args {
    /// A brain file of any format, or a bundled name
    brain: String,
    /// The format to write
    #[arg(long, value_name = "FORMAT", default_value = "arbitree")]
    to: Format,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "out")]
    force: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Arbitree,
    Autotank,
}

pub(crate) fn run(args: Args, app: &App) -> anyhow::Result<Verdict> {
    let text = match args.to {
        Format::Arbitree => arbitree_edit::merge_includes(app.brain(&args.brain)?.document())?,
        Format::Autotank => to_autotank(&app.worlds.brain_for("tank", &args.brain)?, app.registry(Some("tank"))?)?,
    };
    match args.out {
        Some(out) => {
            let names = output::create(&[(out, text)], args.force)?;
            app.print(&json!({ "files": names }), || format!("wrote {}", names[0]))?;
        }
        None => app.print(&Source::new(&args.brain, &text).json()?.to_value(), || text)?,
    }
    Ok(Verdict::Done)
}
