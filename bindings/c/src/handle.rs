//! What C's one handle holds, and the checks that turn its ids into the core's.

use crate::boundary::{Fault, Result};
use crate::keyloom_prompt;
use crate::players::Players;
use crate::readers::{FIRST_READER, Made};
use crate::screen::Screens;
use crate::stores::{Table, Texts};
use keyloom::adapter::{Gyro, RawAxes};
use keyloom::map::{Handle, Kind};
use keyloom::script::{Replay, Script};
use keyloom::{
    ActionEvent, ActionId, Button, Class, ContextId, Device, Error, Event, Map, Mapper, Profiles,
    Time,
};
use std::collections::{BTreeMap, VecDeque};
use std::ffi::CString;

/// A player, an action, and a class of device or the one in use.
type PromptKey = (u32, ActionId, Option<Class>);

/// A game's input: its map, its players and their state.
#[derive(Debug)]
pub struct keyloom_input {
    pub(crate) players: Players,
    /// By player. There is at least one, and all have the same defaults.
    pub(crate) profiles: Vec<Profiles>,
    /// By action: a compact copy, which every poll checks.
    pub(crate) kinds: Vec<Kind>,
    pub(crate) readers: Table<Made>,
    pub(crate) raw_axes: BTreeMap<Device, RawAxes>,
    pub(crate) gyros: BTreeMap<Device, Gyro>,
    /// By player, for those whose controls were fitted.
    #[cfg(feature = "fit")]
    pub(crate) popups: BTreeMap<u32, crate::fitting::Menu>,
    pub(crate) prompts: BTreeMap<PromptKey, (u64, Option<keyloom_prompt>)>,
    pub(crate) screens: Screens,
    pub(crate) texts: Texts,
    pub(crate) warnings: VecDeque<Error>,
    pub(crate) error: CString,
}

// C may move a handle to another thread, so the compiler must agree to that.
const _: fn(keyloom_input) -> Box<dyn Send> = |input| Box::new(input);

impl Default for keyloom_input {
    fn default() -> keyloom_input {
        keyloom_input {
            players: Players::One(Mapper::new(Map::new())),
            profiles: vec![Profiles::new(Map::new())],
            kinds: Vec::new(),
            readers: Table::new("reader", FIRST_READER),
            raw_axes: BTreeMap::new(),
            gyros: BTreeMap::new(),
            #[cfg(feature = "fit")]
            popups: BTreeMap::new(),
            prompts: BTreeMap::new(),
            screens: Screens::default(),
            texts: Texts::default(),
            warnings: VecDeque::new(),
            error: CString::default(),
        }
    }
}

impl keyloom_input {
    /// A handle that plays a script which was read for this one's map.
    pub(crate) fn replay(&self, script: Script) -> keyloom_input {
        let map = self.map();
        keyloom_input {
            players: Players::Replay(Replay::new(map.clone(), script)),
            profiles: vec![Profiles::new(map.clone())],
            kinds: self.kinds.clone(),
            ..keyloom_input::default()
        }
    }

    /// The game's defaults.
    pub(crate) fn map(&self) -> &Map {
        self.profiles[0].defaults()
    }

    pub(crate) fn set_defaults(&mut self, map: Map) -> Result<()> {
        if matches!(self.players, Players::Replay(_)) {
            return Err(Fault::refused("a replay keeps the map that it was made with"));
        }
        self.profiles.iter_mut().try_for_each(|profiles| profiles.set_defaults(map.clone()))?;
        self.kinds = self.map().actions().map(|(_, action)| action.kind).collect();
        self.warnings.clear();
        for (player, profiles) in (0..).zip(&self.profiles) {
            self.warnings.extend(profiles.apply(self.players.get_mut(player)?)?);
        }
        Ok(())
    }

    pub(crate) fn profiles_of(&mut self, player: u32) -> Result<&mut Profiles> {
        self.profiles.get_mut(player as usize).ok_or_else(|| Fault::bad_id("player", player))
    }

    /// Puts a player's profiles in force.
    pub(crate) fn apply(&mut self, player: u32) -> Result<()> {
        let mapper = self.players.get_mut(player)?;
        self.warnings = self.profiles[player as usize].apply(mapper)?.into();
        Ok(())
    }

    pub(crate) fn send(&mut self, time: Time, event: Event) -> bool {
        let captured =
            self.screens.listening().any(|player| self.players.hears(player, event.device));
        let claimed = self.players.send(time, event);
        self.work_menus();
        captured || claimed
    }

    #[inline]
    pub(crate) fn update(&mut self, now: Time) {
        if !self.raw_axes.is_empty() {
            self.settle_axes(now);
        }
        self.players.update(now);
        self.work_menus();
    }

    /// Does all that `update` does on the side, since a game that pulls need never update.
    pub(crate) fn next_event(&mut self, now: Time) -> Option<(u32, ActionEvent)> {
        self.players.next_event(now).or_else(|| {
            self.settle_axes(now);
            self.work_menus();
            self.players.next_event(now)
        })
    }

    /// Lets screens and pop-ups follow what has taken effect.
    #[inline]
    fn work_menus(&mut self) {
        if !self.screens.0.is_empty() {
            self.screens.update(&mut self.players);
        }
        #[cfg(feature = "fit")]
        if !self.popups.is_empty() {
            self.update_popups();
        }
    }

    fn settle_axes(&mut self, now: Time) {
        for (&pad, axes) in &mut self.raw_axes {
            if let Some(event) = axes.settle(now) {
                self.players.push(now, event.on(pad));
            }
        }
    }

    #[inline]
    pub(crate) fn action(&self, id: u32) -> Result<ActionId> {
        match (id as usize).wrapping_sub(1) {
            index if index < self.kinds.len() => Ok(ActionId::new(index)),
            _ => Err(Fault::bad_id("action", id)),
        }
    }

    #[inline]
    pub(crate) fn kind(&self, action: ActionId) -> Kind {
        self.kinds[action.index()]
    }

    #[inline]
    pub(crate) fn action_of(&self, kind: Kind, id: u32) -> Result<ActionId> {
        let action = self.action(id)?;
        if self.kind(action) == kind { Ok(action) } else { Err(self.not_a(kind, action)) }
    }

    #[inline]
    pub(crate) fn button(&self, id: u32) -> Result<Button> {
        self.action_of(Kind::Button, id).map(Button::from_id)
    }

    #[cold]
    fn not_a(&self, wanted: Kind, action: ActionId) -> Fault {
        let (name, kind) = (self.map().name(action), self.kind(action));
        Fault::bad_value(format_args!("`{name}` is of kind {kind}, not {wanted}"))
    }

    pub(crate) fn context(&self, id: u32) -> Result<ContextId> {
        match (id as usize).wrapping_sub(1) {
            index if index < self.map().contexts().len() => Ok(ContextId::new(index)),
            _ => Err(Fault::bad_id("context", id)),
        }
    }
}
