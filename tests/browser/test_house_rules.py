"""The tutorial's last steps: a GM's own condition lands on a token, and a saved change reaches the game."""

import pytest

from tests.bridge.process import run
from tests.bridge.test_manual import TUTORIAL, blocks
from tests.browser.harness import Program


@pytest.fixture
def demo(tmp_path):
    assert run("new", "My Table", "--extends", "pf2e", "--rules", tmp_path).returncode == 0
    program = Program()
    program.run("demo", "--no-browser", "--rules", tmp_path)
    yield program
    program.kill()


def test_a_condition_saved_during_play_can_be_put_on_a_token(demo, open_table, tmp_path):
    gm = open_table(demo.wait_for(r"(http://\S+)"), game="my-table")
    gm.page.wait_for_selector("body[data-demo=open]")
    with (tmp_path / "my-table.yaml").open("a", encoding="utf-8") as pack:
        pack.write(next(text for language, text in blocks(TUTORIAL) if language == "yaml"))
    gm.expect('Object.values(CONFIG.statusEffects).some(({id}) => id === "on-fire")', True)
    gm.toggle_status("Mira", "on-fire")
    gm.expect('actor("Mira").effects.some(({flags}) => flags.boonbane?.condition === "on-fire")', True)
