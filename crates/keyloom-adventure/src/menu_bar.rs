//! The state of AGI's menu bar. The game draws it.

use keyloom::Vec2;

use crate::{Click, Direction, Error, Event, Key, Limits, Source};

/// One line of a [`Menu`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MenuItem {
    /// What it says.
    pub text: String,
    /// What it fires. [`Controllers::shortcut`](crate::Controllers::shortcut) gives its key.
    pub controller: u8,
    /// Whether it can be chosen. A disabled item can still be highlighted.
    pub enabled: bool,
}

/// One title of the [`MenuBar`], and what drops down from it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Menu {
    /// What the bar says.
    pub title: String,
    /// Its lines, from the top.
    pub items: Vec<MenuItem>,
    /// The index of the highlighted item, which is kept while other menus are open.
    pub highlighted: usize,
}

/// The part of a menu bar that the mouse is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MenuSpot {
    /// The title of the menu with this index.
    Title(usize),
    /// The open menu's item with this index.
    Item(usize),
}

/// Menus whose items fire controllers. Each [`Controllers`](crate::Controllers) has one.
///
/// While it is open, Left and Right change menu, Up and Down change item, Home and End go to the
/// first and last menu, and PgUp and PgDn to the first and last item. Enter, a click or joystick
/// button 1 chooses. Esc, a click elsewhere or joystick button 2 cancels.
#[derive(Clone, Debug)]
pub struct MenuBar {
    limits: Limits,
    menus: Vec<Menu>,
    state: State,
    current: usize,
    cursor: Vec2,
    pointer: Option<MenuSpot>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Building,
    Closed,
    Opening,
    Open,
}

impl MenuBar {
    pub(crate) const fn new(limits: Limits) -> Self {
        Self {
            limits,
            menus: Vec::new(),
            state: State::Building,
            current: 0,
            cursor: Vec2::ZERO,
            pointer: None,
        }
    }

    /// AGI's `set.menu`: starts a menu.
    ///
    /// # Errors
    /// After [`submit`](Self::submit).
    pub fn add_menu(&mut self, title: impl Into<String>) -> Result<(), Error> {
        self.unfrozen()?.push(Menu { title: title.into(), items: Vec::new(), highlighted: 0 });
        Ok(())
    }

    /// AGI's `set.menu.item`: adds an item to the last menu. It uses no key slot.
    ///
    /// # Errors
    /// Before any menu, after [`submit`](Self::submit), or if there is no such controller.
    pub fn add_item(&mut self, text: impl Into<String>, controller: u8) -> Result<(), Error> {
        self.limits.check(controller)?;
        let menu = self.unfrozen()?.last_mut().ok_or(Error::NoMenu)?;
        menu.items.push(MenuItem { text: text.into(), controller, enabled: true });
        Ok(())
    }

    /// AGI's `submit.menu`: freezes the menus. Until then the bar cannot open.
    pub fn submit(&mut self) {
        if self.state == State::Building {
            self.state = State::Closed;
        }
    }

    /// AGI's `enable.item` and `disable.item`, for every item with this controller. Its keys fire
    /// either way.
    pub fn set_enabled(&mut self, controller: u8, enabled: bool) {
        let items = self.menus.iter_mut().flat_map(|menu| &mut menu.items);
        items.filter(|item| item.controller == controller).for_each(|item| item.enabled = enabled);
    }

    /// AGI's `menu.input`: opens the bar at the start of the next cycle, where it was last left.
    pub fn open_next_cycle(&mut self) {
        if self.state == State::Closed && !self.menus.is_empty() {
            self.state = State::Opening;
        }
    }

    /// The menus, from left to right.
    pub fn menus(&self) -> &[Menu] {
        &self.menus
    }

    /// The index of the menu that is open, if one is.
    pub fn open_menu(&self) -> Option<usize> {
        (self.state == State::Open).then_some(self.current)
    }

    /// Says where the cursor is and what it is over, which only the code that draws the bar can
    /// know. Moving over the open bar highlights, and a click on a title opens the closed bar.
    pub fn point_at(&mut self, cursor: Vec2, spot: Option<MenuSpot>) {
        self.pointer = spot.filter(|&spot| self.has(spot));
        // A mouse at rest must not undo what the keys do, even if a menu drops down under it.
        if std::mem::replace(&mut self.cursor, cursor) != cursor && self.state == State::Open {
            self.highlight_pointer();
        }
    }

    pub(crate) fn start_cycle(&mut self) {
        if self.state == State::Opening {
            self.state = State::Open;
        }
    }

    pub(crate) fn wants(&self, event: &Event) -> bool {
        match self.state {
            State::Building => false,
            State::Open => !event.is_letting_go(),
            State::Closed | State::Opening => {
                matches!(
                    (event, self.pointer),
                    (Event::Click(Click::Left, _), Some(MenuSpot::Title(_)))
                )
            }
        }
    }

    /// Acts on an event that it [`wants`](Self::wants), and returns the controller chosen.
    pub(crate) fn handle(&mut self, event: &Event) -> Option<u8> {
        match *event {
            Event::Direction(direction, source, _) => self.step(direction, source),
            Event::Key(Key::ENTER | Key::JOYSTICK_1, _) => {
                return self.choose();
            }
            Event::Click(Click::Left, _) if self.pointer.is_some_and(|spot| self.has(spot)) => {
                self.state = State::Open;
                self.highlight_pointer();
                if let Some(MenuSpot::Item(_)) = self.pointer {
                    return self.choose();
                }
            }
            Event::Key(Key::ESC | Key::JOYSTICK_2, _) | Event::Click(..) => {
                self.state = State::Closed
            }
            _ => {}
        }
        None
    }

    fn step(&mut self, direction: Direction, source: Source) {
        let menus = self.menus.len();
        let menu = &mut self.menus[self.current];
        let items = menu.items.len().max(1);
        match direction {
            Direction::Up => menu.highlighted = (menu.highlighted + items - 1) % items,
            Direction::Down => menu.highlighted = (menu.highlighted + 1) % items,
            Direction::Left => self.current = (self.current + menus - 1) % menus,
            Direction::Right => self.current = (self.current + 1) % menus,
            // A stick strays through the diagonals on its way to anywhere.
            _ if source == Source::Joystick => {}
            Direction::UpRight => menu.highlighted = 0,
            Direction::DownRight => menu.highlighted = items - 1,
            Direction::UpLeft => self.current = 0,
            Direction::DownLeft => self.current = menus - 1,
            Direction::Stop => {}
        }
    }

    fn choose(&mut self) -> Option<u8> {
        let menu = &self.menus[self.current];
        let item = menu.items.get(menu.highlighted).filter(|item| item.enabled)?;
        self.state = State::Closed;
        Some(item.controller)
    }

    fn has(&self, spot: MenuSpot) -> bool {
        match spot {
            MenuSpot::Title(menu) => menu < self.menus.len(),
            MenuSpot::Item(item) => {
                self.open_menu().is_some_and(|m| item < self.menus[m].items.len())
            }
        }
    }

    fn highlight_pointer(&mut self) {
        match self.pointer {
            Some(MenuSpot::Title(menu)) => self.current = menu,
            Some(MenuSpot::Item(item)) => self.menus[self.current].highlighted = item,
            None => {}
        }
    }

    fn unfrozen(&mut self) -> Result<&mut Vec<Menu>, Error> {
        if self.state == State::Building { Ok(&mut self.menus) } else { Err(Error::MenuSubmitted) }
    }
}
