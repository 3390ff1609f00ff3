//! A served brain's declarations, written as its file writes them. What a brain does not use is left out.

use arbitree::{ActionDeclaration, BoardDeclaration, Declaration};
use serde_json::{Map, Value, json};

use crate::brains::Served;

impl Served {
    pub fn describe(&self) -> Value {
        let brain = &self.brain;
        let mut description = json!({
            "name": self.name,
            "world": brain.world(),
            "fingerprint": format!("{:016x}", brain.fingerprint()),
            "inputs": shapes(brain.inputs()),
            "motors": shapes(brain.motors()),
            "memory": shapes(brain.memory()),
            "events": brain.events().iter().map(|event| &event.name).collect::<Vec<_>>(),
            "actions": brain.actions().iter().map(action).collect::<Map<_, _>>(),
            "error": self.error,
        });
        for event in brain.events().iter().filter(|event| event.queue || !event.data.is_empty()) {
            description["event_details"][&event.name] = json!({ "data": shapes(&event.data), "queue": event.queue });
        }
        if !brain.boards().is_empty() {
            description["boards"] = brain.boards().iter().map(board).collect();
        }
        description
    }
}

fn board(board: &BoardDeclaration) -> (String, Value) {
    let mut claims = json!({});
    for claim in &board.claims {
        claims[&claim.name]["limit"] = claim.limit.into();
        if let Some(key) = &claim.key {
            claims[&claim.name]["key"] = json!(key);
        }
    }
    (board.name.clone(), json!({ "inputs": shapes(&board.inputs), "memory": shapes(&board.memory), "claims": claims }))
}

fn action(action: &ActionDeclaration) -> (String, Value) {
    let mut description = json!({ "args": shapes(&action.arg_shapes()), "returns": shapes(&action.return_shapes()) });
    if !action.live.is_empty() {
        description["live"] = json!(action.live);
    }
    if action.returns_on_failure {
        description["returns_on_failure"] = true.into();
    }
    (action.name.clone(), description)
}

fn shapes(declarations: &[Declaration]) -> Map<String, Value> {
    declarations.iter().map(|declaration| (declaration.name.clone(), json!(declaration.shape))).collect()
}
