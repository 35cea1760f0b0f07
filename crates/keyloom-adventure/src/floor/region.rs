//! One connected piece of walkable floor.
//!
//! Every point of a path lies strictly inside, and a line that so much as touches an edge is
//! blocked. That leaves no special cases: no path slips between polygons that meet, or through
//! one by way of its corners.

use i_overlay::i_float::{int::rect::IntRect, triangle::Triangle};

use super::polygon::{Contour, Point, encloses};

/// How far from an edge the hero stands, in grid steps: enough to survive rounding.
const CLEARANCE: f64 = 4.0;

/// An outline and its holes.
pub(super) struct Region<'a> {
    contours: &'a [Contour],
    boxes: Vec<IntRect<i32>>,
}

impl<'a> Region<'a> {
    /// The acceptable point of any piece that is nearest to `point`, with its piece.
    pub fn nearest(
        pieces: &'a [Vec<Contour>],
        point: Point,
        accept: impl Fn(Point) -> bool,
    ) -> Option<(Self, Point)> {
        let found = pieces.iter().filter_map(|contours| {
            let boxes = contours.iter().map(|contour| IntRect::with_points(contour));
            let region = Self { contours, boxes: boxes.collect::<Option<_>>()? };
            region.nearest_point(point, &accept).map(|nearest| (region, nearest))
        });
        found.min_by_key(|(_, nearest)| nearest.sqr_distance(point))
    }

    pub fn contours(&self) -> &'a [Contour] {
        self.contours
    }

    /// The point itself if it is inside, or else the nearest acceptable one beside an edge.
    pub fn nearest_point(&self, point: Point, accept: impl Fn(Point) -> bool) -> Option<Point> {
        let inside = |point| encloses(self.contours, point) && self.is_clear(point, point);
        if inside(point) {
            return Some(point);
        }
        let mut spots = Vec::new();
        for (before, corner, after) in self.contours.iter().flat_map(|contour| corners(contour)) {
            spots.extend(beside_corner(before, corner, after));
            spots.push(beside_edge(corner, after, point));
        }
        spots.sort_by_key(|spot| spot.sqr_distance(point));
        spots.into_iter().find(|&spot| inside(spot) && accept(spot))
    }

    /// Whether the line between two points touches no edge.
    pub fn is_clear(&self, from: Point, to: Point) -> bool {
        (0..self.contours.len()).all(|contour| self.blocker(contour, from, to).is_none())
    }

    /// An edge of one of the contours that the line between two points touches.
    pub fn blocker(&self, contour: usize, from: Point, to: Point) -> Option<(Point, Point)> {
        if !self.boxes[contour].is_intersect_border_include(&IntRect::with_ab(from, to)) {
            return None;
        }
        edges(&self.contours[contour]).find(|&(a, b)| touches(from, to, a, b))
    }

    /// How far a straight walk gets.
    pub fn advance(&self, from: Point, to: Point) -> Point {
        let all = self.contours.iter().flat_map(|contour| edges(contour));
        // An edge that lies along the line gives NaN, and the edge before it is met as soon.
        let hits = all.filter(|&(a, b)| touches(from, to, a, b)).map(|(a, b)| {
            let (near, far) = (Triangle::area_two(a, b, from), Triangle::area_two(a, b, to));
            near as f64 / (near as f64 - far as f64)
        });
        let Some(share) = hits.reduce(f64::min) else { return to };
        let (way, length) = way(from, to);
        // Rounding can push the end on to an edge met at a shallow angle, so back off until not.
        let setbacks = std::iter::successors(Some(CLEARANCE), |setback| Some(setback * 2.0));
        let reach = setbacks.map(|setback| length * share - setback).take_while(|&d| d > CLEARANCE);
        reach.map(|d| moved(from, way, d)).find(|&end| self.is_clear(from, end)).unwrap_or(from)
    }

    /// Where a shortest path may bend: beside the corners that jut into the floor.
    pub fn turning_points(&self, contour: usize) -> impl Iterator<Item = Point> {
        corners(&self.contours[contour])
            .filter(|&(before, corner, after)| Triangle::is_clockwise(before, corner, after))
            .flat_map(|(before, corner, after)| beside_corner(before, corner, after))
    }
}

fn edges(contour: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    let before = contour.last().into_iter().chain(contour);
    before.copied().zip(contour.iter().copied())
}

fn corners(contour: &[Point]) -> impl Iterator<Item = (Point, Point, Point)> {
    let after = contour.iter().cycle().skip(1);
    edges(contour).zip(after).map(|((before, corner), &after)| (before, corner, after))
}

/// Whether two segments share a point.
pub(super) fn touches(p: Point, q: Point, a: Point, b: Point) -> bool {
    let side = |a, b, point| Triangle::area_two::<i32>(a, b, point).signum();
    side(p, q, a) * side(p, q, b) <= 0
        && side(a, b, p) * side(a, b, q) <= 0
        && IntRect::with_ab(p, q).is_intersect_border_include(&IntRect::with_ab(a, b))
}

/// The unit vector from one point to another, and the distance.
fn way(from: Point, to: Point) -> ([f64; 2], f64) {
    let length = (from.sqr_distance(to) as f64).sqrt();
    ([f64::from(to.x - from.x) / length, f64::from(to.y - from.y) / length], length)
}

fn moved(point: Point, [x, y]: [f64; 2], distance: f64) -> Point {
    let along = |start: i32, way: f64| start + (way * distance).round() as i32;
    Point::new(along(point.x, x), along(point.y, y))
}

/// The spot on the walkable side of an edge that is nearest to `point`.
fn beside_edge(a: Point, b: Point, point: Point) -> Point {
    let ([x, y], length) = way(a, b);
    let along = ((point - a).dot_product(b - a) as f64 / length).clamp(0.0, length);
    moved(moved(a, [x, y], along), [-y, x], CLEARANCE)
}

/// The spot that is clear of both edges at a corner. At a spike that would be far off, so there
/// are two, one each side of the tip.
fn beside_corner(before: Point, corner: Point, after: Point) -> impl Iterator<Item = Point> {
    let (([ax, ay], _), ([bx, by], _)) = (way(before, corner), way(corner, after));
    let openness = 1.0 + ax * bx + ay * by;
    let spot = |way, distance| Some(moved(corner, way, distance));
    let spots = if openness > 0.02 {
        [spot([-ay - by, ax + bx], CLEARANCE / openness), None]
    } else {
        [spot([ax - ay, ay + ax], CLEARANCE), spot([-bx - by, bx - by], CLEARANCE)]
    };
    spots.into_iter().flatten()
}
