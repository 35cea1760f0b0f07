//! What a fitted layout is like.

use crate::{device, game, reach::prove, samples};
use keyloom::profile::{Layer, Profile};
use keyloom::{Layout, Map, PadFamily, Profiles};
use keyloom_fit::{Fit, Fitter, Place, Reason, fit, fit_profiles};

/// Where an action of `game`, or one with this full name, went.
fn place(map: &Map, fit: &Fit, name: &str) -> String {
    let action = map.find_from(map.find_context("game").unwrap(), name).unwrap();
    match &fit.placements().iter().find(|placement| placement.action == action).unwrap().place {
        Place::Bound(bindings) => {
            Vec::from_iter(bindings.iter().map(|b| b.to_string().replace("Pad.", ""))).join(", ")
        }
        other => format!("{other:?}"),
    }
}

/// Fits a game, proves the fit, and compares it with lines of `action = place`.
#[track_caller]
fn expect(actions: &str, controls: &str, wanted: &str) -> (Map, Fit) {
    let map = game(actions);
    let fit = fit(&map, &device(controls));
    expect_of(&map, &fit, wanted);
    (map, fit)
}

#[track_caller]
fn expect_of(map: &Map, fit: &Fit, wanted: &str) {
    prove(map, fit);
    for (name, wanted) in wanted.split(';').filter_map(|line| line.split_once(" = ")) {
        assert_eq!(place(map, fit, name.trim()), wanted.trim(), "{name} in:\n{}", fit.to_toml(map));
    }
}

/// Buttons `a0` and on, each less important than the last.
fn buttons(count: usize) -> String {
    (0..count).map(|n| format!("a{n} = {{ importance = {} }}\n", count - n)).collect()
}

#[test]
fn names_alone_give_a_sensible_layout() {
    expect(
        "quicksave = 'F5'\npause = 'Esc'\nshoot = 'X'\njump = 'Z'\n\
         move_right = 'D'\nmove_up = 'W'\nmove_down = 'S'\nmove_left = 'A'",
        "four-button",
        "jump = South; shoot = East; pause = Start; quicksave = Select; move_up = Dpad.Up;
         move_left = Dpad.Left; move_down = Dpad.Down; move_right = Dpad.Right",
    );
}

#[test]
fn names_in_another_language_steer_by_their_arrow_keys() {
    expect(
        "rechts = 'Right'\nlinks = 'Left'\nspringen = 'Up'",
        "four-button",
        "links = Dpad.Left; rechts = Dpad.Right; springen = South",
    );
}

#[test]
fn pad_defaults_stay_where_the_device_has_them() {
    expect(
        "jump = ['Pad.East', 'Pad.Dpad.Up']\nfire = 'Pad.RightTrigger'\nmap = 'Pad.Start hold'",
        "four-button",
        "jump = East, Dpad.Up; fire = South; map = Start hold",
    );
}

#[test]
fn defaults_that_point_askew_are_left() {
    expect(
        "up = 'Pad.Dpad.Left'\ndown = 'Pad.Dpad.Down'",
        "four-button",
        "up = Dpad.Up; down = Dpad.Down",
    );
}

#[test]
fn plain_comes_before_shifted_then_held_then_the_menu() {
    let tiers = |count| {
        let (map, fit) =
            expect(&buttons(count), "Pad.South Pad.East Pad.West Pad.LeftShoulder", "");
        let tier = |n| match place(&map, &fit, &format!("a{n}")) {
            place if place == "Menu" => 'm',
            place if place.ends_with("hold") => 'h',
            place if place.contains('+') => 's',
            _ => 'p',
        };
        String::from_iter((0..count).map(tier))
    };
    assert_eq!(tiers(4), "pppp");
    assert_eq!(tiers(7), "ppppsss");
    assert_eq!(tiers(8), "ppppsssh");
    assert_eq!(tiers(12), "pppssshhhmmm");
}

#[test]
fn quick_and_held_actions_are_not_made_taps_or_holds() {
    for hint in ["held", "resume"] {
        let actions = format!("{}x = {{ quick = true }}\ny = {{ {hint} = true }}", buttons(12));
        let (map, fit) = expect(&actions, "Pad.South Pad.East Pad.Start Pad.Select", "");
        let [quick, held] = ["x", "y"].map(|name| place(&map, &fit, name));
        assert!(!quick.contains([' ', '+']) && quick != "Menu", "{quick}");
        assert!(!held.contains(' ') && held != "Menu", "{held}");
    }
}

#[test]
fn sticks_and_the_mouse_fall_back_to_the_dpad() {
    expect(
        "walk = { kind = 'vector', bind = 'Pad.LeftStick' }
         look = { kind = 'motion', bind = 'Mouse.Move scale=0.1/-0.1' }
         aim = { kind = 'vector', bind = 'Pad.RightStick', importance = -1 }",
        "four-button",
        "walk = Dpad; look = Select+Dpad scale=100/-100; aim = Unplaced",
    );
}

#[test]
fn with_no_dpad_buttons_steer() {
    let walk = "walk = { kind = 'vector' }";
    expect(walk, "Pad.South Pad.East Pad.West Pad.North", "walk = North/West/South/East");
    expect(walk, "1 2 3 4", "walk = 1/2/3/4");
    expect(
        walk,
        "Joy.Axis0 Joy.Axis1",
        "walk = Joy.Axis1.Neg/Joy.Axis0.Neg/Joy.Axis1.Pos/Joy.Axis0.Pos",
    );
    expect(walk, "Pad.South", "walk = Unplaced");
}

#[test]
fn one_button_reaches_everything() {
    let (_, fit) =
        expect("flap = []\npause = []\nquit = []", "Pad.South", "flap = South tap; quit = Menu");
    assert_eq!(fit.menu().unwrap().to_string(), "Pad.South hold");
}

#[test]
fn required_actions_come_first() {
    let required = |n| format!("r{n} = {{ bind = 'Pad.North', required = true }}\n");
    expect(&(buttons(3) + &required(0)), "Pad.South", "r0 = South hold; a0 = Menu");
}

#[test]
fn opposites_lie_together_and_the_right_way_round() {
    expect(
        "next_weapon = 'E'\njump = 'Space'\nprevious_weapon = 'Q'\nwalk = { kind = 'vector' }",
        "eight-button",
        "previous_weapon = LeftShoulder; next_weapon = RightShoulder",
    );
    expect(
        "volumeUp = []\nvolumeDown = []",
        "Pad.Dpad",
        "volumeUp = Dpad.Up; volumeDown = Dpad.Down",
    );
}

#[test]
fn a_group_keeps_its_order_along_a_row() {
    let slots = String::from_iter((1..=4).map(|n| format!("slot{n} = {{ group = 'slots' }}\n")));
    expect(&slots, "3 1 4 2", "slot1 = 1; slot2 = 2; slot3 = 3; slot4 = 4");
}

#[test]
fn actions_that_go_together_are_not_under_one_finger() {
    let actions = "jump = []\nglide = { with = 'jump' }";
    let (map, fit) = expect(actions, "eight-button", "jump = South");
    assert!(place(&map, &fit, "glide").ends_with("Shoulder"));
}

#[test]
fn contexts_share_controls_only_if_never_visible_together() {
    let with =
        |settings| format!("x = []\n[context.other]\n{settings}\n[context.other.actions]\ny = []");
    let buttons = "Pad.South Pad.East";
    expect(&with("priority = 1\nmodal = true"), buttons, "x = South; other.y = South");
    expect(&with("priority = 1\nactive = false"), buttons, "x = South; other.y = East");
}

#[test]
fn a_context_shares_no_control_for_its_name_alone() {
    for name in ["ui", "menu"] {
        expect(
            &format!("jump = 'Space'\n[context.{name}.actions]\nsubmit = 'Space'"),
            "Pad.South Pad.East",
            &format!("jump = South; {name}.submit = East"),
        );
    }
}

#[test]
fn a_trivial_default_gives_way_only_where_buttons_run_short() {
    for name in ["fire", "zap"] {
        let actions = format!(
            "walk = {{ kind = 'vector' }}
             jump = {{ bind = 'Pad.South', importance = 9 }}
             {name} = {{ bind = 'Pad.RightTrigger', importance = 8 }}
             emote = {{ bind = 'Pad.East', importance = -1 }}
             pause = 'Pad.Start'\nmap = 'Pad.North'"
        );
        expect(&actions, "four-button", &format!("jump = South; {name} = East"));
        expect(&actions, "eight-button", "jump = South; emote = East; map = North");
    }
}

#[test]
fn one_hand_can_jump_and_fire_on_the_move() {
    let mut map = Map::new();
    map.declare::<keyloom::stock::Game>().unwrap();
    let fit = fit(&map, &device("one-hand"));
    expect_of(&map, &fit, "walk = LeftStick");
    for place in ["jump", "primary"].map(|name| place(&map, &fit, name)) {
        assert!(["LeftShoulder", "LeftTrigger", "LeftThumb"].contains(&&place[..]), "{place}");
    }
}

#[test]
fn an_important_action_is_not_sent_to_the_menu_for_a_trivial_one_that_is_held() {
    let mut map = Map::new();
    map.declare::<keyloom::stock::Game>().unwrap();
    let fit = fit(&map, &device("four-button"));
    expect_of(&map, &fit, "jump = South; primary = East; lean_left = Menu");
    assert_ne!(place(&map, &fit, "interact"), "Menu");
}

#[test]
fn opposites_stay_together_where_the_device_has_half_of_their_defaults() {
    expect(
        "previous_tab = 'Pad.LeftShoulder'\nnext_tab = 'Pad.RightShoulder'",
        "Pad.LeftShoulder Pad.West Pad.North",
        "previous_tab = West; next_tab = North",
    );
    expect("previous_tab = 'Q'\nnext_tab = 'Pad.North'", "pad", "next_tab = North");
}

#[test]
fn a_game_does_not_fit_if_a_required_action_gets_no_control() {
    let map = game(
        "x = { bind = 'Pad.South', required = true, importance = 1 }
         y = { bind = 'Pad.South', required = true }
         z = { bind = 'Pad.North', required = true }
         walk = { kind = 'vector', required = true }",
    );
    let fit = fit(&map, &device("Pad.South"));
    let stranded = Vec::from_iter(fit.stranded().map(|id| map.name(id)));
    assert_eq!(stranded, ["game.y", "game.z", "game.walk"]);
    let mut bindings = fit.profile().bindings().flat_map(|(.., bindings)| bindings);
    assert!(bindings.all(|binding| fit.hardware().can_work(binding, &Layout::default())));

    let mut profiles = Profiles::new(map);
    let error = fit_profiles(&mut profiles, fit.hardware(), &Layout::default()).unwrap_err();
    assert!(error.message().ends_with("the required `game.y`, `game.z`, `game.walk`"), "{error}");
    assert!(Layer::ALL.iter().all(|&layer| profiles[layer].is_empty()));
}

#[test]
fn one_role_has_one_control_everywhere() {
    let actions = format!(
        "{}x = {{ role = 'journal' }}\n[context.menu]\npriority = 1\nmodal = true\n\
         [context.menu.actions]\ny = {{ role = 'journal' }}",
        buttons(3)
    );
    let (map, fit) = expect(&actions, "Pad.South Pad.East Pad.West Pad.North", "");
    assert_eq!(place(&map, &fit, "x"), place(&map, &fit, "menu.y"));
}

#[test]
fn confirm_is_fixed_to_the_button_that_it_is_on_this_pad() {
    let (map, pad) = (game("yes = 'Pad.Confirm'\nother = []"), device("Pad.South Pad.East"));
    let fit = Fitter::new(&map, &pad).layout(&Layout::new([], PadFamily::Switch)).run();
    expect_of(&map, &fit, "yes = East; other = South");
}

#[test]
fn a_combo_needs_no_control() {
    let (map, fit) = expect("x = []\nboth = { combo = 'x, x' }", "Pad.South", "x = South");
    assert!(fit.menu().is_none() && !fit.to_toml(&map).contains("both"));
}

#[test]
fn the_players_bindings_are_kept_and_their_roles_followed() {
    let map = game("jump = 'Pad.South'\nfire = []\nuse = { role = 'use' }\nmap = []\nduck = []");
    let own = Profile::from_toml("[pad.game]\nfire = 'Pad.South'\nmap = []\nduck = 'Pad.Paddle1'");
    let mut global = Profile::new();
    global.bind(
        keyloom::profile::Target::Role("use".into()),
        keyloom::Class::Pad,
        vec!["Pad.Start".parse().unwrap()],
    );
    let fit = Fitter::new(&map, &device("eight-button")).player(&global).player(&own).run();
    expect_of(&map, &fit, "fire = South; use = Start; map = Menu; duck = East");
    let reasons = Vec::from_iter(fit.placements().iter().map(|placement| placement.reason));
    assert_eq!(reasons[1..4], [Reason::Own, Reason::Global, Reason::Unbound]);
}

#[test]
fn a_players_binding_gives_way_only_to_keep_actions_in_reach() {
    let map = game("x = []\ny = []\nz = []");
    let own = Profile::from_toml("[pad.game]\nx = 'Pad.South'");
    let fit = Fitter::new(&map, &device("Pad.South")).player(&own).run();
    expect_of(&map, &fit, "x = South tap; y = Menu");
}

#[test]
fn fitting_again_changes_nothing() {
    for seed in 0..40 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let map = samples::game(rng, 5 + seed as usize % 25);
        let hardware = keyloom_fit::Hardware::from_toml(&samples::device(rng, 10)).unwrap();
        let first = fit(&map, &hardware);
        let fitter = Fitter::new(&map, &hardware);
        for again in [fitter.clone().previous(first.profile()), fitter.player(first.profile())] {
            let again = again.run();
            assert_eq!(again.profile().to_toml(), first.profile().to_toml(), "seed {seed}");
            assert_eq!(again.menu(), first.menu(), "seed {seed}");
        }
    }
}

#[test]
fn an_update_moves_nothing_that_can_stay() {
    let (old, first) = expect(&buttons(12), "four-button", "");
    let new = game(&format!("dodge = {{ importance = 99, quick = true }}\n{}", buttons(12)));
    let again = Fitter::new(&new, &device("four-button")).previous(first.profile()).run();
    prove(&new, &again);
    for name in (0..12).map(|n| format!("a{n}")) {
        assert_eq!(place(&new, &again, &name), place(&old, &first, &name));
    }
}

#[test]
fn a_game_fits_itself_at_launch_and_remembers() {
    let (folder, layout) = (tempfile::tempdir().unwrap(), Layout::default());
    let own = folder.path().join("controls.toml");
    std::fs::write(&own, "[pad.game]\nfire = 'Pad.North'\n").unwrap();
    let launch = |actions: &str, name| {
        let mut profiles = Profiles::open_in(game(actions), folder.path());
        let fit = fit_profiles(&mut profiles, &device(name), &layout).unwrap();
        profiles.save().unwrap();
        let (map, warnings) = profiles.resolve(&layout);
        assert_eq!(warnings, []);
        assert_eq!(&profiles[Layer::Device], fit.profile());
        let of =
            |name| map[map.find(name).unwrap()].bindings.iter().map(ToString::to_string).collect();
        ["game.talk", "game.fire"].map(of) as [Vec<String>; 2]
    };
    let first = launch("talk = []\nfire = []", "four-button");
    assert_eq!(first, [&["Pad.East"][..], &["Pad.South", "Pad.North"]]);
    assert_eq!(launch("jump = 'Pad.East'\ntalk = []\nfire = []", "four-button"), first);
    assert!(!folder.path().join("device.toml").exists(), "that file serves every game");
}
