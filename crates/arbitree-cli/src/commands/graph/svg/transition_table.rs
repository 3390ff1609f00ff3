//! Machines with too many arrows to follow by eye, as a table with a row for each.

use std::fmt::Write;

use html_escape::encode_text;

use super::super::diagram::{Arrow, Diagram, Role};
use super::{Drawing, FONT_SIZE, text_width};

const ROW_HEIGHT: f64 = 1.6 * FONT_SIZE;

pub(super) fn draw(diagram: &Diagram, arrows: &[Arrow]) -> Drawing {
    let title = |shape: usize| diagram.0[shape].lines[0].as_str();
    let mut rows = vec![["from", "to", "when"]];
    rows.extend(arrows.iter().map(|arrow| [title(arrow.from), title(arrow.to), arrow.label]));
    let widths =
        [0, 1, 2].map(|column| rows.iter().map(|row| text_width(row[column])).fold(0.0, f64::max) + 2.0 * FONT_SIZE);
    let width = widths.iter().sum::<f64>();

    let (mut markup, mut is_shaded) = (String::new(), false);
    for (index, row) in rows.iter().enumerate() {
        let (mut x, y) = (FONT_SIZE, index as f64 * ROW_HEIGHT);
        // The rows of one state share a shade.
        is_shaded ^= index > 0 && rows[index - 1][0] != row[0];
        if is_shaded {
            let fill = Role::State.colour();
            let _ = writeln!(markup, r#"<rect y="{y:.1}" width="{width:.1}" height="{ROW_HEIGHT:.1}" fill="{fill}"/>"#);
        }
        let style = format!(r#"font-size="{FONT_SIZE}" font-weight="{}""#, if index == 0 { "bold" } else { "normal" });
        for (cell, width) in row.iter().zip(widths) {
            let _ = writeln!(
                markup,
                r#"<text x="{x:.1}" y="{:.1}" {style}>{}</text>"#,
                y + 1.15 * FONT_SIZE,
                encode_text(cell)
            );
            x += width;
        }
    }
    Drawing { markup, size: [width, (rows.len() + 1) as f64 * ROW_HEIGHT] }
}
