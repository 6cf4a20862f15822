"""What players feel is Foundry's writes, so they are counted."""

import json

import pytest

from tests.browser.playing import add_crowd, apply, call, play, settle, start, writes

CROWD = 50


@pytest.fixture(params=[13, 14])
def gm(open_table, daemon, request):
    return start(open_table(generation=request.param), daemon)


def written_actors(gm):
    touched = [each for each in writes(gm) if each["type"] in ("Actor", "ActorDelta", "ActiveEffect", "Item")]
    return {each["parentUuid"] or f"Actor.{each['entries'][0]['_id']}" for each in touched}


def waits(requests):
    """The longest run of requests of which each was issued only after the one before was done."""
    count, free_at = 0, float("-inf")
    for request in sorted(requests, key=lambda each: each["doneAt"]):
        if request["issuedAt"] >= free_at:
            count, free_at = count + 1, request["doneAt"]
    return count


def record_events(gm):
    """The type of each event sent to the daemon from now on."""
    sent = []
    gm.page.on(
        "websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(json.loads(frame)))
    )
    settle(gm.reload())
    sent.clear()
    return lambda: [message["event"]["type"] for message in sent if message["type"] == "event"]


def test_an_event_that_changes_nothing_writes_to_no_actor(gm):
    apply(gm, "Wren", "enfeebled", value=2, duration="1 hour")
    gm.server("clearLog")
    play(gm, "Next Turn", "Next Round")
    assert written_actors(gm) == set()
    play(gm, "End Combat")
    gm.server("clearLog")
    gm.run("game.time.advance(60)")
    assert written_actors(settle(gm)) == set()


def test_a_reload_writes_nothing(gm):
    apply(gm, "Ogre", "grabbed")
    gm.server("clearLog")
    assert writes(settle(gm.reload())) == []


def test_only_creatures_that_changed_are_written(gm):
    apply(gm, "Mira", "frightened", value=2)
    apply(gm, "Tobin", "frightened", value=2)
    gm.server("clearLog")
    play(gm, "Next Turn")
    assert written_actors(gm) == {gm.run("actor('Mira').uuid")}


def test_a_step_takes_two_waits_however_many_creatures_it_touches(gm):
    add_crowd(gm, CROWD)
    assert call(gm, "apply(crowd, 'frightened', {value: 2})")["ok"]
    # Long enough that a slow machine issues all of one wait's writes before the first is done.
    gm.server("setLatency", 1000)
    gm.server("clearLog")
    play(gm, "Next Round")
    assert (
        gm.run("crowd.map((each) => each.actor.effects.map((effect) => effect.name))")
        == [["Frightened 1"]] * CROWD
    )
    _click, *ours = gm.server("log")
    assert len(ours) == 2 * CROWD + 2
    assert waits(ours) == 2


def test_dragging_a_crowd_sends_nothing_unless_a_rule_needs_it(gm):
    sent = record_events(gm)
    add_crowd(gm, CROWD)
    assert call(gm, "apply(crowd, 'frightened', {value: 2})")["ok"]
    before = sent()
    assert before[-1] == "apply"
    gm.run(
        """canvas.scene.updateEmbeddedDocuments("Token",
            crowd.map(({ id, _source }) => ({ _id: id, y: _source.y + 100 })))"""
    )
    settle(gm)
    assert sent() == before
