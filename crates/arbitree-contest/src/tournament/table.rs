//! Adds up a tournament's rows. Its memory depends on the number of entrants alone.

use std::cmp::Ordering;

use serde::Serialize;

use super::schedule::{Fixture, Schedule};
use super::{Row, Side, SideResult};
use crate::Coverage;
use crate::stats::Moments;
use crate::stats::ratings::Ledger;

/// The end of a tournament.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TournamentReport {
    /// The world's name.
    pub world: String,
    /// The version of its rules.
    pub rules_version: u32,
    /// The scenes' names.
    pub scenes: Vec<String>,
    /// The first seed.
    pub first_seed: u64,
    /// How many seeds there were.
    pub seeds: usize,
    /// The matches, walkovers included.
    pub matches: usize,
    /// The ticks of all matches.
    pub ticks: u64,
    /// Best first: by points, and then by rating.
    pub standings: Vec<Standing>,
    /// What each brain used, if that was asked for.
    pub coverage: Vec<Coverage>,
}

/// One entrant's results.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// From 1. Entrants with equal points share it.
    pub rank: usize,
    /// Its file's stem, or its folder's name.
    pub name: String,
    /// Its matches. Where entrants play alone, its scores against each other entrant's on the same seed.
    #[serde(flatten)]
    pub record: Record,
    /// The matches that it forfeited, which are among its losses.
    pub forfeits: usize,
    /// On the Elo scale, where the entrants' average is 1500.
    pub rating: f64,
    /// The low end of the rating's 95% interval.
    pub low: f64,
    /// Its high end.
    pub high: f64,
    /// Its mean score in the matches that were played.
    pub score: f64,
    /// Why it did not load, or its first error in a match.
    pub error: Option<String>,
    /// Its meetings with each entrant, in the order of the standings.
    pub against: Vec<Record>,
}

/// Wins, draws and losses.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Record {
    /// Worth one point each.
    pub wins: usize,
    /// Worth half a point each.
    pub draws: usize,
    /// Worth nothing.
    pub losses: usize,
    /// In a record against one entrant: the command that plays the first win again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_win: Option<String>,
}

impl Record {
    /// The wins, and half of the draws.
    pub fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The share of the possible points, in percent; none if it is empty.
    pub fn percent(&self) -> Option<f64> {
        let matches = self.wins + self.draws + self.losses;
        (matches > 0).then(|| 100.0 * self.points() / matches as f64)
    }

    fn add(&mut self, result: SideResult) {
        match result {
            SideResult::Win => self.wins += 1,
            SideResult::Draw => self.draws += 1,
            SideResult::Loss | SideResult::Forfeit => self.losses += 1,
        }
    }
}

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

impl TournamentReport {
    /// What was played, in one line.
    pub fn summary(&self) -> String {
        let last_seed = self.first_seed.wrapping_add(self.seeds as u64 - 1);
        format!(
            "{} matches in {} ({} world, rules version {}), seeds {} to {last_seed}",
            self.matches,
            self.scenes.join(", "),
            self.world,
            self.rules_version,
            self.first_seed
        )
    }
}
