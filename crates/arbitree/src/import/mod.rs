//! Brains in other programs' formats.

mod alter_ego;

use crate::{Diagnostics, Registry, Source};

/// Converts files of another format into ours, so that they load wherever a brain does.
pub trait Importer: Send + Sync + 'static {
    /// Whether the file is in this format. It is asked of every brain file, so it should be cheap.
    fn claims(&self, source: &Source) -> bool;

    /// The same brain in our format. Errors and warnings go to `diagnostics`, placed in `source`.
    fn import(&self, source: &Source, registry: &Registry, diagnostics: &mut Diagnostics) -> Option<serde_json::Value>;
}

/// The importers that need no world.
pub(crate) const BUILT_IN: &[&dyn Importer] = &[&alter_ego::AlterEgo];
