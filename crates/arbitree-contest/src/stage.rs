//! A scene, divided into the sides that entrants take.

use arbitree::files::printable;
use arbitree::{Brain, Document, Source};
use arbitree_worlds::{Lineup, Outcome, Scene, Seat, Worlds};
use serde_json::json;

use crate::entrant::Player;
use crate::error::{Error, Result};
use crate::{Recipe, SideResult};

/// The fingerprint that the bundled `teaser` has in stored results and checkpoints. Entrants take its seat, so the
/// changes to it since do not touch them.
const FIRST_TEASER: u64 = 0xf248_9400_abdd_66fc;

/// A scene that is ready for many matches.
#[derive(Clone)]
pub(crate) struct Stage {
    /// What `--scene` takes.
    spec: String,
    /// With the scene's own brains.
    lineup: Lineup,
    /// What `play` takes for each of those brains.
    specs: Vec<String>,
    /// The seats of each side: a team, or a seat that has none.
    sides: Vec<Vec<usize>>,
    /// Teams that replace the scene's.
    team_size: Option<usize>,
    /// Whether entrants meet in it. If not, each plays alone, with the scene's own brains around it.
    pub is_contested: bool,
}

impl Stage {
    /// The named scenes, which must be of one world; with none, the default scene of `world`.
    pub fn load_all(worlds: &Worlds, specs: &[String], world: Option<&str>) -> Result<Vec<Self>> {
        let mut scenes = Vec::new();
        for spec in specs {
            scenes.push((spec.clone(), scene_in(worlds, world, spec)?));
        }
        if scenes.is_empty() {
            let scene = worlds.default_scene(world.or_else(|| worlds.names().next()).unwrap_or_default())?;
            scenes.push((format!("{}/{}", scene.world(), scene.name()), scene));
        }
        let stages: Vec<Self> =
            scenes.iter().map(|(spec, scene)| Self::new(worlds, spec, scene)).collect::<Result<_>>()?;
        let first = &stages[0];
        let unlike = |stage: &&Self| (stage.world(), stage.is_contested) != (first.world(), first.is_contested);
        match stages.iter().find(unlike) {
            Some(other) => Err(Error::Options(format!(
                "the scenes `{}` and `{}` are different games: they need one world, and rivals in both or in neither",
                first.spec, other.spec
            ))),
            None => Ok(stages),
        }
    }

    fn new(worlds: &Worlds, spec: &str, scene: &Scene) -> Result<Self> {
        let parts = scene.seats();
        let lineup = if parts.iter().all(|part| part.brain.is_some()) {
            worlds.lineup(scene, [])?
        } else {
            worlds.lineup(scene, vec![idle(worlds, scene.world())?; parts.len()])?
        };
        let bundled = worlds.brains();
        let spec_of = |seat: &Seat| {
            let source = &seat.brain.document().sources()[0];
            let known = bundled.iter().find(|known| known.source == *source);
            known.map_or_else(|| source.name().to_owned(), |known| known.name.clone())
        };
        let mut sides: Vec<Vec<usize>> = Vec::new();
        for (seat, part) in parts.iter().enumerate() {
            match sides.iter_mut().find(|side| part.team.is_some() && parts[side[0]].team == part.team) {
                Some(side) => side.push(seat),
                None => sides.push(vec![seat]),
            }
        }
        let roles = |side: &[usize]| side.iter().map(|seat| &parts[*seat].role).collect::<Vec<_>>();
        let is_contested = sides.len() != 1 && sides.iter().all(|side| roles(side) == roles(&sides[0]));
        let specs = lineup.seats.iter().map(spec_of).collect();
        Ok(Self { spec: spec.to_owned(), lineup, specs, sides, team_size: None, is_contested })
    }

    /// Makes every side a team of this many, whatever the scene says.
    pub fn set_team_size(&mut self, size: usize) {
        self.team_size = Some(size);
        self.sides.clear();
        self.lineup.seats.clear();
        self.specs.clear();
    }

    pub fn scene(&self) -> &Scene {
        &self.lineup.scene
    }

    pub fn world(&self) -> &str {
        self.scene().world()
    }

    /// How many sides the scene has. A contested scene takes more, each in a seat of its own.
    pub fn sides(&self) -> usize {
        self.sides.len().max(if self.is_contested { 2 } else { 1 })
    }

    /// Whether the scene can be played with no entrant at all.
    pub fn has_own_brains(&self) -> bool {
        !self.sides.is_empty() && self.scene().seats().iter().all(|part| part.brain.is_some())
    }

    /// A hash of the scene and its own brains. Comments and layout do not count.
    pub fn fingerprint(&self) -> u64 {
        let scene = self.scene().source().json().map(|json| json.to_value()).unwrap_or_default();
        let game = self.lineup.start().ok();
        let agents = game.iter().flat_map(|game| (0..game.agents()).filter_map(|agent| game.agent(agent)));
        let mut brains: Vec<u64> = agents.map(|agent| agent.brain().fingerprint()).collect();
        if self.specs.first().is_some_and(|spec| spec == "teaser") && self.world() == "chase" {
            brains.iter_mut().take(1).for_each(|first| *first = FIRST_TEASER);
        }
        xxhash_rust::xxh3::xxh3_64(json!([scene, brains, self.team_size]).to_string().as_bytes())
    }

    /// The side that holds a seat of the scene.
    pub fn side_of(&self, seat: usize) -> Result<usize> {
        let side = self.sides.iter().position(|side| side.contains(&seat));
        side.or((seat < self.sides()).then_some(seat))
            .ok_or_else(|| Error::Options(format!("the scene `{}` has no seat {seat}; seats count from 0", self.spec)))
    }

    pub fn seats_of(&self, side: usize) -> Vec<usize> {
        self.sides.get(side).cloned().unwrap_or_else(|| {
            let size = self.team_size.unwrap_or(1);
            let first = self.lineup.seats.len() + (side - self.sides.len()) * size;
            (first..first + size).collect()
        })
    }

    /// A match in which each of these sides, given in rising order, is played by these brains in turn.
    pub fn seat(&self, seed: u64, sides: &[(usize, &[Player])]) -> (Lineup, Recipe) {
        let mut lineup = self.lineup.clone();
        lineup.seed = seed;
        let mut recipe = Recipe { scene: self.spec.clone(), seed, brains: self.specs.clone(), teams: Vec::new() };
        let mut taken = 0;
        for (side, players) in sides {
            for (seat, player) in self.seats_of(*side).into_iter().zip(players.iter().cycle()) {
                if seat == lineup.seats.len() {
                    lineup.seats.push(Seat::new(player.brain.clone()));
                    recipe.brains.push(String::new());
                }
                lineup.seats[seat].brain = player.brain.clone();
                recipe.brains[seat].clone_from(&player.spec);
                if self.team_size.is_some() {
                    let team = format!("team{}", side + 1);
                    lineup.seats[seat].team = Some(team.clone());
                    recipe.teams.push(team);
                }
                taken = taken.max(seat + 1);
            }
        }
        recipe.brains.truncate(taken);
        (lineup, recipe)
    }

    /// How a side did. A side of which any brain failed forfeits.
    pub fn judge(&self, side: usize, outcome: &Outcome) -> Showing {
        let seats = self.seats_of(side);
        let failure = outcome.failures.iter().find(|failure| seats.contains(&failure.agent));
        let result = match failure {
            Some(_) => SideResult::Forfeit,
            None if seats.iter().any(|seat| outcome.winners.contains(seat)) => SideResult::Win,
            None if outcome.winners.is_empty() && self.is_contested => SideResult::Draw,
            None => SideResult::Loss,
        };
        let score: f64 = seats.iter().map(|seat| outcome.scores[*seat]).sum();
        let others = outcome.scores.len() - seats.len();
        let rivals = (outcome.scores.iter().sum::<f64>() - score) * seats.len() as f64 / others.max(1) as f64;
        let error = failure.map(|failure| format!("in tick {}: {}", failure.tick, printable(&failure.message)));
        Showing { result, score, lead: if self.is_contested { score - rivals } else { score }, error }
    }
}

/// How one side did in one match.
pub(crate) struct Showing {
    pub result: SideResult,
    /// The sum of its seats' scores.
    pub score: f64,
    /// Its score less that of an average rival.
    pub lead: f64,
    pub error: Option<String>,
}

/// Where two worlds have a bundled scene of one name, this world's is meant.
fn scene_in(worlds: &Worlds, world: Option<&str>, spec: &str) -> Result<Scene> {
    let scene = worlds.scene(spec)?;
    let own =
        world.filter(|world| *world != scene.world()).and_then(|world| worlds.scene(&format!("{world}/{spec}")).ok());
    Ok(own.unwrap_or(scene))
}

/// Holds a seat that its scene gives no brain, until an entrant takes it.
fn idle(worlds: &Worlds, world: &str) -> Result<Brain> {
    let text = json!({ "format": 1, "root": { "type": "wait" } }).to_string();
    Ok(worlds.compile_for(world, &Document::parse(Source::new("idle", text), worlds.registry())?)?)
}
