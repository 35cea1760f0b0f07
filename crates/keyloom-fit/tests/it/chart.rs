//! Charts.

use crate::{device, game, samples};
use keyloom::Layout;
use keyloom_fit::{Hardware, chart, fit};

#[test]
fn every_action_is_labelled_on_every_device() {
    let (defaults, layout) =
        (samples::game(&mut fastrand::Rng::with_seed(2), 30), Layout::default());
    for hardware in Hardware::builtin_names().chain(["Joy.Button0 Joy.Hat0"]).map(device) {
        let (fit, mut map) = (fit(&defaults, &hardware), defaults.clone());
        map.apply([fit.profile()], &layout);
        let svg = chart(&map, &hardware, fit.menu(), &layout);
        for (_, action) in map.actions() {
            assert!(svg.contains(&action.title()), "{} on {}", action.name, hardware.name());
        }
        assert_eq!(svg.contains("Pop-up menu"), fit.menu().is_some());
    }
}

#[test]
fn labels_stay_text() {
    let map = game(r#"x = { bind = ["E", "Pad.South"], label = "</text><script>&\u0000é" }"#);
    for name in ["pad", "keyboard", "mouse"] {
        let svg = chart(&map, &device(name), None, &Layout::default());
        assert!(svg.contains("&lt;/text&gt;&lt;script&gt;&amp; é") && !svg.contains("<script"));
    }
}
