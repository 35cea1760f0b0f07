//! Times the Controls dialog: `cargo bench -p keyloom-egui`.

use keyloom::map::Context;
use keyloom::{Button, Event, Key, Map, Mapper, Profiles, Time};
use keyloom_egui::ControlsDialog;
use std::time::{Duration, Instant};

fn main() -> keyloom::Result<()> {
    for rows in [20, 2000, 20_000] {
        let mut map = Map::new();
        for n in 0..rows {
            // Twenty-five actions to a mode, and one mode at a time.
            let (mode, letter) = (format!("mode_{}", n / 25), char::from(b'A' + (n % 25) as u8));
            if letter == 'A' {
                let mut context = Context::new(&mode);
                (context.exclusive, context.active) = (Some("mode".into()), n == 0);
                map.add_context(context)?;
            }
            let bindings = [letter.to_string(), format!("Joy.Button{}", n % 25)];
            map.add::<Button>(
                &format!("{mode}.action_{n}"),
                bindings.each_ref().map(String::as_str),
            )?;
        }
        let (mut input, mut profiles) = (Mapper::new(map.clone()), Profiles::new(map));
        let (egui, mut dialog) = (egui::Context::default(), ControlsDialog::new());
        let start = Instant::now();
        dialog.open(&mut input, &profiles);
        let opening = start.elapsed();

        // The cursor goes down a row each frame, so the list scrolls.
        let frame = |_| {
            let start = Instant::now();
            input.push(input.now(), Event::down(Key::ArrowDown));
            input.push(input.now(), Event::up(Key::ArrowDown));
            input.update(input.now() + Time::from_millis(16));
            let mut output = egui.run_ui(Default::default(), |ui| {
                dialog.show(ui.ctx(), &mut input, &mut profiles);
            });
            egui.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point);
            output.drop_without_applying_deltas();
            start.elapsed()
        };
        let mut frames: Vec<Duration> = (0..100).map(frame).collect();
        frames.sort();
        println!("{rows} rows: {opening:.2?} to open, {:.2?} a frame (median)", frames[50]);
    }
    Ok(())
}
