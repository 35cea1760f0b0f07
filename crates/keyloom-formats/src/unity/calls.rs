//! Unity's lists of `Name(key=value)`, and what its interactions and processors do to a binding.

use keyloom::binding::Trigger;
use keyloom::map::Kind;
use keyloom::{Binding, Control, Error, Plane, Result, Time, Vec2};

/// Real lists have one or two items.
const MAX_CALLS: usize = 16;

/// A composite's type, an interaction or a processor, with its parameters.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub(super) text: &'a str,
}

impl Call<'_> {
    /// Its name in lower case.
    pub(super) fn name(self) -> String {
        self.text.split('(').next().unwrap_or_default().trim().to_ascii_lowercase()
    }

    /// A parameter's value. Flags are 0 or 1.
    pub(super) fn get(self, key: &str) -> Option<f32> {
        self.text.split(['(', ',', ';', ')']).skip(1).find_map(|parameter| {
            let (name, value) = parameter.split_once('=').unwrap_or((parameter, "true"));
            let value = name.trim().eq_ignore_ascii_case(key).then_some(value.trim())?;
            let flag = value.to_ascii_lowercase().parse::<bool>().ok();
            flag.map(f32::from).or(value.parse().ok()).filter(|number| number.is_finite())
        })
    }

    /// A parameter for which 0 means the project's default.
    fn set(self, key: &str) -> Option<f32> {
        self.get(key).filter(|&value| value > 0.0)
    }
}

/// The calls of several lists, in order.
pub(super) fn calls<'a>(lists: &[&'a str]) -> Result<Vec<Call<'a>>> {
    if lists.iter().any(|list| list.len() > 256 * MAX_CALLS) {
        return Err(Error::new("its interactions or processors are too long"));
    }
    let mut inside = false;
    let mut between = move |c| {
        inside = c == '(' || inside && c != ')';
        !inside && (c == ',' || c == ';')
    };
    let mut calls = Vec::new();
    for list in lists {
        let texts = list.split(&mut between).map(str::trim).filter(|text| !text.is_empty());
        calls.extend(texts.map(|text| Call { text }));
    }
    match calls.len() {
        ..=MAX_CALLS => Ok(calls),
        _ => Err(Error::new(format!("it has more than {MAX_CALLS} interactions or processors"))),
    }
}

pub(super) fn reads(binding: &Binding, test: impl Fn(Plane) -> bool) -> bool {
    binding.source.controls().filter_map(Control::plane).any(test)
}

pub(super) fn scale(binding: &mut Binding, x: f32, y: f32) {
    let (one, old) = (Vec2::new(1.0, 1.0), binding.scale);
    let new = old.map_or(Vec2::new(x, y), |old| Vec2::new(old.x * x, old.y * y));
    binding.scale = (new != one).then_some(new);
}

/// A binding for each interaction. What has no equal goes in `lost`.
pub(super) fn interact(
    plain: Binding,
    kind: Kind,
    interactions: &[Call],
    lost: &mut Vec<String>,
) -> Result<Vec<Binding>> {
    let time = |seconds: f32| Time::from_millis((seconds.min(3600.0) * 1000.0).round() as u64);
    let mut bindings = Vec::new();
    for call in interactions {
        let duration = call.set("duration").map(time);
        let trigger = match (call.name().as_str(), kind) {
            ("press", Kind::Button) if call.get("behavior") == Some(1.0) => Trigger::Release,
            ("press", _) => Trigger::Press,
            ("hold", Kind::Button) => Trigger::Hold(duration),
            ("tap", Kind::Button) => Trigger::Tap(duration),
            ("slowtap", Kind::Button) => {
                lost.push(format!("`{}` became a hold; act on its end", call.text));
                Trigger::Hold(duration.or(Some(time(0.5))))
            }
            ("multitap", Kind::Button) if call.get("tapCount").is_none_or(|taps| taps == 2.0) => {
                // Unity times the tap and the pause after it, and Keyloom from press to press.
                let gap = call.set("tapTime").unwrap_or(0.2) + call.set("tapDelay").unwrap_or(0.75);
                Trigger::Double(Some(time(gap)))
            }
            ("multitap", Kind::Button) => {
                return Err(Error::new(format!("`{}` needs a combo with `taps`", call.text)));
            }
            _ => {
                lost.push(format!("the interaction `{}` is left out", call.text));
                continue;
            }
        };
        let mut binding = plain.clone();
        binding.trigger = trigger;
        let travels = |c: Control| c.is_half_axis() && c.plane().is_none_or(Plane::is_stick);
        if kind == Kind::Button && binding.source.controls().any(travels) {
            binding.threshold = call.set("pressPoint").map(|point| point.min(1.0));
        }
        bindings.push(binding);
    }
    Ok(if bindings.is_empty() { vec![plain] } else { bindings })
}

/// Applies processors. What has no equal goes in `lost`.
pub(super) fn process(binding: &mut Binding, kind: Kind, calls: &[Call], lost: &mut Vec<String>) {
    for call in calls {
        let factor = |key| call.get(key).unwrap_or(1.0);
        let sign = |key| if call.get(key) == Some(0.0) { 1.0 } else { -1.0 };
        match call.name().as_str() {
            "invert" if kind != Kind::Button => scale(binding, -1.0, -1.0),
            "invertvector2" if kind != Kind::Button => {
                scale(binding, sign("invertX"), sign("invertY"));
            }
            "scale" if kind != Kind::Button => scale(binding, factor("factor"), factor("factor")),
            "scalevector2" if kind != Kind::Button => scale(binding, factor("x"), factor("y")),
            "axisdeadzone" | "stickdeadzone"
                if kind != Kind::Button && !reads(binding, Plane::is_relative) =>
            {
                binding.deadzone = call.set("min").or(Some(0.125));
                binding.outer = call.set("max").map(|max| max.min(1.0)).or(Some(0.925));
            }
            _ => lost.push(format!("the processor `{}` is left out", call.text)),
        }
    }
}
