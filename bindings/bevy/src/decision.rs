//! What a mind tells the game.

use arbitree::{Brain, Command, Status, Value, ValueRef};
use bevy_ecs::prelude::*;

use crate::values::{entity, vec2, vec3};

/// The command of a mind's last tick. A motor that is not set reads as false, zero or empty.
#[derive(Component, Clone, Debug, Default)]
pub struct Decision {
    status: Option<Status>,
    priority: Option<f64>,
    brain: Option<Brain>,
    /// One for each of the brain's motors.
    values: Vec<Option<Value>>,
}

impl Decision {
    /// The root's status, once the mind has been ticked.
    pub fn status(&self) -> Option<Status> {
        self.status
    }

    /// The priority of the root's vote, if it sets any motor.
    pub fn priority(&self) -> Option<f64> {
        self.priority
    }

    /// The motors that are set.
    pub fn motors(&self) -> impl Iterator<Item = (&str, ValueRef<'_>)> {
        let motors = self.brain.iter().flat_map(Brain::motors).zip(&self.values);
        motors.filter_map(|(motor, value)| Some((motor.name.as_str(), value.as_ref()?.as_ref())))
    }

    /// A motor, if it is set.
    pub fn get(&self, motor: &str) -> Option<ValueRef<'_>> {
        self.motors().find(|(name, _)| *name == motor).map(|(_, value)| value)
    }

    /// A `bool` motor.
    pub fn bool(&self, motor: &str) -> bool {
        self.get(motor).is_some_and(ValueRef::bool)
    }

    /// A `number` motor.
    pub fn number(&self, motor: &str) -> f64 {
        self.get(motor).map_or(0.0, ValueRef::number)
    }

    /// A `vec2` motor, as Bevy's `Vec2` or an array.
    pub fn vec2<V: From<[f32; 2]>>(&self, motor: &str) -> V {
        vec2(self.get(motor))
    }

    /// A `vec3` motor, as Bevy's `Vec3` or an array.
    pub fn vec3<V: From<[f32; 3]>>(&self, motor: &str) -> V {
        vec3(self.get(motor))
    }

    /// An `id` motor, unless it is `none`.
    pub fn entity(&self, motor: &str) -> Option<Entity> {
        entity(self.get(motor))
    }

    /// A `text` motor, or an enum.
    pub fn text(&self, motor: &str) -> &str {
        self.get(motor).map_or("", ValueRef::text)
    }

    pub(crate) fn take(&mut self, brain: &Brain, command: Command) {
        // Threads would fight over the brain's reference count if it were cloned in every tick.
        if self.brain.as_ref().is_none_or(|known| known.fingerprint() != brain.fingerprint()) {
            self.brain = Some(brain.clone());
        }
        (self.status, self.priority) = (Some(command.status()), command.priority());
        let mut set = command.motors().peekable();
        self.values.clear();
        self.values.extend(
            brain
                .motors()
                .iter()
                .map(|motor| set.next_if(|(name, ..)| *name == motor.name).map(|(_, value, _)| value.to_value())),
        );
    }
}
