//! Comparing and tuning with a function that plays a game of one's own.

use std::error::Error;
use std::fs;
use std::num::NonZeroUsize;

use arbitree::{Brain, Registry};
use arbitree_contest::{CompareOptions, ScoreFunction, Threads, TuneOptions, Verdict, compare_by_score, tune_by_score};
use arbitree_worlds::Worlds;
use tempfile::TempDir;

const ARCHER: &str = r#"{ "format": 1, "include": ["bow.json"],
  "params": { "range": { "value": 12, "min": 0, "max": 30 } },
  "root": { "type": "vote", "motors": { "fire": "gap < range * draw" } } }"#;
const BOW: &str = r#"{ "format": 1, "inputs": { "gap": "number" }, "motors": { "fire": "bool" },
  "params": { "draw": { "value": 1, "min": 0, "max": 2 } } }"#;
const TIMID: &str = "// Waits too long.\n{ \"format\": 1, \"extends\": \"archer.json\", \"params\": { \"range\": 2 } }";

/// A shot at a target nearer than 12 wins a point, and any other loses one.
fn archery(brain: &Brain, seed: u64) -> Result<f64, Box<dyn Error>> {
    let (gap, fire) = (brain.input::<f64>("gap")?, brain.motor::<bool>("fire")?);
    let (mut agent, mut score) = (brain.spawn(seed), 0.0);
    for target in 0..10 {
        let distance = ((seed * 37 + target * 113) % 300) as f64 / 10.0;
        agent.set(gap, distance);
        if agent.tick(&mut (), 0.1)?.get(fire) == Some(true) {
            score += if distance < 12.0 { 1.0 } else { -1.0 };
        }
    }
    Ok(score)
}

fn brains() -> (TempDir, [String; 3]) {
    let folder = TempDir::new().unwrap();
    let paths = [("archer.json", ARCHER), ("timid.json", TIMID), ("bow.json", BOW)].map(|(name, text)| {
        fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).display().to_string()
    });
    (folder, paths)
}

fn threads(count: usize) -> Threads {
    Threads::new(NonZeroUsize::new(count)).unwrap()
}

#[test]
fn a_poor_param_is_tuned_to_a_clear_gain_on_any_number_of_threads() {
    let ((_folder, [_, timid, _]), worlds, registry) = (brains(), Worlds::bundled(), Registry::new());
    let mut options = TuneOptions::default();
    (options.generations, options.population, options.matches, options.check) = (16, 8, 10, 60);
    options.params = vec!["range".into()];
    let [one, three] = [1, 3].map(|count| {
        let threads = threads(count);
        tune_by_score(&worlds, &timid, &options, &ScoreFunction::new(&registry, &threads, archery), &mut |_| {})
            .unwrap()
    });
    assert_eq!((&one.params, one.check), (&three.params, three.check));
    assert!(one.improved && one.check.low > 2.0, "{}", one.check);
    let [range] = &one.params[..] else { panic!("{:?}", one.params) };
    assert!(range.old == 2.0 && (range.new - 12.0).abs() < 1.5, "{range:?}");
    one.write(timid.as_ref()).unwrap();
    assert_eq!(fs::read_to_string(&timid).unwrap(), TIMID.replace(": 2 ", &format!(": {} ", range.new)));
}

#[test]
fn the_params_of_an_included_file_stay() {
    let ((_folder, [archer, ..]), registry, threads) = (brains(), Registry::new(), threads(1));
    let mut options = TuneOptions::default();
    (options.generations, options.matches, options.check) = (1, 1, 30);
    let scorer = ScoreFunction::new(&registry, &threads, archery);
    let tuning = tune_by_score(&Worlds::bundled(), &archer, &options, &scorer, &mut |_| {}).unwrap();
    assert_eq!(tuning.params.iter().map(|param| &param.name).collect::<Vec<_>>(), ["range"]);
}

#[test]
fn a_comparison_gives_each_verdict_and_the_worst_seeds() {
    let ((_folder, [archer, timid, _]), worlds) = (brains(), Worlds::bundled());
    let (registry, threads) = (Registry::new(), threads(2));
    let scorer = ScoreFunction::new(&registry, &threads, archery);
    let compare =
        |old, new| compare_by_score(&worlds, old, new, &CompareOptions::default(), &scorer, &mut |_| {}).unwrap();
    assert_eq!(compare(&timid, &archer).verdict, Verdict::Better);
    assert_eq!(compare(&archer, &archer).verdict, Verdict::Same);
    let worse = compare(&archer, &timid);
    assert_eq!((worse.verdict, worse.gain.pairs, worse.worst_seeds.len()), (Verdict::Worse, 100, 5));
    let [old, new] = [&archer, &timid].map(|path| Brain::load(path, &registry).unwrap());
    let change = |seed| archery(&new, seed).unwrap() - archery(&old, seed).unwrap();
    assert_eq!(change(worse.worst_seeds[0].seed), (0..100).map(change).fold(0.0, f64::min));
}

#[test]
fn the_first_episode_with_no_score_is_reported_with_its_seed() {
    let ((_folder, [archer, timid, _]), worlds) = (brains(), Worlds::bundled());
    let (registry, threads) = (Registry::new(), threads(3));
    for said in ["no level", "the function panicked: lost", "the score NaN is no number"] {
        let scorer = ScoreFunction::new(&registry, &threads, |_, seed| match said {
            _ if seed < 7 => Ok(1.0),
            "no level" => Err("no level".into()),
            "the function panicked: lost" => panic!("lost"),
            _ => Ok(f64::NAN),
        });
        let error = compare_by_score(&worlds, &archer, &timid, &CompareOptions::default(), &scorer, &mut |_| {});
        let error = error.unwrap_err().to_string();
        assert!(error.contains(&format!("archer.json, on seed 7: {said}")), "{error}");
    }
}
