//! Wording and tables for a terminal.

use comfy_table::{CellAlignment, Table, presets};

/// "1 error", "2 errors".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Columns with no borders: the first `texts` aligned left, and the others right.
pub(crate) fn table(
    titles: impl IntoIterator<Item = impl ToString>,
    texts: usize,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    let titles: Vec<String> = titles.into_iter().map(|title| title.to_string()).collect();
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
