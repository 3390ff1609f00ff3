//! A game's process: its lines of output, and its end, with that of all that it started.

use std::collections::VecDeque;
use std::fmt::Write as _;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::limits;

const LINES_SHOWN: usize = 20;
const CHARACTERS_SHOWN: usize = 300;
const LINES_BUFFERED: usize = 256;
const POLL: Duration = Duration::from_millis(20);
const SHORT_POLL: Duration = Duration::from_millis(1);
/// How long output is awaited after the process has ended. A daemon that it started may hold the pipes open.
const TIME_TO_DRAIN: Duration = Duration::from_secs(1);

pub(super) enum Event {
    /// A line of standard output that is not blank.
    Line(String),
    /// The process has ended, and all its lines were given.
    Ended(ExitStatus),
    TimedOut,
}

/// Each pipe has a thread, so that no full pipe can keep a time-out from being noticed.
pub(super) struct Process {
    child: Child,
    watchdog: Option<Child>,
    input: Option<Sender<String>>,
    lines: Receiver<String>,
    output: Tail,
    errors: Arc<Mutex<Tail>>,
    error_reader: JoinHandle<()>,
    ended: Option<(ExitStatus, Instant)>,
}

impl Process {
    pub fn start(words: &[String]) -> Result<Self, String> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut watchdog = watch(&mut command).map_err(|error| format!("cannot start a process group: {error}"))?;
        let mut child = command.spawn().map_err(|error| {
            end_group(&mut watchdog);
            format!("cannot run `{}`: {error}", words[0])
        })?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut stdin, stdout), stderr) = pipes.expect("all three are piped");

        let (input, requests) = mpsc::channel::<String>();
        thread::spawn(move || requests.iter().try_for_each(|line| stdin.write_all((line + "\n").as_bytes())));
        let (sender, lines) = mpsc::sync_channel(LINES_BUFFERED);
        thread::spawn(move || lines_of(stdout).try_for_each(|line| sender.send(line)));
        let errors = Arc::<Mutex<Tail>>::default();
        let kept = errors.clone();
        let error_reader = thread::spawn(move || {
            lines_of(stderr).for_each(|line| kept.lock().unwrap_or_else(PoisonError::into_inner).push(&line));
        });
        let (input, output) = (Some(input), Tail::default());
        Ok(Self { child, watchdog, input, lines, output, errors, error_reader, ended: None })
    }

    pub fn send(&mut self, line: String) {
        if let Some(input) = &self.input {
            // If it no longer reads, `next` tells why.
            let _ = input.send(line);
        }
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    pub fn next(&mut self, deadline: Instant) -> Event {
        loop {
            if let (None, Ok(Some(status))) = (self.ended, self.child.try_wait()) {
                end_group(&mut self.watchdog);
                self.ended = Some((status, Instant::now()));
            }
            if Instant::now() > self.ended.map_or(deadline, |(_, when)| deadline.max(when + TIME_TO_DRAIN)) {
                return Event::TimedOut;
            }
            match (self.lines.recv_timeout(POLL), self.ended) {
                (Ok(line), _) => {
                    self.output.push(&line);
                    return Event::Line(line);
                }
                (Err(RecvTimeoutError::Disconnected), Some((status, _))) => return Event::Ended(status),
                (Err(RecvTimeoutError::Disconnected), None) => thread::sleep(SHORT_POLL),
                (Err(_), Some((status, when))) if when.elapsed() > TIME_TO_DRAIN => return Event::Ended(status),
                (Err(_), _) => {}
            }
        }
    }

    /// Ends the process, and adds what it printed last to the cause of a failure.
    pub fn explain(mut self, mut cause: String) -> String {
        self.kill();
        let deadline = Instant::now() + TIME_TO_DRAIN;
        while !self.error_reader.is_finished() && Instant::now() < deadline {
            thread::sleep(SHORT_POLL);
        }
        let errors = self.errors.lock().unwrap_or_else(PoisonError::into_inner);
        for (title, Tail(lines)) in [("output", &self.output), ("errors", &*errors)] {
            if !lines.is_empty() {
                let _ = write!(cause, "\nits last {title}:");
                cause.extend(lines.iter().map(|line| format!("\n  {line}")));
            }
        }
        cause
    }

    fn kill(&mut self) {
        end_group(&mut self.watchdog);
        // It has often ended already.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Puts the command in a new process group, whose leader kills the group when its input closes. The system closes that
/// pipe however this program ends, even by a signal that cannot be caught. The script is fixed: the command is not in it.
#[cfg(unix)]
fn watch(command: &mut Command) -> io::Result<Option<Child>> {
    use std::os::unix::process::CommandExt;

    let mut watchdog = Command::new("/bin/sh");
    watchdog.args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"]).process_group(0);
    let watchdog = watchdog.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    command.process_group(watchdog.id().cast_signed());
    Ok(Some(watchdog))
}

#[cfg(not(unix))]
fn watch(_: &mut Command) -> io::Result<Option<Child>> {
    Ok(None)
}

fn end_group(watchdog: &mut Option<Child>) {
    if let Some(mut watchdog) = watchdog.take() {
        // Waiting closes its input first.
        let _ = watchdog.wait();
    }
}

/// The lines that are not blank, each cut to the limit.
fn lines_of(pipe: impl Read) -> impl Iterator<Item = String> {
    let mut pipe = BufReader::new(pipe);
    let lines = std::iter::from_fn(move || {
        let mut line = Vec::new();
        pipe.by_ref().take(limits::OUTPUT_LINE_BYTES).read_until(b'\n', &mut line).ok()?;
        if *line.last()? != b'\n' && pipe.skip_until(b'\n').ok()? > 1 {
            // So that the start of a long line cannot pass for a score.
            line.extend("…".bytes());
        }
        Some(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim_end().to_owned())
    });
    lines.filter(|line| !line.is_empty())
}

/// The last lines of a stream.
#[derive(Default)]
struct Tail(VecDeque<String>);

impl Tail {
    fn push(&mut self, line: &str) {
        if self.0.len() == LINES_SHOWN {
            self.0.pop_front();
        }
        self.0.push_back(shortened(line));
    }
}

pub(super) fn shortened(line: &str) -> String {
    line.char_indices().nth(CHARACTERS_SHOWN).map_or_else(|| line.to_owned(), |(end, _)| format!("{}…", &line[..end]))
}
