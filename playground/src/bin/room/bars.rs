//! The menu bar, the icon bar, messages and the cursor: where they are, and how they look.

use egui::{Align2, Color32};
use keyloom::Vec2;
use keyloom_adventure::{MenuBar, MenuSpot, Rect, Stage, Verb};

use crate::canvas::{Canvas, rgb};
use crate::game::Game;

const PAPER: Color32 = rgb(0xf4ead2);
const INK: Color32 = rgb(0x1b1833);
const FADED: Color32 = rgb(0x8f89a8);
const GOLD: Color32 = rgb(0xffc861);
const PANEL: Rect = Rect::new(0.0, 200.0, 320.0, 230.0);
const ROW: f32 = 10.0;

fn title_area(menu: usize) -> Rect {
    let left = 4.0 + menu as f32 * 42.0;
    Rect::new(left, 0.0, left + 42.0, ROW)
}

fn item_area(menu: usize, item: usize) -> Rect {
    let (left, top) = (title_area(menu).min.x, ROW * (item + 1) as f32);
    Rect::new(left, top, left + 104.0, top + ROW)
}

fn icon_area(icon: usize) -> Rect {
    let left = 4.0 + icon as f32 * 27.0;
    Rect::new(left, 203.5, left + 24.0, 227.0)
}

/// The part of the menu bar at a point.
pub fn menu_spot(bar: &MenuBar, point: Vec2) -> Option<MenuSpot> {
    let title = (0..bar.menus().len()).find(|&menu| title_area(menu).contains(point));
    title.map(MenuSpot::Title).or_else(|| {
        let menu = bar.open_menu()?;
        let mut items = 0..bar.menus()[menu].items.len();
        items.find(|&item| item_area(menu, item).contains(point)).map(MenuSpot::Item)
    })
}

/// The verb whose icon is under the cursor.
pub fn icon_under_cursor(stage: &Stage) -> Option<Verb> {
    let mut icons = stage.icon_bar.icons().iter().enumerate().filter(|_| stage.style.icon_bar);
    icons.find(|&(n, _)| icon_area(n).contains(stage.cursor.position())).map(|(_, icon)| icon.verb)
}

pub fn verb_name(verb: Verb) -> &'static str {
    ["Walk", "Look", "Do", "Talk"][usize::from(verb.0)]
}

pub fn draw(canvas: &Canvas, game: &Game) {
    panel(canvas, game);
    if let Some(message) = game.message {
        canvas.rect(Rect::new(71.5, 56.0, 251.5, 94.0), 3.0, Color32::from_black_alpha(110));
        canvas.rect(Rect::new(70.0, 54.0, 250.0, 92.0), 3.0, rgb(0x9c4463));
        canvas.rect(Rect::new(71.2, 55.2, 248.8, 90.8), 2.2, PAPER);
        canvas.paragraph(Rect::new(78.0, 54.0, 242.0, 92.0), message, 6.5, INK);
    }
    menu_bar(canvas, game);
    cursor(canvas, game);
}

fn menu_bar(canvas: &Canvas, game: &Game) {
    let bar = game.controllers.menu_bar();
    let middle = |area: Rect, x| (x, area.min.y + ROW / 2.0);
    let fill = |area, lit| canvas.rect(area, 0.0, if lit { GOLD } else { PAPER });
    fill(Rect::new(0.0, 0.0, 320.0, ROW), false);
    canvas.text((315.0, ROW / 2.0), Align2::RIGHT_CENTER, "Esc opens the menu", 5.0, FADED);
    for (index, menu) in bar.menus().iter().enumerate() {
        let (area, open) = (title_area(index), bar.open_menu() == Some(index));
        fill(area, open);
        canvas.text((area.min + area.max) * 0.5, Align2::CENTER_CENTER, &menu.title, 6.0, INK);
        for (row, item) in menu.items.iter().enumerate().filter(|_| open) {
            let (area, ink) = (item_area(index, row), if item.enabled { INK } else { FADED });
            fill(area, row == menu.highlighted);
            if game.is_ticked(item.controller) {
                canvas.disc(middle(area, area.min.x + 4.5), 1.3, ink);
            }
            canvas.text(middle(area, area.min.x + 9.0), Align2::LEFT_CENTER, &item.text, 6.0, ink);
            if let Some(key) = game.controllers.shortcut(item.controller) {
                let at = middle(area, area.max.x - 4.0);
                canvas.text(at, Align2::RIGHT_CENTER, &key.to_string(), 5.0, rgb(0x6b5f80));
            }
        }
    }
}

fn panel(canvas: &Canvas, game: &Game) {
    let stage = &game.stage;
    canvas.rect(PANEL, 0.0, INK);
    canvas.line([(0.0, 200.0), (320.0, 200.0)], 0.7, rgb(0x5f5c85));
    for (index, icon) in stage.icon_bar.icons().iter().enumerate() {
        let area = icon_area(index);
        let (back, front) = match stage.style.icon_bar {
            true if stage.verb() == Some(icon.verb) => (GOLD, INK),
            true => (rgb(0x353060), PAPER),
            false => (rgb(0x232042), rgb(0x45416b)),
        };
        let x = area.min.x.midpoint(area.max.x);
        canvas.rect(area, 2.5, back);
        glyph(&canvas.at((x, 212.0), 1.0), icon.verb, front, back);
        canvas.text((x, 222.5), Align2::CENTER_CENTER, verb_name(icon.verb), 5.0, front);
    }
    let behaviour = game.behaviour;
    canvas.text((117.0, 207.5), Align2::LEFT_CENTER, behaviour.name, 7.0, GOLD);
    canvas.text((117.0, 216.0), Align2::LEFT_CENTER, behaviour.hint, 5.2, PAPER);
    let keys = "F5 to F8: behaviour    F4: polygons    Right click or keypad 5: next verb";
    canvas.text((117.0, 223.5), Align2::LEFT_CENTER, keys, 4.8, FADED);
    if let Some(claimant) = game.claimant {
        let text = format!("Last event claimed by: {claimant:?}");
        canvas.text((315.0, 207.5), Align2::RIGHT_CENTER, &text, 4.8, FADED);
    }
}

fn cursor(canvas: &Canvas, game: &Game) {
    let at = game.stage.cursor.position();
    let canvas = canvas.at(at, 0.75);
    let in_room = at.y > ROW && !PANEL.contains(at) && game.stage.style.icon_bar;
    match game.stage.verb().filter(|_| in_room && !game.is_paused()) {
        Some(verb) => {
            canvas.disc(Vec2::ZERO, 8.5, INK.gamma_multiply(0.7));
            glyph(&canvas, verb, PAPER, INK);
        }
        None => {
            canvas.convex(&[(-0.8, -1.8), (9.6, 8.6), (-0.8, 13.0)], INK);
            canvas.convex(&[(0.0, 0.0), (8.0, 8.2), (0.0, 11.6)], Color32::WHITE);
        }
    }
}

/// A verb's picture, about 12 pixels across.
fn glyph(canvas: &Canvas, verb: Verb, front: Color32, back: Color32) {
    match verb {
        Verb::WALK => {
            for (x, y) in [(-2.4, 1.0), (2.4, -1.6)] {
                canvas.oval((x, y - 1.2), 1.8, 2.8, front);
                canvas.oval((x, y + 3.2), 1.4, 1.2, front);
            }
        }
        Verb::LOOK => {
            canvas.oval(Vec2::ZERO, 6.2, 3.7, front);
            canvas.disc(Vec2::ZERO, 2.8, back);
            canvas.disc(Vec2::ZERO, 1.4, front);
        }
        Verb::DO => {
            canvas.rect(Rect::new(-3.0, -0.5, 4.1, 5.5), 2.0, front);
            for (x, top) in [(-3.0, -4.6), (-1.1, -5.8), (0.8, -5.0), (2.6, -3.4)] {
                canvas.rect(Rect::new(x, top, x + 1.5, 2.0), 0.75, front);
            }
            canvas.line([(-1.8, 4.0), (-5.2, 0.2)], 1.6, front);
        }
        _ => {
            canvas.oval((0.0, -0.8), 6.0, 4.2, front);
            canvas.convex(&[(-3.6, 1.5), (0.0, 2.5), (-4.4, 5.6)], front);
            [-2.6, 0.0, 2.6].into_iter().for_each(|x| canvas.disc((x, -0.8), 0.8, back));
        }
    }
}
