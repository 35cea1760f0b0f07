//! Device files.

use super::{Hardware, Part, real, usual};
use keyloom::{Binding, Control, Error, Result};
use std::ops::Range;
use toml_edit::{Document, Item, TableLike, Value};

impl Hardware {
    /// Reads a device from the text of a TOML file.
    ///
    /// # Errors
    /// The first fault, with its line and column.
    pub fn from_toml(text: &str) -> Result<Hardware> {
        if text.len() > Hardware::MAX_BYTES {
            return Err(Error::new("larger than the limit of 1 MiB"));
        }
        let file = File(text);
        let document = Document::parse(text)
            .map_err(|error| file.blame(error.span(), Error::new(error.message())))?;
        let keys = ["name", "controls", "near", "shift"];
        let [name, controls, near, shift] = file.fields(document.as_table(), keys)?;

        let mut hardware = Hardware::named(name.map_or(Ok("Device"), |name| file.text(name))?);
        for entry in file.list(controls)? {
            hardware.add(file.part(entry)?).map_err(|error| file.blame(entry.span(), error))?;
        }
        let mut hardware = hardware.finished()?;
        for row in file.list(near)? {
            if !row.is_array() {
                let cause = "`near` takes rows of neighbours, as in `[[\"Q\", \"E\"]]`";
                return Err(file.blame(row.span(), Error::new(cause)));
            }
            let row = file.buttons(row, &hardware)?;
            hardware.near.push(row);
        }
        if let Some(shift) = shift {
            let listed = file.buttons(shift, &hardware)?;
            if let Some(half) = listed.iter().find(|control| control.plane().is_some()) {
                let cause = format!("`{half}` is a direction, and a shift must be a button");
                return Err(file.blame(shift.span(), Error::new(cause)));
            }
            hardware.shift = Some(listed);
        }
        Ok(hardware)
    }
}

/// The text that is being read, which errors quote.
struct File<'a>(&'a str);

impl File<'_> {
    fn blame(&self, span: Option<Range<usize>>, error: Error) -> Error {
        error.at(self.0, span.unwrap_or_default())
    }

    /// The values of a table that may have these keys and no others.
    fn fields<'t, const N: usize>(
        &self,
        table: &'t dyn TableLike,
        keys: [&str; N],
    ) -> Result<[Option<&'t Value>; N]> {
        let mut values = [None; N];
        for (key, item) in table.iter() {
            let fail = |error| Err(self.blame(table.key(key).and_then(|key| key.span()), error));
            match (keys.iter().position(|known| known.eq_ignore_ascii_case(key)), item) {
                (None, _) => return fail(Error::unknown("setting", key, keys)),
                (Some(n), _) if values[n].is_some() => {
                    return fail(Error::new(format!("`{key}` is set twice")));
                }
                (Some(n), Item::Value(value)) => values[n] = Some(value),
                _ => return fail(Error::new(format!("write this as `{key} = [...]`"))),
            }
        }
        Ok(values)
    }

    fn text<'t>(&self, value: &'t Value) -> Result<&'t str> {
        let text = value.as_str().map(str::trim);
        text.ok_or_else(|| self.blame(value.span(), Error::new("this must be text in quotes")))
    }

    /// The items of a list. One text is a list of one.
    fn list<'t>(&self, value: Option<&'t Value>) -> Result<Vec<&'t Value>> {
        match value {
            Some(Value::Array(items)) => Ok(items.iter().collect()),
            Some(Value::String(_)) | None => Ok(value.into_iter().collect()),
            Some(other) => Err(self.blame(other.span(), Error::new("this must be a list"))),
        }
    }

    fn buttons(&self, list: &Value, hardware: &Hardware) -> Result<Vec<Control>> {
        let mut buttons = Vec::new();
        for value in self.list(Some(list))? {
            let fail = |error| self.blame(value.span(), error);
            let control: Control = self.text(value)?.parse().map_err(fail)?;
            if !hardware.has(control) {
                return Err(fail(Error::new(format!("`{control}` is not among the `controls`"))));
            }
            if buttons.contains(&control) {
                return Err(fail(Error::new(format!("`{control}` is listed twice"))));
            }
            buttons.push(control);
        }
        Ok(buttons)
    }

    fn part(&self, entry: &Value) -> Result<Part> {
        let [control, roles, class, effort, finger] = match entry.as_inline_table() {
            Some(table) => self.fields(table, ["control", "roles", "class", "effort", "finger"])?,
            None => [Some(entry), None, None, None, None],
        };
        let fail = |value: &Value, cause: &str| self.blame(value.span(), Error::new(cause));
        let control = control.ok_or_else(|| fail(entry, "this needs a `control`"))?;
        let place = |error| self.blame(control.span(), error);
        let binding: Binding = self.text(control)?.parse().map_err(place)?;
        if binding != binding.source.clone().into() {
            return Err(fail(control, "a device lists controls, with no modifiers or options"));
        }

        let mut part = usual::part(real(binding.source).map_err(place)?);
        if roles.is_some() {
            let role = |value| self.text(value).map(str::to_lowercase);
            part.roles = self.list(roles)?.into_iter().map(role).collect::<Result<_>>()?;
        }
        if let Some(class) = class {
            part.system = match self.text(class)?.to_lowercase().as_str() {
                "game" | "in-game" => false,
                "system" => true,
                _ => return Err(fail(class, "`class` is `game` or `system`")),
            };
        }
        if let Some(effort) = effort {
            let number = effort.as_integer().filter(|n| (0..=Part::MAX_EFFORT).contains(n));
            part.effort = number.ok_or_else(|| fail(effort, "`effort` is from 0 to 100"))?;
        }
        part.finger = finger.map(|name| self.text(name).map(str::to_lowercase)).transpose()?;
        Ok(part)
    }
}
