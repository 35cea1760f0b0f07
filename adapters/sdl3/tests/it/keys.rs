//! What no virtual keyboard can be made to send.

use crate::rig::Game;
use keyloom::Key;
use sdl3::event::{Event, WindowEvent};
use sdl3::keyboard::{Mod, Scancode};

fn down(scancode: Scancode) -> Event {
    let (scancode, keymod) = (Some(scancode), Mod::NOMOD);
    Event::KeyDown {
        timestamp: 0,
        window_id: 1,
        keycode: None,
        scancode,
        keymod,
        repeat: false,
        which: 0,
        raw: 1,
    }
}

fn editing(text: &str) -> Event {
    Event::TextEditing { timestamp: 0, window_id: 1, text: text.into(), start: 0, length: 0 }
}

#[test]
fn keys_that_compose_text_fire_nothing() {
    let mut game = Game::new("accept = \"Enter\"\njump = \"Space\"");
    for event in [editing("に"), down(Scancode::Return), editing(""), down(Scancode::Space)] {
        game.adapter.event(&mut game.input, &event);
    }
    assert_eq!(game.frame(), ["jump start"]);
}

#[test]
fn the_layout_is_known_before_any_key_is_pressed() {
    let (mut game, mut sent) = (Game::new(""), Vec::new());
    let focus = Event::Window { timestamp: 0, window_id: 1, win_event: WindowEvent::FocusGained };
    game.adapter.event(&mut sent, &focus);
    assert!(sent.iter().any(|&(_, event)| event == keyloom::Event::layout(Key::W, 'w')));
}
