//! Runs a world's brains with no simulator, on percepts that arrive as JSON.

use std::any::Any;
use std::sync::Arc;

use arbitree::{Agent, Command, Observer, TickError};
use serde::Serialize;
use serde_json::Value;

use crate::sealed::Sealed;
use crate::{Fault, Wiring, World};

/// Ticks agents of one world for a game that runs elsewhere. Get it from [`Worlds::remote`](crate::Worlds::remote).
///
/// Its methods panic on a percept of another world. Only this crate implements it.
pub trait Remote: Send + Sync + Sealed {
    /// Reads a percept. No agent is touched, so a whole batch can be checked first.
    fn parse(&self, percept: &Value) -> Result<AnyPercept, Fault>;

    /// The percept of an agent that has been told nothing.
    fn blank(&self) -> AnyPercept;

    /// The seconds in a tick of the world's own simulation.
    fn dt(&self) -> f64;

    /// Fills the agent's inputs from the percept, and ticks it with the percept as its context.
    fn tick<'a>(
        &self,
        agent: &'a mut Agent,
        percept: &mut AnyPercept,
        dt: f64,
        observer: Option<&mut dyn Observer>,
    ) -> Result<Command<'a>, TickError>;

    /// Halts all that the agent is running.
    fn halt<'a>(&self, agent: &'a mut Agent, percept: &mut AnyPercept) -> Result<Command<'a>, TickError>;

    /// Takes the messages that leaves sent while they ran on this percept, for the game to deliver.
    /// A tank's have the form of the `messages` of its percept.
    fn take_sent(&self, percept: &mut AnyPercept) -> Vec<Value>;
}

/// The percept of some world.
pub struct AnyPercept(Box<dyn Erased>);

impl AnyPercept {
    /// As [`Remote::parse`] reads it.
    pub fn to_json(&self) -> Value {
        self.0.to_json()
    }

    fn of<W: World>(&mut self) -> &mut W::Percept {
        (self.0.as_mut() as &mut dyn Any).downcast_mut().expect("the percept is of another world")
    }
}

impl Clone for AnyPercept {
    fn clone(&self) -> Self {
        self.0.duplicate()
    }
}

trait Erased: Any + Send + Sync {
    fn to_json(&self) -> Value;
    fn duplicate(&self) -> AnyPercept;
}

impl<P: Clone + Serialize + Send + Sync + 'static> Erased for P {
    fn to_json(&self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }

    fn duplicate(&self) -> AnyPercept {
        AnyPercept(Box::new(self.clone()))
    }
}

pub(crate) struct Wired<W: World>(pub Arc<Wiring<W>>);

impl<W: World> Sealed for Wired<W> {}

impl<W: World> Remote for Wired<W> {
    fn parse(&self, percept: &Value) -> Result<AnyPercept, Fault> {
        Ok(AnyPercept(Box::new(Fault::parse::<W::Percept>(percept)?)))
    }

    fn blank(&self) -> AnyPercept {
        AnyPercept(Box::new(W::Percept::default()))
    }

    fn dt(&self) -> f64 {
        W::DT
    }

    fn tick<'a>(
        &self,
        agent: &'a mut Agent,
        percept: &mut AnyPercept,
        dt: f64,
        observer: Option<&mut dyn Observer>,
    ) -> Result<Command<'a>, TickError> {
        let percept = percept.of::<W>();
        self.0.fill_all(percept, agent);
        agent.tick_watched(percept, dt, observer)
    }

    fn halt<'a>(&self, agent: &'a mut Agent, percept: &mut AnyPercept) -> Result<Command<'a>, TickError> {
        agent.halt(percept.of::<W>())
    }

    fn take_sent(&self, percept: &mut AnyPercept) -> Vec<Value> {
        W::take_sent(percept.of::<W>())
    }
}
