//! Tunes the strong bot's weights by self-play.

fn main() -> anyhow::Result<()> {
    tetris_search::bot::tuner::main()
}
