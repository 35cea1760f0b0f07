//! What holds for any text at all.

use keyloom::profile::Profile;
use keyloom::{Class, Map};
use keyloom_formats::{Format, Import, ScummVm};

/// Compares text, since a map that is read again numbers its actions context by context.
pub fn assert_loads(import: &Import) {
    let printed = import.map.to_toml();
    assert_eq!(Map::from_toml(&printed).unwrap().to_toml(), printed);
}

/// Whether the text can be imported, which then gives a map that loads.
pub fn imports(text: &str) -> bool {
    let import = match keyloom_formats::import(text) {
        Ok(import) => import,
        Err(error) => {
            assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\n'));
            return false;
        }
    };
    assert_loads(&import);
    assert!(import.notes.iter().all(|note| !note.to_string().contains(char::is_control)));
    if let (Some(Format::ScummVm), Ok(ini)) = (Format::detect(text), ScummVm::parse(text)) {
        assert_eq!(ini.to_string(), text);
        stores(ini, &import.map);
    }
    true
}

/// What is stored in a `scummvm.ini` is read from it again.
fn stores(mut ini: ScummVm, map: &Map) {
    let (mut profile, key) = (Profile::new(), ["Ctrl+F7".parse().unwrap()]);
    map.actions().for_each(|(id, _)| profile.bind(map.name(id), Class::Keyboard, key.to_vec()));
    ini.store(map, Some("game"), &profile).unwrap();
    let mut stored = map.clone();
    stored.apply([&ini.profile(map, Some("game")).0], &Default::default());
    for (id, action) in stored.actions() {
        assert!(action.bindings.contains(&key[0]), "{}:\n{ini}", map.name(id));
    }
}

/// Imports damaged copies of `sample`. Each is refused, or gives a map that loads.
pub fn fuzz(sample: &str) {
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
        imported += usize::from(imports(&String::from_iter(text)));
    }
    assert!(imported > 20, "only {imported} copies got past the syntax");
}
