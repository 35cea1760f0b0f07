//! Orxonox's `keybindings.ini`, with an action for each command and its arguments.

use crate::Import;
use crate::builder::{Builder, clipped};
use keyloom::binding::{Source, Trigger};
use keyloom::map::{Context, Kind};
use keyloom::{Binding, Control, Error, Plane, Result, Vec2};
use keyloom_console::{CommandText, Keybindings, Mode, Part};
use std::collections::HashMap;

/// The movement of one count of the mouse, at Orxonox's default sensitivity.
const MOUSE_COUNT: f32 = 3.0 / 1024.0;

/// A file does not say what its commands are. These are the ones that Orxonox itself has.
const CONTINUOUS: [&str; 6] =
    ["moveFrontBack", "moveRightLeft", "moveUpDown", "rotateYaw", "rotatePitch", "rotateRoll"];
const MODES: [(&str, Mode); 3] =
    [("fire", Mode::OnHold), ("unfire", Mode::OnRelease), ("boost", Mode::OnPressAndRelease)];

/// One part of one line.
struct Use<'a> {
    line: usize,
    name: &'a str,
    control: Result<Binding>,
    part: Part,
    threshold: f32,
}

/// Whether most of the text's entries name controls, as those of a map or another ini do not.
pub(crate) fn names_controls(text: &str) -> bool {
    let head: String =
        text.split_inclusive('\n').filter(|line| line.contains('=')).take(200).collect();
    Keybindings::parse(&head).is_ok_and(|file| {
        let entries = file.entries();
        let named = entries.iter().filter(|entry| entry.control.is_ok()).count();
        named > 0 && 2 * named >= entries.len()
    })
}

pub(crate) fn import(text: &str) -> Result<Import> {
    let file = Keybindings::parse(text)?;
    let mut out = Builder::default();
    let (mut commands, mut places) = (Vec::<Vec<Use>>::new(), HashMap::new());
    for entry in file.entries() {
        out.line = Some(entry.line);
        match (entry.text.parse::<CommandText>(), &entry.control) {
            (Ok(text), _) if !text.parts.is_empty() => {
                let threshold = text.threshold.unwrap_or(CommandText::THRESHOLD);
                for part in text.parts {
                    let key = (part.words[0].to_lowercase(), part.words[1..].to_vec());
                    let place = *places.entry(key).or_insert(commands.len());
                    commands.resize_with(commands.len().max(place + 1), Vec::new);
                    let (line, name) = (entry.line, clipped(entry.name));
                    // A whole error holds the whole name.
                    let control =
                        entry.control.as_ref().cloned().map_err(|e| Error::new(e.message()));
                    commands[place].push(Use { line, name, control, part, threshold });
                }
            }
            (Err(why), _) => out.note(1, format!("left out `{}`: {why}", entry.name)),
            (_, Err(why)) => out.note(0, format!("left out `{}`: {why}", entry.name)),
            _ => {}
        }
    }
    let context = out.context(Context::new("game"))?;
    for uses in commands {
        let kind = kind(&uses);
        let mut draft = out.draft(context, &uses[0].part.words.join(" "), kind);
        for used in &uses {
            out.line = Some(used.line);
            let known =
                MODES.iter().find(|(name, _)| name.eq_ignore_ascii_case(&used.part.words[0]));
            let mode = used.part.mode.or(known.map(|known| known.1)).unwrap_or_default();
            if kind == Kind::Button && matches!(mode, Mode::OnHold | Mode::OnPressAndRelease) {
                draft.action.held = Some(true);
            }
            let binding =
                used.control.clone().map(|control| vec![used.binding(control, kind, mode)]);
            out.bind(&mut draft, format!("`{}`", used.name), 1, binding);
        }
        if kind != Kind::Button {
            pair_opposites(&mut draft.action.bindings, kind);
        }
        out.add(draft)?;
    }
    out.finish()
}

fn plane(binding: &Binding) -> Option<Plane> {
    binding.source.controls().find_map(Control::plane)
}

fn kind(uses: &[Use]) -> Kind {
    let continuous = |used: &Use| {
        let known = CONTINUOUS.iter().any(|name| name.eq_ignore_ascii_case(&used.part.words[0]));
        (known || used.part.scale.is_some()) && !used.part.force_arguments
    };
    let mut planes = uses.iter().filter_map(|used| plane(used.control.as_ref().ok()?));
    match uses.iter().any(continuous) {
        false => Kind::Button,
        true if planes.any(Plane::is_relative) => Kind::Motion,
        true => Kind::Axis,
    }
}

impl Use<'_> {
    fn binding(&self, mut binding: Binding, kind: Kind, mode: Mode) -> Binding {
        if kind != Kind::Button {
            let count = if plane(&binding) == Some(Plane::Mouse) { MOUSE_COUNT } else { 1.0 };
            set_scale(&mut binding, self.part.scale.unwrap_or(1.0) * count);
            return binding;
        }
        if mode == Mode::OnRelease {
            binding.trigger = Trigger::Release;
        }
        if binding.source.controls().any(Control::is_half_axis)
            && plane(&binding) != Some(Plane::Wheel)
        {
            binding.threshold = Some(self.threshold);
        }
        binding
    }
}

fn scale(binding: &Binding) -> f32 {
    binding.scale.map_or(1.0, |scale| scale.x)
}

fn set_scale(binding: &mut Binding, scale: f32) {
    binding.scale = (scale != 1.0).then_some(Vec2::new(scale, scale));
}

/// Joins `W` and `S scale=-1` into `S/W`, so that they cancel out and are rebound together.
fn pair_opposites(bindings: &mut Vec<Binding>, kind: Kind) {
    let (mut singles, mut pairs) = (Vec::<Binding>::new(), Vec::new());
    for binding in bindings.drain(..) {
        let opposite = singles.iter().position(|other| {
            let alike = |b: &Binding| (b.class(), plane(b), b.modifiers.clone());
            scale(other) == -scale(&binding)
                && alike(other) == alike(&binding)
                && other.source != binding.source
        });
        let Some(opposite) = opposite else {
            singles.push(binding);
            continue;
        };
        let mut ends = [singles.remove(opposite), binding];
        ends.sort_by(|a, b| scale(a).total_cmp(&scale(b)));
        let [negative, positive] = ends.each_ref().map(|end| end.source.controls().next());
        let [_, mut pair] = ends;
        pair.source = Source::Pair([negative, positive]);
        // `Mouse.Move.Y` would drive y, where the command's keys drive x.
        if pair.source.directions(kind)[0].is_some() {
            pair.source = Source::Pair([positive, negative]);
            let flipped = -scale(&pair);
            set_scale(&mut pair, flipped);
        }
        pairs.push(pair);
    }
    bindings.extend(pairs.into_iter().chain(singles));
}
