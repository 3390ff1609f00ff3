//! Finds the names in an expression, even in one that does not parse.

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

/// The name and the arguments of a key of `define`, such as `worth(food)`.
pub(crate) fn heading(key: &str) -> (&str, Option<Vec<&str>>) {
    match key.trim_end().strip_suffix(')').and_then(|open| open.split_once('(')) {
        Some((name, list)) => (name.trim(), Some(list.split(',').map(str::trim).filter(|it| !it.is_empty()).collect())),
        None => (key, None),
    }
}

/// A name with the fields that are read from it, as in `lead.pos.x`.
pub(crate) struct Path<'a> {
    pub start: usize,
    pub text: &'a str,
    /// Whether arguments follow it.
    pub is_call: bool,
    /// Whether it begins with the `x` of an `x => …` around it.
    pub is_lambda_item: bool,
}

/// All that an expression reads or calls. Quoted text, and the fields after a bracket, do not count.
pub(crate) fn paths(expression: &str) -> Vec<Path<'_>> {
    let mut found = Vec::new();
    // The names of the lambdas that are open, each with the depth of brackets at which it began.
    let (mut lambdas, mut depth) = (Vec::<(&str, usize)>::new(), 0);
    let mut characters = expression.char_indices().peekable();
    while let Some((start, first)) = characters.next() {
        match first {
            '\'' => {
                while let Some((_, quoted)) = characters.next().filter(|(_, quoted)| *quoted != '\'') {
                    characters.next_if(|_| quoted == '\\');
                }
            }
            '(' | '[' => depth += 1,
            ')' | ']' | ',' => {
                lambdas.retain(|(_, began)| *began < depth);
                depth = depth.saturating_sub(usize::from(first != ','));
            }
            _ if is_word(first) || first == '.' => {
                while characters.next_if(|&(_, next)| is_word(next) || next == '.').is_some() {}
                let end = characters.peek().map_or(expression.len(), |(end, _)| *end);
                let (text, rest) = (&expression[start..end], expression[end..].trim_start());
                if rest.starts_with("=>") {
                    lambdas.push((text, depth));
                } else if first != '.' && !first.is_ascii_digit() {
                    let is_lambda_item = lambdas.iter().any(|(name, _)| text.split('.').next() == Some(name));
                    found.push(Path { start, text, is_call: rest.starts_with('('), is_lambda_item });
                }
            }
            _ => {}
        }
    }
    found
}
