//! What the page is told of the selected agent: its brain, and what it read, keeps and did in the tick shown.

use arbitree::{Action, ActionDeclaration, Agent, BoardDeclaration, Brain, ClaimDeclaration, Declaration};
use serde_json::{Value, json};

use super::question::{Question, answer};
use crate::playback::{AgentSummary, Playback};
use crate::values::{declared, shape_of};
use crate::workspace::Workspace;

pub(super) fn outline(workspace: &Workspace, brain: &Brain) -> Value {
    let files = workspace.files_of(brain);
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
        "actions": brain.actions().iter().map(action_view).collect::<Value>(),
        "boards": brain.boards().iter().map(board_view).collect::<Value>(),
    })
}

fn action_view(action: &ActionDeclaration) -> Value {
    json!({
        "name": action.name,
        "args": declared(&action.arg_shapes()),
        "returns": declared(&action.return_shapes()),
        "returnsOnFailure": action.returns_on_failure,
    })
}

fn board_view(BoardDeclaration { name, inputs, memory, claims, .. }: &BoardDeclaration) -> Value {
    let claims = claims.iter().map(|ClaimDeclaration { name, limit, key, .. }| {
        json!({ "name": name, "limit": limit, "key": key.as_ref().map(shape_of) })
    });
    json!({ "name": name, "inputs": declared(inputs), "memory": declared(memory), "claims": claims.collect::<Value>() })
}

pub(super) fn inspection(
    playback: &mut dyn Playback,
    selected: usize,
    summary: &AgentSummary,
    question: Option<&Question>,
) -> Value {
    let mut view = blank(summary);
    view["question"] = json!(question);
    view["inputs"] = playback.inputs(selected).unwrap_or_else(|| json!({}));
    view["queued"] = json!(playback.timeline().map_or(&[][..], |timeline| timeline.game().queued()));
    view["privateMemory"] = json!(playback.private_memory(selected));
    let trace = playback.trace(selected);
    view["absent"] = json!(trace.as_ref().err());
    let Some(agent) = playback.agent(selected) else { return view };
    if let Ok(trace) = trace {
        view["report"] = json!(trace.report(agent.brain()));
        view["answer"] = json!(answer(question, agent.brain(), trace));
    }
    let open = |action: Action| {
        let (id, name) = (action.id(), action.name());
        let updated = agent.command().updates().any(|update| update.id() == id);
        json!({ "id": id, "name": name, "args": playback.arguments(id), "updated": updated })
    };
    view["actions"] = agent.open_actions().map(open).collect();
    view["halted"] =
        agent.command().halts().map(|action| json!({ "id": action.id(), "name": action.name() })).collect();
    view["memory"] = agent.memory_json();
    view["boards"] = agent.boards_json();
    view["events"] = true_events(agent);
    view["waitingEvents"] = json!(agent.queued_events());
    view
}

/// The data of each event that was true in the last tick.
fn true_events(agent: &Agent) -> Value {
    let data = |event: &Declaration| {
        let read = |field: &Declaration| agent.brain().expression(&format!("{}.{}", event.name, field.name)).ok();
        let fields = event.data.iter().filter_map(|field| Some((&field.name, agent.evaluate(&read(field)?, &()))));
        fields.map(|(name, value)| (name, value.to_json())).collect::<Value>()
    };
    let events = agent.brain().events().iter().filter(|event| agent.get(&event.name).is_some_and(|now| now.bool()));
    events.map(|event| (&event.name, data(event))).collect()
}

pub(super) fn hidden_inspection(summary: &AgentSummary) -> Value {
    let mut view = blank(summary);
    view["absent"] = json!("The fog of war hides what the others see and do while you drive.");
    view
}

fn blank(summary: &AgentSummary) -> Value {
    json!({
        "report": {}, "question": null, "answer": [], "inputs": {}, "events": {}, "waitingEvents": 0, "memory": {},
        "privateMemory": [], "boards": {}, "actions": [], "halted": [], "queued": [], "forces": summary.forced,
        "thinking": !summary.switched_off,
    })
}
