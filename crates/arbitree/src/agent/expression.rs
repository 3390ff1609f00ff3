//! Expressions from outside the brain, such as the condition of a breakpoint.

use std::any::Any;
use std::sync::Arc;

use super::storage::{Parts, Storage};
use crate::expr::{Checker, Eval, Game, Scope, Term};
use crate::{Agent, Brain, Diagnostic, Diagnostics, Source, Type, Value};

/// An expression over one brain's names, for [`Agent::evaluate`].
#[derive(Clone)]
pub struct Expression {
    brain: Brain,
    term: Term,
}

impl Expression {
    /// The type of its value.
    pub fn kind(&self) -> Type {
        self.term.kind()
    }
}

impl Brain {
    /// Checks an expression over this brain's names, such as the condition of a breakpoint.
    pub fn expression(&self, text: &str) -> Result<Expression, Diagnostics> {
        let mut names = self.0.names.clone();
        match Checker::new(&mut names, &mut Scope::default(), &self.0.registry.functions, text).check() {
            Ok(checked) => Ok(Expression { brain: self.clone(), term: checked.term }),
            Err(problems) => {
                let (source, mut errors) = (Source::new("expression", text), Diagnostics::default());
                for problem in problems {
                    let mut error = Diagnostic::error(&source, problem.span, problem.message);
                    error.help = problem.help;
                    errors.push(error);
                }
                Err(errors)
            }
        }
    }
}

impl<S: Storage> Agent<S> {
    /// Evaluates an expression without changing the agent; `dt` reads as zero. One that was made for another brain
    /// is false, zero or empty.
    pub fn evaluate<C: Any>(&self, expression: &Expression, context: &C) -> Value {
        self.evaluate_in(expression, context)
    }

    pub(crate) fn evaluate_in(&self, expression: &Expression, context: &dyn Any) -> Value {
        let Parts(brain, head, block) = self.0.parts();
        if !Arc::ptr_eq(&brain.0, &expression.brain.0) {
            return expression.term.data_type.zero();
        }
        Eval::aside(head, block, Game::Owned(context), &mut head.generator.clone()).value(&expression.term).into_owned()
    }
}
