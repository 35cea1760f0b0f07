use crate::rig::{Game, PLAYSTATION};
use keyloom::{Event, Rumble, Time};

#[test]
fn rumble_and_light_reach_the_pad_in_use() {
    let mut game = Game::new(r#"jump = "Pad.South""#);
    let [idle, used] = [game.plug(PLAYSTATION), game.plug(PLAYSTATION)];
    used.button(0, true);
    game.frame();
    game.input.rumble(Rumble::new(1.0, 0.5, Rumble::LONGEST));
    game.input.set_light(Some([255, 128, 0]));
    game.frame();
    assert_eq!(used.outputs.motors.get(), [u16::MAX, u16::MAX / 2]);
    assert_eq!(used.outputs.light.get(), [255, 128, 0]);
    assert_eq!(idle.outputs.motors.get(), [0, 0]);

    game.input.push(Time::now(), Event::focus(false));
    game.frame();
    assert_eq!(used.outputs.motors.get(), [0, 0]);
}

#[test]
fn rumble_stops_with_the_adapter_though_the_game_keeps_the_pad_open() {
    let mut game = Game::new("");
    let pad = game.plug(PLAYSTATION);
    game.input.rumble(Rumble::new(1.0, 1.0, Rumble::LONGEST));
    game.frame();
    assert_eq!(pad.outputs.motors.get(), [u16::MAX; 2]);
    drop(game.adapter);
    assert_eq!(pad.outputs.motors.get(), [0, 0]);
}
