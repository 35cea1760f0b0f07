//! Running the matcher on the mapper's own action events, by the game's clock.

use super::Mapper;
use super::state::State;
use super::tables::Tables;
use super::timers::Due;
use crate::combo::{Combos, Heading, Mark, Progress};
use crate::map::Kind;
use crate::script::Command;
use crate::{ActionEvent, ActionId, Change, ContextId, Facing, Map, Time, Vec2, Vector};
use alloc::{collections::BTreeSet, vec, vec::Vec};
use core::mem;

impl Mapper {
    /// The fastest that the game's clock can run.
    pub const MAX_GAME_SPEED: f32 = 100.0;

    /// Says which way the character that this vector moves is facing, for combos' `forward` and
    /// `back`. Default: right. A direction that is held changes its meaning at once.
    pub fn set_facing(&mut self, vector: Vector, facing: Facing) {
        self.command(&Command::Face(vector.into(), facing));
    }

    /// Which way the character that this vector moves is facing.
    pub fn facing(&self, vector: Vector) -> Facing {
        self.combos.facing(vector.into())
    }

    /// Sets how fast the clock of combos runs: 0 for a pause or hit-stop, 0.5 for slow motion.
    /// Default: 1. It is clamped to [`Mapper::MAX_GAME_SPEED`], and NaN is 0.
    ///
    /// Bindings such as `hold` and `repeat` keep real time, since menus need them in a pause.
    pub fn set_game_speed(&mut self, speed: f32) {
        self.command(&Command::Speed(speed));
    }

    /// How fast the clock of combos runs.
    pub fn game_speed(&self) -> f32 {
        self.combos.clock.speed
    }

    /// Lets combos see what has just taken effect.
    #[inline(always)]
    pub(super) fn follow_combos(&mut self) {
        if self.combos.has_any() {
            self.combos.follow(&mut self.state, &self.tables);
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Runner {
    /// Those that have combos, in order.
    contexts: Vec<Running>,
    /// How many of the mapper's events it has seen.
    cursor: u64,
    facing_left: BTreeSet<ActionId>,
    clock: Clock,
    /// The time of its timer.
    alarm: Option<Time>,
}

#[derive(Clone, Debug)]
struct Running {
    id: ContextId,
    combos: Combos,
    progress: Progress<Vec<Mark>>,
    sticks: Vec<Stick>,
    /// When it was hidden, by the game's clock.
    hidden_at: Option<Time>,
}

#[derive(Clone, Copy, Debug)]
struct Stick {
    action: ActionId,
    facing: Facing,
    /// What the matcher last saw.
    value: Vec2,
    heading: Heading,
}

/// The game's time, in integers so that a replay's is the same.
#[derive(Clone, Copy, Debug)]
struct Clock {
    speed: f32,
    /// The mapper's time and the game's when the speed was set.
    since: Time,
    base: Time,
}

impl Default for Clock {
    fn default() -> Clock {
        Clock { speed: 1.0, since: Time::ZERO, base: Time::ZERO }
    }
}

impl Clock {
    const ONE: u32 = 1 << 16;

    fn rate(self) -> u128 {
        ((self.speed * Clock::ONE as f32) as u32).into()
    }

    fn game_time(self, now: Time) -> Time {
        let passed = u128::from((now - self.since).as_micros()) * self.rate();
        (self.base + micros(passed / u128::from(Clock::ONE))).min(Time::LATEST)
    }

    /// The mapper's first time at which the game's is `time`.
    fn real_time(self, time: Time) -> Option<Time> {
        let left = u128::from((time - self.base).as_micros()) * u128::from(Clock::ONE);
        (time <= Time::LATEST && self.rate() > 0)
            .then(|| self.since + micros(left.div_ceil(self.rate())))
    }
}

fn micros(count: u128) -> Time {
    Time::from_micros(count.try_into().unwrap_or(u64::MAX))
}

impl Runner {
    /// Whether the map has combos.
    #[inline]
    pub fn has_any(&self) -> bool {
        !self.contexts.is_empty()
    }

    fn facing(&self, action: ActionId) -> Facing {
        if self.facing_left.contains(&action) { Facing::Left } else { Facing::Right }
    }

    /// False if that changes nothing.
    pub fn face(&mut self, t: &Tables, action: ActionId, facing: Facing) -> bool {
        let sticks = self.contexts.iter_mut().flat_map(|context| &mut context.sticks);
        sticks.filter(|stick| stick.action == action).for_each(|stick| stick.facing = facing);
        t.actions.get(action.index()).is_some_and(|rule| rule.kind == Kind::Vector)
            && match facing {
                Facing::Left => self.facing_left.insert(action),
                Facing::Right => self.facing_left.remove(&action),
            }
    }

    /// False if that changes nothing.
    pub fn set_speed(&mut self, now: Time, speed: f32) -> bool {
        let speed = if speed > 0.0 { speed.min(Mapper::MAX_GAME_SPEED) } else { 0.0 };
        let changed = speed != self.clock.speed;
        if changed {
            self.clock = Clock { speed, since: now, base: self.clock.game_time(now) };
        }
        changed
    }

    /// What a recording must open with.
    pub fn commands(&self) -> impl Iterator<Item = Command> {
        let speed = (self.clock.speed != 1.0).then_some(Command::Speed(self.clock.speed));
        self.facing_left.iter().map(|&action| Command::Face(action, Facing::Left)).chain(speed)
    }

    /// Goes over to `map`. A context whose combos are unchanged keeps its progress.
    pub fn adopt(&mut self, map: &Map, state: &mut State) {
        let mut old = mem::take(&mut self.contexts);
        if old.is_empty() {
            self.cursor = state.out.count();
        }
        for (id, combos) in Combos::of(map) {
            let same = old.iter().position(|old| old.id == id && old.combos == combos);
            let running = same.map(|at| old.swap_remove(at)).unwrap_or_else(|| {
                let stick = |action| {
                    let facing = self.facing(action);
                    Stick { action, facing, value: Vec2::ZERO, heading: Heading::default() }
                };
                let sticks = combos.vectors(map).map(stick).collect();
                let progress = Progress::new(vec![Mark::default(); combos.marks()]);
                Running { id, combos, progress, sticks, hidden_at: None }
            });
            self.contexts.push(running);
        }
        self.set_alarm(state);
    }

    /// Forgets all progress, and starts the game's clock afresh, as a replay's will.
    pub fn reset(&mut self, map: &Map, state: &mut State) {
        self.clock = Clock { since: state.now, base: Time::ZERO, ..self.clock };
        self.contexts.clear();
        self.adopt(map, state);
    }

    #[inline(never)]
    fn follow(&mut self, state: &mut State, t: &Tables) {
        let now = self.clock.game_time(state.now);
        // What matches add to the log is no input.
        let unseen = self.cursor.saturating_sub(state.out.dropped) as usize..state.out.log.len();
        for context in &mut self.contexts {
            context.catch_up(state, t, now);
        }
        for at in unseen {
            let ActionEvent { action, change, .. } = state.out.log[at];
            let id = ContextId(t.actions[action.index()].context);
            let Ok(place) = self.contexts.binary_search_by_key(&id, |c| c.id) else { continue };
            let Running { combos, progress, .. } = &mut self.contexts[place];
            match change {
                // A toggle or `resume` that starts again, as after a menu, is no press.
                Change::Start if state.resumed.contains(&(state.out.dropped + at as u64)) => {}
                Change::Start => progress.press(combos, action, now, fire(state, t)),
                Change::End => progress.release(combos, action, now),
                Change::Cancel => progress.cancel(combos, action),
                _ => {}
            }
        }
        self.cursor = state.out.count();
        self.set_alarm(state);
    }

    fn set_alarm(&mut self, state: &mut State) {
        let deadline = self.contexts.iter().map(|context| context.progress.deadline).min();
        let alarm = deadline.and_then(|deadline| self.clock.real_time(deadline));
        if mem::replace(&mut self.alarm, alarm) != alarm {
            state.timers.cancel(Due::Combo);
            alarm.into_iter().for_each(|time| state.timers.set(time, Due::Combo));
        }
    }
}

impl Running {
    /// Completes the holds that are due, and follows the sticks.
    fn catch_up(&mut self, state: &mut State, t: &Tables, now: Time) {
        let Running { id, combos, progress, sticks, hidden_at } = self;
        // A hidden vector is zero, but the player has not moved. If the game stood still for all
        // of that time, as behind a pause menu, a charge carries on.
        if hidden_at.is_some_and(|then| then != now) {
            for stick in sticks.iter_mut().filter(|stick| stick.heading.sector.is_some()) {
                progress.cancel(combos, stick.action);
                (stick.value, stick.heading.sector) = (Vec2::ZERO, None);
            }
        }
        progress.ripen(combos, now, fire(state, t));
        if !state.sees(id.0, false) {
            hidden_at.get_or_insert(now);
            return;
        }
        *hidden_at = None;
        for Stick { action, facing, value, heading } in sticks {
            let position = state.out.live().tracks[action.index()].value;
            if mem::replace(value, position) != position || heading.facing != *facing {
                let to = Heading { facing: *facing, ..heading.toward(position) };
                if *heading != to {
                    let turn = [mem::replace(heading, to), to];
                    progress.turn(combos, *action, turn, now, fire(state, t));
                }
            }
        }
    }
}

/// Starts and ends a combo's action, by way of its own options, such as a cooldown.
fn fire(state: &mut State, t: &Tables) -> impl FnMut(ActionId) {
    move |action| _ = state.inject(t, action, Time::ZERO)
}
