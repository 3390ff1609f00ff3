//! A diagram as an indented tree, for a terminal.

use super::diagram::{Diagram, Role};

pub(super) fn draw(diagram: &Diagram) -> String {
    let mut text = String::new();
    draw_shape(diagram, 0, "", &mut text);
    text
}

fn draw_shape(diagram: &Diagram, index: usize, indent: &str, text: &mut String) {
    let shape = &diagram.0[index];
    let (title, details) = (&shape.lines[0], shape.lines[1..].join("; "));
    *text += &if shape.role == Role::State { format!("({title})") } else { title.clone() };
    *text += &if details.is_empty() { "\n".to_owned() } else { format!("  [{details}]\n") };
    let mut left = shape.parts.len() + shape.transitions.len();
    let mut branch = |text: &mut String| {
        left -= 1;
        *text += &format!("{indent}{}", if left == 0 { "└─" } else { "├─" });
        format!("{indent}{}  ", if left == 0 { ' ' } else { '│' })
    };
    for (key, part) in &shape.parts {
        let indent = branch(text);
        *text += &if key.is_empty() { " ".to_owned() } else { format!(" {key}: ") };
        draw_shape(diagram, *part, &indent, text);
    }
    for (conditions, to) in &shape.transitions {
        branch(text);
        *text += format!("▶ ({}) {conditions}", diagram.0[*to].lines[0]).trim_end();
        text.push('\n');
    }
}
