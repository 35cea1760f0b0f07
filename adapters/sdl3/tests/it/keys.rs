//! What no virtual keyboard can be made to send.

use crate::rig::Game;
use keyloom::Key;
use sdl3::event::{Event, WindowEvent};
use sdl3::keyboard::{Mod, Scancode};
use sdl3::video::Window;

const MENU: &str = "accept = 'Enter'\njump = 'Space'";

fn down(window: &Window, scancode: Scancode) -> Event {
    let (scancode, keymod) = (Some(scancode), Mod::NOMOD);
    Event::KeyDown {
        timestamp: 0,
        window_id: window.id(),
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
    let mut game = Game::new(MENU);
    let window = game.window();
    window.subsystem().text_input().start(&window);
    let [enter, space] = [Scancode::Return, Scancode::Space].map(|key| down(&window, key));
    for event in [editing("に"), enter, editing(""), space] {
        game.adapter.event(&mut game.input, &event);
    }
    assert_eq!(game.frame(), ["jump start"]);
}

#[test]
fn keys_work_again_when_the_game_cuts_a_composition_short() {
    let mut game = Game::new(MENU);
    let window = game.window();
    window.subsystem().text_input().start(&window);
    game.adapter.event(&mut game.input, &editing("に"));
    window.subsystem().text_input().stop(&window);
    game.adapter.event(&mut game.input, &down(&window, Scancode::Space));
    assert_eq!(game.frame(), ["jump start"]);
}

#[test]
fn typed_text_gets_through_unless_the_ui_took_it() {
    let (mut game, mut sent) = (Game::new(""), Vec::new());
    for (text, taken) in [("É\t+", false), ("secret", true)] {
        let typed = Event::TextInput { timestamp: 0, window_id: 1, text: text.into() };
        game.adapter.event_after_ui(&mut sent, &typed, taken);
    }
    let sent: Vec<_> = sent.into_iter().map(|(_, event)| event).collect();
    assert_eq!(sent, ['É', '+'].map(keyloom::Event::text));
}

#[test]
fn the_layout_is_known_before_any_key_is_pressed() {
    let (mut game, mut sent) = (Game::new(""), Vec::new());
    let focus = Event::Window { timestamp: 0, window_id: 1, win_event: WindowEvent::FocusGained };
    game.adapter.event(&mut sent, &focus);
    assert!(sent.iter().any(|&(_, event)| event == keyloom::Event::layout(Key::W, 'w')));
}
