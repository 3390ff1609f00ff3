//! Tournaments and comparisons that the page starts. One runs at a time, on threads of its own, and every page polls it.

mod contest;
mod request;

use std::sync::{Arc, Mutex};

use arbitree_contest::Intake;
use axum::extract::{Path, State};
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use serde_json::{Value, json};

use self::contest::{Contest, Page, Report, Search, Status, Which};
use self::request::Request;
use crate::{Refusal, Reply, Shared, blocking, lock};

/// The latest contest, which outlives a reload of the page.
#[derive(Clone, Default)]
struct Latest(Arc<Mutex<Option<Arc<Contest>>>>);

impl Latest {
    /// A page names the contest that it shows, so that it never gets parts of another.
    fn with_id(&self, id: u64) -> Result<Arc<Contest>, Refusal> {
        let contest = lock(&self.0).clone().filter(|contest| contest.id == id);
        contest.ok_or_else(|| Refusal::new("this contest is gone: another was started, or the lab was restarted"))
    }
}

pub(crate) fn routes() -> Router<Shared> {
    Router::new()
        .route("/submissions", get(submissions))
        .route("/status", get(status))
        .route("/start", post(start))
        .route("/{id}/stop", post(stop))
        .route("/{id}/report", get(report))
        .route("/{id}/matches", post(matches))
        .route("/{id}/watch", post(watch))
        .route("/{id}/export/{file}", get(export))
        .layer(Extension(Latest::default()))
}

/// The entrants that `arbitree tournament` finds in the folder. One that it refuses, such as an empty one, has none.
async fn submissions(State(lab): State<Shared>) -> Reply<Vec<Value>> {
    blocking(move || {
        let mut intake = Intake::new(&lab.workspace.worlds, lab.workspace.folder.root());
        let entrants = intake.add("").is_ok().then(|| intake.entrants()).into_iter().flatten();
        Ok(entrants.map(|(name, world)| json!({ "name": name, "world": world })).collect())
    })
    .await
}

async fn status(Extension(latest): Extension<Latest>) -> Json<Option<Status>> {
    Json(lock(&latest.0).as_ref().map(|contest| contest.status()))
}

async fn start(
    State(lab): State<Shared>,
    Extension(latest): Extension<Latest>,
    Json(request): Json<Request>,
) -> Reply<Status> {
    blocking(move || {
        let work = request.prepare(lab.workspace.clone())?;
        let mut latest = lock(&latest.0);
        if latest.as_ref().is_some_and(|contest| contest.is_running()) {
            return Err(Refusal::conflict("a contest is running: wait for it, or stop it"));
        }
        Ok(latest.insert(Contest::start(work)?).status())
    })
    .await
}

async fn stop(Extension(latest): Extension<Latest>, Path(id): Path<u64>) -> Reply<()> {
    latest.with_id(id)?.stop();
    Ok(Json(()))
}

async fn report(Extension(latest): Extension<Latest>, Path(id): Path<u64>) -> Reply<Arc<Report>> {
    latest.with_id(id)?.report().map(Json)
}

async fn matches(Extension(latest): Extension<Latest>, Path(id): Path<u64>, Json(search): Json<Search>) -> Reply<Page> {
    blocking(move || Ok(latest.with_id(id)?.matches(&search))).await
}

async fn watch(
    State(lab): State<Shared>,
    Extension(latest): Extension<Latest>,
    Path(id): Path<u64>,
    Json(which): Json<Which>,
) -> Reply<()> {
    blocking(move || {
        let (lineup, seat) =
            latest.with_id(id)?.lineup(which).ok_or_else(|| Refusal::new("no such match was played"))?;
        lab.session().open_played(&lineup, seat)
    })
    .await
}

/// The files of `arbitree tournament --csv` and `--html`.
async fn export(
    Extension(latest): Extension<Latest>,
    Path((id, file)): Path<(u64, String)>,
) -> Result<impl IntoResponse, Refusal> {
    let (kind, text) = match (&*latest.with_id(id)?.report()?, file.as_str()) {
        (Report::Tournament(report), "grades.csv") => ("text/csv; charset=utf-8", report.to_csv()),
        (Report::Tournament(report), "report.html") => ("text/html; charset=utf-8", report.to_html()),
        _ => return Err(Refusal::new("this contest has no such file")),
    };
    Ok(([(header::CONTENT_TYPE, kind), (header::CONTENT_DISPOSITION, "attachment")], text))
}
