"""Previous Turn and undo take deeds back, and resolve again what came after them.

Stepping back takes back a change of turn and keeps what people did since. Those deeds are marked with their
`home`, the position where they were done, and move back behind it when play gets there again.
"""

from msgspec.structs import replace

from engine import events, overlap
from engine.errors import InputError
from engine.events import Deed, Event
from engine.ground import Ground
from engine.play.resolve import place_of
from engine.state import Combat, Position
from engine.timeline import Report, Timeline, hands_over


class History(Timeline):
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
            self._redo([d for d in carried if not _moves_tracker(d, name) or hands_over(d)], report)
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
            due = [d for d in waiting if d.home == home and not (position == event.to and hands_over(d))]
            self._redo([replace(d, home=None) for d in due], report)
            waiting = [d for d in waiting if d not in due]
        self._do(deed, report)
        self._redo(waiting, report)

    def _do_while_back(self, deed: Deed, first: int, report: Report) -> None:
        """A deed goes before those from turns still ahead, unless it meets what one of them made or ended."""
        carried, gains = self.entries[first:], overlap.gains(self, deed)
        related = (
            e.deed.home
            for e in carried
            if e.deed.home and (overlap.concerns(self, deed.event, e) or overlap.would_end(self, e, gains))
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
