"""Puts the real module into play on a page of the practice table."""

from tests.browser.harness import PATIENCE

API = "game.modules.get('boonbane').api"


def pair(table, daemon):
    table.run("game.settings.set('boonbane', 'address', argument)", daemon.address)
    assert table.run(f"{API}.pair(argument)", daemon.code)["ok"]


def start(table, daemon, ruleset="pf2e"):
    pair(table, daemon)
    table.run("game.settings.set('boonbane', 'ruleset', argument)", ruleset)
    table.run("game.settings.set('boonbane', 'automation', true)")
    table.run("foundry.applications.instances.get('boonbane-setup')?.close().then(() => null)")
    return settle(table)


def settle(table):
    """Wait until the link is up and everything that has happened is written."""
    table.expect(f"[{API}.link().status, {API}.idle(), standin.client.database.pending]", ["ready", True, 0])
    return table


def expect_status(table, status):
    table.expect(f"{API}.link().status", status)


def call(table, script, argument=None):
    """A command waits for the daemon however long it takes, and a test must not."""
    late = f"new Promise((_, fail) => setTimeout(fail, {PATIENCE * 1000}, new Error('No answer')))"
    return table.run(f"Promise.race([{API}.{script}, {late}])", argument)


def apply(table, name, condition, **options):
    outcome = call(table, "apply(actor(argument[0]), argument[1], argument[2])", [name, condition, options])
    assert outcome["ok"], outcome
    return outcome


def in_force(table, name):
    """What the daemon holds, as `{condition: value}`."""
    panel = table.run(f"{API}.read(actor(argument))", name)
    return {each["id"]: each["value"] for each in panel["conditions"] if each["state"] == "in-force"}


def play(table, *buttons):
    for button in buttons:
        table.track(button)
        settle(table)


def writes(table):
    """Each operation that reached the server since the log was cleared."""
    return [operation for request in table.server("log") for operation in request["operations"]]


def notifications(table, kind):
    return [each["message"] for each in table.run("standin.client.notifications") if each["type"] == kind]


def add_crowd(gm, count):
    """Unlinked goblins in the fight, as `crowd` in the page."""
    gm.run(
        """(async () => {
            const { _id, delta, ...goblin } = token("Goblin Scout").toObject();
            const data = Array.from({ length: argument }, (_, n) =>
                ({ ...goblin, name: `Goblin ${n}`, x: (n % 10) * 100, y: Math.floor(n / 10) * 100 }));
            window.crowd = await canvas.scene.createEmbeddedDocuments("Token", data);
            await game.combat.createEmbeddedDocuments("Combatant", crowd.map((each) =>
                ({ tokenId: each.id, sceneId: canvas.scene.id, actorId: each.actorId, initiative: -1 })));
        })()""",
        count,
    )
    settle(gm)
