//! Turns what gamepads report into the presses and releases that were meant.

use std::time::Duration;

use crate::keys::{Key, PadButton, Stroke};

/// A contact chatters as it closes or opens. A change counts at once, and the next waits this long.
const BOUNCE: Duration = Duration::from_millis(15);
/// How long a thumb takes to settle. See [`Care::Guarded`].
const SETTLE: Duration = Duration::from_millis(45);
/// How far a brush may come ahead of the direction that was meant. See [`Care::HardDrop`].
const LEAD: Duration = Duration::from_millis(30);
/// The part of the dead zone that a stick or trigger must come back within to be released. The gap
/// keeps one that rests near the limit from pressing again and again.
const RELEASE: f32 = 0.7;
/// A stick's lean counts only if it is this part of the lean across it, or about 30° off that axis.
const DIAGONAL: f32 = 0.6;

const REPEAT_DELAY: Duration = Duration::from_millis(350);
const REPEAT_INTERVAL: Duration = Duration::from_millis(80);
/// The most that one step of time counts towards a repeat, so that a stall makes no hold of a tap.
const LONGEST_STEP: Duration = Duration::from_millis(100);

/// What a gamepad reports, with nothing filtered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    Connected,
    Disconnected,
    Down(PadButton),
    Up(PadButton),
    /// The left stick, from -1 at the left to 1 at the right.
    StickX(f32),
    /// From -1 at the top to 1 at the bottom.
    StickY(f32),
    /// A button that has travel, from 0 at rest to 1.
    Trigger(PadButton, f32),
}

/// How much a press by accident would cost.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Care {
    Plain,
    /// While a direction across it is down it was brushed, and it counts only once it has been down
    /// alone for [`SETTLE`].
    Guarded,
    /// As guarded, and a press within [`SETTLE`] of its release does not count at all. On a direction, a
    /// press waits for [`LEAD`] or for any other button, and was a brush if one across it comes first.
    HardDrop,
}

struct Button {
    name: PadButton,
    /// As the pad reports it.
    is_down: bool,
    /// As the screens were last told.
    is_pressed: bool,
    /// When they were told.
    changed_at: Option<Duration>,
    /// Until it comes up, it is no press.
    is_ignored: bool,
    /// The latest time at which it was brushed, in this press.
    brushed_at: Option<Duration>,
    /// When a hard drop that is waiting was pressed.
    waiting_since: Option<Duration>,
}

#[derive(Default)]
struct Pad {
    slot: u8,
    stick: (f32, f32),
    /// Those that have been used.
    buttons: Vec<Button>,
}

#[derive(Default)]
pub(crate) struct Pads {
    connected: Vec<Pad>,
    now: Duration,
    /// The button that repeats in a menu, and how long until it next does.
    repeat: Option<(Key, Duration)>,
}

impl Pads {
    pub(crate) fn is_empty(&self) -> bool {
        self.connected.is_empty()
    }

    /// `dead_zone` is in percent. [`Pads::strokes`] then says what the event meant.
    pub(crate) fn note(&mut self, slot: u8, event: PadEvent, dead_zone: u16) {
        if event == PadEvent::Connected && self.connected.iter().all(|pad| pad.slot != slot) {
            self.connected.push(Pad { slot, ..Pad::default() });
        }
        let Some(pad) = self.connected.iter_mut().find(|pad| pad.slot == slot) else { return };
        let dead_zone = f32::from(dead_zone) / 100.0;
        match event {
            PadEvent::Connected => {}
            PadEvent::Disconnected => self.connected.retain(|pad| pad.slot != slot),
            PadEvent::Down(name) => pad.button(name).is_down = true,
            PadEvent::Up(name) => pad.button(name).is_down = false,
            PadEvent::StickX(x) => pad.tilt((x, pad.stick.1), dead_zone),
            PadEvent::StickY(y) => pad.tilt((pad.stick.0, y), dead_zone),
            PadEvent::Trigger(name, travel) => pad.button(name).push(travel, dead_zone),
        }
    }

    /// The presses and releases that are now due.
    pub(crate) fn strokes(&mut self, care: impl Fn(Key) -> Care) -> Vec<(Key, Stroke)> {
        let mut strokes = Vec::new();
        for pad in &mut self.connected {
            let fresh = pad.buttons.iter().filter(|button| button.is_down && !button.is_pressed);
            let fresh = Vec::from_iter(fresh.map(|button| button.name));
            for index in 0..pad.buttons.len() {
                let name = pad.buttons[index].name;
                let key = Key::Pad(pad.slot, name);
                let (care, is_followed) = (care(key), fresh.iter().any(|&other| other != name));
                let is_crossed = pad.buttons.iter().any(|other| {
                    let counts = other.is_pressed || care == Care::HardDrop;
                    other.is_down && counts && across(name).contains(&other.name)
                });
                let stroke = pad.buttons[index].stroke(self.now, care, is_crossed, is_followed);
                strokes.extend(stroke.map(|stroke| (key, stroke)));
            }
        }
        // A hard drop that waited was pressed before the button that ended its wait.
        strokes.sort_by_key(|&(key, stroke)| (stroke == Stroke::Down, care(key) != Care::HardDrop));
        strokes
    }

    /// Makes this the one button that repeats, or none.
    pub(crate) fn set_repeating(&mut self, key: Option<Key>) {
        self.repeat = key.map(|key| (key, REPEAT_DELAY));
    }

    /// Lets real time pass. Returns a button that is due to repeat, if it is still down.
    pub(crate) fn advance(&mut self, elapsed: Duration) -> Option<Key> {
        self.now = self.now.saturating_add(elapsed);
        let (key, left) = self.repeat.as_mut()?;
        *left = left.saturating_sub(elapsed.min(LONGEST_STEP));
        left.is_zero().then(|| {
            *left = REPEAT_INTERVAL;
            *key
        })
    }
}

impl Pad {
    fn button(&mut self, name: PadButton) -> &mut Button {
        let index = self.buttons.iter().position(|button| button.name == name);
        let index = index.unwrap_or_else(|| {
            self.buttons.push(Button::new(name));
            self.buttons.len() - 1
        });
        &mut self.buttons[index]
    }

    fn tilt(&mut self, (x, y): (f32, f32), dead_zone: f32) {
        use PadButton::{StickDown, StickLeft, StickRight, StickUp};
        self.stick = (x, y);
        for (name, along, across) in
            [(StickLeft, -x, y), (StickRight, x, y), (StickUp, -y, x), (StickDown, y, x)]
        {
            self.button(name).push(along, dead_zone.max(DIAGONAL * across.abs()));
        }
    }
}

impl Button {
    fn new(name: PadButton) -> Self {
        let (is_down, is_pressed, is_ignored) = (false, false, false);
        let (changed_at, brushed_at, waiting_since) = (None, None, None);
        Self { name, is_down, is_pressed, changed_at, is_ignored, brushed_at, waiting_since }
    }

    fn push(&mut self, travel: f32, limit: f32) {
        self.is_down = travel > if self.is_down { RELEASE * limit } else { limit };
    }

    /// It `is_followed` if another button has just gone down.
    fn stroke(
        &mut self,
        now: Duration,
        care: Care,
        is_crossed: bool,
        is_followed: bool,
    ) -> Option<Stroke> {
        let within = |length, time: Option<Duration>| time.is_some_and(|time| now - time < length);
        if is_crossed || care != Care::HardDrop {
            self.waiting_since = None;
        }
        if self.waiting_since.is_some() {
            let waits = within(LEAD, self.waiting_since) && !is_followed;
            return (!waits).then(|| self.tell(true, now));
        }
        if !self.is_down {
            (self.is_ignored, self.brushed_at) = (false, None);
        } else if !self.is_pressed {
            self.is_ignored |= care == Care::HardDrop && within(SETTLE, self.changed_at);
            if is_crossed && care != Care::Plain {
                self.brushed_at = Some(now);
            }
            if self.is_ignored || within(SETTLE, self.brushed_at) {
                return None;
            }
            if care == Care::HardDrop && self.brushed_at.is_none() && !across(self.name).is_empty()
            {
                self.waiting_since = Some(now);
                return None;
            }
        }
        if self.is_down == self.is_pressed || within(BOUNCE, self.changed_at) {
            return None;
        }
        Some(self.tell(self.is_down, now))
    }

    fn tell(&mut self, is_pressed: bool, now: Duration) -> Stroke {
        (self.is_pressed, self.changed_at, self.waiting_since) = (is_pressed, Some(now), None);
        if is_pressed { Stroke::Down } else { Stroke::Up }
    }
}

/// The directions at right angles to this one, under the same thumb.
fn across(button: PadButton) -> &'static [PadButton] {
    use PadButton::*;
    match button {
        Left | Right => &[Up, Down],
        Up | Down => &[Left, Right],
        StickLeft | StickRight => &[StickUp, StickDown],
        StickUp | StickDown => &[StickLeft, StickRight],
        _ => &[],
    }
}
