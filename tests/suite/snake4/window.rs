//! Playing snake4 in its window.

use std::thread::sleep;
use std::time::Duration;

use harness::xserver::{LARGE, Screenshot};
use x11rb::protocol::xproto::{
    ClientMessageEvent, ConfigureWindowAux, ConnectionExt, EventMask, GrabMode, InputFocus, ModMask,
};

use crate::helpers::desktop::*;
use crate::helpers::tables::saved_game;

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
fn a_button_highlights_under_the_pointer_and_acts_only_on_a_whole_click() {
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
            // Ask the window manager to close the window, or else send the message that it would send.
            let (target, mask, kind, request) = if desktop.managed {
                let mask = EventMask::SUBSTRUCTURE_REDIRECT;
                (server.root, mask, "_NET_CLOSE_WINDOW", 0)
            } else {
                let request = server.atom("WM_DELETE_WINDOW");
                (game.window, EventMask::NO_EVENT, "WM_PROTOCOLS", request)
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
    let Some(desktop) = without_window_manager(LARGE) else {
        return;
    };
    let (game, server) = (desktop.open(""), &desktop.server);
    game.click(LEVEL_5);
    game.wait_for_new_snake();
    // Queue Expose events while the game is stopped, so that it redraws into a stopped server.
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
    game.process.settle();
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
fn a_frame_that_arrives_after_a_resize_leaves_nothing_in_the_margins() {
    let Some(desktop) = without_window_manager(LARGE) else {
        return;
    };
    let connection = &desktop.server.connection;
    for (width, height) in [(1400, 597), (740, 1200), (1300, 800), (600, 597)] {
        let game = desktop.open(&format!("-geometry {width}x{height}+0+0"));
        let wanted = game.picture();
        game.quit().cleanly();

        // During the grab the game draws a whole frame for its old size. The server holds that
        // frame back until the grab ends, which is after the resize.
        let game = desktop.open("-geometry +0+0");
        connection.grab_server().unwrap();
        let expose = connection.clear_area(true, game.window, 0, 0, 0, 0);
        expose.unwrap().check().unwrap();
        game.process.settle();
        let size = ConfigureWindowAux::new().width(width).height(height);
        connection.configure_window(game.window, &size).unwrap();
        connection.ungrab_server().unwrap().check().unwrap();
        game.process.settle();
        game.wait_until(
            "the picture of a window that started at this size",
            |picture| *picture == wanted,
        );
        game.quit().cleanly();
    }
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
    let Some(desktop) = without_window_manager(LARGE) else {
        return;
    };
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
fn a_maximised_window_is_filled_with_cells_that_are_all_alike() {
    let Some(desktop) = without_window_manager("-screen 0 1920x1080x24") else {
        return;
    };
    let game = desktop.open("-geometry 1920x1060+0+0");
    // At this size a cell is 21 pixels wide, and the board starts at (319, 15).
    let fence = |picture: &Screenshot, x: usize| picture.part(319 + 21 * x, 15, 21, 21);
    let title = game.picture();
    assert!(
        fence(&title, 1).contains(&FENCE) && (2..60).all(|x| fence(&title, x) == fence(&title, 1))
    );
    game.click((312 + QUIT.0 * 21 / 12, 8 + QUIT.1 * 21 / 12));
    game.finish().cleanly();
}

#[test]
fn a_game_whose_window_was_closed_goes_on_to_a_personal_best_and_starts_no_other() {
    let Some(desktop) = without_window_manager(harness::xserver::LARGE) else {
        return;
    };
    let (server, first) = (&desktop.server, desktop.open(""));
    server.press('5');
    first.lose_a_life('j'.into());
    let request = [server.atom("WM_DELETE_WINDOW"), 0, 0, 0, 0];
    let close = ClientMessageEvent::new(32, first.window, server.atom("WM_PROTOCOLS"), request);
    let sent = server
        .connection
        .send_event(false, first.window, EventMask::NO_EVENT, close);
    sent.unwrap().check().unwrap();
    first.finish().cleanly();
    // The seed keeps the snake's way clear, but only a fair game can be a best.
    desktop.home.output(&format!(
        "sed -i s/seeded/fair/ {}/snake4/*",
        crate::helpers::history::FOLDER
    ));

    let second = desktop.run("snake4-replay resume");
    second.wait_until("the snake", |picture| has_snake(picture, 32, 23));
    server.point_at(second.window, 31, 31);
    second.process.settle();
    server.press('p');
    for _ in 0..2 {
        second.lose_a_life('j'.into());
    }
    second.wait_until("the title screen", |picture| {
        !cell(picture, 32, 46).contains(&SPLAT)
    });
    second.process.settle();
    server.press('5');
    // A new game would keep the process busy.
    second.process.settle();
    let printed = second.quit().cleanly();
    let best = &crate::helpers::history::listed(&desktop.home, "snake4")["bests"][0];
    assert!(
        best["ending"] == "over"
            && printed.ends_with(&format!(
                "{} is your personal best at level 5.\n",
                best["score"]
            )),
        "{printed}"
    );
}

#[test]
fn a_prompt_lies_on_the_top_fence_until_each_new_snake_is_started() {
    on_both_desktops(|desktop| {
        let game = desktop.open("");
        let fence = cell(&game.picture(), 30, 0);
        game.click(LEVEL_5);
        for _ in 0..2 {
            let picture = game.wait_until("the prompt", |picture| cell(picture, 30, 0) != fence);
            assert!(!picture.pixels.contains(&BANNER), "it is not a pause");
            desktop.server.press(DOWN);
            game.wait_until("the fence", |picture| cell(picture, 30, 0) == fence);
        }
    });
}

#[test]
fn a_key_that_the_desktop_has_grabbed_does_not_pause_but_a_long_grab_does() {
    /// The code of the key that turns the volume up.
    const VOLUME_UP: u8 = 123;
    on_both_desktops(|desktop| {
        let (game, server) = (desktop.open(""), &desktop.server);
        let (connection, mode) = (&server.connection, GrabMode::ASYNC);
        connection
            .set_input_focus(InputFocus::PARENT, game.window, x11rb::CURRENT_TIME)
            .unwrap();
        connection
            .grab_key(false, server.root, ModMask::ANY, VOLUME_UP, mode, mode)
            .unwrap();
        server.press('1');
        game.wait_for_new_snake();
        server.press_code(VOLUME_UP);
        game.lose_a_life(DOWN);

        // A menu keeps the keyboard for as long as it is open.
        game.wait_for_new_snake();
        let grab = connection.grab_keyboard(false, server.root, x11rb::CURRENT_TIME, mode, mode);
        grab.unwrap().reply().unwrap();
        game.wait_for_pause(true);
        let ungrab = connection.ungrab_keyboard(x11rb::CURRENT_TIME);
        ungrab.unwrap().check().unwrap();
        server.press('p');
        game.lose_a_life(DOWN);
    });
}
