//! What is probably not meant in a `plan` node.

use super::{Clause, Plan};
use crate::nodes::prelude::*;
use crate::search::Condition;
use crate::wording;

pub(super) fn warn_unserved<'a>(builder: &mut Builder<'a>, plan: &Plan, sites: &[Site<'_, 'a>], names: &[String]) {
    // Where an expression has a say, what a step does to a fact is not known yet.
    let mut is_unknown = vec![false; plan.facts.len()];
    for step in &plan.steps {
        let needs = step.needs.iter().chain(&step.holds).map(|need| (need.written.fact, need.number));
        for (fact, number) in needs.chain(step.effects.iter().map(|effect| (effect.written.fact, effect.number))) {
            is_unknown[fact] |= number.is_some();
        }
    }
    let is_served = |&Clause { written, number }: &Clause<Condition>| match number.is_some() || is_unknown[written.fact]
    {
        true => plan.domain.has_writer(written.fact),
        false => plan.domain.serves(written),
    };
    for ((goal, site), name) in plan.goals.iter().zip(sites).zip(names) {
        let members = builder.members(site.get("want"));
        for (want, member) in goal.want.iter().zip(members).filter(|(want, _)| !is_served(want)) {
            let condition = match want.number {
                Some(_) => format!("a change of {}", wording::brief(&member.key)),
                None => plan.describe(&want.written),
            };
            let message = format!("no step can serve the goal `{name}`: none brings about {condition}");
            builder.warn(member.key_span.clone(), message, "add a step with that effect");
        }
    }
}
