//! `sequence` and `selector`, which tick their children in turn.

use std::hint::select_unpredictable;

use rand::RngExt;

use super::gate::{Gate, Opening, Shortcut};
use super::{Kind, NodeType};
use crate::compile::{Compiler, Site};
use crate::program::Node;
use crate::runtime::run::{Fault, Flow, Run, stays_running};
use crate::runtime::state::Block;
use crate::{Key, NodeId, Spec, Status};

/// A `sequence` or a `selector`.
///
/// Its state is one `u16`: zero at rest, and otherwise the turn of the running child, shifted over the running flag.
/// If it shuffles, the index of the child of each turn follows.
pub(crate) struct Series {
    pub children: Box<[NodeId]>,
    /// The status on which it goes on to the next child.
    pub goes_on: Status,
    pub reactive: bool,
    pub shuffle: bool,
    /// Only for a sequence that does not shuffle.
    pub(super) opening: Option<Opening>,
    /// One for each child of a selector that does not shuffle.
    gates: Box<[Option<Gate>]>,
}

impl Series {
    pub fn is_sequence(&self) -> bool {
        self.goes_on == Status::Success
    }

    #[inline(always)]
    pub fn running_turn(at: u32, block: &[u8]) -> Option<usize> {
        let state: u16 = block.read(at);
        (state & 1 == 1).then_some(usize::from(state >> 1))
    }

    #[inline(always)]
    fn turn_or_first(at: u32, block: &[u8]) -> usize {
        usize::from(block.read::<u16>(at) >> 1)
    }

    #[inline(always)]
    pub fn set_running_turn(at: u32, block: &mut [u8], turn: usize) {
        Self::set_turn(at, block, turn, true);
    }

    #[inline(always)]
    fn set_turn(at: u32, block: &mut [u8], turn: usize, running: bool) {
        block.write(at, if running { (turn as u16) << 1 | 1 } else { 0 });
    }

    #[inline(always)]
    pub fn order_at(at: u32, turn: usize) -> u32 {
        at + 2 + 2 * turn as u32
    }

    /// The first turn, from `turn` on, whose child is not sure to fail at once, and any shortcut through that child.
    /// The running child is never passed, as it may have to be halted.
    #[inline(always)]
    fn pass_shut_gates(&self, turn: usize, at: u32, block: &[u8]) -> (usize, Option<&Shortcut>) {
        let (mut open, mut shortcut) = (turn, None);
        while let Some(Some(gate)) = self.gates.get(open) {
            if !gate.is_shut(block) {
                shortcut = gate.shortcut.as_ref();
                break;
            }
            open += 1;
        }
        let state: u16 = block.read(at);
        let running = select_unpredictable(state & 1 == 1, usize::from(state >> 1), usize::MAX);
        // A running child before `turn` wraps round to a large number.
        if running.wrapping_sub(turn) < open - turn { (running, None) } else { (open, shortcut) }
    }

    #[inline(always)]
    pub fn child(&self, at: u32, block: &[u8], turn: usize) -> NodeId {
        self.children[if self.shuffle { usize::from(block.read::<u16>(Self::order_at(at, turn))) } else { turn }]
    }
}

pub(super) fn types() -> Vec<NodeType> {
    let series = |name, summary| {
        Spec::new(name, summary)
            .with(Key::children("Ticked in order."))
            .with(Key::flag(
                "reactive",
                "Starts from the first child on every tick, instead of resuming the running one.",
            ))
            .with(Key::flag("shuffle", "Draws a new order at each start."))
    };
    vec![
        NodeType::new(
            series("sequence", "Ticks its children in turn. Fails when one fails, and succeeds when all have."),
            |compiler, site| compile_series(compiler, site, Status::Success),
        ),
        NodeType::new(
            series("selector", "Tries its children in turn. Succeeds when one succeeds, and fails when all have."),
            |compiler, site| compile_series(compiler, site, Status::Failure),
        ),
    ]
}

fn compile_series<'a>(compiler: &mut Compiler<'a>, site: &Site<'_, 'a>, goes_on: Status) -> Kind {
    let (reactive, shuffle) = (compiler.is_set(site.get("reactive")), compiler.is_set(site.get("shuffle")));
    let children = compiler.children(site);
    compiler.keep_state(site.node, 1 + if shuffle { 2 * children.len() } else { 0 });
    let nodes = &compiler.program.nodes;
    let (opening, gates) = match (shuffle, goes_on) {
        (true, _) => (None, Box::default()),
        (_, Status::Success) => (Opening::of(&children, nodes), Box::default()),
        _ => (None, children.iter().map(|child| Gate::before(&nodes[*child as usize])).collect()),
    };
    Kind::Series(Series { children, goes_on, reactive, shuffle, opening, gates })
}

impl<const WATCHED: bool> Run<'_, WATCHED> {
    pub(super) fn series(&mut self, series: &Series, at: u32) -> Flow {
        let running = Series::running_turn(at, self.core.block);
        if series.shuffle && running.is_none() {
            self.shuffle(at, series.children.len());
        }
        self.carry_on(series, at, running.filter(|_| !series.reactive).unwrap_or(0))
    }

    /// The same for an unwatched series that does not shuffle. These are most of any tree, and most of their ticks end
    /// with the first child that is worth ticking, so that much is done with no loop to set up.
    #[inline(always)]
    pub(super) fn plain_series<const SEQUENCE: bool, const REACTIVE: bool>(
        &mut self,
        series: &Series,
        at: u32,
    ) -> Flow {
        let mut turn = if REACTIVE { 0 } else { Series::turn_or_first(at, self.core.block) };
        let mut shortcut = None;
        if !SEQUENCE {
            (turn, shortcut) = series.pass_shut_gates(turn, at, self.core.block);
        } else if let Some(opening) = series.opening.as_ref().filter(|_| turn == 0) {
            if !opening.holds(self.core.block) {
                return self.conclude::<REACTIVE>(series, at, 0, Ok(Status::Failure));
            }
            turn = opening.checks;
        }
        let goes_on = Status::from(SEQUENCE);
        let flow = match (shortcut, series.children.get(turn)) {
            (Some(shortcut), _) => {
                let flow = self.tick(shortcut.child);
                Series::set_turn(shortcut.at, self.core.block, shortcut.turn, stays_running(&flow));
                flow
            }
            (None, Some(child)) => self.tick(*child),
            (None, None) => Ok(goes_on),
        };
        match flow {
            Ok(status) if turn + 1 < series.children.len() && status == goes_on => self.carry_on(series, at, turn + 1),
            flow => self.conclude::<REACTIVE>(series, at, turn, flow),
        }
    }

    /// Ticks the children from `turn` on.
    #[inline(never)]
    fn carry_on(&mut self, series: &Series, at: u32, mut turn: usize) -> Flow {
        let flow = loop {
            if !WATCHED {
                (turn, _) = series.pass_shut_gates(turn, at, self.core.block);
            }
            if turn >= series.children.len() {
                break Ok(series.goes_on);
            }
            match self.tick(series.child(at, self.core.block, turn)) {
                Ok(status) if status == series.goes_on => turn += 1,
                flow => break flow,
            }
        };
        self.conclude::<true>(series, at, turn, flow)
    }

    /// Ends a tick that got as far as `turn`. Only if it `MAY_FALL_SHORT` can the running child lie beyond.
    #[inline(always)]
    fn conclude<const MAY_FALL_SHORT: bool>(&mut self, series: &Series, at: u32, turn: usize, flow: Flow) -> Flow {
        if MAY_FALL_SHORT && Series::turn_or_first(at, self.core.block) > turn {
            return self.halt_unreached(series, at, turn, flow);
        }
        Series::set_turn(at, self.core.block, turn, stays_running(&flow));
        flow
    }

    #[inline(never)]
    fn halt_unreached(&mut self, series: &Series, at: u32, turn: usize, mut flow: Flow) -> Flow {
        let unreached = Series::turn_or_first(at, self.core.block);
        // An edit that removed the running child may have left its turn past the last one.
        if unreached < series.children.len() && flow.is_ok() {
            flow = self.stop(series.child(at, self.core.block, unreached)).and(flow);
        }
        self.conclude::<false>(series, at, turn, flow)
    }

    pub(super) fn halt_series(&mut self, node: &Node, series: &Series) -> Result<(), Fault> {
        // Those that it has passed are at rest. An error can leave a later one running beside its own.
        let first = if series.shuffle { 0 } else { Series::turn_or_first(node.at, self.core.block) };
        let outcome = self.halt_each(series.children[first..].iter().copied());
        Series::set_turn(node.at, self.core.block, 0, false);
        outcome
    }

    #[inline(never)]
    fn shuffle(&mut self, at: u32, children: usize) {
        // Each child in turn takes a place among those before it, by chance.
        for child in 0..children {
            let place = Series::order_at(at, self.core.head.generator.random_range(0..=child as u32) as usize);
            let displaced: u16 = self.core.block.read(place);
            self.core.block.write(Series::order_at(at, child), displaced);
            self.core.block.write(place, child as u16);
        }
    }
}
