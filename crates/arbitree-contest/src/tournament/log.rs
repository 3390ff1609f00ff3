//! The results file: JSON Lines, a header and then each match in the order of the schedule.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Row;
use super::schedule::Schedule;
use crate::error::{Error, Result};
use crate::limits;
use crate::stored::{Numbered, cannot_resume, exists_already};

const FORMAT: u32 = 1;

/// All that decides a tournament's results.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Header {
    format: u32,
    world: String,
    rules_version: u32,
    /// The version of arbitree, whose leaves and generators decide matches too.
    version: String,
    first_seed: u64,
    scenes: Vec<Named>,
    /// For each scene, the entrants in one match.
    sizes: Vec<usize>,
    entrants: Vec<Named>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Named {
    name: String,
    fingerprints: Vec<String>,
}

impl Named {
    fn new(name: &str, fingerprints: impl IntoIterator<Item = u64>) -> Self {
        let fingerprints = fingerprints.into_iter().map(|fingerprint| format!("{fingerprint:016x}"));
        Self { name: name.to_owned(), fingerprints: fingerprints.collect() }
    }
}

impl Header {
    pub fn new(schedule: &Schedule, rules_version: u32) -> Self {
        let entrants = schedule.entrants.iter();
        Self {
            format: FORMAT,
            world: schedule.stages[0].world().to_owned(),
            rules_version,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            first_seed: schedule.first_seed,
            scenes: schedule
                .stages
                .iter()
                .map(|stage| Named::new(stage.scene().name(), [stage.fingerprint()]))
                .collect(),
            sizes: schedule.sizes.clone(),
            entrants: entrants
                .map(|entrant| {
                    Named::new(&entrant.name, entrant.players.iter().map(|player| player.brain.fingerprint()))
                })
                .collect(),
        }
    }

    /// Why results under `stored` are not those of this tournament.
    fn conflict(&self, stored: &Self) -> Option<String> {
        let changed = |kind: &str, now: &[Named], then: &[Named]| {
            let odd = now.iter().find(|named| !then.contains(named)).or(then.iter().find(|named| !now.contains(named)));
            let cause = |odd: &Named| format!("the {kind} `{}` has been changed, added or removed since", odd.name);
            (now != then).then(|| odd.map_or(format!("the {kind}s were in another order"), cause))
        };
        let Self { world, rules_version, version, first_seed, .. } = stored;
        if (world, rules_version) != (&self.world, &self.rules_version) {
            Some(format!("it was played under version {rules_version} of the {world} world's rules"))
        } else if *version != self.version {
            Some(format!("it was played by arbitree {version}"))
        } else if *first_seed != self.first_seed {
            Some(format!("its first seed was {first_seed}"))
        } else {
            changed("entrant", &self.entrants, &stored.entrants)
                .or_else(|| changed("scene", &self.scenes, &stored.scenes))
                .or_else(|| (self.sizes != stored.sizes).then(|| "its matches had another number of entrants".into()))
        }
    }
}

pub(super) struct Log {
    file: File,
    path: PathBuf,
}

impl Log {
    /// Starts the file or, with `resume`, first gives its rows to `accept`, which says whether it expected each.
    pub fn open(
        path: &Path,
        header: &Header,
        resume: bool,
        accept: &mut dyn FnMut(Row) -> Result<bool>,
    ) -> Result<Self> {
        let file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path);
        let mut log = Self { file: file.map_err(Error::at(path))?, path: path.to_owned() };
        if let Err(TryLockError::WouldBlock) = log.file.try_lock() {
            return Err(Error::Refused(format!("another tournament is writing to {}", path.display())));
        }
        if log.file.metadata().map_err(Error::at(path))?.len() == 0 {
            log.append(header)?;
        } else if resume {
            log.read_back(header, accept)?;
        } else {
            return Err(exists_already(path));
        }
        Ok(log)
    }

    fn read_back(&mut self, header: &Header, accept: &mut dyn FnMut(Row) -> Result<bool>) -> Result<()> {
        let path = &self.path;
        let refuse = |cause: String| cannot_resume(path, &cause);
        let mut reader = BufReader::new(&self.file);
        let mut next_line = || {
            let mut line = Vec::new();
            reader.by_ref().take(limits::LINE_BYTES).read_until(b'\n', &mut line).map_err(Error::at(path))?;
            Ok::<_, Error>(line)
        };
        let first = next_line()?;
        let json = first.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&first);
        let foreign = |_| refuse("it is not a tournament's results file".into());
        serde_json::from_slice::<Numbered>(json).map_err(foreign)?.require(FORMAT, path)?;
        let stored: Header = serde_json::from_slice(json).map_err(foreign)?;
        if let Some(cause) = header.conflict(&stored) {
            return Err(refuse(cause));
        }
        let (mut kept, mut is_open) = (first.len(), !first.ends_with(b"\n"));
        for number in 2.. {
            let line = next_line()?;
            // A kill or a full disk can cut the last line short. Its match is played again.
            if !line.ends_with(b"\n") && (line.len() as u64) < limits::LINE_BYTES {
                break;
            }
            if !line.trim_ascii().is_empty() {
                let row = serde_json::from_slice(&line).map_err(|_| refuse(format!("line {number} is damaged")))?;
                if !accept(row)? {
                    return Err(refuse(format!("line {number} is not the next match; did that run have more seeds?")));
                }
            }
            (kept, is_open) = (kept + line.len(), false);
        }
        self.file.set_len(kept as u64).and_then(|()| self.file.seek(SeekFrom::End(0))).map_err(Error::at(path))?;
        self.file.write_all(if is_open { b"\n" } else { b"" }).map_err(Error::at(path))
    }

    pub fn append(&mut self, line: &impl Serialize) -> Result<()> {
        let mut bytes = serde_json::to_vec(line).map_err(Error::at(&self.path))?;
        bytes.push(b'\n');
        self.file.write_all(&bytes).map_err(Error::at(&self.path))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_of_format_1_still_reads() {
        let text = include_str!("../../tests/fixtures/results-1.jsonl");
        let header: Header = serde_json::from_str(text.lines().next().unwrap()).unwrap();
        let rows: Vec<Row> = text.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!((header.format, header.entrants.len(), rows.len()), (1, 2, 2));
        assert_eq!(rows[1].command().unwrap(), "arbitree play target sniper --scene tank/open --seed 0");
    }
}
