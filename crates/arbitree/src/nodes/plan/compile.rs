//! Reads a `plan` node into a domain for the search.

use std::collections::HashSet;
use std::sync::LazyLock;

use indexmap::IndexMap;
use xxhash_rust::xxh3::xxh3_64;

use super::{Fact, Plan, Planning, Step};
use crate::expr::Term;
use crate::nodes::prelude::*;
use crate::search::{Change, Compare, Condition, Domain, Effect, FactKind, Rule};
use crate::{Json, JsonMember, KeyKind, Type, limits};

pub(super) const COMPARISONS: [(&str, Compare); 6] = [
    ("==", Compare::Eq),
    ("!=", Compare::Ne),
    ("<", Compare::Lt),
    ("<=", Compare::Le),
    (">", Compare::Gt),
    (">=", Compare::Ge),
];

/// Numbers up to this size are exact as floats.
const LARGEST: f64 = 9e15;

pub(crate) static GOAL: LazyLock<Spec> = LazyLock::new(|| {
    Spec::new("goal", "Facts that the agent wants to be so.")
        .with(Key::new("name", KeyKind::Name, "Shown in traces.").required())
        .with(Key::new("want", KeyKind::Assignments, "Facts, each with a value or `[op, n]`.").required())
        .with(Key::number("priority", "The highest unmet goal that has a plan is followed.").with_default(1.0))
});

pub(crate) static STEP: LazyLock<Spec> = LazyLock::new(|| {
    Spec::new("step", "Something that the agent can do, and what it expects of it.")
        .with(Key::new("name", KeyKind::Name, "Shown in traces.").required())
        .with(Key::number("cost", "A step is left out while this is not finite and above zero.").with_default(1.0))
        .with(Key::new("needs", KeyKind::Assignments, "Facts, each with a value or `[op, n]`."))
        .with(Key::new("effects", KeyKind::Assignments, "Facts, each with a value or `[\"add\", n]`."))
        .with(Key::child("do", "Carries the step out; success if left out."))
});

pub(super) fn spec() -> Spec {
    let states = |name, default: f64, summary| {
        Key::number(name, summary).with_default(default).within(1.0..=f64::from(limits::PLAN_STATES))
    };
    let summary =
        "Follows a cheapest plan for its best unmet goal. Succeeds when all are met, and fails when none has a plan.";
    Spec::new("plan", summary)
        .family("planning")
        .with(
            Key::new("facts", KeyKind::Facts, "Names, each with a bool or a number, which is rounded down.").required(),
        )
        .with(Key::new("goals", KeyKind::Goals, "What it wants.").required())
        .with(Key::new("steps", KeyKind::Steps, "What it can do.").required())
        .with(states("budget", 2_000.0, "How many states a search expands in one tick."))
        .with(states("limit", 200_000.0, "How many states a search expands before it gives up."))
        .with(
            Key::number("settle", "How many seconds it waits for a step's effects to show.")
                .with_default(0.0)
                .at_least(0.0),
        )
}

/// A plan's facts by name. One whose expression has an error has none.
struct Facts<'a>(IndexMap<&'a str, Option<Term>>);

impl<'a> Facts<'a> {
    fn read(builder: &mut Builder<'a>, site: &Site<'_, 'a>) -> Self {
        let members = builder.members(site.get("facts"));
        let mut facts = IndexMap::new();
        for JsonMember { key, value: json, .. } in members {
            let mut fact = builder.expression(json, None).map(|checked| checked.term);
            if let Some(wrong) = fact.take_if(|fact| !matches!(fact.kind(), Type::Bool | Type::Number)) {
                builder.error(
                    json.head(),
                    format!("a fact is a bool or a number, not a {}", wrong.data_type),
                    "compare it with something",
                );
            }
            facts.insert(key.as_str(), fact);
        }
        Self(facts)
    }

    /// Reads an entry of `want`, `needs` or `effects`: its fact, its operator if it has one, and its value.
    fn entry(&self, builder: &mut Builder<'a>, member: &'a JsonMember) -> Option<(usize, Option<&'a Json>, i64)> {
        let Some((index, _, fact)) = self.0.get_full(member.key.as_str()) else {
            builder.unknown(member.key_span.clone(), "fact", &member.key, |_| self.0.keys().copied().collect());
            return None;
        };
        let (operator, json) = match member.value.as_array() {
            Some([operator, value]) => (Some(operator), value),
            _ => (None, &member.value),
        };
        let value = match (fact.as_ref()?.kind(), json.as_bool(), json.as_f64()) {
            (Type::Bool, Some(value), _) if operator.is_none_or(|sign| matches!(sign.as_str(), Some("==" | "!="))) => {
                i64::from(value)
            }
            (Type::Bool, ..) => builder.misshapen(&member.value, "true or false, as this fact is a bool", "true")?,
            (_, _, Some(value)) if value.fract() == 0.0 && value.abs() <= LARGEST => value as i64,
            _ => builder.misshapen(json, "a whole number, as this fact is one", r#"2, [">=", 2] or ["add", 1]"#)?,
        };
        Some((index, operator, value))
    }

    fn operator(builder: &mut Builder<'a>, json: &'a Json, known: &[&'static str]) -> Option<usize> {
        let sign = builder.word(Some(json))?;
        let index = known.iter().position(|known| *known == sign);
        if index.is_none() {
            builder.unknown(json.head(), "operator", sign, |_| known.into());
        }
        index
    }

    fn conditions(&self, builder: &mut Builder<'a>, json: Option<&'a Json>) -> Vec<Condition> {
        let members = builder.members(json);
        let condition = |member| {
            let (fact, operator, value) = self.entry(builder, member)?;
            let index =
                operator.map_or(Some(0), |json| Self::operator(builder, json, &COMPARISONS.map(|(sign, _)| sign)))?;
            Some(Condition { fact, compare: COMPARISONS[index].1, value })
        };
        members.iter().filter_map(condition).collect()
    }

    fn effects(&self, builder: &mut Builder<'a>, json: Option<&'a Json>) -> Vec<Effect> {
        let members = builder.members(json);
        let effect = |member| {
            let (fact, operator, value) = self.entry(builder, member)?;
            let change = match operator {
                Some(json) => Self::operator(builder, json, &["add"]).map(|_| Change::Add(value))?,
                None => Change::Set(value),
            };
            Some(Effect { fact, change })
        };
        members.iter().filter_map(effect).collect()
    }
}

/// The goals or the steps, each with its name.
fn parts<'a>(
    builder: &mut Builder<'a>,
    plan: &Site<'_, 'a>,
    key: &str,
    spec: &'static Spec,
) -> Vec<(String, Site<'static, 'a>)> {
    let items = builder.items(plan.get(key));
    let (mut parts, mut names) = (Vec::new(), HashSet::new());
    for (index, json) in items.iter().enumerate() {
        let name = builder.word(json.get("name"));
        if let Some((name, json)) = name.filter(|name| !names.insert(*name)).zip(json.get("name")) {
            builder.error(json.head(), format!("two {key} are named `{name}`"), "rename one");
        }
        let name = name.unwrap_or_default();
        parts.push((
            name.to_owned(),
            builder.part(plan, json, spec, &format!("{key}.{name}"), [key, &index.to_string()]),
        ));
    }
    parts
}

pub(super) fn plan<'a>(builder: &mut Builder<'a>, site: &Site<'_, 'a>) -> Option<Plan> {
    let facts = Facts::read(builder, site);
    let (goal_names, goals): (Vec<_>, Vec<_>) = parts(builder, site, "goals", &GOAL).into_iter().unzip();
    let (step_names, steps): (Vec<_>, Vec<_>) = parts(builder, site, "steps", &STEP).into_iter().unzip();
    let wants: Vec<_> = goals.iter().map(|goal| facts.conditions(builder, goal.get("want"))).collect();
    let priorities: Box<[Number]> = goals.iter().map(|goal| builder.number(goal, "priority")).collect();
    let rule = |step: &Site<'_, 'a>| Rule {
        needs: facts.conditions(builder, step.get("needs")),
        effects: facts.effects(builder, step.get("effects")),
    };
    let rules: Vec<Rule> = steps.iter().map(rule).collect();
    let shape = shape(site, &facts);
    let steps = steps
        .iter()
        .map(|step| Step { cost: builder.number(step, "cost"), body: builder.optional_child(step, "do") })
        .collect();
    let [budget, limit, settle] = ["budget", "limit", "settle"].map(|key| builder.number(site, key));
    if builder.has_errors() {
        return None;
    }
    let fact = |(name, term): (&&str, &Option<Term>)| {
        let term = term.as_ref()?;
        let value = builder.program.names.assembler.number(term);
        Some(Fact { name: (*name).to_owned(), is_bool: term.kind() == Type::Bool, value })
    };
    let facts: Box<[_]> = facts.0.iter().filter_map(fact).collect();
    let kinds = facts.iter().map(|fact| if fact.is_bool { FactKind::Bool } else { FactKind::Number });
    let domain = Domain::new(kinds.collect(), rules, wants);
    let has_fixed_priorities = priorities.iter().all(|priority| priority.as_constant().is_some());
    let mut plan =
        Plan { domain, facts, priorities, has_fixed_priorities, steps, budget, limit, settle, state: 0, shape };
    plan.state = builder.boxed(Box::new(Planning::new(&plan)));
    warn_unserved(builder, &plan, &goals, &goal_names);
    let info = &mut builder.program.outline[site.node as usize];
    (info.goals, info.steps) = (goal_names, step_names);
    Some(plan)
}

fn shape(site: &Site, facts: &Facts) -> u64 {
    let mut text: String = facts
        .0
        .iter()
        .map(|(name, fact)| format!("{name}:{},", fact.as_ref().map_or("", |fact| fact.kind().name())))
        .collect();
    for part in ["goals", "steps"].into_iter().filter_map(|key| site.get(key)?.as_array()).flatten() {
        text.extend(
            ["name", "want", "needs", "effects"].map(|key| part.get(key).map(Json::as_text).unwrap_or_default() + ";"),
        );
    }
    xxh3_64(text.as_bytes())
}

fn warn_unserved(builder: &mut Builder, plan: &Plan, goals: &[Site], names: &[String]) {
    for (index, (goal, name)) in goals.iter().zip(names).enumerate() {
        for condition in plan.domain.unserved(index) {
            let member = goal.get("want").and_then(|want| want.member(&plan.facts[condition.fact].name));
            let message =
                format!("no step can serve the goal `{name}`: none brings about {}", plan.describe(&condition));
            builder.warn(
                member.map_or(goal.json.head(), |member| member.key_span.clone()),
                message,
                "add a step with that effect",
            );
        }
    }
}
