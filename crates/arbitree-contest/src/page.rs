//! What the HTML reports share. A page is one file, with no script and nothing to fetch.

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub(crate) fn page(title: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body { h1 { (title) } (body) }
        }
    };
    page.into_string()
}

/// Places values along one axis of a plot.
pub(crate) struct Axis {
    low: f64,
    high: f64,
    /// The pixels at which the lowest and the highest value lie.
    pixels: (f64, f64),
}

impl Axis {
    pub fn spanning(values: impl IntoIterator<Item = f64>, pixels: (f64, f64)) -> Self {
        let range = values.into_iter().map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = range.unwrap_or_default();
        Self { low, high: if high > low { high } else { low + 1.0 }, pixels }
    }

    pub fn at(&self, value: f64) -> f64 {
        (self.pixels.0 + (value - self.low) / (self.high - self.low) * (self.pixels.1 - self.pixels.0)).round()
    }

    /// A handful of round values within it.
    pub fn marks(&self) -> impl Iterator<Item = f64> {
        let rough = (self.high - self.low) / 7.0;
        let power = libm::exp10(libm::log10(rough).floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= rough).unwrap_or(10.0) * power;
        let first = (self.low / step).ceil();
        let marks = (0..10).map(move |mark| ((first + f64::from(mark)) * step * 1e9).round() / 1e9);
        marks.take_while(|mark| *mark <= self.high)
    }
}
