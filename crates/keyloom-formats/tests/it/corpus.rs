//! Real projects' files, from the folder that `KEYLOOM_CORPUS` names.

use keyloom::{Class, Key, Map, Mapper};
use keyloom_console::{Command, CommandText, Console, Keybindings};
use keyloom_formats::ScummVm;
use std::{fs, path::PathBuf};

/// The files of one folder, each with the counts of actions and bindings in `SOURCES.tsv`.
fn files(folder: &str) -> Vec<(PathBuf, usize, usize)> {
    let root = PathBuf::from(std::env::var_os("KEYLOOM_CORPUS").expect("set KEYLOOM_CORPUS"));
    let sources = fs::read_to_string(root.join("SOURCES.tsv")).unwrap();
    let file = |row: &str| {
        let cells: Vec<_> = row.split('\t').collect();
        (root.join(cells[0]), cells[5].parse().unwrap(), cells[6].parse().unwrap())
    };
    let files: Vec<_> = sources.lines().filter(|row| row.starts_with(folder)).map(file).collect();
    assert!(!files.is_empty(), "no files under {folder}");
    files
}

#[test]
#[ignore = "needs KEYLOOM_CORPUS"]
fn corpus_files_import_with_their_counts() {
    for (path, actions, bindings) in
        ["godot/", "unity/", "scummvm/", "orxonox/"].into_iter().flat_map(files)
    {
        let import = keyloom_formats::import_file(&path).unwrap();
        crate::assert_loads(&import);
        let counts = (import.map.actions().len(), crate::accounted(&import));
        assert_eq!(counts, (actions, bindings), "{}", path.display());
    }
}

#[test]
#[ignore = "needs KEYLOOM_CORPUS"]
fn corpus_scummvm_files_survive_a_round_trip() {
    for (path, ..) in files("scummvm/") {
        let text = fs::read_to_string(&path).unwrap();
        let game = text.lines().find_map(|line| line.strip_prefix('[')?.strip_suffix(']'));
        let game = game.filter(|&section| section != "scummvm");
        // The game's own map: the file's live actions, and one more, with other defaults.
        let (imported, mut map) = (crate::import(&text).map, Map::new());
        let live = imported.actions().filter(|&(id, _)| imported[imported.context_of(id)].active);
        for name in live.clone().map(|(id, _)| imported.name(id)).chain(["global.MUTE"]) {
            map.add::<keyloom::Button>(name, ["F1"]).unwrap();
        }
        let mut ini = ScummVm::load(&path).unwrap();
        let (mut profile, notes) = ini.profile(&map, game);
        assert_eq!(notes, []);
        for (id, action) in live {
            assert_eq!(profile.get(imported.name(id), Class::Pad), Some(&action.bindings[..]));
        }
        ini.store(&map, game, &profile).unwrap();
        assert_eq!(ini.to_string(), text, "{}", path.display());

        profile.bind("global.MUTE", Class::Keyboard, vec![keyloom::Control::from(Key::F9).into()]);
        ini.store(&map, game, &profile).unwrap();
        let changed = ini.to_string().replacen("keymap_global_MUTE=F9\n", "", 1);
        assert_ne!(changed, ini.to_string());
        assert_eq!(changed.trim_end_matches("[keymapper]\n").trim_end(), text.trim_end());
    }
}

#[test]
#[ignore = "needs KEYLOOM_CORPUS"]
fn corpus_orxonox_files_load_into_a_console_and_survive_a_round_trip() {
    for (path, _, bindings) in files("orxonox/") {
        let file = Keybindings::load(&path).unwrap();
        let (mut input, mut console) = (Mapper::new(Map::new()), Console::new([]).unwrap());
        let parts = |text: &str| text.parse::<CommandText>().unwrap().parts;
        for part in file.entries().iter().flat_map(|entry| parts(entry.text)) {
            // A command that comes up again, or is the console's own, is refused.
            let _ = console
                .add(Command::new(&format!("{} [rest]", part.words[0]), |_: Option<String>| ()));
        }
        let warnings = console.load(&mut input, file.clone()).unwrap();
        let (mut bound, mut reported) = (0, 0);
        for entry in file.entries() {
            if warnings.iter().any(|warning| warning.line() == Some(entry.line)) {
                assert!(entry.control.is_err(), "{warnings:?}");
                reported += parts(entry.text).len();
            } else {
                let source = entry.control.unwrap().source;
                assert!(
                    input.map().actions().any(|(_, action)| action.bindings[0].source == source)
                );
                bound += parts(entry.text).len();
            }
        }
        assert!(bound + reported == bindings && reported <= 5, "{}", path.display());

        let text = fs::read_to_string(&path).unwrap();
        assert_eq!(console.keybindings().to_string(), text);
        console.bind(&mut input, "F12", "openConsole").unwrap();
        let saved = console.keybindings().to_string();
        let changed = saved.lines().filter(|new| !text.lines().any(|old| old == *new));
        assert_eq!(changed.map(|line| line.starts_with("KeyF12")).collect::<Vec<_>>(), [true]);
        assert_eq!(
            &Keybindings::parse(&saved).unwrap().entries(),
            &console.keybindings().entries()
        );
    }
}
