//! Describes the two games that keep scores, so that one test can run on both.

use std::fs::{self, File};

use harness::home::Home;
use harness::machine::{GREED_SITE, SNAKE4_SITE, User, with_machine};
use harness::process::{Finished, Run};
use harness::programs::score_file;
use harness::system;
use harness::terminal::Terminal;

/// A game under test.
pub struct Subject {
    pub name: &'static str,
    /// A command that plays a game with keys from standard input.
    pub play: &'static str,
    /// Keys that earn a place in the table.
    pub keys: &'static str,
    /// A command that lists the table.
    pub list: &'static str,
    /// The site-wide table's path.
    pub site: &'static str,
    /// The personal table's name in the home folder.
    pub personal: &'static str,
    /// The start of the game's environment variables.
    pub prefix: &'static str,
    /// The exit status for an error.
    pub failure: i32,
    /// A valid score file with room for more entries.
    pub table: Vec<u8>,
    /// A damaged score file.
    pub damaged: Vec<u8>,
}

pub fn subjects() -> [Subject; 2] {
    let greed = Subject {
        name: "greed",
        play: "greed",
        // On a fresh board, left or right is legal.
        keys: "hl",
        list: "greed -s",
        site: GREED_SITE,
        personal: ".greedscores",
        prefix: "GREED",
        failure: 1,
        table: score_file("greed-three.hs"),
        damaged: score_file("noise"),
    };
    let snake4 = Subject {
        name: "snake4",
        play: "env SNAKE4_UI=terminal snake4",
        keys: "1",
        list: "snake4scores",
        site: SNAKE4_SITE,
        personal: ".snake4scores",
        prefix: "SNAKE4",
        failure: 99,
        table: b"2\nbo,Bo,5000,1,2016-12-17 14:14:33\ncy,Cy,70,4,2008-11-19 10:42:40\n".to_vec(),
        damaged: score_file("bad-line.score"),
    };
    [greed, snake4]
}

/// Runs `test` for each game on a new machine, whose site-wide file holds the subject's table.
pub fn on_machines(test: impl Fn(&Subject) + Sync) {
    for subject in subjects() {
        with_machine(|| {
            fs::write(subject.site, &subject.table).unwrap();
            test(&subject);
        });
    }
}

/// Runs `test` for each game in a new home, whose personal file holds the subject's table. It needs no root.
pub fn in_homes(test: impl Fn(&Subject, &Home)) {
    for subject in subjects() {
        let home = Home::default();
        home.write(subject.personal, &subject.table);
        test(&subject, &home);
    }
}

impl Subject {
    pub fn play_in(&self, home: &Home, wrapper: &str) -> Finished {
        home.command(&format!("{wrapper} {}", self.play))
            .run_with_input(self.keys)
    }

    /// Whether the personal file has the subject's table and one more row.
    pub fn has_new_row(&self, home: &Home) -> bool {
        home.write("before", &self.table);
        let before = home.output(&format!("{}_SCOREFILE=before {}", self.prefix, self.list));
        home.output(self.list).lines().count() == before.lines().count() + 1
    }

    pub fn play_as(&self, user: User) -> Finished {
        self.play_under(user, "")
    }

    /// Plays with `wrapper`, such as variables or `prlimit`, before the program on the command
    /// line.
    pub fn play_under(&self, user: User, wrapper: &str) -> Finished {
        user.command(&format!("{wrapper} {}", self.play))
            .run_with_input(self.keys)
    }

    pub fn start_in_a_terminal(&self, user: User, wrapper: &str) -> Terminal {
        let mut terminal = Terminal::start(user.command(&format!("{wrapper} {}", self.play)));
        terminal.wait_until("a screen", |terminal| terminal.screen().alternate_screen());
        terminal
    }

    /// The listing of that file alone.
    pub fn listing(&self, file: &str) -> String {
        harness::machine::ROOT.output(&format!("{}_SCOREFILE={file} {}", self.prefix, self.list))
    }

    pub fn personal_file(&self, user: User) -> String {
        format!("{}/{}", user.home(), self.personal)
    }

    pub fn site_is_unchanged(&self) -> bool {
        fs::read(self.site).unwrap() == self.table
    }

    /// Locks the file as the game does, until the result is dropped.
    pub fn lock(&self, path: &str) -> File {
        let file = File::options().read(true).write(true).open(path).unwrap();
        match self.name {
            "greed" => fs2::FileExt::lock_exclusive(&file).unwrap(),
            _ => system::lock_with_fcntl(&file),
        }
        file
    }
}

/// How many rows of either game's listing are this user's.
pub fn rows_of(user: &str, listing: &str) -> usize {
    listing
        .lines()
        .filter(|line| line.ends_with(&format!("% {user}")) || line.contains(&format!(". {user} ")))
        .count()
}

/// The score and the level of the only entry in snake4's personal file.
pub fn saved_game(home: &Home) -> (u32, u32) {
    let table = harness::process::latin1(&home.read(".snake4scores"));
    let [_, _, score, level, _] = table.split(',').collect::<Vec<_>>()[..] else {
        panic!("{table:?}")
    };
    (score.parse().unwrap(), level.parse().unwrap())
}

/// A line of greed's table with its time and its user blanked out.
pub fn anonymous(line: &str) -> String {
    match line.split_once("% ") {
        Some((figures, _)) => format!("{}<time>{}% <user>", &figures[..6], &figures[25..]),
        None => line.to_owned(),
    }
}

/// The scores in a listing of greed's table.
pub fn greed_scores(listing: &str) -> Vec<i64> {
    let score = |line: &str| line[26..32].trim().parse().unwrap();
    listing.lines().map(score).collect()
}
