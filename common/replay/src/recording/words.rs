//! Reads a text as words, so that a recording survives being wrapped, joined or quoted.

/// A run of characters without white space. A `#` is always a word of its own, and so is a run of backticks.
#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    pub line: u32,
    /// How many lines have ended since the word before. The text's first word has at least one.
    pub line_breaks: u32,
    /// Whether a `>`, with which mail programs quote a line, comes just before it.
    pub is_quoted: bool,
}

impl Word<'_> {
    pub fn is(&self, text: &str) -> bool {
        self.text.eq_ignore_ascii_case(text)
    }

    pub fn starts_line(&self) -> bool {
        self.line_breaks > 0
    }

    pub fn follows_blank_line(&self) -> bool {
        self.line_breaks > 1
    }

    pub fn is_code_fence(&self) -> bool {
        self.text.starts_with("```") || self.text.starts_with("~~~")
    }

    /// Whether it could begin a paragraph of a mail, such as "Cheers," or "Sent from my phone".
    pub fn opens_prose(&self) -> bool {
        let mut characters = self.text.chars();
        let is_capitalised = characters.next().is_some_and(char::is_uppercase)
            && characters.next().is_none_or(|next| !next.is_uppercase());
        self.follows_blank_line() && (is_capitalised || self.text.ends_with([',', '!']))
    }

    /// Whether it closes a code block, or begins the signature of a mail.
    pub fn ends_recording(&self) -> bool {
        self.is_code_fence() || self.is("--")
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
    pub fn new(text: &'a str) -> Self {
        Self {
            rest: text,
            line: 0,
        }
    }

    pub fn peek(&self) -> Option<Word<'a>> {
        self.clone().next()
    }

    /// Reads the next word, but only if it is `wanted`.
    pub fn next_if(&mut self, wanted: impl Fn(&Word) -> bool) -> Option<Word<'a>> {
        let mut ahead = self.clone();
        let word = ahead.next().filter(wanted)?;
        *self = ahead;
        Some(word)
    }

    pub fn skip_rest_of_line(&mut self) {
        self.rest = &self.rest[self.rest.find('\n').unwrap_or(self.rest.len())..];
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = Word<'a>;

    fn next(&mut self) -> Option<Word<'a>> {
        let start = self
            .rest
            .find(|character: char| !character.is_whitespace() && character != '>')?;
        let (gap, rest) = self.rest.split_at(start);
        let length = match rest
            .find(|character: char| character.is_whitespace() || matches!(character, '#' | '`'))
        {
            Some(0) if rest.starts_with('#') => 1,
            Some(0) => rest.len() - rest.trim_start_matches('`').len(),
            end => end.unwrap_or(rest.len()),
        };
        let line_breaks =
            gap.bytes().filter(|&byte| byte == b'\n').count() as u32 + u32::from(self.line == 0);
        self.line += line_breaks;
        self.rest = &rest[length..];
        Some(Word {
            text: &rest[..length],
            line: self.line,
            line_breaks,
            is_quoted: gap.trim_end_matches(' ').ends_with('>'),
        })
    }
}
