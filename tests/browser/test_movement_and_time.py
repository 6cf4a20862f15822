"""Tokens that rules move, world time, and the buttons on a card."""

import pytest

from tests.browser.playing import apply, call, in_force, play, settle, start


def square(gm, name):
    return gm.run("[token(argument)._source.x / 100, token(argument)._source.y / 100]", name)


def click_on_last_card(table, label):
    table.page.locator(".chat-message").last.get_by_role("button", name=label, exact=True).click()


def test_a_shove_moves_the_token_and_stops_at_a_wall(open_table, daemon):
    gm = start(open_table(), daemon, "boons-and-banes")
    fields = {"target": gm.run("actor('Goblin Archer').uuid"), "squares": 4, "toward": [1, 0]}
    assert call(gm, "act(actor('Tobin'), 'shove', argument)", fields)["ok"]
    assert square(settle(gm), "Goblin Archer") == [9, 6]


def test_a_push_toggled_by_hand_comes_from_whoever_is_acting(open_table, daemon):
    gm = start(open_table(), daemon, "aether-jacks")
    gm.run("token('Ogre').update({x: 400, y: 400}).then(() => null)")
    gm.run("actor('Ogre').toggleStatusEffect('pushed', {active: true}).then(() => null)")
    assert square(settle(gm), "Ogre") == [4, 7]


@pytest.mark.parametrize("order", ["after-combat", "before-combat"])
def test_the_time_that_rounds_take_counts_once(open_table, daemon, order):
    gm = start(open_table(system="dnd5e", worldTime=order), daemon, "dnd5e")
    gm.run("game.combat.combatants.getName('Wren').delete().then(() => null)")
    apply(gm, "Wren", "poisoned", duration="24 seconds")
    play(gm, "Next Round", "Next Round", "Previous Round", "Next Round")
    gm.run("game.time.advance(6)")
    assert "poisoned" in in_force(settle(gm), "Wren")
    play(gm, "Next Round")
    assert in_force(gm, "Wren") == {}


def test_undo_on_a_turns_card_puts_the_tracker_back(open_table, daemon):
    gm = start(open_table(), daemon)
    apply(gm, "Mira", "frightened", value=2)
    play(gm, "Next Turn")
    gm.expect_icons("Mira", {"frightened": 1})
    click_on_last_card(gm, "Undo")
    gm.expect_icons("Mira", {"frightened": 2})
    assert gm.run("game.combat.combatant.name") == "Mira"


def test_a_copied_token_takes_its_conditions_along_and_goes_its_own_way(open_table, daemon):
    gm = start(open_table(), daemon)
    apply(gm, "Goblin Scout", "enfeebled", value=2, duration="1 hour")
    copy = "{...token('Goblin Scout').toObject(), name: 'Twin', x: 0}"
    gm.run(f"canvas.scene.createEmbeddedDocuments('Token', [{copy}]).then(() => null)")
    call(settle(gm), "reduce(actor('Twin'), 'enfeebled')")
    gm.expect_icons("Twin", {"enfeebled": 1})
    gm.expect_icons("Goblin Scout", {"enfeebled": 2})
    gm.run("game.time.advance(3606)")
    gm.expect_icons("Twin", {})


def test_a_rule_that_watches_moves_gets_the_distance(open_table, daemon):
    gm = start(open_table(), daemon, "laurels-and-loot")
    apply(gm, "Mira", "blinded")
    gm.drag("Mira", 0, 1)
    gm.expect("token('Mira')._source.y", 400)
    assert call(settle(gm), "read(actor('Mira'))")["questions"] == []
    gm.run("token('Mira').update({y: 700}).then(() => null)")
    assert len(call(settle(gm), "read(actor('Mira'))")["questions"]) == 1


def test_a_condition_on_a_base_actor_reaches_its_tokens_and_runs_on_each(open_table, daemon):
    gm = start(open_table(), daemon)
    call(gm, "apply(game.actors.getName('Goblin'), 'frightened', {value: 2})")
    play(settle(gm), *["Next Turn"] * 4)
    gm.expect_icons("Goblin Scout", {"frightened": 1})
    gm.expect_icons("Goblin Archer", {"frightened": 2})
    assert gm.run("game.actors.getName('Goblin').effects.map(({name}) => name)") == ["Frightened 2"]
