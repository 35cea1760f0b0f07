//! Unity's composites: a head that names a type, and parts that fill its roles.

use super::calls::{Call, calls, reads, scale};
use super::{Entry, path};
use keyloom::binding::{Socd, Source};
use keyloom::{Binding, Class, Control, Error, Map, Plane, Result};

/// A binding of the file, with its parts if it is a composite, in Keyloom's terms.
pub(super) struct Translated<'a> {
    pub(super) head: &'a Entry,
    pub(super) bindings: Result<Vec<Binding>>,
    /// The parts that `bindings` stands for.
    pub(super) kept: Vec<&'a Entry>,
    /// The parts that it does not stand for.
    pub(super) dropped: Vec<(&'a Entry, Error)>,
    /// What it does differently.
    pub(super) lost: Vec<String>,
}

pub(super) fn translate<'a>(head: &'a Entry, parts: &'a [Entry]) -> Translated<'a> {
    let (kept, bindings) = (parts.iter().collect(), Ok(Vec::new()));
    let mut out = Translated { head, bindings, kept, dropped: Vec::new(), lost: Vec::new() };
    out.bindings = match head.is_composite {
        _ if head.is_part_of_composite => Err(Error::new("it is part of no composite")),
        true => out.composite(Call { text: &head.path }, parts),
        false => path::sources(&head.path).map(|all| all.into_iter().map(Binding::from).collect()),
    };
    out
}

impl<'a> Translated<'a> {
    /// Whether it is a composite that gives both directions of an axis.
    pub(super) fn has_directions(&self) -> bool {
        let name = Call { text: &self.head.path }.name();
        let both_ways = |binding: &Binding| binding.source.controls().count() > 1;
        matches!(&*name, "1daxis" | "axis" | "2dvector" | "dpad")
            && self.bindings.iter().flatten().any(both_ways)
    }

    fn composite(&mut self, head: Call, parts: &'a [Entry]) -> Result<Vec<Binding>> {
        if parts.len() > Map::MAX_BINDINGS {
            return Err(Error::new(format!("it has more than {} parts", Map::MAX_BINDINGS)));
        }
        let bindings = match head.name().as_str() {
            "1daxis" | "axis" => {
                let mut pairs = zip(self.fill(["negative", "positive"], parts), Source::Pair);
                pairs.iter_mut().for_each(|pair| self.tune_axis(pair, head));
                pairs
            }
            "2dvector" | "dpad" => {
                let mut quads =
                    zip(self.fill(["up", "left", "down", "right"], parts), Source::Quad);
                quads.iter_mut().for_each(|quad| self.tune_vector(quad, head));
                quads
            }
            "onemodifier" | "buttonwithonemodifier" => {
                let [source, modifier] = self.fill(["binding", "modifier"], parts);
                chords(source, &[modifier])
            }
            "twomodifiers" | "buttonwithtwomodifiers" => {
                let [source, one, two] = self.fill(["binding", "modifier1", "modifier2"], parts);
                chords(source, &[one, two])
            }
            _ => return Err(Error::new("Keyloom has no such composite")),
        };
        if bindings.is_empty() {
            return Err(Error::new("it lacks the parts that it needs"));
        }
        Ok(bindings)
    }

    /// The sources in each role. All roles but `binding` take single controls.
    fn fill<const N: usize>(&mut self, roles: [&str; N], parts: &'a [Entry]) -> [Vec<Source>; N] {
        let mut filled = roles.map(|_| Vec::new());
        for part in parts {
            let name =
                if part.name.eq_ignore_ascii_case("button") { "binding" } else { &part.name };
            let role = roles.iter().position(|role| role.eq_ignore_ascii_case(name));
            let sources = role
                .ok_or_else(|| Error::new(format!("its composite has no part `{name}`")))
                .and_then(|role| Ok((role, self.part(part, roles[role] == "binding")?)));
            match sources {
                Ok((role, sources)) => filled[role].extend(sources),
                Err(why) => {
                    self.kept.retain(|&kept| !std::ptr::eq(kept, part));
                    self.dropped.push((part, why));
                }
            }
        }
        filled
    }

    fn part(&mut self, part: &Entry, whole: bool) -> Result<Vec<Source>> {
        let mut processors = calls(&[&part.processors])?;
        let mut sources = path::sources(&part.path)?;
        for source in sources.iter_mut().filter(|_| !whole) {
            let control = match *source {
                Source::One(control) => Some(control),
                // `Clamp` and `Invert` are how a part takes one half of an axis.
                Source::Pair([negative, positive]) => {
                    let [from_negative, from_positive] =
                        [-1.0, 1.0].map(|value| clamp_and_invert(value, &processors));
                    processors.retain(|call| !matches!(call.name().as_str(), "invert" | "clamp"));
                    if from_negative != 0.0 && from_positive != 0.0 {
                        self.lost.push(format!("the part `{}` reads half of its axis", part.name));
                    }
                    if from_positive == 0.0 || from_negative > 0.0 { negative } else { positive }
                }
                _ => None,
            };
            *source = control.ok_or_else(|| Error::new("this part takes one direction"))?.into();
        }
        let lost = |call: &Call| format!("the processor `{}` of a part is left out", call.text);
        self.lost.extend(processors.iter().map(lost));
        Ok(sources)
    }

    fn tune_axis(&mut self, pair: &mut Binding, head: Call) {
        pair.socd = match head.get("whichSideWins") {
            Some(1.0) => Some([Socd::Positive; 2]),
            Some(2.0) => Some([Socd::Negative; 2]),
            _ => None,
        };
        match (head.get("minValue").unwrap_or(-1.0), head.get("maxValue").unwrap_or(1.0)) {
            (min, max) if min == -max => scale(pair, max, max),
            _ => self.lost.push("its range is -1 to 1, since an axis rests at 0".into()),
        }
    }

    fn tune_vector(&mut self, quad: &mut Binding, head: Call) {
        let old_mode = if head.get("normalize") == Some(0.0) { 1.0 } else { 0.0 };
        let mode = head.get("mode").filter(|&mode| mode != 0.0).unwrap_or(old_mode);
        if mode == 1.0 {
            self.lost.push("its diagonals have length 1, as every vector's do".into());
        }
        if mode != 2.0 && reads(quad, Plane::is_stick) {
            quad.snap = Some(8);
        }
    }
}

/// What Unity's `Clamp` and `Invert` processors make of a value.
fn clamp_and_invert(value: f32, processors: &[Call]) -> f32 {
    processors.iter().fold(value, |value, call| match call.name().as_str() {
        "invert" => -value,
        "clamp" => value.max(call.get("min").unwrap_or(0.0)).min(call.get("max").unwrap_or(0.0)),
        _ => value,
    })
}

/// One binding of each role's first control, one of its second, and so on, for each class of device.
fn zip<const N: usize>(
    roles: [Vec<Source>; N],
    join: fn([Option<Control>; N]) -> Source,
) -> Vec<Binding> {
    let nth = |class: Class, n: usize| {
        let slots = roles.each_ref().map(|role| {
            role.iter().flat_map(Source::controls).filter(|c| c.class() == class).nth(n)
        });
        slots.iter().any(Option::is_some).then(|| Binding::from(join(slots)))
    };
    let on = |class| (0..).map_while(move |n| nth(class, n));
    on(Class::Keyboard).chain(on(Class::Pad)).collect()
}

/// Each source under each choice of modifiers.
fn chords(sources: Vec<Source>, modifiers: &[Vec<Source>]) -> Vec<Binding> {
    modifiers.iter().fold(sources.into_iter().map(Binding::from).collect(), |chords, choices| {
        let with = |chord: &Binding, modifier| {
            let mut chord = chord.clone();
            chord.modifiers.push(modifier);
            chord
        };
        let controls = || choices.iter().flat_map(Source::controls);
        let all = chords.iter().flat_map(|chord| controls().map(move |c| with(chord, c)));
        // One past the limit is enough for the whole to be refused.
        all.take(Map::MAX_BINDINGS + 1).collect()
    })
}
