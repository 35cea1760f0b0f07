//! AGI's numbered actions.

use std::collections::BTreeSet;

use crate::{Error, Event, Key, MenuBar, Source};

/// How much an AGI interpreter accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limits {
    /// How many calls of [`Controllers::set_key`] count.
    pub keys: usize,
    /// How many controllers there are, numbered from 0.
    pub controllers: usize,
}

impl Limits {
    /// Any number of assignments, and all 256 controllers.
    pub const NONE: Self = Self { keys: usize::MAX, controllers: 256 };
    /// Version 2.089, and the others before 2.411.
    pub const V2_089: Self = Self { keys: 40, controllers: 30 };
    /// Most versions: those from 2.411 on, but for 3.002.149.
    pub const V2_411: Self = Self { keys: 39, controllers: 50 };
    /// Version 3.002.149.
    pub const V3_002_149: Self = Self { keys: 49, controllers: 50 };

    pub(crate) fn check(self, controller: u8) -> Result<(), Error> {
        if usize::from(controller) < self.controllers {
            return Ok(());
        }
        Err(Error::NoSuchController { controller, limit: self.controllers })
    }
}

/// What came of an accepted [`Controllers::set_key`]. Each of these uses a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Assignment {
    /// The key fires the controller.
    Fires,
    /// The key keeps this controller, which it was given first.
    Taken(u8),
    /// The key is a direction key, and goes on walking.
    Direction,
    /// The pair names no key.
    NoSuchKey,
}

/// Numbered actions that keys, joystick buttons and menu items fire, and that a game tests as
/// flags. The default has no limits.
#[derive(Clone, Debug)]
pub struct Controllers {
    /// Lets an assigned direction key fire its controller instead of walking, as in ScummVM.
    /// It is false at first, as in Sierra's interpreters.
    pub directions_last: bool,
    limits: Limits,
    slots_used: usize,
    keys: Vec<(Key, u8)>,
    /// Joystick buttons whose press may yet become a double-click.
    undecided: BTreeSet<Key>,
    menu_bar: MenuBar,
    queue: Vec<u8>,
    set: Vec<u8>,
}

impl Controllers {
    /// No assignments and no menus, within an interpreter's limits.
    pub fn new(limits: Limits) -> Self {
        Self {
            directions_last: false,
            limits,
            slots_used: 0,
            keys: Vec::new(),
            undecided: BTreeSet::new(),
            menu_bar: MenuBar::new(limits),
            queue: Vec::with_capacity(Limits::NONE.controllers),
            set: Vec::with_capacity(Limits::NONE.controllers),
        }
    }

    /// AGI's `set.key`: assigns the key that [`Key::from_pair`] makes of `a` and `b`.
    ///
    /// # Errors
    /// If it would pass one of the limits. The original ignored an assignment too many, and an
    /// interpreter may do the same.
    pub fn set_key(&mut self, a: u8, b: u8, controller: u8) -> Result<Assignment, Error> {
        self.limits.check(controller)?;
        if self.slots_used >= self.limits.keys {
            return Err(Error::TooManyKeys { limit: self.limits.keys });
        }
        self.slots_used += 1;
        let Some(key) = Key::from_pair(a, b) else { return Ok(Assignment::NoSuchKey) };
        if let Some(first) = self.controller(key) {
            return Ok(Assignment::Taken(first));
        }
        if self.keys.iter().all(|&(other, _)| other != key) {
            self.keys.push((key, controller));
        }
        Ok(if self.can_fire(key) { Assignment::Fires } else { Assignment::Direction })
    }

    /// The controller that a key fires.
    pub fn controller(&self, key: Key) -> Option<u8> {
        self.live_keys().find(|&(other, _)| other == key).map(|(_, controller)| controller)
    }

    /// The first key that fires a controller, to show beside its menu items.
    pub fn shortcut(&self, controller: u8) -> Option<Key> {
        self.live_keys().find(|&(_, other)| other == controller).map(|(key, _)| key)
    }

    /// The menu bar, for drawing.
    pub const fn menu_bar(&self) -> &MenuBar {
        &self.menu_bar
    }

    /// The menu bar, for building and opening.
    pub const fn menu_bar_mut(&mut self) -> &mut MenuBar {
        &mut self.menu_bar
    }

    /// Offers an event to the menu bar and then to the assigned keys, and queues the controller
    /// that it fires. Returns whether the event was claimed; letting go never is.
    ///
    /// A joystick button fires at once, unless its double-click is assigned too: then it waits to
    /// see which it is.
    pub fn handle(&mut self, event: &Event) -> bool {
        if self.menu_bar.wants(event) {
            self.undecided.clear();
            if let Some(controller) = self.menu_bar.handle(event) {
                self.enqueue(controller);
            }
            return true;
        }
        let (key, fires) = match *event {
            Event::Key(key, _) if self.has_double(key) => {
                self.undecided.insert(key);
                return true;
            }
            Event::Key(key, _) => (key, true),
            Event::Gesture(key) => {
                // A press that went to the menu bar, or that fired at once, is not waiting.
                let mut pressed = [Key::JOYSTICK_1, Key::JOYSTICK_2].into_iter();
                let pressed = pressed.find(|&it| it == key || it.twice() == Some(key));
                (key, pressed.is_some_and(|it| self.undecided.remove(&it)))
            }
            Event::Direction(direction, source @ (Source::Key | Source::Repeat), _) => {
                (Key::of_direction(direction), source == Source::Key)
            }
            _ => return false,
        };
        let Some(controller) = self.controller(key) else { return false };
        if fires {
            self.enqueue(controller);
        }
        true
    }

    /// Queues a controller for the next cycle, as a key would.
    ///
    /// # Errors
    /// If the interpreter has no such controller.
    pub fn fire(&mut self, controller: u8) -> Result<(), Error> {
        self.limits.check(controller).map(|()| self.enqueue(controller))
    }

    /// Clears every flag, sets those queued since the last cycle, and opens the menu bar if that
    /// was asked for.
    pub fn start_cycle(&mut self) {
        self.set.clear();
        self.set.append(&mut self.queue);
        self.menu_bar.start_cycle();
    }

    /// AGI's `controller` test: whether its flag is set in this cycle.
    pub fn is_set(&self, controller: u8) -> bool {
        self.set.contains(&controller)
    }

    /// The controllers that are set in this cycle, in the order in which they were fired.
    pub fn fired(&self) -> &[u8] {
        &self.set
    }

    fn enqueue(&mut self, controller: u8) {
        // A flag is set once however often it is fired, which also bounds the queue.
        if !self.queue.contains(&controller) {
            self.queue.push(controller);
        }
    }

    fn has_double(&self, key: Key) -> bool {
        key.twice().is_some_and(|twice| self.controller(twice).is_some())
    }

    fn can_fire(&self, key: Key) -> bool {
        self.directions_last || key.direction().is_none()
    }

    fn live_keys(&self) -> impl Iterator<Item = (Key, u8)> {
        self.keys.iter().copied().filter(|&(key, _)| self.can_fire(key))
    }
}

impl Default for Controllers {
    fn default() -> Self {
        Self::new(Limits::NONE)
    }
}
