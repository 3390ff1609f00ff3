//! Stored matches: frames to watch under any rules, and a script to run again under the same ones.

mod film;
mod recorder;

use std::io;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use arbitree::{Diagnostic, Diagnostics, files};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use self::film::{REEL_FRAMES, Reel};
pub use self::recorder::Recorder;
use crate::simulator::Script;
use crate::stored::{self, Envelope};
use crate::{AgentInfo, Mark, Match, Outcome, Worlds, limits};

const ENVELOPE: Envelope = Envelope { what: "replay", format: 1, help: "make one with `arbitree play --replay FILE`" };

/// A recorded match. Its frames can always be shown; traces need [`Replay::rerun`].
pub struct Replay {
    name: String,
    header: Header,
    /// Packed [`Reel`]s.
    reels: Vec<Vec<u8>>,
    /// The reel that was unpacked last, with its index.
    open_reel: Mutex<Option<(usize, Reel)>>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    script: Script,
    scene_name: String,
    dt: f64,
    ticks: u64,
    /// The hash of the match at the last frame of each reel.
    hashes: Vec<u64>,
    /// Each with the first tick that shows it.
    sceneries: Vec<(u64, Value)>,
    marks: Vec<Mark>,
    agents: Vec<AgentInfo>,
    outcome: Option<Outcome>,
}

impl Replay {
    /// Plays a match from its start to its end, and records it.
    ///
    /// # Panics
    /// If the match is not at its start.
    pub fn record(game: &mut dyn Match) -> Self {
        let mut recorder = Recorder::new(game);
        while game.outcome().is_none() {
            game.step();
            recorder.capture(game);
        }
        recorder.finish(game)
    }

    /// Whether a file that starts with these bytes is a replay.
    pub fn is_replay(bytes: &[u8]) -> bool {
        ENVELOPE.holds(bytes)
    }

    /// Reads a file of at most [`limits::STORED_BYTES`].
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        let path = path.as_ref();
        Self::from_bytes(&path.display().to_string(), &files::read_limited(path, limits::STORED_BYTES)?)
    }

    /// Reads the bytes of [`Self::to_bytes`]. Errors show `name`.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, Diagnostics> {
        let body = ENVELOPE.open(name, bytes)?;
        let damaged = |cause: String| ENVELOPE.damaged(name, cause);
        // The reels are counted before they are read, since each takes memory even if it is empty.
        let (header, count): (&[u8], usize) = stored::decode(body).map_err(damaged)?;
        let header: Header = stored::unpack_json(header).map_err(damaged)?;
        if header.ticks / REEL_FRAMES as u64 + 1 != count as u64 || header.hashes.len() != count {
            return Err(damaged(format!("it claims {} ticks, and does not hold them", header.ticks)));
        }
        let (_, reels): (&[u8], _) = stored::decode(body).map_err(damaged)?;
        Ok(Self { name: name.to_owned(), header, reels, open_reel: Mutex::default() })
    }

    /// The content of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        ENVELOPE.seal(&(stored::pack_json(&self.header), &self.reels))
    }

    /// Writes the file whole, or not at all. One that would be too large to read is refused.
    pub fn write(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let bytes = self.to_bytes();
        Self::from_bytes(&self.name, &bytes).map_err(|_| io::Error::other("the match is too long for a replay"))?;
        files::write_atomic(path.as_ref(), &bytes)
    }

    /// The name of its world.
    pub fn world(&self) -> &str {
        &self.header.script.world
    }

    /// The name of its scene.
    pub fn scene_name(&self) -> &str {
        &self.header.scene_name
    }

    /// The seed of the match.
    pub fn seed(&self) -> u64 {
        self.header.script.seed
    }

    /// The ticks played. There is a frame for each, and frame 0 for the start.
    pub fn ticks(&self) -> u64 {
        self.header.ticks
    }

    /// Seconds of game time in a tick.
    pub fn dt(&self) -> f64 {
        self.header.dt
    }

    /// The agents as they were at the end.
    pub fn agents(&self) -> &[AgentInfo] {
        &self.header.agents
    }

    /// Every mark, in order.
    pub fn marks(&self) -> &[Mark] {
        &self.header.marks
    }

    /// How the match ended, if it was recorded to its end.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.header.outcome.as_ref()
    }

    /// [`Match::scenery`] after a tick.
    pub fn scenery(&self, tick: u64) -> &Value {
        self.header.sceneries.iter().rfind(|(first, _)| *first <= tick).map_or(&Value::Null, |(_, scenery)| scenery)
    }

    /// [`Match::frame`] after a tick, with its numbers rounded to a thousandth.
    pub fn frame(&self, tick: u64) -> Option<Value> {
        let tick = usize::try_from(tick).ok()?;
        let index = tick / REEL_FRAMES;
        let mut open = self.open_reel.lock().unwrap_or_else(PoisonError::into_inner);
        if open.as_ref().is_none_or(|(open, _)| *open != index) {
            let reel: Reel = stored::decode(&stored::unpack(self.reels.get(index)?).ok()?).ok()?;
            *open = Some((index, reel.summed()));
        }
        open.as_ref()?.1.frame(tick % REEL_FRAMES)
    }

    /// The match at its start, set to take the recorded course, so that it can be traced.
    ///
    /// A copy is played first and checked by hash. If it takes another course, the error says so.
    pub fn rerun(&self, worlds: &Worlds) -> Result<Box<dyn Match>, Diagnostics> {
        let impossible = |causes: Diagnostics| {
            let error = Diagnostic::about(&self.name, "the match cannot be run again, so it has no traces");
            let mut errors = Diagnostics::from(error.with_help("it can still be watched with `arbitree lab`"));
            errors.extend(causes);
            errors
        };
        let (lineup, history) = self.header.script.load(&self.name, worlds).map_err(impossible)?;
        let mut game = lineup.start().map_err(impossible)?;
        game.follow(&history);

        let mut trial = game.fork();
        for (reel, hash) in self.header.hashes.iter().enumerate() {
            let last = self.ticks().min(((reel + 1) * REEL_FRAMES - 1) as u64);
            while trial.tick() < last && trial.outcome().is_none() {
                trial.step();
            }
            if trial.hash() != *hash {
                let cause =
                    format!("by tick {last} it takes another course: a leaf has changed, or is not deterministic");
                return Err(impossible(Diagnostic::about(&self.name, cause).into()));
            }
        }
        Ok(game)
    }
}
