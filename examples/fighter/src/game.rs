//! The simulation: whole numbers and frames in, and nothing else.

use keyloom::rollback::{Frame, FrameFormat, FramePacker, FrameReader};
use keyloom::{Facing, Map, Mapper, Time};
use std::hash::{DefaultHasher, Hash, Hasher};

keyloom::actions! {
    pub struct Fight {
        stick: Vector = ["W/A/S/D", "Pad.Dpad", "Pad.LeftStick snap=8"],
        punch: Button = ["F", "Pad.West"],
        kick: Button = ["G", "Pad.South"],
        // It comes first, so it wins when a player rolls on to forward and both complete.
        uppercut: Button (combo = "stick dp, punch"),
        fireball: Button (combo = "stick qcf, punch"),
        slide: Button (combo = "stick back hold=700ms, stick forward, kick"),
        flurry: Button (combo = "kick taps=3 within=450ms"),
        dash: Button (combo = "stick dash within=300ms", strict = true),
    }
}

pub const TICK: Time = Time::from_micros(16_667);
/// How long a press waits for the fighter to be free.
const BUFFER: Time = Time::from_millis(120);
pub const WIDTH: i32 = 800;
pub const HEALTH: i32 = 100;
pub const TALL: i32 = 130;
pub const WIDE: i32 = 56;

/// What never changes, and so is never rolled back.
pub struct Rules {
    map: Map,
    pub fight: Fight,
    format: FrameFormat,
}

impl Rules {
    pub fn new() -> keyloom::Result<Rules> {
        let mut map = Map::new();
        let fight: Fight = map.declare()?;
        Ok(Rules { format: FrameFormat::new(&map, fight)?, map, fight })
    }

    pub fn controller(&self) -> Controller {
        let input = Mapper::new(self.map.clone());
        Controller { packer: FramePacker::new(&self.format, &input), input }
    }
}

/// A player at this machine.
pub struct Controller {
    pub input: Mapper,
    packer: FramePacker,
}

impl Controller {
    /// The frame for the tick that ends at `now`.
    pub fn frame(&mut self, now: Time) -> Frame {
        self.input.update(now);
        self.packer.pack(&self.input)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Punch,
    Kick,
    Uppercut,
    Fireball,
    Slide,
    Flurry,
    Dash,
    Reel,
}

impl Move {
    /// Its length in ticks, its speed forwards, its reach and its damage.
    pub fn data(self) -> (i32, i32, i32, i32) {
        match self {
            Move::Punch => (12, 0, 50, 4),
            Move::Kick => (18, 0, 70, 6),
            Move::Uppercut => (34, 2, 45, 14),
            Move::Fireball => (26, 0, 0, 0),
            Move::Slide => (28, 9, 55, 11),
            Move::Flurry => (22, 1, 80, 10),
            Move::Dash => (12, 11, 0, 0),
            Move::Reel => (14, -4, 0, 0),
        }
    }
}

#[derive(Clone, Copy, Hash)]
pub struct Fighter {
    pub input: FrameReader<20>,
    pub x: i32,
    pub y: i32,
    rise: i32,
    /// 1 if facing right, and −1 if left.
    pub side: i32,
    pub health: i32,
    /// The move under way, and its age in ticks.
    pub doing: Option<(Move, i32)>,
    has_hit: bool,
    /// Its fireball's place and speed.
    pub ball: Option<(i32, i32)>,
    pub wins: u32,
    /// How many moves with a combo it has made.
    pub specials: u32,
}

/// All that rollback saves and restores, the players' input included.
#[derive(Clone, Copy, Hash)]
pub struct World {
    pub tick: i32,
    pub fighters: [Fighter; 2],
    /// Ticks left of the freeze that follows a hit.
    hit_stop: i32,
}

impl World {
    pub fn new(rules: &Rules) -> keyloom::Result<World> {
        let input = FrameReader::new(&rules.format)?;
        Ok(World { tick: 0, fighters: [1, -1].map(|side| Fighter::new(input, side)), hit_stop: 0 })
    }

    /// The same for peers that run the same build.
    pub fn checksum(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.hash(&mut hasher);
        hasher.finish()
    }

    pub fn advance(&mut self, rules: &Rules, frames: [Frame; 2]) {
        self.tick += 1;
        // Input still counts in a hit-stop, but its clock stands still, so a buffered move waits.
        let elapsed = if self.hit_stop > 0 { Time::ZERO } else { TICK };
        for (fighter, frame) in self.fighters.iter_mut().zip(frames) {
            let facing = if fighter.side > 0 { Facing::Right } else { Facing::Left };
            fighter.input.set_facing(rules.fight.stick, facing);
            fighter.input.advance(&rules.format, frame, elapsed);
        }
        if self.hit_stop > 0 {
            self.hit_stop -= 1;
        } else if self.fighters.iter().any(|fighter| fighter.health == 0) {
            self.next_round();
        } else {
            self.fight(rules.fight);
        }
    }

    fn fight(&mut self, fight: Fight) {
        let [a, b] = &mut self.fighters;
        let (a_x, b_x) = (a.x, b.x);
        a.act(fight, b_x);
        b.act(fight, a_x);
        let overlap = WIDE - (a.x - b.x).abs();
        if overlap > 0 && (a.y - b.y).abs() < TALL / 2 {
            let push = (overlap + 1) / 2 * if a_x <= b_x { 1 } else { -1 };
            (a.x, b.x) = (a.x - push, b.x + push);
        }
        let damage = [b.strike(a), a.strike(b)];
        for (fighter, damage) in self.fighters.iter_mut().zip(damage) {
            fighter.x = fighter.x.clamp(WIDE / 2, WIDTH - WIDE / 2);
            if damage > 0 {
                fighter.suffer(fight, damage);
                self.hit_stop = self.hit_stop.max(if fighter.health == 0 { 60 } else { 6 });
            }
        }
    }

    fn next_round(&mut self) {
        for (fighter, side) in self.fighters.iter_mut().zip([1, -1]) {
            let (wins, specials) = (fighter.wins + u32::from(fighter.health > 0), fighter.specials);
            *fighter = Fighter { wins, specials, ..Fighter::new(fighter.input, side) };
        }
    }
}

impl Fighter {
    fn new(input: FrameReader<20>, side: i32) -> Fighter {
        Fighter {
            input,
            x: WIDTH / 2 - side * 150,
            y: 0,
            rise: 0,
            side,
            health: HEALTH,
            doing: None,
            has_hit: false,
            ball: None,
            wins: 0,
            specials: 0,
        }
    }

    fn act(&mut self, fight: Fight, foe_x: i32) {
        self.doing = self.doing.map(|(m, age)| (m, age + 1)).filter(|&(m, age)| age < m.data().0);
        self.choose_move(fight);
        let [right, up] = self.input.direction(fight.stick);
        match self.doing {
            Some((Move::Fireball, 8)) => self.ball = Some((self.x, self.side * 7)),
            Some((Move::Uppercut, 3)) if self.y == 0 => self.rise = 14,
            Some((current, _)) => self.x += self.side * current.data().1,
            None if self.y > 0 => self.x += right * 5,
            None => {
                self.side = if foe_x == self.x { self.side } else { (foe_x - self.x).signum() };
                self.x += if up < 0 { 0 } else { right * 3 };
                self.rise = if up > 0 { 19 } else { 0 };
            }
        }
        self.y = (self.y + self.rise).max(0);
        self.rise = if self.y > 0 { self.rise - 1 } else { 0 };
        self.ball = self.ball.map(|(x, v)| (x + v, v)).filter(|(x, _)| (0..WIDTH).contains(x));
    }

    fn choose_move(&mut self, fight: Fight) {
        let specials = [
            (fight.uppercut, Move::Uppercut),
            (fight.fireball, Move::Fireball),
            (fight.slide, Move::Slide),
            (fight.flurry, Move::Flurry),
            (fight.dash, Move::Dash),
        ];
        let normals = [(fight.punch, Move::Punch), (fight.kick, Move::Kick)];
        let mut take = |moves: &[(keyloom::Button, Move)]| {
            moves.iter().find(|(button, _)| self.input.take_press(*button, BUFFER)).map(|m| m.1)
        };
        // A combo never hides its steps, so ask for the specials first. They may cut a normal short.
        let (special, normal) = match self.doing {
            None => (take(&specials), take(&normals)),
            Some((Move::Punch | Move::Kick, _)) => (take(&specials), None),
            Some(_) => return,
        };
        if let Some(chosen) = special.or(normal) {
            (self.doing, self.has_hit) = (Some((chosen, 0)), false);
            self.specials += u32::from(special.is_some());
        }
    }

    /// How far its blow reaches just now.
    pub fn reach(&self) -> i32 {
        let active = self.doing.filter(|&(current, age)| (4..current.data().0 - 4).contains(&age));
        active.map_or(0, |(current, _)| current.data().2)
    }

    /// The damage that it does to `foe` in this tick.
    fn strike(&mut self, foe: &Fighter) -> i32 {
        let ball =
            self.ball.take_if(|(x, _)| (*x - foe.x).abs() < WIDE / 2 && foe.y < TALL * 2 / 3);
        let lands = self.reach() > 0
            && !self.has_hit
            && (0..WIDE + self.reach()).contains(&((foe.x - self.x) * self.side))
            && (foe.y - self.y).abs() < TALL * 2 / 3;
        self.has_hit |= lands;
        let blow = self.doing.filter(|_| lands).map_or(0, |(current, _)| current.data().3);
        blow + ball.map_or(0, |_| 9)
    }

    fn suffer(&mut self, fight: Fight, damage: i32) {
        let blocks = self.doing.is_none() && self.input.direction(fight.stick)[0] == -self.side;
        self.health = (self.health - if blocks { damage / 5 } else { damage }).max(0);
        self.doing = (!blocks).then_some((Move::Reel, 0));
    }
}
