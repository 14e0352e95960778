//! Gamepads, as they come and go.

use anyhow::{Context, Result};
use sdl2::GameControllerSubsystem;
use sdl2::controller::{Axis, Button, GameController};
use sdl2::event::Event;
use tetris_app::App;
use tetris_app::keys::{Key, PadButton, Stroke};

/// How far a stick must move to press, and how far back it must come to release. The gap keeps a
/// stick that rests near the limit from pressing again and again.
const STICK_PRESS: u16 = 20_000;
const STICK_RELEASE: u16 = 12_000;

/// A button that came up, and one that went down.
type Change = (Option<PadButton>, Option<PadButton>);

struct Pad {
    controller: GameController,
    /// The button that the left stick stands for, across and down.
    stick: [Option<PadButton>; 2],
}

/// Each pad takes the first free slot, so one that is plugged in again goes back to its player.
pub struct Pads {
    subsystem: GameControllerSubsystem,
    slots: Vec<Option<Pad>>,
}

impl Pads {
    /// SDL announces the pads that are already there as it does new ones.
    pub fn new(subsystem: GameControllerSubsystem) -> Self {
        Self { subsystem, slots: Vec::new() }
    }

    /// Returns whether the event meant anything to the app.
    pub(crate) fn handle(&mut self, event: &Event, app: &mut App) -> bool {
        let (id, (up, down)) = match *event {
            Event::ControllerDeviceAdded { which, .. } => {
                return app.report(self.add(which)).is_none();
            }
            Event::ControllerDeviceRemoved { which, .. } => {
                let pad = self.slot(which).and_then(|slot| self.slots[slot].take());
                return pad.map(|_| app.lose_keys()).is_some();
            }
            Event::ControllerButtonDown { which, button, .. } => {
                (which, (None, pad_button(button)))
            }
            Event::ControllerButtonUp { which, button, .. } => (which, (pad_button(button), None)),
            Event::ControllerAxisMotion { which, axis, value, .. } => {
                (which, self.tilt(which, axis, value).unwrap_or((None, None)))
            }
            _ => return false,
        };
        let Some(slot) = self.slot(id) else { return false };
        up.into_iter().for_each(|button| app.key(Key::Pad(slot as u8, button), Stroke::Up));
        down.into_iter().for_each(|button| app.key(Key::Pad(slot as u8, button), Stroke::Down));
        up.or(down).is_some()
    }

    fn add(&mut self, device: u32) -> Result<()> {
        let controller = self.subsystem.open(device).context("cannot open a gamepad")?;
        if self.slot(controller.instance_id()).is_none() {
            let pad = Some(Pad { controller, stick: [None; 2] });
            match self.slots.iter_mut().find(|slot| slot.is_none()) {
                Some(slot) => *slot = pad,
                None => self.slots.push(pad),
            }
        }
        Ok(())
    }

    fn slot(&self, id: u32) -> Option<usize> {
        self.slots
            .iter()
            .position(|pad| pad.as_ref().is_some_and(|pad| pad.controller.instance_id() == id))
    }

    /// The stick's button before and after, if it changes. Up is left out: it would hard drop by accident.
    fn tilt(&mut self, id: u32, axis: Axis, value: i16) -> Option<Change> {
        let (index, button) = match axis {
            Axis::LeftX => (0, Some(if value < 0 { PadButton::Left } else { PadButton::Right })),
            Axis::LeftY => (1, (value > 0).then_some(PadButton::Down)),
            _ => return None,
        };
        let slot = self.slot(id)?;
        let held = &mut self.slots[slot].as_mut()?.stick[index];
        let after = button.filter(|_| {
            value.unsigned_abs() > if *held == button { STICK_RELEASE } else { STICK_PRESS }
        });
        let before = std::mem::replace(held, after);
        (before != after).then_some((before, after))
    }
}

fn pad_button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::A => PadButton::A,
        Button::B => PadButton::B,
        Button::X => PadButton::X,
        Button::Y => PadButton::Y,
        Button::LeftShoulder => PadButton::LeftShoulder,
        Button::RightShoulder => PadButton::RightShoulder,
        Button::Back => PadButton::Back,
        Button::Start => PadButton::Start,
        _ => return None,
    })
}
