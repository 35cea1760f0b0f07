use keyloom::adapter::Gyro;
use keyloom::{Time, Vec2};

const BIAS: [f32; 3] = [2.0, -3.0, 0.5];

/// A noisy, biased sensor at 250 Hz.
struct Sensor {
    gyro: Gyro,
    millis: u64,
    random: fastrand::Rng,
}

impl Sensor {
    fn new() -> Sensor {
        Sensor { gyro: Gyro::new(), millis: 0, random: fastrand::Rng::with_seed(1) }
    }

    /// Turns at these degrees a second, give or take `shake`, and gives what was reported.
    fn turn(&mut self, millis: u64, rates: [f32; 3], shake: f32) -> Vec2 {
        let mut total = Vec2::ZERO;
        for _ in 0..millis / 4 {
            self.millis += 4;
            let raw = [0, 1, 2]
                .map(|n| rates[n] + BIAS[n] + (self.random.f32() * 2.0 - 1.0) * shake)
                .map(f32::to_radians);
            total += self.gyro.sample(Time::from_millis(self.millis), raw).unwrap_or_default();
        }
        total
    }

    fn rest(&mut self, millis: u64) -> Vec2 {
        self.turn(millis, [0.0; 3], 0.4)
    }
}

#[test]
fn a_rest_ends_the_drift_and_turns_are_then_true() {
    let mut sensor = Sensor::new();
    assert!(sensor.rest(900).length() > 3.0);
    assert_eq!(sensor.gyro.bias(), None);
    sensor.rest(200);
    assert_eq!(sensor.rest(10_000), Vec2::ZERO);
    // Clockwise seen from above is to the right.
    let turned = sensor.turn(2000, [10.0, -45.0, 7.0], 3.0);
    assert!((turned - Vec2::new(90.0, 20.0)).length() < 0.5, "{turned:?}");
}

#[test]
fn slow_aiming_and_steady_turns_are_not_taken_for_bias() {
    let mut sensor = Sensor::new();
    sensor.rest(1500);
    for (millis, rate, shake) in [(10_000, 2.0, 2.0), (2000, 5.0, 0.0), (10_000, 30.0, 0.0)] {
        let turned = sensor.turn(millis, [0.0, -rate, 0.0], shake).x;
        assert!((turned - rate * millis as f32 / 1000.0).abs() < 0.6, "{turned} at {rate}");
    }
}

#[test]
fn a_wrong_saved_bias_is_mended_by_a_longer_rest() {
    let mut sensor = Sensor::new();
    sensor.gyro.set_bias(Some([0.1; 3]));
    sensor.rest(2000);
    assert_eq!(sensor.gyro.bias(), Some([0.1; 3]));
    sensor.rest(1500);
    let bias = sensor.gyro.bias().unwrap().map(f32::to_degrees);
    assert!((0..3).all(|n| (bias[n] - BIAS[n]).abs() < 0.05), "{bias:?}");
}

#[test]
fn bad_samples_silences_and_a_clock_that_goes_back_turn_nothing() {
    let mut gyro = Gyro::new();
    let mut sample = |millis, rate| gyro.sample(Time::from_millis(millis), [rate; 3]).is_some();
    let samples =
        [(10, 1.0), (14, f32::NAN), (15, 1e30), (18, 1.0), (900, 1.0), (5, 1.0), (9, 1.0)];
    let turned = samples.map(|(millis, rate)| sample(millis, rate));
    assert_eq!(turned, [false, false, false, true, false, false, true]);
}
