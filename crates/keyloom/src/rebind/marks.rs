//! The conflicts that a Controls screen marks: those that the game's own defaults do not have.

use super::draft::Draft;
use crate::conflict::{Clash, Conflict, Conflicts};
use crate::map::Slot;
use crate::{ActionId, Binding};
use alloc::{collections::BTreeMap, vec::Vec};

/// Each conflict is under both of its bindings.
pub(super) type Marks = BTreeMap<Slot, Vec<Conflict>>;

impl Draft {
    pub fn marks(&self) -> Marks {
        let mut marks = Marks::new();
        for (slot, conflict) in Conflicts::new(&self.map, &self.layout).all() {
            if !self.is_meant(slot.action, &self.map[slot], &conflict) {
                let clash = if conflict.clash == Clash::Both { Clash::Both } else { Clash::Hides };
                let mirrored = Conflict { other: slot, clash, ..conflict };
                marks.entry(slot).or_default().push(conflict);
                marks.entry(conflict.other).or_default().push(mirrored);
            }
        }
        marks
    }

    /// Whether the game's own defaults give this press to both.
    pub fn is_meant(&self, action: ActionId, binding: &Binding, conflict: &Conflict) -> bool {
        let is_default = |id: ActionId, binding: &Binding| {
            let defaults = &self.profiles.defaults()[id].bindings;
            binding.has_place_in(defaults, conflict.control, &self.layout)
        };
        is_default(action, binding) && is_default(conflict.other.action, &self.map[conflict.other])
    }
}
