//! The assists that act on presses: sticky modifiers and the tremor filter.

use super::presses::Press;
use super::state::State;
use super::tables::Tables;
use crate::{Change, Plane};

impl State {
    /// Filters the press that was added last, and leaves it last.
    pub fn assist_press(&mut self, t: &Tables) {
        let Some(mut press) = self.held.pop() else { return };
        let now = self.now;
        self.released.retain(|&(.., time)| now - time < t.tremor);
        let bounce = |&(row, stage, _): &_| (row, stage) == (press.rows[0], press.stage);
        press.withheld |= self.released.iter().any(bounce);

        // While the player types, a key that may be text must leave no trace.
        let text = self.may_be_text(press.control);
        let row = press.rows[0];
        let again = |other: &Press| other.latched && other.rows[0] == row;
        if !press.withheld && !text && self.held.iter().any(again) {
            self.lift_all(t, Change::End, again);
            press.unlatches = true;
        }
        self.held.push(press);
    }

    /// Lifts or latches the press at `index`.
    pub fn assist_release(&mut self, t: &Tables, index: usize) {
        let press = self.held[index];
        // The wheel's notches are meant to come fast.
        if press.control.plane() != Some(Plane::Wheel) {
            self.released.push((press.rows[0], press.stage, self.now));
        }
        if t.sticky && self.would_latch(t, &press) {
            // Its own tap waits for the second press, so that both stay within reach.
            self.spoil(t, index);
            self.end_grips(t, Change::End, |grip| grip.press == press.serial);
            self.held[index] = Press { latched: true, spent: true, ..press };
        } else {
            self.lift(t, index, Change::End);
            self.lift_all(t, Change::End, |other| other.latched && other.serial < press.serial);
        }
    }

    fn would_latch(&self, t: &Tables, press: &Press) -> bool {
        let modifies = |row: &u16| press.rows.contains(row);
        press.is_modifier()
            && !press.unlatches
            && !press.served
            && press.rows.iter().any(|&row| t.rows[usize::from(row)].modifier)
            && t.groups.iter().any(|group| {
                group.modifiers.rows().iter().any(modifies)
                    && self.sees(group.context, group.needs_keys)
            })
    }
}
