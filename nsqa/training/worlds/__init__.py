"""Invented worlds, which teach the scorer to rely on the facts that it reads."""

from nsqa.training.worlds.invention import invent_world
from nsqa.training.worlds.items import InventedBridge, InventedClaim, InventedQuestion, World

__all__ = ["InventedBridge", "InventedClaim", "InventedQuestion", "World", "invent_world"]
