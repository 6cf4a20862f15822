"""Times a round in Chromium, with the real module and daemon on the stand-in."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser.harness import Daemon, Site, Table, launch_chromium
from tests.browser.playing import add_crowd, call, settle, start

# Resolves in the first frame in which every creature's token is drawn with the new value.
CLICK = """new Promise((resolve, reject) => {
    const drawn = (token) => token.object._element.querySelector(".badge")?.textContent === `${argument}`;
    const began = performance.now();
    const look = () => crowd.every(drawn) ? resolve(performance.now() - began) : requestAnimationFrame(look);
    setTimeout(reject, 20_000, new Error("The icons never changed"));
    document.querySelector("#combat [aria-label='Next Round']").click();
    look();
})"""


def time_next_round(latency, creatures, rounds=20):
    with TemporaryDirectory() as folder, Site() as site, sync_playwright() as playwright:
        daemon = Daemon(Path(folder)).start()
        try:
            with launch_chromium(playwright) as browser:
                page = browser.new_page(viewport={"width": 1440, "height": 900})
                # Left at its default address, the module could reach a real daemon on this computer.
                page.add_init_script(f"""localStorage["gm/boonbane.address"] ??= '"{daemon.address}"'""")
                page.goto(site.url)
                gm = start(Table(page).wait_until_ready(), daemon)
                add_crowd(gm, creatures)
                call(gm, "apply(crowd, 'frightened', {value: argument})", rounds + 1)
                page.wait_for_timeout(3000)  # The floating texts of the set-up fade.
                gm.server("setLatency", latency * 1000)
                return [settle(gm).run(CLICK, value) / 1000 for value in range(rounds, 0, -1)]
        finally:
            daemon.kill()
