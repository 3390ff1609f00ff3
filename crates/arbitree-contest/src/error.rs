//! Why a contest could not be held.

use std::fmt::Display;
use std::io;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use arbitree::Diagnostics;

/// Why a contest could not be held. A tournament's broken entrant is no such error: it forfeits.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An option is out of range, or options do not go together.
    #[error("{0}")]
    Options(String),
    /// The contest cannot be held with these brains or stored files.
    #[error("{0}")]
    Refused(String),
    /// A brain or a scene did not load.
    #[error(transparent)]
    File(#[from] Diagnostics),
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// An episode of a [`Scorer`](crate::Scorer) gave no score.
    #[error("{brain}, on seed {seed}: {cause}")]
    #[non_exhaustive]
    Episode {
        /// The brain's file, with the values that a search was trying.
        brain: String,
        /// The episode's seed.
        seed: u64,
        /// What went wrong, with what the game printed last.
        cause: String,
    },
    /// The [`Runner`](crate::Runner) failed, or was told to stop.
    #[error(transparent)]
    Runner(Box<dyn std::error::Error + Send + Sync>),
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// For `map_err`: names the file that an operation failed on.
    pub(crate) fn at<E: Into<io::Error>>(path: &Path) -> impl Fn(E) -> Self {
        move |cause| Self::Io { path: path.to_owned(), cause: cause.into() }
    }
}

pub(crate) fn check_range<T: PartialOrd + Display>(option: &str, value: T, range: RangeInclusive<T>) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(Error::Options(format!("`{option}` must be from {} to {}, not {value}", range.start(), range.end())))
}
