//! Which bindings get in each other's way, and which actions are out of reach.

use crate::binding::{Source, Trigger};
use crate::map::{Context, Slot};
use crate::{ActionId, Binding, Class, ContextId, Control, Layout, Map};
use alloc::{collections::BTreeSet, vec, vec::Vec};
use core::{cmp::Ordering, mem};

/// What a press that two bindings want does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Clash {
    /// It fires both.
    Both,
    /// This one takes it, since its context has the higher priority.
    Hides,
    /// The other takes it.
    Hidden,
}

/// Another action's binding that wants the same press, in a context that can be visible too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Conflict {
    /// The other binding.
    pub other: Slot,
    /// What the press does.
    pub clash: Clash,
    /// The key, button or half axis that both want.
    pub control: Control,
}

/// How well a class of device reaches an action, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reach {
    /// It has no binding there.
    Unbound,
    /// It is bound, but a higher context takes its controls while that is active.
    Hidden,
    /// It can be worked whenever its context is visible.
    Free,
}

/// One way to press a binding, in real keys and buttons.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Chord {
    control: Control,
    modifiers: Vec<Control>,
    /// All of `J&K`, or nothing.
    together: Vec<Control>,
}

/// The order of the fields is the order of the index.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    chord: Chord,
    context: ContextId,
    trigger: Trigger,
    slot: Slot,
}

/// An index of a map's bindings by the presses that they want.
///
/// ```
/// use keyloom::conflict::{Clash, Conflicts};
/// use keyloom::{Button, Layout, Map};
///
/// let mut map = Map::new();
/// let crouch: Button = map.add("game.crouch", ["Ctrl"])?;
/// let slide: Button = map.add("game.slide", ["ControlLeft"])?;
/// let [(slot, conflict)] = Conflicts::new(&map, &Layout::default()).all()[..] else { panic!() };
/// assert!(slot.action == slide && conflict.other.action == crouch);
/// assert_eq!(conflict.clash, Clash::Both);
/// # Ok::<(), keyloom::Error>(())
/// ```
///
/// These do not conflict: `S` and `Ctrl+S`, unless `S` has the higher priority; the two halves of
/// an axis; a tap, a hold and a double on one button; `J` and `J&K`. Methods panic on an id from
/// a larger map.
#[derive(Clone, Debug)]
pub struct Conflicts<'a> {
    map: &'a Map,
    layout: &'a Layout,
    claims: Vec<Claim>,
    /// By context: those that can be visible with it and are not below it, in order.
    peers: Vec<Vec<ContextId>>,
}

impl Map {
    /// Whether two contexts can be visible at once: neither is modal above the other, and they
    /// are not `exclusive` alternatives. Panics on an id from a larger map.
    pub fn visible_together(&self, a: ContextId, b: ContextId) -> bool {
        let (first, second) = (&self[a], &self[b]);
        let covered = match first.priority.cmp(&second.priority) {
            Ordering::Greater => first.modal,
            Ordering::Less => second.modal,
            Ordering::Equal => false,
        };
        a == b || !covered && (first.exclusive.is_none() || first.exclusive != second.exclusive)
    }

    /// The actions that must stay in reach: the `required` ones, and the steps of those that are combos.
    pub fn required_actions(&self) -> BTreeSet<ActionId> {
        let required = self.actions().filter(|(_, action)| action.required);
        required.flat_map(|(id, _)| self.steps_of(id).chain([id])).collect()
    }
}

impl Trigger {
    /// Whether the two can be on one button without one gesture firing both, as a tap and a hold.
    pub fn shares_with(self, other: Trigger) -> bool {
        use Trigger::{Double, Hold, Tap};
        match (self, other) {
            (Tap(limit), hold @ Hold(_)) | (hold @ Hold(_), Tap(limit)) => {
                limit.is_none_or(|limit| limit <= hold.time())
            }
            (Double(_), Tap(_) | Hold(_)) | (Tap(_) | Hold(_), Double(_)) => true,
            _ => false,
        }
    }
}

impl<'a> Conflicts<'a> {
    /// How many others [`Conflicts::all`] names for one press. With no limit, n actions on one
    /// key would make n² pairs.
    const NAMED: usize = 4;

    /// Indexes a map, for a player with this keyboard layout and pad.
    pub fn new(map: &'a Map, layout: &'a Layout) -> Conflicts<'a> {
        Conflicts::among(map, layout, |_| true)
    }

    /// An index in which only the chosen bindings can be the other side of a conflict.
    pub(crate) fn among(
        map: &'a Map,
        layout: &'a Layout,
        chosen: impl Fn(Slot) -> bool,
    ) -> Conflicts<'a> {
        let peers_of = |(id, context): (ContextId, &Context)| {
            let above = map.contexts().filter(|(_, other)| other.priority >= context.priority);
            above.map(|(other, _)| other).filter(|&other| map.visible_together(id, other)).collect()
        };
        let peers = map.contexts().map(peers_of).collect();
        let mut index = Conflicts { map, layout, claims: Vec::new(), peers };
        let slots = map.slots().filter(|&(slot, _)| chosen(slot));
        index.claims = slots.flat_map(|(slot, binding)| index.claims_of(slot, binding)).collect();
        index.claims.sort_unstable();
        index
    }

    /// The map's conflicts, in its order. Each pair comes once: from the hidden binding's side,
    /// or else from the later one's.
    ///
    /// Every binding that is hidden or fires with another is in the list, but where many want
    /// one press, each is paired with only the first few.
    pub fn all(&self) -> Vec<(Slot, Conflict)> {
        let mut all = Vec::new();
        for claim in &self.claims {
            for found in self.rivals(claim).take(Conflicts::NAMED) {
                all.push(match found.clash == Clash::Both && found.other > claim.slot {
                    true => (found.other, Conflict { other: claim.slot, ..found }),
                    false => (claim.slot, found),
                });
            }
        }
        all.sort_unstable();
        all.dedup_by_key(|(slot, conflict)| (*slot, conflict.other));
        all
    }

    /// Every conflict that `binding` has, or would have, as a binding of `action`.
    pub fn of(&self, action: impl Into<ActionId>, binding: &Binding) -> Vec<Conflict> {
        let mut found = Vec::new();
        for claim in self.claims_of(Slot { action: action.into(), index: 0 }, binding) {
            let others = self.range(|other| other.control.cmp(&claim.chord.control));
            found.extend(others.iter().filter_map(|other| self.meet(&claim, other)));
        }
        found.sort_unstable();
        found.dedup_by_key(|conflict| conflict.other);
        found
    }

    /// How well a class of device reaches an action by its own bindings. For an axis, vector or
    /// motion, that is its worst direction among those that are bound.
    pub fn reach(&self, action: impl Into<ActionId>, class: Class) -> Reach {
        let bound = self.directions(action.into(), class).into_iter();
        bound.filter(|&reach| reach != Reach::Unbound).min().unwrap_or(Reach::Unbound)
    }

    /// The `required` actions that a class of device reaches less well than it did `before`, in
    /// any direction. The steps of a required combo count as required.
    ///
    /// Both maps must have the same actions.
    pub fn stranded(&self, before: &Conflicts) -> Vec<(ActionId, Class)> {
        let worse = |&(action, class): &(ActionId, Class)| {
            let mut pairs =
                self.directions(action, class).into_iter().zip(before.directions(action, class));
            pairs.any(|(now, then)| now < then)
        };
        let classes = |action| [(action, Class::Keyboard), (action, Class::Pad)];
        self.map.required_actions().into_iter().flat_map(classes).filter(worse).collect()
    }

    /// A few of the bindings in its own context that fire with this one of the map's.
    pub(crate) fn against(&self, slot: Slot) -> impl Iterator<Item = Conflict> {
        let claims = self.claims_of(slot, &self.map[slot]);
        claims
            .into_iter()
            .flat_map(|claim| Vec::from_iter(self.rivals_in(&claim, &[claim.context])))
    }

    fn directions(&self, action: ActionId, class: Class) -> [Reach; 4] {
        let mut best = [Reach::Unbound; 4];
        for (slot, binding) in self.map.slots_of(action).filter(|(_, b)| b.class() == class) {
            let claims = self.claims_of(slot, binding);
            let free = |control: Control| {
                let real = self.real(control);
                (claims.iter().filter(|claim| real.contains(&Some(claim.chord.control))))
                    .any(|claim| self.rivals(claim).all(|found| found.clash != Clash::Hidden))
            };
            let ways = match &binding.source {
                Source::All(all) => [None, None, None, Some(all.iter().copied().all(free))],
                source => source.directions(self.map[action].kind).map(|way| way.map(free)),
            };
            for (best, free) in best.iter_mut().zip(ways) {
                let reach = |free| if free { Reach::Free } else { Reach::Hidden };
                *best = free.map_or(Reach::Unbound, reach).max(*best);
            }
        }
        best
    }

    /// What `claim`'s press also fires or is lost to: a few of each context and trigger.
    fn rivals(&self, claim: &Claim) -> impl Iterator<Item = Conflict> {
        self.rivals_in(claim, &self.peers[claim.context.index()])
    }

    fn rivals_in(&self, claim: &Claim, contexts: &[ContextId]) -> impl Iterator<Item = Conflict> {
        let Chord { control, modifiers, together } = &claim.chord;
        let sets = [Some(&[][..]), (!together.is_empty()).then_some(&together[..])];
        let buckets = (0..1 << modifiers.len()).flat_map(move |subset: usize| {
            let held = (modifiers.iter().enumerate()).filter(move |(n, _)| subset >> n & 1 == 1);
            let held = held.map(|(_, &modifier)| modifier);
            sets.into_iter().flatten().map(move |set| {
                self.range(|other| {
                    (other.control.cmp(control))
                        .then_with(|| other.modifiers.iter().copied().cmp(held.clone()))
                        .then_with(|| other.together[..].cmp(set))
                })
            })
        });
        buckets.flat_map(move |bucket| alike(bucket, contexts)).flat_map(move |group| {
            let others = group.iter().filter(|other| other.slot.action != claim.slot.action);
            others.take(Conflicts::NAMED).filter_map(move |other| self.meet(claim, other))
        })
    }

    /// The routing rule, for two claims on one control.
    fn meet(&self, claim: &Claim, other: &Claim) -> Option<Conflict> {
        if claim.slot.action == other.slot.action
            || !self.map.visible_together(claim.context, other.context)
        {
            return None;
        }
        let takes = |high: &Chord, low: &Chord| {
            high.modifiers.iter().all(|modifier| low.modifiers.contains(modifier))
                && (high.together.is_empty() || high.together == low.together)
        };
        let clash = match self.map[claim.context].priority.cmp(&self.map[other.context].priority) {
            Ordering::Greater => takes(&claim.chord, &other.chord).then_some(Clash::Hides),
            Ordering::Less => takes(&other.chord, &claim.chord).then_some(Clash::Hidden),
            Ordering::Equal => (claim.chord == other.chord
                && !claim.trigger.shares_with(other.trigger))
            .then_some(Clash::Both),
        }?;
        Some(Conflict { other: other.slot, clash, control: claim.chord.control })
    }

    fn range(&self, order: impl Fn(&Chord) -> Ordering) -> &[Claim] {
        let rest = &self.claims[self.claims.partition_point(|c| order(&c.chord).is_lt())..];
        &rest[..rest.partition_point(|claim| order(&claim.chord).is_eq())]
    }

    fn claims_of(&self, slot: Slot, binding: &Binding) -> Vec<Claim> {
        let (context, trigger) = (self.map.context_of(slot.action), binding.trigger);
        let mut claims = Vec::new();
        for modifiers in self.ways(&binding.modifiers) {
            let mut add = |control, together: &[Control]| {
                let chord =
                    Chord { control, modifiers: modifiers.clone(), together: together.into() };
                claims.push(Claim { chord, context, trigger, slot });
            };
            match &binding.source {
                Source::All(all) => {
                    self.ways(all).iter().for_each(|set| set.iter().for_each(|&c| add(c, set)));
                }
                source => (source.controls().flat_map(|control| self.real(control)).flatten())
                    .for_each(|control| add(control, &[])),
            }
        }
        claims
    }

    /// Every sorted set of real controls that holds all of these.
    fn ways(&self, controls: &[Control]) -> Vec<Vec<Control>> {
        let mut ways = vec![Vec::new()];
        for &control in controls.iter().take(Binding::MAX_TOGETHER) {
            let real = self.real(control).into_iter().flatten();
            ways =
                real.flat_map(|c| ways.iter().map(move |way| [way, &[c][..]].concat())).collect();
        }
        ways.iter_mut().for_each(|way| way.sort_unstable());
        ways
    }

    /// The one or two real controls that a binding's control stands for.
    fn real(&self, control: Control) -> [Option<Control>; 2] {
        let Control::Modifier(modifier) = control else {
            return [Some(self.layout.resolve(control)), None];
        };
        modifier.keys().map(|key| Some(key.into()))
    }
}

/// Splits claims on one chord into runs of one context and kind of trigger, and gives those in
/// these contexts. It leaps over the rest, since a key may be bound in every context.
fn alike<'a>(
    mut claims: &'a [Claim],
    mut contexts: &[ContextId],
) -> impl Iterator<Item = &'a [Claim]> {
    let kind = |claim: &Claim| (claim.context, mem::discriminant(&claim.trigger));
    core::iter::from_fn(move || {
        loop {
            let first = kind(claims.first()?);
            contexts = &contexts[contexts.partition_point(|&context| context < first.0)..];
            let next = *contexts.first()?;
            if next == first.0 {
                return claims.split_off(..claims.partition_point(|claim| kind(claim) == first));
            }
            claims = &claims[claims.partition_point(|claim| claim.context < next)..];
        }
    })
}
