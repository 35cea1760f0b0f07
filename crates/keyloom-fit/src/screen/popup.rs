//! The menu of actions that have no control.

use super::navigator::{Nav, Navigator};
use crate::hardware::either_side;
use crate::legacy::press_length;
use crate::{Fit, Place};
use keyloom::map::Handle;
use keyloom::{ActionId, Binding, Button, Mapper};

/// The pop-up menu of a fit's leftover actions, worked by the device itself.
///
/// Call [`update`](Popup::update) once after each [`Mapper::update`], and draw the
/// [`entries`](Popup::entries) while it [is open](Popup::is_open). The game's mapper is suspended
/// meanwhile. A choice arrives there as a press, held long enough for a game that polls.
#[derive(Clone, Debug)]
pub struct Popup {
    navigator: Navigator,
    overflow: Vec<ActionId>,
    entries: Vec<ActionId>,
    selected: usize,
    last_chosen: Option<ActionId>,
}

impl Popup {
    /// How many entries left and right skip.
    pub const PAGE: usize = 8;

    /// The menu of this fit. If the fit has no overflow, it never opens.
    pub fn new(fit: &Fit) -> Popup {
        let opener = fit.menu().and_then(|opener| opener.controls().next()).map(either_side);
        let bound = fit.placements().iter().flat_map(|placement| match &placement.place {
            Place::Bound(bindings) => &bindings[..],
            _ => &[],
        });
        let mut beside = Vec::new();
        for binding in
            bound.filter(|binding| binding.controls().any(|c| Some(either_side(c)) == opener))
        {
            if !beside.contains(&binding) {
                beside.push(binding);
            }
        }
        Popup {
            navigator: Navigator::new(fit.hardware(), fit.menu(), &beside),
            overflow: fit.overflow().collect(),
            entries: Vec::new(),
            selected: 0,
            last_chosen: None,
        }
    }

    /// Follows the last frame's input. Returns the action that was chosen in it, if one was.
    pub fn update(&mut self, input: &mut Mapper) -> Option<ActionId> {
        let mut chosen = None;
        while let Some(nav) = self.navigator.next(input) {
            let (at, count) = (self.selected, self.entries.len());
            let can_leave = self.binding(Nav::Back).or(self.binding(Nav::Toggle)).is_some();
            match nav {
                Nav::Toggle if !self.is_open() => self.open(input),
                _ if !self.is_open() => {}
                Nav::Back | Nav::Toggle => self.close(input),
                Nav::Choose => chosen = self.choose(input),
                // With no button to spare for it, the way out is past the last entry.
                Nav::Down | Nav::Next if at + 1 == count && !can_leave => self.close(input),
                Nav::Down | Nav::Next => self.select((at + 1) % count),
                Nav::Up | Nav::Previous => self.select((at + count - 1) % count),
                Nav::Left => self.select(at.saturating_sub(Popup::PAGE)),
                Nav::Right => self.select(at + Popup::PAGE),
                Nav::Erase => {}
            }
        }
        chosen
    }

    /// Whether it is open.
    pub fn is_open(&self) -> bool {
        self.navigator.is_open()
    }

    /// While it is open, the leftover actions of the contexts that were visible, the most important first.
    pub fn entries(&self) -> &[ActionId] {
        &self.entries
    }

    /// The position of the selected entry.
    pub fn selected(&self) -> usize {
        self.selected
    }

    /// The control that does this while it is open, for a line of hints.
    pub fn binding(&self, nav: Nav) -> Option<&Binding> {
        self.navigator.binding(nav).filter(|_| nav != Nav::Erase)
    }

    /// Opens it, unless it would be empty or the mapper is suspended already.
    pub fn open(&mut self, input: &mut Mapper) {
        let map = input.map();
        let visible =
            |&id: &ActionId| map.get(id).is_some() && input.is_visible(map.context_of(id));
        let mut entries = Vec::from_iter(self.overflow.iter().copied().filter(visible));
        entries.sort_by_key(|&id| std::cmp::Reverse(map[id].importance));
        if !entries.is_empty() && self.navigator.set_open(input, true) {
            // Starting on the last choice saves steps, but only if the player can step back.
            let both_ways = self.binding(Nav::Up).or(self.binding(Nav::Previous)).is_some();
            let last = entries.iter().position(|&id| Some(id) == self.last_chosen && both_ways);
            (self.entries, self.selected) = (entries, last.unwrap_or(0));
        }
    }

    /// Closes it with no choice. Do this before dropping it, or the mapper stays suspended.
    pub fn close(&mut self, input: &mut Mapper) {
        self.navigator.set_open(input, false);
        self.entries.clear();
    }

    /// Selects an entry, as a pointer does.
    pub fn select(&mut self, position: usize) {
        self.selected = position.min(self.entries.len().saturating_sub(1));
    }

    /// Closes it and presses the selected action, which it returns. Does nothing while it is closed.
    pub fn choose(&mut self, input: &mut Mapper) -> Option<ActionId> {
        let chosen = *self.entries.get(self.selected)?;
        self.close(input);
        self.last_chosen = Some(chosen);
        let length = press_length(input.map().get(chosen)?.emit.as_ref());
        input.inject_for(Button::from_id(chosen), length).then_some(chosen)
    }
}
