"""The timeline of a table: Previous Turn and undo take deeds back, and resolve again what came after them.

Stepping back takes back a change of turn and keeps what people did since. Those deeds are marked with their
`home`, the position where they were done, and move back behind it when play gets there again.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import replace

from engine import events, limits
from engine.changes import Change
from engine.dice import Dice
from engine.errors import BoonbaneError, InputError, RuleError
from engine.events import Deed, Event
from engine.ground import Ground, Square
from engine.pack.ruleset import MARKER, Game
from engine.play.resolution import Resolved
from engine.play.resolve import place_of, resolve
from engine.state import Combat, Creature, Moves, Position, Record, StatChanges
from engine.table import Table


class Entry(Struct, frozen=True, omit_defaults=True):
    """A deed, with what it takes to put back what it changed."""

    deed: Deed
    now: float
    serial: int
    records: dict[str, Record] = {}
    stats: dict[str, StatChanges] = {}
    combats: dict[str, Combat | None] = {}
    moves: Moves = {}


@dataclass
class Report:
    """What one or more events did to the table."""

    kept: int
    """How many entries of the timeline are as they were. The rest are new."""
    before: dict[str, Creature] = field(default_factory=dict)
    """Each creature that was touched, as it stood."""
    changes: list[Change] = field(default_factory=list)
    gives: dict[str, object] = field(default_factory=dict)
    stood: dict[str, Square] = field(default_factory=dict)
    stands: dict[str, Square] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)
    """Chains of rules that ran past their budget."""
    taken_back: bool = False
    effort: int = 0
    serial: int | None = None
    """The command's, for undoing it."""

    @property
    def moves(self) -> dict[str, Square]:
        return {who: at for who, at in self.stands.items() if at != self.stood[who]}


class History:
    def __init__(
        self, game: Game, table: Table, dice: Dice, entries: Iterable[Entry] = (), first: int = 0
    ) -> None:
        self.game = game
        self.table = table
        self.dice = dice
        self.entries = list(entries)
        self.first = first
        """The count of older entries that are forgotten."""

    def begin(self) -> Report:
        if (excess := len(self.entries) - limits.HISTORY) > 0:
            del self.entries[:excess]
            self.first += excess
        return Report(self.first + len(self.entries))

    def forget(self, report: Report) -> None:
        """The table changed in a way that no deed tells, so nothing before now can be taken back."""
        self.first += len(self.entries)
        self.entries = []
        report.kept = self.first

    def deed(self, event: Event, ground: Ground | None = None) -> Deed:
        """The clock's own events take no serial, so that dice are the same at any speed of clicking."""
        counts = isinstance(event, events.Command | events.Edit | events.Moved)
        return Deed(event, self.table.serial + 1 if counts else 0, ground, parties=self._parties(event))

    def _parties(self, event: Event) -> tuple[Creature, ...]:
        if not isinstance(event, events.Command):
            return ()
        creatures = self.table.creatures
        named = [who for who in events.others(event) if who in creatures]
        named += events.subjects(event) if named and isinstance(event, events.Act | events.Answer) else ()
        return tuple(creatures[who] for who in dict.fromkeys(named) if who in creatures)

    def perform(self, event: Event, report: Report, ground: Ground | None = None) -> None:
        """Raises, having changed nothing, if a command cannot be carried out."""
        deed = self.deed(event, ground)
        if isinstance(event, events.Turn):
            self._go_forward(deed, event, report)
        elif isinstance(event, events.Back):
            self._go_back(deed, event, report)
        elif (index := self._carried_from()) == len(self.entries) or isinstance(event, events.EndCombat):
            self._do(deed, report)
        else:
            self._do_while_back(deed, index, report)
        if isinstance(event, events.Command):
            report.serial = deed.serial

    def tells_of(self, who: str) -> bool:
        return any(who in entry.records or who in entry.stats for entry in self.entries)

    def last_stats(self) -> dict[str, dict[str, float | None]]:
        """Each stored stat that the timeline tells of, as it was left."""
        stats: dict[str, dict[str, float | None]] = {}
        for entry in self.entries:
            for who, changes in entry.stats.items():
                stats.setdefault(who, {}).update((name, after) for name, (_, after) in changes.items())
        return stats

    def undo(self, report: Report, serial: int | None = None) -> int:
        """Takes back a command, the last if none is named, and gives its serial."""
        done = [entry.deed.serial for entry in self.entries if isinstance(entry.deed.event, events.Command)]
        if not done or (serial is not None and serial not in done):
            raise InputError(
                "There is nothing to undo." if serial is None else "That can no longer be undone."
            )
        serial = max(done) if serial is None else serial
        deeds = self._rewind(
            next(i for i, entry in enumerate(self.entries) if entry.deed.serial == serial), report
        )
        self.dice.release(place_of(deeds[0]))
        self._redo([deed for deed in deeds if deed.serial != serial], report)
        report.taken_back = True
        return serial

    # Doing and taking back

    def _do(self, deed: Deed, report: Report, *, told: bool = True) -> None:
        result = self._resolve(deed, report)
        if isinstance(deed.event, events.Refresh | events.Moved) and not (result.creatures or result.changes):
            return
        self._commit(deed, result, report)
        if told:
            report.changes += result.changes
            report.gives |= result.gives

    def _resolve(self, deed: Deed, report: Report) -> Resolved:
        """A turn passes whatever our rules do, so a broken chain drops only its own creature's rules."""
        muted: set[str] = set()
        while True:
            try:
                return resolve(self.game, self.table, deed, self.dice, muted)
            except RuleError as error:
                if isinstance(deed.event, events.Command):
                    raise
                report.dropped.append(str(error))
                if error.who is None or error.who in muted or len(muted) >= limits.DROPPED_CHAINS:
                    return resolve(self.game, self.table, deed, self.dice, self.table.creatures)
                muted.add(error.who)

    def _redo(self, deeds: Iterable[Deed], report: Report) -> None:
        for deed in deeds:
            for creature in (deleted := self._deleted_since(deed)):
                self.table.put(creature)
            try:
                if _hands_over(deed):
                    self._commit(deed, Resolved(self.table.now), report)
                else:
                    self._do(deed, report, told=False)
            except BoonbaneError:
                # Such as an answer whose question is not asked here. It is kept for when it fits again.
                self._commit(deed, Resolved(self.table.now), report)
            for creature in deleted:
                self.table.drop(creature.id)

    def _deleted_since(self, deed: Deed) -> list[Creature]:
        """They stand in while the deed is resolved again, so that it still counts for everyone else."""
        if not isinstance(deed.event, events.Command):
            return []
        named = {who: Creature(who, "Someone") for who in events.subjects(deed.event)}
        named |= {creature.id: creature for creature in deed.parties}
        return [creature for who, creature in named.items() if who not in self.table.creatures]

    def _commit(self, deed: Deed, result: Resolved, report: Report) -> None:
        table = self.table
        report.effort += 1 + result.effort
        records: dict[str, Record] = {}
        stats: dict[str, StatChanges] = {}
        for who, creature in result.creatures.items():
            old = table.creatures[who]
            report.before.setdefault(who, old)
            if creature.record is not old.record:
                records[who] = old.record
            if creature.stats is not old.stats:
                pairs = (
                    (name, (old.stats.get(name), creature.stats.get(name)))
                    for name in old.stats | creature.stats
                )
                stats[who] = {name: pair for name, pair in pairs if pair[0] != pair[1]}
            table.put(creature)
        combats = {name: table.combats.get(name) for name in result.combats}
        self.entries.append(Entry(deed, table.now, table.serial, records, stats, combats, result.moves))
        table.now, table.serial = result.now, max(table.serial, deed.serial)
        for name, combat in combats.items():
            if combat and result.combats[name] is None:
                table.note_ended(combat)
        self._set_combats(result.combats)
        for who, (start, end) in result.moves.items():
            report.stood.setdefault(who, start)
            report.stands[who] = end

    def _set_combats(self, combats: dict[str, Combat | None]) -> None:
        for name, combat in combats.items():
            if combat is None:
                self.table.combats.pop(name, None)
            else:
                self.table.combats[name] = combat

    def _rewind(self, index: int, report: Report) -> list[Deed]:
        table, taken = self.table, self.entries[index:]
        del self.entries[index:]
        report.kept = min(report.kept, self.first + index)
        for entry in reversed(taken):
            for who in entry.records | entry.stats:
                if creature := table.creatures.get(who):
                    report.before.setdefault(who, creature)
                    stats = _refund(creature.stats, entry.stats.get(who, {}))
                    table.put(replace(creature, record=entry.records.get(who, creature.record), stats=stats))
            table.now, table.serial = entry.now, entry.serial
            self._set_combats(entry.combats)
            for who, (start, end) in entry.moves.items():
                report.stood.setdefault(who, end)
                report.stands[who] = start
        return [entry.deed for entry in taken]

    # Stepping back and forward

    def _go_back(self, deed: Deed, event: events.Back, report: Report) -> None:
        name, to = event.combat, event.to
        if (index := None if event.quiet else self._turn_that_passed(name, to)) is None:
            report.notices.append("There is no history to step back through, so no condition changes.")
        else:
            homes = self._homes(name, index)
            first, *later = self._rewind(index, report)
            combat = self.table.combats[name]
            if (
                isinstance(first.event, events.Turn)
                and not first.event.handed_over
                and _lies_ahead(combat, to)
            ):
                is_seated = to.seat is None or combat.rank(to)[1] >= 0
                self._redo([replace(first, event=replace(first.event, to=to))] if is_seated else [], report)
            carried = (replace(d, home=d.home or at) for d, at in zip((first, *later), homes, strict=True))
            self._redo([d for d in carried if not _moves_tracker(d, name) or _hands_over(d)], report)
            report.taken_back = True
        if (now := self.table.combats.get(name)) and to != (now.parked or now.position):
            self._do(deed, report)

    def _turn_that_passed(self, name: str, to: Position) -> int | None:
        """The entry that left `to` behind, or else the oldest change of turn that is remembered whole."""
        combat = self.table.combats.get(name)
        if combat is None or combat.position == to:
            return None
        found = None
        for index in range(len(self.entries) - 1, -1, -1):
            entry = self.entries[index]
            if isinstance(entry.deed.event, events.Turn) and (before := entry.combats.get(name)):
                if (before.turns, before.position) == (combat.turns, combat.position):
                    continue
                if entry.deed.event.quiet:
                    break  # Going forward again would tick turns that passed without us.
                found = index
                if before.position == to or _lies_ahead(before, to):
                    break
        return found

    def _homes(self, name: str, index: int) -> list[tuple[str, int, Position]]:
        """Where the combat stood when each entry from `index` on was made."""
        combat, homes = self.table.combats[name], []
        for entry in reversed(self.entries[index:]):
            combat = entry.combats.get(name) or combat
            homes.append((name, combat.turns, combat.position))
        return homes[::-1]

    def _carried_from(self, name: str | None = None) -> int:
        """The index of the first deed that waits for its turn to come again."""
        first = len(self.entries)
        for index in range(first - 1, -1, -1):
            deed = self.entries[index].deed
            if deed.home and name in (None, deed.home[0]) and deed.home[0] in self.table.combats:
                first = index
            elif isinstance(deed.event, events.Turn) and name in (None, deed.event.combat) and not deed.home:
                break
        return first

    def _go_forward(self, deed: Deed, event: events.Turn, report: Report) -> None:
        name = event.combat
        if (index := self._carried_from(name)) == len(self.entries) or name not in self.table.combats:
            self._do(deed, report)
            return
        deeds = self._rewind(index, report)
        waiting = [d for d in deeds if d.home and d.home[0] == name]
        self._redo(
            [d for d in deeds if not (d.home and d.home[0] == name) and not _moves_tracker(d, name)], report
        )
        for home in sorted({d.home for d in waiting if d.home}, key=_earliness):
            combat, position = self.table.combats.get(name), home[2]
            if combat is None or _comes_before(combat, event.to, position):
                break
            self._do(
                replace(deed, event=replace(event, to=position, seats=combat.seats, handed_over=False)),
                report,
            )
            due = [d for d in waiting if d.home == home and not (position == event.to and _hands_over(d))]
            self._redo([replace(d, home=None) for d in due], report)
            waiting = [d for d in waiting if d not in due]
        self._do(deed, report)
        self._redo(waiting, report)

    def _do_while_back(self, deed: Deed, first: int, report: Report) -> None:
        """A deed goes before those from turns still ahead, unless it meets what one of them made or ended."""
        carried, gains = self.entries[first:], self._gains(deed)
        related = (
            e.deed.home
            for e in carried
            if e.deed.home and (self._concerns(deed.event, e) or self._would_end(e, gains))
        )
        home = max(related, key=_earliness, default=None)
        place = 0
        if home:
            place = max(
                i + 1
                for i, e in enumerate(carried)
                if e.deed.home and _earliness(e.deed.home) <= _earliness(home)
            )
        later = self._rewind(first, report)
        try:
            if home is None or _is_absolute(deed.event):
                self._do(deed, report, told=home is None)
            if isinstance(deed.event, events.Order):
                # A new order may leave out the turns of this round that those deeds waited for.
                later = [self._unless_passed(each) for each in later]
            self._redo(later[:place], report)
            later = later[place:]
            if home:
                self._do(replace(deed, home=home), report)
        finally:
            self._redo(later, report)

    def _unless_passed(self, deed: Deed) -> Deed:
        combat = self.table.combats.get(deed.home[0]) if deed.home else None
        if (
            combat
            and deed.home
            and combat.rank(deed.home[2])[1] >= 0
            and not _lies_ahead(combat, deed.home[2])
        ):
            return replace(deed, home=None)
        return deed

    def _concerns(self, event: Event, entry: Entry) -> bool:
        """Whether the event acts on something that this entry made."""
        earlier = entry.deed.event
        match event:
            case events.Order():
                return isinstance(earlier, events.Order) and earlier.combat == event.combat
            case events.Edit():
                return not entry.stats.keys().isdisjoint(event.stats)
            case events.Grant():
                return isinstance(earlier, events.Grant) and not earlier.granted.keys().isdisjoint(
                    event.granted
                )
            case events.Remove() | events.Reduce() | events.Increase():
                name = event.condition and self.game.ruleset.canonical(event.condition)
                made = {each for who in event.who for each in self._made(entry, who).values()}
                return bool(made) and (name is None or not made.isdisjoint((name, MARKER + name)))
            case events.Amend():
                return event.instance in self._made(entry, event.who)
            case events.Answer():
                return event.question in self._made(entry, event.who)
            case events.Act():
                parties = (event.who, *event.fields.values())
                return any(
                    who in entry.records or who in entry.stats for who in parties if isinstance(who, str)
                )
        return False

    def _gains(self, deed: Deed) -> set[tuple[str, str]]:
        """Each creature and condition that the deed gives or changes, as things stand."""
        if not deed.serial:
            return set()
        try:
            after = resolve(self.game, self.table, deed, self.dice).creatures
        except BoonbaneError:
            return set()
        return {
            (who, instance.condition)
            for who, creature in after.items()
            for instance in creature.record.instances
            if instance not in self.table.creatures[who].record.instances
        }

    def _would_end(self, entry: Entry, gains: set[tuple[str, str]]) -> bool:
        """Whether the entry's deed, if it came later, would take one of these away again."""
        event, ruleset = entry.deed.event, self.game.ruleset
        for who, name in gains:
            if isinstance(event, events.Remove | events.Reduce) and who in event.who:
                written = event.condition and ruleset.canonical(event.condition)
                if written is None or name in (written, MARKER + written):
                    return True
            if before := entry.records.get(who):
                held = {instance.id for instance in self.table.creatures[who].record.instances}
                if any(i.condition == name and i.id not in held for i in before.instances):
                    return True
                kind = ruleset.find(name)
                if kind and kind.spec.stacking == "replace" and name in self._made(entry, who).values():
                    return True
        return False

    def _made(self, entry: Entry, who: str) -> dict[str, str]:
        """The instances and questions of a creature that were not there, as they are, before the entry."""
        if (before := entry.records.get(who)) is None or who not in self.table.creatures:
            return {}
        now = self.table.creatures[who].record
        instances = {i.id: i.condition for i in now.instances if i not in before.instances}
        return instances | {q.id: "" for q in now.questions if q not in before.questions}


def _comes_before(combat: Combat, one: Position, other: Position) -> bool:
    """A seat that is not in the order yet joins it later in the round."""
    joins_later = one.round == other.round and one.seat is not None and combat.rank(one)[1] < 0
    return not joins_later and combat.rank(one) < combat.rank(other)


def _lies_ahead(combat: Combat, to: Position) -> bool:
    here, there = combat.rank(combat.position), combat.rank(to)
    if combat.round == to.round and to.seat and min(here[1], there[1]) < 0:
        return to.seat not in combat.begun  # One of the two is not in this order.
    return here < there


def _earliness(home: tuple[str, int, Position]) -> tuple[int, int]:
    return home[2].round, home[1]


def _is_absolute(event: Event) -> bool:
    """Doing it twice is the same as doing it once."""
    return isinstance(event, events.Remove | events.Order | events.Grant)


def _moves_tracker(deed: Deed, combat: str) -> bool:
    return isinstance(deed.event, events.Turn | events.Back) and deed.event.combat == combat


def _hands_over(deed: Deed) -> bool:
    """A turn that no order leads to. While play is stepped back it only marks the way forward."""
    event = deed.event
    return isinstance(event, events.Turn) and event.handed_over and event.combat in (deed.home or ())


def _refund(stats: dict[str, float], changes: StatChanges) -> dict[str, float]:
    """As a difference, so that a change that no deed tells of is not wiped out."""
    refunded = dict(stats)
    for name, (before, after) in changes.items():
        current = stats.get(name)
        if before is None:
            refunded.pop(name, None)
        else:
            refunded[name] = before if current is None or after is None else before + (current - after)
    return refunded if changes else stats
