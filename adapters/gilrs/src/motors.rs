//! A pad's rumble motors.

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Error, Repeat, Ticks};
use gilrs::{GamepadId, Gilrs};
use keyloom::Time;
use keyloom::adapter::PadOutput;

/// gilrs sets the motors this often.
const TICK: Time = Time::from_millis(50);
/// The motors stop by themselves this long after the game last spoke.
const LEASE: Time = Time::from_millis(400);

/// A full-strength effect for each motor, whose gain is its level. Dropping them stops them.
pub(crate) struct Motors {
    effects: [Effect; 2],
    levels: [f32; 2],
    set_at: Time,
    ends_at: Time,
}

impl Motors {
    /// `None` if the pad cannot rumble.
    pub(crate) fn new(gilrs: &mut Gilrs, id: GamepadId) -> Option<Motors> {
        let mut effect = |kind| {
            let base = BaseEffect { kind, ..BaseEffect::default() };
            EffectBuilder::new().add_effect(base).gamepads(&[id]).finish(gilrs).ok()
        };
        let strong = effect(BaseEffectType::Strong { magnitude: u16::MAX })?;
        let weak = effect(BaseEffectType::Weak { magnitude: u16::MAX })?;
        let (set_at, ends_at) = (Time::ZERO, Time::ZERO);
        Some(Motors { effects: [strong, weak], levels: [0.0; 2], set_at, ends_at })
    }

    pub(crate) fn set(&mut self, now: Time, output: PadOutput) -> Result<(), Error> {
        let levels = [output.strong, output.weak];
        let changed = std::mem::replace(&mut self.levels, levels) != levels;
        if levels == [0.0; 2] {
            // An effect that has run its course is left to expire. One shorter than a tick would
            // otherwise be stopped before it had begun.
            if changed && now < self.ends_at {
                self.effects.iter().try_for_each(Effect::stop)?;
            }
        } else if changed || now - self.set_at >= TICK || now >= self.ends_at {
            let lasts = output.lasts.min(LEASE);
            (self.set_at, self.ends_at) = (now, now + lasts);
            // gilrs plays for one tick more than it is asked to.
            let ticks = Ticks::from_ms((lasts - TICK).as_millis_f64() as u32);
            for (effect, level) in self.effects.iter().zip(levels) {
                effect.set_gain(level)?;
                effect.set_repeat(Repeat::For(ticks))?;
                effect.play()?;
            }
        }
        Ok(())
    }
}
