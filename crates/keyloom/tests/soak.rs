//! Long runs.
//!
//! `KEYLOOM_SOAK=100000000 cargo test --release -p keyloom --test soak` is the full length.

#[allow(dead_code)]
#[path = "it/random.rs"]
mod random;

use allocation_counter::measure;
use keyloom::{Mapper, Time};
use random::{Alternation, Op, Random, Scope, release_all};

#[test]
fn long_runs() {
    let events = std::env::var("KEYLOOM_SOAK").map_or(120_000, |count| count.parse().unwrap());
    // One game polls, one pulls, and one does both.
    for (seed, (polls, pulls)) in (1..).zip([(true, false), (false, true), (true, true)]) {
        nothing_sticks_and_memory_stays_flat(seed, events / 3, polls, pulls);
    }
}

#[test]
fn a_warm_frame_allocates_nothing() {
    for seed in 0..20 {
        let (map, mut ops) = Random::new(seed, Scope::Everything).game(200);
        // Changing the map compiles it, which is no part of a frame.
        ops.retain(|(_, op)| !matches!(op, Op::Bind(..) | Op::Options(..) | Op::Assists(_)));
        let mut input = Mapper::new(map);
        let mut tick = input.reader();
        let mut play = || {
            let start = input.now();
            for (time, op) in &ops {
                input.update(start + *time);
                tick.update(&input);
                op.apply(&mut input, start + *time);
            }
        };
        play();
        play();
        assert_eq!(measure(play).count_total, 0, "seed {seed}");
    }
}

fn nothing_sticks_and_memory_stays_flat(seed: u64, events: u64, polls: bool, pulls: bool) {
    const CHECKS: u64 = 20;
    let mut random = Random::new(seed, Scope::Everything);
    let (mut input, mut turns) = (Mapper::new(random.map()), Alternation::default());
    let mut clock = Time::ZERO;
    let mut frame = |input: &mut Mapper, clock| {
        while pulls && let Some(event) = input.next_event(clock) {
            turns.see(&event);
        }
        if polls {
            input.update(clock);
        }
        turns.down.clone()
    };
    let mut stretch = || {
        for _ in 0..events / CHECKS {
            // Now and then the clock stalls, leaps a month, or is set back.
            clock = match random.rng.u32(..5000) {
                0 => clock + Time::from_millis(60_000),
                1 => clock + Time::from_millis(30 * 24 * 3_600_000),
                2 => clock - Time::from_millis(random.rng.u64(..7_200_000)),
                _ => clock + random.gap(),
            };
            random.op(input.map()).apply(&mut input, clock);
            if random.rng.u32(..4) == 0 {
                frame(&mut input, clock);
            }
        }
        frame(&mut input, clock);
        release_all(&mut input, clock);
        clock += Time::from_millis(3000);
        let down = frame(&mut input, clock);
        let mut reader = input.reader();
        reader.update(&input);
        for (id, _) in input.map().actions().filter(|(_, action)| !action.options.toggle) {
            let stuck = down.contains(&id) || reader.pressed(keyloom::map::Handle::from_id(id));
            assert!(!stuck, "seed {seed}: {} is stuck", input.map().name(id));
        }
    };
    let growth = Vec::from_iter((0..CHECKS).map(|_| measure(&mut stretch).bytes_current));
    // The queue of a game that never updates is the largest buffer, and fills within a few checks.
    assert!(growth[6..].iter().sum::<i64>() < 400_000, "seed {seed}: memory grew: {growth:?}");
}
