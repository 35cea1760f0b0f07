//! Playing a script through a mapper of its own.

use super::{Command, Script};
use crate::{ActionEvent, ActionId, Map, Mapper, Time};
use alloc::collections::BTreeSet;
use core::borrow::Borrow;

/// A recording, played inside the game.
///
/// It has a mapper of its own, which the game reads in place of the live one; the live one goes on
/// working, so a key can stop the replay. The recording holds the game's commands (contexts,
/// typing, rebinding), so the replay's mapper ignores those that the game makes again.
///
/// ```
/// # use keyloom::script::{Replay, Script};
/// # use keyloom::{Event, Key, Time};
/// # keyloom::actions! { struct Game { jump: Button = ["Space"] } }
/// let (mut input, game) = Game::mapper();
/// input.start_recording();
/// input.push(Time::from_millis(5), Event::down(Key::Space));
/// input.update(Time::from_millis(16));
/// let text = input.stop_recording();
///
/// let mut replay = Replay::new(input.map().clone(), Script::parse(&text, input.map())?);
/// replay.update(Time::from_millis(16));
/// assert!(replay.mapper_mut().just_pressed(game.jump));
/// # Ok::<(), keyloom::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replay<S = Script> {
    pub(super) mapper: Mapper,
    script: S,
    /// The next line to play.
    next: usize,
}

impl<S: Borrow<Script>> Replay<S> {
    /// A replay of `script`, which must have been read for `map`, standing at time zero.
    pub fn new(map: Map, script: S) -> Replay<S> {
        let mut mapper = Mapper::new(map);
        mapper.scripted = true;
        Replay { mapper, script, next: 0 }
    }

    /// The mapper to read actions from.
    pub fn mapper(&self) -> &Mapper {
        &self.mapper
    }

    /// The same, for code that takes a live one: it may pull events and take presses.
    pub fn mapper_mut(&mut self) -> &mut Mapper {
        &mut self.mapper
    }

    /// As [`Mapper::update`], where `elapsed` is the time since the replay began.
    pub fn update(&mut self, elapsed: Time) {
        while self.step(elapsed).is_some() {}
        self.mapper.update(self.end(elapsed));
    }

    /// As [`Mapper::next_event`], where `elapsed` is the time since the replay began.
    pub fn next_event(&mut self, elapsed: Time) -> Option<ActionEvent> {
        loop {
            if let Some(event) = self.mapper.next_event(self.mapper.now()) {
                return Some(event);
            }
            if self.step(elapsed).is_none() {
                return self.mapper.next_event(self.end(elapsed));
            }
        }
    }

    /// Whether every line has been played.
    pub fn is_finished(&self) -> bool {
        self.next == self.script.borrow().lines.len()
    }

    /// The clock stops with the last line, and never goes back.
    fn end(&self, elapsed: Time) -> Time {
        elapsed.min(self.script.borrow().duration()).max(self.mapper.now())
    }

    /// Plays the next timer or line, if one is due by `until`, and gives it. A timer is a `wait`.
    pub(super) fn step(&mut self, until: Time) -> Option<&Command> {
        let lines = &self.script.borrow().lines[self.next..];
        let (time, command) = lines.first()?;
        // One deadline at a time, or a long wait would count as a stall.
        let next = self.mapper.next_deadline().filter(|deadline| deadline <= time);
        if next.unwrap_or(*time) > until {
            return None;
        }
        self.mapper.resolve_until(next.unwrap_or(*time));
        if next.is_some() {
            return Some(&Command::Wait);
        }
        self.next += match command {
            Command::Bind(..) | Command::Options(..) | Command::Assists(_) => {
                change_map(&mut self.mapper, lines, until)
            }
            Command::Event(event) => {
                self.mapper.send(*time, *event);
                1
            }
            _ => {
                self.mapper.apply(command);
                1
            }
        };
        Some(command)
    }
}

/// Makes the changes that `lines` opens with as one, as they were made, and says how many that is.
///
/// At rest nothing can tell a run of `bind` lines from one change, which compiles the map just once.
fn change_map(mapper: &mut Mapper, lines: &[(Time, Command)], until: Time) -> usize {
    let (mut map, mut bound) = (mapper.map().clone(), BTreeSet::<ActionId>::new());
    let (mut count, at_rest) = (0, mapper.is_at_rest());
    let joins = |(time, command): &&(Time, Command)| {
        *time == lines[0].0 || at_rest && *time <= until && matches!(command, Command::Bind(..))
    };
    for (_, command) in lines.iter().take_while(joins) {
        // The script was checked against this map, so none of these is refused.
        let _ = match *command {
            Command::Bind(action, ref bindings) if at_rest || bound.insert(action) => {
                map.bind(action, bindings.clone())
            }
            Command::Options(action, ref options) => map.edit(action, |action| {
                action.options = **options;
                Ok(())
            }),
            Command::Assists(assists) => map.set_assists(assists),
            _ => break,
        };
        count += 1;
    }
    mapper.adopt(map);
    count
}
