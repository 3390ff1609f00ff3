//! `arbitree check`: the errors and warnings of brain files.

use std::path::Path;

use anyhow::ensure;
use arbitree::{Brain, Diagnostic, Severity, Source};
use serde_json::json;

use crate::listing::files_in;
use crate::text::count;
use crate::{App, Verdict};

/// Report the errors and warnings of brains
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  arbitree check guard.json old_agent.json\n  arbitree check .")]
pub(crate) struct Args {
    /// Brain files, folders of them, or bundled names. Among several files, tests and scenes are passed over
    #[arg(required = true, value_name = "FILE_OR_FOLDER")]
    files: Vec<String>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
}

/// Whether a file is a test or a scene or, if it was only `found` in a folder, JSON that is not ours at all.
fn is_other_kind(file: &str, found: bool, app: &App) -> bool {
    let Ok((json, source)) = Source::read(file).and_then(|source| Ok((source.json()?, source))) else { return false };
    let has = |key: &str| json.get(key).is_some();
    let is_foreign = || !has("format") && app.worlds.document(file).is_ok_and(|document| !document.imported());
    !has("root") && (has("tests") || app.worlds.scene_from(source).is_ok() || found && is_foreign())
}

fn brains(specs: &[String], app: &App) -> anyhow::Result<Vec<String>> {
    let mut brains = Vec::new();
    for spec in specs {
        // In a Rust project `target` is both a folder and the bundled brain.
        if Path::new(spec).is_dir() && app.worlds.document(spec).is_err() {
            let files = files_in(spec.as_ref(), &[".json", ".jsonc", ".bt"])?;
            let files = files.iter().map(|file| file.display().to_string());
            brains.extend(files.filter(|file| !is_other_kind(file, true, app)));
        } else if specs.len() == 1 || !is_other_kind(spec, false, app) {
            brains.push(spec.clone());
        }
    }
    ensure!(!brains.is_empty(), "there is no brain to check in {}", specs.join(", "));
    Ok(brains)
}

pub(crate) fn run(args: Args, app: &App) -> anyhow::Result<Verdict> {
    let files = brains(&args.files, app)?;
    let check = |file: &String| match app.worlds.document(file) {
        Ok(document) => Brain::check(&document, app.worlds.registry()),
        Err(errors) => errors,
    };
    let diagnostics: Vec<Diagnostic> = files.iter().flat_map(check).collect();
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error).count();
    let warnings = diagnostics.len() - errors;
    app.print(&json!({ "diagnostics": diagnostics, "errors": errors, "warnings": warnings }), || {
        let drawn: String = diagnostics.iter().map(|diagnostic| format!("{diagnostic}\n")).collect();
        format!(
            "{drawn}{} checked: {}, {}",
            count(files.len(), "file"),
            count(errors, "error"),
            count(warnings, "warning")
        )
    })?;
    Ok(Verdict::of(errors == 0 && !(args.strict && warnings > 0)))
}
