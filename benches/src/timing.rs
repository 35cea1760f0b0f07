//! Timing on a noisy machine: short rounds, interleaved, and the median of them.

use std::time::{Duration, Instant};

const ROUNDS: usize = 21;
/// Shorter than a scheduler's time slice, so that most rounds are not interrupted.
const ROUND: Duration = Duration::from_millis(2);
/// Slow jobs stop after this, once they have had five rounds.
const BUDGET: Duration = Duration::from_secs(2);

/// How many times `job` allocates or grows a block.
pub fn allocations(job: impl FnOnce()) -> usize {
    allocation_counter::measure(job).count_total as usize
}

/// Nanoseconds for one call of `job`.
pub fn time(mut job: impl FnMut()) -> f64 {
    time_together(&mut [&mut job])[0]
}

/// Nanoseconds for one call of each job. They take turns, so their ratios hold when the machine
/// is busy. A job should do at least a microsecond of work.
pub fn time_together(jobs: &mut [&mut dyn FnMut()]) -> Vec<f64> {
    let round = |job: &mut dyn FnMut()| {
        // One call refills the caches that the other jobs emptied, and says how many will fit.
        let start = Instant::now();
        job();
        let once = start.elapsed();
        if once > 10 * ROUND {
            return once.as_nanos() as f64;
        }
        let calls = ROUND.as_nanos().div_ceil(once.as_nanos().max(1));
        let start = Instant::now();
        (0..calls).for_each(|_| job());
        start.elapsed().as_nanos() as f64 / calls as f64
    };
    let (start, mut rounds) = (Instant::now(), vec![Vec::new(); jobs.len()]);
    for _ in (0..ROUNDS).take_while(|&done| done < 5 || start.elapsed() < BUDGET) {
        jobs.iter_mut().zip(&mut rounds).for_each(|(job, times)| times.push(round(job)));
    }
    let median = |mut times: Vec<f64>| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    };
    rounds.into_iter().map(median).collect()
}

/// A time in the unit that suits it.
pub fn duration(nanoseconds: f64) -> String {
    match nanoseconds {
        ..1e4 => format!("{nanoseconds:.0} ns"),
        ..1e7 => format!("{:.1} µs", nanoseconds / 1e3),
        _ => format!("{:.1} ms", nanoseconds / 1e6),
    }
}

/// Prints one line of results: what was timed, how long it took, and any remark.
pub fn show(what: &str, nanoseconds: f64, remark: &str) {
    println!("{}", format!("  {what:<56}{:>11}  {remark}", duration(nanoseconds)).trim_end());
}
