//! `vote`: the leaf that sets motors.

use super::prelude::*;
use crate::expr::{Eval, Operand, Term};
use crate::state::votes::{DEFAULT_PRIORITY, finite};
use crate::{KeyKind, Tick, ValueRef};

pub(crate) struct Vote {
    motors: Box<[(u16, Operand)]>,
    priority: Number,
    pub(super) status: Status,
}

impl BuiltIn for Vote {
    fn spec() -> Spec {
        Spec::new("vote", "Votes for some motors, and keeps running unless `status` says otherwise.")
            .family("leaves")
            .with(Key::new("motors", KeyKind::Assignments, "Motor names, each with its value.").required())
            .with(Key::number("priority", "How strongly it votes.").with_default(DEFAULT_PRIORITY))
            .with(Key::choice("status", &Status::ALL.map(Status::name), "What it answers.").with_default("running"))
    }

    fn compile<'a>(builder: &mut Builder<'a>, site: &Site<'_, 'a>) -> Option<Self> {
        let mut motors = Vec::new();
        for member in builder.members(site.get("motors")) {
            let motor = builder.program.motors.iter().position(|motor| motor.name == member.key);
            if motor.is_none() {
                builder.unknown(member.key_span.clone(), "motor", &member.key, |builder| {
                    builder.program.motors.iter().map(|motor| motor.name.as_str()).collect()
                });
            }
            let data_type = motor.map(|motor| builder.program.motor_slots[motor].data_type.clone());
            let value = builder.expression(&member.value, data_type.as_ref());
            motors.extend(motor.zip(value).map(|(motor, value)| (motor as u16, builder.operand(&value.term))));
        }
        let status = builder.status(site, "status").unwrap_or(Status::Running);
        Some(Self { motors: motors.into(), priority: builder.number(site, "priority"), status })
    }
}

impl Node for Vote {
    const ROLE: Role = Role::Leaf;

    #[inline]
    fn tick(&self, run: &mut Run<impl Mode>, visit: Visit) -> Flow {
        let (mark, priority) = (run.votes().mark(), finite(run.number(&self.priority)));
        for (motor, value) in &self.motors {
            match value {
                Operand::Number(number) => {
                    let number = run.number(number);
                    run.votes().cast(*motor, ValueRef::Number(number), priority, visit.node);
                }
                Operand::Bool(condition) => {
                    let holds = run.holds(condition);
                    run.votes().cast(*motor, ValueRef::Bool(holds), priority, visit.node);
                }
                Operand::Other(term) => cast_term(run, *motor, term, priority, visit.node),
            }
        }
        run.see_own_votes(visit.node, mark);
        Ok(self.status)
    }

    fn halt(&self, _: &mut Run<impl Mode>, _: Visit) -> Result<(), Fault> {
        Ok(())
    }

    fn save(&self, _: &mut Saver) {}

    fn restore(&self, _: &mut Loader) -> bool {
        true
    }

    fn traits(&self) -> Traits {
        Traits::NONE
    }

    fn lint(&self, _: &mut Linter) -> Endings {
        Endings::only(self.status)
    }

    fn explain(&self, _: &Explainer, _: Question) -> Option<Vec<String>> {
        None
    }
}

#[inline(never)]
fn cast_term(run: &mut Run<impl Mode>, motor: u16, term: &Term, priority: f64, node: NodeId) {
    let Tick { head, block, scratch, dt, .. } = &mut run.agent;
    let value = Eval::new(head, block, run.context.game(), *dt).value(term);
    scratch.votes.cast(motor, (*value).as_ref(), priority, node);
}
