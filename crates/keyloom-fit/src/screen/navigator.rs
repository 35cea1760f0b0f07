//! Working a list or a grid with whatever controls a device has.

use crate::Hardware;
use keyloom::binding::{Source, Trigger};
use keyloom::map::{Action, Context, Kind, Repeat};
use keyloom::{
    Binding, Change, ContextId, Control, Input, Key, Map, Mapper, Plane, Resolved, Time,
};
use std::collections::VecDeque;

const ESC: Control = Control::Key(Key::Escape);

/// What a control does while the pop-up menu or the on-screen keyboard is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Nav {
    /// Moves up.
    Up,
    /// Moves left, or a page back in a list.
    Left,
    /// Moves down.
    Down,
    /// Moves right, or a page on in a list.
    Right,
    /// Moves to the one before, on a device with no directions.
    Previous,
    /// Moves to the next, on a device with no directions.
    Next,
    /// Takes what is selected.
    Choose,
    /// Closes it.
    Back,
    /// Rubs out the last character.
    Erase,
    /// Opens the menu, or closes it again.
    Toggle,
}

/// A mapper of its own, which follows the events of the game's while that is suspended.
#[derive(Clone, Debug)]
pub(super) struct Navigator {
    mapper: Mapper,
    /// By action. `None` is a binding of the game's, there to take presses from the opener.
    meanings: Vec<Option<Nav>>,
    open: ContextId,
    /// How many of the game's events it has taken, and those that it has yet to follow.
    taken: u64,
    waiting: VecDeque<Resolved>,
}

impl Navigator {
    /// `opener` works while it is closed, beside the game's bindings in `beside`.
    pub fn new(hardware: &Hardware, opener: Option<&Binding>, beside: &[&Binding]) -> Navigator {
        let mut navs = navs(hardware);
        let taken =
            |control| navs.iter().any(|(_, binding)| binding.controls().any(|c| c == control));
        if let Some(control) = opener.and_then(|opener| opener.controls().find(|&c| !taken(c))) {
            navs.push((Nav::Toggle, control.into()));
        }
        let [closed, open] = [0, 1].map(ContextId::new);
        let entries = (opener.map(|opener| (closed, Some(Nav::Toggle), opener)).into_iter())
            .chain(beside.iter().map(|&binding| (closed, None, binding)))
            .chain(navs.iter().map(|(nav, binding)| (open, Some(*nav), binding)));

        let (mut map, mut meanings) = (Map::new(), Vec::new());
        for name in ["closed", "open"] {
            let mut context = Context::new(name);
            context.exclusive = Some("state".into());
            map.add_context(context).expect("the names are plain and differ");
        }
        for (context, nav, binding) in entries {
            let analog = matches!(binding.source, Source::Pair(_) | Source::Quad(_));
            let kind = if analog { Kind::Motion } else { Kind::Button };
            let mut action = Action::new(&meanings.len().to_string(), kind);
            action.bindings.push(binding.clone());
            if analog {
                action.bindings[0] = Binding::from(binding.source.clone());
                action.bindings[0].modifiers.clone_from(&binding.modifiers);
            }
            if nav.is_some_and(|nav| (nav as u8) < Nav::Choose as u8 || nav == Nav::Erase) {
                let (delay, interval) = (Time::from_millis(400), Time::from_millis(90));
                action.options.repeat = Some(Repeat { delay, interval });
            }
            if map.add_action(context, action).is_ok() {
                meanings.push(nav);
            }
        }
        Navigator { mapper: Mapper::new(map), meanings, open, taken: 0, waiting: VecDeque::new() }
    }

    pub fn is_open(&self) -> bool {
        self.mapper.is_active(self.open)
    }

    /// Takes the devices from the game, or gives them back. False if something else has them.
    pub fn set_open(&mut self, input: &mut Mapper, open: bool) -> bool {
        if open == self.is_open() || open && input.is_suspended() {
            return false;
        }
        self.mapper.activate(if open { self.open } else { ContextId::new(0) });
        // The press that closes it must not go on to work the game.
        input.withhold_held();
        input.set_suspended(open);
        true
    }

    pub fn binding(&self, nav: Nav) -> Option<&Binding> {
        let map = self.mapper.map();
        let mut open = map.actions().filter(|&(id, _)| map.context_of(id) == self.open);
        open.find(|(id, _)| self.meanings[id.index()] == Some(nav))?.1.bindings.first()
    }

    /// The next thing that the player asked for in the game's last frame.
    pub fn next(&mut self, input: &Mapper) -> Option<Nav> {
        // Typing shuts the keys out of the opener, as of any action, but not out of the keyboard.
        self.mapper.set_typing(input.is_typing() && !self.is_open());
        self.waiting.extend(input.device_events_since(self.taken));
        self.taken = input.device_event_count();
        loop {
            let resolved = self.waiting.front().copied();
            let until = resolved.map_or(input.now(), |resolved| resolved.time);
            while let Some(event) = self.mapper.next_event(until) {
                let meaning = self.meanings[event.action.index()];
                if meaning.is_some() && matches!(event.change, Change::Start | Change::Repeat) {
                    return meaning;
                }
            }
            let Some(resolved) = resolved else {
                self.mapper.update(until);
                return None;
            };
            self.waiting.pop_front();
            self.mapper.push(resolved.time, resolved.event);
            if self.is_open() && self.closes(resolved.event.input) {
                return Some(Nav::Back);
            }
        }
    }

    /// With its device gone or put down, nothing else could close it.
    fn closes(&self, input: Input) -> bool {
        match input {
            Input::Down(ESC, _) | Input::Withheld(ESC) => {
                !self.mapper.map().slots().any(|(_, binding)| binding.controls().any(|c| c == ESC))
            }
            _ => matches!(input, Input::Unplug | Input::Focus(false)),
        }
    }
}

fn navs(hardware: &Hardware) -> Vec<(Nav, Binding)> {
    let mut navs: Vec<(Nav, Binding)> = Vec::new();
    for part in hardware.steering().iter().filter(|part| !part.is_makeshift()) {
        let directions = part.source.directions(Kind::Vector);
        let meanings = match part.source.plane() {
            Some(Plane::Wheel) => [Some(Nav::Previous), None, Some(Nav::Next), None],
            Some(Plane::Mouse | Plane::Gyro) => continue,
            _ if directions[0].is_some() => [Nav::Up, Nav::Left, Nav::Down, Nav::Right].map(Some),
            // One axis of a stick that is listed whole is not a second way to move.
            _ if hardware.steering().iter().any(|p| matches!(p.source, Source::Quad(_))) => {
                continue;
            }
            _ => [None, Some(Nav::Previous), None, Some(Nav::Next)],
        };
        for (nav, control) in meanings.into_iter().zip(directions) {
            let Some((nav, control)) = nav.zip(control) else { continue };
            let mut binding = Binding::from(control);
            // A stick that is a little off straight must move one way only.
            binding.snap =
                matches!(control.plane(), Some(Plane::LeftStick | Plane::RightStick)).then_some(4);
            navs.push((nav, binding));
        }
    }

    let steers = |control: Control| navs.iter().any(|(_, b)| b.source == Source::One(control));
    let mut buttons = Vec::from_iter(hardware.parts.iter().filter_map(|part| match part.source {
        Source::One(control) if !steers(control) => Some((part, control)),
        _ => None,
    }));
    buttons.sort_by_key(|(part, _)| part.effort);
    let mut take = |role: &str| {
        let suited = buttons.iter().position(|(part, _)| part.roles.iter().any(|own| own == role));
        (!buttons.is_empty()).then(|| Binding::from(buttons.remove(suited.unwrap_or(0)).1))
    };
    let (choose, moves) = (take("accept"), !navs.is_empty());
    let rest: &[_] = match moves {
        true => &[(Nav::Back, "cancel"), (Nav::Erase, "reload")],
        false => &[(Nav::Next, "next"), (Nav::Back, "cancel"), (Nav::Previous, "previous")],
    };
    navs.extend(rest.iter().filter_map(|&(nav, role)| Some((nav, take(role)?))));
    match choose {
        // One button: a tap moves on, and a hold chooses.
        Some(mut only) if navs.is_empty() => {
            only.trigger = Trigger::Tap(None);
            navs.push((Nav::Next, only.clone()));
            only.trigger = Trigger::Hold(None);
            navs.push((Nav::Choose, only));
        }
        Some(choose) => navs.push((Nav::Choose, choose)),
        // No button: right chooses and left goes back, or on one axis, back chooses.
        None => {
            let across = navs.iter().any(|&(nav, _)| nav == Nav::Right);
            for (nav, _) in &mut navs {
                *nav = match *nav {
                    Nav::Right => Nav::Choose,
                    Nav::Left => Nav::Back,
                    Nav::Up => Nav::Previous,
                    Nav::Down => Nav::Next,
                    Nav::Previous if !across => Nav::Choose,
                    other => other,
                };
            }
        }
    }
    navs
}
