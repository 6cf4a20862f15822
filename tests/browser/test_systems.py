"""The module inside the game systems that have conditions of their own."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import apply, call, in_force, notifications, pair, play, settle, start, writes

WORKBENCH = "xdy-pf2e-workbench"


@pytest.fixture(params=[13, 14])
def open_system(open_table, daemon, request):
    return lambda system, **query: start(
        open_table(generation=request.param, system=system, **query), daemon, system
    )


@pytest.fixture
def pf2e(open_system):
    gm = open_system("pf2e")
    yield gm
    assert "ActiveEffect" not in {each["type"] for each in writes(gm)}
    assert notifications(gm, "error") == []


@pytest.fixture
def dnd5e(open_system):
    gm = open_system("dnd5e")
    yield gm
    assert notifications(gm, "error") == []


def expect_items(gm, name, expected):
    """A pf2e actor's stored conditions, as sorted `[slug, value]` pairs."""
    stored = f"actor({name!r}).items.filter((it) => it.type === 'condition')"
    script = f"{stored}.map((it) => [it.slug, it.value]).sort()"
    gm.expect(script, expected)
    assert settle(gm).run(script) == expected


def expect_effects(gm, name, expected):
    """A dnd5e actor's effects, each by its first status."""
    script = f"actor({name!r}).effects.map((effect) => [...effect.statuses][0]).sort()"
    gm.expect(script, expected)
    assert settle(gm).run(script) == expected


def stat(gm, name, wanted):
    return next(each for each in call(gm, "read(actor(argument))", name)["stats"] if each["id"] == wanted)


@pytest.mark.parametrize("system", ["pf2e", "dnd5e"])
def test_the_first_run_proposes_the_systems_ruleset(open_table, daemon, system):
    gm = open_table(system=system)
    pair(gm, daemon)
    gm.page.locator("#boonbane-setup [data-stage=Game]").get_by_role("button").click()
    gm.expect("game.settings.get('boonbane', 'ruleset')", system)


def test_pf2e_layers_values_on_one_item_and_steps_back(pf2e):
    apply(pf2e, "Ogre", "slowed", value=2, duration="1 round")
    apply(pf2e, "Ogre", "slowed", value=1, duration="6 rounds")
    play(pf2e, *["Next Turn"] * 6)
    expect_items(pf2e, "Ogre", [["slowed", 2]])
    play(pf2e, "Next Turn")
    expect_items(pf2e, "Ogre", [["slowed", 1]])
    play(pf2e, "Previous Turn")
    expect_items(pf2e, "Ogre", [["slowed", 2]])


def test_pf2e_conditions_changed_by_hand_run_like_ours(pf2e):
    pf2e.run("actor('Mira').increaseCondition('frightened', {value: 3}).then(() => null)")
    assert in_force(settle(pf2e), "Mira") == {"frightened": 3}
    pf2e.run("actor('Mira').decreaseCondition('frightened')")
    play(pf2e, "Next Turn")
    expect_items(pf2e, "Mira", [["frightened", 1]])
    pf2e.run("actor('Mira').decreaseCondition('frightened', {forceRemove: true})")
    assert in_force(settle(pf2e), "Mira") == {}


def test_pf2e_keeps_its_own_hud_which_reaches_every_selected_token(pf2e):
    pf2e.run("canvas.tokens.placeables.find(({ name }) => name === 'Ogre').control()")
    pf2e.run("canvas.tokens.placeables.find(({ name }) => name === 'Mira').control({ releaseOthers: false })")
    pf2e.toggle_status("Mira", "frightened")
    for name in ("Mira", "Ogre"):
        expect_items(pf2e, name, [["frightened", 1]])
        assert in_force(pf2e, name) == {"frightened": 1}


@pytest.mark.parametrize("status", ["blinded", "deafened"])
def test_pf2e_shift_click_on_its_hud_opens_our_window_and_adds_nothing(pf2e, status):
    hud = pf2e.open_hud("Ogre")
    hud.locator("[data-action=togglePalette]").click()
    hud.locator(f'.effect-control[data-status-id="{status}"]').click(modifiers=["Shift"])
    dialog = pf2e.page.locator("#boonbane-apply")
    expect(dialog).to_be_visible()
    expect_items(pf2e, "Ogre", [])
    dialog.get_by_role("button", name="Apply", exact=True).click()
    expect_items(pf2e, "Ogre", [[status, None]])


def test_pf2e_counts_no_modifier_or_implied_condition_twice(pf2e):
    armour = "actor('Ogre').system.attributes.ac.value"
    before = pf2e.run(armour)
    apply(pf2e, "Ogre", "frightened", value=1)
    apply(pf2e, "Ogre", "grabbed")
    expect_items(pf2e, "Ogre", [["frightened", 1], ["grabbed", None]])
    assert pf2e.run(armour) == stat(pf2e, "Ogre", "ac")["after"] == before - 3
    assert set(in_force(pf2e, "Ogre")) == {"frightened", "grabbed", "off-guard", "immobilized"}


def test_pf2e_runs_the_dying_chain_from_the_sheets_hit_points(pf2e):
    pf2e.run("actor('Mira').update({'system.attributes.hp.value': 0}).then(() => null)")
    expect_items(pf2e, "Mira", [["blinded", None], ["dying", 1], ["prone", None], ["unconscious", None]])
    pf2e.run("actor('Mira').update({'system.attributes.hp.value': 5}).then(() => null)")
    expect_items(pf2e, "Mira", [["prone", None], ["wounded", 1]])


def test_pf2e_can_put_someone_to_sleep_standing(pf2e):
    apply(pf2e, "Ogre", "unconscious", without=["prone"])
    expect_items(pf2e, "Ogre", [["blinded", None], ["unconscious", None]])


def test_pf2e_leaves_persistent_damage_and_drained_hit_points_to_the_system(pf2e):
    health = "actor('Mira').system.attributes.hp.value"
    before, level = pf2e.run(health), pf2e.run("actor('Mira').level")
    apply(pf2e, "Mira", "persistent-damage", fields={"type": "fire", "damage": "1d6"})
    apply(pf2e, "Mira", "drained")
    play(pf2e, "Next Turn")
    pf2e.expect("game.messages.filter((message) => message.rolls.length).length", 1)
    assert settle(pf2e).run(health) == before - level


def test_pf2e_conditions_that_an_effect_grants_are_read_and_left_alone(pf2e):
    pf2e.run(
        """actor("Ogre").createEmbeddedDocuments("Item", [{ type: "effect", name: "Aura", system: { rules: [{
            key: "GrantItem", inMemoryOnly: true,
            uuid: "Compendium.pf2e.conditionitems.Item.frightened000000",
        }] } }]).then(() => null)"""
    )
    play(pf2e, "Next Round")
    assert in_force(pf2e, "Ogre") == {"frightened": 1}
    expect_items(pf2e, "Ogre", [])


def test_pf2e_shows_a_marker_as_an_effect_item(pf2e):
    apply(pf2e, "Ogre", "Hunted", marker=True, duration="1 round")
    marked = "actor('Ogre').items.filter((it) => it.type === 'effect').map((it) => it.name)"
    assert pf2e.run(marked) == ["Hunted"]
    play(pf2e, "Next Round")
    assert pf2e.run(marked) == []


def test_frightened_drops_once_when_workbench_lowers_it(open_system):
    gm = open_system("pf2e", modules=WORKBENCH)
    gm.run(
        """(async () => {
            const key = "decreaseFrightenedConditionEachTurn";
            game.settings.register(argument, key, { scope: "world", type: Boolean, default: false });
            Hooks.on("pf2e.endTurn", ({ actor }) => void actor.decreaseCondition("frightened"));
            await game.settings.set(argument, key, true);
        })()""",
        WORKBENCH,
    )
    apply(settle(gm), "Mira", "frightened", value=3)
    play(gm, "Next Turn")
    expect_items(gm, "Mira", [["frightened", 2]])
    assert in_force(gm, "Mira") == {"frightened": 2}
    assert notifications(gm, "info") == ["PF2e Workbench lowers Frightened, so Boonbane does not."]


def test_dnd5e_layers_durations_on_the_systems_own_effect_and_steps_back(dnd5e):
    apply(dnd5e, "Ogre", "poisoned", duration="1 round")
    apply(dnd5e, "Ogre", "poisoned", duration="2 rounds")
    play(dnd5e, "Next Round", *["Next Turn"] * 6)
    assert dnd5e.run("actor('Ogre').effects.map(({id}) => id)") == ["dnd5epoisoned000"]
    play(dnd5e, "Next Turn")
    expect_effects(dnd5e, "Ogre", [])
    play(dnd5e, "Previous Turn")
    expect_effects(dnd5e, "Ogre", ["poisoned"])


def test_dnd5e_exhaustion_is_the_systems_attribute_both_ways(dnd5e):
    level = "actor('Mira').system.attributes.exhaustion"
    apply(dnd5e, "Mira", "exhaustion", value=2)
    dnd5e.expect(level, 2)
    apply(dnd5e, "Mira", "exhaustion", value=1, duration="1 round")
    dnd5e.expect(level, 3)
    play(dnd5e, "Next Round")
    dnd5e.expect(level, 2)
    dnd5e.toggle_status("Mira", "exhaustion")
    dnd5e.expect(level, 3)
    assert in_force(settle(dnd5e), "Mira") == {"exhaustion": 3}
    dnd5e.run("actor('Mira').effects.get('dnd5eexhaustion0').delete().then(() => null)")
    assert in_force(settle(dnd5e), "Mira") == {}
    apply(dnd5e, "Mira", "exhaustion", value=3)
    dnd5e.expect(level, 3)


@pytest.mark.parametrize("by_hand", [True, False])
def test_dnd5e_prone_comes_once_with_unconscious_and_outlasts_it(dnd5e, by_hand):
    if by_hand:
        dnd5e.toggle_status("Ogre", "unconscious")
    else:
        apply(dnd5e, "Ogre", "unconscious")
    expect_effects(dnd5e, "Ogre", ["incapacitated", "prone", "unconscious"])
    dnd5e.toggle_status("Ogre", "unconscious")
    expect_effects(dnd5e, "Ogre", ["prone"])
    dnd5e.toggle_status("Ogre", "prone")
    expect_effects(dnd5e, "Ogre", [])
    assert in_force(dnd5e, "Ogre") == {}


def test_dnd5e_can_put_someone_to_sleep_standing(dnd5e):
    apply(dnd5e, "Ogre", "unconscious", without=["prone"])
    expect_effects(dnd5e, "Ogre", ["incapacitated", "unconscious"])


def test_dnd5e_immunities_come_from_the_sheet(dnd5e):
    dnd5e.run("actor('Ogre').update({'system.traits.ci.value': ['poisoned']}).then(() => null)")
    apply(dnd5e, "Ogre", "poisoned")
    assert in_force(dnd5e, "Ogre") == {}


@pytest.mark.parametrize(("margin", "left"), [(0, []), (1, ["poisoned"])])
def test_dnd5e_repeats_a_save_with_the_systems_roll_and_adds_nothing(dnd5e, margin, left):
    dnd5e.run("actor('Ogre').update({'system.abilities.con.value': 16}).then(() => null)")
    bonus = dnd5e.run("actor('Ogre').system.abilities.con.save.value")
    apply(dnd5e, "Ogre", "poisoned", repeatSave={"save": "con", "dc": 10 + bonus + margin})
    dnd5e.run("standin.client.loadedDice.push(10)")
    play(dnd5e, "Next Turn", "Next Turn")
    dnd5e.expect("standin.client.loadedDice", [])
    expect_effects(settle(dnd5e), "Ogre", left)


@pytest.mark.parametrize(("rules", "moves"), [("modern", True), ("legacy", False)])
def test_dnd5e_edition_follows_the_worlds_setting(dnd5e, rules, moves):
    dnd5e.run("game.settings.set('dnd5e', 'rulesVersion', argument)", rules)
    apply(settle(dnd5e), "Ogre", "stunned")
    banned = [each["activity"].lower() for each in call(dnd5e, "read(actor('Ogre'))")["cannot"]]
    assert ("move" not in banned) == moves


def test_worldbuilding_stats_bind_to_the_sheet_and_never_feed_back(open_table, daemon):
    gm = start(open_table(), daemon)
    gm.run("actor('Ogre').update({'system.attributes.ac': {value: 17, dtype: 'Number'}}).then(() => null)")
    armour = "[actor('Ogre').system.attributes.ac.value, actor('Ogre')._source.system.attributes.ac.value]"
    apply(gm, "Ogre", "sickened", value=2)
    assert settle(gm.reload()).run(armour) == [15, 17]
    assert [stat(gm, "Ogre", "ac")[key] for key in ("before", "after")] == [17, 15]
    gm.expect_icons("Ogre", {"sickened": 2})
    call(gm, "remove(actor('Ogre'), 'sickened')")
    assert gm.run(armour) == [17, 17]
    assert gm.run("actor('Ogre').effects.size") == 0
