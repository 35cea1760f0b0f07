//! Times the four workloads on Keyloom, the floor and the peers, interleaved and on a fresh seed.
//!
//! `--seed N` repeats a run, and `--json` ends with one line of the ratios.

mod input_map;

use input_map::WinitInputMap;
use keyloom::{Button, Control};
use keyloom_bench::{
    Contender, FRAMES, Floor, Keyloom, Workload, allocations, show, time_together,
};
use std::time::Instant;

/// A contender, with how many of a frame's values it gives as the model does.
type Entrant = (&'static str, usize, Box<dyn Contender>);

fn entrants(workload: &Workload) -> Vec<Entrant> {
    let mut entrants: Vec<Entrant> = vec![
        ("Keyloom", 6, Box::new(Keyloom::new(workload))),
        ("winit-input-map", 2, Box::new(WinitInputMap::new(workload))),
    ];
    if workload.players == 1 {
        entrants.insert(1, ("floor", 6, Box::new(Floor::new(workload))));
    }
    if workload.name == "typical" {
        let mut map = workload.map();
        for n in 0..4000 {
            map.add::<Button>(&format!("more.b{n}"), [Control::Joy((n % 128) as u8).to_string()])
                .unwrap();
        }
        entrants.push((
            "Keyloom, with 4,000 more actions",
            6,
            Box::new(Keyloom::with_map(workload, &map)),
        ));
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
    let seed = args.iter().skip_while(|arg| *arg != "--seed").nth(1);
    let seed =
        seed.map_or(fastrand::u64(..1_000_000), |seed| seed.parse().expect("a seed is a number"));
    let (mut ratios, mut allocated) = (Vec::new(), 0);
    for workload in Workload::all(seed) {
        println!("{} (a frame; seed {seed})", workload.name);
        let mut entrants = entrants(&workload);
        for (name, values, contender) in &mut entrants {
            workload.check(name, *values, |n| contender.frame(n));
        }
        let mut jobs: Vec<_> =
            entrants.iter_mut().map(|(.., contender)| || contender.play()).collect();
        let times =
            time_together(&mut Vec::from_iter(jobs.iter_mut().map(|job| job as &mut dyn FnMut())));

        let keyloom = &mut *entrants[0].2;
        let (count, slowest) = (allocations(|| keyloom.play()), slowest_frame(keyloom));
        for ((name, ..), time) in entrants.iter().zip(&times) {
            let remark = match (*name, time / times[0]) {
                ("Keyloom", _) => format!("slowest frame {slowest:.0} ns, {count} allocations"),
                (_, ratio @ ..1.0) => format!("Keyloom takes {:.2} times this", 1.0 / ratio),
                (_, ratio) => format!("{ratio:.2} times Keyloom"),
            };
            show(name, time / FRAMES as f64, &remark);
        }
        // Against the floor where there is one, and otherwise how many times faster than the peer.
        let ratio = if workload.players == 1 { times[0] / times[1] } else { times[1] / times[0] };
        ratios.push(format!("\"{}\": {ratio:.2}", workload.name));
        allocated += count;
    }
    if args.iter().any(|arg| arg == "--json") {
        println!("{{{}, \"allocations\": {allocated}}}", ratios.join(", "));
    }
}
