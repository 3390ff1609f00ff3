//! All that an evolution needs to go on from the end of a generation.

use std::path::Path;

use arbitree::{Source, files};
use serde::{Deserialize, Serialize};

use super::Generation;
use super::genome::Genome;
use crate::error::{Error, Result};
use crate::stored::{Numbered, cannot_resume};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Checkpoint {
    format: u32,
    /// A hash of the options, the opponents, the scenes and the rules.
    settings: String,
    pub history: Vec<Generation>,
    /// The last generation that was measured, best first.
    pub population: Vec<Genome>,
}

impl Checkpoint {
    pub fn new(settings: u64) -> Self {
        Self { format: FORMAT, settings: format!("{settings:016x}"), history: Vec::new(), population: Vec::new() }
    }

    /// The checkpoint at `path`, if it was made with the settings of this one.
    pub fn resume(self, path: &Path) -> Result<Self> {
        let refuse = |cause: &str| cannot_resume(path, cause);
        let source = Source::read(path)?;
        source.deserialize::<Numbered>()?.require(FORMAT, path)?;
        let stored: Self = source.deserialize()?;
        match &stored {
            Self { settings, .. } if *settings != self.settings => {
                Err(refuse("it was made with other options, opponents, scenes or rules"))
            }
            Self { history, population, .. } if history.is_empty() || population.is_empty() => {
                Err(refuse("it is empty"))
            }
            _ => Ok(stored),
        }
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        files::write_atomic(path, &serde_json::to_vec(self).map_err(Error::at(path))?).map_err(Error::at(path))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_checkpoint_of_format_1_still_opens() {
        let path = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/checkpoint-1.json"));
        let stored = Checkpoint::new(0xabc).resume(path).unwrap();
        assert_eq!((stored.history.len(), stored.population[0].size()), (1, 3));
    }
}
