//! A diagram as source for Graphviz and for Mermaid.

use super::diagram::{Diagram, Role};

pub(super) fn dot(diagram: &Diagram) -> String {
    let escape = |text: &str| text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    let mut lines = vec![
        "ordering=out".to_owned(),
        r#"node [shape=box, fontname="Helvetica"]"#.to_owned(),
        r#"edge [fontname="Helvetica", fontsize=11]"#.to_owned(),
    ];
    for (index, shape) in diagram.0.iter().enumerate() {
        let label: Vec<String> = shape.lines.iter().map(|line| escape(line)).collect();
        let style = if shape.role == Role::State { "filled,rounded" } else { "filled" };
        lines.push(format!(
            r#"n{index} [label="{}", style="{style}", fillcolor="{}"]"#,
            label.join("\\n"),
            shape.role.colour()
        ));
    }
    for arrow in diagram.arrows() {
        let style = if arrow.is_transition { "dashed" } else { "solid" };
        lines.push(format!(r#"n{} -> n{} [label="{}", style={style}]"#, arrow.from, arrow.to, escape(arrow.label)));
    }
    format!("digraph brain {{\n  {};\n}}\n", lines.join(";\n  "))
}

pub(super) fn mermaid(diagram: &Diagram) -> String {
    // Mermaid reads HTML, Markdown and directives inside labels, so most signs are written as entity codes.
    let escape = |text: &str| -> String {
        let is_plain = |letter: char| !letter.is_ascii_punctuation() || ".,=+-/?!'()_".contains(letter);
        text.chars()
            .map(|letter| if is_plain(letter) { letter.to_string() } else { format!("#{};", letter as u32) })
            .collect()
    };
    let mut lines = Vec::new();
    for (index, shape) in diagram.0.iter().enumerate() {
        let label: Vec<String> = shape.lines.iter().map(|line| escape(line)).collect();
        let (open, close) = if shape.role == Role::State { ("([", "])") } else { ("[", "]") };
        lines.push(format!(r#"n{index}{open}"{} "{close}"#, label.join("<br>")));
    }
    for arrow in diagram.arrows() {
        let label = if arrow.label.is_empty() { String::new() } else { format!(r#"|"{}"|"#, escape(arrow.label)) };
        lines.push(format!(
            "n{} {}{label} n{}",
            arrow.from,
            if arrow.is_transition { "-.->" } else { "-->" },
            arrow.to
        ));
    }
    format!("flowchart TD\n  {}\n", lines.join("\n  "))
}
