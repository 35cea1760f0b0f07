use keyloom::script::Script;
use keyloom::{Button, Event, Facing, Key, Map, Mapper, Time, Vector};

const STEPS: &str = r#"[context.menu]
priority = 1
modal = true
active = false
[context.menu.actions]
ok = "Enter"
[context.game.actions]
walk = { kind = "vector", bind = ["W/A/S/D", "Pad.LeftStick"] }
turn = { kind = "axis" }
a = "J"
b = "K"
"#;

pub fn map(combos: &str) -> Map {
    Map::from_toml(&format!("{STEPS}{combos}")).unwrap()
}

/// The combos that a script fires. Its lines are joined by `;`, and beside the usual ones,
/// `100 a` taps a button and `100 3` moves the stick to a keypad direction.
fn fired(combos: &str, script: &str) -> String {
    let line = |line: &str| match line.trim().split_once(' ').unwrap() {
        (time, button @ ("a" | "b")) => format!("{time} inject game.{button}\n"),
        (time, rest) => match rest.parse::<i32>() {
            Ok(n) => format!("{time} set Pad.LeftStick {} {}\n", (n - 1) % 3 - 1, (n - 1) / 3 - 1),
            Err(_) => format!("{time} {rest}\n"),
        },
    };
    let map = map(combos);
    starts(&map, &script.split(';').map(line).collect::<String>())
}

fn starts(map: &Map, script: &str) -> String {
    let report = Script::parse(script, map).unwrap().report(map).to_string();
    let starts = report.lines().filter_map(|line| line.strip_suffix(" start")?.split_once(' '));
    let combos = starts.filter(|(_, name)| map[map.find(name).unwrap()].combo.is_some());
    combos.map(|(time, name)| format!("{time} {}", &name[5..])).collect::<Vec<_>>().join(", ")
}

#[track_caller]
fn check(combo: &str, cases: &[(&str, &str)]) {
    for (script, expected) in cases {
        assert_eq!(fired(combo, script), *expected, "{combo}: {script}");
    }
}

#[test]
fn gaps_are_inclusive_and_a_step_can_have_its_own() {
    check(
        r#"x = { combo = "a, b, a gap=50ms" }"#,
        &[
            ("0 a; 250 b; 300 a", "300 x"),
            ("0 a; 250.001 b; 300 a", ""),
            ("0 a; 250 b; 301 a", ""),
            ("0 a; 10 b; 20 a; 30 b; 40 a; 50 b; 60 a", "20 x, 60 x"),
            ("0 assists timing=2; 0 a; 500 b; 600 a", "600 x"),
        ],
    );
}

#[test]
fn mashing_counts_the_latest_taps() {
    check(
        r#"x = { combo = "a taps=3 within=1s" }"#,
        &[
            ("0 a; 600 a; 1000 a", "1000 x"),
            ("0 a; 600 a; 1001 a", ""),
            ("0 a; 600 a; 1100 a; 1500 a; 1501 a", "1500 x"),
        ],
    );
}

#[test]
fn a_hold_completes_on_time_and_until_it_is_let_go() {
    check(
        r#"x = { combo = "b, a hold=1s" }"#,
        &[
            ("0 b; 100 down J; 5000 wait", "1100 x"),
            ("0 b; 100 down J; 1100 up J", "1100 x"),
            ("0 b; 100 down J; 1099 up J; 5000 wait", ""),
            ("0 b; 100 down J; 200 blur; 300 focus; 5000 wait", ""),
            ("0 b; 100 down J; 600 speed 0.5; 5000 wait", "1600 x"),
            ("0 b; 100 down J; 600 speed 0; 3000 speed 1; 5000 wait", "3500 x"),
        ],
    );
    check(
        r#"x = { combo = "a hold=1s, b" }"#,
        &[
            ("0 down J; 9000 b; 9100 b", "9000 x"),
            ("0 down J; 999 b", ""),
            ("0 down J; 2000 up J; 2100 down J; 2150 up J; 2250 b", "2250 x"),
            ("0 down J; 2000 blur; 2001 focus; 2100 b", ""),
        ],
    );
}

#[test]
fn a_motion_follows_the_way_the_character_faces() {
    for motion in ["qcf", "236", "Down down-forward  FORWARD", "2, walk 3, game.walk 6"] {
        check(
            &format!(r#"x = {{ combo = "walk {motion}, a," }}"#),
            &[
                ("0 2; 30 3; 60 6; 90 a; 120 a", "90 x"),
                ("0 down S; 30 down D; 60 up S; 70 up D; 90 down J", "90 x"),
                ("0 2; 5000 3; 5030 6; 5060 a", "5060 x"),
                ("0 2; 30 3; 60 6; 5000 a", ""),
                ("0 2; 30 6; 60 a", ""),
                ("0 2; 30 1; 60 4; 90 a", ""),
                ("0 face game.walk left; 0 2; 30 1; 60 4; 90 a", "90 x"),
                ("0 face game.walk left; 0 2; 30 3; 60 6; 90 a", ""),
            ],
        );
    }
    let screen = r#"x = { combo = "walk down down-right right, a" }"#;
    check(screen, &[("0 face game.walk left; 0 2; 30 3; 60 6; 90 a", "90 x")]);
    let shortcut = r#"x = { combo = "walk any-forward any-down any-forward, a" }"#;
    check(shortcut, &[("0 3; 30 2; 60 3; 90 a", "90 x"), ("0 3; 90 a", "")]);
    let crouching = r#"x = { combo = "walk down, a gap = 0ms" }"#;
    check(crouching, &[("0 2; 900 a; 1900 a; 2000 5; 2001 a", "900 x, 1900 x")]);
}

#[test]
fn a_dash_is_two_quick_pushes_and_not_a_trembling_stick() {
    let trembles = "0 set Pad.LeftStick 0.55 0; 5 set Pad.LeftStick 0.52 0; 9 6";
    check(
        r#"x = { combo = "walk dash within=300ms" }"#,
        &[
            ("0 6; 100 5; 200 6; 220 5; 240 6", "200 x"),
            ("0 6; 2000 5; 2050 6", ""),
            ("0 6; 50 3; 100 6", ""),
            (trembles, ""),
        ],
    );
}

#[test]
fn a_charge_takes_diagonals_and_outlasts_a_pause() {
    let pause = |first, second| {
        format!(
            "0 4; 500 {first}; 500 {second}; 9000 speed 1; 9000 deactivate menu; 9300 6; 9310 a"
        )
    };
    check(
        r#"x = { combo = "walk back hold=800ms, walk forward, a" }"#,
        &[
            ("0 4; 400 1; 800 5; 850 3; 900 a", "900 x"),
            ("0 4; 799 6; 850 a", ""),
            ("0 4; 400 5; 401 4; 900 6; 950 a", ""),
            ("0 4; 400 face game.walk left; 900 6; 950 4; 960 a", ""),
            (&pause("speed 0", "activate menu"), "9310 x"),
            (&pause("activate menu", "speed 0"), "9310 x"),
            (&pause("activate menu", "wait"), ""),
        ],
    );
    let dash = "0 6; 50 speed 0; 50 activate menu; 900 deactivate menu; 900 speed 1; 2000 wait";
    check(r#"x = { combo = "walk dash" }"#, &[(dash, "")]);
}

#[test]
fn a_strict_combo_lets_nothing_come_between() {
    let strays = ["0 2; 10 3; 15 b; 20 6; 30 a", "0 2; 10 1; 15 3; 20 6; 30 a"];
    check(r#"x = { combo = "walk qcf, a" }"#, &strays.map(|script| (script, "30 x")));
    let strict = r#"x = { combo = "walk qcf, a", strict = true }"#;
    check(strict, &strays.map(|script| (script, "")));
    check(strict, &[("0 2; 5 b; 10 3; 20 6; 25 5; 30 a", "30 x")]);
    check(
        r#"x = { combo = "walk 4 hold, walk 6", strict = true }"#,
        &[("0 4; 400 5; 410 6", "410 x"), ("0 1; 400 6", ""), ("0 4; 400 3", "")],
    );
}

#[test]
fn of_two_moves_on_one_press_importance_wins_then_length_then_order() {
    let both = "0 6; 10 2; 20 3; 30 6; 40 a; 50 a";
    let (qcf, dp) = (r#"qcf = { combo = "walk qcf, a" }"#, r#"dp = { combo = "walk dp, a" }"#);
    check(&format!("{qcf}\n{dp}"), &[(both, "40 qcf")]);
    check(&format!("{dp}\n{qcf}"), &[(both, "40 dp")]);
    let long = r#"long = { combo = "walk 6236, a" }"#;
    check(&format!("{qcf}\n{long}"), &[(both, "40 long")]);
    let vital = r#"vital = { combo = "walk 6, a", importance = 1 }"#;
    check(&format!("{long}\n{vital}"), &[("0 6; 10 2; 20 3; 30 6; 40 a", "40 vital")]);
    let holds = "x = { combo = 'walk 2, a hold' }\ny = { combo = 'walk 2, b, a hold' }
        z = { combo = 'walk 2, b hold' }";
    check(holds, &[("0 2; 0 down K; 0 down J; 900 wait", "400 y, 400 z")]);
}

#[test]
fn a_combo_of_buttons_alone_neither_wins_nor_loses() {
    let plain = "x = { combo = 'b, a', importance = 9 }\ny = { combo = 'b, b, a' }";
    check(plain, &[("0 b; 10 b; 20 a; 30 a", "20 x, 20 y")]);
    let moves = "long = { combo = 'walk qcf, a' }\nshort = { combo = 'walk 6, a' }";
    let script = "0 2; 0 b; 10 3; 10 b; 20 6; 30 a";
    check(&format!("{plain}\n{moves}"), &[(script, "30 x, 30 long, 30 y")]);
    let holds = "x = { combo = 'a hold' }\ny = { combo = 'b, a hold' }";
    check(holds, &[("0 b; 0 down J; 900 wait", "400 y, 400 x")]);
}

#[test]
fn what_starts_again_by_itself_is_no_press() {
    let slide = "run = { bind = 'Shift', resume = true }\ncrouch = { bind = 'C', toggle = true }
        x = { combo = 'run, crouch' }\ny = { combo = 'crouch, run' }";
    for (away, back) in
        [("activate menu", "deactivate menu"), ("typing on", "typing off"), ("wait", "wait")]
    {
        let script = format!("0 down C; 1000 down ShiftLeft; 2000 {away}; 3000 {back}");
        let again = "4000 up ShiftLeft; 4000 up C; 4000 down C; 4000 up C; 4100 down C";
        check(slide, &[(&format!("{script}; {again}; 4200 down ShiftLeft"), "4200 y")]);
    }
}

#[test]
fn progress_outlives_a_rebinding_and_a_combo_keeps_its_options() {
    check(
        r#"x = { combo = "a, b", cooldown = "1s" }"#,
        &[("0 a; 10 bind game.b L; 20 down L", "20 x"), ("0 a; 1 b; 2 a; 3 b", "1 x")],
    );
}

#[test]
fn a_new_map_brings_and_takes_combos_and_their_deadlines() {
    let (without, with) = (map(""), map(r#"x = { combo = "a hold=1s" }"#));
    let mut input = Mapper::new(without.clone());
    input.set_map(with).unwrap();
    input.send(Time::from_millis(5), Event::down(Key::J));
    assert_eq!(input.next_deadline(), Some(Time::from_millis(1005)));
    input.set_map(without).unwrap();
    assert_eq!(input.next_deadline(), None);
}

#[test]
fn faults_are_reported_where_they_are() {
    for (line, word, cause) in [
        (r#"x = { combo = "a, bb" }"#, "bb", "did you mean `b`"),
        (r#"x = { combo = "a,, b" }"#, "combo", "a step is missing"),
        (r#"x = { combo = "" }"#, "combo", "a step is missing"),
        (r#"x = { combo = "a b" }"#, "b\"", "commas go between"),
        (r#"x = { combo = "a, menu.ok" }"#, "menu.ok", "another context"),
        (r#"x = { combo = "a, turn" }"#, "turn", "not a button or a vector"),
        (r#"x = { combo = "a, X" }"#, "X", "is a combo"),
        (r#"x = { combo = "walk, a" }"#, "walk", "needs a direction"),
        (r#"x = { combo = "walk foward" }"#, "foward", "did you mean `forward`"),
        (r#"x = { combo = "walk any-qcf" }"#, "any-", "goes before"),
        (r#"x = { combo = "walk 56" }"#, "walk", "neutral"),
        (r#"x = { combo = "a hold=2" }"#, "2", "with a unit"),
        (r#"x = { combo = "a hold hold" }"#, "hold", "twice"),
        (r#"x = { combo = "a taps=0" }"#, "taps", "from 1 to 256"),
        (r#"x = { combo = "a taps=2 hold" }"#, "hold", "one press"),
        (r#"x = { combo = "a within=1s" }"#, "within", "several"),
        (r#"x = { combo = "a taps=256, b" }"#, "b\"", "past 256"),
        (r#"x = { kind = "axis", combo = "a" }"#, "combo", "for a button"),
        (r#"x = { gap = "1s" }"#, "gap", "with a `combo`"),
    ] {
        let error = Map::from_toml(&format!("{STEPS}{line}")).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
        assert_eq!(error.line(), Some(12), "{error}");
        assert_eq!(error.column(), line.find(word).map(|at| at + 1), "{error}");
    }
    let nested = format!("{STEPS}x = {{ combo = \"a, y\" }}\ny = {{ combo = \"b\" }}");
    let error = Map::from_toml(&nested).unwrap_err();
    assert!(error.message().contains("`y` is a combo") && error.line() == Some(12), "{error}");
    let mut edited = map("x = { combo = \"a, y\" }\ny = []");
    let refused = edited.edit(edited.find("game.y").unwrap(), |y| y.set("combo", &"b".into()));
    assert!(refused.unwrap_err().message().contains("a step of `game.x`"));
    let many: String =
        (0..=Map::MAX_COMBOS).map(|n| format!("x{n} = {{ combo = \"a\" }}\n")).collect();
    assert!(Map::from_toml(&format!("{STEPS}{many}")).unwrap_err().message().contains("at most"));
}

/// Whether this is a combo, which then runs.
pub fn runs(text: &str) -> bool {
    static MAP: std::sync::LazyLock<Map> = std::sync::LazyLock::new(|| map("x = []"));
    let (mut map, id) = (MAP.clone(), MAP.find("game.x").unwrap());
    let script = "0 down A\n1000 down W\n1001 up A\n1002 down K\n1003 down J\n9000 wait";
    let accepted = map.edit(id, |action| action.set("combo", &text.into())).is_ok();
    assert!(!accepted || crate::any_text::script(&map, script));
    accepted
}

#[test]
fn mangled_combos_are_refused_or_run() {
    let (mut random, mut accepted) = (fastrand::Rng::with_seed(7), 0);
    let marks = Vec::from_iter(" ,=-.0259abé".chars());
    for _ in 0..2000 {
        let mut text =
            Vec::from_iter("walk 4 hold=1s, walk any-up 23 gap=9ms, b taps=2 within=1s".chars());
        for _ in 0..random.usize(1..3) {
            let at = random.usize(..text.len());
            text.splice(at..(at + random.usize(..3)).min(text.len()), random.choice(marks.clone()));
        }
        accepted += usize::from(runs(&String::from_iter(text)));
    }
    assert!((20..1900).contains(&accepted), "{accepted}");
}

pub const MOVES: &str = r#"
ball = { combo = "walk 23, a" }
boom = { combo = "walk back hold=100ms, walk forward" }
dash = { combo = "walk dash", strict = true }
mash = { combo = "a taps=3 within=600ms" }
grip = { combo = "a, b hold=70ms" }
"#;

#[test]
fn a_recording_begun_at_any_time_replays_the_same_combos() {
    let keys = [Key::A, Key::S, Key::D, Key::J, Key::K];
    let mut total = 0;
    for seed in 0..crate::seeds(40) {
        let (mut random, map) = (fastrand::Rng::with_seed(seed), map(MOVES));
        let (walk, menu) = (map.handle::<Vector>("game.walk"), map.find_context("menu"));
        let (walk, menu, mut input) = (walk.unwrap(), menu.unwrap(), Mapper::new(map.clone()));
        let (mut now, mut start, mut live) = (Time::ZERO, None, Vec::new());
        for step in 0..400 {
            now += Time::from_micros(random.u64(..40_000));
            let key = random.choice(keys).unwrap();
            input.push(now, if random.bool() { Event::down(key) } else { Event::up(key) });
            while let Some(event) = input.next_event(now) {
                let combo = map.handle::<Button>(map.name(event.action)).ok();
                if let (Some(start), Some(combo)) = (start, combo)
                    && map[combo].combo.is_some()
                    && event.starts(combo)
                {
                    let time = (event.time - start).as_millis_f64();
                    live.push(format!("{time} {}", map[combo].name));
                }
            }
            match random.u8(..40) {
                _ if step == 399 => {}
                _ if step == 100 => {
                    input.start_recording();
                    start = Some(now);
                }
                0 => input.set_facing(walk, random.choice([Facing::Left, Facing::Right]).unwrap()),
                1 => input.set_game_speed(random.choice([0.0, 0.3, 1.0, 1.7]).unwrap()),
                2 => input.activate(menu),
                3..10 => input.deactivate(menu),
                _ => {}
            }
        }
        assert_eq!(starts(&map, &input.stop_recording()), live.join(", "), "seed {seed}");
        total += live.len();
    }
    assert!(total > 400, "{total}");
}

#[test]
fn the_manuals_map_is_valid() {
    let page = include_str!("../../../../docs/combos.md");
    let text = page.split("```toml").nth(1).unwrap().split("```").next().unwrap();
    let script = "0 down S\n500 down K\n600 down D\n650 up S\n700 down J";
    let fired = starts(&Map::from_toml(&text.replace("fight", "game")).unwrap(), script);
    assert_eq!(fired, "500 low_kick, 700 fireball");
}
