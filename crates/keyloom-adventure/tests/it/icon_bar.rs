use crate::*;

fn verb_after(bar: &mut IconBar, event: Event) -> Verb {
    assert!(bar.handle(&event), "{event:?} was not claimed");
    bar.verb().unwrap()
}

#[test]
fn right_click_shift_click_and_keypad_5_select_the_next_enabled_icon() {
    let shift_click = Event::Click(Click::Left, Modifiers::SHIFT);
    for event in [click(Click::Right), shift_click, press(Direction::Stop)] {
        let mut bar = IconBar::default();
        bar.set_enabled(Verb::DO, false);
        let verbs = [event; 3].map(|event| verb_after(&mut bar, event));
        assert_eq!(verbs, [Verb::LOOK, Verb::TALK, Verb::WALK]);
    }
}

#[test]
fn middle_click_ctrl_click_and_insert_toggle_walk_and_the_previous_icon() {
    let ctrl_click = Event::Click(Click::Left, Modifiers::CTRL);
    for event in [click(Click::Middle), ctrl_click, key(Key::INSERT)] {
        let mut bar = IconBar::default();
        assert_eq!(verb_after(&mut bar, event), Verb::WALK, "there is no previous icon yet");
        bar.select(Verb::LOOK);
        bar.select(Verb::DO);
        let verbs = [event; 3].map(|event| verb_after(&mut bar, event));
        assert_eq!(verbs, [Verb::WALK, Verb::DO, Verb::WALK]);
        bar.set_enabled(Verb::DO, false);
        assert_eq!(verb_after(&mut bar, event), Verb::WALK);
    }
}

#[test]
fn other_events_are_passed_on() {
    for event in [click(Click::Left), tilt(Direction::Stop), repeat(Direction::Stop), key(Key::TAB)]
    {
        assert!(!IconBar::default().handle(&event));
    }
}

#[test]
fn a_disabled_icon_is_never_the_verb() {
    let mut bar = IconBar::new([Verb::WALK, Verb(9)]);
    bar.set_enabled(Verb::WALK, false);
    assert!(!bar.select(Verb::WALK));
    assert_eq!(bar.verb(), Some(Verb(9)));
    bar.set_enabled(Verb(9), false);
    assert_eq!(bar.verb(), None);
    bar.set_enabled(Verb::WALK, true);
    assert_eq!(bar.verb(), Some(Verb::WALK));

    let mut empty = IconBar::new([]);
    empty.select_next();
    empty.toggle_walk();
    assert_eq!(empty.verb(), None);
}
