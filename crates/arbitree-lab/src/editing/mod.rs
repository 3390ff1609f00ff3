//! The editor's requests. They hold no state: the page sends the text with each. The other side is
//! web/src/editor/server.ts.

mod checking;
mod files;
mod recording;
mod testing;

use arbitree_edit::{Edit, Edited};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;

use crate::{Reply, Shared, blocking};

pub(crate) fn routes() -> Router<Shared> {
    Router::new()
        .route("/reference", get(checking::reference))
        .route("/check", post(checking::check))
        .route("/open", post(files::open))
        .route("/version", post(files::version))
        .route("/check_name", post(files::check_name))
        .route("/relocate", post(files::relocate))
        .route("/save", post(files::save))
        .route("/edit", post(edit))
        .route("/copy", post(copy))
        .route("/test", post(testing::test))
        .route("/record", post(recording::record))
}

#[derive(Deserialize)]
struct Editing {
    text: String,
    edits: Vec<Edit>,
}

async fn edit(Json(Editing { text, edits }): Json<Editing>) -> Reply<Edited> {
    blocking(move || Ok(arbitree_edit::apply(&text, &edits)?)).await
}

#[derive(Deserialize)]
struct Copying {
    text: String,
    at: String,
}

async fn copy(Json(Copying { text, at }): Json<Copying>) -> Reply<String> {
    blocking(move || Ok(arbitree_edit::copy(&text, &at)?)).await
}
