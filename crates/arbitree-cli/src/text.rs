//! Wording and tables for a terminal.

use arbitree::files::printable;
use comfy_table::{CellAlignment, Table, presets};

/// "1 error", "2 errors".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Text whose lines and tabs stay, and in which nothing else can control a terminal. JSON keeps its meaning.
pub(crate) fn harmless(text: &str) -> String {
    let line = |line: &str| line.split('\t').map(printable).collect::<Vec<_>>().join("\t");
    let lines = |part: &str| part.split('\n').map(line).collect::<Vec<_>>().join("\n");
    text.split("\r\n").map(lines).collect::<Vec<_>>().join("\r\n")
}

/// Columns with no borders: the first `texts` aligned left, and the others right.
pub(crate) fn table(
    titles: impl IntoIterator<Item = impl ToString>,
    texts: usize,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    let titles: Vec<String> = titles.into_iter().map(|title| printable(&title.to_string())).collect();
    let rows = rows.into_iter().map(|row| row.iter().map(|cell| printable(cell)).collect::<Vec<_>>());
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(titles).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if index >= texts {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}
