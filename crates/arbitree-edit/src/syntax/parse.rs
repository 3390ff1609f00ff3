//! Builds the tree from a parser's spans and the text between them.

use jsonc_parser::ast::Value as Parsed;
use jsonc_parser::common::Ranged;

use super::{File, Group, Item, Json, Key, Style, Text, Trivia};
use crate::error::EditError;

impl File {
    pub fn parse(whole: &str) -> Result<File, EditError> {
        let text = whole.strip_prefix('\u{feff}').unwrap_or(whole);
        let options = jsonc_parser::ParseOptions {
            allow_loose_object_property_names: false,
            allow_missing_commas: false,
            allow_single_quoted_strings: false,
            ..Default::default()
        };
        let parsed =
            jsonc_parser::parse_to_ast(text, &Default::default(), &options).map_err(|error| EditError::Syntax {
                line: error.line_display(),
                column: error.column_display(),
                message: error.kind().to_string(),
            })?;
        let parsed =
            parsed.value.ok_or(EditError::Syntax { line: 1, column: 1, message: "the text is empty".into() })?;
        let mut top = Item::new(Trivia::scan(text).0, None, build(text, &parsed));
        top.trail = Trivia::scan(&text[parsed.end()..]).0;
        Ok(File { has_bom: whole.len() != text.len(), style: Style::of(text, &top.value), top })
    }
}

fn build(text: &str, parsed: &Parsed) -> Json {
    let written = || text[parsed.start()..parsed.end()].to_owned();
    let members: Vec<(Option<Key>, &Parsed)> = match parsed {
        Parsed::StringLit(string) => return Json::Text(Text { written: written(), meant: string.value.to_string() }),
        Parsed::Array(array) => array.elements.iter().map(|element| (None, element)).collect(),
        Parsed::Object(object) => object
            .properties
            .iter()
            .map(|member| {
                (Some(key(text, member.name.start()..member.name.end(), member.name.as_str())), &member.value)
            })
            .collect(),
        _ => return Json::Scalar(written()),
    };
    let mut group = Group { is_object: parsed.as_object().is_some(), ..Group::default() };
    let mut gap = Trivia::scan(&text[parsed.start() + 1..]).0;
    group.head = gap.take_line_end(members.is_empty());
    let count = members.len();
    for (index, (key, value)) in members.into_iter().enumerate() {
        let mut item = Item { key, ..Item::new(gap, None, build(text, value)) };
        let (after_value, rest) = Trivia::scan(&text[value.end()..]);
        group.trailing_comma = rest.starts_with(',');
        (item.before_comma, gap) = match rest.strip_prefix(',') {
            Some(rest) => (after_value, Trivia::scan(rest).0),
            None => (Trivia::default(), after_value),
        };
        item.trail = gap.take_line_end(index + 1 == count);
        group.items.push(item);
    }
    group.tail = gap;
    Json::Group(group)
}

fn key(text: &str, span: std::ops::Range<usize>, name: &str) -> Key {
    let (before_colon, from_colon) = Trivia::scan(&text[span.end..]);
    let name = Text { written: text[span].to_owned(), meant: name.to_owned() };
    Key { name, before_colon, after_colon: Trivia::scan(&from_colon[1..]).0 }
}

impl Style {
    fn of(text: &str, top: &Json) -> Style {
        let indent = top.items().iter().find_map(|item| item.lead.indent()).filter(|indent| !indent.is_empty());
        let mut openings = Vec::new();
        top.items().iter().for_each(|item| node_openings(&item.value, &mut openings));
        let broken = openings.iter().filter(|opening| opening.breaks_line()).count();
        let tight = openings.iter().filter(|opening| opening.0.is_empty()).count();
        Style {
            newline: if text.matches("\r\n").count() * 2 > text.matches('\n').count() { "\r\n" } else { "\n" },
            indent: indent.unwrap_or("  ").to_owned(),
            expanded: broken > 0 && broken == openings.len(),
            padded: tight * 2 <= openings.len() - broken,
        }
    }
}

/// Collects what follows the opening brace of each node.
fn node_openings<'a>(json: &'a Json, openings: &mut Vec<&'a Trivia>) {
    if json.is_object() && json.get("type").is_some() {
        openings.push(&json.items()[0].lead);
    }
    json.items().iter().for_each(|item| node_openings(&item.value, openings));
}
