//! A walk click's path across a field of boulders, and a cycle of an adventure game's input.

use keyloom::{Event, Key, Map, Mapper, Time, Vec2};
use keyloom_adventure::{
    Access, Controllers, Floor, Handlers, Keymap, Polygon, Rect, Route, Stage, Style,
};
use keyloom_bench::{allocations, show, time};
use std::hint::black_box;

/// Barred hexagons of random size, one in each cell of a square grid.
fn boulders(count: u16) -> Floor {
    let columns = f32::from(count).sqrt().ceil();
    let mut floor = Floor::new(Rect::new(0.0, 0.0, columns * 50.0, columns * 50.0)).unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    for cell in (0..count).map(f32::from) {
        let centre = Vec2::new(cell % columns + 0.5, (cell / columns).floor() + 0.5) * 50.0;
        let turn = rng.f32();
        let corners = (0..6u8).map(|corner| {
            let angle = turn + f32::from(corner) * std::f32::consts::FRAC_PI_3;
            centre + Vec2::from(angle.sin_cos()) * (14.0 + rng.f32() * 10.0)
        });
        floor.add(Polygon::new(Access::Barred, corners).unwrap()).unwrap();
    }
    floor
}

pub fn run() {
    for count in [10, 100] {
        let floor = boulders(count);
        let far = floor.bounds().max;
        let (from, to) = (Vec2::new(1.0, 1.0), Vec2::new(far.x - 1.0, far.y * 0.7));
        let path = floor.path(from, to, Route::Around);
        assert!(path.len() > 1 && path.last() == Some(&to), "the path must bend and arrive");
        let find = || drop(black_box(floor.path(from, to, Route::Around)));
        show(
            &format!("find a path among {count} polygons"),
            time(find),
            &format!("{} legs", path.len()),
        );
    }

    let mut map = Map::new();
    let mut keymap = Keymap::declare(&mut map).unwrap();
    let (mut mapper, mut controllers) = (Mapper::new(map), Controllers::default());
    controllers.set_key(0, 63, 5).unwrap();
    let mut stage = Stage::new(Style::KINGS_QUEST_6, boulders(10), Vec2::ZERO);
    let (mut handlers, mut now) = (Handlers::default(), Time::ZERO);
    let mut cycle = || {
        now += Time::from_millis(16);
        for event in
            [Key::F5, Key::ArrowUp].map(|key| [Event::down(key), Event::up(key)]).as_flattened()
        {
            mapper.push(now, *event);
        }
        while let Some(action) = keymap.next_event(&mut mapper, now) {
            if let Some(event) = keymap.translate(&action).filter(|it| !controllers.handle(it)) {
                handlers.dispatch(&mut stage, event);
            }
        }
        controllers.start_cycle();
        stage.cycle();
        assert!(controllers.is_set(5));
    };
    let nanoseconds = time(|| (0..100).for_each(|_| cycle())) / 100.0;
    let remark = format!("{} allocations", allocations(|| (0..100).for_each(|_| cycle())));
    show("a cycle with a controller and a cursor key", nanoseconds, &remark);
}
