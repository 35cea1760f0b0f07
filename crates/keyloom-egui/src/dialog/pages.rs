//! The dialog's pages, as rows. The list makes only those that are asked for, so its length costs
//! nothing.

use super::Session;
use super::commands::{Command, Setting};
use super::row::{Cell, Column, Look, Row, Slider};
use super::stick;
use crate::words as say;
use egui::Rangef;
use keyloom::binding::Source;
use keyloom::map::{Kind, Slot};
use keyloom::profile::Layer;
use keyloom::rebind::Place;
use keyloom::{ActionId, Binding, Class, Dir};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Page {
    List,
    Assists,
    Action(ActionId),
    Fit,
}

/// A row of the list, by the place of its action in [`keyloom::Rebinder::rows`].
#[derive(Clone, Copy)]
pub enum Entry {
    /// Of the context and group that start there.
    Heading(usize),
    Action(usize),
}

pub const CLASSES: [(Class, Column, &str); 2] =
    [(Class::Keyboard, Column::Keyboard, say::KEYBOARD), (Class::Pad, Column::Pad, say::PAD)];

pub fn direction(dir: Dir) -> &'static str {
    match dir {
        Dir::Up => say::UP,
        Dir::Left => say::LEFT,
        Dir::Down => say::DOWN,
        Dir::Right => say::RIGHT,
    }
}

impl Session {
    pub(super) fn list_entries(&mut self) {
        let rows = self.rebinder.rows();
        let found =
            |&n: &usize| self.rebinder.matches(&rows[n], &self.search, |it| self.words.get(it));
        let mut last = None;
        let entries = (0..rows.len()).filter(found).flat_map(|n| {
            let section = (rows[n].context, &rows[n].group);
            let starts = last.replace(section) != Some(section);
            starts.then_some(Entry::Heading(n)).into_iter().chain([Entry::Action(n)])
        });
        self.entries = entries.collect();
    }

    pub(super) fn row_count(&self) -> usize {
        if self.page == Page::List { self.entries.len() } else { self.rows(0..usize::MAX).len() }
    }

    pub(super) fn rows(&self, range: Range<usize>) -> Vec<Row> {
        let all = match self.page {
            Page::List => {
                let entries = self.entries.iter().skip(range.start).take(range.len());
                return entries.map(|&entry| self.list_row(entry)).collect();
            }
            Page::Assists => self.assists(),
            Page::Action(action) => self.action_page(action),
            Page::Fit => self.fit_page(),
        };
        all.into_iter().skip(range.start).take(range.len()).collect()
    }

    /// A game with no roles has nothing in common with others, and so no tab for that.
    pub(super) fn tabs(&self) -> Vec<(&'static str, Page, Layer)> {
        TABS.into_iter().filter(|&(.., layer)| layer != Layer::Global || self.has_roles).collect()
    }

    pub(super) fn header(&self) -> Row {
        if matches!(self.page, Page::Action(_) | Page::Fit) {
            return Row::of(vec![self.button(Column::Start, say::BACK, Command::Back)]);
        }
        let tab = |(text, page, layer)| {
            let look = Look::Tab((self.page, self.rebinder.layer()) == (page, layer));
            Cell { look, ..self.button(Column::Start, text, Command::Tab(page, layer)) }
        };
        let mut cells = Vec::from_iter(self.tabs().into_iter().map(tab));
        if self.page == Page::List {
            cells.push(Cell {
                look: Look::Search,
                ..self.button(Column::End, say::SEARCH, Command::Search)
            });
        }
        Row::of(cells)
    }

    pub(super) fn footer(&self) -> Row {
        let dirty = self.rebinder.is_dirty();
        let reset = match self.page {
            Page::Action(action) => self
                .button(Column::Start, say::RESET, Command::Reset(action))
                .enabled(self.rebinder.is_changed(action)),
            page => self
                .button(Column::Start, say::RESET_ALL, Command::ResetAll)
                .enabled(page == Page::List),
        };
        let fit = if self.has_popup { Command::Fit(0) } else { Command::Open(Page::Fit) };
        let mut cells = vec![
            self.button(Column::Start, say::UNDO, Command::Undo).enabled(self.rebinder.can_undo()),
            reset,
            self.button(Column::Start, say::FIT, fit).enabled(self.page != Page::Fit),
            self.button(
                Column::End,
                if dirty { say::DISCARD } else { say::CLOSE },
                Command::Discard,
            ),
            Cell { look: Look::Primary, ..self.button(Column::End, say::APPLY, Command::Apply) }
                .enabled(dirty || self.unsaved),
        ];
        if self.devices.is_empty() {
            cells.remove(2);
        }
        Row::of(cells)
    }

    pub(super) fn button(&self, column: Column, text: &str, command: Command) -> Cell {
        Cell::new(column, Look::Button, self.words.get(text), command)
    }

    pub(super) fn title(&self, action: ActionId) -> String {
        self.words.get(&self.rebinder.map()[action].title())
    }

    pub(super) fn text_of(&self, binding: &Binding) -> String {
        self.words.prompt(&self.rebinder.layout().prompt(binding))
    }

    /// The first few titles, each once.
    pub(super) fn titles(&self, actions: impl Iterator<Item = ActionId>) -> String {
        const MOST: usize = 8;
        let actions: std::collections::BTreeSet<ActionId> = actions.collect();
        let titles: Vec<String> = actions.iter().take(MOST).map(|&id| self.title(id)).collect();
        match actions.len() - titles.len() {
            0 => titles.join(", "),
            more => self.words.fill(
                say::AND_MORE,
                &[("actions", &titles.join(", ")), ("number", &more.to_string())],
            ),
        }
    }

    /// Adds what these bindings conflict with to a row.
    fn with_conflicts(&self, row: Row, slots: &[Slot]) -> Row {
        let others = slots.iter().flat_map(|&slot| self.rebinder.conflicts(slot));
        let actions = self.titles(others.map(|it| it.other.action));
        let note = match slots.iter().find_map(|&slot| self.rebinder.shared_with(slot)) {
            Some(seat) => self.words.fill(say::ALSO_PLAYER, &[("number", &(seat + 1).to_string())]),
            None if actions.is_empty() => return row,
            None => self.words.fill(say::ALSO, &[("actions", &actions)]),
        };
        Row { note, warns: true, ..row }
    }

    fn list_row(&self, entry: Entry) -> Row {
        let (Entry::Heading(n) | Entry::Action(n)) = entry;
        let keyloom::rebind::Row { action, context, ref group, .. } = self.rebinder.rows()[n];
        if let Entry::Heading(_) = entry {
            let context = self.words.get(&self.rebinder.map()[context].title());
            let group = group.as_ref().map(|group| format!(" · {}", self.words.get(group)));
            return Row::new(context + &group.unwrap_or_default(), Vec::new());
        }
        let (title, mut cells, mut slots) = (self.title(action), Vec::new(), Vec::new());
        for (class, column, device) in CLASSES {
            for (slot, binding) in self.rebinder.bindings(action, class) {
                let clashes = !self.rebinder.conflicts(slot).is_empty()
                    || self.rebinder.shared_with(slot).is_some();
                let (look, text) =
                    (Look::Binding { round: class == Class::Pad, clashes }, self.text_of(binding));
                let name = self.words.fill(say::BINDING, &[("action", &title), ("control", &text)]);
                cells.push(
                    Cell::new(column, look, text, Command::Listen(Place::Binding(slot)))
                        .named(name),
                );
                slots.push(slot);
            }
            let add = Cell::new(
                column,
                Look::Quiet,
                "+".into(),
                Command::Listen(Place::New(action, class)),
            );
            cells.push(add.named(self.add_name(action, device)));
        }
        let options =
            Cell::new(Column::End, Look::Quiet, "•••".into(), Command::Open(Page::Action(action)));
        cells.push(options.named(self.words.fill(say::OPTIONS_OF, &[("action", &title)])));
        let mut row = Row { changed: self.rebinder.is_changed(action), ..Row::new(title, cells) };
        if CLASSES.iter().any(|&(class, ..)| self.rebinder.is_overridden(action, class)) {
            row = row.noted(self.words.get(say::OVERRIDDEN));
        }
        self.with_conflicts(row, &slots)
    }

    fn add_name(&self, action: ActionId, device: &str) -> String {
        self.words.fill(
            say::ADD_TO,
            &[("action", &self.title(action)), ("device", &self.words.get(device))],
        )
    }

    fn action_page(&self, id: ActionId) -> Vec<Row> {
        let (action, mut rows) = (&self.rebinder.map()[id], Vec::new());
        for (class, _, device) in CLASSES {
            rows.push(Row::new(self.words.get(device), Vec::new()));
            for (slot, binding) in self.rebinder.bindings(id, class) {
                rows.extend(self.binding_rows(slot, binding));
            }
            let add = self.button(Column::End, say::ADD, Command::Listen(Place::New(id, class)));
            rows.push(Row::new(
                self.words.get(say::ANOTHER),
                vec![add.named(self.add_name(id, device))],
            ));
            if action.kind != Kind::Button {
                rows.extend(self.tuning(id, class));
            }
        }
        if action.kind == Kind::Button {
            let options = action.options;
            rows.extend([
                Row::new(self.words.get(say::OPTIONS), Vec::new()),
                self.switch(say::TOGGLE, Setting(Some(id), "toggle"), options.toggle)
                    .noted(self.words.get(say::TOGGLE_HELP)),
                self.switch(say::TURBO, Setting(Some(id), "turbo"), options.turbo.is_some())
                    .noted(self.words.get(say::TURBO_HELP)),
            ]);
        }
        rows
    }

    fn binding_rows(&self, slot: Slot, binding: &Binding) -> Vec<Row> {
        let text = self.text_of(binding);
        let button = |label, name, command| {
            self.button(Column::End, label, command)
                .named(self.words.fill(name, &[("control", &text)]))
        };
        let cells = vec![
            button(say::CHANGE, say::CHANGE_THIS, Command::Listen(Place::Binding(slot))),
            button(say::REMOVE, say::REMOVE_THIS, Command::Remove(slot)),
        ];
        let mut rows = vec![self.with_conflicts(Row::new(text, cells), &[slot])];

        // A stick or the mouse is changed as a whole.
        let of_buttons = !binding.source.controls().all(|control| control.plane().is_some());
        let dirs = match binding.source {
            Source::Pair(_) if of_buttons => &[Dir::Left, Dir::Right][..],
            Source::Quad(_) if of_buttons => &Dir::ALL,
            _ => return rows,
        };
        let controls = binding.source.directions(self.rebinder.map()[slot.action].kind);
        let part = |&dir: &Dir| {
            let control =
                controls[dir as usize].map_or("–".into(), |it| self.text_of(&it.into()));
            let values = [("action", &self.words.get(direction(dir))[..]), ("control", &control)];
            let (look, text) = (
                Look::Binding { round: false, clashes: false },
                self.words.fill(say::BINDING, &values),
            );
            Cell::new(Column::End, look, text, Command::Listen(Place::Part(slot, dir)))
        };
        rows.push(Row::new(self.words.get(say::ONE_DIRECTION), dirs.iter().map(part).collect()));
        rows
    }

    fn tuning(&self, id: ActionId, class: Class) -> Vec<Row> {
        let action = &self.rebinder.map()[id];
        let tuning = action.options.tuning(class);
        let [sensitivity, x, y] = match class {
            Class::Keyboard => ["mouse_sensitivity", "mouse_invert_x", "mouse_invert_y"],
            Class::Pad => ["pad_sensitivity", "pad_invert_x", "pad_invert_y"],
        }
        .map(|key| Setting(Some(id), key));
        let mut rows = Vec::new();
        // A key is up or down, so on an axis or a vector there is nothing to tune.
        if class == Class::Keyboard && action.kind != Kind::Motion {
            return rows;
        }
        rows.push(self.slider(say::SENSITIVITY, sensitivity, tuning.sensitivity, (0.1, 4.0), 0.05));
        if let Some(stick) = stick::Stick::of(action).filter(|_| class == Class::Pad) {
            rows.push(self.slider(
                say::DEAD_ZONE,
                Setting(Some(id), "deadzone"),
                stick.dead_zone,
                (0.0, 0.9),
                0.01,
            ));
            let look = Look::Switch(self.trying_stick);
            let cell = Cell { look, ..self.button(Column::End, say::TRY_STICK, Command::TryStick) };
            rows.push(
                Row::new(cell.name.clone(), vec![cell]).noted(self.words.get(say::TRY_STICK_HELP)),
            );
        }
        rows.push(self.switch(say::INVERT_X, x, tuning.invert_x));
        rows.extend(
            (action.kind != Kind::Axis).then(|| self.switch(say::INVERT_Y, y, tuning.invert_y)),
        );
        rows
    }

    fn assists(&self) -> Vec<Row> {
        let (assists, words) = (self.rebinder.map().assists(), &self.words);
        let tremor = assists.tremor.as_millis_f64() as f32;
        vec![
            self.switch(say::STICKY, Setting(None, "sticky"), assists.sticky)
                .noted(words.get(say::STICKY_HELP)),
            self.slider(say::TREMOR, Setting(None, "tremor"), tremor, (0.0, 500.0), 25.0)
                .noted(words.get(say::TREMOR_HELP)),
            self.slider(say::TIMING, Setting(None, "timing"), assists.timing, (0.5, 4.0), 0.1)
                .noted(words.get(say::TIMING_HELP)),
            self.slider(say::RUMBLE, Setting(None, "rumble"), assists.rumble, (0.0, 2.0), 0.1),
        ]
    }

    fn fit_page(&self) -> Vec<Row> {
        let row = |(n, device): (usize, &keyloom_fit::Hardware)| {
            let name = self.words.get(device.name());
            let fit = self.button(Column::End, say::FIT_BUTTON, Command::Fit(n));
            let fit = fit.named(self.words.fill(say::FIT_TO, &[("device", &name)]));
            Row::new(name, vec![fit])
        };
        self.devices.iter().enumerate().map(row).collect()
    }

    fn switch(&self, label: &str, setting: Setting, on: bool) -> Row {
        let cell = Cell {
            look: Look::Switch(on),
            ..self.button(Column::End, label, Command::Set(setting))
        };
        Row::new(cell.name.clone(), vec![cell])
    }

    fn slider(
        &self,
        label: &str,
        setting: Setting,
        value: f32,
        (min, max): (f32, f32),
        step: f32,
    ) -> Row {
        let (unit, number) = match setting.1 {
            "tremor" => (say::MILLISECONDS, value),
            _ => (say::PERCENT, value * 100.0),
        };
        let cell = Cell {
            // A profile may hold a value from beyond the usual ends.
            look: Look::Slider(Slider {
                value,
                range: Rangef::new(min.min(value), max.max(value)),
                step,
            }),
            text: self.words.fill(unit, &[("number", &format!("{number:.0}"))]),
            ..self.button(Column::End, label, Command::Set(setting))
        };
        Row::new(cell.name.clone(), vec![cell])
    }
}

const TABS: [(&str, Page, Layer); 3] = [
    (say::THIS_GAME, Page::List, Layer::Player),
    (say::ALL_GAMES, Page::List, Layer::Global),
    (say::ASSISTS, Page::Assists, Layer::Player),
];
