//! The `[input]` section of `project.godot`. Every Godot action is a button with a strength.

mod codes;
mod syntax;

use crate::Import;
use crate::builder::{Builder, clipped};
use codes::Version;
use keyloom::map::{Context, Kind};
use keyloom::{Binding, Control, Error, Modifier, Plane, Result};
use syntax::{Parser, Value};

/// A key event's fields in their order of precedence, and whether each is a position.
const KEY_FIELDS: [(&str, bool); 5] = [
    ("scancode", false),
    ("keycode", false),
    ("physical_scancode", true),
    ("physical_keycode", true),
    ("key_label", false),
];

/// The actions that the engine itself gives a meaning.
const ROLES: [(&str, &str); 6] = [
    ("ui_accept", "accept"),
    ("ui_cancel", "back"),
    ("ui_up", "up"),
    ("ui_down", "down"),
    ("ui_left", "left"),
    ("ui_right", "right"),
];

pub(crate) fn import(text: &str) -> Result<Import> {
    let (mut parser, mut actions) = (Parser::new(text), Vec::new());
    // A section copied out of a project has no `config_version`.
    let mut version = if text.contains("scancode\"") { Version::Three } else { Version::Four };
    while let Some(entry) = parser.next_entry()? {
        match (entry.section, &*entry.key.to_ascii_lowercase(), entry.value.text) {
            (section, ..) if section.eq_ignore_ascii_case("input") => actions.push(entry),
            ("", "config_version", "3" | "4") => version = Version::Three,
            ("", "config_version", "5") => version = Version::Four,
            ("", "config_version", other) => {
                let cause = format!("`config_version={other}` is not Godot 3's or Godot 4's");
                let source = text.lines().nth(entry.value.line - 1).unwrap_or_default();
                return Err(Error::about(other, cause).on_line(entry.value.line, source));
            }
            _ => {}
        }
    }
    let all_events = || actions.iter().flat_map(|action| events(&action.value));
    let first_pad = all_events().filter_map(pad_number).min();

    let mut out = Builder::default();
    if actions.is_empty() {
        out.note(0, "the project has no `[input]` section, so it has no actions of its own");
    }
    if all_events().any(uses_command) {
        out.note(0, "Godot's \"Command or Control\" is written as `Ctrl`; on a Mac it is `Meta`");
    }
    if let Some(pad @ 1..) = first_pad {
        out.note(
            0,
            format!("events for device {pad} alone now take any pad: a map is for one player"),
        );
    }
    let mut contexts = [("game", None), ("ui", None)];
    for action in &actions {
        let (name, id) = &mut contexts[usize::from(crate::strip(&action.key, "ui_").is_some())];
        let context = match *id {
            Some(context) => context,
            None => *id.insert(out.context(Context::new(name))?),
        };
        let mut draft = out.draft(context, &action.key, Kind::Button);
        draft.take_role(&action.key, &ROLES);
        let default = if version == Version::Three { 0.5 } else { 0.2 };
        let deadzone = action.value.number("deadzone").unwrap_or(default) as f32;
        for event in events(&action.value) {
            out.line = Some(event.line);
            let (what, binding) = match (binding(event, version, deadzone), pad_number(event)) {
                (Ok(binding), Some(pad)) if Some(pad) != first_pad => {
                    let why = "a map is for one player; seat each player with a mapper";
                    (format!("`{binding}` of device {pad}"), Err(Error::new(why)))
                }
                (binding, _) => (format!("an `{}`", class(event).text), binding),
            };
            let special = key_code(event).and_then(|(code, _)| codes::special(code));
            if let (Ok(binding), Some((Version::Three, _)), Version::Four) =
                (&binding, special, version)
            {
                out.remark(&draft, format!("`{binding}` has Godot 3's code, which 4 ignores"));
            }
            if let (Ok(binding), Some(meant), Version::Four) =
                (&binding, old_direction(event, clipped(&action.key)), version)
            {
                let text =
                    format!("`{binding}` is what Godot 4 reads; in 3 that number was `{meant}`");
                out.remark(&draft, text);
            }
            out.bind(&mut draft, what, 1, binding.map(|binding| vec![binding]));
        }
        out.add(draft)?;
    }
    out.finish()
}

/// Godot 3.0 writes the bare list.
fn events<'v, 'a>(action: &'v Value<'a>) -> impl Iterator<Item = &'v Value<'a>> {
    let list = match action.get("events") {
        // `Array[InputEvent]([...])`
        Some(typed) if typed.is("Array") => typed.items.first().map_or(&[][..], |l| &l.items),
        Some(list) => &list.items,
        None if action.get("deadzone").is_some() => &[][..],
        None => &action.items,
    };
    list.iter().filter(|event| !event.is("null"))
}

fn class<'v, 'a>(event: &'v Value<'a>) -> &'v Value<'a> {
    event.items.first().filter(|_| event.is("Object")).unwrap_or(event)
}

/// The one pad that an event is limited to.
fn pad_number(event: &Value) -> Option<u32> {
    whole(event, "device").filter(|_| crate::strip(class(event).text, "InputEventJoypad").is_some())
}

fn whole(event: &Value, key: &str) -> Option<u32> {
    event.get(key)?.text.parse().ok()
}

/// The d-pad direction that an event was in Godot 3, if the action is named for it. Projects that
/// moved to Godot 4 often keep those numbers, and walk left when Right is pressed.
fn old_direction(event: &Value, action: &str) -> Option<Control> {
    let index =
        whole(event, "button_index").filter(|_| class(event).is("InputEventJoypadButton"))?;
    let ways = ["up", "down", "left", "right"];
    let way = ways.get(index.checked_sub(12)? as usize)?;
    // In `left_paddle_up` the last one is the direction.
    let named =
        action.rsplit('_').find(|word| ways.iter().any(|w| w.eq_ignore_ascii_case(word)))?;
    codes::pad_button(index, Version::Three).filter(|_| named.eq_ignore_ascii_case(way))
}

fn uses_command(event: &Value) -> bool {
    event.flag("command") || event.flag("command_or_control_autoremap")
}

fn key_code(event: &Value) -> Option<(u32, bool)> {
    let set = |key| whole(event, key).filter(|&code| code != 0);
    KEY_FIELDS.into_iter().find_map(|(key, physical)| Some((set(key)?, physical)))
}

fn binding(event: &Value, version: Version, deadzone: f32) -> Result<Binding> {
    let index = |key| whole(event, key).ok_or_else(|| Error::new(format!("it has no `{key}`")));
    let (what, number, control) = match &*class(event).text.to_ascii_lowercase() {
        "inputeventkey" => {
            let (code, physical) = key_code(event).ok_or_else(|| Error::new("it names no key"))?;
            let location = whole(event, "location").filter(|_| physical);
            ("key", code, codes::key(code, physical).map(|key| sided(key, location)))
        }
        "inputeventmousebutton" => {
            let index = index("button_index")?;
            ("mouse button", index, codes::mouse_button(index))
        }
        "inputeventjoypadbutton" => {
            let index = index("button_index")?;
            ("pad button", index, codes::pad_button(index, version))
        }
        "inputeventjoypadmotion" => {
            let (axis, positive) = (index("axis")?, event.number("axis_value") >= Some(0.0));
            ("half of pad axis", axis, codes::pad_axis(axis, positive, version))
        }
        _ => return Err(Error::new("Keyloom has no such input")),
    };
    let control = control.ok_or_else(|| Error::new(format!("Keyloom has no {what} {number}")))?;
    let mut binding = Binding::from(control);
    binding.modifiers = modifiers(event, control);
    let travels = control.is_half_axis() && control.plane().is_none_or(Plane::is_stick);
    if travels && deadzone != Binding::THRESHOLD {
        binding.threshold = Some(deadzone.clamp(0.01, 1.0));
    }
    Ok(binding)
}

/// The left (1) or right (2) key of a pair.
fn sided(control: Control, location: Option<u32>) -> Control {
    let (Control::Modifier(pair), Some(side @ 1..=2)) = (control, location) else { return control };
    pair.keys()[side as usize - 1].into()
}

fn modifiers(event: &Value, control: Control) -> Vec<Control> {
    let flag = |old, new| event.flag(old) || event.flag(new);
    let command = uses_command(event);
    // Godot 3 on a Mac saves `command` as `meta` too.
    let meta = flag("meta", "meta_pressed") && (!command || event.flag("control"));
    // The editor records the Ctrl key as Ctrl+Ctrl.
    let own = match control {
        Control::Modifier(modifier) => Some(modifier),
        Control::Key(key) => key.modifier(),
        _ => None,
    };
    [
        (Modifier::Ctrl, flag("control", "ctrl_pressed") || command),
        (Modifier::Shift, flag("shift", "shift_pressed")),
        (Modifier::Alt, flag("alt", "alt_pressed")),
        (Modifier::Meta, meta),
    ]
    .into_iter()
    .filter(|&(modifier, held)| held && Some(modifier) != own)
    .map(|(modifier, _)| modifier.into())
    .collect()
}
