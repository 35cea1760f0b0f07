//! What to tell a player to press.

use crate::binding::{Source, Trigger};
use crate::{ActionId, Binding, Class, Control, Key, Layout, Mapper, PadButton, PadFamily, Plane};
use alloc::{collections::BTreeMap, format, string::String, string::ToString, vec::Vec};
use core::fmt;

/// A binding in the player's own terms: their keyboard layout and their pad's labels.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prompt {
    /// All of it in English, such as `Hold Ctrl+Z`. This is what it prints as.
    pub text: String,
    /// `Hold`, `Double-tap` or `Release`, where a plain press will not do.
    pub verb: Option<&'static str>,
    /// What follows the verb, for a game that draws glyphs or translates.
    pub pieces: Vec<Piece>,
}

/// One control in a [`Prompt`], or a mark such as `+` between two.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// Its name in English, or the mark.
    pub text: String,
    /// A control's picture, such as `key/z`, `mouse/left` or `xbox/south`. A mark has none.
    pub glyph: Option<String>,
}

impl Prompt {
    /// Its text, with the verb and each control's name put through `translate`.
    pub fn translated(&self, translate: impl Fn(&str) -> String) -> String {
        let verb = self.verb.map(|verb| translate(verb) + " ");
        let pieces = self.pieces.iter().map(|piece| match piece.glyph {
            Some(_) => translate(&piece.text),
            None => piece.text.clone(),
        });
        verb.into_iter().chain(pieces).collect()
    }

    /// The glyph of its last control, for a place with room for one.
    pub fn glyph(&self) -> Option<&str> {
        self.pieces.iter().rev().find_map(|piece| piece.glyph.as_deref())
    }
}

impl fmt::Display for Prompt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.text)
    }
}

/// What Xbox, PlayStation and Switch pads print on a button.
const LABELS: [(PadButton, [&str; 3]); 14] = [
    (PadButton::South, ["A", "Cross", "B"]),
    (PadButton::East, ["B", "Circle", "A"]),
    (PadButton::West, ["X", "Square", "Y"]),
    (PadButton::North, ["Y", "Triangle", "X"]),
    (PadButton::Start, ["Menu", "Options", "Plus"]),
    (PadButton::Select, ["View", "Share", "Minus"]),
    (PadButton::Guide, ["Xbox", "PS", "Home"]),
    (PadButton::LeftShoulder, ["LB", "L1", "L"]),
    (PadButton::RightShoulder, ["RB", "R1", "R"]),
    (PadButton::LeftTrigger, ["LT", "L2", "ZL"]),
    (PadButton::RightTrigger, ["RT", "R2", "ZR"]),
    (PadButton::LeftThumb, ["LS", "L3", "Left Stick Press"]),
    (PadButton::RightThumb, ["RS", "R3", "Right Stick Press"]),
    (PadButton::Misc, ["Share", "Mute", "Capture"]),
];

/// Names that are not just a binding's own name with spaces in it.
const NAMES: [(&str, &str); 17] = [
    ("ControlLeft", "Left Ctrl"),
    ("ControlRight", "Right Ctrl"),
    ("ShiftLeft", "Left Shift"),
    ("ShiftRight", "Right Shift"),
    ("AltLeft", "Left Alt"),
    ("AltRight", "Right Alt"),
    ("MetaLeft", "Left Meta"),
    ("MetaRight", "Right Meta"),
    ("NumpadAdd", "Numpad +"),
    ("NumpadSubtract", "Numpad -"),
    ("NumpadMultiply", "Numpad *"),
    ("NumpadDivide", "Numpad /"),
    ("NumpadDecimal", "Numpad ."),
    ("Mouse.Left", "Left Click"),
    ("Mouse.Right", "Right Click"),
    ("Mouse.Middle", "Middle Click"),
    ("Mouse.Move", "Mouse"),
];

impl Layout {
    /// A binding as this player should see it.
    pub fn prompt(&self, binding: &Binding) -> Prompt {
        let mark = |mark: &str| Piece { text: mark.into(), glyph: None };
        let modifiers = binding.modifiers.iter();
        let mut pieces: Vec<_> = modifiers.flat_map(|&m| [self.piece(m), mark("+")]).collect();
        let (slots, between) = match &binding.source {
            Source::Pair(pair) => (pair.to_vec(), "/"),
            Source::Quad(quad) => (quad.to_vec(), "/"),
            source => (source.controls().map(Some).collect(), "+"),
        };
        // A stick, or one axis of it, has a name of its own.
        let written = binding.source.to_string();
        if between == "/" && !written.contains('/') {
            pieces.push(self.named(&written));
        } else {
            let each = slots.into_iter().map(|slot| slot.map_or(mark("–"), |c| self.piece(c)));
            pieces.extend(each.flat_map(|piece| [mark(between), piece]).skip(1));
        }
        let verb = match binding.trigger {
            Trigger::Hold(_) => Some("Hold"),
            Trigger::Double(_) => Some("Double-tap"),
            Trigger::Release => Some("Release"),
            Trigger::Press | Trigger::Tap(_) => None,
        };
        let words = verb.into_iter().flat_map(|verb| [verb, " "]);
        let text = words.chain(pieces.iter().map(|piece| &piece.text[..])).collect();
        Prompt { text, verb, pieces }
    }

    /// One control as this player should see it.
    pub fn piece(&self, control: Control) -> Piece {
        match (control, self.resolve(control)) {
            (Control::Letter(letter), _) => keycap(letter.into()),
            (_, Control::Key(key)) => match self.printed(key) {
                Some(letter) => keycap(letter),
                None => self.named(&key.to_string()),
            },
            (_, Control::Pad(button)) => {
                let column = [PadFamily::Xbox, PadFamily::PlayStation, PadFamily::Switch];
                let column = column.iter().position(|&family| family == self.family());
                let labels = LABELS.iter().find(|(known, _)| *known == button);
                let plain = self.named(&button.to_string());
                let label = labels.zip(column).map(|((_, labels), column)| labels[column].into());
                Piece { text: label.unwrap_or(plain.text), ..plain }
            }
            _ => self.named(&control.to_string()),
        }
    }

    /// The character by which a player knows a key.
    fn printed(&self, key: Key) -> Option<char> {
        let (typed, us) = (self.letter(key)?, key.us_letter()?);
        // Digits are printed on the top row even where they need Shift, and keyboards for other
        // scripts carry the US letters too.
        let latin = typed.is_ascii() || ('\u{a1}'..='\u{24f}').contains(&typed);
        Some(if latin && !us.is_ascii_digit() { typed } else { us })
    }

    /// The piece for what bindings call `name`.
    fn named(&self, name: &str) -> Piece {
        let (device, part) = name.split_once('.').unwrap_or(("Key", name));
        let set = match (device, self.family()) {
            ("Pad", PadFamily::Xbox) => "xbox",
            ("Pad", PadFamily::PlayStation) => "playstation",
            ("Pad", PadFamily::Switch) => "switch",
            _ => device,
        };
        let spaced = words(part);
        let text = match NAMES.iter().find(|(known, _)| *known == name) {
            Some((_, text)) => String::from(*text),
            None if device == "Mouse" && !part.starts_with("Wheel") => {
                format!("Mouse {}", spaced.trim_start_matches("Move "))
            }
            None => spaced.replace("Dpad", "D-pad").replace("Neg", "-").replace("Pos", "+"),
        };
        Piece { text, glyph: Some(format!("{set}/{}", spaced.replace(' ', "-")).to_lowercase()) }
    }
}

/// `LeftStick.Up` as `Left Stick Up`, and `Button3` as `Button 3`.
fn words(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        if !letter.is_lowercase() && letter != '.' && words.ends_with(char::is_lowercase) {
            words.push(' ');
        }
        words.push(if letter == '.' { ' ' } else { letter });
    }
    words
}

fn keycap(letter: char) -> Piece {
    // ß has no capital of one letter.
    let mut capital = letter.to_uppercase();
    let text = capital.next().filter(|_| capital.len() == 0).unwrap_or(letter).into();
    let name = match Key::from_us_letter(letter) {
        Some(key) => words(&key.to_string()).replace(' ', "-").to_lowercase(),
        None => format!("u{:04x}", u32::from(letter)),
    };
    Piece { text, glyph: Some(format!("key/{name}")) }
}

impl Mapper {
    /// What to press for an action on the device that the player last really used, unless the
    /// action has no binding there. It allocates: in the frame loop use [`Prompts`].
    pub fn prompt(&self, action: impl Into<ActionId>) -> Option<Prompt> {
        let action = action.into();
        match self.last_device() {
            Some(device) => self.prompt_on(action, device.class()),
            None => (self.prompt_on(action, Class::Pad).filter(|_| !self.pads().is_empty()))
                .or_else(|| self.prompt_on(action, Class::Keyboard)),
        }
    }

    /// What to press for an action on one class of device.
    pub fn prompt_on(&self, action: impl Into<ActionId>, class: Class) -> Option<Prompt> {
        let raw = |control: Control| {
            matches!(control, Control::Joy(_) | Control::Half(Plane::Hat(_) | Plane::Axis(_), _))
        };
        let joystick = class == Class::Pad && self.family() == PadFamily::Joystick;
        let bindings = self.map().get(action)?.bindings_on(class);
        let best = bindings.min_by_key(|binding| binding.controls().any(raw) != joystick)?;
        Some(self.layout().prompt(best))
    }

    /// A number that changes whenever one of this mapper's prompts may have, so that a game knows
    /// when to lay its text out again.
    pub fn prompt_version(&self) -> u64 {
        let class = self.last_device().map_or(2, |device| device.class() as u64);
        let pads = u64::from(!self.pads().is_empty());
        u64::from(self.revision()) << 16 | (self.family() as u64) << 8 | class << 1 | pads
    }
}

/// One player's prompts, made again only when they change.
///
/// ```
/// use keyloom::{Event, Key, Prompts, Time};
///
/// keyloom::actions! { struct Game { open: Button = ["W hold", "Pad.West"] } }
/// let (mut input, game) = Game::mapper();
/// let mut prompts = Prompts::new();
///
/// input.send(Time::ZERO, Event::down(Key::Q).types('a'));
/// assert_eq!(prompts.get(&input, game.open).unwrap().text, "Hold Z");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Prompts {
    version: u64,
    made: BTreeMap<ActionId, Option<Prompt>>,
}

impl Prompts {
    /// An empty cache.
    pub fn new() -> Prompts {
        Prompts::default()
    }

    /// As [`Mapper::prompt`]. Always give it the same mapper.
    pub fn get(&mut self, mapper: &Mapper, action: impl Into<ActionId>) -> Option<&Prompt> {
        if core::mem::replace(&mut self.version, mapper.prompt_version()) != self.version {
            self.made.clear();
        }
        self.made.entry(action.into()).or_insert_with_key(|&id| mapper.prompt(id)).as_ref()
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/prompts.md")]
struct Manual;
