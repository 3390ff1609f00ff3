//! Tournaments and comparisons that the page starts. One runs at a time, on threads of its own, and the page polls it.

mod contest;

use std::sync::{Arc, Mutex};

use axum::extract::State;
use axum::routing::{get, post};
use axum::{Extension, Json, Router};

use self::contest::{Contest, Page, Request, Search, Status};
use crate::{Refusal, Reply, Shared, blocking, lock};

/// The latest contest, which outlives a reload of the page.
type Latest = Arc<Mutex<Option<Arc<Contest>>>>;

pub(crate) fn routes() -> Router<Shared> {
    Router::new()
        .route("/status", get(status))
        .route("/start", post(start))
        .route("/stop", post(stop))
        .route("/matches", post(matches))
        .layer(Extension(Latest::default()))
}

async fn status(Extension(latest): Extension<Latest>) -> Json<Option<Status>> {
    Json(lock(&latest).as_ref().map(|contest| contest.status()))
}

async fn start(
    State(lab): State<Shared>,
    Extension(latest): Extension<Latest>,
    Json(request): Json<Request>,
) -> Reply<()> {
    blocking(move || {
        let contest = Contest::start(lab.shelf.clone(), request)?;
        lock(&latest).replace(contest).inspect(|earlier| earlier.stop());
        Ok(())
    })
    .await
}

async fn stop(Extension(latest): Extension<Latest>) -> Json<()> {
    lock(&latest).iter().for_each(|contest| contest.stop());
    Json(())
}

async fn matches(Extension(latest): Extension<Latest>, Json(search): Json<Search>) -> Reply<Page> {
    let contest = lock(&latest).clone().ok_or_else(|| Refusal::new("no tournament has been held"))?;
    blocking(move || Ok(contest.matches(&search))).await
}
