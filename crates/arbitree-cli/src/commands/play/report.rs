//! How a match ended, for people and as JSON.

use std::fmt::Write;

use arbitree::files::printable;
use arbitree_worlds::{AgentInfo, Match, Outcome};
use serde::Serialize;

use crate::text::{count, table};

/// A column that is left out where no seat has anything in it.
type Label = fn(&AgentInfo) -> &Option<String>;

#[derive(Serialize)]
pub(super) struct Report<'a> {
    world: &'a str,
    scene: &'a str,
    seed: u64,
    rules_version: u32,
    seconds: f64,
    #[serde(flatten)]
    outcome: &'a Outcome,
    seats: Vec<AgentInfo>,
}

impl<'a> Report<'a> {
    pub fn new(game: &'a dyn Match, outcome: &'a Outcome) -> Self {
        let lineup = game.lineup();
        Self {
            world: lineup.scene.world(),
            scene: lineup.scene.name(),
            seed: lineup.seed,
            rules_version: game.rules_version(),
            seconds: (outcome.ticks as f64 * game.dt() * 1e6).round() / 1e6,
            outcome,
            seats: (0..lineup.seats.len()).filter_map(|seat| game.info(seat)).collect(),
        }
    }

    pub fn text(&self) -> String {
        let Self { scene, seed, seconds, outcome, .. } = self;
        let ticks = count(outcome.ticks as usize, "tick");
        let mut text = format!("{}: {} after {seconds} s ({ticks}).\n", printable(&self.verdict()), outcome.summary);
        for failure in &outcome.failures {
            let _ = writeln!(
                text,
                "Seat {} forfeits in tick {}: {}",
                failure.agent,
                failure.tick,
                printable(&failure.message)
            );
        }
        if !self.seats.is_empty() {
            let _ = writeln!(text, "\n{}", self.table());
        }
        text + &format!("\nscene {scene}, seed {seed}, hash {:016x}", outcome.hash)
    }

    fn verdict(&self) -> String {
        let name = |seat: &usize| format!("{} (seat {seat})", self.seats[*seat].name);
        match &self.outcome.winners[..] {
            [] if self.seats.len() > 1 => "A draw".to_owned(),
            [] => "The match is over".to_owned(),
            [seat] => format!("{} wins", name(seat)),
            winners => {
                let names = winners.iter().map(name).collect::<Vec<_>>().join(" and ");
                match &self.seats[winners[0]].team {
                    Some(team) => format!("Team {team} wins, with {names}"),
                    None => format!("{names} win"),
                }
            }
        }
    }

    fn table(&self) -> String {
        let optional: [(&str, Label); 2] = [("team", |seat| &seat.team), ("colour", |seat| &seat.color)];
        let labels = || optional.iter().filter(|(_, label)| self.seats.iter().any(|seat| label(seat).is_some()));
        // A world may count other things for each role.
        let mut stats: Vec<&String> = Vec::new();
        for name in self.seats.iter().flat_map(|seat| seat.stats.keys()) {
            if !stats.contains(&name) {
                stats.push(name);
            }
        }
        let rounded = |figure: &f64| ((figure * 100.0).round() / 100.0).to_string();
        let rows = self.seats.iter().enumerate().map(|(number, seat)| {
            let mut row = vec![number.to_string(), seat.name.clone()];
            row.extend(labels().map(|(_, label)| label(seat).clone().unwrap_or_default()));
            row.push(rounded(&seat.score));
            row.extend(stats.iter().map(|name| seat.stats.get(*name).map(rounded).unwrap_or_default()));
            row
        });
        let titles = ["seat", "brain"].into_iter().chain(labels().map(|(title, _)| *title)).chain(["score"]);
        let titles = titles.map(str::to_owned).chain(stats.iter().map(|name| name.replace('_', " ")));
        table(titles, 2 + labels().count(), rows)
    }
}
