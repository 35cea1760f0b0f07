//! Reading one line of a script.

use super::Command;
use crate::binding::outside_quotes;
use crate::error::{choose, unknown_among};
use crate::map::{Assists, Kind, Options, Value};
use crate::{
    ActionId, Binding, Class, Control, Device, Error, Event, Facing, Map, PadFamily, PadInfo,
    Plane, Result, Time,
};
use alloc::{boxed::Box, format, string::String, vec::Vec};

const VERBS: [&str; 26] = [
    "down",
    "up",
    "set",
    "move",
    "point",
    "withhold",
    "held",
    "toggled",
    "blur",
    "focus",
    "plug",
    "unplug",
    "typing",
    "suspend",
    "activate",
    "deactivate",
    "bind",
    "options",
    "assists",
    "inject",
    "stall",
    "face",
    "speed",
    "read",
    "wait",
    "layout",
];

pub(super) const FAMILIES: &[(&str, PadFamily)] = &[
    ("generic", PadFamily::Generic),
    ("xbox", PadFamily::Xbox),
    ("playstation", PadFamily::PlayStation),
    ("switch", PadFamily::Switch),
    ("joystick", PadFamily::Joystick),
];

pub(super) const FACINGS: &[(&str, Facing)] = &[("right", Facing::Right), ("left", Facing::Left)];

/// The part of a line that is left to read.
struct Words<'a> {
    rest: &'a str,
    map: &'a Map,
}

/// The line's time and command, unless it is blank. `last` is the time of the line before.
pub(super) fn line(line: &str, last: Time, map: &Map) -> Result<Option<(Time, Command)>> {
    let mut words = Words { rest: line, map };
    let Some(first) = words.next() else { return Ok(None) };
    let time = millis(first).map_err(|error| {
        Error::about(first, format!("{}; a line reads like `16 down Space`", error.message()))
    })?;
    if time < last {
        let cause = format!("time runs backwards: the line before is at {}", last.millis());
        return Err(Error::about(first, cause));
    }
    let verb = words.word("a command, such as `down`")?;
    let command = words.command(verb)?;
    match words.next() {
        None => Ok(Some((time, command))),
        Some(extra) => {
            Err(Error::about(extra, format!("`{extra}` is out of place after `{verb}`")))
        }
    }
}

fn millis(word: &str) -> Result<Time> {
    match word.parse() {
        Ok(millis @ 0.0..=1e15) => Ok(Time::from_millis_f64(millis)),
        _ => Err(Error::about(
            word,
            format!("`{word}` is not a number of milliseconds, such as `16.5`"),
        )),
    }
}

impl<'a> Words<'a> {
    /// The next word, even if it starts with `#`.
    fn raw(&mut self) -> &'a str {
        let text = self.rest.trim_start();
        let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
        self.rest = rest;
        word
    }

    fn next(&mut self) -> Option<&'a str> {
        let mut word = self.raw();
        if let Some(comment) = outside_quotes(word, '#') {
            (word, self.rest) = (&word[..comment], "");
        }
        (!word.is_empty()).then_some(word)
    }

    fn word(&mut self, wanted: &str) -> Result<&'a str> {
        self.next().ok_or_else(|| Error::new(format!("the line ends where it needs {wanted}")))
    }

    /// Takes `keyword` if it comes next.
    fn eat(&mut self, keyword: &str) -> bool {
        let before = self.rest;
        let found = self.raw().eq_ignore_ascii_case(keyword);
        if !found {
            self.rest = before;
        }
        found
    }

    fn number(&mut self) -> Result<f32> {
        let word = self.word("a number")?;
        word.parse()
            .map_err(|_| Error::about(word, format!("`{word}` is not a number, such as `0.5`")))
    }

    fn switch(&mut self) -> Result<bool> {
        choose("state", self.word("`on` or `off`")?, &[("on", true), ("off", false)])
    }

    fn action(&mut self) -> Result<ActionId> {
        self.map.find(self.word("an action, such as `game.jump`")?)
    }

    fn control(&mut self) -> Result<Control> {
        let word = self.word("a control")?;
        if outside_quotes(word, '+').is_some_and(|at| at > 0) {
            return Err(Error::about(
                word,
                format!("`{word}` is a chord: give each control a line"),
            ));
        }
        word.parse()
    }

    fn letter(&mut self) -> Result<char> {
        let word = self.raw();
        match word.chars().collect::<Vec<_>>()[..] {
            [letter] | ['\'', letter, '\''] => Ok(letter),
            _ => Err(Error::about(word, "one character must follow `types`")),
        }
    }

    /// `by 2 on pad1`, if that comes next, with the binding counted from 0.
    fn toggler(&mut self) -> Result<Option<(usize, Device)>> {
        if !self.eat("by") {
            return Ok(None);
        }
        let wanted = "a binding's number and a device, as in `by 2 on pad1`";
        let word = self.word(wanted)?;
        match word.parse::<usize>() {
            Ok(nth @ 1..) if self.eat("on") => Ok(Some((nth - 1, self.word(wanted)?.parse()?))),
            _ => Err(Error::about(word, format!("`by` takes {wanted}"))),
        }
    }

    /// Gives `set` each `key=value` to the end of the line.
    fn settings(&mut self, mut set: impl FnMut(&str, &Value) -> Result<()>) -> Result<()> {
        while let Some(word) = self.next() {
            let mut word = String::from(word);
            while word.ends_with('=') || self.rest.trim_start().starts_with('=') {
                word += self.word("a value")?;
            }
            let (key, value) = word.split_once('=').unwrap_or((&word, "true"));
            set(key, &value.into())?;
        }
        Ok(())
    }

    fn command(&mut self, verb: &str) -> Result<Command> {
        let map = self.map;
        let known = VERBS.into_iter().find(|known| known.eq_ignore_ascii_case(verb));
        Ok(match known.ok_or_else(|| unknown_among("command", verb, &VERBS))? {
            "wait" => Command::Wait,
            "typing" => Command::Typing(self.switch()?),
            "suspend" => Command::Suspend(self.switch()?),
            "activate" => Command::Active(map.find_context(self.word("a context")?)?, true),
            "deactivate" => Command::Active(map.find_context(self.word("a context")?)?, false),
            "stall" => Command::Stall(millis(self.word("a number of milliseconds")?)?),
            "face" => {
                let vector: crate::Vector = map.handle(self.word("a vector action")?)?;
                let side = choose("side", self.word("`left` or `right`")?, FACINGS)?;
                Command::Face(vector.into(), side)
            }
            "speed" => Command::Speed(self.number()?),
            "read" => {
                let wanted = "a reader and an action, as in `read frame game.jump`";
                Command::Read(self.word(wanted)?.into(), map.find(self.word(wanted)?)?)
            }
            "toggled" => Command::Toggled(self.action()?, self.toggler()?),
            "withhold" if self.eat("all") => Command::Withhold,
            "held" => {
                let verb = choose(
                    "command",
                    self.word("`down` or `set`")?,
                    &[("down", "down"), ("set", "set")],
                )?;
                Command::Held(self.event(verb)?)
            }
            "inject" => {
                let action = self.action()?;
                if map[action].kind != Kind::Button {
                    let name = map.name(action);
                    return Err(Error::about(name, format!("`{name}` is not a button")));
                }
                Command::Inject(action, self.next().map_or(Ok(Time::ZERO), str::parse)?)
            }
            "bind" => {
                let action = self.action()?;
                let text = core::mem::take(&mut self.rest);
                let text = text[..outside_quotes(text, '#').unwrap_or(text.len())].trim();
                let mut changed = map[action].clone();
                // `none` is no control's name, so it can only mean this.
                changed.bindings =
                    Binding::parse_list(if text.eq_ignore_ascii_case("none") { "" } else { text })?;
                changed.tidy_and_check()?;
                Command::Bind(action, changed.bindings)
            }
            "options" => {
                let (action, mut options) = (self.action()?, Options::default());
                self.settings(|key, value| options.set(key, value))?;
                options.check(map[action].kind)?;
                Command::Options(action, Box::new(options))
            }
            "assists" => {
                let mut assists = Assists::default();
                self.settings(|key, value| assists.set(key, value))?;
                Command::Assists(assists)
            }
            verb => Command::Event(self.event(verb)?),
        })
    }

    fn event(&mut self, verb: &str) -> Result<Event> {
        let mut event = match verb {
            "blur" => return Ok(Event::focus(false)),
            "focus" => return Ok(Event::focus(true)),
            "point" => return Ok(Event::pointer(self.number()?, self.number()?)),
            "layout" => return Ok(Event::layout(self.word("a key")?.parse()?, self.letter()?)),
            "unplug" => return Ok(Event::unplug(self.word("a device, such as `pad1`")?.parse()?)),
            "plug" => {
                let device = self.word("a device, such as `pad1`")?.parse()?;
                let family = self
                    .next()
                    .map_or(Ok(PadFamily::Generic), |word| choose("family", word, FAMILIES))?;
                return Ok(Event::plug(device, PadInfo { family, ..PadInfo::default() }));
            }
            "down" => Event::down(self.control()?),
            "withhold" => Event::withheld(self.control()?),
            "up" => Event::up(self.control()?),
            _ => self.analog(verb == "move")?,
        };
        loop {
            if self.eat("types") {
                event = event.types(self.letter()?);
            } else if self.eat("on") {
                let word = self.word("a device, such as `pad2`")?;
                let device: Device = word.parse()?;
                if device.class() != event.device.class() {
                    let owner = if device.class() == Class::Pad {
                        "the keyboard or mouse"
                    } else {
                        "a pad"
                    };
                    return Err(Error::about(
                        word,
                        format!("this control is on {owner}, not on `{word}`"),
                    ));
                }
                event = event.on(device);
            } else {
                return Ok(event);
            }
        }
    }

    fn analog(&mut self, moves: bool) -> Result<Event> {
        let name = self.word("a control")?;
        match (Plane::named(name), moves) {
            (Some(plane), _) if plane.is_relative() != moves => {
                let verb = if moves { "a position: use `set`" } else { "distances: use `move`" };
                Err(Error::about(name, format!("`{name}` reports {verb}")))
            }
            (Some(axis @ Plane::Axis(_)), _) => Ok(Event::set(axis, self.number()?, 0.0)),
            (Some(plane), false) => Ok(Event::set(plane, self.number()?, self.number()?)),
            (None, false) => Ok(Event::level(name.parse::<Control>()?, self.number()?)),
            (_, true) => Ok(Event::moved(name.parse()?, self.number()?, self.number()?)),
        }
    }
}
