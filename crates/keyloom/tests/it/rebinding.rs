use crate::profiles::{MAP, bound, defaults};
use keyloom::conflict::{Clash, Conflicts};
use keyloom::map::Slot;
use keyloom::profile::{Layer, Profile};
use keyloom::rebind::Answer::{Replace, Share, Swap};
use keyloom::rebind::{Answer, Outcome, Place};
use keyloom::{
    ActionId, Binding, Class, Device, Dir, Event, Key, Layout, Map, Mapper, Profiles, Rebinder,
    Result, Seats, Time,
};

struct Screen {
    input: Mapper,
    profiles: Profiles,
    screen: Rebinder,
}

impl Screen {
    fn new(map: Map, profile: &str) -> Screen {
        let (mut input, mut profiles) = (Mapper::new(map.clone()), Profiles::new(map));
        profiles[Layer::Player] = Profile::from_toml(profile);
        profiles.apply(&mut input).unwrap();
        Screen { screen: Rebinder::new(&profiles, &input), input, profiles }
    }

    fn slot(&self, name: &str, index: usize) -> Slot {
        Slot { action: self.screen.map().find(name).unwrap(), index }
    }

    fn set(&mut self, name: &str, index: usize, binding: &str) -> Result<Outcome> {
        self.screen.bind(Place::Binding(self.slot(name, index)), binding.parse().unwrap())
    }

    fn shows(&self, names: &str) -> String {
        let each = names.split(' ').map(|name| bound(self.screen.map(), &format!("game.{name}")));
        each.collect::<Vec<_>>().join(" | ")
    }

    /// Applies, and gives a layer's text without its first line.
    fn saved(&mut self, layer: Layer) -> String {
        self.screen.apply(&mut self.profiles, &mut self.input).unwrap();
        self.profiles[layer].to_toml().unwrap().replace("format = 1\n", "").trim().replace('"', "'")
    }
}

#[test]
fn a_key_of_another_player_on_the_keyboard_is_refused() {
    let seat = |walk: &str, jump: &str, accept: &str| {
        let text = format!(
            "[context.game.actions]\npause = 'P'\njump = ['{jump}', 'Pad.South']\nrun = 'Shift'\n\
             walk = {{ kind = 'vector', bind = '{walk}' }}\n\
             [context.menu]\npriority = 1\nmodal = true\nactions.accept = '{accept}'"
        );
        Mapper::new(Map::from_toml(&text).unwrap())
    };
    let players = [seat("W/A/S/D", "Space", "F"), seat("Up/Left/Down/Right", "Enter", "L")];
    let mut seats = Seats::from_iter(players);
    let profiles = Profiles::new(seats[1].map().clone());
    let bind = |seats: &Seats, name: &str, binding: &str| {
        let action = profiles.defaults().find(name).unwrap();
        let mut screen = Rebinder::for_seat(&profiles, seats, 1);
        screen.remove(Slot { action, index: 0 }).unwrap();
        let place = Place::New(action, Class::Keyboard);
        screen.bind(place, binding.parse().unwrap()).map(drop).map_err(|error| error.to_string())
    };
    seats.assign(1, Device::KEYBOARD);
    assert_eq!(bind(&seats, "game.jump", "Space"), Ok(()), "the first player is not on it yet");

    seats.assign(0, Device::KEYBOARD);
    for (name, binding, key) in [
        ("game.jump", "Space", "Space"),
        ("game.jump", "Ctrl+'w'", "W"),
        ("game.walk", "I/J/K/D", "D"),
        ("menu.accept", "F", "F"),
        ("game.jump", "ShiftLeft", "Left Shift"),
    ] {
        assert_eq!(bind(&seats, name, binding), Err(format!("player 1 uses {key}")));
    }
    for (name, binding) in [
        ("game.pause", "P"),
        ("game.jump", "F"),
        ("game.jump", "Shift+K"),
        ("game.run", "ShiftRight"),
        ("menu.accept", "Pad.South"),
    ] {
        assert_eq!(bind(&seats, name, binding), Ok(()), "{name} on {binding}");
    }

    // The other player has taken this one's default.
    let [jump, pause] = ["game.jump", "game.pause"].map(|n| profiles.defaults().find(n).unwrap());
    seats[0].bind(pause, Binding::parse_list("P, Enter").unwrap()).unwrap();
    assert_eq!(bind(&seats, "game.jump", "Enter"), Err("player 1 uses Enter".into()));
    let screen = Rebinder::for_seat(&profiles, &seats, 1);
    assert_eq!(
        [jump, pause].map(|action| screen.shared_with(Slot { action, index: 0 })),
        [Some(0), None]
    );
}

fn screen() -> Screen {
    Screen::new(defaults(), "")
}

/// The bindings of `names` after a conflicting edit is answered.
fn settled((name, index, binding): (&str, usize, &str), answer: Answer, names: &str) -> String {
    let mut s = screen();
    assert_eq!(s.set(name, index, binding), Ok(Outcome::Asked));
    assert!(!s.screen.is_dirty());
    s.screen.answer(answer).unwrap();
    let shown = s.shows(names);
    s.saved(Layer::Player);
    assert_eq!(s.input.map(), s.screen.map());
    shown
}

#[test]
fn rows_go_by_context_and_group_and_can_be_searched() {
    let map = Map::from_toml(
        "[context.game.actions]\nfire = { bind = 'F', group = 'Combat' }\nquick_save = 'F5'\n\
        cheat = { bind = 'F9', hidden = true }\nwalk = { bind = 'W', group = 'Moving', role = 'go' }\n\
        block = { bind = 'B', group = 'Combat' }\n[context.menu.actions]\nok = 'Enter'",
    );
    let Screen { mut screen, .. } = Screen::new(map.unwrap(), "");
    let titles = |s: &Rebinder| s.rows().iter().map(|r| r.title.clone()).collect::<Vec<_>>();
    assert_eq!(titles(&screen), ["Quick save", "Fire", "Block", "Walk", "Ok"]);
    for (words, found) in [("COMBAT bl", "Block"), ("f5", "Quick save"), ("menu", "Ok")] {
        screen.set_search(words);
        assert_eq!(titles(&screen), [found]);
    }
    screen.set_search("");
    screen.set_layer(Layer::Global);
    assert_eq!(titles(&screen), ["Walk"]);
}

#[test]
fn a_captured_key_works_once_applied_and_only_the_difference_is_saved() {
    let mut s = screen();
    let jump = s.input.map().handle("game.jump").unwrap();
    let (slot, _) = s.screen.bindings(jump, Class::Keyboard).next().unwrap();
    s.screen.listen(&mut s.input, Place::Binding(slot)).unwrap();
    s.input.push(Time::ZERO, Event::down(Key::J));
    s.input.update(Time::ZERO);
    assert_eq!(s.screen.update(&mut s.input), Ok(Some(Outcome::Bound)));
    assert!(s.screen.is_changed(jump) && s.screen.is_dirty() && *s.input.map() == defaults());
    assert_eq!(s.saved(Layer::Player), "[keyboard.game]\njump = ['J']");
    s.input.push(Time::ZERO, Event::up(Key::J));
    s.input.push(Time::ZERO, Event::down(Key::J));
    s.input.update(Time::ZERO);
    assert!(s.input.pressed(jump) && !s.screen.is_dirty());
    s.set("game.jump", 0, "Space").unwrap();
    assert_eq!(s.saved(Layer::Player), "");
}

#[test]
fn conflicts_are_swapped_replaced_or_shared() {
    let edit = ("game.jump", 0, "Mouse.Right");
    assert_eq!(settled(edit, Swap, "jump aim"), "Mouse.Right, Pad.South | Space");
    assert_eq!(settled(edit, Replace, "jump aim"), "Mouse.Right, Pad.South | ");
    assert_eq!(settled(edit, Share, "jump aim"), "Mouse.Right, Pad.South | Mouse.Right");
    let edit = ("game.aim", 0, "A");
    assert_eq!(settled(edit, Swap, "move"), "W/Mouse.Right/S/D, Pad.LeftStick");
    assert_eq!(settled(edit, Replace, "move"), "W/_/S/D, Pad.LeftStick");
    assert_eq!(
        settled(("game.move", 1, "Pad.RightStick"), Swap, "move look"),
        "W/A/S/D, Pad.RightStick | Mouse.Move scale=0.1, Pad.LeftStick scale=180"
    );
    assert_eq!(settled(("game.move", 0, "E/S/D/F"), Swap, "use wheel"), "W tap | W hold");
}

#[test]
fn a_tap_and_a_hold_move_together() {
    let mut s = screen();
    assert_eq!(s.set("game.wheel", 0, "Q"), Ok(Outcome::Bound));
    assert_eq!(s.shows("use wheel"), "Q tap | Q hold");
    assert!(s.set("game.use", 0, "Mouse.Wheel.Up").is_err());
    assert_eq!(
        settled(("game.aim", 0, "E"), Swap, "use wheel"),
        "Mouse.Right tap | Mouse.Right hold"
    );
    assert_eq!(settled(("game.use", 0, "Space"), Swap, "jump wheel"), "E, Pad.South | Space hold");
}

#[test]
fn one_direction_can_be_changed_alone() {
    let mut s = screen();
    let part = |s: &Screen, dir| Place::Part(s.slot("game.move", 0), dir);
    assert_eq!(s.screen.bind(part(&s, Dir::Left), "Q".parse().unwrap()), Ok(Outcome::Bound));
    assert_eq!(s.screen.bind(part(&s, Dir::Left), "D".parse().unwrap()), Ok(Outcome::Bound));
    assert_eq!(s.shows("move dash"), "W/D/S/Q, Pad.LeftStick | W double");
}

#[test]
fn only_the_players_own_conflicts_are_shown_on_both_sides() {
    let mut s = screen();
    assert_eq!(s.set("game.jump", 0, "Enter"), Ok(Outcome::Bound));
    assert!(s.screen.map().slots().all(|(slot, _)| s.screen.conflicts(slot).is_empty()));
    let s = Screen::new(defaults(), "keyboard.car.horn = 'Space'");
    let clash = |name| s.screen.conflicts(s.slot(name, 0))[0].clash;
    assert_eq!([clash("car.horn"), clash("game.jump")], [Clash::Hides, Clash::Hidden]);
}

#[test]
fn an_edit_that_would_strand_a_required_action_is_refused() {
    let mut s = screen();
    let reason = "Pause is required, and would be out of reach on the keyboard";
    assert_eq!(s.screen.remove(s.slot("game.pause", 0)).unwrap_err().message(), reason);
    let horn = Place::New(s.slot("car.horn", 0).action, Class::Keyboard);
    assert_eq!(s.screen.bind(horn, "Esc".parse().unwrap()).unwrap_err().message(), reason);
    assert_eq!(s.set("game.jump", 0, "Esc"), Ok(Outcome::Asked));
    assert_eq!(s.screen.question().unwrap().answers, [Swap, Share]);
    assert_eq!(s.screen.answer(Replace).unwrap_err().message(), reason);
    assert!(!s.screen.is_dirty() && !s.screen.can_undo());
    s.screen.answer(Swap).unwrap();
    assert_eq!(s.shows("pause"), "Space, Pad.Start");

    // Esc cancels a capture, but not for the action whose default it is.
    s.screen.remove(s.slot("game.jump", 0)).unwrap();
    let pause = Place::Binding(s.slot("game.pause", 0));
    s.screen.listen(&mut s.input, pause).unwrap();
    s.input.send(Time::ZERO, Event::down(Key::Escape));
    assert_eq!(s.screen.update(&mut s.input), Ok(Some(Outcome::Bound)));
}

#[test]
fn undo_reset_and_discard_keep_what_is_not_this_games() {
    let text = "[Keyboard.Game]\n# mine\nJump = 'J'\ngrapple = 'G'\n[options.game]\nlook = { sensitivity = 2, tilt = 1 }";
    let mut s = Screen::new(defaults(), text);
    let look = s.slot("game.look", 0).action;
    s.set("game.jump", 0, "K").unwrap();
    (1..=10).rev().for_each(|n| s.screen.set_option(look, "pad_sensitivity", n).unwrap());
    s.screen.set_assist("sticky", true).unwrap();
    assert!(s.screen.set_option(look, "toggle", true).is_err());
    let kept = s.screen.clone();
    assert_eq!([(); 4].map(|()| s.screen.undo()), [true, true, true, false]);
    assert!(!s.screen.is_dirty());
    s.screen = kept;
    assert_eq!(
        s.saved(Layer::Player),
        "[Keyboard.Game]\n# mine\nJump = ['K']\ngrapple = 'G'\n[options.game]\n\
        look = { tilt = 1, mouse_sensitivity = 2 }\n\n[assists]\nsticky = true"
    );
    s.screen.reset(s.slot("game.jump", 0).action).unwrap();
    assert_eq!(s.shows("jump"), "Space, Pad.South");
    s.screen.discard(&mut s.input);
    assert_eq!(s.shows("jump"), "K, Pad.South");
    s.screen.reset_all(None);
    assert_eq!(
        s.saved(Layer::Player),
        "[Keyboard.Game]\n# mine\ngrapple = 'G'\n[options.game]\nlook = { tilt = 1 }\n\n[assists]\nsticky = true"
    );
}

#[test]
fn the_global_layer_binds_by_role_without_this_games_options() {
    let mut s = screen();
    s.screen.set_layer(Layer::Global);
    assert!(s.set("game.aim", 0, "K").is_err());
    s.set("game.look", 1, "Pad.LeftStick").unwrap();
    s.screen.answer(Swap).unwrap();
    s.set("game.jump", 0, "Mouse.Right").unwrap();
    assert_eq!(s.screen.question().unwrap().answers, [Replace]);
    s.screen.cancel(&mut s.input);
    s.screen.set_option(s.slot("game.look", 0).action, "pad_invert_y", true).unwrap();
    assert_eq!(
        s.saved(Layer::Global),
        "[roles.pad]\nlook = ['Pad.LeftStick']\nmove = ['Pad.RightStick']\n\n\
        [roles.options]\nlook = { pad_invert_y = true }"
    );
    assert_eq!(bound(s.input.map(), "game.look"), "Mouse.Move scale=0.1, Pad.LeftStick scale=180");
}

#[test]
fn a_global_binding_that_this_game_overrides_says_so() {
    let mut s = Screen::new(defaults(), "pad.game.jump = 'Pad.North'");
    let jump = s.slot("game.jump", 0).action;
    assert!(!s.screen.is_overridden(jump, Class::Pad));
    s.screen.set_layer(Layer::Global);
    assert!(
        s.screen.is_overridden(jump, Class::Pad) && !s.screen.is_overridden(jump, Class::Keyboard)
    );
}

#[test]
fn an_azerty_edit_holds_at_the_next_start_before_the_layout_is_known() {
    let mut s = Screen::new(Map::from_toml(&MAP.replace("Mouse.Right", "'z'")).unwrap(), "");
    s.input.send(Time::ZERO, Event::layout(Key::Q, 'a'));
    s.screen.update(&mut s.input).unwrap();
    assert_eq!(s.set("game.jump", 0, "Z"), Ok(Outcome::Bound));
    s.saved(Layer::Player);
    assert_eq!(s.profiles.resolve(&Layout::default()), (s.input.map().clone(), vec![]));
}

#[test]
fn random_calls_strand_nothing_and_save_what_is_shown() {
    let extra = "[context.car.actions]\nhorn = { bind = 'H', role = 'jump' }\n\
        steer = { kind = 'axis', bind = ['A/D', 'Pad.LeftStick.X'], required = true }";
    let defaults = Map::from_toml(&MAP.replace("actions.horn = \"H\"", extra)).unwrap();
    random_calls(&defaults, &mut fastrand::Rng::with_seed(11), 1000);
}

pub fn random_calls(defaults: &Map, random: &mut fastrand::Rng, calls: usize) {
    let texts = "J|Esc|Enter|E|E hold|W|H|Space|Ctrl+H|'h'|Shift|ShiftLeft|J&H|Mouse.Wheel.Up|I/J/K/H|\
        Esc/E/S/D|A/D|Pad.Start|Pad.South|Pad.LeftStick|Pad.RightStick|Pad.LeftStick.Up|Mouse.Move";
    let texts: Vec<_> = texts.split('|').collect();
    let layout = Layout::default();
    let mut s = Screen::new(defaults.clone(), "");
    for _ in 0..calls {
        let action = ActionId::new(random.usize(..=defaults.actions().len()));
        let slot = Slot { action, index: random.usize(..3) };
        let class = [Class::Keyboard, Class::Pad][random.usize(..2)];
        let part = Place::Part(slot, Dir::ALL[random.usize(..4)]);
        let place = [Place::New(action, class), Place::Binding(slot), part][random.usize(..3)];
        let key = [Key::Escape, Key::H, Key::J, Key::ShiftLeft, Key::E][random.usize(..5)];
        let (before, layer, screen) = (s.screen.map().clone(), s.screen.layer(), &mut s.screen);
        let done = match random.u8(..24) {
            _ if screen.question().is_some() && random.bool() => {
                screen.answer([Swap, Replace, Share][random.usize(..3)])
            }
            0..10 => screen.bind(place, random.choice(&texts).unwrap().parse().unwrap()).map(drop),
            10 | 11 => screen.remove(slot),
            12 | 13 => screen.reset(action),
            14 => {
                screen.set_option(action, ["toggle", "invert_y"][random.usize(..2)], random.bool())
            }
            15 => screen.set_assist("timing", random.f32() * 12.0),
            16 => screen.listen(&mut s.input, place),
            17 | 18 => {
                s.input.push(
                    Time::ZERO,
                    if random.bool() { Event::down(key) } else { Event::up(key) },
                );
                s.input.update(Time::ZERO);
                screen.update(&mut s.input).map(drop)
            }
            call => {
                match call {
                    19 => screen.set_layer(
                        [Layer::Global, Layer::Player, Layer::Player][random.usize(..3)],
                    ),
                    20 => _ = screen.undo(),
                    21 if random.bool() => screen.reset_all(Some(class)),
                    21 => screen.discard(&mut s.input),
                    _ => {
                        s.saved(layer);
                        let mut again = s.profiles.clone();
                        again[layer] = Profile::from_toml(&again[layer].to_toml().unwrap());
                        assert_eq!(again.resolve(&layout).0, *s.input.map());
                        assert!(layer != Layer::Player || *s.input.map() == before);
                    }
                }
                Ok(())
            }
        };
        assert!(done.is_ok() || *s.screen.map() == before);
        assert_eq!(s.input.is_suspended(), s.screen.listening().is_some());
        let stranded =
            Conflicts::new(s.screen.map(), &layout).stranded(&Conflicts::new(defaults, &layout));
        assert_eq!(stranded, []);
    }
}

#[test]
fn a_required_action_keeps_its_typing_and_the_pad_that_the_device_gave_it() {
    let map = "[context.game.actions]\npause = { bind = 'Esc', required = true, typing = true }";
    let mut s = Screen::new(Map::from_toml(map).unwrap(), "");
    s.profiles[Layer::Device] = Profile::from_toml("pad.game.pause = 'Pad.Start'");
    s.screen = Rebinder::new(&s.profiles, &s.input);
    let slot = s.slot("game.pause", 1);
    for refused in [s.screen.remove(slot), s.screen.set_option(slot.action, "typing", false)] {
        assert!(refused.unwrap_err().message().contains("Pause is required"));
    }
    assert!(!s.screen.is_dirty());
    assert_eq!(s.set("game.pause", 1, "Pad.Select"), Ok(Outcome::Bound));
}

#[test]
fn an_entry_in_another_case_overrides_the_global_one_and_can_be_reset() {
    let mut s = Screen::new(defaults(), "[keyboard.GAME]\nJump = 'J'");
    let jump = s.slot("game.jump", 0).action;
    s.screen.set_layer(Layer::Global);
    assert!(s.screen.is_overridden(jump, Class::Keyboard) && !s.screen.is_dirty());
    s.screen.set_layer(Layer::Player);
    s.screen.merge(&Profile::from_toml("keyboard.Game.JUMP = 'K'"));
    assert_eq!(s.shows("jump"), "K, Pad.South");
    s.screen.reset(jump).unwrap();
    assert_eq!(s.saved(Layer::Player), "");
}
