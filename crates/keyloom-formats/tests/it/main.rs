//! The importers, through their public interface.

mod corpus;
mod damage;
mod godot;
mod orxonox;
mod scummvm;
mod unity;

use damage::{assert_loads, fuzz};
use keyloom::Map;
use keyloom_formats::Import;

/// Imports `text`, and checks that the printed map loads as the same map.
fn import(text: &str) -> Import {
    let import = keyloom_formats::import(text).unwrap();
    assert_loads(&import);
    import
}

fn bindings(map: &Map, action: &str) -> String {
    let bindings = &map[map.find(action).unwrap()].bindings;
    bindings.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

fn notes(import: &Import) -> Vec<String> {
    import.notes.iter().map(ToString::to_string).collect()
}

/// How many of the file's bindings are carried over or named in a note.
fn accounted(import: &Import) -> usize {
    import.carried + import.notes.iter().map(|note| note.dropped).sum::<usize>()
}

#[test]
fn letter_case_changes_no_binding() {
    let printed = |text: &str| import(text).map.to_toml().to_lowercase();
    for sample in [
        include_str!("../samples/project.godot"),
        include_str!("../samples/game.inputactions"),
        include_str!("../samples/keybindings.ini"),
    ] {
        // JSON's own word has one spelling.
        let upper = sample.to_ascii_uppercase().replace(": TRUE", ": true");
        assert_eq!(printed(&upper), printed(sample));
        assert_eq!(printed(&sample.to_ascii_lowercase()), printed(sample));
    }
    let ini = "[keymapper]\nkeymap_gui_UP=UP";
    assert_eq!(printed(&ini.to_uppercase()), printed(ini));
    let notes = notes(&import(&format!("{ini} joy_up c+A")));
    assert!(notes[0].ends_with("write `JOY_UP`") && notes[1].ends_with("write `C+a`"), "{notes:?}");
}

#[test]
fn notes_past_the_limit_are_counted() {
    let import = import(&format!("[input]\na=[{}]", "1,".repeat(10_005)));
    assert_eq!(notes(&import)[10_000..], ["and 5 more notes"]);
    assert_eq!(accounted(&import), 10_005);
}
