//! What the words in an action's name say about it, for maps that give no hints.

use keyloom::Dir;

/// A role that many games have.
pub(super) struct Known {
    pub role: &'static str,
    words: &'static str,
    /// How much it tends to matter, from 0 to 5. An action with no known role has 2.
    pub rank: i64,
    pub quick: bool,
    pub held: bool,
    pub system: bool,
}

const fn known(role: &'static str, rank: i64, manner: u8, words: &'static str) -> Known {
    let (quick, held) = (manner & QUICK != 0, manner & HELD != 0);
    Known { role, words, rank, quick, held, system: manner & SYSTEM != 0 }
}

const QUICK: u8 = 1;
const HELD: u8 = 2;
const SYSTEM: u8 = 4;

const KNOWN: &[Known] = &[
    known("move", 5, 0, "movement walk steer drive strafe locomotion horizontal vertical"),
    known("navigate", 4, 0, "navigation nav"),
    known("look", 4, 0, "camera turn view"),
    known("point", 3, 0, "pointer cursor"),
    known("scroll", 1, 0, "scrollwheel"),
    known("jump", 5, QUICK | HELD, "hop flap"),
    known("fire", 5, QUICK | HELD, "shoot attack primary action punch kick melee hit"),
    known("dodge", 4, QUICK, "dash roll parry evade"),
    known("aim", 3, HELD, "block guard"),
    known("boost", 4, HELD, "accelerate throttle thrust gas"),
    known("brake", 4, QUICK | HELD, "handbrake drift"),
    known("sprint", 3, HELD, "run"),
    known("crouch", 3, HELD, "duck sneak descend"),
    known("use", 4, 0, "interact activate talk pickup pick grab"),
    known("accept", 4, 0, "confirm submit ok select"),
    known("cancel", 4, 0, "back close resume leave dismiss"),
    known("click", 3, 0, ""),
    known("reload", 3, 0, ""),
    known("zoom", 2, 0, ""),
    known("next", 2, 0, ""),
    known("previous", 2, 0, "prev"),
    known("examine", 2, 0, "inspect"),
    known("drop", 2, 0, ""),
    known("inventory", 2, 0, "items bag"),
    known("map", 2, 0, "journal stats briefing scoreboard"),
    known("pause", 5, SYSTEM, "menu start exit"),
    known("save", 1, SYSTEM, "quicksave"),
    known("load", 1, SYSTEM, "quickload restore"),
    known("help", 0, SYSTEM, ""),
    known("fullscreen", 0, SYSTEM, ""),
    known("screenshot", 0, SYSTEM, ""),
    known("settings", 1, SYSTEM, "options preferences volume mute splitscreen"),
    known("quit", 0, SYSTEM, "restart reset debug console cheat"),
];

/// Words that say nothing of what an action does.
const FILLER: &str = "toggle open show do ui game player input button key axis up weapon item \
                      quick p x y";

/// Words beside a direction that make it a way to go, as `pan` does and `volume` does not.
const GOING: &str = "move walk go run steer strafe turn look camera pan ui nav navigate menu \
                     cursor dpad arrow paddle player p left right";

fn among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

/// The lower-case words and numbers of a name, however it joins them.
pub(super) fn split(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut last = ' ';
    for c in name.chars() {
        if c.is_uppercase() && last.is_lowercase() || c.is_numeric() != last.is_numeric() {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphanumeric() { c.to_ascii_lowercase() } else { ' ' });
        last = c;
    }
    spaced.split_whitespace().map(String::from).collect()
}

fn is_number(word: &str) -> bool {
    word.starts_with(char::is_numeric)
}

/// The role that these words name. `select_all` is not `select`, but `debug_draw` is `debug`.
pub(super) fn role(words: &[String]) -> Option<&'static Known> {
    let find = |word: &String| KNOWN.iter().find(|k| k.role == word || among(word, k.words));
    let mut telling = words.iter().filter(|word| !is_number(word) && !among(word, FILLER));
    if telling.clone().all(|word| find(word).is_some()) {
        return telling.next().and_then(find);
    }
    telling.filter_map(find).find(|known| known.system && known.rank < 2)
}

/// The player that the words name, as in `jump_p2`.
pub(super) fn player(words: &[String]) -> Option<i64> {
    let [_, number] = words.array_windows().find(|[word, _]| among(word, "p player"))?;
    number.parse().ok()
}

/// The line along which two actions are opposites.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Line {
    /// Left and right.
    Across,
    /// Backward and forward.
    Ahead,
    /// Down and up.
    Upright,
    /// Less and more, which has no direction of its own.
    Amount,
}

/// One end of a line, and the rest of the name that has it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sense {
    pub stem: Vec<String>,
    pub line: Line,
    pub positive: bool,
}

const ENDS: [(Line, [&str; 2]); 4] = [
    (Line::Across, ["left west", "right east"]),
    (Line::Ahead, ["back backward backwards", "forward forwards"]),
    (Line::Upright, ["down south", "up north"]),
    (
        Line::Amount,
        [
            "previous prev less minus decrease decrement out slower lower undo first",
            "next more plus increase increment in faster raise redo last",
        ],
    ),
];

/// The last word that has an opposite, as `up` in `left_paddle_up`.
pub(super) fn sense(words: &[String]) -> Option<Sense> {
    words.iter().enumerate().rev().find_map(|(at, word)| {
        let (line, ends) = ENDS.iter().find(|(_, ends)| ends.iter().any(|end| among(word, end)))?;
        let stem = [&words[..at], &words[at + 1..]].concat();
        Some(Sense { stem, line: *line, positive: among(word, ends[1]) })
    })
}

impl Sense {
    pub fn towards(dir: Dir) -> Sense {
        let line = if matches!(dir, Dir::Up | Dir::Down) { Line::Upright } else { Line::Across };
        Sense { stem: Vec::new(), line, positive: matches!(dir, Dir::Up | Dir::Right) }
    }

    /// The direction, if it is one in which something is steered.
    pub fn going(&self) -> Option<Dir> {
        let steered = self.stem.iter().all(|word| is_number(word) || among(word, GOING));
        steered.then_some(match (self.line, self.positive) {
            (Line::Amount, _) => return None,
            (Line::Across, true) => Dir::Right,
            (Line::Across, false) => Dir::Left,
            (_, true) => Dir::Up,
            (_, false) => Dir::Down,
        })
    }

    /// What is steered.
    pub fn role(&self) -> &'static str {
        let any = |list| self.stem.iter().any(|word| among(word, list));
        match () {
            () if any("ui nav navigate menu") => "navigate",
            () if any("look camera pan") => "look",
            () if any("cursor") => "point",
            () => "move",
        }
    }
}

/// The line that an axis's name puts it on.
pub(super) fn line(words: &[String]) -> Option<Line> {
    words.iter().find_map(|word| match word.as_str() {
        "x" | "horizontal" | "steer" | "turn" | "strafe" | "yaw" | "move" | "walk" => {
            (!words.iter().any(|word| among(word, "y vertical"))).then_some(Line::Across)
        }
        "y" | "vertical" | "pitch" => Some(Line::Upright),
        _ => None,
    })
}
