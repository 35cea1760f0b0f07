//! Settings that a player may change, and the values that files give to any setting.

use crate::map::Kind;
use crate::{Class, Error, Result, Time};
use alloc::{format, string::String, string::ToString, vec, vec::Vec};
use core::{fmt, ops::RangeInclusive};

/// A setting's value, as a file, a script or [`actions!`](crate::actions) gives it.
///
/// Text is accepted wherever it spells the flag or number that is wanted.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// `true` or `false`.
    Flag(bool),
    /// A number.
    Number(f64),
    /// Text.
    Text(String),
    /// A list of texts.
    List(Vec<String>),
}

impl Value {
    fn refuse<T>(&self, key: &str, wanted: &str) -> Result<T> {
        let given = self.to_string();
        Err(Error::about(&given, format!("`{key}` takes {wanted}, not `{given}`")))
    }

    pub(crate) fn flag(&self, key: &str) -> Result<bool> {
        let flag = self.to_string().trim().to_ascii_lowercase().parse();
        flag.or_else(|_| self.refuse(key, "true or false"))
    }

    pub(crate) fn number(&self, key: &str) -> Result<f32> {
        self.to_string().trim().parse().or_else(|_| self.refuse(key, "a number"))
    }

    pub(crate) fn whole(&self, key: &str) -> Result<i32> {
        let wanted = "a whole number between -2147483648 and 2147483647";
        self.to_string().trim().parse().or_else(|_| self.refuse(key, wanted))
    }

    pub(crate) fn time(&self) -> Result<Time> {
        self.to_string().parse()
    }

    pub(crate) fn text(&self, key: &str) -> Result<String> {
        match self {
            Value::Text(text) => Ok(text.clone()),
            _ => self.refuse(key, "text in quotes"),
        }
    }

    pub(crate) fn list(&self, key: &str) -> Result<Vec<String>> {
        match self {
            Value::List(items) => Ok(items.clone()),
            _ => Ok(vec![self.text(key)?]),
        }
    }

    /// `false` is `None`, `true` is `default`, and anything else is for `parse`.
    fn switch<T>(&self, default: T, parse: impl Fn(&Value) -> Result<T>) -> Result<Option<T>> {
        match self.flag("") {
            Ok(on) => Ok(on.then_some(default)),
            Err(_) => parse(self).map(Some),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Flag(flag) => flag.fmt(f),
            Value::Number(number) => number.fmt(f),
            Value::Text(text) => text.fmt(f),
            Value::List(items) => write!(f, "{items:?}"),
        }
    }
}

macro_rules! value_from {
    ($($from:ty => $convert:expr,)*) => {$(
        impl From<$from> for Value {
            fn from(value: $from) -> Value {
                $convert(value)
            }
        }
    )*};
}
value_from! {
    bool => Value::Flag,
    f64 => Value::Number,
    i32 => |n: i32| Value::Number(n.into()),
    // Through its shortest decimal, so that a file says 0.1 and not 0.10000000149.
    f32 => |n: f32| Value::Number(n.to_string().parse().unwrap_or(0.0)),
    &str => |text: &str| Value::Text(text.into()),
    Time => |time: Time| Value::Text(time.to_string()),
}

impl<const N: usize> From<[&str; N]> for Value {
    fn from(items: [&str; N]) -> Value {
        Value::List(items.map(String::from).into())
    }
}

type Settings = Vec<(&'static str, Value)>;

/// The settings that have a value.
pub(super) fn present(all: impl IntoIterator<Item = (&'static str, Option<Value>)>) -> Settings {
    all.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

fn changed(new: Settings, old: Settings) -> Settings {
    new.into_iter().zip(old).filter(|(new, old)| new != old).map(|(new, _)| new).collect()
}

fn within(key: &str, value: f32, range: RangeInclusive<f32>) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    let (low, high) = range.into_inner();
    Err(Error::about(key, format!("`{key}` must be from {low} to {high}, not {value}")))
}

/// How an action behaves. The map gives the defaults, and a player's profile may change them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The button picks up a control that is already held, as sprint or aim should.
    pub resume: bool,
    /// The keyboard still reaches it while the player types text.
    pub typing: bool,
    /// One press starts it and the next ends it.
    pub toggle: bool,
    /// It repeats while it is down, as menu movement should.
    pub repeat: Option<Repeat>,
    /// While held it is pressed and released over and over, once in this time. `true` is 100 ms.
    pub turbo: Option<Time>,
    /// Presses sooner than this after its last start are ignored.
    pub cooldown: Option<Time>,
    /// For its bindings on the keyboard and mouse.
    pub keyboard: Tuning,
    /// For its bindings on pads.
    pub pad: Tuning,
}

/// When a held action repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Repeat {
    /// From the start to the first repeat. Default: 500 ms.
    pub delay: Time,
    /// From one repeat to the next. Default: 100 ms.
    pub interval: Time,
}

/// A player's adjustment of an axis, vector or motion, on top of its bindings' own options.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tuning {
    /// Multiplies a motion. An axis or vector reaches its full value this many times sooner.
    pub sensitivity: f32,
    /// Swaps left and right, or the two ends of an axis.
    pub invert_x: bool,
    /// Swaps up and down.
    pub invert_y: bool,
    /// Replaces the dead zone of sticks and triggers.
    pub deadzone: Option<f32>,
}

impl Default for Repeat {
    fn default() -> Repeat {
        Repeat { delay: Time::from_millis(500), interval: Time::from_millis(100) }
    }
}

impl Default for Tuning {
    fn default() -> Tuning {
        Tuning { sensitivity: 1.0, invert_x: false, invert_y: false, deadzone: None }
    }
}

impl Options {
    pub(super) const KEYS: [&str; 16] = [
        "resume",
        "typing",
        "toggle",
        "repeat",
        "turbo",
        "cooldown",
        "mouse_sensitivity",
        "mouse_invert_x",
        "mouse_invert_y",
        "pad_sensitivity",
        "pad_invert_x",
        "pad_invert_y",
        "deadzone",
        // These set both classes, and are never written.
        "sensitivity",
        "invert_x",
        "invert_y",
    ];

    /// Whether [`Options::set`] takes this lower-case name.
    pub(crate) fn knows(key: &str) -> bool {
        Options::KEYS.contains(&key)
    }

    /// The tuning for one class of device.
    pub fn tuning(&self, class: Class) -> Tuning {
        if class == Class::Pad { self.pad } else { self.keyboard }
    }

    /// Changes an option by its name in a map or profile.
    ///
    /// # Errors
    /// If there is no such option, or the value does not suit it.
    pub fn set(&mut self, key: &str, value: &Value) -> Result<()> {
        let repeat = |value: &Value| {
            let text = value.to_string();
            let (delay, interval) = text.split_once('/').unwrap_or((&text, &text));
            Ok(Repeat { delay: delay.parse()?, interval: interval.parse()? })
        };
        match key.to_ascii_lowercase().as_str() {
            "resume" => self.resume = value.flag(key)?,
            "typing" => self.typing = value.flag(key)?,
            "toggle" => self.toggle = value.flag(key)?,
            "repeat" => self.repeat = value.switch(Repeat::default(), repeat)?,
            "turbo" => self.turbo = value.switch(Time::from_millis(100), Value::time)?,
            "cooldown" => self.cooldown = value.switch(Time::from_millis(250), Value::time)?,
            "mouse_sensitivity" => self.keyboard.sensitivity = value.number(key)?,
            "mouse_invert_x" => self.keyboard.invert_x = value.flag(key)?,
            "mouse_invert_y" => self.keyboard.invert_y = value.flag(key)?,
            "pad_sensitivity" => self.pad.sensitivity = value.number(key)?,
            "pad_invert_x" => self.pad.invert_x = value.flag(key)?,
            "pad_invert_y" => self.pad.invert_y = value.flag(key)?,
            "deadzone" => self.pad.deadzone = value.switch(0.15, |value| value.number(key))?,
            "sensitivity" => {
                [self.keyboard.sensitivity, self.pad.sensitivity] = [value.number(key)?; 2]
            }
            "invert_x" => [self.keyboard.invert_x, self.pad.invert_x] = [value.flag(key)?; 2],
            "invert_y" => [self.keyboard.invert_y, self.pad.invert_y] = [value.flag(key)?; 2],
            _ => return Err(Error::unknown("option", key, Options::KEYS)),
        }
        Ok(())
    }

    /// What [`Options::set`] must be given to turn `base` into these options.
    pub(crate) fn changes_from(&self, base: &Options) -> Vec<(&'static str, Value)> {
        if self == base { Vec::new() } else { changed(self.all(), base.all()) }
    }

    fn all(&self) -> Settings {
        let or_off = |value: Option<Value>| value.unwrap_or(Value::Flag(false));
        let values = [
            self.resume.into(),
            self.typing.into(),
            self.toggle.into(),
            or_off(self.repeat.map(|r| Value::Text(format!("{}/{}", r.delay, r.interval)))),
            or_off(self.turbo.map(Value::from)),
            or_off(self.cooldown.map(Value::from)),
            self.keyboard.sensitivity.into(),
            self.keyboard.invert_x.into(),
            self.keyboard.invert_y.into(),
            self.pad.sensitivity.into(),
            self.pad.invert_x.into(),
            self.pad.invert_y.into(),
            or_off(self.pad.deadzone.map(Value::from)),
        ];
        Options::KEYS.into_iter().zip(values).collect()
    }

    pub(crate) fn check(&self, kind: Kind) -> Result<()> {
        let tuned = Options { keyboard: self.keyboard, pad: self.pad, ..Options::default() };
        // Analog actions always resume, so saying so is harmless.
        let untouched = Options { typing: self.typing, resume: self.resume, ..tuned };
        let (misplaced, wanted) = match kind {
            Kind::Button => (tuned.changes_from(&Options::default()), "an axis, vector or motion"),
            _ => (self.changes_from(&untouched), "a button"),
        };
        if let Some((key, _)) = misplaced.first() {
            let key = key.trim_start_matches("mouse_");
            return Err(Error::about(
                key,
                format!("`{key}` is for {wanted}, and this is of kind {kind}"),
            ));
        }
        for (key, time) in [("repeat", self.repeat.map(|r| r.interval)), ("turbo", self.turbo)] {
            if time.is_some_and(|time| time < Time::from_millis(1)) {
                return Err(Error::about(key, format!("`{key}` needs an interval of 1ms or more")));
            }
        }
        [self.keyboard, self.pad].iter().try_for_each(|tuning| {
            within("sensitivity", tuning.sensitivity, 0.001..=1000.0)?;
            within("deadzone", tuning.deadzone.unwrap_or(0.0), 0.0..=0.9)
        })
    }
}

/// Help that a player can switch on for a whole game, with no work from the game.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Assists {
    /// A modifier that is pressed and let go stays on for the next press. Default: no.
    pub sticky: bool,
    /// A press sooner than this after the same control's release is ignored. Default: 0.
    pub tremor: Time,
    /// Multiplies every hold, tap, double, window, repeat and combo time, from 0.1 to 10. Default: 1.
    pub timing: f32,
    /// Multiplies rumble, from 0 to 2. Default: 1.
    pub rumble: f32,
}

impl Default for Assists {
    fn default() -> Assists {
        Assists { sticky: false, tremor: Time::ZERO, timing: 1.0, rumble: 1.0 }
    }
}

impl Assists {
    const KEYS: [&str; 4] = ["sticky", "tremor", "timing", "rumble"];

    /// Changes an assist by its name in a profile.
    ///
    /// # Errors
    /// If there is no such assist, or the value does not suit it.
    pub fn set(&mut self, key: &str, value: &Value) -> Result<()> {
        let mut new = *self;
        match key.to_ascii_lowercase().as_str() {
            "sticky" => new.sticky = value.flag(key)?,
            "tremor" => {
                new.tremor = value.switch(Time::from_millis(150), Value::time)?.unwrap_or_default();
            }
            "timing" => new.timing = value.number(key)?,
            "rumble" => new.rumble = value.number(key)?,
            _ => return Err(Error::unknown("assist", key, Assists::KEYS)),
        }
        new.check().map(|()| *self = new)
    }

    /// What [`Assists::set`] must be given to turn `base` into these assists.
    pub(crate) fn changes_from(&self, base: &Assists) -> Vec<(&'static str, Value)> {
        let all = |a: &Assists| {
            let values = [a.sticky.into(), a.tremor.into(), a.timing.into(), a.rumble.into()];
            Assists::KEYS.into_iter().zip(values).collect()
        };
        changed(all(self), all(base))
    }

    pub(super) fn check(&self) -> Result<()> {
        within("timing", self.timing, 0.1..=10.0)?;
        within("rumble", self.rumble, 0.0..=2.0)
    }
}
