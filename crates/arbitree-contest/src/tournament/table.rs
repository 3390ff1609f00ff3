//! Adds up a tournament's rows. Its memory depends on the number of entrants alone.

use std::cmp::Ordering;

use super::schedule::{Fixture, Schedule};
use super::{Record, Row, Side, SideResult, Standing, TournamentReport};
use crate::Coverage;
use crate::stats::Moments;
use crate::stats::ratings::Ledger;
use crate::stored::ReportFormat;

#[derive(Clone, Default)]
struct Totals {
    record: Record,
    forfeits: usize,
    scores: Moments,
    error: Option<String>,
    against: Vec<Record>,
}

/// An entrant's part in one match.
struct Entry {
    entrant: usize,
    side: Side,
    command: Option<String>,
}

pub(super) struct Table<'a> {
    schedule: &'a Schedule,
    totals: Vec<Totals>,
    ledger: Ledger,
    matches: usize,
    ticks: u64,
    /// Where entrants play alone: those who have played the current seed and scene.
    heat: Vec<Entry>,
}

impl<'a> Table<'a> {
    pub fn new(schedule: &'a Schedule) -> Self {
        let count = schedule.entrants.len();
        let totals = schedule.entrants.iter().map(|entrant| Totals {
            error: entrant.error.as_ref().map(ToString::to_string),
            against: vec![Record::default(); count],
            ..Totals::default()
        });
        Self { schedule, totals: totals.collect(), ledger: Ledger::new(count), matches: 0, ticks: 0, heat: Vec::new() }
    }

    pub fn add(&mut self, fixture: &Fixture, row: &Row) {
        self.matches += 1;
        self.ticks = self.ticks.saturating_add(row.ticks);
        let is_contested = self.schedule.is_contested();
        let command = row.command();
        for (entrant, side) in fixture.entrants.iter().copied().zip(&row.sides) {
            let totals = &mut self.totals[entrant];
            totals.forfeits += usize::from(side.result == SideResult::Forfeit);
            if command.is_some() {
                totals.scores.add(side.score);
            }
            if let (None, Some(error), Some(command)) = (&totals.error, &side.error, &command) {
                totals.error = Some(format!("error {error}\n  in: {command}"));
            }
            if is_contested {
                totals.record.add(side.result);
            }
            self.heat.push(Entry { entrant, side: side.clone(), command: command.clone() });
        }
        if is_contested || self.heat.len() == self.totals.len() {
            let heat = std::mem::take(&mut self.heat);
            for (index, a) in heat.iter().enumerate() {
                heat[index + 1..].iter().for_each(|b| self.meet(fixture.round, a, b, heat.len()));
            }
        }
    }

    fn meet(&mut self, round: usize, a: &Entry, b: &Entry, among: usize) {
        let is_contested = self.schedule.is_contested();
        let merit = |entry: &Entry| match entry.side.result {
            SideResult::Forfeit => f64::NEG_INFINITY,
            result if is_contested => result.points(),
            _ => entry.side.score,
        };
        let results = match merit(a).partial_cmp(&merit(b)) {
            Some(Ordering::Greater) => [SideResult::Win, SideResult::Loss],
            Some(Ordering::Less) => [SideResult::Loss, SideResult::Win],
            _ if a.side.result == SideResult::Forfeit && !is_contested => [SideResult::Loss; 2],
            // Two who both lost to a third have shown nothing about each other.
            _ if is_contested && a.side.result.points() == 0.0 => return,
            _ => [SideResult::Draw; 2],
        };
        for ((own, other), result) in [(a, b), (b, a)].into_iter().zip(results) {
            let totals = &mut self.totals[own.entrant];
            let record = &mut totals.against[other.entrant];
            record.add(result);
            if result == SideResult::Win && record.first_win.is_none() {
                record.first_win.clone_from(&own.command);
            }
            if !is_contested {
                totals.record.add(result);
            }
        }
        // The meetings within one match are not independent: together they tell about as much as `among - 1` duels.
        let share = (1.0 + results[0].points() - results[1].points()) / 2.0;
        self.ledger.add(round, (a.entrant, b.entrant), share, 2.0 / among as f64);
    }

    pub fn report(self, rules_version: u32, coverage: Vec<Coverage>) -> TournamentReport {
        let Self { schedule, totals, matches, ticks, .. } = self;
        let ratings = self.ledger.ratings();
        let points = |entrant: usize| totals[entrant].record.points();
        let mut order: Vec<usize> = (0..totals.len()).collect();
        let key = |entrant: usize| (points(entrant), ratings[entrant].value.round());
        order.sort_by(|a, b| key(*b).partial_cmp(&key(*a)).unwrap_or(Ordering::Equal));
        let standing = |entrant: &usize| {
            let (own, rating) = (&totals[*entrant], ratings[*entrant]);
            Standing {
                rank: 1 + order.partition_point(|other| points(*other) > points(*entrant)),
                name: schedule.entrants[*entrant].name.clone(),
                record: own.record.clone(),
                forfeits: own.forfeits,
                rating: rating.value,
                low: rating.low,
                high: rating.high,
                score: own.scores.mean,
                error: own.error.clone(),
                against: order.iter().map(|other| own.against[*other].clone()).collect(),
            }
        };
        TournamentReport {
            format: ReportFormat,
            world: schedule.stages[0].world().to_owned(),
            rules_version,
            scenes: schedule.stages.iter().map(|stage| stage.scene().name().to_owned()).collect(),
            first_seed: schedule.first_seed,
            seeds: schedule.seeds,
            matches,
            ticks,
            standings: order.iter().map(standing).collect(),
            coverage,
        }
    }
}
