//! What a game or a world adds to the language of brains.

pub(crate) mod native;
mod reference;
mod schema;
pub(crate) mod spec;

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use glam::DVec3;
use indexmap::IndexMap;
use serde::Serialize;

use self::native::{Closure, Native, RustType};
pub use self::native::{Leaf, LeafError, LeafResult, LeafState};
pub use self::reference::{FunctionReference, Reference};
pub use self::spec::{Key, KeyKind, Spec};
use crate::{
    Diagnostics, Election, EventId, Importer, Input, ListInput, Motor, Scalar, Source, Tick, Type, Value, ValueRef,
    import,
};

/// What an input, a motor, an event or a memory holds. In JSON it is written as in a brain file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// One value.
    Value(Type),
    /// A list of records with these fields.
    List(Vec<(String, Type)>),
}

impl Serialize for Shape {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Value(kind) => kind.serialize(serializer),
            Self::List(fields) => {
                serializer.collect_map([("list", fields.iter().cloned().collect::<IndexMap<_, _>>())])
            }
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Value(kind) => kind.fmt(out),
            Self::List(fields) => {
                let fields: Vec<String> = fields.iter().map(|(name, kind)| format!("{name}: {kind}")).collect();
                write!(out, "list of {{{}}}", fields.join(", "))
            }
        }
    }
}

/// A named input, motor, event or memory.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Declaration {
    /// Its name.
    pub name: String,
    /// What it means, if a registry declared it.
    pub summary: String,
    /// What it holds.
    pub shape: Shape,
}

impl Declaration {
    pub(crate) fn new(name: &str, summary: &str, shape: Shape) -> Self {
        Self { name: name.to_owned(), summary: summary.to_owned(), shape }
    }
}

type FunctionCode = Box<dyn Fn(&dyn Any, &[ValueRef]) -> DVec3 + Send + Sync>;

/// A registered function of expressions.
pub(crate) struct Function {
    pub summary: String,
    pub takes: Vec<Type>,
    pub returns: Type,
    pub context: Option<RustType>,
    /// Gives its value as three numbers, which are zero under a context of another type.
    pub code: FunctionCode,
}

type MakeContext = Arc<dyn Fn(&serde_json::Value) -> Result<Box<dyn Any>, String> + Send + Sync>;

/// The inputs, motors, events, leaves, arbiters and functions of a game. The built-in nodes are always there.
///
/// Registering a name again replaces what it stood for.
#[derive(Clone, Default)]
pub struct Registry {
    name: Option<String>,
    worlds: IndexMap<String, Arc<Registry>>,
    importers: Vec<Arc<dyn Importer>>,
    pub(crate) inputs: Vec<Declaration>,
    pub(crate) motors: Vec<Declaration>,
    pub(crate) events: Vec<Declaration>,
    pub(crate) leaves: IndexMap<String, Arc<Native>>,
    pub(crate) arbiters: IndexMap<String, Arc<Native>>,
    pub(crate) functions: IndexMap<String, Arc<Function>>,
    pub(crate) test_context: Option<MakeContext>,
}

fn declare(list: &mut Vec<Declaration>, name: &str, summary: &str, shape: Shape) -> usize {
    let index = list.iter().position(|old| old.name == name).unwrap_or(list.len());
    list.splice(index..list.len().min(index + 1), [Declaration::new(name, summary, shape)]);
    index
}

impl Registry {
    /// A registry with only what is built in.
    pub fn new() -> Self {
        Self::default()
    }

    /// The registry of a world, which brains ask for with `"world": name`.
    pub fn for_world(name: &str) -> Self {
        Self { name: Some(name.to_owned()), ..Self::default() }
    }

    /// The name of its world, if it is one's.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Adds a registry from [`Self::for_world`]. Brains that name that world are compiled against it instead.
    pub fn add_world(&mut self, world: Registry) {
        self.worlds.insert(world.name.clone().unwrap_or_default(), Arc::new(world));
    }

    /// The registry of a world: one that was added, or this one.
    pub fn world(&self, name: &str) -> Option<&Registry> {
        if self.name() == Some(name) { Some(self) } else { self.worlds.get(name).map(Arc::as_ref) }
    }

    /// The registry of a world, to add leaves to.
    pub fn world_mut(&mut self, name: &str) -> Option<&mut Registry> {
        if self.name() == Some(name) { Some(self) } else { self.worlds.get_mut(name).map(Arc::make_mut) }
    }

    /// The worlds that were added.
    pub fn worlds(&self) -> impl Iterator<Item = &Registry> {
        self.worlds.values().map(Arc::as_ref)
    }

    /// Declares an input for every brain.
    pub fn input<T: Scalar>(&mut self, name: &str, summary: &str) -> Input<T> {
        Input::new(declare(&mut self.inputs, name, summary, Shape::Value(T::TYPE)))
    }

    /// Declares an input that is a list of records.
    pub fn list_input(&mut self, name: &str, summary: &str, fields: &[(&str, Type)]) -> ListInput {
        let fields = fields.iter().map(|(name, kind)| ((*name).to_owned(), *kind)).collect();
        ListInput(declare(&mut self.inputs, name, summary, Shape::List(fields)) as u32)
    }

    /// Declares a motor for every brain.
    pub fn motor<T: Scalar>(&mut self, name: &str, summary: &str) -> Motor<T> {
        Motor::new(declare(&mut self.motors, name, summary, Shape::Value(T::TYPE)))
    }

    /// Declares an event for every brain.
    pub fn event(&mut self, name: &str, summary: &str) -> EventId {
        EventId(declare(&mut self.events, name, summary, Shape::Value(Type::Bool)) as u32)
    }

    /// Adds a leaf without state.
    pub fn leaf<C: 'static>(
        &mut self,
        spec: Spec,
        tick: impl Fn(&mut C, &mut Tick) -> LeafResult + Send + Sync + 'static,
    ) {
        self.leaf_with_state(spec, move |game: &mut C, (): &mut (), now: &mut Tick| tick(game, now));
    }

    /// Adds a leaf with state for each agent.
    pub fn leaf_with_state<C: 'static, S: LeafState>(
        &mut self,
        spec: Spec,
        tick: impl Fn(&mut C, &mut S, &mut Tick) -> LeafResult + Send + Sync + 'static,
    ) {
        self.leaf_type(spec, Closure(tick, PhantomData));
    }

    /// Adds a leaf with state and a halt hook.
    pub fn leaf_type(&mut self, spec: Spec, leaf: impl Leaf) {
        self.leaves.insert(spec.name.clone(), Arc::new(Native::new(spec, leaf)));
    }

    /// Adds an arbiter, used as `{"type": "arbitrate", "by": NAME}` with its arguments as further keys.
    pub fn arbiter<C: 'static, S: LeafState>(
        &mut self,
        spec: Spec,
        arbitrate: impl Fn(&mut C, &mut S, &mut Election) -> Result<(), LeafError> + Send + Sync + 'static,
    ) {
        self.arbiters.insert(spec.name.clone(), Arc::new(Native::new(spec, native::arbiter(arbitrate))));
    }

    /// Adds a function to expressions. It must change nothing, since tracing calls it again, and cannot return text.
    pub fn function<C: 'static>(
        &mut self,
        name: &str,
        summary: &str,
        takes: &[Type],
        returns: Type,
        function: impl Fn(&C, &[ValueRef]) -> Value + Send + Sync + 'static,
    ) {
        let code: FunctionCode = Box::new(move |context, args| {
            let game = (&() as &dyn Any).downcast_ref().or_else(|| context.downcast_ref());
            game.map_or(DVec3::ZERO, |game| function(game, args).as_ref().numbers())
        });
        let (summary, takes, context) = (summary.to_owned(), takes.to_vec(), RustType::context::<C>());
        self.functions.insert(name.to_owned(), Arc::new(Function { summary, takes, returns, context, code }));
    }

    /// Lets files of another format load as brains.
    pub fn importer(&mut self, importer: impl Importer) {
        self.importers.push(Arc::new(importer));
    }

    /// Lets test files run this registry's leaves: before each tick, `make` builds their context from the inputs.
    /// If it gives an error, the test fails with that message.
    pub fn test_context<C: 'static, E: std::fmt::Display>(
        &mut self,
        make: impl Fn(&serde_json::Value) -> Result<C, E> + Send + Sync + 'static,
    ) {
        self.test_context = Some(Arc::new(move |inputs| match make(inputs) {
            Ok(context) => Ok(Box::new(context)),
            Err(error) => Err(error.to_string()),
        }));
    }

    /// What the importer that claims the file makes of it, or `None` if it is in our own format.
    pub(crate) fn import(&self, source: &Source, diagnostics: &mut Diagnostics) -> Option<Option<serde_json::Value>> {
        let registered = [self].into_iter().chain(self.worlds());
        registered
            .flat_map(|registry| registry.importers.iter().map(move |importer| (importer.as_ref(), registry)))
            .chain(import::BUILT_IN.iter().map(|importer| (*importer, self)))
            .find(|(importer, _)| importer.claims(source))
            .map(|(importer, registry)| importer.import(source, registry, diagnostics))
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Registry")
            .field("name", &self.name)
            .field("leaves", &self.leaves.keys())
            .finish_non_exhaustive()
    }
}
