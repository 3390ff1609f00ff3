//! A compiled brain.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use crate::expr::{Checker, Op, Scope, Typed};
use crate::program::Program;
use crate::{
    AccessError, ActionDeclaration, Agent, Declaration, Diagnostic, Diagnostics, Document, EventId, Input, ListInput,
    Motor, NodeId, NodeInfo, Param, Registry, Scalar, Shape, Source, Type, compile,
};

/// A checked and compiled brain. It never changes, and cloning it is cheap: any number of agents share one.
#[derive(Clone)]
pub struct Brain(pub(crate) Arc<Program>);

/// An expression over one brain's names, for [`Agent::evaluate`].
#[derive(Clone)]
pub struct Expression {
    pub(crate) brain: Brain,
    pub(crate) ops: Vec<Op>,
    pub(crate) value: Typed,
}

impl Expression {
    /// The type of its value.
    pub fn kind(&self) -> Type {
        self.value.kind
    }
}

pub(crate) fn position(list: &[Declaration], what: &str, name: &str) -> Result<usize, AccessError> {
    list.iter()
        .position(|declared| declared.name == name)
        .ok_or_else(|| AccessError::unknown(what, name, list.iter().map(|declared| declared.name.as_str())))
}

pub(crate) fn typed_position(list: &[Declaration], what: &str, name: &str, kind: Type) -> Result<usize, AccessError> {
    let index = position(list, what, name)?;
    match &list[index].shape {
        Shape::Value(declared) if *declared == kind => Ok(index),
        declared => Err(AccessError::new(name, format!("this {what} has the type {declared}, not {kind}"))),
    }
}

impl Brain {
    /// Reads and compiles a brain file.
    pub fn load(path: impl AsRef<Path>, registry: &Registry) -> Result<Self, Diagnostics> {
        Self::compile(&Document::read(path, registry)?, registry)
    }

    /// Compiles the text of a brain that includes nothing.
    pub fn parse(text: &str, registry: &Registry) -> Result<Self, Diagnostics> {
        Self::compile(&Document::parse(Source::new("brain", text), registry)?, registry)
    }

    /// Checks and compiles a document. On failure it gives all of the errors together.
    pub fn compile(document: &Document, registry: &Registry) -> Result<Self, Diagnostics> {
        compile::compile(document, registry, &compile::Options::default())
    }

    /// The errors and warnings of a document, which need not have a `root` if it has something to include.
    pub fn check(document: &Document, registry: &Registry) -> Diagnostics {
        let options = compile::Options { may_lack_root: true, ..compile::Options::default() };
        compile::compile(document, registry, &options).map_or_else(|errors| errors, |brain| brain.warnings().clone())
    }

    /// A new agent. Equal seeds give equal chance.
    pub fn spawn(&self, seed: u64) -> Agent {
        Agent::new(self, seed)
    }

    /// What loaded, but probably does something that was not meant.
    pub fn warnings(&self) -> &Diagnostics {
        &self.0.warnings
    }

    /// Its `name`, or else that of its file without the extension.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The world whose registry it was compiled against.
    pub fn world(&self) -> Option<&str> {
        self.0.registry.name()
    }

    /// What it was compiled from.
    pub fn document(&self) -> &Document {
        &self.0.document
    }

    /// A hash of its files' JSON and its overrides. Comments, layout and file names do not count.
    pub fn fingerprint(&self) -> u64 {
        self.0.fingerprint
    }

    /// The handle of an input.
    pub fn input<T: Scalar>(&self, name: &str) -> Result<Input<T>, AccessError> {
        typed_position(&self.0.inputs, "input", name, T::TYPE).map(Input::new)
    }

    /// The handle of an input that is a list.
    pub fn list_input(&self, name: &str) -> Result<ListInput, AccessError> {
        let index = position(&self.0.inputs, "input", name)?;
        match &self.0.inputs[index].shape {
            Shape::List(_) => Ok(ListInput(index as u32)),
            Shape::Value(kind) => {
                Err(AccessError::new(name, format!("this input has the type {kind}, and is no list")))
            }
        }
    }

    /// The handle of a motor.
    pub fn motor<T: Scalar>(&self, name: &str) -> Result<Motor<T>, AccessError> {
        typed_position(&self.0.motors, "motor", name, T::TYPE).map(Motor::new)
    }

    /// The handle of an event.
    pub fn event(&self, name: &str) -> Result<EventId, AccessError> {
        position(&self.0.events, "event", name).map(|index| EventId(index as u32))
    }

    /// Whether an expression reads this name. A game may skip filling inputs that none does, and no leaf.
    pub fn reads(&self, name: &str) -> bool {
        self.0.names.is_used(name)
    }

    /// Its inputs: the registry's, and then its files'.
    pub fn inputs(&self) -> &[Declaration] {
        &self.0.inputs
    }

    /// Its motors: the registry's, and then its files'.
    pub fn motors(&self) -> &[Declaration] {
        &self.0.motors
    }

    /// Its events: the registry's, and then its files'.
    pub fn events(&self) -> &[Declaration] {
        &self.0.events
    }

    /// Its memory, without what is private to calls.
    pub fn memory(&self) -> &[Declaration] {
        &self.0.memory
    }

    /// Its host actions.
    pub fn actions(&self) -> &[ActionDeclaration] {
        &self.0.actions
    }

    /// Its `params`.
    pub fn params(&self) -> &[Param] {
        &self.0.params
    }

    /// Its nodes in tree order, indexed by [`NodeId`]. Disabled children are absent.
    pub fn nodes(&self) -> &[NodeInfo] {
        &self.0.outline
    }

    /// The node, its parent, and so on up to the root.
    pub(crate) fn ancestry(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |node| self.nodes()[*node as usize].parent)
    }

    /// A path that names the node across edits, made of each ancestor's place, type, and name or position.
    pub fn identity(&self, node: NodeId) -> String {
        let mut steps: Vec<&str> =
            self.ancestry(node).map(|node| self.nodes()[node as usize].identity.as_str()).collect();
        steps.reverse();
        steps.join("/")
    }

    /// The node's JSON pointer in its file.
    pub fn pointer(&self, node: NodeId) -> String {
        let mut pointer = String::new();
        for info in self.ancestry(node).map(|node| &self.nodes()[node as usize]) {
            pointer.insert_str(0, &info.pointer);
            if info.is_tree_root {
                break;
            }
        }
        pointer
    }

    /// The node's file, line and column, as `guard.json:12:5`.
    pub fn location(&self, node: NodeId) -> String {
        let info = &self.nodes()[node as usize];
        let source = &self.document().sources()[info.file];
        let (line, column) = source.position(info.span.start);
        format!("{}:{line}:{column}", source.name())
    }

    /// The nodes with this name; failing that, those of this type, or the one with this identity.
    pub fn find(&self, text: &str) -> Vec<NodeId> {
        let all = |fits: &dyn Fn(NodeId, &NodeInfo) -> bool| {
            let found: Vec<NodeId> =
                (0..).zip(self.nodes()).filter(|(id, info)| fits(*id, info)).map(|(id, _)| id).collect();
            Some(found).filter(|found| !found.is_empty())
        };
        all(&|_, info| info.name.as_deref() == Some(text))
            .or_else(|| all(&|_, info| info.kind == text))
            .or_else(|| all(&|id, info| text.ends_with(&info.identity) && self.identity(id) == text))
            .unwrap_or_default()
    }

    /// Checks an expression over this brain's names, such as the condition of a breakpoint.
    pub fn expression(&self, text: &str) -> Result<Expression, Diagnostics> {
        let (mut pool, mut names) = (self.0.pool.clone(), self.0.names.clone());
        match Checker::new(&mut pool, &mut names, &mut Scope::default(), &self.0.registry, text).check() {
            Ok(checked) => Ok(Expression { brain: self.clone(), ops: pool.ops, value: checked.value }),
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

impl fmt::Debug for Brain {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Brain")
            .field("name", &self.name())
            .field("nodes", &self.nodes().len())
            .finish_non_exhaustive()
    }
}
