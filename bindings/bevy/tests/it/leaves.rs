use arbitree_bevy::arbitree::{Registry, Spec, Status};
use arbitree_bevy::{ArbitreePlugin, Mind, Reads};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use crate::game::Game;

#[derive(Component)]
struct Depth(f64);

#[derive(Resource)]
struct Tide(f64);

#[derive(SystemParam)]
struct Sea<'w, 's> {
    depths: Query<'w, 's, &'static Depth>,
    tide: Res<'w, Tide>,
}

fn plugin() -> ArbitreePlugin {
    let mut registry = Registry::new();
    registry.borrowing_leaf::<Reads<Sea>, ()>(Spec::new("sound", "Measures the water."), |ecs, (), tick| {
        let water = ecs.read(|sea| sea.depths.get(ecs.entity()).map(|depth| depth.0 + sea.tide.0))?;
        tick.vote_named("water", water.into())?;
        Ok(Status::Running)
    });
    ArbitreePlugin::default().with_registry(registry).reading::<Sea>()
}

#[test]
fn a_leaf_reads_components_and_resources_in_a_tick_and_in_clean_up() {
    let folder = tempfile::tempdir().unwrap();
    let brain = r#"{ "format": 1, "motors": { "water": "number" },
        "root": { "type": "finally", "child": { "type": "sound" }, "then": { "type": "sound" } } }"#;
    std::fs::write(folder.path().join("boat.json"), brain).unwrap();
    let mut game = Game::with(&folder, plugin(), |app| _ = app.insert_resource(Tide(0.5)));
    let brain = game.load("boat.json");
    let boats = [1.0, 2.0].map(|depth| game.spawn((Mind::new(brain.clone()), Depth(depth))));
    game.0.update();
    assert_eq!(boats.map(|boat| game.decision(boat).number("water")), [1.5, 2.5]);

    game.0.world_mut().despawn(boats[0]);
    assert_eq!(game.errors(), [""; 0]);
    game.0.world_mut().entity_mut(boats[1]).remove::<Depth>().remove::<Mind>();
    assert!(game.errors()[0].contains("`sound`"));
}
