//! Times the four workloads on Keyloom, the floor and the peers, interleaved and on a fresh seed.
//!
//! `--seed N` repeats a run, `--chart FILE` draws it, and `--json` ends with one line of the
//! ratios. The `bevy` feature adds the contenders that need a Bevy app.

mod chart;
#[cfg(feature = "bevy")]
mod in_bevy;
mod input_map;

use input_map::WinitInputMap;
use keyloom::{Button, Control};
use keyloom_bench::{
    Contender, FRAMES, Floor, Keyloom, Workload, allocations, show, time_together,
};
use std::time::Instant;

struct Entrant {
    name: &'static str,
    /// How many of a frame's values it gives as the model does.
    values: usize,
    /// How many of the script's frames are checked.
    checked: usize,
    /// How many frames its `play` does.
    timed: usize,
    contender: Box<dyn Contender>,
}

fn entrant(name: &'static str, values: usize, contender: impl Contender + 'static) -> Entrant {
    Entrant { name, values, checked: FRAMES, timed: FRAMES, contender: Box::new(contender) }
}

fn entrants(workload: &Workload) -> Vec<Entrant> {
    let mut entrants = vec![
        entrant("Keyloom", 6, Keyloom::new(workload)),
        entrant("winit-input-map", 2, WinitInputMap::new(workload)),
    ];
    if workload.players == 1 {
        entrants.insert(1, entrant("floor", 6, Floor::new(workload)));
    }
    if workload.name == "typical" {
        let mut map = workload.map();
        for n in 0..4000 {
            map.add::<Button>(&format!("more.b{n}"), [Control::Joy((n % 128) as u8).to_string()])
                .unwrap();
        }
        let more = Keyloom::with_map(workload, &map);
        entrants.push(entrant("Keyloom, with 4,000 more actions", 6, more));
    }
    entrants
}

/// The slowest frame of the script, in nanoseconds. Each frame counts at its best of several
/// plays, which leaves out the scheduler; what it costs to read the clock is taken off.
fn slowest_frame(contender: &mut dyn Contender) -> f64 {
    let mut best = vec![u128::MAX; FRAMES + 1];
    for _ in 0..15 {
        for (n, best) in best.iter_mut().enumerate() {
            let start = Instant::now();
            if n < FRAMES {
                std::hint::black_box(contender.frame(n));
            }
            *best = start.elapsed().as_nanos().min(*best);
        }
    }
    best[..FRAMES].iter().max().unwrap().saturating_sub(best[FRAMES]) as f64
}

fn main() {
    let args: Vec<String> = std::env::args().collect();
    let option = |name: &str| args.iter().skip_while(|arg| *arg != name).nth(1);
    let seed = option("--seed")
        .map_or(fastrand::u64(..1_000_000), |seed| seed.parse().expect("a seed is a number"));
    let (mut ratios, mut allocated, mut results) = (Vec::new(), 0, Vec::new());
    for workload in Workload::all(seed) {
        println!("{} (a frame; seed {seed})", workload.name);
        let mut entrants = entrants(&workload);
        let plain = entrants.len();
        #[cfg(feature = "bevy")]
        entrants.extend(in_bevy::entrants(&workload));
        for Entrant { name, values, checked, contender, .. } in &mut entrants {
            let mut part = workload.clone();
            part.frames.truncate(*checked);
            part.check(name, *values, |n| contender.frame(n));
        }
        let mut jobs: Vec<_> = entrants.iter_mut().map(|e| || e.contender.play()).collect();
        let mut times =
            time_together(&mut Vec::from_iter(jobs.iter_mut().map(|job| job as &mut dyn FnMut())));
        times.iter_mut().zip(&entrants).for_each(|(time, entrant)| *time /= entrant.timed as f64);

        let keyloom = &mut *entrants[0].contender;
        let (count, slowest) = (allocations(|| keyloom.play()), slowest_frame(keyloom));
        for (Entrant { name, .. }, time) in entrants.iter().zip(&times).take(plain) {
            let remark = match (*name, time / times[0]) {
                ("Keyloom", _) => format!("slowest frame {slowest:.0} ns, {count} allocations"),
                (_, ratio @ ..1.0) => format!("Keyloom takes {:.2} times this", 1.0 / ratio),
                (_, ratio) => format!("{ratio:.2} times Keyloom"),
            };
            show(name, *time, &remark);
        }
        #[cfg(feature = "bevy")]
        in_bevy::report(&entrants[plain..], &mut times[plain..]);
        let bars = entrants.iter().map(|entrant| entrant.name).zip(times.iter().copied());
        let is_rival =
            |(name, _): &(&str, f64)| !name.contains("more actions") && !name.contains("empty");
        results.push((workload.name, bars.filter(is_rival).collect()));
        // Against the floor where there is one, and otherwise how many times faster than the peer.
        let ratio = if workload.players == 1 { times[0] / times[1] } else { times[1] / times[0] };
        ratios.push(format!("\"{}\": {ratio:.2}", workload.name));
        allocated += count;
    }
    if let Some(file) = option("--chart") {
        std::fs::write(file, chart::svg(&results)).expect("the chart can be written");
    }
    if args.iter().any(|arg| arg == "--json") {
        println!("{{{}, \"allocations\": {allocated}}}", ratios.join(", "));
    }
}
