//! Which steps can run in a state, and would change it.
//!
//! Steps are tested in groups of 64. A group is tested again only if a word that it looks at differs from the last
//! state, so a large domain costs about as much as the part of it that the search is in.

use super::domain::Domain;

#[derive(Clone, Debug)]
struct Group {
    /// The words of a state that its steps test or edit.
    words: Vec<usize>,
    /// A bit for each of its steps.
    useful: u64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Successors {
    groups: Vec<Group>,
    /// The state that the groups were last asked about. It is empty before the first.
    last: Vec<i64>,
}

impl Successors {
    /// `steps` are those worth trying, with their costs.
    pub(super) fn new(domain: &Domain, steps: &[(u32, f64)]) -> Self {
        let group = |steps: &[(u32, f64)]| {
            let mut words =
                Vec::from_iter(steps.iter().flat_map(|(step, _)| domain.packed_steps[*step as usize].words()));
            words.sort_unstable();
            words.dedup();
            Group { words, useful: 0 }
        };
        Self { groups: steps.chunks(64).map(group).collect(), last: Vec::new() }
    }

    /// Fills `positions` with the places among `steps` of those that are useful in `state`, in order.
    pub(super) fn find(&mut self, domain: &Domain, steps: &[(u32, f64)], state: &[i64], positions: &mut Vec<usize>) {
        positions.clear();
        for (index, (group, steps)) in self.groups.iter_mut().zip(steps.chunks(64)).enumerate() {
            if self.last.is_empty() || group.words.iter().any(|word| state[*word] != self.last[*word]) {
                group.useful = useful(domain, steps, state);
            }
            positions.extend(ones(group.useful).map(|bit| index * 64 + bit));
        }
        state.clone_into(&mut self.last);
    }
}

/// Whether a step can run is too irregular for the processor to predict, so the answers are gathered as bits, with no
/// branch on each.
fn useful(domain: &Domain, steps: &[(u32, f64)], state: &[i64]) -> u64 {
    let step = |bit: usize| &domain.packed_steps[steps[bit].0 as usize];
    let runnable = (0..steps.len()).fold(0, |bits, bit| bits | u64::from(step(bit).can_run(state)) << bit);
    ones(runnable).fold(0, |bits, bit| bits | u64::from(step(bit).edits.iter().any(|edit| edit.changes(state))) << bit)
}

/// The positions of the bits that are set.
fn ones(bits: u64) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
    rests.take_while(|bits| *bits != 0).map(|bits| bits.trailing_zeros() as usize)
}
