//! Writing one line of a script.

use super::Command;
use super::parse::{FACINGS, FAMILIES};
use crate::error::name_of;
use crate::map::{Assists, Options, Value};
use crate::{Control, Event, Input, Map, Plane, Vec2};
use core::fmt;

/// As a script writes it, such as `down W types z` or `set Pad.LeftStick 0.3 -1 on pad2`.
impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let class = match self.input {
            Input::Down(control, letter) => {
                write!(f, "down {control}")?;
                // Bindings only know ASCII letters, and assume the US layout for the rest.
                if let (Control::Key(key), Some(letter @ '!'..='~')) = (control, letter)
                    && key.us_letter() != Some(letter.to_ascii_lowercase())
                {
                    write!(f, " types '{letter}'")?;
                }
                control.class()
            }
            Input::Withheld(control) => {
                write!(f, "withhold {control}").map(|()| control.class())?
            }
            Input::Up(control) => write!(f, "up {control}").map(|()| control.class())?,
            Input::Level(control, level) => {
                write!(f, "set {control} {level}").map(|()| control.class())?
            }
            Input::Set(axis @ Plane::Axis(_), at) => {
                write!(f, "set {axis} {}", at.x).map(|()| axis.class())?
            }
            Input::Set(plane, Vec2 { x, y }) => {
                write!(f, "set {plane} {x} {y}").map(|()| plane.class())?
            }
            Input::Move(plane, Vec2 { x, y }) => {
                write!(f, "move {plane} {x} {y}").map(|()| plane.class())?
            }
            Input::Pointer(Vec2 { x, y }) => return write!(f, "point {x} {y}"),
            Input::Layout(key, letter) => return write!(f, "layout {key} '{letter}'"),
            // It may be part of a password, and a replay does not need it.
            Input::Text(_) => return f.write_str("wait # text"),
            Input::Focus(focused) => return f.write_str(if focused { "focus" } else { "blur" }),
            Input::Plug(info) => {
                return write!(f, "plug {} {}", self.device, name_of(info.family, FAMILIES));
            }
            Input::Unplug => return write!(f, "unplug {}", self.device),
        };
        if class == self.device.class() && self.device.number() > 1 {
            write!(f, " on {}", self.device)?;
        }
        Ok(())
    }
}

impl Command {
    pub(crate) fn display<'a>(&'a self, map: &'a Map) -> impl fmt::Display + 'a {
        let switch = |on: bool| if on { "on" } else { "off" };
        let settings = |f: &mut fmt::Formatter, settings: &[(&str, Value)]| {
            settings.iter().try_for_each(|(key, value)| write!(f, " {key}={value}"))
        };
        fmt::from_fn(move |f| match *self {
            Command::Event(event) => write!(f, "{event}"),
            Command::Held(event) => write!(f, "held {event}"),
            Command::Toggled(action, by) => {
                write!(f, "toggled {}", map.name(action))?;
                by.map_or(Ok(()), |(nth, device)| write!(f, " by {} on {device}", nth + 1))
            }
            Command::Active(context, true) => write!(f, "activate {}", map[context].name),
            Command::Active(context, false) => write!(f, "deactivate {}", map[context].name),
            Command::Typing(on) => write!(f, "typing {}", switch(on)),
            Command::Suspend(on) => write!(f, "suspend {}", switch(on)),
            Command::Withhold => f.write_str("withhold all"),
            Command::Inject(action, crate::Time::ZERO) => write!(f, "inject {}", map.name(action)),
            Command::Inject(action, length) => write!(f, "inject {} {length}", map.name(action)),
            Command::Stall(length) => write!(f, "stall {}", length.millis()),
            Command::Face(action, side) => {
                write!(f, "face {} {}", map.name(action), name_of(side, FACINGS))
            }
            Command::Speed(speed) => write!(f, "speed {speed}"),
            Command::Bind(action, ref bindings) => {
                write!(f, "bind {}", map.name(action))?;
                let mut marks = [" "].into_iter().chain(core::iter::repeat(", "));
                bindings
                    .iter()
                    .zip(&mut marks)
                    .try_for_each(|(binding, mark)| write!(f, "{mark}{binding}"))
            }
            Command::Options(action, ref options) => {
                write!(f, "options {}", map.name(action))?;
                settings(f, &options.changes_from(&Options::default()))
            }
            Command::Assists(assists) => {
                f.write_str("assists")?;
                settings(f, &assists.changes_from(&Assists::default()))
            }
            Command::Read(ref reader, action) => write!(f, "read {reader} {}", map.name(action)),
            Command::Wait => f.write_str("wait"),
        })
    }
}
