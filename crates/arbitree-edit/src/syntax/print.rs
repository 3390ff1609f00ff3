//! Turns the tree back into text.

use super::trivia::Piece;
use super::{File, Item, Json, Trivia};

impl File {
    pub fn to_text(&self) -> String {
        let bom = if self.has_bom { "\u{feff}" } else { "" };
        format!("{bom}{}", print(&self.top, self.style.newline))
    }
}

pub(super) fn print(item: &Item, newline: &'static str) -> String {
    let mut printer = Printer { text: String::new(), newline, in_line_comment: false };
    printer.item(item, false, "");
    printer.text
}

struct Printer {
    text: String,
    newline: &'static str,
    in_line_comment: bool,
}

impl Printer {
    /// Whatever an edit has put after a `//` comment goes on a new line, so that no edit can comment code out.
    fn token(&mut self, token: &str, indent: &str) {
        if std::mem::take(&mut self.in_line_comment) {
            self.text.push_str(self.newline);
            self.text.push_str(indent);
        }
        self.text.push_str(token);
    }

    fn trivia(&mut self, trivia: &Trivia, indent: &str) {
        for piece in &trivia.0 {
            match piece {
                Piece::Space(_) if self.in_line_comment => {}
                Piece::Space(space) => self.text.push_str(space),
                Piece::Newline(ending) => {
                    self.text.push_str(ending.unwrap_or(self.newline));
                    self.in_line_comment = false;
                }
                Piece::Comment(comment) => {
                    self.token(comment, indent);
                    self.in_line_comment = comment.starts_with("//");
                }
            }
        }
    }

    fn item(&mut self, item: &Item, comma: bool, indent: &str) {
        self.trivia(&item.lead, indent);
        if let Some(key) = &item.key {
            self.token(&key.name.written, indent);
            self.trivia(&key.before_colon, indent);
            self.token(":", indent);
            self.trivia(&key.after_colon, indent);
        }
        self.value(&item.value, indent);
        self.trivia(&item.before_comma, indent);
        if comma {
            self.token(",", indent);
        }
        self.trivia(&item.trail, indent);
    }

    fn value(&mut self, json: &Json, indent: &str) {
        match json {
            Json::Scalar(written) => self.token(written, indent),
            Json::Text(text) => self.token(&text.written, indent),
            Json::Group(group) => {
                self.token(if group.is_object { "{" } else { "[" }, indent);
                self.trivia(&group.head, indent);
                let mut line_indent = indent;
                for (index, item) in group.items.iter().enumerate() {
                    line_indent = item.lead.indent().unwrap_or(line_indent);
                    self.item(item, index + 1 < group.items.len() || group.trailing_comma, line_indent);
                }
                self.trivia(&group.tail, indent);
                self.token(if group.is_object { "}" } else { "]" }, indent);
            }
        }
    }
}
