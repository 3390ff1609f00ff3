//! The machines of a diagram, as states and arrows.

use std::collections::HashMap;

use anyhow::Context;
use layout::backends::svg::SVGWriter;
use layout::core::base::Orientation;
use layout::core::color::Color;
use layout::core::geometry::Point;
use layout::core::style::StyleAttr;
use layout::std_shapes::shapes::{Arrow, Element, ShapeKind};
use layout::topo::layout::VisualGraph;

use super::super::diagram::{self, Diagram, Role};
use super::{Drawing, FONT_SIZE, INK, box_size, text_width, transition_table};

/// The layout's time grows much faster than the graph, in which an arrow is a node for each row that it passes.
/// Past any of these limits the transitions are listed.
const ARROWS: usize = 300;
const NODES: usize = 700;
/// Untangling a row takes about the cube of its length.
const UNTANGLING: usize = 60_000;

pub(super) fn draw(diagram: &Diagram) -> anyhow::Result<Option<Drawing>> {
    let arrows: Vec<_> = diagram.arrows().filter(|arrow| diagram.0[arrow.to].role == Role::State).collect();
    if arrows.is_empty() {
        return Ok(None);
    }
    if arrows.len() > ARROWS || !is_quick_to_lay_out(graph_of(diagram, &arrows)) {
        return Ok(Some(transition_table::draw(diagram, &arrows)));
    }
    let margin = arrows.iter().map(|arrow| text_width(arrow.label) / 2.0).fold(0.0, f64::max);
    let mut writer = SVGWriter::new();
    graph_of(diagram, &arrows).do_it(false, false, false, &mut writer);
    nested(&writer.finalize(), margin).map(Some).context("the layout of the machines gave no picture")
}

/// Takes the layout's cheap first steps, and counts what the rest would work on.
fn is_quick_to_lay_out(mut graph: VisualGraph) -> bool {
    graph.dag.set_validate(false);
    graph.to_valid_dag();
    graph.split_text_edges();
    graph.dag.recompute_node_ranks();
    let dag = &graph.dag;
    let mut rows: Vec<usize> = dag.ranks().iter().map(Vec::len).collect();
    for (from, to) in dag.iter().flat_map(|from| dag.successors(from).iter().map(move |to| (from, *to))) {
        rows[dag.level(from) + 1..dag.level(to)].iter_mut().for_each(|length| *length += 1);
    }
    rows.iter().sum::<usize>() <= NODES && rows.iter().map(|length| length.pow(3)).sum::<usize>() <= UNTANGLING
}

fn graph_of(diagram: &Diagram, arrows: &[diagram::Arrow]) -> VisualGraph {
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
    graph
}

/// A whole SVG file as a part of another, with a margin for the labels that its own size leaves out.
fn nested(file: &str, margin: f64) -> Option<Drawing> {
    let markup = &file[file.find("<svg")?..];
    let attribute = |name: &str| markup.split_once(&format!(" {name}=\""))?.1.split('"').next()?.parse().ok();
    let size: [f64; 2] = [attribute("width")?, attribute("height")?];
    let markup = markup.replacen("<svg", &format!(r#"<svg x="{margin:.0}" overflow="visible""#), 1);
    Some(Drawing { size: [size[0] + 2.0 * margin, size[1]], markup })
}
