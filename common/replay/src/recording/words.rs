//! Reads a text as words, so that a recording survives being wrapped, joined or quoted.

use common::text;

/// A run of characters without white space or a `>`, with which mail programs quote a line.
/// A `#` is always a word of its own, and so is a backtick.
#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    pub line: u32,
    /// Whether it is the first word of its line.
    pub starts_line: bool,
    /// Whether a blank line comes before it.
    pub starts_paragraph: bool,
}

impl Word<'_> {
    pub fn is(&self, text: &str) -> bool {
        self.text.eq_ignore_ascii_case(text)
    }

    /// Whether it opens or closes code in Markdown, or begins the signature of a mail.
    pub fn is_delimiter(&self) -> bool {
        self.is("`") || self.is("--") || self.text.starts_with("~~~")
    }
}

/// A place in a text. Clone it to look ahead.
#[derive(Clone)]
pub struct Words<'a> {
    /// The text that has not been read yet.
    pub rest: &'a str,
    /// The line of the latest word, or 0 before the first.
    pub line: u32,
}

impl<'a> Words<'a> {
    pub fn new(rest: &'a str) -> Self {
        Self { rest, line: 0 }
    }

    /// Reads the next word, but only if it is `wanted`.
    pub fn next_if(&mut self, wanted: impl Fn(&Word) -> bool) -> Option<Word<'a>> {
        let mut ahead = self.clone();
        let word = ahead.next().filter(wanted)?;
        *self = ahead;
        Some(word)
    }

    /// Reads all that is left of the present line.
    pub fn rest_of_line(&mut self) -> &'a str {
        let end = self.rest.find('\n').unwrap_or(self.rest.len());
        let (line, rest) = self.rest.split_at(end);
        self.rest = rest;
        line
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = Word<'a>;

    fn next(&mut self) -> Option<Word<'a>> {
        let is_gap = |character: char| character.is_whitespace() || character == '>';
        let (gap, rest) = self.rest.split_at(self.rest.find(|next| !is_gap(next))?);
        let end = rest.find(|next: char| next.is_whitespace() || matches!(next, '#' | '`'));
        let (text, rest) = rest.split_at(end.unwrap_or(rest.len()).max(1));
        let breaks = gap.bytes().filter(|&byte| byte == b'\n').count() as u32;
        let breaks = breaks + u32::from(self.line == 0);
        (self.rest, self.line) = (rest, self.line + breaks);
        Some(Word {
            text,
            line: self.line,
            starts_line: breaks > 0,
            starts_paragraph: breaks > 1,
        })
    }
}

/// Quotes some of a recording's text for a message.
pub fn quoted(text: &str) -> String {
    const LONGEST_QUOTE: usize = 40;
    text::quoted(text, LONGEST_QUOTE)
}
