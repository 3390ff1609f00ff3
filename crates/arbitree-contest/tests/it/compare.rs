use arbitree_contest::{Comparison, Measure, Verdict, compare};
use serde_json::{Value, json};

use crate::support::{options, threads, worlds};

fn standoff(old: &str, new: &str, mut settings: Value) -> Comparison {
    settings["field"] = json!({ "against": ["half"], "scenes": ["standoff"] });
    compare(&worlds(), old, new, &options(settings), &threads(2), &mut |_| {}).unwrap()
}

#[test]
fn a_gain_of_five_points_is_found_and_so_is_the_loss() {
    let better = standoff("half", "bold", json!({}));
    assert!(better.verdict == Verdict::Better && better.is_no_worse());
    assert!(better.gain.low < 5.0 && 5.0 < better.gain.high, "{}", better.gain);
    let worse = standoff("bold", "half", json!({}));
    assert!(worse.verdict == Verdict::Worse && !worse.is_no_worse());
}

#[test]
fn brains_that_differ_only_in_their_chance_seldom_get_a_false_verdict() {
    let verdict = |run: u64| standoff("half", "half_too", json!({ "seed": run * 100_000, "margin": 10 })).verdict;
    assert!((0..40).filter(|run| verdict(*run) != Verdict::Same).count() <= 2);
}

#[test]
fn a_brain_is_the_same_as_itself_after_few_matches() {
    let found = standoff("half", "half", json!({}));
    assert!(found.verdict == Verdict::Same && found.gain.pairs < 150 && found.worst.is_empty());
}

#[test]
fn too_few_matches_are_undecided_and_do_not_pass() {
    let found = standoff("half", "half_too", json!({ "max_pairs": 20 }));
    assert!(found.verdict == Verdict::Undecided && !found.is_no_worse());
}

#[test]
fn the_worst_seeds_can_be_played_again() {
    let (worlds, found) = (worlds(), standoff("bold", "timid", json!({})));
    assert_eq!(found.worst.len(), 5);
    for pair in &found.worst {
        let seat = pair.new.brains.iter().position(|name| name == "timid").unwrap();
        let [old, new] = [&pair.old, &pair.new].map(|recipe| {
            let brains = recipe.brains.iter().map(|name| worlds.brain(name).unwrap());
            let mut lineup = worlds.lineup(&worlds.scene(&recipe.scene).unwrap(), brains).unwrap();
            lineup.seed = recipe.seed;
            let scores = lineup.start().unwrap().run().scores.clone();
            scores[seat] - scores[1 - seat]
        });
        assert!(new < old, "{pair:?}");
    }
}

#[test]
fn a_new_brain_that_fails_does_not_pass() {
    let found = standoff("half", "crasher", json!({}));
    assert!(found.failures > 0 && found.error.unwrap().contains("out of tea"));
}

#[test]
fn other_worlds_are_compared_on_their_scores() {
    for (old, new, scene) in [("reflex", "hunter", "hunt"), ("wanderer", "monster", "monster")] {
        let settings = options(json!({ "field": { "scenes": [scene] }, "max_pairs": 100 }));
        let found = compare(&worlds(), old, new, &settings, &threads(2), &mut |_| {}).unwrap();
        assert_eq!((found.gain.measure, found.verdict), (Measure::Score, Verdict::Better), "{scene}");
    }
}
