//! Hints about a machine: transitions that are never taken or never rest, and steps that never run.

use super::{Machine, Transition};
use crate::Json;
use crate::nodes::hints::steps_past_one_tick;
use crate::nodes::prelude::*;

pub(super) fn look_over(machine: &Machine, linter: &mut Linter) {
    if !linter.builder.wants_hints {
        return;
    }
    let of_states = machine.states.iter().flat_map(|state| [(state.enter, "`enter`"), (state.exit, "`exit`")]);
    let of_transitions = machine.transitions.iter().map(|transition| (transition.action, "a transition's `do`"));
    for (part, what) in of_states.chain(of_transitions) {
        part.into_iter().for_each(|part| steps_past_one_tick(linter, part, what));
    }
    let json = linter.json(linter.node);
    let states = json.get("states").and_then(Json::as_object).unwrap_or_default().iter().map(|state| &state.value);
    let lists = [json].into_iter().chain(states).filter_map(|owner| owner.get("transitions")?.as_array());
    let written: Vec<&Json> = lists.flatten().collect();
    statuses_never_given(machine, linter, &written);
    cycles(machine, linter, &written);
}

fn statuses_never_given(machine: &Machine, linter: &mut Linter, written: &[&Json]) {
    let endings: Vec<Endings> =
        machine.states.iter().map(|state| state.body.map_or(Endings::NEVER, |body| linter.endings(body))).collect();
    let of_any = endings.iter().copied().fold(Endings::NEVER, Endings::or);
    for (index, (transition, json)) in machine.transitions.iter().zip(written).enumerate() {
        let (info, Some((status, on))) = (linter.info(linter.node), transition.on.zip(json.get("on"))) else {
            continue;
        };
        let from = info.transitions[index].from;
        if from.map_or(of_any, |from| endings[from]).has(status) {
            continue;
        }
        let verb = if status == Status::Success { "succeeds" } else { "fails" };
        let reason = match from.map(|from| (&info.states[from].name, machine.states[from].body)) {
            Some((state, Some(_))) => format!("the `do` of `{state}` never {verb}"),
            Some((state, None)) => format!("`{state}` has no `do`"),
            None => format!("no state has a `do` that ever {verb}"),
        };
        let help = "use `if` or `after`, or give the `do` an `until` to succeed by or a `while` to fail by";
        linter.hint_at(on.head(), format!("this transition is never taken: {reason}"), help);
    }
}

fn cycles(machine: &Machine, linter: &mut Linter, written: &[&Json]) {
    let is_free =
        |index: &usize| matches!(machine.transitions[*index], Transition { on: None, after: None, test: None, .. });
    let wide = (0..machine.wide).find(is_free);
    // The transition that a state is left by in its next tick, unless one with a condition comes first.
    let way_out = |state: usize| {
        let wide = wide.filter(|wide| machine.transitions[*wide].to != state);
        let way_out = wide.or_else(|| machine.states[state].transitions.clone().find(is_free));
        way_out.filter(|_| machine.states[state].end.is_none())
    };
    let mut is_seen = vec![false; machine.states.len()];
    for first in 0..machine.states.len() {
        let (mut path, mut state) = (Vec::new(), first);
        while !std::mem::replace(&mut is_seen[state], true)
            && let Some(transition) = way_out(state)
        {
            path.push((state, transition));
            state = machine.transitions[transition].to;
        }
        let Some(start) = path.iter().position(|(earlier, _)| *earlier == state) else { continue };
        let names = &linter.info(linter.node).states;
        let cycle = path[start..].iter().map(|(state, _)| *state).chain([state]);
        let cycle = cycle.map(|state| names[state].name.as_str()).collect::<Vec<_>>().join(" → ");
        let message = format!(
            "the machine goes round {} without rest: no transition there has a condition",
            crate::wording::brief(&cycle)
        );
        let json = written[path[start].1];
        linter.hint_at(
            json.get("to").unwrap_or(json).head(),
            message,
            "give one of them an `if`, an `after` or an `on`",
        );
    }
}
