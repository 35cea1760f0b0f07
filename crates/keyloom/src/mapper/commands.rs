//! What the game tells the mapper: contexts, typing, injected presses and new bindings.

use super::Mapper;
use super::tables::Tables;
use crate::script::Command;
use crate::{ActionId, Binding, Button, ContextId, Event, Input, Map, Result, Time};
use alloc::vec::Vec;

/// Commands take effect at once, at [`Mapper::now`], and before any event that is still queued.
/// One that changes nothing does nothing, so they are safe to call every frame.
impl Mapper {
    /// Switches a context on, and off those that share its [`exclusive`](crate::map::Context::exclusive).
    pub fn activate(&mut self, context: impl Into<ContextId>) {
        self.set_active(context, true);
    }

    /// Switches a context off. Its actions that are down are cancelled.
    pub fn deactivate(&mut self, context: impl Into<ContextId>) {
        self.set_active(context, false);
    }

    /// [`Mapper::activate`] or [`Mapper::deactivate`].
    pub fn set_active(&mut self, context: impl Into<ContextId>, active: bool) {
        self.command(&Command::Active(context.into(), active));
    }

    /// Whether a context is switched on.
    pub fn is_active(&self, context: impl Into<ContextId>) -> bool {
        self.state.active.get(context.into().index()) == Some(&true)
    }

    /// Whether a context's actions can fire: it is active, no modal context outranks it, the
    /// window has focus, and the mapper is not suspended.
    pub fn is_visible(&self, context: impl Into<ContextId>) -> bool {
        self.state.visible.get(context.into().index()) == Some(&true)
    }

    /// Says whether the player is typing text. Then keys reach only actions with `typing`, and
    /// the others stay out of recordings.
    pub fn set_typing(&mut self, typing: bool) {
        self.command(&Command::Typing(typing));
    }

    /// Whether the player is typing text.
    pub fn is_typing(&self) -> bool {
        self.state.typing
    }

    /// Hides every context, as a dialog that reads [`Mapper::device_events`] itself must. Devices are
    /// still followed, and what they do stays out of recordings.
    pub fn set_suspended(&mut self, suspended: bool) {
        self.command(&Command::Suspend(suspended));
    }

    /// Whether every context is hidden by [`Mapper::set_suspended`].
    pub fn is_suspended(&self) -> bool {
        self.state.suspended
    }

    /// Cancels every press that is down now, and never offers it to a binding again.
    pub fn withhold_held(&mut self) {
        self.command(&Command::Withhold);
    }

    /// Presses and releases a button with no device, as from a menu. Does nothing, and says
    /// false, if its context is hidden.
    pub fn inject(&mut self, button: Button) -> bool {
        self.inject_for(button, Time::ZERO)
    }

    /// As [`Mapper::inject`], but holds the button for `length`, for a game that only asks what is down.
    pub fn inject_for(&mut self, button: Button, length: Time) -> bool {
        self.command(&Command::Inject(button.into(), length.min(Time::LONGEST)))
    }

    /// Replaces an action's bindings. Those that are unchanged keep what they hold.
    ///
    /// Each change compiles the map again, so make many as one with [`Mapper::set_map`].
    ///
    /// # Errors
    /// If one does not suit the action. Nothing changes then.
    pub fn bind(&mut self, action: impl Into<ActionId>, bindings: Vec<Binding>) -> Result<()> {
        let action = action.into();
        if self.map.get(action).is_some_and(|action| action.bindings == bindings) {
            return Ok(());
        }
        let mut map = self.map.clone();
        map.bind(action, bindings)?;
        self.set_map(map)
    }

    /// Goes over to another map: one with a profile applied, or reloaded from its file.
    ///
    /// Actions and contexts are matched by name, so ids, handles and readers stay valid, and
    /// bindings that are unchanged keep what they hold. Actions that the new map lacks stay,
    /// hidden and unbound. Take the ids of new actions from [`Mapper::map`] afterwards.
    ///
    /// # Errors
    /// If an action has changed its kind. Nothing changes then.
    pub fn set_map(&mut self, map: Map) -> Result<()> {
        let map = map.aligned_to(&self.map)?;
        if !self.scripted {
            self.adopt(map);
        }
        Ok(())
    }

    /// Goes over to a map in which every id of the present one means the same.
    pub(crate) fn adopt(&mut self, map: Map) {
        if map == self.map {
            return;
        }
        self.state.out.freeze();
        let tables = Tables::new(&map);
        let moves = self.tables.moves(&self.map, &tables, &map);
        let old = core::mem::replace(&mut self.map, map);
        for (id, context) in self.map.contexts().skip(self.state.active.len()) {
            let taken = self.rivals(id).any(|rival| self.is_active(rival));
            self.state.active.push(context.active && !taken);
        }
        self.combos.adopt(&self.map, &mut self.state);
        self.state.adopt(&self.tables, &tables, &moves);
        self.tables = tables;
        if self.reveal() {
            self.state.reroute(&self.tables);
        }
        self.state.devices.revise();
        self.record_map(Some(&old));
        self.fire_due();
    }

    /// Whether nothing is held, on or pending, so that a change of bindings has no effect as yet.
    pub(crate) fn is_at_rest(&self) -> bool {
        !self.state.holds_any() && self.state.toggles.is_empty() && self.next_deadline().is_none()
    }

    /// The other contexts that are never active beside this one.
    fn rivals(&self, id: ContextId) -> impl Iterator<Item = ContextId> {
        let set = self.map[id].exclusive.as_ref();
        let contexts = self.map.contexts().take_while(move |_| set.is_some());
        contexts
            .filter(move |(other, c)| *other != id && c.exclusive.as_ref() == set)
            .map(|(id, _)| id)
    }

    pub(super) fn command(&mut self, command: &Command) -> bool {
        !self.scripted && self.apply(command)
    }

    /// Carries out and records a command. False if it changed nothing.
    pub(crate) fn apply(&mut self, command: &Command) -> bool {
        self.state.out.freeze();
        if self.state.suspended && matches!(command, Command::Suspend(false) | Command::Withhold) {
            self.catch_up_on_positions();
        }
        let (state, t) = (&mut self.state, &self.tables);
        match *command {
            Command::Active(id, active) if state.active.get(id.index()) == Some(&!active) => {
                while let Some(rival) =
                    { self.rivals(id).find(|&rival| active && self.is_active(rival)) }
                {
                    self.state.active[rival.index()] = false;
                }
                self.state.active[id.index()] = active;
                if active && self.map[id].modal {
                    self.state.effects.stop();
                }
                self.reveal_and_reroute();
            }
            Command::Typing(typing) if typing != state.typing => {
                state.typing = typing;
                self.reveal_and_reroute();
            }
            Command::Suspend(suspended) if suspended != state.suspended => {
                state.suspended = suspended;
                if suspended {
                    state.effects.stop();
                }
                self.reveal_and_reroute();
            }
            Command::Held(event) => {
                state.hold_quietly(t, event);
                let position = matches!(event.input, Input::Level(..));
                if self.reveal() || position {
                    self.state.reroute(&self.tables);
                }
                // A key or button is recorded if and when it is revealed.
                if !position {
                    self.follow_combos();
                    return true;
                }
            }
            Command::Withhold if state.holds_any() => state.withhold_held(t),
            Command::Toggled(action, by) if state.restore_toggle(t, action, by) => {}
            Command::Inject(action, length) if state.inject(t, action, length) => {}
            Command::Stall(length) => state.stalled_until = state.now + length,
            Command::Face(action, facing) if self.combos.face(t, action, facing) => {}
            Command::Speed(speed) if self.combos.set_speed(state.now, speed) => {}
            _ => return false,
        }
        self.record(command);
        self.fire_due();
        true
    }

    /// Takes in where sticks and the pointer have got to while suspended, but not how.
    fn catch_up_on_positions(&mut self) {
        while let Some(event) = self.state.halves.next_unseen() {
            self.apply(&Command::Held(event));
        }
        if let Some(at) = self.state.devices.pointer {
            self.record(&Command::Event(Event::pointer(at.x, at.y)));
        }
    }

    /// Lets the keys that were text count, where they now may. Says whether any did.
    fn reveal(&mut self) -> bool {
        let Mapper { state, tables, recorder, map, .. } = self;
        let (now, mut any) = (state.now, false);
        state.reveal_typed(tables, |press| {
            any = true;
            recorder.iter_mut().for_each(|out| out.write(now, &Command::Held(press.event()), map));
        });
        any
    }

    fn reveal_and_reroute(&mut self) {
        self.reveal();
        self.state.reroute(&self.tables);
    }
}
