use crate::{accounted, bindings, fuzz, import, notes};

const PROJECT: &str = include_str!("../samples/project.godot");

fn project(version: u8, events: &str) -> String {
    format!("config_version={version}\n[input]\nact={{\"deadzone\": 0.5, \"events\": [{events}]}}")
}

fn one(version: u8, class: &str, fields: &str) -> String {
    let text = project(version, &format!("Object(InputEvent{class},{fields})"));
    bindings(&import(&text).map, "game.act")
}

#[test]
fn a_project_becomes_buttons() {
    let import = import(PROJECT);
    let map = &import.map;
    assert_eq!(bindings(map, "game.move_left"), "A, Pad.LeftStick.Left threshold=0.2");
    assert_eq!(bindings(map, "game.jump"), "Space, Pad.South");
    assert_eq!(bindings(map, "game.Gr__e_sagen"), "Ctrl+'g'");
    assert_eq!(map[map.find("game.Gr__e_sagen").unwrap()].title(), "Grüße sagen");
    assert_eq!(bindings(map, "game.unused"), "");
    assert_eq!(bindings(map, "ui.ui_accept"), "Enter");
    assert_eq!(map[map.find("ui.ui_accept").unwrap()].role.as_deref(), Some("accept"));
    assert_eq!((map.actions().len(), import.carried, accounted(&import)), (6, 7, 9));
    assert_eq!(
        notes(&import),
        [
            "line 24: game.jump: left out `Pad.South` of device 1: \
             a map is for one player; seat each player with a mapper",
            "line 25: game.jump: left out an `InputEventScreenTouch`: Keyloom has no such input",
            "line 38: ui.ui_accept: `Enter` has Godot 3's code, which 4 ignores",
        ]
    );
}

#[test]
fn numbers_mean_what_their_version_says() {
    for (class, fields, three, four) in [
        ("JoypadButton", r#""button_index":4"#, "Pad.LeftShoulder", "Pad.Select"),
        ("JoypadButton", r#""button_index":11"#, "Pad.Start", "Pad.Dpad.Up"),
        ("JoypadButton", r#""button_index":20"#, "Pad.Paddle3", "Pad.Touchpad"),
        ("JoypadMotion", r#""axis":5,"axis_value":1.0"#, "", "Pad.RightTrigger"),
        ("JoypadMotion", r#""axis":6,"axis_value":1.0"#, "Pad.LeftTrigger", ""),
        ("JoypadMotion", r#""axis":3,"axis_value":-1"#, "Pad.RightStick.Up", "Pad.RightStick.Up"),
        ("MouseButton", r#""button_index":5"#, "Mouse.Wheel.Down", "Mouse.Wheel.Down"),
    ] {
        assert_eq!([one(4, class, fields), one(5, class, fields)], [three, four], "{fields}");
    }
}

#[test]
fn keys_go_by_letter_or_position() {
    for (version, fields, binding) in [
        (4, r#""scancode":90,"physical_scancode":87"#, "'z'"),
        (4, r#""scancode":0,"physical_scancode":87"#, "W"),
        (4, r#""scancode":16777262"#, "ContextMenu"),
        (4, r#""scancode":83,"meta":true,"command":true"#, "Ctrl+'s'"),
        (5, r#""keycode":4194370"#, "ContextMenu"),
        (5, r#""keycode":4194343"#, "F12"),
        (5, r#""keycode":4194447"#, "Numpad9"),
        (5, r#""keycode":4194382"#, "AudioVolumeUp"),
        (5, r#""keycode":49"#, "1"),
        (5, r#""keycode":44,"alt_pressed":true"#, "Alt+','"),
        (5, r#""key_label":81"#, "'q'"),
        (5, r#""keycode":83,"command_or_control_autoremap":true"#, "Ctrl+'s'"),
        (5, r#""physical_keycode":4194325,"location":2,"shift_pressed":true"#, "ShiftRight"),
        (5, r#""keycode":196"#, ""),
    ] {
        assert_eq!(one(version, "Key", fields), binding, "{fields}");
    }
}

#[test]
fn godot_3_0_lists_bare_events() {
    let text = "config_version=3\n[input]\nup=[ Object(InputEventKey,\"scancode\":16777232)\n ]";
    assert_eq!(bindings(&import(text).map, "game.up"), "Up");
}

#[test]
fn names_that_collide_are_numbered() {
    let map = import("[input]\n\"a b\"=[]\n\"a+b\"=[]\na_b_2=[]\n\"\"=[]").map;
    let names: Vec<_> = map.actions().map(|(_, action)| action.name.as_str()).collect();
    assert_eq!(names, ["a_b", "a_b_2", "a_b_2_2", "_"]);
}

#[test]
fn bindings_past_the_limit_are_noted() {
    let key = |code| format!("Object(InputEventKey,\"keycode\":{code}),");
    let import = import(&project(5, &(33..=126).map(key).collect::<String>()));
    assert_eq!(accounted(&import), 94);
    assert!(notes(&import)[0].ends_with("an action has at most 64 bindings"));
}

#[test]
fn a_windows_copy_is_the_same() {
    assert_eq!(import(&format!("\u{feff}{}", PROJECT.replace('\n', " \r\n"))), import(PROJECT));
}

#[test]
fn broken_files_are_refused_with_their_place() {
    let deep = format!("[input]\na={}", "[".repeat(100_000));
    for (text, line, cause) in [
        ("[input]\na={\n\"events\": [\n}\n", 3, "no `]`"),
        ("[input]\n\na=\"x", 3, "no closing quote"),
        ("[input]\njump\n", 2, "name=value"),
        ("config_version=9\n", 1, "not Godot 3's or Godot 4's"),
        (&deep, 2, "limit of 64 levels"),
    ] {
        let error = keyloom_formats::import(text).unwrap_err();
        assert!(error.line() == Some(line) && error.message().contains(cause), "{error}");
    }
    let huge = format!("[input]{}", " ".repeat(keyloom_formats::MAX_BYTES));
    assert!(keyloom_formats::import(&huge).unwrap_err().message().contains("16 MiB"));
}

#[test]
fn damaged_files_never_give_a_broken_map() {
    fuzz(PROJECT);
}

#[test]
fn a_dpad_number_left_over_from_godot_3_is_noted() {
    let noted = |version, name| {
        let text = project(version, r#"Object(InputEventJoypadButton,"button_index":14)"#);
        notes(&import(&text.replace("act=", name))).concat()
    };
    let note = "`Pad.Dpad.Right` is what Godot 4 reads; in 3 that number was `Pad.Dpad.Left`";
    assert_eq!(noted(5, "move_left_p1="), format!("line 3: game.move_left_p1: {note}"));
    assert_eq!([noted(4, "move_left="), noted(5, "left_paddle_right=")], ["", ""]);
}

#[test]
fn a_second_players_pad_is_not_kept_in_silence() {
    let import =
        import(&project(5, r#"Object(InputEventJoypadButton,"device":1,"button_index":0)"#));
    assert_eq!(bindings(&import.map, "game.act"), "Pad.South");
    assert!(notes(&import)[0].starts_with("events for device 1 alone now take any pad"));
}
