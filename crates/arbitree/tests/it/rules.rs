//! The five rules of the format, on seeded random brains.

use std::collections::BTreeSet;

use arbitree::{Brain, Event, NodeId, Status, Trace};
use serde_json::json;

use crate::random::{Course, Maker};
use crate::support;

const BRAINS: u64 = 300;
const TICKS: usize = 40;

fn ancestry(brain: &Brain, node: NodeId) -> impl Iterator<Item = NodeId> {
    std::iter::successors(Some(node), |node| brain.nodes()[*node as usize].parent)
}

fn is_clean_up(brain: &Brain, node: NodeId) -> bool {
    ancestry(brain, node).map(|node| &brain.nodes()[node as usize]).any(|info| {
        info.place.ends_with(".exit")
            || info.place == "then" && brain.nodes()[info.parent.unwrap() as usize].kind == "finally"
    })
}

fn each_trace(mut check: impl FnMut(u64, &Brain, &[Trace])) {
    for seed in 0..BRAINS {
        let brain = Maker::new(seed).brain();
        let mut course = Course::new(&brain, seed);
        let trace = |_| {
            let mut trace = Trace::default();
            course.prepare();
            course.tick(Some(&mut trace));
            trace
        };
        check(seed, &brain, &(0..TICKS).map(trace).collect::<Vec<_>>());
    }
}

#[test]
fn a_tick_visits_a_node_at_most_once() {
    each_trace(|seed, brain, traces| {
        for trace in traces {
            let mut visited = BTreeSet::new();
            for event in trace.events() {
                if let Event::Ran { node, .. } = event {
                    assert!(visited.insert(node) || is_clean_up(brain, node), "seed {seed}: {}", brain.identity(node));
                }
            }
            assert!(visited.contains(&0));
        }
    });
}

#[test]
fn a_node_that_loses_its_place_is_halted_once_children_first() {
    let mut halts = 0;
    each_trace(|seed, brain, traces| {
        let mut running = BTreeSet::new();
        for trace in traces {
            let mut ticked = BTreeSet::new();
            for event in trace.events() {
                let (node, stays) = match event {
                    Event::Ran { node, status, .. } => (node, status == Status::Running),
                    Event::Halted { node, .. } => (node, false),
                    _ => continue,
                };
                if matches!(event, Event::Halted { .. }) {
                    halts += 1;
                    assert!(running.contains(&node), "seed {seed}: {} was not running", brain.identity(node));
                    // A parallel and an arbiter have several running children, which go from left to right.
                    let parent = brain.nodes()[node as usize].parent.map(|parent| &brain.nodes()[parent as usize]);
                    if let Some(parent) = parent.filter(|parent| parent.kind == "parallel") {
                        let own_guard = trace.events().any(|event| matches!(event, Event::Ran { node: ran, status, .. } if ran == node && status != Status::Running));
                        assert!(
                            own_guard
                                || parent.children.iter().all(|sibling| *sibling >= node || !running.contains(sibling)),
                            "seed {seed}"
                        );
                    }
                }
                ticked.insert(node);
                if stays {
                    running.insert(node);
                } else {
                    running.remove(&node);
                    assert!(
                        brain.nodes()[node as usize].children.iter().all(|child| !running.contains(child)),
                        "seed {seed}"
                    );
                }
            }
            let rests = |node| ancestry(brain, node).any(|above| brain.nodes()[above as usize].kind == "every");
            assert!(running.iter().all(|node| ticked.contains(node) || rests(*node)), "seed {seed}: one was forgotten");
        }
    });
    assert!(halts > 1000);
}

#[test]
fn an_error_leaves_nothing_running_and_the_game_hears_of_every_halt() {
    let mut errors = 0;
    for seed in 0..BRAINS {
        let mut maker = Maker::new(seed);
        maker.errors = true;
        let mut course = Course::new(&maker.brain(), seed);
        for _ in 0..TICKS {
            course.prepare();
            let open: Vec<u64> = course.agent.open_actions().map(|action| action.id()).collect();
            let failed = course.tick(None)["failed"] == true;
            let halted: Vec<u64> = course.agent.command().halts().map(|action| action.id()).collect();
            let still_open: Vec<u64> = course.agent.open_actions().map(|action| action.id()).collect();
            assert!(halted.iter().all(|id| open.contains(id)), "seed {seed}");
            assert!(open.iter().all(|id| halted.contains(id) != still_open.contains(id)), "seed {seed}");
            if failed {
                errors += 1;
                assert!(course.running.0.is_empty() && still_open.is_empty(), "seed {seed}");
            }
        }
    }
    assert!(errors > 100);
}

#[test]
fn a_halted_brain_starts_afresh() {
    for seed in 0..BRAINS {
        let mut maker = Maker::new(seed);
        maker.lasting = false;
        let brain = maker.brain();
        let mut used = Course::new(&brain, seed);
        used.run(seed as usize % TICKS);
        used.agent.halt(&mut used.running).unwrap();
        assert!(used.running.0.is_empty());
        let mut fresh = Course { agent: brain.spawn(0), ..used.clone() };
        fresh.agent.set_inputs(&used.agent.inputs_json()).unwrap();
        let seen = |course: &mut Course| -> Vec<_> {
            course
                .run(TICKS)
                .iter()
                .map(|seen| json!([seen["command"]["status"], seen["command"]["motors"], seen["sources"]]))
                .collect()
        };
        assert_eq!(seen(&mut used), seen(&mut fresh), "seed {seed}");
    }
}

#[test]
fn time_does_not_drift() {
    for rate in [10, 30, 50, 60, 144, 7] {
        let brain = support::brain(json!({ "root": { "type": "wait", "seconds": 1 } }));
        let mut agent = brain.spawn(0);
        // A wait takes one tick to start, and then a second.
        for tick in 1..=(rate + 1) * rate * 3 {
            let status = agent.tick(&mut (), 1.0 / f64::from(rate)).unwrap().status();
            assert_eq!(status == Status::Success, tick % (rate + 1) == 0, "{rate} a second, tick {tick}");
        }
        assert_eq!(agent.time(), f64::from((rate + 1) * 3));
    }
    let mut agent = support::brain(json!({ "root": { "type": "succeed" } })).spawn(0);
    (0..1_080_000).for_each(|_| drop(agent.tick(&mut (), 1.0 / 30.0)));
    assert_eq!(agent.time(), 36_000.0);
}

#[test]
fn equal_seeds_give_equal_commands_watched_or_not() {
    let mut differing = 0;
    for seed in 0..BRAINS {
        let document = Maker::new(seed).document();
        let [mut plain, mut watched] = [(); 2].map(|()| Course::new(&crate::random::compile(&document), seed));
        let mut other_seed = Course { agent: plain.agent.brain().spawn(seed + 1), ..plain.clone() };
        let expected = plain.run(TICKS);
        let mut trace = Trace::default();
        for seen in &expected {
            watched.prepare();
            assert_eq!(&watched.tick(Some(&mut trace)), seen, "seed {seed}");
        }
        differing += usize::from(other_seed.run(TICKS) != expected);
        let brain = watched.agent.brain();
        assert!(!trace.why(brain).is_empty());
        assert!((0..brain.nodes().len()).all(|node| !trace.why_not(brain, node as NodeId).is_empty()));
    }
    assert!(differing > 20);
}
