use std::path::Path;
use std::time::Duration;

use arbitree_bevy::{ActionMessage, Actions, ArbitreePlugin, Board, BrainAsset, Decision, Inputs, Mind, MindError};
use bevy_app::{App, TaskPoolPlugin, Update};
use bevy_asset::{AssetPlugin, AssetServer, Handle};
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};

pub struct Game(pub App);

impl Game {
    /// Each frame is 0.1 s and one tick.
    pub fn new(folder: impl AsRef<Path>) -> Self {
        Self::with(folder, ArbitreePlugin::default(), |_| ())
    }

    pub fn with(folder: impl AsRef<Path>, plugin: ArbitreePlugin, prepare: impl FnOnce(&mut App)) -> Self {
        let assets = AssetPlugin { file_path: folder.as_ref().display().to_string(), ..Default::default() };
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, assets, plugin.in_schedule(Update)));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)));
        prepare(&mut app);
        app.update();
        Self(app)
    }

    pub fn assets(&self) -> AssetServer {
        self.0.world().resource::<AssetServer>().clone()
    }

    pub fn load(&mut self, name: &'static str) -> Handle<BrainAsset> {
        let brain = self.assets().load(name);
        self.run_until(|game| game.assets().is_loaded(&brain));
        brain
    }

    pub fn run_until(&mut self, mut done: impl FnMut(&mut Self) -> bool) {
        for _ in 0..5000 {
            self.0.update();
            if done(self) {
                return;
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        panic!("it never happened");
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.0.world_mut().spawn(bundle).id()
    }

    pub fn inputs(&mut self, entity: Entity) -> Mut<'_, Inputs> {
        self.0.world_mut().get_mut(entity).unwrap()
    }

    pub fn actions(&mut self, entity: Entity) -> Mut<'_, Actions> {
        self.0.world_mut().get_mut(entity).unwrap()
    }

    pub fn board(&mut self, entity: Entity) -> Mut<'_, Board> {
        self.0.world_mut().get_mut(entity).unwrap()
    }

    pub fn mind(&mut self, entity: Entity) -> Mut<'_, Mind> {
        self.0.world_mut().get_mut(entity).unwrap()
    }

    pub fn decision(&self, entity: Entity) -> &Decision {
        self.0.world().get(entity).unwrap()
    }

    pub fn messages<M: Message>(&mut self) -> Vec<M> {
        self.0.world_mut().resource_mut::<Messages<M>>().drain().collect()
    }

    pub fn news(&mut self) -> Vec<String> {
        let describe = |message| match message {
            ActionMessage::Start(_, action) => format!("start {}", action.name()),
            ActionMessage::Halt(_, action) => format!("halt {}", action.name()),
            ActionMessage::Update(_, action) => format!("update {}", action.name()),
            other => format!("{other:?}"),
        };
        self.messages().into_iter().map(describe).collect()
    }

    pub fn errors(&mut self) -> Vec<String> {
        self.messages::<MindError>().into_iter().map(|error| error.message).collect()
    }
}
