use keyloom::adapter::Feedback;
use keyloom::profile::Profile;
use keyloom::{Device, Event, Key, Layout, Mapper, PadButton, PadInfo, Rumble, Time};

const PAD: Device = Device::pad(1);

fn ms(millis: u64) -> Time {
    Time::from_millis(millis)
}

fn player() -> Mapper {
    let mut input = Mapper::new(crate::profiles::defaults());
    input.send(ms(0), Event::down(PadButton::North));
    input
}

fn motors(input: &mut Mapper, millis: u64) -> [f32; 2] {
    input.update(ms(millis));
    let output = input.pad_output(PAD);
    [output.strong, output.weak]
}

#[test]
fn an_effect_follows_its_envelope_and_expires() {
    let mut input = player();
    input.rumble(Rumble::new(1.0, 0.5, ms(400)).after(ms(100)).attack(ms(100)).fade(ms(200)));
    let seen = [50, 150, 250, 400, 500].map(|at| motors(&mut input, at));
    assert_eq!(seen, [[0.0; 2], [0.5, 0.25], [1.0, 0.5], [0.5, 0.25], [0.0; 2]]);

    input.rumble(Rumble::new(f32::NAN, 9.0, Time::from_micros(u64::MAX)));
    assert_eq!(motors(&mut input, 1500), [0.0, 1.0]);
    assert_eq!(input.pad_output(PAD).lasts, Rumble::LONGEST - ms(1000));
    assert_eq!(motors(&mut input, 60_500), [0.0; 2]);
}

#[test]
fn effects_add_up_under_the_players_strength() {
    let mut input = player();
    input.rumble(Rumble::new(0.75, 0.25, ms(100)));
    let second = input.rumble(Rumble::new(0.75, 0.25, ms(100)));
    assert_eq!(motors(&mut input, 1), [1.0, 0.5]);
    let mut map = input.map().clone();
    map.apply([&Profile::from_toml("assists.rumble = 0.5")], &Layout::default());
    input.set_map(map).unwrap();
    assert_eq!(motors(&mut input, 2), [0.5, 0.25]);
    input.stop_rumble(second);
    assert_eq!(motors(&mut input, 3), [0.375, 0.125]);
}

#[test]
fn pausing_and_losing_focus_stop_everything_for_good() {
    let pauses: [fn(&mut Mapper, bool); 3] = [
        |input, on| input.set_active(input.map().find_context("menu").unwrap(), on),
        |input, on| input.set_suspended(on),
        |input, on| _ = input.send(ms(0), Event::focus(!on)),
    ];
    for pause in pauses {
        let mut input = player();
        input.rumble(Rumble::new(1.0, 1.0, ms(100)));
        pause(&mut input, true);
        assert_eq!(motors(&mut input, 1), [0.0; 2]);
        pause(&mut input, false);
        assert_eq!(motors(&mut input, 2), [0.0; 2]);
    }
    let mut input = player();
    input.send(ms(0), Event::focus(false));
    input.rumble(Rumble::new(1.0, 1.0, ms(100)));
    assert_eq!(motors(&mut input, 1), [0.0; 2]);
}

#[test]
fn only_the_pad_in_use_shakes_and_all_are_lit() {
    let mut input = player();
    input.send(ms(0), Event::plug(Device::pad(2), PadInfo::default()));
    input.set_light(Some([255, 0, 0]));
    input.rumble(Rumble::new(1.0, 1.0, ms(100)));
    let idle = input.pad_output(Device::pad(2));
    assert_eq!((idle.strong, idle.light), (0.0, Some([255, 0, 0])));
    assert_eq!(motors(&mut input, 1), [1.0; 2]);
    input.send(ms(1), Event::down(Key::Q));
    assert_eq!(motors(&mut input, 2), [0.0; 2]);
}
