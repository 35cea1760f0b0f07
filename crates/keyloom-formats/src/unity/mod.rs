//! Unity's `.inputactions`. Each action map becomes a context.

mod calls;
mod composite;
mod path;

use crate::Import;
use crate::builder::{Builder, Draft, clipped, plain_name};
use calls::{calls, reads, scale};
use composite::{Translated, translate};
use keyloom::binding::Source;
use keyloom::map::{Context, Kind};
use keyloom::{Binding, Control, Error, Plane, Result};
use serde::Deserialize;
use std::collections::HashMap;

/// A game adds Unity's value once a frame, and a held control moves a motion once a second.
const FRAME_RATE: f32 = 60.0;

/// The paths that say what an action is for.
const ROLES: [(&str, &str); 5] = [
    ("*/{Submit}", "accept"),
    ("*/{Cancel}", "back"),
    ("*/{Menu}", "menu"),
    ("*/{PrimaryAction}", "primary"),
    ("*/{SecondaryAction}", "secondary"),
];

/// The keys that the types below read.
const FIELDS: [&str; 15] = [
    "maps",
    "name",
    "actions",
    "bindings",
    "id",
    "type",
    "expectedControlType",
    "expectedControlLayout",
    "processors",
    "interactions",
    "initialStateCheck",
    "path",
    "action",
    "isComposite",
    "isPartOfComposite",
];

#[derive(Deserialize)]
struct Asset {
    maps: Vec<ActionMap>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ActionMap {
    name: String,
    actions: Vec<Action>,
    bindings: Vec<Entry>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Action {
    name: String,
    id: String,
    r#type: String,
    expected_control_type: String,
    /// This and `bindings` are in old files only.
    expected_control_layout: String,
    bindings: Vec<Entry>,
    processors: String,
    interactions: String,
    initial_state_check: bool,
}

/// A binding, a composite's head or one of its parts.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Entry {
    name: String,
    path: String,
    action: String,
    processors: String,
    interactions: String,
    is_composite: bool,
    is_part_of_composite: bool,
}

pub(crate) fn import(text: &str) -> Result<Import> {
    let asset: Asset =
        serde_json::from_str(&respelt(text)).map_err(|error| placed(&error, text))?;
    let mut out = Builder::default();
    for map in &asset.maps {
        let context = out.context(Context::new(&map.name))?;
        let mut owners = HashMap::new();
        for (n, action) in map.actions.iter().enumerate().rev() {
            let names = [&action.id, &action.name].into_iter().filter(|name| !name.is_empty());
            owners.extend(names.map(|name| (name.to_lowercase(), n)));
        }
        let mut bindings: Vec<Vec<_>> =
            map.actions.iter().map(|action| translate_all(&action.bindings).collect()).collect();
        for binding in translate_all(&map.bindings) {
            let name = binding.head.action.to_lowercase();
            let action = clipped(&binding.head.action);
            // A binding names its action as `name`, `map/name` or `{id}`.
            let short = name.rsplit('/').next().unwrap_or_default().trim_matches(['{', '}']);
            match owners.get(&name).or_else(|| owners.get(short)) {
                Some(&owner) => bindings[owner].push(binding),
                None => {
                    let (map, why) =
                        (plain_name(&map.name), format!("there is no action `{action}`"));
                    let dropped = binding.dropped.iter().map(|&(part, _)| part);
                    for entry in [binding.head].into_iter().chain(binding.kept).chain(dropped) {
                        out.note(1, format!("{map}: left out {}: {why}", entry.title()));
                    }
                }
            }
        }
        for (action, bindings) in map.actions.iter().zip(bindings) {
            let mut draft = out.draft(context, &action.name, kind(action, &bindings));
            fill(&mut out, &mut draft, action, bindings);
            out.add(draft)?;
        }
    }
    out.finish()
}

/// The text with each of the [`FIELDS`] in Unity's letter case. Nothing in it moves.
fn respelt(text: &str) -> String {
    let (mut out, mut pieces) = (String::new(), text.split_inclusive('"').peekable());
    while let Some(piece) = pieces.next() {
        let is_key = pieces.peek().is_some_and(|next| next.trim_start().starts_with(':'));
        let key = piece.strip_suffix('"').filter(|_| is_key).unwrap_or_default();
        match FIELDS.iter().find(|field| field.eq_ignore_ascii_case(key)) {
            Some(field) => out.extend([field, "\""]),
            None => out += piece,
        }
    }
    out
}

fn placed(error: &serde_json::Error, text: &str) -> Error {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let at = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    Error::new(format!("not Unity's .inputactions: {cause}")).at(text, at..at)
}

fn translate_all(mut entries: &[Entry]) -> impl Iterator<Item = Translated<'_>> {
    std::iter::from_fn(move || {
        let (head, rest) = entries.split_first()?;
        let is_part = |part: &&Entry| head.is_composite && part.is_part_of_composite;
        let parts;
        (parts, entries) = rest.split_at(rest.iter().take_while(is_part).count());
        Some(translate(head, parts))
    })
}

impl Entry {
    /// What notes call it.
    fn title(&self) -> String {
        match self.is_part_of_composite {
            true => format!("the part `{}`, `{}`", self.name, self.path),
            false => format!("`{}`", self.path),
        }
    }
}

impl Action {
    /// The type of control that it reads, in lower case.
    fn expects(&self) -> String {
        match self.r#type.eq_ignore_ascii_case("button") {
            true => "button".into(),
            false => [&*self.expected_control_type, &self.expected_control_layout]
                .concat()
                .to_ascii_lowercase(),
        }
    }
}

fn carried<'a>(all: &'a [Translated]) -> impl Iterator<Item = &'a Binding> + Clone {
    all.iter().flat_map(|translated| translated.bindings.iter().flatten())
}

fn kind(action: &Action, bindings: &[Translated]) -> Kind {
    let any = |test: fn(&Binding) -> bool| carried(bindings).any(test);
    let distances = any(|b| reads(b, Plane::is_relative) && !matches!(b.source, Source::One(_)));
    match action.expects().as_str() {
        // `Button` is the editor's default, and a game still reads a composite's direction from it.
        "button" | "key" | "discretebutton" if !bindings.iter().any(Translated::has_directions) => {
            Kind::Button
        }
        "" if !distances && !any(|b| !matches!(b.source, Source::One(_))) => Kind::Button,
        "delta" => Kind::Motion,
        _ if any(|binding| reads(binding, Plane::is_relative)) => Kind::Motion,
        _ if any(|binding| matches!(binding.source, Source::Quad(_))) => Kind::Vector,
        "" | "axis" | "analog" | "double" | "integer" | "digital" => Kind::Axis,
        "button" | "key" | "discretebutton" => Kind::Axis,
        _ => Kind::Vector,
    }
}

fn fill(out: &mut Builder, draft: &mut Draft, action: &Action, all: Vec<Translated>) {
    let kind = draft.action.kind;
    // `Mouse.Wheel.Y` stays y on a motion, and the action's other pairs must agree with it.
    let is_y = |b: &Binding| matches!(b.source.directions(kind), [Some(_), None, Some(_), None]);
    let upright = kind == Kind::Motion && carried(&all).any(is_y);
    let tracked = ["vector3", "quaternion", "pose", "integer", "touch", "bone", "eyes", "haptic"];
    let points = !all.is_empty() && all.iter().all(|t| path::is_position(&t.head.path));
    if carried(&all).next().is_none() && (points || tracked.contains(&&*action.expects())) {
        // No button or stick can stand in for it, so it must not take one from another action.
        (draft.action.hidden, draft.action.importance) = (true, -1);
    }
    draft.action.options.resume = kind == Kind::Button && action.initial_state_check;

    for Translated { head, bindings, kept, dropped, mut lost } in all {
        draft.take_role(&head.path, &ROLES);
        let bindings = bindings.and_then(|plain| {
            let interactions = calls(&[&head.interactions, &action.interactions])?;
            let processors = calls(&[&head.processors, &action.processors])?;
            let mut bindings = Vec::new();
            for mut binding in plain.into_iter().flat_map(|b| reshape(b, kind, upright)) {
                calls::process(&mut binding, kind, &processors, &mut lost);
                if kind == Kind::Motion && !reads(&binding, Plane::is_relative) {
                    scale(&mut binding, FRAME_RATE, FRAME_RATE);
                    lost.push(format!("its speed is what it was at {FRAME_RATE} frames a second"));
                }
                bindings.extend(calls::interact(binding, kind, &interactions, &mut lost)?);
            }
            Ok(bindings)
        });
        lost.sort_unstable();
        lost.dedup();
        for text in lost.iter().filter(|_| bindings.is_ok()) {
            out.remark(draft, format!("`{}`: {text}", head.path));
        }
        let carried = out.bind(draft, head.title(), 1, bindings);
        for part in kept {
            let with_head =
                carried.then(Vec::new).ok_or_else(|| Error::new("its composite is left out"));
            out.bind(draft, part.title(), 1, with_head);
        }
        for (part, why) in dropped {
            out.bind(draft, part.title(), 1, Err(why));
        }
    }
}

/// Makes a binding's source suit its action.
fn reshape(mut binding: Binding, kind: Kind, upright: bool) -> Vec<Binding> {
    match (kind, binding.source.directions(kind), &binding.source) {
        // Unity presses a button with a stick that is pushed any way.
        (Kind::Button, ..) => {
            let one = |control: Control| {
                let mut one = Binding::from(control);
                one.modifiers.clone_from(&binding.modifiers);
                one
            };
            return binding.source.controls().map(one).collect();
        }
        (_, [None, negative, None, positive], Source::One(_) | Source::Pair(_)) if upright => {
            binding.source = Source::Quad([positive, None, negative, None]);
        }
        _ => {}
    }
    if kind == Kind::Motion && reads(&binding, Plane::is_relative) {
        (binding.socd, binding.snap) = (None, None);
    }
    vec![binding]
}
