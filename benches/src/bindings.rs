//! Times the typical workload in another language beside the Rust API. `bindings/bench` runs it.
//!
//!     bindings FOLDER TITLE COMMAND...
//!
//! The command is given a map, and a file with a frame's number and an event on each line. It prints
//! its answer to each frame. Then, for each byte that it reads, it times a round and prints the
//! nanoseconds for a frame.

use keyloom_bench::{Answer, Contender, FRAMES, Keyloom, Workload, show};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::{env, fs, path::Path, time::Instant};

const ROUNDS: usize = 201;

fn main() {
    let arguments: Vec<String> = env::args().collect();
    let [_, folder, title, program, arguments @ ..] = &arguments[..] else {
        panic!("usage: bindings FOLDER TITLE COMMAND...")
    };
    let workload = Workload::typical(1);
    let [map, script] = ["map.toml", "events.txt"].map(|name| Path::new(folder).join(name));
    let frames = workload.events().into_iter().enumerate();
    let lines =
        frames.flat_map(|(n, events)| events.into_iter().map(move |e| format!("{n} {e}\n")));
    fs::write(&map, workload.map().to_toml()).unwrap();
    fs::write(&script, lines.collect::<String>()).unwrap();

    let mut child = Command::new(program);
    child.args(arguments).args([map, script]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = child.spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut numbers = || -> Vec<f64> {
        let line = lines.next().expect("the command ended early").unwrap();
        line.split(' ').map(|word| word.parse().unwrap()).collect()
    };
    workload.check(title, 6, |_| {
        let got = numbers();
        let values = std::array::from_fn(|n| got[2 + n] as f32);
        Answer { held: got[0] as u32, just_pressed: got[1] as u32, values }
    });

    // They take turns, in rounds shorter than a time slice, so the ratio holds on a busy machine.
    let (mut rust, mut times) = (Keyloom::new(&workload), [Vec::new(), Vec::new()]);
    for _ in 0..ROUNDS {
        rust.play();
        let start = Instant::now();
        rust.play();
        times[0].push(start.elapsed().as_nanos() as f64 / FRAMES as f64);
        child.stdin.as_mut().unwrap().write_all(b"\n").unwrap();
        times[1].push(numbers()[0]);
    }
    assert!(child.wait().unwrap().success());
    let [rust, other] = times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    });
    show("a typical frame: Rust", rust, "");
    show(&format!("a typical frame: {title}"), other, &format!("{:.2} x Rust", other / rust));
}
