use keyloom::Vec2;

use crate::{
    Cursor, Direction, Event, Floor, Hero, IconBar, Rect, Route, Source, StopRule, Verb, Walking,
};

/// Who may take a direction while the verb is Walk. What is left moves the cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Steering {
    /// The hero's script, and then the hero.
    Hero,
    /// The hero's script alone.
    Script,
    /// Neither.
    Cursor,
}

/// The choices in which one Sierra game differs from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Style {
    /// Whether there is an icon bar and a pseudo-mouse. Without them the verb is always Walk.
    pub icon_bar: bool,
    /// Who may take a direction.
    pub steering: Steering,
    /// How a click moves the hero.
    pub route: Route,
}

impl Style {
    /// No modes: arrows start the hero walking, and a click walks straight until he is blocked.
    pub const SCI0: Self = Self { icon_bar: false, route: Route::Straight, ..Self::SCI1 };
    /// An icon bar. Arrows steer the hero with Walk, and the cursor with any other verb.
    pub const SCI1: Self = Self { icon_bar: true, steering: Steering::Hero, route: Route::Around };
    /// As SCI1, but the hero declines all directions.
    pub const KINGS_QUEST_6: Self = Self { steering: Steering::Cursor, ..Self::SCI1 };
    /// As King's Quest 6, but the hero's script sees directions first.
    pub const SPACE_QUEST_5: Self = Self { steering: Steering::Script, ..Self::SCI1 };
}

/// Something that a verb can be used on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Object {
    /// Where the cursor is over it.
    pub area: Rect,
    /// Where it meets the ground. Of several under the cursor, the largest is in front.
    pub y: f32,
}

/// All that the player's input moves in a room. Keep it in the game's state, where handlers and
/// drawing code can reach it, and change any part at any time.
#[derive(Clone, Debug)]
pub struct Stage {
    /// Which game to behave like.
    pub style: Style,
    /// Where the hero may walk. A change does not alter a walk that has begun.
    pub floor: Floor,
    /// The player's character.
    pub hero: Hero,
    /// How keys start and stop him. It begins with SCI's rule.
    pub walking: Walking,
    /// The pointer.
    pub cursor: Cursor,
    /// The pointer's verb.
    pub icon_bar: IconBar,
    /// What verbs can be used on.
    pub objects: Vec<Object>,
}

impl Stage {
    /// A stage with no objects, whose cursor is bounded as the floor is.
    pub fn new(style: Style, floor: Floor, hero: Vec2) -> Self {
        Self {
            style,
            cursor: Cursor::new(floor.bounds()),
            floor,
            hero: Hero::new(hero),
            walking: Walking::new(StopRule::Sci),
            icon_bar: IconBar::default(),
            objects: Vec::new(),
        }
    }

    /// Moves the hero, and a cursor that the joystick holds, by one cycle of the game.
    pub fn cycle(&mut self) {
        self.hero.advance(self.hero.speed);
        self.cursor.cycle();
    }

    /// What a click would mean now.
    pub fn verb(&self) -> Option<Verb> {
        if self.style.icon_bar { self.icon_bar.verb() } else { Some(Verb::WALK) }
    }

    /// The index of the front object at a point. Of two with the same y, the later is in front.
    pub fn object_at(&self, point: Vec2) -> Option<usize> {
        let under = self.objects.iter().enumerate().filter(|(_, it)| it.area.contains(point));
        under.max_by(|(_, a), (_, b)| a.y.total_cmp(&b.y)).map(|(index, _)| index)
    }

    /// Sends the hero to a point by the style's route, as a walk click does.
    pub fn walk_to(&mut self, target: Vec2) {
        self.walking.forget();
        self.hero.follow(self.floor.path(self.hero.position(), target, self.style.route));
    }

    /// Offers the hero a direction or a release. Returns whether he took it.
    pub(crate) fn steer(&mut self, event: &Event) -> bool {
        let Some(direction) = self.walking.steer(event, self.hero.heading()) else { return false };
        if direction == Direction::Stop {
            self.hero.stop();
        } else if !matches!(event, Event::Direction(_, Source::Repeat, _)) {
            // As in SCI, a key aims him at a point past the edge of the room, with no detours.
            let Rect { min, max } = self.floor.bounds();
            let from = self.hero.position();
            let beyond = from + direction.step() * ((max - min).length() + (from - min).length());
            let route = match self.style.route {
                Route::Around => Route::Unoptimised,
                straight => straight,
            };
            self.hero.follow(self.floor.path(from, beyond, route));
        }
        true
    }
}

impl AsMut<Stage> for Stage {
    fn as_mut(&mut self) -> &mut Stage {
        self
    }
}
