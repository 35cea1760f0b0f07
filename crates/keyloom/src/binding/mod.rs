//! A [`Binding`] and its parts, as plain data.

mod text;

pub(crate) use text::outside_quotes;

use crate::map::Kind;
use crate::{Class, Control, Dir, Error, Plane, Result, Time, Vec2};
use alloc::{format, string::ToString, vec::Vec};

/// One way to work an action, such as `Ctrl+'s'`, `E hold` or `Pad.LeftStick deadzone=0.2`.
///
/// Parse one from text, or start from a [`Source`] or [`Control`] with `into` and set fields.
/// An option that is `None` has its default.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Binding {
    /// Controls that must be held first. Parsing sorts them, so that equal chords compare equal.
    pub modifiers: Vec<Control>,
    /// The controls that drive it.
    pub source: Source,
    /// When a button starts.
    pub trigger: Trigger,
    /// The time within which all of `J&K` must be pressed. Default: 50 ms.
    pub window: Option<Time>,
    /// How far a half axis travels before it is down. Default: 0.5.
    pub threshold: Option<f32>,
    /// Lengths below this are 0. Default: 0.15 for sticks, else 0.
    pub deadzone: Option<f32>,
    /// A dead zone for each axis, in place of the round one: `deadzone=0.2/0.1`.
    pub axis_deadzone: Option<Vec2>,
    /// Lengths above this are 1. Default: 0.925 for sticks, else 1.
    pub outer: Option<f32>,
    /// The power that the length is raised to. Default: 1.
    pub curve: Option<f32>,
    /// Applied last; negative inverts. Default: 1.
    pub scale: Option<Vec2>,
    /// What opposite buttons give when both are down, for x and for y. Default: neutral.
    pub socd: Option<[Socd; 2]>,
    /// Keeps a stick to 4 or 8 directions.
    pub snap: Option<u8>,
    /// Makes a motion a flick stick, whose first turn takes this long. Bare `flick` is 100 ms.
    pub flick: Option<Time>,
}

/// The controls that drive a binding.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Source {
    /// One control. As an analog value it is +x.
    One(Control),
    /// Negative and positive: `A/D`, `Pad.LeftStick.X`. `_` leaves a side out.
    Pair([Option<Control>; 2]),
    /// Up, left, down and right: `W/A/S/D`, `Pad.LeftStick`. `_` leaves a direction out.
    Quad([Option<Control>; 4]),
    /// Controls pressed together, in any order: `J&K`.
    All(Vec<Control>),
}

/// When a button binding starts. A time that is `None` has its default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Trigger {
    /// At the press, until the release.
    #[default]
    Press,
    /// Once held this long. Default: 400 ms.
    Hold(Option<Time>),
    /// At a release sooner than this. Default: 200 ms, or until a hold on the same press starts.
    Tap(Option<Time>),
    /// At a second press sooner than this after the first. Default: 250 ms.
    Double(Option<Time>),
    /// At the release.
    Release,
}

/// What an axis gives while opposite buttons are both down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Socd {
    /// They cancel out.
    #[default]
    Neutral,
    /// The later press wins.
    Last,
    /// The earlier press wins.
    First,
    /// Right or up wins.
    Positive,
    /// Left or down wins.
    Negative,
}

impl Trigger {
    /// Its time, or the default for its kind. Zero for a press or a release.
    pub fn time(self) -> Time {
        match self {
            Trigger::Hold(time) => time.unwrap_or(Time::from_millis(400)),
            Trigger::Tap(time) => time.unwrap_or(Time::from_millis(200)),
            Trigger::Double(time) => time.unwrap_or(Time::from_millis(250)),
            Trigger::Press | Trigger::Release => Time::ZERO,
        }
    }
}

impl Source {
    /// Its controls, in the order written.
    pub fn controls(&self) -> impl Iterator<Item = Control> {
        let (sure, slots): (&[Control], &[Option<Control>]) = match self {
            Source::One(control) => (core::slice::from_ref(control), &[]),
            Source::All(controls) => (controls, &[]),
            Source::Pair(pair) => (&[], pair),
            Source::Quad(quad) => (&[], quad),
        };
        sure.iter().chain(slots.iter().flatten()).copied()
    }

    /// The plane, if it is all of one.
    pub fn plane(&self) -> Option<Plane> {
        self.controls().next()?.plane().filter(|&plane| *self == plane.into())
    }

    /// The control that pushes each way, in the order of [`Dir::ALL`], on an action of this kind.
    ///
    /// A pair drives x, except that a plane's `.Y` stays y on a vector or a motion.
    pub fn directions(&self, kind: Kind) -> [Option<Control>; 4] {
        match *self {
            Source::One(control) => [None, None, None, Some(control)],
            Source::Pair([down @ Some(Control::Half(a, Dir::Down)), up])
                if kind != Kind::Axis && up == Some(Control::Half(a, Dir::Up)) =>
            {
                [up, None, down, None]
            }
            Source::Pair([negative, positive]) => [None, negative, None, positive],
            Source::Quad(quad) => quad,
            Source::All(_) => [None; 4],
        }
    }
}

impl From<Control> for Source {
    fn from(control: Control) -> Source {
        Source::One(control)
    }
}

impl From<Plane> for Source {
    fn from(plane: Plane) -> Source {
        let halves = Dir::ALL.map(|dir| Some(Control::Half(plane, dir)));
        match plane {
            Plane::Axis(_) => Source::Pair([halves[1], halves[3]]),
            _ => Source::Quad(halves),
        }
    }
}

impl<S: Into<Source>> From<S> for Binding {
    fn from(source: S) -> Binding {
        Binding {
            modifiers: Vec::new(),
            source: source.into(),
            trigger: Trigger::Press,
            window: None,
            threshold: None,
            deadzone: None,
            axis_deadzone: None,
            outer: None,
            curve: None,
            scale: None,
            socd: None,
            snap: None,
            flick: None,
        }
    }
}

impl Binding {
    /// The most modifiers that a binding may have.
    pub const MAX_MODIFIERS: usize = 4;
    /// The most controls that `J&K` may join.
    pub const MAX_TOGETHER: usize = 8;
    /// The default [`window`](Binding::window).
    pub const WINDOW: Time = Time::from_millis(50);
    /// The default [`threshold`](Binding::threshold).
    pub const THRESHOLD: f32 = 0.5;

    /// The class of device that its source is on.
    pub fn class(&self) -> Class {
        self.source.controls().next().map_or(Class::Keyboard, Control::class)
    }

    /// Its modifiers, then its source's controls.
    pub fn controls(&self) -> impl Iterator<Item = Control> {
        self.modifiers.iter().copied().chain(self.source.controls())
    }

    /// Its round dead zone and its outer limit, with the defaults filled in.
    pub fn travel(&self) -> (f32, f32) {
        let stick = self.reads(Plane::is_stick);
        let round = if stick && self.axis_deadzone.is_none() { 0.15 } else { 0.0 };
        (self.deadzone.unwrap_or(round), self.outer.unwrap_or(if stick { 0.925 } else { 1.0 }))
    }

    pub(crate) fn reads(&self, test: impl Fn(Plane) -> bool) -> bool {
        self.source.controls().filter_map(Control::plane).any(test)
    }

    /// Checks that it can work an action of this kind.
    ///
    /// # Errors
    /// Says why it could never do anything, or which option does not apply.
    pub fn check(&self, kind: Kind) -> Result<()> {
        self.check_controls()?;
        self.check_source(kind)?;
        self.check_options(kind)
    }

    fn check_controls(&self) -> Result<()> {
        let refuse = |cause: &str| Err(Error::new(format!("`{self}` {cause}")));
        if self.modifiers.len() > Binding::MAX_MODIFIERS {
            return refuse("has more than the limit of 4 modifiers");
        }
        match (&self.source, self.source.controls().count()) {
            (_, 0) => return refuse("names no control"),
            (Source::All(_), n) if !(2..=Binding::MAX_TOGETHER).contains(&n) => {
                return refuse("must join 2 to 8 controls");
            }
            _ => {}
        }
        for (n, control) in self.controls().enumerate() {
            if control.index().is_none() {
                return refuse("names a control that no device has");
            }
            if self.controls().take(n).any(|earlier| earlier == control) {
                return refuse(&format!("names `{control}` twice"));
            }
            let held = n < self.modifiers.len() || matches!(self.source, Source::All(_));
            if held && control.plane() == Some(Plane::Wheel) {
                return refuse("needs the wheel to be held, and a notch is over at once");
            }
        }
        Ok(())
    }

    fn check_source(&self, kind: Kind) -> Result<()> {
        let cause = match (kind, &self.source) {
            (Kind::Button | Kind::Axis, Source::Quad(_)) if self.reads(Plane::is_relative) => {
                "has four directions, so its action must be of kind `motion` or `vector`"
            }
            (Kind::Button | Kind::Axis, Source::Quad(_)) => {
                "has four directions, so its action must be of kind `vector`"
            }
            (Kind::Button, Source::Pair(_)) => {
                "has two directions, so its action must be of kind `axis`"
            }
            (Kind::Button, _) => return Ok(()),
            (_, Source::All(_)) => "is a press, so it can only work a button",
            (Kind::Axis | Kind::Vector, _) if self.reads(|plane| plane == Plane::Wheel) => {
                "has no position, so its action must be of kind `motion`"
            }
            _ => return Ok(()),
        };
        let source = self.source.to_string();
        Err(Error::about(&source, format!("`{source}` {cause}")))
    }

    fn check_options(&self, kind: Kind) -> Result<()> {
        let button = kind == Kind::Button;
        let wheel = self.reads(|plane| plane == Plane::Wheel);
        let distance = kind == Kind::Motion && self.reads(Plane::is_relative);
        let half_axis = self.source.controls().any(Control::is_half_axis) && !wheel;
        let two_way = matches!(self.source, Source::Pair(_) | Source::Quad(_));
        let four_way = matches!(self.source, Source::Quad(_));
        let (deadzone, outer) = self.travel();
        let deadzones = self.axis_deadzone.map_or([deadzone; 2], Into::into);
        let scale: [f32; 2] = self.scale.map_or([1.0; 2], Into::into);
        let parts = self.source.directions(kind);
        let moves = |dirs: [Dir; 2]| dirs.into_iter().any(|dir| parts[dir as usize].is_some());
        let still = (scale[0] == 0.0 || !moves([Dir::Left, Dir::Right]))
            && (scale[1] == 0.0 || !moves([Dir::Down, Dir::Up]));
        let timed = !matches!(self.trigger, Trigger::Tap(_) | Trigger::Double(_))
            || self.trigger.time() > Time::ZERO;

        for option in text::options(self) {
            let cause = match option.name {
                "hold" | "tap" | "double" | "release" | "threshold" if !button => "is for buttons",
                "hold" if wheel => "could never start: a wheel notch is over at once",
                "tap" | "double" if !timed => "could never start in no time",
                "window" if !matches!(self.source, Source::All(_)) => "is for bindings like `J&K`",
                "window" if self.window == Some(Time::ZERO) => "could never be met in no time",
                "threshold" if !half_axis => "is for sticks and triggers",
                "threshold" if !self.threshold.is_some_and(|t| t > 0.0 && t <= 1.0) => {
                    "must be above 0 and at most 1"
                }
                "deadzone" | "outer" | "curve" | "scale" | "socd" if button => {
                    "is for an axis, vector or motion; a button has `threshold`"
                }
                "deadzone" | "outer" | "curve" | "socd" | "snap" | "flick" if distance => {
                    "shapes a position, and this control reports distances"
                }
                "outer" if !(outer > 0.0 && outer <= 1.0) => "must be above 0 and at most 1",
                "deadzone" | "outer" if !deadzones.iter().all(|d| (0.0..outer).contains(d)) => {
                    "leaves no travel: `deadzone` must be at least 0 and below `outer`"
                }
                "curve" if !self.curve.is_some_and(|c| c > 0.0 && c <= 100.0) => {
                    "must be above 0 and at most 100"
                }
                "scale" if still => "could never move anything",
                "scale" if !scale.iter().all(|s| s.abs() <= 1e6) => {
                    "is past the limit of a million"
                }
                "socd" if !two_way => "is for opposite buttons, such as `A/D`",
                "snap" if !matches!(self.snap, Some(4 | 8)) => "must be 4 or 8",
                "snap" if !(four_way || button && half_axis && self.reads(|_| true)) => {
                    "is for four directions, or one direction of a stick"
                }
                "flick" if kind != Kind::Motion || !four_way => "is for a stick on a motion",
                _ => continue,
            };
            return Err(Error::about(option.name, format!("`{option}` {cause}")));
        }
        Ok(())
    }
}
