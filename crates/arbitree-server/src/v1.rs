//! The routes under `/v1`, which `openapi.json` describes.

use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::{get, post, put};
use axum::{Json, Router};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::agents::{NewAgent, SNAPSHOT_FORMAT, Saved, Shared};
use crate::boards::{Changes, NewBoard, SavedBoard};
use crate::brains::Served;
use crate::limits::SNAPSHOT_BODY_BYTES;
use crate::step::{Batch, StepRequest};
use crate::wire::{Body, Encoded, Id, Refusal, parse_stored};

type Reply<T> = Result<T, Refusal>;

pub(crate) fn routes() -> Router<Shared> {
    Router::new()
        .route("/openapi.json", get(async || Encoded(include_str!("openapi.json"))))
        .route("/brains", get(brains))
        .route("/agents", get(list).post(create).delete(delete_all))
        .route("/agents/{id}", get(describe).put(create_as).delete(delete))
        .route("/agents/{id}/step", post(step_one))
        .route("/agents/{id}/snapshot", get(save).put(restore))
        .route("/step", post(step_batch))
        .route("/boards", get(list_boards).delete(delete_boards))
        .route("/boards/{id}", get(describe_board).put(create_board).patch(change_board).delete(delete_board))
        .route("/boards/{id}/members/{agent}", put(join).delete(leave))
        .route("/boards/{id}/snapshot", get(save_board).put(restore_board))
}

async fn brains(State(agents): State<Shared>) -> Json<Value> {
    Json(json!({ "brains": agents.lock().brains.iter().map(Served::describe).collect::<Vec<_>>() }))
}

async fn list(State(agents): State<Shared>) -> Json<Value> {
    Json(json!({ "agents": agents.lock().list() }))
}

async fn create(State(agents): State<Shared>, Body(new): Body<NewAgent>) -> Reply<(StatusCode, Json<Value>)> {
    Ok((StatusCode::CREATED, Json(json!({ "ids": agents.lock().create(&new)? }))))
}

async fn delete_all(State(agents): State<Shared>) -> Json<Value> {
    Json(json!({ "deleted": agents.lock().delete_all() }))
}

async fn describe(State(agents): State<Shared>, Id(id): Id) -> Reply<Json<Value>> {
    agents.lock().describe(&id).map(Json)
}

async fn create_as(State(agents): State<Shared>, Id(id): Id, Body(new): Body<NewAgent>) -> Reply<Json<Value>> {
    let mut agents = agents.lock();
    agents.create_as(&id, &new)?;
    agents.describe(&id).map(Json)
}

async fn delete(State(agents): State<Shared>, Id(id): Id) -> Reply<Encoded<Vec<u8>>> {
    agents.lock().delete(&id).map(Encoded)
}

async fn step_one(State(agents): State<Shared>, Id(id): Id, Body(step): Body<StepRequest>) -> Reply<Encoded<Vec<u8>>> {
    agents.lock().step_one(&id, step).map(Encoded)
}

async fn step_batch(State(agents): State<Shared>, Body(batch): Body<Batch>) -> Reply<Encoded<Vec<u8>>> {
    agents.lock().step_batch(batch).map(Encoded)
}

async fn save(State(agents): State<Shared>, Id(id): Id) -> Reply<Json<Saved>> {
    agents.lock().save(&id).map(Json)
}

async fn restore(
    State(agents): State<Shared>,
    Id(id): Id,
    Body(json): Body<Box<RawValue>, SNAPSHOT_BODY_BYTES>,
) -> Reply<Json<Value>> {
    let saved = parse_stored(&json, SNAPSHOT_FORMAT)?;
    let mut agents = agents.lock();
    agents.restore(&id, &saved)?;
    agents.describe(&id).map(Json)
}

async fn list_boards(State(agents): State<Shared>) -> Json<Value> {
    Json(json!({ "boards": agents.lock().list_boards() }))
}

async fn delete_boards(State(agents): State<Shared>) -> Json<Value> {
    Json(json!({ "deleted": agents.lock().delete_boards() }))
}

async fn describe_board(State(agents): State<Shared>, Id(id): Id) -> Reply<Json<Value>> {
    agents.lock().describe_board(&id).map(Json)
}

async fn create_board(State(agents): State<Shared>, Id(id): Id, Body(new): Body<NewBoard>) -> Reply<Json<Value>> {
    let mut agents = agents.lock();
    agents.create_board(&id, new)?;
    agents.describe_board(&id).map(Json)
}

async fn change_board(State(agents): State<Shared>, Id(id): Id, Body(changes): Body<Changes>) -> Reply<Json<Value>> {
    let mut agents = agents.lock();
    let changed = agents.boards.get(&id)?.copy_with(&changes)?;
    agents.boards.commit([changed]);
    agents.describe_board(&id).map(Json)
}

async fn delete_board(State(agents): State<Shared>, Id(id): Id) -> Json<Value> {
    Json(json!({ "deleted": agents.lock().delete_board(&id) }))
}

async fn join(State(agents): State<Shared>, Id((board, agent)): Id<(String, String)>) -> Reply<Json<Value>> {
    let mut agents = agents.lock();
    agents.join(&board, &agent)?;
    agents.describe(&agent).map(Json)
}

async fn leave(State(agents): State<Shared>, Id((board, agent)): Id<(String, String)>) -> Reply<Json<Value>> {
    let mut agents = agents.lock();
    agents.leave(&board, &agent)?;
    agents.describe(&agent).map(Json)
}

async fn save_board(State(agents): State<Shared>, Id(id): Id) -> Reply<Json<SavedBoard>> {
    agents.lock().save_board(&id).map(Json)
}

async fn restore_board(
    State(agents): State<Shared>,
    Id(id): Id,
    Body(json): Body<Box<RawValue>, SNAPSHOT_BODY_BYTES>,
) -> Reply<Json<Value>> {
    let saved = parse_stored(&json, SNAPSHOT_FORMAT)?;
    let mut agents = agents.lock();
    agents.restore_board(&id, &saved)?;
    agents.describe_board(&id).map(Json)
}
