//! What checking finds, and what it leaves alone.

use crate::{device, game};
use keyloom::profile::Profile;
use keyloom::{Layout, Map, stock};
use keyloom_fit::{Severity, check};

/// The findings for a game, as `severity[rule]`.
fn found(actions: &str, profile: &str, controls: Option<&str>) -> String {
    let (profile, hardware) = (Profile::from_toml(profile), controls.map(device));
    let found = check(&game(actions), &[profile], hardware.as_ref(), &Layout::default());
    Vec::from_iter(found.iter().map(|f| format!("{}[{}]", f.severity, f.rule))).join(" ")
}

#[test]
fn each_fault_is_found_and_its_near_miss_is_not() {
    let over = |settings, bind| {
        format!("x = 'E'\n[context.top]\npriority = 1\n{settings}\n[context.top.actions]\n{bind}")
    };
    for (actions, wanted) in [
        ("x = 'E'\ny = 'Ctrl+E'", ""),
        ("x = 'E'\ny = []", "error[unreachable]"),
        ("x = 'E'\ny = { hidden = true }\nz = { combo = 'x, x' }", ""),
        ("x = ['E', 'Pad.South']\ny = 'Q'", "note[unreachable]"),
        ("x = 'E'\ny = \"'e'\"", "error[conflict]"),
        (&over("", "y = 'E'"), "error[shadowed]"),
        (&over("active = false", "y = 'E'"), "warning[shadowed]"),
        (&over("modal = true", "back = 'E'"), ""),
        (&over("modal = true", "back = { hidden = true }\nup = 'W'"), "error[trap]"),
        (&over("modal = true", ""), "warning[trap]"),
        (&over("modal = true", "up = 'W'\ndown = 'S'"), "warning[trap]"),
        (&over("modal = true", "up = 'W'\nweiter = 'Q'"), ""),
        (
            &over(
                "modal = true\nactive = false",
                "back = 'Q'\n[context.hud]\npriority = 2\nactions.y = 'Q'",
            ),
            "error[trap] warning[shadowed]",
        ),
        ("x = 'J&K'\ny = 'J&K&L'", "note[delay]"),
        ("x = 'J&K'\ny = 'J&I&L'", ""),
        ("run = 'Shift'\ny = 'Shift+Tab'", "warning[held-modifier]"),
        ("x = 'Shift tap'\ny = 'Shift+Tab'", "note[delay]"),
        ("x = { bind = 'J', quick = true }\ny = 'J&K'", "warning[delay]"),
    ] {
        assert_eq!(found(actions, "", None), wanted, "{actions}");
    }
}

#[test]
fn a_menu_must_have_a_way_out_on_every_class_of_device() {
    let actions = "x = ['E', 'Pad.South']\n[context.menu]\npriority = 1\nmodal = true\n\
                   [context.menu.actions]\nclose = 'Esc'\ndown = ['S', 'Pad.Dpad.Down']";
    assert_eq!(found(actions, "", None), "error[trap] note[unreachable]");
    assert_eq!(found(actions, "", Some("keyboard")), "");
}

#[test]
fn a_device_reaches_only_what_it_has_controls_for() {
    assert_eq!(found("x = 'Pad.North'", "", Some("pad")), "");
    assert_eq!(found("x = 'Pad.North'", "", Some("four-button")), "error[unreachable]");
    assert_eq!(found("x = 'Pad.North'", "[pad.game]\nx = 'Pad.East'", Some("four-button")), "");
    assert_eq!(found("x = 'Pad.North'", "[pad.game]\nx = []", Some("pad")), "warning[unreachable]");
    assert_eq!(found("x = 'E'", "[pad.game]\nnone = []", None), "warning[profile]");
}

#[test]
fn delays_are_given_in_milliseconds() {
    let map = game("x = 'E tap'\ny = 'E double=300ms'\nj = 'J'\nboth = 'J&K window=70ms'");
    let found =
        Vec::from_iter(check(&map, &[], None, &Layout::default()).into_iter().map(|f| f.message));
    assert_eq!(
        found,
        [
            "`E tap` of `game.x` waits 300ms in case it is `E double=300ms` of `game.y`",
            "`J` of `game.j` waits up to 70ms for the rest of `J&K window=70ms` of `game.both`",
        ]
    );
}

#[test]
fn the_stock_sets_have_no_fault() {
    let mut map = Map::new();
    map.declare::<stock::Game>().unwrap();
    map.declare::<stock::Menu>().unwrap();
    let found = check(&map, &[], None, &Layout::default());
    assert!(found.iter().all(|finding| finding.severity == Severity::Note), "{found:?}");
}
