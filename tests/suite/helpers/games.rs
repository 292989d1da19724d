//! The three games in a terminal, described alike so that one test can try them all.

use harness::home::Home;
use harness::terminal::Terminal;

pub struct Game {
    pub line: &'static str,
    /// Keys that lead from the first screen to the board.
    pub start: &'static str,
    pub on_board: &'static str,
    /// What the screen shows once the up arrow has had its effect, without blanks.
    pub after_up: &'static str,
    pub needs: &'static str,
    pub seed_variable: &'static str,
}

pub const GAMES: [Game; 3] = [
    Game {
        line: "GREED_SEED=1 greed",
        start: "",
        on_board: "Score: 0",
        after_up: "Score:3",
        needs: "79x23",
        seed_variable: "GREED_SEED",
    },
    Game {
        line: "SNAKE4_SEED=1 snake4",
        start: "5",
        on_board: "Lives:",
        after_up: "Lives:2",
        needs: "40x16",
        seed_variable: "SNAKE4_SEED",
    },
    Game {
        line: "SNAKE_SEED=1 WAIT=-1 snake",
        start: "",
        on_board: "Y:11/23",
        after_up: "Y:10/23",
        needs: "80x24",
        seed_variable: "SNAKE_SEED",
    },
];

/// The keys that quit the game with this name. greed asks for confirmation.
pub fn quit_keys(name: &str) -> &'static str {
    if name == "greed" { "qy" } else { "q" }
}

/// Runs `line` from an interactive shell, which has no bracketed paste of its own, and waits for curses.
pub fn from_a_shell(home: &Home, line: &str) -> Terminal {
    let mut shell = Terminal::start(home.command("PS1=ready sh -i"));
    shell.wait_for("ready");
    shell.send(format!("{line}\n"));
    shell.wait_until("curses", |terminal| terminal.screen().application_cursor());
    shell
}

impl Game {
    pub fn name(&self) -> &'static str {
        self.line.rsplit(' ').next().unwrap()
    }

    /// Waits for the board to come back after an interruption. snake4 must then be paused, and is unpaused.
    pub fn go_on(&self, terminal: &mut Terminal) {
        terminal.wait_for(self.on_board);
        if self.name() == "snake4" {
            terminal.wait_for("PAUSED");
            terminal.press(" ");
        }
    }

    pub fn wait_for_the_move(&self, terminal: &mut Terminal) {
        terminal.wait_until(self.after_up, |terminal| {
            terminal.text().replace(' ', "").contains(self.after_up)
        });
    }

    pub fn open(&self, home: &Home, settings: &str) -> Terminal {
        let mut terminal = Terminal::start(home.command(&format!("{settings} {}", self.line)));
        terminal.wait_until("curses", |terminal| terminal.screen().application_cursor());
        terminal.press(self.start);
        terminal.wait_for(self.on_board);
        terminal
    }
}
