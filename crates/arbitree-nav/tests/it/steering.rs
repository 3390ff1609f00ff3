use std::f64::consts::PI;

use arbitree_nav::steer::{Body, Flockmates, Route, SpatialIndex, Wander};
use arbitree_nav::{DVec2, Grid, Neighbours, NoPath, Pathfinder, Tile};
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::{grid, seeded};

const DT: f64 = 1.0 / 30.0;

fn body_at(x: f64, y: f64) -> Body {
    let mut body = Body::new(DVec2::new(x, y), 3.0, 12.0);
    body.radius = 0.25;
    body
}

#[test]
fn seek_flee_and_arrive_point_the_right_way() {
    let (body, target) = (body_at(0.0, 0.0), DVec2::new(0.0, 2.0));
    assert_eq!(body.seek(target), DVec2::new(0.0, 3.0));
    assert_eq!(body.flee(target), DVec2::new(0.0, -3.0));
    assert_eq!(body.arrive(target, 4.0), DVec2::new(0.0, 1.5));
    assert_eq!(body.arrive(body.position, 0.0), DVec2::ZERO);
    assert_eq!(body.flee(body.position), DVec2::new(3.0, 0.0));
}

#[test]
fn pursuit_catches_a_crossing_quarry_sooner_than_seeking() {
    let ticks_to_catch = |look_ahead| {
        let (mut hunter, mut quarry, velocity) = (body_at(0.0, 0.0), DVec2::new(10.0, -5.0), DVec2::new(0.0, 2.0));
        (0..1000).position(|_| {
            hunter.glide(hunter.pursue(quarry, velocity, look_ahead), DT);
            quarry += velocity * DT;
            hunter.position.distance(quarry) < 0.2
        })
    };
    assert!(ticks_to_catch(5.0).unwrap() + 10 < ticks_to_catch(0.0).unwrap());
}

#[test]
fn evading_a_fast_threat_never_runs_toward_it() {
    assert!(body_at(0.0, 0.0).evade(DVec2::new(2.0, 0.0), DVec2::new(-50.0, 0.0), 5.0).x < 0.0);
}

#[test]
fn kinematic_movement_turns_at_once_and_dynamic_movement_has_inertia() {
    let (mut kinematic, mut dynamic) = (body_at(0.0, 0.0), body_at(0.0, 0.0));
    kinematic.glide(DVec2::X * 100.0, 0.125);
    dynamic.accelerate(DVec2::X * 100.0, 0.125);
    assert_eq!((kinematic.velocity.x, dynamic.velocity.x), (3.0, 1.5));
    kinematic.glide(DVec2::NAN, 0.125);
    assert_eq!(kinematic.position, DVec2::new(0.375, 0.0));
}

#[test]
fn facing_takes_the_short_way_round_and_stops_there() {
    let mut body = body_at(0.0, 0.0);
    body.heading = 0.9 * PI;
    let target = DVec2::from_angle(-0.9 * PI);
    assert_eq!(body.face(target, 2.0, DT), 2.0);
    for _ in 0..15 {
        body.turn(body.face(target, 2.0, DT), DT);
    }
    assert!((body.heading + 0.9 * PI).abs() < 1e-9);
}

#[test]
fn a_wanderer_roams_a_room_and_avoidance_keeps_it_off_the_walls() {
    let room = Grid::from_fn(16, 16, Neighbours::Eight, |tile| (tile % 6 != Tile::splat(4)).then_some(1.0)).unwrap();
    let bumps_and_tiles = |avoids: bool| {
        let (mut body, mut wander, mut rng) = (body_at(1.5, 1.5), Wander::default(), Pcg32::seed_from_u64(1));
        let (mut bumps, mut tiles) = (0, std::collections::HashSet::new());
        for _ in 0..6000 {
            let wish = wander.steer(&body, 3.0, rng.random(), DT);
            let wish = body.avoid_obstacles(&room, 1.5).filter(|_| avoids).unwrap_or(wish);
            let from = body.position;
            body.accelerate(body.acceleration_for(wish, 0.1), DT);
            bumps += u32::from(!room.has_room(from, body.position, body.radius));
            body.collide(&room, from);
            body.turn(body.face(body.position + body.velocity, 10.0, DT), DT);
            assert!(room.has_room(body.position, body.position, body.radius));
            tiles.insert(room.tile_at(body.position));
        }
        (bumps, tiles.len())
    };
    let ((careful_bumps, tiles), (careless_bumps, _)) = (bumps_and_tiles(true), bumps_and_tiles(false));
    assert!(tiles > 150 && careful_bumps * 10 < careless_bumps, "{tiles} {careful_bumps} {careless_bumps}");
}

#[test]
fn avoidance_finds_the_way_down_a_tight_corridor_from_any_heading() {
    let corridor = grid(&["#######", ".......", "#######"]);
    for heading in 0..63 {
        let mut body = body_at(3.5, 1.5);
        (body.radius, body.heading) = (0.49, 0.05 + f64::from(heading) / 10.0);
        let way = body.avoid_obstacles(&corridor, 2.0).unwrap_or(body.forward() * 3.0);
        assert!(way.x * body.forward().x.signum() > 2.99, "{heading}: {way}");
    }
}

#[test]
fn a_fast_body_cannot_jump_a_wall() {
    let mut body = body_at(0.5, 0.5);
    body.glide(DVec2::X * 2.0, 1.0);
    body.collide(&grid(&[".#."]), DVec2::splat(0.5));
    assert_eq!((body.position, body.velocity), (DVec2::splat(0.5), DVec2::ZERO));
}

#[test]
fn a_route_leads_through_a_maze_and_notices_a_new_wall() {
    let mut maze = grid(&[".#...", ".#.#.", "...#."]);
    let (mut body, mut route, mut finder) = (body_at(0.5, 0.5), Route::default(), Pathfinder::new());
    let (start, target) = (body, DVec2::new(4.6, 2.4));
    route.plan(&mut finder, &maze, &body, target).unwrap();
    let planned = route.clone();
    for _ in 0..300 {
        body.glide(route.follow_on(&maze, &body, 0.5, 0.5), DT);
        assert!(maze.has_room(body.position, body.position, body.radius));
    }
    assert!(body.position.distance(target) < 0.01);
    assert!(planned.is_clear(&maze, &start));
    maze.block(Tile::new(3, 0)).unwrap();
    assert!(!planned.is_clear(&maze, &start));
    assert_eq!(route.plan(&mut finder, &maze, &start, target), Err(NoPath::Unreachable));
    assert_eq!(route.follow(&start, 0.5, 0.5), DVec2::ZERO);
}

#[test]
fn a_route_of_given_points_passes_each_in_turn() {
    let mut route = Route::new(vec![DVec2::ZERO, DVec2::X, DVec2::ONE]);
    assert_eq!(route.follow(&body_at(0.0, 0.0), 0.1, 2.0), DVec2::new(3.0, 0.0));
    assert_eq!(route.follow(&body_at(1.0, 0.0), 0.1, 2.0), DVec2::new(0.0, 1.5));
}

#[test]
fn flocking_rules_abstain_alone_and_answer_in_company() {
    let body = body_at(0.0, 0.0);
    let rules = |mates: Flockmates| [body.separation(&mates), body.alignment(&mates), body.cohesion(&mates)];
    assert_eq!(rules(Flockmates::gather(&body, 2.0, [])), [None; 3]);
    let mates = Flockmates::gather(&body, 2.0, [(DVec2::X, DVec2::Y), (DVec2::X * 5.0, DVec2::Y)]);
    assert_eq!(rules(mates), [DVec2::X * -1.5, DVec2::Y * 3.0, DVec2::X * 3.0].map(Some));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_spatial_index_finds_exactly_what_a_full_scan_does(
        points in prop::collection::vec((-50.0..50.0, -50.0..50.0), 0..200),
        center in (-60.0..60.0, -60.0..60.0),
        cell_size in prop_oneof![4 => 1.0..30.0, 1 => prop::sample::select(vec![0.0, f64::NAN, 1e-300, f64::INFINITY])],
        radius in prop_oneof![4 => 0.0..40.0, 1 => prop::sample::select(vec![-3.0, f64::NAN, 1e30, f64::INFINITY])],
    ) {
        let points: Vec<DVec2> = points.into_iter().map(DVec2::from).chain([DVec2::NAN, DVec2::splat(1e20)]).collect();
        let mut index = SpatialIndex::new();
        prop_assert_eq!(index.within(center.into(), radius).count(), 0);
        index.rebuild(cell_size, points.iter().copied());
        let mut found: Vec<usize> = index.within(center.into(), radius).collect();
        found.sort();
        let near: Vec<usize> = (0..points.len()).filter(|&id| points[id].distance(center.into()) <= radius).collect();
        prop_assert_eq!(found, near);
    }
}
