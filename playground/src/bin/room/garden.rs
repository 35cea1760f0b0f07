//! What is in the room: where the hero may walk, and what each thing says.

use keyloom::Vec2;
use keyloom_adventure::{Access, Cursor, Error, Floor, Object, Polygon, Rect, Stage, Style};

/// The whole picture: the menu bar, the room and the icon bar.
pub const SCREEN: Rect = Rect::new(0.0, 0.0, 320.0, 230.0);
/// Where the hero begins.
pub const START: Vec2 = Vec2::new(90.0, 148.0);

pub const POND: [(f32, f32); 9] = [
    (196.0, 170.0),
    (208.0, 159.0),
    (234.0, 154.0),
    (262.0, 157.0),
    (279.0, 167.0),
    (276.0, 179.0),
    (254.0, 187.0),
    (224.0, 188.0),
    (203.0, 182.0),
];
pub const FLOWERS: [(f32, f32); 4] = [(46.0, 165.0), (104.0, 165.0), (98.0, 186.0), (32.0, 186.0)];
const LAWN: [(f32, f32); 4] = [(22.0, 116.0), (300.0, 116.0), (315.0, 196.0), (5.0, 196.0)];
const WELL: [(f32, f32); 6] = [
    (134.0, 145.0),
    (146.0, 136.0),
    (174.0, 136.0),
    (186.0, 145.0),
    (174.0, 156.0),
    (146.0, 156.0),
];
const TREE: [(f32, f32); 4] = [(38.0, 131.0), (54.0, 124.0), (70.0, 131.0), (54.0, 138.0)];

/// Something to use verbs on.
pub struct Thing {
    pub object: Object,
    /// What it answers to Look, Do and Talk.
    pub answers: [&'static str; 3],
}

const fn thing(area: Rect, y: f32, answers: [&'static str; 3]) -> Thing {
    Thing { object: Object { area, y }, answers }
}

pub const THINGS: [Thing; 7] = [
    thing(
        Rect::new(140.0, 100.0, 180.0, 153.0),
        146.0,
        [
            "An old well. Its polygon is barred: you can walk up to it, but never in.",
            "You wind up the bucket. It is full of other people's wishes.",
            "\"Well?\" you say. \"Well,\" it agrees.",
        ],
    ),
    thing(
        Rect::new(16.0, 40.0, 92.0, 134.0),
        131.0,
        [
            "An apple tree, older than the wall. Its trunk is barred.",
            "The apples are just out of reach, as tradition demands.",
            "Its bark is all that you get.",
        ],
    ),
    thing(
        Rect::new(196.0, 154.0, 279.0, 188.0),
        154.0,
        [
            "A shallow pond, of nearest access: you wade in and out by the closest bank.",
            "The moon breaks into pieces, and mends itself.",
            "A frog declines to be a prince.",
        ],
    ),
    thing(
        Rect::new(32.0, 158.0, 104.0, 186.0),
        165.0,
        [
            "A flower bed, of total access: you step around it unless you mean to step in.",
            "You pick one, and feel watched.",
            "They are said to like it.",
        ],
    ),
    thing(
        Rect::new(226.0, 12.0, 292.0, 112.0),
        112.0,
        [
            "The wizard's tower. There is a light on upstairs.",
            "Locked. No key of yours is bound to it.",
            "\"Go away!\" calls a voice. \"I'm remapping!\"",
        ],
    ),
    thing(
        Rect::new(108.0, 74.0, 128.0, 92.0),
        112.0,
        [
            "A cat on the wall. It sees every event and claims none.",
            "It purrs, without prejudice.",
            "\"I only chase real mice,\" says the cat.",
        ],
    ),
    thing(
        Rect::new(148.0, 24.0, 176.0, 52.0),
        0.0,
        ["The moon is full.", "Your arms are too short.", "You howl, discreetly."],
    ),
];

/// The room as the player first finds it.
pub fn stage() -> Result<Stage, Error> {
    let mut floor = Floor::new(Rect::new(0.0, 0.0, 320.0, 200.0))?;
    for (access, points) in [
        (Access::Contained, &LAWN[..]),
        (Access::Barred, &WELL),
        (Access::Barred, &TREE),
        (Access::Nearest, &POND),
        (Access::Total, &FLOWERS),
    ] {
        floor.add(Polygon::new(access, points.iter().copied().map(Vec2::from))?)?;
    }
    let mut stage = Stage::new(Style::SCI1, floor, START);
    stage.hero.speed = 1.1;
    stage.cursor = Cursor::new(SCREEN);
    // SCI's 5 pixels a cycle is too quick at 60 cycles a second.
    stage.cursor.speed.joystick = 2.5;
    stage.objects = THINGS.iter().map(|thing| thing.object).collect();
    Ok(stage)
}
