//! `arbitree new`: a starter brain and its test.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use rust_embed::Embed;
use serde_json::json;

use crate::{App, Verdict};

/// Write a starter brain and its test
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  arbitree new guard")]
pub(crate) struct Args {
    /// The brain's file, with or without `.json`
    #[arg(default_value = "brain")]
    name: PathBuf,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

#[derive(Embed)]
#[folder = "assets"]
struct Assets;

fn asset(path: &str) -> Option<String> {
    String::from_utf8(Assets::get(path)?.data.into_owned()).ok()
}

fn starter(kind: &str, path: &Path) -> Option<Vec<(PathBuf, String)>> {
    let name = path.file_name()?.to_str()?;
    let stem = name.strip_suffix(".json").unwrap_or(name);
    let (brain, test) = (format!("{stem}.json"), format!("{stem}.test.json"));
    let test_text =
        asset(&format!("starter/{kind}.test.json"))?.replace(&format!("\"{kind}.json\""), &json!(brain).to_string());
    Some(vec![
        (path.with_file_name(brain), asset(&format!("starter/{kind}.json"))?),
        (path.with_file_name(test), test_text),
    ])
}

pub(crate) fn run(args: Args, app: &App) -> anyhow::Result<Verdict> {
    let files = starter("plain", &args.name).ok_or_else(|| app.usage("the name must be that of a file"))?;
    for (path, _) in &files {
        ensure!(
            args.force || !path.exists(),
            "{} exists already; choose another name, or pass --force",
            path.display()
        );
    }
    for (path, text) in &files {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        app.write(path, text, true)?;
    }
    let names: Vec<String> = files.iter().map(|(path, _)| path.display().to_string()).collect();
    app.print(&json!({ "files": names }), || format!("wrote {}", names.join(", ")))?;
    Ok(Verdict::Done)
}
