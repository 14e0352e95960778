//! Gamepads, as they come and go.

use std::io::{self, Write};

use sdl2::GameControllerSubsystem;
use sdl2::controller::{Axis, Button, GameController};
use sdl2::event::Event;
use tetris_app::keys::{Key, PadButton, Stroke};

/// How far a stick must move to press, and how far back it must come to release. The gap keeps a
/// stick that rests near the limit from pressing again and again.
const STICK_PRESS: u16 = 20_000;
const STICK_RELEASE: u16 = 12_000;

pub(crate) enum PadInput {
    Key(Key, Stroke),
    Lost,
}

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

    pub(crate) fn handle(&mut self, event: &Event) -> Vec<PadInput> {
        match *event {
            Event::ControllerDeviceAdded { which, .. } => self.add(which),
            Event::ControllerDeviceRemoved { which, .. } => {
                return self
                    .slot(which)
                    .and_then(|slot| self.slots[slot].take())
                    .map(|_| PadInput::Lost)
                    .into_iter()
                    .collect();
            }
            Event::ControllerButtonDown { which, button, .. } => {
                return self.strokes(which, [(pad_button(button), Stroke::Down)]);
            }
            Event::ControllerButtonUp { which, button, .. } => {
                return self.strokes(which, [(pad_button(button), Stroke::Up)]);
            }
            Event::ControllerAxisMotion { which, axis, value, .. } => {
                if let Some((before, after)) = self.tilt(which, axis, value) {
                    return self.strokes(which, [(before, Stroke::Up), (after, Stroke::Down)]);
                }
            }
            _ => {}
        }
        Vec::new()
    }

    fn add(&mut self, device: u32) {
        let controller = match self.subsystem.open(device) {
            Ok(controller) => controller,
            Err(error) => {
                _ = writeln!(io::stderr(), "warning: cannot open a gamepad: {error}");
                return;
            }
        };
        if self.slot(controller.instance_id()).is_none() {
            let pad = Some(Pad { controller, stick: [None; 2] });
            match self.slots.iter_mut().find(|slot| slot.is_none()) {
                Some(slot) => *slot = pad,
                None => self.slots.push(pad),
            }
        }
    }

    fn slot(&self, id: u32) -> Option<usize> {
        self.slots
            .iter()
            .position(|pad| pad.as_ref().is_some_and(|pad| pad.controller.instance_id() == id))
    }

    fn strokes<const N: usize>(
        &self,
        id: u32,
        strokes: [(Option<PadButton>, Stroke); N],
    ) -> Vec<PadInput> {
        let input = |(button, stroke): (Option<_>, _)| {
            Some(PadInput::Key(Key::Pad(self.slot(id)? as u8, button?), stroke))
        };
        strokes.into_iter().filter_map(input).collect()
    }

    /// The stick's button before and after, if it changes. Up is left out: it would hard drop by accident.
    fn tilt(
        &mut self,
        id: u32,
        axis: Axis,
        value: i16,
    ) -> Option<(Option<PadButton>, Option<PadButton>)> {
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
