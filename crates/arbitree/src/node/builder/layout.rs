//! Room in each agent for what a node keeps.

use super::Builder;
use crate::expr::Term;
use crate::node::program::{Location, Variable};
use crate::node::{Operands, Timer};
use crate::state::{Boxed, Place, Plain, Slot};
use crate::value::DataType;
use crate::{NodeId, Value};

/// What a memory starts as.
#[derive(Clone)]
pub(crate) struct FirstValue {
    pub value: Value,
    pub data_type: DataType,
    /// How many items it holds, if it is a list.
    pub max: usize,
}

impl Builder<'_> {
    /// Adds zeroed bytes to the agent's block, and gives their offset.
    pub fn reserve(&mut self, bytes: usize) -> u32 {
        let at = self.program.block.len();
        self.program.block.resize(at + bytes, 0);
        at as u32
    }

    pub fn place<T: Plain>(&mut self) -> Place<T> {
        self.places(1)
    }

    /// The first of an array.
    pub fn places<T: Plain>(&mut self, count: usize) -> Place<T> {
        Place::new(self.reserve(count * T::SIZE))
    }

    pub fn timer(&mut self) -> Timer {
        Timer(self.place())
    }

    /// Room for a value, which starts as its zero.
    pub fn slot(&mut self, data_type: &DataType) -> Slot {
        let kind = data_type.kind();
        if kind.is_numeric() {
            return Slot { kind, at: self.reserve(Slot::size(kind)) };
        }
        let values = &mut self.program.head.side_mut().values;
        values.push(data_type.zero());
        Slot { kind, at: values.len() as u32 - 1 }
    }

    /// Room in the side table for state of any type, and its index there.
    pub fn boxed(&mut self, first: Box<dyn Boxed>) -> u32 {
        let boxes = &mut self.program.head.side_mut().boxes;
        boxes.push(Some(first));
        boxes.len() as u32 - 1
    }

    /// A number that is another one in each tick, and is never zero.
    pub fn tick_count(&mut self) -> Place<u32> {
        let count = self.program.tick_count.unwrap_or_else(|| self.place());
        *self.program.tick_count.insert(count)
    }

    /// Adds a memory, and gives its index and what reads it. A handle finds it by its signature.
    pub fn variable(&mut self, signature: u64, name: &str, first: &FirstValue, owner: Option<NodeId>) -> (usize, Term) {
        let FirstValue { value, data_type, max } = first.clone();
        let slot = self.slot(&data_type);
        let variable = Variable { name: name.to_owned(), location: Location::Agent(slot), data_type, max, owner };
        variable.set(&mut self.program.head, &mut self.program.block, value.as_ref());
        let term = Term::stored(slot, &variable.data_type);
        (self.program.variables.push(signature, variable), term)
    }

    /// Values are used before another node is ticked, so all operands of the same types share their buffers.
    pub fn operands(&mut self, terms: &[Term]) -> Operands {
        let types: String = terms.iter().map(|term| format!("{};", term.data_type.shape())).collect();
        let buffers = &mut self.program.buffers;
        let first = *self.buffers.entry(types).or_insert_with(|| {
            buffers.extend(terms.iter().map(|term| term.data_type.zero()));
            buffers.len() - terms.len()
        });
        Operands { operands: terms.iter().map(|term| self.program.names.assembler.any(term)).collect(), first }
    }
}
