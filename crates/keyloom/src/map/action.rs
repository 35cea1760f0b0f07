//! What a map says about one action or one context.

use super::{Map, Options, Value};
use crate::error::{choose, name_of, nearest, unknown_among};
use crate::{Binding, Class, Error, Result, Time};
use alloc::{format, string::String, string::ToString, vec::Vec};
use core::{fmt, str::FromStr};

/// What an action's value is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// Up or down, with a pressure from 0 to 1.
    #[default]
    Button,
    /// A position on a line, from −1 to 1 before scaling.
    Axis,
    /// A position in a circle of radius 1 before scaling.
    Vector,
    /// A displacement since the last read, as for mouse look.
    Motion,
}

const KINDS: &[(&str, Kind)] = &[
    ("button", Kind::Button),
    ("axis", Kind::Axis),
    ("vector", Kind::Vector),
    ("motion", Kind::Motion),
];

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(name_of(*self, KINDS))
    }
}

impl FromStr for Kind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Kind> {
        choose("kind", text, KINDS)
    }
}

/// A set of actions that is switched on and off as one: on foot, driving, a menu.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Context {
    /// Its name in files and scripts.
    pub name: String,
    /// Its name for players.
    pub label: Option<String>,
    /// A higher context takes the controls that it binds from lower ones. Default: 0.
    pub priority: i32,
    /// While active, it hides every context of lower priority. Default: no.
    pub modal: bool,
    /// Whether it is active at the start. Default: yes.
    pub active: bool,
    /// Contexts with the same text here are never active together, as on foot and driving:
    /// activating one deactivates the others, and they may share controls without conflict.
    pub exclusive: Option<String>,
}

impl Context {
    const KEYS: [&str; 6] = ["actions", "label", "priority", "modal", "active", "exclusive"];

    /// A context with the default settings.
    pub fn new(name: &str) -> Context {
        let name = name.into();
        Context { name, label: None, priority: 0, modal: false, active: true, exclusive: None }
    }

    /// Changes a setting by its name in a map file.
    ///
    /// # Errors
    /// If there is no such setting, or the value does not suit it.
    pub fn set(&mut self, key: &str, value: &Value) -> Result<()> {
        match key.to_ascii_lowercase().as_str() {
            "label" => self.label = Some(value.text(key)?),
            "priority" => self.priority = value.whole(key)?,
            "modal" => self.modal = value.flag(key)?,
            "active" => self.active = value.flag(key)?,
            "exclusive" => self.exclusive = Some(value.text(key)?),
            _ if nearest(key, Context::KEYS).is_some() => {
                return Err(Error::unknown("context setting", key, Context::KEYS));
            }
            _ => {
                let hint = format!("actions go under `[context.{}.actions]`", self.name);
                return Err(Error::about(key, format!("unknown context setting `{key}`; {hint}")));
            }
        }
        Ok(())
    }

    /// The settings that are not at their defaults, as [`Context::set`] takes them.
    pub fn settings(&self) -> Vec<(&'static str, Value)> {
        super::settings::present([
            ("label", self.label.as_deref().map(Value::from)),
            ("priority", (self.priority != 0).then(|| self.priority.into())),
            ("modal", self.modal.then(|| true.into())),
            ("active", (!self.active).then(|| false.into())),
            ("exclusive", self.exclusive.as_deref().map(Value::from)),
        ])
    }

    /// Its label, or else its name made readable.
    pub fn title(&self) -> String {
        title(self.label.as_deref(), &self.name)
    }
}

/// Something that the player can do, and how.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Action {
    /// Its name within its context.
    pub name: String,
    /// What its value is.
    pub kind: Kind,
    /// The ways to work it.
    pub bindings: Vec<Binding>,
    /// How it behaves, which a player's profile can change too.
    pub options: Options,
    /// The sequence of other actions that works it, such as `right, right, attack`.
    pub combo: Option<String>,
    /// The longest pause between a combo's steps. Default: 250 ms.
    pub gap: Option<Time>,
    /// No other press or direction may come between a combo's steps.
    pub strict: bool,
    /// No edit or profile may leave it out of reach on a class of device that could reach it.
    pub required: bool,
    /// Dialogs leave it out.
    pub hidden: bool,
    /// Its name for players.
    pub label: Option<String>,
    /// What it is in any game, such as `jump` or `move`, for global profiles and fitting. A map
    /// keeps it in lower case.
    pub role: Option<String>,
    /// Actions of one group are listed and fitted together.
    pub group: Option<String>,
    /// Fitting gives better controls to higher numbers, and the higher of two combos wins.
    pub importance: i32,
    /// It works the program and not the game, as saving does: `class = "system"`.
    pub system: bool,
    /// Players keep it down. `None` leaves fitting to judge.
    pub held: Option<bool>,
    /// It needs quick timing. `None` leaves fitting to judge.
    pub quick: Option<bool>,
    /// Actions that must be usable at the same time as this one.
    pub with: Vec<String>,
    /// The key or click, with any modifiers, that a legacy engine expects for it.
    pub emit: Option<Binding>,
    /// A reloaded map no longer has it, and it stays only so that ids keep their meaning.
    pub(crate) retired: bool,
}

impl Action {
    const KEYS: [&str; 16] = [
        "bind",
        "kind",
        "combo",
        "gap",
        "strict",
        "required",
        "hidden",
        "label",
        "role",
        "group",
        "importance",
        "class",
        "held",
        "quick",
        "with",
        "emit",
    ];

    /// An unbound action with the default settings.
    pub fn new(name: &str, kind: Kind) -> Action {
        Action { name: name.into(), kind, ..Action::default() }
    }

    /// Changes a setting by its name in a map file.
    ///
    /// # Errors
    /// If there is no such setting, or the value does not suit it.
    pub fn set(&mut self, key: &str, value: &Value) -> Result<()> {
        match key.to_ascii_lowercase().as_str() {
            "bind" => {
                let texts = value.list(key)?;
                Map::check_bindings(texts.len())?;
                self.bindings = texts.iter().map(|text| text.parse()).collect::<Result<_>>()?;
            }
            "kind" => self.kind = value.text(key)?.parse()?,
            "combo" => self.combo = Some(value.text(key)?),
            "gap" => self.gap = Some(value.time()?),
            "strict" => self.strict = value.flag(key)?,
            "required" => self.required = value.flag(key)?,
            "hidden" => self.hidden = value.flag(key)?,
            "label" => self.label = Some(value.text(key)?),
            "role" => self.role = Some(value.text(key)?),
            "group" => self.group = Some(value.text(key)?),
            "importance" => self.importance = value.whole(key)?,
            "class" => {
                let classes = [("game", false), ("in-game", false), ("system", true)];
                self.system = choose("class", &value.text(key)?, &classes)?;
            }
            "held" => self.held = Some(value.flag(key)?),
            "quick" => self.quick = Some(value.flag(key)?),
            "with" => self.with = value.list(key)?.iter().map(|it| it.trim().into()).collect(),
            "emit" => self.emit = Some(value.text(key)?.parse()?),
            name if Options::KEYS.contains(&name) => self.options.set(key, value)?,
            _ => {
                return Err(unknown_among("setting", key, &[Action::KEYS, Options::KEYS].concat()));
            }
        }
        Ok(())
    }

    /// The settings that are not at their defaults, as [`Action::set`] takes them.
    pub fn settings(&self) -> Vec<(&'static str, Value)> {
        let text = |text: &Option<String>| text.as_deref().map(Value::from);
        let list = |items: Vec<String>| (!items.is_empty()).then_some(Value::List(items));
        let mut settings = super::settings::present([
            ("kind", (self.kind != Kind::Button).then(|| Value::Text(self.kind.to_string()))),
            ("bind", list(self.bindings.iter().map(Binding::to_string).collect())),
            ("combo", text(&self.combo)),
            ("gap", self.gap.map(Value::from)),
            ("strict", self.strict.then(|| true.into())),
            ("required", self.required.then(|| true.into())),
            ("hidden", self.hidden.then(|| true.into())),
            ("label", text(&self.label)),
            ("role", text(&self.role)),
            ("group", text(&self.group)),
            ("importance", (self.importance != 0).then(|| self.importance.into())),
            ("class", self.system.then(|| "system".into())),
            ("held", self.held.map(Value::from)),
            ("quick", self.quick.map(Value::from)),
            ("with", list(self.with.clone())),
            ("emit", self.emit.as_ref().map(|emit| Value::Text(emit.to_string()))),
        ]);
        settings.extend(self.options.changes_from(&Options::default()));
        settings
    }

    /// Its label, or else its name made readable.
    pub fn title(&self) -> String {
        title(self.label.as_deref(), &self.name)
    }

    /// Whether a reloaded map no longer has it, so that it stays only to keep ids valid.
    pub fn is_retired(&self) -> bool {
        self.retired
    }

    /// Its bindings on one class of device.
    pub fn bindings_on(&self, class: Class) -> impl Iterator<Item = &Binding> {
        self.bindings.iter().filter(move |binding| binding.class() == class)
    }

    /// Drops repeated bindings, which would add a motion twice, and checks the rest.
    pub(crate) fn tidy_and_check(&mut self) -> Result<()> {
        Map::check_bindings(self.bindings.len())?;
        self.role = self.role.as_ref().map(|role| role.trim().to_lowercase());
        if self.role.as_ref().is_some_and(|role| role.len() > Map::MAX_NAME) {
            return Err(Error::about(
                "role",
                format!("a `role` has at most {} bytes", Map::MAX_NAME),
            ));
        }
        self.bindings.iter_mut().for_each(|binding| binding.modifiers.sort_unstable());
        for n in (0..self.bindings.len()).rev() {
            if self.bindings[..n].contains(&self.bindings[n]) {
                self.bindings.remove(n);
            }
        }
        self.bindings.iter().try_for_each(|binding| binding.check(self.kind))?;
        self.emit.iter().try_for_each(|emit| emit.check(self.kind))?;
        self.options.check(self.kind)
    }
}

fn title(label: Option<&str>, name: &str) -> String {
    label.map(String::from).unwrap_or_else(|| {
        let mut words = name.replace(['_', '-'], " ");
        if let Some(first) = words.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        words
    })
}
