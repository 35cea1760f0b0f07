//! A whole two-player game in one file: two seats on one keyboard, pads that join, rumble, and a
//! Controls screen and a saved profile for each player. It prints what happens.

use egui::{Color32, Pos2, vec2};
use keyloom::adapter::Sink;
use keyloom::{Binding, Device, Map, Mapper, Profiles, Rumble, SeatEvent, Seats, Time};
use keyloom_egui::ControlsDialog;
use keyloom_playground::{App, Pads};

keyloom::actions! { struct Duel {
    walk: Vector = ["W/A/S/D", "Pad.LeftStick"] (role = "move"),
    tag: Button = ["Space", "Pad.South"] (cooldown = "400ms"),
    controls: Button = ["F1", "Pad.Start"] (required = true),
}}

const REACH: f32 = 70.0;

struct Player {
    profiles: Profiles,
    dialog: ControlsDialog,
    at: Pos2,
    score: u32,
}

struct Game {
    duel: Duel,
    seats: Seats,
    players: Vec<Player>,
}

impl Game {
    fn new() -> keyloom::Result<Game> {
        let mut left = Map::new();
        let duel: Duel = left.declare()?;
        let mut right = left.clone();
        right.bind(duel.walk, Binding::parse_list("Up/Left/Down/Right, Pad.LeftStick")?)?;
        right.bind(duel.tag, Binding::parse_list("Enter, Pad.South")?)?;
        right.bind(duel.controls, Binding::parse_list("F2, Pad.Start")?)?;

        let (mut seats, mut players) = (Seats::new(left.clone(), 2), Vec::new());
        for (seat, (name, map, x)) in
            [("left", left, 290.0), ("right", right, 510.0)].into_iter().enumerate()
        {
            let profiles = Profiles::open(map, "Keyloom duel")?.for_player(name);
            for warning in profiles.apply(&mut seats[seat])? {
                eprintln!("warning: {warning}");
            }
            seats.assign(seat, Device::KEYBOARD);
            players.push(Player {
                profiles,
                dialog: ControlsDialog::new(),
                at: Pos2::new(x, 300.0),
                score: 0,
            });
        }
        Ok(Game { duel, seats, players })
    }

    fn play(&mut self, seat: usize) {
        let (input, other) = (&self.seats[seat], self.players[1 - seat].at);
        let player = &mut self.players[seat];
        let step = input.value(self.duel.walk) * (240.0 * input.frame().elapsed().as_secs_f32());
        player.at = (player.at + vec2(step.x, -step.y))
            .clamp(Pos2::new(20.0, 60.0), Pos2::new(780.0, 580.0));
        if input.just_pressed(self.duel.controls) {
            player.dialog.open_for_seat(&mut self.seats, seat, &player.profiles);
            println!("player {} opens the controls", seat + 1);
        } else if input.just_pressed(self.duel.tag) {
            let hit = player.at.distance(other) < REACH;
            println!("player {} {}", seat + 1, if hit { "hits" } else { "misses" });
            if hit {
                player.score += 1;
                self.seats[1 - seat].rumble(Rumble::new(1.0, 0.5, Time::from_millis(200)));
            }
        }
    }

    fn hint(&self, input: &Mapper) -> String {
        let prompt = |action: keyloom::ActionId| {
            input.prompt(action).map_or("nothing".into(), |p| p.to_string())
        };
        let [walk, tag, controls] =
            [self.duel.walk.into(), self.duel.tag.into(), self.duel.controls.into()].map(prompt);
        format!("{walk} to walk, {tag} to tag, {controls} for controls")
    }
}

impl App for Game {
    fn sink(&mut self) -> &mut dyn Sink {
        &mut self.seats
    }

    fn frame(&mut self, ui: &mut egui::Ui, pads: &mut Pads) {
        if ui.input(|input| input.events.contains(&egui::Event::WindowFocused(true))) {
            println!("focused");
        }
        self.seats.update(Time::now());
        // Both seats are taken, so a pad asks; it goes to the player who has the fewest devices.
        while let Some(event) = self.seats.next_seat_event() {
            if let SeatEvent::Asked(pad) = event {
                let seat = usize::from(self.seats.devices(1).len() < self.seats.devices(0).len());
                self.seats.assign(seat, pad);
            }
        }
        for (seat, colour) in [Color32::LIGHT_GREEN, Color32::ORANGE].into_iter().enumerate() {
            // One player's dialog pauses both.
            if !self.players.iter().any(|player| player.dialog.is_open()) {
                self.play(seat);
            }
            let (hint, player) = (self.hint(&self.seats[seat]), &mut self.players[seat]);
            ui.colored_label(colour, format!("Score {}: {hint}", player.score));
            ui.painter().circle(
                player.at,
                16.0,
                colour,
                (REACH - 16.0, colour.gamma_multiply(0.06)),
            );
            if player.dialog.show(ui.ctx(), &mut self.seats[seat], &mut player.profiles) {
                println!("player {} saved", seat + 1);
            }
        }
        if let Some(pads) = pads {
            pads.feedback(&self.seats);
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    keyloom_playground::run("Keyloom duel", [800.0, 600.0], Game::new()?)
}
