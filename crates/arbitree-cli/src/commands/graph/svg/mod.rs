//! A diagram as SVG: the tree, and under it each machine's states with their transitions.

mod machines;
mod transition_table;
mod tree;

use super::diagram::{Diagram, Shape};

const FONT_SIZE: f64 = 14.0;
const INK: &str = "#555555";

/// A part of the picture, with its width and height.
struct Drawing {
    markup: String,
    size: [f64; 2],
}

/// The room for a line of text. No font is at hand to measure it, so this errs on the wide side.
fn text_width(text: &str) -> f64 {
    text.chars().map(|letter| if letter < '\u{2e80}' { 0.58 } else { 1.0 }).sum::<f64>() * FONT_SIZE
}

fn box_size(shape: &Shape) -> [f64; 2] {
    let widest = shape.lines.iter().map(|line| text_width(line)).fold(0.0, f64::max);
    [widest + 1.5 * FONT_SIZE, (1.2 * shape.lines.len() as f64 + 0.8) * FONT_SIZE]
}

pub(super) fn draw(diagram: &Diagram) -> anyhow::Result<String> {
    let (mut body, mut width, mut height) = (String::new(), 0.0_f64, 0.0);
    for Drawing { markup, size } in [Some(tree::draw(diagram)), machines::draw(diagram)?].into_iter().flatten() {
        body += &format!("<g transform=\"translate(0 {height:.0})\">\n{markup}</g>\n");
        (width, height) = (width.max(size[0]), height + size[1]);
    }
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" viewBox=\"0 0 {width:.0} {height:.0}\">\n\
         <style>text {{ font-family: Helvetica, Arial, sans-serif !important }}</style>\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{body}</svg>\n"
    ))
}
