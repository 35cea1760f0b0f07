//! The fighting game, run as its users run it.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

fn fighter() -> Command {
    Command::new(env!("CARGO_BIN_EXE_fighter"))
}

/// A run with no window. Dropping it ends the process.
struct Run {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Run {
    fn start(arguments: &str) -> Run {
        let mut command = fighter();
        command.args(arguments.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        Run { lines: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    /// The lines that describe the last tick, and the count of rollbacks.
    fn finish(mut self) -> (Vec<String>, u32) {
        let status =
            keyloom_rigs::wait_until("the match to end", || self.child.try_wait().unwrap());
        assert!(status.success());
        let mut lines: Vec<String> = self.lines.by_ref().map(Result::unwrap).collect();
        let rollbacks = lines.pop().unwrap().strip_prefix("rollbacks ").unwrap().parse().unwrap();
        (lines, rollbacks)
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        // These fail only if it has already ended.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn a_real_fight_passes_the_sync_test() {
    let (lines, rollbacks) = Run::start("sync-test").finish();
    let numbers =
        |line: &str| Vec::from_iter(line.split(' ').filter_map(|w| w.parse::<u32>().ok()));
    assert!(rollbacks > 900);
    assert_ne!(numbers(&lines[1]), [100, 100], "nobody was hit");
    assert!(numbers(&lines[2]).iter().all(|&specials| specials >= 5), "{lines:?}");
}

#[test]
fn two_processes_roll_back_to_the_same_checksum() {
    // Each binds a free port and keeps it, so nothing else can take it before they meet.
    let online = |player| format!("online --player {player} --listen 127.0.0.1:0 --bot 1000");
    let mut runs = [1, 2].map(|player| Run::start(&online(player)));
    let listening = runs.each_mut().map(|run| run.lines.next().unwrap().unwrap());
    for (run, other) in runs.iter_mut().zip(listening.iter().rev()) {
        let port = other.strip_prefix("listening on 127.0.0.1:").unwrap();
        writeln!(run.child.stdin.take().unwrap(), "127.0.0.1:{port}").unwrap();
    }
    let [(first, first_rollbacks), (second, second_rollbacks)] = runs.map(Run::finish);
    assert!(first[0].starts_with("tick 1000 checksum "), "{first:?}");
    assert_eq!(first, second);
    // With no input delay, whoever reaches a tick first must guess the other's frame.
    assert!(first_rollbacks + second_rollbacks >= 10);
    assert_eq!(first, Run::start("sync-test").finish().0, "the network changed the fight");
}

#[cfg(feature = "window")]
#[test]
#[ignore = "needs Xvfb"]
fn both_players_fight_in_the_window() {
    let display = keyloom_rigs::Display::start();
    let mut game = display.spawn(&mut fighter());
    game.wait_for("fight!");
    display.focus(&display.window("Keyloom fighter"));
    display.key("l");
    game.wait_for("player 2: Kick");
    // A busy machine may spread the keys too far apart, as a clumsy player would. So try again.
    keyloom_rigs::wait_until("a fireball", || {
        let keys = "keydown s sleep 0.05 keydown d sleep 0.05 keyup s sleep 0.05 key f keyup d";
        display.xdotool(&Vec::from_iter(keys.split(' ')));
        game.wait_for("player 1: ").pop().filter(|line| line.ends_with("Fireball"))
    });
}
