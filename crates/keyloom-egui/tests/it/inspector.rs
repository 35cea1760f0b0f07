use egui_kittest::{Harness, kittest::Queryable};
use keyloom::{
    Control, Device, Event, Key, Map, Mapper, PadButton, PadFamily, PadInfo, Plane, Time,
};
use keyloom_egui::Inspector;

const MAP: &str = r#"
[context.game.actions]
jump = ["Space", "Pad.South"]
crouch = "S"
save = "Ctrl+S"
chat = "T"
[context.chat]
active = false
[context.chat.actions]
send = { bind = "Enter", typing = true }
"#;

fn inspector() -> Harness<'static, Mapper> {
    let mut inspector = Inspector::new();
    let map = Map::from_toml(MAP).unwrap();
    let chat = map.find_context("chat").unwrap();
    let (open, send) = (map.handle("game.chat").unwrap(), map.handle("chat.send").unwrap());
    let frame = move |ui: &mut egui::Ui, input: &mut Mapper| {
        let now = input.now() + Time::from_millis(16);
        while let Some(event) = input.next_event(now) {
            inspector.log(input, event);
            if event.starts(open) || event.starts(send) {
                input.set_active(chat, event.starts(open));
                input.set_typing(event.starts(open));
            }
        }
        input.update(now);
        inspector.show(ui, input);
    };
    Harness::builder().with_size([400.0, 800.0]).build_ui_state(frame, Mapper::new(map))
}

fn send(view: &mut Harness<Mapper>, events: impl IntoIterator<Item = Event>) {
    let input = view.state_mut();
    events.into_iter().for_each(|event| input.push(input.now(), event));
    view.step();
}

fn key(name: &str) -> Control {
    name.parse().unwrap()
}

#[test]
fn it_shows_devices_contexts_and_actions() {
    let mut view = inspector();
    view.get_by_label("No pad is plugged in.");
    let xbox = PadInfo { family: PadFamily::Xbox, ..PadInfo::default() };
    send(&mut view, [Event::plug(Device::pad(1), xbox), Event::down(PadButton::South)]);
    view.get_by_label("Pad 1 · Xbox: Pad.South");
    view.get_by_label("game: visible");
    view.get_by_label("chat: not active");
    view.get_by_label("game.jump 0.0 s");
    view.get_by_label("start: game.jump");
}

#[test]
fn it_says_why_a_press_did_not_fire() {
    let mut view = inspector();
    send(&mut view, ["ControlLeft", "S", "Enter", "J"].map(|name| Event::down(key(name))));
    view.get_by_label("S: game.crouch (S) is taken by the chord of game.save");
    view.get_by_label("Enter: chat.send (Enter) is hidden: its context is not active");
    view.get_by_label("J: is not bound");
}

#[test]
fn typed_text_stays_out_even_if_typing_ends_in_the_same_frame() {
    let mut view = inspector();
    send(&mut view, [Event::down(Key::T), Event::up(Key::T), Event::down(key("9"))]);
    view.get_by_label("Keyboard and mouse: ");
    send(&mut view, [Event::down(Key::S), Event::down(Key::Enter)]);
    view.step();
    view.get_by_label("Enter: chat.send (Enter) fires");
    view.get_by_label("Keyboard and mouse: Enter");
    assert!(view.query_by_label_contains("9:").is_none());
    assert!(view.query_by_label_contains("S:").is_none());
}

#[test]
fn a_pad_that_works_an_on_screen_keyboard_stays_out() {
    let mut view = inspector();
    send(&mut view, [Event::plug(Device::pad(1), PadInfo::default())]);
    view.state_mut().set_suspended(true);
    // One is bound and two are not.
    let presses = [Event::down(PadButton::South), Event::down(PadButton::West)];
    send(&mut view, presses.into_iter().chain([Event::set(Plane::Dpad, 1.0, 0.0)]));
    assert_eq!(view.query_all_by_label_contains("Pad.").count(), 0);
    send(&mut view, [Event::up(PadButton::South), Event::set(Plane::Dpad, 0.0, 0.0)]);
    view.state_mut().set_suspended(false);
    send(&mut view, []);
    assert_eq!(view.query_all_by_label_contains("Pad.").count(), 0, "West is still down");
    send(&mut view, [Event::down(PadButton::South)]);
    view.get_by_label("Pad 1 · Generic: Pad.South");
}
