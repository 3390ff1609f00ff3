//! Files that this version stored, which every later one must open. Never make them anew.

use arbitree_worlds::{Match, Replay};
use serde_json::json;

use crate::tanks::*;

fn fixture(name: &str) -> String {
    format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn start_scene(name: &str) -> Box<dyn Match> {
    WORLDS.lineup(&WORLDS.scene(&fixture(name)).unwrap(), []).unwrap().start().unwrap()
}

#[test]
fn saved_matches_of_format_1_play_on_to_the_same_end() {
    for (world, tick, interventions, hash) in [
        ("tank", 300, 10, 0xbdd7_5035_b88f_9037),
        ("chase", 45, 1, 0x11c5_c005_32e5_6afa),
        ("hunter", 13, 1, 0xb79b_6143_c1e7_79cc),
    ] {
        let mut game = WORLDS.restore(&std::fs::read(fixture(&format!("{world}-1.match"))).unwrap()).unwrap();
        assert_eq!((game.lineup().scene.world(), game.tick(), game.history().len()), (world, tick, interventions));
        assert_eq!(game.run().hash, hash, "{world}");
    }
}

#[test]
fn replays_of_format_1_show_their_frames_and_run_again() {
    for (name, world, ticks, place, shown) in [
        ("duel-1.replay", "tank", 250, "/tanks/1/color", json!("blue")),
        ("chase-1.replay", "chase", 120, "/boids/1/position", json!([195.8, 123.8])),
        ("hunter-1.replay", "hunter", 49, "/shot", json!({ "to": [0, 0], "hit": true })),
    ] {
        let replay = Replay::read(fixture(name)).unwrap();
        assert_eq!((replay.world(), replay.seed(), replay.ticks()), (world, 1, ticks));
        assert_eq!(replay.frame(ticks).unwrap().pointer(place), Some(&shown));
        let mut game = replay.rerun(&WORLDS).unwrap();
        assert_eq!(Some(game.run()), replay.outcome());
        assert_eq!(game.info(0).unwrap().name, replay.agents()[0].name);
    }
}

#[test]
fn scenes_of_format_1_start() {
    let tank = start_scene("scene-1.json");
    assert_eq!((tank.agents(), number(&*tank, 0, "hp"), position(&*tank, 0).x), (5, 50.0, 5.0));
    let chase = start_scene("scene-1-chase.json");
    assert_eq!((chase.agents(), number(&*chase, 1, "max_speed"), position(&*chase, 0).x), (5, 90.0, 50.0));
    let mut hunter = start_scene("scene-1-hunter.json");
    assert_eq!((number(&*hunter, 0, "HunterRotation"), hunter.run().stats[0]["kills"]), (90.0, 4.0));
}

#[test]
fn a_replay_in_which_none_was_a_team_runs_again_as_it_was() {
    let replay = Replay::read(fixture("team-none-1.replay")).unwrap();
    let game = replay.rerun(&WORLDS).unwrap();
    let mut saved_again = WORLDS.restore(&game.save()).unwrap().lineup().start().unwrap();
    assert_eq!(Some(saved_again.run()), replay.outcome());
    assert_eq!(saved_again.run().winners, [2, 3]);
}
