//! Moments and spans, in whole microseconds.

use crate::{Error, Result};
use alloc::format;
use core::{fmt, ops, str::FromStr, time::Duration};

/// A span of time, or a moment as the span since a start that the host chose.
///
/// It counts whole microseconds, so that timing is exact on every platform. Its arithmetic
/// saturates. As text it is `400ms` or `2s`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(u64);

impl Time {
    /// No time at all.
    pub const ZERO: Time = Time(0);
    /// Later than every deadline.
    pub(crate) const NEVER: Time = Time(u64::MAX);
    /// The end of the host's clock, about 146,000 years, which leaves room to add any span.
    pub(crate) const LATEST: Time = Time(1 << 62);
    /// The longest span that a map may name.
    pub(crate) const LONGEST: Time = Time::from_secs(3600);

    /// This many microseconds.
    pub const fn from_micros(micros: u64) -> Time {
        Time(micros)
    }

    /// This many milliseconds.
    pub const fn from_millis(millis: u64) -> Time {
        Time(millis.saturating_mul(1000))
    }

    /// This many seconds.
    pub const fn from_secs(secs: u64) -> Time {
        Time(secs.saturating_mul(1_000_000))
    }

    /// This many seconds, to the nearest microsecond. NaN and negative numbers are zero.
    pub fn from_secs_f64(secs: f64) -> Time {
        Time::from_millis_f64(secs * 1000.0)
    }

    /// This many milliseconds, to the nearest microsecond. NaN and negative numbers are zero.
    pub fn from_millis_f64(millis: f64) -> Time {
        Time((millis * 1000.0 + 0.5) as u64)
    }

    /// The number of microseconds.
    pub const fn as_micros(self) -> u64 {
        self.0
    }

    /// The number of whole milliseconds.
    pub const fn as_millis(self) -> u64 {
        self.0 / 1000
    }

    /// The number of milliseconds.
    pub fn as_millis_f64(self) -> f64 {
        self.0 as f64 / 1e3
    }

    /// The number of seconds.
    #[inline]
    pub fn as_secs_f64(self) -> f64 {
        self.0 as f64 / 1e6
    }

    /// The number of seconds, as a game multiplies its speeds by.
    #[inline]
    pub fn as_secs_f32(self) -> f32 {
        self.as_secs_f64() as f32
    }

    /// The time since the first call in this process, on the system's monotonic clock.
    ///
    /// The adapters stamp their events with it, so pass it to [`Mapper::update`](crate::Mapper::update)
    /// when you use one. The mapper itself reads no clock.
    #[cfg(feature = "std")]
    pub fn now() -> Time {
        use std::{sync::LazyLock, time::Instant};
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed().into()
    }

    /// A sum that cannot overflow, of a mapper's time and a span within the limit.
    #[inline]
    pub(crate) const fn plus(self, span: Time) -> Time {
        Time(self.0.wrapping_add(span.0))
    }

    /// Milliseconds with no unit and no rounding, as scripts write them.
    pub(crate) fn millis(self) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let (whole, mut part, mut digits) = (self.0 / 1000, self.0 % 1000, 3);
            if part == 0 {
                return write!(f, "{whole}");
            }
            while part % 10 == 0 {
                (part, digits) = (part / 10, digits - 1);
            }
            write!(f, "{whole}.{part:0digits$}")
        })
    }
}

impl From<Duration> for Time {
    fn from(duration: Duration) -> Time {
        Time(duration.as_micros().try_into().unwrap_or(u64::MAX))
    }
}

impl From<Time> for Duration {
    fn from(time: Time) -> Duration {
        Duration::from_micros(time.0)
    }
}

impl ops::Add for Time {
    type Output = Time;
    #[inline]
    fn add(self, other: Time) -> Time {
        Time(self.0.saturating_add(other.0))
    }
}

impl ops::AddAssign for Time {
    #[inline]
    fn add_assign(&mut self, other: Time) {
        *self = *self + other;
    }
}

impl ops::Sub for Time {
    type Output = Time;
    #[inline]
    fn sub(self, other: Time) -> Time {
        Time(self.0.saturating_sub(other.0))
    }
}

impl ops::SubAssign for Time {
    #[inline]
    fn sub_assign(&mut self, other: Time) {
        *self = *self - other;
    }
}

impl ops::Mul<f32> for Time {
    type Output = Time;
    fn mul(self, factor: f32) -> Time {
        Time((self.0 as f64 * f64::from(factor) + 0.5) as u64)
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.0 > 0 && self.0.is_multiple_of(1_000_000) {
            write!(f, "{}s", self.0 / 1_000_000)
        } else {
            write!(f, "{}ms", self.millis())
        }
    }
}

impl FromStr for Time {
    type Err = Error;

    fn from_str(text: &str) -> Result<Time> {
        let text = text.trim();
        let number = text.trim_end_matches(char::is_alphabetic);
        let millis_each = match text[number.len()..].to_ascii_lowercase().as_str() {
            "ms" => 1.0,
            "s" => 1000.0,
            _ => f64::NAN,
        };
        let millis = number.trim().parse().unwrap_or(f64::NAN) * millis_each;
        let time = Time::from_millis_f64(millis);
        if millis.is_nan() || millis < 0.0 {
            Err(Error::about(
                text,
                format!("`{text}` is not a time with a unit, such as `400ms` or `2s`"),
            ))
        } else if time > Time::LONGEST {
            Err(Error::about(text, format!("`{text}` is longer than the limit of one hour")))
        } else {
            Ok(time)
        }
    }
}
