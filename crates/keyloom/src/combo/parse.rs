//! The combo language's one parser.

use super::heading::{NEUTRAL, absolute, relative, with_diagonals};
use super::{DOWN, Step};
use crate::binding::Trigger;
use crate::map::{Action, Kind};
use crate::{ActionId, ContextId, Error, Map, Result, Time};
use alloc::{format, string::String, vec::Vec};

const GAP: Time = Time::from_millis(250);

/// The most presses and directions in one combo.
const MAX_STEPS: usize = 256;

const OPTIONS: [&str; 4] = ["hold", "taps", "within", "gap"];

/// Words for directions and runs of them: keypad digits, and whether they follow the character.
const WORDS: &[(&str, &str, bool)] = &[
    ("neutral", "5", true),
    ("up", "8", true),
    ("down", "2", true),
    ("forward", "6", true),
    ("back", "4", true),
    ("up-forward", "9", true),
    ("up-back", "7", true),
    ("down-forward", "3", true),
    ("down-back", "1", true),
    ("right", "6", false),
    ("left", "4", false),
    ("up-right", "9", false),
    ("up-left", "7", false),
    ("down-right", "3", false),
    ("down-left", "1", false),
    ("qcf", "236", true),
    ("qcb", "214", true),
    ("hcf", "41236", true),
    ("hcb", "63214", true),
    ("dp", "623", true),
    ("rdp", "421", true),
    ("dash", "656", true),
    ("backdash", "454", true),
];

/// Checks an action's combo settings against the map in which it replaces `old`, or is new.
pub(crate) fn check(
    map: &Map,
    context: ContextId,
    action: &Action,
    old: Option<&Action>,
) -> Result<()> {
    let refuse = |key: &str, cause: &str| Err(Error::about(key, format!("`{key}` {cause}")));
    match action.combo {
        None if action.gap.is_some() => return refuse("gap", "is for an action with a `combo`"),
        None if action.strict => return refuse("strict", "is for an action with a `combo`"),
        None => return Ok(()),
        Some(_) if action.kind != Kind::Button => return refuse("combo", "is for a button"),
        Some(_) => steps(map, context, action)?,
    };
    if old.is_some_and(|old| old.combo.is_some()) {
        return Ok(());
    }
    let others = map.actions().filter(|(_, other)| other.combo.is_some());
    Map::check_combos(others.clone().count() + 1)?;
    // No combo can name an action that is new.
    if old.is_none() {
        return Ok(());
    }
    let is_this = |step: &str| {
        let name = step.split_whitespace().next().unwrap_or_default();
        // Only a likely name is worth a look-up.
        name.rsplit('.').next().is_some_and(|bare| bare.eq_ignore_ascii_case(&action.name))
            && map.find_from(context, name).is_ok_and(|id| map[id].name == action.name)
    };
    for (id, other) in others.filter(|&(id, _)| map.context_of(id) == context) {
        if other.combo.iter().any(|combo| combo.split(',').any(is_this)) {
            let cause = format!("is a step of `{}`, so it cannot be a combo too", map.name(id));
            return refuse(&action.name, &cause);
        }
    }
    Ok(())
}

/// The steps of an action's combo, of which there is at least one.
pub(super) fn steps(map: &Map, context: ContextId, action: &Action) -> Result<Vec<Step>> {
    let text = action.combo.as_deref().unwrap_or_default().trim_end();
    let mut steps: Vec<Step> = Vec::new();
    for part in text.strip_suffix(',').unwrap_or(text).split(',') {
        let part = part.split('=').map(str::trim).collect::<Vec<_>>().join("=");
        let mut words = part.split_whitespace();
        let name = words.next().ok_or_else(|| {
            Error::about("combo", "a step is missing: a combo reads like `right, right, attack`")
        })?;
        let mut run = Run::new(name, step_action(map, context, action, name)?, map);
        words.try_for_each(|word| run.read(word))?;
        run.add_to(&mut steps, action)?;
    }
    // A player who is already crouching need not stand up to begin a quarter circle.
    if let [first, _, ..] = &mut steps[..]
        && first.wants != DOWN
    {
        first.hold.get_or_insert(Time::ZERO);
    }
    Ok(steps)
}

fn step_action(map: &Map, context: ContextId, combo: &Action, name: &str) -> Result<ActionId> {
    let id = map.find_from(context, name)?;
    let cause = match &map[id] {
        _ if map.context_of(id) != context => "is in another context than the combo",
        step if step.combo.is_some() || step.name == combo.name => {
            "is a combo, so it cannot be a step: write out its steps"
        }
        Action { kind: Kind::Axis | Kind::Motion, .. } => "is not a button or a vector",
        _ => return Ok(id),
    };
    Err(Error::about(name, format!("`{name}` {cause}")))
}

/// What stands between two commas.
struct Run<'a> {
    name: &'a str,
    action: ActionId,
    vector: bool,
    directions: Vec<u32>,
    taps: Option<usize>,
    hold: Option<Time>,
    within: Option<Time>,
    gap: Option<Time>,
}

impl<'a> Run<'a> {
    fn new(name: &'a str, action: ActionId, map: &Map) -> Run<'a> {
        let (vector, directions) = (map[action].kind == Kind::Vector, Vec::new());
        Run { name, action, vector, directions, taps: None, hold: None, within: None, gap: None }
    }

    fn read(&mut self, word: &str) -> Result<()> {
        let (key, value) = word.split_once('=').map_or((word, None), |(k, v)| (k, Some(v)));
        let refuse = |cause: &str| Error::about(key, format!("`{key}` {cause}"));
        let time = || value.ok_or_else(|| refuse("needs a time, as in `=200ms`"))?.parse::<Time>();
        let twice = match key.to_ascii_lowercase().as_str() {
            "hold" if value.is_none() => self.hold.replace(Trigger::Hold(None).time()).is_some(),
            "hold" | "within" if time()? == Time::ZERO => return Err(refuse("must be above 0")),
            "hold" => self.hold.replace(time()?).is_some(),
            "within" => self.within.replace(time()?).is_some(),
            "gap" => self.gap.replace(time()?).is_some(),
            "taps" if self.vector => return Err(refuse("is for a button; a vector has `dash`")),
            "taps" => match value.map(str::parse) {
                Some(Ok(taps @ 1..=MAX_STEPS)) => self.taps.replace(taps).is_some(),
                _ => return Err(refuse(&format!("needs a count from 1 to {MAX_STEPS}"))),
            },
            _ if self.vector && value.is_none() => return self.read_directions(word),
            _ => {
                let error = Error::unknown("step option", key, OPTIONS);
                let hint = if value.is_none() { " (commas go between steps)" } else { "" };
                return Err(Error::about(key, String::from(error.message()) + hint));
            }
        };
        if twice { Err(refuse("is given twice")) } else { Ok(()) }
    }

    fn read_directions(&mut self, word: &str) -> Result<()> {
        let lower = word.to_ascii_lowercase();
        let bare = lower.strip_prefix("any-");
        let (digits, follows) = match WORDS.iter().find(|w| w.0 == bare.unwrap_or(&lower)) {
            Some(&(_, digits, follows)) => (digits, follows),
            None if word.bytes().all(|byte| matches!(byte, b'1'..=b'9')) => (word, true),
            None => return Err(Error::unknown("direction", word, WORDS.iter().map(|w| w.0))),
        };
        if bare.is_some() && !["2", "4", "6", "8"].contains(&digits) {
            let cause = "`any-` goes before up, down, forward, back, left or right";
            return Err(Error::about(word, cause));
        }
        let bit = if follows { relative } else { absolute };
        let wants = digits.bytes().map(|digit| bit(u32::from(digit - b'0')));
        self.directions.extend(wants.map(|w| if bare.is_some() { with_diagonals(w) } else { w }));
        Ok(())
    }

    fn add_to(self, steps: &mut Vec<Step>, combo: &Action) -> Result<()> {
        let refuse = |word: &str, cause: &str| Err(Error::about(word, format!("`{word}` {cause}")));
        let Run { name, action, vector, hold, within, .. } = self;
        let wants =
            if vector { self.directions } else { alloc::vec![DOWN; self.taps.unwrap_or(1)] };
        match wants[..] {
            [] => return refuse(name, &format!("needs a direction, as in `{name} down`")),
            [_] if within.is_some() => {
                return refuse("within", "is for several taps or directions");
            }
            [_, _, ..] if hold.is_some() => return refuse("hold", "is for one press or direction"),
            [first, ..] if steps.is_empty() && first == relative(NEUTRAL) => {
                return refuse(name, "cannot begin a combo with neutral, which is no input");
            }
            _ if steps.len() + wants.len() > MAX_STEPS => {
                let cause = format!("takes the combo past {MAX_STEPS} presses and directions");
                return refuse(name, &cause);
            }
            _ => {}
        }
        let gap = self.gap.or(combo.gap).unwrap_or(GAP);
        let charged = steps.last().is_some_and(|last| last.action == action && last.hold.is_some());
        for (n, mut wants) in wants.into_iter().enumerate() {
            // Players charge while they crouch, and let go in a hurry.
            if n == 0 && (charged || hold.is_some()) && !combo.strict {
                wants = with_diagonals(wants);
            }
            let within = within.filter(|_| n > 0);
            // Mashing is judged by its total time alone.
            let gap = within.filter(|_| !vector).unwrap_or(gap);
            steps.push(Step { action, wants, gap, hold, within });
        }
        Ok(())
    }
}
