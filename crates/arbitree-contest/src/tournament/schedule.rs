//! Which matches a tournament has, in which order. It is worked out as it is read, so its length costs no memory.

use arbitree_worlds::{Lineup, Outcome};
use rand::seq::SliceRandom;

use super::{Row, Side, SideResult, TournamentOptions};
use crate::Recipe;
use crate::entrant::Entrant;
use crate::error::{Error, Result};
use crate::stage::Stage;
use crate::stats::generator;

pub(super) struct Schedule {
    pub entrants: Vec<Entrant>,
    pub stages: Vec<Stage>,
    /// For each stage, the entrants in one match.
    pub sizes: Vec<usize>,
    pub first_seed: u64,
    pub seeds: usize,
}

/// One match of the schedule.
pub(super) struct Fixture {
    pub number: usize,
    /// The number of its seed, from 0.
    pub round: usize,
    pub stage: usize,
    pub entrants: Vec<usize>,
}

impl Schedule {
    pub fn new(entrants: Vec<Entrant>, mut stages: Vec<Stage>, options: &TournamentOptions) -> Result<Self> {
        if entrants.len() < 2 {
            return Err(Error::Refused(format!("a tournament needs two entrants or more, and has {}", entrants.len())));
        }
        let mut sizes = Vec::new();
        for stage in &mut stages {
            let (name, seats) = (stage.scene().name().to_owned(), stage.scene().seats().len());
            let refuse = |cause: &str| Err(Error::Options(format!("the scene `{name}` {cause}")));
            if !stage.is_contested {
                if options.melee.is_some() || options.team_size.is_some() {
                    return refuse("takes one entrant at a time, so it has no melees or teams");
                }
                sizes.push(1);
                continue;
            }
            let size = options.melee.unwrap_or(stage.sides()).min(entrants.len());
            if let Some(team_size) = options.team_size {
                if size * team_size < seats {
                    return refuse(&format!("has {seats} seats, more than {size} teams of {team_size} fill"));
                }
                stage.set_team_size(team_size);
            }
            sizes.push(size);
        }
        Ok(Self { entrants, stages, sizes, first_seed: options.seed, seeds: options.seeds })
    }

    /// Whether entrants meet in a match. If not, they are compared by their scores on the same seed.
    pub fn is_contested(&self) -> bool {
        self.stages[0].is_contested
    }

    pub fn len(&self) -> usize {
        self.seeds * (0..self.stages.len()).map(|stage| self.groups(0, stage).len()).sum::<usize>()
    }

    pub fn fixtures(&self) -> impl Iterator<Item = Fixture> {
        let heats = (0..self.seeds).flat_map(|round| (0..self.stages.len()).map(move |stage| (round, stage)));
        let groups = heats.flat_map(|heat| self.groups(heat.0, heat.1).into_iter().map(move |group| (heat, group)));
        (1..).zip(groups).map(|(number, ((round, stage), entrants))| Fixture { number, round, stage, entrants })
    }

    /// Who meets on one seed in one scene. Each entrant takes each side equally often.
    fn groups(&self, round: usize, stage: usize) -> Vec<Vec<usize>> {
        let count = self.entrants.len();
        match self.sizes[stage] {
            2 => (0..count).flat_map(|a| (a + 1..count).flat_map(move |b| [vec![a, b], vec![b, a]])).collect(),
            // There are too many larger groups to play them all, so each seed takes the neighbours in a shuffled ring.
            size => {
                let mut ring: Vec<usize> = (0..count).collect();
                ring.shuffle(&mut generator(self.seed(round), stage));
                (0..count).map(|first| (first..first + size).map(|place| ring[place % count]).collect()).collect()
            }
        }
    }

    fn seed(&self, round: usize) -> u64 {
        self.first_seed.wrapping_add(round as u64)
    }

    /// The side and the index of each of a fixture's entrants that loaded.
    fn present(&self, fixture: &Fixture) -> impl Iterator<Item = (usize, usize)> {
        fixture.entrants.iter().copied().filter(|entrant| self.entrants[*entrant].error.is_none()).enumerate()
    }

    /// The match to play, unless it is a walkover.
    pub fn seat(&self, fixture: &Fixture) -> Option<(Lineup, Recipe)> {
        let sides = self.present(fixture).map(|(side, entrant)| (side, &self.entrants[entrant].players[..]));
        let sides: Vec<_> = sides.collect();
        (sides.len() >= fixture.entrants.len().min(2))
            .then(|| self.stages[fixture.stage].seat(self.seed(fixture.round), &sides))
    }

    /// The entrant, which of its brains, and the seat, for each seat that an entrant takes.
    pub fn seats(&self, fixture: &Fixture) -> impl Iterator<Item = (usize, usize, usize)> {
        self.present(fixture).flat_map(|(side, entrant)| {
            let players = (0..self.entrants[entrant].players.len()).cycle();
            players.zip(self.stages[fixture.stage].seats_of(side)).map(move |(player, seat)| (entrant, player, seat))
        })
    }

    pub fn row(&self, fixture: &Fixture, recipe: Option<Recipe>, outcome: Option<&Outcome>) -> Row {
        let stage = &self.stages[fixture.stage];
        let side = |entrant: &usize| {
            let name = self.entrants[*entrant].name.clone();
            let unplayed = |result| Side { name: name.clone(), result, score: 0.0, error: None };
            match (self.present(fixture).find(|(_, present)| present == entrant), outcome) {
                (None, _) => unplayed(SideResult::Forfeit),
                (Some(_), None) => unplayed(SideResult::Win),
                (Some((side, _)), Some(outcome)) => {
                    let showing = stage.judge(side, outcome);
                    Side { name, result: showing.result, score: showing.score, error: showing.error }
                }
            }
        };
        Row {
            number: fixture.number,
            scene: stage.scene().name().to_owned(),
            seed: self.seed(fixture.round),
            sides: fixture.entrants.iter().map(side).collect(),
            ticks: outcome.map_or(0, |outcome| outcome.ticks),
            reason: outcome.map_or("walkover", |outcome| &outcome.reason).to_owned(),
            hash: outcome.map(|outcome| format!("{:016x}", outcome.hash)),
            recipe,
        }
    }

    /// Whether a stored row is the result of this fixture.
    pub fn expects(&self, fixture: &Fixture, row: &Row) -> bool {
        let names = fixture.entrants.iter().map(|entrant| &self.entrants[*entrant].name);
        row.number == fixture.number && names.eq(row.sides.iter().map(|side| &side.name))
    }
}
