use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use crate::{TIMEOUT, wait_until};

/// A command that runs an example of the package under test.
///
/// `cargo test` builds examples, but not when given `--test` or `--tests`.
pub fn example(name: &str) -> Command {
    let test = std::env::current_exe().expect("the test's own path");
    let mut paths = test.ancestors().map(|folder| folder.join("examples").join(name));
    let Some(path) = paths.find(|path| path.is_file()) else {
        panic!("the example is not built: run `cargo build --example {name}`");
    };
    Command::new(path)
}

/// A running program whose standard output is read by the line. Dropping it kills the program.
pub struct Program {
    child: Child,
    lines: Receiver<String>,
}

impl Program {
    pub(crate) fn spawn(command: &mut Command) -> Self {
        let child = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn();
        let mut child = child.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        let output = BufReader::new(child.stdout.take().expect("a pipe"));
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    /// The next line.
    #[track_caller]
    pub fn line(&mut self) -> String {
        self.lines_until("a line", |_| true).remove(0)
    }

    /// Reads up to a line that contains `text`. Returns all the lines read, with that one last.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> Vec<String> {
        self.lines_until(text, |line| line.contains(text))
    }

    /// Reads up to a line that `is_last` accepts. Returns all the lines read, with that one last.
    /// `what` names the line, for the failure message.
    #[track_caller]
    pub fn lines_until(
        &mut self,
        what: &str,
        mut is_last: impl FnMut(&str) -> bool,
    ) -> Vec<String> {
        let start = Instant::now();
        let mut read = Vec::new();
        while let Some(left) = TIMEOUT.checked_sub(start.elapsed()) {
            let Ok(line) = self.lines.recv_timeout(left) else { break };
            let done = is_last(&line);
            read.push(line);
            if done {
                return read;
            }
        }
        panic!("the program never printed {what:?}; before it ended or time ran out: {read:#?}");
    }

    /// Waits for the program to end by itself.
    #[track_caller]
    pub fn wait(&mut self) -> ExitStatus {
        wait_until("the program to end", || self.child.try_wait().expect("the program's status"))
    }

    pub(crate) fn id(&self) -> u32 {
        self.child.id()
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // These fail only if the program has already ended.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
