//! The columns that a tick of a crowd is given, each with the input or event that it goes to.

use arbitree::{Brain, Crowd, DVec2, DVec3, EventId, Id, Input, ListInput, Member, Shape, Type, ValueRef};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::column::Column;
use crate::errors::{OrRaise, input_error, unknown_among};
use crate::inputs::{check_room, declared_event};

pub(super) struct Feed {
    target: Target,
    column: Column,
}

enum Target {
    Bool(Input<bool>),
    Number(Input<f64>),
    Vec2(Input<DVec2>),
    Vec3(Input<DVec3>),
    Id(Input<Id>),
    Text(Input<String>),
    List(ListInput),
    Record(String),
    Event(EventId),
}

impl Feed {
    pub fn read_all(
        crowd: &mut Crowd,
        inputs: Option<&Bound<PyDict>>,
        events: Option<&Bound<PyDict>>,
    ) -> PyResult<Vec<Self>> {
        let (brain, size, mut feeds) = (crowd.brain().clone(), crowd.len(), Vec::new());
        for (name, values) in inputs.into_iter().flatten() {
            feeds.push(Self::input(&brain, name.extract()?, &values, size)?);
        }
        let mut queued = Vec::new();
        for (name, values) in events.into_iter().flatten() {
            let name: &str = name.extract()?;
            let column = Column::read(name, &values, &Shape::Value(Type::Bool), Some(size))?;
            if declared_event(&brain, name)?.queue {
                queued.resize(size, 0);
                for row in (0..size).filter(|row| column.plain(*row).is_some_and(ValueRef::bool)) {
                    queued[row] += 1;
                    check_room(values.py(), &crowd.agent(row), Some(row), name, queued[row])?;
                }
            }
            feeds.push(Self { target: Target::Event(brain.event(name).or_raise()?), column });
        }
        Ok(feeds)
    }

    fn input(brain: &Brain, name: &str, values: &Bound<PyAny>, size: usize) -> PyResult<Self> {
        let Some(declared) = brain.inputs().iter().find(|input| input.name == name) else {
            return Err(match brain.boards().iter().find(|board| name.split('.').next() == Some(&board.name)) {
                Some(_) => input_error(values.py(), name, "join a board, and give its inputs to `Board.begin_round`"),
                None => unknown_among(values.py(), "input", name, brain.inputs().iter().map(|input| &*input.name)),
            });
        };
        let target = match declared.shape.kind() {
            Type::Bool => brain.input(name).map(Target::Bool),
            Type::Number => brain.input(name).map(Target::Number),
            Type::Vec2 => brain.input(name).map(Target::Vec2),
            Type::Vec3 => brain.input(name).map(Target::Vec3),
            Type::Id => brain.input(name).map(Target::Id),
            Type::Text => brain.input(name).map(Target::Text),
            Type::List => brain.list_input(name).map(Target::List),
            _ => Ok(Target::Record(name.to_owned())),
        };
        Ok(Self { target: target.or_raise()?, column: Column::read(name, values, &declared.shape, Some(size))? })
    }

    #[inline]
    pub fn store(&self, agent: &mut Member, row: usize) {
        let value = self.column.plain(row).unwrap_or(ValueRef::Bool(false));
        match &self.target {
            Target::Bool(input) => agent.set(*input, value.bool()),
            Target::Number(input) => agent.set(*input, value.number()),
            Target::Vec2(input) => agent.set(*input, value.vec2()),
            Target::Vec3(input) => agent.set(*input, value.vec3()),
            Target::Id(input) => agent.set(*input, value.id()),
            Target::Text(input) => agent.set(*input, value.text()),
            Target::List(input) => self.column.fill_for(row, agent.fill(*input)),
            Target::Record(name) => {
                agent.set_named(name, self.column.value(row).as_ref()).expect("the column was checked against its type")
            }
            Target::Event(event) if value.bool() => agent.post(*event),
            Target::Event(_) => {}
        }
    }
}
