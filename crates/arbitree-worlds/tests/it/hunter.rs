use arbitree_worlds::{Intervention, Lineup, Match, Outcome, Replay};
use serde_json::{Value, json};

use crate::support::{WORLDS, bundled, from_saved_scene, seeded, staged};

fn lineup_of(keys: Value) -> Result<Lineup, arbitree::Diagnostics> {
    staged("hunter", keys, [WORLDS.brain("hunter")?])
}

fn start(keys: Value) -> Box<dyn Match> {
    lineup_of(keys).unwrap().start().unwrap()
}

#[track_caller]
fn cleared(lineup: &Lineup, seed: u64) -> Outcome {
    let outcome = seeded(lineup, seed).run().clone();
    let stats = &outcome.stats[0];
    assert_eq!(
        (outcome.reason.as_str(), stats["bumps"], stats["shots"]),
        ("cleared", 0.0, stats["kills"]),
        "seed {seed}"
    );
    outcome
}

fn drive(game: &mut dyn Match, action: &str) -> Value {
    game.apply(Intervention::Drive { agent: 0, motors: json!({"action": action}) }).unwrap();
    game.step();
    game.frame(None)
}

#[test]
fn a_thousand_maps_take_at_most_20_5_steps_on_average() {
    let lineup = bundled("hunt", &[]);
    let mean = (0..1000).map(|seed| cleared(&lineup, seed).ticks).sum::<u64>() as f64 / 1000.0;
    println!("{mean} steps");
    assert!(mean <= 20.5, "{mean}");
}

#[test]
fn maps_of_any_shape_are_cleared_with_any_vision_and_range() {
    for size in [[1, 2], [2, 1], [1, 30], [30, 1], [2, 2], [2, 15], [13, 7]] {
        for (vision, range) in [(1, 1), (3, 3), (2, 6), (6, 1)] {
            let monsters = 4.min(size[0] * size[1] - 1);
            let lineup =
                lineup_of(json!({"size": size, "vision": vision, "range": range, "monsters": monsters})).unwrap();
            (0..4).for_each(|seed| drop(cleared(&lineup, seed)));
        }
    }
}

#[test]
fn a_huge_map_and_a_full_one_are_cleared() {
    let corners = [[0, 0], [199, 0], [0, 199], [199, 199], [57, 140]];
    assert_eq!(
        cleared(&lineup_of(json!({"size": [200, 200], "monsters": corners})).unwrap(), 0).stats[0]["kills"],
        5.0
    );
    assert_eq!(cleared(&lineup_of(json!({"size": [6, 6], "monsters": 35})).unwrap(), 0).stats[0]["kills"], 35.0);
}

#[test]
fn monsters_that_appear_later_are_found() {
    let lineup = bundled("ambush", &[]);
    for seed in 0..20 {
        assert_eq!(cleared(&lineup, seed).stats[0]["kills"], 6.0);
    }
}

#[test]
fn an_arrival_hidden_by_a_kill_in_the_same_step_is_found() {
    let arrivals = json!([{"step": 1, "cell": [5, 9]}]);
    let lineup = lineup_of(json!({"monsters": [[5, 3]], "arrivals": arrivals})).unwrap();
    assert_eq!(cleared(&lineup, 0).stats[0]["kills"], 2.0);
}

#[test]
fn a_monster_that_moves_to_a_seen_cell_unnoticed_is_found() {
    let mut game = start(json!({"monsters": [[0, 9]]}));
    (0..3).for_each(|_| game.step());
    game.apply(Intervention::Edit { edit: json!({"remove": [0, 9]}) }).unwrap();
    game.apply(Intervention::Edit { edit: json!({"spawn": [5, 4]}) }).unwrap();
    assert_eq!(game.run().reason, "cleared");
}

#[test]
fn the_reflex_shoots_on_sight_and_otherwise_does_nothing() {
    let mut game = bundled("reflex", &[]).start().unwrap();
    while game.outcome().is_none() {
        let visible = game.percept(0).unwrap()["monster_visible"] == true;
        game.step();
        assert_eq!(game.frame(None)["action"], if visible { json!("shoot") } else { Value::Null });
    }
    assert_eq!((game.tick(), game.run().stats[0]["kills"]), (21, 3.0));
}

#[test]
fn vision_is_a_cone_that_ends_at_the_edge() {
    let game = start(json!({"size": [5, 4], "vision": 2, "rotation": 90, "monsters": [[4, 3], [0, 0]]}));
    assert_eq!(game.frame(None)["seen"], json!(["00011", "00111", "00011", "00001"]));
    assert_eq!(game.frame(Some(0))["monsters"], json!([[4, 3]]));
    let percept = game.percept(0).unwrap();
    let contents: Vec<_> = percept["Vision"].as_array().unwrap().iter().map(|cell| cell["Content"].clone()).collect();
    assert_eq!(contents, [2.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0]);
}

#[test]
fn a_shot_stops_at_the_first_monster_or_its_range_and_nothing_walks_through() {
    let seats = json!([{"brain": "hunter", "position": [0, 4]}]);
    let mut game = start(json!({"size": [1, 5], "seats": seats, "monsters": [[0, 3], [0, 2], [0, 0]]}));
    assert_eq!(drive(&mut *game, "move_forward")["hunter"]["cell"], json!([0, 4]));
    assert_eq!(drive(&mut *game, "shoot")["monsters"], json!([[0, 2], [0, 0]]));
    drive(&mut *game, "shoot");
    assert_eq!(drive(&mut *game, "shoot")["shot"], json!({"to": [0, 1], "hit": false}));
    drive(&mut *game, "rotate_left");
    assert_eq!(drive(&mut *game, "move_forward")["hunter"], json!({"cell": [0, 4], "rotation": 270}));
    assert_eq!(game.info(0).unwrap().stats["bumps"], 2.0);
}

#[test]
fn a_saved_or_replayed_hunt_takes_the_same_course() {
    let mut game = bundled("ambush", &[]).start().unwrap();
    let replay = Replay::record(&mut *game.fork());
    (0..25).for_each(|_| game.step());
    assert_eq!(replay.frame(25), Some(game.frame(None)));
    let hash = game.fork().run().hash;
    assert_eq!(WORLDS.restore(&game.save()).unwrap().run().hash, hash);
    assert_eq!(replay.rerun(&WORLDS).unwrap().run().hash, hash);
}

#[test]
fn a_bad_scene_is_refused_with_the_cause() {
    let cases = [
        (json!({"size": [0, 4]}), "from 1 to 512"),
        (json!({"size": [100_000, 100_000]}), "from 1 to 512"),
        (json!({"vision": -1}), "from 0 to 32"),
        (json!({"rotation": 45}), "0, 90, 180 or 270"),
        (json!({"size": [2, 2], "monsters": 4}), "room for 3"),
        (json!({"monsters": [[1, 1], [1, 1]]}), "taken"),
        (json!({"monsters": "many"}), "how many monsters"),
        (json!({"arrivals": [{"step": 1, "cell": [10, 0]}]}), "not on the map"),
        (json!({"seats": [{"brain": "hunter"}, {"brain": "hunter"}]}), "one brain"),
    ];
    for (keys, cause) in cases {
        let errors = lineup_of(keys).and_then(|lineup| lineup.start()).err().unwrap();
        assert!(errors[0].message.contains(cause), "{errors}");
    }
}

#[test]
fn a_scene_saved_in_a_hunt_starts_with_each_monster_once() {
    let arrivals = json!([{"step": 1, "cell": [0, 0]}, {"step": 50, "cell": [9, 9]}]);
    let mut game =
        start(json!({"seats": [{"brain": "hunter", "position": [5, 5]}], "monsters": [[2, 2]], "arrivals": arrivals}));
    drive(&mut *game, "move_forward");
    game.apply(Intervention::Edit { edit: json!({"spawn": [5, 5]}) }).unwrap();
    let mut saved = from_saved_scene(&*game);
    assert_eq!(drive(&mut *saved, "move_forward")["monsters"], json!([[2, 2], [0, 0], [5, 5]]));
    assert_eq!(saved.run().stats[0]["kills"], 4.0);
}

#[test]
fn the_picture_shows_the_hunter_its_shot_and_what_it_has_seen() {
    let mut game = start(json!({"size": [5, 3], "vision": 1, "rotation": 90, "monsters": [[4, 1], [0, 0]]}));
    assert_eq!(game.picture().unwrap(), "M ? ? - ?\n? ? > - M\n? ? ? - ?");
    drive(&mut *game, "shoot");
    assert_eq!(game.picture().unwrap(), "M ? ? - ?\n? ? > - X\n? ? ? - ?");
    assert_eq!(bundled("open", &[]).start().unwrap().picture(), None);
}

#[test]
fn the_breadth_first_hunter_clears_every_map_in_more_steps() {
    let lineup = bundled("hunt", &["breadth_first"]);
    let mean = (0..1000).map(|seed| cleared(&lineup, seed).ticks).sum::<u64>() as f64 / 1000.0;
    println!("{mean} steps");
    assert!((20.5..35.0).contains(&mean), "{mean}");
    (0..10).for_each(|seed| drop(cleared(&bundled("ambush", &["breadth_first"]), seed)));
}

#[test]
fn hunters_that_see_nothing_clear_the_map_by_shooting_blind() {
    let arrivals = json!([{"step": 3}, {"step": 9}, {"step": 10}]);
    for brain in ["hunter", "breadth_first"] {
        for (size, range, monsters) in [([10, 10], 3, 3), ([1, 8], 1, 2), ([8, 1], 6, 5), ([4, 4], 3, 15)] {
            let keys = json!({"size": size, "vision": 0, "range": range, "monsters": monsters, "arrivals": arrivals, "time_limit": 100});
            let lineup = staged("hunter", keys, [WORLDS.brain(brain).unwrap()]).unwrap();
            for seed in 0..20 {
                assert_eq!(seeded(&lineup, seed).run().reason, "cleared", "{brain} {size:?}, seed {seed}");
            }
        }
    }
}
