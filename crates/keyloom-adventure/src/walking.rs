use crate::{Direction, Event, Source};

/// Which press stops a hero who is walking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StopRule {
    /// The key of the direction in which he is going, however he came to go that way; or keypad 5.
    Agi,
    /// The key of the last direction pressed, wherever he is going now. Keypad 5 is left to others.
    Sci,
}

/// Turns direction events into orders for a hero. It serves a game that moves its own hero;
/// [`Stage`](crate::Stage) has one for a game that does not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walking {
    /// Which press stops the hero.
    pub rule: StopRule,
    /// Walk only while the key is down: true after AGI's `hold.key`, false after `release.key`
    /// and at first.
    pub hold: bool,
    last: Option<(Direction, Source)>,
}

impl Walking {
    /// Press to walk, and press again to stop.
    pub const fn new(rule: StopRule) -> Self {
        Self { rule, hold: false, last: None }
    }

    /// Which way a hero now going in `heading` should go after this event, or `None` if the event
    /// is not for him. A key's repeat gives `heading` back.
    pub fn steer(&mut self, event: &Event, heading: Direction) -> Option<Direction> {
        let (direction, source) = match *event {
            _ if event.is_letting_go() => return self.let_go(event).then_some(Direction::Stop),
            Event::Direction(Direction::Stop, ..) if self.rule == StopRule::Sci => return None,
            Event::Direction(_, Source::Repeat, _) => return Some(heading),
            Event::Direction(direction, source, _) => (direction, source),
            _ => return None,
        };
        let again = match self.rule {
            StopRule::Agi => direction == heading,
            StopRule::Sci => {
                heading != Direction::Stop && self.last.is_some_and(|(last, _)| last == direction)
            }
        };
        let stops = again && source == Source::Key && !self.hold;
        self.last = (!stops).then_some((direction, source));
        Some(if stops { Direction::Stop } else { direction })
    }

    /// Forgets the last direction pressed. Call it when a click sends the hero somewhere.
    pub fn forget(&mut self) {
        self.last = None;
    }

    /// Only what set the hero going stops him, so that rolling from one key to the next does not.
    fn let_go(&mut self, event: &Event) -> bool {
        let ends = |last: &mut (Direction, Source)| match *event {
            Event::Release(direction) => self.hold && *last == (direction, Source::Key),
            _ => last.1 == Source::Joystick,
        };
        self.last.take_if(ends).is_some()
    }
}
