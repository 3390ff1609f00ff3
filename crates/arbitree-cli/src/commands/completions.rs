//! `arbitree completions`: a script that lets a shell complete commands and flags.

use clap::CommandFactory;
use clap_complete::Shell;
use serde_json::json;

use crate::{App, Cli, Verdict};

/// Print a script that lets a shell complete commands and flags
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(arbitree completions bash)")]
pub(crate) struct Args {
    shell: Shell,
}

pub(crate) fn run(args: Args, app: &App) -> anyhow::Result<Verdict> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "arbitree", &mut script);
    let script = String::from_utf8(script)?;
    app.print(&json!({ "script": script }), || script.clone())?;
    Ok(Verdict::Done)
}
