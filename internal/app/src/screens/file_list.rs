//! The lists of saves and of replays. Only the files near the cursor are read.

use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use tetris_core::Game;
use tetris_formats::replay::ReplayFile;
use tetris_formats::save::Save;
use tetris_formats::tetrio;
use tetris_formats::text::LARGE;

use super::commands::{Choice, Command, accept, back, cycle, delete, either, left_right, up_down};
use super::context::Context;
use super::screen::{Next, Question, Route, Screen};
use super::transfer::Download;
use crate::keys::{Key, PadButton};
use crate::platform::{FileInfo, Storage};
use crate::play::Play;
use crate::store::saves::Kind;
use crate::store::{files, replays};
use crate::summary::game_name;
use crate::text::{clock_time, date_and_time, player_name};
use crate::view::{Panel, Row, View};

const UNREADABLE: &str = "cannot be read";
/// How many files the panel has at a time.
const PAGE: usize = 20;
/// How many bytes of files are read between frames. A replay must be played to learn its figures.
const BUDGET: u64 = 400_000;
/// What opening a file costs, in the same bytes.
const LEAST_COST: u64 = 10_000;

struct Item {
    file: FileInfo,
    /// Its game, score, lines and time, once it has been read. One that cannot be read is listed
    /// too, and says why when it is opened.
    figures: Option<[String; 4]>,
    /// Whether the shorter list leaves it out: an unfinished game's replay, or a restarted game's save.
    is_abandoned: bool,
}

impl Item {
    fn read(&mut self, storage: &dyn Storage, is_save: bool) {
        let path = &self.file.path;
        let figures = |game: &Game, name| {
            [name, game.score().to_string(), game.lines().to_string(), clock_time(game.elapsed())]
        };
        let named = |game: &Game, versus| game_name(game) + if versus { " versus" } else { "" };
        let read = files::read_text(storage, path, LARGE, |text| -> Result<_> {
            if is_save {
                let play = Play::from(Save::parse(text)?);
                return Ok(figures(play.game(), named(play.game(), play.opponent().is_some())));
            } else if tetrio::is_file(text) {
                return Ok(["TETR.IO file", "-", "-", "-"].map(String::from));
            }
            let recording = ReplayFile::parse(text)?;
            let game = recording.verify()?;
            let mut name = named(&game, recording.rival.is_some());
            if let Some(source) = &recording.source {
                name = format!("TETR.IO, {}", player_name(&source.player));
            } else if !replays::is_finished(path, &recording, &game) {
                self.is_abandoned = true;
                name += ", unfinished";
            }
            Ok(figures(&game, name))
        });
        self.figures = Some(read.unwrap_or_else(|_| [UNREADABLE, "-", "-", "-"].map(String::from)));
    }

    fn row(&self, context: &Context) -> Row {
        let local = |time| date_and_time(context.store.platform.local_time(time));
        let date = self.file.modified.try_into().map_or(String::new(), local);
        let figures = self.figures.clone().unwrap_or_else(|| ["…", "", "", ""].map(String::from));
        Row::new([date].into_iter().chain(figures))
    }
}

pub(super) struct FileList {
    of_saves: bool,
    /// Newest first.
    items: Vec<Item>,
    shows_all: bool,
    /// The indices of the items that are listed. `cursor` and `top` are places in this.
    shown: Vec<usize>,
    cursor: usize,
    top: usize,
}

impl FileList {
    pub(super) fn saves(context: &Context) -> Result<Self> {
        Ok(Self::new(context, true, context.store.saves()?, |path| {
            Kind::of(path) == Kind::PutAside
        }))
    }

    pub(super) fn replays(context: &Context) -> Result<Self> {
        Ok(Self::new(context, false, context.store.replays()?, replays::is_named_unfinished))
    }

    fn new(
        context: &Context,
        of_saves: bool,
        files: Vec<FileInfo>,
        is_abandoned: fn(&Path) -> bool,
    ) -> Self {
        let item =
            |file: FileInfo| Item { is_abandoned: is_abandoned(&file.path), figures: None, file };
        let (shown, items) = ((0..files.len()).collect(), files.into_iter().map(item).collect());
        let mut list = Self { of_saves, items, shows_all: true, shown, cursor: 0, top: 0 };
        list.read_page(context, 0);
        list
    }

    fn page(&self) -> Range<usize> {
        self.top..self.shown.len().min(self.top + PAGE)
    }

    fn chosen(&self) -> Option<&Item> {
        self.shown.get(self.cursor).map(|&index| &self.items[index])
    }

    fn move_to(&mut self, place: usize) {
        self.cursor = place.min(self.shown.len().saturating_sub(1));
        let top = self.top.clamp((self.cursor + 1).saturating_sub(PAGE), self.cursor);
        self.top = top.min(self.shown.len().saturating_sub(PAGE));
    }

    fn first_unread(&self) -> Option<usize> {
        self.page().find(|&place| self.items[self.shown[place]].figures.is_none())
    }

    /// Reads the page's files while the budget lasts, and `least` of them whatever they cost.
    fn read_page(&mut self, context: &Context, least: usize) {
        let (mut spent, mut count) = (0_u64, 0);
        while let Some(place) = self.first_unread() {
            let item = &mut self.items[self.shown[place]];
            spent = spent.saturating_add(item.file.size.max(LEAST_COST));
            if spent > BUDGET && count >= least {
                return;
            }
            count += 1;
            item.read(context.store.storage(), self.of_saves);
            if item.is_abandoned && !self.shows_all {
                self.take_out(place);
            }
        }
    }

    fn take_out(&mut self, place: usize) {
        self.shown.remove(place);
        self.move_to(self.cursor - usize::from(place < self.cursor));
    }

    fn switch_filter(&mut self) {
        let chosen = self.shown.get(self.cursor).copied().unwrap_or(0);
        self.shows_all = !self.shows_all;
        let is_shown = |&index: &usize| self.shows_all || !self.items[index].is_abandoned;
        self.shown = (0..self.items.len()).filter(is_shown).collect();
        self.move_to(self.shown.partition_point(|&index| index < chosen));
    }

    /// The question about deleting the chosen file, of which there is one.
    fn question(&mut self, context: &mut Context) -> Question {
        let item = &mut self.items[self.shown[self.cursor]];
        if item.figures.is_none() {
            item.read(context.store.storage(), self.of_saves);
        }
        let ranked = match self.of_saves {
            true => None,
            false => context.report(context.store.score_of_replay(&item.file.path)).flatten(),
        };
        let row = item.row(context);
        let text = match ranked {
            Some((rank, _)) => format!("Its score, #{rank} for {}, is deleted too.", row[1]),
            None if row[1] == UNREADABLE => format!("{}, {UNREADABLE}", row[0]),
            None => format!("{}, {}: {} points in {}", row[0], row[1], row[2], row[4]),
        };
        let title = if self.of_saves { "Delete this save?" } else { "Delete this replay?" };
        Question::new(title, text, "Yes, delete", Command::Confirm)
    }

    fn delete(&mut self, context: &mut Context, path: &Path) {
        let deleted = if self.of_saves {
            context.report(context.store.delete(path)).is_some()
        } else {
            let path = path.to_owned();
            context.write(move |store, _| store.delete_replay(&path))
        };
        if deleted {
            self.items.remove(self.shown[self.cursor]);
            self.shown[self.cursor + 1..].iter_mut().for_each(|index| *index -= 1);
            self.take_out(self.cursor);
        }
    }

    /// Which list it is, the cursor's place, and how the save there came to be.
    fn subtitle(&self) -> String {
        let list = match (self.shows_all, self.of_saves) {
            (true, _) => "All",
            (false, true) => "Not restarted",
            (false, false) => "Finished",
        };
        let Some(item) = self.chosen() else { return format!("{list}, none") };
        let about = match Kind::of(&item.file.path) {
            _ if !self.of_saves => "",
            Kind::ByHand => ": saved by you",
            Kind::Automatic => ": saved automatically",
            Kind::PutAside => ": saved when you restarted",
        };
        format!("{list}, {} of {}{about}", self.cursor + 1, self.shown.len())
    }
}

impl Screen for FileList {
    fn choices(&self, context: &Context) -> Vec<Choice> {
        let open = accept(if self.of_saves { "Load" } else { "Watch" });
        let mut choices =
            vec![up_down("Choose"), open, back("Back"), context.quit_choice(), delete()];
        choices.extend((!self.of_saves).then(|| context.review_choice("Review", PadButton::Y)));
        choices.push(left_right("Filter"));
        if self.shown.len() > PAGE {
            choices.push(either("Page", Command::Step, &[[Key::PageUp, Key::PageDown]]));
            choices.push(either("Ends", Command::Jump, &[[Key::Home, Key::End]]));
        }
        choices
    }

    fn command(&mut self, context: &mut Context, command: Command) -> Next {
        match (command, self.chosen().map(|item| item.file.path.clone())) {
            (Command::Back, _) => return Next::Close,
            (Command::Move(by), _) => self.move_to(cycle(self.cursor, by, self.shown.len())),
            (Command::Step(by), _) => {
                self.move_to(self.cursor.saturating_add_signed(by * PAGE as isize))
            }
            (Command::Jump(by), _) => self.move_to(if by < 0 { 0 } else { usize::MAX }),
            (Command::Change(_), _) => self.switch_filter(),
            (Command::Accept, Some(path)) if self.of_saves => {
                return Next::Replace(Route::SavedGame(path));
            }
            (Command::Accept, Some(path)) => return Next::Open(Route::ReplayFile(path)),
            (Command::Review, Some(path)) => return Next::Review(Route::ReplayFile(path)),
            (Command::Delete, Some(_)) => return Next::Ask(self.question(context)),
            (Command::Confirm, Some(path)) => self.delete(context, &path),
            _ => {}
        }
        self.read_page(context, 0);
        Next::Stay
    }

    fn select(&mut self, row: usize) -> bool {
        let place = row.checked_sub(1).and_then(|row| self.page().nth(row));
        place.map(|place| self.cursor = place).is_some()
    }

    fn has_rows_beyond(&self, by: isize) -> bool {
        if by < 0 { self.top > 0 } else { self.page().end < self.shown.len() }
    }

    fn is_running(&self) -> bool {
        self.first_unread().is_some()
    }

    fn advance(&mut self, context: &mut Context, _elapsed: Duration) {
        self.read_page(context, 1);
    }

    fn download(&self, _context: &Context) -> Option<Download<'_>> {
        self.chosen().map(|item| Download::Stored(item.file.path.clone()))
    }

    fn view(&self, context: &Context) -> View {
        let title = if self.of_saves { "Saved games" } else { "Replays" };
        if self.items.is_empty() {
            return View::of_panel(Panel::new(title, "There are none yet."));
        }
        let panel = Panel { subtitle_is_stepper: true, ..Panel::new(title, self.subtitle()) };
        let header = Row::new(["Date", "Game", "Score", "Lines", "Time"]);
        let rows = self.shown[self.page()].iter().map(|&index| self.items[index].row(context));
        View::of_panel(panel.with_table(header, rows, self.cursor - self.top))
    }
}
