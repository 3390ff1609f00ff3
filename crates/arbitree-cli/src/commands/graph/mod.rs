//! `arbitree graph`: draws a brain.

mod diagram;
mod source_formats;
mod svg;
mod text;

use std::path::{Path, PathBuf};

use serde_json::json;

use self::diagram::Diagram;
use crate::{App, Verdict, output};

/// Draw a brain as terminal text, Graphviz dot, Mermaid or SVG
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  arbitree graph sniper\n  arbitree graph guard.json -o guard.svg\n  \
                        arbitree graph guard.json --format mermaid")]
pub(crate) struct Args {
    /// A brain file or a bundled name
    brain: String,
    /// How to draw it [default: as the output's extension says, else text]
    #[arg(short, long)]
    format: Option<Format>,
    /// The file to write, which is replaced [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    Text,
    Dot,
    Mermaid,
    Svg,
}

impl Format {
    fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_lowercase().as_str() {
            "txt" => Self::Text,
            "dot" | "gv" => Self::Dot,
            "mmd" | "mermaid" => Self::Mermaid,
            "svg" => Self::Svg,
            _ => return None,
        })
    }
}

pub(crate) fn run(args: Args, app: &App) -> anyhow::Result<Verdict> {
    let format = args.format.or(args.out.as_deref().map_or(Some(Format::Text), Format::of));
    let format = format.ok_or_else(|| app.usage("name the file .txt, .dot, .mmd or .svg, or give --format"))?;
    let diagram = Diagram::of(&app.brain(&args.brain)?);
    let drawing = match format {
        Format::Text => text::draw(&diagram),
        Format::Dot => source_formats::dot(&diagram),
        Format::Mermaid => source_formats::mermaid(&diagram),
        Format::Svg => svg::draw(&diagram)?,
    };
    match &args.out {
        Some(path) => {
            output::check_report(path)?;
            output::write(path, &drawing)?;
            let file = path.display().to_string();
            app.print(&json!({ "format": format, "file": file }), || format!("wrote {file}"))?;
        }
        None => app.print(&json!({ "format": format, "graph": drawing }), || drawing.clone())?,
    }
    Ok(Verdict::Done)
}
