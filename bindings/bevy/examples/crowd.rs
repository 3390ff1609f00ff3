//! 10,000 sentries, without a window: `cargo run --release --example crowd`.

use std::time::Duration;

use arbitree_bevy::arbitree::DVec2;
use arbitree_bevy::{Actions, ArbitreePlugin, BrainSystems, Decision, Inputs, Mind};
use bevy_app::{App, AppExit, FixedUpdate, ScheduleRunnerPlugin, Startup, TaskPoolPlugin, Update};
use bevy_asset::{AssetPlugin, AssetServer};
use bevy_ecs::prelude::*;
use bevy_time::{Time, TimePlugin};

#[derive(Component)]
struct Sentry {
    hp: f64,
    position: DVec2,
}

fn main() -> AppExit {
    let assets =
        AssetPlugin { file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/../examples").into(), ..Default::default() };
    App::new()
        .add_plugins((TaskPoolPlugin::default(), ScheduleRunnerPlugin::default(), TimePlugin, assets))
        .add_plugins(ArbitreePlugin::default())
        .add_systems(Startup, spawn)
        .add_systems(FixedUpdate, (sense.in_set(BrainSystems::Sense), (patrol, walk).in_set(BrainSystems::Act)))
        .add_systems(Update, end_when_all_are_rested)
        .run()
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    let brain = assets.load("sentry.json");
    for seed in 0..10_000 {
        let mind = Mind::new(brain.clone()).with_seed(seed).every(Duration::from_millis(50));
        commands.spawn((mind, Sentry { hp: (seed % 100) as f64, position: DVec2::ZERO }));
    }
}

fn sense(mut sentries: Query<(&Sentry, &mut Inputs)>) {
    for (sentry, mut inputs) in &mut sentries {
        inputs.set("hp", sentry.hp);
    }
}

fn patrol(time: Res<Time>, mut sentries: Query<(&mut Sentry, &Decision)>) {
    for (mut sentry, decision) in &mut sentries {
        sentry.position.x += decision.number("speed") * time.delta_secs_f64();
    }
}

fn walk(time: Res<Time>, mut sentries: Query<(&mut Sentry, &mut Actions)>) {
    for (mut sentry, mut actions) in &mut sentries {
        for action in actions.named("walk_to") {
            let target = action.arg("target").map_or(sentry.position, |target| target.vec2());
            sentry.position = sentry.position.move_towards(target, 10.0 * time.delta_secs_f64());
            if sentry.position == target {
                sentry.hp = 100.0;
                action.succeed();
            }
        }
    }
}

fn end_when_all_are_rested(time: Res<Time>, sentries: Query<&Decision>, mut exit: MessageWriter<AppExit>) {
    if sentries.iter().all(|decision| decision.number("speed") > 0.0) {
        println!("all {} sentries are on patrol after {:.1} s of game time", sentries.count(), time.elapsed_secs());
        exit.write(AppExit::Success);
    } else if time.elapsed_secs() > 10.0 {
        exit.write(AppExit::error());
    }
}
