//! What each action asks of a control: what the map states, and a guess at the rest.

use super::words::{self, Line, Sense};
use crate::Hardware;
use keyloom::binding::Trigger;
use keyloom::map::{Action, Context, Kind};
use keyloom::{ActionId, Binding, Class, Control, Dir, Key, Map, Plane};
use std::collections::{BTreeMap, BTreeSet};

/// How sure it is that an action is held, or needs quick timing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Need {
    #[default]
    No,
    Unknown,
    Likely,
    Stated,
}

/// All that the comfort of a control depends on. Actions with equal manners share a price list.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Manner {
    pub kind: Kind,
    /// How many directions it takes: 1, 2 or 4.
    pub width: usize,
    /// It moves something about, so it belongs on a stick or the like.
    pub steers: bool,
    /// For a lone button that steers.
    pub dir: Option<Dir>,
    /// For two directions.
    pub line: Option<Line>,
    /// The map's word for its role, and the usual word.
    pub roles: Vec<String>,
    pub system: bool,
    pub quick: Need,
    pub held: Need,
}

impl Manner {
    pub fn is(&self, role: &str) -> bool {
        self.roles.iter().any(|own| own == role)
    }
}

pub(super) struct Needs {
    pub id: ActionId,
    pub manner: Manner,
    pub sense: Option<Sense>,
    /// Its name's words, less any direction.
    pub stem: Vec<String>,
    /// From [`LIGHTEST`] to three times that.
    pub weight: i64,
    /// The percentage of the map's actions that have a lower `importance`.
    pub outranks: i64,
    pub required: bool,
    /// The game binds it to nothing, and says nothing for it.
    pub idle: bool,
}

pub(super) const LIGHTEST: i64 = 400;

/// The needs of every action, in the map's order.
pub(super) fn of(map: &Map, hardware: &Hardware) -> Vec<Needs> {
    let actions = map.actions();
    let mut stated = Vec::from_iter(actions.clone().map(|(_, action)| action.importance));
    stated.sort_unstable();
    let mut levels = stated.clone();
    levels.dedup();
    let any_bound = map.actions().any(|(_, action)| !action.bindings.is_empty());
    let on_pad = hardware.classes().any(|class| class == Class::Pad);
    let required = map.required_actions();
    let steps: BTreeSet<_> = map.actions().flat_map(|(id, _)| map.steps_of(id)).collect();
    let keyed = |(id, action): (ActionId, &Action)| {
        Some((map.context_of(id), action.group.clone(), bound_direction(action)?))
    };
    let keyed: BTreeSet<(_, _, Dir)> = actions.clone().filter_map(keyed).collect();
    // The stem of the buttons that move the player, by context.
    let mut steered = BTreeMap::new();

    let mut all: Vec<Needs> = Vec::new();
    for (id, action) in actions {
        let (name, context) = (words::split(&action.name), map.context_of(id));
        // Names in another language still have their arrow keys.
        let arrow = bound_direction(action).filter(|&dir| {
            keyed.contains(&(context, action.group.clone(), Dir::ALL[(dir as usize + 2) % 4]))
        });
        let (mut manner, sense, mut rank) = read(action, &name, arrow, is_menu(&map[context]));
        if steps.contains(&id) && action.quick.is_none() {
            manner.quick = Need::Likely;
        }
        let hinted = !manner.roles.is_empty()
            || action.importance > 0
            || manner.quick.max(manner.held) == Need::Stated;
        let idle = any_bound && action.bindings.is_empty() && (action.hidden || !hinted);
        rank += i64::from(on_pad && action.bindings_on(Class::Pad).next().is_some());
        rank -= 2 * i64::from(idle || action.hidden) + words::player(&name).unwrap_or(0).min(2);
        if manner.is("move") {
            // A second player's directions give way to the first's.
            let stem = sense.as_ref().map(|sense| sense.stem.clone());
            if *steered.entry(context).or_insert(stem.clone()) != stem && stem.is_some() {
                manner.roles.retain(|role| role != "move" || action.role.as_ref() == Some(role));
            }
        }

        // The stated importance comes first, then the guess, then the order of the map.
        let level = levels.partition_point(|&level| level < action.importance) as i64;
        let early = 9 - (10 * id.index() / map.actions().len()) as i64;
        let score = (level * 7 + rank.clamp(0, 6)) * 12 + early;
        let weight = LIGHTEST + 2 * LIGHTEST * score / (levels.len() as i64 * 7 * 12);
        let stem = sense.as_ref().map_or(name, |sense| sense.stem.clone());
        let required = required.contains(&id);
        let below = stated.partition_point(|&other| other < action.importance);
        let outranks = (100 * below / stated.len()) as i64;
        all.push(Needs { id, manner, sense, stem, weight, outranks, required, idle });
    }
    // A context's first vector is how it moves, unless something else says that it is.
    for Needs { id, manner, idle, .. } in &mut all {
        let open = manner.kind == Kind::Vector && manner.roles.is_empty() && !*idle;
        if open && steered.insert(map.context_of(*id), None).is_none() {
            manner.roles.push("move".into());
        }
    }
    all
}

/// An action's manner, its sense, and how much actions like it matter.
fn read(
    action: &Action,
    name: &[String],
    arrow: Option<Dir>,
    in_menu: bool,
) -> (Manner, Option<Sense>, i64) {
    let Action { kind, options, .. } = *action;
    let role_words = action.role.as_deref().map(words::split);
    let sources = || role_words.as_deref().into_iter().chain([name]);
    let button = kind == Kind::Button;
    let named = sources().find_map(words::role).is_some();
    let sense = (sources().find_map(words::sense))
        .or(arrow.filter(|_| button && !named).map(Sense::towards));
    // `back` alone leaves a menu. With `forward` beside it, it joins a family that steers.
    let leaves = sources().any(|words| words == ["back"] || words == ["ui", "back"]);
    let dir = sense.as_ref().filter(|_| button && !leaves).and_then(Sense::going);

    let implied = match (&sense, dir) {
        (Some(_), Some(_)) if in_menu || options.repeat.is_some() => Some("navigate"),
        (Some(sense), Some(_)) => Some(sense.role()),
        _ if !button && reads_only(action, Plane::Wheel) => Some("scroll"),
        _ => None,
    };
    let known = match implied {
        Some(role) => words::role(&[role.into()]),
        None => sources().find_map(words::role),
    };
    let known = known.or_else(|| words::role(&["look".into()]).filter(|_| kind == Kind::Motion));
    // A button called `look` or `turn` is a verb, and `aim` with directions is a look.
    let steering = |role| ["move", "navigate", "look", "point", "scroll"].contains(&role);
    let known = match known {
        Some(known) if button && dir.is_none() && steering(known.role) => None,
        Some(known) if !button && known.role == "aim" => words::role(&["look".into()]),
        known => known,
    };

    let defaults = |test: fn(&Binding) -> bool| {
        !action.bindings.is_empty() && action.bindings.iter().all(test)
    };
    let shortcut = button && defaults(|binding| !binding.modifiers.is_empty());
    let waits = defaults(|binding| binding.trigger != Trigger::Press);
    let system = action.system || known.is_some_and(|known| known.system);
    let sure = known.is_some() || system || shortcut || waits;
    let need = |stated: Option<bool>, likely: bool| match stated {
        Some(true) => Need::Stated,
        None if likely => Need::Likely,
        None if !sure => Need::Unknown,
        _ => Need::No,
    };
    let on_hold = defaults(|binding| matches!(binding.trigger, Trigger::Hold(_)));
    // Only an action that is held has a press to resume.
    let stated_held = action.held.or(options.resume.then_some(true));
    let kept_down = options.repeat.is_some() || options.turbo.is_some();
    let modifies = name.last().is_some_and(|word| word == "modifier");
    let held = kept_down || on_hold || modifies || dir.is_some() || known.is_some_and(|k| k.held);
    let quick = !waits && !action.system && known.is_some_and(|known| known.quick);

    let line = match kind {
        Kind::Axis => Some(axis_line(action, name)),
        _ if button => None,
        // A motion for zooming or the like is bound along one line only.
        _ => one_line(action).map(|line| {
            if named && known.is_none_or(|k| k.role != "zoom") { line } else { Line::Amount }
        }),
    };
    let manner = Manner {
        kind,
        width: if button {
            1
        } else if line.is_some() {
            2
        } else {
            4
        },
        steers: dir.is_some() || !button && line != Some(Line::Amount),
        dir,
        line,
        roles: action.role.iter().cloned().chain(known.map(|k| k.role.into())).collect(),
        system,
        quick: need(action.quick, quick),
        held: if options.toggle { Need::No } else { need(stated_held, held) },
    };
    (manner, sense.filter(|_| button), known.map_or(2, |known| known.rank) - i64::from(shortcut))
}

/// The usual word for the role that an action states or seems to have.
pub(crate) fn usual_role(action: &Action) -> Option<String> {
    read(action, &words::split(&action.name), None, true).0.roles.pop()
}

fn reads_only(action: &Action, plane: Plane) -> bool {
    let mut controls = action.bindings.iter().flat_map(|b| b.source.controls()).peekable();
    controls.peek().is_some() && controls.all(|control| control.plane() == Some(plane))
}

/// The direction of a stick or an arrow key.
fn direction(control: Control) -> Option<Dir> {
    match control {
        Control::Half(Plane::Wheel, _) => None,
        Control::Half(_, dir) => Some(dir),
        Control::Key(Key::ArrowUp | Key::W) => Some(Dir::Up),
        Control::Key(Key::ArrowLeft | Key::A) => Some(Dir::Left),
        Control::Key(Key::ArrowDown | Key::S) => Some(Dir::Down),
        Control::Key(Key::ArrowRight | Key::D) => Some(Dir::Right),
        _ => None,
    }
}

fn bound_direction(action: &Action) -> Option<Dir> {
    let plain = action.bindings.iter().filter(|binding| binding.modifiers.is_empty());
    plain.flat_map(|binding| binding.source.controls()).find_map(|control| match control {
        // A d-pad often holds four shortcuts, and a letter may be just a letter.
        Control::Half(Plane::Dpad, _) | Control::Key(Key::W | Key::A | Key::S | Key::D)
            if action.group.is_none() =>
        {
            None
        }
        control => direction(control),
    })
}

/// The line that all of a vector's or motion's defaults keep to, if they do.
pub(crate) fn one_line(action: &Action) -> Option<Line> {
    let used = |dirs: [Dir; 2]| {
        let mut all = action.bindings.iter().map(|binding| binding.source.directions(action.kind));
        all.any(|controls| dirs.iter().any(|&dir| controls[dir as usize].is_some()))
    };
    match (used([Dir::Left, Dir::Right]), used([Dir::Down, Dir::Up])) {
        (true, false) => Some(Line::Across),
        (false, true) => Some(Line::Upright),
        _ => None,
    }
}

/// Whether its name says that it is the game's menus.
fn is_menu(context: &Context) -> bool {
    ["ui", "menu", "menus"].iter().any(|name| context.name.eq_ignore_ascii_case(name))
}

fn axis_line(action: &Action, name: &[String]) -> Line {
    let mut controls = action.bindings.iter().flat_map(|binding| binding.source.controls());
    let bound = controls.find_map(direction).map(|dir| Sense::towards(dir).line);
    let role = action.role.as_deref().map(words::split);
    bound.or(words::line(name)).or(role.and_then(|role| words::line(&role))).unwrap_or(Line::Amount)
}
