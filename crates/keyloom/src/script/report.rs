//! What a game would see of a script, as text.

use super::{Command, Replay, Script};
use crate::map::Kind;
use crate::mapper::pressure_in;
use crate::reader::Pressures;
use crate::tally::{Read, Tally, Track};
use crate::{ActionId, ButtonState, Change, Map, Mapper, Time};
use alloc::{collections::BTreeMap, string::String, string::ToString};
use core::fmt;

/// What one named reader has seen of one action.
#[derive(Default)]
struct Seen {
    read: Read,
    button: Tally,
    value: Track,
}

impl Script {
    /// Plays the script through `map`, which it must have been read for, and lists each edge and
    /// each `read`. This is what `keyloom run` prints. Lines are made as they are written.
    pub fn report<'a>(&'a self, map: &'a Map) -> impl fmt::Display + 'a {
        fmt::from_fn(|f| self.write_report(f, map, false))
    }

    /// As [`Script::report`], with lines that say why each press did or did not fire each action.
    pub fn explain<'a>(&'a self, map: &'a Map) -> impl fmt::Display + 'a {
        fmt::from_fn(|f| self.write_report(f, map, true))
    }

    fn write_report(&self, f: &mut fmt::Formatter, map: &Map, explain: bool) -> fmt::Result {
        let mut replay = Replay::new(map.clone(), self);
        replay.mapper.set_explaining(explain);
        let mut readers = BTreeMap::<(String, ActionId), Seen>::new();
        while let Some(command) = replay.step(Time::NEVER) {
            let read = if let Command::Read(reader, action) = command {
                Some((reader.clone(), *action))
            } else {
                None
            };
            let input = &mut replay.mapper;
            let now = input.now().millis();
            for mut explanation in input.take_explanations() {
                // The script names the key already. A recording has none that was text.
                explanation.typed = false;
                let lines = explanation.display(input.map()).to_string();
                lines.lines().try_for_each(|line| writeln!(f, "{now} why {line}"))?;
            }
            while let Some(event) = input.next_event(input.now()) {
                if !matches!(event.change, Change::Value(_) | Change::Motion(_)) {
                    writeln!(
                        f,
                        "{} {} {}",
                        event.time.millis(),
                        map.name(event.action),
                        event.change
                    )?;
                }
            }
            if let Some((reader, action)) = read {
                write!(f, "{now} read {reader} {}", map.name(action))?;
                readers
                    .entry((reader.to_lowercase(), action))
                    .or_default()
                    .read(f, input, action)?;
            }
        }
        Ok(())
    }
}

impl Seen {
    fn read(&mut self, f: &mut fmt::Formatter, input: &Mapper, action: ActionId) -> fmt::Result {
        self.read = self.read.next(input.now());
        let kind = input.map()[action].kind;
        if kind != Kind::Button {
            self.value.refresh(&input.output().live().tracks[action.index()], self.read);
            let value: [f32; 2] = self.value.read(self.read, kind).into();
            // What rounds to nothing has no sign.
            let [x, y] = value.map(|v| if v.abs() < 0.0005 { 0.0 } else { v });
            return if kind == Kind::Axis {
                writeln!(f, " x={x:.3}")
            } else {
                writeln!(f, " x={x:.3} y={y:.3}")
            };
        }
        let mut pressures = Pressures::new();
        input.pressures(&mut pressures);
        self.button.refresh(&input.output().live().tallies[action.index()], self.read);
        let ButtonState { down, presses, releases, cancels, pressure, held, idle, taps, .. } =
            self.button.state(self.read, pressure_in(&pressures, action));
        write!(
            f,
            " down={} presses={presses} releases={releases} cancels={cancels}",
            u8::from(down)
        )?;
        writeln!(
            f,
            " pressure={pressure:.3} held={} idle={} taps={taps}",
            held.millis(),
            idle.millis()
        )
    }
}
