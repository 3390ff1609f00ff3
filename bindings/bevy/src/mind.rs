//! Agents as components, and the systems that tick them.

use std::time::Duration;

use arbitree::{Agent, Brain, Trace};
use bevy_asset::{Assets, Handle};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::{ReadOnlySystemParam, StaticSystemParam, SystemParam, SystemParamItem};
use bevy_time::Time;

use crate::{ActionMessage, Actions, BrainAsset, Decision, EcsView, Inputs, Reads};

/// Gives an entity a brain. It starts to think once the asset has loaded.
///
/// Removing or replacing it, or despawning the entity, halts what runs.
#[derive(Component, Clone)]
#[require(Inputs, Decision, Actions)]
pub struct Mind {
    /// Its brain. Another handle takes over as an edit would: what both brains share goes on.
    pub brain: Handle<BrainAsset>,
    seed: u64,
    agent: Option<Agent>,
    trace: Option<Trace>,
    pace: Pace,
    news: Vec<ActionMessage>,
    error: Option<String>,
    error_is_news: bool,
}

/// An input, an event or a report that a brain refused, or a leaf's error. It is logged too.
///
/// One that repeats in every tick is sent once.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct MindError {
    /// Whose mind it is.
    pub entity: Entity,
    /// What went wrong.
    pub message: String,
}

/// When a mind's next tick is due.
#[derive(Clone, Default)]
struct Pace {
    interval: Duration,
    /// Keeps what is left over of an interval, so that the rate holds whatever the length of a frame.
    credit: Duration,
    since_tick: Duration,
}

impl Pace {
    /// The `dt` of the tick that is due after this much more time.
    fn advance(&mut self, delta: Duration) -> Option<f64> {
        self.credit += delta;
        self.since_tick += delta;
        self.credit = self.credit.checked_sub(self.interval)?.min(self.interval);
        Some(std::mem::take(&mut self.since_tick).as_secs_f64())
    }
}

impl Mind {
    /// A mind with seed 0, which is ticked each time that the plugin's schedule runs.
    pub fn new(brain: Handle<BrainAsset>) -> Self {
        let (pace, news) = Default::default();
        Self { brain, seed: 0, agent: None, trace: None, pace, news, error: None, error_is_news: false }
    }

    /// Seeds its chance.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Ticks it only once in each interval of game time. Its `dt` is the time since its last tick.
    #[must_use]
    pub fn every(self, interval: Duration) -> Self {
        Self { pace: Pace { interval, ..self.pace }, ..self }
    }

    /// Goes on with this agent, such as one restored from a saved game.
    #[must_use]
    pub fn with_agent(self, agent: Agent) -> Self {
        Self { agent: Some(agent), ..self }
    }

    /// Records each tick, for [`Self::why`].
    #[must_use]
    pub fn traced(self) -> Self {
        Self { trace: Some(Trace::default()), ..self }
    }

    /// Its agent, for memory and snapshots. There is none until the brain has loaded.
    pub fn agent(&self) -> Option<&Agent> {
        self.agent.as_ref()
    }

    /// Its agent, to change its memory.
    pub fn agent_mut(&mut self) -> Option<&mut Agent> {
        self.agent.as_mut()
    }

    /// Explains its last tick in plain lines, if it is [traced](Self::traced).
    pub fn why(&self) -> Option<Vec<String>> {
        Some(self.trace.as_ref()?.why(self.agent.as_ref()?.brain()))
    }

    fn note(&mut self, error: Option<String>) {
        self.error_is_news = error.is_some() && error != self.error;
        self.error = error;
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Thinker {
    entity: Entity,
    mind: &'static mut Mind,
    inputs: &'static mut Inputs,
    decision: &'static mut Decision,
    actions: &'static mut Actions,
}

impl ThinkerItem<'_, '_> {
    fn tick<P: ReadOnlySystemParam + 'static>(&mut self, brain: &Brain, dt: f64, param: &StaticSystemParam<P>) {
        let Mind { agent, seed, trace, .. } = &mut *self.mind;
        let agent = agent.get_or_insert_with(|| brain.spawn(*seed));
        if agent.brain().fingerprint() != brain.fingerprint() {
            agent.migrate(brain);
            self.inputs.bypass_change_detection().deliver_again();
        }
        let mut told = self.inputs.bypass_change_detection().tell(agent);
        if self.actions.has_reports() {
            told = told.and(self.actions.report(agent));
        }
        let ticked = agent.tick_borrowing::<Reads<P>>(&mut EcsView::new(self.entity, param), dt, trace.as_mut());
        let error = ticked.err().map(|error| error.to_string()).or(told.err().map(|error| error.to_string()));
        self.obey(error);
    }

    fn halt<P: ReadOnlySystemParam + 'static>(&mut self, param: &StaticSystemParam<P>) {
        let Some(agent) = &mut self.mind.agent else { return };
        let told = self.actions.report(agent);
        let halted = agent.halt_borrowing::<Reads<P>>(&mut EcsView::new(self.entity, param));
        let error = halted.err().map(|error| error.to_string());
        self.obey(error.or(told.err().map(|error| error.to_string())));
        // The next mind's ids start from 1 again.
        *self.actions = Actions::default();
        *self.decision = Decision::default();
        self.inputs.bypass_change_detection().deliver_again();
    }

    fn obey(&mut self, error: Option<String>) {
        self.mind.note(error);
        let Mind { agent: Some(agent), news, .. } = &mut *self.mind else { return };
        let command = agent.command();
        self.decision.take(agent.brain(), command);
        // `Changed<Actions>` is to mean that something started, changed or ended.
        if command.halts().chain(command.updates()).chain(command.starts()).next().is_some() {
            self.actions.follow(self.entity, command, news);
        }
    }
}

#[derive(SystemParam)]
pub(crate) struct Outbox<'w> {
    actions: MessageWriter<'w, ActionMessage>,
    errors: MessageWriter<'w, MindError>,
}

impl Outbox<'_> {
    fn send(&mut self, entity: Entity, mind: &mut Mind) {
        if !mind.news.is_empty() {
            self.actions.write_batch(mind.news.drain(..));
        }
        if std::mem::take(&mut mind.error_is_news)
            && let Some(message) = mind.error.clone()
        {
            log::error!("the mind of {entity}: {message}");
            self.errors.write(MindError { entity, message });
        }
    }
}

pub(crate) fn think<P: ReadOnlySystemParam + 'static>(
    time: Res<Time>,
    brains: Res<Assets<BrainAsset>>,
    mut thinkers: Query<Thinker>,
    param: StaticSystemParam<P>,
) where
    for<'w, 's> SystemParamItem<'w, 's, P>: Sync,
{
    thinkers.par_iter_mut().for_each(|mut thinker| {
        if let Some(BrainAsset(brain)) = brains.get(&thinker.mind.brain)
            && let Some(dt) = thinker.mind.pace.advance(time.delta())
        {
            thinker.tick(brain, dt, &param);
        }
    });
}

/// Sends messages from one thread, so that their order is the same in every run.
pub(crate) fn announce(mut minds: Query<(Entity, &mut Mind)>, mut outbox: Outbox) {
    for (entity, mut mind) in &mut minds {
        outbox.send(entity, mind.bypass_change_detection());
    }
}

pub(crate) fn halt<P: ReadOnlySystemParam + 'static>(
    discard: On<Discard<Mind>>,
    mut thinkers: Query<Thinker>,
    mut outbox: Outbox,
    param: StaticSystemParam<P>,
) {
    if let Ok(mut thinker) = thinkers.get_mut(discard.entity) {
        thinker.halt(&param);
        outbox.send(thinker.entity, &mut thinker.mind);
    }
}
