"""An exact, seedable Tetris engine, with bots and Gymnasium environments.

`Game` is the engine, and `Bot` plays it. Importing the package registers "tetris_core/Keys-v0",
"tetris_core/Drops-v0" and "tetris_core/Versus-v0" for `gymnasium.make` and `gymnasium.make_vec`.
`tetris_core.versus_v0` has versus for PettingZoo.
"""

import gymnasium

from ._games import EnvOptions
from ._native import (
    FEATURES,
    KEYS,
    PIECES,
    PRESETS,
    Afterstates,
    Bot,
    Game,
    ImportedGame,
    Match,
    Placement,
    Plan,
    Rules,
    __version__,
    cover,
    import_tetrio,
    solve,
)
from ._rendering import render_picture, render_text
from ._single import DropsEnv, KeysEnv
from ._vector import DropsVectorEnv, KeysVectorEnv
from ._versus import VersusEnv

__all__ = [
    "FEATURES",
    "KEYS",
    "PIECES",
    "PRESETS",
    "Afterstates",
    "Bot",
    "DropsEnv",
    "DropsVectorEnv",
    "EnvOptions",
    "Game",
    "ImportedGame",
    "KeysEnv",
    "KeysVectorEnv",
    "Match",
    "Placement",
    "Plan",
    "Rules",
    "VersusEnv",
    "__version__",
    "cover",
    "import_tetrio",
    "render_picture",
    "render_text",
    "solve",
]

for _name in ("Keys", "Drops"):
    gymnasium.register(
        f"tetris_core/{_name}-v0",
        entry_point=f"tetris_core:{_name}Env",
        vector_entry_point=f"tetris_core:{_name}VectorEnv",
    )
gymnasium.register("tetris_core/Versus-v0", entry_point="tetris_core:VersusEnv")
