//! The importers, through their public interface.

mod corpus;
mod godot;
mod orxonox;
mod scummvm;
mod unity;

use keyloom::Map;
use keyloom_formats::Import;

/// Imports `text`, and checks that the printed map loads as the same map.
fn import(text: &str) -> Import {
    let import = keyloom_formats::import(text).unwrap();
    assert_loads(&import);
    import
}

/// Compares text, since a map that is read again numbers its actions context by context.
fn assert_loads(import: &Import) {
    let printed = import.map.to_toml();
    assert_eq!(Map::from_toml(&printed).unwrap().to_toml(), printed);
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

/// Imports damaged copies of `sample`. Each is refused, or gives a map that loads.
fn fuzz(sample: &str) {
    let mut random = fastrand::Rng::with_seed(5);
    let original: Vec<char> = sample.chars().collect();
    let marks: Vec<char> = "\"\\{}[]()<>=,:;#|/+-_ \n019eé\u{1b}".chars().collect();
    let mut imported = 0;
    for _ in 0..200 {
        let mut text = original.clone();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..text.len());
            match random.u8(..3) {
                0 => drop(text.remove(at)),
                1 => text.insert(at, marks[random.usize(..marks.len())]),
                _ => text[at] = original[random.usize(..original.len())],
            }
        }
        if let Ok(import) = keyloom_formats::import(&String::from_iter(text)) {
            assert_loads(&import);
            assert!(notes(&import).iter().all(|note| !note.contains(char::is_control)));
            imported += 1;
        }
    }
    assert!(imported > 20, "only {imported} copies got past the syntax");
}
