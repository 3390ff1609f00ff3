//! EDN text to a syntax tree, with errors in a user's words.

use std::ops::Range;

use clojure_reader::edn::Edn;
use clojure_reader::error::{Code, Error};
use clojure_reader::parse::{Node, NodeKind, SourceReader, parse};

use crate::{Diagnostic, Source, limits};

/// The one form that a file holds.
pub(super) fn read(source: &Source) -> Result<Node<'_>, Box<Diagnostic>> {
    check_nesting(source)?;
    let mut reader = SourceReader::new(source.text());
    let tree = parse(&mut reader).map_err(|error| explain(source, &error))?;
    let rest = parse(&mut reader).map_err(|error| explain(source, &error))?;
    if tree.kind == NodeKind::Nil {
        Err(Diagnostic::about(source.name(), "the file is empty: it holds no tree").into())
    } else if rest.kind != NodeKind::Nil {
        Err(Diagnostic::error(source, span(&rest), "a file holds one tree, but more follows it").into())
    } else {
        Ok(tree)
    }
}

pub(super) fn span(node: &Node) -> Range<usize> {
    node.span.0.ptr..node.span.1.ptr
}

/// The text of a string or a symbol.
pub(super) fn text(node: &Node) -> Option<String> {
    let (NodeKind::Str(_) | NodeKind::Symbol(_)) = node.kind else { return None };
    match &Edn::try_from(node.clone()) {
        Ok(Edn::Str(text) | Edn::Symbol(text)) => Some(text.to_string()),
        _ => None,
    }
}

pub(super) fn too_deep() -> String {
    format!("the tree nests more than {} deep", limits::NODE_DEPTH)
}

/// The reader sets no limit of its own, and dropping a very deep tree of its making overflows the stack.
fn check_nesting(source: &Source) -> Result<(), Box<Diagnostic>> {
    let mut depth = 0_usize;
    // A `#` nests without a bracket, so each counts as a level for the rest of the file.
    let mut tags = 0;
    let mut signs = source.text().char_indices();
    while let Some((at, sign)) = signs.next() {
        let error = |message: String| Err(Diagnostic::error(source, at..at + 1, message).into());
        match sign {
            '[' | '(' | '{' => depth += 1,
            ']' | ')' | '}' => depth = depth.saturating_sub(1),
            '#' => tags += 1,
            ';' => drop(signs.find(|(_, sign)| matches!(sign, '\n' | '\r'))),
            '"' => {
                while let Some((_, '\\')) = signs.find(|(_, sign)| matches!(sign, '"' | '\\')) {
                    signs.next();
                }
            }
            '\\' => return error("a backslash belongs inside a string".to_owned()),
            _ => {}
        }
        // A node that is a map takes two levels: its own, and that of its `:children`.
        if depth + tags > 2 * limits::NODE_DEPTH {
            return error(too_deep());
        }
    }
    Ok(())
}

fn explain(source: &Source, error: &Error) -> Box<Diagnostic> {
    let message = match error.code {
        Code::UnexpectedEOF => "the file ends inside a bracket or a string, or a key has no value".to_owned(),
        Code::UnmatchedDelimiter(bracket) => format!("`{bracket}` does not close the last open bracket"),
        Code::InvalidEscape => "unknown escape in a string: write a backslash as `\\\\`".to_owned(),
        Code::InvalidKeyword => "a keyword needs a name straight after its colon, as in `:type`".to_owned(),
        Code::InvalidNumber | Code::InvalidRadix(_) => "this is not a number".to_owned(),
        _ => "this is not EDN, the notation of alter-ego's files".to_owned(),
    };
    let at = error.ptr.unwrap_or(0).min(source.text().len());
    Diagnostic::error(source, at..at, message).into()
}
