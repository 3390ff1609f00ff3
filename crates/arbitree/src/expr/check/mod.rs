//! Resolves the names of an expression and checks its types.

mod calls;
mod definitions;
mod operators;
mod paths;

use std::ops::Range;

use super::parse::{Form as Written, Syntax, parse};
use super::{Checked, Form, Functions, Names, Probe, Problem, Scope, Term};
use crate::value::DataType;
use crate::{Type, limits, wording};

/// A trace shows at most this many values for one expression.
const PROBES: usize = 12;
/// More faults than this in one expression are noise.
const PROBLEMS: usize = 8;

/// Checks one expression. A step that gives `None` has reported why, or stands on something that has.
pub(crate) struct Checker<'a> {
    names: &'a mut Names,
    scope: &'a mut Scope,
    functions: &'a Functions,
    text: &'a str,
    depth: usize,
    /// Whether the text is a template's, being checked for one use.
    is_expansion: bool,
    probes: Vec<Probe>,
    problems: Vec<Problem>,
}

impl<'a> Checker<'a> {
    pub fn new(names: &'a mut Names, scope: &'a mut Scope, functions: &'a Functions, text: &'a str) -> Self {
        Self { names, scope, functions, text, depth: 0, is_expansion: false, probes: Vec::new(), problems: Vec::new() }
    }

    pub fn check(self) -> Result<Checked, Vec<Problem>> {
        self.check_with(Self::value)
    }

    /// Like [`Self::check`], for an expression that must be a list.
    pub fn check_list(self) -> Result<Checked, Vec<Problem>> {
        self.check_with(Self::list)
    }

    fn check_with(mut self, read: fn(&mut Self, &Syntax) -> Option<Term>) -> Result<Checked, Vec<Problem>> {
        let syntax = parse(self.text).map_err(|problem| vec![problem])?;
        match read(&mut self, &syntax) {
            Some(term) => Ok(Checked { term, probes: self.probes }),
            None => Err(self.problems),
        }
    }

    fn refuse<T>(&mut self, problem: Problem) -> Option<T> {
        if self.problems.len() < PROBLEMS {
            self.problems.push(problem);
        }
        None
    }

    fn value(&mut self, syntax: &Syntax) -> Option<Term> {
        let span = &syntax.span;
        if self.problems.len() >= PROBLEMS {
            return None;
        }
        if self.depth >= limits::EXPRESSION_DEPTH {
            return self.refuse(Problem::too_deep(span.clone()));
        }
        self.names.expansions += usize::from(self.is_expansion);
        self.depth += 1;
        let term = match &syntax.form {
            Written::Number(number) => Some(Term::plain(*number)),
            Written::Text(text) => Some(Term::plain(text.as_str())),
            Written::Name(_) | Written::Field(..) | Written::Index(_) => self.path(syntax),
            Written::Call(name, arguments) => self.call(name, arguments, span).inspect(|term| self.probe(span, term)),
            Written::Unary(sign, operand) => self.unary(sign, operand, span),
            Written::Binary(sign, operands) => self.binary(sign, operands, span),
            Written::Choice(parts) => self.choice(parts, span),
            Written::Lambda(..) => self.refuse(
                Problem::new(span.clone(), "`=>` cannot stand here").help("`any`, `all`, `count` and `sum` take one"),
            ),
        };
        self.depth -= 1;
        self.within_limits(term?, span)
    }

    fn within_limits(&mut self, term: Term, span: &Range<usize>) -> Option<Term> {
        let limit = limits::EXPRESSION_OPERATIONS;
        if term.depth > limits::EXPRESSION_DEPTH {
            return self.refuse(Problem::too_deep(span.clone()));
        }
        if term.operations > limit {
            let message =
                format!("with its definitions written out, the expression is over the limit of {limit} operations");
            return self.refuse(Problem::new(span.clone(), message).help("keep a part of it in memory with `set`"));
        }
        Some(term)
    }

    fn expect(&mut self, syntax: &Syntax, wanted: &DataType) -> Option<Term> {
        let term = self.value(syntax)?;
        Self::coerce(&term, wanted, syntax.span.clone()).map_or_else(|problem| self.refuse(problem), Some)
    }

    /// A term as the wanted type: an enum goes where text does, and written-out text where its enum does.
    pub fn coerce(term: &Term, wanted: &DataType, span: Range<usize>) -> Result<Term, Problem> {
        match (&term.data_type, wanted, &term.form) {
            (found, ..) if found == wanted => Ok(term.clone()),
            (DataType::Enum(_), DataType::Plain(Type::Text), _) => Ok(term.clone()),
            (DataType::Plain(Type::Text), DataType::Enum(declared), Form::Constant(text)) => {
                if wanted.admits(text.as_ref()) {
                    return Ok(Term::constant(text.clone(), wanted.clone()));
                }
                let help = wording::suggestion(text.as_ref().text(), declared.values.iter().map(String::as_str));
                let message = format!("{} is no value of {wanted}", wording::brief(&text.to_string()));
                Err(Problem { help, ..Problem::new(span, message) })
            }
            (DataType::Plain(Type::Text), DataType::Enum(_), Form::Choose) => {
                let [yes, no] = [1, 2].map(|side| Self::coerce(&term.operands[side], wanted, span.clone()));
                Ok(Term::new(Form::Choose, wanted.clone(), [term.operands[0].clone(), yes?, no?]))
            }
            (found, ..) => {
                Err(Problem::new(span, format!("expected {wanted}, found {found}")).help(conversion(found, wanted)))
            }
        }
    }

    /// Lets traces show this part. One that draws by chance cannot be evaluated again.
    fn probe(&mut self, span: &Range<usize>, term: &Term) {
        let constant_call = term.as_constant().is_some() && self.text[span.clone()].contains('(');
        if !term.is_random && !constant_call {
            self.show(&self.text[span.clone()], term);
        }
    }

    fn show(&mut self, text: &str, term: &Term) {
        if self.has_room_to_show(text) {
            self.probes.push(Probe { text: wording::brief(text).into(), term: term.clone() });
        }
    }

    fn has_room_to_show(&self, text: &str) -> bool {
        self.probes.len() < PROBES && self.probes.iter().all(|probe| *probe.text != *text)
    }

    /// Reads a definition or an argument, showing its own value and then what that read.
    fn substitute(&mut self, name: &str, checked: &Checked) -> Term {
        self.show(name, &checked.term);
        for probe in &checked.probes {
            if self.has_room_to_show(&probe.text) {
                self.probes.push(probe.clone());
            }
        }
        checked.term.clone()
    }
}

/// How to get a value of the wanted type from the one found.
fn conversion(found: &DataType, wanted: &DataType) -> String {
    match (found.kind(), wanted.kind()) {
        (Type::List, _) if wanted.item().is_none() => {
            "use `count(list)`, `any(list, x => …)`, `list[0]` or a `pick` node".to_owned()
        }
        (Type::Record, _) if wanted.kind() != Type::Record => "read one of its fields, as in `it.field`".to_owned(),
        (Type::Number, Type::Bool) => "compare it, as in `x > 0`".to_owned(),
        (Type::Bool, Type::Number) => "choose a number, as in `x ? 1 : 0`".to_owned(),
        (Type::Vec2 | Type::Vec3, Type::Number) => "take `.x`, `.y` or `length(…)`".to_owned(),
        (Type::Text, Type::Text) => format!("write one of its values, or declare this as {wanted} too"),
        (_, Type::Text) => "text goes in single quotes, like \"'this'\"".to_owned(),
        (_, Type::Vec2) => "write `[x, y]`, or \"vec2(x, y)\"".to_owned(),
        (_, Type::Vec3) => "write `[x, y, z]`, or \"vec3(x, y, z)\"".to_owned(),
        (_, Type::Id) => "an id comes from the game, or is `none`".to_owned(),
        _ => format!("give a {wanted} here"),
    }
}
