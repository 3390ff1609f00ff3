//! The stored form of a crowd: a line that names it, its format number, and then, in postcard, the next seed, the
//! budget and each agent's own snapshot.

use std::num::NonZeroUsize;

use arbitree::{Budget, Snapshot, SnapshotError};
use pyo3::prelude::*;

use super::Crowd;
use crate::brain::Brain;
use crate::errors::{OrRaise, exception};

const MAGIC: &[u8] = b"arbitree crowd\n";
const FORMAT: u8 = 1;

impl Crowd {
    pub(super) fn save(&mut self) -> Vec<u8> {
        let agents = Vec::from_iter((0..self.crowd.len()).map(|index| self.crowd.agent(index).snapshot().to_bytes()));
        postcard::to_extend(&(FORMAT, self.next_seed, self.budget, agents), MAGIC.to_vec())
            .expect("numbers and bytes always fit")
    }

    pub fn restore(brain: &Bound<Brain>, bytes: &[u8], migrate: bool, threads: Option<NonZeroUsize>) -> PyResult<Self> {
        let refuse = |message: String| Err(exception(brain.py(), "SnapshotError", (message,)));
        let body = match bytes.strip_prefix(MAGIC) {
            Some([FORMAT, body @ ..]) => body,
            Some([later, ..]) if *later > FORMAT => {
                return refuse(format!(
                    "the snapshot has format {later}, but this version reads format {FORMAT}; update arbitree"
                ));
            }
            _ => return refuse("this is not a snapshot of a crowd".to_owned()),
        };
        let Ok(((next_seed, budget, agents), [])) =
            postcard::take_from_bytes::<(u64, Option<Budget>, Vec<&[u8]>)>(body)
        else {
            return Err(SnapshotError::Damaged("it is cut short or has bytes added".to_owned())).or_raise();
        };
        let (mut all, brain) = (Self::new(brain, next_seed, threads), &brain.get().brain);
        all.budget = budget;
        for agent in agents {
            let snapshot = Snapshot::from_bytes(agent).or_raise()?;
            let agent = if migrate { brain.migrate(&snapshot) } else { brain.restore(&snapshot) };
            agent.and_then(|agent| all.crowd.push(agent)).or_raise()?;
        }
        Ok(all)
    }
}
