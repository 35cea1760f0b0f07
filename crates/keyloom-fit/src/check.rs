//! Finding the faults of a layout.

use crate::Hardware;
use crate::hardware::either_side;
use crate::problem::usual_role;
use keyloom::binding::{Source, Trigger};
use keyloom::conflict::{Clash, Conflicts, Reach};
use keyloom::map::{Kind, Slot};
use keyloom::profile::{Profile, Target};
use keyloom::{ActionId, Binding, Class, ContextId, Control, Layout, Map};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// How much a finding matters, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Worth knowing.
    Note,
    /// A fault, unless it is meant.
    Warning,
    /// Players will meet it.
    Error,
}

/// The kind of a finding. It prints as a name for tools, such as `held-modifier`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// No control reaches an action.
    Unreachable,
    /// A higher context takes a binding's press.
    Shadowed,
    /// One press fires two actions.
    Conflict,
    /// A modal context cannot be left.
    Trap,
    /// Holding a binding's modifier works another action.
    HeldModifier,
    /// A binding starts later than its press.
    Delay,
    /// An entry of a profile could not be used.
    Profile,
}

/// One thing that [`check`] found. It prints as a line for people.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// How much it matters.
    pub severity: Severity,
    /// Its kind.
    pub rule: Rule,
    /// The actions that it is about, the one that suffers first.
    pub actions: Vec<ActionId>,
    /// What is wrong.
    pub message: String,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["note", "warning", "error"][*self as usize])
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Rule::Unreachable => "unreachable",
            Rule::Shadowed => "shadowed",
            Rule::Conflict => "conflict",
            Rule::Trap => "trap",
            Rule::HeldModifier => "held-modifier",
            Rule::Delay => "delay",
            Rule::Profile => "profile",
        })
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}[{}]: {}", self.severity, self.rule, self.message)
    }
}

/// Checks a game's defaults with `profiles` laid over them, for a player who has only `hardware`
/// or, with none given, has every device. The gravest findings come first.
///
/// ```
/// use keyloom::{Button, Layout, Map};
/// use keyloom_fit::{Rule, check};
///
/// let mut map = Map::new();
/// map.add::<Button>("game.jump", ["Space"])?;
/// map.add::<Button>("game.fire", ["Space"])?;
/// assert_eq!(check(&map, &[], None, &Layout::default())[0].rule, Rule::Conflict);
/// # Ok::<(), keyloom::Error>(())
/// ```
pub fn check(
    defaults: &Map,
    profiles: &[Profile],
    hardware: Option<&Hardware>,
    layout: &Layout,
) -> Vec<Finding> {
    let mut map = defaults.clone();
    let warnings = map.apply(profiles, layout);
    let map = hardware.map_or(map.clone(), |hardware| hardware.restrict(&map, layout));
    let classes = match hardware {
        Some(hardware) => hardware.classes().collect(),
        None => map.slots().map(|(_, binding)| binding.class()).collect(),
    };
    let conflicts = Conflicts::new(&map, layout);
    let mut checker = Checker { map: &map, layout, conflicts, classes, found: Vec::new() };
    for warning in warnings {
        checker.report(Severity::Warning, Rule::Profile, &[], warning.to_string());
    }
    checker.unreachable(profiles, hardware);
    checker.conflicts();
    checker.traps();
    checker.held_modifiers();
    checker.delays();
    checker.found.sort_by_key(|finding| std::cmp::Reverse(finding.severity));
    checker.found
}

struct Checker<'a> {
    map: &'a Map,
    layout: &'a Layout,
    conflicts: Conflicts<'a>,
    /// The classes of device that the game is played on.
    classes: BTreeSet<Class>,
    found: Vec<Finding>,
}

fn name_of(class: Class) -> &'static str {
    if class == Class::Pad { "a pad" } else { "the keyboard and mouse" }
}

impl Checker<'_> {
    fn report(&mut self, severity: Severity, rule: Rule, actions: &[ActionId], message: String) {
        self.found.push(Finding { severity, rule, actions: actions.into(), message });
    }

    fn is_bound(&self, id: ActionId, class: Class) -> bool {
        let bound = |id: ActionId| self.map[id].bindings_on(class).next().is_some();
        bound(id) || self.map[id].combo.is_some() && self.map.steps_of(id).all(bound)
    }

    fn context(&self, slot: Slot) -> ContextId {
        self.map.context_of(slot.action)
    }

    /// A binding and its action, as messages name them.
    fn describe(&self, slot: Slot) -> String {
        format!("`{}` of `{}`", self.map[slot], self.map.name(slot.action))
    }

    fn unreachable(&mut self, profiles: &[Profile], hardware: Option<&Hardware>) {
        let map = self.map;
        let unbound = profiles.iter().flat_map(Profile::bindings).filter(|(_, class, bindings)| {
            bindings.is_empty() && (hardware.is_none() || self.classes.contains(class))
        });
        let on_purpose = BTreeSet::from_iter(unbound.filter_map(|(target, ..)| match target {
            Target::Action(name) => map.lookup(name),
            Target::Role(_) => None,
        }));
        let required = map.required_actions();
        for (id, action) in map.actions().filter(|(_, action)| !action.is_retired()) {
            let lacking = Vec::from_iter(self.classes.iter().filter(|&&c| !self.is_bound(id, c)));
            let anywhere = lacking.len() < self.classes.len();
            let place = hardware.map(|hardware| format!(" on the device `{}`", hardware.name()));
            let (severity, cause) = match lacking[..] {
                [&class] if anywhere && hardware.is_none() && !action.hidden => {
                    let severity = if action.required { Severity::Warning } else { Severity::Note };
                    (severity, format!("has no binding on {}", name_of(class)))
                }
                _ if anywhere || action.hidden && !required.contains(&id) => continue,
                _ if on_purpose.contains(&id) && action.kind == Kind::Button => {
                    (Severity::Warning, "is unbound by a profile, so only a menu reaches it".into())
                }
                _ if on_purpose.contains(&id) => {
                    (Severity::Warning, "is unbound by a profile".into())
                }
                _ if action.combo.is_some() => {
                    let bare = map.steps_of(id).find(|&step| map[step].bindings.is_empty());
                    let Some(step) = bare else { continue };
                    (
                        Severity::Warning,
                        format!("is a combo, and its step `{}` has no binding", map.name(step)),
                    )
                }
                _ => (Severity::Error, format!("has no binding{}", place.unwrap_or_default())),
            };
            self.report(severity, Rule::Unreachable, &[id], format!("`{}` {cause}", map.name(id)));
        }
    }

    fn conflicts(&mut self) {
        let map = self.map;
        for (slot, conflict) in self.conflicts.all() {
            let (own, other) = (self.context(slot), self.context(conflict.other));
            // Contexts that start apart may be kept apart by the game.
            let certain = own == other || map[own].active && map[other].active;
            let (this, that) = (self.describe(slot), self.describe(conflict.other));
            let (rule, grave, message) = match conflict.clash {
                Clash::Both => {
                    (Rule::Conflict, certain, format!("{this} fires together with {that}"))
                }
                _ => {
                    let last = self.conflicts.reach(slot.action, map[slot].class()) != Reach::Free;
                    let context = &map[other].name;
                    let message = format!("{this} is hidden by {that} while `{context}` is active");
                    (Rule::Shadowed, certain && last, message)
                }
            };
            let severity = if grave { Severity::Error } else { Severity::Warning };
            self.report(severity, rule, &[slot.action, conflict.other.action], message);
        }
    }

    fn traps(&mut self) {
        let map = self.map;
        // Each context's buttons, and whether each is known to lead out.
        let mut buttons: BTreeMap<ContextId, Vec<(bool, ActionId)>> = BTreeMap::new();
        for (id, action) in map.actions().filter(|(_, action)| action.kind == Kind::Button) {
            let role = usual_role(action);
            let leaves = matches!(role.as_deref(), Some("cancel" | "pause" | "accept" | "quit"));
            if role.as_deref() != Some("navigate") {
                buttons.entry(map.context_of(id)).or_default().push((leaves, id));
            }
        }
        let hidden = self.conflicts.all().into_iter().filter(|(_, conflict)| {
            conflict.clash == Clash::Hidden && map[self.context(conflict.other)].active
        });
        let hidden = BTreeSet::from_iter(hidden.map(|(slot, _)| slot));
        let open = map.slots().filter(|(slot, _)| !hidden.contains(slot));
        let open = BTreeSet::from_iter(open.map(|(slot, binding)| (slot.action, binding.class())));
        for (modal, context) in map.contexts().filter(|(_, context)| context.modal) {
            let seen = buttons.iter().filter(|&(&other, _)| map.visible_together(modal, other));
            let seen = seen.filter(|&(&other, _)| other == modal || map[other].active);
            let mut ways = Vec::from_iter(seen.flat_map(|(_, buttons)| buttons));
            // Where no action is known to lead out, any might.
            if ways.iter().any(|(leaves, _)| *leaves) {
                ways.retain(|(leaves, _)| *leaves);
            }
            let ways = Vec::from_iter(ways.into_iter().map(|&(_, id)| id));
            let name = &context.name;
            if ways.is_empty() {
                let message = format!(
                    "`{name}` is modal and has no button that leads out, so only the game can end it"
                );
                self.report(Severity::Warning, Rule::Trap, &[], message);
                continue;
            }
            for class in self.classes.clone() {
                let works = |&id: &ActionId| {
                    open.contains(&(id, class))
                        || map[id].combo.is_some() && self.is_bound(id, class)
                };
                if !ways.iter().any(works) {
                    let (first, on) = (map.name(ways[0]), name_of(class));
                    let message =
                        format!("`{name}` is modal, and cannot be left with {on}: bind `{first}`");
                    self.report(Severity::Error, Rule::Trap, &ways[..1], message);
                }
            }
        }
    }

    fn real(&self, control: Control) -> Control {
        either_side(self.layout.resolve(control))
    }

    /// The chosen bindings, by control and context. A few are kept of each.
    fn index(&self, chosen: impl Fn(&Binding) -> bool) -> Index {
        let mut index = Index::new();
        for (slot, binding) in self.map.slots().filter(|(_, binding)| chosen(binding)) {
            for control in binding.source.controls() {
                let contexts = index.entry(self.real(control)).or_default();
                let slots = contexts.entry(self.context(slot)).or_default();
                slots.extend((slots.len() < 8).then_some(slot));
            }
        }
        index
    }

    /// Other actions' bindings on this control that can be visible with `slot`.
    fn beside(&self, index: &Index, slot: Slot, control: Control) -> impl Iterator<Item = Slot> {
        let contexts = index.get(&self.real(control)).into_iter().flatten();
        let own = self.context(slot);
        let seen = contexts.filter(move |&(&other, _)| self.map.visible_together(own, other));
        seen.flat_map(|(_, slots)| slots).copied().filter(move |other| other.action != slot.action)
    }

    fn held_modifiers(&mut self) {
        // A tap, a hold or a release does not fire for a press that served as a modifier.
        let plain =
            self.index(|binding| binding.trigger == Trigger::Press && binding.modifiers.is_empty());
        let mut told = BTreeSet::new();
        for (slot, binding) in self.map.slots() {
            for &modifier in &binding.modifiers {
                let Some(held) = self.beside(&plain, slot, modifier).next() else { continue };
                if told.insert(held) {
                    let (this, that) = (self.describe(slot), self.map.name(held.action));
                    let message = format!("holding `{modifier}` for {this} also works `{that}`");
                    self.report(
                        Severity::Warning,
                        Rule::HeldModifier,
                        &[slot.action, held.action],
                        message,
                    );
                }
            }
        }
    }

    fn delays(&mut self) {
        let map = self.map;
        let sets = self.index(|binding| matches!(binding.source, Source::All(_)));
        let doubles = self.index(|binding| matches!(binding.trigger, Trigger::Double(_)));
        let large =
            self.index(|binding| matches!(&binding.source, Source::All(all) if all.len() > 2));
        for (slot, binding) in map.slots() {
            let beside =
                |index| binding.source.controls().find_map(|c| self.beside(index, slot, c).next());
            let mut causes = Vec::new();
            let awaited = match &binding.source {
                // A complete set waits only for a larger one that holds it.
                Source::All(all) => self.beside(&large, slot, all[0]).find(|&set| {
                    let theirs = Vec::from_iter(map[set].source.controls().map(|c| self.real(c)));
                    theirs.len() > all.len() && all.iter().all(|&c| theirs.contains(&self.real(c)))
                }),
                _ => beside(&sets),
            };
            if let Some(set) = awaited {
                let window = map[set].window.unwrap_or(Binding::WINDOW);
                causes.push(format!("waits up to {window} for the rest of {}", self.describe(set)));
            }
            match (binding.trigger, beside(&doubles)) {
                (Trigger::Tap(_), Some(double)) => {
                    let time = map[double].trigger.time();
                    causes.push(format!("waits {time} in case it is {}", self.describe(double)));
                }
                (Trigger::Tap(_), None) => causes.push("starts only at the release".into()),
                (Trigger::Hold(_), _) if map[slot.action].quick == Some(true) => {
                    causes.push(format!("starts only after {}", binding.trigger.time()));
                }
                _ => {}
            }
            if !causes.is_empty() {
                let quick = map[slot.action].quick == Some(true);
                let severity = if quick { Severity::Warning } else { Severity::Note };
                let message = format!("{} {}", self.describe(slot), causes.join(", and "));
                self.report(severity, Rule::Delay, &[slot.action], message);
            }
        }
    }
}

type Index = BTreeMap<Control, BTreeMap<ContextId, Vec<Slot>>>;
