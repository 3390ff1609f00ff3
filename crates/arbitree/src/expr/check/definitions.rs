//! The names under `define`, with and without arguments.

use std::mem;
use std::ops::Range;

use super::{Checker, Syntax};
use crate::expr::{Checked, Definition, Name, Problem, Scope, Template, Term};
use crate::limits;

impl Checker<'_> {
    /// Checks the text of a definition, which sees the brain's names and these arguments.
    fn body(&mut self, text: &str, bound: Vec<(String, Option<Checked>)>) -> Result<Checked, Vec<Problem>> {
        let (depth, is_expansion) = (self.depth, !bound.is_empty());
        let mut scope = Scope { bound, ..Scope::default() };
        let checked =
            Checker { depth, is_expansion, ..Checker::new(self.names, &mut scope, self.functions, text) }.check()?;
        if checked.term.is_random {
            let problem = Problem::new(0..text.len(), "a definition cannot use `random`");
            return Err(vec![problem.help("draw it into memory with `set`")]);
        }
        Ok(checked)
    }

    /// Checks a definition as far as it can be without a use, and gives its faults, placed in its own text.
    pub fn define(&mut self, name: &str) -> Vec<Problem> {
        let Some((meaning, _)) = self.names.table.get_mut(name) else { return Vec::new() };
        match meaning {
            Name::Definition(definition @ Definition::Unchecked(_)) => {
                let Definition::Unchecked(text) = mem::replace(definition, Definition::Checking) else {
                    unreachable!()
                };
                let definition = self.body(&text, Vec::new()).map_or_else(Definition::Faulty, Definition::Checked);
                self.names.table[name].0 = Name::Definition(definition);
                self.define(name)
            }
            Name::Definition(Definition::Faulty(problems)) => problems.clone(),
            Name::Template(template) => {
                let template = template.clone();
                let problems = self.expand(name, &template, vec![None; template.arguments.len()]).err();
                let problems = problems.unwrap_or_default();
                if !problems.is_empty() {
                    self.names.table[name].0 = Name::Broken;
                }
                problems
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn definition(&mut self, name: &str, span: &Range<usize>) -> Option<Term> {
        self.define(name);
        match self.names.get(name)? {
            Name::Definition(Definition::Checked(checked)) => Some(self.substitute(name, &checked.clone())),
            Name::Definition(Definition::Checking) => self.refuse(cycle(name, span)),
            _ => None,
        }
    }

    fn expand(
        &mut self,
        name: &str,
        template: &Template,
        values: Vec<Option<Checked>>,
    ) -> Result<Checked, Vec<Problem>> {
        self.names.table[name].0 = Name::Template(Template { is_expanding: true, ..template.clone() });
        let checked = self.body(&template.text, template.arguments.iter().cloned().zip(values).collect());
        self.names.table[name].0 = Name::Template(template.clone());
        checked
    }

    /// One use of a definition with arguments.
    pub(super) fn template(
        &mut self,
        name: &str,
        template: &Template,
        arguments: &[Syntax],
        span: &Range<usize>,
    ) -> Option<Term> {
        let refusal = |message: String, help: &str| Problem::new(span.clone(), message).help(help);
        if template.is_expanding {
            return self.refuse(cycle(name, span));
        } else if arguments.len() != template.arguments.len() {
            let message = format!("`{name}` takes {} arguments, not {}", template.arguments.len(), arguments.len());
            return self.refuse(refusal(message, &format!("it is `{name}({})`", template.arguments.join(", "))));
        }
        let values: Vec<Option<Term>> = arguments.iter().map(|argument| self.value(argument)).collect();
        let values: Vec<Term> = values.into_iter().collect::<Option<_>>()?;
        if values.iter().any(|value| value.is_random) {
            let message = "an argument cannot use `random`: each read would draw anew".to_owned();
            return self.refuse(refusal(message, "draw it into memory with `set`"));
        } else if self.names.expansions > limits::EXPANDED_OPERATIONS {
            let limit = limits::EXPANDED_OPERATIONS;
            let message = format!("written out at each use, the definitions are over the limit of {limit} operations");
            return self.refuse(refusal(message, "keep a part of them in memory with `set`"));
        }
        match self.expand(name, template, values.into_iter().map(|value| Some(value.into())).collect()) {
            Ok(checked) => Some(checked.term),
            Err(problems) => {
                let Problem { message, help, .. } = problems.into_iter().next()?;
                self.refuse(Problem { span: span.clone(), message: format!("in `{name}`: {message}"), help })
            }
        }
    }
}

fn cycle(name: &str, span: &Range<usize>) -> Problem {
    Problem::new(span.clone(), format!("the definition of `{name}` depends on itself: a cycle"))
        .help("keep the earlier value in memory")
}
