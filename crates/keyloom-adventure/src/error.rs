use std::fmt;

use crate::Floor;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The interpreter's table of key assignments is full.
    TooManyKeys {
        /// How many it accepts.
        limit: usize,
    },
    /// The interpreter has no controller with this number.
    NoSuchController {
        /// The number that was given.
        controller: u8,
        /// How many it has, numbered from 0.
        limit: usize,
    },
    /// An item was added before any menu.
    NoMenu,
    /// A menu or an item was added after the menu bar was submitted.
    MenuSubmitted,
    /// A polygon or a floor's bounds enclose nothing.
    NoArea,
    /// A polygon's point is not finite, or passes [`Floor::MAX_COORDINATE`].
    PointOutOfRange {
        /// Which point, counting from 0.
        index: usize,
    },
    /// A polygon or a floor passes [`Floor::MAX_POINTS`].
    TooManyPoints,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooManyKeys { limit } => {
                write!(f, "this interpreter accepts only {limit} key assignments")
            }
            Self::NoSuchController { controller, limit } => {
                write!(
                    f,
                    "there is no controller {controller}: this interpreter has {limit}, from 0"
                )
            }
            Self::NoMenu => f.write_str("a menu item needs a menu before it"),
            Self::MenuSubmitted => f.write_str("the menu bar was submitted, and cannot grow"),
            Self::NoArea => {
                f.write_str("the polygon has no area: it needs three points not in line")
            }
            Self::PointOutOfRange { index } => {
                write!(f, "point {index} of the polygon is not within ±{}", Floor::MAX_COORDINATE)
            }
            Self::TooManyPoints => write!(f, "a floor holds at most {} points", Floor::MAX_POINTS),
        }
    }
}

impl std::error::Error for Error {}
