//! Host actions, which the game's systems carry out.

use arbitree::{AccessError, Agent, Command, Value, ValueRef};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::values::{self, Stored};

/// One run of a host action.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Action {
    id: u64,
    name: String,
    args: Vec<(String, Stored)>,
    report: Option<Report>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Report {
    success: bool,
    returns: Vec<(String, Stored)>,
}

impl Action {
    fn new(action: arbitree::Action) -> Self {
        let args = action.args().map(|(name, value)| (name.to_owned(), Stored(value.to_value()))).collect();
        Self { id: action.id(), name: action.name().to_owned(), args, report: None }
    }

    /// Tells this run from the mind's others.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// Its name in the brain's `actions`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its arguments: those that are `live` as of the last tick, and the others as it started.
    pub fn args(&self) -> impl Iterator<Item = (&str, ValueRef<'_>)> {
        self.args.iter().map(|(name, value)| (name.as_str(), value.0.as_ref()))
    }

    /// One argument.
    pub fn arg(&self, name: &str) -> Option<ValueRef<'_>> {
        self.args().find(|(key, _)| *key == name).map(|(_, value)| value)
    }

    /// A `vec2` argument, as Bevy's `Vec2` or an array; zero if there is none.
    pub fn vec2<V: From<[f32; 2]>>(&self, name: &str) -> V {
        values::vec2(self.arg(name))
    }

    /// A `vec3` argument, as Bevy's `Vec3` or an array; zero if there is none.
    pub fn vec3<V: From<[f32; 3]>>(&self, name: &str) -> V {
        values::vec3(self.arg(name))
    }

    /// An `id` argument, unless it is `none`.
    pub fn entity(&self, name: &str) -> Option<Entity> {
        values::entity(self.arg(name))
    }

    /// Ends it well. The brain hears of it in its next tick.
    pub fn succeed(&mut self) {
        self.succeed_with([]);
    }

    /// Ends it well, with the values that it `returns`.
    pub fn succeed_with<'a>(&mut self, returns: impl IntoIterator<Item = (&'a str, Value)>) {
        self.end(true, returns);
    }

    /// Ends it badly.
    pub fn fail(&mut self) {
        self.fail_with([]);
    }

    /// Ends it badly, with values that count if the action has `returns_on_failure`.
    pub fn fail_with<'a>(&mut self, returns: impl IntoIterator<Item = (&'a str, Value)>) {
        self.end(false, returns);
    }

    fn end<'a>(&mut self, success: bool, returns: impl IntoIterator<Item = (&'a str, Value)>) {
        let returns = returns.into_iter().map(|(name, value)| (name.to_owned(), Stored(value))).collect();
        self.report = Some(Report { success, returns });
    }
}

/// The actions that the game should be carrying out for an entity. Each stays until it is ended or the brain halts it.
///
/// Save it with a snapshot of the agent, since it holds the arguments. It serializes with a format number.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Actions {
    format: Format,
    #[serde(rename = "actions")]
    list: Vec<Action>,
}

/// The number under which [`Actions`] are stored.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(into = "u32", try_from = "u32")]
struct Format;

impl Format {
    const NUMBER: u32 = 1;
}

impl From<Format> for u32 {
    fn from(_: Format) -> Self {
        Format::NUMBER
    }
}

impl TryFrom<u32> for Format {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        let refusal = || format!("the actions have format {number}, and this version reads format {}", Self::NUMBER);
        (number == Self::NUMBER).then_some(Self).ok_or_else(refusal)
    }
}

/// For work that has a beginning and an end, such as a sound. Of one tick, halts come first, then updates, then starts.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub enum ActionMessage {
    /// The entity's brain starts this action.
    Start(Entity, Action),
    /// The entity's brain no longer wants this action. The entity may have been despawned.
    Halt(Entity, Action),
    /// A `live` argument of this running action has changed.
    Update(Entity, Action),
}

impl Actions {
    /// The running actions, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &Action> {
        self.list.iter().filter(|action| action.report.is_none())
    }

    /// The running actions of one name.
    pub fn named<'a>(&'a mut self, name: &'a str) -> impl Iterator<Item = &'a mut Action> {
        self.list.iter_mut().filter(move |action| action.report.is_none() && action.name == name)
    }

    /// A running action by its id.
    pub fn get_mut(&mut self, id: u64) -> Option<&mut Action> {
        self.list.iter_mut().find(|action| action.report.is_none() && action.id == id)
    }

    pub(crate) fn has_reports(&self) -> bool {
        self.list.iter().any(|action| action.report.is_some())
    }

    /// Hands over the actions that have ended. One whose returned values do not fit fails, or it would run for ever.
    pub(crate) fn report(&mut self, agent: &mut Agent) -> Result<(), AccessError> {
        let mut result = Ok(());
        for action in self.list.extract_if(.., |action| action.report.is_some()) {
            let Some(Report { success, returns }) = action.report else { continue };
            let returns = values::object(returns.into_iter().map(|(name, value)| (name, value.0)));
            if let Err(error) = agent.finish(action.id, success, &returns) {
                result = agent.finish(action.id, false, &serde_json::Value::Null).and(Err(error));
            }
        }
        result
    }

    pub(crate) fn follow(&mut self, entity: Entity, command: Command, news: &mut Vec<ActionMessage>) {
        for halted in command.halts() {
            let known = self.list.extract_if(.., |action| action.id == halted.id()).next();
            news.push(ActionMessage::Halt(entity, known.unwrap_or_else(|| Action::new(halted))));
        }
        for updated in command.updates().map(Action::new) {
            if let Some(known) = self.get_mut(updated.id) {
                known.args.clone_from(&updated.args);
            }
            news.push(ActionMessage::Update(entity, updated));
        }
        for started in command.starts().map(Action::new) {
            news.push(ActionMessage::Start(entity, started.clone()));
            self.list.push(started);
        }
    }
}
