//! What is open in the lab, where it stands, and how it moves on.

mod breakpoints;
mod opening;
mod order;
mod reload;
mod view;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use arbitree_worlds::{Intervention, Scene};
use serde::Serialize;
use serde_json::Value;

use self::breakpoints::Breakpoints;
use self::opening::{Billing, Kind, Opened};
pub use self::opening::{Lineup, Opening};
pub(crate) use self::order::Order;
use self::order::Question;
use self::reload::Watch;
pub(crate) use self::view::{Viewer, declared};
use crate::Refusal;
use crate::shelf::Shelf;
use crate::subject::{Change, Course, Feed, Stretch, Subject};

/// A page that was hidden or busy for longer than this does not make the match leap.
const LONGEST_LAPSE: Duration = Duration::from_millis(250);
/// A match that cannot keep its speed runs slower, so that the page still gets its frames.
const WORK_PER_FRAME: Duration = Duration::from_millis(15);
/// Turns of a second or more would be dull to watch.
const SLOWEST_PACE: f64 = 0.25;

pub(crate) struct Session {
    shelf: Arc<Shelf>,
    feed: Option<Feed>,
    show: Show,
    breakpoints: Breakpoints,
    question: Option<Question>,
    speed: f64,
    /// When the match last caught up with the wall clock, and the ticks that it still owed then.
    caught_up: (Instant, f64),
    /// Counts what has been opened.
    run: u64,
    reloads: u64,
    /// Counts all that a page could see.
    version: u64,
}

/// All that ends when something else is opened.
struct Show {
    billing: Billing,
    subject: Box<dyn Subject>,
    ghost: Option<Ghost>,
    selected: usize,
    playing: bool,
    stop: Option<Stop>,
    watch: Watch,
    /// The errors of saved brains that could not be reloaded, by name.
    problems: BTreeMap<String, String>,
    /// The scene with the user's edits, which a restart keeps.
    drawn: Option<Scene>,
    /// The seat that the user took over from its brain, which a restart keeps too.
    taken: Option<usize>,
    controls: Controls,
}

/// The course that was given up by a change in its past.
struct Ghost {
    course: Course,
    fork: u64,
}

#[derive(Serialize)]
struct Stop {
    /// The identity of the node whose breakpoint stopped the match.
    node: String,
    text: String,
}

/// Keys and pointer, waiting for the next tick.
#[derive(Default)]
struct Controls {
    /// Kept apart, so that a key that is let go within the same tick still counts.
    pressed: Option<Value>,
    latest: Option<Value>,
}

impl Show {
    fn new((billing, subject): Opened) -> Self {
        Self {
            playing: billing.kind != Kind::Bench,
            billing,
            subject,
            ghost: None,
            selected: 0,
            stop: None,
            watch: Watch::default(),
            problems: BTreeMap::new(),
            drawn: None,
            taken: None,
            controls: Controls::default(),
        }
    }

    fn course(&mut self) -> Result<&mut Course, Refusal> {
        self.subject.course().ok_or_else(|| Refusal::new("the lab does not run these agents, so it cannot change them"))
    }

    fn change(&mut self, change: Change) -> Result<(), Refusal> {
        if let Some(course) = self.course()?.change(change)? {
            self.ghost = Some(Ghost { course, fork: self.subject.position().tick });
        }
        Ok(())
    }

    fn intervene(&mut self, intervention: Intervention) -> Result<(), Refusal> {
        self.change(Change::Intervene(intervention))
    }

    /// The seat whose brain listens to keys and pointer.
    fn driver(&self) -> Option<usize> {
        let seats = self.billing.lineup.as_ref().filter(|_| self.billing.kind == Kind::Match)?.brains.len();
        let listens = |brain: &arbitree::Brain| brain.nodes().iter().any(|node| node.kind == "player_controlled");
        (0..seats).find(|seat| self.subject.brain(*seat).is_some_and(listens))
    }

    fn pass_on_controls(&mut self) {
        // In the past, a key takes the match over; the pointer alone leaves the recorded course be.
        let rewound = self.subject.course().is_some_and(|course| course.is_rewound());
        let controls = self.controls.pressed.take().or_else(|| self.controls.latest.take_if(|_| !rewound));
        if let Some((controls, agent)) = controls.and_then(|controls| Some((controls, self.driver()?))) {
            // Keys for a tank that is out do nothing.
            self.intervene(Intervention::Controls { agent, controls }).ok();
        }
    }
}

impl Session {
    pub(crate) fn new(shelf: Arc<Shelf>) -> Self {
        Self {
            shelf,
            feed: None,
            show: Show::new(opening::remote(Feed::new())),
            breakpoints: Breakpoints::default(),
            question: None,
            speed: 1.0,
            caught_up: (Instant::now(), 0.0),
            run: 0,
            reloads: 0,
            version: 0,
        }
    }

    pub(crate) fn open(&mut self, opening: Opening) -> Result<(), Refusal> {
        let opened = match opening {
            Opening::Match(lineup) => opening::lineup(&self.shelf, lineup, None)?,
            Opening::Replay(name) => opening::replay(&self.shelf, &name)?,
            Opening::Remote => opening::remote(self.feed.clone().unwrap_or_else(Feed::new)),
        };
        self.present(Show::new(opened));
        Ok(())
    }

    pub(crate) fn open_feed(&mut self) -> Feed {
        let feed = self.feed.get_or_insert_with(Feed::new).clone();
        self.present(Show::new(opening::remote(feed.clone())));
        feed
    }

    /// The selected agent's ticks after `from`, up to `to`.
    pub(crate) fn stretch(&mut self, from: u64, to: u64) -> Result<Stretch, Refusal> {
        let selected = self.show.selected;
        self.show.course()?.stretch(selected, (from, to), |brain| self.shelf.name_of_brain(brain))
    }

    fn present(&mut self, show: Show) {
        self.show = show;
        self.run += 1;
        self.caught_up = (Instant::now(), 0.0);
        self.reload_saved_brains();
        self.refocus();
    }

    /// Follows a change of the selection, the brains or the breakpoints.
    fn refocus(&mut self) {
        let subject = &mut *self.show.subject;
        let agents = subject.cast().len();
        self.show.selected = self.show.selected.min(agents.saturating_sub(1));
        let watched = (0..agents).filter(|agent| {
            subject.brain(*agent).is_some_and(|brain| !self.breakpoints.of(&self.shelf, brain).is_empty())
        });
        let watched = watched.collect();
        subject.watch(self.show.selected, watched);
        self.version += 1;
    }

    /// Runs the ticks that have come due, and reloads brains that have been saved.
    pub(crate) fn keep_up(&mut self) {
        if let Some(selected) = self.show.subject.news() {
            self.show.selected = selected;
            self.refocus();
        }
        if self.show.watch.is_due() {
            self.reload_saved_brains();
        }

        let now = Instant::now();
        let (then, owed) = self.caught_up;
        let lapse = (now - then).min(LONGEST_LAPSE).as_secs_f64();
        let due = match self.show.subject.pace() {
            _ if !self.show.playing => 0.0,
            Some(pace) => owed + lapse * self.speed / pace.min(SLOWEST_PACE),
            None => f64::from(u32::MAX),
        };
        self.caught_up = (now, due.fract());
        for _ in 0..due as u64 {
            if !self.step() || !self.show.playing || now.elapsed() > WORK_PER_FRAME {
                break;
            }
        }
    }

    /// Goes on one tick, and stops at a breakpoint or the end.
    fn step(&mut self) -> bool {
        let show = &mut self.show;
        show.pass_on_controls();
        if !show.subject.step() {
            // Remote agents go on when their game does.
            if show.playing && show.subject.pace().is_some() {
                show.playing = false;
                self.version += 1;
            }
            return false;
        }
        self.version += 1;
        show.stop = None;
        if let Some((agent, stop)) = self.breakpoints.hit(&self.shelf, &mut *show.subject, show.selected) {
            (show.selected, show.stop, show.playing) = (agent, Some(stop), false);
            self.refocus();
        }
        true
    }
}
