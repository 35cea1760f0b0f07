//! What a device has: its controls, and how a hand finds them.

mod toml;
mod usual;

use keyloom::binding::Source;
use keyloom::{Binding, Class, Control, Error, Layout, Map, Result};
use std::{collections::BTreeSet, path::Path};

/// A device to fit a game to: a list of controls, with optional hints.
///
/// ```
/// use keyloom_fit::Hardware;
///
/// let handheld = Hardware::builtin("four-button")?;
/// let buzzer = Hardware::from_toml(r#"controls = ["Joy.Button0"]"#)?;
/// # Ok::<(), keyloom::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Hardware {
    name: String,
    pub(crate) parts: Vec<Part>,
    /// Rows of neighbours, from left or less to right or more.
    pub(crate) near: Vec<Vec<Control>>,
    /// The buttons that may be the shift, best first. `None` leaves that to judgement.
    shift: Option<Vec<Control>>,
    /// Every control of every part.
    controls: BTreeSet<Control>,
}

/// One button, or one set of directions.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Part {
    pub source: Source,
    pub roles: Vec<String>,
    pub system: bool,
    /// From 0, under a resting finger, to [`Part::MAX_EFFORT`].
    pub effort: i64,
    pub finger: Option<String>,
}

impl Part {
    const MAX_EFFORT: i64 = 100;
    /// The effort of steering with buttons that were not made for it.
    pub const MAKESHIFT: i64 = 30;

    /// Face buttons can steer at a pinch, but no player reads them as directions.
    pub fn is_makeshift(&self) -> bool {
        self.effort >= Part::MAKESHIFT && self.source.plane().is_none()
    }
}

const BUILTIN: [(&str, &[&str]); 9] = {
    const KEYBOARD: &str = include_str!("../../devices/keyboard.toml");
    const MOUSE: &str = include_str!("../../devices/mouse.toml");
    [
        ("pad", &[include_str!("../../devices/pad.toml")]),
        ("eight-button", &[include_str!("../../devices/eight-button.toml")]),
        ("four-button", &[include_str!("../../devices/four-button.toml")]),
        ("arcade", &[include_str!("../../devices/arcade.toml")]),
        ("remote", &[include_str!("../../devices/remote.toml")]),
        ("keyboard", &[KEYBOARD]),
        ("one-hand", &[include_str!("../../devices/one-hand.toml")]),
        ("mouse", &[MOUSE]),
        ("desktop", &[KEYBOARD, MOUSE]),
    ]
};

impl Hardware {
    /// The size of the largest device file that is read.
    pub const MAX_BYTES: usize = 1 << 20;

    /// A device with these buttons and sticks, each with the hints that are usual for it.
    ///
    /// Four directions of one stick or d-pad count as that stick, however they are given.
    ///
    /// # Errors
    /// If there are none, or one is not a control that a device can have.
    pub fn new(name: &str, controls: impl IntoIterator<Item: Into<Source>>) -> Result<Hardware> {
        let mut hardware = Hardware::named(name);
        for source in controls {
            hardware.add(usual::part(real(source.into())?))?;
        }
        hardware.finished()
    }

    /// The names that [`Hardware::builtin`] knows.
    pub fn builtin_names() -> impl Iterator<Item = &'static str> {
        BUILTIN.into_iter().map(|(name, _)| name)
    }

    /// A built-in device, such as `pad` or `four-button`.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn builtin(name: &str) -> Result<Hardware> {
        let found = BUILTIN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
        let (_, files) = found.ok_or_else(|| {
            let names = Hardware::builtin_names().collect::<Vec<_>>().join(", ");
            Error::about(name, format!("unknown device `{name}`; the built-in ones are: {names}"))
        })?;
        let mut hardware = Hardware::from_toml(files[0])?;
        if let Some(mouse) = files.get(1) {
            hardware.name += " and mouse";
            Hardware::from_toml(mouse)?.parts.into_iter().try_for_each(|p| hardware.add(p))?;
        }
        Ok(hardware)
    }

    /// Reads a device file.
    ///
    /// # Errors
    /// The first fault, with its file, line and column.
    pub fn load(path: impl AsRef<Path>) -> Result<Hardware> {
        Hardware::from_toml(&keyloom::files::read_text(&path, Hardware::MAX_BYTES)?)
            .map_err(|error| error.in_file(path.as_ref().display()))
    }

    /// Its name for players.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its keys, buttons and half axes.
    pub fn controls(&self) -> impl Iterator<Item = Control> {
        self.controls.iter().copied()
    }

    /// The classes of device that its controls are in: one, as a rule.
    pub fn classes(&self) -> impl Iterator<Item = Class> {
        let has = |&class: &Class| self.controls().any(|control| control.class() == class);
        [Class::Keyboard, Class::Pad].into_iter().filter(has)
    }

    /// Whether it has every control that `binding` needs, for a player with this layout.
    pub fn can_work(&self, binding: &Binding, layout: &Layout) -> bool {
        binding.controls().all(|control| self.has(layout.resolve(control)))
    }

    /// The map without the bindings that this device cannot work.
    pub(crate) fn restrict(&self, map: &Map, layout: &Layout) -> Map {
        let mut restricted = map.clone();
        for (id, action) in map.actions() {
            let kept = action.bindings.iter().filter(|binding| self.can_work(binding, layout));
            restricted.bind(id, kept.cloned().collect()).expect("fewer valid bindings are valid");
        }
        restricted
    }

    pub(crate) fn has(&self, control: Control) -> bool {
        self.controls.contains(&control)
            || self.controls.contains(&either_side(control))
            || sides(control).any(|side| self.controls.contains(&side))
    }

    /// The part that is this button alone, or else one that it is a direction of.
    pub(crate) fn part_of(&self, control: Control) -> Option<&Part> {
        let with = self.parts.iter().filter(|part| part.source.controls().any(|c| c == control));
        with.min_by_key(|part| part.source != Source::One(control))
    }

    /// The best few buttons to hold as a shift, each with how awkward that is.
    pub(crate) fn shifts(&self) -> Vec<(Control, i64)> {
        let mut shifts: Vec<_> = match &self.shift {
            Some(listed) => listed.iter().copied().zip(0..).collect(),
            None => (self.parts.iter())
                .filter_map(|part| match part.source {
                    Source::One(control) => Some((control, usual::shift_effort(control)?)),
                    _ => None,
                })
                .collect(),
        };
        // Of equals, the last is the least wanted for anything else.
        shifts.reverse();
        shifts.sort_by_key(|&(_, effort)| effort);
        shifts.truncate(3);
        shifts
    }

    /// Its parts with directions, then the sets of buttons that can stand in for one.
    pub(crate) fn steering(&self) -> Vec<Part> {
        let listed = self.parts.iter().filter(|part| !matches!(part.source, Source::One(_)));
        let mut parts: Vec<Part> = listed.cloned().collect();
        for part in usual::clusters() {
            let new = parts.iter().all(|known| known.source != part.source);
            if new && part.source.controls().all(|control| self.has(control)) {
                parts.push(part);
            }
        }
        let mut buttons = self.parts.iter().filter_map(|part| match part.source {
            Source::One(control) if control.plane().is_none() && !part.system => Some(control),
            _ => None,
        });
        let first_four = [(); 4].map(|()| buttons.next());
        if first_four[3].is_some() && !parts.iter().any(|p| matches!(p.source, Source::Quad(_))) {
            parts.push(Part {
                effort: Part::MAKESHIFT + 10,
                ..usual::part(Source::Quad(first_four))
            });
        }
        parts
    }

    /// Pairs of neighbours, with the one for less, back or left first.
    pub(crate) fn neighbours(&self) -> Vec<[Control; 2]> {
        let listed = self.near.iter().flat_map(|row| row.array_windows().copied());
        let usual = usual::neighbours().filter(|pair| {
            pair.iter()
                .all(|c| self.controls.contains(c) && !self.near.iter().any(|r| r.contains(c)))
        });
        listed.chain(usual).collect()
    }

    fn named(name: &str) -> Hardware {
        let controls = BTreeSet::new();
        Hardware { name: name.into(), parts: Vec::new(), near: Vec::new(), shift: None, controls }
    }

    fn add(&mut self, part: Part) -> Result<()> {
        if self.parts.iter().any(|known| known.source == part.source) {
            return Err(Error::new(format!("`{}` is listed twice", part.source)));
        }
        if self.parts.len() == 1024 {
            return Err(Error::new("a device has at most 1024 controls"));
        }
        self.controls.extend(part.source.controls());
        self.parts.push(part);
        Ok(())
    }

    fn finished(self) -> Result<Hardware> {
        if self.parts.is_empty() {
            return Err(Error::new("a device needs controls, as in `controls = [\"Pad.South\"]`"));
        }
        Ok(self)
    }
}

/// Checks that a source is something that a device can have.
fn real(source: Source) -> Result<Source> {
    let kind = match source {
        Source::All(_) => return Err(Error::new(format!("`{source}` is not one control"))),
        Source::One(_) => keyloom::map::Kind::Button,
        _ => keyloom::map::Kind::Motion,
    };
    Binding::from(source.clone()).check(kind)?;
    match source.controls().find(|&control| Layout::default().resolve(control) != control) {
        Some(alias) => {
            let place = Layout::default().resolve(alias);
            Err(Error::new(format!("`{alias}` moves about; name its position, such as `{place}`")))
        }
        None => Ok(source.clone()),
    }
}

/// `Ctrl` for either Ctrl key, and so on. Any other control stays as it is.
pub(crate) fn either_side(control: Control) -> Control {
    match control {
        Control::Key(key) => key.modifier().map_or(control, Control::Modifier),
        _ => control,
    }
}

/// The two keys of `Ctrl` and its like, or else the control itself.
pub(crate) fn sides(control: Control) -> impl Iterator<Item = Control> {
    let (first, second) = match control {
        Control::Modifier(pair) => pair.keys().map(|key| Some(key.into())).into(),
        _ => (Some(control), None),
    };
    first.into_iter().chain(second)
}
