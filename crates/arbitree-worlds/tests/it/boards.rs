//! The boards of teams.

use arbitree::{Brain, Trace};
use arbitree_worlds::{Intervention, Lineup, Match, Part, Replay};
use serde_json::{Value, json};

use crate::tanks::*;

/// One tank of a team leads, and steers by what all have counted. `added` changes the board's declaration.
fn counter(added: Option<&str>) -> Brain {
    let memory: Value = ["count"].into_iter().chain(added).map(|name| (name, 0)).collect();
    let lead = json!({ "type": "claim", "name": "lead", "what": "squad.lead",
        "child": { "type": "vote", "motors": { "drive": "sin(squad.count / 50)" } } });
    let count = json!({ "type": "add", "to": "squad.count", "value": 1 });
    let children = [count, lead].map(|child| json!({ "type": "forever", "child": child }));
    let file = json!({ "format": 1, "world": "tank", "root": { "type": "parallel", "children": children },
        "boards": { "squad": { "memory": memory, "claims": { "lead": {} } } } });
    brain_in(&WORLDS, file)
}

fn teams(brains: [Brain; 6]) -> Lineup {
    let seat = |(index, team)| in_team(team, at(4.0 + 5.0 * f64::from(index), 15.0, 1.5));
    let seats: Value = (0..).zip(["red", "blue", "red", "red", "", ""]).map(seat).collect();
    lineup(json!({ "time_limit": 2, "seats": seats }), brains)
}

fn alike() -> Box<dyn Match> {
    teams([None; 6].map(counter)).start().unwrap()
}

fn counts(game: &dyn Match) -> Vec<f64> {
    (0..game.agents()).map(|agent| game.agent(agent).unwrap().get("squad.count").unwrap().number()).collect()
}

fn leaders(game: &dyn Match) -> Vec<u64> {
    game.boards().iter().flat_map(|shared| shared.board.holders()).map(|(.., member)| member).collect()
}

#[test]
fn teammates_share_a_board_and_nobody_else_does() {
    let mut game = alike();
    step(&mut game, 10);
    assert_eq!(counts(&*game), [30.0, 10.0, 30.0, 30.0, 10.0, 10.0]);
    let members: Vec<_> = game.boards().iter().map(|shared| (&*shared.team, &*shared.members)).collect();
    assert_eq!(members, [("red", &[0, 2, 3][..]), ("blue", &[1][..])]);
    assert_eq!(leaders(&*game), [0, 1]);

    let mut part = Part::default();
    part.team = Some("blue".into());
    game.apply(Intervention::Spawn { part, brain: counter(None) }).unwrap();
    game.apply(Intervention::SetMemory { agent: 2, name: "squad.count".into(), value: json!(100) }).unwrap();
    assert_eq!(counts(&*game), [100.0, 10.0, 100.0, 100.0, 10.0, 10.0, 10.0]);
}

#[test]
fn a_claim_passes_on_and_its_holder_is_named_by_seat() {
    let (mut game, mut trace) = (alike(), Trace::default());
    step(&mut game, 3);
    game.apply(Intervention::Switch { agent: 0, on: false }).unwrap();
    step(&mut game, 3);
    game.step_observed(&mut [(3, &mut trace)]);
    let brain = game.agent(3).unwrap().brain();
    let why_not = trace.why_not(brain, brain.find("lead")[0]).join("\n");
    assert!(why_not.contains("squad.lead is held by member 2"), "{why_not}");
}

#[test]
fn a_destroyed_tank_loses_its_claims() {
    let seats = [in_team("red", at(10.0, 10.0, 0.0)), in_team("red", at(30.0, 25.0, 0.0)), at(5.0, 10.0, 0.0)];
    let mut game = start(json!({ "seats": seats }), [counter(None), counter(None), WORLDS.brain("sniper").unwrap()]);
    game.step();
    assert_eq!(leaders(&*game), [0]);
    while game.info(0).unwrap().active {
        assert!(game.outcome().is_none());
        game.step();
    }
    step(&mut game, 3);
    assert_eq!(leaders(&*game), [1]);
}

#[test]
fn an_edit_of_the_declaration_keeps_memory_and_claims() {
    let (mut game, mut unedited) = (alike(), alike());
    step(&mut game, 5);
    for agent in [3, 2, 1, 0] {
        game.apply(Intervention::Swap { agent, brain: counter(Some("added")) }).unwrap();
    }
    assert_eq!((game.boards().len(), leaders(&*game)), (2, vec![0, 1]));
    assert_eq!(game.run(), unedited.run());
    assert_eq!(counts(&*game), counts(&*unedited));
}

#[test]
fn teammates_that_declare_a_board_otherwise_get_their_own_and_a_warning() {
    let lineup = teams([None, Some("added"), Some("added"), None, None, None].map(counter));
    let warnings: Vec<_> = lineup.warnings().iter().map(|warning| warning.message.clone()).collect();
    assert_eq!(warnings, ["the brains of the team `red` declare the board `squad` in different ways"]);
    let mut game = lineup.start().unwrap();
    game.step();
    assert_eq!(counts(&*game), [2.0, 1.0, 1.0, 2.0, 1.0, 1.0]);
}

#[test]
fn saves_forks_and_replays_keep_the_boards() {
    let mut game = alike();
    let mut recorder = arbitree_worlds::Recorder::new(&*game);
    let (mut early, mut saves) = (game.fork(), Vec::new());
    while game.outcome().is_none() {
        match game.tick() {
            10 => game.apply(Intervention::Switch { agent: 0, on: false }).unwrap(),
            20 => game.apply(Intervention::Swap { agent: 3, brain: counter(Some("added")) }).unwrap(),
            30 => {
                game.apply(Intervention::SetMemory { agent: 2, name: "squad.count".into(), value: json!(7) }).unwrap()
            }
            _ => {}
        }
        saves.extend(game.tick().is_multiple_of(10).then(|| game.save()));
        game.step();
        recorder.capture(&*game);
    }
    early.follow(game.history());
    let replay = Replay::from_bytes("replay", &recorder.finish(&*game).to_bytes()).unwrap();
    let restored = saves.iter().map(|bytes| {
        let mut restored = WORLDS.restore(bytes).unwrap();
        restored.follow(game.history());
        restored
    });
    for mut twin in restored.chain([early, replay.rerun(&WORLDS).unwrap()]) {
        assert_eq!(Some(twin.run()), game.outcome());
        assert_eq!((counts(&*twin), leaders(&*twin)), (counts(&*game), leaders(&*game)));
    }
    assert_ne!(game.hash(), alike().run().hash);
}
