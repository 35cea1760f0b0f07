//! The game: its state, its menus and its handlers. Nothing here knows of windows or devices.

use keyloom_adventure::{
    Claimant, Click, Controllers, Direction, Error, Event, Handlers, Key, Limits, Route, Source,
    Stage, StopRule, Style, Verb,
};

use crate::{bars, garden};

/// A game to behave like.
#[derive(Clone, Copy, PartialEq)]
pub struct Behaviour {
    pub name: &'static str,
    pub hint: &'static str,
    style: Style,
}

const SCI0: Behaviour = Behaviour {
    name: "SCI0",
    hint: "No verbs. Arrows walk, a click walks straight, a right click looks.",
    style: Style::SCI0,
};
const SCI1: Behaviour = Behaviour {
    name: "SCI1",
    hint: "With Walk, arrows start and stop the hero. Otherwise they move the cursor.",
    style: Style::SCI1,
};
const KINGS_QUEST_6: Behaviour = Behaviour {
    name: "King's Quest 6",
    hint: "Arrows always move the cursor, finely with Shift. Enter clicks.",
    style: Style::KINGS_QUEST_6,
};
const SPACE_QUEST_5: Behaviour = Behaviour {
    name: "Space Quest 5",
    hint: "Arrows move the cursor, but the hero's script sees them and turns his head.",
    style: Style::SPACE_QUEST_5,
};

const HELP: &str = "Walk with the arrows, the keypad, a pad or the mouse. Pick a verb below, and \
                    use it with a click or Enter.";

#[derive(Clone, Copy)]
enum Command {
    Help,
    Polygons,
    Restart,
    Quit,
    Behave(Behaviour),
    Route(Route),
    Rule(StopRule),
    Hold,
    Menu,
}

/// Each controller, by number: its menu, its item, its key as AGI's pair, and what it does.
const CONTROLLERS: [(&str, &str, (u8, u8), Command); 16] = [
    ("Game", "Help", (0, 59), Command::Help),
    ("Game", "Show polygons", (0, 62), Command::Polygons),
    ("Game", "Back to the start", (0, 67), Command::Restart),
    ("Game", "Quit", (0, 44), Command::Quit),
    ("Behaviour", SCI0.name, (0, 63), Command::Behave(SCI0)),
    ("Behaviour", SCI1.name, (0, 64), Command::Behave(SCI1)),
    ("Behaviour", KINGS_QUEST_6.name, (0, 65), Command::Behave(KINGS_QUEST_6)),
    ("Behaviour", SPACE_QUEST_5.name, (0, 66), Command::Behave(SPACE_QUEST_5)),
    ("Clicks", "Walk straight", (0, 120), Command::Route(Route::Straight)),
    ("Clicks", "Walk around", (0, 121), Command::Route(Route::Around)),
    ("Clicks", "Walk unoptimised", (0, 122), Command::Route(Route::Unoptimised)),
    ("Keys", "Stop by SCI's rule", (19, 0), Command::Rule(StopRule::Sci)),
    ("Keys", "Stop by AGI's rule", (1, 0), Command::Rule(StopRule::Agi)),
    ("Keys", "Hold to walk", (23, 0), Command::Hold),
    ("", "", (b'?', 0), Command::Help),
    ("", "", Key::ESC.pair(), Command::Menu),
];

pub struct Game {
    pub stage: Stage,
    pub controllers: Controllers,
    pub behaviour: Behaviour,
    /// The dialog that is open.
    pub message: Option<&'static str>,
    pub claimant: Option<Claimant>,
    pub show_polygons: bool,
    pub quit: bool,
}

impl AsMut<Stage> for Game {
    fn as_mut(&mut self) -> &mut Stage {
        &mut self.stage
    }
}

impl Game {
    pub fn new() -> Result<Self, Error> {
        let mut controllers = Controllers::new(Limits::V2_411);
        for (controller, (title, text, (a, b), _)) in (0..).zip(CONTROLLERS) {
            controllers.set_key(a, b, controller)?;
            let bar = controllers.menu_bar_mut();
            if !title.is_empty() {
                if bar.menus().last().is_none_or(|menu| menu.title != title) {
                    bar.add_menu(title)?;
                }
                bar.add_item(text, controller)?;
            }
        }
        controllers.menu_bar_mut().submit();
        Ok(Self {
            stage: garden::stage()?,
            controllers,
            behaviour: SCI1,
            message: None,
            claimant: None,
            show_polygons: false,
            quit: false,
        })
    }

    /// Offers an event to the menu bar and the controllers, and then down the chain.
    pub fn handle(&mut self, handlers: &mut Handlers<Self>, event: Event) {
        // An open message comes first, so that Esc closes it instead of opening the menu.
        if self.message.is_some() || !self.controllers.handle(&event) {
            self.claimant = handlers.dispatch(self, event).or(self.claimant);
        }
    }

    pub fn cycle(&mut self) {
        self.controllers.start_cycle();
        for (controller, (.., command)) in (0..).zip(CONTROLLERS) {
            if self.controllers.is_set(controller) {
                self.run(command);
            }
        }
        if !self.is_paused() {
            self.stage.cycle();
        }
    }

    pub fn is_paused(&self) -> bool {
        self.message.is_some() || self.controllers.menu_bar().open_menu().is_some()
    }

    /// Whether a menu item stands for a setting that is in force.
    pub fn is_ticked(&self, controller: u8) -> bool {
        match CONTROLLERS[usize::from(controller)].3 {
            Command::Polygons => self.show_polygons,
            Command::Behave(behaviour) => self.behaviour == behaviour,
            Command::Route(route) => self.stage.style.route == route,
            Command::Rule(rule) => self.stage.walking.rule == rule,
            Command::Hold => self.stage.walking.hold,
            Command::Help | Command::Restart | Command::Quit | Command::Menu => false,
        }
    }

    fn run(&mut self, command: Command) {
        match command {
            Command::Help => self.message = Some(HELP),
            Command::Polygons => self.show_polygons ^= true,
            Command::Restart => self.stage.hero.place(garden::START),
            Command::Quit => self.quit = true,
            Command::Behave(behaviour) => {
                (self.behaviour, self.stage.style) = (behaviour, behaviour.style);
                // SCI0 knew nothing of polygons, so it offers no other way to walk.
                for (controller, (.., command)) in (0..).zip(CONTROLLERS) {
                    if matches!(command, Command::Route(Route::Around | Route::Unoptimised)) {
                        self.controllers.menu_bar_mut().set_enabled(controller, behaviour != SCI0);
                    }
                }
            }
            Command::Route(route) => self.stage.style.route = route,
            Command::Rule(rule) => self.stage.walking.rule = rule,
            Command::Hold => self.stage.walking.hold ^= true,
            Command::Menu => self.controllers.menu_bar_mut().open_next_cycle(),
        }
    }

    fn say(&mut self, text: Option<&'static str>) -> bool {
        self.message = text;
        text.is_some()
    }
}

pub fn handlers() -> Handlers<'static, Game> {
    let mut handlers = Handlers::default();
    handlers.dialogs.push(message);
    handlers.clicks.push(pick_icon);
    handlers.keys.push(pick_icon);
    handlers.hero_script.push(turn_head);
    handlers.objects.push(|game: &mut Game, event: &Event| match *event {
        Event::Verb { verb, object, .. } => game.say(answer(verb, object)),
        _ => false,
    });
    handlers.regions.push(|game: &mut Game, event: &Event| match event {
        Event::Verb { verb: Verb::LOOK, .. } => {
            game.say(Some("A walled garden. The lawn is a contained polygon: you cannot leave it."))
        }
        // With no icon bar to claim it, a right click comes this far.
        Event::Click(Click::Right, _) => {
            game.say(answer(Verb::LOOK, game.stage.object_at(game.stage.cursor.position())))
        }
        _ => false,
    });
    handlers.game.push(|game: &mut Game, event: &Event| {
        matches!(event, Event::Verb { .. }) && game.say(Some("Nothing happens."))
    });
    handlers
}

/// An open message claims everything, and closes on any key or click.
fn message(game: &mut Game, event: &Event) -> bool {
    let open = game.message.is_some();
    if matches!(event, Event::Key(..) | Event::Click(..) | Event::Direction(_, Source::Key, _)) {
        game.message = None;
    }
    open
}

fn pick_icon(game: &mut Game, event: &Event) -> bool {
    let icon = bars::icon_under_cursor(&game.stage);
    matches!(event, Event::Click(Click::Left, _) | Event::Key(Key::ENTER, _))
        && icon.is_some_and(|verb| game.stage.icon_bar.select(verb))
}

/// Sees a direction without claiming it.
fn turn_head(game: &mut Game, event: &Event) -> bool {
    if let Event::Direction(direction, ..) = *event
        && game.stage.hero.heading() == Direction::Stop
    {
        game.stage.hero.face(direction);
    }
    false
}

fn answer(verb: Verb, object: Option<usize>) -> Option<&'static str> {
    let mut answers =
        [Verb::LOOK, Verb::DO, Verb::TALK].into_iter().zip(garden::THINGS[object?].answers);
    answers.find(|&(other, _)| other == verb).map(|(_, answer)| answer)
}
