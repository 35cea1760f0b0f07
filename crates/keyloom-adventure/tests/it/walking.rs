use keyloom_adventure::Direction::*;

use crate::*;

const RULES: [StopRule; 2] = [StopRule::Agi, StopRule::Sci];

/// The heading, after each event, of a hero who does as he is told.
fn headings(walking: &mut Walking, events: &[Event]) -> Vec<Direction> {
    let mut heading = Stop;
    let step = |event| {
        heading = walking.steer(event, heading).unwrap_or(heading);
        heading
    };
    events.iter().map(step).collect()
}

#[test]
fn directions_are_numbered_clockwise_from_up() {
    let steps = [(0, 0), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    for (number, (x, y)) in (0..).zip(steps) {
        let direction = Direction::from_number(number).unwrap();
        assert_eq!((direction.number(), direction.step()), (number, at(x, y)));
        assert_eq!(Direction::of(at(x * 7, y * 7)), direction);
    }
    assert_eq!(Direction::from_number(9), None);
    assert_eq!([at(10, -4), at(10, -5)].map(Direction::of), [Right, UpRight]);
    assert_eq!(Direction::of(Vec2::new(f32::NAN, f32::NAN)), Stop);
}

#[test]
fn a_press_walks_and_the_same_again_stops() {
    let events = [
        press(Left),
        Event::Release(Left),
        press(Up),
        repeat(Up),
        press(Up),
        repeat(Up),
        press(Up),
    ];
    for rule in RULES {
        let expected = [Left, Left, Up, Up, Stop, Stop, Up];
        assert_eq!(headings(&mut Walking::new(rule), &events), expected);
    }
}

#[test]
fn agi_stops_on_the_current_direction_and_sci_on_the_last_pressed() {
    // The player pressed Left, and then a script turned the hero to the right.
    let after = |rule, second| {
        let mut walking = Walking::new(rule);
        walking.steer(&press(Left), Stop);
        walking.steer(&press(second), Right).unwrap()
    };
    assert_eq!([Left, Right].map(|key| after(StopRule::Agi, key)), [Left, Stop]);
    assert_eq!([Left, Right].map(|key| after(StopRule::Sci, key)), [Stop, Right]);
}

#[test]
fn a_hero_who_was_blocked_starts_again_on_the_same_key() {
    for mut walking in RULES.map(Walking::new) {
        walking.steer(&press(Left), Stop);
        assert_eq!(walking.steer(&press(Left), Stop), Some(Left));
    }
}

#[test]
fn keypad_5_stops_in_agi_and_is_never_claimed_in_sci() {
    let answers = RULES.map(|rule| Walking::new(rule).steer(&press(Stop), Left));
    assert_eq!(answers, [Some(Stop), None]);
}

#[test]
fn a_joystick_stops_only_at_its_centre() {
    for mut walking in RULES.map(Walking::new) {
        let events = [press(Left), tilt(Left), tilt(Left), tilt(UpLeft), tilt(Stop)];
        assert_eq!(headings(&mut walking, &events), [Left, Left, Left, UpLeft, Stop]);
    }
}

#[test]
fn after_hold_key_a_release_stops_until_release_key() {
    for mut walking in RULES.map(Walking::new) {
        walking.hold = true;
        let roll = [press(Left), press(Up), Event::Release(Left), Event::Release(Up)];
        assert_eq!(headings(&mut walking, &roll), [Left, Up, Up, Stop]);
        walking.hold = false;
        assert_eq!(headings(&mut walking, &[press(Up), Event::Release(Up)]), [Up, Up]);
    }
}

#[test]
fn the_hero_carries_a_step_round_a_corner_and_ends_on_the_point() {
    let mut hero = Hero::new(at(0, 0));
    hero.follow(vec![at(4, 0), at(4, -5)]);
    assert_eq!(hero.heading(), Right);
    hero.advance(6.0);
    assert_eq!((hero.position(), hero.heading()), (at(4, -2), Up));
    hero.advance(f32::NAN);
    hero.advance(-1.0);
    assert_eq!(hero.position(), at(4, -2));
    hero.advance(100.0);
    assert_eq!((hero.position(), hero.heading(), hero.facing()), (at(4, -5), Stop, Up));
    hero.follow(vec![at(9, 9)]);
    hero.place(at(1, 1));
    assert_eq!((hero.position(), hero.path()), (at(1, 1), &[][..]));
}
