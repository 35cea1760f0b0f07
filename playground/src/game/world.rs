//! The game's rules. They know nothing of devices, and the same calls always give the same world.

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use std::f32::consts::TAU;

/// The arena's size. Y runs down, as on the screen.
pub const SIZE: Vec2 = vec2(880.0, 800.0);
/// The seconds in one step.
pub const STEP: f32 = 0.008;
/// The part of its speed that the car would lose in a second.
const DRAG: f32 = 1.3;

/// Each tree's place and radius. Nothing passes through one.
pub const TREES: [(Pos2, f32); 12] = [
    (pos2(38.0, 128.0), 40.0),
    (pos2(22.0, 196.0), 28.0),
    (pos2(838.0, 104.0), 44.0),
    (pos2(862.0, 178.0), 28.0),
    (pos2(776.0, 62.0), 26.0),
    (pos2(40.0, 664.0), 44.0),
    (pos2(104.0, 712.0), 27.0),
    (pos2(846.0, 652.0), 38.0),
    (pos2(788.0, 708.0), 25.0),
    (pos2(254.0, 272.0), 33.0),
    (pos2(632.0, 520.0), 31.0),
    (pos2(626.0, 268.0), 24.0),
];

#[derive(Clone, Copy, Debug, Default)]
pub struct Body {
    pub at: Pos2,
    pub speed: Vec2,
    /// The way it faces, in radians.
    pub angle: f32,
}

/// Something that flies and fades: a shot, a spark, a skid mark or a shock wave.
#[derive(Clone, Copy, Debug)]
pub struct Mote {
    pub at: Pos2,
    pub speed: Vec2,
    /// From 1 down to 0.
    pub life: f32,
}

#[derive(Clone, Debug)]
pub struct World {
    pub time: f32,
    pub hero: Body,
    pub car: Body,
    pub driving: bool,
    pub spread: bool,
    pub torch: bool,
    pub score: u32,
    pub drones: Vec<Body>,
    pub shots: Vec<Mote>,
    pub sparks: Vec<Mote>,
    pub trails: Vec<Mote>,
    pub waves: Vec<Mote>,
    jolt: f32,
    pointer: Option<Pos2>,
    follows_pointer: bool,
    reloaded_at: f32,
    random: fastrand::Rng,
}

impl World {
    pub fn new() -> World {
        let mut world = World {
            time: 0.0,
            hero: Body { at: pos2(440.0, 400.0), ..Body::default() },
            car: Body { at: pos2(330.0, 500.0), angle: -0.45, ..Body::default() },
            driving: false,
            spread: false,
            torch: false,
            score: 0,
            drones: Vec::new(),
            shots: Vec::new(),
            sparks: Vec::new(),
            trails: Vec::new(),
            waves: Vec::new(),
            jolt: 0.0,
            pointer: None,
            follows_pointer: false,
            reloaded_at: 0.0,
            random: fastrand::Rng::with_seed(7),
        };
        world.drones = (0..9).map(|_| world.new_drone(300.0)).collect();
        world
    }

    pub fn walk(&mut self, way: Vec2, sprinting: bool) {
        let wanted = way * if sprinting { 300.0 } else { 170.0 };
        self.hero.speed += (wanted - self.hero.speed) * 12.0 * STEP;
    }

    /// The hero faces the stick or the pointer, whichever moved last, or else the way ahead.
    pub fn aim(&mut self, stick: Vec2, pointer: Option<Pos2>) {
        self.follows_pointer =
            stick == Vec2::ZERO && (self.follows_pointer || pointer != self.pointer);
        self.pointer = pointer;
        match pointer {
            Some(pointer) if self.follows_pointer => {
                self.hero.angle = (pointer - self.hero.at).angle()
            }
            _ if stick != Vec2::ZERO => self.hero.angle = stick.angle(),
            _ if self.hero.speed.length() > 60.0 => self.hero.angle = self.hero.speed.angle(),
            _ => {}
        }
    }

    pub fn dash(&mut self) {
        let moving = self.hero.speed.length() > 30.0;
        let angle = if moving { self.hero.speed.angle() } else { self.hero.angle };
        self.hero.speed = Vec2::angled(angle) * 1100.0;
    }

    pub fn fire(&mut self) {
        if self.time >= self.reloaded_at {
            let (reload, fan): (f32, &[f32]) =
                if self.spread { (0.24, &[-0.16, 0.0, 0.16]) } else { (0.11, &[0.0]) };
            self.reloaded_at = self.time + reload;
            fan.iter().for_each(|turn| self.shoot(self.hero.angle + turn));
            self.jolt = self.jolt.max(0.2);
        }
    }

    /// Fires in every direction at once.
    pub fn nova(&mut self) {
        (0..24u8).for_each(|n| self.shoot(f32::from(n) * TAU / 24.0));
    }

    pub fn shock_wave(&mut self) {
        self.jolt = 1.0;
        self.waves.push(Mote { at: self.hero.at, speed: Vec2::ZERO, life: 1.0 });
    }

    pub fn is_near_car(&self) -> bool {
        self.hero.at.distance(self.car.at) < 150.0
    }

    /// The car turns round, and rolls up to the hero.
    pub fn call_car(&mut self) {
        let way = self.hero.at - self.car.at;
        (self.car.angle, self.car.speed) = (way.angle(), (way - way.normalized() * 70.0) * DRAG);
    }

    pub fn leave_car(&mut self) {
        self.driving = false;
        self.hero.at = self.car.at + Vec2::angled(self.car.angle).rot90() * 44.0;
    }

    /// `steer` and `throttle` run from -1 to 1.
    pub fn drive(&mut self, steer: f32, throttle: f32, boosting: bool) {
        let (ahead, car) = (Vec2::angled(self.car.angle), &mut self.car);
        car.angle += steer * (car.speed.dot(ahead) / 110.0).clamp(-1.0, 1.0) * 3.0 * STEP;
        car.speed += ahead * (throttle * 520.0 + f32::from(boosting) * 480.0) * STEP;
    }

    /// Moves everything on by [`STEP`], and says how hard the player was shaken, from 0 to 1.
    pub fn step(&mut self) -> f32 {
        self.time += STEP;
        let side = Vec2::angled(self.car.angle).rot90();
        self.car.speed -= (side * self.car.speed.dot(side) * 6.0 + self.car.speed * DRAG) * STEP;
        self.car.advance(24.0);
        if self.driving {
            self.hero = Body { speed: Vec2::ZERO, ..self.car };
        } else {
            self.hero.keep_off(self.car.at, 40.0);
            self.hero.advance(13.0);
        }
        for body in [self.hero, self.car] {
            if body.speed.length() > 260.0 {
                self.trails.push(Mote { at: body.at, speed: Vec2::ZERO, life: 1.0 });
            }
        }
        for (motes, seconds) in [
            (&mut self.shots, 0.8),
            (&mut self.sparks, 0.7),
            (&mut self.trails, 0.35),
            (&mut self.waves, 0.6),
        ] {
            motes.retain_mut(|mote| {
                mote.at += mote.speed * STEP;
                mote.life -= STEP / seconds;
                mote.life > 0.0
            });
        }
        self.shots.retain(|shot| TREES.iter().all(|(at, radius)| at.distance(shot.at) > *radius));
        self.step_drones();
        std::mem::take(&mut self.jolt)
    }

    fn step_drones(&mut self) {
        for n in 0..self.drones.len() {
            // They circle the hero, each at its own distance.
            let drone = &mut self.drones[n];
            let gap = self.hero.at - drone.at;
            let pull = (gap.length() - 170.0 - 22.0 * n as f32).clamp(-70.0, 70.0);
            let round = if n % 2 == 0 { 42.0 } else { -34.0 };
            drone.speed = gap.normalized() * pull + gap.normalized().rot90() * round;
            drone.at += drone.speed * STEP;
            drone.angle += 1.6 * STEP;

            let at = drone.at;
            let shot = self.shots.iter().position(|shot| shot.at.distance(at) < 18.0);
            if shot.map(|shot| self.shots.swap_remove(shot)).is_some()
                || self.waves.iter().any(|wave| wave.at.distance(at) < wave.reach())
                || self.car.speed.length() > 80.0 && self.car.at.distance(at) < 42.0
            {
                self.score += 1;
                self.jolt = self.jolt.max(0.6);
                self.drones[n] = self.new_drone(620.0);
                for _ in 0..22 {
                    let way = Vec2::angled(self.random.f32() * TAU);
                    let speed = way * (30.0 + 150.0 * self.random.f32());
                    self.sparks.push(Mote { at, speed, life: 1.0 });
                }
            }
        }
    }

    fn shoot(&mut self, angle: f32) {
        let way = Vec2::angled(angle);
        self.shots.push(Mote { at: self.hero.at + way * 26.0, speed: way * 620.0, life: 1.0 });
    }

    fn new_drone(&mut self, distance: f32) -> Body {
        let angle = self.random.f32() * TAU;
        Body {
            at: (SIZE / 2.0 + Vec2::angled(angle) * distance).to_pos2(),
            speed: Vec2::ZERO,
            angle,
        }
    }
}

impl Body {
    fn advance(&mut self, radius: f32) {
        self.at += self.speed * STEP;
        TREES.iter().for_each(|&(tree, size)| self.keep_off(tree, size * 0.7 + radius));
        self.at = Rect::from_min_size(Pos2::ZERO, SIZE).shrink(radius).clamp(self.at);
    }

    fn keep_off(&mut self, point: Pos2, distance: f32) {
        if self.at.distance(point) < distance {
            self.at = point + (self.at - point).normalized() * distance;
        }
    }
}

impl Mote {
    /// A shock wave's radius.
    pub fn reach(&self) -> f32 {
        300.0 * (1.0 - self.life * self.life)
    }
}

/// Enough of the world to tell whether two runs ended alike.
impl std::fmt::Display for World {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Body { at, angle, .. } = self.hero;
        write!(f, "x={} y={} angle={angle} score={} time={}", at.x, at.y, self.score, self.time)
    }
}
