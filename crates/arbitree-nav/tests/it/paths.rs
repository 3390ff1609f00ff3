use arbitree_nav::{FlowField, Graph, GraphSearch, Grid, GridError, Neighbours, NoPath, Path, Pathfinder, Tile};
use pathfinding::prelude::{bfs, dijkstra};
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::{grid, seeded};

/// The `pathfinding` crate wants whole costs.
const UNIT: f64 = 1e9;

/// The rules of movement, written apart from the crate's own tables.
fn steps(grid: &Grid, from: Tile) -> Vec<(Tile, u64)> {
    let all = (-1..=1).flat_map(|y| (-1..=1).map(move |x| Tile::new(x, y)));
    all.filter(|step| *step != Tile::ZERO && (grid.neighbours() == Neighbours::Eight || step.x * step.y == 0))
        .filter(|step| grid.is_open(from + Tile::new(step.x, 0)) && grid.is_open(from + Tile::new(0, step.y)))
        .filter_map(|step| Some((from + step, (grid.cost(from + step)? * step.as_dvec2().length() * UNIT) as u64)))
        .collect()
}

fn reference_cost(grid: &Grid, start: Tile, goals: &[Tile]) -> Option<f64> {
    grid.cost(start)?;
    dijkstra(&start, |&tile| steps(grid, tile), |tile| goals.contains(tile)).map(|(_, cost)| cost as f64 / UNIT)
}

fn assert_close(ours: Option<f64>, expected: Option<f64>) {
    assert_eq!(ours.is_some(), expected.is_some(), "{ours:?} is not {expected:?}");
    assert!((ours.unwrap_or(0.0) - expected.unwrap_or(0.0)).abs() < 1e-6, "{ours:?} is not {expected:?}");
}

/// The cost of a path, after checking that it can be walked and costs what it claims.
fn walked(grid: &Grid, path: Result<Path, NoPath>, start: Tile, goals: &[Tile]) -> Option<f64> {
    let path = path.ok()?;
    assert_eq!(path.tiles[0], start);
    assert!(goals.contains(path.tiles.last().unwrap()));
    let step = |pair: &[Tile]| steps(grid, pair[0]).into_iter().find(|step| step.0 == pair[1]).expect("a legal step").1;
    assert_close(Some(path.cost), Some(path.tiles.windows(2).map(step).sum::<u64>() as f64 / UNIT));
    Some(path.cost)
}

struct Maker {
    rng: Pcg32,
    blocked: f64,
    costs: &'static [f64],
}

impl Maker {
    fn cost(&mut self) -> Option<f64> {
        (!self.rng.random_bool(self.blocked)).then(|| self.costs[self.rng.random_range(0..self.costs.len())])
    }

    fn tile(&mut self, grid: &Grid) -> Tile {
        Tile::new(self.rng.random_range(0..grid.width() as i32), self.rng.random_range(0..grid.height() as i32))
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn every_search_agrees_with_the_pathfinding_crate_before_and_after_edits(
        seed: u64,
        (width, height) in (1..24u32, 1..24u32),
        blocked in 0.0..0.4,
        costs in prop::sample::select(vec![&[1.0][..], &[1.0], &[2.5], &[0.25, 1.0, 1.0, 7.5]]),
        neighbours in prop::sample::select(vec![Neighbours::Four, Neighbours::Eight, Neighbours::Eight]),
    ) {
        let mut maker = Maker { rng: Pcg32::seed_from_u64(seed), blocked, costs };
        let mut grid = Grid::from_fn(width, height, neighbours, |_| maker.cost()).unwrap();
        let (mut finder, mut field) = (Pathfinder::new(), FlowField::new());
        for _ in 0..6 {
            let (start, goals) = (maker.tile(&grid), [maker.tile(&grid), maker.tile(&grid)]);
            let to_first = reference_cost(&grid, start, &goals[..1]);
            assert_close(walked(&grid, finder.find(&grid, start, goals[0]), start, &goals[..1]), to_first);
            assert_close(walked(&grid, finder.a_star(&grid, start, goals[0]), start, &goals[..1]), to_first);

            let is_goal = |tile: Tile| goals.contains(&tile);
            let to_either = reference_cost(&grid, start, &goals);
            assert_close(walked(&grid, finder.cheapest(&grid, start, is_goal), start, &goals), to_either);
            assert_eq!(field.fill(&grid, goals).is_ok(), goals.iter().any(|&goal| grid.is_open(goal)));
            assert_close(field.cost(start), to_either);
            let end = std::iter::successors(Some(start), |&tile| field.next(tile)).last().unwrap();
            assert!(to_either.is_none() || is_goal(end));

            let fewest = bfs(&start, |&tile| steps(&grid, tile).into_iter().map(|step| step.0), |&tile| is_goal(tile));
            let nearest = finder.nearest(&grid, start, is_goal);
            assert_eq!(nearest.ok().map(|path| path.tiles.len()), to_either.and(fewest).map(|tiles| tiles.len()));
            walked(&grid, nearest, start, &goals);

            for _ in 0..8 {
                grid.set_cost(maker.tile(&grid), maker.cost()).unwrap();
            }
            assert!(grid == Grid::from_fn(width, height, neighbours, |tile| grid.cost(tile)).unwrap());
        }
    }
}

#[test]
fn each_kind_of_failure_has_its_own_answer() {
    let grid = grid(&[".#", "#."]);
    let mut finder = Pathfinder::new();
    for (start, goal, expected) in [
        ((0, 0), (1, 1), NoPath::Unreachable),
        ((0, 0), (1, 0), NoPath::GoalBlocked),
        ((0, 0), (2, 0), NoPath::GoalOutside),
        ((0, 1), (0, 0), NoPath::StartBlocked),
        ((i32::MIN, i32::MAX), (0, 0), NoPath::StartOutside),
    ] {
        assert_eq!(finder.find(&grid, start.into(), goal.into()), Err(expected));
        assert_eq!(finder.a_star(&grid, start.into(), goal.into()), Err(expected));
    }
    assert_eq!(FlowField::new().fill(&grid, [Tile::X]), Err(NoPath::GoalBlocked));
}

#[test]
fn bad_sizes_costs_and_tiles_are_refused_and_change_nothing() {
    for (width, height) in [(0, 5), (16_385, 1), (4_097, 4_096), (u32::MAX, u32::MAX)] {
        assert_eq!(Grid::new(width, height, Neighbours::Four), Err(GridError::Size(width, height)));
    }
    let mut edited = grid(&[".."]);
    for cost in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(matches!(edited.set_cost(Tile::ZERO, Some(cost)), Err(GridError::Cost(_))));
    }
    assert_eq!(edited.block(Tile::Y), Err(GridError::Outside(Tile::Y)));
    assert_eq!(edited, grid(&[".."]));
}

#[test]
fn the_longest_row_can_be_crossed() {
    let grid = Grid::new(Grid::MAX_SIDE, 1, Neighbours::Eight).unwrap();
    assert_eq!(Pathfinder::new().find(&grid, Tile::ZERO, Tile::new(16_383, 0)).unwrap().cost, 16_383.0);
}

#[test]
fn no_query_allocates_after_the_first() {
    for costs in [&[1.0][..], &[0.5, 1.0, 9.0]] {
        let mut maker = Maker { rng: Pcg32::seed_from_u64(3), blocked: 0.2, costs };
        let grid = Grid::from_fn(60, 60, Neighbours::Eight, |_| maker.cost()).unwrap();
        let (mut finder, mut field) = (Pathfinder::new(), FlowField::new());
        let _ = finder.find(&grid, Tile::ZERO, Tile::ZERO);
        let _ = field.fill(&grid, []);
        let mut found = 0;
        let counted = allocation_counter::measure(|| {
            for _ in 0..50 {
                let (start, goal) = (maker.tile(&grid), maker.tile(&grid));
                found += u32::from(finder.find(&grid, start, goal).is_ok());
                found += u32::from(finder.a_star(&grid, start, goal).is_ok());
                found += u32::from(finder.nearest(&grid, start, |tile| tile == goal).is_ok());
                found += u32::from(finder.cheapest(&grid, start, |tile| tile == goal).is_ok());
                found += u32::from(field.fill(&grid, [goal]).is_ok());
            }
        });
        assert!(found > 100);
        assert_eq!(counted.count_total, 0);
    }
}

#[test]
fn a_stored_grid_comes_back_equal_and_a_false_one_is_refused() {
    let grid = grid(&["..#", "3.."]);
    let text = serde_json::to_string(&grid).unwrap();
    assert_eq!(serde_json::from_str::<Grid>(&text).unwrap(), grid);
    let error = serde_json::from_str::<Grid>(&text.replace("\"width\":3", "\"width\":4000")).unwrap_err();
    assert!(error.to_string().contains("cannot have 6 costs"), "{error}");
}

struct Edges(Vec<Vec<(usize, f64)>>, Vec<f64>);

impl Graph for Edges {
    fn node_count(&self) -> usize {
        self.0.len()
    }

    fn edges(&self, from: usize) -> impl Iterator<Item = (usize, f64)> {
        self.0[from].iter().copied()
    }

    fn estimate(&self, from: usize, _goal: usize) -> f64 {
        self.1[from]
    }
}

#[test]
fn a_graph_node_is_reopened_when_an_uneven_estimate_hid_the_cheaper_way() {
    let edges = vec![vec![(1, 1.0), (2, 3.0)], vec![(2, 1.0)], vec![(3, 5.0)], vec![]];
    let mut search = GraphSearch::new();
    let path = search.find(&Edges(edges, vec![0.0, 6.0, 0.0, 0.0]), 0, 3).unwrap();
    assert_eq!((path.nodes, path.cost), (&[0, 1, 2, 3][..], 7.0));
}

#[test]
fn a_bad_edge_is_named_and_an_infinite_one_is_closed() {
    let outcome = |edge| GraphSearch::new().find(&Edges(vec![vec![edge], vec![]], vec![0.0; 2]), 0, 1).err();
    assert_eq!(outcome((1, -1.0)), Some(NoPath::BadEdge { from: 0, to: 1 }));
    assert_eq!(outcome((1, f64::NAN)), Some(NoPath::BadEdge { from: 0, to: 1 }));
    assert_eq!(outcome((9, 1.0)), Some(NoPath::BadEdge { from: 0, to: 9 }));
    assert_eq!(outcome((1, f64::INFINITY)), Some(NoPath::Unreachable));
}
