//! Runs the commands of the installed desktop entries, as a desktop does.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use harness::home::Home;
use harness::process::Run;
use harness::terminal::{Terminal, UP};
use harness::xserver::Screenshot;
use tempfile::TempDir;
use x11rb::protocol::xproto::ConnectionExt;

use crate::helpers::desktop::{DOWN, Desktop, Game, has_snake, without_window_manager};
use crate::helpers::history::running_copies;
use crate::helpers::source_tree::{built_tree, make};

const PROMPT: &str = "Press any key to close this window.";

/// A folder name with every kind of character that an `Exec` line, the shell or sed must escape.
const AWKWARD: &str = r#"bo's  "games" & 100% of `a|b` \ $more"#;

/// Installs in a scratch folder, where the entries can really be run. Nothing is set-gid.
fn installed() -> TempDir {
    let tree = built_tree();
    let arguments = r#"install DESTDIR= prefix="$PWD/$0" snake_name=worm group=nonesuch"#;
    make(tree.path(), arguments)
        .arg(AWKWARD.replace('$', "$$"))
        .succeed();
    tree
}

/// The command of the entry or action called `name`, in `game`'s desktop file.
fn command_line(tree: &TempDir, game: &str, name: &str) -> String {
    let file = format!("{AWKWARD}/share/applications/{game}.desktop");
    let entry = fs::read_to_string(tree.path().join(file)).unwrap();
    let (_, group) = entry.split_once(&format!("\nName={name}\n")).unwrap();
    let command = group.lines().find_map(|line| line.strip_prefix("Exec="));
    // Once the value's escapes and the field codes are undone, the quoting is the shell's.
    command.unwrap().replace(r"\\", r"\").replace("%%", "%")
}

#[test]
fn an_entry_has_quotes_only_where_they_are_needed() {
    let tree = built_tree();
    for (prefix, wanted) in [
        (
            "/usr",
            "Exec=sh /usr/share/greed/wait-for-key.sh /usr/games/greed",
        ),
        (
            "/my games",
            r#"Exec=sh "/my games/share/greed/wait-for-key.sh" "/my games/games/greed""#,
        ),
        (
            r"/a\5%",
            r#"Exec=sh "/a\\\\5%%/share/greed/wait-for-key.sh" "/a\\\\5%%/games/greed""#,
        ),
    ] {
        make(tree.path(), &format!("install PREFIX='{prefix}'")).succeed();
        let file = format!("root{prefix}/share/applications/greed.desktop");
        let entry = fs::read_to_string(tree.path().join(file)).unwrap();
        assert!(entry.lines().any(|line| line == wanted), "{entry}");
    }
}

/// Checks that `result` stays on the screen until a key is pressed, even after a paste.
#[track_caller]
fn read_and_close(mut terminal: Terminal, result: &str, status: i32) {
    terminal.wait_for(PROMPT);
    terminal.paste("not a key");
    sleep(Duration::from_secs(1));
    terminal.process.settle();
    assert_eq!(terminal.process.status(), None);
    assert!(terminal.text().contains(result), "{}", terminal.text());
    terminal.send("x");
    assert_eq!(terminal.finish(), status);
}

#[test]
fn greeds_entry_plays_resumes_and_reviews_and_waits_each_time() {
    let (tree, home) = (installed(), Home::default());
    let start = |name| {
        let line = command_line(&tree, "greed", name);
        Terminal::start(home.command(&format!("GREED_SEED=1 GREED_BOARD=20x10 {line}")))
    };
    read_and_close(start("Resume"), "greed-replay: ", 1);
    // This terminal's entry does not say that it can mark a paste.
    let line = command_line(&tree, "greed", "Resume");
    let in_screen = Terminal::start(home.command(&format!("TERM=screen-256color {line}")));
    read_and_close(in_screen, "greed-replay: ", 1);

    let mut terminal = start("Greed");
    terminal.wait_for("for help");
    terminal.send("hjkl");
    terminal.wait_until("a move", |terminal| !terminal.text().contains("Score: 0 "));
    terminal.send("\x03");
    terminal.wait_for("Really quit?");
    terminal.send("y");
    read_and_close(terminal, "%", 0);

    let mut terminal = start("Resume");
    terminal.wait_for("Score:");
    terminal.send("qy");
    read_and_close(terminal, "No new move", 0);
    read_and_close(start("Review the last game"), "possible", 0);
}

#[test]
fn a_key_that_is_held_as_the_snake_dies_does_not_close_the_window() {
    let (tree, home) = (installed(), Home::default());
    let line = command_line(&tree, "worm", "IOCCC Snake");
    let mut terminal = Terminal::start(home.command(&format!("WALLS=0 SNAKE_SEED=1 {line}")));
    terminal.wait_for("Y:11/23");
    for _ in 0..50 {
        terminal.send(UP);
        sleep(Duration::from_millis(30));
    }
    read_and_close(terminal, "OUCH!", 0);
    let resume = home.command(&command_line(&tree, "worm", "Resume"));
    read_and_close(Terminal::start(resume), "every game is finished", 1);
}

#[test]
fn closing_the_window_in_mid_game_keeps_the_game_to_be_resumed() {
    let (tree, home) = (installed(), Home::default());
    let start = |name| {
        let line = command_line(&tree, "worm", name);
        Terminal::start(home.command(&format!("WAIT=-1 {line}")))
    };
    let mut terminal = start("IOCCC Snake");
    terminal.wait_for("Y:11/23");
    terminal.send(UP);
    terminal.wait_for("Y:10/23");
    terminal.hang_up().finish();
    let is_kept = || home.command("snake-replay check").run().status == 0;
    assert!(harness::eventually(|| is_kept().then_some(())).is_some());
    start("Resume").wait_for("Y:10/23");
}

#[test]
fn snake4s_resume_opens_the_window_or_says_why_it_cannot() {
    let Some(desktop) = without_window_manager(harness::xserver::LARGE) else {
        return;
    };
    let (tree, Desktop { server, home, .. }) = (installed(), &desktop);
    let line = command_line(&tree, "snake4", "Resume");
    let resume = || Terminal::start(home.command(&format!("DISPLAY={} {line}", server.display)));
    read_and_close(resume(), "snake4-replay: ", 1);

    let game = desktop.open("");
    server.press('5');
    game.lose_a_life('z'.into());
    server.press('q');
    game.finish().cleanly();

    let terminal = resume();
    let window = server.game_window();
    assert!(harness::eventually(|| server.is_viewable(window).then_some(())).is_some());
    server.point_at(window, 30, 30);
    server.press('q');
    read_and_close(terminal, "Resuming", 0);
}

#[test]
fn each_entry_offers_todays_game() {
    let (tree, home) = (installed(), Home::default());
    for (game, keys) in [("greed", "hjklqy"), ("snake4", "kq"), ("worm", "\x1bOAq")] {
        let line = command_line(&tree, game, "Today's game");
        let mut terminal = Terminal::start(home.command(&line));
        terminal.wait_until("curses", |terminal| terminal.screen().application_cursor());
        terminal.send(keys);
        read_and_close(terminal, "Today's game is unfinished", 0);
    }
}

/// A home folder whose `bin` has `sh`, and stand-ins for `terminals` that print their command lines.
fn home_with_terminals(terminals: &[&str]) -> Home {
    let home = Home::default();
    home.output("sh -c 'mkdir bin; ln -s /bin/sh bin'");
    for terminal in terminals {
        let path = format!("bin/{terminal}");
        home.write(&path, "#!/bin/sh\nprintf '%s\\n' \"${0##*/}\" \"$@\"");
        home.output(&format!("chmod +x {path}"));
    }
    home
}

#[test]
fn an_action_that_is_given_no_terminal_opens_one() {
    let (tree, home) = (installed(), home_with_terminals(&["xdg-terminal-exec"]));
    let prefix = tree.path().join(AWKWARD);
    for (entry, game) in [("greed", "greed"), ("snake4", "snake4"), ("worm", "snake")] {
        for (action, command) in [("Today's game", "daily"), ("Resume", "resume")] {
            let line = command_line(&tree, entry, action);
            assert_eq!(
                home.output(&format!("PATH=bin {line}")),
                format!(
                    "xdg-terminal-exec\nsh\n{0}/share/{entry}/wait-for-key.sh\n{0}/games/{game}-replay\n{command}\n",
                    prefix.display()
                )
            );
        }
    }
}

#[test]
fn each_terminal_gets_the_command_in_its_own_way_and_the_variable_comes_first() {
    let tree = installed();
    let line = command_line(&tree, "snake4", "Resume");
    let opened = |terminals: &[&str], setting: &str| {
        let printed = home_with_terminals(terminals).output(&format!("PATH=bin {setting} {line}"));
        let (terminal, _) = printed.split_once("\nsh\n").unwrap();
        terminal.replace('\n', " ")
    };
    for wanted in [
        "x-terminal-emulator -e",
        "ptyxis --",
        "kgx -e",
        "gnome-terminal --",
        "konsole -e",
        "xfce4-terminal -x",
        "mate-terminal -x",
        "qterminal -e",
        "lxterminal -e",
        "foot",
        "kitty",
        "alacritty -e",
        "xterm -e",
    ] {
        let name = wanted.split(' ').next().unwrap();
        assert_eq!(opened(&[name], ""), wanted);
        let setting = format!("TERMINAL=bin/{name}");
        assert_eq!(opened(&[name, "xdg-terminal-exec"], &setting), wanted);
    }
    for (setting, wanted) in [
        ("", "xterm -e"),
        ("WAYLAND_DISPLAY=wayland-0", "foot"),
        ("TERMINAL=nonesuch", "xterm -e"),
        ("TERMINAL=st", "st -e"),
        ("TERMINAL='st -f Mono -e'", "st -f Mono -e"),
    ] {
        assert_eq!(opened(&["foot", "st", "xterm"], setting), wanted);
    }
}

#[test]
fn with_no_terminal_snake4s_actions_show_the_game_or_else_their_message_in_a_window() {
    let Some(desktop) = without_window_manager(harness::xserver::LARGE) else {
        return;
    };
    let home = home_with_terminals(&[]);
    let (tree, desktop) = (installed(), Desktop { home, ..desktop });
    let click = |entry, action| format!("PATH=bin {}", command_line(&tree, entry, action));
    let open = |action| {
        let game = desktop.run(&click("snake4", action));
        game.wait_for_title_screen();
        desktop.server.point_at(game.window, 30, 30);
        game
    };
    let quit = |game: Game| {
        desktop.server.press('q');
        game.finish()
    };
    // The paragraphs under the game's name are the rules, or else the message.
    let paragraphs = |picture: &Screenshot| picture.part(40, 112, 460, 130);
    let paragraphs_for = |message: &str| {
        desktop.home.write("message", message);
        let game = desktop.run("SNAKE4_MESSAGE=\"$(cat message)\" snake4");
        game.wait_for_title_screen();
        game.process.settle();
        let shown = paragraphs(&game.picture());
        game.quit().cleanly();
        shown
    };
    let shows_its_message = |action, command, status| {
        let said = desktop.home.command(command).run();
        let wanted = paragraphs_for(&(said.stdout + &said.stderr));
        assert!(wanted != paragraphs_for(""));
        let game = open(action);
        game.wait_until("the message", |picture| paragraphs(picture) == wanted);
        assert_eq!(quit(game).status, status);
    };
    shows_its_message("Resume", "snake4-replay resume", 1);

    // A second window follows a game only if there is a line to share.
    let game = open("Today's game");
    desktop.server.press(DOWN);
    game.wait_until("a move", |picture| !has_snake(picture, 30, 23));
    assert!(quit(game).cleanly().contains("unfinished"));
    let mut game = open("Resume");
    let is_finished = || {
        desktop.server.press(DOWN);
        sleep(Duration::from_millis(200));
        let today = desktop.home.output("snake4-replay daily --json");
        serde_json::from_str::<serde_json::Value>(&today).unwrap()["finished"] == true
    };
    assert!((0..200).any(|_| is_finished()));
    desktop.server.press('q');
    // The game's own window has status lines, which make it taller.
    let has_second_window = || {
        let server = &desktop.server;
        let geometry = server.connection.get_geometry(server.game_window());
        let is_plain = geometry.unwrap().reply().ok()?.height == 597;
        is_plain.then(|| server.game_window())
    };
    game.window = harness::eventually(has_second_window).expect("the line to share");
    game.wait_for_title_screen();
    assert!(quit(game).cleanly().contains("1 day in a row"));
    shows_its_message("Today's game", "snake4-replay daily", 0);

    let wanted = paragraphs_for("A game of snake4 is still running. Quit it, and then try again.");
    let mut running = Terminal::start(desktop.home.command("snake4"));
    running.wait_for("to play");
    running.send("1k");
    running.wait_for("Lives");
    harness::eventually(|| running_copies(&desktop.home, "snake4").pop()).unwrap();
    let game = open("Resume");
    game.wait_until("the advice", |picture| paragraphs(picture) == wanted);
    quit(game).cleanly();

    let greed = desktop.home.command(&click("greed", "Resume")).run();
    greed.expect(1, "needs a terminal");
}
