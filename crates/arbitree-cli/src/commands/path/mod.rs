//! `arbitree path`: shortest paths on Moving AI maps.

mod svg;

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use arbitree::files;
use arbitree_nav::movingai::{self, ParseError, Query};
use arbitree_nav::{Grid, NoPath, Pathfinder, Tile};
use serde::Serialize;

use crate::{App, Verdict, output};

/// Twice the size of the largest map.
const FILE_BYTES: u64 = 32 << 20;
/// How many queries that differ from the file are listed for people.
const LISTED: usize = 20;

/// Find shortest paths on a Moving AI map, and draw them
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("queries").required(true).args(["scen", "from"]),
    after_help = "Examples:\n  arbitree path arena.map --from 1,11 --to 40,30 --svg path.svg\n  \
                  arbitree path arena.map --scen arena.map.scen --check"
)]
pub(crate) struct Args {
    /// A Moving AI .map file
    map: PathBuf,
    /// Answer every query of this .scen file
    #[arg(long, value_name = "FILE")]
    scen: Option<PathBuf>,
    /// Answer only this query of the file, counted from 0
    #[arg(long, value_name = "N", conflicts_with = "from")]
    query: Option<usize>,
    /// The start's column and row; 0,0 is the top left
    #[arg(long, value_name = "X,Y", value_parser = parse_tile, requires = "to", allow_hyphen_values = true)]
    from: Option<Tile>,
    /// The goal's column and row
    #[arg(long, value_name = "X,Y", value_parser = parse_tile, conflicts_with = "scen", allow_hyphen_values = true)]
    to: Option<Tile>,
    /// Draw the map and the path (of several, the longest) in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Exit with 1 if a query has no path, or not the length that the file states
    #[arg(long)]
    check: bool,
}

#[derive(Default, Serialize)]
struct Report {
    lengths: Vec<Option<f64>>,
    problems: Vec<Problem>,
    /// Given when there is a single query.
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Vec<Tile>>,
}

#[derive(Serialize)]
struct Problem {
    query: usize,
    message: String,
}

struct Question {
    number: usize,
    start: Tile,
    goal: Tile,
    stated: Option<Query>,
}

pub(crate) fn run(args: Args, app: &App) -> anyhow::Result<Verdict> {
    args.svg.iter().try_for_each(|file| output::check_report(file))?;
    let (land, water) = read(&args.map, |text| {
        Ok((movingai::parse_map(text)?, text.contains('W').then(|| movingai::parse_water(text)).transpose()?))
    })?;
    let grid_at = |start: Tile| water.as_ref().filter(|water| water.is_open(start)).unwrap_or(&land);
    let questions = questions(&args, &land, app)?;
    let mut finder = Pathfinder::new();
    let mut report = Report::default();
    let mut longest: (f64, Vec<Tile>) = (-1.0, Vec::new());
    for question in &questions {
        let path = finder.find(grid_at(question.start), question.start, question.goal);
        report.lengths.push(path.ok().map(|path| path.cost));
        report.problems.extend(question.problem(path.map(|path| path.cost)));
        if let Some(path) = path.ok().filter(|path| path.cost > longest.0) {
            longest = (path.cost, path.tiles.to_vec());
        }
    }
    if let Some(file) = &args.svg {
        output::write(file, &svg::draw(longest.1.first().map_or(&land, |start| grid_at(*start)), &longest.1))?;
    }
    report.path = matches!(report.lengths[..], [Some(_)]).then_some(longest.1);
    app.print(&report, || describe(&report))?;
    Ok(Verdict::of(!args.check || report.problems.is_empty()))
}

fn parse_tile(text: &str) -> Result<Tile, &'static str> {
    let tile = text.split_once(',').and_then(|(x, y)| Some(Tile::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
    tile.ok_or("expected a column and a row, such as 12,7")
}

fn read<T>(file: &Path, parse: impl FnOnce(&str) -> Result<T, ParseError>) -> anyhow::Result<T> {
    let bytes = files::read_limited(file, FILE_BYTES)?;
    let text = String::from_utf8(bytes).map_err(|_| anyhow!("{} is not UTF-8 text", file.display()))?;
    parse(&text).map_err(|error| anyhow!("{}, {error}", file.display()))
}

fn questions(args: &Args, grid: &Grid, app: &App) -> anyhow::Result<Vec<Question>> {
    let Some(file) = &args.scen else {
        let typed = args.from.zip(args.to).map(|(start, goal)| Question { number: 0, start, goal, stated: None });
        return Ok(typed.into_iter().collect());
    };
    let queries = read(file, |text| movingai::parse_scenario(text, grid))?;
    if let Some(number) = args.query.filter(|&number| number >= queries.len()) {
        let (file, count) = (file.display(), queries.len());
        return Err(app.usage(format!("there is no query {number}: {file} has {count}, counted from 0")));
    }
    let chosen = queries.into_iter().enumerate().filter(|&(number, _)| args.query.is_none_or(|only| only == number));
    let question = |(number, query): (usize, Query)| Question {
        number,
        start: query.start,
        goal: query.goal,
        stated: Some(query),
    };
    Ok(chosen.map(question).collect())
}

impl Question {
    fn problem(&self, answer: Result<f64, NoPath>) -> Option<Problem> {
        let Self { number, start, goal, stated } = self;
        let message = match (answer, stated) {
            (Err(reason), _) => format!("no path from {start} to {goal}: {reason}"),
            (Ok(length), Some(stated)) if !stated.accepts(length) => {
                format!("the length from {start} to {goal} is {length:.5}, but the file states {}", stated.optimal)
            }
            (Ok(_), _) => return None,
        };
        Some(Problem { query: *number, message })
    }
}

fn describe(report: &Report) -> String {
    match (&report.lengths[..], &report.problems[..], &report.path) {
        ([_], [problem], _) => problem.message.clone(),
        ([Some(length)], [], Some(path)) => format!("length {length:.5}, through {} tiles", path.len()),
        (lengths, problems, _) => {
            let (count, optimal) = (lengths.len(), lengths.len() - problems.len());
            let listed =
                problems.iter().take(LISTED).map(|Problem { query, message }| format!("query {query}: {message}"));
            let rest = (problems.len() > LISTED).then(|| format!("and {} more", problems.len() - LISTED));
            let total = format!("{optimal} of {count} queries have the length that the file states");
            listed.chain(rest).chain([total]).collect::<Vec<_>>().join("\n")
        }
    }
}
