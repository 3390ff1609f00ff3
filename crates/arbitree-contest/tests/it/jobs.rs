use arbitree_contest::{Error, Job, JobResult, Runner, Tournament};
use serde_json::json;

use crate::support::{hold, options, threads, worlds};

/// Sends each job through bytes, as a cluster does.
struct Remote<F>(F);

impl<F: Fn(Vec<u8>) -> Vec<u8> + Sync> Runner for Remote<F> {
    fn width(&self) -> usize {
        7
    }

    fn run(&self, jobs: &[Job]) -> Result<Vec<JobResult>, Error> {
        let worlds = worlds();
        let play = |job: &Job| Job::from_bytes(&worlds, &self.0(job.to_bytes()?))?.play();
        jobs.iter().map(|job| JobResult::from_bytes(&play(job)?.to_bytes())).collect()
    }
}

#[test]
fn every_runner_gives_the_same_results() {
    let entrants = ["rookie", "veteran", "crasher", "circler+spinner"];
    let settings = json!({ "entrants": entrants, "scenes": ["pit"], "seeds": 12, "team_size": 2, "coverage": true });
    let results = |runner: &dyn Runner| json!(hold(runner, settings.clone()));
    let alone = results(&threads(1));
    assert_eq!(alone, results(&threads(3)));
    assert_eq!(alone, results(&Remote(|bytes| bytes)));
}

#[test]
fn a_job_needs_none_of_its_files() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    std::fs::write(path("extra.json"), crate::support::gambler(1.0, 1)).unwrap();
    let scene = json!({ "format": 1, "world": "tank", "time_limit": 1, "extras": [{ "brain": "extra.json" }] });
    std::fs::write(path("scene.json"), scene.to_string()).unwrap();
    let settings = json!({ "entrants": [path("extra.json"), "rookie"], "scenes": [path("scene.json")], "seeds": 1 });
    let tournament = Tournament::new(&worlds(), options(settings)).unwrap();
    folder.close().unwrap();
    assert_eq!(tournament.run(&Remote(|bytes| bytes), &mut |_| Ok(())).unwrap().ticks, 100);
}

#[test]
fn a_job_that_is_cut_short_is_refused() {
    let tournament = Tournament::new(&worlds(), options(json!({ "entrants": ["half", "bold"] }))).unwrap();
    let error =
        tournament.run(&Remote(|bytes: Vec<u8>| bytes[..bytes.len() / 2].to_vec()), &mut |_| Ok(())).unwrap_err();
    assert_eq!(error.to_string(), "these bytes are not a whole job");
}

#[test]
fn results_out_of_order_are_refused() {
    struct Backward;
    impl Runner for Backward {
        fn width(&self) -> usize {
            1
        }

        fn run(&self, jobs: &[Job]) -> Result<Vec<JobResult>, Error> {
            jobs.iter().rev().map(Job::play).collect()
        }
    }
    let settings = json!({ "entrants": ["half", "bold"], "scenes": ["standoff"], "seeds": 32 });
    let error = Tournament::new(&worlds(), options(settings)).unwrap().run(&Backward, &mut |_| Ok(())).unwrap_err();
    assert!(error.to_string().contains("in their order"), "{error}");
}
