use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Change::{Add, Set};
use super::Compare::{Eq, Ge, Gt, Le, Lt, Ne};
use super::FactKind::{Bool, Number};
use super::*;

const LIMIT: u32 = 200_000;

fn when(fact: usize, compare: Compare, value: i64) -> Condition {
    Condition { fact, compare, value }
}

fn rule(needs: &[Condition], effects: &[(usize, Change)]) -> Rule {
    Rule {
        needs: needs.to_vec(),
        effects: effects.iter().map(|&(fact, change)| Effect { fact, change }).collect(),
        cost_reads: None,
    }
}

fn fixed(_: usize, _: State) -> f64 {
    unreachable!("no cost depends on the state")
}

fn unserved(domain: &Domain, goal: usize) -> Vec<Condition> {
    domain.goals()[goal].iter().copied().filter(|want| !domain.serves(*want)).collect()
}

fn solve(domain: &Domain, facts: &[i64], costs: &[f64]) -> Progress {
    Search::start(domain, Aim::Cheapest, 0, facts, costs).run(domain, Bounds::of_states(u32::MAX, LIMIT), &mut fixed)
}

fn after(rule: &Rule, facts: &[i64]) -> Option<Vec<i64>> {
    let mut next = facts.to_vec();
    for effect in &rule.effects {
        next[effect.fact] = effect.change.apply(next[effect.fact]);
    }
    rule.needs.iter().all(|need| need.holds(facts)).then_some(next)
}

#[derive(Debug)]
struct Problem {
    domain: Domain,
    facts: Vec<i64>,
    costs: Vec<f64>,
}

impl Problem {
    fn is_goal(&self, facts: &[i64]) -> bool {
        self.domain.goals()[0].iter().all(|want| want.holds(facts))
    }

    /// Visits every reachable state, with no pruning, packing or estimate.
    fn cheapest_by_exhaustion(&self) -> Option<f64> {
        let mut best = BTreeMap::from([(self.facts.clone(), 0.0)]);
        let mut pending = std::collections::VecDeque::from([self.facts.clone()]);
        while let Some(facts) = pending.pop_front() {
            for (rule, cost) in self.domain.steps().iter().zip(&self.costs).filter(|(_, cost)| **cost > 0.0) {
                let Some(next) = after(rule, &facts) else { continue };
                let total = best[&facts] + cost;
                if best.get(&next).is_none_or(|known| total < *known) {
                    best.insert(next.clone(), total);
                    pending.push_back(next);
                }
            }
        }
        best.into_iter().filter(|(facts, _)| self.is_goal(facts)).map(|(_, cost)| cost).min_by(f64::total_cmp)
    }
}

/// Four bools and two numbers. Steps that add are held within -6 to 6, so that exhaustion ends.
fn problems() -> impl Strategy<Value = Problem> {
    let compare = || prop::sample::select(vec![Eq, Ne, Lt, Le, Gt, Ge]);
    let condition = || {
        prop_oneof![
            4 => (0..4_usize, 0..2_i64).prop_map(|(fact, value)| when(fact, Eq, value)),
            1 => (0..4_usize, compare(), 0..2_i64).prop_map(|(fact, compare, value)| when(fact, compare, value)),
            4 => (4..6_usize, compare(), -5..6_i64).prop_map(|(fact, compare, value)| when(fact, compare, value)),
        ]
    };
    let effect = prop_oneof![
        4 => (0..4_usize, (0..2_i64).prop_map(Set)),
        1 => (4..6_usize, (-4..5_i64).prop_map(Set)),
        3 => (4..6_usize, (-3..4_i64).prop_map(Add)),
    ];
    let step = (prop::collection::vec(condition(), 0..3), prop::collection::vec(effect, 1..4), 0..20_u8).prop_map(
        |(mut needs, effects, quarters)| {
            let effects: Vec<_> = BTreeMap::from_iter(effects).into_iter().collect();
            for &(fact, change) in &effects {
                if let Add(amount) = change {
                    needs.push(if amount > 0 { when(fact, Le, 6 - amount) } else { when(fact, Ge, -6 - amount) });
                }
            }
            (rule(&needs, &effects), f64::from(quarters) / 4.0)
        },
    );
    let facts = [0..2_i64, 0..2, 0..2, 0..2, -3..4, -3..4];
    (facts, prop::collection::vec(step, 1..16), prop::collection::vec(condition(), 1..4)).prop_map(
        |(facts, steps, goal)| {
            let (rules, costs) = steps.into_iter().unzip();
            let domain = Domain::new(vec![Bool, Bool, Bool, Bool, Number, Number], rules, vec![goal]);
            Problem { domain, facts: facts.to_vec(), costs }
        },
    )
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn plans_work_and_cost_what_exhaustion_finds(problem in problems()) {
        let Problem { domain, facts, costs } = &problem;
        let progress = solve(domain, facts, costs);
        let Some(cheapest) = problem.cheapest_by_exhaustion() else {
            prop_assert_eq!(progress, Progress::Impossible);
            return Ok(());
        };
        let Progress::Found { steps, cost } = progress else { panic!("{progress:?}, but a plan costs {cheapest}") };
        prop_assert_eq!(cost, cheapest);
        prop_assert_eq!(steps.iter().map(|&step| costs[step as usize]).sum::<f64>(), cheapest);
        let end = steps.iter().try_fold(facts.clone(), |facts, &step| after(&domain.steps()[step as usize], &facts));
        prop_assert!(end.is_some_and(|facts| problem.is_goal(&facts)));
        prop_assert_eq!(domain.obstacles(0, facts, costs), []);
        prop_assert!(unserved(domain, 0).iter().all(|want| want.holds(facts)));
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_fast_search_finds_a_working_plan_whenever_there_is_one(problem in problems()) {
        let Problem { domain, facts, costs } = &problem;
        let progress = Search::start(domain, Aim::Fast, 0, facts, costs).run(domain, Bounds::of_states(u32::MAX, LIMIT), &mut fixed);
        let Progress::Found { steps, cost } = progress else {
            prop_assert_eq!((progress, problem.cheapest_by_exhaustion()), (Progress::Impossible, None));
            return Ok(());
        };
        prop_assert_eq!(steps.iter().map(|&step| costs[step as usize]).sum::<f64>(), cost);
        let end = steps.iter().try_fold(facts.clone(), |facts, &step| after(&domain.steps()[step as usize], &facts));
        prop_assert!(end.is_some_and(|facts| problem.is_goal(&facts)));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_search_saved_after_every_state_goes_the_same_way(problem in problems(), is_fast: bool) {
        let (Problem { domain, facts, costs }, aim) = (&problem, if is_fast { Aim::Fast } else { Aim::Cheapest });
        let mut unsaved = Search::start(domain, aim, 0, facts, costs);
        let at_once = unsaved.clone().run(domain, Bounds::of_states(u32::MAX, LIMIT), &mut fixed);
        let mut restored = unsaved.clone();
        for calls in 1.. {
            let bytes = postcard::to_stdvec(&restored).unwrap();
            prop_assert_eq!(&bytes, &postcard::to_stdvec(&unsaved).unwrap());
            restored = postcard::from_bytes(&bytes).unwrap();
            prop_assert!(restored.fits(domain));
            restored.resume(domain, aim);
            let progress = restored.run(domain, Bounds::of_states(1, LIMIT), &mut fixed);
            prop_assert_eq!(&progress, &unsaved.run(domain, Bounds::of_states(1, LIMIT), &mut fixed));
            prop_assert!(restored.expanded() <= calls);
            prop_assert_eq!(restored.work(), unsaved.work());
            if progress != Progress::Working {
                prop_assert_eq!(progress, at_once);
                break;
            }
        }
    }
}

/// Facts: gold, key, east door, west door. Each door takes gold and the only key.
fn two_doors() -> Domain {
    let open = |door| rule(&[when(0, Ge, 3), when(1, Eq, 1)], &[(0, Add(-3)), (1, Set(0)), (door, Set(1))]);
    let steps = vec![rule(&[], &[(0, Add(1))]), open(2), open(3)];
    Domain::new(vec![Number, Bool, Bool, Bool], steps, vec![vec![when(2, Eq, 1), when(3, Eq, 1)]])
}

#[test]
fn a_need_that_can_never_hold_ends_the_search_before_any_gathering() {
    let (domain, no_key, costs) = (two_doors(), [0; 4], [1.0; 3]);
    let mut search = Search::start(&domain, Aim::Cheapest, 0, &no_key, &costs);
    assert_eq!(search.run(&domain, Bounds::of_states(1, LIMIT), &mut fixed), Progress::Impossible);
    assert_eq!(search.expanded(), 0);
    assert_eq!(domain.obstacles(0, &no_key, &costs), [when(1, Eq, 1)]);
}

#[test]
fn an_endless_search_keeps_to_its_budget_and_stops_at_its_limit() {
    let domain = two_doors();
    let mut search = Search::start(&domain, Aim::Cheapest, 0, &[0, 1, 0, 0], &[1.0; 3]);
    assert_eq!(
        (search.run(&domain, Bounds::of_states(60, 100), &mut fixed), search.expanded()),
        (Progress::Working, 60)
    );
    assert_eq!(
        (search.run(&domain, Bounds::of_states(60, 100), &mut fixed), search.expanded()),
        (Progress::Limit, 100)
    );
}

#[test]
fn a_search_of_very_wide_states_stops_before_it_fills_the_memory() {
    let gather = (1..2000).map(|fact| rule(&[], &[(fact, Add(1))]));
    let needs: Vec<_> = (1..2000).map(|fact| when(fact, Ge, 5)).collect();
    let steps = gather.chain([rule(&needs, &[(0, Set(1))])]).collect();
    let domain = Domain::new(vec![Number; 2000], steps, vec![vec![when(0, Eq, 1)]]);
    let mut search = Search::start(&domain, Aim::Cheapest, 0, &[0; 2000], &[1.0; 2000]);
    assert_eq!(search.run(&domain, Bounds::of_states(10, LIMIT), &mut fixed), Progress::Limit);
}

#[test]
fn a_damaged_search_is_refused_or_runs_without_a_panic() {
    let domain = two_doors();
    let mut search = Search::start(&domain, Aim::Cheapest, 0, &[0, 1, 0, 0], &[1.0; 3]);
    search.run(&domain, Bounds::of_states(8, LIMIT), &mut fixed);
    let bytes = postcard::to_stdvec(&search).unwrap();
    let mut refused = 0;
    for (position, value) in (0..bytes.len()).flat_map(|position| [0, 1, 9, 0x7f, 0xff].map(|v| (position, v))) {
        let mut damaged = bytes.clone();
        damaged[position] = value;
        match postcard::from_bytes::<Search>(&damaged) {
            Ok(mut search) if search.fits(&domain) => {
                search.resume(&domain, Aim::Cheapest);
                search.run(&domain, Bounds::of_states(30, LIMIT), &mut fixed);
            }
            Ok(_) => refused += 1,
            Err(_) => {}
        }
    }
    assert!(refused > 0);
    assert!(!search.fits(&Domain::new(vec![Bool], vec![], vec![vec![]])));
}

#[test]
fn facts_and_steps_are_not_capped_at_64() {
    let steps = (1..300).map(|fact| rule(&[when(fact - 1, Eq, 1)], &[(fact - 1, Set(0)), (fact, Set(1))])).collect();
    let domain = Domain::new(vec![Bool; 300], steps, vec![vec![when(299, Eq, 1), when(63, Eq, 0)]]);
    let mut facts = [0; 300];
    facts[0] = 1;
    assert_eq!(solve(&domain, &facts, &[1.0; 299]), Progress::Found { steps: (0..299).collect(), cost: 299.0 });
}

#[test]
fn steps_without_a_proper_cost_are_left_out_and_ties_go_to_the_earlier_step() {
    let domain = Domain::new(vec![Bool], vec![rule(&[], &[(0, Set(1))]); 6], vec![vec![when(0, Eq, 1)]]);
    let costs = [0.0, -1.0, f64::NAN, f64::INFINITY, 2.0, 2.0];
    assert_eq!(solve(&domain, &[0], &costs), Progress::Found { steps: vec![4], cost: 2.0 });
    assert_eq!(domain.obstacles(0, &[0], &[0.0; 6]), [when(0, Eq, 1)]);
}

#[test]
fn a_number_that_cannot_get_there_is_an_obstacle() {
    let endless = rule(&[], &[(0, Add(1))]);
    let capped = rule(&[when(0, Lt, 9)], &[(0, Add(1))]);
    for (step, want) in [(&endless, when(0, Eq, 5)), (&endless, when(0, Lt, 7)), (&capped, when(0, Ge, 10))] {
        let domain = Domain::new(vec![Number], vec![step.clone()], vec![vec![want]]);
        assert_eq!(solve(&domain, &[7], &[1.0]), Progress::Impossible);
        assert_eq!(domain.obstacles(0, &[7], &[1.0]), [want]);
    }
}

#[test]
fn steps_that_wait_for_each_other_leave_the_goal_as_the_obstacle() {
    let steps = vec![rule(&[when(0, Eq, 1)], &[(1, Set(1))]), rule(&[when(1, Eq, 1)], &[(0, Set(1))])];
    let domain = Domain::new(vec![Bool; 2], steps, vec![vec![when(0, Eq, 1)], vec![when(0, Eq, 0), when(1, Eq, 1)]]);
    assert_eq!(domain.obstacles(0, &[0, 0], &[1.0; 2]), [when(0, Eq, 1)]);
    assert_eq!(unserved(&domain, 0), []);
    assert_eq!(unserved(&domain, 1), [when(0, Eq, 0)]);
}

#[test]
fn a_counter_that_nothing_reads_does_not_make_a_search_endless() {
    let flip = |to| rule(&[], &[(0, Set(to)), (1, Set(1 - to)), (2, Add(1))]);
    let goal = vec![when(0, Eq, 1), when(1, Eq, 1)];
    let domain = Domain::new(vec![Bool, Bool, Number], vec![flip(0), flip(1)], vec![goal]);
    assert_eq!(solve(&domain, &[0; 3], &[1.0; 2]), Progress::Impossible);
}

#[test]
fn numbers_stop_at_their_ends() {
    let domain = Domain::new(vec![Number], vec![rule(&[], &[(0, Add(i64::MAX))])], vec![vec![when(0, Eq, i64::MAX)]]);
    assert_eq!(solve(&domain, &[i64::MIN], &[1.0]), Progress::Found { steps: vec![0; 3], cost: 3.0 });
}
