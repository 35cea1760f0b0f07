use crate::{Game, Order, down, up};
use keyloom::{Event, Key, Plane};
use keyloom_console::{Command, Console};

#[test]
fn typed_commands_run_once() {
    let mut game = Game::new(&[]);
    assert_eq!(
        game.enter("fire 2 | Overlay showGrid off 1.5"),
        "Fire(2) Typed, Grid(false, Some(1.5)) Typed"
    );
    assert_eq!(game.enter("boost"), "Boost Typed, Boost Release");
    assert_eq!(game.enter("scale 0.5 turn"), "");
    assert_eq!(game.tick(&[]), "Turn 0.50 0.50");
}

#[test]
fn bind_unbind_and_list() {
    let mut game = Game::new(&[]);
    assert_eq!(game.enter("bind left fire 1 | unfire"), "Left = fire 1 | unfire");
    assert_eq!(game.enter("BIND KeyGrave \"jump\""), "Backquote = jump");
    assert_eq!(game.enter("bindings"), "Left = fire 1 | unfire, Backquote = jump");
    assert_eq!(game.enter("bindings JUMP"), "Backquote = jump");
    assert_eq!(game.enter("unbind Left"), "Left is unbound");
    assert_eq!(game.tick(&[down("Left"), down("Backquote")]), "Jump Press");
    assert!(game.enter("help jump").ends_with("Leave the ground (OnPress)"));
}

#[test]
fn mistakes_are_refused_when_bound_with_a_suggestion() {
    let mut game = Game::new(&[("A", "jump")]);
    for (line, answer) in [
        ("bind A fire 1 | unfier", "unknown command `unfier`; did you mean `unfire`?"),
        ("bind A OnPres jump", "did you mean `OnPress`?"),
        ("bind A Overlay showGird on", "did you mean `Overlay showGrid`?"),
        ("bind A Overlay showGrid of", "must be `on` or `off`, not `of`"),
        ("bind A fire", "<weapon> is missing; the form is `fire <weapon>`"),
        ("bind A fire 256", "<weapon> must be a whole number from 0 to 255, not `256`"),
        ("bind A jump high", "`high` is one word too many"),
        ("bind A openConsole now", "takes no arguments"),
        ("bind A scale 0,5 turn", "not `0,5`"),
        ("bind A ButtonThreshold 2 jump", "at most 1"),
        ("bind A say \"open", "a quote is not closed"),
        ("bind A OnHold", "a command must follow"),
        ("bind A bind B jump", "`bind` must start a typed line"),
        ("bind Spcae jump", "did you mean `Space`?"),
        ("bind KeyGrvae jump", "did you mean `KeyGrave`?"),
        ("bind Pad.LeftStick turn", "name one key, button or half axis"),
        ("bind A", "the form is `bind <control> <command>`"),
        ("jump | jupm", "did you mean `jump`?"),
        ("help jupm", "did you mean `jump`?"),
    ] {
        let printed = game.enter(line);
        assert!(printed.contains(answer) && !printed.contains("Typed"), "{line}: {printed}");
    }
    assert_eq!(game.tick(&[down("A")]), "Jump Press");
}

#[test]
fn commands_need_a_free_name_and_named_arguments() {
    for usage in ["", "JUMP", "bind", "scale", "a|b", "wave <hand>"] {
        let commands = [Command::new("jump", || Order::Jump), Command::new(usage, || Order::Jump)];
        assert!(Console::new(commands).is_err(), "{usage}");
    }
}

#[test]
fn the_key_that_opens_it_is_not_typed() {
    let mut game = Game::new(&[("Backquote", "openConsole"), ("A", "boost")]);
    game.console.type_text(&game.input, "closed");
    let open = Event::down(Key::Backquote).types('²');
    assert_eq!(game.tick(&[down("A"), open, up("A"), down("A")]), "Boost Press, Boost Cancel");
    game.console.type_text(&game.input, "²²a\r");
    assert_eq!((game.console.is_open(), game.console.line()), (true, "a"));
    game.tick(&[up("Backquote"), open]);
    assert!(!game.console.is_open() && !game.input.is_typing());
}

#[test]
fn history_goes_back_and_returns_to_the_draft() {
    let mut game = Game::new(&[]);
    for line in ["jump", "fire 1", "fire 1", " "] {
        game.enter(line);
    }
    *game.console.line_mut() = "sa".into();
    let lines = [true, true, true, false, false, false].map(|older| {
        if older {
            game.console.recall_older()
        } else {
            game.console.recall_newer()
        }
        game.console.line().to_owned()
    });
    assert_eq!(lines, ["fire 1", "jump", "jump", "fire 1", "sa", "sa"]);
}

#[test]
fn completion_knows_what_can_come_next() {
    let mut game = Game::new(&[]);
    for (line, completed) in [
        ("JU", "jump "),
        ("fire 1|unf", "fire 1|unfire "),
        ("overlay ", "overlay showGrid "),
        ("overlay showgrid of", "overlay showgrid off "),
        ("keybind onh", "keybind OnHold "),
        ("bind pad.so", "bind Pad.South "),
        ("bind A scale -1 tu", "bind A scale -1 turn "),
        ("é", "é"),
        ("bi", "bind"),
    ] {
        *game.console.line_mut() = line.into();
        game.console.complete();
        assert_eq!(game.console.line(), completed);
    }
    assert_eq!(game.console.log().last(), Some("bind  bindings"));
}

#[test]
fn keybind_takes_the_next_key_button_or_half_axis() {
    let stick = |y| Event::set(Plane::RightStick, 0.0, y);
    let sweep = Event::moved(Plane::Mouse, -200.0, 0.0);
    for (press, release, name) in [
        (vec![down("J")], up("J"), "J"),
        (vec![down("AltLeft"), down("J"), up("AltLeft")], up("J"), "Alt+J"),
        (vec![down("Pad.Start")], up("Pad.Start"), "Pad.Start"),
        (vec![stick(-1.0)], stick(0.0), "Pad.RightStick.Down"),
        (vec![sweep], up("J"), "Mouse.Move.Left"),
    ] {
        let mut game = Game::new(&[]);
        game.input.push(game.now, down("Enter"));
        game.enter("keybind OnPress say hi | jump");
        assert!(game.tick(&[down("Enter"), up("Enter")]).is_empty() && game.console.is_waiting());
        assert_eq!(game.tick(&press) + &game.tick(&[release]), "", "{name} ran while being bound");
        assert_eq!(game.console.log().last(), Some(&*format!("{name} = OnPress say hi | jump")));
        assert_eq!(game.tick(&press), r#"Say("hi") Press, Jump Press"#);
    }
}

#[test]
fn the_key_that_keybind_takes_is_not_typed() {
    let mut game = Game::new(&[]);
    game.console.set_open(&mut game.input, true);
    game.enter("keybind jump");
    for events in [&[][..], &[down("J")], &[], &[up("J")]] {
        game.tick(events);
        game.console.type_text(&game.input, "j");
    }
    assert_eq!(game.console.line(), "j");
}

#[test]
fn a_keybind_that_ends_early_gives_the_mapper_back() {
    let endings: [fn(&mut Game); 3] = [
        |game| _ = game.tick(&[down("Esc")]),
        |game| (0..101).for_each(|_| _ = game.tick(&[])),
        |game| game.console.set_open(&mut game.input, false),
    ];
    for end in endings {
        let mut game = Game::new(&[]);
        game.console.set_open(&mut game.input, true);
        assert!(game.enter("keybind jupm").contains("did you mean") && !game.console.is_waiting());
        game.enter("keybind jump");
        game.enter("keybind boost");
        end(&mut game);
        assert!(!game.console.is_waiting() && !game.input.is_suspended());
        assert_eq!(game.enter("bindings"), "no bindings");
    }
}

#[test]
fn the_game_cannot_end_typing_under_an_open_console() {
    let mut game = Game::new(&[("A", "jump")]);
    game.console.set_open(&mut game.input, true);
    game.input.set_typing(false);
    assert_eq!(game.tick(&[]) + &game.tick(&[down("A")]), "");
}

#[test]
fn the_key_that_opens_it_is_not_typed_with_shift_either() {
    for (opener, key, typed) in [
        ("Backquote", "Backquote", "~"),
        ("Shift+Backquote", "Backquote", "~"),
        ("Shift+T", "T", "T"),
    ] {
        let mut game = Game::new(&[(opener, "openConsole")]);
        game.tick(&[down("ShiftLeft"), down(key)]);
        game.console.type_text(&game.input, &format!("{typed}{typed}a"));
        game.tick(&[up(key), up("ShiftLeft")]);
        game.console.type_text(&game.input, "t-");
        assert_eq!(game.console.line(), "at-", "{opener}");
    }
}

#[test]
fn it_names_its_key_and_says_when_it_has_lost_the_last() {
    let mut game = Game::new(&[("F1", "openConsole"), ("F2", "openConsole")]);
    assert_eq!(game.enter("unbind F1"), "F1 is unbound");
    let prompts = game.console.openers().map(|opener| game.input.prompt(opener).unwrap().text);
    assert_eq!(prompts.collect::<Vec<_>>(), ["F2"]);
    assert!(game.enter("bind F2 jump").starts_with("F2 = jump, Nothing opens the console now"));
}

#[test]
fn a_line_starts_with_a_sign_only_if_a_command_does() {
    let mut game = Game::new(&[("Backquote", "openConsole")]);
    game.console.add(Command::new("+jump", || Order::Jump)).unwrap();
    game.tick(&[down("ShiftLeft"), down("Backquote"), up("Backquote")]);
    game.console.type_text(&game.input, "~~+jump ~");
    assert_eq!(game.console.line(), "+jump ~");
}
