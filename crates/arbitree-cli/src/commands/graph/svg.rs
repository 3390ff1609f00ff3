//! A diagram as SVG, laid out from left to right.

use anyhow::ensure;
use layout::backends::svg::SVGWriter;
use layout::core::base::Orientation;
use layout::core::color::Color;
use layout::core::geometry::Point;
use layout::core::style::{LineStyleKind, StyleAttr};
use layout::std_shapes::shapes::{Arrow, Element, ShapeKind};
use layout::topo::layout::VisualGraph;

use super::diagram::{Diagram, Role};

/// The time that the layout takes grows much faster than the diagram.
const ARROWS: usize = 1_000;
const FONT_SIZE: usize = 14;

pub(super) fn draw(diagram: &Diagram) -> anyhow::Result<String> {
    ensure!(
        diagram.arrows().count() <= ARROWS,
        "the drawing has more arrows than the limit of {ARROWS} for SVG; use --format dot"
    );
    let mut graph = VisualGraph::new(Orientation::LeftToRight);
    let mut handles = Vec::new();
    for shape in &diagram.0 {
        let rounding = if shape.role == Role::State { 16 } else { 3 };
        let look =
            StyleAttr::new(Color::fast("#555555"), 1, Some(Color::fast(shape.role.colour())), rounding, FONT_SIZE);
        let letters = shape.lines.iter().map(|line| line.chars().count()).max().unwrap_or_default();
        let size = Point::new(0.55 * letters as f64 + 2.0, shape.lines.len() as f64 + 1.2).scale(FONT_SIZE as f64);
        let element =
            Element::create(ShapeKind::new_box(&shape.lines.join("\n")), look, Orientation::LeftToRight, size);
        handles.push(graph.add_node(element));
    }
    for arrow in diagram.arrows() {
        let mut drawn = Arrow::simple(arrow.label);
        let colour = if arrow.is_transition { "#b06a00" } else { "#555555" };
        drawn.look = StyleAttr::new(Color::fast(colour), 1, None, 0, FONT_SIZE - 2);
        drawn.line_style = if arrow.is_transition { LineStyleKind::Dashed } else { LineStyleKind::Normal };
        graph.add_edge(drawn, handles[arrow.from], handles[arrow.to]);
    }
    let mut writer = SVGWriter::new();
    // The optimizer stays off: it reorders children, and their order has meaning.
    graph.do_it(false, true, false, &mut writer);
    Ok(writer.finalize())
}
