//! A small game around the views, and a player to work it.

use egui_kittest::{Harness, kittest::NodeT, kittest::Queryable};
use keyloom::{Change, Control, Event, Map, Mapper, MouseButton, Profiles, Time};
use keyloom_egui::ControlsDialog;

pub const MAP: &str = r#"
[context.game.actions]
jump = { bind = ["Space", "Pad.South"], role = "jump" }
crouch = ["C", "Pad.East"]
walk = { kind = "vector", bind = ["W/A/S/D", "Pad.LeftStick"] }
controls = { bind = ["F1", "Pad.Start"], required = true }
"#;

pub struct State {
    pub input: Mapper,
    pub profiles: Profiles,
    pub dialog: ControlsDialog,
    /// The actions that have started.
    pub fired: Vec<String>,
    pub applied: usize,
}

pub struct Game(pub Harness<'static, State>);

impl Game {
    pub fn new() -> Game {
        Game::with(Profiles::new(Map::from_toml(MAP).unwrap()), [1000.0, 760.0])
    }

    pub fn with(profiles: Profiles, size: [f32; 2]) -> Game {
        let mut input = Mapper::new(profiles.defaults().clone());
        profiles.apply(&mut input).unwrap();
        let controls = input.map().handle("game.controls").unwrap();
        let state =
            State { input, profiles, dialog: ControlsDialog::new(), fired: Vec::new(), applied: 0 };
        let frame = move |ui: &mut egui::Ui, game: &mut State| {
            let now = game.input.now() + Time::from_millis(16);
            while let Some(event) = game.input.next_event(now) {
                if event.starts(controls) {
                    game.dialog.open(&mut game.input, &game.profiles);
                } else if event.change == Change::Start {
                    game.fired.push(game.input.map().name(event.action).into());
                }
            }
            game.input.update(now);
            game.applied +=
                usize::from(game.dialog.show(ui.ctx(), &mut game.input, &mut game.profiles));
        };
        Game(Harness::builder().with_size(size).build_ui_state(frame, state))
    }

    pub fn state(&mut self) -> &mut State {
        self.0.state_mut()
    }

    /// All in one frame.
    pub fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        let input = &mut self.state().input;
        events.into_iter().for_each(|event| input.push(input.now(), event));
        self.0.run_steps(3);
    }

    /// Presses and releases each control. As in a real window, egui gets the keys too.
    pub fn press(&mut self, controls: &str) {
        for name in controls.split(' ') {
            let chord: Vec<Control> = name.split('+').map(|it| it.parse().unwrap()).collect();
            if let Some(key) = egui::Key::from_name(name) {
                let modifiers = egui::Modifiers::NONE;
                let event = |pressed| egui::Event::Key {
                    key,
                    physical_key: None,
                    pressed,
                    repeat: false,
                    modifiers,
                };
                let text = (name.len() == 1).then(|| egui::Event::Text(name.to_lowercase()));
                self.0
                    .input_mut()
                    .events
                    .extend([event(true), event(false)].into_iter().chain(text));
            }
            let ups = chord.iter().rev().map(|&it| Event::up(it));
            self.send(chord.iter().map(|&it| Event::down(it)).chain(ups));
        }
    }

    /// The game withholds the click, since egui wants it.
    pub fn click(&mut self, label: &str) {
        self.button(label).hover();
        self.0.run_steps(2);
        self.button(label).click();
        self.send([Event::withheld(MouseButton::Left), Event::up(MouseButton::Left)]);
    }

    fn button<'a>(&'a self, label: &'a str) -> egui_kittest::Node<'a> {
        let mut found = self.0.get_all_by_label(label);
        found.find(|node| node.accesskit_node().role() != egui::Role::Label).expect(label)
    }

    pub fn shows(&self, label: &str) -> bool {
        self.0.query_all_by_label(label).next().is_some()
    }

    /// What a screen reader would announce.
    pub fn focused(&self) -> String {
        self.0.get_by(|node| node.is_focused()).accesskit_node().label().unwrap_or_default()
    }

    /// An action's bindings in the game's own mapper.
    pub fn bound(&self, action: &str) -> String {
        let map = self.0.state().input.map();
        let bindings = map[map.find(action).unwrap()].bindings.iter();
        bindings.map(ToString::to_string).collect::<Vec<_>>().join(", ")
    }

    pub fn is_open(&self) -> bool {
        self.0.state().dialog.is_open()
    }
}
