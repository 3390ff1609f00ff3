//! An evolution's progress as one HTML page.

use maud::{Markup, html};

use super::{Evolution, Generation};
use crate::page::{Axis, page};

type Series = (&'static str, fn(&Generation) -> f64);

impl Evolution {
    /// One page with plots of how well each generation played and of how large its trees were, and the brain.
    pub fn to_html(&self) -> String {
        let body = html! {
            p { "From the best random tree to the result, on seeds that neither trained on: " (self.check) }
            h2 { "Training " (self.check.measure.name()) }
            (self.plot(&[("best", |generation| generation.best), ("mean", |generation| generation.mean)]))
            h2 { "Nodes in a tree" }
            (self.plot(&[("best", |generation| generation.best_size as f64), ("mean", |generation| generation.mean_size)]))
            h2 { "The brain" }
            pre { (self.text) }
        };
        page("Evolution", &body)
    }

    fn plot(&self, series: &[Series; 2]) -> Markup {
        let x = Axis::spanning([1.0, self.history.len() as f64], (50.0, 700.0));
        let values = series.iter().flat_map(|(_, value)| self.history.iter().map(value));
        let y = Axis::spanning(values.chain([0.0]), (220.0, 10.0));
        let points = |value: fn(&Generation) -> f64| {
            let point = |(number, generation)| format!("{},{} ", x.at(f64::from(number)), y.at(value(generation)));
            (1_u32..).zip(&self.history).map(point).collect::<String>()
        };
        html! {
            svg viewBox="0 0 780 260" width="780" role="img" {
                @for mark in y.marks() {
                    line.rule x1="50" x2="700" y1=(y.at(mark)) y2=(y.at(mark)) {}
                    text x="44" y=(y.at(mark) + 4.0) text-anchor="end" { (mark) }
                }
                @for mark in x.marks().filter(|mark| mark.fract() == 0.0) {
                    text x=(x.at(mark)) y="237" text-anchor="middle" { (mark) }
                }
                text x="375" y="255" text-anchor="middle" { "generation" }
                @for ((label, value), (class, top)) in series.iter().zip([("first", 20), ("second", 36)]) {
                    g class=(class) { polyline points=(points(*value)) {} text x="715" y=(top) stroke="none" { (label) } }
                }
            }
        }
    }
}
