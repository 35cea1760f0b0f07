use keyloom::Vec2;

use crate::{Direction, Key, Verb};

/// Something that the player did, in an adventure game's terms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A direction key went down or repeated, or the joystick turned or came back to its centre.
    Direction(Direction, Source, Modifiers),
    /// A direction key went up, or was taken away, as when the window loses focus.
    Release(Direction),
    /// Any other key, or a joystick button, went down.
    Key(Key, Modifiers),
    /// A joystick button's press, already sent as a `Key`, turned out to be a single click or a
    /// double one. [`Controllers`](crate::Controllers) use it, and other handlers rarely need to.
    Gesture(Key),
    /// A mouse button went down.
    Click(Click, Modifiers),
    /// A verb was used. [`Handlers`](crate::Handlers) makes these from clicks and Enter.
    Verb {
        /// The icon bar's verb.
        verb: Verb,
        /// Where the cursor was.
        at: Vec2,
        /// The front object there, as an index into [`Stage::objects`](crate::Stage::objects).
        object: Option<usize>,
    },
}

impl Event {
    /// Whether the player let go of a direction key or of the joystick. A handler that keeps such
    /// an event from the hero or the cursor leaves them moving.
    pub fn is_letting_go(&self) -> bool {
        matches!(self, Self::Release(_) | Self::Direction(Direction::Stop, Source::Joystick, _))
    }
}

/// What gave a direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    /// A fresh press of a key.
    Key,
    /// A key that is still held. It moves the cursor or a menu's highlight, but never the hero.
    Repeat,
    /// A stick or d-pad.
    Joystick,
}

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Click {
    Left,
    Middle,
    Right,
}

/// The modifier keys that were held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Modifiers {
    /// Either Shift key.
    pub shift: bool,
    /// Either Ctrl key.
    pub ctrl: bool,
}

impl Modifiers {
    /// Neither.
    pub const NONE: Self = Self { shift: false, ctrl: false };
    /// Shift alone.
    pub const SHIFT: Self = Self { shift: true, ctrl: false };
    /// Ctrl alone.
    pub const CTRL: Self = Self { shift: false, ctrl: true };
}
