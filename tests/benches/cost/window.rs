//! Measures snake4's window. It runs under openbox, because the original needs a window manager.

use std::thread::{available_parallelism, sleep};
use std::time::{Duration, Instant};

use harness::machine::ROOT;
use harness::process::Process;
use harness::xserver::{LARGE, XServer};
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat, Window};

use crate::{Whose, compare, mean_tick, milliseconds, program};

pub fn measure() {
    let mut server = XServer::start(LARGE);
    server.manage(ROOT.command("openbox"));
    compare("snake4 window: first picture (ms)", 31, |whose| {
        open(&server, whose).2
    });
    let cpu_use = |whose| {
        let (game, ..) = open(&server, whose);
        circle(&server, &game)
    };
    compare("snake4 window: CPU at level 5, idle cores (%)", 15, cpu_use);
    let spinners = keep_cores_awake();
    compare(
        "snake4 window: CPU at level 5, cores awake (%)",
        15,
        cpu_use,
    );
    drop(spinners);
    compare("snake4 window: memory (MB)", 1, |whose| {
        let (game, ..) = open(&server, whose);
        circle(&server, &game);
        game.fact("VmHWM")
            .trim_end_matches(" kB")
            .parse::<f64>()
            .unwrap()
            / 1000.0
    });
    compare("snake4 window: mean tick (ms)", 3, |whose| {
        let (_game, window, _) = open(&server, whose);
        start_game(&server, '1');
        server.press('l');
        // The snake is green, and no other green thing reaches the left edge of its cell.
        mean_tick(|column| {
            pixels(&server, window, (4 + 12 * column as i16, 286), 1)[0] & 0xFF00 > 0x4000
        })
    });
}

/// Occupies every core at the lowest priority, until the result is dropped.
///
/// Waking an idle core is most of what a tick costs. In a virtual machine that cost can double for
/// minutes on end, so no number of runs gives a steady figure for it.
fn keep_cores_awake() -> Vec<Process> {
    let spin = |_| Process::start(&mut ROOT.command("chrt --idle 0 sh -c 'while :; do :; done'"));
    (0..available_parallelism().unwrap().get())
        .map(spin)
        .collect()
}

/// Starts the game. Returns it, its window, and the milliseconds until the last row of the score
/// table and the bar were drawn.
fn open(server: &XServer, whose: Whose) -> (Process, Window, f64) {
    // The previous window takes a moment to disappear.
    sleep(Duration::from_millis(150));
    let start = Instant::now();
    let game = Process::start(
        program(whose, "snake4")
            .env("DISPLAY", &server.display)
            .args(["-geometry", "+0+0"]),
    );
    let has_text = |y| {
        pixels(server, server.root, (30, y), 500)
            .chunk_by(|one, other| one == other)
            .count()
            > 20
    };
    // These are rows of the screen, so they include the height of openbox's title bar.
    while !((has_text(547) || has_text(551)) && has_text(602)) {
        assert!(start.elapsed().as_secs() < 10, "no picture came");
        sleep(Duration::from_micros(500));
    }
    let elapsed = milliseconds(start.elapsed());
    (game, server.game_window(), elapsed)
}

fn start_game(server: &XServer, level: char) {
    server.point_at(server.game_window(), 100, 100);
    sleep(Duration::from_millis(200));
    server.press(level);
    sleep(Duration::from_millis(100));
}

/// Steers in circles at level 5 for five seconds, and returns the game's CPU use in percent.
fn circle(server: &XServer, game: &Process) -> f64 {
    start_game(server, '5');
    let (start, before) = (Instant::now(), game.cpu_time());
    for key in "jhkl".chars().cycle().take(20) {
        server.press(key);
        sleep(Duration::from_millis(240));
    }
    (game.cpu_time() - before).as_secs_f64() / start.elapsed().as_secs_f64() * 100.0
}

/// Reads `width` pixels of one row.
fn pixels(server: &XServer, window: Window, (x, y): (i16, i16), width: u16) -> Vec<u32> {
    let image = server
        .connection
        .get_image(ImageFormat::Z_PIXMAP, window, x, y, width, 1, 0xFF_FFFF)
        .unwrap()
        .reply()
        .unwrap();
    image
        .data
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(u32::from_ne_bytes)
        .collect()
}
