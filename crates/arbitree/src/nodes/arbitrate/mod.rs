//! `arbitrate`: every child votes, and an arbiter makes one vote of them.

mod count;

use std::sync::LazyLock;

use super::native::{self, NativeNode};
use super::{Kind, NodeType};
use crate::compile::{Compiler, Site};
use crate::expr::ExprId;
use crate::runtime::state::Block;
use crate::{Json, Key, KeyKind, NodeId, Spec};

pub(crate) struct Arbitrate {
    /// Each child with its weight.
    pub children: Box<[(NodeId, Option<ExprId>)]>,
    pub by: By,
}

/// `Random` and `Alternate` keep a deadline, and then a `u16`: the child that has the turn plus one, or zero.
pub(crate) enum By {
    Priority,
    PriorityFusion,
    Subsumption,
    SubsumptionWta,
    Blend,
    Random(ExprId),
    Alternate(ExprId),
    None,
    Registered(NativeNode),
}

impl Arbitrate {
    pub fn turn(state: u32, block: &[u8]) -> Option<usize> {
        usize::from(block.read::<u16>(state + 8)).checked_sub(1)
    }

    pub fn set_turn(state: u32, block: &mut [u8], turn: Option<usize>) {
        block.write(state + 8, turn.map_or(0, |turn| turn as u16 + 1));
    }
}

type MakeArbiter = fn(ExprId) -> By;

/// Each with how it is made from its `seconds`, if it has that key.
pub(crate) static ARBITERS: LazyLock<Vec<(Spec, MakeArbiter)>> = LazyLock::new(|| {
    let spec = |name, summary| Spec::new(name, summary).family("arbiters");
    let seconds = |default: f64, summary| Key::seconds(summary).with_default(default);
    vec![
        (spec("priority", "The whole vote with the highest priority × weight."), |_| By::Priority),
        (
            spec("priority_fusion", "Each motor from the child with the highest priority × weight that sets it."),
            |_| By::PriorityFusion,
        ),
        (spec("subsumption", "Each motor from the first child that sets it."), |_| By::Subsumption),
        (spec("subsumption_wta", "The whole vote of the first child that does not abstain."), |_| By::SubsumptionWta),
        (
            spec("blend", "Numbers and vectors averaged by priority × weight; other motors as `priority_fusion`."),
            |_| By::Blend,
        ),
        (
            spec("random", "The whole vote of one child, drawn in proportion to its weight.")
                .with(seconds(0.0, "How long a draw is kept.")),
            By::Random,
        ),
        (
            spec("alternate", "The whole vote of each child in turn, passing over those that abstain.")
                .with(seconds(1.0, "The length of a turn.")),
            By::Alternate,
        ),
        (spec("none", "Ticks the children, and abstains."), |_| By::None),
    ]
});

pub(super) fn node_type() -> NodeType {
    let summary = "Ticks every child and makes one vote of theirs. Runs if any child does, else succeeds if any did.";
    let spec = Spec::new("arbitrate", summary)
        .with(Key::new("by", KeyKind::Name, "The arbiter.").required())
        .with(Key::children("The voters, each with an optional `weight`; the earlier wins a tie."))
        .with(Key::seconds("How long `random` keeps a draw (0), or `alternate` a turn (1)."));
    NodeType::new(spec, |compiler, site| {
        let by = arbiter(compiler, site).unwrap_or(By::None);
        compiler.keep_state(site.node, if matches!(by, By::Random(_) | By::Alternate(_)) { 10 } else { 0 });
        let ignores_weights = matches!(by, By::Subsumption | By::SubsumptionWta | By::Alternate(_));
        let voters = site.get("children").and_then(Json::as_array).filter(|_| ignores_weights).unwrap_or_default();
        for weight in voters.iter().filter_map(|voter| voter.member("weight")) {
            compiler.warn(
                weight.key_span.clone(),
                "`weight` has no effect here",
                "this arbiter goes by the order of its children",
            );
        }
        let children =
            compiler.children(site).iter().map(|child| (*child, compiler.rankings[*child as usize].weight)).collect();
        Kind::Arbitrate(Box::new(Arbitrate { children, by }))
    })
}

fn arbiter<'a>(compiler: &mut Compiler<'a>, site: &Site<'_, 'a>) -> Option<By> {
    let (json, name) = site.get("by").zip(compiler.word(site.get("by")))?;
    let with_keys_of =
        |spec| Site { node: site.node, json: site.json, spec, place: String::new(), pointer: String::new() };
    let (spec, by) = if let Some(native) = compiler.registry.arbiters.get(name) {
        (&native.spec, By::Registered(native::compile(compiler, &with_keys_of(&native.spec), native)))
    } else if let Some((spec, make)) = ARBITERS.iter().find(|(spec, _)| spec.name == name) {
        (spec, make(spec.key("seconds").map(|_| compiler.number(&with_keys_of(spec), "seconds")).unwrap_or_default()))
    } else {
        compiler.unknown(json.head(), "arbiter", name, |compiler| {
            ARBITERS
                .iter()
                .map(|(spec, _)| &spec.name)
                .chain(compiler.registry.arbiters.keys())
                .map(String::as_str)
                .collect()
        });
        return None;
    };
    if let Some(member) = site.json.member("seconds").filter(|_| spec.key("seconds").is_none()) {
        compiler.warn(member.key_span.clone(), format!("`seconds` has no effect on `{name}`"), "remove it");
    }
    Some(by)
}
