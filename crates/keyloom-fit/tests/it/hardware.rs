//! Device files.

use keyloom::{Button, Map, PadButton};
use keyloom_fit::{Hardware, fit};

const FILE: &str = r#"name = "Grip"
controls = [
  "Pad.Dpad",
  { control = "Pad.South", roles = ["wave"], class = "game", effort = 9, finger = "thumb" },
  "Pad.East",
]
near = [["Pad.South", "Pad.East"]]
shift = ["Pad.East"]
"#;

#[test]
fn a_file_reads_the_same_however_it_was_typed() {
    let clean = Hardware::from_toml(FILE).unwrap();
    let typed =
        FILE.replace('\n', "\r\n").replace("Pad.East", " pad.EAST ").replace("near", "Near");
    assert_eq!(Hardware::from_toml(&format!("\u{feff}{typed}")).unwrap(), clean);
}

#[test]
fn faults_have_a_place_and_a_cause() {
    for (text, line, cause) in [
        ("name = 'x'\ncontrols = ['Pad.Sout']", Some(2), "did you mean `Pad.South`"),
        ("control = ['A']", Some(1), "did you mean `controls`"),
        ("name = 'x'", None, "needs controls"),
        ("controls = ['A',\n'a']", Some(2), "listed twice"),
        ("controls = ['Ctrl+A']", Some(1), "no modifiers"),
        ("controls = ['Pad.Confirm']", Some(1), "such as `Pad.South`"),
        ("controls = ['A']\nshift = ['B']", Some(2), "not among"),
        ("controls = ['A', 'B']\nnear = ['A', 'B']", Some(2), "rows of neighbours"),
        ("controls = [{ control = 'A', effort = -1 }]", Some(1), "from 0 to 100"),
    ] {
        let error = Hardware::from_toml(text).unwrap_err();
        assert!(error.line() == line && error.message().contains(cause), "{error}");
    }
    assert!(Hardware::builtin("gameboy").unwrap_err().message().contains("four-button"));
}

#[test]
fn a_device_says_which_control_it_prefers_for_a_role() {
    let map = Map::from_toml("[context.game.actions]\nx = { role = 'wave' }").unwrap();
    let text = "controls = ['Pad.South', { control = 'Pad.North', roles = 'Wave' }]";
    let fit = fit(&map, &Hardware::from_toml(text).unwrap());
    assert_eq!(fit.bindings(map.find("game.x").unwrap())[0].to_string(), "Pad.North");
}

#[test]
fn a_device_can_be_built_from_what_a_driver_reports() {
    let mut map = Map::new();
    let jump: Button = map.add("game.jump", ["Space"]).unwrap();
    let pad = Hardware::new("Pedal", [keyloom::Control::from(PadButton::West)]).unwrap();
    assert_eq!(fit(&map, &pad).bindings(jump)[0].to_string(), "Pad.West");

    // A driver reports a d-pad as four buttons.
    let walk: keyloom::Vector = map.add("game.walk", ["W/A/S/D"]).unwrap();
    let has = |control: &keyloom::Control| {
        control.plane() == Some(keyloom::Plane::Dpad) || *control == PadButton::South.into()
    };
    let pad = Hardware::new("Tiny", keyloom::Control::all().filter(has)).unwrap();
    assert_eq!(fit(&map, &pad).bindings(walk)[0].to_string(), "Pad.Dpad");
}

#[test]
fn mutated_files_never_panic() {
    let mut rng = fastrand::Rng::with_seed(1);
    let map = crate::samples::game(&mut rng, 3);
    let mut read = 0;
    for _ in 0..1500 {
        let mut text = Vec::from_iter(FILE.chars());
        for _ in 0..rng.usize(1..3) {
            let (at, new) = (
                rng.usize(..text.len()),
                rng.choice("[]{}\"'=,.\n/_-09é\0".chars().collect::<Vec<_>>()),
            );
            text.splice(at..at + rng.usize(..2), new.filter(|_| rng.bool()));
        }
        if let Ok(hardware) = Hardware::from_toml(&String::from_iter(text)) {
            read += 1;
            if read % 20 == 0 {
                crate::reach::prove(&map, &fit(&map, &hardware));
            }
        }
    }
    assert!((100..1400).contains(&read));
}
