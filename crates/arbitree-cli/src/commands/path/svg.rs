//! Draws a map and a path.

use arbitree_nav::{Grid, Tile};

/// The map as SVG, one unit to a tile, with the path from a green start to a red goal.
pub(super) fn draw(grid: &Grid, path: &[Tile]) -> String {
    let (width, height) = (grid.width(), grid.height());
    let pixels = (1000 / width.max(height)).clamp(1, 40);
    let pen = (f64::from(width.max(height)) / 250.0).max(0.2);
    let mut walls = String::new();
    for y in 0..height as i32 {
        let row: Vec<Tile> = (0..width as i32).map(|x| Tile::new(x, y)).collect();
        for run in row.chunk_by(|&a, &b| grid.is_open(a) == grid.is_open(b)).filter(|run| !grid.is_open(run[0])) {
            walls += &format!("M{} {y}.5h{}", run[0].x, run.len());
        }
    }
    let points: Vec<String> = path.iter().map(|tile| format!("{}.5,{}.5", tile.x, tile.y)).collect();
    let dot = |tile: Option<&Tile>, colour: &str| {
        let circle =
            |tile: &Tile| format!(r#"<circle cx="{}.5" cy="{}.5" r="{}" fill="{colour}"/>"#, tile.x, tile.y, 2.0 * pen);
        tile.map(circle).unwrap_or_default()
    };
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{}" height="{}">
<rect width="{width}" height="{height}" fill="#f6f4ee"/>
<path d="{walls}" stroke="#39404d" shape-rendering="crispEdges"/>
<polyline points="{}" fill="none" stroke="#2b7de9" stroke-width="{pen}" stroke-linejoin="round"/>
{}{}
</svg>
"##,
        width * pixels,
        height * pixels,
        points.join(" "),
        dot(path.first(), "#1a9e55"),
        dot(path.last(), "#d8362f"),
    )
}
