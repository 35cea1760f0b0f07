use egui_kittest::{Harness, kittest::Queryable};
use keyloom::{Button, Change, Map, Mapper, Profiles, Time};
use keyloom_egui::{show_keyboard, show_popup};
use keyloom_fit::screen::ScreenKeyboard;
use keyloom_fit::{Hardware, Popup, fit_profiles};

#[test]
fn a_click_in_the_pop_up_menu_presses_that_action() {
    let mut map = Map::new();
    for n in 0..60 {
        map.add::<Button>(&format!("game.spell_{n}"), [""; 0]).unwrap();
    }
    let (mut input, mut profiles) = (Mapper::new(map.clone()), Profiles::new(map.clone()));
    let hardware = Hardware::builtin("four-button").unwrap();
    let mut popup = Popup::new(&fit_profiles(&mut profiles, &hardware, &input.layout()).unwrap());
    profiles.apply(&mut input).unwrap();
    popup.open(&mut input);
    let second = popup.entries()[1];

    let frame = |ui: &mut egui::Ui, input: &mut Mapper| show_popup(ui.ctx(), &mut popup, input);
    let mut view = Harness::new_ui_state(frame, input);
    view.get_by_label(&map[second].title()).click();
    view.run_steps(2);
    assert!(view.query_by_label("More actions").is_none());
    let event = view.state_mut().next_event(Time::ZERO).unwrap();
    assert_eq!((event.action, event.change), (second, Change::Start));
}

#[test]
fn clicks_on_the_on_screen_keyboard_type() {
    let mut input = Mapper::new(Map::new());
    let mut keyboard = ScreenKeyboard::new(&Hardware::builtin("pad").unwrap());
    keyboard.open(&mut input, "");
    let frame = |ui: &mut egui::Ui, typed: &mut String| {
        typed
            .extend(show_keyboard(ui.ctx(), &mut keyboard, &mut input).and_then(|it| it.character));
    };
    let mut view = Harness::new_ui_state(frame, String::new());
    for key in ["Shift", "H", "i", "Space"] {
        view.get_by_label(key).click();
        view.run_steps(2);
    }
    assert_eq!(view.state(), "Hi ");
    view.get_by_label("Hi |");
}
