//! The binding language's one parser and one printer.

use super::{Binding, Socd, Source, Trigger};
use crate::error::{choose, name_of, unknown_among};
use crate::{Control, Dir, Error, Map, Plane, Result, Time, Vec2};
use alloc::{format, string::String, string::ToString, vec, vec::Vec};
use core::{fmt, str::FromStr};

const OPTIONS: [&str; 13] = [
    "hold",
    "tap",
    "double",
    "release",
    "window",
    "threshold",
    "deadzone",
    "outer",
    "curve",
    "scale",
    "socd",
    "snap",
    "flick",
];

const SOCD: &[(&str, Socd)] = &[
    ("neutral", Socd::Neutral),
    ("last", Socd::Last),
    ("first", Socd::First),
    ("positive", Socd::Positive),
    ("negative", Socd::Negative),
];

/// The length of the quoted letter, such as `'+'`, that `text` starts with.
fn quoted(text: &str) -> Option<usize> {
    let mut chars = text.strip_prefix('\'')?.chars();
    let letter = chars.next()?;
    (chars.next() == Some('\'')).then_some(letter.len_utf8() + 2)
}

/// Where `mark` first stands in `text`, other than as a quoted letter.
pub(crate) fn outside_quotes(text: &str, mark: char) -> Option<usize> {
    let mut from = 0;
    loop {
        let at = from + text[from..].find([mark, '\''])?;
        if text[at..].starts_with(mark) {
            return Some(at);
        }
        from = at + quoted(&text[at..]).unwrap_or(1);
    }
}

/// The text that is left to read.
struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    /// The next word, which is empty at a mark or the end.
    fn word(&mut self) -> &'a str {
        let text = self.0.trim_start();
        let end = quoted(text)
            .or_else(|| text.find(|c: char| c.is_whitespace() || "+/&=".contains(c)))
            .unwrap_or(text.len());
        self.0 = &text[end..];
        &text[..end]
    }

    fn eat(&mut self, mark: char) -> bool {
        self.0.trim_start().strip_prefix(mark).map(|rest| self.0 = rest).is_some()
    }

    /// One or more words with `mark` between them.
    fn list(&mut self, first: &'a str, mark: char) -> Result<Vec<&'a str>> {
        let mut words = vec![first];
        while self.eat(mark) {
            words.push(self.word());
            if words.len() > 2 * Binding::MAX_TOGETHER {
                let (modifiers, together) = (Binding::MAX_MODIFIERS, Binding::MAX_TOGETHER);
                let limits = format!("at most {modifiers} modifiers, or {together} together");
                return Err(Error::new(format!(
                    "too many controls are joined by `{mark}`: {limits}"
                )));
            }
        }
        if words.contains(&"") {
            let hint = "a key that types `+`, `/`, `&` or `=` is written in quotes, as `'+'`";
            return Err(Error::new(format!("a name is missing ({hint})")));
        }
        Ok(words)
    }

    fn source(&mut self, first: &'a str) -> Result<Source> {
        let together = self.list(first, '&')?;
        if together.len() > 1 {
            return together.into_iter().map(str::parse).collect::<Result<_>>().map(Source::All);
        }
        let slot = |name: &str| if name == "_" { Ok(None) } else { name.parse().map(Some) };
        Ok(match self.list(first, '/')?[..] {
            [name] => named_source(name)?,
            [neg, pos] => Source::Pair([slot(neg)?, slot(pos)?]),
            [a, b, c, d] => Source::Quad([slot(a)?, slot(b)?, slot(c)?, slot(d)?]),
            _ => return Err(Error::new("`/` joins two controls (`A/D`) or four (`W/A/S/D`)")),
        })
    }
}

fn pair(plane: Plane, dirs: [Dir; 2]) -> Source {
    Source::Pair(dirs.map(|dir| Some(Control::Half(plane, dir))))
}

fn named_source(name: &str) -> Result<Source> {
    let (head, last) = name.rsplit_once('.').unwrap_or_default();
    Ok(match (Plane::named(name), Plane::named(head), last) {
        (Some(plane), ..) => plane.into(),
        (_, Some(plane), "X" | "x") => pair(plane, [Dir::Left, Dir::Right]),
        (_, Some(plane), "Y" | "y") => pair(plane, [Dir::Down, Dir::Up]),
        _ => Source::One(name.parse()?),
    })
}

fn number(text: &str) -> Result<f32> {
    let number = text.parse().ok().filter(|number: &f32| number.is_finite());
    number.ok_or_else(|| Error::about(text, format!("`{text}` is not a number, such as `0.5`")))
}

impl Binding {
    /// Parses bindings with commas between them. Blank text is no bindings.
    ///
    /// # Errors
    /// The first binding's that does not parse.
    pub fn parse_list(mut text: &str) -> Result<Vec<Binding>> {
        let mut bindings = Vec::new();
        while !text.trim().is_empty() {
            Map::check_bindings(bindings.len() + 1)?;
            let end = outside_quotes(text, ',').unwrap_or(text.len());
            bindings.push(text[..end].parse()?);
            text = text.get(end + 1..).unwrap_or_default();
        }
        Ok(bindings)
    }

    fn set_option(&mut self, word: &str, values: &[&str]) -> Result<()> {
        let refuse = |cause: &str| Err(Error::about(word, format!("`{word}` {cause}")));
        let name = word.to_ascii_lowercase();
        if options(self).any(|option| option.name == name) {
            return refuse("is given twice");
        }
        let time = || values.first().map(|text| text.parse()).transpose();
        let socd = |text| choose("rule", text, SOCD);
        match (name.as_str(), values) {
            ("hold" | "tap" | "double" | "release", _) if self.trigger != Trigger::Press => {
                return refuse("is a second way to start; write a binding for each");
            }
            ("hold", [] | [_]) => self.trigger = Trigger::Hold(time()?),
            ("tap", [] | [_]) => self.trigger = Trigger::Tap(time()?),
            ("double", [] | [_]) => self.trigger = Trigger::Double(time()?),
            ("release", []) => self.trigger = Trigger::Release,
            ("flick", [] | [_]) => self.flick = time()?.or(Some(Time::from_millis(100))),
            ("window", [_]) => self.window = time()?,
            ("threshold", [value]) => self.threshold = Some(number(value)?),
            ("deadzone", [value]) => self.deadzone = Some(number(value)?),
            ("deadzone", [x, y]) => self.axis_deadzone = Some(Vec2::new(number(x)?, number(y)?)),
            ("outer", [value]) => self.outer = Some(number(value)?),
            ("curve", [value]) => self.curve = Some(number(value)?),
            ("scale", [x @ y] | [x, y]) => self.scale = Some(Vec2::new(number(x)?, number(y)?)),
            ("socd", [x @ y] | [x, y]) => self.socd = Some([socd(x)?, socd(y)?]),
            ("snap", [value]) => self.snap = Some(choose("snap", value, &[("4", 4), ("8", 8)])?),
            (name, []) if OPTIONS.contains(&name) => return refuse("needs `=` and a value"),
            (name, _) if OPTIONS.contains(&name) => return refuse("has too many values"),
            _ if named_source(word).is_ok() => {
                return refuse("is a second control: join it with `+`, or list two bindings");
            }
            _ if word.starts_with(|c: char| c.is_ascii_digit()) => {
                return refuse("needs `=` before it, as in `hold=400ms`");
            }
            _ => return Err(unknown_among("option", word, &OPTIONS)),
        }
        Ok(())
    }
}

impl FromStr for Binding {
    type Err = Error;

    fn from_str(text: &str) -> Result<Binding> {
        if text.trim().is_empty() {
            return Err(Error::new("the binding is empty; `[]` leaves an action unbound"));
        }
        if outside_quotes(text, ',').is_some() {
            let hint = "list bindings as `[\"J\", \"K\"]`, and write decimals as `0.5`";
            return Err(Error::about(",", format!("a binding holds no comma: {hint}")));
        }
        let mut words = Words(text);
        let first = words.word();
        let mut chord = words.list(first, '+')?;
        let mut binding = Binding::from(words.source(chord.pop().unwrap_or_default())?);
        binding.modifiers = chord.into_iter().map(str::parse).collect::<Result<_>>()?;
        binding.modifiers.sort_unstable();
        loop {
            let name = words.word();
            if name.is_empty() {
                return match words.0.trim() {
                    "" => Ok(binding),
                    rest => Err(Error::about(rest, format!("`{rest}` is out of place"))),
                };
            }
            let values = match words.eat('=').then(|| words.word()) {
                None | Some("") => Vec::new(),
                Some(first) => words.list(first, '/')?,
            };
            binding.set_option(name, &values)?;
        }
    }
}

/// An option as it is written.
pub(super) struct Written {
    pub(super) name: &'static str,
    value: Option<String>,
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name)?;
        self.value.iter().try_for_each(|value| write!(f, "={value}"))
    }
}

/// The options that `binding` sets.
pub(super) fn options(binding: &Binding) -> impl Iterator<Item = Written> {
    fn written(name: &'static str, value: Option<impl ToString>) -> Option<Written> {
        value.map(|value| Written { name, value: Some(value.to_string()) })
    }
    fn both<T: fmt::Display + PartialEq>([x, y]: [T; 2]) -> String {
        if x == y { format!("{x}") } else { format!("{x}/{y}") }
    }
    let trigger = match binding.trigger {
        Trigger::Press => None,
        Trigger::Hold(time) => Some(("hold", time)),
        Trigger::Tap(time) => Some(("tap", time)),
        Trigger::Double(time) => Some(("double", time)),
        Trigger::Release => Some(("release", None)),
    };
    let per_axis = binding.axis_deadzone.map(|zone| format!("{}/{}", zone.x, zone.y));
    [
        trigger.map(|(name, time)| Written { name, value: time.map(|time| time.to_string()) }),
        written("window", binding.window),
        written("threshold", binding.threshold),
        written("deadzone", per_axis).or_else(|| written("deadzone", binding.deadzone)),
        written("outer", binding.outer),
        written("curve", binding.curve),
        written("scale", binding.scale.map(|scale| both([scale.x, scale.y]))),
        written("socd", binding.socd.map(|rules| both(rules.map(|rule| name_of(rule, SOCD))))),
        written("snap", binding.snap),
        written("flick", binding.flick),
    ]
    .into_iter()
    .flatten()
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut join = |mark: &str, slots: &mut dyn Iterator<Item = Option<Control>>| {
            slots.enumerate().try_for_each(|(n, slot)| {
                f.write_str(if n > 0 { mark } else { "" })?;
                match slot {
                    Some(control) => write!(f, "{control}"),
                    None => f.write_str("_"),
                }
            })
        };
        match (self, self.controls().next().and_then(Control::plane)) {
            (_, Some(plane)) if *self == plane.into() => write!(f, "{plane}"),
            (_, Some(plane)) if *self == pair(plane, [Dir::Left, Dir::Right]) => {
                write!(f, "{plane}.X")
            }
            (_, Some(plane)) if *self == pair(plane, [Dir::Down, Dir::Up]) => {
                write!(f, "{plane}.Y")
            }
            (Source::Pair(slots), _) => join("/", &mut slots.iter().copied()),
            (Source::Quad(slots), _) => join("/", &mut slots.iter().copied()),
            _ => join("&", &mut self.controls().map(Some)),
        }
    }
}

impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.modifiers.iter().try_for_each(|modifier| write!(f, "{modifier}+"))?;
        write!(f, "{}", self.source)?;
        options(self).try_for_each(|option| write!(f, " {option}"))
    }
}
