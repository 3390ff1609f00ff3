//! A tournament as one HTML page.

use maud::{Markup, html};

use super::{Record, TournamentReport};
use crate::page::{Axis, page};

const PLOT_WIDTH: f64 = 380.0;

impl TournamentReport {
    /// One page, with plots of the ratings and of who beats whom.
    pub fn to_html(&self) -> String {
        let errors = self.standings.iter().filter_map(|standing| Some((&standing.name, standing.error.as_ref()?)));
        let errors: Vec<_> = errors.collect();
        let body = html! {
            p { (self.summary()) }
            h2 { "Standings" }
            p { "A win is one point and a draw half. Bars are the ratings' 95% intervals." }
            .wide { (self.standings_table()) }
            h2 { "Who beats whom" }
            p { "The percent of points that each row took from each column." }
            .wide { (self.grid()) }
            @if !errors.is_empty() { h2 { "Forfeits" } }
            @for (name, error) in errors { h3 { (name) } pre { (error) } }
            @if !self.coverage.is_empty() { h2 { "Coverage" } }
            @for coverage in &self.coverage { pre { (coverage) } }
            h2 { "Matches to watch" }
            p { "Each entrant's first win against each other one. Put " code { "lab" } " for " code { "play" } " to watch it." }
            (self.first_wins())
        };
        page("Tournament", &body)
    }

    fn standings_table(&self) -> Markup {
        let ends = self.standings.iter().flat_map(|standing| [standing.low, standing.high]);
        let axis = Axis::spanning(ends, (16.0, PLOT_WIDTH - 16.0));
        html! {
            table.standings {
                thead { tr {
                    th { "#" } th.name { "Entrant" }
                    @for title in ["Points", "Wins", "Draws", "Losses", "Score", "Rating"] { th { (title) } }
                    th.plot { svg width=(PLOT_WIDTH) height="20" {
                        @for mark in axis.marks() { text x=(axis.at(mark)) y="14" text-anchor="middle" { (mark) } }
                    } }
                } }
                tbody { @for standing in &self.standings { tr {
                    @let record = &standing.record;
                    td { (standing.rank) } td.name { (standing.name) }
                    td { (record.points()) } td { (record.wins) } td { (record.draws) } td { (record.losses) }
                    td { (format!("{:.1}", standing.score)) }
                    td { (format!("{:.0} ± {:.0}", standing.rating, standing.high - standing.rating)) }
                    td.plot { svg width=(PLOT_WIDTH) height="30" {
                        @for x in axis.marks().map(|mark| axis.at(mark)) { line.rule x1=(x) x2=(x) y1="0" y2="30" {} }
                        line.interval x1=(axis.at(standing.low)) x2=(axis.at(standing.high)) y1="15" y2="15" {}
                        circle.dot cx=(axis.at(standing.rating)) cy="15" r="4" {}
                    } }
                } } }
            }
        }
    }

    fn grid(&self) -> Markup {
        html! {
            table.grid {
                thead { tr { th {} @for (place, rival) in (1..).zip(&self.standings) { th title=(rival.name) { (place) } } } }
                tbody { @for (place, standing) in (1..).zip(&self.standings) { tr {
                    th.name { (place) " " (standing.name) }
                    @for (record, rival) in standing.against.iter().zip(&self.standings) { (cell(record, &rival.name)) }
                } } }
            }
        }
    }

    fn first_wins(&self) -> Markup {
        html! {
            @for standing in &self.standings { details {
                summary { (standing.name) }
                .wide { table { @for (record, rival) in standing.against.iter().zip(&self.standings) {
                    @if let Some(command) = &record.first_win { tr { td.name { (rival.name) } td.name { code { (command) } } } }
                } } }
            } }
        }
    }
}

fn cell(record: &Record, rival: &str) -> Markup {
    let Some(percent) = record.percent() else { return html! { td {} } };
    let colour = if percent >= 50.0 { "59 130 246" } else { "232 137 12" };
    let style = format!("background: rgb({colour} / {:.0}%)", (percent - 50.0).abs() * 1.4);
    let title = format!("against {rival}: {} won, {} drawn, {} lost", record.wins, record.draws, record.losses);
    html! { td style=(style) title=(title) { (format!("{percent:.0}")) } }
}
