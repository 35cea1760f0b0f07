//! What holds for every game and player, tried on seeded random ones that use every feature.

use crate::any_text;
use crate::random::{Alternation, Op, Random, Scope, pull, release_all, seeds};
use keyloom::map::{Handle, Kind};
use keyloom::script::{Replay, Script};
use keyloom::{ActionEvent, Button, Change, Map, Mapper, Motion, Reader, Time, Vec2, Vector};

fn games(count: u64) -> impl Iterator<Item = (u64, Map, Vec<(Time, Op)>)> {
    (0..seeds(count)).map(|seed| {
        println!("seed {seed}");
        let (map, ops) = Random::new(seed, Scope::Everything).game(200);
        (seed, map, ops)
    })
}

fn play(input: &mut Mapper, ops: &[(Time, Op)]) -> Vec<ActionEvent> {
    ops.iter().flat_map(|(time, op)| op.play(input, *time)).collect()
}

fn edges(events: &[ActionEvent]) -> Vec<ActionEvent> {
    events.iter().filter(|event| !matches!(event.change, Change::Motion(_))).copied().collect()
}

pub fn nothing_sticks(map: Map, ops: &[(Time, Op)]) {
    let (mut input, mut turns) = (Mapper::new(map), Alternation::default());
    play(&mut input, ops).iter().for_each(|event| turns.see(event));
    let end = input.now();
    release_all(&mut input, end);
    let later = end + Time::from_millis(900);
    pull(&mut input, later).iter().for_each(|event| turns.see(event));
    input.update(later);
    input.update(later + Time::from_millis(10));

    let toggles = input.map().actions().any(|(_, action)| action.options.toggle);
    assert!(input.held_controls().next().is_none() && (toggles || input.next_deadline().is_none()));
    for (id, action) in input.map().actions().filter(|(_, action)| !action.options.toggle) {
        let at_rest = match action.kind {
            Kind::Button => !input.pressed(Button::from_id(id)) && !turns.down.contains(&id),
            Kind::Motion => input.value(Motion::from_id(id)) == Vec2::ZERO,
            _ => input.value(Vector::from_id(id)) == Vec2::ZERO,
        };
        assert!(at_rest, "{} is stuck", input.map().name(id));
    }
}

#[test]
fn starts_and_ends_alternate_and_nothing_is_down_once_all_is_released() {
    games(150).for_each(|(_, map, ops)| nothing_sticks(map, &ops));
}

/// What a reader has seen in all: each action's presses, releases, cancels, repeats and motion.
#[derive(Debug)]
struct Totals(Vec<([u32; 4], Vec2)>);

impl Totals {
    fn new(map: &Map) -> Totals {
        Totals(vec![Default::default(); map.actions().len()])
    }

    fn add(&mut self, map: &Map, reader: &Reader) {
        for ((id, action), (counts, moved)) in map.actions().zip(&mut self.0) {
            let state = reader.button(Button::from_id(id));
            let new = [state.presses, state.releases, state.cancels, state.repeats];
            counts.iter_mut().zip(new).for_each(|(count, new)| *count += new);
            if action.kind == Kind::Motion {
                *moved += reader.value(Motion::from_id(id));
            }
        }
    }

    fn agrees(&self, other: &Totals) -> bool {
        self.0.iter().zip(&other.0).all(|(a, b)| a.0 == b.0 && (a.1 - b.1).length() < 0.05)
    }
}

/// Plays at one frame rate: events are queued, and a frame also ends before each command.
fn play_in_frames(map: &Map, ops: &[(Time, Op)], fps: u64) -> (Vec<ActionEvent>, Totals) {
    let (mut input, mut events, mut totals) =
        (Mapper::new(map.clone()), Vec::new(), Totals::new(map));
    let mut frame = |input: &mut Mapper, now| {
        input.update(now);
        events.extend(pull(input, now));
        totals.add(map, input.frame());
    };
    let (period, mut next) = (Time::from_micros(1_000_000 / fps), Time::ZERO);
    for (time, op) in ops {
        while next < *time {
            frame(&mut input, next);
            next += period;
        }
        if !matches!(op, Op::Event(_)) {
            frame(&mut input, *time);
        }
        op.apply(&mut input, *time);
    }
    frame(&mut input, ops[ops.len() - 1].0);
    (events, totals)
}

pub fn frame_rates_agree(map: Map, ops: &[(Time, Op)]) {
    let one_by_one = edges(&play(&mut Mapper::new(map.clone()), ops));
    let runs = [10, 60, 1000].map(|fps| play_in_frames(&map, ops, fps));
    for (events, totals) in &runs {
        assert_eq!(edges(events), one_by_one);
        assert!(totals.agrees(&runs[0].1), "{totals:?} {:?}", runs[0].1);
    }
}

#[test]
fn the_frame_rate_changes_nothing() {
    games(30).for_each(|(_, map, ops)| frame_rates_agree(map, &ops));
}

pub fn readers_agree(map: Map, ops: &[(Time, Op)]) {
    let mut input = Mapper::new(map.clone());
    let mut readers = [1, 7, 200].map(|every| (every, input.reader(), Totals::new(&map)));
    let mut counts = vec![[0; 4]; map.actions().len()];
    for (n, (time, op)) in (1..).zip(ops) {
        for event in op.play(&mut input, *time) {
            let kinds = [Change::Start, Change::End, Change::Cancel, Change::Repeat];
            if let Some(kind) = kinds.iter().position(|&kind| kind == event.change) {
                counts[event.action.index()][kind] += 1;
            }
        }
        for (_, reader, totals) in
            readers.iter_mut().filter(|(every, ..)| n % every == 0 || n == ops.len())
        {
            reader.update(&input);
            totals.add(&map, reader);
        }
    }
    for (.., totals) in &readers {
        assert!(totals.0.iter().map(|total| &total.0).eq(&counts));
        assert!(totals.agrees(&readers[0].2));
    }
}

#[test]
fn every_reader_sees_every_edge_once_however_seldom_it_reads() {
    games(50).for_each(|(_, map, ops)| readers_agree(map, &ops));
}

pub fn a_clone_agrees(map: Map, ops: &[(Time, Op)], at: usize) {
    let (before, after) = ops.split_at(at);
    let mut input = Mapper::new(map);
    play(&mut input, before);
    let mut snapshot = input.clone();
    assert_eq!(play(&mut input, after), play(&mut snapshot, after));
}

#[test]
fn a_clone_goes_on_as_the_original_does() {
    games(50).for_each(|(seed, map, ops)| a_clone_agrees(map, &ops, seed as usize % ops.len()));
}

pub fn a_recording_replays(map: Map, ops: &[(Time, Op)], at: usize) {
    let (before, after) = ops.split_at(at);
    let mut input = Mapper::new(map.clone());
    play(&mut input, before);
    let start = input.now();
    input.start_recording();
    // What starting cancels is the end of what came before, and is not in the recording.
    pull(&mut input, start);
    let live = play(&mut input, after);
    let text = input.stop_recording();

    let script = Script::parse(&text, &map).unwrap_or_else(|error| panic!("{error}"));
    let (opening, mut replay) = (Mapper::clone(&input), Replay::new(map, script));
    let replayed = std::iter::from_fn(|| replay.next_event(Time::from_millis(1 << 30)));
    let replayed: Vec<_> =
        replayed.map(|event| ActionEvent { time: event.time + start, ..event }).collect();
    assert!(replayed.ends_with(&live), "{text}\n{live:#?}\n{replayed:#?}");
    assert!(replayed[..replayed.len() - live.len()].iter().all(|event| event.time == start));
    assert_eq!(replay.mapper_mut().map(), opening.map());
}

#[test]
fn a_recording_started_at_any_point_replays_to_the_same_actions() {
    games(150).for_each(|(seed, map, ops)| a_recording_replays(map, &ops, seed as usize % 4 * 30));
}

#[test]
fn a_recording_cut_at_any_byte_replays_up_to_the_cut() {
    let (_, map, ops) = games(50).find(|(_, map, _)| map.actions().len() > 12).unwrap();
    let mut input = Mapper::new(map.clone());
    input.start_recording();
    play(&mut input, &ops[..100]);
    let text = input.stop_recording();
    let report = |text: &str| Script::parse(text, &map).unwrap().report(&map).to_string();
    let whole = report(&text);
    assert!(whole.lines().count() > 5);
    for cut in 0..text.len() {
        assert!(whole.starts_with(&report(&text[..cut])), "cut at {cut}");
    }
}

#[test]
fn maps_and_bindings_read_back_as_they_were_written() {
    for (seed, map, _) in games(200) {
        assert_eq!(Map::from_toml(&map.to_toml()).as_ref(), Ok(&map), "seed {seed}");
    }
}

#[test]
fn damaged_maps_and_scripts_are_refused_or_played_without_a_panic() {
    const SCRAPS: [&str; 16] = [
        "'",
        "\"",
        "+",
        "/",
        "&",
        "=",
        "#",
        ",",
        "é",
        "\n",
        " ",
        "-1",
        "1e39",
        "nan",
        "99999999999999999999",
        "_",
    ];
    let (mut refused, mut read) = (0, 0);
    for (seed, map, ops) in games(30) {
        let mut input = Mapper::new(map.clone());
        input.start_recording();
        play(&mut input, &ops[..30]);
        let (texts, mut rng) =
            ([map.to_toml(), input.stop_recording()], fastrand::Rng::with_seed(seed));
        for n in 0..40 {
            let mut text = texts[n % 2].clone();
            let at = rng.usize(..text.len());
            text.replace_range(
                at..(at + rng.usize(..3)).min(text.len()),
                rng.choice(SCRAPS).unwrap(),
            );
            let good = match n % 2 {
                0 => any_text::map(text.as_bytes()).is_some(),
                _ => any_text::script(&map, &text),
            };
            *(if good { &mut read } else { &mut refused }) += 1;
        }
    }
    assert!(refused > 400 && read > 50, "{refused} refused, {read} read");
}
