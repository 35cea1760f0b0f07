//! What other systems send, replayed here.

use super::{Kind::*, *};
use winit::keyboard::KeyCode;

#[derive(Default)]
struct Rig {
    keyboard: Keyboard,
}

impl Rig {
    fn sent(&mut self, act: impl FnOnce(&mut Keyboard, &mut dyn FnMut(Event))) -> Vec<Event> {
        let mut events = Vec::new();
        act(&mut self.keyboard, &mut |event| events.push(event));
        events
    }

    fn typed(&mut self, kind: Kind, key: Key, letter: Option<char>) -> Vec<Event> {
        self.sent(|keyboard, mut send| keyboard.stroke(Stroke { key, letter, kind }, &mut send))
    }

    fn key(&mut self, kind: Kind, key: Key) -> Vec<Event> {
        self.typed(kind, key, None)
    }

    fn raw(&mut self, key: Key, down: bool) -> Vec<Event> {
        self.sent(|keyboard, mut send| keyboard.raw_key(key, down, &mut send))
    }

    fn compose(&mut self, composing: bool) -> Vec<Event> {
        self.sent(|keyboard, mut send| keyboard.set_composing(composing, &mut send))
    }
}

#[test]
fn shift_stays_down_through_the_release_that_windows_fakes() {
    let mut rig = Rig::default();
    rig.raw(Key::ShiftLeft, true);
    rig.key(Press, Key::ShiftLeft);
    assert_eq!(rig.key(Release, Key::ShiftLeft), []);
    assert_eq!(rig.key(Press, Key::Numpad4), [Event::down(Key::Numpad4)]);
    assert_eq!(rig.key(Release, Key::Numpad4), [Event::up(Key::Numpad4)]);
    rig.key(Press, Key::ShiftLeft);

    assert_eq!(rig.raw(Key::ShiftLeft, false), []);
    assert_eq!(rig.key(Release, Key::ShiftLeft), [Event::up(Key::ShiftLeft)]);
}

#[test]
fn shift_let_go_while_faked_up_does_not_stick() {
    let mut rig = Rig::default();
    rig.raw(Key::ShiftRight, true);
    rig.key(Press, Key::ShiftRight);
    rig.key(Release, Key::ShiftRight);
    rig.key(Press, Key::Numpad4);
    assert_eq!(rig.raw(Key::ShiftRight, false), [Event::up(Key::ShiftRight)]);
}

#[test]
fn a_raw_release_missed_without_focus_does_not_hold_shift() {
    let mut rig = Rig::default();
    rig.raw(Key::ShiftLeft, true);
    rig.keyboard.forget();
    rig.key(Press, Key::ShiftLeft);
    assert_eq!(rig.key(Release, Key::ShiftLeft), [Event::up(Key::ShiftLeft)]);
}

#[test]
fn the_false_ctrl_of_altgr_goes_up_with_it_and_a_real_one_does_not() {
    let mut rig = Rig::default();
    assert_eq!(rig.key(Found, Key::ControlLeft), [Event::withheld(Key::ControlLeft)]);
    rig.key(Found, Key::AltRight);
    assert_eq!(rig.key(Release, Key::AltRight), [Key::AltRight, Key::ControlLeft].map(Event::up));

    rig.key(Press, Key::ControlLeft);
    rig.key(Press, Key::AltRight);
    assert_eq!(rig.key(Release, Key::AltRight), [Event::up(Key::AltRight)]);
}

#[test]
fn a_composition_fires_nothing_and_leaves_nothing_held() {
    let mut rig = Rig::default();
    rig.key(Press, Key::ShiftLeft);
    assert_eq!(rig.key(Taken, Key::N), [Event::withheld(Key::N)]);
    assert_eq!(rig.compose(true), [Key::N, Key::ShiftLeft].map(Event::up));
    assert_eq!(rig.key(Press, Key::Enter), [Event::withheld(Key::Enter)]);
    assert_eq!(rig.compose(true), []);
    assert_eq!(rig.key(Release, Key::Enter), [Event::up(Key::Enter)]);
    rig.compose(false);
    assert_eq!(rig.key(Press, Key::Enter), [Event::down(Key::Enter)]);
}

#[test]
fn a_letter_is_announced_when_it_changes() {
    let mut rig = Rig::default();
    let press = |letter| Event::down(Key::W).types(letter);
    assert_eq!(rig.typed(Press, Key::W, Some('z')), [Event::layout(Key::W, 'z'), press('z')]);
    assert_eq!(rig.typed(Press, Key::W, Some('z')), [press('z')]);
    assert_eq!(rig.typed(Press, Key::W, Some('w')), [Event::layout(Key::W, 'w'), press('w')]);
    assert_eq!(rig.typed(Press, Key::NumpadAdd, Some('+')), [Event::down(Key::NumpadAdd)]);
}

#[test]
#[cfg(target_os = "linux")]
fn every_key_of_a_full_keyboard_has_its_own_name() {
    use winit::platform::scancode::PhysicalKeyExtScancode;
    let reached: Vec<Key> = (0..256).map(PhysicalKey::from_scancode).filter_map(key).collect();
    for key in (4..=101).chain(104..=115).chain(224..=231).filter_map(Key::from_usage) {
        assert_eq!(reached.iter().filter(|&&other| other == key).count(), 1, "{key}");
    }
    assert_eq!(key(KeyCode::Fn.into()), None);
}
