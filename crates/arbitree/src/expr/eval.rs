//! Evaluates any expression, and interprets the parts that are no arithmetic.

use std::borrow::Cow;

use glam::DVec3;
use rand::RngExt;

use super::term::Fold;
use super::{Binder, Condition, Form, Frame, Game, Number, Op, Term, execute};
use crate::state::clock::to_microsecond;
use crate::state::{Block, Generator, Head, Side, Slot};
use crate::{Type, Value, ValueRef, limits};

/// The item that a binder stands for now, and those of the loops around it.
#[derive(Clone, Copy)]
struct Binding<'a> {
    binder: Binder,
    item: &'a Value,
    index: usize,
    outer: Option<&'a Binding<'a>>,
}

/// All that an expression can read.
pub(crate) struct Eval<'a> {
    block: &'a [u8],
    side: &'a Side,
    generator: &'a mut Generator,
    game: Game<'a>,
    now: f64,
    dt: f64,
    binding: Option<Binding<'a>>,
}

impl<'a> Eval<'a> {
    #[inline(always)]
    pub fn new(head: &'a mut Head, block: &'a [u8], game: Game<'a>, dt: f64) -> Self {
        let (now, side) = (head.clock.now(), Side::or_empty(&head.side));
        Self { block, side, generator: &mut head.generator, game, now, dt, binding: None }
    }

    /// For a look at an agent between ticks. Chance is drawn from `generator`, so the agent is not changed.
    pub fn aside(head: &'a Head, block: &'a [u8], game: Game<'a>, generator: &'a mut Generator) -> Self {
        Self { block, side: head.side(), generator, game, now: head.clock.now(), dt: 0.0, binding: None }
    }

    /// The value of an expression that reads nothing.
    pub(super) fn constant(term: &Term) -> Value {
        Eval::new(&mut Head::new(0), &[], Game::Owned(&()), 0.0).value(term).into_owned()
    }

    /// An evaluator for the inside of a loop over a list, to be given each item with [`Self::bind`].
    #[inline(always)]
    pub fn nested(&mut self, binder: Binder) -> Eval<'_> {
        let Self { block, side, game, now, dt, .. } = *self;
        let binding = Some(Binding { binder, item: &Value::Bool(false), index: 0, outer: self.binding.as_ref() });
        Eval { block, side, generator: self.generator, game, now, dt, binding }
    }

    #[inline(always)]
    pub fn bind(&mut self, item: &'a Value, index: usize) {
        if let Some(binding) = &mut self.binding {
            (binding.item, binding.index) = (item, index);
        }
    }

    #[inline(always)]
    fn bound(&self, binder: Binder) -> Option<&Binding<'a>> {
        let mut binding = self.binding.as_ref()?;
        while binding.binder != binder {
            binding = binding.outer?;
        }
        Some(binding)
    }

    #[inline(always)]
    pub fn number(&mut self, number: &Number) -> f64 {
        match number {
            Number::Constant(value) => *value,
            Number::Stored(at) => self.block.read(*at),
            Number::Code(code) => self.call(code).x,
        }
    }

    #[inline(always)]
    pub fn holds(&mut self, condition: &Condition) -> bool {
        match condition {
            Condition::Within(within) => within.holds(self.block),
            Condition::Stored(at) => self.block.read(*at),
            Condition::Code(code) => self.call(code).x != 0.0,
        }
    }

    pub fn stored(&self, slot: Slot) -> ValueRef<'a> {
        slot.get(self.side, self.block)
    }

    /// The value of a numeric term. If it is a bool or a number, only `x` counts.
    #[inline]
    pub fn numbers(&mut self, term: &Term) -> DVec3 {
        if term.is_interpreted() { self.interpret(term) } else { self.call(term.code()) }
    }

    /// The value of a term, borrowed from where it is stored if it is.
    #[inline]
    pub fn value<'t>(&mut self, term: &'t Term) -> Cow<'t, Value>
    where
        'a: 't,
    {
        match &term.form {
            Form::Constant(value) => Cow::Borrowed(value),
            Form::Stored(slot) if !slot.kind.is_numeric() => Cow::Borrowed(&self.side.values[slot.at as usize]),
            Form::Shared(board, index) => Cow::Borrowed(&self.side.boards[*board].state.values[*index]),
            _ => self.computed(term),
        }
    }

    fn computed<'t>(&mut self, term: &'t Term) -> Cow<'t, Value>
    where
        'a: 't,
    {
        let part = |whole: Cow<'t, Value>, index: usize| match whole {
            Cow::Borrowed(whole) => whole.parts().get(index).map(Cow::Borrowed),
            Cow::Owned(whole) => whole.parts().get(index).cloned().map(Cow::Owned),
        };
        let found = match (&term.form, &term.operands[..]) {
            (Form::Item(binder), _) => self.bound(*binder).map(|binding| Cow::Borrowed(binding.item)),
            (Form::Field(field), [record]) => part(self.value(record), *field),
            (Form::Index(zero), [list, index]) => {
                let (list, index) = (self.value(list), self.numbers(index).x);
                part(list, if index >= 0.0 { index as usize } else { usize::MAX }).or(Some(Cow::Borrowed(zero)))
            }
            _ if term.kind().is_numeric() => {
                Some(Cow::Owned(ValueRef::from_numbers(self.numbers(term), term.kind()).to_value()))
            }
            (Form::Choose, [test, yes, no]) => {
                let chosen = if self.numbers(test).x != 0.0 { yes } else { no };
                Some(self.value(chosen))
            }
            _ => {
                let mut composed = term.data_type.zero();
                self.write(term, &mut composed);
                Some(Cow::Owned(composed))
            }
        };
        found.unwrap_or_else(|| Cow::Owned(term.data_type.zero()))
    }

    /// Puts a term's value in a buffer of the term's type, without allocating once that has grown.
    pub fn write(&mut self, term: &Term, buffer: &mut Value) {
        match (&term.form, &term.operands[..]) {
            (Form::Compose, fields) if term.kind() == Type::Record => {
                fields.iter().zip(buffer.fields_mut()).for_each(|(field, buffer)| self.write(field, buffer));
            }
            (Form::Compose, items) => {
                let list = buffer.list_mut();
                list.clear();
                for item in items {
                    self.write(item, list.push(item.data_type.blank()));
                }
            }
            (Form::Choose, [test, yes, no]) if !term.kind().is_numeric() => {
                let chosen = if self.numbers(test).x != 0.0 { yes } else { no };
                self.write(chosen, buffer);
            }
            _ => buffer.assign((*self.value(term)).as_ref()),
        }
    }

    fn fold(&mut self, fold: Fold, binder: Binder, list: &Term, body: &Term) -> f64 {
        let list = self.value(list);
        let mut inner = self.nested(binder);
        let mut values = list.parts().iter().enumerate().map(|(index, item)| {
            inner.bind(item, index);
            inner.numbers(body).x
        });
        match fold {
            Fold::Any => values.any(|value| value != 0.0).into(),
            Fold::All => values.all(|value| value != 0.0).into(),
            Fold::Sum => values.fold(0.0, |sum, value| sum + value),
        }
    }

    fn registered(&mut self, function: &super::Function, operands: &[Term]) -> DVec3 {
        let values: [_; limits::FUNCTION_ARGUMENTS] =
            std::array::from_fn(|index| operands.get(index).map(|operand| self.value(operand)));
        let arguments = values.each_ref().map(|value| value.as_deref().map_or(ValueRef::Bool(false), Value::as_ref));
        let result = (function.code)(self.game, &arguments[..operands.len()]);
        let numbers = result.map_or(DVec3::ZERO, |result| result.as_ref().numbers());
        // The game may have given another type than it declared.
        ValueRef::from_numbers(numbers, function.returns).numbers()
    }
}

impl Frame for Eval<'_> {
    #[inline(never)]
    fn call(&mut self, code: &[Op]) -> DVec3 {
        execute(code, self.block, self)
    }

    #[inline(never)]
    fn interpret(&mut self, term: &Term) -> DVec3 {
        let number = match (&term.form, &term.operands[..]) {
            (Form::Time, _) => to_microsecond(self.now),
            (Form::Dt, _) => self.dt,
            (Form::Random, _) => self.generator.random(),
            (Form::Since(moment), _) => to_microsecond(self.now - moment.get(self.block)),
            (Form::ItemIndex(binder), _) => self.bound(*binder).map_or(0.0, |binding| binding.index as f64),
            (Form::Available(board, claim, limit), [key]) => {
                self.side.boards[*board].is_available(*claim, (*self.value(key)).as_ref(), *limit).into()
            }
            (Form::Count, [list]) => self.value(list).parts().len() as f64,
            (Form::Equal, [left, right]) => (self.value(left) == self.value(right)).into(),
            (Form::Contains, [list, item]) => self.value(list).parts().contains(&self.value(item)).into(),
            (Form::Fold(fold, binder), [list, body]) => self.fold(*fold, *binder, list, body),
            (Form::Registered(function), operands) => return self.registered(function, operands),
            _ => return (*self.value(term)).as_ref().numbers(),
        };
        DVec3::new(number, 0.0, 0.0)
    }

    #[inline(always)]
    fn item(&self, binder: Binder) -> Option<&Value> {
        self.bound(binder).map(|binding| binding.item)
    }
}
