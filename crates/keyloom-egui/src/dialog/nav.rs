//! Working the dialog with keys or a pad. It has a mapper of its own, so nothing that the player
//! binds can lock them out of it.

use keyloom::{
    ActionId, Binding, Change, Class, Control, Event, Map, Mapper, PadFamily, Time, stock::Menu,
};

keyloom::actions! {
    struct Shortcuts (priority = 10) {
        next: Button = ["Tab"] (repeat = true, typing = true),
        previous: Button = ["Shift+Tab"] (repeat = true, typing = true),
        remove: Button = ["Delete", "Backspace", "Pad.West"],
        undo: Button = ["Ctrl+'z'", "Meta+'z'", "Pad.Select"],
        search: Button = ["Ctrl+'f'", "Meta+'f'", "Pad.North"],
        apply: Button = ["Ctrl+'s'", "Meta+'s'", "Pad.Start"],
        // A joystick's controls have no names, so the stock menu cannot know them.
        up: Button = ["Joy.Hat0.Up", "Joy.Axis1.Neg"] (repeat = true),
        down: Button = ["Joy.Hat0.Down", "Joy.Axis1.Pos"] (repeat = true),
        left: Button = ["Joy.Hat0.Left", "Joy.Axis0.Neg"] (repeat = true),
        right: Button = ["Joy.Hat0.Right", "Joy.Axis0.Pos"] (repeat = true),
        accept: Button = ["Joy.Button0"],
        back: Button = ["Joy.Button1"],
    }
    /// The keys that leave the search field.
    struct Field (priority = 20, active = false) {
        leave: Button = ["Enter", "NumpadEnter", "Down"] (typing = true),
    }
}

/// What the player asks of the dialog.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Rows down, or up if negative.
    Down(isize),
    Right(isize),
    /// Between the tabs, the list and the buttons under it.
    Part(isize),
    Tab(isize),
    Accept,
    Back,
    Remove,
    Undo,
    Search,
    Apply,
}

#[derive(Debug)]
pub struct Nav {
    pub input: Mapper,
    /// Of the device that opened the dialog.
    opener: Class,
    field: Field,
    steps: Vec<(ActionId, Step)>,
}

impl Nav {
    /// What is down in `game` now, such as the button that opened the dialog, does nothing here.
    pub fn new(game: &Mapper) -> Nav {
        let mut map = Map::new();
        let valid = "the dialog's own actions are valid";
        let menu: Menu = map.declare().expect(valid);
        let extra: Shortcuts = map.declare().expect(valid);
        let field: Field = map.declare().expect(valid);
        let steps = [
            (menu.up, Step::Down(-1)),
            (extra.up, Step::Down(-1)),
            (menu.down, Step::Down(1)),
            (extra.down, Step::Down(1)),
            (field.leave, Step::Down(1)),
            (menu.left, Step::Right(-1)),
            (extra.left, Step::Right(-1)),
            (menu.right, Step::Right(1)),
            (extra.right, Step::Right(1)),
            (menu.accept, Step::Accept),
            (extra.accept, Step::Accept),
            (menu.back, Step::Back),
            (extra.back, Step::Back),
            (menu.previous_tab, Step::Tab(-1)),
            (menu.next_tab, Step::Tab(1)),
            (extra.previous, Step::Part(-1)),
            (extra.next, Step::Part(1)),
            (extra.remove, Step::Remove),
            (extra.undo, Step::Undo),
            (extra.search, Step::Search),
            (extra.apply, Step::Apply),
        ];
        // A player who needs the tremor filter in the game needs it here.
        map.set_assists(game.map().assists()).expect("they were valid in the game's map");

        let mut input = Mapper::new(map);
        let pads = game.pads().iter().map(|&(pad, info)| Event::plug(pad, info));
        let letters = Control::all().filter_map(|control| match control {
            Control::Key(key) => Some(Event::layout(key, game.letter_of(key)?)),
            _ => None,
        });
        let held = game.held_controls().map(|(on, control)| Event::down(control).on(on));
        for event in pads.chain(letters).chain(held) {
            input.send(game.now(), event);
        }
        input.withhold_held();
        while input.next_event(game.now()).is_some() {}
        input.activate(menu);
        let opener = game.last_device().unwrap_or_default().class();
        Nav {
            input,
            opener,
            field,
            steps: steps.map(|(button, step)| (button.into(), step)).into(),
        }
    }

    /// Of the device that the player is using.
    pub fn class(&self) -> Class {
        self.input.last_device().map_or(self.opener, |device| device.class())
    }

    /// Whether the player is using a pad or a joystick, and `binding` is for that kind.
    pub fn pad_has(&self, binding: &Binding) -> bool {
        let pad = self.input.pads().iter().find(|it| Some(it.0) == self.input.last_device());
        let is_raw = pad.is_some_and(|it| it.1.family == PadFamily::Joystick);
        (self.class(), binding.class()) == (Class::Pad, Class::Pad)
            && binding.controls().any(|it| matches!(it, Control::Joy(_))) == is_raw
    }

    pub fn set_typing(&mut self, typing: bool) {
        self.input.set_active(self.field, typing);
        self.input.set_typing(typing);
    }

    pub fn next_step(&mut self, now: Time) -> Option<Step> {
        loop {
            let event = self.input.next_event(now)?;
            if matches!(event.change, Change::Start | Change::Repeat) {
                return self.steps.iter().find(|it| it.0 == event.action).map(|it| it.1);
            }
        }
    }

    /// The first binding that asks for `step`, for a hint.
    pub fn binding(&self, step: Step) -> Option<&Binding> {
        let (action, _) = self.steps.iter().find(|it| it.1 == step)?;
        self.input.map()[*action].bindings_on(self.class()).next()
    }
}
