"""What taking something back came to, told as the difference that it made."""

from collections.abc import Mapping

from engine.changes import Cause, Change, Line
from engine.names import figure
from engine.pack.ruleset import Game
from engine.play.sheet import Sheet
from engine.state import Creature
from engine.table import Table


def differences(
    game: Game, table: Table, before: Mapping[str, Creature], reason: str = "It was taken back"
) -> list[Change]:
    cause: Cause = (Line(reason),)
    changes = []
    for who, old in before.items():
        if (new := table.creatures.get(who)) is None:
            continue
        then, now = Sheet(game, old), Sheet(game, new)
        for name in then.held | now.held:
            was, value = then.held_value(name), now.held_value(name)
            kind = game.ruleset.find(name)
            if name not in now.held:
                text = f"{new.name} no longer has {then.label(name)}"
            elif name not in then.held:
                shown = f" {value}" if kind and kind.spec.valued else ""
                text = f"{new.name} has {now.label(name)}{shown} again"
            elif was != value:
                text = f"{new.name}'s {now.label(name)} goes back from {was} to {value}"
            else:
                continue
            secret = then.is_secret(name) or now.is_secret(name)
            changes.append(Change(who, "change", name, Line(text, (who,), secret), cause))
        for stat in old.stats:
            if stat in new.stats and old.stats[stat] != new.stats[stat]:
                span = f"from {figure(old.stats[stat])} to {figure(new.stats[stat])}"
                text = f"{new.name}'s {game.ruleset.stat_label(stat)} goes back {span}"
                changes.append(Change(who, "change", None, Line(text, (who,), numbers=True), cause))
    return changes
