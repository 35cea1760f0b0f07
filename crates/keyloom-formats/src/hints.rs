//! What an action's name tells the fitter: which directions belong together, and common roles.

use keyloom::{ActionId, ContextId, Kind, Map, Result};
use std::collections::HashMap;

/// Words for directions, with their role and the role of the opposite one.
const DIRECTIONS: [(&[&str], &str, &str); 4] = [
    (&["up", "forward", "forwards"], "up", "down"),
    (&["down", "back", "backward", "backwards"], "down", "up"),
    (&["left"], "left", "right"),
    (&["right"], "right", "left"),
];

/// Roles, with the kinds and whole names that have them. Godot's `ui_` does not count.
const ROLES: [(&str, bool, &[&str]); 9] = [
    ("move", false, &["move", "movement", "navigate"]),
    ("look", false, &["look"]),
    ("confirm", true, &["accept", "submit", "confirm"]),
    ("cancel", true, &["cancel"]),
    ("jump", true, &["jump"]),
    ("fire", true, &["fire", "shoot", "attack"]),
    ("use", true, &["use", "interact"]),
    ("sprint", true, &["sprint", "run"]),
    ("pause", true, &["pause", "toggle pause", "menu", "open menu"]),
];

/// The lower-case words of `moveLeft`, `MOVE_LEFT` or `move-left`.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (at, letter) in name.char_indices() {
        if letter.is_ascii_uppercase() && name[..at].ends_with(|c: char| c.is_ascii_lowercase()) {
            spaced.push('_');
        }
        spaced.push(letter.to_ascii_lowercase());
    }
    spaced.split(['_', '-']).filter(|word| !word.is_empty()).map(String::from).collect()
}

/// The rest of a name whose last direction word is taken out, that word's role and its opposite.
fn direction(words: &[String]) -> Option<(String, &'static str, &'static str)> {
    words.iter().enumerate().rev().find_map(|(at, word)| {
        let &(_, role, opposite) = DIRECTIONS.iter().find(|d| d.0.contains(&word.as_str()))?;
        Some(([&words[..at], &words[at + 1..]].concat().join("_"), role, opposite))
    })
}

pub(crate) fn add(map: &mut Map) -> Result<()> {
    let mut directions: HashMap<(ContextId, String, &str), (ActionId, &str)> = HashMap::new();
    let mut hints = Vec::new();
    for (id, action) in map.actions() {
        let (words, button) = (words(&action.name), action.kind == Kind::Button);
        let name = words.join(" ");
        let name = name.trim_start_matches("ui ");
        if let Some((role, ..)) = ROLES.iter().find(|r| r.1 == button && r.2.contains(&name)) {
            hints.push((id, Some(*role), None));
        } else if let Some((group, role, opposite)) = direction(&words).filter(|_| button) {
            directions.entry((map.context_of(id), group, role)).or_insert((id, opposite));
        }
    }
    for ((context, group, role), &(id, opposite)) in &directions {
        if directions.contains_key(&(*context, group.clone(), opposite)) {
            // `left_tool` and `page_up` have a partner, but are no way to walk.
            let walks = matches!(group.as_str(), "" | "ui" | "move" | "walk");
            let group = if group.is_empty() { "move" } else { group };
            hints.push((id, walks.then_some(*role), Some(group.to_owned())));
        }
    }
    hints.into_iter().try_for_each(|(id, role, group)| {
        map.edit(id, |action| {
            action.role = role.map(String::from);
            action.group = group;
            action.system |= role == Some("pause");
            Ok(())
        })
    })
}
