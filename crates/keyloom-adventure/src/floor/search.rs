//! The shortest path within a region.

use pathfinding::directed::astar::astar;

use super::polygon::Point;
use super::region::{Region, touches};

/// The points of the shortest path between two points inside the region, both included.
///
/// Most obstacles are nowhere near the path, and the search pairs off the corners of those it looks at. So it
/// starts with none, and adds those that its answer runs into until there are no more.
pub(super) fn shortest(region: &Region, from: Point, to: Point) -> Option<Vec<Point>> {
    let mut ignored: Vec<usize> = (0..region.contours().len()).collect();
    let mut obstacles = Vec::new();
    let mut stops = vec![from, to];
    let mut path = stops.clone();
    loop {
        let known = obstacles.len();
        obstacles.extend(ignored.extract_if(.., |&mut contour| {
            path.windows(2).any(|leg| region.blocker(contour, leg[0], leg[1]).is_some())
        }));
        if obstacles.len() == known {
            return Some(path);
        }
        stops.extend(obstacles[known..].iter().flat_map(|&contour| region.turning_points(contour)));
        // One wall tends to hide many stops in a row, so the last to block is tried first.
        let mut wall = None;
        path = search(&stops, |from, to| {
            if !wall.is_some_and(|(a, b)| touches(from, to, a, b)) {
                wall = obstacles.iter().find_map(|&contour| region.blocker(contour, from, to));
            }
            wall.is_none()
        })?;
    }
}

/// A* from the first stop to the second, by way of any others.
fn search(stops: &[Point], mut is_clear: impl FnMut(Point, Point) -> bool) -> Option<Vec<Point>> {
    let distance = |a: usize, b: usize| (stops[a].sqr_distance(stops[b]) as f64).sqrt();
    // Sight lines are the cost, so one is tried only if it would shorten the way to its end.
    let mut best = vec![u64::MAX; stops.len()];
    best[0] = 0;
    let onward = |&here: &usize| {
        let mut legs = Vec::new();
        for next in 0..stops.len() {
            // The extra step keeps rounding from making a needless stop look like a saving.
            let length = distance(here, next) as u64 + 2;
            if best[here] + length < best[next] && is_clear(stops[here], stops[next]) {
                best[next] = best[here] + length;
                legs.push((next, length));
            }
        }
        legs
    };
    let (path, _) = astar(&0, onward, |&stop| distance(stop, 1) as u64, |&stop| stop == 1)?;
    Some(path.into_iter().map(|stop| stops[stop]).collect())
}
