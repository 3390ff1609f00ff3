//! A tick of flocking for 10,000 boids beside 1,000 at the same density.

use std::time::Duration;

use arbitree_nav::DVec2;
use arbitree_nav::steer::{Body, Flockmates, SpatialIndex};

use crate::harness::{Bench, Figure, Target, cpu_time};

const AREA_FOR_A_BOID: f64 = 1_000.0;
const SIGHT: f64 = 60.0;
const PERSONAL_SPACE: f64 = 20.0;
const DT: f64 = 1.0 / 30.0;
const TICKS: u32 = 20;

pub fn run(bench: &mut Bench) {
    let (few, many) = bench.size((1_000, 10_000), (100, 300));
    let [few, many] = bench.race([&mut || fly(few), &mut || fly(many)]).map(|time| time / 1e6 / f64::from(TICKS));
    let figure = Figure::new("flocking, 10,000 boids", many, "ms a tick");
    bench.report(figure.beside("1,000 boids", few).target(Target::Within(15.0)));
}

fn fly(count: usize) -> Duration {
    let mut flock = scatter(count);
    let (mut index, mut wishes) = (SpatialIndex::new(), Vec::with_capacity(count));
    let time = cpu_time(|| {
        for _ in 0..TICKS {
            index.rebuild(SIGHT, flock.iter().map(|boid| boid.position));
            wishes.extend((0..count).map(|own| wish(&flock, &index, own)));
            for (boid, wish) in flock.iter_mut().zip(wishes.drain(..)) {
                boid.accelerate(boid.acceleration_for(wish, 0.1), DT);
            }
        }
    });
    index.rebuild(SIGHT, flock.iter().map(|boid| boid.position));
    for boid in flock.iter().step_by(count / 20) {
        let near = flock.iter().filter(|other| other.position.distance(boid.position) <= SIGHT).count();
        assert_eq!(index.within(boid.position, SIGHT).count(), near);
    }
    assert!(flock.iter().filter(|boid| boid.velocity.length() > 1.0).count() > count / 2);
    time
}

fn wish(flock: &[Body], index: &SpatialIndex, own: usize) -> DVec2 {
    let boid = &flock[own];
    let near = index.within(boid.position, SIGHT).filter(|&other| other != own);
    let mates =
        Flockmates::gather(boid, PERSONAL_SPACE, near.map(|other| (flock[other].position, flock[other].velocity)));
    [boid.separation(&mates), boid.alignment(&mates), boid.cohesion(&mates)].into_iter().flatten().sum()
}

/// Boids at rest, at scattered places of a square that grows with their number.
fn scatter(count: usize) -> Vec<Body> {
    let side = (count as f64 * AREA_FOR_A_BOID).sqrt();
    let mut state = 1_u32;
    let mut draw = || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        f64::from(state) / f64::from(u32::MAX) * side
    };
    (0..count).map(|_| Body::new(DVec2::new(draw(), draw()), 100.0, 400.0)).collect()
}
