//! `arbitree convert`: writes a brain in our format.

use std::path::{Path, PathBuf};

use arbitree::{Document, Source};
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
    /// The file to write, with what it includes beside it [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

/// The files that the copy needs beside it: those included from the brain's folder that are not there already.
fn includes_to_copy<'a>(document: &'a Document, output: &Path, app: &App) -> Vec<(PathBuf, &'a str)> {
    let folder = Path::new(document.sources()[0].name()).parent().unwrap_or(Path::new(""));
    let mut files = Vec::new();
    for included in &document.sources()[1..] {
        let inside = Path::new(included.name()).strip_prefix(folder.strip_prefix(".").unwrap_or(folder)).ok();
        match inside
            .filter(|path| path.is_relative() && !path.starts_with(".."))
            .map(|path| output.with_file_name(path))
        {
            Some(path) if Source::read(&path).is_ok_and(|there| there.text() == included.text()) => {}
            Some(path) => files.push((path, included.text())),
            None => app.note(format_args!("note: the brain includes {}, which is not copied", included.name())),
        }
    }
    files
}

pub(crate) fn run(args: Args, app: &App) -> anyhow::Result<Verdict> {
    let brain = app.brain(&args.brain)?;
    let document = brain.document();
    let Some(output) = args.output else {
        if document.sources().len() > 1 {
            app.note("note: the brain includes other files, which --output would copy too");
        }
        app.print(&document.sources()[0].json()?.to_value(), || document.text().to_owned())?;
        return Ok(Verdict::Done);
    };
    let mut files = includes_to_copy(document, &output, app);
    files.insert(0, (output, document.text()));
    let names = app.create(&files, args.force)?;
    app.print(&json!({ "files": names }), || format!("wrote {}", names.join(", ")))?;
    Ok(Verdict::Done)
}
