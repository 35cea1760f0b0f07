//! The adapter with virtual pads in a real kernel. `scripts/test kernel` runs these, one at a time.
#![cfg(target_os = "linux")]

mod controls;
mod pad;
mod seats;

use keyloom::{Map, Mapper, Time};
use keyloom_gilrs::Adapter;
use keyloom_rigs::wait_until;
use pad::{Model, Pad};
use std::collections::VecDeque;
use std::ffi::CStr;

/// An adapter that feeds a mapper.
struct Game {
    adapter: Adapter,
    input: Mapper,
    lines: VecDeque<String>,
}

impl Game {
    fn new(actions: &str) -> Game {
        let map = Map::from_toml(&format!("[context.game.actions]\n{actions}")).unwrap();
        Game { adapter: Adapter::new().unwrap(), input: Mapper::new(map), lines: VecDeque::new() }
    }

    fn frame(&mut self) {
        self.adapter.poll(&mut self.input);
        while let Some(event) = self.input.next_event(Time::now()) {
            self.lines.push_back(format!(
                "{} {}",
                self.input.map()[event.action].name,
                event.change
            ));
        }
    }

    fn wait_for_pads(&mut self, count: usize) {
        wait_until("pads to come or go", || {
            self.frame();
            (self.adapter.pads().count() == count).then_some(())
        });
    }

    fn plug(&mut self, model: &Model, port: &CStr) -> Pad {
        let (count, pad) = (self.adapter.pads().count(), model.plug_into(port));
        self.wait_for_pads(count + 1);
        pad
    }

    /// The very next action events are these.
    #[track_caller]
    fn expect(&mut self, lines: &[&str]) {
        for &expected in lines {
            let line = wait_until(expected, || {
                self.frame();
                self.lines.pop_front()
            });
            assert_eq!(line, expected);
        }
    }
}
