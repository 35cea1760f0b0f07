use keyloom::conflict::{Clash, Conflicts, Reach};
use keyloom::{Button, Class, Key, Layout, Map, PadFamily};

/// Actions `a` and `b`, with `b`'s context described by `settings`.
fn pair(a: &str, b: &str, settings: &str) -> Map {
    let action = |bind: &str| {
        let kind = if bind.contains('/') { "vector" } else { "button" };
        format!("{{ kind = \"{kind}\", bind = \"{bind}\" }}")
    };
    let (a, b) = (action(a), action(b));
    Map::from_toml(&format!(
        "[context.one]\nexclusive = 'mode'\nactions.a = {a}\n[context.two]\n{settings}\nactions.b = {b}"
    ))
    .unwrap()
}

/// What happens to `a`, which the whole list and the query for one binding must agree on.
fn clash_in(map: &Map, layout: &Layout) -> Option<Clash> {
    let (conflicts, a) = (Conflicts::new(map, layout), map.find("one.a").unwrap());
    let clash = conflicts.of(a, &map[a].bindings[0]).first().map(|conflict| conflict.clash);
    let listed: Vec<_> = conflicts.all().iter().map(|(_, conflict)| conflict.clash).collect();
    assert_eq!(listed, Vec::from_iter(clash));
    clash
}

fn clash(a: &str, b: &str, settings: &str) -> Option<Clash> {
    clash_in(&pair(a, b, settings), &Layout::default())
}

#[test]
fn one_press_fires_both() {
    for (a, b) in [
        ("J", "J"),
        ("Ctrl", "ControlRight"),
        ("Ctrl+S", "ControlLeft+'s'"),
        ("Pad.Confirm", "Pad.South"),
        ("W/A/S/D", "D"),
        ("E", "E hold"),
        ("E tap=1s", "E hold"),
        ("E hold", "E hold=2s"),
        ("E release", "E tap"),
        ("J&K", "K&J"),
    ] {
        assert_eq!(clash(a, b, ""), Some(Clash::Both), "{a} and {b}");
    }
}

#[test]
fn these_are_different_presses() {
    for (a, b) in [
        ("ControlLeft", "ControlRight"),
        ("S", "Ctrl+S"),
        ("Shift+S", "Ctrl+S"),
        ("Pad.Confirm", "Pad.Cancel"),
        ("Pad.LeftStick.Left", "Pad.LeftStick.Right"),
        ("E tap", "E hold"),
        ("E tap", "E double"),
        ("J", "J&K"),
        ("J&K", "J&L"),
    ] {
        assert_eq!(clash(a, b, ""), None, "{a} and {b}");
    }
}

#[test]
fn only_contexts_that_are_visible_together_conflict() {
    assert_eq!(clash("J", "J", "priority = 1"), Some(Clash::Hidden));
    assert_eq!(clash("J", "J", "priority = 1\nmodal = true"), None);
    assert_eq!(clash("J", "J", "modal = true"), Some(Clash::Both));
    assert_eq!(clash("J", "J", "exclusive = 'mode'"), None);
    assert_eq!(clash("J", "J", "exclusive = 'other'"), Some(Clash::Both));
}

#[test]
fn a_higher_context_hides_what_needs_its_modifiers_or_more() {
    for (low, high, hidden) in [
        ("Ctrl+S", "S", true),
        ("S", "Ctrl+S", false),
        ("E tap", "E hold", true),
        ("J&K", "K", true),
        ("K", "J&K", false),
    ] {
        assert_eq!(clash(low, high, "priority = 1").is_some(), hidden, "{low} under {high}");
    }
}

#[test]
fn letters_and_confirm_follow_the_layout() {
    let other = Layout::new([(Key::Q, 'a')], PadFamily::Switch);
    for (a, b, in_us) in [
        ("'z'", "Z", true),
        ("'z'", "W", false),
        ("Pad.Confirm", "Pad.South", true),
        ("Pad.Confirm", "Pad.East", false),
    ] {
        assert_eq!(clash(a, b, "").is_some(), in_us);
        assert_eq!(clash_in(&pair(a, b, ""), &other).is_some(), !in_us);
    }
    let russian = Layout::new([(Key::Z, 'я')], PadFamily::Generic);
    assert_eq!(clash_in(&pair("'z'", "Z", ""), &russian), Some(Clash::Both));
}

#[test]
fn reach_counts_either_side_of_a_modifier_and_every_direction() {
    let reach = |a, b, class| {
        let map = pair(a, b, "priority = 1");
        Conflicts::new(&map, &Layout::default()).reach(map.find("one.a").unwrap(), class)
    };
    assert_eq!(reach("Ctrl", "ControlLeft", Class::Keyboard), Reach::Free);
    assert_eq!(reach("ControlLeft", "Ctrl", Class::Keyboard), Reach::Hidden);
    assert_eq!(reach("W/A/S/D", "A", Class::Keyboard), Reach::Hidden);
    assert_eq!(reach("W/A/S/D", "B", Class::Pad), Reach::Unbound);
}

#[test]
fn required_actions_and_their_combo_steps_can_be_stranded() {
    let before = Map::from_toml(
        r#"[context.game.actions]
        walk = { kind = "vector", bind = ["W/A/S/D", "Pad.LeftStick"], required = true }
        kick = "K"
        wave = "V"
        escape = { combo = "kick, kick", required = true }"#,
    )
    .unwrap();
    let layout = Layout::default();
    let stranded = |name: &str, bindings: &str| {
        let mut map = before.clone();
        map.bind(map.find(name).unwrap(), keyloom::Binding::parse_list(bindings).unwrap()).unwrap();
        let stranded = Conflicts::new(&map, &layout).stranded(&Conflicts::new(&before, &layout));
        stranded.into_iter().map(|(_, class)| class).collect::<Vec<_>>()
    };
    assert_eq!(stranded("game.walk", "W/A/S/D"), [Class::Pad]);
    assert_eq!(stranded("game.walk", "_/A/S/D, Pad.Dpad"), [Class::Keyboard]);
    assert_eq!(stranded("game.walk", "_/A/S/D, I/_/_/_, Pad.Dpad"), []);
    assert_eq!(stranded("game.kick", ""), [Class::Keyboard]);
    assert_eq!(stranded("game.wave", ""), []);
}

#[test]
fn a_crowd_on_one_key_is_listed_in_linear_space() {
    let mut map = Map::new();
    for n in 0..2000 {
        map.add::<Button>(&format!("game.a{n}"), [["J tap", "J hold"][n % 2]]).unwrap();
    }
    let all = Conflicts::new(&map, &Layout::default()).all();
    let named: std::collections::BTreeSet<_> =
        all.iter().flat_map(|(slot, conflict)| [*slot, conflict.other]).collect();
    assert_eq!(named.len(), 2000);
    assert!(all.len() <= 4 * 2000);
}
