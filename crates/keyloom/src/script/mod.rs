//! Input as text: scripts for tests, and recordings.

mod parse;
mod print;
mod replay;
mod report;

pub use replay::Replay;

use crate::map::{Assists, Options};
use crate::{ActionId, Binding, ContextId, Device, Error, Event, Map, Result, Time};
use alloc::{boxed::Box, format, string::String, vec::Vec};

/// How a recording's first line starts. The format's number follows.
pub(crate) const HEADER: &str = "# Keyloom recording, format ";
pub(crate) const FORMAT: u32 = 1;

/// Timed device events and commands for one map: a test that someone wrote, or a recording.
///
/// ```
/// use keyloom::script::Script;
/// use keyloom::{Button, Map};
///
/// let mut map = Map::new();
/// map.add::<Button>("game.jump", ["Space"])?;
/// let script = Script::parse("0 down Space\n40 up Space", &map)?;
/// assert_eq!(script.report(&map).to_string(), "0 game.jump start\n40 game.jump end\n");
/// # Ok::<(), keyloom::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    lines: Vec<(Time, Command)>,
    cut: Option<Error>,
}

/// One line of a script, after its time.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command {
    Event(Event),
    /// A control that was down before now, so that it starts nothing.
    Held(Event),
    /// A toggle that was on before now, and the place and device of the binding that did it.
    Toggled(ActionId, Option<(usize, Device)>),
    Active(ContextId, bool),
    Typing(bool),
    Suspend(bool),
    Withhold,
    Inject(ActionId, Time),
    /// The game slept for this long, so repeats are skipped.
    Stall(Time),
    Face(ActionId, crate::Facing),
    /// How fast the game's clock runs.
    Speed(f32),
    Bind(ActionId, Vec<Binding>),
    Options(ActionId, Box<Options>),
    Assists(Assists),
    Read(String, ActionId),
    Wait,
}

impl Script {
    /// The size of the largest script that is read: some ten million lines.
    pub const MAX_BYTES: usize = 256 << 20;

    /// Reads a script whose names are those of `map`.
    ///
    /// # Errors
    /// The first fault, with its line and column.
    pub fn parse(text: &str, map: &Map) -> Result<Script> {
        if text.len() > Script::MAX_BYTES {
            return Err(Error::new(format!(
                "larger than the limit of {} MiB",
                Script::MAX_BYTES >> 20
            )));
        }
        let mut text = text.trim_start_matches('\u{feff}');
        let mut script = Script { lines: Vec::new(), cut: None };
        if let Some((first, _)) = text.split_once('\n')
            && let Some(format) = first.strip_prefix(HEADER)
        {
            if format.trim().parse() != Ok(FORMAT) {
                let cause = format!("this release replays recordings of format {FORMAT}");
                return Err(Error::about(format.trim(), cause).on_line(1, first));
            }
            // Part of a line may be a whole other line: `down Digit1` starts with `down D`.
            let (whole, last) = text.rsplit_once('\n').unwrap_or_default();
            if !last.trim().is_empty() {
                let cause = "the recording was cut off in this line, which is left out";
                script.cut = Some(Error::new(cause).on_line(whole.split('\n').count() + 1, last));
            }
            text = whole;
        }
        for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
            let parsed = parse::line(line, script.duration(), map);
            script.lines.extend(parsed.map_err(|error| error.on_line(number, line))?);
        }
        Ok(script)
    }

    /// Reads a script from a file.
    ///
    /// # Errors
    /// The first fault, with its file, line and column.
    #[cfg(feature = "files")]
    pub fn load(path: impl AsRef<std::path::Path>, map: &Map) -> Result<Script> {
        let name = |error: Error| error.in_file(path.as_ref().display());
        let mut script = Script::parse(&crate::files::read_text(&path, Script::MAX_BYTES)?, map)
            .map_err(name)?;
        script.cut = script.cut.map(name);
        Ok(script)
    }

    /// The time of its last line.
    pub fn duration(&self) -> Time {
        self.lines.last().map_or(Time::ZERO, |&(time, _)| time)
    }

    /// A warning if it is a recording that ends in the middle of a line, as after a crash.
    pub fn cut_off(&self) -> Option<&Error> {
        self.cut.as_ref()
    }
}
