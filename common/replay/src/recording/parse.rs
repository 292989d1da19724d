//! Parses a recording. Whether its moves are legal is for the rules to say.
//!
//! No attempt is made to recognise prose. Whatever is not a field, a comment or more moves is
//! skipped, and its line is noted. So is a field inside a comment. Any other field is read or, if it
//! stands outside the recording, it is an error.

use std::borrow::Cow;
use std::collections::BTreeMap;

use common::error::Result;
use common::fail;

use super::fields::{Comment, Draft, VERSION, game_and_version};
use super::file::Recording;
use super::moves::MoveText;
use super::role_words::Origin;
use super::syntax::{
    field_name, is_swallowed, is_value_of, is_wrapped_moves, read_known_comment, read_value,
};
use super::words::{Word, Words, quoted};
use crate::rules::Rules;

/// What the latest words were.
#[derive(Clone, Copy, PartialEq)]
enum Piece {
    Moves,
    /// A field other than `moves`, or a comment.
    Header,
    /// Other text or a blank line, after which the recording may go on.
    Gap,
    /// Anything before the `recording` line, or after a closing code fence or a signature's dashes.
    Outside,
}

/// `bytes` as text, without byte-order marks and with Unix line ends.
pub fn normalised(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        // Nearly every file needs no change, and copying them all would slow a list down.
        Ok(text) if text.is_ascii() && !text.contains('\r') => text.into(),
        _ => {
            let mut text = String::from_utf8_lossy(bytes).into_owned();
            for (old, new) in [("\r\n", "\n"), ("\r", "\n"), ("\u{FEFF}", "")] {
                text = text.replace(old, new);
            }
            text.into()
        }
    }
}

impl<G: Rules> Recording<G> {
    /// An error names the line that caused it, if there is one.
    pub(crate) fn parse(bytes: &[u8]) -> Result<Self> {
        let text = normalised(bytes);
        let start = find_first_line::<G>(Words::new(&text)).unwrap_or(Words::new(&text));
        let before = Words::new(&text[..text.len() - start.rest.len()]);
        let mut parser = Parser::<G> {
            draft: Draft::default(),
            moves: MoveText::default(),
            lines: BTreeMap::new(),
            skipped: Vec::new(),
            swallowed: None,
        };
        parser.read(start, Piece::Gap)?;
        parser.read(before, Piece::Outside)?;
        parser.skipped.sort_unstable();
        parser.skipped.dedup();
        let recording = Self {
            id: parser.draft.id(G::NAME, &parser.moves.characters),
            header: parser.draft.into_header(),
            moves: parser.moves,
            lines: parser.lines,
            skipped: parser.skipped,
            swallowed: parser.swallowed,
        };
        let mut required = G::REQUIRED.iter();
        let missing = required.find(|&name| !recording.lines.contains_key(name));
        match (missing, recording.skipped_note()) {
            (None, _) => Ok(recording),
            _ if text.trim().is_empty() => fail!("it is empty"),
            _ if text.contains('\0') => fail!("it is not UTF-8; if it is UTF-16, save it as UTF-8"),
            (Some(name), Some(note)) => fail!("it has no {name} line; {note:.400}"),
            (Some(name), None) => fail!("it has no {name} line"),
        }
    }
}

/// What has been read so far. See [`Recording`] for the fields.
struct Parser<G: Rules> {
    draft: Draft<G::Setup>,
    moves: MoveText,
    lines: BTreeMap<&'static str, u32>,
    skipped: Vec<u32>,
    swallowed: Option<u32>,
}

impl<G: Rules> Parser<G> {
    fn read(&mut self, mut words: Words, mut previous: Piece) -> Result<()> {
        while let Some(word) = words.next() {
            if field_name::<G>(&word).is_some() {
                self.moves.check_complete()?;
            }
            if word.starts_paragraph && previous != Piece::Outside {
                previous = Piece::Gap;
            }
            match self.read_piece(word, &mut words, previous) {
                Ok(_) if previous == Piece::Outside => {}
                Ok(piece) => previous = piece,
                Err(error) => return fail!("line {}: {error}", words.line),
            }
        }
        self.moves.check_complete()
    }

    /// Reads the piece that begins with `word`.
    fn read_piece(&mut self, word: Word, words: &mut Words, previous: Piece) -> Result<Piece> {
        let is_attached = matches!(previous, Piece::Moves | Piece::Header);
        let has_value =
            |name| is_value_of::<G>(name, &read_value::<G>(&mut words.clone()), word.starts_line);
        let is_repeated = |name| name != "moves" && self.lines.contains_key(name);
        let is_moves = || !word.starts_line || is_wrapped_moves::<G>(word, words.clone());
        match field_name::<G>(&word) {
            // Text such as `Played this on the train` may follow a recording with no blank line.
            Some(name) if is_attached && (!is_repeated(name) || has_value(name)) => {
                self.read_field(name, word, words)
            }
            Some(name) if has_value(name) => {
                if is_repeated(name) {
                    Ok(self.skip(word, Piece::Outside))
                } else if previous == Piece::Outside || self.skipped.last() == Some(&word.line) {
                    fail!("`{name}' stands outside the recording, and a file holds one game")
                } else {
                    self.read_field(name, word, words)
                }
            }
            _ if word.is("#") && is_attached => self.read_comment(words).and(Ok(Piece::Header)),
            _ if word.is("#") => self.read_comment(words).and(Ok(Piece::Gap)),
            _ if word.is_delimiter() && self.lines.is_empty() => Ok(Piece::Gap),
            _ if word.is_delimiter() => Ok(Piece::Outside),
            _ if previous == Piece::Moves && is_moves() => {
                self.moves.add::<G>(word.text, word.line).and(Ok(previous))
            }
            _ if is_attached && self.moves.characters.is_empty() => {
                fail!("a {} recording has no {} line", G::NAME, quoted(word.text))
            }
            _ => Ok(self.skip(word, Piece::Gap)),
        }
    }

    fn skip(&mut self, word: Word, piece: Piece) -> Piece {
        if self.skipped.last() != Some(&word.line) {
            self.skipped.push(word.line);
        }
        piece
    }

    fn read_field(&mut self, name: &'static str, word: Word, words: &mut Words) -> Result<Piece> {
        let (game, is_first) = (G::NAME, self.lines.is_empty());
        if self.lines.insert(name, word.line).is_some() && name != "moves" {
            return fail!("{name} is given twice");
        } else if is_first && name != "recording" && G::REQUIRED.contains(&"recording") {
            return fail!("a {game} recording begins with `recording {game} {VERSION}'");
        } else if name != "moves" {
            self.draft.set(game, name, &read_value::<G>(words))?;
            return Ok(Piece::Header);
        }
        if word.starts_line {
            self.moves.add_lines::<G>(words);
        }
        Ok(Piece::Moves)
    }

    /// Reads what follows a `#`.
    fn read_comment(&mut self, words: &mut Words) -> Result<()> {
        if let Some(after) = read_known_comment(words, &mut self.draft) {
            *words = after;
            return Ok(());
        }
        let retry = Comment::Retry.as_ref();
        let is_retry = |comment: &str| comment.trim().to_lowercase().starts_with(retry);
        if self.draft.role_words.origin == Origin::Resumed
            && words.clone().rest_of_line().split('#').any(is_retry)
        {
            // Other text has been joined to that comment, and ignoring it could make a retry count.
            return fail!("`# {retry}' must have its line to itself");
        }
        while let Some(word) = words.next_if(|word| !word.starts_line) {
            if is_swallowed::<G>(word, words.clone()) {
                self.swallowed.get_or_insert(word.line);
                self.skip(word, Piece::Gap);
            }
        }
        Ok(())
    }
}

/// The place just before this game's `recording` line, which `fmt` may have joined to a greeting.
fn find_first_line<G: Rules>(mut words: Words) -> Option<Words> {
    loop {
        let place = words.clone();
        if words.next()?.is("recording")
            && let Some((game, _)) = game_and_version(&read_value::<G>(&mut words.clone()))
            && game == G::NAME
        {
            return Some(place);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::counting::{Role, SeedSource};
    use crate::tests::Counter;

    const PLAIN: &str = "seed 1\nmoves x 2. x\n";
    const RETRIED: &str = "recording counter 1\norigin resumed\nseed 1\nmoves x\n# practice";

    fn parse(text: &str) -> Result<Recording<Counter>> {
        Recording::parse(text.as_bytes())
    }

    #[track_caller]
    fn assert_plain(text: &str, skipped: &[u32]) {
        let recording = parse(text).unwrap();
        assert_eq!(
            (recording.id(), &recording.skipped[..]),
            (parse(PLAIN).unwrap().id(), skipped),
            "{text:?}"
        );
    }

    #[test]
    fn layout_quoting_and_comments_change_nothing() {
        for text in [
            "\u{FEFF}SEED 1\r\n\r\nMoves X 2. X\r\n",
            "seed 1 moves x 2. x",
            "seed\n1\nmoves\nx 2\n. x",
            "> > seed 1\n>\n> > moves x\n> > moves 2. x",
            "moves x # good!\n# a -- b `c`\nmoves 2. x # practice makes perfect\nseed 1",
            "# mine recording counter 1 seed 1 moves x 2. x",
            "```\nseed 1\nmoves x 2. x\n```",
            "`seed 1\nmoves x 2. x`",
        ] {
            assert_plain(text, &[]);
        }
    }

    #[test]
    fn other_text_is_skipped_and_noted_whatever_its_language_or_capitals() {
        for prose in [
            "thanks",
            ":)",
            "Played this on the train.",
            "Moves like that are rare",
            "score 9 of 10",
            "Seed 22!",
            "try it on seed 5",
            "Movs x",
            "谢谢",
            "xo",
            "Xx",
            "x marks the spot",
        ] {
            assert_plain(&format!("{PLAIN}\n{prose}"), &[4]);
            assert_plain(&format!("{PLAIN}-- \n{prose}"), &[4]);
            assert_plain(&format!("{prose}\nrecording counter 1\n{PLAIN}"), &[1]);
        }
        for prose in [
            "thanks",
            "xo",
            "Xx",
            "x marks the spot",
            "Seed 22!",
            "xo\nxo",
        ] {
            let lines = Vec::from_iter((4..).take(prose.lines().count()));
            assert_plain(
                &format!("hello\n{PLAIN}{prose}"),
                &[&[1], &lines[..]].concat(),
            );
        }
        assert_plain("seed 1\nmoves x\n\nGood so far.\n\nmoves 2. x", &[4]);
        let note = parse(&format!("a\nb\n{PLAIN}\nc")).unwrap().skipped_note();
        assert!(note.unwrap().ends_with(": lines 1-2, line 6"));
    }

    #[test]
    fn a_comment_that_has_swallowed_a_line_of_the_recording_is_noted() {
        for comment in [
            "mine moves x 2.",
            "moves x",
            "mine score 9",
            "mine # the seed was random",
        ] {
            assert_plain(&format!("seed 1 # {comment}\nmoves x 2. x"), &[1]);
        }
        assert_plain(&format!("{PLAIN}# moves x"), &[3]);
        assert_plain(&format!("{PLAIN}# good moves for that seed # 1"), &[]);
    }

    #[test]
    fn a_resumed_recording_that_names_its_round_is_a_retry_unless_it_says_otherwise() {
        let read = |comments| {
            let recording = parse(&format!("origin resumed\n{PLAIN}{comments}")).unwrap();
            (recording.header.role, recording.id())
        };
        let (unstated, id) = read("# an unknown comment");
        assert_eq!(unstated, None);
        assert_eq!(read("# round abcd1234"), (Some(Role::Retry), id));
        assert_eq!(
            read("# round abcd1234\n# the seed was random"),
            (Some(Role::Continuation(SeedSource::Random)), id)
        );
    }

    #[test]
    fn what_would_change_the_game_is_never_skipped() {
        for (text, complaint) in [
            (
                "seed 1\n```\nOr:\nmoves x",
                "line 4: `moves' stands outside",
            ),
            (
                "seed 1\nmoves x\n\nand then moves x",
                "line 4: `moves' stands outside",
            ),
            (
                "seed 1\nmoves x\n\nseed 2\nmoves x",
                "line 5: `moves' stands outside",
            ),
            (
                "origin fair\nrecording counter 1\nseed 1",
                "line 1: `origin' stands outside",
            ),
            ("seed 1\n\nmoves xyx", "line 3: \"y\" is no move"),
            ("seed 1\nmoves x\nxy\nx", "line 3: \"y\" is no move"),
            ("seed 1\nmoves x\nxy\nmoves x", "line 3: \"y\" is no move"),
            ("seed 1\nmoves x\nx 2. xxy 3.", "line 3: \"y\" is no move"),
            ("seed 1\n\nscore -1", "line 3: score must be a number"),
            (
                "seed 1\nsocre 1\nmoves x",
                "line 2: a counter recording has no \"socre\"",
            ),
            ("seed 1\nSeed 1", "line 2: seed is given twice"),
            (
                "sede 1\nmoves x",
                "it has no seed line; skipped text that is not part of the recording: line 1",
            ),
            (
                "Hi,\nrecording other 1\nseed 1",
                "line 2: this is a recording of other",
            ),
            ("s\0e\0e\0d\0 \x001\0", "it is not UTF-8"),
            (" \n", "it is empty"),
        ] {
            let error = parse(text).err().expect(text).to_string();
            assert!(error.starts_with(complaint), "{text:?}: {error}");
        }
    }

    #[test]
    fn a_retry_stays_one_or_is_an_error_whatever_is_put_round_it() {
        let is_retry =
            |text: String| parse(&text).map(|parsed| parsed.header.role == Some(Role::Retry));
        for (before, after) in [
            ("`", "`"),
            ("```", "```"),
            ("", " -- Ada"),
            ("", "\nthanks"),
        ] {
            assert_eq!(is_retry(format!("{before}{RETRIED}{after}")), Ok(true));
        }
        for moved in ["\n```\n#", "\n\nSee: #", "\n#\n"] {
            assert_eq!(is_retry(RETRIED.replace("\n#", moved)), Ok(true));
        }
        for text in [
            format!("\"{RETRIED}\""),
            format!("{RETRIED} Cheers"),
            RETRIED.replace('#', "# mine #"),
        ] {
            assert!(
                is_retry(text)
                    .unwrap_err()
                    .to_string()
                    .contains("`# practice' must have its line")
            );
        }
    }

    #[test]
    fn the_words_that_go_into_an_id_are_fixed() {
        for (name, words) in [
            ("origin", "fair, seeded, resumed, solved"),
            (
                "ending",
                "over, idle, won, wall, bite, quit, hang-up, signal",
            ),
        ] {
            let error = parse(&format!("seed 1\n{name} x")).err().unwrap();
            assert!(error.to_string().contains(&format!("one of {words}, not")));
        }
    }
}
