//! The matches on which one brain is measured: an endless list of trials, the same for every brain.

use arbitree_worlds::{Lineup, Worlds};
use serde::Deserialize;
use xxhash_rust::xxh3::Xxh3;

use crate::entrant::{Entrant, Player, Submission, name_apart};
use crate::error::{Error, Result};
use crate::measure::Pairs;
use crate::runner::play_each;
use crate::stage::{Showing, Stage};
use crate::stats::Moments;
use crate::{Gain, Measure, Recipe, Runner};

/// Searches train on seeds from this far past the first, and are checked on those before.
pub(crate) const TRAINING_OFFSET: u64 = 1_000_000_000;
/// How much the size of a win or a loss counts in a search, where a win counts 1. It shows the way to a brain
/// that never wins yet.
const WEIGHT_OF_LEAD: f64 = 0.3;

/// Where and against whom a brain is measured.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct FieldOptions {
    /// Opponents, by path or name. With none: the brains of the world's bundled `melee` scene, or else the scene's own.
    pub against: Vec<String>,
    /// Scenes, by path or name. With none: the world's default.
    pub scenes: Vec<String>,
    /// The only seat that the brain takes. With none: each side in turn where they are alike, else the first.
    pub seat: Option<usize>,
    /// What counts. With none: wins where the sides are alike, else the score.
    pub by: Option<Measure>,
}

/// One combination of scene, opponent and side.
#[derive(Clone, Copy)]
pub(crate) struct Trial {
    pub stage: usize,
    /// With none, the scene's own brains play.
    pub opponent: Option<usize>,
    pub side: usize,
}

pub(crate) struct Field {
    pub stages: Vec<Stage>,
    pub opponents: Vec<Entrant>,
    pub measure: Measure,
    /// Whether no scene was named, so that the world follows from the brains or is the first.
    is_world_assumed: bool,
    /// Every combination once. Match `n` is trial `n` of these, round and round, on a seed of its own.
    pub round: Vec<Trial>,
}

impl Field {
    pub fn new(worlds: &Worlds, options: &FieldOptions, world: Option<&str>) -> Result<Self> {
        let mut against: Vec<_> = options.against.iter().map(|spec| Submission::named(worlds, spec)).collect();
        let world = world.or_else(|| against.iter().find_map(Submission::world));
        let stages = Stage::load_all(worlds, &options.scenes, world)?;
        let (world, is_contested) = (stages[0].world(), stages[0].is_contested);
        if against.is_empty() && is_contested {
            let ladder = worlds.scene(&format!("{world}/melee"));
            let names = ladder.iter().flat_map(|scene| scene.seats()).filter_map(|seat| seat.brain.as_ref());
            against.extend(names.map(|name| Submission::named(worlds, name)));
        }
        let opponents = against.into_iter().map(|opponent| opponent.compile(worlds, world).required());
        let mut opponents: Vec<Entrant> = opponents.collect::<Result<_>>()?;
        name_apart(&mut opponents);

        let mut round = Vec::new();
        for (index, stage) in stages.iter().enumerate() {
            let sides = match options.seat {
                None if is_contested => 0..stage.sides(),
                seat => stage.side_of(seat.unwrap_or(0)).map(|side| side..side + 1)?,
            };
            let name = stage.scene().name();
            match (opponents.len(), stage.sides()) {
                (1.., 1) => return Err(Error::Options(format!("the scene `{name}` has no seat for an opponent"))),
                (0, 2..) if !stage.has_own_brains() => {
                    return Err(Error::Options(format!(
                        "the scene `{name}` has no opponents: name some to play against"
                    )));
                }
                _ => {}
            }
            for side in sides {
                let opponents = (0..opponents.len()).map(Some).chain(opponents.is_empty().then_some(None));
                round.extend(opponents.map(|opponent| Trial { stage: index, opponent, side }));
            }
        }
        let measure = options.by.unwrap_or(if is_contested { Measure::Wins } else { Measure::Score });
        Ok(Self { stages, opponents, measure, is_world_assumed: options.scenes.is_empty(), round })
    }

    /// Compiles a brain that is to be measured.
    pub fn admit(&self, worlds: &Worlds, submission: Submission) -> Result<Entrant> {
        if self.is_world_assumed {
            submission.check_fits_assumed(worlds, self.world())?;
        }
        submission.compile(worlds, self.world()).required()
    }

    pub fn world(&self) -> &str {
        self.stages[0].world()
    }

    pub fn trial(&self, number: usize) -> Trial {
        self.round[number % self.round.len()]
    }

    pub fn opponent_name(&self, trial: Trial) -> &str {
        trial.opponent.map_or("the scene", |opponent| &self.opponents[opponent].name)
    }

    /// Match `number` of those that begin at `first_seed`.
    pub fn seat(&self, players: &[Player], first_seed: u64, number: usize) -> (Lineup, Recipe) {
        let trial = self.trial(number);
        let stage = &self.stages[trial.stage];
        let opponent = trial.opponent.map(|opponent| &self.opponents[opponent].players[..]);
        let cast = |side: usize| Some((side, if side == trial.side { players } else { opponent? }));
        stage.seat(first_seed.wrapping_add(number as u64), &(0..stage.sides()).filter_map(cast).collect::<Vec<_>>())
    }

    /// Plays every brain on the same matches, and gives each result with the index of its brain, match by match.
    fn sample<'a>(
        &'a self,
        runner: &'a dyn Runner,
        brains: &'a [Player],
        first_seed: u64,
        numbers: std::ops::Range<usize>,
    ) -> impl Iterator<Item = Result<(usize, Showing)>> {
        let matches = numbers.flat_map(move |number| {
            let seat = move |index| ((index, number), self.seat(&brains[index..=index], first_seed, number).0);
            (0..brains.len()).map(seat)
        });
        play_each(runner, false, matches).map(|result| {
            let ((brain, number), played) = result?;
            let trial = self.trial(number);
            Ok((brain, self.stages[trial.stage].judge(trial.side, &played.outcome)))
        })
    }

    /// How good each brain is for a search, on the training matches of these numbers.
    pub fn train(
        &self,
        runner: &dyn Runner,
        brains: &[Player],
        seed: u64,
        numbers: std::ops::Range<usize>,
    ) -> Result<Vec<Fitness>> {
        let mut sums = vec![(Moments::default(), Moments::default(), false); brains.len()];
        let mut largest_lead = f64::MIN_POSITIVE;
        for result in self.sample(runner, brains, seed.wrapping_add(TRAINING_OFFSET), numbers) {
            let (brain, showing) = result?;
            let (measured, lead, failed) = &mut sums[brain];
            measured.add(self.measure.of(&showing));
            lead.add(showing.lead);
            *failed |= showing.error.is_some();
            largest_lead = largest_lead.max(showing.lead.abs());
        }
        let fitness = |(measured, lead, failed): (Moments, Moments, bool)| {
            let merit = match self.measure {
                _ if failed => f64::MIN,
                Measure::Wins => measured.mean + 100.0 * WEIGHT_OF_LEAD * lead.mean / largest_lead,
                Measure::Score => measured.mean,
            };
            Fitness { measured: measured.mean, merit }
        };
        Ok(sums.into_iter().map(fitness).collect())
    }

    /// Compares two brains on matches that no search with this seed has trained on.
    pub fn check(&self, runner: &dyn Runner, brains: &[Player; 2], seed: u64, pairs: usize) -> Result<Gain> {
        let (mut played, mut first) = (Pairs::default(), 0.0);
        for result in self.sample(runner, brains, seed, 0..pairs) {
            let (brain, showing) = result?;
            let value = self.measure.of(&showing);
            match brain {
                0 => first = value,
                _ => played.add([first, value]),
            }
        }
        Ok(played.gain(self.measure))
    }

    /// A hash of all that decides its matches.
    pub fn fingerprint(&self) -> u64 {
        let mut hash = Xxh3::new();
        let players = self.opponents.iter().flat_map(|opponent| &opponent.players);
        let words = self.stages.iter().map(Stage::fingerprint).chain(players.map(|player| player.brain.fingerprint()));
        let words = words.chain(self.round.iter().map(|trial| trial.side as u64)).chain([self.measure as u64]);
        words.for_each(|word| hash.update(&word.to_le_bytes()));
        hash.digest()
    }
}

/// How a candidate of a search did.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fitness {
    /// Its mean, in the field's measure.
    pub measured: f64,
    /// What it is ranked by.
    pub merit: f64,
}
