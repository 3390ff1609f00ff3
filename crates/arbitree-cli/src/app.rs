//! What every command shares: the worlds, and how results and errors are printed.

use std::fmt::Display;
use std::io::{self, Write};

use arbitree::{Brain, Diagnostics, Registry};
use arbitree_worlds::Worlds;
use clap::CommandFactory;
use clap::error::ErrorKind;
use serde::Serialize;
use serde_json::json;

use crate::text::harmless;

pub(crate) struct App {
    pub worlds: Worlds,
    pub json: bool,
    /// The command that runs, once the arguments are parsed.
    pub command: String,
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
    /// Prints the result: as JSON if that was asked for, and otherwise as text.
    pub fn print(&self, result: &impl Serialize, text: impl FnOnce() -> String) -> io::Result<()> {
        let text = if self.json { serde_json::to_string(result)? } else { text() };
        let mut stdout = io::stdout().lock();
        to_stdout(writeln!(stdout, "{}", harmless(text.trim_end_matches('\n'))).and_then(|()| stdout.flush()))
    }

    /// Prints what happens on the way to the result, unless standard output is kept for JSON.
    pub fn narrate(&self, text: String) -> io::Result<()> {
        if self.json {
            self.note(text);
            return Ok(());
        }
        to_stdout(writeln!(io::stdout(), "{}", harmless(&text)))
    }

    /// Says something beside the result, on standard error.
    pub fn note(&self, message: impl Display) {
        // There is nowhere left to report that this failed.
        let _ = writeln!(io::stderr(), "{}", harmless(&message.to_string()));
    }

    /// An error for arguments that make no sense together.
    pub fn usage(&self, message: impl Display) -> anyhow::Error {
        let mut program = crate::Cli::command();
        program.build();
        let mut command = program.find_subcommand(&self.command).unwrap_or(&program).clone();
        command.error(ErrorKind::ValueValidation, harmless(&message.to_string())).into()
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
            (Some(usage), _) => match to_stdout(usage.print()) {
                // That was the text of `--help` or `--version`.
                Err(error) if status == 0 => return self.report(&error.into()),
                _ => {}
            },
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

/// How a write to standard output went. A reader that has gone is no error.
fn to_stdout(written: io::Result<()>) -> io::Result<()> {
    written.or_else(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Ok(()),
        kind => Err(io::Error::new(kind, format!("cannot write to standard output: {error}"))),
    })
}
