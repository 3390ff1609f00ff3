//! Starts what the lab is asked to show.

use arbitree_worlds::{Match, Replay, Scene};
use serde::{Deserialize, Serialize};

use crate::Refusal;
use crate::library::is_scene;
use crate::shelf::Shelf;
use crate::subject::{Bench, Course, Feed, Film, Game, Remote, Subject};

/// Who plays where. Each name is a path in the lab's folder, or a bundled name.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Lineup {
    /// With none, the default scene of the first brain's world. A brain with no world then runs alone.
    pub scene: Option<String>,
    /// They take the seats in order; seats that are left get the scene's own brains.
    pub brains: Vec<String>,
    /// One for each seat, or one for each brain, which then play without the scene's. With none, the scene's teams.
    pub teams: Vec<Option<String>>,
    /// Equal lineups with equal seeds play the same match.
    pub seed: u64,
    /// In seconds of game time. With none, the scene's own.
    pub time_limit: Option<f64>,
}

/// Something for the lab to show.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Opening {
    /// A new match.
    Match(Lineup),
    /// A stored match, by its path in the lab's folder.
    Replay(String),
    /// The agents of [`Lab::feed`](crate::Lab::feed).
    Remote,
}

/// What is open, as it is described to the user.
#[derive(Serialize)]
pub(super) struct Billing {
    pub kind: Kind,
    title: String,
    pub world: Option<String>,
    /// Filled in with all that was left to the scene.
    pub lineup: Option<Lineup>,
    /// The replay's file.
    pub replay: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kind {
    Match,
    Replay,
    Bench,
    Remote,
}

pub(super) type Opened = (Billing, Box<dyn Subject>);

pub(super) fn remote(feed: Feed) -> Opened {
    let billing =
        Billing { kind: Kind::Remote, title: "Remote agents".into(), world: None, lineup: None, replay: None };
    (billing, Box::new(Remote::new(feed)))
}

pub(super) fn replay(shelf: &Shelf, name: &str) -> Result<Opened, Refusal> {
    let replay = Replay::read(shelf.folder.resolve(name)?)?;
    let billing = Billing {
        kind: Kind::Replay,
        title: format!("{name} · {} · seed {}", replay.scene_name(), replay.seed()),
        world: Some(replay.world().to_owned()),
        lineup: None,
        replay: Some(name.to_owned()),
    };
    let subject: Box<dyn Subject> = match replay.rerun(&shelf.worlds) {
        Ok(game) => {
            // Running it through fills the timeline.
            let mut course = Course::new(Game::Match(game));
            course.go_to(replay.ticks());
            course.go_to(0);
            Box::new(course)
        }
        Err(why) => Box::new(Film::new(replay, why.to_string())),
    };
    Ok((billing, subject))
}

/// `drawn` is the lineup's scene as the user has edited it.
pub(super) fn lineup(shelf: &Shelf, mut asked: Lineup, drawn: Option<Scene>) -> Result<Opened, Refusal> {
    let is_scene_file = |name: &str| shelf.folder.read(name).and_then(|file| file.json()).is_ok_and(|it| is_scene(&it));
    if asked.scene.is_none() && asked.brains.first().is_some_and(|first| is_scene_file(first)) {
        asked.scene = Some(asked.brains.remove(0));
    }
    let scene = match (drawn, &asked.scene, asked.brains.first()) {
        (Some(scene), ..) => scene,
        (None, Some(name), _) => shelf.worlds.scene(name)?,
        (None, None, Some(first)) => match shelf.document(first)?.world() {
            Some(world) => shelf.worlds.default_scene(world)?,
            None => return bench(shelf, asked),
        },
        (None, None, None) => shelf.worlds.default_scene(shelf.worlds.names().next().unwrap_or_default())?,
    };
    let game = start(shelf, &scene, &asked)?;

    let seats = &game.lineup().seats;
    let scene_name = asked.scene.unwrap_or_else(|| shelf.name_of(scene.source()));
    let billing = Billing {
        kind: Kind::Match,
        title: format!("{scene_name} · seed {}", asked.seed),
        world: Some(scene.world().to_owned()),
        lineup: Some(Lineup {
            scene: Some(scene_name),
            brains: seats.iter().map(|seat| shelf.name_of_brain(&seat.brain)).collect(),
            teams: seats.iter().map(|seat| seat.team.clone()).collect(),
            seed: asked.seed,
            time_limit: asked.time_limit,
        }),
        replay: None,
    };
    Ok((billing, Box::new(Course::new(Game::Match(game)))))
}

fn start(shelf: &Shelf, scene: &Scene, asked: &Lineup) -> Result<Box<dyn Match>, Refusal> {
    let brains = asked.brains.iter().map(|name| shelf.brain_for(Some(scene.world()), name));
    let mut lineup = shelf.worlds.lineup(scene, brains.collect::<Result<Vec<_>, _>>()?)?;
    lineup.seed = asked.seed;
    lineup.time_limit = asked.time_limit.unwrap_or(lineup.time_limit);
    // A team for each brain is a whole cast, which leaves the scene's other seats empty.
    if !asked.teams.is_empty() && asked.teams.len() == asked.brains.len() {
        lineup.seats.truncate(asked.brains.len());
    }
    if !asked.teams.is_empty() && asked.teams.len() != lineup.seats.len() {
        let (teams, seats) = (asked.teams.len(), lineup.seats.len());
        return Err(Refusal::new(format!("the number of teams, {teams}, is not that of the seats, {seats}")));
    }
    for (seat, team) in lineup.seats.iter_mut().zip(&asked.teams) {
        seat.team.clone_from(team);
    }
    Ok(lineup.start()?)
}

fn bench(shelf: &Shelf, asked: Lineup) -> Result<Opened, Refusal> {
    let [name] = &asked.brains[..] else {
        return Err(Refusal::new(format!(
            "{} names no world, so it runs alone, or in a chosen scene",
            asked.brains[0]
        )));
    };
    let bench = Bench::new(&shelf.brain_for(None, name)?, asked.seed);
    let title = format!("{name} · no world");
    let billing = Billing { kind: Kind::Bench, title, world: None, lineup: Some(asked), replay: None };
    Ok((billing, Box::new(Course::new(Game::Bench(Box::new(bench))))))
}
