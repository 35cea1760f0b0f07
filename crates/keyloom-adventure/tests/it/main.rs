//! The kit through its public interface.

mod chain;
mod controllers;
mod cursor;
mod floor;
mod floor_properties;
mod handlers;
mod icon_bar;
mod keymap;
mod menu_bar;
mod text;
mod walking;

use keyloom::{Map, Mapper, Plane, Time, Vec2};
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

/// Someone at real devices, whose input goes through a mapper and the kit's keymap.
struct Player {
    mapper: Mapper,
    keymap: Keymap,
    now: Time,
}

impl Player {
    fn new() -> Self {
        let mut map = Map::new();
        let keymap = Keymap::declare(&mut map).unwrap();
        Self { mapper: Mapper::new(map), keymap, now: Time::ZERO }
    }

    fn wait(&mut self, millis: u64) -> Vec<Event> {
        self.now += Time::from_millis(millis);
        let mut events = Vec::new();
        while let Some(action) = self.keymap.next_event(&mut self.mapper, self.now) {
            events.extend(self.keymap.translate(&action));
        }
        events
    }

    fn send(&mut self, events: impl IntoIterator<Item = keyloom::Event>) -> Vec<Event> {
        events.into_iter().for_each(|event| self.mapper.push(self.now, event));
        self.wait(10)
    }

    /// Presses controls with `+` between them, and lets go in the opposite order. What they type
    /// may follow after a space.
    fn tap(&mut self, chord: &str) -> Vec<Event> {
        let (chord, text) = chord.split_once(' ').unwrap_or((chord, ""));
        let text = text.chars().map(keyloom::Event::text);
        let controls = chord.split('+').map(|name| name.parse::<keyloom::Control>().unwrap());
        let controls: Vec<_> = controls.collect();
        let ups = controls.iter().rev().copied().map(keyloom::Event::up);
        self.send(controls.iter().copied().map(keyloom::Event::down).chain(text).chain(ups))
    }

    fn stick(&mut self, x: f32, y: f32) -> Vec<Event> {
        self.send([keyloom::Event::set(Plane::LeftStick, x, y)])
    }
}
