//! `arbitree tournament`: everyone against everyone.

use std::path::PathBuf;

use arbitree_contest::{Error, MatchSheet, Row, Standing, Tournament, TournamentOptions, TournamentReport};
use serde::Serialize;

use crate::contest::{RunArgs, explain, progress_bar};
use crate::text::table;
use crate::{App, Verdict, output};

/// A larger table of who beats whom is too wide for a terminal.
const WIDEST_GRID: usize = 40;

/// Play every brain against every other, and rank them.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  arbitree tournament mine.json rookie veteran sniper
  arbitree tournament submissions --scene open,rooms --seeds 20 --html report.html --csv grades.csv")]
pub(crate) struct Args {
    /// Brain files, folders of them, bundled brains, or teams written `a+b`.
    #[arg(required = true, value_name = "BRAIN_OR_FOLDER")]
    entrants: Vec<String>,
    /// Seeds for each pairing, in each scene and seat order.
    #[arg(long, default_value_t = TournamentOptions::default().seeds, value_name = "N")]
    seeds: usize,
    #[command(flatten)]
    run: RunArgs,
    /// Put this many entrants in each match, each for itself.
    #[arg(long, value_name = "N")]
    melee: Option<usize>,
    /// Give each entrant a team of this many seats.
    #[arg(long, value_name = "N")]
    team_size: Option<usize>,
    /// Let entrants include any file within this folder, and not only within their own.
    #[arg(long, value_name = "FOLDER")]
    include_within: Option<PathBuf>,
    /// List the nodes, states and transitions that never ran, and the nodes that never won a motor.
    #[arg(long)]
    coverage: bool,
    /// Print every match, with the command that plays it again.
    #[arg(long)]
    list: bool,
    /// Write each result to this JSON Lines file as it comes.
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    /// Go on from the results in that file.
    #[arg(long, requires = "results", conflicts_with = "coverage")]
    resume: bool,
    /// Write the standings as CSV.
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write every match as CSV, with the command that plays it again.
    #[arg(long, value_name = "FILE")]
    matches_csv: Option<PathBuf>,
    /// Write a page with the standings and plots.
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

#[derive(Serialize)]
struct Printed<'a> {
    #[serde(flatten)]
    report: &'a TournamentReport,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rows: Vec<Listed>,
}

#[derive(Serialize)]
struct Listed {
    #[serde(flatten)]
    row: Row,
    command: Option<String>,
}

pub(crate) fn run(args: Args, app: &App) -> anyhow::Result<Verdict> {
    let outputs: Vec<_> = [&args.results, &args.csv, &args.matches_csv, &args.html].into_iter().flatten().collect();
    for (index, path) in outputs.iter().enumerate() {
        // The tournament itself looks after a results file that exists.
        match args.results.as_ref() == Some(path) {
            true if path.is_file() => {}
            true => output::check(path, true)?,
            false => output::check_report(path)?,
        }
        if outputs[..index].contains(path) {
            return Err(app.usage(format!("{} is named for two outputs", path.display())));
        }
    }
    let tournament = Tournament::new(&app.worlds, args.options()).map_err(explain(app))?;
    for file in tournament.skipped() {
        app.note(format_args!("skipped {file:?}: it is not named as a brain is (.json, .jsonc or .bt)"));
    }

    let (mut sheet, mut rows) =
        (Ok(args.matches_csv.as_deref().map(MatchSheet::draft).transpose().map_err(explain(app))?), Vec::new());
    let bar = progress_bar("matches", tournament.matches());
    let report = tournament.run(&args.run.runner(app)?, &mut |row| {
        bar.inc(1);
        match (args.list, app.json) {
            (true, true) => rows.push(Listed { row: row.clone(), command: row.command() }),
            (true, false) => {
                let printed = bar.suspend(|| app.print(row, || describe_match(row)));
                printed.map_err(|error| Error::Runner(error.into()))?;
            }
            _ => {}
        }
        // A sheet that fails is reported at the end, and costs nobody the standings.
        if let Ok(Some(draft)) = &mut sheet
            && let Err(error) = draft.add(row)
        {
            sheet = Err(error);
        }
        Ok(())
    });
    drop(bar);
    let report = report.map_err(explain(app))?;
    let sheet = sheet.and_then(|sheet| sheet.map_or(Ok(()), MatchSheet::finish)).map_err(explain(app));
    let csv = args.csv.iter().try_for_each(|path| output::write(path, &report.to_csv()));
    let html = args.html.iter().try_for_each(|path| output::write(path, &report.to_html()));
    app.print(&Printed { report: &report, rows }, || describe(&report, args.list))?;
    sheet.and(csv).and(html)?;
    Ok(Verdict::Done)
}

impl Args {
    fn options(&self) -> TournamentOptions {
        let mut options = TournamentOptions::default();
        options.entrants.clone_from(&self.entrants);
        options.scenes = self.run.scenes();
        (options.seeds, options.seed) = (self.seeds, self.run.seed);
        (options.melee, options.team_size) = (self.melee, self.team_size);
        options.include_within.clone_from(&self.include_within);
        options.results.clone_from(&self.results);
        (options.coverage, options.resume) = (self.coverage, self.resume);
        options
    }
}

fn describe_match(row: &Row) -> String {
    let sides: Vec<String> = row.sides.iter().map(|side| format!("{} {}", side.name, side.result)).collect();
    format!("{:>5}  {:<40}  {}", row.number, sides.join(", "), row.command().unwrap_or_else(|| row.reason.clone()))
}

fn describe(report: &TournamentReport, is_listed: bool) -> String {
    let standings = report.standings.iter().map(|standing| {
        let Standing { rank, name, record, rating, high, score, .. } = standing;
        let counts = [record.wins, record.draws, record.losses].map(|count| count.to_string());
        let figures = [format!("{score:.1}"), format!("{rating:.0}"), format!("±{:.0}", high - rating)];
        [rank.to_string(), name.clone(), record.points().to_string()].into_iter().chain(counts).chain(figures).collect()
    });
    let mut parts = vec![
        report.summary(),
        table(["#", "brain", "points", "wins", "draws", "losses", "score", "rating", "95%"], 2, standings),
    ];
    if report.standings.len() <= WIDEST_GRID {
        parts.push(format!("Percent of points that each row took from each column:\n{}", grid(&report.standings)));
    }
    for standing in &report.standings {
        let forfeits = |error| format!("{} forfeited {} of its matches:\n{error}", standing.name, standing.forfeits);
        parts.extend(standing.error.as_ref().map(forfeits));
    }
    parts.extend(report.coverage.iter().map(ToString::to_string));
    let example = report.standings[0].against.iter().find_map(|record| record.first_win.as_ref());
    if let (Some(command), false) = (example, is_listed) {
        parts.push(format!("--list gives the command that plays each match again, such as:\n  {command}"));
    }
    parts.join("\n\n")
}

fn grid(standings: &[Standing]) -> String {
    let places = (1..=standings.len()).map(|place| place.to_string());
    let rows = places.clone().zip(standings).map(|(place, standing)| {
        let cells =
            standing.against.iter().map(|record| record.percent().map_or("-".into(), |share| format!("{share:.0}")));
        [place, standing.name.clone()].into_iter().chain(cells).collect()
    });
    table([String::new(), String::new()].into_iter().chain(places), 2, rows)
}
