//! States as a few words: 64 bools to a word, and a word for each number.
//!
//! Conditions and effects of both kinds of fact take one form each, so the inner loop of a search never asks which
//! kind it has, and all the bools of a word are tested or changed at once.

use super::rules::{Change, Compare, Condition, Effect, FactKind};

/// The mask of a number, which has a word to itself.
const WHOLE_WORD: i64 = -1;

/// Where each fact lies in a state.
#[derive(Clone, Debug)]
pub(super) struct Layout {
    places: Vec<Place>,
    /// Words in a state; at least one.
    pub(super) width: usize,
}

#[derive(Clone, Copy, Debug)]
struct Place {
    word: usize,
    mask: i64,
}

impl Place {
    fn encode(self, value: i64) -> i64 {
        if self.mask == WHOLE_WORD { value } else { self.mask * i64::from(value != 0) }
    }
}

/// The facts at one point of a plan.
#[derive(Clone, Copy)]
pub(crate) struct State<'a> {
    layout: &'a Layout,
    words: &'a [i64],
}

impl State<'_> {
    pub(crate) fn fact(self, fact: usize) -> i64 {
        let Place { word, mask } = self.layout.places[fact];
        if mask == WHOLE_WORD { self.words[word] } else { i64::from(self.words[word] & mask != 0) }
    }
}

impl Layout {
    pub(super) fn view<'a>(&'a self, words: &'a [i64]) -> State<'a> {
        State { layout: self, words }
    }

    pub(super) fn new(kinds: &[FactKind]) -> Self {
        let mut width = kinds.iter().filter(|kind| **kind == FactKind::Bool).count().div_ceil(64);
        let mut bools = 0;
        let mut places = Vec::with_capacity(kinds.len());
        for kind in kinds {
            if *kind == FactKind::Bool {
                places.push(Place { word: bools / 64, mask: 1 << (bools % 64) });
                bools += 1;
            } else {
                places.push(Place { word: width, mask: WHOLE_WORD });
                width += 1;
            }
        }
        Self { places, width: width.max(1) }
    }

    pub(super) fn pack(&self, values: impl IntoIterator<Item = i64>) -> Vec<i64> {
        let mut state = vec![0; self.width];
        for (place, value) in self.places.iter().zip(values) {
            state[place.word] |= place.encode(value);
        }
        state
    }

    /// A mask over a state that keeps the chosen facts.
    pub(super) fn mask(&self, chosen: &[bool]) -> Vec<i64> {
        self.pack(chosen.iter().map(|&keep| if keep { WHOLE_WORD } else { 0 }))
    }

    pub(super) fn test(&self, condition: &Condition) -> Test {
        let Place { word, mask } = self.places[condition.fact];
        if mask != WHOLE_WORD {
            return match (condition.accepts(0), condition.accepts(1)) {
                (true, true) => Test::ALWAYS,
                (false, false) => Test::NEVER,
                (_, set) => Test { word, mask, least: if set { mask } else { 0 }, span: 0 },
            };
        }
        if condition.compare == Compare::Ne {
            return Test { word, mask, least: condition.value.wrapping_add(1), span: u64::MAX - 1 };
        }
        match condition.bounds() {
            (least, greatest) if least > greatest => Test::NEVER,
            (least, greatest) => Test { word, mask, least: least as i64, span: (greatest - least) as u64 },
        }
    }

    /// The conditions as few tests.
    pub(super) fn tests(&self, conditions: &[Condition]) -> Vec<Test> {
        let mut tests: Vec<Test> = conditions.iter().map(|condition| self.test(condition)).collect();
        tests.sort_by_key(|test| test.word);
        tests.dedup_by(|next, joined| {
            let joins = next.word == joined.word && next.mask != 0 && joined.mask != 0 && next.mask & joined.mask == 0;
            if joins {
                joined.mask |= next.mask;
                joined.least |= next.least;
            }
            joins
        });
        tests
    }

    /// The effects as one edit for each word that they touch.
    pub(super) fn edits(&self, effects: &[Effect]) -> Vec<Edit> {
        let edit = |effect: &Effect| {
            let place = self.places[effect.fact];
            match effect.change {
                Change::Set(value) => Edit { word: place.word, keep: !place.mask, add: place.encode(value) },
                Change::Add(amount) => Edit { word: place.word, keep: WHOLE_WORD, add: amount },
            }
        };
        let mut edits: Vec<Edit> = effects.iter().map(edit).collect();
        edits.sort_by_key(|edit| edit.word);
        edits.dedup_by(|next, joined| {
            let joins = next.word == joined.word;
            if joins {
                joined.keep &= next.keep;
                joined.add |= next.add;
            }
            joins
        });
        edits
    }
}

/// Passes if the masked word lies in `least ..= least + span`, a range that may wrap round.
#[derive(Clone, Copy, Debug)]
pub(super) struct Test {
    pub(super) word: usize,
    mask: i64,
    least: i64,
    span: u64,
}

impl Test {
    pub(super) const ALWAYS: Test = Test { word: 0, mask: 0, least: 0, span: 0 };
    const NEVER: Test = Test { word: 0, mask: 0, least: 1, span: 0 };

    fn offset(&self, state: &[i64]) -> u64 {
        (state[self.word] & self.mask).wrapping_sub(self.least) as u64
    }

    pub(super) fn passes(&self, state: &[i64]) -> bool {
        self.offset(state) <= self.span
    }

    /// How far a number has to move, at least, to pass; zero exactly when the test passes.
    pub(super) fn gap(&self, state: &[i64]) -> u64 {
        let offset = self.offset(state);
        offset.saturating_sub(self.span).min(offset.wrapping_neg())
    }
}

/// Clears the bits of a word that are not kept, then adds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edit {
    pub(super) word: usize,
    keep: i64,
    add: i64,
}

impl Edit {
    pub(super) fn changes(&self, state: &[i64]) -> bool {
        (state[self.word] & self.keep).saturating_add(self.add) != state[self.word]
    }

    /// Applies this, and forgets what it did to facts outside the mask `watched`.
    pub(super) fn apply(&self, state: &mut [i64], watched: &[i64]) {
        let word = &mut state[self.word];
        *word = (*word & self.keep).saturating_add(self.add) & watched[self.word];
    }
}
