//! Filling a list input, with no allocation once it has grown.

use super::storage::{PartsMut, Storage};
use crate::value::{DataType, RecordType};
use crate::{AccessError, Agent, Field, List, ListInput, Scalar, Type, Value, ValueRef};

impl<S: Storage> Agent<S> {
    /// Empties a list input, to be filled anew.
    #[inline]
    pub fn fill(&mut self, input: ListInput) -> ListWriter<'_> {
        let PartsMut(brain, head, ..) = self.0.parts_mut();
        let Some((_, entry)) = brain.0.input_slots.find(input.address) else { return ListWriter::nowhere() };
        ListWriter::new(entry.slot.value_mut(head), &entry.data_type, entry.layout == input.layout)
    }
}

/// Adds items to a list input. It comes from [`Agent::fill`]. If the brain lacks the list, it does nothing.
pub struct ListWriter<'a> {
    /// The list, and the type of its items.
    target: Option<(&'a mut List, &'a DataType)>,
    /// Whether the fields are as they were when the handle was made.
    has_same_layout: bool,
}

/// Sets the fields of one record in a list. It comes from [`ListWriter::add`].
pub struct ItemWriter<'a>(Option<(&'a mut [Value], &'a RecordType)>);

impl<'a> ListWriter<'a> {
    pub(crate) fn nowhere() -> Self {
        Self { target: None, has_same_layout: false }
    }

    #[inline]
    pub(crate) fn new(list: &'a mut Value, data_type: &'a DataType, has_same_layout: bool) -> Self {
        let list = list.list_mut();
        list.clear();
        Self { target: data_type.item().map(|item| (list, item)), has_same_layout }
    }

    /// Adds a record whose fields are false, zero or empty until they are set.
    #[inline]
    pub fn add(&mut self) -> ItemWriter<'_> {
        ItemWriter(match &mut self.target {
            Some((list, DataType::Record(record))) => Some((list.push(record.zero.as_ref()).fields_mut(), record)),
            _ => None,
        })
    }

    /// Adds a whole item, such as a number to a list of numbers.
    pub fn add_value(&mut self, item: ValueRef) -> Result<(), AccessError> {
        match &mut self.target {
            Some((list, data_type)) if data_type.admits(item) => drop(list.push(item)),
            Some((list, data_type)) => drop(list.push(data_type.check("item", item)?.as_ref())),
            None => {}
        }
        Ok(())
    }

    /// Adds a record with its fields in the order of their declaration. One that is missing or has another type is
    /// false, zero or empty. If an edit has changed the fields since the handle was made, nothing is added.
    ///
    /// It is for lists that a [`Registry`](crate::Registry) declares. A file can reorder its fields, so use
    /// [`Self::add`] there.
    #[inline]
    pub fn push(&mut self, fields: &[ValueRef]) {
        if self.has_same_layout
            && let ItemWriter(Some((values, record))) = self.add()
        {
            for ((value, data_type), given) in values.iter_mut().zip(&record.types).zip(fields) {
                if data_type.admits(*given) {
                    value.assign(*given);
                }
            }
        }
    }
}

impl ItemWriter<'_> {
    /// Sets a field, if the record has it.
    #[inline(always)]
    pub fn set<T: Scalar>(&mut self, field: Field<T>, value: T::Ref<'_>) -> &mut Self {
        if let Some((values, record)) = &mut self.0 {
            let (signature, hint) = (field.0.signature, field.0.index as usize);
            let search = || record.signatures.iter().position(|own| *own == signature);
            let index = if record.signatures.get(hint) == Some(&signature) { Some(hint) } else { search() };
            if let Some(index) =
                index.filter(|index| T::TYPE != Type::Text || record.types[*index].admits(value.into()))
            {
                values[index].assign(value.into());
            }
        }
        self
    }

    /// Like [`Self::set`], by name and of any type.
    pub fn set_named(&mut self, field: &str, value: ValueRef) -> Result<&mut Self, AccessError> {
        if let Some((values, record)) = &mut self.0 {
            let unknown = || AccessError::unknown("field", field, record.fields().map(|(name, _)| name));
            let index = record.position(field).ok_or_else(unknown)?;
            match &record.types[index] {
                data_type if data_type.admits(value) => values[index].assign(value),
                data_type => values[index] = data_type.check(field, value)?,
            }
        }
        Ok(self)
    }
}
