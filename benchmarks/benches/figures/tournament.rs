//! A class's round robin: 30 tank brains on 20 seeds, on two threads and on one.

use std::fs;
use std::num::NonZeroUsize;
use std::path::Path;

use arbitree_contest::{Threads, Tournament, TournamentOptions};
use arbitree_worlds::Worlds;
use serde_json::json;

use crate::harness::{Bench, Figure, Target, wall_time};

pub fn run(bench: &mut Bench) {
    let (brains, seeds) = bench.size((30, 20), (3, 1));
    let class = tempfile::tempdir().expect("a temporary folder");
    (0..brains).for_each(|student| hand_in(class.path(), student));
    let hold = |threads: usize, seeds: usize| {
        let mut options = TournamentOptions::default();
        (options.entrants, options.seeds) = (vec![class.path().display().to_string()], seeds);
        let tournament = Tournament::new(&Worlds::bundled(), options).expect("the class enters");
        let report = tournament.run(&Threads::new(NonZeroUsize::new(threads)).expect("threads"), &mut |_| Ok(()));
        let report = report.expect("the tournament is held");
        assert_eq!(report.matches, brains * (brains - 1) * seeds);
        assert!(report.standings.iter().all(|standing| standing.forfeits == 0));
        report
    };

    // Each run is long enough to need no second try.
    let mut tables = Vec::new();
    let [two, one] = [2, 1].map(|threads| wall_time(|| tables.push(hold(threads, seeds).to_csv())).as_secs_f64());
    assert_eq!(tables[0], tables[1], "the table is the same on any number of threads");
    let work = format!("a round robin of {brains} brains on {seeds} seeds, two threads");
    bench.report(Figure::new(&work, two, "s").target(Target::AtMost(60.0)));
    bench.report(Figure::new(work, two, "s").beside("one thread", one).target(Target::Faster(1.8)));
}

/// Writes one of a range of brains that differ in their aim, their footwork and their numbers.
fn hand_in(folder: &Path, student: usize) {
    let distance = 6 + student / 2;
    let mut children =
        vec![json!({ "type": (["lead_fire", "pure_fire"][student % 2]) }), json!({ "type": "find_enemy" })];
    children.extend(student.is_multiple_of(3).then(|| json!({ "type": "dodge_bullet" })));
    children.push(json!({ "type": "avoid_walls" }));
    children.push(match student % 5 {
        0 | 1 => json!({ "type": "orbit", "while": "enemy.visible", "target": "enemy.position", "desired_distance": distance }),
        2 => json!({ "type": "maintain_distance_to_enemy", "desired_distance": distance }),
        3 => json!({ "type": "drive_in_a_circle", "turn_tracks_right": 3.0 / distance as f64 }),
        _ => json!({ "type": "stop_moving_when_enemy_spotted" }),
    });
    children.push(json!({ "type": "drive_in_a_straight_line", "desired_speed": 0.4 + student as f64 / 50.0 }));
    let root = json!({ "type": "arbitrate", "by": "subsumption", "children": children });
    let brain = json!({ "format": 1, "world": "tank", "root": root });
    fs::write(folder.join(format!("student{student}.json")), brain.to_string()).expect("the brain is written");
}
