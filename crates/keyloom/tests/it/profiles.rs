use keyloom::conflict::Conflicts;
use keyloom::profile::{Layer, Profile, Target};
use keyloom::{Binding, Button, Class, Error, Layout, Map, Profiles, Time};

pub const MAP: &str = r#"
[context.game.actions]
jump = { bind = ["Space", "Pad.South"], role = "jump" }
use = "E tap"
wheel = "E hold"
aim = "Mouse.Right"
pause = { bind = ["Esc", "Pad.Start"], required = true }
move = { kind = "vector", bind = ["W/A/S/D", "Pad.LeftStick"], role = "move" }
dash = "W double"
look = { kind = "motion", bind = ["Mouse.Move scale=0.1", "Pad.RightStick scale=180"], role = "look" }

[context.car]
priority = 1
active = false
actions.horn = "H"

[context.menu]
priority = 10
modal = true
active = false
actions.accept = { bind = ["Enter", "Pad.Confirm"], required = true }
"#;

pub fn defaults() -> Map {
    Map::from_toml(MAP).unwrap()
}

pub fn list(text: &str) -> Vec<Binding> {
    Binding::parse_list(text).unwrap()
}

pub fn bound(map: &Map, name: &str) -> String {
    let texts: Vec<_> =
        map[map.find(name).unwrap()].bindings.iter().map(|b| b.to_string()).collect();
    texts.join(", ")
}

fn over(mut map: Map, texts: &[&str]) -> (Map, Vec<Error>) {
    let profiles: Vec<_> = texts.iter().map(|text| Profile::from_toml(text)).collect();
    let warnings = map.apply(&profiles, &Layout::default());
    (map, warnings)
}

fn applied(text: &str) -> (Map, Vec<Error>) {
    over(defaults(), &[text])
}

fn lines(warnings: &[Error]) -> Vec<usize> {
    warnings.iter().map(|warning| warning.line().unwrap()).collect()
}

const FULL: &str = r#"# Zoë's controls
format = 1

[keyboard.game]   # at the desk
# left-handed
jump = ["J", "Mouse.Back"]
aim = [
    "K",  # the good one
]
grapple = ["G"]

[pad.game]
jump = ["Pad.East"]

[options.game]
aim = { toggle = true }
look = { pad_invert_y = true, mouse_sensitivity = 2 }

[assists]
sticky = true

[mods]
hat = "tall"
"#;

#[test]
fn entries_replace_one_class_and_set_options_and_assists() {
    let (map, warnings) = applied(FULL);
    assert_eq!(bound(&map, "game.jump"), "J, Mouse.Back, Pad.East");
    assert_eq!(bound(&map, "game.use"), "E tap");
    assert!(map[map.find("game.aim").unwrap()].options.toggle);
    let look = map[map.find("game.look").unwrap()].options;
    assert!(look.pad.invert_y && !look.keyboard.invert_y && look.keyboard.sensitivity == 2.0);
    assert!(map.assists().sticky);
    assert_eq!(lines(&warnings), [10, 22]);
}

#[test]
fn each_bad_entry_is_reported_at_its_line_and_survives_saving() {
    let text = "[keyboard.game]\njump = ['Spcae']\nuse = 3\nwheel = ['Pad.East']\nmove = ['J&K']\n\
        aim = 'K'\n[options.game]\naim = { togle = true }\nlook = 5\n[assists]\ntiming = 99\n";
    let (map, warnings) = applied(text);
    assert_eq!(lines(&warnings), [2, 3, 4, 5, 8, 9, 11]);
    assert!(warnings[0].message().contains("did you mean `Space`"));
    assert_eq!(Profile::between(&defaults(), &map), Profile::from_toml("keyboard.game.aim = 'K'"));
    assert_eq!(Profile::from_toml(text).to_toml().unwrap(), format!("format = 1\n{text}"));
}

#[test]
fn saving_changes_only_what_changed() {
    let mut profile = Profile::from_toml(FULL);
    assert_eq!(profile.to_toml().unwrap(), FULL);
    profile.bind("game.jump", Class::Pad, list("Pad.North"));
    profile.reset("game.jump", Class::Keyboard);
    profile.bind("game.aim", Class::Keyboard, list("'l'"));
    profile.set_option("game.aim", "turbo", Time::from_millis(80));
    profile.bind("car.horn", Class::Keyboard, vec![]);
    let expected = FULL
        .replace("Pad.East", "Pad.North")
        .replace("jump = [\"J\", \"Mouse.Back\"]\n", "# the good one\n")
        .replace("[\n    \"K\",  # the good one\n]", "[\"'l'\"]")
        .replace("toggle = true", "toggle = true, turbo = \"80ms\"")
        .replace("[pad.game]", "[keyboard.car]\nhorn = []\n\n[pad.game]");
    assert_eq!(profile.to_toml().unwrap(), expected);
}

#[test]
fn files_as_people_type_them_read_the_same_and_are_edited_in_place() {
    for text in [
        "\u{feff}[keyboard.game]\r\njump = [\"J\"]\r\n",
        "# mine\r[keyboard.game]\rjump = 'J'\r",
        "[Keyboard.Game]\n\n  jump=\" j \"",
        "keyboard.game.jump = 'KeyJ'",
        "keyboard = { game = { jump = ['J'] } }",
    ] {
        let (map, warnings) = applied(text);
        assert_eq!((bound(&map, "game.jump"), warnings), ("J, Pad.South".into(), vec![]));
        let mut profile = Profile::from_toml(text);
        profile.bind("game.aim", Class::Keyboard, list("K"));
        profile.set_option("game.aim", "toggle", true);
        let saved = profile.to_toml().unwrap();
        assert_eq!(
            saved.to_lowercase().matches("[keyboard").count(),
            usize::from(text.contains("[K") || text.contains("[k"))
        );
        assert_eq!(saved.contains('\r'), text.contains("\r\n"));
        let (map, warnings) = applied(&saved);
        assert_eq!((bound(&map, "game.aim"), warnings), ("K".into(), vec![]), "{saved}");
    }
}

#[test]
fn later_layers_win_and_roles_keep_the_games_own_options() {
    let mut profiles = Profiles::new(defaults());
    profiles[Layer::Device] =
        Profile::from_toml("pad.game.jump = 'Pad.West'\npad.game.aim = 'Pad.North'");
    profiles[Layer::Global] = Profile::from_toml(
        "[roles.pad]\njump = 'Pad.East'\nlook = 'Pad.LeftStick'\nmove = 'Pad.RightStick'\nfly = 'Pad.Guide'\n\
        [roles.keyboard]\njump = 'H'\n[roles.options]\nlook = { invert_y = true }\njump = { invert_y = true }",
    );
    profiles[Layer::Player].bind("game.jump", Class::Keyboard, list("J"));
    let (map, warnings) = profiles.resolve(&Layout::default());
    assert_eq!(warnings, []);
    assert_eq!(bound(&map, "game.jump"), "J, Pad.East");
    assert_eq!(bound(&map, "game.aim"), "Mouse.Right, Pad.North");
    assert_eq!(bound(&map, "game.look"), "Mouse.Move scale=0.1, Pad.LeftStick scale=180");
    assert!(map[map.find("game.look").unwrap()].options.pad.invert_y);

    let global = Profile::from_toml(&profiles[Layer::Global].to_toml().unwrap());
    assert_eq!(global.get(Target::Role("jump".into()), Class::Keyboard).unwrap(), list("H"));
}

#[test]
fn a_default_comes_back_when_a_later_layer_frees_its_key() {
    let global = "roles.keyboard.jump = 'Mouse.Right'";
    assert_eq!(bound(&applied(global).0, "game.aim"), "");
    let (map, warnings) = over(defaults(), &[global, "keyboard.game.jump = 'J'"]);
    assert_eq!((bound(&map, "game.aim"), warnings), ("Mouse.Right".into(), vec![]));
}

#[test]
fn an_update_that_adds_removes_and_collides_loses_nothing() {
    let text = "format = 1\n[keyboard.game]\njump = [\"J\"]\naim = [\"K\"]\n";
    let update = MAP.replace("aim = \"Mouse.Right\"", "journal = [\"'j'\", \"F2\"]");
    let (map, warnings) = over(Map::from_toml(&update).unwrap(), &[text]);
    assert_eq!(bound(&map, "game.jump"), "J, Pad.South");
    assert_eq!(bound(&map, "game.journal"), "F2");
    assert_eq!(lines(&warnings), [3, 4]);
    assert!(warnings[0].message().contains("`game.journal` loses `'j'`"));
    assert_eq!(Profile::from_toml(text).to_toml().unwrap(), text);
}

#[test]
fn what_the_game_or_the_player_meant_to_share_stays() {
    let (map, warnings) = applied("[keyboard.game]\nmove = 'W/Q/S/D'\njump = 'J'\naim = 'J'");
    assert_eq!(warnings, []);
    assert_eq!([bound(&map, "game.dash"), bound(&map, "game.aim")], ["W double", "J"]);
    assert_eq!(bound(&applied("keyboard.game.jump = 'H'").0, "car.horn"), "H");
}

#[test]
fn no_profile_strands_a_required_action() {
    for text in [
        "keyboard.game.pause = []",
        "keyboard.game.jump = 'Esc'",
        "keyboard.car.horn = 'Esc'",
        "keyboard.game.pause = 'H'",
        "pad.menu.accept = []",
    ] {
        let (map, warnings) = applied(text);
        assert_eq!((map, lines(&warnings)), (defaults(), vec![1]), "{text}");
    }
    let (map, _) = applied("keyboard.game.jump = ['Esc', 'J']");
    assert_eq!(bound(&map, "game.jump"), "J, Pad.South");
    let (map, warnings) = applied("[keyboard.game]\njump = 'Esc'\npause = 'P'");
    assert_eq!((bound(&map, "game.jump"), warnings), ("Esc, Pad.South".into(), vec![]));
}

#[test]
fn a_required_action_keeps_the_class_that_a_lower_layer_gave_it() {
    let desktop = || Map::from_toml(&MAP.replace(r#"["Esc", "Pad.Start"]"#, "'Esc'")).unwrap();
    let handheld = "pad.game.pause = 'Pad.Start'";
    for text in ["pad.game.pause = []", "pad.game.jump = 'Pad.Start'", "pad.car.horn = 'Pad.Start'"]
    {
        let (map, warnings) = over(desktop(), &[handheld, text]);
        assert_eq!((map, lines(&warnings)), (defaults(), vec![1]), "{text}");
    }
    let (map, warnings) = over(desktop(), &[handheld, "pad.game.pause = 'Pad.Select'"]);
    assert_eq!((bound(&map, "game.pause"), warnings), ("Esc, Pad.Select".into(), vec![]));
}

#[test]
fn edits_find_an_entry_in_any_case_and_keep_its_spelling() {
    let text = "[keyboard.Game]\nJump = 'J'\nDUCK = 'X'\n[options.Game]\nAim = { toggle = true }\n";
    let mut profile = Profile::from_toml(text);
    assert_eq!(profile.get("game.jump", Class::Keyboard).unwrap(), list("J"));
    profile.reset("game.duck", Class::Keyboard);
    profile.bind("game.jump", Class::Keyboard, list("L"));
    profile.set_option("game.aim", "resume", true);
    let saved = "format = 1\n[keyboard.Game]\nJump = [\"L\"]\n\
                 [options.Game]\nAim = { toggle = true, resume = true }\n";
    assert_eq!(profile.to_toml().unwrap(), saved);

    let twins = Map::from_toml("[context.game.actions]\na = 'A'\nA = 'B'").unwrap_err();
    assert_eq!((twins.message(), twins.line()), ("there is already an action `game.a`", Some(3)));
}

#[test]
fn a_profile_cut_at_any_byte_keeps_every_whole_entry() {
    let whole = Profile::from_toml(FULL);
    for end in 0..=FULL.len() {
        let text = String::from_utf8_lossy(&FULL.as_bytes()[..end]);
        let cut = Profile::from_toml(&text);
        let entries =
            |p: &Profile| p.bindings().count() + p.options().count() + p.assists().count();
        let ends =
            ["Back\"]", "one\n]", "[\"G\"]", "East\"]", "true }", "2 }", "2 }", "y = true\n"];
        let complete = ends.iter().filter(|end| format!("{text}\n").contains(*end)).count();
        assert!(entries(&cut) >= complete - usize::from(text.ends_with("_y = true")), "{text}");
        assert!(cut.bindings().all(|(to, class, got)| whole.get(to.clone(), class) == Some(got)));
        assert!(!cut.is_damaged() || !cut.warnings().is_empty());
        let saved = Profile::from_toml(&cut.to_toml().unwrap());
        assert!(saved == cut && !saved.is_damaged(), "{text}");
    }
}

#[test]
fn damage_in_the_middle_costs_only_its_own_lines() {
    let text = "# mine\n[keyboard.game]\njump = [\"J\"\naim = [\n'K',\n]\n[pad.game\njump = 'Pad.East'\n\
        # again\n[keyboard.game]\nuse = 'U'\nuse = 'I'\n";
    let (map, warnings) = applied(text);
    assert_eq!(lines(&warnings), [3, 7, 8, 12]);
    assert_eq!([bound(&map, "game.aim"), bound(&map, "game.use")], ["K", "I"]);
    assert_eq!(bound(&map, "game.jump"), "Space, Pad.South");
    let saved = Profile::from_toml(text).to_toml().unwrap();
    for kept in ["# mine", "# jump = [\"J\"", "# jump = 'Pad.East'", "# again"] {
        assert!(saved.contains(kept), "{saved}");
    }
    assert_eq!(applied(&saved), (map, vec![]));
}

#[test]
fn a_newer_format_is_used_but_not_rewritten() {
    let text = "format = 2\nkeyboard.game.jump = 'J'";
    let (map, warnings) = applied(text);
    assert_eq!((bound(&map, "game.jump"), lines(&warnings)), ("J, Pad.South".into(), vec![1]));
    assert!(Profile::from_toml(text).to_toml().is_err());
}

#[test]
fn a_flood_of_bad_entries_is_summed_up() {
    let entries: String = (0..5000).map(|n| format!("a{n} = 'J'\nb{n} = 1\n")).collect();
    let (map, warnings) = applied(&format!("[keyboard.game]\n{entries}jump = 'K'"));
    assert_eq!(bound(&map, "game.jump"), "K, Pad.South");
    assert_eq!(warnings.len(), 202);
}

/// Any text is a profile, which strands nothing, and means the same once it is edited and saved.
pub fn saves_what_it_loaded(text: &str) {
    let mut profile = Profile::from_toml(text);
    crate::any_text::overlay(&defaults(), &profile);
    profile.bind("game.use", Class::Keyboard, list("U"));
    profile.set_option("game.use", "toggle", true);
    let Ok(saved) = profile.to_toml() else { return };
    let mut map = defaults();
    map.apply([&profile], &Layout::default());
    assert!(!Profile::from_toml(&saved).is_damaged(), "{text}\n-----\n{saved}");
    assert!(applied(&saved).0 == map, "{text}\n-----\n{saved}");
}

#[test]
fn mutated_profiles_load_and_save_what_they_loaded() {
    let pieces =
        ["[", "]", "{", "}", "\"", "'", "\n", "\r", "=", ".", ",", "#", "\0", "é", "[[a]]"];
    let extra =
        ["keyboard = 1\n", "[options]\ngame = 2\n", "[PAD.game]\njump = []\n", "game.x = []\n"];
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..500 {
        let mut text = String::from(FULL);
        for _ in 0..random.usize(1..5) {
            let at = text.floor_char_boundary(random.usize(..text.len()));
            let end = text.floor_char_boundary(at + random.usize(..12));
            match random.u8(..3) {
                0 => text.replace_range(at..end, ""),
                1 => text.insert_str(at, random.choice(pieces).unwrap()),
                _ => text.insert_str(
                    text[..at].rfind('\n').map_or(0, |n| n + 1),
                    random.choice(extra).unwrap(),
                ),
            }
        }
        saves_what_it_loaded(&text);
    }
}

#[test]
fn random_layers_strand_nothing_and_drop_no_binding_of_the_players_in_silence() {
    let controls = [
        "A",
        "B",
        "'a'",
        "Ctrl",
        "Ctrl+A",
        "A hold",
        "A&B",
        "Pad.South",
        "Pad.Confirm",
        "Pad.East",
    ];
    let names = ["low.a", "low.b", "low.c", "high.a", "high.b"];
    let (mut random, layout) = (fastrand::Rng::with_seed(12), Layout::default());
    let some = |random: &mut fastrand::Rng| {
        let count = random.usize(..4);
        list(&random.choose_multiple(controls, count).join(","))
    };
    for _ in 0..300 {
        let mut base = Map::from_toml("[context.low]\n[context.high]\npriority = 1").unwrap();
        let mut layers = [(); 3].map(|()| Profile::new());
        for name in names {
            let id: Button = base.add(name, [""; 0]).unwrap();
            base.bind(id, some(&mut random)).unwrap();
            base.edit(id, |action| action.set("required", &random.bool().into())).unwrap();
            for (layer, class) in (0..3).flat_map(|n| [(n, Class::Keyboard), (n, Class::Pad)]) {
                if random.u8(..3) == 0 {
                    let own = some(&mut random).into_iter().filter(|b| b.class() == class);
                    layers[layer].bind(name, class, own.collect());
                }
            }
        }
        let mut map = base.clone();
        let warnings = map.apply(&layers, &layout);
        let texts = layers.each_ref().map(|layer| layer.to_toml().unwrap()).concat();
        let case = format!("{}{texts}{warnings:?}", base.to_toml());
        let stranded = Conflicts::new(&map, &layout).stranded(&Conflicts::new(&base, &layout));
        assert_eq!(stranded, [], "{case}");
        assert!(warnings.iter().all(|warning| !warning.message().contains("too many")), "{case}");
        for (target, _, bindings) in layers[2].bindings() {
            let kept = &map[map.find(&target.to_string()).unwrap()].bindings;
            for lost in bindings.iter().filter(|binding| !kept.contains(binding)) {
                let causes = [format!("`{lost}` is ignored"), format!("`{target}` is required")];
                let told = |warning: &Error| causes.iter().any(|c| warning.message().contains(c));
                assert!(warnings.iter().any(told), "{case}");
            }
        }
    }
}

#[test]
fn a_profile_that_would_not_read_back_is_not_written() {
    let mut profile = Profile::new();
    profile.set_assist("timing", "1".repeat(Map::MAX_BYTES).as_str());
    assert!(profile.to_toml().unwrap_err().message().contains("16 MiB"));
}

#[test]
fn a_role_that_code_set_takes_global_bindings_in_any_case() {
    let mut map = defaults();
    let jump = map.find("game.jump").unwrap();
    let mut set_role = |role: String| {
        map.edit(jump, |action| {
            action.role = Some(role);
            Ok(())
        })
    };
    assert!(set_role("跳".repeat(90)).unwrap_err().message().contains("255 bytes"));
    set_role(" Leap".into()).unwrap();
    let mut profile = Profile::new();
    profile.bind(Target::Role("LEAP".into()), Class::Keyboard, list("J"));
    assert_eq!(map.apply([&profile], &Layout::default()), []);
    assert_eq!(bound(&map, "game.jump"), "J, Pad.South");
}
