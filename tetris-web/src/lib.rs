//! Falling blocks in a web page. The scripts in page/ give this module the browser's events, and it
//! calls them to draw and to store.

mod browser;
mod canvas;
mod deferred;
mod keys;
mod pads;
mod page;
