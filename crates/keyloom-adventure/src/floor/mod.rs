//! Where a hero may walk, and his path from one point to another.

mod polygon;
mod region;
mod search;

use i_overlay::core::{fill_rule::FillRule, overlay::Overlay, overlay_rule::OverlayRule};
use keyloom::Vec2;

pub use self::polygon::{Access, Polygon};
use self::polygon::{Contour, Point, from_grid, to_grid};
use self::region::Region;
use crate::{Error, Rect};

/// How a walk treats what is in the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Route {
    /// A straight line, until a barred or contained polygon's edge blocks it.
    Straight,
    /// The shortest path around the polygons.
    Around,
    /// SCI's path without optimisation. Total-access polygons are dropped, nearest-access ones
    /// act as total-access, and the walk ends at the first obstacle.
    Unoptimised,
}

/// A room's bounds and the polygons in it, which may overlap each other and the bounds.
#[derive(Clone, Debug)]
pub struct Floor {
    bounds: Rect,
    outline: Polygon,
    polygons: Vec<Polygon>,
    points: usize,
}

impl Floor {
    /// The most points that a floor's polygons may have in all.
    pub const MAX_POINTS: usize = 4096;
    /// The largest size of a coordinate. Points are rounded to 1/256.
    pub const MAX_COORDINATE: f32 = 65536.0;

    /// An empty floor that the hero cannot leave.
    ///
    /// # Errors
    /// If the bounds have no area, or pass [`MAX_COORDINATE`](Self::MAX_COORDINATE).
    pub fn new(bounds: Rect) -> Result<Self, Error> {
        let outline = Polygon::new(Access::Contained, bounds.corners())?;
        Ok(Self { bounds, outline, polygons: Vec::new(), points: 0 })
    }

    /// Adds a polygon.
    ///
    /// # Errors
    /// If the floor would pass [`MAX_POINTS`](Self::MAX_POINTS).
    pub fn add(&mut self, polygon: Polygon) -> Result<(), Error> {
        if self.points + polygon.size() > Self::MAX_POINTS {
            return Err(Error::TooManyPoints);
        }
        self.points += polygon.size();
        self.polygons.push(polygon);
        Ok(())
    }

    /// Removes the polygons for which `keep` is false, as when a door opens.
    pub fn retain(&mut self, keep: impl FnMut(&Polygon) -> bool) {
        self.polygons.retain(keep);
        self.points = self.polygons.iter().map(Polygon::size).sum();
    }

    /// The rectangle that the hero cannot leave.
    pub const fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The polygons, in the order they were added.
    pub fn polygons(&self) -> &[Polygon] {
        &self.polygons
    }

    /// The points to walk through, after `from`, to get to `to` or as near to it as is allowed.
    ///
    /// A start in a forbidden area first steps to the nearest edge. Points at edges and corners
    /// stand about 1/64 of a pixel clear of them. The path is empty if there is nowhere to go, or
    /// if a point is not finite.
    pub fn path(&self, from: Vec2, to: Vec2, route: Route) -> Vec<Vec2> {
        let (Some(start), Some(target)) = (to_grid(from), to_grid(to)) else { return Vec::new() };
        let mut points = vec![start];
        points.extend(self.plan(start, target, route).unwrap_or_default());
        points.dedup();
        let exact = |&point: &Point| if point == target { to } else { from_grid(point) };
        points[1..].iter().map(exact).collect()
    }

    fn plan(&self, from: Point, to: Point, route: Route) -> Option<Vec<Point>> {
        let ground = self.ground();
        let (allowed, start) = Region::nearest(&ground, from, |_| true)?;
        let mut points = vec![start];
        match route {
            Route::Straight => points.push(allowed.advance(start, to)),
            Route::Unoptimised => {
                let open = self.without(&allowed, |polygon| {
                    polygon.access() == Access::Nearest && !polygon.holds_any(&[start, to])
                });
                let (open, start) = Region::nearest(&open, start, |p| allowed.is_clear(start, p))?;
                points.extend([start, open.advance(start, to)]);
            }
            Route::Around => points.extend(self.around(&allowed, start, to).unwrap_or_default()),
        }
        Some(points)
    }

    fn around(&self, allowed: &Region, start: Point, to: Point) -> Option<Vec<Point>> {
        let goal = allowed.nearest_point(to, |_| true)?;
        let open = self.without(allowed, |polygon| match polygon.access() {
            Access::Total => !polygon.holds_any(&[start, goal]),
            access => access == Access::Nearest,
        });
        // The legs out of and into nearest-access polygons are straight, so they must be checked.
        let Some((open, out)) = Region::nearest(&open, start, |p| allowed.is_clear(start, p))
        else {
            return search::shortest(allowed, start, goal);
        };
        let may_enter = self.with(Access::Nearest).any(|polygon| polygon.holds_any(&[goal]));
        let way_in = may_enter.then(|| open.nearest_point(goal, |p| allowed.is_clear(p, goal)));
        match way_in.flatten() {
            Some(edge) => Some([search::shortest(&open, out, edge)?, vec![goal]].concat()),
            None => search::shortest(&open, out, open.nearest_point(goal, |_| true)?),
        }
    }

    /// The separate pieces of the bounds that are contained, if anything is, and not barred.
    fn ground(&self) -> Vec<Vec<Contour>> {
        let contained = contours(self.with(Access::Contained));
        let mut inside = self.outline.contours().to_vec();
        if !contained.is_empty() {
            inside = combine(&inside, OverlayRule::Intersect, &contained).concat();
        }
        combine(&inside, OverlayRule::Difference, &contours(self.with(Access::Barred)))
    }

    /// The separate pieces of a region that are left when some polygons are cut out.
    fn without(&self, region: &Region, cut: impl Fn(&Polygon) -> bool) -> Vec<Vec<Contour>> {
        let cut = contours(self.polygons.iter().filter(|polygon| cut(polygon)));
        if cut.is_empty() {
            return vec![region.contours().to_vec()];
        }
        combine(region.contours(), OverlayRule::Difference, &cut)
    }

    fn with(&self, access: Access) -> impl Iterator<Item = &Polygon> {
        self.polygons.iter().filter(move |polygon| polygon.access() == access)
    }
}

fn contours<'a>(polygons: impl Iterator<Item = &'a Polygon>) -> Vec<Contour> {
    polygons.flat_map(Polygon::contours).cloned().collect()
}

fn combine(subject: &[Contour], rule: OverlayRule, clip: &[Contour]) -> Vec<Vec<Contour>> {
    Overlay::from_subj_and_clip(subject, clip).overlay(rule, FillRule::NonZero)
}
