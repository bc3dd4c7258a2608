//! Lets the operator remove entries from the score tables.

use crate::lang::Phrase;
use crate::profile::{Period, ScoreEdit};
use crate::screens::confirm::{Answer, Confirm};
use crate::screens::scores::Scores;
use crate::screens::{Context, Menu, Next};
use crate::ui::{Item, Row, Ui, list};

/// Nobody pages further than this through an event. The command reaches the rest.
const MOST_ROWS: usize = 200;

/// The list of tables, or the entries of one.
pub enum EditScores {
    /// With today's period, if the date is known.
    Tables(Option<Period>),
    Table(Scores),
}

/// A row of either list.
#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum EditItem {
    #[strum(to_string = "{0}")]
    Table(Scores),
    /// The rank counts from 1.
    #[strum(to_string = "entry-{rank}")]
    Entry {
        table: Scores,
        rank: usize,
    },
    Reset(Scores),
    Restore,
}

impl Item for EditItem {}

impl Menu for EditScores {
    type Item = EditItem;
    const NAME: &str = "edit-scores";

    fn draw(&self, ui: &mut Ui, cx: &Context) {
        match *self {
            EditScores::Tables(today) => {
                let tables = Scores::all(today, cx);
                let row = |&table: &Scores| Row {
                    value: Some(table.entries(cx).len().to_string()),
                    ..Row::link(EditItem::Table(table), table.title(ui))
                };
                let filled = tables.iter().filter(|it| it.has_entries(cx));
                let mut rows: Vec<_> = filled.map(row).collect();
                if cx.profile.can_restore_scores() {
                    let label = ui.translate(Phrase("edit-scores-restore"));
                    rows.push(Row::link(EditItem::Restore, label));
                }
                list(ui, ui.translate(Phrase("edit-scores-title")), rows);
            }
            EditScores::Table(table) => {
                let mut rows = Vec::new();
                for (rank, score) in (1..=MOST_ROWS).zip(table.entries(cx)) {
                    let (initials, value) = table.describe(score, cx);
                    let (item, value) = (EditItem::Entry { table, rank }, Some(value));
                    let link = Row::link(item, format!("{rank}  {initials}"));
                    rows.push(Row { value, ..link });
                }
                if table.period != Period::Event {
                    let label = ui.translate(Phrase("edit-scores-reset"));
                    rows.push(Row::link(EditItem::Reset(table), label));
                }
                list(ui, &table.title(ui), rows);
            }
        }
    }

    fn choose(&mut self, item: EditItem, _: i32, cx: &Context) -> Next {
        match item {
            EditItem::Table(table) => Next::open(EditScores::Table(table)),
            EditItem::Restore => Next::EditScores(ScoreEdit::Restore)
                .then(Next::Toast(Phrase("edit-scores-restored")))
                .then(Next::Focus(0)),
            EditItem::Entry { table, rank } => Next::open(confirm_removal(table, rank - 1, cx)),
            EditItem::Reset(table) => Next::open(confirm_reset(table, cx)),
        }
    }
}

fn confirm_removal(table: Scores, index: usize, cx: &Context) -> Confirm {
    let entry = &table.entries(cx)[index];
    let (initials, value) = table.describe(entry, cx);
    let edit = ScoreEdit::Remove(table.def, table.mode, entry.clone());
    Confirm {
        title: Phrase("edit-scores-remove-title"),
        text: format!("{initials}  {value}"),
        button: (Answer::Remove, Phrase("edit-scores-remove")),
        then: Next::EditScores(edit).then(Next::Back),
    }
}

fn confirm_reset(table: Scores, cx: &Context) -> Confirm {
    let edit = ScoreEdit::Reset(vec![(table.def, table.mode)], table.period);
    let text = match table.period {
        Period::AllTime | Period::Event => Phrase("edit-scores-reset-text"),
        Period::Day(_) => Phrase("edit-scores-reset-today"),
    };
    Confirm {
        title: Phrase("edit-scores-reset"),
        text: cx.translate(text).into(),
        button: (Answer::Reset, Phrase("edit-scores-remove")),
        then: Next::EditScores(edit)
            .then(Next::Back)
            .then(Next::Back)
            .then(Next::Focus(0)),
    }
}
