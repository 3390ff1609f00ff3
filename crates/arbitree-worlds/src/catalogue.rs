//! The worlds that a program knows.

use arbitree::{Diagnostics, Document, Registry};

/// The worlds that a program knows.
#[derive(Clone, Debug)]
pub struct Worlds(Registry);

impl Worlds {
    /// The worlds that come with arbitree.
    pub fn bundled() -> Self {
        Self(Registry::new())
    }

    /// The registry that brains are compiled against.
    pub fn registry(&self) -> &Registry {
        &self.0
    }

    /// Reads a brain.
    pub fn document(&self, path: &str) -> Result<Document, Diagnostics> {
        Document::read(path, &self.0)
    }
}
