use arbitree_contest::{Evolution, evolve, tune};
use serde_json::{Value, json};

use crate::support::{options, threads, worlds};

#[test]
fn tuning_finds_the_best_value_on_any_number_of_threads() {
    let field = json!({ "against": ["half"], "scenes": ["standoff"] });
    let settings = options(json!({ "field": field, "generations": 10, "population": 8, "check": 300 }));
    let [tuning, again] =
        [1, 3].map(|count| tune(&worlds(), "timid", &settings, &threads(count), &mut |_| {}).unwrap());
    assert!(tuning.params[0].new > 0.85 && tuning.params[0].new <= 1.0, "{:?}", tuning.params);
    assert!(tuning.improved && tuning.check.gain > 30.0, "{}", tuning.check);
    assert_eq!((tuning.params, tuning.check), (again.params, again.check));
}

fn breed(generations: usize, mut settings: Value) -> Result<Evolution, arbitree_contest::Error> {
    settings["field"] = json!({ "against": ["rookie"], "scenes": ["pit"] });
    for (key, value) in [("generations", generations), ("population", 16), ("matches", 6), ("check", 60)] {
        settings[key] = json!(value);
    }
    evolve(&worlds(), &options(settings), &threads(2), &mut |_| {})
}

#[test]
fn evolution_improves_on_random_trees_and_resumes_to_the_same_brain() {
    let unbroken = breed(12, json!({})).unwrap();
    let (first, last) = (&unbroken.history[0], &unbroken.history[11]);
    assert!(last.mean > first.mean + 15.0, "{:?}", unbroken.history);
    assert!(!unbroken.text.contains("crash") && unbroken.size <= 16);

    let folder = tempfile::tempdir().unwrap();
    let settings = json!({ "checkpoint": folder.path().join("run.json"), "resume": true });
    breed(5, settings.clone()).unwrap();
    assert_eq!(json!(breed(12, settings.clone()).unwrap()), json!(unbroken));

    let mut other = settings;
    other["seed"] = json!(1);
    assert!(breed(12, other).unwrap_err().to_string().contains("other options"));
}

#[test]
fn a_price_on_nodes_keeps_trees_small() {
    let [free, dear] = [0, 20].map(|price| breed(6, json!({ "parsimony": price })).unwrap().history[5].mean_size);
    assert!(dear < free - 1.0, "{dear} and {free}");
}

/// A new leaf without a required argument, or an edit of a bundled opponent, would make these "other options".
#[test]
fn released_checkpoints_of_the_bundled_worlds_resume() {
    let folder = tempfile::tempdir().unwrap();
    for world in ["tank", "chase", "hunter"] {
        let path = folder.path().join(world);
        std::fs::copy(format!("tests/fixtures/checkpoint-1-{world}.json"), &path).unwrap();
        let settings = json!({ "world": world, "generations": 1, "population": 4, "matches": 1, "check": 30, "checkpoint": path, "resume": true });
        let evolution = evolve(&arbitree_worlds::Worlds::bundled(), &options(settings), &threads(2), &mut |_| {});
        assert_eq!(evolution.expect(world).history.len(), 1);
    }
}
