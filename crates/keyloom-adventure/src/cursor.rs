use std::time::Duration;

use keyloom::Vec2;

use crate::{Direction, Event, Rect, Source};

/// How far a [`Cursor`] moves, in pixels. The defaults suit a screen of 320 by 200.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CursorSpeed {
    /// For each press or repeat of a direction key: 20.
    pub key: f32,
    /// The same with Shift: 2.
    pub shift_key: f32,
    /// For each cycle while the joystick is held: 5.
    pub joystick: f32,
    /// For each second of [`Cursor::steer`] at full tilt: 240.
    pub analog: f32,
    /// The same with the slow button: 60.
    pub slow_analog: f32,
}

impl Default for CursorSpeed {
    fn default() -> Self {
        Self { key: 20.0, shift_key: 2.0, joystick: 5.0, analog: 240.0, slow_analog: 60.0 }
    }
}

/// A pointer that the mouse, keys and sticks all move. It keeps fractions of a pixel, and never
/// leaves its bounds.
#[derive(Clone, Debug, PartialEq)]
pub struct Cursor {
    /// How far keys and sticks move it.
    pub speed: CursorSpeed,
    bounds: Rect,
    position: Vec2,
    mouse: Option<Vec2>,
    joystick: Direction,
}

impl Cursor {
    /// A cursor in the middle of its bounds.
    pub fn new(bounds: Rect) -> Self {
        let position = (bounds.min + bounds.max) * 0.5;
        Self {
            speed: CursorSpeed::default(),
            bounds,
            position,
            mouse: None,
            joystick: Direction::Stop,
        }
    }

    /// Where it points.
    pub const fn position(&self) -> Vec2 {
        self.position
    }

    /// Where it may point.
    pub const fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Changes where it may point, and brings it inside.
    pub fn set_bounds(&mut self, bounds: Rect) {
        self.bounds = bounds;
        self.move_to(self.position);
    }

    /// Jumps to the real mouse if that has moved since the last call, so that a mouse at rest does
    /// not undo what keys and sticks do. Give it [`Mapper::pointer`](keyloom::Mapper::pointer), in
    /// the game's coordinates.
    pub fn follow_mouse(&mut self, pointer: Option<Vec2>) {
        if let Some(position) = pointer
            && self.mouse.replace(position) != pointer
        {
            self.move_to(position);
        }
    }

    /// Puts it at the nearest point in its bounds. A position that is not finite is ignored.
    pub fn move_to(&mut self, position: Vec2) {
        if position.x.is_finite() && position.y.is_finite() {
            self.position = self.bounds.clamp(position);
        }
    }

    /// Moves it by a vector action's value, where +Y is up, held for `elapsed`.
    pub fn steer(&mut self, stick: Vec2, slow: bool, elapsed: Duration) {
        let speed = if slow { self.speed.slow_analog } else { self.speed.analog };
        self.shift(Vec2::new(stick.x, -stick.y), speed * elapsed.as_secs_f32());
    }

    /// Acts as SCI's pseudo-mouse: a direction key moves it one step, and the joystick sets it
    /// moving each [`cycle`](Self::cycle). Returns whether it claims the event.
    pub fn handle(&mut self, event: &Event) -> bool {
        match *event {
            Event::Direction(direction, Source::Joystick, _) => self.joystick = direction,
            Event::Direction(direction, _, modifiers) if direction != Direction::Stop => {
                let step = if modifiers.shift { self.speed.shift_key } else { self.speed.key };
                self.shift(direction.step(), step);
            }
            _ => return false,
        }
        true
    }

    /// Takes the joystick's step for one cycle of the game.
    pub fn cycle(&mut self) {
        self.shift(self.joystick.step(), self.speed.joystick);
    }

    fn shift(&mut self, way: Vec2, distance: f32) {
        self.move_to(self.position + way * distance);
    }
}
