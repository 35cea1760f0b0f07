//! Polygons, held on a grid of integers so that every test of which side a point is on is exact.

use i_overlay::core::{fill_rule::FillRule, overlay::Overlay, overlay_rule::OverlayRule};
use i_overlay::i_float::int::point::IntPoint;
use i_overlay::i_shape::int::path::ContourExtension;
use keyloom::Vec2;

use crate::{Error, Floor};

pub(super) type Point = IntPoint<i32>;
/// A closed line with the inside on its left, where y is taken to grow upwards.
pub(super) type Contour = Vec<Point>;

/// Grid steps to a pixel. With `MAX_COORDINATE`, it lets an `f32` hold any point of a floor.
const GRID: f32 = 256.0;

pub(super) fn to_grid(point: Vec2) -> Option<Point> {
    // Far outside any floor, yet near enough that products of differences fit an `i64`.
    const REACH: f32 = (1 << 28) as f32;
    let snap = |x: f32| x.is_finite().then(|| (x * GRID).round().clamp(-REACH, REACH) as i32);
    Some(Point::new(snap(point.x)?, snap(point.y)?))
}

pub(super) fn from_grid(point: Point) -> Vec2 {
    Vec2::new(point.x as f32 / GRID, point.y as f32 / GRID)
}

pub(super) fn encloses(contours: &[Contour], point: Point) -> bool {
    contours.iter().filter(|contour| contour.contains_point(point)).count() % 2 == 1
}

/// SCI's four kinds of polygon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    /// Walked around, unless the start or the target is inside.
    Total,
    /// Walked around. To a target inside, the hero goes to the nearest edge and then straight in.
    Nearest,
    /// Never entered. A target inside moves to the nearest edge.
    Barred,
    /// Never left. A target outside moves to the nearest edge. Several count as one area.
    Contained,
}

/// An area of a [`Floor`] with a rule of access.
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon {
    access: Access,
    points: Vec<Vec2>,
    contours: Vec<Contour>,
}

impl Polygon {
    /// A polygon through these points, in either order. It may be concave, and may cross itself.
    ///
    /// # Errors
    /// If it has no area, or passes [`Floor::MAX_POINTS`] or [`Floor::MAX_COORDINATE`].
    pub fn new(access: Access, points: impl IntoIterator<Item = Vec2>) -> Result<Self, Error> {
        let points: Vec<Vec2> = points.into_iter().take(Floor::MAX_POINTS + 1).collect();
        if points.len() > Floor::MAX_POINTS {
            return Err(Error::TooManyPoints);
        }
        let snap = |(index, &point): (usize, &Vec2)| {
            let in_range = point.x.abs().max(point.y.abs()) <= Floor::MAX_COORDINATE;
            to_grid(point).filter(|_| in_range).ok_or(Error::PointOutOfRange { index })
        };
        let line: Contour = points.iter().enumerate().map(snap).collect::<Result<_, _>>()?;
        let shapes = Overlay::from_subj(&line).overlay(OverlayRule::Subject, FillRule::NonZero);
        let polygon = Self { access, points, contours: shapes.concat() };
        match polygon.size() {
            0 => Err(Error::NoArea),
            1..=Floor::MAX_POINTS => Ok(polygon),
            _ => Err(Error::TooManyPoints),
        }
    }

    /// Its rule of access.
    pub const fn access(&self) -> Access {
        self.access
    }

    /// The points that it was made from.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// Whether a point is inside. One exactly on an edge may count either way.
    pub fn contains(&self, point: Vec2) -> bool {
        to_grid(point).is_some_and(|point| self.holds_any(&[point]))
    }

    pub(super) fn holds_any(&self, points: &[Point]) -> bool {
        points.iter().any(|&point| encloses(&self.contours, point))
    }

    pub(super) fn contours(&self) -> &[Contour] {
        &self.contours
    }

    /// Its points, with those at which it crosses itself.
    pub(super) fn size(&self) -> usize {
        self.contours.iter().map(Vec::len).sum()
    }
}
