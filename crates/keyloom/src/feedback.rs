//! What goes back to a pad: rumble and a light.

use crate::adapter::{Feedback, PadOutput};
use crate::{Class, Device, Mapper, Time, Vec2};
use alloc::vec::Vec;

/// A rumble effect, for [`Mapper::rumble`].
///
/// ```
/// use keyloom::{Rumble, Time};
///
/// let blast = Rumble::new(1.0, 0.4, Time::from_millis(600)).fade(Time::from_millis(500));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rumble {
    /// The strong and the weak motor.
    levels: Vec2,
    length: Time,
    delay: Time,
    attack: Time,
    fade: Time,
}

impl Rumble {
    /// The longest that an effect lasts or waits, so that a forgotten one ends.
    pub const LONGEST: Time = Time::from_secs(60);

    /// The strong, low motor and the weak, high one at these levels from 0 to 1, for this long.
    pub fn new(strong: f32, weak: f32, length: Time) -> Rumble {
        let Vec2 { x, y } = Vec2::new(strong, weak).sane(1.0);
        let (levels, length) = (Vec2::new(x.max(0.0), y.max(0.0)), length.min(Rumble::LONGEST));
        Rumble { levels, length, delay: Time::ZERO, attack: Time::ZERO, fade: Time::ZERO }
    }

    /// Rises from nothing over this first part of its length.
    #[must_use]
    pub fn attack(self, attack: Time) -> Rumble {
        Rumble { attack, ..self }
    }

    /// Falls to nothing over this last part of its length.
    #[must_use]
    pub fn fade(self, fade: Time) -> Rumble {
        Rumble { fade, ..self }
    }

    /// Starts this much later, as the second beat of a heart does.
    #[must_use]
    pub fn after(self, delay: Time) -> Rumble {
        Rumble { delay: delay.min(Rumble::LONGEST), ..self }
    }
}

/// Names an effect that is playing, for [`Mapper::stop_rumble`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RumbleId(pub u32);

#[derive(Clone, Copy, Debug)]
struct Playing {
    id: RumbleId,
    start: Time,
    rumble: Rumble,
}

impl Playing {
    fn end(&self) -> Time {
        self.start + self.rumble.length
    }

    fn levels(&self, now: Time) -> Vec2 {
        let ramp = |gone: Time, over: Time| match gone < over {
            true => (gone.as_secs_f64() / over.as_secs_f64()) as f32,
            false => 1.0,
        };
        let Rumble { levels, attack, fade, .. } = self.rumble;
        levels * ramp(now - self.start, attack).min(ramp(self.end() - now, fade))
    }
}

/// One player's effects and light.
#[derive(Clone, Debug, Default)]
pub(crate) struct Effects {
    playing: Vec<Playing>,
    issued: u32,
    light: Option<[u8; 3]>,
}

impl Effects {
    /// Past this many, the one nearest its end makes way.
    const MOST: usize = 64;

    pub(crate) fn stop(&mut self) {
        self.playing.clear();
    }
}

impl Mapper {
    /// Starts an effect, at [`Mapper::now`], on the pad that the player is using.
    ///
    /// Effects add up. All stop when a modal context is activated, the mapper is suspended or the
    /// window loses focus, and none starts while it has no focus.
    pub fn rumble(&mut self, rumble: Rumble) -> RumbleId {
        let (now, focused) = (self.now(), self.is_focused());
        let Effects { playing, issued, .. } = self.effects_mut();
        *issued = issued.wrapping_add(1);
        playing.retain(|effect| effect.end() > now);
        if playing.len() == Effects::MOST {
            let first_to_end = playing.iter().min_by_key(|effect| effect.end()).map(|it| it.id);
            playing.retain(|effect| Some(effect.id) != first_to_end);
        }
        let id = RumbleId(*issued);
        playing.extend(focused.then_some(Playing { id, start: now + rumble.delay, rumble }));
        id
    }

    /// Ends one effect early.
    pub fn stop_rumble(&mut self, id: RumbleId) {
        self.effects_mut().playing.retain(|effect| effect.id != id);
    }

    /// Ends every effect, for a game that pauses without a modal context.
    pub fn stop_all_rumble(&mut self) {
        self.effects_mut().stop();
    }

    /// Sets the red, green and blue of the light on the player's pads, where they have one.
    pub fn set_light(&mut self, light: Option<[u8; 3]>) {
        self.effects_mut().light = light;
    }

    /// The output for a pad that is in the player's hands, or that is only theirs.
    #[inline]
    pub(crate) fn mix(&self, in_hand: bool) -> PadOutput {
        let (now, Effects { playing, light, .. }) = (self.now(), self.effects());
        if playing.iter().all(|effect| effect.end() <= now) {
            return PadOutput { light: *light, ..PadOutput::default() };
        }
        let in_hand = in_hand && self.last_device().is_none_or(|last| last.class() == Class::Pad);
        let (mut sum, mut lasts) = (Vec2::ZERO, Time::ZERO);
        for effect in playing.iter().filter(|e| in_hand && (e.start..e.end()).contains(&now)) {
            sum += effect.levels(now);
            lasts = lasts.max(effect.end() - now);
        }
        // Clamped before the player's strength too, so that half strength is never above half.
        let Vec2 { x, y } = (sum.sane(1.0) * self.map().assists().rumble).sane(1.0);
        PadOutput { strong: x, weak: y, lasts, light: *light }
    }
}

/// A pad that lies on the desk, while the player uses the keyboard or another pad, stays still.
impl Feedback for Mapper {
    #[inline]
    fn pad_output(&self, pad: Device) -> PadOutput {
        match self.pads().iter().any(|&(own, _)| own == pad) {
            true => self.mix(self.last_device().is_none_or(|last| last == pad)),
            false => PadOutput::default(),
        }
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rumble.md")]
struct Manual;
