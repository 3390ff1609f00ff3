//! The `.map` and `.scen` files of the [Moving AI Lab's benchmarks](https://movingai.com/benchmarks/formats.html).
//!
//! ```
//! use arbitree_nav::{Pathfinder, movingai};
//!
//! let grid = movingai::parse_map("type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n")?;
//! let queries = movingai::parse_scenario("version 1\n0 tiny.map 3 2 0 0 2 0 4\n", &grid)?;
//! let cost = Pathfinder::new().find(&grid, queries[0].start, queries[0].goal)?.cost;
//! assert!(queries[0].accepts(cost));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::str::FromStr;

use crate::{Grid, Neighbours, Tile};

/// What is wrong with a file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
#[non_exhaustive]
pub struct ParseError {
    /// Counted from 1.
    pub line: usize,
    /// The cause.
    pub message: String,
}

/// One line of a scenario file.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Query {
    /// Where the path starts.
    pub start: Tile,
    /// Where it ends.
    pub goal: Tile,
    /// The shortest length, as the file states it.
    pub optimal: f64,
    /// How far the stated length may be from the true one through rounding.
    tolerance: f64,
}

impl Query {
    /// Whether `length` is the stated optimum, to the precision that the file has.
    pub fn accepts(&self, length: f64) -> bool {
        (length - self.optimal).abs() <= self.tolerance
    }
}

/// Reads a map, as a grid with eight neighbours.
///
/// `.`, `G` and `S` (swamp) are open. `@`, `O`, `T` (trees) and `W` (water, which a walker cannot enter) are blocked.
pub fn parse_map(text: &str) -> Result<Grid, ParseError> {
    parse_terrain(text, b".GS")
}

/// Reads a map as it is for whatever starts on water: only `W` is open. No step joins water and land.
pub fn parse_water(text: &str) -> Result<Grid, ParseError> {
    parse_terrain(text, b"W")
}

fn parse_terrain(text: &str, open: &[u8]) -> Result<Grid, ParseError> {
    let mut lines = lines(text);
    let mut line = lines.next().ok_or_else(|| Line::FIRST.error("the file is empty"))?;
    if !line.words().eq(["type", "octile"]) {
        return Err(line.expected("`type octile`, with which a Moving AI map begins"));
    }
    let (mut width, mut height) = (None, None);
    loop {
        line = lines.next().ok_or_else(|| line.error("the file ends before its `map` line"))?;
        let (side, name) = match line.words().next() {
            Some("map") if line.words().count() == 1 => break,
            Some("width") if line.words().count() == 2 => (&mut width, "width"),
            Some("height") if line.words().count() == 2 => (&mut height, "height"),
            _ => return Err(line.expected("`height N`, `width N` or `map`")),
        };
        if side.replace(line.parse::<u32>(line.words().last(), name)?).is_some() {
            return Err(line.error(format!("the {name} is given twice")));
        }
    }
    let (width, height) = width.zip(height).ok_or_else(|| line.error("`height` and `width` must come before `map`"))?;
    Grid::check_size(width, height).map_err(|error| line.error(error))?;

    let mut rows = Vec::new();
    while rows.len() < height as usize {
        line = lines.next().ok_or_else(|| line.error(format!("the map ends after {} of {height} rows", rows.len())))?;
        rows.push(checked_row(line, width)?);
    }
    if let Some(extra) = lines.next() {
        return Err(extra.error(format!("the map has more rows than its height of {height}")));
    }
    let cost = |tile: Tile| open.contains(&rows[tile.y as usize][tile.x as usize]).then_some(1.0);
    Grid::from_fn(width, height, Neighbours::Eight, cost).map_err(|error| line.error(error))
}

fn checked_row(line: Line<'_>, width: u32) -> Result<&[u8], ParseError> {
    if let Some((at, letter)) = line.text.char_indices().find(|&(_, letter)| !".GS@OTW".contains(letter)) {
        return Err(line.error(format!("{letter:?} in column {} is not a tile: use one of . G S @ O T W", at + 1)));
    }
    if line.text.len() != width as usize {
        return Err(line.error(format!("this row has {} tiles, but the width is {width}", line.text.len())));
    }
    Ok(line.text.as_bytes())
}

/// Reads the queries of a scenario. One made for a map of another size than `map` is refused.
pub fn parse_scenario(text: &str, map: &Grid) -> Result<Vec<Query>, ParseError> {
    let mut lines = lines(text);
    let first = lines.next().ok_or_else(|| Line::FIRST.error("the file is empty"))?;
    if !first.words().eq(["version", "1"]) && !first.words().eq(["version", "1.0"]) {
        return Err(first.expected("`version 1`, with which a Moving AI scenario begins"));
    }
    lines.map(|line| parse_query(line, map)).collect()
}

fn parse_query(line: Line<'_>, map: &Grid) -> Result<Query, ParseError> {
    if line.words().nth(8).is_none() {
        return Err(line.expected("9 fields: bucket, map, width, height, start x and y, goal x and y, length"));
    }
    // Read from the right, since the map's name may have spaces.
    let mut fields = line.words().rev();
    let length = fields.next();
    let optimal: f64 = line.parse(length, "length")?;
    if !optimal.is_finite() {
        return Err(line.error("the length must be finite"));
    }
    let mut pair = |x_name: &str, y_name: &str| -> Result<Tile, ParseError> {
        let y = line.parse(fields.next(), y_name)?;
        Ok(Tile::new(line.parse(fields.next(), x_name)?, y))
    };
    let (goal, start, size) = (pair("goal x", "goal y")?, pair("start x", "start y")?, pair("width", "height")?);
    let (width, height) = (map.width() as i32, map.height() as i32);
    if size != Tile::new(width, height) {
        let Tile { x, y } = size;
        return Err(
            line.error(format!("this query is for a map of {x} × {y} tiles, but the map is {width} × {height}"))
        );
    }
    // Published sets round to six significant digits, or to two decimals.
    let two_decimals = length.and_then(|length| length.split_once('.')).is_some_and(|(_, digits)| digits.len() == 2);
    let tolerance = (optimal.abs() * 1e-5).max(if two_decimals { 0.005 } else { 0.0 });
    Ok(Query { start, goal, optimal, tolerance })
}

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')).zip(1..);
    lines.map(|(text, number)| Line { number, text: text.trim() }).filter(|line| !line.text.is_empty())
}

impl<'a> Line<'a> {
    const FIRST: Self = Self { number: 1, text: "" };

    fn words(self) -> std::str::SplitWhitespace<'a> {
        self.text.split_whitespace()
    }

    fn parse<T: FromStr>(self, word: Option<&str>, name: &str) -> Result<T, ParseError> {
        let word = word.unwrap_or_default();
        word.parse().map_err(|_| self.error(format!("{} is not a valid {name}", quoted(word))))
    }

    fn expected(self, what: &str) -> ParseError {
        self.error(format!("expected {what}, but found {}", quoted(self.text)))
    }

    fn error(self, message: impl ToString) -> ParseError {
        ParseError { line: self.number, message: message.to_string() }
    }
}

/// The start of some text, with control characters escaped.
fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}
