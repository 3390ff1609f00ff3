use arbitree_nav::movingai::{parse_map, parse_scenario};
use arbitree_nav::{Pathfinder, Tile};
use proptest::prelude::*;

use crate::{grid, seeded};

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.@TW\nGS.O\n";
const SCENARIO: &str = "version 1\n0\tmy maps/café.map\t4\t2\t0\t0\t2\t1\t3\n\n";

#[test]
fn files_read_the_same_however_they_were_saved() {
    let savers: [fn(&str) -> String; 5] = [
        |text| text.replace('\n', "\r"),
        str::to_owned,
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")),
        |text| text.trim_end().replace('\t', "  "),
        |text| text.replace('\n', " \n\n"),
    ];
    for save in savers {
        let map = parse_map(&save(MAP)).unwrap();
        assert_eq!(map, grid(&[".###", "...#"]));
        let [query] = parse_scenario(&save(SCENARIO), &map).unwrap()[..] else { panic!("one query") };
        assert_eq!((query.start, query.goal, query.optimal), (Tile::ZERO, Tile::new(2, 1), 3.0));
    }
}

#[test]
fn a_bad_map_is_refused_with_its_line_and_cause() {
    for (text, expected) in [
        (String::new(), "line 1: the file is empty"),
        (SCENARIO.into(), "line 1: expected `type octile`"),
        (MAP.replace("height", "Height"), "line 2: expected `height N`, `width N` or `map`, but found \"Height 2\""),
        (MAP.replace("width", "height"), "line 3: the height is given twice"),
        (MAP.replace("4", "-4"), "line 3: \"-4\" is not a valid width"),
        (MAP.replace("4", "4000000000"), "line 4: a map of 4000000000 × 2 tiles is not allowed"),
        (MAP.replace("2", "3"), "line 6: the map ends after 2 of 3 rows"),
        (MAP.replace("2", "1"), "line 6: the map has more rows"),
        (MAP.replace('T', "é"), "line 5: 'é' in column 3 is not a tile"),
        (MAP.replace('T', ""), "line 5: this row has 3 tiles, but the width is 4"),
    ] {
        let error = parse_map(&text).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn a_bad_scenario_is_refused_with_its_line_and_cause() {
    for (text, expected) in [
        (MAP, "line 1: expected `version 1`"),
        ("version 1\n0 m 4 2 0 0", "line 2: expected 9 fields"),
        ("version 1\n0 m 4 2 x 0 0 0 1", "line 2: \"x\" is not a valid start x"),
        ("version 1\n0 m 4 2 0 0 0 0 NaN", "line 2: the length must be finite"),
        ("version 1\n0 m 9 9 0 0 0 0 1", "line 2: this query is for a map of 9 × 9 tiles, but the map is 4 × 2"),
    ] {
        let error = parse_scenario(text, &parse_map(MAP).unwrap()).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn lengths_are_compared_to_the_precision_of_the_file() {
    let accepts = |stated: &str, length: f64| {
        parse_scenario(&format!("version 1.0\n0 m 1 1 0 0 0 0 {stated}"), &grid(&["."])).unwrap()[0].accepts(length)
    };
    assert!(accepts("1.41", 2f64.sqrt()) && accepts("1.41421", 2f64.sqrt()));
    assert!(!accepts("1.41421", 1.4143) && !accepts("1.41", 1.42));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn damaged_files_are_read_or_refused_at_one_of_their_lines(at in 0..34usize, cut in 0..4usize, patch in "[ -~\n\té]{0,4}") {
        let damage = |text: &str| -> String { text.chars().take(at).chain(patch.chars()).chain(text.chars().skip(at + cut)).collect() };
        let read = parse_map(&damage(MAP)).err();
        let map = parse_map(MAP).unwrap();
        let queries = parse_scenario(&damage(SCENARIO), &map);
        for query in queries.iter().flatten() {
            let path = Pathfinder::new().find(&map, query.start, query.goal).map(|path| path.cost);
            prop_assert_eq!(path.is_ok(), map.is_open(query.start) && map.is_open(query.goal));
        }
        prop_assert!(read.into_iter().chain(queries.err()).all(|error| (1..=10).contains(&error.line)));
    }
}
