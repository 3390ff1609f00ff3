use arbitree_worlds::Lineup;
use serde_json::json;

use crate::tanks::*;

/// The wins of the first seat's side and of the other.
fn wins(lineup: &Lineup, seeds: std::ops::Range<u64>) -> [u32; 2] {
    let mut wins = [0, 0];
    for seed in seeds {
        if let Some(winner) = seeded(lineup, seed).run().winners.first() {
            wins[usize::from(*winner != 0)] += 1;
        }
    }
    wins
}

#[test]
fn each_rung_beats_the_one_below() {
    for pair in ["target", "spinner", "rookie", "brawler", "circler", "veteran", "sniper"].windows(2) {
        let [worse, better] = wins(&bundled("open", pair), 0..100);
        assert!(better >= 60, "{pair:?}: {worse} to {better}");
    }
}

#[test]
fn the_sniper_finds_and_beats_the_rookie_on_every_map() {
    for scene in ["open", "pillars", "cross", "bunkers", "rooms", "maze"] {
        let [sniper, rookie] = wins(&bundled(scene, &["sniper", "rookie"]), 0..20);
        assert!(sniper >= 16, "{scene}: {sniper} to {rookie}");
    }
}

#[test]
fn the_robocode_tree_beats_the_rookie_in_the_open() {
    let [duelist, rookie] = wins(&bundled("open", &["duelist", "rookie"]), 0..20);
    assert!(duelist >= 14, "{duelist} to {rookie}");
}

#[test]
fn no_seat_has_an_advantage() {
    let lineup = bundled("open", &["brawler", "brawler"]);
    let (mut first, mut decided) = (0, 0);
    for seed in 0.. {
        let [one, other] = wins(&lineup, seed..seed + 1);
        (first, decided) = (first + one, decided + one + other);
        if decided == 2000 {
            break;
        }
    }
    assert!((940..=1060).contains(&first), "the first seat won {first} of 2000");
}

#[test]
fn the_gunner_turns_to_an_enemy_that_only_the_scout_sees() {
    let seats = [in_team("a", at(10.0, 5.0, 0.0)), in_team("a", at(25.0, 30.0, 0.0)), at(30.0, 5.0, 0.0)];
    let mut game = start(json!({ "seats": seats }), ["scout", "gunner"].map(|name| WORLDS.brain(name).unwrap()));
    // Left to itself it sweeps to the right, and would need 72 ticks.
    step(&mut game, 16);
    assert_eq!(sensed(&*game, 1, "enemies")[0]["color"], "green");
}

#[test]
fn the_team_beats_two_veterans() {
    let [team, veterans] = wins(&bundled("teams", &[]), 0..200);
    assert!(team >= 115, "{team} to {veterans}");
}

/// The same in debug and release builds, and on every platform. If a change of the rules moves them,
/// raise `RULES_VERSION`.
#[test]
fn one_seed_gives_one_hash() {
    let hashes =
        ["open", "maze", "teams", "melee"].map(|scene| format!("{:016x}", seeded(&bundled(scene, &[]), 1).run().hash));
    assert_eq!(hashes, ["7e2d099940e9816c", "7de91807b050ea51", "f1f2cb2c9a0e0f75", "854a85a21d913941"]);
    assert_ne!(seeded(&bundled("open", &[]), 1).hash(), seeded(&bundled("open", &[]), 2).hash());
}
