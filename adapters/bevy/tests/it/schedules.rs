use crate::rig::*;
use bevy::{input::mouse::MouseMotion, prelude::*};
use keyloom_bevy::prelude::*;

/// For each run of a system: its schedule, whether jump just started, and how far the look went.
#[derive(Resource, Default)]
struct Seen(Vec<(&'static str, bool, f32)>);

/// A rig with an observer and one without, whose systems fill [`Seen`].
fn watched() -> [Rig; 2] {
    let reader = |name| {
        move |player: Single<&Controls>, game: Res<Actions<Game>>, mut seen: ResMut<Seen>| {
            seen.0.push((name, player.just_pressed(game.jump), player.value(game.look).x));
        }
    };
    [Rig::new(), Rig::unobserved(App::new())].map(|mut rig| {
        rig.init_resource::<Seen>()
            .add_systems(FixedUpdate, reader("tick"))
            .add_systems(Update, reader("frame"));
        rig
    })
}

fn seen(rig: &mut Rig, millis: u64) -> Vec<(&'static str, bool, f32)> {
    rig.frame(millis);
    std::mem::take(&mut rig.world_mut().resource_mut::<Seen>().0)
}

fn jump_and_look(rig: &mut Rig, x: f32) {
    rig.tap(KeyCode::Space).send(MouseMotion { delta: Vec2::new(x, 0.0) });
}

#[test]
fn a_frame_with_no_tick_leaves_its_input_for_the_next_tick() {
    for mut rig in watched() {
        jump_and_look(&mut rig, 3.0);
        assert_eq!(seen(&mut rig, 4), [("frame", true, 3.0)]);
        rig.send(MouseMotion { delta: Vec2::X });
        assert_eq!(seen(&mut rig, 4), [("frame", false, 1.0)]);
        assert_eq!(seen(&mut rig, 4), [("tick", true, 4.0), ("frame", false, 0.0)]);
    }
}

#[test]
fn a_frame_with_one_tick_shows_both_the_same() {
    for mut rig in watched() {
        jump_and_look(&mut rig, 3.0);
        assert_eq!(seen(&mut rig, 10), [("tick", true, 3.0), ("frame", true, 3.0)]);
        assert_eq!(seen(&mut rig, 10), [("tick", false, 0.0), ("frame", false, 0.0)]);
    }
}

#[test]
fn of_three_ticks_only_the_first_sees_the_press() {
    for mut rig in watched() {
        jump_and_look(&mut rig, 3.0);
        let quiet = ("tick", false, 0.0);
        assert_eq!(seen(&mut rig, 30), [("tick", true, 3.0), quiet, quiet, ("frame", true, 3.0)]);
    }
}

#[test]
fn run_conditions_answer_for_their_schedule() {
    let mut rig = Rig::new();
    let note = |name| move |mut seen: ResMut<Seen>| seen.0.push((name, true, 0.0));
    let jump = |game: &Game| game.jump;
    let notes = (
        note("start").run_if(action_just_pressed(jump)),
        note("down").run_if(action_pressed(jump)),
        note("end").run_if(action_just_released(jump)),
        note("menu").run_if(context_active::<Menu>),
    );
    rig.init_resource::<Seen>()
        .add_systems(FixedUpdate, note("tick").run_if(action_just_pressed(jump)))
        .add_systems(Update, notes.chain());
    let ran = |rig: &mut Rig, ms| Vec::from_iter(seen(rig, ms).into_iter().map(|run| run.0));

    assert_eq!(ran(rig.key(KeyCode::Space, true), 1), ["start", "down"]);
    assert_eq!(ran(&mut rig, 30), ["tick", "down"]);
    assert_eq!(ran(rig.key(KeyCode::Space, false), 10), ["end"]);
    let menu = rig.world().resource::<Actions<Menu>>().context();
    rig.controls().activate(menu);
    assert_eq!(ran(&mut rig, 10), ["menu"]);
}

#[test]
fn a_hold_runs_on_real_time_and_a_stall_does_not_make_one() {
    let mut rig = Rig::new();
    rig.world_mut().resource_mut::<Time<Virtual>>().pause();
    assert_eq!(rig.key(KeyCode::KeyE, true).frame(5000), [""; 0]);
    assert_eq!(rig.frame(300), [""; 0]);
    assert_eq!(rig.frame(100), ["game.open start"]);
}

#[test]
fn it_runs_with_only_the_minimal_plugins() {
    let mut app = App::new();
    app.add_actions::<Game>().add_plugins((MinimalPlugins, KeyloomPlugin));
    let player = app.world_mut().spawn(Controls::default()).id();
    app.world_mut().write_message(key(KeyCode::Space, true));
    app.update();
    let jump = app.world().resource::<Actions<Game>>().jump;
    assert!(app.world().get::<Controls>(player).unwrap().just_pressed(jump));
}

#[test]
#[should_panic(expected = "Spcae")]
fn a_bad_declaration_names_its_fault() {
    actions! { struct Bad { jump: Button = ["Spcae"] } }
    App::new().add_actions::<Bad>();
}
