//! A two-player fighting game with motion inputs and rollback.

mod bot;
mod game;
mod session;
#[cfg(feature = "window")]
mod window;

use bot::Bot;
use clap::{Parser, Subcommand, value_parser};
use game::World;
use session::{Config, Game, PREDICTION, Peer};
use std::net::{SocketAddr, UdpSocket};
use std::process::ExitCode;
use std::time::Duration;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A fighting game. With no command, two people play at this machine.
#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    mode: Option<Mode>,
}

#[derive(Subcommand)]
enum Mode {
    /// Play against another process, over UDP
    Online {
        /// Which fighter this process plays: 1 or 2
        #[arg(long, value_parser = value_parser!(u8).range(1..=2))]
        player: u8,
        /// Where to listen. Port 0 is any free one
        #[arg(long, default_value = "127.0.0.1:0")]
        listen: SocketAddr,
        /// Where the other listens. Default: a line of standard input
        #[arg(long)]
        peer: Option<SocketAddr>,
        /// Let a bot play this many ticks, with no window, and print the checksum
        #[arg(long, value_name = "TICKS", value_parser = value_parser!(i32).range(1..=1 << 30))]
        bot: Option<i32>,
    },
    /// Let two bots play while ggrs rolls back every tick and compares checksums
    SyncTest {
        /// How long they play
        #[arg(long, default_value_t = 1000)]
        ticks: i32,
    },
}

fn main() -> ExitCode {
    let result = match Arguments::parse().mode {
        None => play(None),
        Some(Mode::SyncTest { ticks }) => sync_test(ticks),
        Some(Mode::Online { player, listen, peer, bot }) => {
            connect(usize::from(player - 1), listen, peer).and_then(|peer| match bot {
                Some(ticks) => play_bot(peer, ticks),
                None => play(Some(peer)),
            })
        }
    };
    result.inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| 0.into())
}

fn connect(player: usize, listen: SocketAddr, peer: Option<SocketAddr>) -> Result<Peer> {
    let socket = UdpSocket::bind(listen).map_err(|e| format!("cannot listen on {listen}: {e}"))?;
    println!("listening on {}", socket.local_addr()?);
    let ask = || -> Result<SocketAddr> {
        eprintln!("type the address that the other player listens on");
        let line = std::io::stdin().lines().next().transpose()?.unwrap_or_default();
        Ok(line.trim().parse().map_err(|_| format!("`{line}` is not like `127.0.0.1:7000`"))?)
    };
    Peer::new(player, socket, peer.map_or_else(ask, Ok)?)
}

#[cfg(feature = "window")]
use window::play;

#[cfg(not(feature = "window"))]
fn play(_: Option<Peer>) -> Result<()> {
    Err("this build has no window: turn on the `window` feature, or give `--bot`".into())
}

fn sync_test(ticks: i32) -> Result<()> {
    let builder = ggrs::SessionBuilder::<Config>::new().with_check_distance(PREDICTION - 1);
    let (mut session, mut game) = (builder.start_synctest_session()?, Game::new()?);
    let mut bots = [0, 1].map(|player| Bot::new(&game.rules, player));
    while game.world.tick < ticks {
        for (player, bot) in bots.iter_mut().enumerate() {
            session.add_local_input(player, bot.frame())?;
        }
        session.advance_frame()?.into_iter().for_each(|request| game.obey(request));
    }
    report(&game.world, game.rollbacks);
    Ok(())
}

fn play_bot(mut peer: Peer, ticks: i32) -> Result<()> {
    let mut game = Game::new()?;
    let (mut bot, mut last) = (Bot::new(&game.rules, peer.player), game.world);
    // By then no rollback can reach the tick that counts.
    while game.world.tick <= ticks + PREDICTION as i32 {
        let before = game.world.tick;
        for request in peer.tick(|| bot.frame())? {
            game.obey(request);
            if game.world.tick == ticks {
                last = game.world;
            }
        }
        if game.world.tick == before {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
    // Stay to send again whatever the other has missed.
    for _ in 0..10 {
        peer.session.poll_remote_clients();
        std::thread::sleep(Duration::from_millis(50));
    }
    report(&last, game.rollbacks);
    Ok(())
}

fn report(world: &World, rollbacks: u32) {
    let ([a, b], tick, checksum) = (&world.fighters, world.tick, world.checksum());
    println!("tick {tick} checksum {checksum:016x}");
    println!("health {} {}", a.health, b.health);
    println!("specials {} {}", a.specials, b.specials);
    println!("rollbacks {rollbacks}");
}
