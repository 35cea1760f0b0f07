use keyloom::{
    Control, Device, Event, Key, Layout, Mapper, PadButton, PadFamily, PadInfo, Plane, Prompts,
    Time,
};

fn shown(layout: &Layout, binding: &str) -> (String, String) {
    let prompt = layout.prompt(&binding.parse().unwrap());
    let glyphs: Vec<_> = prompt.pieces.iter().filter_map(|piece| piece.glyph.clone()).collect();
    (prompt.text, glyphs.join(" "))
}

#[test]
fn bindings_read_as_players_say_them() {
    let xbox = Layout::new([], PadFamily::Xbox);
    for (binding, text, glyphs) in [
        ("Ctrl+'s'", "Ctrl+S", "key/ctrl key/s"),
        ("E hold", "Hold E", "key/e"),
        ("E tap", "E", "key/e"),
        ("ShiftLeft double", "Double-tap Left Shift", "key/shift-left"),
        ("J&K", "J+K", "key/j key/k"),
        ("_/A/S/D", "–/A/S/D", "key/a key/s key/d"),
        ("BracketLeft/F11", "[/F11", "key/bracket-left key/f11"),
        ("Numpad1", "Numpad 1", "key/numpad-1"),
        ("Mouse.Right", "Right Click", "mouse/right"),
        ("Mouse.Wheel.Up", "Wheel Up", "mouse/wheel-up"),
        ("Mouse.Move scale=2", "Mouse", "mouse/move"),
        ("Mouse.Move.X", "Mouse X", "mouse/move-x"),
        ("Pad.LeftShoulder+Pad.Dpad.Up", "LB+D-pad Up", "xbox/left-shoulder xbox/dpad-up"),
        ("Pad.LeftStick", "Left Stick", "xbox/left-stick"),
        ("Joy.Axis2.Neg", "Axis 2 -", "joy/axis-2-neg"),
    ] {
        assert_eq!(shown(&xbox, binding), (text.into(), glyphs.into()));
    }
}

#[test]
fn confirm_follows_the_pads_convention() {
    for (family, text, glyph) in [
        (PadFamily::Xbox, "A", "xbox/south"),
        (PadFamily::PlayStation, "Cross", "playstation/south"),
        (PadFamily::Switch, "A", "switch/east"),
        (PadFamily::Generic, "South", "pad/south"),
    ] {
        assert_eq!(shown(&Layout::new([], family), "Pad.Confirm"), (text.into(), glyph.into()));
    }
}

#[test]
fn one_key_reveals_the_layout() {
    for (seen, text) in [
        ((Key::Q, 'a'), "Z/Q/Y/1"),
        ((Key::Digit2, 'é'), "Z/Q/Y/1"),
        ((Key::Z, 'y'), "W/A/Z/1"),
        ((Key::S, 'o'), ",/A/F/1"),
        ((Key::W, 'ц'), "W/A/Y/1"),
        ((Key::E, 'e'), "W/A/Y/1"),
        ((Key::A, 'ß'), "W/ß/Y/1"),
    ] {
        assert_eq!(shown(&Layout::new([seen], PadFamily::Generic), "W/A/Y/1").0, text);
    }
    assert_eq!(shown(&Layout::new([(Key::Q, 'a')], PadFamily::Generic), "'w'").0, "W");
}

#[test]
fn every_control_has_a_glyph_that_is_safe_as_a_file_name() {
    let layout = Layout::new([(Key::Semicolon, 'ö')], PadFamily::Switch);
    for control in Control::all() {
        let glyph = layout.piece(control).glyph.unwrap();
        assert!(glyph.bytes().all(|b| matches!(b, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'/')));
        assert_eq!(glyph.matches('/').count(), 1, "{glyph}");
    }
}

#[test]
fn prompts_follow_the_device_that_is_really_used_and_any_rebinding() {
    let mut input = Mapper::new(crate::profiles::defaults());
    let (walk, mut prompts) = (input.map().find("game.move").unwrap(), Prompts::new());
    let mut after = |input: &mut Mapper, event| {
        input.send(Time::ZERO, event);
        prompts.get(input, walk).map(|prompt| prompt.text.clone()).unwrap_or_default()
    };
    let info = PadInfo { family: PadFamily::PlayStation, ..PadInfo::default() };
    assert_eq!(after(&mut input, Event::down(Key::B)), "W/A/S/D");
    assert_eq!(after(&mut input, Event::plug(Device::pad(1), info)), "W/A/S/D");
    assert_eq!(after(&mut input, Event::set(Plane::LeftStick, 0.1, 0.2)), "W/A/S/D");
    assert_eq!(after(&mut input, Event::layout(Key::A, 'q')), "Z/Q/S/D");
    assert_eq!(after(&mut input, Event::down(PadButton::North)), "Left Stick");
    input.bind(walk, crate::profiles::list("Joy.Hat0, Pad.Dpad")).unwrap();
    assert_eq!(after(&mut input, Event::moved(Plane::Mouse, 1.0, 0.0)), "D-pad");
    assert_eq!(after(&mut input, Event::down(Key::C)), "");
}

#[test]
fn one_press_of_any_key_that_azerty_moves_gives_z_for_the_w_position() {
    for (us, typed) in "qwazm;,./1234567890".chars().zip("azqw,m;:!&é\"'(-è_çà".chars()) {
        let mut input = Mapper::new(crate::profiles::defaults());
        input.send(Time::ZERO, Event::down(Key::E).types('e'));
        input.send(Time::ZERO, Event::down(Key::from_us_letter(us).unwrap()).types(typed));
        let walk = input.map().find("game.move").unwrap();
        assert_eq!(input.prompt(walk).unwrap().text, "Z/Q/S/D", "{us}");
    }
}
