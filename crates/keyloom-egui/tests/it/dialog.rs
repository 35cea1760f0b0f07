use crate::game::{Game, MAP};
use egui::Role;
use egui_kittest::kittest::{NodeT, Queryable};
use keyloom::profile::Layer;
use keyloom::{
    Button, Device, Event, Key, Map, MouseButton, PadFamily, PadInfo, Plane, Profiles, Seats, Time,
};
use keyloom_egui::{ControlsDialog, PHRASES, set_translator};
use keyloom_fit::Hardware;
use std::sync::{Arc, Mutex};

fn opened() -> Game {
    let mut game = Game::new();
    game.press("F1");
    game
}

fn saved(game: &mut Game, layer: Layer) -> String {
    game.state().profiles[layer].to_toml().unwrap()
}

#[test]
fn a_keyboard_alone_searches_rebinds_removes_undoes_and_applies() {
    let mut game = opened();
    assert_eq!(game.focused(), "Jump: Space");
    game.press("Down");
    assert_eq!(game.focused(), "Crouch: C", "egui's own focus keys move nothing");

    // Enter is captured like any key, and does not also start another capture.
    game.press("Enter Enter");
    assert_eq!(game.focused(), "Crouch: Enter");
    game.press("Delete");
    assert!(!game.shows("Crouch: Enter"));
    game.press("ControlLeft+Z");
    assert!(game.shows("Crouch: Enter"));

    // W and A are text here, and not directions.
    game.press("ControlLeft+F W A L Enter");
    assert!(!game.shows("Jump: Space"));
    game.press("Enter I J K L");
    assert_eq!(game.focused(), "Walk: I/J/K/L");

    assert_eq!(game.bound("game.crouch"), "C, Pad.East", "nothing is applied yet");
    game.press("Tab");
    assert_eq!(game.focused(), "Undo");
    game.press("Right Right Right Right Enter");
    assert!(!game.is_open());
    assert_eq!(game.bound("game.walk"), "I/J/K/L, Pad.LeftStick");
    assert_eq!((game.state().applied, game.state().fired.len()), (1, 0));
    game.press("Enter C");
    assert_eq!(game.state().fired, ["game.crouch"]);
}

#[test]
fn a_pad_alone_swaps_tunes_searches_and_applies() {
    let mut game = Game::new();
    game.send([Event::plug(
        Device::pad(1),
        PadInfo { family: PadFamily::Xbox, ..PadInfo::default() },
    )]);
    game.press("Pad.Start");
    assert_eq!(game.focused(), "Jump: A");

    // The button that goes back everywhere else can be captured.
    game.press("Pad.South Pad.East");
    assert!(game.shows("B is in use") && game.shows("It is bound to Crouch."));
    game.press("Pad.South");
    assert!(game.shows("Jump: B") && game.shows("Crouch: A"));

    // The on-screen keyboard starts on Q. W finds Walk, and the rows whose bindings have a W.
    game.press("Pad.North Pad.Dpad.Right Pad.South Pad.East");
    assert!(!game.shows("Jump: B"));
    game.send([Event::set(Plane::LeftStick, 0.0, -1.0), Event::set(Plane::LeftStick, 0.0, 0.0)]);
    assert_eq!(game.focused(), "Walk: Left Stick");
    game.press("Pad.Dpad.Right Pad.Dpad.Right Pad.South");
    while game.focused() != "Dead zone" {
        assert_ne!(game.focused(), "Back", "the page has a dead zone");
        game.press("Pad.Dpad.Down");
    }
    game.press("Pad.Dpad.Right Pad.Dpad.Right Pad.Dpad.Down Pad.South");
    game.send([Event::set(Plane::LeftStick, 0.5, 0.75)]);
    assert!(game.shows("The stick is at 0.50, 0.75"));
    assert_eq!(game.focused(), "Try the stick", "trying it moves no cursor");

    game.press("Pad.East Pad.East Pad.East");
    assert!(game.shows("Apply your changes?"));
    game.press("Pad.South");
    assert!(!game.is_open() && game.state().fired.is_empty());
    assert_eq!(game.bound("game.jump"), "Space, Pad.East");
    assert!(saved(&mut game, Layer::Player).contains("deadzone = 0.17"));
}

#[test]
fn a_mouse_alone_adds_cancels_removes_and_applies() {
    let mut game = opened();
    game.click("Add to Jump: Keyboard and mouse");
    game.click("Cancel");
    assert!(game.is_open() && !game.shows("Jump: Left Click") && !game.shows("Cancel"));

    game.click("Add to Jump: Keyboard and mouse");
    game.0.hover_at(egui::pos2(500.0, 200.0));
    game.send([]);
    game.send([Event::withheld(MouseButton::Left), Event::up(MouseButton::Left)]);
    assert!(game.shows("Jump: Left Click") && !game.shows("Cancel"));
    game.click("Options for Jump");
    game.click("Remove Space");
    game.0.get_by_role_and_label(Role::CheckBox, "Toggle").click();
    game.send([]);
    game.click("Back");
    game.0.get_by_label("Crouch: East").click_secondary();
    game.send([]);

    game.click("Assists");
    let slider = game.0.get_by_role_and_label(Role::Slider, "Rumble").rect();
    game.0.drag_at(slider.center());
    game.0.drop_at(slider.left_center());
    game.send([]);
    game.click("Apply");

    assert_eq!(
        [game.bound("game.jump"), game.bound("game.crouch")],
        ["Mouse.Left, Pad.South", "C"]
    );
    assert!(saved(&mut game, Layer::Player).contains("toggle = true"));
    assert!(game.state().input.map().assists().rumble < 1.0);
    game.send([Event::down(MouseButton::Left)]);
    assert_eq!(game.state().fired, ["game.jump"]);
}

#[test]
fn a_screen_reader_can_work_it() {
    let mut game = opened();
    game.0.get_by_label("Walk: Left Stick").focus();
    game.send([]);
    game.press("Up");
    assert_eq!(game.focused(), "Crouch: East");
    game.0.get_by_role_and_label(Role::Tab, "Assists").click_accesskit();
    game.send([]);
    game.0.get_by_role_and_label(Role::Slider, "Tremor filter").increment_accesskit();
    game.send([]);
    game.0.get_by_label("Apply").click_accesskit();
    game.send([]);
    assert_eq!(game.state().input.map().assists().tremor, Time::from_millis(25));
}

#[test]
fn conflicts_show_in_place_until_they_are_settled() {
    let mut game = opened();
    game.press("Enter C Right Right");
    assert_eq!(game.focused(), "Keep both");
    game.press("Enter");
    assert!(game.shows("Jump. Shared with Crouch") && game.shows("Crouch. Shared with Jump"));
    game.click("Reset all");
    assert!(game.shows("Jump") && game.shows("Jump: Space"));

    game.click("Jump: Space");
    game.press("W");
    game.click("Replace");
    assert!(game.shows("Jump: W") && game.shows("Walk: –/A/S/D"));
    game.click("Options for Walk");
    game.click("Up: –");
    game.press("I Esc");
    assert!(game.shows("Walk: I/A/S/D"));
}

#[test]
fn a_required_action_cannot_be_stranded_and_the_reason_shows() {
    let mut game = opened();
    game.press("Down Down Down Delete");
    assert!(game.shows("Controls: F1"));
    game.0.get_by_label_contains("Nothing was changed: Controls is required");
}

#[test]
fn discarding_changes_nothing_and_the_closing_press_fires_nothing() {
    let mut game = opened();
    game.press("Enter J Esc Esc");
    assert!(game.is_open() && !game.shows("Apply your changes?"));
    game.press("Esc Right");
    game.send([Event::down(Key::Space)]);
    assert!(!game.is_open() && !game.state().input.is_suspended());
    assert_eq!(game.bound("game.jump"), "Space, Pad.South");
    assert_eq!((game.state().applied, game.state().fired.len()), (0, 0));
}

#[test]
fn a_whole_rebinding_within_one_frame_keeps_its_order() {
    let mut game = Game::new();
    let keys = [Key::F1, Key::ArrowDown, Key::Enter, Key::J, Key::Escape, Key::Enter];
    game.send(keys.into_iter().flat_map(|key| [Event::down(key), Event::up(key)]));
    assert_eq!(game.bound("game.crouch"), "J, Pad.East");
}

#[test]
fn a_capture_times_out() {
    let mut game = opened();
    game.press("Enter");
    assert!(game.shows("Cancel"));
    let input = &mut game.state().input;
    input.update(input.now() + Time::from_millis(5000));
    game.send([]);
    assert_eq!(game.focused(), "Jump: Space");
}

#[test]
fn keys_have_the_names_of_the_players_layout() {
    let mut game = Game::new();
    game.send([Event::down(Key::Q).types('a'), Event::up(Key::Q)]);
    game.press("F1");
    assert!(game.shows("Walk: Z/Q/S/D"));
}

#[test]
fn the_global_tab_binds_by_role_and_both_are_saved() {
    let folder = tempfile::tempdir().unwrap();
    let profiles = || Profiles::open_in(Map::from_toml(MAP).unwrap(), folder.path());
    let mut game = Game::with(profiles(), [1000.0, 760.0]);
    game.press("F1 Down Enter K PageDown");
    assert!(!game.shows("Crouch"), "it has no role");
    game.press("Enter J ControlLeft+S");

    let mut game = Game::with(profiles(), [1000.0, 760.0]);
    assert_eq!(
        [game.bound("game.jump"), game.bound("game.crouch")],
        ["J, Pad.South", "K, Pad.East"]
    );
    assert!(saved(&mut game, Layer::Global).contains("jump"));
    assert!(!saved(&mut game, Layer::Player).contains("jump"));
}

#[test]
fn a_save_that_fails_is_shown_and_the_change_still_holds() {
    let folder = tempfile::tempdir().unwrap();
    let blocked = folder.path().join("game");
    let mut game =
        Game::with(Profiles::open_in(Map::from_toml(MAP).unwrap(), &blocked), [1000.0, 760.0]);
    std::fs::write(&blocked, "a file where the folder should be").unwrap();
    // The search is for the binding that is then changed, so applying empties the list.
    game.press("F1 ControlLeft+F S P A Enter Enter J ControlLeft+S");
    game.0.get_by_label_contains("Your controls could not be saved");
    assert_eq!(game.bound("game.jump"), "J, Pad.South");

    std::fs::remove_file(&blocked).unwrap();
    game.click("Apply");
    assert!(std::fs::read_to_string(blocked.join("controls.toml")).unwrap().contains("jump"));
    game.press("J");
    assert_eq!(game.state().fired, ["game.jump"]);
}

#[test]
fn fitting_asks_first_and_can_be_undone() {
    let mut game = Game::new();
    game.state().dialog.set_hardware(Hardware::builtin("four-button").unwrap());
    game.press("F1");
    game.click("Fit to this device");
    assert!(game.shows("Fit to Four-button handheld"));
    game.click("Fit");
    assert!(game.shows("Walk: D-pad"));
    game.click("Undo");
    assert!(game.shows("Walk: Left Stick") && !game.shows("Walk: D-pad"));

    // A game that names no device gets a choice of them.
    let mut game = opened();
    game.click("Fit to this device");
    game.click("Fit to TV remote");
    game.click("Fit");
    game.click("Apply");
    assert_ne!(game.bound("game.walk"), "W/A/S/D, Pad.LeftStick");
}

fn fit_to(game: &mut Game, device: &str) {
    game.click("Fit to this device");
    game.click(&format!("Fit to {device}"));
}

#[test]
fn fitting_keeps_bindings_to_controls_that_the_device_lacks() {
    let mut game = opened();
    game.click("Crouch: East");
    game.press("Pad.RightShoulder");
    fit_to(&mut game, "Four-button handheld");
    game.click("Fit");
    game.click("Apply");
    assert_eq!(game.bound("game.walk"), "W/A/S/D, Pad.Dpad, Pad.LeftStick");
    assert_eq!(game.bound("game.crouch"), "C, Pad.East, Pad.RightShoulder");
    assert!(!saved(&mut game, Layer::Player).contains("jump"), "it has not moved");
}

#[test]
fn a_fit_that_leaves_actions_out_names_them_and_is_not_the_usual_answer() {
    let crowded = |required| {
        let spell =
            |n| format!("spell_{n} = {{ bind = \"Joy.Button{n}\", required = {required} }}\n");
        let map = Map::from_toml(&(MAP.to_owned() + &String::from_iter((0..30).map(spell))));
        let mut game = Game::with(Profiles::new(map.unwrap()), [1000.0, 760.0]);
        game.press("F1");
        fit_to(&mut game, "Four-button handheld");
        game.0.get_by_label_contains("These would have no control on it: ");
        assert_eq!(game.focused(), "Cancel");
        game
    };
    let mut game = crowded(false);
    game.click("Fit anyway");
    game.click("Apply");
    for n in 0..30 {
        assert!(game.bound(&format!("game.spell_{n}")).ends_with(&format!("Joy.Button{n}")));
    }

    let game = crowded(true);
    game.0.get_by_label_contains("It cannot be used, since the game needs: ");
    assert!(!game.shows("Fit anyway"));
}

#[test]
fn a_key_that_is_down_when_the_focus_returns_does_nothing() {
    let mut game = opened();
    game.send([Event::focus(false)]);
    // As X11 tells it: found down, and then a repeat that looks fresh.
    game.send([Event::focus(true), Event::withheld(Key::Enter), Event::down(Key::Enter)]);
    assert_eq!(game.focused(), "Jump: Space");
    game.send([Event::up(Key::Enter)]);
    game.0.run_steps(5);
    game.send([Event::withheld(Key::Enter)]);
    assert_eq!(game.focused(), "Cancel", "later, a withheld key is one that egui wanted");
}

#[test]
fn the_global_tab_says_where_this_game_overrides_it() {
    let mut game = opened();
    game.press("Enter J PageDown");
    assert!(game.shows("Jump. Changed under This game"));
}

#[test]
fn no_device_is_trapped_in_the_on_screen_keyboard() {
    let mut game = opened();
    game.press("Pad.North");
    assert!(game.shows("q"));
    game.press("Esc");
    assert!(game.is_open() && !game.shows("q"));

    // A raw joystick has none of its controls, and gets the plain field.
    let mut game = opened();
    let joystick = PadInfo { family: PadFamily::Joystick, ..PadInfo::default() };
    game.send([Event::plug(Device::pad(1), joystick)]);
    game.press("Joy.Hat0.Up Joy.Hat0.Right Joy.Hat0.Right Joy.Hat0.Right Joy.Button0");
    assert!(game.focused() == "Search" && !game.shows("q"));
    game.press("Joy.Button1 Joy.Button1");
    assert!(!game.is_open());
}

#[test]
fn search_finds_what_the_player_reads() {
    for (typed, found, not) in [
        ("S A U T", "Sauter: Espace", "Crouch: C"),
        ("E S P", "Sauter: Espace", "Crouch: C"),
        ("M", "Marcher: W/A/S/D", "Sauter: Espace"),
    ] {
        let mut game = Game::new();
        set_translator(&game.0.ctx, |english| {
            let french =
                [("Game", "Jeu"), ("Jump", "Sauter"), ("Space", "Espace"), ("Walk", "Marcher")];
            french.into_iter().find(|it| it.0 == english).map(|it| it.1.into())
        });
        game.press(&format!("F1 ControlLeft+F {typed}"));
        assert!(game.shows("Jeu") && game.shows(found) && !game.shows(not), "{typed}");
    }
}

#[test]
fn every_text_goes_through_the_translator() {
    let (mut game, asked) = (Game::new(), Arc::new(Mutex::new(Vec::<String>::new())));
    let log = Arc::clone(&asked);
    set_translator(&game.0.ctx, move |english| {
        log.lock().unwrap().push(english.into());
        Some(format!("«{english}»"))
    });
    // The list, a capture, a conflict, an action's page, leaving, the other tabs, and fitting.
    let tour = "F1 Enter C Enter Down Down Right Right Right Right Enter Esc Esc Esc E E Tab Right Right Enter Enter";
    for key in tour.split(' ') {
        game.press(key);
        for node in game.0.query_all_by(|_| true).map(|node| node.accesskit_node()) {
            let text = node.label().or(node.value().filter(|_| node.role() == Role::Label));
            assert!(
                text.as_ref().is_none_or(|it| it.is_empty() || it.starts_with('«')),
                "{text:?}"
            );
        }
    }
    assert!(game.shows("«Fit to «Full pad»»"));
    let asked = asked.lock().unwrap();
    let mut sentences = asked.iter().filter(|text| text.contains('{') || text.ends_with('.'));
    assert_eq!(sentences.find(|text| !PHRASES.contains(&text.as_str())), None);
}

#[test]
fn a_long_list_makes_only_the_rows_in_view_and_follows_the_cursor() {
    let mut map = Map::from_toml(MAP).unwrap();
    for n in 0..2000 {
        map.add::<Button>(&format!("game.spell_{n}"), [""; 0]).unwrap();
    }
    let mut game = Game::with(Profiles::new(map), [1000.0, 760.0]);
    game.press("F1 Up Up Up");
    assert_eq!(game.focused(), "Add to Spell 1999: Keyboard and mouse");
    assert!(game.0.query_all_by_label_contains("Options for").count() < 20);
}

#[test]
fn it_stays_within_a_handhelds_screen() {
    let screen = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(480.0, 272.0));
    let mut game = Game::with(Profiles::new(Map::from_toml(MAP).unwrap()), screen.size().into());
    for key in "F1 Down Down Down Tab Up Up Enter Space Right Right".split(' ') {
        game.press(key);
        let rect = game.0.get_by(|node| node.is_focused()).rect();
        assert!(screen.contains_rect(rect) && rect.width() > 20.0, "after {key}: {rect}");
    }
}

#[test]
fn random_presses_never_panic_or_leave_the_game_suspended() {
    let controls: Vec<&str> =
        "Up Down Down Left Right Right Enter Enter Enter Esc Tab Delete E Q C W \
        ControlLeft+Z ControlLeft+F Pad.South Pad.East Pad.North Pad.West Pad.Dpad.Up Pad.Start"
            .split(' ')
            .collect();
    let (mut game, mut random) = (Game::new(), fastrand::Rng::with_seed(1));
    for _ in 0..60 {
        let state = game.state();
        state.dialog.open(&mut state.input, &state.profiles);
        let chords = (0..25).map(|_| controls[random.usize(..controls.len())].split('+'));
        let events = chords.flat_map(|chord| {
            let chord = chord.map(|name| name.parse::<keyloom::Control>().unwrap());
            chord.clone().map(Event::down).chain(chord.map(Event::up))
        });
        game.send(events.collect::<Vec<_>>());
        assert_eq!(game.is_open(), game.state().input.is_suspended());
    }
    assert!(game.state().applied > 0);
}

#[test]
fn what_a_game_has_no_use_for_is_left_out() {
    let map = Map::from_toml(&MAP.replace(r#", role = "jump""#, "")).unwrap();
    let (mut plain, mut full) = (Game::with(Profiles::new(map), [1000.0, 760.0]), Game::new());
    plain.state().dialog.set_fitting(false);
    plain.press("F1");
    full.press("F1");
    for label in ["All games", "Fit to this device"] {
        assert!(full.shows(label) && !plain.shows(label), "{label}");
    }
    plain.press("E");
    assert!(plain.shows("Sticky modifiers"));
}

#[test]
fn one_seat_at_a_time_has_the_dialog_which_names_it_and_marks_shared_keys() {
    let map = Map::from_toml(MAP).unwrap();
    let (profiles, mut seats) = (Profiles::new(map.clone()), Seats::new(map.clone(), 2));
    seats[0].bind(map.find("game.crouch").unwrap(), vec!["Space".parse().unwrap()]).unwrap();
    (0..2).for_each(|player| seats.assign(player, Device::KEYBOARD));
    let [mut first, mut second] = [(); 2].map(|()| ControlsDialog::new());
    second.open_for_seat(&mut seats, 1, &profiles);
    first.open_for_seat(&mut seats, 0, &profiles);
    assert!(second.is_open() && !first.is_open());

    let mut game = Game::new();
    (game.state().dialog, game.state().input) = (second, seats[1].clone());
    game.send([]);
    assert!(game.shows("Controls: player 2") && game.shows("Jump. Shared with player 1"));
}
