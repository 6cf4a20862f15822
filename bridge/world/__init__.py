"""One Foundry world as the daemon holds it. Nothing here touches a socket."""

from bridge.world.world import World

__all__ = ["World"]
