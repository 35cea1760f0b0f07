//! The kit through its public interface.

mod chain;
mod cursor;
mod floor;
mod floor_properties;
mod handlers;
mod icon_bar;
mod menu_bar;
mod walking;

use keyloom::Vec2;
use keyloom_adventure::*;

const SCREEN: Rect = Rect::new(0.0, 0.0, 320.0, 200.0);

fn at(x: i16, y: i16) -> Vec2 {
    Vec2::new(x.into(), y.into())
}

fn press(direction: Direction) -> Event {
    Event::Direction(direction, Source::Key, Modifiers::NONE)
}

fn repeat(direction: Direction) -> Event {
    Event::Direction(direction, Source::Repeat, Modifiers::NONE)
}

fn tilt(direction: Direction) -> Event {
    Event::Direction(direction, Source::Joystick, Modifiers::NONE)
}

fn key(key: Key) -> Event {
    Event::Key(key, Modifiers::NONE)
}

fn click(button: Click) -> Event {
    Event::Click(button, Modifiers::NONE)
}

/// A floor of rectangles, each given by its left, top, right and bottom.
fn floor_of(boxes: &[(Access, [i16; 4])]) -> Floor {
    let mut floor = Floor::new(SCREEN).unwrap();
    for &(access, [left, top, right, bottom]) in boxes {
        let corners = Rect { min: at(left, top), max: at(right, bottom) }.corners();
        floor.add(Polygon::new(access, corners).unwrap()).unwrap();
    }
    floor
}

/// A point to the nearest pixel, which it must be very near.
#[track_caller]
fn pixel(point: Vec2) -> (i16, i16) {
    let (x, y) = (point.x.round() as i16, point.y.round() as i16);
    assert!((point - at(x, y)).length() < 0.1, "{point:?} is between pixels");
    (x, y)
}
