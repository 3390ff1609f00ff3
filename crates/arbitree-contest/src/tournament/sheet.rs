//! A tournament as CSV, for spreadsheets and grade books.

use std::fs::File;
use std::io::Seek;
use std::path::{Path, PathBuf};

use arbitree::files;

use super::{Row, TournamentReport};
use crate::error::{Error, Result};

/// Keeps a spreadsheet from reading someone's text as a formula.
fn text(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']) || cell.starts_with(['\t', '\r']);
    if is_formula { format!("'{cell}") } else { cell.to_owned() }
}

impl TournamentReport {
    /// The standings, with a column for each entrant that holds the percent of points taken from it.
    pub fn to_csv(&self) -> String {
        let columns = "rank,name,points,wins,draws,losses,forfeits,rating,low,high,score,error".split(',');
        let rivals = self.standings.iter().map(|standing| format!("vs {}", standing.name));
        let header: Vec<String> = columns.map(str::to_owned).chain(rivals).collect();
        let rows = self.standings.iter().map(|standing| {
            let record = &standing.record;
            let mut row = vec![standing.rank.to_string(), text(&standing.name), record.points().to_string()];
            row.extend([record.wins, record.draws, record.losses, standing.forfeits].map(|count| count.to_string()));
            row.extend([standing.rating, standing.low, standing.high].map(|rating| format!("{rating:.0}")));
            row.extend([format!("{:.2}", standing.score), text(standing.error.as_deref().unwrap_or_default())]);
            let shares = standing.against.iter().map(|record| record.percent().map(|share| format!("{share:.1}")));
            row.extend(shares.map(Option::unwrap_or_default));
            row
        });
        let mut bytes = Vec::new();
        let mut writer = csv::Writer::from_writer(&mut bytes);
        for row in std::iter::once(header).chain(rows) {
            writer.write_record(row).expect("rows of one length can be written to memory");
        }
        drop(writer);
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

/// A CSV file with a line for each entrant of each match, and the command that plays that match again.
pub struct MatchSheet {
    writer: csv::Writer<File>,
    path: PathBuf,
    /// Whether the lines go to a temporary file for now.
    is_draft: bool,
}

impl MatchSheet {
    /// Starts the file at once, in place of any other, so that it can be read while it grows.
    pub fn create(path: &Path) -> Result<Self> {
        Self::start(File::create(path).map_err(Error::at(path))?, path, false)
    }

    /// Starts a sheet that leaves any file at `path` whole until [`Self::finish`].
    pub fn draft(path: &Path) -> Result<Self> {
        if path.exists() && !path.is_file() {
            return Self::create(path);
        }
        // It has no name, so nothing is left of it if the process is stopped.
        let file =
            tempfile::tempfile_in(Path::new(".").join(path.parent().unwrap_or(path))).or_else(|_| tempfile::tempfile());
        Self::start(file.map_err(Error::at(path))?, path, true)
    }

    fn start(file: File, path: &Path, is_draft: bool) -> Result<Self> {
        let mut writer = csv::Writer::from_writer(file);
        let header = "match,scene,seed,name,result,score,against,ticks,reason,hash,command,error".split(',');
        writer.write_record(header).map_err(Error::at(path))?;
        Ok(Self { writer, path: path.to_owned(), is_draft })
    }

    /// Puts a draft in its place, in one step.
    pub fn finish(self) -> Result<()> {
        let file = self.writer.into_inner().map_err(|error| error.into_error());
        let copy = |mut file: File| file.rewind().and_then(|()| files::copy_atomic(&self.path, file));
        file.and_then(|file| if self.is_draft { copy(file) } else { Ok(()) }).map_err(Error::at(&self.path))
    }

    /// Adds one match.
    pub fn add(&mut self, row: &Row) -> Result<()> {
        let command = row.command().unwrap_or_default();
        for side in &row.sides {
            let others = row.sides.iter().map(|other| other.name.as_str()).filter(|name| *name != side.name);
            let line = [
                row.number.to_string(),
                text(&row.scene),
                row.seed.to_string(),
                text(&side.name),
                side.result.to_string(),
                side.score.to_string(),
                text(&others.collect::<Vec<_>>().join(", ")),
                row.ticks.to_string(),
                text(&row.reason),
                text(row.hash.as_deref().unwrap_or_default()),
                command.clone(),
                text(side.error.as_deref().unwrap_or_default()),
            ];
            self.writer.write_record(line).map_err(Error::at(&self.path))?;
        }
        self.writer.flush().map_err(Error::at(&self.path))
    }
}
