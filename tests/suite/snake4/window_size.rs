//! The size at which snake4's window opens on small screens, and how small it can be made.

use harness::eventually;
use harness::process::Run;
use x11rb::protocol::xproto::{AtomEnum, ConfigureWindowAux, ConnectionExt, PropMode};
use x11rb::wrapper::ConnectionExt as _;

use crate::helpers::desktop::*;

/// Opens the game, and returns its window's size. A click on its Quit button, which is in the bottom
/// right corner, must end it.
fn size_at_start(desktop: &Desktop, options: &str) -> (u16, u16) {
    // This times out if the window is partly off the screen, because no screenshot can then be taken.
    let game = desktop.open(options);
    let geometry = desktop.server.geometry(game.window);
    let scaled = |coordinate| (i32::from(coordinate) * i32::from(geometry.width) / 740) as i16;
    game.click((scaled(QUIT.0), scaled(QUIT.1)));
    game.finish().cleanly();
    (geometry.width, geometry.height)
}

#[test]
fn the_window_opens_whole_and_keeps_the_originals_size_where_that_fits() {
    for (screen, dpi, unmanaged, managed) in [
        ("800x480", 96, (555, 448), (555, 448)),
        ("1024x600", 96, (740, 597), (679, 548)),
        ("1024x622", 96, (740, 597), (740, 597)),
        ("600x1024", 96, (555, 448), (555, 448)),
        ("1920x1080", 192, (1295, 1045), (1234, 995)),
        ("2560x1440", 192, (1480, 1194), (1480, 1194)),
    ] {
        let Some(mut desktop) = without_window_manager(&format!("-screen 0 {screen}x24")) else {
            return;
        };
        desktop.set_resources(&format!("Xft.dpi: {dpi}\n"));
        assert_eq!(size_at_start(&desktop, ""), unmanaged, "{screen}");
        desktop.server.manage(desktop.home.command("openbox"));
        assert_eq!(size_at_start(&desktop, ""), managed, "{screen}");
        assert_eq!(
            size_at_start(&desktop, "-geometry +0+0"),
            managed,
            "{screen}"
        );
    }
}

#[test]
fn the_window_keeps_clear_of_the_current_desktops_panels() {
    let Some(desktop) = without_window_manager("-screen 0 1024x768x24") else {
        return;
    };
    let server = &desktop.server;
    let set = |name, numbers: &[u32]| {
        let (name, kind) = (server.atom(name), AtomEnum::CARDINAL);
        let request = (server.connection).change_property32(
            PropMode::REPLACE,
            server.root,
            name,
            kind,
            numbers,
        );
        request.unwrap().check().unwrap();
    };
    set("_NET_WORKAREA", &[0, 0, 1024, 768, 60, 200, 964, 500]);
    set("_NET_CURRENT_DESKTOP", &[1]);
    let game = desktop.open("");
    let place = server.geometry(game.window);
    assert_eq!(
        (place.x, place.y, place.width, place.height),
        (60, 200, 617, 498)
    );
    game.quit().cleanly();

    for nonsense in [&[][..], &[1, 2, 3], &[0; 8], &[u32::MAX / 2 - 1; 8]] {
        set("_NET_WORKAREA", nonsense);
        assert_eq!(size_at_start(&desktop, ""), (740, 597), "{nonsense:?}");
    }
}

#[test]
fn the_window_fits_the_monitor_that_has_the_pointer() {
    if harness::lacks(&["xrandr"]) {
        return;
    }
    let Some(desktop) = without_window_manager("-screen 0 2080x1024x24") else {
        return;
    };
    let server = &desktop.server;
    for monitor in [
        "desk 1280/340x1024/270+0+0 screen",
        "laptop 800/150x480/90+1280+0 none",
    ] {
        let line = format!("xrandr -display {} --setmonitor {monitor}", server.display);
        desktop.home.command(&line).succeed();
    }
    for (x, wanted) in [(100, (740, 597)), (1500, (555, 448))] {
        server.point_at(server.root, x, 100);
        assert_eq!(size_at_start(&desktop, ""), wanted);
    }
}

#[test]
fn a_window_manager_lets_the_window_shrink_to_a_third() {
    let Some(mut desktop) = without_window_manager("-screen 0 1024x768x24") else {
        return;
    };
    desktop.server.manage(desktop.home.command("openbox"));
    let (game, server) = (desktop.open(""), &desktop.server);
    let size = ConfigureWindowAux::new().width(10).height(10);
    let request = server.connection.configure_window(game.window, &size);
    request.unwrap().check().unwrap();
    eventually(|| (server.geometry(game.window).width == 247).then_some(())).unwrap();
    game.click((QUIT.0 / 3, QUIT.1 / 3));
    game.finish().cleanly();
}
