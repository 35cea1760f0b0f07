//! The logic of a Controls screen, with no UI toolkit in it.

mod capture;
mod draft;
mod edit;
mod history;
mod marks;
mod neighbours;
mod rebinder;
mod rows;

pub use capture::{Capture, CaptureOptions, Captured};
pub use rebinder::Rebinder;
pub use rows::Row;

use crate::conflict::Conflict;
use crate::map::{Action, Slot};
use crate::{ActionId, Binding, Class, Dir, Error, Map, Result};
use alloc::vec::Vec;

/// Where a new binding goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// After an action's others. A capture for it listens to this class of device.
    New(ActionId, Class),
    /// In place of this one.
    Binding(Slot),
    /// In place of one direction of this one, as [`Source::directions`](crate::binding::Source::directions)
    /// lists them.
    Part(Slot, Dir),
}

impl Place {
    /// The action that it is in.
    pub fn action(self) -> ActionId {
        match self {
            Place::New(action, _) => action,
            Place::Binding(slot) | Place::Part(slot, _) => slot.action,
        }
    }

    /// Its action, and the binding that is there now.
    fn find(self, map: &Map) -> Result<(&Action, Option<&Binding>)> {
        let found = map.get(self.action()).and_then(|action| match self {
            Place::New(..) => Some((action, None)),
            Place::Binding(slot) | Place::Part(slot, _) => {
                Some((action, Some(action.bindings.get(slot.index)?)))
            }
        });
        found.ok_or_else(|| Error::new("there is no such action or binding"))
    }
}

/// What came of choosing a binding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// It is in place.
    Bound,
    /// It conflicts, and nothing has changed yet: see [`Rebinder::question`].
    Asked,
    /// The player gave up, or the capture's time ran out.
    Cancelled,
}

/// A way to settle a conflict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    /// The other actions get the control that this one had.
    Swap,
    /// The other actions lose the control. Of `W/A/S/D` only that direction goes.
    Replace,
    /// All keep it, and one press fires them all.
    Share,
}

/// A binding that waits for the player's [`Answer`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Question {
    /// Where it would go.
    pub place: Place,
    /// The binding.
    pub binding: Binding,
    /// What it would conflict with, in [`Rebinder::map`].
    pub conflicts: Vec<Conflict>,
    /// The answers that would be accepted. There is at least one.
    pub answers: Vec<Answer>,
}

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/rebinding.md")]
struct Manual;
