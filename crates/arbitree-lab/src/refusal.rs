//! Why the lab did not do what it was asked.

use std::io;

use arbitree::{AccessError, Diagnostics};
use arbitree_edit::EditError;
use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

/// Why a [`Lab`](crate::Lab) could not open its folder, or something in it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A brain, a scene or a replay did not load.
    #[error(transparent)]
    File(Diagnostics),
    /// Any other cause, in words for the user.
    #[error("{0}")]
    Refused(String),
}

impl From<Refusal> for Error {
    fn from(Refusal { message, diagnostics, .. }: Refusal) -> Self {
        if diagnostics.is_empty() { Self::Refused(message) } else { Self::File(diagnostics) }
    }
}

/// The answer to a request that was not carried out.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(crate) struct Refusal {
    status: StatusCode,
    message: String,
    pub(crate) diagnostics: Diagnostics,
}

impl Refusal {
    pub(crate) fn new(message: impl ToString) -> Self {
        Self { status: StatusCode::BAD_REQUEST, message: message.to_string(), diagnostics: Diagnostics::default() }
    }

    /// Doing it would overwrite something, so the page asks the user first.
    pub(crate) fn conflict(message: impl ToString) -> Self {
        Self { status: StatusCode::CONFLICT, ..Self::new(message) }
    }

    pub(crate) fn forbidden(message: impl ToString) -> Self {
        Self { status: StatusCode::FORBIDDEN, ..Self::new(message) }
    }
}

impl From<Diagnostics> for Refusal {
    fn from(diagnostics: Diagnostics) -> Self {
        Self { status: StatusCode::BAD_REQUEST, message: diagnostics.to_string(), diagnostics }
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        Self::new(error)
    }
}

impl From<AccessError> for Refusal {
    fn from(error: AccessError) -> Self {
        Self::new(error)
    }
}

impl From<EditError> for Refusal {
    fn from(error: EditError) -> Self {
        Self::new(error)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(json!({ "error": self.message, "diagnostics": self.diagnostics }))).into_response()
    }
}

pub(crate) type Reply<T> = Result<Json<T>, Refusal>;

/// Does a request's work off the threads that serve the sockets.
pub(crate) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Reply<T> {
    tokio::task::spawn_blocking(work).await.map_err(Refusal::new)?.map(Json)
}
