//! The machines of a diagram, as states and arrows.

use std::collections::HashMap;

use anyhow::{Context, ensure};
use layout::backends::svg::SVGWriter;
use layout::core::base::Orientation;
use layout::core::color::Color;
use layout::core::geometry::Point;
use layout::core::style::StyleAttr;
use layout::std_shapes::shapes::{Arrow, Element, ShapeKind};
use layout::topo::layout::VisualGraph;

use super::super::diagram::{Diagram, Role};
use super::{Drawing, FONT_SIZE, INK, box_size, text_width};

/// The time that the layout takes grows much faster than the diagram.
const ARROWS: usize = 300;

pub(super) fn draw(diagram: &Diagram) -> anyhow::Result<Option<Drawing>> {
    let arrows: Vec<_> = diagram.arrows().filter(|arrow| diagram.0[arrow.to].role == Role::State).collect();
    ensure!(
        arrows.len() <= ARROWS,
        "the machines have more arrows than the limit of {ARROWS} for SVG; use --format dot"
    );
    if arrows.is_empty() {
        return Ok(None);
    }
    let margin = arrows.iter().map(|arrow| text_width(arrow.label) / 2.0).fold(0.0, f64::max);
    let (mut graph, mut handles) = (VisualGraph::new(Orientation::TopToBottom), HashMap::new());
    for arrow in arrows {
        let [from, to] = [arrow.from, arrow.to].map(|index| {
            *handles.entry(index).or_insert_with(|| {
                let (shape, [width, height]) = (&diagram.0[index], box_size(&diagram.0[index]));
                let rounding = if shape.role == Role::State { 14 } else { 3 };
                let look = StyleAttr::new(
                    Color::fast(INK),
                    1,
                    Some(Color::fast(shape.role.colour())),
                    rounding,
                    FONT_SIZE as usize,
                );
                let kind = ShapeKind::new_box(&shape.lines.join("\n"));
                graph.add_node(Element::create(kind, look, Orientation::TopToBottom, Point::new(width, height)))
            })
        });
        let look = StyleAttr::new(Color::fast("#c99a4b"), 1, None, 0, FONT_SIZE as usize);
        graph.add_edge(Arrow { look, ..Arrow::simple(arrow.label) }, from, to);
    }
    let mut writer = SVGWriter::new();
    graph.do_it(false, false, false, &mut writer);
    nested(&writer.finalize(), margin).map(Some).context("the layout of the machines gave no picture")
}

/// A whole SVG file as a part of another, with a margin for the labels that its own size leaves out.
fn nested(file: &str, margin: f64) -> Option<Drawing> {
    let markup = &file[file.find("<svg")?..];
    let attribute = |name: &str| markup.split_once(&format!(" {name}=\""))?.1.split('"').next()?.parse().ok();
    let size: [f64; 2] = [attribute("width")?, attribute("height")?];
    let markup = markup.replacen("<svg", &format!(r#"<svg x="{margin:.0}" overflow="visible""#), 1);
    Some(Drawing { size: [size[0] + 2.0 * margin, size[1]], markup })
}
