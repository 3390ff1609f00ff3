//! Makes a replay, tick by tick.

use std::sync::Mutex;

use serde_json::Value;

use super::film::{REEL_FRAMES, Reel};
use super::{Header, Replay};
use crate::simulator::Script;
use crate::{Mark, Match, stored};

/// Records a match that someone else steps.
#[derive(Clone)]
pub struct Recorder {
    reels: Vec<Vec<u8>>,
    reel: Reel,
    hashes: Vec<u64>,
    sceneries: Vec<(u64, Value)>,
    marks: Vec<Mark>,
    frames: u64,
    hash: u64,
    /// The length of the history when the scenery was last looked at.
    interventions: Option<usize>,
}

impl Recorder {
    /// Starts with the first frame.
    ///
    /// # Panics
    /// If the match is not at its start.
    pub fn new(game: &dyn Match) -> Self {
        let mut recorder = Self {
            reels: Vec::new(),
            reel: Reel::default(),
            hashes: Vec::new(),
            sceneries: Vec::new(),
            marks: Vec::new(),
            frames: 0,
            hash: 0,
            interventions: None,
        };
        recorder.capture(game);
        recorder
    }

    /// Call it after each step. A second call for one tick does nothing.
    ///
    /// # Panics
    /// If a tick was left out.
    pub fn capture(&mut self, game: &dyn Match) {
        if game.tick() + 1 == self.frames {
            return;
        }
        assert_eq!(game.tick(), self.frames, "a recorder must see every tick, from the start");
        if self.reel.len() == REEL_FRAMES {
            self.close_reel();
        }
        if self.interventions.replace(game.history().len()) != Some(game.history().len()) {
            let scenery = game.scenery();
            if self.sceneries.last().is_none_or(|(_, last)| *last != scenery) {
                self.sceneries.push((game.tick(), scenery));
            }
        }
        self.reel.push(game.frame(None));
        self.marks.extend_from_slice(game.marks());
        (self.frames, self.hash) = (self.frames + 1, game.hash());
    }

    /// The replay of the match so far.
    pub fn finish(mut self, game: &dyn Match) -> Replay {
        self.capture(game);
        self.close_reel();
        let header = Header {
            script: Script::of(game),
            scene_name: game.lineup().scene.name().to_owned(),
            dt: game.dt(),
            ticks: game.tick(),
            hashes: self.hashes,
            sceneries: self.sceneries,
            marks: self.marks,
            agents: (0..game.agents()).filter_map(|agent| game.info(agent)).collect(),
            outcome: game.outcome().cloned(),
        };
        Replay { name: "replay".to_owned(), header, reels: self.reels, open_reel: Mutex::default() }
    }

    fn close_reel(&mut self) {
        self.reels.push(stored::pack(&stored::encode(&std::mem::take(&mut self.reel).differenced())));
        self.hashes.push(self.hash);
    }
}
