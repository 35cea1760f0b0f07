//! The pop-up menu and the on-screen keyboard.

use crate::player::{Player, script};
use crate::{device, game};
use keyloom::profile::Profile;
use keyloom::{Change, Device, Event, Key, Layout, Mapper, PadButton, Time};
use keyloom_fit::screen::{Cap, Nav, ScreenKeyboard};
use keyloom_fit::{Fit, Fitter, Popup};

/// A player whose `x`, `y` and `menu.z` are in the pop-up.
fn player(controls: &str) -> (Player, Fit) {
    let mut map = game(
        "run = { bind = 'Pad.South', resume = true }\nx = []\ny = { importance = 1, emit = 'Mouse.Left' }
         [context.menu]\nactive = false\n[context.menu.actions]\nz = []",
    );
    let own = Profile::from_toml("[pad.game]\nx = []\ny = []\n[pad.menu]\nz = []");
    let fit = Fitter::new(&map, &device(controls)).player(&own).run();
    map.apply([fit.profile()], &Layout::default());
    (Player::new(map, Some(Popup::new(&fit))), fit)
}

fn entries(player: &Player) -> Vec<&str> {
    player.popup().entries().iter().map(|&entry| player.input.map().name(entry)).collect()
}

#[test]
fn it_lists_what_is_visible_with_the_most_important_first() {
    let (mut player, fit) = player("four-button");
    player.work(fit.menu().unwrap());
    assert_eq!(entries(&player), ["game.y", "game.x"]);
    assert!(player.steer(Nav::Back).is_empty());
    assert!(!player.popup().is_open() && !player.input.is_suspended());

    player.input.activate(player.input.map().find_context("menu").unwrap());
    player.work(fit.menu().unwrap());
    assert_eq!(entries(&player), ["game.y", "game.x", "menu.z"]);
    player.work(fit.menu().unwrap());
    assert!(!player.popup().is_open(), "the opener closes it too");
}

#[test]
fn a_choice_is_held_for_a_game_that_polls_and_the_choosing_press_goes_no_further() {
    let (mut player, fit) = player("four-button");
    for (name, millis) in [("game.x", 250), ("game.y", 50)] {
        let action = player.input.map().find(name).unwrap();
        assert_eq!(player.choose(fit.menu().unwrap(), action), [action]);
        let [start, end] = player.seen[..] else { panic!("{:?}", player.seen) };
        assert_eq!((end.change, end.time - start.time), (Change::End, Time::from_millis(millis)));
    }
}

#[test]
fn it_gives_the_game_back_at_esc_or_when_the_pad_or_the_focus_goes() {
    for event in
        [Event::down(keyloom::Key::Escape), Event::unplug(Device::pad(1)), Event::focus(false)]
    {
        let (mut player, fit) = player("four-button");
        player.work(fit.menu().unwrap());
        player.frame(10, Some(event));
        assert!(!player.popup().is_open() && !player.input.is_suspended());
    }
}

#[test]
fn it_stays_shut_while_a_dialog_has_the_devices() {
    let (mut player, fit) = player("four-button");
    player.input.set_suspended(true);
    player.work(fit.menu().unwrap());
    assert!(!player.popup().is_open() && player.input.is_suspended());
}

#[test]
fn one_button_leaves_it_past_the_last_entry() {
    let (mut player, fit) = player("Pad.South");
    player.work(fit.menu().unwrap());
    player.steer(Nav::Next);
    assert!(player.popup().is_open());
    assert!(player.steer(Nav::Next).is_empty() && !player.popup().is_open());
}

#[test]
fn a_second_update_in_one_frame_repeats_nothing() {
    let (mut player, _) = player("four-button");
    player.frame(1, Some(Event::down(PadButton::Select)));
    player.input.push(player.now, Event::up(PadButton::Select));
    player.frame(1, None);
    player.popup.as_mut().unwrap().update(&mut player.input);
    assert!(player.popup().is_open());
}

#[test]
fn any_device_types_on_the_screen_and_the_game_sees_none_of_it() {
    for controls in ["pad", "remote", "mouse", "Pad.South"] {
        let mut input =
            Mapper::new(game("x = ['H', 'Enter', 'Pad.South', 'Pad.Dpad.Right', 'Mouse.Left']"));
        let (mut keyboard, mut now, mut strokes) =
            (ScreenKeyboard::new(&device(controls)), Time::ZERO, Vec::new());
        input.set_typing(true);
        keyboard.open(&mut input, ">");
        let mut steer = |keyboard: &mut ScreenKeyboard, navs: [Nav; 2]| {
            let binding = navs.iter().find_map(|&nav| keyboard.binding(nav)).unwrap().clone();
            for (wait, event) in script(&binding, &Vec::from_iter(binding.source.controls())) {
                now += Time::from_millis(wait);
                event.into_iter().for_each(|event| input.push(now, event));
                input.update(now);
                assert_eq!(input.next_event(now), None);
                strokes.extend(keyboard.update(&mut input));
            }
        };
        let c = Cap::Character;
        for cap in [Cap::Shift, c('H'), c('x'), Cap::Backspace, c(' '), c('1'), Cap::Enter] {
            while keyboard.rows()[keyboard.selected().0][keyboard.selected().1] != cap {
                let in_row = keyboard.rows()[keyboard.selected().0].contains(&cap);
                steer(&mut keyboard, [if in_row { Nav::Right } else { Nav::Down }, Nav::Next]);
            }
            steer(&mut keyboard, [Nav::Choose; 2]);
        }
        assert_eq!(
            (keyboard.text(), keyboard.is_open(), input.is_suspended()),
            (">H 1", false, false)
        );
        let keys = [Key::H, Key::X, Key::Backspace, Key::Space, Key::Digit1, Key::Enter];
        assert!(strokes.iter().map(|s| (s.key, s.shift)).eq(keys.map(|key| (key, key == Key::H))));
    }
}
