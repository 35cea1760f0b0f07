//! A player that presses keys at random moments, for runs with no window.

use crate::game::{Controller, Rules, TICK};
use keyloom::rollback::Frame;
use keyloom::{Event, Key, Time};

/// Keys to press (capitals) and let go, with `.` for a wait. It does not look at the screen, so
/// its frames are the same however the network behaves.
const PLANS: [&str; 10] =
    ["Ff", "GgGgGg", "SDsFdf", "SAsFaf", "DdSDFsdf", "DdDd", "AaAa", "A..aDGdg", "D.d", "WDw.d"];

pub struct Bot {
    controller: Controller,
    random: fastrand::Rng,
    now: Time,
    /// When the plan under way ends.
    busy_until: Time,
}

impl Bot {
    pub fn new(rules: &Rules, player: usize) -> Bot {
        let (controller, random) = (rules.controller(), fastrand::Rng::with_seed(player as u64));
        Bot { controller, random, now: Time::ZERO, busy_until: Time::ZERO }
    }

    /// Its frame for the next tick.
    pub fn frame(&mut self) -> Frame {
        self.now += TICK;
        while self.busy_until <= self.now {
            for letter in PLANS[self.random.usize(..PLANS.len())].chars() {
                // Some taps are shorter than a tick.
                let wait = if letter == '.' { 400 } else { self.random.u64(3..70) };
                self.busy_until += Time::from_millis(wait);
                if let Ok(key) = letter.to_string().parse::<Key>()
                    && letter != '.'
                {
                    let event =
                        if letter.is_uppercase() { Event::down(key) } else { Event::up(key) };
                    self.controller.input.push(self.busy_until, event);
                }
            }
        }
        self.controller.frame(self.now)
    }
}
