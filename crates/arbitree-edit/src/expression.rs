//! Finds the names in an expression, even in one that does not parse.

use std::ops::Range;

/// All operators are ASCII, so letters of other scripts and their accents need no telling apart.
fn is_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_' || !(character.is_ascii() || character.is_whitespace())
}

/// Whether an expression could read this: words joined by dots.
pub(crate) fn is_name(name: &str) -> bool {
    let is_identifier =
        |word: &str| word.starts_with(|first: char| !first.is_ascii_digit()) && word.chars().all(is_word);
    name.split('.').all(is_identifier) && !["true", "false"].contains(&name)
}

/// Where `expression` reads `name`, or a component of it. Quoted text, functions and fields do not count, nor does a
/// longer name for which `is_declared` holds.
pub(crate) fn uses(expression: &str, name: &str, is_declared: impl Fn(&str) -> bool) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut characters = expression.char_indices().peekable();
    while let Some((start, first)) = characters.next() {
        if first == '\'' {
            while let Some((_, quoted)) = characters.next().filter(|(_, quoted)| *quoted != '\'') {
                characters.next_if(|_| quoted == '\\');
            }
        } else if is_word(first) || first == '.' {
            while characters.next_if(|&(_, next)| is_word(next) || next == '.').is_some() {}
            let end = characters.peek().map_or(expression.len(), |(end, _)| *end);
            let path = &expression[start..end];
            let is_read = match path.strip_prefix(name) {
                Some("") => !expression[end..].trim_start().starts_with('('),
                Some(".x" | ".y" | ".z") => !is_declared(path),
                _ => false,
            };
            if is_read {
                found.push(start..start + name.len());
            }
        }
    }
    found
}
