//! Inputs and memory by name and as JSON.

use serde_json::Value as Json;

use super::state::{Head, List, Slot};
use crate::expr::Name;
use crate::program::{InputPlace, Program};
use crate::{AccessError, Brain, Input, ValueRef};

impl Program {
    #[inline(always)]
    pub(crate) fn slot_of<T>(&self, input: Input<T>) -> Slot {
        match self.input_places[input.index as usize] {
            InputPlace::Value(slot) => slot,
            InputPlace::List(..) => panic!("the handle belongs to another brain"),
        }
    }
}

/// An agent's state, to be read.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub program: &'a Program,
    pub head: &'a Head,
    pub block: &'a [u8],
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn value(self, slot: Slot) -> ValueRef<'a> {
        slot.get(self.head, self.block)
    }

    pub fn get(self, name: &str) -> Option<ValueRef<'a>> {
        match self.program.names.get(name)? {
            Name::Input(slot) | Name::Memory(_, slot) | Name::Event { now: slot, .. } => Some(self.value(*slot)),
            Name::Param(value) => Some(value.as_ref()),
            Name::List(..) | Name::Definition(_) | Name::Broken => None,
        }
    }

    /// Each record of a list, as its fields by name.
    pub fn records(
        self,
        list: u32,
        columns: &'a [(String, Slot)],
    ) -> impl Iterator<Item = impl Iterator<Item = (&'a str, ValueRef<'a>)>> {
        let list = &self.head.side().lists[list as usize];
        (0..list.len)
            .map(move |item| columns.iter().map(move |(name, column)| (name.as_str(), list.get(item, *column))))
    }

    pub fn inputs_json(self) -> Json {
        let value = |place: &'a InputPlace| match place {
            InputPlace::Value(slot) => self.value(*slot).to_json(),
            InputPlace::List(list, columns) => self
                .records(*list, columns)
                .map(|record| record.map(|(name, value)| (name, value.to_json())).collect::<Json>())
                .collect(),
        };
        let inputs = self.program.inputs.iter().zip(&self.program.input_places);
        inputs.map(|(input, place)| (input.name.as_str(), value(place))).collect()
    }

    pub fn memory_json(self) -> Json {
        let variables = self.program.variables.iter().take(self.program.memory.len());
        variables.map(|variable| (variable.name.as_str(), self.value(variable.slot).to_json())).collect()
    }
}

/// Adds records to a list input. It comes from [`Agent::fill`](crate::Agent::fill).
pub struct ListWriter<'a> {
    pub(super) list: &'a mut List,
    pub(super) columns: &'a [(String, Slot)],
}

impl ListWriter<'_> {
    /// Adds one record, with its fields in the order of their declaration. One that is missing or has another
    /// type is false, zero or empty.
    #[inline]
    pub fn push(&mut self, fields: &[ValueRef]) {
        self.list.push(self.columns, fields);
    }
}

/// One input's new value, already checked.
pub(crate) enum Given<'a> {
    Value(Slot, ValueRef<'a>),
    List(u32, &'a [(String, Slot)], Vec<Vec<ValueRef<'a>>>),
}

impl Given<'_> {
    pub fn store(&self, head: &mut Head, block: &mut [u8]) {
        match self {
            Self::Value(slot, value) => slot.set(head, block, *value),
            Self::List(list, columns, records) => {
                let list = &mut head.side_mut().lists[*list as usize];
                list.len = 0;
                records.iter().for_each(|record| list.push(columns, record));
            }
        }
    }
}

/// Walks nested objects, joining their keys with dots, down to the names that `take` knows.
///
/// `take` answers `None` for a name that it does not know, and `known` lists those that it does.
fn flatten<'a>(
    prefix: &str,
    json: &'a Json,
    what: &str,
    known: &dyn Fn() -> Vec<&'a str>,
    take: &mut impl FnMut(&str, &'a Json) -> Option<Result<(), AccessError>>,
) -> Result<(), AccessError> {
    let Json::Object(members) = json else { return Err(AccessError::new(prefix, "expected an object")) };
    for (key, value) in members {
        let joined;
        let name = if prefix.is_empty() {
            key
        } else {
            joined = format!("{prefix}.{key}");
            &joined
        };
        let is_group =
            || known().iter().any(|known| known.strip_prefix(name).is_some_and(|rest| rest.starts_with('.')));
        match take(name, value) {
            Some(Ok(())) => {}
            Some(Err(error)) if !(value.is_object() && is_group()) => return Err(error),
            None if !is_group() => return Err(AccessError::unknown(what, name, known())),
            _ => flatten(name, value, what, known, take)?,
        }
    }
    Ok(())
}

fn record<'a>(json: &'a Json, columns: &'a [(String, Slot)]) -> Result<Vec<ValueRef<'a>>, AccessError> {
    let mut fields: Vec<ValueRef> = columns.iter().map(|(_, column)| ValueRef::zero(column.kind)).collect();
    flatten("", json, "field", &|| columns.iter().map(|(name, _)| name.as_str()).collect(), &mut |name, value| {
        let index = columns.iter().position(|(field, _)| field == name)?;
        let value = ValueRef::from_json(value, columns[index].1.kind).map_err(|cause| AccessError::new(name, cause));
        Some(value.map(|value| fields[index] = value))
    })?;
    Ok(fields)
}

fn list<'a>(name: &str, json: &'a Json, columns: &'a [(String, Slot)]) -> Result<Vec<Vec<ValueRef<'a>>>, AccessError> {
    let items = json.as_array().ok_or_else(|| AccessError::new(name, "expected a list of records"))?;
    let within = |index: usize, error: AccessError| {
        AccessError::new(format!("{name}[{index}].{}", error.name).trim_end_matches('.'), error.message)
    };
    items.iter().enumerate().map(|(index, item)| record(item, columns).map_err(|error| within(index, error))).collect()
}

/// Checks nested or dotted JSON against a brain's inputs. `null` gives nothing.
pub(crate) fn read<'a>(program: &'a Program, json: &'a Json) -> Result<Vec<Given<'a>>, AccessError> {
    let mut given = Vec::new();
    match json {
        Json::Null => return Ok(given),
        Json::Object(_) => {}
        _ => return Err(AccessError::new("inputs", "expected an object")),
    }
    let known = || program.inputs.iter().map(|input| input.name.as_str()).collect();
    flatten("", json, "input", &known, &mut |name, json| {
        let value = match program.names.get(name)? {
            Name::Input(slot) => ValueRef::from_json(json, slot.kind)
                .map(|value| Given::Value(*slot, value))
                .map_err(|cause| AccessError::new(name, cause)),
            Name::List(index, columns) => {
                list(name, json, columns).map(|records| Given::List(*index, columns, records))
            }
            _ => return None,
        };
        Some(value.map(|value| given.push(value)))
    })?;
    Ok(given)
}

impl Brain {
    /// Whether [`Agent::set_inputs`](crate::Agent::set_inputs) would accept this JSON.
    pub fn check_inputs(&self, inputs: &Json) -> Result<(), AccessError> {
        read(&self.0, inputs).map(drop)
    }
}
