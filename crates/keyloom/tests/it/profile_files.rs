use crate::profiles::{MAP, bound, defaults, list};
use keyloom::profile::{Layer, Profile, Target};
use keyloom::{Class, Event, Key, Layout, Mapper, Profiles, Time};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::{env, fs, path::Path, thread, time::Duration};

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = entries.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    names
}

fn rebind(profiles: &mut Profiles, action: &str, to: &str) {
    profiles[Layer::Player].bind(action, Class::Keyboard, list(to));
}

fn on_disk(folder: &Path, action: &str) -> String {
    bound(&Profiles::open_in(defaults(), folder).resolve(&Layout::default()).0, action)
}

#[test]
fn only_differences_are_saved_and_only_when_there_are_any() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("new/folder");
    let mut profiles = Profiles::open_in(defaults(), &folder);
    profiles.save().unwrap();
    assert!(!folder.exists());
    rebind(&mut profiles, "game.jump", "J");
    profiles.save().unwrap();
    let text = fs::read_to_string(folder.join("controls.toml")).unwrap();
    assert_eq!(text, "format = 1\n\n[keyboard.game]\njump = [\"J\"]\n");

    let mut guest = profiles.for_player("../Zoë");
    assert!(guest[Layer::Player].is_empty());
    rebind(&mut guest, "game.jump", "K");
    guest.save().unwrap();
    assert_eq!(names(&folder), ["controls-%2E%%2E%%2F%Zoë.toml", "controls.toml"]);

    guest[Layer::Global].bind(Target::Role("jump".into()), Class::Keyboard, Vec::new());
    guest.save().unwrap();
    let profiles = Profiles::open_in(defaults(), &folder);
    assert!(profiles[Layer::Global].is_empty());
    assert_eq!(profiles.for_player("../Zoë")[Layer::Global], guest[Layer::Global]);
}

#[test]
fn a_damaged_file_is_copied_before_it_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("controls.toml");
    let damaged: [&[u8]; 3] =
        [b"[keyboard.game]\naim = 'K'\nuse = [", b"# Zo\xeb\nkeyboard.game.aim = 'K'", &[0; 64]];
    for (n, bytes) in damaged.into_iter().enumerate() {
        fs::write(&path, bytes).unwrap();
        let mut profiles = Profiles::open_in(defaults(), folder.path());
        let (_, warnings) = profiles.resolve(&Layout::default());
        assert!(warnings[0].to_string().contains("controls.toml:"));
        rebind(&mut profiles, "game.jump", "J");
        profiles.save().unwrap();
        let copy = folder.path().join(format!("controls.toml.damaged-{}", n + 1));
        assert_eq!(fs::read(copy).unwrap(), bytes);
        assert_eq!(Profile::load(&path).warnings(), []);
        assert_eq!(on_disk(folder.path(), "game.aim"), ["K", "K", "Mouse.Right"][n]);
    }
}

#[test]
fn a_newer_file_is_left_alone_even_if_it_came_after_loading() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("controls.toml");
    let mut profiles = Profiles::open_in(defaults(), folder.path());
    fs::write(&path, "format = 2").unwrap();
    rebind(&mut profiles, "game.jump", "J");
    assert!(profiles.save().unwrap_err().message().contains("newer"));
    assert!(profiles[Layer::Player].save(&path).is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "format = 2");
}

#[test]
fn saving_keeps_what_someone_else_wrote_meanwhile() {
    let folder = tempfile::tempdir().unwrap();
    let [mut one, mut other] = [(); 2].map(|()| Profiles::open_in(defaults(), folder.path()));
    rebind(&mut one, "game.jump", "J");
    rebind(&mut other, "game.aim", "K");
    one.save().and(other.save()).unwrap();
    assert_eq!(on_disk(folder.path(), "game.jump"), "J, Pad.South");

    fs::remove_file(folder.path().join("controls.toml")).unwrap();
    rebind(&mut other, "game.use", "U");
    other.save().unwrap();
    assert_eq!(on_disk(folder.path(), "game.aim"), "K");
}

#[test]
fn damage_while_the_game_runs_loses_neither_the_old_entries_nor_the_edits_beside_it() {
    for reload in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("controls.toml");
        fs::write(&path, "[keyboard.game]\njump = 'J'\naim = 'K'").unwrap();
        let mut profiles = Profiles::open_in(defaults(), folder.path());
        fs::write(&path, "[keyboard.game]\njump = 'L'\nai\0\0\0").unwrap();
        assert!(!reload || profiles.reload().unwrap());
        rebind(&mut profiles, "game.use", "U");
        profiles.save().unwrap();
        let saved = ["game.jump", "game.aim", "game.use"].map(|name| on_disk(folder.path(), name));
        assert_eq!(saved, ["L, Pad.South", "K", "U"]);
    }
}

#[test]
fn a_file_with_old_line_ends_and_any_case_is_edited_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("controls.toml");
    fs::write(&path, "format = 1\r[keyboard.Game]\rJump = 'J'\rAIM = 'K'\r").unwrap();
    let mut profiles = Profiles::open_in(defaults(), folder.path());
    assert!(!profiles.reload().unwrap());
    rebind(&mut profiles, "game.jump", "L");
    profiles.save().unwrap();
    profiles[Layer::Player].reset("game.aim", Class::Keyboard);
    profiles.save().unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "format = 1\n[keyboard.Game]\nJump = [\"L\"]\n");
}

#[cfg(target_os = "linux")]
#[test]
fn the_default_folder_is_the_systems() {
    if env::var_os("KEYLOOM_TEST_SAVE_TO").is_some() {
        let mut profiles = Profiles::open(defaults(), "My Game").unwrap();
        rebind(&mut profiles, "game.jump", "J");
        profiles[Layer::Global].set_assist("sticky", true);
        return profiles.save().unwrap();
    }
    let home = tempfile::tempdir().unwrap();
    let [usual, chosen] = [".config", "elsewhere"].map(|name| home.path().join(name));
    for (variable, folder) in [(Path::new(""), &usual), (&chosen, &chosen)] {
        let mut game = saver("the_default_folder_is_the_systems", folder, "");
        game.env("HOME", home.path()).env("XDG_CONFIG_HOME", variable);
        assert!(game.output().unwrap().status.success());
        assert_eq!(on_disk(&folder.join("My Game"), "game.jump"), "J, Pad.South");
        assert_eq!(names(&folder.join("keyloom")), ["global.toml"]);
    }
}

#[test]
fn maps_and_profiles_reload_while_a_key_is_held() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("map.toml");
    fs::write(&map, MAP).unwrap();
    let mut input = Mapper::new(defaults());
    let mut profiles = Profiles::open_in(defaults(), folder.path());
    profiles.attach_map(&map).unwrap();
    let jump = input.map().handle("game.jump").unwrap();
    input.send(Time::ZERO, Event::down(Key::Space));
    rebind(&mut profiles, "game.dash", "X");
    assert!(!profiles.reload().unwrap());

    fs::write(folder.path().join("controls.toml"), "[keyboard.game]\naim = 'F'\nuse = 'U'")
        .unwrap();
    fs::write(&map, MAP.replace("aim = \"Mouse.Right\"", "fly = \"F\"")).unwrap();
    assert!(profiles.reload().unwrap());
    assert_eq!(profiles.apply(&mut input).unwrap().len(), 1);
    input.update(Time::ZERO);
    assert!(input.pressed(jump));
    let now = ["fly", "aim", "use", "dash"].map(|name| bound(input.map(), &format!("game.{name}")));
    assert_eq!(now, ["F", "", "U", "X"]);

    fs::write(&map, "[context").unwrap();
    assert!(profiles.reload().unwrap_err().to_string().contains("map.toml:1"));
    assert!(!profiles.reload().unwrap());
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let [real, link] = ["real.toml", "link.toml"].map(|name| folder.path().join(name));
    fs::write(&real, "").unwrap();
    std::os::unix::fs::symlink(&real, &link).unwrap();
    large("J").save(&link).unwrap();
    assert!(link.is_symlink() && Profile::load(&real) == large("J"));
}

fn large(key: &str) -> Profile {
    let mut profile = Profile::new();
    (0..40).for_each(|n| profile.bind(&*format!("game.action{n:040}"), Class::Keyboard, list(key)));
    profile
}

/// Runs `test` of this binary again, as a process that saves to `path`.
fn saver(test: &str, path: &Path, shell: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{shell} exec \"$@\""), "sh"]).arg(env::current_exe().unwrap());
    command.args(["--exact", &format!("profile_files::{test}"), "--nocapture"]);
    command.env("KEYLOOM_TEST_SAVE_TO", path).stdout(Stdio::null()).stderr(Stdio::piped());
    command
}

/// Whether this process is a [`saver`], which has now failed to save.
fn has_been_a_saver() -> bool {
    let Some(path) = env::var_os("KEYLOOM_TEST_SAVE_TO") else { return false };
    let profiles = [large("K"), large("J")];
    eprintln!("saving");
    let error = profiles.iter().cycle().take(10_000).find_map(|profile| profile.save(&path).err());
    eprintln!("{}", error.unwrap());
    true
}

#[cfg(unix)]
#[test]
fn a_save_that_fails_half_way_leaves_the_old_file() {
    if has_been_a_saver() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("controls.toml");
    large("J").save(&path).unwrap();
    // A limit of one block on the size of files is a disk that fills up.
    let test = "a_save_that_fails_half_way_leaves_the_old_file";
    let output = saver(test, &path, "trap '' XFSZ; ulimit -f 1;").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("controls.toml: cannot be written"));
    assert!(Profile::load(&path) == large("J"));
    assert_eq!(names(folder.path()), ["controls.toml"]);
}

#[cfg(unix)]
#[test]
fn a_process_killed_while_it_saves_leaves_the_old_profile_or_the_new() {
    if has_been_a_saver() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("controls.toml");
    let texts = [large("J"), large("K")].map(|profile| profile.to_toml().unwrap());
    fs::write(&path, &texts[0]).unwrap();
    let test = "a_process_killed_while_it_saves_leaves_the_old_profile_or_the_new";
    let (mut random, mut seen) = (fastrand::Rng::with_seed(8), [false; 2]);
    // On a slow disk it may take more than 200 kills for a save to be completed.
    for kill in 0..1000 {
        let mut child = saver(test, &path, "").spawn().unwrap();
        BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        thread::sleep(Duration::from_micros(random.u64(..10_000 + 50 * kill)));
        child.kill().unwrap();
        child.wait().unwrap();
        let text = fs::read_to_string(&path).unwrap();
        seen[texts.iter().position(|whole| *whole == text).expect("a torn profile")] = true;
        if kill >= 200 && seen == [true; 2] {
            return;
        }
    }
    panic!("no save was ever completed");
}
