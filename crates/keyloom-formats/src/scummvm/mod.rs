//! The `keymap_` entries of `scummvm.ini`.

mod ids;

use crate::builder::{Builder, plain_name};
use crate::{Import, Note};
use keyloom::map::{Action, Context, Kind};
use keyloom::profile::Profile;
use keyloom::{ActionId, Binding, Class, Error, Map, Result};
use std::collections::{BTreeMap, HashMap};
use std::{fmt, ops::Range, path::Path};

/// The section that global keymaps are read from.
const GLOBAL: &str = "keymapper";
/// The program's own settings. ScummVM reads no keymap there.
const PROGRAM: &str = "scummvm";
const GLOBAL_KEYMAPS: [&str; 3] = ["global", "gui", "sdl-graphics"];

/// The standard actions whose ids do not spell what they are.
const ROLES: [(&str, &str); 5] = [
    ("LCLK", "click"),
    ("RCLK", "secondary"),
    ("INTRCT", "use"),
    ("CLOS", "back"),
    ("OPTS", "settings"),
];

/// The text of a `scummvm.ini`. It prints as that text, with only the changed entries rewritten.
///
/// A map stands for ScummVM's keymaps: each context is named by a keymap's id, and each action by
/// an action's. `global`, `gui` and `sdl-graphics` are kept in `[keymapper]`, and the others in
/// the game's section.
///
/// ```
/// use keyloom::{Button, Class, Map};
/// use keyloom_formats::ScummVm;
///
/// let mut map = Map::new();
/// map.add::<Button>("engine-default.MENU", ["F5", "Pad.LeftShoulder"])?;
///
/// let mut ini = ScummVm::parse("[sky]\nkeymap_engine-default_MENU=F5 JOY_START\n")?;
/// let (mut profile, notes) = ini.profile(&map, Some("sky"));
/// profile.bind("engine-default.MENU", Class::Keyboard, vec!["Ctrl+'m'".parse()?]);
/// ini.store(&map, Some("sky"), &profile)?;
/// assert_eq!(ini.to_string(), "[sky]\nkeymap_engine-default_MENU=JOY_START C+m\n");
/// # Ok::<(), keyloom::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScummVm {
    text: String,
    /// By lower-case section and key, as ScummVM finds them. Of several, the last holds.
    entries: HashMap<(String, String), Vec<Entry>>,
    /// By lower-case name: where the last line of each section that is not blank ends.
    ends: HashMap<String, usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Entry {
    section: String,
    /// Without `keymap_`.
    key: String,
    number: usize,
    /// In the text, with its line ending.
    line: Range<usize>,
    value: Range<usize>,
}

fn is_global(keymap: &str) -> bool {
    GLOBAL_KEYMAPS.iter().any(|global| global.eq_ignore_ascii_case(keymap))
}

fn is_section_name(name: &str) -> bool {
    plain_name(name) == name
}

impl ScummVm {
    /// Reads a file's text.
    ///
    /// # Errors
    /// On a line that ScummVM would refuse too, or past the limit of size.
    pub fn parse(text: &str) -> Result<ScummVm> {
        let mut ini = ScummVm { text: crate::within_limit(text)?.into(), ..ScummVm::default() };
        let (mut section, mut end) = (None, 0);
        for (number, source) in (1..).zip(text.split_inclusive('\n')) {
            let start = end;
            end += source.len();
            let refuse = |cause| Err(Error::new(cause).on_line(number, source));
            let line = source.trim_start_matches('\u{feff}').trim();
            if line.contains('\r') {
                return refuse("lines end in CR alone here; save the file with LF or CRLF");
            }
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            if let Some(rest) = line.strip_prefix('[') {
                section = rest.split_once(']').map(|(name, _)| name);
                if !section.is_some_and(is_section_name) {
                    return refuse("a section is `[name]`, of letters, digits, `-` and `_`");
                }
            }
            let Some(section) = section else { return refuse("this line is in no `[section]`") };
            ini.ends.insert(section.to_ascii_lowercase(), end);
            match source.split_once('=') {
                _ if line.starts_with('[') => {}
                None => return refuse("this line has no `=`"),
                Some((key, value)) => {
                    let Some(key) = crate::strip(key.trim(), "keymap_") else { continue };
                    let to = end - value.len() + value.trim_end().len();
                    let (line, value) = (start..end, to - value.trim().len()..to);
                    let entry =
                        Entry { section: section.into(), key: key.into(), number, line, value };
                    ini.entries.entry(place(section, key)).or_default().push(entry);
                }
            }
        }
        Ok(ini)
    }

    /// Reads a file.
    ///
    /// # Errors
    /// If it cannot be read, and as for [`ScummVm::parse`]. The error names the file.
    pub fn load(path: impl AsRef<Path>) -> Result<ScummVm> {
        ScummVm::parse(&keyloom::files::read_text(&path, crate::MAX_BYTES)?)
            .map_err(|error| error.in_file(path.as_ref().display()))
    }

    /// Replaces a file with this text, all at once or not at all.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        keyloom::files::write_text(path, &self.text)
    }

    fn ids(&self, entry: &Entry) -> impl Iterator<Item = &str> {
        self.text[entry.value.clone()].split_whitespace()
    }

    fn find(&self, section: &str, key: &str) -> &[Entry] {
        self.entries.get(&place(section, key)).map_or(&[], Vec::as_slice)
    }

    /// The global entries and those of the section `game`, as a profile for `map`, with a note for
    /// each id that Keyloom has no control for.
    pub fn profile(&self, map: &Map, game: Option<&str>) -> (Profile, Vec<Note>) {
        let (mut profile, mut notes) = (Profile::new(), Vec::new());
        for (id, section, key) in keys(map, game) {
            let Some(entry) = self.find(section, &key).last() else { continue };
            let mut bindings = Vec::new();
            for hardware in self.ids(entry) {
                match binding(hardware) {
                    Ok(binding) if bindings.contains(&binding) => {}
                    Ok(binding) => bindings.push(binding),
                    Err(why) => {
                        let text = format!("{}: left out `{hardware}`: {why}", map.name(id));
                        notes.push(Note::new(Some(entry.number), 1, text));
                    }
                }
            }
            // An entry replaces the defaults of every device.
            for class in [Class::Keyboard, Class::Pad] {
                let on_class = bindings.iter().filter(|binding| binding.class() == class);
                profile.bind(map.name(id), class, on_class.cloned().collect());
            }
        }
        (profile, notes)
    }

    /// Writes a profile for `map` into the global entries and those of the section `game`, and
    /// gives a note for each binding that ScummVM has no id for.
    ///
    /// An entry that means the same is left as it is, and ids that Keyloom does not know stay. An
    /// entry that changes to the map's defaults is deleted.
    ///
    /// # Errors
    /// If `game` cannot name a section, or the text would pass the limit. Nothing changes then.
    pub fn store(&mut self, map: &Map, game: Option<&str>, profile: &Profile) -> Result<Vec<Note>> {
        if let Some(game) = game.filter(|game| !is_section_name(game)) {
            return Err(Error::new(format!("`{game}` cannot name a section")));
        }
        let ending = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let (mut edits, mut added, mut notes) = (Vec::new(), BTreeMap::new(), Vec::new());
        for (id, section, key) in keys(map, game) {
            let (name, entries) = (map.name(id), self.find(section, &key));
            let defaults = ids_of(map[id].bindings.iter(), |_| {});
            let chosen = [Class::Keyboard, Class::Pad].into_iter().flat_map(|class| {
                let bindings = profile.get(name, class).unwrap_or(&map[id].bindings);
                bindings.iter().filter(move |binding| binding.class() == class)
            });
            let wanted = ids_of(chosen, |lost| {
                if !map[id].bindings.contains(lost) {
                    notes.push(Note::new(
                        None,
                        1,
                        format!("{name}: ScummVM has no id for `{lost}`"),
                    ));
                }
            });
            let old: Vec<_> =
                entries.last().into_iter().flat_map(|entry| self.ids(entry)).collect();
            let new = merge(&old, &wanted);
            let is_default = new.len() == defaults.len() && merge(&new, &defaults) == new;
            match entries.last() {
                Some(_) if new == old => {}
                _ if is_default => {
                    edits.extend(entries.iter().map(|e| (e.line.clone(), String::new())))
                }
                Some(entry) => edits.push((entry.value.clone(), new.join(" "))),
                None => {
                    let line = format!("keymap_{key}={}{ending}", new.join(" "));
                    added.entry(section).or_insert_with(String::new).push_str(&line);
                }
            }
        }
        let mut tail = String::new();
        for (section, lines) in added {
            match self.ends.get(&section.to_ascii_lowercase()) {
                Some(&end) => edits.push((end..end, lines)),
                None => tail += &format!("{ending}[{section}]{ending}{lines}"),
            }
        }
        edits.extend((!tail.is_empty()).then_some((self.text.len()..self.text.len(), tail)));
        *self = ScummVm::parse(&edited(&self.text, edits, ending))?;
        Ok(notes)
    }
}

impl fmt::Display for ScummVm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

fn place(section: &str, key: &str) -> (String, String) {
    (section.to_ascii_lowercase(), key.to_ascii_lowercase())
}

fn binding(id: &str) -> Result<Binding> {
    ids::binding(id).ok_or_else(|| match ids::respelt(id) {
        Some(right) => Error::new(format!("letter case matters to ScummVM; write `{right}`")),
        None => Error::new("Keyloom has no such control"),
    })
}

fn ids_of<'a>(
    bindings: impl Iterator<Item = &'a Binding>,
    mut lost: impl FnMut(&Binding),
) -> Vec<String> {
    let mut id = |binding| ids::id(binding).ok_or_else(|| lost(binding)).ok();
    bindings.filter_map(&mut id).collect()
}

/// The `old` ids that are still wanted or are not known, as they were spelt, then the new ones.
fn merge<'a>(old: &[&'a str], wanted: &'a [String]) -> Vec<&'a str> {
    let usual = |id: &str| ids::id(&ids::binding(id)?);
    let mut kept = old.to_vec();
    kept.retain(|id| usual(id).is_none_or(|id| wanted.contains(&id)));
    let had: Vec<_> = kept.iter().filter_map(|id| usual(id)).collect();
    kept.extend(wanted.iter().filter(|id| !had.contains(id)).map(String::as_str));
    kept
}

/// Each button's section and key. The key is built, as ScummVM builds it, since ids can hold `_`.
fn keys<'a>(
    map: &'a Map,
    game: Option<&'a str>,
) -> impl Iterator<Item = (ActionId, &'a str, String)> {
    let own_id = |action: &'a Action| {
        // A name cannot hold the `+` of `SCL+`, so an import leaves that id in the label.
        let is_id = |label: &&str| plain_name(label) == action.name && label.ends_with('+');
        action.label.as_deref().filter(is_id).unwrap_or(&action.name)
    };
    map.actions().filter(|(_, action)| action.kind == Kind::Button).filter_map(
        move |(id, action)| {
            let keymap = map[map.context_of(id)].name.as_str();
            let section = if is_global(keymap) { GLOBAL } else { game? };
            Some((id, section, format!("{keymap}_{}", own_id(action))))
        },
    )
}

fn edited(text: &str, mut edits: Vec<(Range<usize>, String)>, ending: &str) -> String {
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut out, mut done) = (String::new(), 0);
    for (range, new) in edits {
        // Two actions can spell one key.
        let Some(between) = text.get(done..range.start) else { continue };
        out += between;
        // The file's last line may have no ending yet.
        if new.ends_with('\n') && !out.is_empty() && !out.ends_with('\n') {
            out += ending;
        }
        out += &new;
        done = range.end;
    }
    out + &text[done..]
}

/// Where a key's keymap ends and its action starts. Keymaps are named in lower case.
fn split_key(key: &str) -> (&str, &str) {
    let starts_action = |&at: &usize| !key[at + 1..].starts_with(char::is_lowercase);
    let marks = || key.match_indices('_').map(|(at, _)| at);
    marks()
        .find(starts_action)
        .or(marks().next())
        .map_or(("game", key), |at| (&key[..at], &key[at + 1..]))
}

/// A context for each keymap of each section. Those of `[keymapper]` and of the first game have
/// the keymap's own id; the others start with their section's name, and are inactive.
pub(crate) fn import(text: &str) -> Result<Import> {
    let ini = ScummVm::parse(text)?;
    let mut all: Vec<_> = ini.entries.values().filter_map(|same| same.split_last()).collect();
    all.sort_by_key(|(entry, _)| entry.number);
    let is = |entry: &Entry, section: &str| entry.section.eq_ignore_ascii_case(section);
    let game = all.iter().find(|(entry, _)| !is(entry, GLOBAL) && !is(entry, PROGRAM));
    let game = game.map(|(entry, _)| entry.section.as_str());

    let (mut out, mut contexts) = (Builder::default(), HashMap::new());
    if all.is_empty() {
        out.note(0, "the file has no `keymap_` entries, so ScummVM uses its defaults");
    }
    for (entry, earlier) in all {
        out.line = Some(entry.number);
        let (section, (keymap, action)) = (&entry.section, split_key(&entry.key));
        let context = match contexts.get(&place(section, keymap)) {
            Some(&context) => context,
            None => {
                let global = is_global(keymap);
                let read = global == is(entry, GLOBAL) && !is(entry, PROGRAM);
                let active = read && (global || game.is_some_and(|game| is(entry, game)));
                let name = if active { keymap.into() } else { format!("{section}-{keymap}") };
                if !read {
                    let why =
                        format!("ScummVM does not read the keymap `{keymap}` from [{section}]");
                    out.note(0, format!("{why}, so its context `{name}` is inactive"));
                }
                let mut context = Context::new(&name);
                // ScummVM offers input to the game or its own dialogs before the global keymaps.
                context.priority =
                    if global && !keymap.eq_ignore_ascii_case("gui") { -1 } else { 0 };
                context.active = active;
                let context = out.context(context)?;
                contexts.insert(place(section, keymap), context);
                context
            }
        };
        let mut draft = out.draft(context, action, Kind::Button);
        draft.take_role(action, &ROLES);
        draft.action.group = action.starts_with("VMOUSE").then(|| "pointer".into());
        for id in ini.ids(entry) {
            out.bind(&mut draft, format!("`{id}`"), 1, binding(id).map(|binding| vec![binding]));
        }
        for old in earlier {
            out.line = Some(old.number);
            let why = Error::new(format!("line {} sets it again", entry.number));
            let what = format!("`{}`", &text[old.value.clone()]);
            out.bind(&mut draft, what, ini.ids(old).count(), Err(why));
        }
        out.add(draft)?;
    }
    out.finish()
}
