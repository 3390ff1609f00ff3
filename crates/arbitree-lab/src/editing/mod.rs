//! The editor's requests. They hold no state: the page sends the text with each. The other side is
//! web/src/editor/server.ts.

mod checking;
mod files;
mod recording;
mod testing;

use arbitree::Source;
use arbitree_edit::{Edit, Edited};
use axum::extract::State;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::workspace::Workspace;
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
    /// The file that the text is of, from which its includes are found.
    #[serde(default)]
    name: String,
    text: String,
    edits: Vec<Edit>,
}

async fn edit(State(lab): State<Shared>, Json(Editing { name, text, edits }): Json<Editing>) -> Reply<Edited> {
    blocking(move || Ok(arbitree_edit::apply_with(&text, &linked(&lab.workspace, &name, &text), &edits)?)).await
}

/// The files that a text includes and extends, if they can be read, and one that declares its world's inputs.
fn linked(workspace: &Workspace, name: &str, text: &str) -> Vec<Source> {
    let Ok(document) = workspace.draft(name, text) else { return Vec::new() };
    let world = document.world().and_then(|world| workspace.registry().world(world)).map(|world| {
        let inputs: Value = world.reference().inputs.into_iter().map(|it| (it.name, json!(it.shape))).collect();
        Source::new("the world", json!({ "inputs": inputs }).to_string())
    });
    document.sources()[1..].iter().cloned().chain(world).collect()
}

#[derive(Deserialize)]
struct Copying {
    text: String,
    at: String,
}

async fn copy(Json(Copying { text, at }): Json<Copying>) -> Reply<String> {
    blocking(move || Ok(arbitree_edit::copy(&text, &at)?)).await
}
