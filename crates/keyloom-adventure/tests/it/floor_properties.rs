//! Random floors, judged by geometry that shares nothing with the kit's.

use fastrand::Rng;

use crate::*;

/// Any polygon at all: concave, self-crossing, and often with corners and edges in common.
fn scribble(rng: &mut Rng, access: Access) -> Option<Polygon> {
    let (size, snap) =
        (if access == Access::Contained { 250 } else { 45 }, [1, 20][rng.usize(..2)]);
    let (x, y) = (rng.i16(0..320), rng.i16(0..200));
    let mut near = |centre: i16| (centre + rng.i16(-size..size)) / snap * snap;
    let points: Vec<_> = (0..3 + x % 5).map(|_| at(near(x), near(y))).collect();
    Polygon::new(access, points).ok()
}

fn random_floor(rng: &mut Rng, kinds: &[Access]) -> Floor {
    let mut floor = floor_of(&[]);
    for _ in 0..rng.usize(1..16) {
        let access = *rng.choice(kinds).unwrap();
        scribble(rng, access).into_iter().for_each(|polygon| floor.add(polygon).unwrap());
    }
    floor
}

fn random_point(rng: &mut Rng) -> Vec2 {
    let snap = [1, 10][rng.usize(..2)];
    at(rng.i16(-10..330) / snap * snap, rng.i16(-10..210) / snap * snap)
}

/// How far a point is inside a polygon; negative outside.
fn depth(polygon: &Polygon, point: Vec2) -> f32 {
    let points = polygon.points();
    let (mut winding, mut distance) = (0, f32::MAX);
    for (&a, &b) in points.iter().zip(points.iter().cycle().skip(1)).filter(|(a, b)| a != b) {
        let (edge, to) = (b - a, point - a);
        let side = edge.x * to.y - edge.y * to.x;
        winding += i32::from(a.y <= point.y && point.y < b.y && side > 0.0);
        winding -= i32::from(b.y <= point.y && point.y < a.y && side < 0.0);
        let along = (edge.x * to.x + edge.y * to.y) / (edge.x * edge.x + edge.y * edge.y);
        distance = distance.min((to - edge * along.clamp(0.0, 1.0)).length());
    }
    if winding == 0 { -distance } else { distance }
}

/// A point from each stretch into which a polygon's edges cut a leg, so that no crossing is
/// too thin to be seen.
fn probes(polygon: &Polygon, from: Vec2, to: Vec2) -> Vec<Vec2> {
    let cross = |a: Vec2, b: Vec2| a.x * b.y - a.y * b.x;
    let points = polygon.points();
    let edges = points.iter().zip(points.iter().cycle().skip(1));
    let cuts = edges.map(|(&a, &b)| cross(a - from, b - a) / cross(to - from, b - a));
    let mut cuts: Vec<f32> = cuts.filter(|t| (0.0..1.0).contains(t)).chain([0.0, 1.0]).collect();
    cuts.sort_by(f32::total_cmp);
    cuts.windows(2).map(|t| from + (to - from) * t[0].midpoint(t[1])).collect()
}

fn enters(polygon: &Polygon, from: Vec2, to: Vec2) -> bool {
    probes(polygon, from, to).into_iter().any(|point| depth(polygon, point) > 0.01)
}

fn length(from: Vec2, path: &[Vec2]) -> f32 {
    [from].iter().chain(path).zip(path).map(|(&a, &b)| (b - a).length()).sum()
}

#[test]
fn no_path_crosses_a_barred_polygon_or_leaves_the_contained_ones() {
    use Access::*;
    let mut detours = 0;
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let kinds = [Barred, Barred, Barred, Barred, Barred, Total, Nearest, Nearest, Contained];
        let floor = random_floor(rng, &kinds[..8 + usize::from(seed % 3 == 0)]);
        let of = |access| floor.polygons().iter().filter(move |it| it.access() == access);
        // Only the first walk can start in a forbidden area, and only its first step is excused.
        let start = random_point(rng);
        let mut here = floor.path(start, start, Route::Straight).first().copied().unwrap_or(start);
        for route in
            [Route::Around, Route::Straight, Route::Around, Route::Unoptimised, Route::Around]
        {
            let path = floor.path(here, random_point(rng), route);
            detours += usize::from(path.len() > 2);
            for next in path {
                assert!(SCREEN.contains(next), "seed {seed}: {next:?} is off the screen");
                for polygon in of(Barred) {
                    assert!(!enters(polygon, here, next), "seed {seed}: {here:?} to {next:?}");
                }
                for point in of(Contained).flat_map(|polygon| probes(polygon, here, next)) {
                    assert!(of(Contained).any(|it| depth(it, point) > -0.01), "seed {seed}: left");
                }
                here = next;
            }
        }
    }
    assert!(detours > 200, "only {detours} paths had anything to go around");
}

#[test]
fn a_path_is_as_short_as_any_through_the_corners() {
    let mut compared = 0;
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        // Triangles that never meet, and are clear of the start, the target and the bounds.
        let mut floor = floor_of(&[]);
        for (x, y) in (0..12).map(|cell| (20 + cell % 4 * 70, 10 + cell / 4 * 60)) {
            let points = [0; 3].map(|_| at(x + rng.i16(0..68), y + rng.i16(0..58)));
            Polygon::new(Access::Barred, points).into_iter().for_each(|it| floor.add(it).unwrap());
        }
        let (from, to) = (at(5, rng.i16(1..200)), at(315, rng.i16(1..200)));
        let corners = floor.polygons().iter().flat_map(Polygon::points).copied();
        let mut open: Vec<_> = corners.chain([to]).map(|stop| (stop, f32::MAX)).collect();
        let (mut here, mut best) = (from, 0.0);
        while here != to {
            for (stop, distance) in &mut open {
                if !floor.polygons().iter().any(|polygon| enters(polygon, here, *stop)) {
                    *distance = distance.min(best + (*stop - here).length());
                }
            }
            open.sort_by(|a, b| b.1.total_cmp(&a.1));
            (here, best) = open.pop().unwrap();
        }
        let path = floor.path(from, to, Route::Around);
        assert_eq!(path.last(), Some(&to), "seed {seed}");
        assert!((length(from, &path) - best).abs() < 0.5, "seed {seed}: {path:?} is not {best}");
        compared += usize::from(path.len() > 1);
    }
    assert!(compared > 40);
}

#[test]
fn a_place_that_was_walked_from_can_be_walked_back_to() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let floor = random_floor(rng, &[Access::Barred]);
        let go = |from, to| floor.path(from, to, Route::Around).last().copied().unwrap_or(from);
        let start = random_point(rng);
        let home = go(start, start);
        let away = go(home, random_point(rng));
        assert_eq!(go(away, home), home, "seed {seed}");
    }
}
