//! A player who works bindings on a real mapper.

use keyloom::binding::{Source, Trigger};
use keyloom::{ActionEvent, ActionId, Binding, Change, Control, Event, Key, Map, Mapper, Modifier};
use keyloom::{Plane, Time};
use keyloom_fit::Popup;
use keyloom_fit::screen::Nav;

pub struct Player {
    pub input: Mapper,
    pub popup: Option<Popup>,
    pub now: Time,
    pub seen: Vec<ActionEvent>,
}

/// The events that press and release a control.
pub fn gesture(control: Control) -> (Event, Option<Event>) {
    let control = match control {
        Control::Modifier(Modifier::Ctrl) => Key::ControlLeft.into(),
        Control::Modifier(Modifier::Shift) => Key::ShiftLeft.into(),
        Control::Modifier(Modifier::Alt) => Key::AltLeft.into(),
        control => keyloom::Layout::default().resolve(control),
    };
    match control {
        Control::Half(plane, dir) if plane.is_relative() => {
            let by = dir.unit() * if plane == Plane::Wheel { 1.0 } else { 100.0 };
            (Event::moved(plane, by.x, by.y), None)
        }
        _ if control.is_half_axis() => {
            (Event::level(control, 1.0), Some(Event::level(control, 0.0)))
        }
        _ => (Event::down(control), Some(Event::up(control))),
    }
}

/// A binding's gesture, as waits in milliseconds and the events after them.
pub fn script(binding: &Binding, controls: &[Control]) -> Vec<(u64, Option<Event>)> {
    let press = |all: &[Control]| Vec::from_iter(all.iter().map(|&c| (1, Some(gesture(c).0))));
    let release = |all: &[Control]| Vec::from_iter(all.iter().map(|&c| (1, gesture(c).1)));
    let held = match binding.trigger {
        Trigger::Hold(_) => binding.trigger.time().as_micros() / 1000 + 100,
        // Long enough for a stroke of the mouse to end.
        _ => 100,
    };
    let once = [press(controls), vec![(held, None)], release(controls)].concat();
    let presses = once.repeat(1 + usize::from(matches!(binding.trigger, Trigger::Double(_))));
    [press(&binding.modifiers), presses, release(&binding.modifiers), vec![(600, None)]].concat()
}

impl Player {
    pub fn new(map: Map, popup: Option<Popup>) -> Player {
        Player { input: Mapper::new(map), popup, now: Time::ZERO, seen: Vec::new() }
    }

    /// One frame, this many milliseconds after the last.
    pub fn frame(&mut self, wait: u64, event: Option<Event>) {
        self.now += Time::from_millis(wait);
        event.into_iter().for_each(|event| self.input.push(self.now, event));
        self.input.update(self.now);
        self.seen.extend(std::iter::from_fn(|| self.input.next_event(self.now)));
        if let Some(popup) = &mut self.popup {
            popup.update(&mut self.input);
        }
    }

    /// Works a binding by these of its controls, and gives the actions that this set off.
    pub fn work_by(&mut self, binding: &Binding, controls: &[Control]) -> Vec<ActionId> {
        self.seen.clear();
        script(binding, controls).into_iter().for_each(|(wait, event)| self.frame(wait, event));
        let begun = self.seen.iter().filter(|e| !matches!(e.change, Change::End | Change::Cancel));
        let mut actions = Vec::from_iter(begun.map(|event| event.action));
        actions.sort();
        actions.dedup();
        actions
    }

    pub fn work(&mut self, binding: &Binding) -> Vec<ActionId> {
        assert!(matches!(binding.source, Source::One(_) | Source::All(_)));
        self.work_by(binding, &Vec::from_iter(binding.source.controls()))
    }

    pub fn popup(&self) -> &Popup {
        self.popup.as_ref().unwrap()
    }

    /// Works the open menu with the device.
    pub fn steer(&mut self, nav: Nav) -> Vec<ActionId> {
        self.work(&self.popup().binding(nav).unwrap().clone())
    }

    /// Opens the menu, steps to an action and chooses it, all with the device.
    pub fn choose(&mut self, opener: &Binding, action: ActionId) -> Vec<ActionId> {
        assert!(self.work(opener).is_empty(), "`{opener}` must only open the menu");
        let wanted = self.popup().entries().iter().position(|&entry| entry == action).unwrap();
        let (at, has) = (self.popup().selected(), |nav: &Nav| self.popup().binding(*nav).is_some());
        let ways = if wanted < at { [Nav::Up, Nav::Previous] } else { [Nav::Down, Nav::Next] };
        let way = ways.into_iter().find(has).unwrap();
        for _ in 0..at.abs_diff(wanted) {
            assert!(self.steer(way).is_empty());
        }
        self.steer(Nav::Choose)
    }
}
