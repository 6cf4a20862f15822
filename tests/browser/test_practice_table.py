"""The page itself, with no module loaded."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import Site, launch_chromium


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(module=tmp_path_factory.mktemp("no-module")) as serving:
        yield serving


@pytest.fixture(scope="module")
def browser(playwright):
    with launch_chromium(playwright, ["--host-resolver-rules=MAP vtt.test 127.0.0.1"]) as launched:
        yield launched


@pytest.mark.parametrize("generation", [13, 14])
def test_a_status_reaches_the_player_and_survives_a_reload(open_table, generation):
    gm, player = open_table(generation=generation), open_table(generation=generation, user="player")
    gm.toggle_status("Goblin Scout", "prone")
    player.expect_icons("Goblin Scout", {"prone": None})
    player.expect_icons("Goblin Archer", {})
    player.page.close()
    gm.reload().expect_icons("Goblin Scout", {"prone": None})


def test_it_works_on_an_insecure_origin(open_table, site):
    gm = open_table(f"http://vtt.test:{site.port}/")
    assert gm.run("isSecureContext") is False
    gm.track("Next Turn")
    assert gm.reload().run("game.combat.combatant.name") == "Ogre"


def test_a_player_is_shown_no_hidden_token_and_gets_no_hud_on_others(open_table):
    gm, player = open_table(), open_table(user="player")
    assert "lurker" not in player.page.content().lower()
    player.token("Ogre").click(button="right")
    assert player.run("canvas.tokens.hud.rendered") is False
    gm.open_hud("Lurker").get_by_label("Hide from players").click()
    expect(player.token("Lurker")).to_be_visible()


def test_selected_tokens_move_together_and_stop_at_walls(open_table):
    gm = open_table()
    gm.select("Ogre", "Goblin Scout")
    gm.drag("Ogre", 2, 0)
    gm.expect('[token("Ogre").x, token("Goblin Scout").x]', [900, 700])
    expect(gm.page.locator(".notification")).to_have_text("A wall is in the way.")


def test_the_tracker_runs_a_fight(open_table):
    gm, player = open_table(fight="waiting"), open_table(user="player")
    gm.track("Begin Combat")
    player.track("End Turn")
    expect(gm.page.locator(".combatant.active .name")).to_have_text("Ogre")
    gm.page.get_by_label("Initiative: Wren").fill("30")
    gm.page.keyboard.press("Enter")
    expect(player.page.locator(".combatant .name").first).to_have_text("Wren")
    gm.track("End Combat")
    expect(player.page.locator(".encounter-title")).to_have_text("No combat")


def test_the_sheet_and_the_clock_write_to_the_world(open_table):
    gm = open_table()
    gm.token("Mira").dblclick()
    gm.page.get_by_label("health value").fill("5")
    gm.page.keyboard.press("Enter")
    gm.page.get_by_role("button", name="+1 hour").click()
    expect(gm.page.locator("#clock")).to_have_text("Day 1, 01:00:00")
    assert gm.run('actor("Mira").system.health.value') == 5


def test_closing_a_page_hands_over_to_the_next_gm(open_table):
    gm, assistant = open_table(), open_table(user="assistant")
    assert assistant.run("game.user.isActiveGM") is False
    gm.page.close()
    assistant.expect("game.user.isActiveGM", True)


def test_a_write_can_be_held_and_a_backup_restored(open_table):
    gm = open_table()
    backup = gm.server("export")
    gm.server("intercept", {"effect": "hold", "match": {"type": "ActiveEffect"}})
    gm.toggle_status("Mira", "prone")
    gm.expect('standin.server.call("log").then((log) => log.map((write) => write.status))', ["held"])
    gm.server("release")
    gm.expect_icons("Mira", {"prone": None})
    assert gm.restore(backup).run('actor("Mira").effects.size') == 0


def test_an_error_in_a_hook_is_a_page_error(open_table, page_errors):
    gm = open_table()
    gm.run('Hooks.on("updateCombat", () => game.packs)')
    gm.track("Next Turn")
    assert "does not model game.packs" in page_errors.pop()


def test_every_core_status_has_a_drawing(open_table):
    missing = """Promise.all(CONFIG.statusEffects.map(({img}) => fetch(img)))
        .then((all) => [all.length, all.filter(({ok}) => !ok).map(({url}) => url)])"""
    assert open_table().run(missing) == [34, []]


def test_pf2e_steps_a_condition_from_the_hud(open_table):
    gm = open_table(system="pf2e")
    for button, names in [
        ("left", ["Frightened 1"]),
        ("left", ["Frightened 2"]),
        ("right", ["Frightened 1"]),
    ]:
        gm.toggle_status("Ogre", "frightened", button)
        gm.expect('actor("Ogre").items.map(({name}) => name)', names)
    gm.expect_icons("Ogre", {"frightened": None})


def test_dnd5e_steps_exhaustion_from_the_hud(open_table):
    gm = open_table(system="dnd5e")
    for level in [1, 2]:
        gm.toggle_status("Mira", "exhaustion")
        gm.expect('actor("Mira").system.attributes.exhaustion', level)
    gm.expect_icons("Mira", {"exhaustion": None})
