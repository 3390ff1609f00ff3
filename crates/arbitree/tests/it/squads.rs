//! Agents of random brains that share a board.

use std::collections::{BTreeMap, BTreeSet};

use arbitree::{Board, BoardSnapshot, Brain, Crowd, Event, Member, NodeId, Snapshot, Status, Trace};
use rand::RngExt;
use rand::seq::SliceRandom;
use serde_json::{Value, json};

use crate::course::{Course, prepare};
use crate::random::{Maker, compile, seeds};

const SIZE: usize = 5;

fn maker(seed: u64) -> Maker {
    let mut maker = Maker::new(seed);
    (maker.errors, maker.claims) = (seed.is_multiple_of(4), 0.25);
    maker
}

fn limit(claim: &str) -> usize {
    if claim.ends_with("turn") { 2 } else { 1 }
}

#[derive(Clone)]
struct Squad {
    members: Vec<Course>,
    board: Board,
}

impl Squad {
    fn new(brain: &Brain, seed: u64) -> Self {
        let mut board = brain.spawn_board("squad", 0).unwrap();
        let mut members: Vec<_> = (0..SIZE as u64).map(|index| Course::new(brain, seed * 10 + index)).collect();
        members.iter_mut().for_each(|member| drop(board.join(&mut member.agent)));
        Self { members, board }
    }

    /// Plays a round in which `tick` ticks the members, and the board meets them in this order.
    fn round<T>(&mut self, order: &[usize], tick: impl FnOnce(&mut [Course]) -> T) -> T {
        self.members.iter_mut().for_each(|member| self.board.begin_round(&mut member.agent));
        self.members.iter_mut().for_each(Course::prepare);
        let seen = tick(&mut self.members);
        self.board.end_round(&mut |visit: &mut dyn FnMut(&mut Member)| {
            order.iter().for_each(|index| visit(&mut self.members[*index].agent.as_member()));
        });
        seen
    }

    fn in_order(&mut self) -> Vec<Value> {
        self.round(&Vec::from_iter(0..SIZE), tick_all)
    }
}

fn tick_all(members: &mut [Course]) -> Vec<Value> {
    members.iter_mut().map(|member| member.tick(None)).collect()
}

#[test]
fn any_order_of_ticking_on_any_number_of_threads_gives_the_same_commands() {
    for seed in seeds(60) {
        let (mut maker, mut order) = (maker(seed), Vec::from_iter(0..SIZE));
        let mut squad = Squad::new(&maker.brain(), seed);
        let (mut shuffled, mut threaded) = (squad.clone(), squad.clone());
        for round in 0..20 {
            order.shuffle(&mut maker.rng);
            let expected = squad.in_order();
            let seen = shuffled.round(&order, |members| {
                BTreeMap::from_iter(order.iter().map(|index| (*index, members[*index].tick(None))))
            });
            assert_eq!(Vec::from_iter(seen.into_values()), expected);
            let seen = threaded.round(&order, |members| {
                std::thread::scope(|scope| {
                    let shares = members.chunks_mut(1 + round % SIZE);
                    let threads: Vec<_> = shares.map(|share| scope.spawn(|| tick_all(share))).collect();
                    threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect::<Vec<_>>()
                })
            });
            assert_eq!(seen, expected);
        }
    }
}

#[test]
fn a_crowd_agrees_with_lone_agents() {
    for seed in seeds(100) {
        let brain = maker(seed).brain();
        let (mut squad, mut crowd) = (Squad::new(&brain, seed), Crowd::new(&brain));
        let Squad { members, mut board } = squad.clone();
        members.iter().for_each(|member| drop(crowd.push(member.agent.clone())));
        let (mut leaves, mut rngs): (Vec<_>, Vec<_>) = members.into_iter().map(|one| (one.running, one.rng)).unzip();
        for _ in 0..20 {
            crowd.for_each(&mut rngs, |agent, rng| drop(prepare(agent, rng)));
            board.begin_round(&mut crowd);
            let _ = crowd.tick(&mut leaves, 0.1);
            board.end_round(&mut crowd);
            for (index, seen) in squad.in_order().iter().enumerate() {
                assert_eq!(json!(crowd.command(index)), seen["command"]);
            }
            assert_eq!(board.to_json(), squad.board.to_json());
        }
    }
}

#[test]
fn a_squad_that_is_saved_in_any_round_goes_on_alike() {
    for seed in seeds(60) {
        let document = maker(seed).document();
        let (mut squad, copy) = (Squad::new(&compile(&document), seed), compile(&document));
        let mut hopper = squad.clone();
        for _ in 0..20 {
            let board = BoardSnapshot::from_bytes(&hopper.board.snapshot().to_bytes()).unwrap();
            hopper.board = copy.restore_board(&board).unwrap();
            for Course { agent, .. } in &mut hopper.members {
                *agent = copy.restore(&Snapshot::from_bytes(&agent.snapshot().to_bytes()).unwrap()).unwrap();
            }
            assert_eq!(hopper.in_order(), squad.in_order());
        }
    }
}

/// The claims whose nodes may be active after a tick. Those beneath an `every` are not seen in each.
fn wanted(brain: &Brain, trace: &Trace) -> BTreeSet<String> {
    let rests = |node: &NodeId| {
        std::iter::successors(Some(*node), |node| brain.nodes()[*node as usize].parent)
            .any(|above| brain.nodes()[above as usize].kind == "every")
    };
    let mut active: BTreeSet<NodeId> = (0..brain.nodes().len() as NodeId).filter(rests).collect();
    for event in trace.events() {
        match event {
            Event::Ran { node, status: Status::Running, .. } | Event::Stopping { node, .. } => active.insert(node),
            Event::Ran { node, .. } | Event::Halted { node, .. } => active.remove(&node),
            _ => false,
        };
    }
    active.into_iter().filter_map(|node| claim_of(brain, node)).collect()
}

/// The claims whose nodes ticked their child.
fn used(brain: &Brain, trace: &Trace) -> impl Iterator<Item = String> {
    trace.events().filter_map(|event| match event {
        Event::Ran { node, .. } => claim_of(brain, brain.nodes()[node as usize].parent?),
        _ => None,
    })
}

fn claim_of(brain: &Brain, node: NodeId) -> Option<String> {
    brain.nodes()[node as usize].settings.iter().find(|(key, _)| key == "what").map(|(_, claim)| claim.clone())
}

#[test]
fn no_claim_is_overfull_or_left_behind_by_a_halt_an_error_a_reload_or_a_despawn() {
    let mut full = 0;
    for seed in seeds(150) {
        let mut maker = maker(seed);
        let mut document = maker.document();
        let mut squad = Squad::new(&compile(&document), seed);
        for round in 0..40 {
            let victim = &mut squad.members[maker.rng.random_range(0..SIZE)];
            match maker.rng.random_range(0..25) {
                0 => victim.halt(),
                1 => squad.board.leave(&mut victim.agent),
                2 | 3 => {
                    *victim = Course::new(victim.agent.brain(), round);
                    squad.board.join(&mut victim.agent).unwrap();
                }
                4 => {
                    maker.edit(&mut document["root"]);
                    document["boards"]["squad"]["memory"][format!("added_{round}")] = json!(0);
                    let edited = compile(&document);
                    squad.members.iter_mut().for_each(|member| member.agent.migrate(&edited));
                    squad.board.migrate(&edited).unwrap();
                }
                _ => {}
            }
            let held: BTreeSet<_> =
                squad.board.holders().map(|(claim, _, member)| (member, format!("squad.{claim}"))).collect();
            let wants = squad.round(&Vec::from_iter(0..SIZE), |members| {
                let tick = |member: &mut Course| {
                    let mut trace = Trace::default();
                    member.tick(Some(&mut trace));
                    let (brain, (_, number)) = (member.agent.brain(), member.agent.membership("squad")?);
                    assert!(
                        used(brain, &trace).all(|claim| held.contains(&(number, claim))),
                        "round {round}: not held"
                    );
                    Some((number, wanted(brain, &trace)))
                };
                members.iter_mut().filter_map(tick).collect::<BTreeMap<_, _>>()
            });
            let mut counts: BTreeMap<_, usize> = BTreeMap::new();
            for (claim, key, member) in squad.board.holders() {
                assert!(wants[&member].contains(&format!("squad.{claim}")), "round {round}: {claim} is left behind");
                let count = counts.entry((claim, format!("{key:?}"))).or_default();
                *count += 1;
                assert!(*count <= limit(claim), "round {round}: {claim} is overfull");
                full += usize::from(*count == 2);
            }
        }
        squad.round(&Vec::from_iter(0..SIZE), |members| members.iter_mut().for_each(Course::halt));
        assert_eq!(squad.board.holders().count(), 0);
    }
    assert!(full > 300, "{full}");
}
