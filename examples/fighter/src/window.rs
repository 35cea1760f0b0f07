//! The game for people: two at one machine, or one against a peer.

use crate::Result;
use crate::game::{Controller, Fighter, HEALTH, Move, TALL, TICK, WIDE, WIDTH};
use crate::session::{Game, Peer};
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, pos2, vec2};
use keyloom::adapter::Sink;
use keyloom::{ActionId, Binding, Class, Event, Time};
use keyloom_playground::{App, Pads, theme};

const FLOOR: f32 = 380.0;
const COLOURS: [Color32; 2] = [theme::TEAL, theme::CORAL];
const MOVES: &str = "Fireball: down, down-forward, forward, punch      \
    Uppercut: forward, down, down-forward, punch\n\
    Slide: hold back, forward, kick      Flurry: kick three times      \
    Dash: forward twice      Block: back";

struct Window {
    game: Game,
    /// Both players, or the local one.
    controllers: Vec<Controller>,
    peer: Option<Peer>,
    /// Why the match is over.
    stopped: Option<String>,
    /// The end of the last tick.
    clock: Time,
}

pub fn play(peer: Option<Peer>) -> Result<()> {
    let game = Game::new()?;
    let (fight, mut controllers) = (game.rules.fight, vec![game.rules.controller()]);
    if peer.is_none() {
        let mut second = game.rules.controller();
        let actions: [ActionId; 3] = [fight.stick.into(), fight.punch.into(), fight.kick.into()];
        for (action, keys) in actions.into_iter().zip(["Up/Left/Down/Right", "K", "L"]) {
            let pad = second.input.map()[action].bindings_on(Class::Pad).cloned();
            second.input.bind(action, pad.chain([keys.parse::<Binding>()?]).collect())?;
        }
        controllers.push(second);
    }
    let window = Window { game, controllers, peer, stopped: None, clock: Time::now() };
    keyloom_playground::run("Keyloom fighter", [WIDTH as f32, 480.0], window)
}

/// The players share the keyboard, and take the pads in turn.
impl Sink for Window {
    fn push(&mut self, time: Time, event: Event) {
        let players = self.controllers.len();
        for (player, controller) in self.controllers.iter_mut().enumerate() {
            let pad = usize::from(event.device.number()).checked_sub(1);
            if pad.is_none_or(|pad| pad % players == player) {
                controller.input.push(time, event);
            }
        }
    }
}

impl App for Window {
    fn sink(&mut self) -> &mut dyn Sink {
        self
    }

    fn frame(&mut self, ui: &mut egui::Ui, _: &mut Pads) {
        let now = Time::now();
        self.clock = self.clock.max(now - Time::from_millis(1000));
        // Each tick takes the events of its own time, however slowly the screen is drawn.
        while self.clock + TICK <= now && self.stopped.is_none() {
            self.clock += TICK;
            self.stopped = self.tick().err().map(|error| error.to_string());
        }
        self.draw(ui.painter());
    }
}

impl Window {
    fn tick(&mut self) -> Result<()> {
        let Window { game, controllers, clock, .. } = self;
        let before_tick = game.world.tick;
        let before = game.world.fighters.map(|fighter| fighter.doing);
        let mut frame = |player: usize| controllers[player].frame(*clock);
        match &mut self.peer {
            Some(peer) => peer.tick(|| frame(0))?.into_iter().for_each(|asked| game.obey(asked)),
            None => game.world.advance(&game.rules, [0, 1].map(frame)),
        }
        if before_tick == 0 && game.world.tick > 0 {
            println!("fight!");
        }
        for (player, (fighter, before)) in (1..).zip(game.world.fighters.iter().zip(before)) {
            if let Some((begun, 0)) = fighter.doing.filter(|_| fighter.doing != before) {
                println!("player {player}: {begun:?}");
            }
        }
        Ok(())
    }

    fn draw(&self, painter: &Painter) {
        let text = |at: Pos2, align: Align2, text: &str, size: f32, colour: Color32| {
            painter.text(at, align, text, FontId::proportional(size), colour);
        };
        let (world, middle) = (&self.game.world, WIDTH as f32 / 2.0);
        painter.rect_filled(painter.clip_rect(), 0.0, theme::BACKDROP);
        painter.rect_filled(painter.clip_rect().with_min_y(FLOOR), 0.0, theme::PANEL);
        for (player, fighter) in world.fighters.iter().enumerate() {
            let (side, colour) = ([-1.0, 1.0][player], COLOURS[player]);
            let bar = |share: f32| {
                let far = middle + side * (50.0 + 320.0 * share);
                Rect::from_two_pos(pos2(middle + side * 50.0, 24.0), pos2(far, 44.0))
            };
            painter.rect_filled(bar(1.0), 4.0, theme::RAISED);
            painter.rect_filled(bar(fighter.health as f32 / HEALTH as f32), 4.0, colour);
            let keys = match &self.peer {
                Some(peer) if peer.player != player => "The other player",
                None if player == 1 => "Arrows move, K punches, L kicks",
                _ => "W A S D move, F punches, G kicks",
            };
            text(pos2(middle + side * 210.0, 52.0), Align2::CENTER_TOP, keys, 14.0, colour);

            let crouches = fighter.input.direction(self.game.rules.fight.stick)[1] < 0;
            let head = draw_fighter(painter, fighter, crouches, colour);
            if let Some((current, _)) = fighter.doing.filter(|&(m, _)| m != Move::Reel) {
                let name = format!("{current:?}");
                text(head - vec2(0.0, 24.0), Align2::CENTER_BOTTOM, &name, 16.0, theme::AMBER);
            }
        }
        let score = format!("{} : {}", world.fighters[0].wins, world.fighters[1].wins);
        text(pos2(middle, 34.0), Align2::CENTER_CENTER, &score, 22.0, theme::TEXT);
        text(pos2(middle, 430.0), Align2::CENTER_CENTER, MOVES, 15.0, theme::TEXT);
        let banner = match &self.stopped {
            Some(cause) => cause,
            None if world.tick == 0 => "Waiting for the other player",
            None if world.fighters.iter().any(|fighter| fighter.health == 0) => "Knockout",
            None => "",
        };
        text(pos2(middle, 130.0), Align2::CENTER_CENTER, banner, 28.0, theme::AMBER);
    }
}

/// Gives the middle of its head.
fn draw_fighter(painter: &Painter, fighter: &Fighter, crouches: bool, colour: Color32) -> Pos2 {
    let current = fighter.doing.map(|(current, _)| current);
    let low = current == Some(Move::Slide) || crouches && current.is_none() && fighter.y == 0;
    let (tall, wide) = (TALL as f32 * if low { 0.65 } else { 1.0 }, WIDE as f32);
    let (feet, side) = (pos2(fighter.x as f32, FLOOR - fighter.y as f32), fighter.side as f32);
    let skin = if current == Some(Move::Reel) { Color32::WHITE } else { colour };
    let head = feet - vec2(0.0, tall - 17.0);
    let body = Rect::from_two_pos(feet - vec2(wide / 2.0, 0.0), head + vec2(wide / 2.0, 19.0));
    painter.rect_filled(body, 12.0, skin);
    painter.circle_filled(head, 17.0, skin);
    painter.circle_filled(head + vec2(side * 8.0, -2.0), 3.0, theme::BACKDROP);
    if fighter.reach() > 0 {
        let (from, to) = match current {
            Some(Move::Punch) => (0.65, 0.65),
            Some(Move::Uppercut) => (0.65, 1.2),
            Some(Move::Slide) => (0.15, 0.15),
            _ => (0.3, 0.45),
        };
        let end = feet + vec2(side * (wide / 2.0 + fighter.reach() as f32), -tall * to);
        painter.line_segment([feet - vec2(0.0, tall * from), end], Stroke::new(14.0, skin));
        painter.circle_filled(end, 11.0, theme::AMBER);
    }
    if let Some((x, _)) = fighter.ball {
        painter.circle(pos2(x as f32, FLOOR - 80.0), 14.0, theme::AMBER, Stroke::new(4.0, colour));
    }
    head
}
