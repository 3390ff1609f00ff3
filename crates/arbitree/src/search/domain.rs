//! The steps and goals of one `plan` node, prepared once and shared by all its searches.

use super::packed::{Edit, Layout, Test};
use super::rules::{Condition, FactKind, Rule};

/// The facts, steps and goals of a planning problem.
#[derive(Clone, Debug)]
pub(crate) struct Domain {
    pub(super) kinds: Vec<FactKind>,
    steps: Vec<Rule>,
    goals: Vec<Vec<Condition>>,
    pub(super) layout: Layout,
    pub(super) packed_steps: Vec<PackedStep>,
    /// One test for each condition of each goal.
    pub(super) packed_goals: Vec<Vec<Test>>,
    /// For each fact, the steps that have an effect on it.
    pub(super) writers: Vec<Vec<usize>>,
    /// Its facts and steps, and their conditions and effects.
    size: u64,
    /// The pairs of a condition and a step that has an effect on its fact.
    pub(super) links: u64,
}

#[derive(Clone, Debug)]
pub(super) struct PackedStep {
    /// Held inline because it alone turns most steps down.
    first_test: Test,
    more_tests: Vec<Test>,
    pub(super) edits: Vec<Edit>,
    pub(super) cost_varies: bool,
}

impl PackedStep {
    fn new(rule: &Rule, layout: &Layout) -> Self {
        let mut tests = layout.tests(&rule.needs).into_iter();
        let first_test = tests.next().unwrap_or(Test::ALWAYS);
        Self {
            first_test,
            more_tests: tests.collect(),
            edits: layout.edits(&rule.effects),
            cost_varies: rule.cost_reads.is_some(),
        }
    }

    /// The words of a state that it tests or edits.
    pub(super) fn words(&self) -> impl Iterator<Item = usize> {
        let tested = self.more_tests.iter().chain([&self.first_test]).map(|test| test.word);
        tested.chain(self.edits.iter().map(|edit| edit.word))
    }

    pub(super) fn can_run(&self, state: &[i64]) -> bool {
        self.first_test.passes(state) && self.more_tests.iter().all(|test| test.passes(state))
    }
}

impl Domain {
    pub(crate) fn new(facts: Vec<FactKind>, steps: Vec<Rule>, goals: Vec<Vec<Condition>>) -> Self {
        let layout = Layout::new(&facts);
        let mut writers = vec![Vec::new(); facts.len()];
        for (step, rule) in steps.iter().enumerate() {
            for effect in &rule.effects {
                writers[effect.fact].push(step);
            }
        }
        let packed_steps = steps.iter().map(|rule| PackedStep::new(rule, &layout)).collect();
        let packed_goals = goals.iter().map(|goal| goal.iter().map(|want| layout.test(want)).collect()).collect();
        let conditions = || steps.iter().map(|rule| &rule.needs).chain(&goals).flatten();
        let size = (facts.len() + steps.len() + conditions().count() + writers.iter().flatten().count()) as u64;
        let links = conditions().map(|condition| writers[condition.fact].len() as u64).sum();
        Self { kinds: facts, steps, goals, layout, packed_steps, packed_goals, writers, size, links }
    }

    /// The work of testing its steps or its goals once, in the units of a [`Budget`](crate::Budget). Most tests end early.
    pub(crate) fn work_of_testing(&self) -> u64 {
        self.size / 2
    }

    /// The work of following its links, as to prepare a search or to make a relaxed plan. That takes several passes.
    pub(crate) fn work_of_analysis(&self) -> u64 {
        8 * self.size + self.links
    }

    pub(crate) fn steps(&self) -> &[Rule] {
        &self.steps
    }

    pub(crate) fn goals(&self) -> &[Vec<Condition>] {
        &self.goals
    }

    pub(crate) fn kinds(&self) -> &[FactKind] {
        &self.kinds
    }

    pub(crate) fn has_writer(&self, fact: usize) -> bool {
        !self.writers[fact].is_empty()
    }

    /// Whether any step might make a condition true.
    pub(crate) fn serves(&self, condition: Condition) -> bool {
        self.achievers(condition).next().is_some()
    }

    /// The steps that might turn `condition` from false to true.
    pub(super) fn achievers(&self, condition: Condition) -> impl Iterator<Item = usize> {
        self.writers[condition.fact].iter().copied().filter(move |&step| self.steps[step].may_bring_about(&condition))
    }
}
