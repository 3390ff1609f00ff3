//! Episodes that another program plays.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use arbitree::Source;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::process::{Event, Process, shortened};
use super::{Episode, Scorer, for_each_brain, side_by_side};
use crate::entrant::stem;
use crate::error::{Error, Result, check_range};
use crate::{Runner, Threads, limits};

const BRAIN: &str = "{brain}";
const SEED: &str = "{seed}";
/// How long a program that stays alive has to end by itself, once its input is closed.
const TIME_TO_QUIT: Duration = Duration::from_secs(2);

/// A program that plays episodes, as a [`Scorer`]. Dropping it ends all that it started.
///
/// A command with `{brain}` and `{seed}` in it runs once for each episode, and its last line of output is the score.
/// One with neither stays alive: it reads a line `{"brain": PATH, "seed": N}` for each episode, and prints a line
/// `{"score": X}`.
pub struct ScoreCommand<'a> {
    words: Vec<String>,
    timeout: Duration,
    threads: &'a Threads,
    /// By thread: the program that stays alive, from its first episode on.
    alive: Vec<Mutex<Option<Process>>>,
    folder: TempDir,
}

impl<'a> ScoreCommand<'a> {
    /// `command` is split into arguments as `sh` would split it, and nothing in it is expanded. An episode may take
    /// `timeout` seconds, and one runs on each of `threads`.
    pub fn new(command: &str, timeout: f64, threads: &'a Threads) -> Result<Self> {
        check_range("timeout", timeout, 0.001..=limits::EPISODE_SECONDS)?;
        let refuse = |message: &str| Err(Error::Options(message.to_owned()));
        let words = match shlex::split(command) {
            None => return refuse("the command has a quote that is not closed, or ends in a backslash"),
            Some(words) if words.is_empty() => return refuse("the command is empty"),
            Some(words) if has(&words, SEED) && !has(&words, BRAIN) => {
                return refuse("the command has `{seed}` but no `{brain}`, so it cannot know which brain to play");
            }
            Some(words) => words,
        };
        let folder = TempDir::with_prefix("arbitree-").map_err(Error::at(&std::env::temp_dir()))?;
        let alive = (0..threads.width()).map(|_| Mutex::default()).collect();
        Ok(Self { words, timeout: Duration::from_secs_f64(timeout), threads, alive, folder })
    }

    /// One path always holds one text, so a game may keep brains by their paths. The file keeps its name, which is
    /// the brain's own unless it states another.
    fn write(&self, brain: &Source) -> Result<BrainFile> {
        let hash = xxhash_rust::xxh3::xxh3_64(brain.text().as_bytes());
        let folder = self.folder.path().join(format!("{hash:016x}"));
        let path = folder.join(format!("{}.json", stem(Path::new(brain.name()))));
        fs::create_dir_all(&folder).and_then(|()| fs::write(&path, brain.text())).map_err(Error::at(&path))?;
        Ok(BrainFile { path: path.to_string_lossy().into_owned(), folder })
    }

    fn run_once(&self, brain: &str, seed: u64) -> std::result::Result<f64, String> {
        // The path goes in last, since it may have braces of its own.
        let fill = |word: &String| word.replace(SEED, &seed.to_string()).replace(BRAIN, brain);
        let mut process = Process::start(&self.words.iter().map(fill).collect::<Vec<_>>())?;
        process.close_input();
        let (deadline, mut last) = (Instant::now() + self.timeout, String::new());
        let cause = loop {
            match process.next(deadline) {
                Event::Line(line) => last = line,
                Event::TimedOut => break format!("the command timed out after {:?}", self.timeout),
                Event::Ended(status) if !status.success() => break format!("the command failed ({status})"),
                Event::Ended(_) if last.is_empty() => break "the command printed no score".to_owned(),
                Event::Ended(_) => match last.trim().parse::<f64>() {
                    Ok(score) if score.is_finite() => return Ok(score),
                    _ => break format!("the command's last line is no number: `{}`", shortened(&last)),
                },
            }
        };
        Err(process.explain(cause))
    }

    fn ask(&self, alive: &mut Option<Process>, brain: &str, seed: u64) -> std::result::Result<f64, String> {
        const EXPECTED: &str = r#"with no `{brain}` in it, it must stay alive, and print and flush a line {"score": NUMBER} for each line that it reads"#;
        let mut process = alive.take().map_or_else(|| Process::start(&self.words), Ok)?;
        process.send(json!({ "brain": brain, "seed": seed }).to_string());
        let deadline = Instant::now() + self.timeout;
        let cause = loop {
            match process.next(deadline) {
                // Engines print banners and logs, which are no answers.
                Event::Line(line) if !line.trim_start().starts_with('{') || !line.contains(r#""score""#) => {}
                Event::Line(line) => {
                    match serde_json::from_str(&line).ok().and_then(|json: Value| json["score"].as_f64()) {
                        Some(score) => {
                            *alive = Some(process);
                            return Ok(score);
                        }
                        None => break format!("the command's `score` is no number: `{}`", shortened(&line)),
                    }
                }
                Event::TimedOut => break format!("the command timed out after {:?}; {EXPECTED}", self.timeout),
                Event::Ended(status) => break format!("the command ended with no answer ({status}); {EXPECTED}"),
            }
        };
        Err(process.explain(cause))
    }
}

impl Scorer for ScoreCommand<'_> {
    fn score(&self, episodes: &[Episode]) -> Result<Vec<f64>> {
        let files = for_each_brain(episodes, |brain| self.write(brain))?;
        side_by_side(self.threads, episodes, |thread, episode| {
            let brain = &files[episode.brain.text()].path;
            if has(&self.words, BRAIN) {
                return self.run_once(brain, episode.seed);
            }
            self.ask(&mut self.alive[thread].lock().unwrap_or_else(PoisonError::into_inner), brain, episode.seed)
        })
    }
}

impl Drop for ScoreCommand<'_> {
    fn drop(&mut self) {
        let mut alive: Vec<Process> = self.alive.drain(..).filter_map(|slot| slot.into_inner().ok()?).collect();
        alive.iter_mut().for_each(Process::close_input);
        let deadline = Instant::now() + TIME_TO_QUIT;
        for mut process in alive {
            while let Event::Line(_) = process.next(deadline) {}
        }
    }
}

fn has(words: &[String], placeholder: &str) -> bool {
    words.iter().any(|word| word.contains(placeholder))
}

/// Lasts for one batch, since a search tries more brains than should lie on a disk.
struct BrainFile {
    path: String,
    folder: PathBuf,
}

impl Drop for BrainFile {
    fn drop(&mut self) {
        // What cannot be removed now goes with the whole folder.
        let _ = fs::remove_dir_all(&self.folder);
    }
}
