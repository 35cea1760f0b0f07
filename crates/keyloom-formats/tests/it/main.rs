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
