//! The keys of the other players on a shared keyboard.

use super::draft::Draft;
use crate::{ActionId, Binding, Class, ContextId, Control, Device, Error, Map, Result, Seats};
use alloc::{format, vec::Vec};

/// Each key that another player binds, with that player and, if this one has it too, the context.
#[derive(Clone, Debug, Default)]
pub(super) struct Neighbours(Vec<(Control, usize, Option<ContextId>)>);

impl Neighbours {
    pub fn of(seats: &Seats, player: usize, own: &Map) -> Neighbours {
        let shares = |seat: usize| seats.devices(seat).contains(&Device::KEYBOARD);
        let mut taken = Vec::new();
        for seat in (0..seats.count()).filter(|&s| s != player && shares(s) && shares(player)) {
            let map = seats[seat].map();
            let same: Vec<_> = map.contexts().map(|(_, it)| own.context_named(&it.name)).collect();
            for (slot, binding) in map.slots() {
                let context = same[map.context_of(slot.action).index()];
                taken.extend(keys(binding).map(|key| (key, seat, context)));
            }
        }
        Neighbours(taken)
    }

    /// Refuses a key that is another player's, unless the action has it now or by default.
    pub fn check(&self, draft: &Draft, action: ActionId, binding: &Binding) -> Result<()> {
        let Draft { map, layout, profiles, .. } = draft;
        let own = || map[action].bindings.iter().chain(&profiles.defaults()[action].bindings);
        let meets = |context| map.visible_together(context, map.context_of(action));
        for key in keys(binding).filter(|&key| !own().flat_map(keys).any(|own| own == key)) {
            let mut taken = self.0.iter().filter(|(.., context)| context.is_none_or(meets));
            if let Some((_, seat, _)) = taken.find(|&&(other, ..)| layout.overlap(other, key)) {
                let (name, player) = (layout.piece(key).text, seat + 1);
                return Err(Error::new(format!("player {player} uses {name}")));
            }
        }
        Ok(())
    }
}

/// What a binding takes of the keyboard and mouse. Each player has a Shift, Ctrl and Alt of their own.
fn keys(binding: &Binding) -> impl Iterator<Item = Control> {
    let shared = |c: &Control| c.class() == Class::Keyboard && !matches!(c, Control::Modifier(_));
    binding.controls().filter(shared)
}
