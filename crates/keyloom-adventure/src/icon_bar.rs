use crate::{Click, Direction, Event, Key, Modifiers, Source};

/// What a click means. A game may add numbers of its own, such as one for each thing carried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Verb(pub u16);

impl Verb {
    /// Go there. It is the only verb that the kit acts on itself.
    pub const WALK: Self = Self(0);
    /// Look at it.
    pub const LOOK: Self = Self(1);
    /// Touch, take or use it.
    pub const DO: Self = Self(2);
    /// Talk to it.
    pub const TALK: Self = Self(3);
}

/// One place on the [`IconBar`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Icon {
    /// The verb that it gives the cursor.
    pub verb: Verb,
    /// Whether it can be selected.
    pub enabled: bool,
}

/// The row of icons that sets the cursor's verb. The default has Walk, Look, Do and Talk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IconBar {
    icons: Vec<Icon>,
    current: usize,
    before_walk: Option<Verb>,
}

impl IconBar {
    /// An enabled icon for each verb, with the first selected.
    pub fn new(verbs: impl IntoIterator<Item = Verb>) -> Self {
        let icons = verbs.into_iter().map(|verb| Icon { verb, enabled: true }).collect();
        Self { icons, current: 0, before_walk: None }
    }

    /// The icons, from left to right.
    pub fn icons(&self) -> &[Icon] {
        &self.icons
    }

    /// The cursor's verb. There is none while every icon is disabled, as in a cut-scene.
    pub fn verb(&self) -> Option<Verb> {
        self.icons.get(self.current).filter(|icon| icon.enabled).map(|icon| icon.verb)
    }

    /// Selects a verb. Returns false, and changes nothing, if it has no enabled icon.
    pub fn select(&mut self, verb: Verb) -> bool {
        let found = self.icons.iter().position(|icon| icon.enabled && icon.verb == verb);
        found.map(|index| self.go_to(index)).is_some()
    }

    /// Selects the next enabled icon, going round from the last to the first.
    pub fn select_next(&mut self) {
        let count = self.icons.len();
        let mut after = (1..=count).map(|step| (self.current + step) % count);
        if let Some(index) = after.find(|&index| self.icons[index].enabled) {
            self.go_to(index);
        }
    }

    /// Selects Walk or, from Walk, the verb that was selected before it.
    pub fn toggle_walk(&mut self) {
        let walking = self.verb() == Some(Verb::WALK);
        if let Some(verb) = if walking { self.before_walk } else { Some(Verb::WALK) } {
            self.select(verb);
        }
    }

    /// Enables or disables a verb's icon. Disabling the selected one selects the next.
    pub fn set_enabled(&mut self, verb: Verb, enabled: bool) {
        for icon in self.icons.iter_mut().filter(|icon| icon.verb == verb) {
            icon.enabled = enabled;
        }
        if self.verb().is_none() {
            self.select_next();
        }
    }

    /// Claims the events that change the verb. A right click, Shift+click or keypad 5 selects the
    /// next icon; a middle click, Ctrl+click or Insert toggles Walk.
    pub fn handle(&mut self, event: &Event) -> bool {
        match *event {
            Event::Click(Click::Middle, _)
            | Event::Click(Click::Left, Modifiers { ctrl: true, .. })
            | Event::Key(Key::INSERT, _) => self.toggle_walk(),
            Event::Click(Click::Right, _)
            | Event::Click(Click::Left, Modifiers { shift: true, .. })
            | Event::Direction(Direction::Stop, Source::Key, _) => self.select_next(),
            _ => return false,
        }
        true
    }

    fn go_to(&mut self, index: usize) {
        self.before_walk = self.verb().filter(|&verb| verb != Verb::WALK).or(self.before_walk);
        self.current = index;
    }
}

impl Default for IconBar {
    fn default() -> Self {
        Self::new([Verb::WALK, Verb::LOOK, Verb::DO, Verb::TALK])
    }
}
