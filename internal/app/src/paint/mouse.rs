//! Turns a mouse's movements and buttons into the app's pointer.

use super::{Point, Targets};
use crate::view::Pointer;

/// A press this many milliseconds after the window gains focus is the one that gave it focus.
const FOCUS_TIME: u32 = 200;
/// A resting mouse must move this many points to take the selection from the keys.
const NUDGE: i32 = 4;
/// The most rows that one turn of the wheel moves.
const MOST_ROWS: u32 = 8;
/// How many places are tried between two reports of a drag, so that a quick one skips no cell.
const DRAG_STEPS: i64 = 64;

/// Places are in the window's points, and times in milliseconds on any clock, which may wrap.
#[derive(Clone, Copy)]
pub enum MouseEvent {
    Moved(Point),
    LeftDown(Point, u32),
    LeftUp(Point),
    RightDown(Point, u32),
    RightUp,
    /// Rows down.
    Wheel(i32),
    FocusGained(u32),
    FocusLost,
    /// The mouse left the window, or the window moved or changed size under it.
    Gone,
}

#[derive(Clone, Copy, Default)]
enum Focus {
    #[default]
    Held,
    Lost,
    GainedAt(u32),
}

#[derive(Default)]
pub struct Mouse {
    targets: Targets,
    /// In points, as the events are. A high-DPI window has more pixels than points.
    window_size: (u32, u32),
    /// Where it is, or where it came to rest.
    place: Option<Point>,
    /// Whether it has been used since the latest key.
    is_awake: bool,
    /// What the left button went down on. A click is a release on the same thing.
    pressed: Option<Pointer>,
    /// The cell that a button is being dragged over.
    dragged: Option<(i32, i32)>,
    focus: Focus,
}

impl Mouse {
    pub fn set_targets(&mut self, targets: Targets, window_size: (u32, u32)) {
        (self.targets, self.window_size) = (targets, window_size);
    }

    /// A key was struck, so the mouse rests, and the frame on show may be out of date.
    pub fn rest(&mut self) {
        (self.is_awake, self.pressed, self.dragged) = (false, None, None);
        self.targets.places.clear();
    }

    /// The pixel that it points at, unless it rests.
    pub fn pixel(&self) -> Option<Point> {
        let place = self.place.filter(|_| self.is_awake)?;
        let scaled = |at: i32, pixels: i32, points: u32| {
            (i64::from(at) * i64::from(pixels) / i64::from(points.max(1))) as i32
        };
        let (pixels, points) = (self.targets.size, self.window_size);
        Some((scaled(place.0, pixels.0, points.0), scaled(place.1, pixels.1, points.1)))
    }

    /// What a click would mean now.
    pub fn target(&self) -> Option<Pointer> {
        self.targets.at(self.pixel()?)
    }

    /// Whether a button went down on a cell of the editor, and is still down.
    pub fn is_dragging(&self) -> bool {
        self.dragged.is_some()
    }

    pub fn handle(&mut self, event: MouseEvent) -> Vec<Pointer> {
        let mut pointers = Vec::new();
        match event {
            MouseEvent::Moved(place) if self.is_dragging() => return self.drag_to(place),
            MouseEvent::Moved(place) => return Vec::from_iter(self.move_to(place)),
            _ => self.dragged = None,
        }
        match event {
            MouseEvent::Moved(_) | MouseEvent::RightUp => {}
            MouseEvent::LeftDown(place, time) | MouseEvent::RightDown(place, time) => {
                (self.place, self.is_awake, self.pressed) = (Some(place), true, None);
                let is_left = matches!(event, MouseEvent::LeftDown(..));
                match (self.is_focusing(time), self.target()) {
                    (true, _) => {}
                    (false, Some(Pointer::Cell(x, y))) => {
                        self.dragged = Some((x, y));
                        return vec![if is_left {
                            Pointer::Cell(x, y)
                        } else {
                            Pointer::Erase(x, y)
                        }];
                    }
                    (false, target) if is_left => self.pressed = target,
                    (false, _) => pointers.push(Pointer::Back),
                }
            }
            MouseEvent::LeftUp(place) => {
                self.place = Some(place);
                pointers.extend(match (self.pressed.take(), self.target()) {
                    (Some(Pointer::Seek(_)), seek @ Some(Pointer::Seek(_))) => seek,
                    (pressed, released) => pressed.filter(|_| pressed == released),
                });
            }
            MouseEvent::Wheel(rows) => {
                // The hand that turns the wheel also shakes the mouse.
                self.is_awake = false;
                let count = rows.unsigned_abs().min(MOST_ROWS) as usize;
                pointers.resize(count, Pointer::Wheel(rows.signum() as isize));
            }
            MouseEvent::FocusGained(time) => self.focus = Focus::GainedAt(time),
            MouseEvent::FocusLost => (self.focus, self.pressed) = (Focus::Lost, None),
            MouseEvent::Gone => (self.place, self.is_awake) = (None, false),
        }
        // A command may change the screen, so nothing can be clicked until the next frame.
        if !pointers.is_empty() {
            self.targets.places.clear();
        }
        pointers
    }

    fn drag_to(&mut self, to: Point) -> Vec<Pointer> {
        let (from, mut pointers) = (self.place.unwrap_or(to), Vec::new());
        for step in 1..=DRAG_STEPS {
            let between = |from: i32, to: i32| {
                (i64::from(from) + (i64::from(to) - i64::from(from)) * step / DRAG_STEPS) as i32
            };
            self.place = Some((between(from.0, to.0), between(from.1, to.1)));
            if let Some(Pointer::Cell(x, y)) = self.target()
                && self.dragged.replace((x, y)) != Some((x, y))
            {
                pointers.push(Pointer::Drag(x, y));
            }
        }
        pointers
    }

    /// The first report is no movement: a window that opens under a still mouse gets one.
    fn move_to(&mut self, place: Point) -> Option<Pointer> {
        let (x, y) = *self.place.get_or_insert(place);
        if (place.0 - x).abs().max((place.1 - y).abs()) < if self.is_awake { 1 } else { NUDGE } {
            return None;
        }
        (self.place, self.is_awake) = (Some(place), true);
        match self.target()? {
            Pointer::Row(row) | Pointer::Less(row) => Some(Pointer::Over(row)),
            _ => None,
        }
    }

    /// Whether a press at this time only brings the window forward.
    fn is_focusing(&mut self, timestamp: u32) -> bool {
        match std::mem::take(&mut self.focus) {
            Focus::Held => false,
            Focus::Lost => true,
            Focus::GainedAt(time) => timestamp.wrapping_sub(time) < FOCUS_TIME,
        }
    }
}
