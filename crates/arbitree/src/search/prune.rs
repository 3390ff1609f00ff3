//! What can be told without searching: which steps can ever run, which can help, and what stands in a goal's way.

use super::domain::Domain;
use super::rules::{Compare, Condition, FactKind, Ways, is_usable};

/// The part of a domain that a cheapest plan for one goal can involve.
pub(super) struct Relevant {
    pub(super) steps: Vec<bool>,
    pub(super) facts: Vec<bool>,
}

/// What could come to pass if no step ever undid anything. What is out of reach even then is out of reach for good.
pub(super) struct Reach<'a> {
    domain: &'a Domain,
    facts: &'a [i64],
    may_run: Vec<bool>,
}

impl<'a> Reach<'a> {
    pub(super) fn new(domain: &'a Domain, facts: &'a [i64], costs: &[f64]) -> Self {
        let steps = domain.steps();
        let mut unmet_counts = vec![0_usize; steps.len()];
        let mut unmet_by_fact: Vec<Vec<(usize, Condition)>> = vec![Vec::new(); facts.len()];
        let mut ready = Vec::with_capacity(steps.len());
        for (step, rule) in steps.iter().enumerate().filter(|(step, _)| is_usable(costs[*step])) {
            for part in rule.needs.iter().flat_map(|need| domain.parts(*need)).filter(|part| !part.holds(facts)) {
                unmet_counts[step] += 1;
                unmet_by_fact[part.fact].push((step, part));
            }
            if unmet_counts[step] == 0 {
                ready.push(step);
            }
        }

        let mut may_run = vec![false; steps.len()];
        while let Some(step) = ready.pop() {
            may_run[step] = true;
            for effect in &steps[step].effects {
                let met = unmet_by_fact[effect.fact].extract_if(.., |(_, part)| steps[step].may_bring_about(part));
                for (waiting, _) in met {
                    unmet_counts[waiting] -= 1;
                    if unmet_counts[waiting] == 0 {
                        ready.push(waiting);
                    }
                }
            }
        }
        Self { domain, facts, may_run }
    }

    /// A part of `condition` that can never hold, if there is one.
    pub(super) fn blocked_part(&self, condition: Condition) -> Option<Condition> {
        let is_blocked =
            |part: &Condition| !part.holds(self.facts) && !self.domain.achievers(*part).any(|step| self.may_run[step]);
        self.domain.parts(condition).find(is_blocked)
    }

    /// Works back from a goal. A step that moves no fact in a way that the goal or another relevant step wants can be
    /// struck from any plan, so it is in no cheapest one.
    pub(super) fn relevant_to(&self, goal: usize) -> Relevant {
        let domain = self.domain;
        let mut wanted = vec![Ways::default(); domain.kinds.len()];
        let mut relevant = Relevant { steps: vec![false; self.may_run.len()], facts: vec![false; wanted.len()] };
        let demand = |condition: &Condition| (condition.fact, condition.ways(domain.kinds[condition.fact]));
        let mut pending: Vec<(usize, Ways)> = domain.goals()[goal].iter().map(demand).collect();
        while let Some((fact, ways)) = pending.pop() {
            relevant.facts[fact] = true;
            let (kind, ways) = (domain.kinds[fact], wanted[fact].union(ways));
            if std::mem::replace(&mut wanted[fact], ways) == ways {
                continue;
            }
            for &step in &domain.writers[fact] {
                let rule = &domain.steps()[step];
                if self.may_run[step]
                    && !relevant.steps[step]
                    && rule.change_of(fact).is_some_and(|change| change.ways(kind).overlaps(ways))
                {
                    relevant.steps[step] = true;
                    pending.extend(rule.needs.iter().map(demand));
                    // Any change of a fact that a cost reads may make the step cheaper.
                    pending.extend(rule.cost_reads.iter().flatten().map(|fact| (*fact, Ways::BOTH)));
                }
            }
        }
        relevant
    }
}

impl Domain {
    /// Why a goal has no plan: the conditions, of the goal or of the steps towards it, that no usable step brings about.
    ///
    /// If the steps only wait for each other, these are the goal's own conditions that are out of reach. There are none
    /// if each condition could be met, but not all together.
    pub(crate) fn obstacles(&self, goal: usize, facts: &[i64], costs: &[f64]) -> Vec<Condition> {
        let reach = Reach::new(self, facts, costs);
        let mut roots = Vec::new();
        let mut visited = vec![false; costs.len()];
        let mut pending: Vec<Condition> = self.goals()[goal].iter().rev().copied().collect();
        while let Some(condition) = pending.pop() {
            let Some(part) = reach.blocked_part(condition) else { continue };
            let mut achievers = self.achievers(part).filter(|&step| is_usable(costs[step])).peekable();
            if achievers.peek().is_none() && !roots.contains(&condition) {
                roots.push(condition);
            }
            for step in achievers {
                if !std::mem::replace(&mut visited[step], true) {
                    pending.extend(self.steps()[step].needs.iter().rev());
                }
            }
        }
        if roots.is_empty() {
            roots.extend(self.goals()[goal].iter().filter(|want| reach.blocked_part(**want).is_some()));
        }
        roots
    }

    /// A condition and what it implies: a number that only grows from 7 is never `<= 5`, so it is never `== 5`.
    fn parts(&self, condition: Condition) -> impl Iterator<Item = Condition> {
        let is_exact_number = condition.compare == Compare::Eq && self.kinds[condition.fact] == FactKind::Number;
        [condition.compare, Compare::Le, Compare::Ge]
            .into_iter()
            .take(if is_exact_number { 3 } else { 1 })
            .map(move |compare| Condition { compare, ..condition })
    }
}
