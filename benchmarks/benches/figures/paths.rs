//! Paths on the Moving AI maps, beside the `pathfinding` crate's A*.
//!
//! Both sides answer the same queries, spread evenly over each scenario file, and list every tile of each path.

use std::path::{Path, PathBuf};

use arbitree_nav::movingai::{self, Query};
use arbitree_nav::{Grid, Neighbours, Pathfinder};

use crate::harness::{Bench, Figure, Target, cpu_time};

/// Each map, and how many times faster than the peer it should be.
const MAPS: [(&str, f64); 5] =
    [("arena", 1.0), ("den520d", 70.0), ("brc202d", 45.0), ("maze512-8-0", 220.0), ("random512-20-0", 1.0)];

pub fn run(bench: &mut Bench) {
    let beside_checkout = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/movingai");
    let folder = std::env::var_os("MOVINGAI").map_or_else(beside_checkout, PathBuf::from);
    if !folder.is_dir() {
        return eprintln!("skipped: set MOVINGAI to a folder with the Moving AI .map and .map.scen files");
    }
    for (name, times) in MAPS {
        let read = |ending: &str| std::fs::read_to_string(folder.join(format!("{name}.{ending}"))).expect(name);
        let mut grid = movingai::parse_map(&read("map")).expect(name);
        let all = movingai::parse_scenario(&read("map.scen"), &grid).expect(name);
        let queries: Vec<Query> = all.iter().copied().step_by(all.len() / bench.size(100, 1)).collect();
        let peer = Peer::new(&grid);
        race_queries(bench, name, &grid, &peer, &queries, times);
        time_upkeep(bench, name, &mut grid, &peer, &queries);
    }
}

fn race_queries(bench: &mut Bench, name: &str, grid: &Grid, peer: &Peer, queries: &[Query], times: f64) {
    let mut finder = Pathfinder::new();
    let answer_all = |length: &mut dyn FnMut(&Query) -> f64| {
        cpu_time(|| queries.iter().for_each(|query| assert!(query.accepts(length(query)), "{name}: {query:?}")))
    };
    let [ours, theirs] = bench
        .race([
            &mut || answer_all(&mut |query| finder.find(grid, query.start, query.goal).expect("a path").cost),
            &mut || answer_all(&mut |query| peer.length(query)),
        ])
        .map(|nanoseconds| nanoseconds / 1e3 / queries.len() as f64);
    let figure = Figure::new(format!("paths on {name}"), ours, "µs a path");
    bench.report(figure.beside("pathfinding A*", theirs).target(Target::Faster(times)));
}

/// What the speed costs: building the grid with its jump table, and keeping that right through an edit.
fn time_upkeep(bench: &mut Bench, name: &str, grid: &mut Grid, peer: &Peer, queries: &[Query]) {
    let original = grid.clone();
    let [build, edits] = bench.race([
        &mut || {
            let mut built = None;
            let cost = |tile: arbitree_nav::Tile| peer.is_open(tile.x, tile.y).then_some(1.0);
            let time =
                cpu_time(|| built = Grid::from_fn(original.width(), original.height(), Neighbours::Eight, cost).ok());
            assert!(built.as_ref() == Some(&original));
            time
        },
        &mut || {
            let time = cpu_time(|| {
                queries.iter().for_each(|query| grid.block(query.goal).expect("on the map"));
                queries.iter().for_each(|query| grid.open(query.goal).expect("on the map"));
            });
            assert!(*grid == original);
            time
        },
    ]);
    bench.report(Figure::new(format!("preprocessing {name}"), build / 1e6, "ms"));
    bench.report(Figure::new(format!("an edit of {name}"), edits / 1e3 / (2 * queries.len()) as f64, "µs a tile"));
}

/// The peer at its best: a flat array, whole-number costs, the octile heuristic, and no allocation for successors.
struct Peer {
    width: i32,
    height: i32,
    open: Vec<bool>,
}

impl Peer {
    const STRAIGHT: u32 = 33_461;
    const DIAGONAL: u32 = 47_321;

    fn new(grid: &Grid) -> Self {
        let open = grid.tiles().map(|tile| grid.is_open(tile)).collect();
        Self { width: grid.width() as i32, height: grid.height() as i32, open }
    }

    fn is_open(&self, x: i32, y: i32) -> bool {
        (0..self.width).contains(&x) && (0..self.height).contains(&y) && self.open[(y * self.width + x) as usize]
    }

    fn length(&self, query: &Query) -> f64 {
        let goal = (query.goal.x, query.goal.y);
        let successors = |&(x, y): &(i32, i32)| {
            let steps = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
            steps.into_iter().filter_map(move |(dx, dy)| {
                let straight = dx == 0 || dy == 0;
                let legal =
                    self.is_open(x + dx, y + dy) && (straight || self.is_open(x + dx, y) && self.is_open(x, y + dy));
                legal.then_some(((x + dx, y + dy), if straight { Self::STRAIGHT } else { Self::DIAGONAL }))
            })
        };
        let octile = |&(x, y): &(i32, i32)| {
            let (dx, dy) = (x.abs_diff(goal.0), y.abs_diff(goal.1));
            dx.max(dy) * Self::STRAIGHT + dx.min(dy) * (Self::DIAGONAL - Self::STRAIGHT)
        };
        let found = pathfinding::prelude::astar(&(query.start.x, query.start.y), successors, octile, |&at| at == goal);
        f64::from(found.expect("a path").1) / f64::from(Self::STRAIGHT)
    }
}
