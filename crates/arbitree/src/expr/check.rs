//! Resolves the names of an expression and checks its types.

use std::mem;
use std::ops::Range;

use super::parse::{Form, Syntax, parse};
use super::{Checked, Definition, Local, Name, Names, Op, Pool, Probe, Problem, Scope, Typed, names};
use crate::runtime::state::Slot;
use crate::wording::did_you_mean;
use crate::{Registry, Type, ValueRef, limits, nearest, wording};

/// A trace shows at most this many values for one expression.
const PROBES: usize = 12;
/// More faults than this in one expression are noise.
const PROBLEMS: usize = 8;

/// Checks one expression. A step that gives `None` has reported why, or stands on something that has.
pub(crate) struct Checker<'a> {
    pub(super) pool: &'a mut Pool,
    pub(super) names: &'a mut Names,
    pub(super) scope: &'a mut Scope,
    pub(super) registry: &'a Registry,
    text: &'a str,
    depth: usize,
    probes: Vec<u32>,
    problems: Vec<Problem>,
}

impl<'a> Checker<'a> {
    pub fn new(
        pool: &'a mut Pool,
        names: &'a mut Names,
        scope: &'a mut Scope,
        registry: &'a Registry,
        text: &'a str,
    ) -> Self {
        Self { pool, names, scope, registry, text, depth: 0, probes: Vec::new(), problems: Vec::new() }
    }

    pub fn check(mut self) -> Result<Checked, Vec<Problem>> {
        let syntax = parse(self.text).map_err(|problem| vec![problem])?;
        match self.value(&syntax) {
            Some(value) => Ok(Checked { value, probes: self.probes }),
            None => Err(self.problems),
        }
    }

    pub(super) fn refuse<T>(&mut self, problem: Problem) -> Option<T> {
        if self.problems.len() < PROBLEMS {
            self.problems.push(problem);
        }
        None
    }

    pub(super) fn value(&mut self, syntax: &Syntax) -> Option<Typed> {
        let span = &syntax.span;
        if self.problems.len() >= PROBLEMS {
            return None;
        }
        if self.depth >= limits::EXPRESSION_DEPTH {
            return self.refuse(Problem::too_deep(span.clone()));
        }
        self.depth += 1;
        let value = match &syntax.form {
            Form::Number(number) => Some(self.pool.constant(ValueRef::Number(*number))),
            Form::Text(text) => Some(self.pool.constant(ValueRef::Text(text))),
            Form::Name(_) | Form::Field(..) => self.path(syntax),
            Form::Index(_) => self.refuse(
                Problem::new(span.clone(), "an item of a list is not a value")
                    .help("read one of its fields: `list[0].field`"),
            ),
            Form::Call(name, arguments) => self.call(name, arguments, span).inspect(|value| self.probe(span, *value)),
            Form::Unary(sign, operand) => self.unary(sign, operand, span),
            Form::Binary(sign, operands) => self.binary(sign, operands, span),
            Form::Choice(parts) => self.choice(parts, span),
        };
        self.depth -= 1;
        self.within_limits(value?, span)
    }

    fn within_limits(&mut self, value: Typed, span: &Range<usize>) -> Option<Typed> {
        let (measure, limit) = (self.pool.measures[value.id as usize], limits::EXPRESSION_OPERATIONS);
        if measure.depth > limits::EXPRESSION_DEPTH {
            return self.refuse(Problem::too_deep(span.clone()));
        }
        if measure.operations > limit {
            let message =
                format!("with its definitions written out, the expression is over the limit of {limit} operations");
            return self.refuse(Problem::new(span.clone(), message).help("keep a part of it in memory with `set`"));
        }
        Some(value)
    }

    pub(super) fn expect(&mut self, syntax: &Syntax, kind: Type) -> Option<Typed> {
        let value = self.value(syntax)?;
        if value.kind == kind {
            return Some(value);
        }
        let problem = Problem::new(syntax.span.clone(), format!("expected {kind}, found {}", value.kind));
        self.refuse(problem.help(Self::conversion(value.kind, kind)))
    }

    /// How to get a value of the wanted type from the one found.
    pub fn conversion(found: Type, wanted: Type) -> String {
        match (found, wanted) {
            (Type::Number, Type::Bool) => "compare it, as in `x > 0`".to_owned(),
            (Type::Bool, Type::Number) => "choose a number, as in `x ? 1 : 0`".to_owned(),
            (Type::Vec2 | Type::Vec3, Type::Number) => "take `.x`, `.y` or `length(…)`".to_owned(),
            (_, Type::Text) => "text goes in single quotes, like \"'this'\"".to_owned(),
            (_, Type::Vec2) => "write `[x, y]`, or \"vec2(x, y)\"".to_owned(),
            (_, Type::Vec3) => "write `[x, y, z]`, or \"vec3(x, y, z)\"".to_owned(),
            _ => format!("give a {wanted} here"),
        }
    }

    /// Lets traces show this part. One that draws by chance cannot be worked out again.
    fn probe(&mut self, span: &Range<usize>, value: Typed) {
        let constant_call = self.pool.as_constant(value).is_some() && self.text[span.clone()].contains('(');
        if !self.pool.is_random(value) && !constant_call {
            self.show(&self.text[span.clone()], value);
        }
    }

    fn show(&mut self, text: &str, value: Typed) {
        if self.has_room_to_show(text) {
            self.probes.push(self.pool.probes.len() as u32);
            self.pool.probes.push(Probe { text: wording::brief(text), value });
        }
    }

    fn has_room_to_show(&self, text: &str) -> bool {
        self.probes.len() < PROBES && self.probes.iter().all(|probe| self.pool.probes[*probe as usize].text != text)
    }

    /// Reads a definition or an argument, showing its own value and then what that read.
    fn stand_in(&mut self, name: &str, checked: &Checked) -> Typed {
        self.show(name, checked.value);
        for probe in &checked.probes {
            if self.has_room_to_show(&self.pool.probes[*probe as usize].text) {
                self.probes.push(*probe);
            }
        }
        checked.value
    }

    /// The dotted name that this is, if it is only that.
    fn dotted(syntax: &Syntax) -> Option<String> {
        match split(syntax) {
            (Syntax { form: Form::Name(first), .. }, fields) => Some([&[*first], &fields[..]].concat().join(".")),
            _ => None,
        }
    }

    /// How many of the parts make up a declared name: the longest of the tree's own, or else of the brain's.
    fn declared_length(&self, parts: &[&str]) -> Option<usize> {
        let longest = |is_declared: &dyn Fn(&str) -> bool| {
            (1..=parts.len()).rev().find(|length| is_declared(&parts[..*length].join(".")))
        };
        longest(&|name| self.scope.locals.contains_key(name))
            .or_else(|| longest(&|name| self.names.get(name).is_some()))
    }

    /// A name or another value, followed by any number of fields.
    fn path(&mut self, syntax: &Syntax) -> Option<Typed> {
        let (base, fields) = split(syntax);
        let span = &syntax.span;
        let (mut value, axes) = match &base.form {
            Form::Name("it") if self.scope.item_of.is_some() => {
                let (list, columns) = self.scope.item_of.clone()?;
                self.field(list, None, &columns, &fields, span)?
            }
            Form::Name(first) => {
                let parts = [&[*first], &fields[..]].concat();
                let declared = self.declared_length(&parts);
                let length = declared.unwrap_or(1);
                let value = match declared {
                    Some(_) => self.name(&parts[..length].join("."), span)?,
                    None => self.built_in(first, &parts.join("."), span)?,
                };
                (value, &fields[length - 1..])
            }
            Form::Index(parts) => {
                let (list, index) = (self.list(&parts[0]), self.expect(&parts[1], Type::Number));
                let (list, columns) = list?;
                self.field(list, Some(index?), &columns, &fields, span)?
            }
            _ => (self.value(base)?, &fields[..]),
        };
        for axis in axes {
            value = self.axis(value, axis, span)?;
        }
        if matches!(base.form, Form::Index(_)) {
            self.probe(span, value);
        }
        Some(value)
    }

    fn axis(&mut self, vector: Typed, axis: &str, span: &Range<usize>) -> Option<Typed> {
        let index = match (vector.kind, axis) {
            (Type::Vec2 | Type::Vec3, "x") => 0,
            (Type::Vec2 | Type::Vec3, "y") => 1,
            (Type::Vec3, "z") => 2,
            (kind, _) => {
                let problem = Problem::new(span.clone(), format!("a {kind} has no `.{axis}`"));
                return self.refuse(problem.help("a vec2 has `.x` and `.y`, and a vec3 `.z` too"));
            }
        };
        Some(match self.pool.ops[vector.id as usize] {
            Op::Read(at) => self.pool.read(Slot { kind: Type::Number, at: at + 8 * u32::from(index) }),
            _ => self.apply(Op::Axis(vector.id, index), Type::Number, &[vector]),
        })
    }

    /// Reads the field that the first of `fields` name, and gives the rest back.
    fn field<'f>(
        &mut self,
        list: u32,
        index: Option<Typed>,
        columns: &[(String, Slot)],
        fields: &'f [&'f str],
        span: &Range<usize>,
    ) -> Option<(Typed, &'f [&'f str])> {
        for length in (1..=fields.len()).rev() {
            let name = fields[..length].join(".");
            if let Some((_, column)) = columns.iter().find(|(field, _)| *field == name) {
                let op = Op::Field { list, index: index.map(|index| index.id), column: column.at };
                return Some((self.pool.push(op, column.kind, index.as_slice()), &fields[length..]));
            }
        }
        let name = fields.join(".");
        let message =
            if name.is_empty() { "an item is not a value".to_owned() } else { format!("unknown field `{name}`") };
        let help = wording::suggestion(&name, columns.iter().map(|(field, _)| field.as_str()));
        self.refuse(Problem { help, ..Problem::new(span.clone(), message) })
    }

    pub(super) fn list(&mut self, syntax: &Syntax) -> Option<(u32, Vec<(String, Slot)>)> {
        let name = Self::dotted(syntax).unwrap_or_default();
        match self.names.touch(&name) {
            Some(Name::List(list, columns)) => Some((*list, columns.clone())),
            Some(Name::Broken) => None,
            _ => self.refuse_name(syntax, "a list input", |name| matches!(name, Name::List(..))),
        }
    }

    /// Where the time of an event lies. The event may be named by an argument or a definition that stands for it.
    pub(super) fn event(&mut self, syntax: &Syntax) -> Option<u32> {
        let value = self.value(syntax)?;
        let last = self.names.table.values().find_map(|(name, _)| match (name, &self.pool.ops[value.id as usize]) {
            (Name::Event { now, last }, Op::Read(at)) if now.at == *at && value.kind == Type::Bool => Some(*last),
            _ => None,
        });
        // In a tree that nothing calls, an argument stands for nothing yet.
        let is_open = self.scope.is_uncalled && value.kind == Type::Bool;
        last.or(is_open.then_some(0))
            .or_else(|| self.refuse_name(syntax, "an event", |name| matches!(name, Name::Event { .. })))
    }

    fn refuse_name<T>(&mut self, syntax: &Syntax, wanted: &str, fits: fn(&Name) -> bool) -> Option<T> {
        let text = &self.text[syntax.span.clone()];
        let known = self.names.table.iter().filter(|(_, (name, _))| fits(name)).map(|(name, _)| name.as_str());
        let help = wording::suggestion(text, known).unwrap_or_else(|| format!("declare {wanted} first"));
        self.refuse(Problem::new(syntax.span.clone(), format!("`{text}` is not {wanted}")).help(help))
    }

    fn built_in(&mut self, name: &str, whole: &str, span: &Range<usize>) -> Option<Typed> {
        let op = match name {
            "true" | "false" => return Some(self.pool.constant(ValueRef::Bool(name == "true"))),
            "pi" => return Some(self.pool.constant(ValueRef::Number(std::f64::consts::PI))),
            "time" => Op::Time,
            "dt" => Op::Dt,
            _ => return self.unknown(whole, span),
        };
        let value = self.pool.push(op, Type::Number, &[]);
        self.show(name, value);
        Some(value)
    }

    fn unknown(&mut self, name: &str, span: &Range<usize>) -> Option<Typed> {
        let known = || {
            let locals = self.scope.locals.keys().map(String::as_str);
            locals.chain(self.names.keys()).chain(names::BUILT_IN.map(|(name, _)| name))
        };
        let without_axis = name.strip_suffix(['x', 'y', 'z']).and_then(|name| name.strip_suffix('.')).unwrap_or(name);
        let help = match nearest(without_axis, known()) {
            Some(near) if name.contains('.') => did_you_mean(name, near),
            Some(near) => format!("{} If it is text, put it in single quotes: \"'{name}'\"", did_you_mean(name, near)),
            None => {
                format!("declare it under `inputs` or `memory`; if it is text, put it in single quotes: \"'{name}'\"")
            }
        };
        self.refuse(Problem::new(span.clone(), format!("unknown name `{name}`")).help(help))
    }

    fn name(&mut self, name: &str, span: &Range<usize>) -> Option<Typed> {
        let value = if let Some((local, used)) = self.scope.locals.get_mut(name) {
            *used = true;
            match local.clone() {
                Local::Argument(checked) => return Some(self.stand_in(name, &checked)),
                Local::Memory(_, slot) => self.pool.read(slot),
                Local::Broken => return None,
            }
        } else {
            match self.names.touch(name)? {
                Name::Input(slot) | Name::Memory(_, slot) | Name::Event { now: slot, .. } => self.pool.read(*slot),
                Name::Param(value) => self.pool.constant(value.as_ref()),
                Name::Definition(_) => return self.definition(name, span),
                Name::Broken => return None,
                Name::List(..) => {
                    let problem = Problem::new(span.clone(), format!("`{name}` is a list, not a value"));
                    return self
                        .refuse(problem.help(format!("use `count({name})`, `{name}[0].field` or a `pick` node")));
                }
            }
        };
        self.show(name, value);
        Some(value)
    }

    /// Checks a definition that nothing has read yet. Its faults are kept with it, to be reported where it stands.
    pub fn define(&mut self, name: &str) {
        let Some((Name::Definition(definition @ Definition::Unchecked(_)), _)) = self.names.table.get_mut(name) else {
            return;
        };
        let Definition::Unchecked(text) = mem::replace(definition, Definition::Checking) else { return };
        let mut outside = Scope::default();
        let inner =
            Checker { depth: self.depth, ..Checker::new(self.pool, self.names, &mut outside, self.registry, &text) };
        let definition = match inner.check() {
            Ok(checked) if self.pool.is_random(checked.value) => Definition::Faulty(vec![
                Problem::new(0..text.len(), "a definition cannot use `random`").help("draw it into memory with `set`"),
            ]),
            Ok(checked) => Definition::Checked(checked),
            Err(problems) => Definition::Faulty(problems),
        };
        self.names.table[name].0 = Name::Definition(definition);
    }

    fn definition(&mut self, name: &str, span: &Range<usize>) -> Option<Typed> {
        self.define(name);
        match self.names.get(name)? {
            Name::Definition(Definition::Checked(checked)) => Some(self.stand_in(name, &checked.clone())),
            Name::Definition(Definition::Checking) => self.refuse(
                Problem::new(span.clone(), format!("the definition of `{name}` depends on itself: a cycle"))
                    .help("keep the earlier value in memory"),
            ),
            _ => None,
        }
    }
}

/// What stands before the dots, and the fields after them.
fn split<'s, 'a>(mut syntax: &'s Syntax<'a>) -> (&'s Syntax<'a>, Vec<&'a str>) {
    let mut fields = Vec::new();
    while let Form::Field(base, field) = &syntax.form {
        fields.push(*field);
        syntax = base;
    }
    fields.reverse();
    (syntax, fields)
}
