//! The words of a planning problem. Every fact is an `i64`; a bool is 0 or 1.

/// What a search is given as the cost of a step whose cost depends on the state. It is as good as zero, and far enough
/// from that for arithmetic on it to stay quick.
pub(crate) const LEAST_COST: f64 = 1e-200;

/// A step is left out where its cost is not.
pub(crate) fn is_usable(cost: f64) -> bool {
    cost.is_finite() && cost > 0.0
}

/// Which plan a search looks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Aim {
    Cheapest,
    /// Any, as soon as possible.
    Fast,
}

/// What a fact can hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FactKind {
    Bool,
    Number,
}

/// How a [`Condition`] compares its fact with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Compare {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

/// Something that a step needs or a goal wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Condition {
    pub(crate) fact: usize,
    pub(crate) compare: Compare,
    pub(crate) value: i64,
}

impl Condition {
    pub(crate) fn holds(&self, facts: &[i64]) -> bool {
        self.accepts(facts[self.fact])
    }

    pub(super) fn accepts(&self, value: i64) -> bool {
        match self.compare {
            Compare::Eq => value == self.value,
            Compare::Ne => value != self.value,
            Compare::Lt => value < self.value,
            Compare::Le => value <= self.value,
            Compare::Gt => value > self.value,
            Compare::Ge => value >= self.value,
        }
    }

    /// The least and the greatest value that this may accept. They are crossed if it accepts none.
    pub(super) fn bounds(&self) -> (i128, i128) {
        let (least, greatest, value) = (i128::from(i64::MIN), i128::from(i64::MAX), i128::from(self.value));
        match self.compare {
            Compare::Eq => (value, value),
            Compare::Ne => (least, greatest),
            Compare::Lt => (least, value - 1),
            Compare::Le => (least, value),
            Compare::Gt => (value + 1, greatest),
            Compare::Ge => (value, greatest),
        }
    }

    /// The ways in which the fact may have to move for this to come true.
    pub(super) fn ways(&self, kind: FactKind) -> Ways {
        match (kind, self.compare) {
            (FactKind::Bool, _) => Ways { up: self.accepts(1), down: self.accepts(0) },
            (FactKind::Number, Compare::Eq | Compare::Ne) => Ways { up: true, down: true },
            (FactKind::Number, Compare::Gt | Compare::Ge) => Ways { up: true, down: false },
            (FactKind::Number, Compare::Lt | Compare::Le) => Ways { up: false, down: true },
        }
    }
}

/// What an [`Effect`] does to its fact. A bool is only ever set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Change {
    Set(i64),
    Add(i64),
}

impl Change {
    pub(crate) fn apply(self, value: i64) -> i64 {
        match self {
            Change::Set(new) => new,
            Change::Add(amount) => value.saturating_add(amount),
        }
    }

    /// The ways in which this may move a fact.
    pub(super) fn ways(self, kind: FactKind) -> Ways {
        match (self, kind) {
            (Change::Set(_), FactKind::Number) => Ways { up: true, down: true },
            (Change::Set(value), FactKind::Bool) => Ways { up: value != 0, down: value == 0 },
            (Change::Add(amount), _) => Ways { up: amount > 0, down: amount < 0 },
        }
    }
}

/// A change that a step is expected to bring.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Effect {
    pub(crate) fact: usize,
    pub(crate) change: Change,
}

/// A step as the search sees it. It has at most one effect on each fact.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rule {
    pub(crate) needs: Vec<Condition>,
    pub(crate) effects: Vec<Effect>,
    /// The facts that its cost reads, if that depends on the state.
    pub(crate) cost_reads: Option<Vec<usize>>,
}

impl Rule {
    pub(super) fn change_of(&self, fact: usize) -> Option<Change> {
        self.effects.iter().find(|effect| effect.fact == fact).map(|effect| effect.change)
    }

    /// Whether `condition` might be false before this step and true after it.
    pub(super) fn may_bring_about(&self, condition: &Condition) -> bool {
        let amount = match self.change_of(condition.fact) {
            None | Some(Change::Add(0)) => return false,
            Some(Change::Set(value)) => return condition.accepts(value),
            Some(Change::Add(amount)) => i128::from(amount),
        };
        if condition.compare == Compare::Ne {
            return true;
        }
        // The step's own needs bound its reach: one that needs `wood < 5` and adds 1 never gives `wood >= 10`.
        let (mut from, mut to) = (i128::from(i64::MIN), i128::from(i64::MAX));
        for (least, greatest) in self.needs.iter().filter(|need| need.fact == condition.fact).map(Condition::bounds) {
            (from, to) = (from.max(least), to.min(greatest));
        }
        let (least, greatest) = condition.bounds();
        if amount > 0 { from < least && to + amount >= least } else { to > greatest && from + amount <= greatest }
    }
}

/// Directions in which a fact can move. For a bool, up is towards true.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Ways {
    pub(super) up: bool,
    pub(super) down: bool,
}

impl Ways {
    pub(super) const BOTH: Ways = Ways { up: true, down: true };

    pub(super) fn overlaps(self, other: Ways) -> bool {
        (self.up && other.up) || (self.down && other.down)
    }

    pub(super) fn union(self, other: Ways) -> Ways {
        Ways { up: self.up || other.up, down: self.down || other.down }
    }
}
