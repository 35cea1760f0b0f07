use keyloom::conflict::{Conflicts, Reach};
use keyloom::{Class, Event, Layout, Map, Mapper, PadFamily, Plane, Time, stock};
use std::collections::BTreeSet;

fn both() -> (Map, stock::Menu) {
    let mut map = Map::new();
    map.declare::<stock::Game>().unwrap();
    let menu = map.declare().unwrap();
    (map, menu)
}

#[test]
fn every_action_has_its_own_role_and_a_free_control_on_each_device() {
    let (map, _) = both();
    let roles: BTreeSet<_> = map.actions().map(|(_, a)| a.role.clone().unwrap()).collect();
    assert_eq!(roles.len(), map.actions().len());
    for layout in [Layout::default(), Layout::new([], PadFamily::Switch)] {
        let conflicts = Conflicts::new(&map, &layout);
        assert_eq!(conflicts.all(), []);
        for (id, action) in map.actions() {
            assert_eq!(conflicts.reach(id, Class::Keyboard), Reach::Free, "{}", action.name);
            let on_pad = conflicts.reach(id, Class::Pad) == Reach::Free;
            assert_eq!(on_pad, !action.name.starts_with("item_"), "{}", action.name);
        }
    }
    assert_eq!(Map::from_toml(&map.to_toml()).unwrap(), map);
}

#[test]
fn a_diagonal_moves_the_menu_one_way_and_repeats() {
    for plane in [Plane::LeftStick, Plane::Dpad] {
        let (map, menu) = both();
        let mut input = Mapper::new(map);
        input.activate(menu);
        input.push(Time::ZERO, Event::set(plane, 0.68, -0.72));
        input.update(Time::from_millis(650));
        assert_eq!((input.button(menu.down).presses, input.button(menu.down).repeats), (1, 2));
        assert!(!input.just_pressed(menu.right));
    }
}
