//! `arbitree check`: the errors and warnings of brain files.

use arbitree::{Brain, Diagnostic, Severity};
use serde_json::json;

use crate::text::count;
use crate::{App, Verdict};

/// Report the errors and warnings of brains
#[derive(clap::Args)]
#[command(after_help = "Example:\n  arbitree check guard.json old_agent.json")]
pub(crate) struct Args {
    /// Brain files or bundled names
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
}

pub(crate) fn run(args: Args, app: &App) -> anyhow::Result<Verdict> {
    let check = |file: &String| match app.worlds.document(file) {
        Ok(document) => Brain::check(&document, app.worlds.registry()),
        Err(errors) => errors,
    };
    let diagnostics: Vec<Diagnostic> = args.files.iter().flat_map(check).collect();
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error).count();
    let warnings = diagnostics.len() - errors;
    app.print(&json!({ "diagnostics": diagnostics, "errors": errors, "warnings": warnings }), || {
        let drawn: String = diagnostics.iter().map(|diagnostic| format!("{diagnostic}\n")).collect();
        format!(
            "{drawn}{} checked: {}, {}",
            count(args.files.len(), "file"),
            count(errors, "error"),
            count(warnings, "warning")
        )
    })?;
    Ok(Verdict::of(errors == 0 && !(args.strict && warnings > 0)))
}
