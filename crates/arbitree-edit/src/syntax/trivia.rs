//! White space and comments.

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Piece {
    Space(String),
    /// A line ending from the file, or `None` for a new one, which is printed in the file's style.
    Newline(Option<&'static str>),
    Comment(String),
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Trivia(pub Vec<Piece>);

impl Trivia {
    pub fn space() -> Trivia {
        Trivia(vec![Piece::Space(" ".into())])
    }

    pub fn new_line(indent: &str) -> Trivia {
        Trivia(vec![Piece::Newline(None), Piece::Space(indent.into())])
    }

    /// Reads from the start of `text` up to the next token, and gives the rest too.
    pub fn scan(mut text: &str) -> (Trivia, &str) {
        const LINE_ENDS: [char; 2] = ['\r', '\n'];
        let mut pieces = Vec::new();
        loop {
            let end_of = |found: Option<usize>| found.unwrap_or(text.len());
            let (piece, length) = if let Some(end) = ["\r\n", "\n", "\r"].into_iter().find(|end| text.starts_with(end))
            {
                (Piece::Newline(Some(end)), end.len())
            } else if text.starts_with("//") {
                let length = end_of(text.find(LINE_ENDS));
                (Piece::Comment(text[..length].into()), length)
            } else if let Some(inside) = text.strip_prefix("/*") {
                let length = end_of(inside.find("*/").map(|end| end + "/**/".len()));
                (Piece::Comment(text[..length].into()), length)
            } else if text.starts_with(char::is_whitespace) {
                let length = end_of(text.find(|next: char| !next.is_whitespace() || LINE_ENDS.contains(&next)));
                (Piece::Space(text[..length].into()), length)
            } else {
                return (Trivia(pieces), text);
            };
            pieces.push(piece);
            text = &text[length..];
        }
    }

    pub fn breaks_line(&self) -> bool {
        self.first_break().is_some()
    }

    fn first_break(&self) -> Option<usize> {
        self.0.iter().position(|piece| matches!(piece, Piece::Newline(_)))
    }

    pub fn comments(&self) -> impl Iterator<Item = String> {
        self.0.iter().filter_map(|piece| match piece {
            Piece::Comment(comment) => Some(comment.clone()),
            _ => None,
        })
    }

    pub fn has_comments(&self) -> bool {
        self.comments().next().is_some()
    }

    /// The indentation of the last line that starts here.
    pub fn indent(&self) -> Option<&str> {
        let last_break = self.0.iter().rposition(|piece| matches!(piece, Piece::Newline(_)))?;
        match self.0.get(last_break + 1) {
            Some(Piece::Space(indent)) => Some(indent),
            _ => Some(""),
        }
    }

    /// Splits off the comments that end the line on which this starts. With `closes`, a closing bracket follows, and
    /// counts as the end of the line.
    pub fn take_line_end(&mut self, closes: bool) -> Trivia {
        let line = self.first_break().unwrap_or(if closes { self.0.len() } else { 0 });
        let last_comment = self.0[..line].iter().rposition(|piece| matches!(piece, Piece::Comment(_)));
        let end = if self.breaks_line() { line } else { last_comment.map_or(0, |index| index + 1) };
        Trivia(self.0.drain(..end).collect())
    }

    /// Removes the comments that are about the item that follows. Those above a blank line head a section, and stay.
    pub fn take_attached_comments(&mut self) -> Vec<String> {
        let mut start = 0;
        let mut line_is_blank = false;
        for (index, piece) in self.0.iter().enumerate() {
            match piece {
                Piece::Newline(_) if line_is_blank => start = index,
                Piece::Newline(_) => line_is_blank = true,
                Piece::Comment(_) => line_is_blank = false,
                Piece::Space(_) => {}
            }
        }
        let first = self.0[start..].iter().position(|piece| matches!(piece, Piece::Comment(_)));
        first.map_or_else(Vec::new, |first| Trivia(self.0.split_off(start + first)).comments().collect())
    }

    /// Adds comments at the end, each followed by a new line.
    pub fn push_comment_lines(&mut self, comments: Vec<String>, indent: &str) {
        for comment in comments {
            self.0.push(Piece::Comment(comment));
            self.0.extend(Trivia::new_line(indent).0);
        }
    }

    /// Adds `/* */` comments at the end, on the same line.
    pub fn push_inline_comments(&mut self, comments: Vec<String>) {
        self.0.extend(comments.into_iter().flat_map(|comment| [Piece::Comment(comment), Piece::Space(" ".into())]));
    }

    /// Adds comments that end a line. Only the last on a line can start with `//`, so those that do not fit are returned.
    pub fn push_line_end(&mut self, comments: Vec<String>) -> Vec<String> {
        let mut left_over = Vec::new();
        for comment in comments {
            if self.comments().any(|earlier| earlier.starts_with("//")) {
                left_over.push(comment);
            } else {
                self.0.extend([Piece::Space(" ".into()), Piece::Comment(comment)]);
            }
        }
        left_over
    }

    /// Exchanges the prefix `old` of each line's indentation for `new`.
    pub fn reindent(&mut self, old: &str, new: &str) {
        let mut pieces = std::mem::take(&mut self.0).into_iter().peekable();
        while let Some(piece) = pieces.next() {
            let is_break = matches!(piece, Piece::Newline(_));
            self.0.push(piece);
            if is_break {
                let indent = match pieces.next_if(|next| matches!(next, Piece::Space(_))) {
                    Some(Piece::Space(indent)) => indent,
                    _ => String::new(),
                };
                if !matches!(pieces.peek(), Some(Piece::Newline(_))) {
                    self.0.push(Piece::Space(format!("{new}{}", indent.strip_prefix(old).unwrap_or(""))));
                }
            }
        }
    }

    pub fn forget_line_endings(&mut self) {
        for piece in &mut self.0 {
            if let Piece::Newline(ending) = piece {
                *ending = None;
            }
        }
    }
}
