//! What the files that contests write have in common.

use std::path::Path;

use serde::{Deserialize, Serialize, Serializer};

use crate::Error;

/// Is written as the `format` of a report. Keys may be added under one number; any other change needs the next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ReportFormat;

impl Serialize for ReportFormat {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(1)
    }
}

/// The one key that is read first, since a later format may differ in all the others.
#[derive(Deserialize)]
pub(crate) struct Numbered {
    format: u32,
}

impl Numbered {
    pub fn require(&self, readable: u32, path: &Path) -> Result<(), Error> {
        if self.format == readable {
            return Ok(());
        }
        Err(cannot_resume(path, &format!("it has format {}, and this version reads format {readable}", self.format)))
    }
}

pub(crate) fn cannot_resume(path: &Path, cause: &str) -> Error {
    Error::Refused(format!("cannot resume {}: {cause}", path.display()))
}

/// For a file that would be lost by starting afresh.
pub(crate) fn exists_already(path: &Path) -> Error {
    Error::Refused(format!("{} exists: resume it, remove it, or name another file", path.display()))
}
