//! `arbitree new`: a starter brain and its test, or the files of the tutorial.

use std::path::{Path, PathBuf};

use rust_embed::Embed;
use serde_json::json;

use crate::{App, Verdict, output};

/// Write a starter brain and its test, or the tutorial's files
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  arbitree new my_tank\n  arbitree new guard --world none\n  arbitree new --tutorial"
)]
pub(crate) struct Args {
    /// The brain's file, with or without `.json`, or the tutorial's folder [default: brain, or tutorial]
    name: Option<PathBuf>,
    /// What the brain is for
    #[arg(long, default_value = "tank")]
    world: Starter,
    /// Lay out the files of the tutorial
    #[arg(long, conflicts_with = "world")]
    tutorial: bool,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Starter {
    /// The bundled arena
    Tank,
    /// The bundled world of boids and monsters
    Chase,
    /// The bundled grid of HunterAI
    Hunter,
    /// A game of your own
    None,
}

#[derive(Embed)]
#[folder = "assets"]
struct Assets;

type Files = Vec<(PathBuf, String)>;

fn asset(path: &str) -> Option<String> {
    String::from_utf8(Assets::get(path)?.data.into_owned()).ok()
}

fn starter(world: Starter, path: &Path) -> Option<Files> {
    let kind = match world {
        Starter::Tank => "tank",
        Starter::Chase => "chase",
        Starter::Hunter => "hunter",
        Starter::None => "plain",
    };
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

fn tutorial(folder: &Path) -> Files {
    let steps = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", env!("CARGO_PKG_README")));
    let files = Assets::iter().filter_map(|path| Some((folder.join(path.strip_prefix("tutorial/")?), asset(&path)?)));
    std::iter::once((folder.join("README.md"), steps.to_owned())).chain(files).collect()
}

pub(crate) fn run(args: Args, app: &App) -> anyhow::Result<Verdict> {
    let name = args.name.unwrap_or_else(|| if args.tutorial { "tutorial" } else { "brain" }.into());
    let files = if args.tutorial { Some(tutorial(&name)) } else { starter(args.world, &name) };
    let files = files.ok_or_else(|| app.usage("the name must be that of a file"))?;
    let names = output::create(&files, args.force)?;
    app.print(&json!({ "files": names }), || {
        let next = match args.world {
            _ if args.tutorial => {
                return format!("wrote {} files; the steps are in {}", names.len(), name.join("README.md").display());
            }
            Starter::Tank => "`arbitree play` or `arbitree lab` with it and `rookie`",
            Starter::Chase | Starter::Hunter => "`arbitree play` or `arbitree lab` with it",
            Starter::None => "`arbitree lab` with it",
        };
        format!("wrote {}\nTry `arbitree test`, and {next}.", names.join(" and "))
    })?;
    Ok(Verdict::Done)
}
