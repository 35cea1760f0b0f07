use crate::{accounted, bindings, fuzz, import, notes};
use keyloom::profile::Profile;
use keyloom::{Binding, Button, Class, Control, Layout, Map};
use keyloom_formats::ScummVm;

const INI: &str = include_str!("../samples/scummvm.ini");

fn defaults() -> Map {
    let mut map = Map::new();
    for (name, bindings) in [
        ("global.MENU", &["Ctrl+F5", "Pad.Start"][..]),
        ("global.MUTE", &["Ctrl+'u'"]),
        ("gui.UP", &["Pad.Dpad.Down"]),
        ("gui.SHIFT_END", &["Shift+End"]),
        ("engine-default.LCLK", &["Mouse.Left", "Pad.South"]),
    ] {
        map.add::<Button>(name, bindings).unwrap();
    }
    map
}

/// The file after its profile for `game` is changed so, and the notes.
fn stored(text: &str, game: &str, changes: &[(&str, Class, &str)]) -> (String, Vec<String>) {
    let (map, mut ini) = (defaults(), ScummVm::parse(text).unwrap());
    let (mut profile, _) = ini.profile(&map, Some(game));
    for &(action, class, bindings) in changes {
        profile.bind(action, class, Binding::parse_list(bindings).unwrap());
    }
    let notes = ini.store(&map, Some(game), &profile).unwrap();
    (ini.to_string(), notes.iter().map(ToString::to_string).collect())
}

#[test]
fn entries_replace_defaults_from_their_own_section_alone() {
    let ini = ScummVm::parse(INI).unwrap();
    let with = |game| {
        let mut map = defaults();
        let (profile, notes) = ini.profile(&map, game);
        assert_eq!(
            notes[0].to_string(),
            "line 7: global.MENU: left out `HANGUP`: Keyloom has no such control"
        );
        assert_eq!(map.apply([&profile], &Layout::default()), []);
        map
    };
    let sky = with(Some("sky"));
    assert_eq!(bindings(&sky, "global.MENU"), "Ctrl+Shift+F5, Pad.Start");
    assert_eq!(bindings(&sky, "global.MUTE"), "Ctrl+'u'");
    assert_eq!(bindings(&sky, "gui.UP"), "Pad.Dpad.Down");
    assert_eq!(bindings(&sky, "gui.SHIFT_END"), "");
    assert_eq!(bindings(&sky, "engine-default.LCLK"), "Mouse.Left, Pad.LeftStick.Up");
    assert_eq!(bindings(&with(Some("queen")), "engine-default.LCLK"), "'a'");
    assert_eq!(bindings(&with(None), "engine-default.LCLK"), "Mouse.Left, Pad.South");
}

#[test]
fn storing_touches_only_what_changed() {
    use Class::{Keyboard, Pad};
    for text in [INI.into(), format!("\u{feff}{}", INI.replace('\n', "\r\n"))] {
        let ending = if text.contains('\r') { "\r\n" } else { "\n" };
        let expect = |game, change, old: &str, new: &str| {
            let wanted = text.replacen(&old.replace('\n', ending), &new.replace('\n', ending), 1);
            assert_eq!(stored(&text, game, &[change]), (wanted, Vec::new()));
        };
        assert_eq!(stored(&text, "sky", &[]).0, text);
        expect("sky", ("global.MENU", Pad, "Pad.Guide"), "JOY_START HANGUP", "HANGUP JOY_GUIDE");
        expect("sky", ("gui.SHIFT_END", Keyboard, "Shift+End"), "keymap_gui_SHIFT_END=\n", "");
        expect("sky", ("global.MUTE", Keyboard, ""), "PLUS\n", "PLUS\nkeymap_global_MUTE=\n");
        expect("queen", ("engine-default.LCLK", Keyboard, "Alt+Comma"), "LCLK=a", "LCLK=A+COMMA");
        let added = "LCLK=a\n\n[new]\nkeymap_engine-default_LCLK=MOUSE_LEFT\n";
        expect("new", ("engine-default.LCLK", Pad, ""), "LCLK=a\n", added);
    }
}

#[test]
fn what_scummvm_cannot_say_is_noted() {
    let change = ("global.MUTE", Class::Keyboard, "'m' hold, Ctrl+Mouse.Left, F1");
    let (text, notes) = stored("[keymapper]", "sky", &[change]);
    assert_eq!(text, "[keymapper]\nkeymap_global_MUTE=F1\n");
    assert_eq!(notes[0], "global.MUTE: ScummVM has no id for `'m' hold`");
    assert_eq!(notes.len(), 2);
    assert!(ScummVm::default().store(&defaults(), Some("a]\n[b"), &Profile::new()).is_err());
}

#[test]
fn every_control_with_an_id_is_read_back() {
    let (map, mut written) = (defaults(), 0);
    let letters = ('!'..='~').filter(|c| !c.is_ascii_digit()).filter_map(Control::letter);
    let by_position = |c: &Control| matches!(c, Control::Key(key) if key.us_letter().is_some_and(|l| !l.is_ascii_digit()));
    for control in Control::all().filter(|control| !by_position(control)).chain(letters) {
        let (mut ini, mut profile) = (ScummVm::default(), Profile::new());
        profile.bind("gui.SHIFT_END", control.class(), vec![control.into()]);
        if ini.store(&map, None, &profile).unwrap().is_empty() {
            let (read, _) = ini.profile(&map, None);
            assert_eq!(read.get("gui.SHIFT_END", control.class()), Some(&[control.into()][..]));
            written += 1;
        }
    }
    assert!(written > 200, "{written}");
}

#[test]
fn a_file_is_saved_as_it_was_loaded() {
    let folder = tempfile::tempdir().unwrap();
    let (path, ini) = (folder.path().join("scummvm.ini"), ScummVm::parse(INI).unwrap());
    ini.save(&path).unwrap();
    assert_eq!(ScummVm::load(&path), Ok(ini));
}

#[test]
fn an_import_has_a_context_for_each_keymap() {
    let import = import(INI);
    let map = &import.map;
    let contexts: Vec<_> = map.contexts().map(|(_, c)| (c.name.as_str(), c.active)).collect();
    let active = ["global", "gui", "sdl-graphics", "engine-default"].map(|name| (name, true));
    assert_eq!(
        contexts,
        [&[("scummvm-gui", false)], &active[..], &[("queen-engine-default", false)]].concat()
    );
    assert_eq!(bindings(map, "sdl-graphics.SCL_"), "Ctrl+Alt+'+'");
    assert_eq!((map.actions().len(), import.carried, accounted(&import)), (6, 7, 8));
    assert!(notes(&import)[0].contains("does not read the keymap `gui` from [scummvm]"));
    let (profile, _) = ScummVm::parse(INI).unwrap().profile(map, None);
    assert!(profile.get("sdl-graphics.SCL_", Class::Keyboard).is_some());
}

#[test]
fn letter_case_of_keys_and_line_endings_do_not_matter() {
    assert_eq!(import(&INI.replace("keymap", "KEYMAP").replace('\n', "\r")), import(INI));
    assert!(ScummVm::parse(&INI.replace('\n', "\r")).unwrap_err().message().contains("CR alone"));
}

#[test]
fn broken_files_are_refused_with_their_place() {
    for (text, line) in [("a=1\n[keymapper]", 1), ("[keymapper]\n\nkeymap_gui_UP", 3), ("[a b]", 1)]
    {
        assert_eq!(ScummVm::parse(text).unwrap_err().line(), Some(line));
    }
}

#[test]
fn damaged_files_never_give_a_broken_map() {
    fuzz(INI);
}
