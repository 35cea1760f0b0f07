//! From a gyroscope's raw rates to degrees turned, without its drift.

use crate::{Time, Vec2};

/// One pad's gyroscope. It turns rates into the degrees that [`Plane::Gyro`](crate::Plane::Gyro)
/// reports, and calibrates itself whenever the pad is put down.
///
/// Rates are in radians a second, anticlockwise about axes that point right, up and at the
/// player, as SDL gives them.
///
/// ```
/// use keyloom::adapter::Gyro;
/// use keyloom::{Event, Plane, Time};
///
/// let mut gyro = Gyro::new();
/// # let (time, rates) = (Time::ZERO, [0.0; 3]);
/// # let mut input = keyloom::Mapper::new(keyloom::Map::new());
/// if let Some(turn) = gyro.sample(time, rates) {
///     input.push(time, Event::moved(Plane::Gyro, turn.x, turn.y));
/// }
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Gyro {
    bias: Option<[f32; 3]>,
    last: Option<Time>,
    rest: Option<Rest>,
}

/// A run of samples that are all much the same.
#[derive(Clone, Copy, Debug)]
struct Rest {
    since: Time,
    /// It has lasted long enough to be a rest.
    sure: bool,
    count: f32,
    mean: [f32; 3],
}

/// How far a resting sensor's samples stray from their mean. The steadiest hand strays further.
const NOISE: f32 = 1f32.to_radians();
/// A steady rate above this is a real turn, as in a car.
const MAX_BIAS: f32 = 10f32.to_radians();
/// Well past the range of any sensor.
const MAX_RATE: f32 = 10_000f32.to_radians();
/// How long a rest gives the first bias.
const FIRST_REST: Time = Time::from_millis(1000);
/// How long a rest replaces it: longer than anyone pans at one speed.
const LATER_REST: Time = Time::from_millis(3000);
/// After a longer silence, nothing is known about how the pad turned.
const MAX_STEP: Time = Time::from_millis(100);

impl Gyro {
    /// A gyroscope that is not calibrated yet.
    pub fn new() -> Gyro {
        Gyro::default()
    }

    /// Takes a sample, and gives the degrees turned since the last: x is yaw to the right, and y
    /// is pitch upwards. Use the sensor's own `time` if it has one, since samples come in bursts.
    ///
    /// `None` if the pad is at rest or the sample is not usable, so that an idle game can sleep.
    pub fn sample(&mut self, time: Time, rates: [f32; 3]) -> Option<Vec2> {
        if !is_sane(rates) {
            return None;
        }
        let Some(last) = self.last.replace(time).filter(|&t| t <= time && time - t <= MAX_STEP)
        else {
            self.rest = None;
            return None;
        };
        if self.rests(time, rates) {
            return None;
        }
        let (bias, seconds) = (self.bias.unwrap_or_default(), (time - last).as_secs_f32());
        let turn = Vec2::new(bias[1] - rates[1], rates[0] - bias[0]) * seconds.to_degrees();
        (turn != Vec2::ZERO).then_some(turn)
    }

    /// What the sensor reports at rest, once that is known. It can be saved for the next run.
    pub fn bias(&self) -> Option<[f32; 3]> {
        self.bias
    }

    /// Sets a saved bias. With `None`, the next second of rest measures it again.
    pub fn set_bias(&mut self, bias: Option<[f32; 3]>) {
        (self.bias, self.rest) = (bias.filter(|&bias| is_sane(bias)), None);
    }

    /// Whether the pad has lain still for long enough to be sure, which also gives the bias.
    fn rests(&mut self, time: Time, rates: [f32; 3]) -> bool {
        let steady = |rest: &Rest| (0..3).all(|n| (rates[n] - rest.mean[n]).abs() <= NOISE);
        let fresh = Rest { since: time, sure: false, count: 0.0, mean: rates };
        let mut rest = self.rest.filter(steady).unwrap_or(fresh);
        // A cap on the count lets the mean follow a sensor that drifts as it warms up.
        rest.count = (rest.count + 1.0).min(2048.0);
        (0..3).for_each(|n| rest.mean[n] += (rates[n] - rest.mean[n]) / rest.count);
        let wait = if self.bias.is_some() { LATER_REST } else { FIRST_REST };
        rest.sure |= time - rest.since >= wait && rest.mean.iter().all(|r| r.abs() <= MAX_BIAS);
        if rest.sure {
            self.bias = Some(rest.mean);
        }
        self.rest = Some(rest);
        rest.sure
    }
}

fn is_sane(rates: [f32; 3]) -> bool {
    rates.iter().all(|rate| rate.abs() <= MAX_RATE)
}
