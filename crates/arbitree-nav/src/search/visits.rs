//! What a search knows of each node, kept between searches so that none has to allocate or clear it.

#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    cost: u64,
    parent: u32,
    search: u32,
}

/// Costs are whole numbers here, or the bits of an `f64` that is not negative, which sort the same way.
#[derive(Clone, Debug, Default)]
pub(super) struct Visits {
    nodes: Vec<Visit>,
    search: u32,
}

impl Visits {
    /// Forgets all visits, and makes room for `count` nodes.
    pub(super) fn reset(&mut self, count: usize) {
        if self.search == u32::MAX {
            self.nodes.fill(Visit::default());
            self.search = 0;
        }
        self.search += 1;
        if self.nodes.len() < count {
            self.nodes.resize(count, Visit::default());
        }
    }

    pub(super) fn cost(&self, node: usize) -> Option<u64> {
        let visit = &self.nodes[node];
        (visit.search == self.search).then_some(visit.cost)
    }

    /// Records the best way to `node` so far. A start is its own parent.
    pub(super) fn record(&mut self, node: usize, cost: u64, parent: usize) {
        self.nodes[node] = Visit { cost, parent: parent as u32, search: self.search };
    }

    pub(super) fn parent(&self, node: usize) -> usize {
        self.nodes[node].parent as usize
    }

    /// `node`, its parent, and so on back to the start.
    pub(super) fn trail(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| Some(self.parent(node)).filter(|&parent| parent != node))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_visits_stay_forgotten_when_the_search_number_wraps() {
        let mut visits = Visits::default();
        visits.reset(1);
        visits.record(0, 7, 0);
        visits.search = u32::MAX;
        visits.reset(1);
        assert_eq!(visits.cost(0), None);
    }
}
