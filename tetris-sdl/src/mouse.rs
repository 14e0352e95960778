//! SDL's mouse events as the app's pointer.

use sdl2::event::{Event, WindowEvent};
use sdl2::mouse::MouseButton;
use sdl2::rect::Point;
use tetris_app::view::Pointer;

use crate::targets::Targets;

/// A press this many milliseconds after the window gains focus is the one that gave it focus.
const FOCUS_TIME: u32 = 200;
/// A resting mouse must move this many points to take the selection from the keys.
const NUDGE: i32 = 4;
/// The most rows that one turn of the wheel moves.
const MOST_ROWS: i32 = 8;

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
    focus: Focus,
}

impl Mouse {
    pub fn set_targets(&mut self, targets: Targets, window_size: (u32, u32)) {
        (self.targets, self.window_size) = (targets, window_size);
    }

    /// A key was struck, so the mouse rests, and the frame on show may be out of date.
    pub fn rest(&mut self) {
        (self.is_awake, self.pressed) = (false, None);
        self.targets.clear();
    }

    /// The pixel that it points at, unless it rests.
    pub fn pixel(&self) -> Option<Point> {
        let place = self.place.filter(|_| self.is_awake)?;
        let scaled = |at: i32, pixels: u32, points: u32| {
            (i64::from(at) * i64::from(pixels) / i64::from(points.max(1))) as i32
        };
        let (pixels, points) = (self.targets.size(), self.window_size);
        Some(Point::new(scaled(place.x, pixels.0, points.0), scaled(place.y, pixels.1, points.1)))
    }

    /// What a click would mean now.
    pub fn target(&self) -> Option<Pointer> {
        self.targets.at(self.pixel()?)
    }

    pub fn handle(&mut self, event: &Event) -> Vec<Pointer> {
        let pointers = match *event {
            Event::MouseMotion { x, y, .. } => return Vec::from_iter(self.move_to((x, y).into())),
            Event::MouseButtonDown { timestamp, mouse_btn, x, y, .. } => {
                (self.place, self.is_awake, self.pressed) = (Some((x, y).into()), true, None);
                match (self.is_focusing(timestamp), mouse_btn) {
                    (false, MouseButton::Left) => self.pressed = self.target(),
                    (false, MouseButton::Right) => return self.outdated_by(vec![Pointer::Back]),
                    _ => {}
                }
                Vec::new()
            }
            Event::MouseButtonUp { mouse_btn: MouseButton::Left, x, y, .. } => {
                self.place = Some((x, y).into());
                Vec::from_iter(self.pressed.take().filter(|&click| Some(click) == self.target()))
            }
            Event::MouseWheel { y, .. } => {
                // The hand that turns the wheel also shakes the mouse.
                self.is_awake = false;
                let rows = y.clamp(-MOST_ROWS, MOST_ROWS);
                vec![Pointer::Wheel(-rows.signum() as isize); rows.unsigned_abs() as usize]
            }
            Event::Window { timestamp, win_event, .. } => {
                match win_event {
                    WindowEvent::FocusGained => self.focus = Focus::GainedAt(timestamp),
                    WindowEvent::FocusLost => (self.focus, self.pressed) = (Focus::Lost, None),
                    // A window that changes under a still mouse reports a new place for it.
                    WindowEvent::Leave | WindowEvent::Moved(..) | WindowEvent::SizeChanged(..) => {
                        (self.place, self.is_awake) = (None, false)
                    }
                    _ => {}
                }
                Vec::new()
            }
            _ => Vec::new(),
        };
        self.outdated_by(pointers)
    }

    /// A command may change the screen, so nothing can be clicked until the next frame.
    fn outdated_by(&mut self, pointers: Vec<Pointer>) -> Vec<Pointer> {
        if !pointers.is_empty() {
            self.targets.clear();
        }
        pointers
    }

    /// The first report is no movement: a window that opens under a still mouse gets one.
    fn move_to(&mut self, place: Point) -> Option<Pointer> {
        let moved = place - *self.place.get_or_insert(place);
        if moved.x.abs().max(moved.y.abs()) < if self.is_awake { 1 } else { NUDGE } {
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
