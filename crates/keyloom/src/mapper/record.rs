//! Recording: what takes effect is written down, in order, as a script.

use super::Mapper;
use super::buttons::Toggle;
use super::halves::half_event;
use super::presses::Press;
use super::state::State;
use super::tables::{HALF_ROWS, Owner, Stage, Tables, level};
use crate::script::{self, Command};
use crate::{Control, Event, Input, Map, Plane, Time};
use alloc::{boxed::Box, format, string::String, vec::Vec};
use core::{fmt::Write, mem};

#[derive(Clone, Debug)]
pub(super) struct Recorder {
    text: String,
    start: Time,
    /// A timer has fired since the last line, so a replay must run on past that line.
    behind: bool,
}

impl Recorder {
    pub fn write(&mut self, now: Time, command: &Command, map: &Map) {
        // Writing to a `String` cannot fail.
        let _ = writeln!(self.text, "{} {}", (now - self.start).millis(), command.display(map));
        self.behind = false;
    }

    pub fn time_matters(&mut self) {
        self.behind = true;
    }
}

/// A recording is a script, which [`Replay`](crate::script::Replay) and `keyloom run` turn into the same
/// actions at the same times. It holds no key that was pressed while typing, or that was withheld,
/// unless that key worked an action or is a modifier. Of what any device does while the mapper is
/// suspended, as under an on-screen keyboard, it holds only where that ended.
impl Mapper {
    /// Starts a recording, dropping any that is under way. Its times count from [`Mapper::now`].
    ///
    /// It opens with the contexts, bindings and pads in force. So that a replay starts from the
    /// same state, buttons that are down are cancelled, as when the window loses and regains
    /// focus; sticks, movement keys, `resume` and toggles carry on.
    pub fn start_recording(&mut self) {
        self.recorder = None;
        let state = &mut self.state;
        state.out.freeze();
        state.gather_lones(&self.tables);
        state.held.sort_unstable_by_key(|press| press.serial);
        let toggled = |&Toggle { action, binding, device }| {
            let first = self.tables.actions[action.index()].bindings.from;
            Command::Toggled(action, binding.map(|at| (at - first) as usize).zip(device))
        };
        let toggles: Vec<Command> = state.toggles.iter().map(toggled).collect();
        let resumes = |press: &Press| match press.owner {
            _ if state.is_spent(press) => false,
            Owner::One(action) => self.map[action].options.resume,
            owner => owner == Owner::Nobody,
        };
        let digital =
            state.held.iter().filter(|press| press.stage == Stage::DIGITAL && !press.latched);
        let (carried, done): (Vec<Press>, Vec<Press>) = digital.copied().partition(resumes);
        let positions = state
            .halves
            .each()
            .filter(|(_, half, _)| !half.plane().is_some_and(Plane::is_relative));
        let positions = positions.map(|(device, half, level)| half_event(device, half, level));
        let carried: Vec<Event> = carried.iter().map(Press::event).chain(positions).collect();

        state.reset(&self.tables);
        self.combos.reset(&self.map, state);
        // They stay known, or the system's key repeat would look like a new press.
        state.held.extend(done.into_iter().map(|press| Press {
            withheld: true,
            claimed: false,
            ..press
        }));
        let text = format!("{}{}\n", script::HEADER, script::FORMAT);
        self.recorder = Some(Recorder { text, start: state.now, behind: false });
        self.record_map(None);
        self.record_state();
        for command in carried.into_iter().map(Command::Held).chain(toggles) {
            self.apply(&command);
        }
    }

    /// Whether a recording is under way.
    pub fn is_recording(&self) -> bool {
        self.recorder.is_some()
    }

    /// Takes what has been recorded since it was last taken. The recording goes on.
    pub fn take_recording(&mut self) -> String {
        self.recorded().map(mem::take).unwrap_or_default()
    }

    /// Appends what has been recorded since it was last taken to `file`, without allocating.
    /// Call it every frame, and a crash loses nothing that came before.
    ///
    /// # Errors
    /// Those of `file`. What was not written is kept for the next call.
    #[cfg(feature = "std")]
    pub fn write_recording(&mut self, mut file: impl std::io::Write) -> std::io::Result<()> {
        let Some(text) = self.recorded() else { return Ok(()) };
        // A recording is ASCII, so any count of bytes is a place to cut it.
        while !text.is_empty() {
            match file.write(text.as_bytes())? {
                0 => return Err(std::io::ErrorKind::WriteZero.into()),
                written => drop(text.drain(..written)),
            }
        }
        file.flush()
    }

    /// Ends the recording, and gives what has not been taken yet.
    pub fn stop_recording(&mut self) -> String {
        self.record(&Command::Wait);
        self.recorder.take().map(|recorder| recorder.text).unwrap_or_default()
    }

    fn recorded(&mut self) -> Option<&mut String> {
        if self.recorder.as_ref()?.behind {
            self.record(&Command::Wait);
        }
        self.recorder.as_mut().map(|recorder| &mut recorder.text)
    }

    pub(super) fn record(&mut self, command: &Command) {
        if let Some(recorder) = &mut self.recorder {
            recorder.write(self.state.now, command, &self.map);
        }
    }

    /// Records how the map differs from `old`, or all of it.
    pub(super) fn record_map(&mut self, old: Option<&Map>) {
        let Mapper { recorder: Some(recorder), map, state, .. } = self else { return };
        let mut write = |command: Command| recorder.write(state.now, &command, map);
        for (id, action) in map.actions() {
            let old = old.and_then(|old| old.get(id));
            if old.is_none_or(|old| old.bindings != action.bindings) {
                write(Command::Bind(id, action.bindings.clone()));
            }
            if old.is_none_or(|old| old.options != action.options) {
                write(Command::Options(id, Box::new(action.options)));
            }
        }
        if old.is_none_or(|old| old.assists() != map.assists()) {
            write(Command::Assists(map.assists()));
        }
        // A script makes neighbouring changes as one, so this one needs an end.
        write(Command::Wait);
    }

    fn record_state(&mut self) {
        let state = &self.state;
        let contexts =
            (0..).zip(&state.active).map(|(id, &on)| Command::Active(crate::ContextId(id), on));
        let events = (state.devices.pads.iter().map(|&(pad, info)| Event::plug(pad, info)))
            .chain(state.devices.pointer.map(|at| Event::pointer(at.x, at.y)))
            .chain((!state.focused).then_some(Event::focus(false)));
        let commands: Vec<Command> = (contexts.chain(events.map(Command::Event)))
            .chain(state.typing.then_some(Command::Typing(true)))
            .chain(state.suspended.then_some(Command::Suspend(true)))
            .chain(self.combos.commands())
            .collect();
        commands.iter().for_each(|command| self.record(command));
    }
}

impl Press {
    /// The event that makes such a press.
    pub fn event(&self) -> Event {
        let event = Event::down(self.control).on(self.device);
        self.letter().map_or(event, |letter| event.types(letter))
    }

    /// What it types, if it is a key that does.
    pub fn letter(&self) -> Option<char> {
        Control::letter_in_row(self.rows[1].into())
    }
}

impl State {
    /// Notes a control as down since before now. It counts once it is revealed.
    pub fn hold_quietly(&mut self, t: &Tables, event: Event) {
        let (control, letter, value) = match event.input {
            Input::Down(control, letter) => (control, letter, 1.0),
            Input::Level(control, value) => (control, None, value),
            _ => return,
        };
        match self.identify(event.device, control, letter) {
            Some((device, [row @ ..HALF_ROWS, _])) => {
                self.set_half_quietly(t, device, row.into(), level(value))
            }
            Some((device, rows)) if !self.is_down_on(device, rows[0]) => {
                let control = self.devices.physical(device, control);
                self.add_press(device, control, rows, Stage::DIGITAL).typed = true;
            }
            _ => {}
        }
    }
}
