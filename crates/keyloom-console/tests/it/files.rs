use crate::{Game, down, up};
use keyloom::{Binding, Control, Event};
use keyloom_console::Keybindings;

const SECTIONS: &str = "\
% Flying
[Keys]
KeyA = \"say \\\"a; b\\\"\" ; greets
KeyUP=
KeyB=NoBinding
KeyLeftShif
KeyC = jupm // misspelt

[MouseButtons]
Left= fire 1 | unfire

[JoyStickButtons_Pad_12_4_0_1]
Button03 = jump
";

fn load(text: &str) -> (Game, Vec<String>) {
    let mut game = Game::new(&[]);
    let warnings = game.console.load(&mut game.input, Keybindings::parse(text).unwrap()).unwrap();
    let brief = |w: &keyloom::Error| {
        format!("{}:{}: {}", w.line().unwrap(), w.column().unwrap(), w.message())
    };
    (game, warnings.iter().map(brief).collect())
}

fn after(text: &str, bindings: &[(&str, &str)]) -> String {
    let (mut game, _) = load(text);
    bindings.iter().for_each(|(key, text)| game.console.bind(&mut game.input, key, text).unwrap());
    game.console.keybindings().to_string()
}

#[test]
fn the_documented_form_loads() {
    let (mut game, warnings) = load("keyA = OnPress say hi | OnRelease fire 2\nmouseleft=jump");
    assert_eq!(warnings, [""; 0]);
    let calls = game.tick(&[down("A"), up("A"), down("Mouse.Left")]);
    assert_eq!(calls, r#"Say("hi") Press, Fire(2) Release, Jump Press"#);
}

#[test]
fn a_broken_line_is_reported_and_the_rest_loads() {
    for text in [SECTIONS.into(), format!("\u{feff}{}", SECTIONS.replace('\n', " \r\n"))] {
        let (mut game, warnings) = load(&text);
        let no_sign = "6:1: this line has no `=`; write `KeyA = command`";
        assert_eq!(warnings, [no_sign, "7:8: unknown command `jupm`; did you mean `jump`?"]);
        let calls = game.tick(&[down("A"), down("B"), down("Joy.Button3"), down("Mouse.Left")]);
        assert_eq!(calls, r#"Say("a; b") Press, Jump Press, Fire(1) Tick"#);
        assert_eq!(game.console.keybindings().to_string(), text);
    }
}

#[test]
fn saving_changes_only_what_was_rebound() {
    for (binding, old, new) in [
        (("A", "jump"), "\"say \\\"a; b\\\"\" ;", "\"jump\" ;"),
        (("Up", "say 100%"), "KeyUP=", "KeyUP=\"say 100%\""),
        (("Mouse.Left", ""), " fire 1 | unfire", " \"\""),
        (("1", "jump"), "misspelt\n", "misspelt\nKeyNumRow1 = \"jump\"\n"),
        (("Joy.Hat0.Up", "jump"), "= jump\n", "= jump\nPOV0North = \"jump\"\n"),
        (("MouseYPos", "turn"), "= jump\n", "= jump\n\n[MouseAxes]\nYPos = \"turn\"\n"),
    ] {
        assert_eq!(after(SECTIONS, &[binding]), SECTIONS.replacen(old, new, 1));
    }
    let plain = after("# Mine\r\nkeyA = jump", &[("A", "boost"), ("Mouse.Left", "say #1")]);
    assert_eq!(plain, "# Mine\r\nkeyA = boost\r\nMouseLeft = \"say #1\"\r\n");
}

#[test]
fn the_last_line_for_a_control_holds() {
    let text = "[MouseAxes]\nMouseXPos = jump\nXPos = turn\nXPos =\n";
    assert_eq!(load(text).1, ["2:1: line 3 binds `Mouse.Move.Right` again"]);
    assert_eq!(Keybindings::parse(&after(text, &[("XPos", "")])).unwrap().entries(), []);
}

#[test]
fn every_control_is_saved_under_a_name_that_loads() {
    let letters = "=;'\"#[z".chars().filter_map(Control::letter);
    for control in Control::all().filter(|c| !matches!(c, Control::Joy(9..))).chain(letters) {
        for form in ["", "[Keys]\n"] {
            let saved =
                Keybindings::parse(&after(form, &[(&control.to_string(), "jump")])).unwrap();
            assert_eq!(saved.entries()[0].control, Ok(Binding::from(control)), "{saved}");
        }
    }
}

#[test]
fn old_names_are_read() {
    let text =
        "[KeyBinder]\nKeyLMENU=a\nKey7=a\nKeyPGUP=a\nMouseButton4=a\nJoyButton4=a\nJoyPOV1West=a";
    let file = Keybindings::parse(text).unwrap();
    let names: Vec<_> =
        file.entries().into_iter().map(|e| e.control.unwrap().to_string()).collect();
    assert_eq!(names, ["AltLeft", "7", "PageUp", "Mouse.Forward", "Joy.Button4", "Joy.Hat0.Left"]);
}

#[test]
fn files_go_to_disk_and_name_themselves_in_warnings() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/keybindings.ini");
    Keybindings::parse(SECTIONS).unwrap().save(&path).unwrap();
    let mut game = Game::new(&[]);
    let warnings = game.console.load(&mut game.input, Keybindings::load(&path).unwrap()).unwrap();
    assert!(warnings[0].to_string().contains("keybindings.ini:6:1: "));
    assert!(Keybindings::parse(&"\n".repeat(10_001)).unwrap_err().message().contains("limit"));
    assert!(Keybindings::parse("; Mine\rKeyA=jump").unwrap_err().message().contains("CR alone"));
}

/// Loads any file, presses all that it binds, types `said`, and tells whether that can be bound.
/// It is then saved as it was bound, and the file's other controls are as they were.
pub fn binds(text: &str, control: &str, said: &str) -> bool {
    let Ok(file) = Keybindings::parse(text) else { return false };
    assert_eq!(file.to_string(), text);
    let bound = |file: &Keybindings| {
        let entries = file.entries().into_iter();
        Vec::from_iter(entries.filter_map(|e| Some((e.control.ok()?, e.text.to_owned()))))
    };
    let (mut game, _) = load(text);
    let mut calls = String::new();
    for (binding, _) in bound(&file) {
        calls += &game.tick(&Vec::from_iter(binding.controls().map(Event::down)));
        calls += &game.tick(&Vec::from_iter(binding.controls().map(Event::up)));
    }
    assert!(!calls.contains("Turn NaN"), "{calls}");
    assert_eq!(game.tick(&[]) + &game.tick(&[]), "");

    let accepted = game.console.bind(&mut game.input, control, said).is_ok();
    let saved = Keybindings::parse(&game.console.keybindings().to_string()).unwrap();
    assert_eq!(bound(&saved), bound(game.console.keybindings()), "{saved}");
    if let (true, Ok(control)) = (accepted, control.parse::<Binding>()) {
        let split = |file| bound(file).into_iter().partition::<Vec<_>, _>(|e| e.0 == control);
        let ((own, others), (_, before)) = (split(&saved), split(&file));
        assert_eq!(own.first().map_or("", |entry| &entry.1), said.trim(), "{saved}");
        assert_eq!(others, before, "{saved}");
    }
    *game.console.line_mut() = said.into();
    game.console.complete();
    game.enter(said);
    accepted
}

#[test]
fn damaged_files_load_and_any_text_is_saved_as_it_was_bound() {
    let mut random = fastrand::Rng::with_seed(7);
    let marks: Vec<char> = "\"\\'{}[]=;#%/| \n\r7é".chars().collect();
    let mut bound = 0;
    for _ in 0..400 {
        let mut text: Vec<char> = SECTIONS.chars().collect();
        let mut mark = || marks[random.usize(..marks.len())];
        let (said, damage) =
            (format!("say a{}{}{}", mark(), mark(), mark()), [mark(), mark(), mark()]);
        damage.into_iter().for_each(|mark| text.insert(random.usize(..text.len()), mark));
        bound += usize::from(binds(&String::from_iter(text), "A", &said));
    }
    assert!(bound > 100, "{bound}");
}

#[test]
fn a_name_is_read_by_its_section() {
    let text = "Left=a\nButton03=a\n[keys]\nLeft=a\nRight=a\n[MouseButtons]\nRight=a\nButton3=a";
    let file = Keybindings::parse(text).unwrap();
    let names: Vec<_> =
        file.entries().into_iter().map(|e| e.control.unwrap().to_string()).collect();
    assert_eq!(names, ["Mouse.Left", "Joy.Button3", "Left", "Right", "Mouse.Right", "Mouse.Back"]);
}

#[test]
fn quotes_inside_the_outer_pair_need_no_escape() {
    let (mut game, warnings) = load(r#"KeyA = "say "a | b"" ; greets"#);
    assert_eq!((&*game.tick(&[down("A")]), warnings), (r#"Say("a | b") Press"#, vec![]));
}

#[test]
fn saved_text_does_not_run_into_a_comment() {
    assert_eq!(after("KeyA=//mine", &[("A", "say a/")]), r#"KeyA="say a/"//mine"#);
}

#[test]
fn only_the_first_unknown_names_get_a_suggestion() {
    let (mut game, warnings) = load(&("Ctrl+Spcae = jump\n".repeat(9000) + "Ctrl+'+' = jump"));
    let hinted = warnings.iter().take_while(|warning| warning.contains("did you mean `Space`"));
    assert_eq!((hinted.count(), warnings.len()), (20, 9000));
    assert_eq!(warnings[8999], "9000:1: unknown control `Ctrl+Spcae`");
    assert_eq!(game.tick(&[down("ControlLeft"), down("Equal").types('+')]), "Jump Press");
}

#[test]
fn a_name_in_another_devices_section_can_be_rebound() {
    let file = "[MouseButtons]\n[JoyStickButtons_Pad]\nMouseLeft = jump";
    assert_eq!(after(file, &[("Mouse.Left", "boost")]), file.replace("jump", "\"boost\""));
}
