//! snake4's window obeys a player's X set-up: displays, layouts, options and resources.

use harness::eventually;
use harness::process::Run;
use harness::xserver::LARGE;

use crate::desktop::*;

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
fn of_three_layouts_the_active_one_counts() {
    let Some(desktop) = bare(LARGE) else { return };
    let (game, server) = (desktop.open(""), &desktop.server);
    server.press('x');
    let line = format!(
        "setxkbmap -display {} us,fr,de -option grp:caps_toggle",
        server.display
    );
    desktop.home.command(&line).succeed();
    (0..2).for_each(|_| server.press(0xFE08u32));
    // In French these two keys would be the other way round.
    server.press('a');
    server.press('5');
    game.wait_for_new_snake();
    server.press('q');
    game.finish().cleanly();
}

#[test]
fn every_name_of_a_local_display_opens_and_so_does_the_abstract_socket_alone() {
    for options in [LARGE, &format!("{LARGE} -nolisten unix")] {
        let Some(desktop) = bare(options) else { return };
        for name in
            ["{}", "unix{}", "unix{}.0"].map(|form| form.replace("{}", &desktop.server.display))
        {
            let game = desktop.run(&format!("DISPLAY=unix/:9999 snake4 -display {name}"));
            assert!(!game.text("WM_CLIENT_MACHINE").is_empty());
            game.quit().cleanly();
        }
    }
}

#[test]
fn resource_files_count_in_the_toolkits_order() {
    let Some(desktop) = bare(LARGE) else { return };
    let title = |settings: &str| {
        let game = desktop.run(&format!("{settings} snake4"));
        let title = game.text("WM_NAME");
        game.quit().cleanly();
        title
    };
    let home = &desktop.home;
    home.write("system-Snake4", "*title: system");
    assert_eq!(title("XFILESEARCHPATH=none:system-%N%S"), "system");
    home.write("Snake4", "*title: application");
    assert_eq!(title("XFILESEARCHPATH=system-%N"), "application");
    home.write(".Xdefaults", "#include \".Xdefaults\"\n");
    assert_eq!(title(""), "application");
    home.write(".Xdefaults", "! mine\n#include \"more\"\n");
    home.write("more", "*title: defaults\nworm.title: named");
    assert_eq!(
        [title(""), title("RESOURCE_NAME=worm")],
        ["defaults", "named"]
    );
    desktop.set_resources("*title: server\n");
    assert_eq!(title("RESOURCE_NAME=worm"), "server");
    home.write("chosen", "*title: environment");
    assert_eq!(title("XENVIRONMENT=chosen"), "environment");
}

#[test]
fn each_of_the_originals_widgets_can_be_coloured_alone() {
    let Some(desktop) = bare(LARGE) else { return };
    let names = [
        "mainWindow",
        "chooseLevel",
        "1",
        "2",
        "3",
        "4",
        "5",
        "level",
        "round",
        "score",
        "highscore",
        "quit",
    ];
    let line = |(blue, name)| format!("*{name}.background: RGB:12/34/{blue:02x}\n");
    desktop.set_resources(
        &(0..)
            .zip(names)
            .map(line)
            .chain(["*Background: red".to_owned()])
            .collect::<String>(),
    );
    let picture = desktop.open("").picture();
    let mut across: Vec<_> = picture
        .part(0, 573, 740, 1)
        .into_iter()
        .filter(|pixel| pixel >> 8 == 0x1234)
        .collect();
    across.dedup();
    assert!(
        across
            .iter()
            .skip(1)
            .step_by(2)
            .copied()
            .eq(0x123401..0x12340C)
            && across[0] == 0x123400,
        "{across:x?}"
    );
    assert_eq!(picture.at(17, 17), 0);
}

#[test]
fn an_eight_bit_visual_shows_the_same_picture_in_allocated_colours() {
    let Some(desktop) = bare("-screen 0 800x600x8") else {
        return;
    };
    let (game, server) = (desktop.launch(""), &desktop.server);
    // A plain stretch of the top fence.
    eventually(|| (server.colour_at(game.window, 20, 6)? == 0x935426).then_some(()))
        .expect("the fence");
    game.quit().cleanly();
}
