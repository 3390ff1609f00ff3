//! Room in each agent for what a node keeps.

use super::Builder;
use crate::expr::Term;
use crate::node::program::{Location, Variable};
use crate::node::{Operands, Timer};
use crate::state::{Boxed, Place, Plain, Slot};
use crate::value::DataType;
use crate::{NodeId, Value, ValueRef, limits};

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

    /// Counts a copy of a record or a list against the limit, and says whether it may be made.
    pub fn may_copy(&mut self, value: ValueRef) -> bool {
        !matches!(value, ValueRef::Record(_) | ValueRef::List(_)) || (!self.overflowed && self.may_take(value.bytes()))
    }

    pub(super) fn may_take(&mut self, bytes: u64) -> bool {
        self.record_bytes += bytes;
        if self.record_bytes > limits::RECORD_BYTES && !std::mem::replace(&mut self.overflowed, true) {
            let json = self.current.map_or(&self.files[self.file], |node| self.written[node as usize].json);
            let message = format!("records and lists take more than the limit of {} bytes", limits::RECORD_BYTES);
            self.error(json.head(), message, "use fewer or smaller records; a field that is left out counts too");
        }
        self.record_bytes <= limits::RECORD_BYTES
    }

    /// The zero of a type or, past the limit, something cheap in its place.
    pub fn zero(&mut self, data_type: &DataType) -> Value {
        if self.may_copy(data_type.blank()) { data_type.zero() } else { Value::zero(data_type.kind()) }
    }

    /// Room for a value, which starts as its zero.
    pub fn slot(&mut self, data_type: &DataType) -> Slot {
        let kind = data_type.kind();
        if kind.is_numeric() {
            return Slot { kind, at: self.reserve(Slot::size(kind)) };
        }
        let (zero, values) = (self.zero(data_type), &mut self.program.head.side_mut().values);
        values.push(zero);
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
        let (value, data_type, max) = (&first.value, first.data_type.clone(), first.max);
        let slot = self.slot(&data_type);
        let variable = Variable { name: name.to_owned(), location: Location::Agent(slot), data_type, max, owner };
        if self.may_copy(value.as_ref()) {
            variable.set(&mut self.program.head, &mut self.program.block, value.as_ref());
        }
        let term = Term::stored(slot, &variable.data_type);
        (self.program.variables.push(signature, variable), term)
    }

    /// Values are used before another node is ticked, so all operands of the same types share their buffers.
    pub fn operands(&mut self, terms: &[Term]) -> Operands {
        let types: String = terms.iter().map(|term| format!("{};", term.data_type.shape())).collect();
        let first = self.buffers.get(&types).copied().unwrap_or_else(|| {
            let zeros: Vec<Value> = terms.iter().map(|term| self.zero(&term.data_type)).collect();
            self.buffers.insert(types, self.program.buffers.len());
            self.program.buffers.extend(zeros);
            self.program.buffers.len() - terms.len()
        });
        Operands { operands: terms.iter().map(|term| self.program.names.assembler.any(term)).collect(), first }
    }
}
