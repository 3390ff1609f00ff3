#![no_main]

use arbitree_nav::{Pathfinder, movingai};

// A map, a tilde, and then its queries.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let (map, queries) = text.split_once('~').unwrap_or((text, ""));
    let Ok(grid) = movingai::parse_map(map) else { return };
    let mut finder = Pathfinder::new();
    for query in movingai::parse_scenario(queries, &grid).unwrap_or_default() {
        let found = finder.find(&grid, query.start, query.goal).is_ok();
        assert_eq!(found, finder.a_star(&grid, query.start, query.goal).is_ok());
    }
});
