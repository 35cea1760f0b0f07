//! The kit's actions in a Keyloom map, and their translation into the kit's events.

use std::collections::BTreeMap;

use keyloom::map::{Action, Context, Kind};
use keyloom::{ActionEvent, ActionId, Button, Change, ContextId, Map, Mapper, Time, Vec2};

use crate::key::{Cap, Held};
use crate::text::Text;
use crate::{Click, Direction, Event, Key, Modifiers, Source};

/// The name and the keys of each direction's action, by number.
const DIRECTIONS: [(&str, &[&str]); 9] = [
    ("center", &["Numpad5"]),
    ("up", &["Up", "Numpad8"]),
    ("up_right", &["PageUp", "Numpad9"]),
    ("right", &["Right", "Numpad6"]),
    ("down_right", &["PageDown", "Numpad3"]),
    ("down", &["Down", "Numpad2"]),
    ("down_left", &["End", "Numpad1"]),
    ("left", &["Left", "Numpad4"]),
    ("up_left", &["Home", "Numpad7"]),
];

const STICKS: [&str; 4] = [
    "Pad.LeftStick",
    "Pad.Dpad",
    "Joy.Hat0",
    "Joy.Axis1.Neg/Joy.Axis0.Neg/Joy.Axis1.Pos/Joy.Axis0.Pos deadzone=0.15",
];

const BUTTONS: [[&str; 2]; 2] = [["Pad.Confirm", "Joy.Button0"], ["Pad.Cancel", "Joy.Button1"]];

/// Other ways to give a key's code. The pad's make it enough to play with.
const ALSO: [((u8, u8), &[&str]); 11] = [
    (Key::BACKSPACE.pair(), &["Ctrl+'h'"]),
    (Key::TAB.pair(), &["Ctrl+'i'", "Pad.Select"]),
    (Key::ENTER.pair(), &["Ctrl+'m'", "NumpadEnter"]),
    (Key::ESC.pair(), &["Ctrl+'['", "Pad.Start"]),
    (Key::INSERT.pair(), &["Numpad0", "Pad.West"]),
    (Key::DELETE.pair(), &["NumpadDecimal"]),
    (Key::of_direction(Direction::Stop).pair(), &["Pad.North"]),
    ((b'+', 0), &["NumpadAdd"]),
    ((b'-', 0), &["NumpadSubtract"]),
    ((b'*', 0), &["NumpadMultiply"]),
    ((b'/', 0), &["NumpadDivide"]),
];

/// Input that has waited this long follows a stall, which the mapper must see as one.
const STALL: Time = Time::from_millis(1000);

/// What one of the kit's actions stands for.
#[derive(Clone, Copy, Debug)]
enum Meaning {
    Shift,
    Ctrl,
    Stick,
    Direction(Direction),
    Key(Key),
    Gesture(Key),
    Click(Click),
}

/// Turns a [`Mapper`]'s events into an adventure game's [`Event`]s.
///
/// It adds ordinary actions to the game's map, which players can rebind: one for each
/// [`Direction`], [`Key`] and [`Click`], and the joystick. Printable characters are in the context
/// `adventure_text`, of priority −1, and the rest in `adventure`, of priority 0.
#[derive(Clone, Debug)]
pub struct Keymap {
    meanings: BTreeMap<ActionId, Meaning>,
    buttons: BTreeMap<Key, Button>,
    text: Text,
    /// Room for the buttons that one call presses.
    typed: Vec<Button>,
    modifiers: Modifiers,
    joystick: Direction,
}

impl Keymap {
    /// Adds the kit's contexts to a map.
    ///
    /// # Errors
    /// If the map is full, or already has a context of either name. It is then unchanged.
    pub fn declare(map: &mut Map) -> keyloom::Result<Self> {
        let mut new = map.clone();
        let mut text = Context::new("adventure_text");
        text.priority = -1;
        let contexts = [new.add_context(Context::new("adventure"))?, new.add_context(text)?];
        let mut builder = Builder { map: new, contexts, meanings: BTreeMap::new() };
        builder.add_all()?;
        let mut buttons = BTreeMap::new();
        for (&id, meaning) in &builder.meanings {
            if let Meaning::Key(key) = *meaning {
                buttons.insert(key, builder.map.handle(builder.map.name(id))?);
            }
        }
        *map = builder.map;
        Ok(Self {
            meanings: builder.meanings,
            buttons,
            text: Text::default(),
            typed: Vec::with_capacity(8),
            modifiers: Modifiers::NONE,
            joystick: Direction::Stop,
        })
    }

    /// [`Mapper::next_event`], with printable characters. Call it in place of that, and before any
    /// [`Mapper::update`] of the cycle.
    ///
    /// A character is the [`Input::Text`](keyloom::Input::Text) of a press that no binding took. It
    /// is injected into its action, so it keeps its place among the other keys, and is replayed.
    pub fn next_event(&mut self, mapper: &mut Mapper, now: Time) -> Option<ActionEvent> {
        loop {
            // The mapper stops only at an action, so it is led one moment at a time.
            let next = mapper.next_deadline().filter(|&next| next < now && now - next < STALL);
            let action = mapper.next_event(next.unwrap_or(now));
            self.typed.extend(self.text.read(mapper).filter_map(|key| self.buttons.get(&key)));
            let finished = next.is_none() && self.typed.is_empty();
            self.typed.drain(..).for_each(|button| _ = mapper.inject(button));
            if action.is_some() || finished {
                return action;
            }
        }
    }

    /// What one of the mapper's events means, if anything. Show it all of them, in order.
    pub fn translate(&mut self, event: &ActionEvent) -> Option<Event> {
        let held = self.modifiers;
        let down = !matches!(event.change, Change::End | Change::Cancel);
        match (*self.meanings.get(&event.action)?, event.change) {
            (Meaning::Shift, _) => self.modifiers.shift = down,
            (Meaning::Ctrl, _) => self.modifiers.ctrl = down,
            (Meaning::Stick, Change::Value(tilt)) => return self.tilt(tilt),
            (Meaning::Direction(direction), change) => {
                let source = if change == Change::Start { Source::Key } else { Source::Repeat };
                let press = Event::Direction(direction, source, held);
                return Some(if down { press } else { Event::Release(direction) });
            }
            (Meaning::Key(key), Change::Start) => return Some(Event::Key(key, held)),
            (Meaning::Gesture(key), Change::Start) => return Some(Event::Gesture(key)),
            (Meaning::Click(click), Change::Start) => return Some(Event::Click(click, held)),
            _ => {}
        }
        None
    }

    fn tilt(&mut self, tilt: Vec2) -> Option<Event> {
        let (tilt, old) = (Vec2::new(tilt.x, -tilt.y), self.joystick.step());
        // A direction is kept a little past where it begins, or a thumb on the border would flicker:
        // down to 0.3 of full tilt where it took 0.4, and out to 30° where it took 22.5°.
        let along = (tilt.x * old.x + tilt.y * old.y) / old.length();
        if tilt.length() >= 0.3 && along >= tilt.length() * 0.866 {
            return None;
        }
        let direction = if tilt.length() >= 0.4 { Direction::of(tilt) } else { Direction::Stop };
        (std::mem::replace(&mut self.joystick, direction) != direction).then_some(Event::Direction(
            direction,
            Source::Joystick,
            self.modifiers,
        ))
    }
}

struct Builder {
    map: Map,
    contexts: [ContextId; 2],
    meanings: BTreeMap<ActionId, Meaning>,
}

impl Builder {
    fn add_all(&mut self) -> keyloom::Result<()> {
        self.add("shift", Meaning::Shift, ["Shift"])?;
        self.add("ctrl", Meaning::Ctrl, ["Ctrl"])?;
        self.add("joystick", Meaning::Stick, STICKS)?;
        self.add("left_click", Meaning::Click(Click::Left), ["Mouse.Left"])?;
        self.add("middle_click", Meaning::Click(Click::Middle), ["Mouse.Middle"])?;
        self.add("right_click", Meaning::Click(Click::Right), ["Mouse.Right"])?;
        for key in Key::all() {
            let Some((held, cap)) = key.stroke() else { continue };
            let mut name = name(key);
            let mut meaning = Meaning::Key(key);
            let controls = match cap {
                // The top row goes by position: a French keyboard types no digit without Shift.
                Cap::Types(top) if held == Held::Alt && !top.is_ascii_alphabetic() => {
                    keyloom::Key::from_us_letter(top).iter().map(ToString::to_string).collect()
                }
                // The host's text presses these.
                Cap::Types(_) if held == Held::Nothing => Vec::new(),
                Cap::Types(character) => vec![format!("'{character}'")],
                Cap::Named(name) => vec![name.to_owned()],
                Cap::Function(number) => vec![format!("F{number}")],
                Cap::Direction(direction) => {
                    let (word, keys) = DIRECTIONS[direction as usize];
                    if held == Held::Nothing {
                        (name, meaning) = (word.to_owned(), Meaning::Direction(direction));
                    }
                    keys.iter().copied().map(String::from).collect()
                }
                Cap::Joystick { button, double: false } => {
                    let with = |option| pressing(button, option);
                    let once = [with("tap"), with("hold")].concat();
                    self.add(&format!("{name}_once"), Meaning::Gesture(key), once)?;
                    with("")
                }
                Cap::Joystick { button, double: true } => {
                    meaning = Meaning::Gesture(key);
                    pressing(button, "double")
                }
            };
            let chords = prefixes(held, cap).iter().flat_map(|prefix| {
                controls.iter().map(move |control| format!("{prefix}{control}"))
            });
            let also = ALSO.iter().filter(|(pair, _)| key.pair() == *pair);
            let also = also.flat_map(|(_, also)| also.iter().copied().map(String::from));
            self.add(&name, meaning, chords.chain(also))?;
        }
        Ok(())
    }

    fn add(
        &mut self,
        name: &str,
        meaning: Meaning,
        bindings: impl IntoIterator<Item: AsRef<str>>,
    ) -> keyloom::Result<()> {
        let text = matches!(meaning, Meaning::Key(key) if key.to_char().is_some());
        let kind = if matches!(meaning, Meaning::Stick) { Kind::Vector } else { Kind::Button };
        let mut action = Action::new(name, kind);
        let bindings = bindings.into_iter().map(|binding| binding.as_ref().parse());
        action.bindings = bindings.collect::<Result<_, _>>()?;
        action.set("typing", &(!text).into())?;
        match meaning {
            Meaning::Shift | Meaning::Ctrl => action.set("resume", &true.into())?,
            Meaning::Direction(_) => action.set("repeat", &"300ms/60ms".into())?,
            Meaning::Key(key) => action.label = Some(key.to_string()),
            _ => {}
        }
        let id = self.map.add_action(self.contexts[usize::from(text)], action)?;
        self.meanings.insert(id, meaning);
        Ok(())
    }
}

/// Its label where that makes a name, as `ctrl_s` or `f5`, and its code where not, as `ascii_43`.
fn name(key: Key) -> String {
    let name = key.to_string().to_lowercase().replace(['+', ' '], "_");
    let plain = name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    match key.pair() {
        _ if plain && key.to_char().is_none() => name,
        (0, scan) => format!("scan_{scan}"),
        (ascii, _) => format!("ascii_{ascii}"),
    }
}

/// As in the BIOS, Alt outranks Ctrl and Ctrl outranks Shift, so one press gives one code.
const fn prefixes(held: Held, cap: Cap) -> &'static [&'static str] {
    match (held, cap) {
        (Held::Nothing, _) => &[""],
        (Held::Shift, _) => &["Shift+"],
        (Held::Ctrl, _) => &["Ctrl+", "Ctrl+Shift+"],
        // The right Alt may be AltGr, which only the text can tell.
        (Held::Alt, Cap::Types(_)) => {
            &["AltLeft+", "AltLeft+Shift+", "Ctrl+AltLeft+", "Ctrl+AltLeft+Shift+"]
        }
        (Held::Alt, _) => &["Alt+", "Alt+Shift+", "Ctrl+Alt+", "Ctrl+Alt+Shift+"],
    }
}

/// The bindings for a joystick button, counted from 1, with an option.
fn pressing(button: u8, option: &str) -> Vec<String> {
    BUTTONS[usize::from(button - 1)].map(|control| format!("{control} {option}")).into()
}
