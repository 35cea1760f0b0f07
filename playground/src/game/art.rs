//! Draws the world, from shapes alone.

use super::world::{Body, SIZE, TREES, World};
use egui::emath::{Rot2, TSTransform};
use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, pos2, vec2};
use keyloom_playground::theme::{AMBER, CORAL, TEAL};
use std::f32::consts::TAU;

const GRASS: Color32 = Color32::from_rgb(17, 42, 46);
const ROAD: Color32 = Color32::from_rgb(24, 30, 46);
const KERB: Color32 = Color32::from_rgb(52, 66, 90);
const PAVING: Color32 = Color32::from_rgb(31, 43, 62);
const SHADOW: Color32 = Color32::from_black_alpha(70);
const GLASS: Color32 = Color32::from_rgb(20, 32, 52);
const CENTRE: Pos2 = pos2(440.0, 392.0);

/// `view` takes the arena to the screen.
pub fn draw(painter: &Painter, view: TSTransform, world: &World) {
    let mut art = Art(Vec::new());
    art.ground();
    art.effects_below(world);
    art.car(world);
    if !world.driving {
        art.hero(world.hero, world.torch);
    }
    TREES.iter().for_each(|&(at, radius)| art.tree(at, radius));
    world.drones.iter().for_each(|&drone| art.drone(drone));
    art.effects_above(world);
    art.0.iter_mut().for_each(|shape| shape.transform(view));
    painter.extend(art.0);
}

/// The points of an arc that starts at the top and runs clockwise for `part` of a turn.
pub fn arc(centre: Pos2, radius: f32, part: f32) -> Vec<Pos2> {
    let point = |n: u8| centre + Vec2::angled((f32::from(n) / 40.0 * part - 0.25) * TAU) * radius;
    (0..=40).map(point).collect()
}

/// Light: it adds to what lies under it.
fn light(color: Color32, strength: f32) -> Color32 {
    color.gamma_multiply(strength.clamp(0.0, 1.0)).additive()
}

struct Art(Vec<Shape>);

impl Art {
    fn disc(&mut self, at: Pos2, radius: f32, color: Color32) {
        self.0.push(Shape::circle_filled(at, radius, color));
    }

    fn ring(&mut self, at: Pos2, radius: f32, width: f32, color: Color32) {
        self.0.push(Shape::closed_line(arc(at, radius, 40.0 / 41.0), Stroke::new(width, color)));
    }

    fn line(&mut self, from: Pos2, to: Pos2, width: f32, color: Color32) {
        self.0.push(Shape::line_segment([from, to], Stroke::new(width, color)));
    }

    /// A fan of light that fades from `at` out to `rim`.
    fn fan(&mut self, at: Pos2, rim: impl IntoIterator<Item = Pos2>, color: Color32) {
        let mut mesh = Mesh::default();
        mesh.colored_vertex(at, color);
        rim.into_iter().for_each(|point| mesh.colored_vertex(point, Color32::TRANSPARENT));
        (2..mesh.vertices.len() as u32).for_each(|n| mesh.add_triangle(0, n - 1, n));
        self.0.push(mesh.into());
    }

    fn glow(&mut self, at: Pos2, radius: f32, color: Color32) {
        let rim = (0..=20u8).map(|n| at + Vec2::angled(f32::from(n) * TAU / 20.0) * radius);
        self.fan(at, rim, color);
    }

    fn beam(&mut self, at: Pos2, angle: f32, spread: f32, length: f32, color: Color32) {
        let rim =
            (-4..=4i8).map(|n| at + Vec2::angled(angle + f32::from(n) * spread / 8.0) * length);
        self.fan(at, rim, color);
    }

    /// A convex part of a body, from the points of its right half, nose first.
    fn part(&mut self, body: Body, half: &[(f32, f32)], color: Color32) {
        let points = half.iter().copied().chain(half.iter().rev().map(|&(x, y)| (x, -y)));
        let points = points.map(|point| body.at + Rot2::from_angle(body.angle) * Vec2::from(point));
        self.0.push(Shape::convex_polygon(points.collect(), color, Stroke::NONE));
    }

    fn ground(&mut self) {
        self.0.push(Shape::rect_filled(Rect::from_min_size(Pos2::ZERO, SIZE), 0.0, GRASS));
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..260 {
            let at = pos2(random.f32() * SIZE.x, random.f32() * SIZE.y);
            let color = Color32::from_rgb(26, 60 + random.u8(..14), 60);
            self.line(at, at + vec2(random.f32() * 4.0 - 2.0, -6.0), 1.5, color);
        }

        let island = Rect::from_center_size(CENTRE, vec2(520.0, 390.0));
        let stroke = |grow: u8, width: f32, color| {
            let (rect, round) = (island.expand(grow.into()), 110 + grow);
            Shape::rect_stroke(rect, round, Stroke::new(width, color), StrokeKind::Outside)
        };
        self.0.extend([stroke(0, 92.0, ROAD), stroke(0, 3.0, KERB), stroke(90, 3.0, KERB)]);
        let bends = island.shrink(110.0);
        let bends =
            [bends.right_top(), bends.right_bottom(), bends.left_bottom(), bends.left_top()];
        let mut lane = Vec::new();
        for (quarter, bend) in (0..4u8).zip(bends) {
            let angle = |n: u8| (f32::from(quarter) + f32::from(n) / 12.0 - 1.0) * TAU / 4.0;
            lane.extend((0..=12).map(|n| bend + Vec2::angled(angle(n)) * 156.0));
        }
        lane.push(lane[0]);
        let paint = Stroke::new(2.5, Color32::from_rgb(104, 100, 88));
        self.0.extend(Shape::dashed_line(&lane, paint, 20.0, 22.0));
        for n in -3..=3i8 {
            for x in [island.left() - 46.0, island.right() + 46.0] {
                let at = pos2(x + f32::from(n) * 12.0, CENTRE.y);
                self.line(at - vec2(0.0, 24.0), at + vec2(0.0, 24.0), 7.0, KERB);
            }
        }

        self.line(island.left_center(), island.right_center(), 48.0, PAVING);
        self.disc(CENTRE, 152.0, PAVING);
        let joint = Color32::from_rgb(40, 55, 78);
        for n in 0..24u8 {
            let way = Vec2::angled(f32::from(n) * TAU / 24.0);
            let from = if n % 2 == 0 { 56.0 } else { 104.0 };
            self.line(CENTRE + way * from, CENTRE + way * 152.0, 1.0, joint);
        }
        for (radius, width) in [(56.0, 1.5), (104.0, 1.5), (152.0, 4.0)] {
            self.ring(CENTRE, radius, width, joint);
        }
        for lamp in [pos2(196.0, 352.0), pos2(684.0, 432.0), pos2(470.0, 88.0), pos2(410.0, 694.0)]
        {
            self.glow(lamp, 130.0, light(AMBER, 0.17));
            self.glow(lamp, 22.0, light(AMBER, 0.6));
            self.disc(lamp, 4.5, Color32::from_rgb(255, 240, 200));
        }
    }

    fn tree(&mut self, at: Pos2, radius: f32) {
        self.disc(at + vec2(7.0, 9.0), radius, SHADOW);
        for (size, lift, color) in [
            (1.0, 0.0, Color32::from_rgb(20, 70, 66)),
            (0.72, 0.13, Color32::from_rgb(28, 94, 80)),
            (0.4, 0.26, Color32::from_rgb(44, 122, 96)),
        ] {
            let centre = at - Vec2::splat(radius * lift);
            self.disc(centre, radius * size * 0.7, color);
            for n in 0..7u8 {
                let way = Vec2::angled(f32::from(n) * TAU / 7.0 + radius + size);
                self.disc(centre + way * radius * size * 0.62, radius * size * 0.4, color);
            }
        }
    }

    fn hero(&mut self, hero: Body, torch: bool) {
        let ahead = Vec2::angled(hero.angle);
        if torch {
            self.beam(hero.at, hero.angle, 0.7, 340.0, light(TEAL, 0.26));
        }
        self.glow(hero.at, 60.0, light(TEAL, 0.22));
        self.disc(hero.at + vec2(3.0, 5.0), 16.0, SHADOW);
        self.part(hero, &[(30.0, 3.0), (0.0, 4.0)], Color32::from_rgb(226, 236, 246));
        for side in [-12.0, 12.0] {
            self.disc(hero.at + ahead.rot90() * side, 7.5, Color32::from_rgb(34, 150, 142));
        }
        self.disc(hero.at, 13.0, TEAL);
        self.part(hero, &[(11.0, 4.0), (8.0, 8.0), (3.0, 9.0)], GLASS);
    }

    fn car(&mut self, world: &World) {
        let car = world.car;
        let at = |x: f32, y: f32| car.at + Rot2::from_angle(car.angle) * vec2(x, y);
        let hull = [(38.0, 9.0), (34.0, 16.0), (22.0, 19.0), (-30.0, 19.0), (-36.0, 15.0)];
        self.part(Body { at: car.at + vec2(5.0, 7.0), ..car }, &hull, SHADOW);
        for side in [-1.0, 1.0] {
            if world.driving {
                self.beam(at(34.0, 11.0 * side), car.angle, 0.6, 260.0, light(AMBER, 0.35));
                self.glow(at(-36.0, 11.0 * side), 22.0, light(CORAL, 0.6));
            }
            for x in [21.0, -21.0] {
                self.line(at(x - 8.0, 19.0 * side), at(x + 8.0, 19.0 * side), 6.0, Color32::BLACK);
            }
        }
        self.part(car, &hull, Color32::from_rgb(244, 164, 64));
        self.part(car, &[(37.0, 3.0), (-36.0, 3.0)], Color32::from_rgb(255, 238, 208));
        self.part(car, &[(17.0, 9.0), (13.0, 15.0), (-22.0, 14.0), (-25.0, 9.0)], GLASS);
        self.part(car, &[(5.0, 12.5), (-16.0, 12.5)], AMBER);
        for side in [-1.0, 1.0] {
            self.line(at(36.0, 8.0 * side), at(33.0, 15.0 * side), 3.0, Color32::WHITE);
            self.line(at(-35.0, 8.0 * side), at(-34.5, 15.0 * side), 3.0, CORAL);
        }
    }

    fn drone(&mut self, drone: Body) {
        self.disc(drone.at + vec2(9.0, 14.0), 12.0, SHADOW);
        self.glow(drone.at, 44.0, light(CORAL, 0.25));
        for n in 0..4u8 {
            let rotor = drone.at + Vec2::angled(drone.angle + f32::from(n) * TAU / 4.0) * 14.0;
            self.line(drone.at, rotor, 2.5, Color32::from_rgb(150, 64, 86));
            self.0.push(Shape::circle_stroke(rotor, 6.0, Stroke::new(1.5, CORAL)));
        }
        self.disc(drone.at, 8.0, CORAL);
        self.disc(drone.at, 3.0, Color32::WHITE);
    }

    fn effects_below(&mut self, world: &World) {
        let color = if world.driving { AMBER } else { TEAL };
        for trail in &world.trails {
            self.disc(trail.at, 4.0 + 9.0 * trail.life, light(color, 0.07 * trail.life));
        }
    }

    fn effects_above(&mut self, world: &World) {
        for shot in &world.shots {
            self.glow(shot.at, 20.0, light(TEAL, 0.5));
            self.line(shot.at - shot.speed * 0.036, shot.at, 4.0, light(TEAL, 0.6));
            self.line(shot.at - shot.speed * 0.016, shot.at, 2.5, Color32::WHITE);
        }
        for spark in &world.sparks {
            let color = light(CORAL.lerp_to_gamma(AMBER, spark.life), spark.life * 1.6);
            self.glow(spark.at, 16.0, light(CORAL, spark.life * 0.3));
            self.line(spark.at - spark.speed * 0.06, spark.at, 2.2, color);
        }
        for wave in &world.waves {
            self.ring(wave.at, wave.reach(), 3.0, light(AMBER, wave.life * 1.5));
            self.ring(
                wave.at,
                wave.reach() * 0.95,
                26.0 * wave.life,
                light(AMBER, wave.life * 0.25),
            );
        }
    }
}
