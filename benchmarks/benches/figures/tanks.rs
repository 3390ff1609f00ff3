//! Whole tank matches on one core: a duel, and a crowded maze beside an emptier one.

use std::time::Duration;

use arbitree::Brain;
use arbitree_worlds::{Lineup, Worlds};

use crate::harness::{Bench, Figure, Target, cpu_time};

/// Short enough that the crowd does not thin out much, which would flatter it.
const MAZE_TICKS: u64 = 100;

pub fn run(bench: &mut Bench) {
    let worlds = Worlds::bundled();
    let simple = duel(bench, &worlds, ["sniper", "rookie"]);
    bench.report(simple.target(Target::AtMost(500.0)));
    let strong = duel(bench, &worlds, ["champion", "sniper"]);
    bench.report(strong);
    maze(bench, &worlds);
}

fn lineup(worlds: &Worlds, scene: &str, brains: Vec<Brain>) -> Lineup {
    worlds.lineup(&worlds.scene(scene).unwrap(), brains).unwrap()
}

/// The first must win most matches. Setting up each is part of the time.
fn duel(bench: &Bench, worlds: &Worlds, names: [&str; 2]) -> Figure {
    let brains = names.map(|name| worlds.brain(name).unwrap());
    let (mut lineup, seeds) = (lineup(worlds, "open", brains.into()), bench.size(200, 10));
    let mut ticks = 0;
    let [time] = bench.race([&mut || {
        let mut wins = 0;
        ticks = 0;
        let time = cpu_time(|| {
            for seed in 0..seeds {
                lineup.seed = seed;
                let mut game = lineup.start().unwrap();
                wins += u64::from(game.run().winners == [0]);
                ticks += game.tick();
            }
        });
        assert!(wins * 2 > seeds);
        time
    }]);
    let work = format!("a duel of `{}` and `{}`", names[0], names[1]);
    Figure::new(work, time / ticks as f64, "ns a tick, with the world")
}

fn maze(bench: &mut Bench, worlds: &Worlds) {
    // Tanks of one brain share it, as they do in a scene.
    let (seeds, sniper) = (bench.size(10, 1), worlds.brain("sniper").unwrap());
    let [mut few, mut many] = [10, 100].map(|tanks| lineup(worlds, "maze", vec![sniper.clone(); tanks]));
    let times = bench.race([&mut || melee(&mut few, seeds), &mut || melee(&mut many, seeds)]);
    let [few, many] = times.map(|time| time / 1e3 / (seeds * MAZE_TICKS) as f64);
    bench.report(
        Figure::new("100 tanks in a maze", many, "µs a tick").beside("10 tanks", few).target(Target::Within(20.0)),
    );
}

fn melee(lineup: &mut Lineup, seeds: u64) -> Duration {
    let play = |seed| {
        lineup.seed = seed;
        let mut game = lineup.start().unwrap();
        let time = cpu_time(|| (0..MAZE_TICKS).for_each(|_| game.step()));
        let alive = (0..game.agents()).filter(|agent| game.info(*agent).unwrap().active).count();
        assert!(game.tick() == MAZE_TICKS && alive * 10 >= game.agents() * 9);
        time
    };
    (0..seeds).map(play).sum()
}
