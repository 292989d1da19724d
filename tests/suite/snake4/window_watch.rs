//! Watching a recording in snake4's window.

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::iso_8859_1::FONT_9X15_BOLD;
use embedded_graphics::prelude::*;
use harness::eventually;
use harness::xserver::{LARGE, Screenshot};
use x11rb::protocol::xproto::{ConfigureWindowAux, ConnectionExt};

use crate::helpers::desktop::*;

/// The snake waits for 50 ticks and then runs north into the fence, in each of its three lives.
const THREE_DEATHS: &str =
    "recording snake4 1\nseed 1\nlevel 5\nmoves 50. n 23. 50. n 23. 50. n 23.\n";
const WHITE: u32 = 0xFFFFFF;
const SHIFT: u32 = 0xFFE1;
const LEFT: u32 = 0xFF51;
const UP: u32 = 0xFF52;
const RIGHT: u32 = 0xFF53;
const PAGE_UP: u32 = 0xFF55;
const PAGE_DOWN: u32 = 0xFF56;

/// Reads the status line, by comparing each of its columns with the font's glyphs.
fn status_line(picture: &Screenshot) -> String {
    let font = FONT_9X15_BOLD;
    let glyph = |character| -> Vec<bool> {
        let index = font.glyph_mapping.index(character) as i32;
        let per_row = font.image.size().width as i32 / 9;
        let corner = Point::new(index % per_row * 9, index / per_row * 15);
        let points = (0..15).flat_map(|y| (0..9).map(move |x| corner + Point::new(x, y)));
        points
            .map(|point| font.image.pixel(point).unwrap().is_on())
            .collect()
    };
    let glyphs: Vec<_> = (' '..='~')
        .map(|character| (character, glyph(character)))
        .collect();
    let read = |column: usize| {
        let pixels = picture.part(4 + 9 * column, 597, 9, 15);
        let lit: Vec<bool> = pixels.iter().map(|&pixel| pixel == WHITE).collect();
        let found = glyphs.iter().find(|(_, glyph)| *glyph == lit);
        found.map_or('#', |&(character, _)| character)
    };
    (0..81).map(read).collect()
}

#[track_caller]
fn wait_for_status(game: &Game, text: &str) -> Screenshot {
    eventually(|| Some(game.picture()).filter(|picture| status_line(picture).contains(text)))
        .unwrap_or_else(|| panic!("{text:?} is not in {:?}", status_line(&game.picture())))
}

fn watch_from(desktop: &Desktop, step: u32) -> Game<'_> {
    desktop.home.write("game", THREE_DEATHS);
    let game = desktop.run(&format!("snake4-replay watch game --from-move {step}"));
    wait_for_status(&game, &format!("paused x1  {step}/219"));
    desktop.server.point_at(game.window, 30, 30);
    game.process.settle();
    game
}

#[test]
fn keys_move_through_the_game_and_the_status_line_follows() {
    let Some(desktop) = without_window_manager(LARGE) else {
        return;
    };
    let game = watch_from(&desktop, 0);
    for (key, status) in [
        (RIGHT, " 1/219"),
        (PAGE_DOWN, " 23/219"),
        (LEFT, " 22/219"),
        (PAGE_UP, " 0/219"),
        (UP, "paused x2"),
        (DOWN, "paused x1"),
        (END, "end x1  219/219  0:08/0:08  hit the fence"),
        (HOME, "paused x1  0/219  0:00/0:08  space play"),
        (' '.into(), "end x1"),
    ] {
        desktop.server.press(key);
        wait_for_status(&game, status);
    }
    assert!(cell(&game.picture(), 32, 0).contains(&SPLAT));
    desktop.server.press('q');
    game.finish().cleanly();
}

#[test]
fn on_a_german_keyboard_a_key_means_what_it_types() {
    let Some(desktop) = without_window_manager(LARGE) else {
        return;
    };
    let game = watch_from(&desktop, 100);
    desktop.set_layout("de");
    // With AltGr, these keys type `]`, `@` and `[`. With Shift, the 0 types `=`.
    for (modifier, key, status) in [
        (ALT_GR, '9', "x1  122/219"),
        (ALT_GR, 'q', "x1  122/219"),
        (ALT_GR, '8', "x1  100/219"),
        (SHIFT, '0', "x2  100/219"),
        (CAPS_LOCK, 'l', "x2  101/219"),
    ] {
        desktop.press_with(modifier, key);
        wait_for_status(&game, status);
    }
}

#[test]
fn the_list_of_keys_covers_the_board_until_the_next_key() {
    let Some(desktop) = without_window_manager(LARGE) else {
        return;
    };
    let (game, server) = (watch_from(&desktop, 55), &desktop.server);
    let before = game.picture();
    assert!(has_snake(&before, 32, 20));
    desktop.press_with(SHIFT, '?');
    game.wait_until("the list over the snake", |picture| {
        picture.pixels.contains(&BANNER) && !has_snake(picture, 32, 20)
    });

    server.press(SHIFT);
    game.process.assert_idle();
    assert!(game.picture().pixels.contains(&BANNER));
    server.press('x');
    game.wait_until("the board as it was", |picture| *picture == before);
    game.click(QUIT);
    game.finish().cleanly();
}

#[test]
fn at_any_size_cells_sent_one_by_one_match_a_full_repaint() {
    let Some(desktop) = without_window_manager(LARGE) else {
        return;
    };
    let (game, server) = (watch_from(&desktop, 55), &desktop.server);
    for (width, height) in [(740, 616), (1100, 900), (500, 420), (1480, 1232)] {
        let size = ConfigureWindowAux::new().width(width).height(height);
        let resized = server.connection.configure_window(game.window, &size);
        resized.unwrap().check().unwrap();
        game.process.settle();
        let before = game.picture();
        server.press(RIGHT);
        server.press(RIGHT);
        game.process.settle();
        let stepped = game.picture();
        assert!(stepped != before);

        let exposed = server.connection.clear_area(true, game.window, 0, 0, 0, 0);
        exposed.unwrap().check().unwrap();
        game.wait_until("the same picture", |picture| *picture == stepped);
    }
}

/// Waits for the window of this height, which must not have the id of the one that it replaces.
fn follow_window(game: &mut Game, desktop: &Desktop, height: u32) {
    let server = &desktop.server;
    let has_new_window = || {
        let window = server.game_window();
        let hints = server.numbers(window, "WM_NORMAL_HINTS");
        (hints.get(4) == Some(&height)).then_some(window)
    };
    let window = eventually(has_new_window).expect("a new window");
    assert_ne!(std::mem::replace(&mut game.window, window), window);
    server.point_at(game.window, 30, 30);
    game.process.settle();
}

#[test]
fn r_opens_a_window_with_nothing_over_the_board_and_the_retry_returns_twice() {
    on_both_desktops(|desktop| {
        let (mut game, server) = (watch_from(desktop, 201), &desktop.server);
        for _ in 0..2 {
            server.press('r');
            follow_window(&mut game, desktop, 635);
            let picture = wait_for_status(&game, "PAUSED  an arrow starts");
            assert!(has_snake(&picture, 32, 20) && !picture.pixels.contains(&BANNER));
            server.press(UP);
            follow_window(&mut game, desktop, 616);
            wait_for_status(&game, "scored 450 against the file's 450");
        }
        let printed = game.quit().cleanly();
        assert_eq!(
            printed
                .matches("Retry from after move 201: 450 against the file's 450.")
                .count(),
            2,
            "{printed}"
        );
    });
}
