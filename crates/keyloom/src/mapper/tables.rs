//! A map compiled into flat tables, from each control to the bindings that want it.

use super::shape::Shape;
use crate::binding::{Source, Trigger};
use crate::control::{CONTROLS, HALVES};
use crate::map::{Action, Kind, Repeat};
use crate::{ActionId, Binding, Control, Dir, Map, Plane, Time};
use alloc::{vec, vec::Vec};
use core::ops::Range;

/// The row of no control. It is always empty, so that a press with no alias needs no branch.
pub(super) const NO_ROW: u16 = CONTROLS as u16;

/// The rows below this are half axes.
pub(super) const HALF_ROWS: u16 = HALVES as u16;

/// The level of a half axis that is fully down. A round number, so that decimals compare exactly.
pub(super) const FULL: u16 = 40_000;

/// A number from 0 to 1 as a level. Anything else is clamped.
#[inline]
pub(super) fn level(value: f32) -> u16 {
    (value.min(1.0) * f32::from(FULL) + 0.5) as u16
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Span {
    pub from: u32,
    pub to: u32,
}

impl Span {
    pub fn one(index: usize) -> Span {
        Span::new(index, index + 1)
    }

    fn new(from: usize, to: usize) -> Span {
        Span { from: from as u32, to: to as u32 }
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.from as usize..self.to as usize
    }
}

/// How a binding reads its control. Each threshold on a half axis is a button of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Stage {
    pub threshold: u16,
    pub snap: u16,
}

impl Stage {
    /// A key, a button or a wheel notch.
    pub const DIGITAL: Stage = Stage { threshold: 0, snap: 0 };
    /// Where a half axis counts as a held modifier.
    pub const MODIFIER: Stage = Stage { threshold: FULL / 2, snap: 0 };
    /// A half axis read as a value, which has no press.
    pub const ANALOG: Stage = Stage { threshold: u16::MAX, snap: 0 };
}

/// The rows of a binding's modifiers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Modifiers {
    len: u16,
    rows: [u16; Binding::MAX_MODIFIERS],
}

impl Modifiers {
    #[inline]
    pub fn rows(&self) -> &[u16] {
        &self.rows[..usize::from(self.len).min(Binding::MAX_MODIFIERS)]
    }

    /// Adds as many of `other` as there is room for.
    pub fn add(&mut self, other: Modifiers) {
        for &row in other.rows() {
            if !self.rows().contains(&row) && usize::from(self.len) < self.rows.len() {
                self.rows[usize::from(self.len)] = row;
                self.len += 1;
            }
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }
}

/// The button actions that have owned a press, as far as `resume` needs to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Nobody,
    One(ActionId),
    Several,
}

impl Owner {
    #[inline]
    pub fn and(self, other: Owner) -> Owner {
        match (self, other) {
            (Owner::Nobody, owner) | (owner, Owner::Nobody) => owner,
            _ if self == other => self,
            _ => Owner::Several,
        }
    }
}

/// What is known about one control.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Row {
    /// Best rank first.
    pub groups: Span,
    /// No binding names it.
    pub unused: bool,
    /// A press of it leaves nothing to decide.
    pub lone: bool,
    /// Those of its last group, so that a lone press need not wait to fetch that.
    pub entries: Span,
    pub context: u16,
    pub plain: bool,
    /// Some binding has it as a modifier.
    pub modifier: bool,
    /// So does a binding that works while the player types.
    pub typing_modifier: bool,
    /// So does a binding on a half axis, which takes it from those that read it as a value.
    pub steers: bool,
}

/// The bindings on one control that win or lose together, and so are routed and owned as one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Group {
    /// Priority, then the number of modifiers.
    pub rank: i64,
    pub entries: Span,
    pub modifiers: Modifiers,
    pub stage: Stage,
    pub context: u16,
    pub owner: Owner,
    /// Typing shuts it out.
    pub needs_keys: bool,
    /// It is one member of one `J&K`.
    pub together: bool,
    /// Every entry is [`Role::Plain`].
    pub plain: bool,
}

/// One binding's use of one control.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub binding: u32,
    pub action: ActionId,
    pub role: Role,
    /// The direction that it pushes, or its place in `J&K`.
    pub part: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// Holds a button with no timing or options, and so needs no state of its own.
    Plain,
    /// Holds any other button.
    Timed,
    /// Pushes a position, or a motion's speed.
    Push,
    /// Adds distances to a motion.
    Distance,
}

/// A binding with its defaults filled in and the player's assists applied.
#[derive(Clone, Debug)]
pub(super) struct BindingRule {
    pub action: ActionId,
    pub context: u16,
    pub needs_keys: bool,
    /// It may take over a press that is already held.
    pub resumes: bool,
    pub trigger: Trigger,
    pub time: Time,
    /// How many controls `J&K` joins.
    pub members: u32,
    pub window: Time,
    pub shape: Shape,
}

/// What stands between a button's bindings and its edges.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Behaviour {
    pub toggle: bool,
    pub repeat: Option<Repeat>,
    pub turbo: Option<Time>,
    pub cooldown: Option<Time>,
}

#[derive(Clone, Debug)]
pub(super) struct ActionRule {
    pub kind: Kind,
    pub context: u16,
    pub bindings: Span,
    pub behaviour: Behaviour,
}

/// A threshold that some binding has on a half axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Gate {
    pub row: u16,
    pub stage: Stage,
    pub control: Control,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tables {
    pub rows: Vec<Row>,
    pub groups: Vec<Group>,
    pub entries: Vec<Entry>,
    /// Each entry's action again, packed, which is all that a plain group needs.
    pub entry_actions: Vec<ActionId>,
    pub bindings: Vec<BindingRule>,
    pub actions: Vec<ActionRule>,
    /// Each context's priority, and whether it is modal.
    pub contexts: Vec<(i32, bool)>,
    /// For each plane, its gates from the lowest threshold up.
    pub gates: Vec<Vec<Gate>>,
    /// For each plane that reports distances, whether some binding reads it as a position.
    pub strokes: Vec<bool>,
    /// Some binding waits for a time or a release.
    pub timed: bool,
    /// Some binding is a `J&K`.
    pub together: bool,
    /// Some binding chooses between opposite buttons.
    pub socd: bool,
    /// Some button can be partly pressed.
    pub pressure: bool,
    /// A run of mouse moves does just what its sum does.
    pub merge_moves: bool,
    /// One of the next two is on.
    pub assisted: bool,
    pub sticky: bool,
    pub tremor: Time,
}

/// An entry with what decides its group, in the order of the tables.
struct Use {
    row: u16,
    group: Group,
    entry: Entry,
}

impl Use {
    fn key(&self) -> impl Ord {
        let Group { rank, context, modifiers, stage, needs_keys, together, .. } = self.group;
        let alone = together.then_some(self.entry.binding);
        (self.row, -rank, context, modifiers, stage, needs_keys, alone)
    }
}

#[inline]
pub(super) const fn row_of(control: Control) -> u16 {
    match control.index() {
        Some(row) => row as u16,
        None => NO_ROW,
    }
}

impl Tables {
    pub fn new(map: &Map) -> Tables {
        let mut tables = Tables {
            rows: vec![Row::default(); CONTROLS + 1],
            contexts: map.contexts().map(|(_, c)| (c.priority, c.modal)).collect(),
            gates: vec![Vec::new(); Plane::COUNT],
            strokes: vec![false; Plane::COUNT],
            assisted: map.assists().sticky || map.assists().tremor > Time::ZERO,
            sticky: map.assists().sticky,
            tremor: map.assists().tremor,
            ..Tables::default()
        };
        let mut uses = Vec::new();
        for (id, action) in map.actions() {
            tables.add_action(map, id, action, &mut uses);
        }
        // A stable sort keeps each group's entries in the order of their bindings.
        uses.sort_by(|a, b| a.key().cmp(&b.key()));
        for run in uses.chunk_by(|a, b| a.key() == b.key()) {
            tables.add_group(run);
        }
        for gates in &mut tables.gates {
            gates.sort_unstable();
            gates.dedup();
        }
        for row in &mut tables.rows {
            let timed = |group: &Group| {
                tables.entries[group.entries.range()].iter().any(|e| e.role == Role::Timed)
            };
            let groups = &tables.groups[row.groups.range()];
            if let Some(&Group { entries, context, plain, .. }) = groups.last() {
                (row.entries, row.context, row.plain) = (entries, context, plain);
            }
            row.unused = groups.is_empty() && !row.modifier;
            row.lone = !(tables.assisted || row.modifier || groups.len() > 1)
                && groups.iter().all(|group| group.modifiers.is_empty() && !timed(group));
        }
        tables.merge_moves = tables.mouse_is_linear(map);
        tables
    }

    fn add_action(&mut self, map: &Map, id: ActionId, action: &Action, uses: &mut Vec<Use>) {
        let (options, timing) = (action.options, map.assists().timing);
        let slowed = |r: Repeat| Repeat { delay: r.delay * timing, interval: r.interval * timing };
        let first = self.bindings.len();
        let context = map.context_of(id).0;
        self.actions.push(ActionRule {
            kind: action.kind,
            context,
            bindings: Span::new(first, first + action.bindings.len()),
            behaviour: Behaviour {
                toggle: options.toggle,
                repeat: options.repeat.map(slowed),
                turbo: options.turbo,
                cooldown: options.cooldown,
            },
        });
        for binding in &action.bindings {
            let members = match &binding.source {
                Source::All(controls) => controls.len() as u32,
                _ => 0,
            };
            let at_press = binding.trigger == Trigger::Press && members == 0;
            self.timed |= binding.trigger != Trigger::Press;
            self.together |= members > 0;
            self.socd |= binding.socd.is_some();
            self.bindings.push(BindingRule {
                action: id,
                context,
                needs_keys: !options.typing && binding.controls().any(Control::is_key),
                resumes: action.kind != Kind::Button
                    || options.resume && !options.toggle && at_press,
                trigger: binding.trigger,
                time: binding.trigger.time() * timing,
                members,
                window: binding.window.unwrap_or(Binding::WINDOW) * timing,
                shape: Shape::new(binding, action.kind, options.tuning(binding.class())),
            });
            self.add_uses(action, binding, uses);
        }
    }

    /// Lists the controls of the binding that was added last.
    fn add_uses(&mut self, action: &Action, binding: &Binding, uses: &mut Vec<Use>) {
        let index = self.bindings.len() - 1;
        let BindingRule { action: id, context, needs_keys, members, .. } = self.bindings[index];
        let button = action.kind == Kind::Button;
        let plain = binding.trigger == Trigger::Press
            && members == 0
            && self.actions[id.index()].behaviour == Behaviour::default();

        let mut modifiers =
            Modifiers { len: binding.modifiers.len() as u16, ..Modifiers::default() };
        for (slot, &control) in modifiers.rows.iter_mut().zip(&binding.modifiers) {
            *slot = row_of(control);
            let row = &mut self.rows[usize::from(*slot)];
            row.modifier = true;
            row.typing_modifier |= action.options.typing;
            row.steers |= binding.source.controls().any(Control::is_half_axis);
            if control.is_half_axis() {
                self.add_gate(control, Stage::MODIFIER);
            }
        }

        let parts: Vec<_> = match button {
            true => binding.source.controls().map(Some).collect(),
            false => binding.source.directions(action.kind).into(),
        };
        for (part, control) in (0..).zip(parts).filter_map(|(part, c)| Some((part, c?))) {
            let relative = control.plane().is_some_and(Plane::is_relative);
            let role = match action.kind {
                Kind::Button if plain => Role::Plain,
                Kind::Button => Role::Timed,
                Kind::Motion if relative => Role::Distance,
                _ => Role::Push,
            };
            // Typing takes the keys from `Mouse.Left/Space`, and leaves it the mouse.
            let needs_keys = needs_keys
                && (button || binding.modifiers.iter().chain([&control]).any(|c| c.is_key()));
            let row = row_of(control);
            let stage =
                if !control.is_half_axis() || button && control.plane() == Some(Plane::Wheel) {
                    Stage::DIGITAL
                } else if button {
                    let threshold = level(binding.threshold.unwrap_or(Binding::THRESHOLD)).max(1);
                    let stage = Stage { threshold, snap: binding.snap.unwrap_or(0).into() };
                    self.add_gate(control, stage);
                    self.pressure |= !matches!(control.plane(), Some(Plane::Dpad | Plane::Hat(_)));
                    stage
                } else {
                    self.strokes[usize::from(row) / 4] |= relative && role == Role::Push;
                    Stage::ANALOG
                };
            let rank =
                i64::from(self.contexts[usize::from(context)].0) * 8 + i64::from(modifiers.len);
            let owner = if button { Owner::One(id) } else { Owner::Nobody };
            let (entries, together, plain) = (Span::default(), members > 0, role == Role::Plain);
            uses.push(Use {
                row,
                group: Group {
                    rank,
                    entries,
                    modifiers,
                    stage,
                    context,
                    owner,
                    needs_keys,
                    together,
                    plain,
                },
                entry: Entry { binding: index as u32, action: id, role, part },
            });
        }
    }

    fn add_gate(&mut self, control: Control, stage: Stage) {
        let row = row_of(control);
        self.gates[usize::from(row) / 4].push(Gate { row, stage, control });
        self.strokes[usize::from(row) / 4] |= control.plane().is_some_and(Plane::is_relative);
    }

    fn add_group(&mut self, run: &[Use]) {
        let row = &mut self.rows[usize::from(run[0].row)];
        if row.groups.range().is_empty() {
            row.groups.from = self.groups.len() as u32;
        }
        row.groups.to = self.groups.len() as u32 + 1;
        self.groups.push(Group {
            entries: Span::new(self.entries.len(), self.entries.len() + run.len()),
            owner: run.iter().fold(Owner::Nobody, |owner, one| owner.and(one.group.owner)),
            plain: run.iter().all(|one| one.group.plain),
            ..run[0].group
        });
        self.entries.extend(run.iter().map(|one| one.entry));
        self.entry_actions.extend(run.iter().map(|one| one.entry.action));
    }

    /// Whether moving there and back again is the same as not moving, for every binding.
    fn mouse_is_linear(&self, map: &Map) -> bool {
        let half = |dir| Some(Control::Half(Plane::Mouse, dir));
        let linear = |(action, binding): (&Action, &Binding)| {
            let parts = binding.source.directions(action.kind);
            let opposed = |(dir, back): (Dir, Dir)| {
                let place = |dir| parts.iter().position(|&part| part == half(dir));
                place(dir).map(|place| place ^ 2) == place(back)
            };
            // A drag that comes back has still used its modifier.
            let drags = !binding.modifiers.is_empty() && (self.timed || self.sticky);
            !binding.reads(|plane| plane == Plane::Mouse)
                || !drags
                    && [(Dir::Up, Dir::Down), (Dir::Left, Dir::Right)].into_iter().all(opposed)
        };
        let mut bindings = map.actions().flat_map(|(_, a)| a.bindings.iter().map(move |b| (a, b)));
        Plane::Mouse.index().is_some_and(|plane| !self.strokes[plane]) && bindings.all(linear)
    }

    /// The groups on a control and on its alias.
    pub fn groups_on(&self, rows: [u16; 2]) -> impl Iterator<Item = (usize, &Group)> {
        let indexes = rows.into_iter().flat_map(|row| self.rows[usize::from(row)].groups.range());
        indexes.map(|index| (index, &self.groups[index]))
    }

    /// For each binding here, its place in the tables of `new`, unless it was removed or changed.
    pub fn moves(&self, map: &Map, new: &Tables, new_map: &Map) -> Vec<Option<u32>> {
        let mut moves = Vec::with_capacity(self.bindings.len());
        for (id, action) in map.actions() {
            let rule = &new.actions[id.index()];
            let alike = rule.behaviour == self.actions[id.index()].behaviour;
            moves.extend(action.bindings.iter().map(|binding| {
                let place = new_map[id].bindings.iter().position(|other| other == binding)?;
                alike.then_some(rule.bindings.from + place as u32)
            }));
        }
        moves
    }
}
