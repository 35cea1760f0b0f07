//! The list that a Controls screen shows.

use super::draft::Draft;
use crate::{ActionId, ContextId};
use alloc::{collections::BTreeMap, string::String, vec::Vec};

/// One action in a Controls screen.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// The action.
    pub action: ActionId,
    /// Its context. Rows of one context are together.
    pub context: ContextId,
    /// Its group. Within a context, rows of one group are together.
    pub group: Option<String>,
    /// Its name for players.
    pub title: String,
}

/// The rows of a draft in which every word of `search` is found.
pub(super) fn rows(draft: &Draft, search: &str) -> Vec<Row> {
    let map = &draft.map;
    let mut first_of_group = BTreeMap::new();
    let mut rows = Vec::new();
    for (id, action) in map.actions() {
        let only_combo = action.combo.is_some() && draft.base[id].bindings.is_empty();
        if action.hidden || only_combo || draft.target(id).is_none() {
            continue;
        }
        let (context, group, title) = (map.context_of(id), action.group.clone(), action.title());
        // Actions of no group come first, where no group's heading can seem to cover them.
        let order =
            action.group.as_ref().map(|g| *first_of_group.entry((context, g)).or_insert(id));
        let row = Row { action: id, context, group, title };
        if finds(draft, &row, search, &|english| english.into()) {
            rows.push((order, row));
        }
    }
    rows.sort_by_key(|(order, row)| (row.context, *order));
    rows.into_iter().map(|(_, row)| row).collect()
}

/// Whether every word of `search` is in what a row shows, once that is translated.
pub(super) fn finds(
    draft: &Draft,
    row: &Row,
    search: &str,
    translate: &dyn Fn(&str) -> String,
) -> bool {
    let Some(action) = draft.map.get(row.action) else { return false };
    if search.trim().is_empty() {
        return true;
    }
    let heading = draft.map[draft.map.context_of(row.action)].title();
    let titles = [&row.title, &heading].into_iter().chain(&row.group).map(|it| translate(it));
    let controls = action.bindings.iter().map(|it| draft.layout.prompt(it).translated(translate));
    let text = Vec::from_iter(titles.chain(controls)).join(" ").to_lowercase();
    search.to_lowercase().split_whitespace().all(|word| text.contains(word))
}
