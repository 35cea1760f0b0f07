//! The garden and the hero, drawn from back to front.

use egui::Color32;
use keyloom::Vec2;
use keyloom_adventure::{Access, Direction, Hero, Rect, Stage};

use crate::canvas::{Canvas, rgb};
use crate::garden::{FLOWERS, POND};

const MOONLIGHT: Color32 = rgb(0xfdf3cf);
const LAMPLIGHT: Color32 = rgb(0xffc861);
const SHADOW: Color32 = Color32::from_black_alpha(60);
const WOOD: Color32 = rgb(0x5b3a2e);

/// Draws something that stands at the origin.
type Figure<'a> = &'a dyn Fn(&Canvas);

/// Draws the room as it is `time` seconds into the game.
pub fn draw(canvas: &Canvas, stage: &Stage, show_polygons: bool, time: f32) {
    sky(canvas, time);
    wall(canvas);
    cat(&canvas.at((118.0, 91.0), 1.0), time);
    tower(&canvas.at((259.0, 112.0), 1.0));
    lawn(canvas);
    pond(canvas, time);
    flowers(canvas);
    if show_polygons {
        polygons(canvas, stage);
    }
    let feet = stage.hero.position();
    let mut figures: [(Vec2, Figure); 3] = [
        (Vec2::new(54.0, 131.0), &tree),
        (Vec2::new(160.0, 146.0), &well),
        (feet, &|canvas| hero(canvas, &stage.hero, time)),
    ];
    figures.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
    figures.iter().for_each(|(foot, draw)| draw(&canvas.at(*foot, 1.0)));
    for (n, (x, y)) in (0..9u8).zip(scatter(Rect::new(20.0, 95.0, 300.0, 175.0))) {
        let phase = time * 0.6 + f32::from(n) * 1.7;
        let at = (x + phase.sin() * 7.0, y + (phase * 1.3).cos() * 4.0);
        canvas.glow(at, 3.5, rgb(0xe4ff8a));
        canvas.disc(at, 0.5, rgb(0xf2ffb8));
    }
}

/// Points that cover a rectangle evenly and look random, the same in every frame.
fn scatter(area: Rect) -> impl Iterator<Item = (f32, f32)> {
    let size = area.max - area.min;
    (1..u16::MAX).map(f32::from).map(move |n| {
        let (x, y) =
            ((n * 0.754_877 + (n * n).sin() * 0.04).rem_euclid(1.0), (n * 0.569_84).fract());
        (area.min.x + x * size.x, area.min.y + y * size.y)
    })
}

fn sky(canvas: &Canvas, time: f32) {
    canvas.fade(Rect::new(0.0, 0.0, 320.0, 60.0), rgb(0x11163a), rgb(0x33306b));
    canvas.fade(Rect::new(0.0, 60.0, 320.0, 100.0), rgb(0x33306b), rgb(0xb8687f));
    for (x, y) in scatter(Rect::new(0.0, 12.0, 320.0, 68.0)).take(70) {
        let twinkle = 0.6 + 0.35 * (time * 1.5 + x * y).sin();
        canvas.disc((x, y), 0.3 + (x * y).fract() * 0.4, MOONLIGHT.gamma_multiply(twinkle));
    }
    canvas.glow((162.0, 38.0), 30.0, MOONLIGHT);
    canvas.disc((162.0, 38.0), 12.0, MOONLIGHT);
    for (crater, radius) in [((158.0, 34.0), 2.6), ((166.5, 41.0), 3.2), ((158.0, 43.0), 1.5)] {
        canvas.disc(crater, radius, rgb(0xeaddb4));
    }
    for (x, across, down) in [(20.0, 80.0, 30.0), (150.0, 75.0, 21.0), (290.0, 90.0, 32.0)] {
        canvas.oval((x, 102.0), across, down, rgb(0x3d3568));
    }
    canvas.oval((205.0, 104.0), 60.0, 20.0, rgb(0x2d2c58));
}

/// Courses of stone, each offset by half a block.
fn masonry(canvas: &Canvas, area: Rect, block: Vec2, stone: Color32) {
    canvas.rect(area, 0.0, stone.lerp_to_gamma(Color32::BLACK, 0.35));
    let count = |length: f32, step: f32| (0..=(length / step) as u8).map(f32::from);
    for row in count(area.max.y - area.min.y - 1.0, block.y) {
        for column in count(area.max.x - area.min.x + block.x, block.x) {
            let x = area.min.x + (column - row % 2.0 / 2.0) * block.x;
            let y = area.min.y + row * block.y;
            let (left, right) = (x.max(area.min.x), (x + block.x - 0.7).min(area.max.x));
            let shade = stone.lerp_to_gamma(Color32::BLACK, (x * 7.0 + y * y).sin().abs() * 0.16);
            if left < right {
                canvas.rect(Rect::new(left, y, right, y + block.y - 0.7), 0.7, shade);
            }
        }
    }
}

fn wall(canvas: &Canvas) {
    masonry(canvas, Rect::new(0.0, 94.0, 320.0, 112.0), Vec2::new(13.0, 6.0), rgb(0x5f5c85));
    canvas.rect(Rect::new(0.0, 91.0, 320.0, 94.0), 0.0, rgb(0x8583ab));
}

fn cat(canvas: &Canvas, time: f32) {
    let fur = rgb(0x15132a);
    let sway = (time * 1.6).sin() * 2.0;
    canvas.line([(3.0, -1.0), (6.5, 1.5), (7.0 + sway / 2.0, 6.0), (6.0 + sway, 10.0)], 1.5, fur);
    canvas.oval((0.0, -4.5), 4.8, 5.2, fur);
    canvas.oval((-1.0, -11.0), 3.7, 3.1, fur);
    for side in [-1.0, 1.0] {
        let x = |out: f32| out * side - 1.0;
        canvas.convex(&[(x(0.5), -13.0), (x(3.3), -16.5), (x(3.6), -11.0)], fur);
        canvas.oval((x(1.5), -11.2), 0.7, if time % 4.0 < 3.8 { 0.8 } else { 0.1 }, LAMPLIGHT);
    }
}

fn tower(canvas: &Canvas) {
    masonry(canvas, Rect::new(-27.0, -66.0, 27.0, 0.0), Vec2::new(9.0, 6.0), rgb(0x7a76a3));
    canvas.rect(Rect::new(17.0, -66.0, 27.0, 0.0), 0.0, SHADOW);
    canvas.rect(Rect::new(-27.0, -66.0, 27.0, -62.0), 0.0, SHADOW);
    canvas.convex(&[(-34.0, -65.0), (0.0, -98.0), (34.0, -65.0)], rgb(0x9c4463));
    canvas.convex(&[(12.0, -65.0), (0.0, -98.0), (34.0, -65.0)], rgb(0x763352));
    let arch = |half: f32, top: f32, bottom: f32, color| {
        canvas.disc((0.0, top + half), half, color);
        canvas.rect(Rect::new(-half, top + half, half, bottom), 0.0, color);
    };
    canvas.glow((0.0, -49.0), 20.0, LAMPLIGHT);
    arch(6.0, -58.0, -41.0, rgb(0x3a3559));
    arch(4.8, -56.8, -42.2, LAMPLIGHT);
    canvas.line([(0.0, -57.0), (0.0, -42.0)], 0.8, WOOD);
    canvas.line([(-5.0, -49.5), (5.0, -49.5)], 0.8, WOOD);
    arch(11.5, -32.0, 0.0, rgb(0x3a3559));
    arch(10.0, -30.5, 0.0, rgb(0x7b4b35));
    for x in [-5.0_f32, 0.0, 5.0] {
        canvas.line([(x, -30.0 + x.abs() * 0.3), (x, 0.0)], 0.5, WOOD);
    }
    canvas.disc((7.0, -12.0), 1.1, LAMPLIGHT);
}

fn lawn(canvas: &Canvas) {
    canvas.fade(Rect::new(0.0, 112.0, 320.0, 200.0), rgb(0x24494b), rgb(0x3a7355));
    canvas.fade(Rect::new(0.0, 112.0, 320.0, 119.0), SHADOW, Color32::TRANSPARENT);
    for (x, y) in scatter(Rect::new(0.0, 118.0, 320.0, 200.0)).take(130) {
        let blades =
            [(x - 1.3, y - 2.0), (x, y), (x + 0.2, y - 2.8), (x + 0.5, y), (x + 1.8, y - 1.8)];
        blades.windows(2).for_each(|blade| canvas.line(blade.to_vec(), 0.35, rgb(0x4c8763)));
    }
    for step in (0..11u8).map(f32::from) {
        let t = step / 10.0;
        let stone = (259.0 - t * 150.0 + t * t * 30.0, 117.0 + t * 48.0 + t * t * 31.0);
        canvas.oval((stone.0, stone.1 + 0.7), 5.0 + t * 2.5, 1.8 + t * 1.2, SHADOW);
        canvas.oval(stone, 5.0 + t * 2.5, 1.8 + t * 1.2, rgb(0x76849b));
    }
}

fn pond(canvas: &Canvas, time: f32) {
    canvas.convex(&POND, rgb(0x2c4d86));
    for (a, b) in POND.iter().zip(POND.iter().cycle().skip(1)) {
        for t in [0.0, 0.25, 0.5, 0.75] {
            let (x, y) = (a.0 + (b.0 - a.0) * t, a.1 + (b.1 - a.1) * t);
            let shade = rgb(0x8490ab).lerp_to_gamma(rgb(0x525c7d), (x * y).sin().abs());
            canvas.oval((x, y), 3.6, 2.0, shade);
        }
    }
    for (row, half) in (0..5u8).map(f32::from).zip([4.0, 8.0, 10.0, 7.0, 3.0]) {
        let x = 229.0 + (time * 1.4 + row * 2.0).sin() * 1.5;
        canvas.oval((x, 164.0 + row * 3.0), half, 0.7, MOONLIGHT.gamma_multiply(0.6));
    }
    for pad in [(256.0, 167.0), (264.0, 174.0), (248.0, 179.0)] {
        canvas.oval(pad, 4.2, 1.8, rgb(0x58a06b));
    }
    canvas.oval((256.0, 165.8), 1.6, 1.3, rgb(0xf6b3d0));
}

fn flowers(canvas: &Canvas) {
    canvas.convex(&FLOWERS, rgb(0x40302f));
    canvas.line(FLOWERS.into_iter().cycle().take(5), 1.2, rgb(0x6b4a38));
    let colors = [0xf2789f, 0xffd36b, 0xc9a7ff, 0xfdf3ef, 0xff9166].map(rgb).into_iter().cycle();
    for ((x, y), color) in scatter(Rect::new(48.0, 168.0, 101.0, 184.0)).take(38).zip(colors) {
        let x = x - (y - 165.0) * 0.45;
        canvas.line([(x, y), (x + 0.4, y - 4.5)], 0.5, rgb(0x5da56d));
        canvas.disc((x + 0.4, y - 5.0), 1.5, color);
        canvas.disc((x + 0.4, y - 5.0), 0.5, rgb(0xb8672f));
    }
}

fn tree(canvas: &Canvas) {
    canvas.oval((-2.0, 1.0), 24.0, 5.0, SHADOW);
    canvas.convex(&[(-10.0, 2.0), (0.0, -12.0), (10.0, 2.0)], WOOD);
    canvas.convex(&[(-5.5, 2.0), (-3.5, -48.0), (3.5, -48.0), (5.5, 2.0)], WOOD);
    canvas.line([(0.0, -30.0), (13.0, -48.0)], 3.0, WOOD);
    let crown = [
        (-22.0, -54.0, 16.0),
        (21.0, -55.0, 16.0),
        (-10.0, -71.0, 18.0),
        (11.0, -70.0, 18.0),
        (0.0, -54.0, 15.0),
    ];
    for (lift, shrink, color) in [(0.0, 1.0, 0x1b4340), (2.0, 0.8, 0x275c4b), (4.5, 0.48, 0x357457)]
    {
        for (x, y, radius) in crown {
            canvas.disc((x + lift, y - lift), radius * shrink, rgb(color));
        }
    }
    for apple in scatter(Rect::new(-26.0, -76.0, 26.0, -45.0)).take(10) {
        canvas.disc(apple, 1.6, rgb(0xe0565b));
    }
}

fn well(canvas: &Canvas) {
    canvas.oval((0.0, 2.5), 22.0, 6.5, SHADOW);
    canvas.oval((0.0, 1.0), 17.0, 6.0, rgb(0x5f5c85));
    masonry(canvas, Rect::new(-17.0, -13.0, 17.0, 2.0), Vec2::new(7.0, 5.0), rgb(0x7a76a3));
    canvas.oval((0.0, -13.0), 18.0, 6.0, rgb(0xa09ec4));
    canvas.oval((0.0, -13.2), 13.5, 3.8, rgb(0x15132a));
    for x in [-15.0, 15.0] {
        canvas.line([(x, -12.0), (x, -36.0)], 2.2, WOOD);
    }
    canvas.line([(-15.0, -30.0), (19.5, -30.0), (19.5, -26.0), (23.0, -26.0)], 1.3, rgb(0x8a5c3f));
    canvas.line([(0.0, -30.0), (0.0, -23.0)], 0.6, rgb(0xd8c08a));
    canvas.convex(&[(-3.2, -23.5), (3.2, -23.5), (2.4, -18.0), (-2.4, -18.0)], rgb(0xb07a4a));
    canvas.convex(&[(-22.0, -35.0), (-14.0, -46.0), (14.0, -46.0), (22.0, -35.0)], rgb(0x9c4463));
    canvas.line([(-22.0, -35.0), (22.0, -35.0)], 1.4, rgb(0x763352));
}

fn hero(canvas: &Canvas, hero: &Hero, time: f32) {
    let (skin, cap, boots) = (rgb(0xf5c9a0), rgb(0x4f8fe0), rgb(0x2b2140));
    let Vec2 { x: side, y: front } = hero.facing().step();
    let stride = if hero.heading() == Direction::Stop { 0.0 } else { (time * 13.0).sin() };
    canvas.oval((0.0, 0.0), 6.5, 2.0, SHADOW);
    for limb in [-1.0, 1.0] {
        let swing = limb * stride;
        let foot = (limb * 1.8 + swing * side * 2.5, -0.5 - swing.max(0.0) * 1.5);
        canvas.line([(limb * 1.6, -9.0), foot], 2.2, rgb(0xd9cfb8));
        canvas.oval((foot.0 + side * 0.7, foot.1), 1.9, 1.2, boots);
        let hand = (limb * 5.0 - swing * side * 2.0, -10.0 + swing);
        canvas.line([(limb * 3.0, -17.5), hand], 1.9, rgb(0xb03e48));
        canvas.disc(hand, 1.1, skin);
    }
    canvas.convex(&[(-3.4, -19.0), (3.4, -19.0), (4.4, -7.5), (-4.4, -7.5)], rgb(0xdc5259));
    canvas.line([(-4.0, -11.5), (4.0, -11.5)], 1.2, boots);
    canvas.disc((0.0, -22.0), 3.8, if front < 0.0 { WOOD } else { skin });
    if front >= 0.0 {
        for eye in [-1.3, 1.3] {
            canvas.disc((eye + side * 1.4, -21.8), 0.5, boots);
        }
    }
    let lean = if side == 0.0 { 1.0 } else { -side };
    canvas.line([(lean * 2.0, -25.5), (lean * 6.0, -31.0)], 1.1, LAMPLIGHT);
    canvas.convex(&[(-5.4, -23.6), (lean, -29.5), (5.4, -23.6)], cap);
}

/// The floor's polygons with their kinds, and the path that the hero has yet to walk.
fn polygons(canvas: &Canvas, stage: &Stage) {
    for polygon in stage.floor.polygons() {
        let color = rgb(match polygon.access() {
            Access::Total => 0x8cf08c,
            Access::Nearest => 0x6fdcff,
            Access::Barred => 0xff7b7b,
            Access::Contained => 0xffe08a,
        });
        let points = polygon.points();
        canvas.line(points.iter().chain(points.first()).copied(), 0.5, color);
    }
    let path = stage.hero.path().iter().copied();
    canvas.line([stage.hero.position()].into_iter().chain(path.clone()), 0.7, Color32::WHITE);
    path.for_each(|point| canvas.disc(point, 1.2, Color32::WHITE));
}
