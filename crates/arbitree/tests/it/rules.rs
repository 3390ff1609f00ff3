//! The five rules of the format, on seeded random brains.

use std::collections::BTreeSet;

use arbitree::{Brain, Event, Forcing, NodeId, NodeReport, Status, Trace};
use serde_json::json;

use crate::course::Course;
use crate::random::{Maker, seeds};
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

fn is_under(brain: &Brain, node: NodeId, kind: &str) -> bool {
    ancestry(brain, node).skip(1).any(|above| brain.nodes()[above as usize].kind == kind)
}

fn each_trace(mut check: impl FnMut(u64, &Brain, &[Trace])) {
    for seed in seeds(BRAINS) {
        let mut maker = Maker::new(seed);
        maker.errors = seed % 5 == 0;
        let brain = maker.brain();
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

fn has_error(trace: &Trace) -> bool {
    trace.events().any(|event| matches!(event, Event::Erred { .. }))
}

#[test]
fn a_tick_visits_a_node_at_most_once() {
    each_trace(|_, brain, traces| {
        for trace in traces {
            let mut visited = BTreeSet::new();
            for event in trace.events() {
                match event {
                    Event::Ran { node, .. } => {
                        assert!(visited.insert(node) || is_clean_up(brain, node), "{}", brain.identity(node))
                    }
                    // What has had its last tick in a halt may start afresh.
                    Event::Halted { node, .. } if brain.nodes()[node as usize].kind == "uninterruptible" => {
                        visited.retain(|other| ancestry(brain, *other).skip(1).all(|above| above != node))
                    }
                    _ => {}
                }
            }
            assert!(visited.contains(&0) || has_error(trace));
        }
    });
}

#[test]
fn a_node_that_starts_finishes_or_is_halted_once_after_its_children() {
    let (mut halts, mut slow_halts) = (0, 0);
    each_trace(|seed, brain, traces| {
        let (mut running, mut stopping) = (BTreeSet::new(), BTreeSet::new());
        for trace in traces {
            let mut seen = BTreeSet::new();
            for event in trace.events() {
                let (node, stays) = match event {
                    Event::Ran { node, status, .. } => (node, status == Status::Running),
                    Event::Stopping { node, .. } => (node, true),
                    Event::Halted { node, .. } | Event::Erred { node, .. } => (node, false),
                    _ => continue,
                };
                let (info, name) = (&brain.nodes()[node as usize], || brain.identity(node));
                if matches!(event, Event::Halted { .. }) {
                    halts += 1;
                    slow_halts += usize::from(stopping.remove(&node));
                    // An error also halts the nodes that were in their first tick.
                    assert!(running.contains(&node) || has_error(trace), "{} was not running", name());
                    // A parallel has several running children, which go from left to right unless they take time.
                    let parent = info.parent.map(|parent| &brain.nodes()[parent as usize]);
                    if let Some(parent) = parent.filter(|parent| parent.kind == "parallel" && !Maker::new(seed).slow) {
                        let own_guard = trace.events().any(|event| matches!(event, Event::Ran { node: ran, status, .. } if ran == node && status != Status::Running));
                        let is_first =
                            parent.children.iter().all(|sibling| *sibling >= node || !running.contains(sibling));
                        assert!(own_guard || is_first || has_error(trace), "{}", name());
                    }
                }
                stopping.extend(matches!(event, Event::Stopping { .. }).then_some(node));
                seen.insert(node);
                if stays {
                    running.insert(node);
                } else {
                    running.remove(&node);
                    assert!(!stopping.contains(&node), "{} finished while it was stopping", name());
                    assert!(info.children.iter().all(|child| !running.contains(child)), "{}", name());
                }
            }
            let forgotten = running.difference(&seen).find(|node| !is_under(brain, **node, "every"));
            assert_eq!(forgotten.map(|node| brain.identity(*node)), None);
        }
    });
    assert!(halts > 1000 && slow_halts > 200, "{halts} {slow_halts}");
}

#[test]
fn a_node_that_is_still_stopping_checks_no_guard() {
    let mut looked_at = 0;
    each_trace(|_, brain, traces| {
        let reports: Vec<_> = traces.iter().map(|trace| trace.report(brain)).collect();
        for (pair, trace) in reports.windows(2).zip(&traces[1..]) {
            let goes_on = |now: &&NodeReport| {
                let has_stopped =
                    trace.events().any(|event| matches!(event, Event::Halted { node, .. } if node == now.node));
                now.stopping && !has_stopped && pair[0].node(now.node).is_some_and(|old| old.stopping)
            };
            for now in pair[1].nodes.iter().filter(goes_on) {
                // A `utility` reads the `while` of its children itself.
                let parent = brain.nodes()[now.node as usize].parent.map(|parent| &brain.nodes()[parent as usize].kind);
                let is_idle = now.tests.is_empty() && now.transition.is_none();
                assert!(is_idle || parent.is_some_and(|kind| kind == "utility"), "{}", brain.identity(now.node));
                looked_at += 1;
            }
        }
    });
    assert!(looked_at > 200, "{looked_at}");
}

#[test]
fn forcing_any_node_at_any_time_loses_no_halt() {
    for seed in seeds(BRAINS) {
        let mut course = Course::new(&Maker::new(seed).brain(), seed);
        for tick in 0..TICKS as u32 {
            let status = |node: NodeId| {
                [Status::Success, Status::Failure, Status::Running].get((node * 7 + tick / 2) as usize % 31).copied()
            };
            course.prepare();
            course.tick(Some(&mut Forcing::new(status, &mut Trace::default())));
        }
        course.halt();
    }
}

#[test]
fn an_error_leaves_nothing_running_and_the_game_hears_of_every_halt() {
    let mut errors = 0;
    for seed in seeds(BRAINS) {
        let mut maker = Maker::new(seed);
        maker.errors = true;
        let mut course = Course::new(&maker.brain(), seed);
        for _ in 0..TICKS {
            if course.run(1)[0]["failed"] == true {
                errors += 1;
                assert!(course.running.0.is_empty() && course.actions.is_empty(), "seed {seed}");
            }
        }
        course.halt();
    }
    assert!(errors > 100);
}

#[test]
fn a_halted_brain_starts_afresh() {
    for seed in seeds(BRAINS) {
        let mut maker = Maker::new(seed);
        maker.lasting = false;
        let brain = maker.brain();
        let mut used = Course::new(&brain, seed);
        used.run(seed as usize % TICKS);
        used.halt();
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
    for seed in seeds(BRAINS) {
        let mut maker = Maker::new(seed);
        maker.errors = seed % 5 == 0;
        let document = maker.document();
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
        assert_eq!(watched.agent.snapshot().to_bytes(), plain.agent.snapshot().to_bytes());
        let why_not = (0..brain.nodes().len()).map(|node| trace.why_not(brain, node as NodeId));
        for lines in why_not.chain([trace.why(brain)]) {
            let lacks_a_part = |line: &String| line.ends_with(": ") || line.contains(":  ");
            assert!(!lines.is_empty() && !lines.iter().any(lacks_a_part), "{lines:?}");
        }
    }
    assert!(differing > 20);
}

#[test]
fn a_long_sequence_that_is_halted_far_along_starts_afresh() {
    let mut children = vec![json!({ "type": "set", "memory": { "starts": "starts + 1" } })];
    children.extend((0..300).map(|_| json!({ "type": "succeed" })).chain([json!({ "type": "wait" })]));
    let root = json!({ "type": "sequence", "children": children });
    let mut agent = support::brain(json!({ "memory": { "starts": 0 }, "root": root })).spawn(0);
    for _ in 0..2 {
        agent.tick(&mut (), 0.1).unwrap();
        agent.tick(&mut (), 0.1).unwrap();
        agent.halt(&mut ()).unwrap();
    }
    assert_eq!(agent.memory_json(), json!({ "starts": 2.0 }));
}
