//! Text for players, in their language.

use egui::{Context, Id};
use keyloom::prompt::Prompt;
use std::sync::Arc;

type Translate = dyn Fn(&str) -> Option<String> + Send + Sync;

/// Translates all that the views in this egui context show to players. Call it again to change
/// the language.
///
/// `translate` gets each of the [`PHRASES`], the titles of the game's contexts, groups and actions,
/// and the names of controls and devices. Where it gives `None`, the English stays. A translation
/// may move or drop a `{name}`.
///
/// ```
/// # let egui = egui::Context::default();
/// keyloom_egui::set_translator(&egui, |english| match english {
///     "Controls" => Some("Commandes".into()),
///     "Shared with {actions}" => Some("Partagé avec {actions}".into()),
///     _ => None,
/// });
/// ```
pub fn set_translator(
    egui: &Context,
    translate: impl Fn(&str) -> Option<String> + Send + Sync + 'static,
) {
    egui.data_mut(|data| data.insert_temp(Id::NULL, Words(Some(Arc::new(translate)))));
}

macro_rules! phrases {
    ($($name:ident = $english:literal,)*) => {
        $(pub const $name: &str = $english;)*

        /// The views' own text, for a game to put in its translation files.
        pub const PHRASES: &[&str] = &[$($name),*];
    };
}

phrases! {
    CONTROLS = "Controls",
    CONTROLS_OF = "Controls: player {number}",
    THIS_GAME = "This game",
    ALL_GAMES = "All games",
    ASSISTS = "Assists",
    SEARCH = "Search",
    KEYBOARD = "Keyboard and mouse",
    PAD = "Pad",
    NOTHING = "Nothing here.",
    GLOBAL_HELP = "These apply to every game, unless you change them under This game.",
    OVERRIDDEN = "Changed under This game",
    BINDING = "{action}: {control}",
    ADD_TO = "Add to {action}: {device}",
    OPTIONS_OF = "Options for {action}",
    ALSO = "Shared with {actions}",
    ALSO_PLAYER = "Shared with player {number}",
    ADD = "Add",
    CHANGE = "Change",
    CHANGE_THIS = "Change {control}",
    REMOVE = "Remove",
    REMOVE_THIS = "Remove {control}",
    ANOTHER = "Add another",
    ONE_DIRECTION = "One direction",
    UP = "Up",
    LEFT = "Left",
    DOWN = "Down",
    RIGHT = "Right",
    OPTIONS = "Options",
    TOGGLE = "Toggle",
    TOGGLE_HELP = "One press starts it, and the next ends it",
    TURBO = "Turbo",
    TURBO_HELP = "Holding it presses it over and over",
    SENSITIVITY = "Sensitivity",
    INVERT_X = "Swap left and right",
    INVERT_Y = "Swap up and down",
    DEAD_ZONE = "Dead zone",
    TRY_STICK = "Try the stick",
    TRY_STICK_HELP = "While this is on, moving it changes nothing here",
    STICK_AT = "The stick is at {x}, {y}",
    STICKY = "Sticky modifiers",
    STICKY_HELP = "Shift, Ctrl and their like stay on for the next press",
    TREMOR = "Tremor filter",
    TREMOR_HELP = "Ignores a second press that comes this soon",
    TIMING = "Timing",
    TIMING_HELP = "Stretches every hold, double tap and combo",
    RUMBLE = "Rumble",
    MILLISECONDS = "{number} ms",
    PERCENT = "{number}%",
    UNDO = "Undo",
    RESET = "Reset",
    RESET_ALL = "Reset all",
    APPLY = "Apply",
    DISCARD = "Discard",
    CLOSE = "Close",
    BACK = "Back",
    CANCEL = "Cancel",
    CHOOSE = "Choose",
    PRESS_KEY = "Press a key or a mouse button.",
    PRESS_PAD = "Press a button, or move a stick.",
    PRESS_FOR = "Press the control for: {direction}",
    IN_USE = "{control} is in use",
    USED_BY = "It is bound to {actions}.",
    SWAP = "Swap",
    REPLACE = "Replace",
    SHARE = "Keep both",
    REFUSED = "Nothing was changed: {reason}",
    NOT_SAVED = "Your controls could not be saved: {reason}",
    UNSAVED = "Apply your changes?",
    KEEP_EDITING = "Keep editing",
    FIT = "Fit to this device",
    FIT_BUTTON = "Fit",
    FIT_TO = "Fit to {device}",
    FIT_HELP = "Actions are given this device's controls. Bindings to controls that it lacks stay.",
    FIT_MENU = "In the pop-up menu: {actions}.",
    FIT_UNPLACED = "These would have no control on it: {actions}.",
    FIT_ANYWAY = "Fit anyway",
    FIT_STRANDS = "It cannot be used, since the game needs: {actions}.",
    AND_MORE = "{actions} and {number} more",
    MORE_ACTIONS = "More actions",
    HOLD = "Hold",
    DOUBLE_TAP = "Double-tap",
    RELEASE = "Release",
    SHIFT = "Shift",
    SPACE = "Space",
    BACKSPACE = "Backspace",
    ENTER = "Enter",
}

/// The game's translator, if it has set one.
#[derive(Clone, Default)]
pub struct Words(Option<Arc<Translate>>);

impl Words {
    pub fn of(egui: &Context) -> Words {
        egui.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }

    pub fn get(&self, english: &str) -> String {
        self.0.as_ref().and_then(|translate| translate(english)).unwrap_or_else(|| english.into())
    }

    /// A phrase with its `{name}`s filled in. Braces in what is put in stay as they are.
    pub fn fill(&self, english: &str, values: &[(&str, &str)]) -> String {
        let phrase = self.get(english);
        let mut parts = phrase.split('{');
        let mut text = String::from(parts.next().unwrap_or_default());
        for part in parts {
            let known = part.split_once('}').and_then(|(name, rest)| {
                Some([values.iter().find(|value| value.0 == name)?.1, rest])
            });
            text.extend(known.unwrap_or(["{", part]));
        }
        text
    }

    pub fn prompt(&self, prompt: &Prompt) -> String {
        prompt.translated(|english| self.get(english))
    }
}
