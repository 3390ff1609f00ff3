//! `arbitree convert`: writes a brain in our format.

use std::path::PathBuf;

use serde_json::json;

use crate::{App, Verdict};

/// Write an AutoTank agent, an alter-ego tree or a bundled brain in arbitree's format
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  arbitree convert agent.json -o brain.json\n  arbitree convert sniper -o my_sniper.json"
)]
pub(crate) struct Args {
    /// A brain file of any format, or a bundled name
    brain: String,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub(crate) fn run(args: Args, app: &App) -> anyhow::Result<Verdict> {
    let brain = app.brain(&args.brain)?;
    let document = brain.document();
    for included in &document.sources()[1..] {
        app.note(format_args!("note: the brain includes {}, which is not copied", included.name()));
    }
    match &args.output {
        Some(path) => {
            app.write(path, document.text(), args.force)?;
            app.print(&json!({ "file": path.display().to_string() }), || format!("wrote {}", path.display()))?;
        }
        None => app.print(&document.sources()[0].json()?.to_value(), || document.text().to_owned())?,
    }
    Ok(Verdict::Done)
}
