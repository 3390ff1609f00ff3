//! What is probably not meant in a `plan` node.

use super::{Clause, Plan};
use crate::nodes::prelude::*;
use crate::search::Condition;
use crate::{Json, JsonMember, wording};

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

/// Hints at a `while` on a step's `do` that only says again what the step `needs`.
pub(super) fn hint_at_holds(linter: &mut Linter) {
    let plan = linter.json(linter.node);
    for step in plan.get("steps").and_then(Json::as_array).filter(|_| linter.builder.wants_hints).unwrap_or_default() {
        let Some(guard) = step.get("do").and_then(|body| body.get("while")) else { continue };
        let text = squeezed(&guard.as_text());
        let parts: Vec<&str> = if text.contains(['|', '?']) { vec![&text] } else { text.split("&&").collect() };
        let is_repeated = |need: &&JsonMember| {
            let fact = plan.get("facts").and_then(|facts| facts.get(&need.key));
            fact.is_some_and(|fact| {
                spellings(fact, &need.value).iter().any(|own| *own == text || parts.contains(&&**own))
            })
        };
        if let Some(need) = step.get("needs").and_then(Json::as_object).unwrap_or_default().iter().find(is_repeated) {
            let message =
                format!("this `while` repeats the need `{}`, so losing that counts as a failed step", need.key);
            linter.hint_at(guard.head(), message, "move the need to `holds`, and remove it here");
        }
    }
}

fn squeezed(expression: &str) -> String {
    expression.split_whitespace().collect()
}

/// The usual ways to write a condition on a fact as an expression.
fn spellings(fact: &Json, condition: &Json) -> Vec<String> {
    let fact = squeezed(&fact.as_text());
    let (sign, value) = match condition.as_array() {
        Some([sign, value]) => (sign.as_text(), value),
        _ => ("==".to_owned(), condition),
    };
    match (value.as_bool(), value.as_f64()) {
        (Some(wanted), _) if wanted == (sign == "==") => vec![fact],
        (Some(_), _) => vec![format!("!{fact}"), format!("!({fact})")],
        (_, Some(number)) if sign == ">=" => vec![format!("{fact}>={number}"), format!("{fact}>{}", number - 1.0)],
        (_, Some(number)) => vec![format!("{fact}{sign}{number}")],
        _ => vec![format!("{fact}{sign}{}", squeezed(&value.as_text()))],
    }
}
