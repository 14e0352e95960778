//! The window, by its events and its pixels.

mod fonts;
mod harness;
mod mouse;
mod panels;
mod play;
mod practice;
mod screen;
mod tiny_font;
