//! Telling the game what went wrong, once.

use bevy_ecs::prelude::*;

/// An input, an event or a report that a brain or a board refused, or a leaf's error. It is logged too.
///
/// One that repeats in every tick is sent once.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct MindError {
    /// Whose mind or board it is.
    pub entity: Entity,
    /// What went wrong.
    pub message: String,
}

/// What went wrong in the last tick, if anything.
#[derive(Clone, Debug, Default)]
pub(crate) struct LastError {
    message: Option<String>,
    is_news: bool,
}

impl LastError {
    pub fn note(&mut self, message: Option<String>) {
        self.is_news = message.is_some() && message != self.message;
        self.message = message;
    }

    /// `component` is "mind" or "board".
    pub fn send(&mut self, component: &str, entity: Entity, errors: &mut MessageWriter<MindError>) {
        if std::mem::take(&mut self.is_news)
            && let Some(message) = self.message.clone()
        {
            log::error!("the {component} of {entity}: {message}");
            errors.write(MindError { entity, message });
        }
    }
}
