//! Evaluates any expression, and interprets the parts that are no arithmetic.

use std::borrow::Cow;

use glam::DVec3;
use rand::RngExt;

use super::code::{execute_lanes, run_arithmetic};
use super::term::Fold;
use super::{Binder, Condition, Form, Frame, Game, Number, Op, Term, execute};
use crate::state::clock::to_microsecond;
use crate::state::meter::Meter;
use crate::state::{Block, Generator, Head, Side, Slot};
use crate::value::DataType;
use crate::{Type, Value, ValueRef, limits};

/// For how many items [`Eval::numbers_for`] evaluates at once.
pub(crate) const LANES: usize = 16;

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
    meter: Option<&'a mut Meter>,
    game: Game<'a>,
    now: f64,
    dt: f64,
    binding: Option<Binding<'a>>,
}

impl<'a> Eval<'a> {
    #[inline(always)]
    pub fn new(head: &'a mut Head, block: &'a [u8], meter: Option<&'a mut Meter>, game: Game<'a>, dt: f64) -> Self {
        let (now, side) = (head.clock.now(), Side::or_empty(&head.side));
        Self { block, side, generator: &mut head.generator, meter, game, now, dt, binding: None }
    }

    /// For a look at an agent between ticks. Chance is drawn from `generator`, so the agent is not changed.
    pub fn aside(head: &'a Head, block: &'a [u8], game: Game<'a>, generator: &'a mut Generator) -> Self {
        Self { block, side: head.side(), generator, meter: None, game, now: head.clock.now(), dt: 0.0, binding: None }
    }

    /// The value of an expression that reads nothing.
    pub(super) fn constant(term: &Term) -> Value {
        Eval::new(&mut Head::new(0), &[], None, Game::Owned(&()), 0.0).value(term).into_owned()
    }

    /// An evaluator for the inside of a loop over a list, to be given each item with [`Self::bind`].
    #[inline(always)]
    pub fn nested(&mut self, binder: Binder) -> Eval<'_> {
        let Self { block, side, game, now, dt, .. } = *self;
        let binding = Some(Binding { binder, item: &Value::Bool(false), index: 0, outer: self.binding.as_ref() });
        Eval { block, side, generator: self.generator, meter: self.meter.as_deref_mut(), game, now, dt, binding }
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
            Number::Stored(at, linear) => linear.of(self.block.read(*at)),
            Number::Flag(at) => self.block.read::<bool>(*at).into(),
            Number::Arithmetic(code) => run_arithmetic(code, self.block),
            Number::Code(code) => match &code[..] {
                [Op::Interpret(term)] => self.walk(term).x,
                code => self.run(code).x,
            },
        }
    }

    #[inline(always)]
    pub fn holds(&mut self, condition: &Condition) -> bool {
        match condition {
            Condition::Comparisons(both) => both.iter().all(|comparison| comparison.holds(self.block)),
            Condition::Flag(at, wanted) => self.block.read::<bool>(*at) == *wanted,
            Condition::Clauses(clauses) => clauses.iter().all(|clause| clause.accepts(self.number(&clause.number))),
        }
    }

    #[inline(never)]
    pub fn run(&mut self, code: &[Op]) -> DVec3 {
        execute(code, self.block, self)
    }

    /// A number for each of some items, of which the first has this position. It is much quicker than one by one, but
    /// gives nothing if the items go different ways at a `&&`, a `||` or a `? :`.
    #[inline(never)]
    pub fn numbers_for(&mut self, number: &Number, items: &'a [Value; LANES], first: usize) -> Option<[f64; LANES]> {
        let Number::Code(code) = number else { return Some([self.number(number); LANES]) };
        let (block, binder) = (self.block, self.binding?.binder);
        Some(execute_lanes(code, block, &mut Items { eval: self, binder, items, first })?.map(|value| value.x))
    }

    /// That of an agent with a budget.
    #[inline(always)]
    pub fn meter(&mut self) -> Option<&mut Meter> {
        self.meter.as_deref_mut()
    }

    /// Says whether the budget allows this work.
    #[inline(always)]
    pub fn charge(&mut self, work: u64) -> bool {
        self.meter().is_none_or(|meter| meter.charge(work))
    }

    /// Says whether the budget allows copying a value.
    #[inline(always)]
    pub fn charge_copy(&mut self, value: ValueRef) -> bool {
        self.meter().is_none_or(|meter| meter.charge_copy(value))
    }

    /// Says whether the budget allows comparing or hashing a value so many times.
    #[inline(always)]
    pub fn charge_reading(&mut self, value: ValueRef, times: usize) -> bool {
        self.meter().is_none_or(|meter| meter.charge_reading(value, times))
    }

    /// The items of a list, for a loop that does this work for each. If the budget refuses that, there are none.
    #[inline(always)]
    pub fn items<'v>(&mut self, list: &'v Value, work: usize) -> &'v [Value] {
        if self.charge(list.parts().len() as u64 * (1 + work as u64)) { list.parts() } else { &[] }
    }

    #[inline(always)]
    pub fn stored(&self, slot: Slot) -> ValueRef<'a> {
        slot.get(self.side, self.block)
    }

    /// The value of a numeric term. If it is a bool or a number, only `x` counts.
    #[inline]
    pub fn numbers(&mut self, term: &Term) -> DVec3 {
        match term.form {
            _ if term.is_interpreted => self.walk(term),
            Form::Stored(slot) => self.stored(slot).numbers(),
            _ => self.run(term.code()),
        }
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
            _ => self.part_in_place(term).map_or_else(|| self.computed(term), Cow::Borrowed),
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
            (Form::Index, [list, index]) => {
                let (list, index) = (self.value(list), self.numbers(index).x);
                part(list, if index >= 0.0 { index as usize } else { usize::MAX }).or(match &term.data_type {
                    DataType::Record(record) => Some(Cow::Borrowed(&record.zero)),
                    _ => None,
                })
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
                    if self.charge_copy(item.data_type.blank()) {
                        self.write(item, list.push(item.data_type.blank()));
                    }
                }
            }
            (Form::Choose, [test, yes, no]) if !term.kind().is_numeric() => {
                let chosen = if self.numbers(test).x != 0.0 { yes } else { no };
                self.write(chosen, buffer);
            }
            _ => {
                let value = self.value(term);
                if self.charge_copy((*value).as_ref()) {
                    buffer.assign((*value).as_ref());
                }
            }
        }
    }

    fn fold(&mut self, fold: Fold, binder: Binder, list: &Term, body: &Term) -> f64 {
        let list = self.value(list);
        let mut inner = self.nested(binder);
        let mut values = inner.items(&list, body.operations).iter().enumerate().map(|(index, item)| {
            inner.bind(item, index);
            inner.numbers(body).x
        });
        match fold {
            Fold::Any => values.any(|value| value != 0.0).into(),
            Fold::All => values.all(|value| value != 0.0).into(),
            Fold::Sum => values.fold(0.0, |sum, value| sum + value),
        }
    }

    #[inline(always)]
    fn registered(&mut self, function: &super::Function, operands: &[Term]) -> DVec3 {
        if operands.iter().any(|operand| !operand.kind().is_numeric()) {
            return self.registered_with_values(function, operands);
        }
        let mut arguments = [ValueRef::Bool(false); limits::FUNCTION_ARGUMENTS];
        for (argument, operand) in arguments.iter_mut().zip(operands) {
            *argument = match operand.form {
                Form::Stored(Slot { kind: Type::Vec2, at }) => ValueRef::Vec2(self.block.read(at)),
                _ if operand.kind() == Type::Vec2 => ValueRef::Vec2(self.numbers(operand).truncate()),
                _ => ValueRef::from_numbers(self.numbers(operand), operand.kind()),
            };
        }
        (function.code)(self.game, &arguments[..operands.len()])
    }

    #[inline(never)]
    fn registered_with_values(&mut self, function: &super::Function, operands: &[Term]) -> DVec3 {
        let values: [_; limits::FUNCTION_ARGUMENTS] =
            std::array::from_fn(|index| operands.get(index).map(|operand| self.value(operand)));
        let arguments = values.each_ref().map(|value| value.as_deref().map_or(ValueRef::Bool(false), Value::as_ref));
        (function.code)(self.game, &arguments[..operands.len()])
    }

    /// A part of a value that is stored, such as `it.id`, found with none of the copying that a computed one needs.
    #[inline(always)]
    fn part_in_place(&self, term: &Term) -> Option<&'a Value> {
        let (Form::Field(field), [record]) = (&term.form, &term.operands[..]) else { return None };
        let record = match record.form {
            Form::Item(binder) => self.bound(binder)?.item,
            Form::Stored(slot) => &self.side.values[slot.at as usize],
            _ => return None,
        };
        record.field(*field)
    }

    /// The value of a numeric term that has no code.
    #[inline(never)]
    pub fn walk(&mut self, term: &Term) -> DVec3 {
        let number = match (&term.form, &term.operands[..]) {
            (Form::Time, _) => to_microsecond(self.now),
            (Form::Dt, _) => self.dt,
            (Form::Random, _) => self.generator.random(),
            (Form::Since(moment), _) => to_microsecond(self.now - moment.get(self.block)),
            (Form::ItemIndex(binder), _) => self.bound(*binder).map_or(0.0, |binding| binding.index as f64),
            (Form::Available(board, claim, limit), [key]) => {
                let membership = &self.side.boards[*board];
                if let Some(Value::Id(id)) = self.part_in_place(key) {
                    membership.is_available(*claim, ValueRef::Id(*id), *limit).into()
                } else {
                    let key = self.value(key);
                    let key = (*key).as_ref();
                    (self.charge_reading(key, 1) && membership.is_available(*claim, key, *limit)).into()
                }
            }
            (Form::Count, [list]) => self.value(list).parts().len() as f64,
            (Form::Equal, [left, right]) => {
                let (left, right) = (self.value(left), self.value(right));
                (self.charge_reading((*right).as_ref(), 1) && left == right).into()
            }
            (Form::Contains, [list, item]) => {
                let (list, item) = (self.value(list), self.value(item));
                (self.charge_reading((*item).as_ref(), list.parts().len() + 1) && list.parts().contains(&item)).into()
            }
            (Form::Fold(fold, binder), [list, body]) => self.fold(*fold, *binder, list, body),
            (Form::Registered(function), operands) => return self.registered(function, operands),
            _ => return (*self.value(term)).as_ref().numbers(),
        };
        DVec3::new(number, 0.0, 0.0)
    }
}

impl Frame for Eval<'_> {
    #[inline(always)]
    fn call(&mut self, _: usize, code: &[Op]) -> DVec3 {
        self.run(code)
    }

    #[inline(always)]
    fn interpret(&mut self, _: usize, term: &Term) -> DVec3 {
        self.walk(term)
    }

    #[inline(always)]
    fn item(&self, _: usize, binder: Binder) -> Option<&Value> {
        self.bound(binder).map(|binding| binding.item)
    }
}

/// An item of the innermost loop for each lane.
struct Items<'e, 'a> {
    eval: &'e mut Eval<'a>,
    binder: Binder,
    items: &'a [Value; LANES],
    first: usize,
}

impl Frame for Items<'_, '_> {
    fn call(&mut self, lane: usize, code: &[Op]) -> DVec3 {
        self.eval.bind(&self.items[lane], self.first + lane);
        self.eval.run(code)
    }

    fn interpret(&mut self, lane: usize, term: &Term) -> DVec3 {
        self.eval.bind(&self.items[lane], self.first + lane);
        self.eval.walk(term)
    }

    #[inline(always)]
    fn item(&self, lane: usize, binder: Binder) -> Option<&Value> {
        if binder == self.binder { Some(&self.items[lane]) } else { self.eval.item(lane, binder) }
    }
}
