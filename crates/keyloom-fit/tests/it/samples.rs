//! Games and devices to test with: seeded ones, and real ones.

use fastrand::Rng;
use keyloom::Map;

fn pick<'a>(rng: &mut Rng, words: &'a str) -> &'a str {
    rng.choice(Vec::from_iter(words.split(','))).unwrap()
}

const NAMES: &str = "jump,fire,pause,save,accept,back,use,map,sprint,left,right,up,down,\
                     volume_up,volume_down,next_item,previous_item";
const BUTTONS: &str = "Space,E,'z',Shift,Ctrl+S,Shift+Tab,E hold,E tap,J&K,Mouse.Left,Mouse.Wheel.Up,\
                       Enter,Up,Pad.South,Pad.East,Pad.West,Pad.Confirm,Pad.Start,Pad.Select tap,\
                       Pad.West hold,Pad.South double,Pad.LeftShoulder,Pad.LeftShoulder+Pad.South,\
                       Pad.Dpad.Up,Pad.RightTrigger,Pad.South&Pad.East,Joy.Button0";

/// A game with this many actions, in up to four contexts, with any mix of hints and defaults.
pub fn game(rng: &mut Rng, actions: usize) -> Map {
    let contexts = rng.usize(1..=actions.clamp(1, 4));
    let (hinted, bound) = (rng.u8(..3) > 0, rng.u8(..3) > 0);
    let mut text = String::new();
    for context in 0..contexts {
        let settings =
            ",priority = 1,priority = 2\nmodal = true,exclusive = 'mode',exclusive = 'mode'";
        text += &format!(
            "[context.c{context}]\n{}\n[context.c{context}.actions]\n",
            pick(rng, settings)
        );
        let mut names: Vec<String> = Vec::new();
        for n in (context..actions).step_by(contexts) {
            let (kind, name, defaults) = match rng.u8(..12) {
                0 => ("vector", "move", "W/A/S/D,Pad.LeftStick,Pad.Dpad"),
                1 => ("motion", "look", "Mouse.Move scale=0.1,Pad.RightStick scale=90,Mouse.Wheel"),
                2 => ("axis", "throttle", "Q/E,Pad.LeftStick.X,Pad.LeftTrigger/Pad.RightTrigger"),
                _ => ("button", pick(rng, NAMES), BUTTONS),
            };
            let known = rng.bool() && !names.iter().any(|used| used == name);
            let name = if known { name.into() } else { format!("a{n}") };
            let defaults =
                Vec::from_iter((0..rng.u8(..3)).filter(|_| bound).map(|_| pick(rng, defaults)));
            let mut settings = vec![format!("kind = '{kind}'"), format!("bind = {defaults:?}")];
            let hints = [
                format!("importance = {}", rng.i32(-2..5)),
                format!("role = '{}'", pick(rng, "accept,jump,menu,special")),
                format!("group = '{}'", pick(rng, "items,views")),
                format!("held = {}", rng.bool()),
                format!("quick = {}", rng.bool()),
                "class = 'system'".into(),
                format!("required = {}", rng.bool()),
                format!("with = {:?}", Vec::from_iter(names.last())),
            ];
            settings.extend(hints.into_iter().filter(|_| hinted && rng.u8(..5) == 0));
            text += &format!("{name} = {{ {} }}\n", settings.join(", "));
            names.push(name);
        }
    }
    Map::from_toml(&text).unwrap()
}

/// The text of a device with from one to `most` buttons, and perhaps some sticks.
pub fn device(rng: &mut Rng, most: usize) -> String {
    let (buttons, planes) = rng
        .choice([
            (
                "Pad.South Pad.East Pad.West Pad.North Pad.Start Pad.Select Pad.LeftShoulder \
                 Pad.RightShoulder Pad.LeftTrigger Pad.RightTrigger",
                "Pad.Dpad Pad.LeftStick Pad.RightStick",
            ),
            (
                "Joy.Button0 Joy.Button1 Joy.Button2 Joy.Button3 Joy.Button9",
                "Joy.Hat0 Joy.Axis0 Joy.Axis1",
            ),
            (
                "Space E J K S Z Tab Enter ShiftLeft Ctrl Mouse.Left Mouse.Right",
                "Up/Left/Down/Right Mouse.Move Mouse.Wheel",
            ),
        ])
        .unwrap();
    let mut buttons = Vec::from_iter(buttons.split(' '));
    rng.shuffle(&mut buttons);
    buttons.truncate(rng.usize(1..=most));
    let entry = |control: &&str| match rng.u8(..6) {
        0 => format!("{{ control = '{control}', finger = 'thumb' }}"),
        1 => format!("{{ control = '{control}', effort = {}, roles = ['special'] }}", rng.u8(..9)),
        _ => format!("'{control}'"),
    };
    let mut controls = Vec::from_iter(buttons.iter().map(entry));
    let planes = planes.split(' ').take(most / 3).filter(|_| rng.bool());
    controls.extend(planes.map(|plane| format!("'{plane}'")));
    format!("controls = [{}]", controls.join(", "))
}

/// The real games in the folder that `KEYLOOM_CORPUS` names, by file name.
pub fn corpus() -> Vec<(String, Map)> {
    let folder = std::path::PathBuf::from(std::env::var_os("KEYLOOM_CORPUS").unwrap());
    let files =
        ["godot", "unity"].into_iter().flat_map(|kind| folder.join(kind).read_dir().unwrap());
    let mut games = Vec::from_iter(files.map(Result::unwrap).map(|file| {
        (
            file.file_name().into_string().unwrap(),
            keyloom_formats::import_file(file.path()).unwrap().map,
        )
    }));
    assert!(!games.is_empty());
    games.sort_by(|a, b| a.0.cmp(&b.0));
    games
}
