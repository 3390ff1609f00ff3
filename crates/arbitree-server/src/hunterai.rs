//! HunterAI's protocol: one agent, of the first brain, whose text motor `action` is the answer.

use arbitree::step::Step;
use arbitree::{Brain, Shape};
use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::{get, put};
use axum::{Json, Router};
use serde_json::{Map, Value, json};

use crate::agents::{NewAgent, Shared};
use crate::wire::{Body, Refusal};

/// The agent is an ordinary one, so `/v1` and the lab see it too.
const AGENT: &str = "default";

pub(crate) fn routes() -> Router<Shared> {
    Router::new().route("/", get(async || "pong")).route("/init", put(init)).route("/step", put(step))
}

// The body is read, and ignored, so that the connection can be used again.
async fn init(State(agents): State<Shared>, Body(_): Body<Value>) -> Result<Json<Value>, Refusal> {
    agents.lock().create_as(AGENT, &NewAgent::default())?;
    Ok(Json(json!({ "ok": true })))
}

async fn step(State(agents): State<Shared>, Body(state): Body<Map<String, Value>>) -> Result<Json<Value>, Refusal> {
    let mut agents = agents.lock();
    if !agents.table.contains_key(AGENT) {
        agents.create_as(AGENT, &NewAgent::default())?;
    }
    let agent = agents.find(AGENT)?;
    let served = &agents.brains[agents.table[agent].brain];
    let (mut inputs, others): (Map<_, _>, _) =
        state.into_iter().partition(|(key, _)| served.senses.is_percept_key(key));
    inputs.extend(declared(others, "", &served.brain));
    let mut step = Step::default();
    (step.dt, step.inputs) = (agents.options.dt.or(served.senses.dt()).unwrap_or(1.0), inputs.into());
    let staged = agents.stage(agent, step, None);
    if let Some(error) = agents.take_alone(agent, staged.map_err(|refusal| refusal.outside("inputs"))?) {
        return Err(Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, "", error));
    }
    let command = agents.table[agent].agent.command();
    let id = command.named("action").map(|action| action.text()).filter(|id| !id.is_empty());
    Ok(Json(json!({ "action": id.map(|id| json!({ "id": id })) })))
}

/// These clients send their whole state, of which a brain may declare only a part.
fn declared(state: Map<String, Value>, prefix: &str, brain: &Brain) -> Map<String, Value> {
    let keep = |(key, mut value): (String, Value)| {
        let name = format!("{prefix}{key}");
        match brain.inputs().iter().find(|input| input.name == name).map(|input| &input.shape) {
            Some(shape) => keep_declared_fields(&mut value, shape),
            None => {
                let inner = declared(std::mem::take(value.as_object_mut()?), &format!("{name}."), brain);
                value = (!inner.is_empty()).then_some(inner)?.into();
            }
        }
        Some((key, value))
    };
    state.into_iter().filter_map(keep).collect()
}

fn keep_declared_fields(value: &mut Value, shape: &Shape) {
    match (value, shape) {
        (Value::Array(items), Shape::List(fields)) => {
            let records = items.iter_mut().filter_map(Value::as_object_mut);
            records.for_each(|record| record.retain(|key, _| fields.iter().any(|(field, _)| field == key)));
        }
        (Value::Array(items), Shape::ListOf(shape)) => {
            items.iter_mut().for_each(|item| keep_declared_fields(item, shape));
        }
        (Value::Object(record), Shape::Record(fields)) => record.retain(|key, value| {
            let field = fields.iter().find(|(field, _)| field == key);
            field.map(|(_, shape)| keep_declared_fields(value, shape)).is_some()
        }),
        _ => {}
    }
}
