//! A tournament as CSV, for spreadsheets and grade books.

use std::fs::File;
use std::path::{Path, PathBuf};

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
}

impl MatchSheet {
    /// Starts the file, in place of any other.
    pub fn create(path: &Path) -> Result<Self> {
        let mut writer = csv::Writer::from_path(path).map_err(Error::at(path))?;
        let header = "match,scene,seed,name,result,score,against,ticks,reason,hash,command,error".split(',');
        writer.write_record(header).map_err(Error::at(path))?;
        Ok(Self { writer, path: path.to_owned() })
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
