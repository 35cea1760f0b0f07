use std::time::Duration;

use keyloom_adventure::Direction::*;

use crate::*;

#[test]
fn a_key_moves_it_20_pixels_or_2_with_shift_on_both_axes() {
    let mut cursor = Cursor::new(SCREEN);
    assert!(cursor.handle(&press(UpRight)));
    assert_eq!(cursor.position(), at(180, 80));
    assert!(cursor.handle(&repeat(Left)));
    assert!(cursor.handle(&Event::Direction(DownLeft, Source::Key, Modifiers::SHIFT)));
    cursor.cycle();
    assert_eq!(cursor.position(), at(158, 82));
    assert!(!cursor.handle(&press(Stop)), "keypad 5 belongs to the icon bar");
}

#[test]
fn a_joystick_moves_it_5_pixels_a_cycle_until_centred() {
    let mut cursor = Cursor::new(SCREEN);
    cursor.handle(&tilt(DownRight));
    cursor.cycle();
    cursor.cycle();
    cursor.handle(&tilt(Stop));
    cursor.cycle();
    assert_eq!(cursor.position(), at(170, 110));
}

#[test]
fn a_stick_moves_it_by_its_tilt_and_less_with_the_slow_button() {
    let mut cursor = Cursor::new(SCREEN);
    cursor.steer(Vec2::new(0.5, 0.25), false, Duration::from_millis(500));
    assert_eq!(cursor.position(), at(220, 70));
    cursor.steer(Vec2::new(-1.0, 0.0), true, Duration::from_millis(500));
    assert_eq!(cursor.position(), at(190, 70));
}

#[test]
fn steps_of_less_than_a_pixel_add_up() {
    let mut cursor = Cursor::new(SCREEN);
    for _ in 0..1000 {
        cursor.steer(Vec2::new(0.05, 0.0), true, Duration::from_millis(1));
    }
    assert_eq!(pixel(cursor.position()), (163, 100));
}

#[test]
fn it_keeps_within_its_bounds() {
    let mut cursor = Cursor::new(SCREEN);
    cursor.move_to(at(-50, 195));
    cursor.handle(&press(Down));
    assert_eq!(cursor.position(), at(0, 200));
    cursor.steer(Vec2::new(f32::NAN, 1.0), false, Duration::MAX);
    cursor.set_bounds(Rect::new(10.0, 10.0, 50.0, 50.0));
    assert_eq!(cursor.position(), at(10, 50));
    cursor.set_bounds(Rect::new(5.0, 5.0, 0.0, 0.0));
    assert_eq!(cursor.position(), at(5, 5));
}

#[test]
fn it_follows_a_mouse_that_moves_but_not_one_at_rest() {
    let mut cursor = Cursor::new(SCREEN);
    cursor.follow_mouse(Some(at(10, 10)));
    cursor.handle(&press(Right));
    cursor.follow_mouse(None);
    cursor.follow_mouse(Some(at(10, 10)));
    assert_eq!(cursor.position(), at(30, 10));
    cursor.follow_mouse(Some(at(11, 10)));
    assert_eq!(cursor.position(), at(11, 10));
}
