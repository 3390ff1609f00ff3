//! The tree from left to right. It is placed here, since a general graph layout reorders children, whose order has meaning.

use std::fmt::Write;

use html_escape::encode_text;

use super::super::diagram::{Diagram, Role};
use super::{Drawing, FONT_SIZE, INK, box_size, text_width};

const GAP: f64 = 12.0;
/// The length of a connecting line before its label.
const STUB: f64 = 20.0;

pub(super) fn draw(diagram: &Diagram) -> Drawing {
    let mut drawing = Drawing { markup: String::new(), size: [0.0, GAP] };
    place(diagram, 0, GAP, &mut drawing);
    drawing
}

/// Draws a shape with all that it holds, below what is there, and gives the height of its middle.
fn place(diagram: &Diagram, index: usize, x: f64, drawing: &mut Drawing) -> f64 {
    let shape = &diagram.0[index];
    let ([width, height], top) = (box_size(shape), drawing.size[1]);
    let fork = x + width + STUB;
    let column = fork + STUB + shape.parts.iter().map(|(key, _)| text_width(key)).fold(0.0, f64::max);
    let middles: Vec<f64> = shape.parts.iter().map(|(_, part)| place(diagram, *part, column, drawing)).collect();
    let between = middles.first().zip(middles.last()).map_or(0.0, |(first, last)| (first + last) / 2.0);
    let middle = between.max(top + height / 2.0);
    drawing.size = [drawing.size[0].max(x + width + GAP), drawing.size[1].max(middle + height / 2.0 + GAP)];

    let out = &mut drawing.markup;
    for ((key, _), y) in shape.parts.iter().zip(middles) {
        let _ = writeln!(
            out,
            r#"<path d="M{:.1} {middle:.1}H{fork:.1}V{y:.1}H{column:.1}" fill="none" stroke="{INK}"/>"#,
            x + width
        );
        if !key.is_empty() {
            let _ = writeln!(
                out,
                r#"<text x="{:.1}" y="{:.1}" font-size="12">{}</text>"#,
                fork + 6.0,
                y - 4.0,
                encode_text(key)
            );
        }
    }
    let (y, rounding, fill) =
        (middle - height / 2.0, if shape.role == Role::State { 14 } else { 3 }, shape.role.colour());
    let _ = writeln!(
        out,
        r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="{rounding}" fill="{fill}" stroke="{INK}"/>"#
    );
    for (row, line) in shape.lines.iter().enumerate() {
        let (x, y, weight) =
            (x + width / 2.0, y + (1.2 * row as f64 + 1.35) * FONT_SIZE, if row == 0 { "bold" } else { "normal" });
        let style = format!(r#"font-size="{FONT_SIZE}" font-weight="{weight}" text-anchor="middle""#);
        let _ = writeln!(out, r#"<text x="{x:.1}" y="{y:.1}" {style}>{}</text>"#, encode_text(line));
    }
    middle
}
