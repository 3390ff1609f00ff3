//! What every command shares: the worlds, and how results and errors are printed.

use std::fmt::Display;
use std::io::{self, Write};

use arbitree::{Brain, Diagnostics, Registry};
use arbitree_worlds::Worlds;
use clap::CommandFactory;
use serde::Serialize;
use serde_json::json;

pub(crate) struct App {
    pub worlds: Worlds,
    pub json: bool,
}

/// How a command that ran to its end went.
pub(crate) enum Verdict {
    Done,
    Failed,
}

impl Verdict {
    pub fn of(passed: bool) -> Self {
        if passed { Self::Done } else { Self::Failed }
    }
}

impl App {
    /// Prints the result: as JSON if that was asked for, and otherwise as text. A reader that has gone is no error.
    pub fn print(&self, result: &impl Serialize, text: impl FnOnce() -> String) -> io::Result<()> {
        let text = if self.json { serde_json::to_string(result)? } else { text() };
        let mut stdout = io::stdout().lock();
        match writeln!(stdout, "{}", text.trim_end_matches('\n')).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            outcome => outcome,
        }
    }

    /// Says something beside the result, on standard error.
    pub fn note(&self, message: impl Display) {
        // There is nowhere left to report that this failed.
        let _ = writeln!(io::stderr(), "{message}");
    }

    /// An error for arguments that make no sense together.
    pub fn usage(&self, message: impl Display) -> anyhow::Error {
        crate::Cli::command().error(clap::error::ErrorKind::ValueValidation, message).into()
    }

    /// Loads a brain by path or bundled name, and prints its warnings.
    pub fn brain(&self, name: &str) -> anyhow::Result<Brain> {
        let brain = Brain::compile(&self.worlds.document(name)?, self.worlds.registry())?;
        if !brain.warnings().is_empty() {
            self.note(brain.warnings());
        }
        Ok(brain)
    }

    /// The registry of a world or, with none, of what is built in.
    pub fn registry(&self, world: Option<&str>) -> anyhow::Result<&Registry> {
        let root = self.worlds.registry();
        let Some(name) = world else { return Ok(root) };
        let known = || root.worlds().filter_map(Registry::name).collect::<Vec<_>>().join(", ");
        root.world(name).ok_or_else(|| self.usage(format!("unknown world `{name}`; the worlds are {}", known())))
    }

    /// Prints the error that ended a command, and gives the exit status.
    pub fn report(&self, error: &anyhow::Error) -> u8 {
        let (usage, diagnostics) = (error.downcast_ref::<clap::Error>(), error.downcast_ref::<Diagnostics>());
        let status = usage.map_or(1, |usage| usage.exit_code() as u8);
        match (usage, diagnostics) {
            (Some(usage), _) => drop(usage.print()),
            (_, Some(diagnostics)) => self.note(diagnostics),
            _ => self.note(format_args!("error: {}", format!("{error:#}").trim_start_matches("error: "))),
        }
        if self.json && status != 0 {
            let diagnostics = diagnostics.map_or(&[][..], |diagnostics| diagnostics);
            let _ = self.print(&json!({ "error": format!("{error:#}"), "diagnostics": diagnostics }), String::new);
        }
        status
    }
}
