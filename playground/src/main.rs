//! The playground.

use keyloom::{Mapper, Sink, Time};
use keyloom_playground::{App, Pads};

struct Playground(Mapper);

impl App for Playground {
    fn sink(&mut self) -> &mut dyn Sink {
        &mut self.0
    }

    fn frame(&mut self, ui: &mut egui::Ui, _: &mut Pads) {
        self.0.update(Time::now());
        for (device, control) in self.0.held() {
            ui.label(format!("{control} on {device}"));
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let playground = Playground(Mapper::new(Default::default()));
    keyloom_playground::run("Keyloom playground", [1280.0, 800.0], playground)
}
