//! Why an edit was refused.

/// Why an edit was refused. The text is then unchanged.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// The text to edit, or to paste, is not JSON.
    #[error("line {line}, column {column}: {message}")]
    Syntax {
        /// Counted from 1.
        line: usize,
        /// Counted from 1.
        column: usize,
        /// What is wrong there.
        message: String,
    },
    /// A pointer leads nowhere.
    #[error("there is nothing at `{0}`")]
    Missing(String),
    /// A name, or a place for one child, is in use.
    #[error("`{0}` is already taken")]
    Taken(String),
    /// The file declares no parameter of this name.
    #[error("this file has no parameter `{0}`")]
    NoSuchParam(String),
    /// The edit makes no sense at that place, or would lose something.
    #[error("{0}")]
    Refused(String),
}

pub(crate) fn refuse<T>(reason: impl Into<String>) -> Result<T, EditError> {
    Err(EditError::Refused(reason.into()))
}
