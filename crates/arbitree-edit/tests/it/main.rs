//! Tests of the editor through its public functions.

mod layout;
mod model;
mod operations;
mod property;
mod renaming;

use serde_json::Value;

fn try_edit(text: &str, edit: Value) -> Result<String, arbitree_edit::EditError> {
    arbitree_edit::apply(text, &[serde_json::from_value(edit).unwrap()]).map(|edited| edited.text)
}

#[track_caller]
fn edit(text: &str, edit: Value) -> String {
    try_edit(text, edit).unwrap()
}

#[track_caller]
fn value(text: &str) -> Value {
    let parsed =
        jsonc_parser::parse_to_ast(text.trim_start_matches('\u{feff}'), &Default::default(), &Default::default());
    parsed.unwrap_or_else(|error| panic!("{error}\n{text}")).value.unwrap().into()
}
