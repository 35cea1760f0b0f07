//! The list that a Controls screen shows.

use super::draft::Draft;
use crate::{ActionId, ContextId};
use alloc::{collections::BTreeMap, format, string::String, vec::Vec};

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
    let (map, search) = (&draft.map, search.to_lowercase());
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
        if !search.trim().is_empty() {
            let heading = map[context].title();
            let mut text = format!("{title} {heading} {}", group.as_deref().unwrap_or_default());
            for binding in &action.bindings {
                text = text + " " + &draft.layout.prompt(binding).text;
            }
            let text = text.to_lowercase();
            if !search.split_whitespace().all(|word| text.contains(word)) {
                continue;
            }
        }
        rows.push((order, Row { action: id, context, group, title }));
    }
    rows.sort_by_key(|(order, row)| (row.context, *order));
    rows.into_iter().map(|(_, row)| row).collect()
}
