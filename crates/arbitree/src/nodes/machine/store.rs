//! A machine in a snapshot. States are stored by name, so they may be reordered, added and removed by an edit.

use super::{Machine, Stage};
use crate::NodeInfo;
use crate::node::Phase;
use crate::nodes::prelude::*;

/// The state's name, the last status of its `do`, when it was entered, and the deadlines of its `after` transitions.
type StoredState = (String, Status, f64, Vec<(String, f64)>);
/// What is next, whether `exit` is yet to run, and the transition being taken: its name, and its place among namesakes.
type StoredStage = (Stage, bool, Option<(String, usize)>);

/// What tells a transition from most others of its state across edits.
fn name(info: &NodeInfo, index: usize) -> String {
    let transition = &info.transitions[index];
    format!("{}{}", if transition.from.is_some() { '>' } else { '*' }, info.states[transition.to].name)
}

/// The transitions with this name that can be taken in a state.
fn namesakes(machine: &Machine, info: &NodeInfo, state: usize, wanted: &str) -> Vec<usize> {
    (0..machine.wide)
        .chain(machine.states[state].transitions.clone())
        .filter(|index| name(info, *index) == wanted)
        .collect()
}

pub(super) fn save(machine: &Machine, saver: &mut Saver) {
    let (at, info) = (&machine.at, saver.info());
    let (stage, inside) = (saver.get(at.stage), saver.get(at.inside));
    let Some(state) = machine.state(saver.view.block).filter(|_| saver.is_active || stage != Stage::Ended) else {
        return;
    };
    let deadlines = machine.timers(state).map(|(index, _, timer)| (name(info, index), saver.get(timer.0))).collect();
    let stored: StoredState = (info.states[state].name.clone(), saver.get(at.last), saver.get(at.entered), deadlines);
    saver.keep_lasting("machine", &stored);
    if stage != Stage::Settled || !inside {
        let transition = matches!(stage, Stage::Exit | Stage::Action | Stage::Enter).then(|| {
            let index = saver.get(at.transition) as usize;
            let name = name(info, index);
            let place = namesakes(machine, info, state, &name).iter().position(|namesake| *namesake == index);
            (name, place.unwrap_or_default())
        });
        let stored: StoredStage = (stage, inside, transition);
        saver.keep("stage", &stored);
    }
}

pub(super) fn restore(machine: &Machine, loader: &mut Loader) -> bool {
    let (at, info) = (&machine.at, loader.info());
    let Some((state, last, entered, mut deadlines)) = loader.part::<StoredState>("machine") else { return false };
    let Some(state) = info.states.iter().position(|candidate| candidate.name == state) else { return false };
    loader.set(at.current, Some(state as u16));
    loader.set(at.last, last);
    loader.set(at.entered, entered);
    for (index, _, timer) in machine.timers(state) {
        let stored = deadlines.iter().position(|(stored, _)| *stored == name(info, index));
        loader.set(timer.0, stored.map_or(f64::NAN, |stored| deadlines.remove(stored).1));
    }
    let (stage, inside, transition) = loader.part::<StoredStage>("stage").unwrap_or((Stage::Settled, true, None));
    let is_stopping = matches!(loader.stored.phase, Phase::Stopping(_));
    // If an edit has made the state an end or ended that, or has removed the transition, the machine starts afresh.
    if !loader.is_active || (!is_stopping && machine.states[state].end.is_some() != (stage == Stage::Ended)) {
        return false;
    }
    if matches!(stage, Stage::Exit | Stage::Action | Stage::Enter) {
        let Some((name, place)) = transition else { return false };
        let namesakes = namesakes(machine, info, state, &name);
        let Some(index) = namesakes.get(place).or(namesakes.first()) else { return false };
        loader.set(at.transition, *index as u32);
    }
    loader.set(at.stage, stage);
    loader.set(at.inside, inside);
    true
}
