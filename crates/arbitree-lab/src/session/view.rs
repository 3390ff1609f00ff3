//! What the page is told. Its side is `web/src/protocol.ts`.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use arbitree::{Brain, Declaration, Shape};
use serde_json::{Value, json};

use super::{Ghost, Kind, Question, Session};
use crate::shelf::Shelf;
use crate::subject::{Actor, Subject, node_with};

/// While a match plays, all but its picture is sent no more often than it can be read.
const DETAIL_INTERVAL: Duration = Duration::from_millis(80);

/// What one page has been sent, so that it is not sent again.
#[derive(Default)]
pub(crate) struct Viewer {
    picture_version: Option<u64>,
    detail_version: Option<(u64, Instant)>,
    run: u64,
    brain: Option<Brain>,
    details: BTreeMap<&'static str, Value>,
}

impl Viewer {
    /// The next message, if there is anything new.
    pub(crate) fn update(&mut self, session: &mut Session) -> Option<String> {
        let version = session.version;
        let wants_details = self.detail_version.is_none_or(|(sent, when)| {
            sent != version && (!session.show.playing || self.run != session.run || when.elapsed() >= DETAIL_INTERVAL)
        });
        if !wants_details && self.picture_version == Some(version) {
            return None;
        }
        self.picture_version = Some(version);
        let mut update = session.picture();
        if wants_details {
            (self.detail_version, self.run) = (Some((version, Instant::now())), session.run);
            for (key, part) in session.details() {
                if self.details.get(key) != Some(&part) {
                    update[key] = part.clone();
                    self.details.insert(key, part);
                }
            }
            let brain = session.show.subject.brain(session.show.selected);
            if brain.map(|it| it.document().sources()) != self.brain.as_ref().map(|it| it.document().sources()) {
                update["brain"] = brain.map_or(Value::Null, |brain| outline(&session.shelf, brain));
                self.brain = brain.cloned();
            }
        }
        Some(update.to_string())
    }
}

impl Session {
    fn picture(&mut self) -> Value {
        let show = &mut self.show;
        let position = show.subject.position();
        // The driver's fog lifts when there is nothing more to hide.
        let viewer = show.driver().filter(|seat| position.outcome.is_none() && show.subject.trace(*seat).is_ok());
        let ghost = show.ghost.as_mut().filter(|ghost| position.tick >= ghost.fork).map(|Ghost { course, .. }| {
            course.go_to(position.tick);
            course.frame(viewer)
        });
        let mut clock = json!(position);
        clock["playing"] = json!(show.playing);
        clock["speed"] = json!(self.speed);
        clock["stop"] = json!(show.stop);
        clock["fork"] = json!(show.ghost.as_ref().map(|ghost| ghost.fork));
        clock["ghostOutcome"] = json!(show.ghost.as_ref().and_then(|ghost| ghost.course.ending()));
        Value::from_iter([("clock", clock), ("frame", show.subject.frame(viewer)), ("ghost", ghost.into())])
    }

    fn details(&mut self) -> [(&'static str, Value); 5] {
        let cast = self.show.subject.cast();
        let standings = cast.iter().map_while(|actor| Some(json!({ "score": actor.score?, "out": actor.out })));
        [
            ("stage", self.stage(&cast)),
            ("standings", standings.collect()),
            ("scenery", self.show.subject.scenery()),
            ("marks", json!(self.show.subject.marks())),
            ("inspection", cast.get(self.show.selected).map(|actor| self.inspection(actor)).into()),
        ]
    }

    fn stage(&self, cast: &[Actor]) -> Value {
        let show = &self.show;
        let seats = cast.iter().enumerate().map(|(index, actor)| {
            let is_namesake = cast.len() > 8 || cast.iter().filter(|other| other.name == actor.name).count() > 1;
            let numbered = is_namesake && show.billing.kind != Kind::Remote;
            let label = if numbered { format!("{} {index}", actor.name) } else { actor.name.clone() };
            let brain = show.subject.brain(index).map(|brain| self.shelf.name_of_brain(brain));
            json!({ "label": label, "brain": brain.unwrap_or_default(), "colour": actor.colour, "team": actor.team })
        });
        let breakpoints = show.subject.brain(show.selected).into_iter().flat_map(|brain| {
            self.breakpoints.of(&self.shelf, brain).iter().map(move |breakpoint| {
                let mut view = json!(breakpoint);
                view["fault"] = json!(breakpoint.arm(brain).err().map(|fault| fault.to_string()));
                view
            })
        });
        let mut stage = json!(show.billing);
        stage["run"] = json!(self.run);
        stage["seats"] = seats.collect();
        stage["selected"] = json!((!cast.is_empty()).then_some(show.selected));
        stage["driver"] = json!(show.driver());
        stage["breakpoints"] = breakpoints.collect();
        stage["problem"] = json!(show.problems.values().next());
        stage["reloads"] = json!(self.reloads);
        stage["remote"] = json!(self.feed.is_some());
        stage
    }

    fn inspection(&mut self, actor: &Actor) -> Value {
        let (subject, selected) = (&mut *self.show.subject, self.show.selected);
        let inputs = subject.inputs(selected);
        let agent = subject.agent(selected);
        let trace = subject.trace(selected);
        let traced = agent.map(|agent| agent.brain()).zip(trace.as_ref().ok());
        let answer = traced.map(|(brain, trace)| match &self.question {
            Some(Question::Motor(motor)) if brain.motors().iter().any(|it| it.name == *motor) => {
                trace.why_motor(brain, motor)
            }
            Some(Question::Node(node)) if let Some(node) = node_with(brain, node) => trace.why_not(brain, node),
            _ => trace.why(brain),
        });
        let actions = agent.into_iter().flat_map(|agent| agent.open_actions());
        json!({
            "report": traced.map_or_else(|| json!({}), |(brain, trace)| json!(trace.report(brain))),
            "answer": answer.unwrap_or_default(),
            "absent": trace.err(),
            "inputs": inputs.unwrap_or_else(|| json!({})),
            "memory": agent.map_or_else(|| json!({}), |agent| agent.memory_json()),
            "actions": actions.map(|action| json!({ "id": action.id(), "name": action.name() })).collect::<Value>(),
            "forces": actor.forced,
            "thinking": !actor.switched_off,
        })
    }
}

fn outline(shelf: &Shelf, brain: &Brain) -> Value {
    let files: Vec<String> = brain.document().sources().iter().map(|source| shelf.name_of(source)).collect();
    let nodes = brain.nodes().iter().zip(0..).map(|(info, node)| {
        let mut view = json!(info);
        view["identity"] = json!(brain.identity(node));
        view["pointer"] = json!(brain.pointer(node));
        view["file"] = json!(files[info.file]);
        view
    });
    json!({
        "name": files[0],
        "nodes": nodes.collect::<Value>(),
        "inputs": declared(brain.inputs()),
        "motors": declared(brain.motors()),
        "memory": declared(brain.memory()),
        "events": declared(brain.events()),
        "actions": brain.actions(),
    })
}

/// Inputs, motors or the like, as the page lists them.
pub(crate) fn declared(declarations: &[Declaration]) -> Value {
    let view = |Declaration { name, summary, shape, .. }: &Declaration| {
        let kind = if let Shape::Value(kind) = shape { json!(kind) } else { json!("list") };
        json!({ "name": name, "summary": summary, "type": kind })
    };
    declarations.iter().map(view).collect()
}
