//! A game with its past. Games are deterministic, so a few kept moments and the user's changes give every tick back.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::mem;
use std::ops::RangeBounds;
use std::sync::Arc;

use arbitree::{Agent, Brain, Expression, Trace};
use arbitree_worlds::{Outcome, Recorder, Replay};
use serde_json::Value;

use super::{Actor, Change, Game, LOG_LINES, MARKS, Mark, Position, Subject, keep_newest};
use crate::Refusal;

/// At this many kept moments every other one is dropped, and they are kept half as often.
const KEYFRAMES: usize = 128;
const FIRST_SPACING: u64 = 32;
/// Past this spacing the oldest moment is dropped instead. That keeps over 260,000 ticks: 87 minutes of a tank match.
const WIDEST_SPACING: u64 = 2_048;
/// The transitions and log lines of this many agents are marked, besides the selected one's.
const MARKED_AGENTS: usize = 8;

pub(crate) struct Course {
    pub(super) game: Game,
    /// Each is as its tick left it, before any change. There is always one.
    keyframes: BTreeMap<u64, Arc<Game>>,
    spacing: u64,
    /// By the tick after which they were made.
    pub(super) changes: BTreeMap<u64, Vec<Change>>,
    last: u64,
    ending: Option<Outcome>,
    marks: VecDeque<Mark>,
    log: VecDeque<Mark>,
    watched: BTreeSet<usize>,
    traces: BTreeMap<usize, Trace>,
    earlier_traces: BTreeMap<usize, Trace>,
    /// The fingerprints of the brains that the traces are of.
    traced_brains: BTreeMap<usize, u64>,
}

impl Course {
    pub(crate) fn new(game: Game) -> Self {
        Self {
            keyframes: BTreeMap::from([(game.tick(), Arc::new(game.fork()))]),
            spacing: FIRST_SPACING,
            changes: BTreeMap::new(),
            last: game.tick(),
            ending: game.outcome().cloned(),
            marks: VecDeque::new(),
            log: VecDeque::new(),
            watched: (0..MARKED_AGENTS).collect(),
            traces: BTreeMap::new(),
            earlier_traces: BTreeMap::new(),
            traced_brains: BTreeMap::new(),
            game,
        }
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// How it ended, if it has got that far.
    pub(crate) fn ending(&self) -> Option<&Outcome> {
        self.ending.as_ref()
    }

    pub(crate) fn is_rewound(&self) -> bool {
        self.game.tick() < self.last
    }

    /// The same course, to move about in apart from this one.
    pub(super) fn twin(&self) -> Self {
        Self {
            keyframes: self.keyframes.clone(),
            spacing: self.spacing,
            changes: self.changes.clone(),
            last: self.last,
            ending: self.ending.clone(),
            watched: BTreeSet::new(),
            ..Self::new(self.game.fork())
        }
    }

    /// Makes a change after this tick. If that gives up a future, the course as it was is returned.
    pub(crate) fn change(&mut self, change: Change) -> Result<Option<Self>, Refusal> {
        let before = self.is_rewound().then(|| self.twin());
        self.game.apply(&change)?;
        let tick = self.game.tick();
        if before.is_some() {
            self.keyframes.split_off(&(tick + 1));
            self.changes.split_off(&(tick + 1));
            self.keep_marks(..=tick);
            (self.last, self.ending) = (tick, None);
        }
        if let Some((agent, text)) = change.tampering() {
            self.marks.push_back(Mark::new(tick, "change", agent, text));
            keep_newest(&mut self.marks, MARKS);
        }

        self.changes.entry(tick).or_default().push(change);
        Ok(before)
    }

    /// Goes to any tick, running on if it lies ahead, or as near to it as the course gets.
    pub(crate) fn go_to(&mut self, tick: u64) {
        let now = self.game.tick();
        if tick < now || self.keyframe_before(tick).tick() > now {
            self.rewind_to_before(tick);
        }
        self.run_to(tick);
    }

    /// The whole course, as a replay.
    pub(crate) fn replay(&self) -> Result<Replay, Refusal> {
        let mut course = self.twin();
        course.go_to(0);
        let whole = || Refusal::new("only a match whose start is still on the timeline can be saved as a replay");
        let mut recorder = Recorder::new(course.game.as_match().filter(|game| game.tick() == 0).ok_or_else(whole)?);
        while course.is_rewound() && course.advance(false) {
            recorder.capture(course.game.as_match().ok_or_else(whole)?);
        }
        Ok(recorder.finish(course.game.as_match().ok_or_else(whole)?))
    }

    /// The tick itself has to be run again for its traces, so its own keyframe serves only if it is the first.
    fn keyframe_before(&self, tick: u64) -> &Game {
        let found = self.keyframes.range(..tick).next_back().or(self.keyframes.first_key_value());
        found.expect("a course keeps at least one moment").1
    }

    fn rewind_to_before(&mut self, tick: u64) {
        self.game = self.keyframe_before(tick).fork();
        self.traces.clear();
        self.earlier_traces.clear();
        self.repeat_changes();
    }

    fn run_to(&mut self, tick: u64) {
        while self.game.tick() < tick && self.advance(self.game.tick() + 1 == tick) {}
    }

    fn repeat_changes(&mut self) {
        for change in self.changes.get(&self.game.tick()).into_iter().flatten() {
            // It was accepted in this very state before.
            self.game.apply(change).ok();
        }
    }

    fn advance(&mut self, shown: bool) -> bool {
        if self.game.outcome().is_some() {
            return false;
        }
        let is_new = !self.is_rewound();
        let traced = self.watched.iter().filter(|_| shown || is_new);
        self.traced_brains = traced.filter_map(|agent| Some((*agent, self.brain(*agent)?.fingerprint()))).collect();
        let blank = self.traced_brains.keys().map(|agent| (*agent, Trace::default())).collect();
        self.earlier_traces = mem::replace(&mut self.traces, blank);
        self.game.step(&mut self.traces);
        if is_new {
            self.record();
        }
        self.repeat_changes();
        true
    }

    fn keep_marks(&mut self, ticks: impl RangeBounds<u64>) {
        for marks in [&mut self.marks, &mut self.log] {
            marks.retain(|mark| ticks.contains(&mark.tick));
        }
    }

    fn record(&mut self) {
        self.last = self.game.tick();
        self.ending = self.game.outcome().cloned();
        self.marks.extend(self.game.marks());
        for (index, trace) in &self.traces {
            if let Some(agent) = self.game.agent(*index) {
                self.marks.extend(Mark::transitions(self.last, *index, agent.brain(), trace));
            }
            self.log.extend(Mark::log_lines(self.last, *index, trace));
        }
        keep_newest(&mut self.marks, MARKS);
        keep_newest(&mut self.log, LOG_LINES);

        if !self.last.is_multiple_of(self.spacing) {
            return;
        }
        self.keyframes.insert(self.last, Arc::new(self.game.fork()));
        if self.keyframes.len() > KEYFRAMES && self.spacing < WIDEST_SPACING {
            self.spacing *= 2;
            self.keyframes.retain(|tick, _| tick.is_multiple_of(self.spacing));
        } else if self.keyframes.len() > KEYFRAMES {
            self.keyframes.pop_first();
            let first = self.keyframe_before(0).tick();
            self.changes = self.changes.split_off(&first);
            self.keep_marks(first..);
        }
    }
}

impl Subject for Course {
    fn position(&self) -> Position {
        let (tick, dt) = (self.game.tick(), self.game.dt());
        Position {
            tick,
            first: self.keyframe_before(0).tick(),
            last: self.last,
            limit: match &self.ending {
                Some(ending) => Some(ending.ticks),
                None => self.game.as_match().map(|game| (game.lineup().time_limit / dt).round() as u64),
            },
            time: tick as f64 * dt,
            outcome: self.game.outcome().cloned(),
        }
    }

    fn pace(&self) -> Option<f64> {
        Some(self.game.dt())
    }

    fn step(&mut self) -> bool {
        self.advance(true)
    }

    fn seek(&mut self, tick: u64) {
        self.go_to(tick.min(self.last));
    }

    fn watch(&mut self, selected: usize, others: BTreeSet<usize>) {
        self.watched = others.into_iter().chain(0..MARKED_AGENTS).chain([selected]).collect();
        if self.watched.iter().any(|agent| self.game.agent(*agent).is_some() && !self.traces.contains_key(agent)) {
            let tick = self.game.tick();
            self.rewind_to_before(tick);
            self.run_to(tick);
        }
    }

    fn cast(&self) -> Vec<Actor> {
        self.game.cast()
    }

    fn agent(&self, agent: usize) -> Option<&Agent> {
        self.game.agent(agent)
    }

    fn trace(&self, agent: usize) -> Result<&Trace, String> {
        match self.traces.get(&agent) {
            None => Err("Nothing has run yet. Step or play.".into()),
            Some(_) if self.traced_brains.get(&agent).copied() != self.brain(agent).map(Brain::fingerprint) => {
                Err("The brain has just changed. Step or play to see it run.".into())
            }
            Some(trace) if !trace.is_empty() => Ok(trace),
            Some(_) => Err(match self.game.as_match().and_then(|game| game.info(agent)?.failure) {
                Some(failure) => format!("This brain has failed: {failure}"),
                None => "This brain did not run in this tick: it is switched off, moved by hand, or out.".into(),
            }),
        }
    }

    fn earlier_trace(&self, agent: usize) -> Option<&Trace> {
        self.earlier_traces.get(&agent)
    }

    fn inputs(&mut self, agent: usize) -> Option<Value> {
        self.game.inputs(agent)
    }

    fn holds(&mut self, agent: usize, condition: &Expression) -> bool {
        let value = match &mut self.game {
            Game::Match(game) => game.evaluate(agent, condition),
            Game::Bench(bench) => Some(bench.agent.evaluate(condition, &())),
        };
        value.is_some_and(|value| value.as_ref().bool())
    }

    fn marks(&self) -> Vec<Mark> {
        self.marks.iter().chain(&self.log).cloned().collect()
    }

    fn frame(&self, viewer: Option<usize>) -> Value {
        self.game.as_match().map_or(Value::Null, |game| game.frame(viewer))
    }

    fn scenery(&self) -> Value {
        self.game.as_match().map_or(Value::Null, |game| game.scenery())
    }

    fn course(&mut self) -> Option<&mut Course> {
        Some(self)
    }
}

#[cfg(test)]
mod tests {
    use arbitree::Registry;
    use serde_json::json;

    use super::*;
    use crate::subject::Bench;

    fn adder() -> Course {
        let text = r#"{ "format": 1, "inputs": { "step": "number" }, "memory": { "sum": 0 },
            "root": { "type": "set", "memory": { "sum": "sum + step" } } }"#;
        let brain = Brain::parse(text, &Registry::new()).unwrap();
        Course::new(Game::Bench(Box::new(Bench::new(&brain, 0))))
    }

    fn set_step(course: &mut Course, step: u32) -> Option<Course> {
        course.change(Change::Inputs(json!({ "step": step }))).unwrap()
    }

    fn sum(course: &Course) -> u64 {
        course.agent(0).unwrap().get("sum").unwrap().number() as u64
    }

    #[test]
    fn every_tick_comes_back_as_it_was() {
        let mut course = adder();
        let mut sums = vec![0];
        for tick in 0..5_000 {
            if tick % 16 == 0 {
                set_step(&mut course, tick % 7 + 1);
            }
            course.step();
            sums.push(sum(&course));
        }
        for tick in (0..=5_000).rev().step_by(37).chain([0, 1, 63, 64, 65, 64, 5_000]) {
            course.seek(tick);
            assert_eq!(sum(&course), sums[tick as usize], "tick {tick}");
            assert_eq!(course.trace(0).is_ok(), tick > 0, "tick {tick}");
        }
    }

    #[test]
    fn a_change_in_the_past_hands_the_old_future_over() {
        let mut course = adder();
        assert!(set_step(&mut course, 1).is_none());
        course.go_to(100);
        set_step(&mut course, 2);
        course.go_to(200);
        course.seek(50);

        let mut old = set_step(&mut course, 10).unwrap();
        assert_eq!(course.position().last, 50);
        course.go_to(200);
        old.go_to(200);
        assert_eq!((sum(&course), sum(&old)), (1_550, 300));
    }

    #[test]
    fn a_refused_change_loses_no_future() {
        let mut course = adder();
        course.go_to(100);
        course.seek(50);
        assert!(course.change(Change::Inputs(json!({ "step": "far" }))).is_err());
        assert_eq!(course.position().last, 100);
    }

    #[test]
    fn an_endless_course_keeps_a_bounded_past() {
        let mut course = adder();
        for _ in 0..3_000 {
            set_step(&mut course, 1);
            course.go_to(course.last + 100);
            assert!(course.keyframes.len() <= KEYFRAMES);
        }
        let first = course.position().first;
        assert!((1..40_000).contains(&first), "{first}");
        assert!(course.changes.keys().all(|tick| *tick >= first));
        course.seek(0);
        assert_eq!(sum(&course), first);
    }
}
