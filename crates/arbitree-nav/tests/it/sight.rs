use arbitree_nav::{DVec2, Grid, GridError, Neighbours, Pathfinder, Tile};
use proptest::prelude::*;

use crate::{grid, seeded};

#[test]
fn world_points_and_tiles_convert_both_ways() {
    let placed = grid(&["..", ".."]).with_layout(DVec2::new(-10.0, 5.0), 4.0).unwrap();
    assert_eq!(placed.center(Tile::new(1, 0)), DVec2::new(-4.0, 7.0));
    assert_eq!(placed.tile_at(DVec2::new(-4.0, 7.0)), Tile::new(1, 0));
    assert_eq!(placed.tile_at(DVec2::new(-10.1, 5.0)), Tile::new(-1, 0));
    assert!(!placed.contains(placed.tile_at(DVec2::NAN)));
    assert_eq!(placed.with_layout(DVec2::ZERO, 0.0), Err(GridError::Layout));
}

#[test]
fn sight_does_not_slip_between_corners_or_leave_the_map() {
    let grid = grid(&[".#.", "#..", "..."]);
    let middle = DVec2::splat(1.5);
    assert!(!grid.line_of_sight(DVec2::splat(0.5), middle));
    assert!(grid.line_of_sight(middle, DVec2::splat(3.0)));
    for far in [DVec2::splat(1e300), DVec2::NAN, DVec2::INFINITY] {
        assert!(!grid.line_of_sight(middle, far));
    }
}

#[test]
fn a_body_fits_a_corridor_of_its_own_width() {
    let grid = grid(&["###", "...", "###"]);
    let (from, to) = (DVec2::new(0.5, 1.5), DVec2::new(2.5, 1.5));
    assert!(grid.has_room(from, to, 0.5));
    assert!(!grid.has_room(from, to, 0.51));
}

fn smoothed(grid: &Grid, goal: Tile) -> Vec<DVec2> {
    let mut waypoints = Vec::new();
    grid.smooth(Pathfinder::new().find(grid, Tile::ZERO, goal).unwrap().tiles, 0.2, &mut waypoints);
    waypoints
}

#[test]
fn smoothing_goes_straight_over_open_ground_but_round_a_swamp() {
    assert_eq!(smoothed(&grid(&["....."; 3]), Tile::new(4, 1)), [DVec2::splat(0.5), DVec2::new(4.5, 1.5)]);
    assert_eq!(smoothed(&grid(&["."]), Tile::ZERO), [DVec2::splat(0.5)]);
    assert!(smoothed(&grid(&[".999.", ".999.", "....."]), Tile::new(4, 0)).iter().any(|point| point.y == 2.5));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn sight_is_mutual_and_matches_fine_sampling(
        walls in prop::collection::vec((0..12, 0..12), 0..12),
        ends in prop::array::uniform4(0.0..12.0),
    ) {
        let grid = Grid::from_fn(12, 12, Neighbours::Eight, |tile| (!walls.contains(&tile.into())).then_some(1.0)).unwrap();
        let (from, to) = (DVec2::new(ends[0], ends[1]), DVec2::new(ends[2], ends[3]));
        let sampled = (0..=20_000).all(|i| grid.is_open(grid.tile_at(from.lerp(to, f64::from(i) / 20_000.0))));
        prop_assert_eq!(grid.line_of_sight(from, to), sampled);
        prop_assert_eq!(grid.line_of_sight(to, from), sampled);
    }

    #[test]
    fn a_smoothed_path_has_room_and_is_no_longer(walls in prop::collection::vec((1..15, 1..15), 0..60)) {
        let grid = Grid::from_fn(16, 16, Neighbours::Eight, |tile| (!walls.contains(&tile.into())).then_some(1.0)).unwrap();
        let waypoints = smoothed(&grid, Tile::splat(15));
        prop_assert!(waypoints.windows(2).all(|leg| grid.has_room(leg[0], leg[1], 0.2)));
        let length: f64 = waypoints.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        prop_assert!(length <= Pathfinder::new().find(&grid, Tile::ZERO, Tile::splat(15)).unwrap().cost + 1e-9);
    }
}
