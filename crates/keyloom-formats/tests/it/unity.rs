use crate::{accounted, bindings, fuzz, import, notes};
use keyloom::map::Kind;
use serde_json::{Value, json};

const ASSET: &str = include_str!("../samples/game.inputactions");

/// The bindings and notes of one action, which expects this type of control.
fn action(expects: &str, mut entries: Value) -> (String, String) {
    entries[0]["action"] = "A".into();
    let actions = json!([{ "name": "A", "type": "Value", "expectedControlType": expects }]);
    let asset = json!({ "maps": [{ "name": "M", "actions": actions, "bindings": entries }] });
    let import = import(&asset.to_string());
    assert_eq!(accounted(&import), entries.as_array().unwrap().len());
    (bindings(&import.map, "M.A"), notes(&import).join("\n"))
}

fn composite(path: &str, parts: &[(&str, &str)]) -> Value {
    let part = |p: &(&str, &str)| json!({ "name": p.0, "path": p.1, "isPartOfComposite": true });
    let head = json!({ "path": path, "isComposite": true });
    [head].into_iter().chain(parts.iter().map(part)).collect()
}

#[test]
fn an_asset_becomes_contexts() {
    let import = import(ASSET);
    let map = &import.map;
    let get = |name| &map[map.find(name).unwrap()];
    assert_eq!(
        bindings(map, "On_Foot.Move"),
        "W/A/S/D, Up/_/Down/_, Pad.LeftStick deadzone=0.2 outer=0.925"
    );
    assert_eq!(bindings(map, "On_Foot.Look"), "Mouse.Move scale=0.5/-0.5, Pad.RightStick scale=60");
    assert_eq!(bindings(map, "On_Foot.Zoom"), "Mouse.Wheel.Y, Equal/_/Minus/_ scale=60");
    assert_eq!(bindings(map, "On_Foot.Quick_Save"), "Ctrl+'s' hold=1500ms");
    assert_eq!(bindings(map, "UI.Submit"), "Enter, Pad.South");
    let kinds: Vec<_> = map.actions().map(|(_, action)| action.kind).collect();
    use Kind::*;
    assert_eq!(kinds, [Vector, Motion, Motion, Button, Button, Vector]);
    assert_eq!(get("On_Foot.Quick_Save").label.as_deref(), Some("Quick Save"));
    assert_eq!(get("UI.Submit").role.as_deref(), Some("accept"));
    assert!(get("UI.Point").hidden);
    assert_eq!((import.carried, accounted(&import)), (18, 22));
    let notes = notes(&import).join("\n");
    for named in ["`Grenade`", "the part `left`", "{LeftHand}/thumbstick", "<Mouse>/position"] {
        assert!(notes.contains(named), "{named} is not in:\n{notes}");
    }
}

#[test]
fn paths_name_controls() {
    for (expects, path, binding) in [
        ("Button", "<Keyboard>/numpadPlus", "NumpadAdd"),
        ("Button", "<KEYBOARD>/leftCtrl", "ControlLeft"),
        ("Button", "<Keyboard>/#(/)", "'/'"),
        ("Button", "<Keyboard>/anyKey", ""),
        ("Button", "<Mouse>/scroll/up", "Mouse.Wheel.Up"),
        ("Button", "<Gamepad>/dpad/x", "Pad.Dpad.Left, Pad.Dpad.Right"),
        ("Button", "<DualShockGamepad>/triangle", "Pad.North"),
        ("Button", "<SwitchProControllerHID>/a", "Pad.East"),
        ("Button", "<Joystick>/button3", "Joy.Button2"),
        ("Button", "<HID::USB Gamepad>/button2", "Joy.Button1"),
        ("Button", "<Gamepad>/{Submit}", "Pad.South"),
        ("Button", "<Keyboard>/{Back}", "Esc"),
        ("Button", "<Mouse>/{Back}", "Mouse.Back"),
        ("Axis", "<XInputController>/rightTrigger", "Pad.RightTrigger"),
        ("", "<Gamepad>/leftStick/y", "Pad.LeftStick.Y"),
    ] {
        let (bindings, notes) = action(expects, json!([{ "path": path }]));
        assert_eq!((bindings.as_str(), notes.is_empty()), (binding, !binding.is_empty()), "{path}");
    }
}

#[test]
fn interactions_become_triggers() {
    for (interactions, binding, note) in [
        ("Press(behavior=1)", "Pad.LeftTrigger release", ""),
        ("Press(pressPoint=0.8,behavior=2)", "Pad.LeftTrigger threshold=0.8", ""),
        ("Tap,Hold(duration=0)", "Pad.LeftTrigger tap, Pad.LeftTrigger hold", ""),
        ("MultiTap(tapDelay=0.1)", "Pad.LeftTrigger double=300ms", ""),
        ("MultiTap(tapCount=3)", "", "needs a combo"),
        ("SlowTap", "Pad.LeftTrigger hold=500ms", "became a hold"),
        ("Wiggle(times=2)", "Pad.LeftTrigger", "`Wiggle(times=2)` is left out"),
    ] {
        let entry = json!([{ "path": "<Gamepad>/leftTrigger", "interactions": interactions }]);
        let (bindings, notes) = action("Button", entry);
        assert_eq!(bindings, binding);
        assert!(notes.contains(note) && notes.is_empty() == note.is_empty(), "{notes}");
    }
}

#[test]
fn composites_join_their_parts() {
    let keys = [("negative", "<Keyboard>/a"), ("positive", "<Keyboard>/d")];
    let axis = composite("1DAxis(minValue=-2,maxValue=2,whichSideWins=1)", &keys);
    assert_eq!(action("Axis", axis).0, "A/D scale=2 socd=positive");

    let parts = [
        ("modifier1", "<Keyboard>/shift"),
        ("modifier2", "<Keyboard>/leftCtrl"),
        ("modifier2", "<Keyboard>/alt"),
        ("button", "<Keyboard>/z"),
    ];
    let chord = composite("ButtonWithTwoModifiers", &parts);
    assert_eq!(action("Button", chord).0, "Shift+ControlLeft+Z, Shift+Alt+Z");

    let stick = "<Gamepad>/leftStick/x";
    let mut halves = composite("2DVector(mode=2)", &[("left", stick), ("right", stick)]);
    halves[1]["processors"] = "Clamp(min=-1),Invert".into();
    halves[2]["processors"] = "Clamp(max=1)".into();
    let wanted = "_/Pad.LeftStick.Left/_/Pad.LeftStick.Right";
    assert_eq!(action("Vector2", halves), (wanted.into(), String::new()));
}

#[test]
fn a_chord_without_its_modifier_is_left_out() {
    let parts = [("modifier", "<Pen>/barrel1"), ("binding", "<Keyboard>/z")];
    let (bindings, notes) = action("Button", composite("OneModifier", &parts));
    assert_eq!(bindings, "");
    assert!(notes.contains("lacks the parts") && notes.contains("<Pen>/barrel1"), "{notes}");
}

#[test]
fn broken_files_are_refused_with_their_place() {
    let error = keyloom_formats::import("{\n\"maps\": [\n{\"name\": 3}]}").unwrap_err();
    assert_eq!((error.line(), error.column()), (Some(3), Some(10)));
    let other = keyloom_formats::import(r#"{"version": 1}"#).unwrap_err();
    assert!(other.message().contains("missing field `maps`"), "{other}");
    assert!(keyloom_formats::import(&format!("{{\"x\": {}", "[".repeat(100_000))).is_err());
}

#[test]
fn damaged_files_never_give_a_broken_map() {
    fuzz(ASSET);
}

#[test]
fn a_part_reads_the_half_that_its_processors_let_through() {
    for (processors, half, noted) in [
        ("Clamp(min=-1)", "Left", false),
        ("Invert,Clamp(min=0,max=1)", "Left", false),
        ("Clamp(min=0,max=1),Invert", "Right", false),
        ("Invert", "Left", true),
        ("", "Right", true),
    ] {
        let parts = [("negative", "<Gamepad>/leftStick/x"), ("positive", "<Gamepad>/start")];
        let mut axis = composite("1DAxis", &parts);
        axis[1]["processors"] = processors.into();
        let (bindings, notes) = action("Axis", axis);
        assert_eq!(bindings, format!("Pad.LeftStick.{half}/Pad.Start"), "{processors}");
        assert_eq!(notes.contains("half of its axis"), noted, "{processors}");
    }
}

#[test]
fn a_button_with_a_composite_keeps_its_directions() {
    let (a, d) = ("<Keyboard>/a", "<Keyboard>/d");
    for (path, parts, binding) in [
        ("1DAxis", &[("negative", a), ("positive", d)][..], "A/D"),
        ("2DVector", &[("left", a), ("right", d)], "_/A/_/D"),
        ("1DAxis", &[("positive", d)], "D"),
    ] {
        assert_eq!(action("Button", composite(path, parts)), (binding.into(), String::new()));
    }
}

#[test]
fn each_part_of_a_composite_that_is_left_out_is_named() {
    let parts = [("forward", "<Keyboard>/w"), ("up", "<Keyboard>/e")];
    let (_, notes) = action("Vector3", composite("3DVector", &parts));
    assert!(parts.iter().all(|(_, path)| notes.contains(path)), "{notes}");
}
