//! The keys of the other players on a shared keyboard.

use super::draft::Draft;
use crate::{ActionId, Binding, Class, ContextId, Control, Layout, Map, Mapper};
use alloc::{collections::BTreeSet, vec::Vec};

/// Another player's use of a key. The ids are those of the same names in this player's map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Use {
    key: Control,
    player: usize,
    context: Option<ContextId>,
    action: Option<ActionId>,
}

/// In order of key.
#[derive(Clone, Debug, Default)]
pub(super) struct Neighbours(Vec<Use>);

impl Neighbours {
    pub fn of<'a>(
        seat: usize,
        own: &Map,
        others: impl IntoIterator<Item = (usize, &'a Mapper)>,
    ) -> Neighbours {
        let mut uses = BTreeSet::new();
        for (player, mapper) in others {
            let (map, layout) = (mapper.map(), mapper.layout());
            let same: Vec<_> = map.contexts().map(|(_, it)| own.context_named(&it.name)).collect();
            for (slot, binding) in map.slots() {
                let context = same[map.context_of(slot.action).index()];
                let action = own.lookup(map.name(slot.action));
                let sides = binding.controls().filter_map(|control| side(control, player > seat));
                let keys = keys(binding, &layout).chain(sides);
                uses.extend(keys.map(|key| Use { key, player, context, action }));
            }
        }
        Neighbours(uses.into_iter().collect())
    }

    /// The keys of a binding that would work another player too, each with that player. One that
    /// both have for the same action is meant, if it is a default: a shared Pause, say.
    pub fn sharing(
        &self,
        Draft { map, layout, profiles, .. }: &Draft,
        action: ActionId,
        binding: &Binding,
    ) -> impl Iterator<Item = (Control, usize)> {
        keys(binding, layout).filter_map(move |key| {
            let meant = |other: &Use| {
                other.action == Some(action)
                    && has(&profiles.defaults()[action].bindings, key, layout)
            };
            let meets = |context| map.visible_together(context, map.context_of(action));
            let others = self.0[self.0.partition_point(|other| other.key < key)..].iter();
            let mut others = others.take_while(|other| other.key == key);
            let other = others.find(|other| other.context.is_none_or(meets) && !meant(other))?;
            Some((key, other.player))
        })
    }
}

/// Whether one of the bindings takes this real key.
pub(super) fn has(bindings: &[Binding], key: Control, layout: &Layout) -> bool {
    bindings.iter().any(|binding| keys(binding, layout).any(|own| own == key))
}

/// The key that a player gets for a modifier of either side: the right one, if theirs is the higher seat.
fn side(control: Control, right: bool) -> Option<Control> {
    let Control::Modifier(modifier) = control else { return None };
    Some(modifier.keys()[usize::from(right)].into())
}

/// What a binding takes of the keyboard and mouse. Each player has their own Shift, Ctrl and Alt.
fn keys(binding: &Binding, layout: &Layout) -> impl Iterator<Item = Control> {
    let shared = |c: &Control| c.class() == Class::Keyboard && !matches!(c, Control::Modifier(_));
    binding.controls().filter(shared).map(|control| layout.resolve(control))
}
