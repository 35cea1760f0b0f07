//! Deadlines, kept in order.

use crate::{ActionId, Device, Time};
use alloc::vec::Vec;

/// What happens at a deadline. The `u32` is a binding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Due {
    /// A hold starts.
    Hold(u32),
    /// A tap has waited out the double beside it.
    Tap(u32),
    /// It is too late for a double's second press.
    Double(u32),
    /// A flick has finished turning.
    Flick(u32),
    /// It is too late for the rest of a `J&K`.
    Window,
    /// A combo's last step has been held for long enough.
    Combo,
    Repeat(ActionId),
    Turbo(ActionId),
    /// An injected press ends.
    Inject(ActionId),
    /// The mouse or gyro, read as a position on this plane, has stopped.
    Stroke(Device, u8),
}

impl Due {
    pub fn binding(&mut self) -> Option<&mut u32> {
        match self {
            Due::Hold(binding) | Due::Tap(binding) | Due::Double(binding) | Due::Flick(binding) => {
                Some(binding)
            }
            _ => None,
        }
    }
}

/// Latest first, so that the next is cheap to see and take. Equal times fire in the order set.
#[derive(Clone, Debug)]
pub(super) struct Timers {
    list: Vec<(Time, Due)>,
    /// The last of the list, or never. Every event asks for it.
    next: Time,
}

impl Default for Timers {
    fn default() -> Timers {
        Timers { list: Vec::with_capacity(16), next: Time::NEVER }
    }
}

impl Timers {
    #[inline]
    pub fn next(&self) -> Time {
        self.next
    }

    fn change<T>(&mut self, change: impl FnOnce(&mut Vec<(Time, Due)>) -> T) -> T {
        let result = change(&mut self.list);
        self.next = self.list.last().map_or(Time::NEVER, |&(time, _)| time);
        result
    }

    pub fn set(&mut self, time: Time, due: Due) {
        self.change(|list| {
            list.insert(list.partition_point(|&(other, _)| other > time), (time, due))
        });
    }

    /// Whether there was such a timer.
    pub fn cancel(&mut self, due: Due) -> bool {
        self.take(|other| other == due).is_some()
    }

    /// Removes the earliest timer that passes `test`.
    pub fn take(&mut self, test: impl Fn(Due) -> bool) -> Option<Due> {
        let place = self.list.iter().rposition(|&(_, due)| test(due))?;
        Some(self.change(|list| list.remove(place)).1)
    }

    pub fn pop_due(&mut self, now: Time) -> Option<Due> {
        self.change(|list| list.pop_if(|(time, _)| *time <= now)).map(|(_, due)| due)
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&mut Due) -> bool) {
        self.change(|list| list.retain_mut(|(_, due)| keep(due)));
    }

    pub fn iter(&self) -> impl Iterator<Item = (Time, Due)> {
        self.list.iter().copied()
    }
}
