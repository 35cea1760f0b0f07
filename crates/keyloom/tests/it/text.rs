//! Controls, bindings and maps as text.

use keyloom::map::{Action, Context, Kind};
use keyloom::{Binding, Control, Key, Map};

#[test]
fn every_control_reads_back_from_its_name_in_any_case() {
    let letters = ('!'..='~').filter_map(Control::letter);
    for control in Control::all().chain(letters) {
        for name in [
            control.to_string(),
            control.to_string().to_uppercase(),
            control.to_string().to_lowercase(),
        ] {
            assert_eq!(name.parse(), Ok(control));
            assert_eq!(
                format!("Joy.Button9+{name}").parse::<Binding>().unwrap().source,
                control.into()
            );
        }
    }
    assert!(Key::ALL.iter().all(|&key| Key::from_usage(key.usage()) == Some(key)));
    assert_eq!(
        [Key::A, Key::Space, Key::F12, Key::ArrowUp, Key::MetaRight].map(Key::usage),
        [4, 44, 69, 82, 231]
    );
}

#[test]
fn bindings_print_in_one_form() {
    for (typed, printed) in [
        (" shift + CTRL + keys ", "Ctrl+Shift+S"),
        ("Ctrl+'+'", "Ctrl+'+'"),
        ("'/'/'&'", "'/'/'&'"),
        ("Digit1 & ArrowUp WINDOW = 0.08S", "1&Up window=80ms"),
        ("escape hold=1000ms", "Esc hold=1s"),
        ("Pad.Dpad.Up / Pad.Dpad.Left / Pad.Dpad.Down / Pad.Dpad.Right", "Pad.Dpad"),
        ("pad.leftstick.y scale=2/2 deadzone=.2/0", "Pad.LeftStick.Y deadzone=0.2/0 scale=2"),
        ("W/_/S/_ socd=Last/neutral", "W/_/S/_ socd=last/neutral"),
        ("joy.axis3.x", "Joy.Axis3"),
        ("Pad.RightStick flick", "Pad.RightStick flick=100ms"),
    ] {
        let binding: Binding = typed.parse().unwrap();
        (0..=typed.len()).for_each(|cut| crate::any_text::words(&typed[..cut]));
        assert_eq!((binding.to_string().as_str(), printed.parse()), (printed, Ok(binding)));
    }
    assert_eq!(Binding::parse_list("J, ',' hold ,Pad.South").unwrap().len(), 3);
}

#[test]
fn a_bad_action_is_refused_at_the_word_that_is_wrong() {
    for (action, word, cause) in [
        (r#""Mouse.Wheel.Up hold""#, "hold", "could never start"),
        (r#"{ kind = "axis", bind = "Mouse.Wheel.Y" }"#, "Mouse.Wheel.Y", "motion"),
        (r#""Mouse.Wheel.Up+J""#, "x", "needs the wheel to be held"),
        (r#""A/D""#, "A/D", "axis"),
        (r#""Ctrl+Ctrl""#, "x", "twice"),
        (r#""J K""#, "K", "second control"),
        (r#""J, K""#, ",", "list bindings"),
        (r#""Ctrl+""#, "x", "missing"),
        (r#""'é'""#, "'é'", "not an ASCII character"),
        (r#""-""#, "-", "write `Minus`"),
        (r#""J hlod""#, "hlod", "did you mean `hold`"),
        (r#""J hold 2s""#, "2s", "needs `=`"),
        (r#""J long""#, "long", "one of: hold, tap"),
        (r#""Ctrl-S""#, "Ctrl-S", "did you mean `Ctrl+S`"),
        (r#""south""#, "south", "did you mean `Pad.South`"),
        (r#""Pad.A""#, "Pad.A", "by position"),
        (r#"{ kind = "axis", bind = "A/D scale=0/1" }"#, "scale", "could never move"),
        (r#""J hold tap""#, "tap", "second way to start"),
        (r#""J tap=0ms""#, "tap", "could never start"),
        (r#""J hold=2h""#, "2h", "400ms"),
        (r#""J threshold=0.3""#, "threshold", "sticks and triggers"),
        (r#""Pad.LeftTrigger deadzone=0.3""#, "deadzone", "a button has `threshold`"),
        (r#""Joy.Button128""#, "Joy.Button128", "unknown control"),
        (r#"{ kind = "vector", bind = "Pad.LeftStick deadzone=0.95" }"#, "deadzone", "no travel"),
        (r#"{ kind = "vector", bind = "Pad.LeftStick scale=nan" }"#, "nan", "not a number"),
        (r#"{ kind = "motion", bind = "Mouse.Move curve=2" }"#, "curve", "reports distances"),
        (r#"{ kind = "vector", toggle = true }"#, "toggle", "is for a button"),
        (r#"{ kind = "vektor" }"#, "vektor", "button, axis, vector, motion"),
        (r#"{ repeat = "1s/0ms" }"#, "repeat", "1ms or more"),
        (r#"{ resume = "maybe" }"#, "maybe", "true or false"),
        (r#"{ with = "y" }"#, "y", "unknown action"),
        ("7", "7", "text in quotes"),
    ] {
        let line = format!("x = {action}");
        let error = Map::from_toml(&format!("[context.game.actions]\n{line}\n")).unwrap_err();
        let at: String = line.chars().skip(error.column().unwrap() - 1).collect();
        assert!(
            error.line() == Some(2) && at.starts_with(word) && error.message().contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_bad_map_is_refused_on_its_line() {
    for (text, line, cause) in [
        ("jump = 'Space'", 1, "[context.game.actions]"),
        ("[context.game]\njump = 'Space'", 2, "under `[context.game.actions]`"),
        ("format = 2", 1, "format 1"),
        ("[context.game]\nprority = 1", 2, "did you mean `priority`"),
        ("[context.game.action]\njump = 'Space'", 1, "did you mean `actions`"),
        ("[context.game.actions]\n'two words' = 'Space'", 2, "is not a name"),
        ("[context.game.actions]\njump = 'J'\njump = 'K'", 3, "duplicate"),
        ("[context.game.actions.move]\nlabel = 'Move'\nbind = 'W/A/S/D'", 3, "vector"),
        ("[context.game.actions]\njump = [\n'J',\n'Kk',\n]", 4, "unknown control"),
    ] {
        let error = Map::from_toml(text).unwrap_err();
        assert!(error.line() == Some(line) && error.message().contains(cause), "{error}");
    }
}

#[test]
fn a_pasted_character_that_passes_for_another_is_named() {
    let map = |line| Map::from_toml(&format!("[context.game.actions]\n{line}\n")).unwrap_err();
    let profile =
        |line| keyloom::profile::Profile::from_toml(&format!("[keyboard.game]\n{line}\n"));
    for (line, cause) in [
        ("jump =\u{a0}'Space'", "a no-break space in place of a plain one (U+00A0)"),
        ("jump\u{3000}= 'Space'", "a typographic space"),
        ("\u{200b}jump = 'Space'", "an invisible character (U+200B)"),
        ("jump = 'Spa\u{200b}ce'", "an invisible character"),
        ("\u{feff}jump = 'Space'", "U+FEFF"),
        ("jump = “Space”", "a curly quote"),
        ("jump = [\"Space”, \"J\"]", "a curly quote"),
        ("jump = 'Ctrl+‘s’'", "a curly quote"),
        ("jump ＝ 'Space'", "a full-width character"),
    ] {
        for error in [map(line), profile(line).warnings().remove(0)] {
            assert!(error.message().contains(cause), "{error}");
        }
    }
    for line in ["jump = { label = 'Don’t', bind = 'Spcae' }", "jump = ['“a”' 'J'] # don’t"]
    {
        assert!(!map(line).message().contains("U+"), "{line}");
    }
}

#[test]
fn a_script_reads_alike_with_any_line_ending_and_is_refused_on_its_line() {
    let map = Map::from_toml("context.game.actions.jump = 'Space'").unwrap();
    for end in ["\n", "\r\n", "\r"] {
        let parse = |lines: &[&str]| keyloom::script::Script::parse(&lines.join(end), &map);
        let script = parse(&["# A jump", "0 down Space", ""]).unwrap();
        assert_eq!(script.report(&map).to_string(), "0 game.jump start\n");
        for (line, cause) in [
            ("down Space", "`16 down Space`"),
            ("0 press Space", "one of: down, up"),
            ("0 down Ctrl+S", "give each control a line"),
            ("0 read game.jump", "`read frame game.jump`"),
            ("0 toggled game.jump by 0 on pad1", "`by 2 on pad1`"),
        ] {
            let error = parse(&["", line]).unwrap_err();
            assert!(error.line() == Some(2) && error.message().contains(cause), "{error}");
        }
    }
}

#[test]
fn limits_are_refused_with_their_number() {
    let refusal = |text: String| Map::from_toml(&text).unwrap_err().message().to_owned();
    assert!(refusal(" ".repeat(Map::MAX_BYTES + 1)).contains("16 MiB"));
    assert!(
        refusal((0..=Map::MAX_CONTEXTS).map(|n| format!("[context.c{n}]\n")).collect())
            .contains("1024")
    );
    assert!(refusal(format!("context.a.actions.b = {:?}", vec!["J"; 65])).contains("64"));
    assert!(refusal(format!("a = {}", "[".repeat(100_000))).contains("recursion"));

    let mut map = Map::new();
    let context = map.add_context(Context::new("game")).unwrap();
    let mut added =
        (0..).map(|n| map.add_action(context, Action::new(&format!("a{n}"), Kind::Button)));
    assert_eq!(added.position(|added| added.is_err()), Some(Map::MAX_ACTIONS));
}

#[test]
fn an_error_keeps_a_files_escape_codes_off_the_terminal() {
    let error = Map::from_toml("[context.game.actions]\njump = \"\\u001b[2J\"").unwrap_err();
    assert!(error.message().contains('\u{1b}') && !error.to_string().contains('\u{1b}'));
}

#[test]
fn the_manuals_map_and_script_do_what_it_says() {
    let block = |page: &'static str, n: usize| {
        page.split("```").nth(2 * n + 1).unwrap().split_once('\n').unwrap().1
    };
    let map = Map::from_toml(block(include_str!("../../../../docs/maps.md"), 0)).unwrap();
    let page = include_str!("../../../../docs/scripts.md");
    let script = keyloom::script::Script::parse(block(page, 0), &map).unwrap();
    assert_eq!(script.report(&map).to_string(), block(page, 1));
}

#[test]
fn stray_spaces_make_no_difference_and_a_setting_in_two_cases_is_refused() {
    let read = |with: &str| {
        Map::from_toml(&format!("[context.game.actions]\njump = 'J'\nrun = {{ {with} }}"))
    };
    let map = read("with = ['jump']").unwrap();
    assert_eq!(read("with = [' jump ']").as_ref(), Ok(&map));
    assert_eq!(read("bind = 'J', Bind = 'K'").unwrap_err().message(), "`Bind` is given twice");

    let script = |options| {
        keyloom::script::Script::parse(&format!("0 options game.jump {options} resume"), &map)
    };
    for spaced in ["turbo = 50ms", "turbo= 50ms", "turbo =50ms"] {
        assert_eq!(script(spaced).unwrap(), script("turbo=50ms").unwrap(), "{spaced}");
    }
}
