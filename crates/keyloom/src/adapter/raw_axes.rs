//! Where a raw joystick's axes rest.

use crate::{Event, Plane, Time};

/// An axis first seen beyond this rests at that end.
const END: f32 = 0.75;
/// Within this, an axis is at its centre.
const CENTRE: f32 = 0.1;
/// A supposed pedal that stays at its centre this long, and stiller than a foot can keep it, is
/// a stick.
const SETTLED: Time = Time::from_millis(2000);
const STILL: f32 = 0.02;

/// Makes each axis of one raw joystick read 0 at rest.
///
/// Pedals and triggers rest at one end of their range, where a binding would see them as held. An
/// axis that is first seen near an end is taken for one, and its whole travel becomes one half
/// axis: `.Pos` if it rests at −1, and `.Neg` if it rests at 1.
///
/// ```
/// use keyloom::adapter::RawAxes;
/// use keyloom::{Event, Plane, Time};
///
/// let mut axes = RawAxes::default();
/// assert_eq!(axes.set(Time::ZERO, 2, -1.0), Some(Event::set(Plane::Axis(2), 0.0, 0.0)));
/// assert_eq!(axes.set(Time::ZERO, 2, 0.5), Some(Event::set(Plane::Axis(2), 0.75, 0.0)));
/// ```
#[derive(Clone, Debug, Default)]
pub struct RawAxes([Rest; Plane::AXES as usize]);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Rest {
    #[default]
    Unseen,
    Centre,
    /// At this end; and since when and where it has lain near its centre.
    End(f32, Option<(Time, f32)>),
}

impl RawAxes {
    /// The event for `axis` being at `value`, from −1 to 1. `None` if there is no such axis.
    pub fn set(&mut self, time: Time, axis: u8, value: f32) -> Option<Event> {
        let rest = self.0.get_mut(usize::from(axis))?;
        if *rest == Rest::Unseen {
            *rest = if value.abs() > END { Rest::End(value.signum(), None) } else { Rest::Centre };
        }
        let value = match rest {
            Rest::End(end, still) => {
                let kept = still.filter(|&(_, at)| (value - at).abs() < STILL);
                *still = kept.or((value.abs() < CENTRE).then_some((time, value)));
                (value - *end) / 2.0
            }
            _ => value,
        };
        Some(Event::set(Plane::Axis(axis), value, 0.0))
    }

    /// Says that `axis`, if not yet seen, rests at its centre whatever its first value.
    pub fn assume_centred(&mut self, axis: u8) {
        if let Some(rest @ Rest::Unseen) = self.0.get_mut(usize::from(axis)) {
            *rest = Rest::Centre;
        }
    }

    /// Call this a few times a second. A stick that was pushed when first seen would look like a
    /// pedal held half way; once it has lain still at its centre, this gives the event that frees it.
    pub fn settle(&mut self, now: Time) -> Option<Event> {
        let (axis, rest) = (0..).zip(&mut self.0).find(
            |(_, rest)| matches!(rest, Rest::End(_, Some((since, _))) if now - *since >= SETTLED),
        )?;
        *rest = Rest::Centre;
        Some(Event::set(Plane::Axis(axis), 0.0, 0.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(value: f32) -> Option<Event> {
        Some(Event::set(Plane::Axis(1), value, 0.0))
    }

    fn moved(values: &[f32]) -> (RawAxes, Option<Event>) {
        let mut axes = RawAxes::default();
        let last = values.iter().fold(None, |_, &value| axes.set(Time::ZERO, 1, value));
        (axes, last)
    }

    #[test]
    fn a_pedal_reads_nothing_at_rest_and_a_stick_keeps_both_halves() {
        assert_eq!(moved(&[1.0]).1, at(0.0));
        assert_eq!(moved(&[1.0, -1.0]).1, at(-1.0));
        assert_eq!(moved(&[-0.9, 1.0, -1.0]).1, at(0.0));
        assert_eq!(moved(&[0.1, -1.0]).1, at(-1.0));
        assert_eq!(RawAxes::default().set(Time::ZERO, 200, 1.0), None);
    }

    #[test]
    fn a_stick_that_was_pushed_when_first_seen_does_not_stick() {
        let (mut axes, _) = moved(&[1.0, 0.02]);
        assert_eq!(axes.settle(Time::from_millis(1999)), None);
        assert_eq!(axes.settle(Time::from_millis(2000)), at(0.0));
        assert_eq!(axes.set(Time::from_millis(2001), 1, 1.0), at(1.0));
    }

    #[test]
    fn a_pedal_held_about_half_way_stays_a_pedal() {
        let (mut axes, last) = moved(&[-1.0, 0.0]);
        assert_eq!(last, at(0.5));
        axes.set(Time::from_millis(1500), 1, 0.05);
        assert_eq!(axes.settle(Time::from_millis(3000)), None);
    }
}
