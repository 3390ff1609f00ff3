//! What the game writes to a board. Members see it from the next [`Board::begin_round`] on.

use std::mem;
use std::sync::Arc;

use serde_json::Value as Json;

use super::Board;
use crate::handle::Role;
use crate::node::brain::{address, field_handle, list_input, position};
use crate::state::board::{BoardState, Change};
use crate::value::json::flatten;
use crate::{AccessError, Field, Input, ListInput, ListWriter, Scalar, Value, ValueRef};

impl Board {
    /// The handle of an input, by its name without the board's.
    pub fn input<T: Scalar>(&self, name: &str) -> Result<Input<T>, AccessError> {
        address(&self.declaration().inputs, Role::Input, "input", name, T::TYPE).map(Input::new)
    }

    /// The handle of an input that is a list.
    pub fn list_input(&self, name: &str) -> Result<ListInput, AccessError> {
        list_input(&self.declaration().inputs, name)
    }

    /// The handle of a field of the records in a list input.
    pub fn field<T: Scalar>(&self, list: ListInput, name: &str) -> Result<Field<T>, AccessError> {
        field_handle(self.layout.values.find(list.address).map(|(_, list)| &list.data_type), name)
    }

    /// Sets an input, as [`Agent::set`](crate::Agent::set) does.
    pub fn set<T: Scalar>(&mut self, input: Input<T>, value: T::Ref<'_>) {
        if let Some((index, _)) =
            self.layout.values.find(input.0).filter(|(_, input)| input.data_type.admits(value.into()))
        {
            overwrite(&mut self.state, &mut self.spare, index).assign(value.into());
        }
    }

    /// Empties a list input, to be filled anew. It is stored once, however many members there are.
    pub fn fill(&mut self, input: ListInput) -> ListWriter<'_> {
        let Some((index, list)) = self.layout.values.find(input.address) else { return ListWriter::nowhere() };
        let has_same_layout = list.layout == input.layout;
        ListWriter::new(overwrite(&mut self.state, &mut self.spare, index), &list.data_type, has_same_layout)
    }

    /// Like [`Self::set`], by name and of any type.
    pub fn set_named(&mut self, input: &str, value: ValueRef) -> Result<(), AccessError> {
        let index = self.index(input, true)?;
        let value = self.layout.values[index].data_type.check(input, value)?;
        self.store(index, value);
        Ok(())
    }

    /// Sets the inputs that an object names, nested or with dots. If any is unknown or ill-typed, none is set.
    pub fn set_inputs(&mut self, inputs: &Json) -> Result<(), AccessError> {
        self.read_inputs(inputs)?.into_iter().for_each(|(index, value)| self.store(index, value));
        Ok(())
    }

    /// Whether [`Self::set_inputs`] would accept this JSON.
    pub fn check_inputs(&self, inputs: &Json) -> Result<(), AccessError> {
        self.read_inputs(inputs).map(drop)
    }

    /// Changes a memory from outside.
    pub fn set_memory(&mut self, name: &str, value: &Json) -> Result<(), AccessError> {
        let index = self.index(name, false)?;
        let value = self.layout.values[index].data_type.read(name, value)?;
        self.layout.apply(Arc::make_mut(&mut self.state), index, Change::Set, value.as_ref());
        Ok(())
    }

    pub(crate) fn store(&mut self, index: usize, value: Value) {
        Arc::make_mut(&mut self.state).values[index] = Arc::new(value);
    }

    fn index(&self, name: &str, is_input: bool) -> Result<usize, AccessError> {
        let declared = self.declaration();
        if is_input { position(&declared.inputs, "input", name) } else { position(&declared.memory, "memory", name) }?;
        Ok(self.layout.position(name).unwrap_or_default())
    }

    fn read_inputs(&self, inputs: &Json) -> Result<Vec<(usize, Value)>, AccessError> {
        let mut given = Vec::new();
        if !inputs.is_null() {
            let known = || self.declaration().inputs.iter().map(|input| input.name.as_str()).collect();
            flatten(if inputs.is_object() { "" } else { "inputs" }, inputs, "input", &known, &mut |name, json| {
                let index = self.layout.position(name).filter(|index| self.layout.values[*index].is_input)?;
                Some(self.layout.values[index].data_type.read(name, json).map(|value| given.push((index, value))))
            })?;
        }
        Ok(given)
    }
}

/// A value that is about to be written whole. While members read the present one, a former copy takes its place.
fn overwrite<'b>(state: &'b mut Arc<BoardState>, spare: &mut [Arc<Value>], index: usize) -> &'b mut Value {
    let value = &mut Arc::make_mut(state).values[index];
    if Arc::get_mut(value).is_none() {
        mem::swap(value, &mut spare[index]);
    }
    Arc::make_mut(value)
}
