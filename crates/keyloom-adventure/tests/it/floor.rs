use keyloom_adventure::{Access::*, Route::*};

use crate::*;

const BOX: [i16; 4] = [100, 80, 140, 140];
const WEST: (i16, i16) = (20, 100);
const EAST: (i16, i16) = (220, 100);
const ROUND_THE_BOX: [(i16, i16); 3] = [(100, 80), (140, 80), EAST];

#[track_caller]
fn walk(floor: &Floor, route: Route, from: (i16, i16), to: (i16, i16)) -> Vec<(i16, i16)> {
    floor.path(at(from.0, from.1), at(to.0, to.1), route).into_iter().map(pixel).collect()
}

#[test]
fn every_route_crosses_an_empty_floor_to_the_very_point() {
    let target = Vec2::new(33.333, 177.777);
    for route in [Straight, Around, Unoptimised] {
        assert_eq!(floor_of(&[]).path(at(5, 5), target, route), [target]);
        assert_eq!(walk(&floor_of(&[]), route, WEST, WEST), []);
        assert_eq!(walk(&floor_of(&[]), route, WEST, (900, 100)), [(320, 100)]);
    }
}

#[test]
fn obstacles_are_walked_around_by_the_shorter_side() {
    for access in [Total, Nearest, Barred] {
        assert_eq!(walk(&floor_of(&[(access, BOX)]), Around, WEST, EAST), ROUND_THE_BOX);
    }
}

#[test]
fn total_access_is_ignored_when_the_target_or_the_start_is_inside() {
    let floor = floor_of(&[(Total, BOX)]);
    assert_eq!(walk(&floor, Around, WEST, (135, 100)), [(135, 100)]);
    assert_eq!(walk(&floor, Around, (105, 100), EAST), [EAST]);
}

#[test]
fn nearest_access_is_entered_and_left_by_the_nearest_edge() {
    let floor = floor_of(&[(Nearest, BOX)]);
    let way_in = [(100, 80), (140, 80), (140, 100), (135, 100)];
    assert_eq!(walk(&floor, Around, WEST, (135, 100)), way_in);
    assert_eq!(walk(&floor, Around, (135, 100), WEST), [(140, 100), (140, 80), (100, 80), WEST]);
}

#[test]
fn nearest_access_is_not_entered_through_a_barred_polygon() {
    let floor = floor_of(&[(Nearest, BOX), (Barred, [136, 70, 138, 150])]);
    assert_eq!(walk(&floor, Around, (20, 50), (134, 90)), [(134, 80), (134, 90)]);
}

#[test]
fn a_barred_target_moves_to_the_nearest_edge() {
    let floor = floor_of(&[(Barred, BOX)]);
    assert_eq!(walk(&floor, Around, WEST, (110, 100)), [(100, 100)]);
    assert_eq!(walk(&floor, Around, WEST, (135, 100)), [(100, 80), (140, 80), (140, 100)]);
}

#[test]
fn the_hero_stays_inside_a_contained_polygon() {
    let floor = floor_of(&[(Contained, [10, 90, 200, 110]), (Contained, [180, 10, 200, 110])]);
    assert_eq!(walk(&floor, Around, WEST, (190, 20)), [(180, 90), (190, 20)]);
    assert_eq!(walk(&floor, Around, WEST, (60, 190)), [(60, 110)]);
    assert_eq!(walk(&floor, Around, WEST, (300, 190)), [(200, 110)]);
    assert_eq!(walk(&floor, Straight, WEST, EAST), [(200, 100)]);
}

#[test]
fn a_start_in_a_forbidden_area_first_steps_to_the_nearest_edge() {
    for route in [Straight, Around, Unoptimised] {
        let barred = floor_of(&[(Barred, BOX)]);
        assert_eq!(walk(&barred, route, (110, 82), (60, 20)), [(110, 80), (60, 20)]);
        let contained = floor_of(&[(Contained, BOX)]);
        assert_eq!(walk(&contained, route, WEST, (120, 120)), [(100, 100), (120, 120)]);
    }
}

#[test]
fn a_straight_walk_ends_where_it_is_blocked() {
    assert_eq!(walk(&floor_of(&[(Barred, BOX)]), Straight, WEST, EAST), [(100, 100)]);
    assert_eq!(walk(&floor_of(&[(Total, BOX), (Nearest, BOX)]), Straight, WEST, EAST), [EAST]);
}

#[test]
fn without_optimisation_the_walk_ends_at_the_first_obstacle() {
    let path = |access, from, to| walk(&floor_of(&[(access, BOX)]), Unoptimised, from, to);
    assert_eq!(path(Barred, WEST, EAST), [(100, 100)]);
    assert_eq!(path(Total, WEST, EAST), [EAST], "total access is dropped");
    assert_eq!(path(Nearest, WEST, EAST), [(100, 100)], "nearest access acts as total");
    assert_eq!(path(Nearest, WEST, (135, 100)), [(135, 100)]);
    assert_eq!(path(Nearest, (105, 100), EAST), [EAST]);
}

#[test]
fn a_hero_at_a_wall_can_walk_along_it_but_not_into_it() {
    let floor = floor_of(&[(Barred, BOX)]);
    let wall = floor.path(at(20, 100), at(220, 100), Straight)[0];
    assert_eq!(floor.path(wall, at(220, 100), Straight), []);
    let up = Vec2::new(wall.x, 10.0);
    assert_eq!(floor.path(wall, up, Straight), [up]);
}

#[test]
fn no_path_slips_between_polygons_that_meet() {
    for lower in [[100, 100, 140, 200], [140, 100, 180, 200], [120, 90, 180, 200]] {
        let floor = floor_of(&[(Barred, [100, 0, 140, 100]), (Barred, lower)]);
        let end = *walk(&floor, Around, (20, 180), (300, 20)).last().unwrap();
        assert!(end.0 <= 140, "reached {end:?} past {lower:?}");
    }
}

#[test]
fn a_target_that_is_cut_off_is_approached() {
    let floor = floor_of(&[(Barred, [100, -10, 140, 210])]);
    assert_eq!(walk(&floor, Around, WEST, (220, 50)), [(100, 50)]);
}

#[test]
fn a_needle_is_walked_around() {
    let mut floor = floor_of(&[]);
    let needle = [at(100, 20), Vec2::new(100.25, 200.0), at(100, 200)];
    floor.add(Polygon::new(Barred, needle).unwrap()).unwrap();
    assert_eq!(walk(&floor, Around, WEST, EAST), [(100, 20), EAST]);
}

#[test]
fn a_removed_polygon_is_no_obstacle() {
    let mut floor = floor_of(&[(Barred, BOX)]);
    floor.retain(|polygon| !polygon.contains(at(120, 100)));
    assert_eq!(walk(&floor, Around, WEST, EAST), [EAST]);
}

#[test]
fn bad_polygons_are_refused() {
    let refusal = |points: &[Vec2]| Polygon::new(Barred, points.iter().copied()).unwrap_err();
    assert_eq!(refusal(&[]), Error::NoArea);
    assert_eq!(refusal(&[at(0, 0), at(5, 5), at(9, 9)]), Error::NoArea);
    for x in [f32::NAN, f32::INFINITY, 65537.0] {
        let points = [at(0, 0), at(5, 5), Vec2::new(x, 0.0)];
        assert_eq!(refusal(&points), Error::PointOutOfRange { index: 2 });
    }
    assert_eq!(Polygon::new(Barred, std::iter::repeat(at(0, 0))), Err(Error::TooManyPoints));
    assert_eq!(Floor::new(Rect::default()).unwrap_err(), Error::NoArea);

    let mut full = floor_of(&[(Barred, BOX); Floor::MAX_POINTS / 4]);
    assert_eq!(full.add(full.polygons()[0].clone()), Err(Error::TooManyPoints));
    assert_eq!(walk(&full, Around, WEST, EAST), ROUND_THE_BOX);
}

#[test]
fn wild_points_and_a_floor_with_no_room_do_no_harm() {
    let floor = floor_of(&[(Barred, BOX)]);
    for route in [Straight, Around, Unoptimised] {
        assert_eq!(floor.path(at(5, 5), Vec2::new(f32::NAN, 0.0), route), []);
        assert_eq!(floor.path(Vec2::new(0.0, f32::INFINITY), at(5, 5), route), []);
        let far = floor.path(Vec2::new(f32::MIN, f32::MIN), Vec2::new(f32::MAX, f32::MAX), route);
        assert!(!far.is_empty() && far.iter().all(|&point| SCREEN.contains(point)));
        assert_eq!(walk(&floor_of(&[(Barred, [0, 0, 320, 200])]), route, WEST, EAST), []);
    }
}
