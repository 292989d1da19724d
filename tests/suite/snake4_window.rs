//! snake4 in its window, on an Xvfb, without a window manager and under openbox.

use std::thread::sleep;
use std::time::Duration;

use harness::eventually;
use harness::home::Home;
use harness::process::{Finished, Process, Run, latin1};
use harness::xserver::{LARGE, Screenshot, XServer};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConfigureWindowAux, ConnectionExt, CreateWindowAux, EventMask,
    InputFocus, PropMode, Window, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use crate::subjects::saved_game;

const SNAKE: u32 = 0x22A83A;
const BANNER: u32 = 0x202838;
const BUTTON: u32 = 0xBEBEBE;
const YELLOW: u32 = 0xFFFF00;
const DOWN: u32 = 0xFF54;
const PAUSE: u32 = 0xFF13;
const ESCAPE: u32 = 0xFF1B;
const CAPS_LOCK: u32 = 0xFFE5;
const KEYPAD_5: u32 = 0xFFB5;
const KEYPAD_DOWN: u32 = 0xFF99;
/// The middle of the buttons for level 5 and for quitting.
const LEVEL_5: (i16, i16) = (236, 582);
const QUIT: (i16, i16) = (698, 582);

struct Desktop {
    server: XServer,
    home: Home,
    managed: bool,
}

struct Game<'a> {
    desktop: &'a Desktop,
    process: Process,
    window: Window,
}

/// `None` if the test has to be skipped.
fn bare(options: &str) -> Option<Desktop> {
    let start = || Desktop {
        server: XServer::start(options),
        home: Home::default(),
        managed: false,
    };
    (!harness::lacks(&["Xvfb", "openbox", "setxkbmap"])).then(start)
}

fn on_both_desktops(test: impl Fn(&Desktop)) {
    for managed in [false, true] {
        let Some(mut desktop) = bare(LARGE) else {
            return;
        };
        if managed {
            desktop.server.manage(desktop.home.command("openbox"));
        }
        test(&Desktop { managed, ..desktop });
    }
}

impl Desktop {
    fn launch(&self, options: &str) -> Game<'_> {
        let line = format!(
            "SNAKE4_SEED=1 DISPLAY={} snake4 {options}",
            self.server.display
        );
        let process = Process::start_piped(&mut self.home.command(&line), "");
        Game {
            desktop: self,
            process,
            window: self.server.game_window(),
        }
    }

    /// With the title screen up and the pointer on the board.
    fn open(&self, options: &str) -> Game<'_> {
        let game = self.launch(options);
        game.wait_until("the fence", |picture| picture.pixels.contains(&0x935426));
        self.server.point_at(game.window, 30, 30);
        game.process.assert_idle();
        game
    }

    fn set_resources(&self, resources: &str) {
        let XServer {
            connection, root, ..
        } = &self.server;
        let set = connection.change_property8(
            PropMode::REPLACE,
            *root,
            AtomEnum::RESOURCE_MANAGER,
            AtomEnum::STRING,
            resources.as_bytes(),
        );
        set.unwrap().check().unwrap();
    }

    /// A white window on top of the others.
    fn cover(&self) -> Window {
        let XServer {
            connection, root, ..
        } = &self.server;
        let (id, look) = (
            connection.generate_id().unwrap(),
            CreateWindowAux::new()
                .background_pixel(0xFFFFFF)
                .override_redirect(1),
        );
        connection
            .create_window(
                0,
                id,
                *root,
                50,
                50,
                1000,
                900,
                0,
                WindowClass::INPUT_OUTPUT,
                0,
                &look,
            )
            .unwrap();
        connection.map_window(id).unwrap().check().unwrap();
        id
    }
}

impl Game<'_> {
    #[track_caller]
    fn wait_until(&self, what: &str, holds: impl Fn(&Screenshot) -> bool) -> Screenshot {
        self.desktop.server.wait_until(self.window, what, holds)
    }

    fn picture(&self) -> Screenshot {
        self.wait_until("a picture", |_| true)
    }

    fn click(&self, (x, y): (i16, i16)) {
        self.desktop.server.click(self.window, x, y);
    }

    fn wait_for_new_snake(&self) {
        self.wait_until("a new snake", |picture| {
            (29..34)
                .map(|x| has_snake(picture, x, 23))
                .eq([false, true, true, true, false])
        });
    }

    fn lose_a_life(&self, key: u32) {
        self.wait_for_new_snake();
        self.desktop.server.press(key);
        self.wait_until("a splat on the fence", |picture| {
            cell(picture, 32, 46).contains(&0xE82A2A)
        });
    }

    fn wait_for_pause(&self, paused: bool) {
        self.wait_until("the pause banner to come or go", |picture| {
            picture.pixels.contains(&BANNER) == paused
        });
    }

    fn text(&self, property: &str) -> String {
        latin1(&self.desktop.server.property(self.window, property))
    }

    fn quit(self) -> Finished {
        self.process.signal(libc::SIGTERM);
        self.finish()
    }

    fn finish(self) -> Finished {
        let (server, finished) = (&self.desktop.server, self.process.finish());
        eventually(|| {
            server
                .property(self.window, "WM_CLASS")
                .is_empty()
                .then_some(())
        })
        .unwrap();
        finished
    }
}

fn cell(picture: &Screenshot, x: usize, y: usize) -> Vec<u32> {
    picture.part(4 + 12 * x, 4 + 12 * y, 12, 12)
}

fn has_snake(picture: &Screenshot, x: usize, y: usize) -> bool {
    cell(picture, x, y)
        .iter()
        .filter(|&&pixel| pixel == SNAKE)
        .count()
        > 20
}

fn score_label(picture: &Screenshot) -> Vec<u32> {
    picture.part(423, 573, 125, 19)
}

fn doubled(small: &Screenshot) -> Vec<u32> {
    small
        .pixels
        .chunks(small.width)
        .flat_map(|row| [row, row])
        .flatten()
        .flat_map(|&pixel| [pixel; 2])
        .collect()
}

#[test]
fn a_game_started_by_a_click_is_played_by_keys_to_its_end() {
    on_both_desktops(|desktop| {
        let game = desktop.open("");
        let title = game.picture();
        assert_eq!((title.width, title.pixels.len()), (740, 740 * 597));
        assert!(
            !score_label(&title).contains(&YELLOW),
            "the title screen greys the score"
        );
        game.click(LEVEL_5);
        game.wait_until("the score in yellow", |picture| {
            score_label(picture).contains(&YELLOW)
        });
        game.lose_a_life(DOWN);
        desktop.server.press(CAPS_LOCK);
        game.lose_a_life('z'.into());
        game.lose_a_life(KEYPAD_DOWN);
        game.wait_until("the title screen", |picture| {
            cell(picture, 5, 4) == cell(&title, 5, 4) && !score_label(picture).contains(&YELLOW)
        });
        assert!(matches!(saved_game(&desktop.home), (450.., 5)));
        game.click(QUIT);
        game.finish().cleanly();
    });
}

#[test]
fn a_button_answers_the_pointer_and_acts_only_on_a_whole_click() {
    on_both_desktops(|desktop| {
        let (game, server) = (desktop.open(""), &desktop.server);
        let edge_and_face = |picture: &Screenshot| (picture.at(676, 573), picture.at(678, 575));
        assert_eq!(edge_and_face(&game.picture()), (BUTTON, BUTTON));
        server.point_at(game.window, QUIT.0, QUIT.1);
        game.wait_until("a rim", |picture| edge_and_face(picture) == (0, BUTTON));
        server.set_button(true);
        game.wait_until("a dark face", |picture| edge_and_face(picture) == (0, 0));
        server.point_at(game.window, 30, 30);
        server.set_button(false);
        server.press(KEYPAD_5);
        game.wait_for_new_snake();
        server.press(ESCAPE);
        game.finish().cleanly();
        assert_eq!(saved_game(&desktop.home), (0, 5));
    });
}

#[test]
fn the_close_button_and_signals_save_the_score() {
    on_both_desktops(|desktop| {
        let server = &desktop.server;
        for signal in [
            None,
            Some(libc::SIGINT),
            Some(libc::SIGTERM),
            Some(libc::SIGHUP),
        ] {
            desktop.home.write(".snake4scores", "");
            let game = desktop.open("");
            server.press('2');
            game.wait_for_new_snake();
            // A window manager is asked to close the window; without one, the test stands in for it.
            let (target, mask, kind, request) = match desktop.managed {
                true => (
                    server.root,
                    EventMask::SUBSTRUCTURE_REDIRECT,
                    "_NET_CLOSE_WINDOW",
                    0,
                ),
                false => (
                    game.window,
                    EventMask::NO_EVENT,
                    "WM_PROTOCOLS",
                    server.atom("WM_DELETE_WINDOW"),
                ),
            };
            let close =
                ClientMessageEvent::new(32, game.window, server.atom(kind), [request, 0, 0, 0, 0]);
            match signal {
                Some(signal) => game.process.signal(signal),
                None => server
                    .connection
                    .send_event(false, target, mask, close)
                    .unwrap()
                    .check()
                    .unwrap(),
            }
            game.finish().cleanly();
            assert_eq!(saved_game(&desktop.home), (0, 2), "{signal:?}");
        }
    });
}

#[test]
fn a_killed_server_saves_the_score() {
    on_both_desktops(|desktop| {
        let game = desktop.open("");
        game.click(LEVEL_5);
        game.lose_a_life(DOWN);
        desktop.server.process.signal(libc::SIGKILL);
        game.process.finish().expect(1, "lost the connection");
        assert!(matches!(saved_game(&desktop.home), (150.., 5)));
    });
}

#[test]
fn a_stopped_server_does_not_keep_a_signal_from_saving_the_score() {
    let Some(desktop) = bare(LARGE) else { return };
    let (game, server) = (desktop.open(""), &desktop.server);
    game.click(LEVEL_5);
    game.wait_for_new_snake();
    // The game finds that all must be drawn again only once the server takes nothing.
    game.process.signal(libc::SIGSTOP);
    for _ in 0..3 {
        server
            .connection
            .clear_area(true, game.window, 0, 0, 0, 0)
            .unwrap()
            .check()
            .unwrap();
    }
    server.press('l');
    server.process.signal(libc::SIGSTOP);
    game.process.signal(libc::SIGCONT);
    game.process.assert_idle();
    game.process.signal(libc::SIGTERM);
    let finished = game.process.finish();
    server.process.signal(libc::SIGCONT);
    finished.cleanly();
    assert_eq!(saved_game(&desktop.home).1, 5);
}

#[test]
fn a_doubled_window_draws_at_twice_the_size_and_takes_clicks_there() {
    on_both_desktops(|desktop| {
        let game = desktop.open("-geometry +0+0");
        let wanted = doubled(&game.picture());
        let size = ConfigureWindowAux::new().width(1500).height(1200);
        desktop
            .server
            .connection
            .configure_window(game.window, &size)
            .unwrap()
            .check()
            .unwrap();
        game.wait_until("the doubled title", |picture| {
            picture.width == 1500 && picture.part(10, 3, 1480, 1194) == wanted
        });
        game.click((10 + 2 * QUIT.0, 3 + 2 * QUIT.1));
        game.finish().cleanly();

        desktop.set_resources("Xft.dpi: 192\n");
        desktop
            .open("")
            .wait_until("the doubled title", |picture| picture.pixels == wanted);
    });
}

#[test]
fn a_covered_window_is_repainted_and_losing_the_focus_pauses() {
    on_both_desktops(|desktop| {
        let (game, connection) = (desktop.open(""), &desktop.server.connection);
        connection
            .set_input_focus(InputFocus::PARENT, game.window, x11rb::CURRENT_TIME)
            .unwrap();
        desktop.server.press('1');
        game.wait_for_new_snake();
        let cover = desktop.cover();
        connection
            .set_input_focus(InputFocus::NONE, cover, x11rb::CURRENT_TIME)
            .unwrap();
        connection.destroy_window(cover).unwrap().check().unwrap();
        game.wait_for_pause(true);
        game.process.assert_idle();

        let paused = game.picture();
        let cover = desktop.cover();
        assert!(game.picture() != paused);
        connection.destroy_window(cover).unwrap().check().unwrap();
        game.wait_until("the same picture", |picture| *picture == paused);
    });
}

#[test]
fn a_held_key_counts_once_and_the_servers_key_repeat_stays_on() {
    let Some(desktop) = bare(LARGE) else { return };
    let (game, server) = (desktop.open(""), &desktop.server);
    server.press('1');
    server.set_key(' ', true);
    game.wait_for_pause(true);
    // The server starts repeating after 660 ms.
    for _ in 0..60 {
        sleep(Duration::from_millis(23));
        assert!(game.picture().pixels.contains(&BANNER));
    }
    server.set_key(' ', false);
    assert_eq!(
        server
            .connection
            .get_keyboard_control()
            .unwrap()
            .reply()
            .unwrap()
            .global_auto_repeat,
        1u8.into()
    );
    server.press(PAUSE);
    game.wait_for_pause(false);
}

#[test]
fn keys_follow_a_change_of_layout() {
    let Some(desktop) = bare(LARGE) else { return };
    let (game, server) = (desktop.open(""), &desktop.server);
    // The first fake key changes the keyboard, which would undo the layout.
    server.press('x');
    desktop
        .home
        .command(&format!("setxkbmap -display {} fr", server.display))
        .succeed();
    server.press('5');
    game.lose_a_life('z'.into());
    server.press('q');
    game.finish().cleanly();
}

#[test]
fn of_two_layouts_the_active_one_counts() {
    const NEXT_LAYOUT: u32 = 0xFE08;
    let Some(desktop) = bare(LARGE) else { return };
    let (game, server) = (desktop.open(""), &desktop.server);
    server.press('x');
    let line = format!(
        "setxkbmap -display {} us,de -option grp:caps_toggle",
        server.display
    );
    desktop.home.command(&line).succeed();
    server.press(NEXT_LAYOUT);
    server.press('5');
    // The key that is y in the first layout is z in the second.
    game.lose_a_life('y'.into());
}

#[test]
fn options_set_the_windows_properties() {
    on_both_desktops(|desktop| {
        let server = &desktop.server;
        let names =
            |game: &Game| ["WM_NAME", "WM_ICON_NAME", "WM_CLASS"].map(|name| game.text(name));
        let game =
            desktop.open("-rv +synchronous -selectionTimeout 5 -xnllanguage C -xtsessionID 1");
        assert_eq!(names(&game), ["snake4", "snake4", "snake4\0Snake4\0"]);
        assert_eq!(
            server.numbers(game.window, "WM_NORMAL_HINTS")[3..7],
            [740, 597, 740, 597]
        );
        assert_eq!(
            server.numbers(game.window, "WM_PROTOCOLS"),
            [server.atom("WM_DELETE_WINDOW")]
        );
        assert_eq!(
            server.numbers(game.window, "_NET_WM_ICON").len(),
            2 + 48 * 48
        );
        game.quit().cleanly();

        for (options, wanted) in [
            ("-title 'A b'", ["A b", "snake4", "snake4\0Snake4\0"]),
            ("-name worm", ["worm", "worm", "worm\0Snake4\0"]),
            (
                "-name worm -xrm 'worm.title: Mine' -xrm 'snake4.title: Not'",
                ["Mine", "worm", "worm\0Snake4\0"],
            ),
        ] {
            let game = desktop.open(options);
            assert_eq!(names(&game), wanted);
            game.quit().cleanly();
        }

        let game = desktop.launch("-iconic");
        eventually(|| (server.numbers(game.window, "WM_HINTS").get(2) == Some(&3)).then_some(()))
            .unwrap();
        if desktop.managed {
            eventually(|| {
                (server.numbers(game.window, "WM_STATE").first() == Some(&3)).then_some(())
            })
            .unwrap();
            assert!(!server.is_viewable(game.window));
        }
    });
}

#[test]
fn geometry_sets_the_size_and_the_place() {
    on_both_desktops(|desktop| {
        let (game, server) = (
            desktop.open("-geometry 800x700-10-20 -bw 3"),
            &desktop.server,
        );
        let hints = server.numbers(game.window, "WM_NORMAL_HINTS");
        assert_eq!(
            (hints[0] & 3, &hints[1..5], hints[17]),
            (3, &[1600 - 800 - 16, 1300 - 700 - 26, 800, 700][..], 9)
        );
        let geometry = server.geometry(game.window);
        assert_eq!((geometry.width, geometry.height), (800, 700));
        if !desktop.managed {
            assert_eq!(
                (geometry.x, geometry.y, geometry.border_width),
                (784, 574, 3)
            );
        }
    });
}

#[test]
fn colours_and_the_font_come_from_options_and_resources() {
    on_both_desktops(|desktop| {
        let background_border_text = |options: &str| {
            let game = desktop.open(options);
            desktop.server.press('1');
            game.wait_for_new_snake();
            let picture = game.picture();
            game.quit().cleanly();
            let ink = score_label(&picture)
                .into_iter()
                .find(|&pixel| pixel != picture.at(1, 1))
                .unwrap();
            (picture.at(1, 1), picture.at(422, 572), ink)
        };
        assert_eq!(
            background_border_text("-bg navy -bd '#00ff00' -fg red"),
            (0x000080, 0x00FF00, 0xFF0000)
        );
        desktop.set_resources("Snake4*background: rgb:1/2/3\n*score.foreground: cyan\n");
        assert_eq!(background_border_text(""), (0x112233, 0x696969, 0x00FFFF));
        assert_eq!(
            background_border_text("-xrm 'Snake4*background: blue'").0,
            0x0000FF
        );
    });
}

#[test]
fn a_server_with_only_the_font_fixed_works_and_fn_uses_it() {
    let Some(desktop) = bare(&format!("{LARGE} -fp built-ins")) else {
        return;
    };
    desktop.open("").quit().cleanly();
    let game = desktop.open("-fn fixed");
    let picture = game.picture();
    assert_eq!(picture.pixels.len(), 740 * 595);
    assert!(
        picture
            .part(5, 573, 86, 17)
            .iter()
            .filter(|&&pixel| pixel == 0xFFFFFF)
            .count()
            > 100
    );
    game.quit().cleanly();
}

#[test]
fn bad_values_warn_and_fall_back() {
    let Some(desktop) = bare(LARGE) else { return };
    let plain = desktop.open("");
    let wanted = plain.picture();
    plain.quit();
    let game = desktop.open("-geometry huge -bg nocolour -fg '#12' -fn nofont -bw wide");
    assert!(game.picture() == wanted);
    let finished = game.quit();
    assert_eq!(finished.stderr.lines().count(), 5);
    ["huge", "nocolour", "#12", "nofont", "wide"]
        .iter()
        .for_each(|value| finished.expect(0, value));
}

#[test]
fn display_chooses_the_server_and_an_unusable_visual_is_refused() {
    let Some(desktop) = bare("-screen 0 800x600x8") else {
        return;
    };
    let line = format!(
        "DISPLAY=unix/:9999 snake4 -display {}",
        desktop.server.display
    );
    desktop.home.command(&line).run().expect(1, "not TrueColor");
}
