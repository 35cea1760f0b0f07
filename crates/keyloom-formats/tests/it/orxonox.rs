use crate::{accounted, bindings, fuzz, import, notes};
use keyloom::{Event, Mapper, Motion, Plane, Time, Vec2};

const FILE: &str = include_str!("../samples/keybindings.ini");

#[test]
fn each_command_becomes_an_action() {
    let import = import(FILE);
    let map = &import.map;
    assert_eq!(bindings(map, "game.moveFrontBack"), "S/W");
    assert_eq!(bindings(map, "game.Overlay_toggle_Debug"), "F1");
    assert_eq!(bindings(map, "game.fire_1"), "Mouse.Right, Joy.Axis2.Neg threshold=0.4");
    assert_eq!(bindings(map, "game.unfire"), "Mouse.Right release");
    assert_eq!(map[map.find("game.fire_1").unwrap()].held, Some(true));
    assert_eq!((map.actions().len(), import.carried, accounted(&import)), (6, 8, 9));
    let notes = notes(&import);
    assert!(notes[0].starts_with("line 8: left out `KeyLeftShif`: this line has no `=`"));
    assert!(notes[1].starts_with("line 9: game.boost: left out `KeyUnassigned`"));
}

#[test]
fn the_mouse_moves_a_command_as_it_did() {
    let mut input = Mapper::new(import(FILE).map);
    let pitch: Motion = input.map().handle("game.pitch").unwrap();
    input.push(Time::ZERO, Event::moved(Plane::Mouse, 0.0, 1024.0));
    input.update(Time::ZERO);
    assert_eq!(input.value(pitch), Vec2::new(6.0, 0.0));
}

#[test]
fn damaged_files_never_give_a_broken_map() {
    fuzz(FILE);
}
