"""The board page in real Chromium, by taps and clicks at points on the screen."""

import asyncio
import random
import re
import sys
from urllib.parse import quote

import pytest
import pytest_asyncio

from bot.adapters.tasks import alongside
from bot.adapters.web.server import BoardServer, listen
from tests.bot.adapters.test_memoir_games import THREE_UNITS
from tests.bot.adapters.web.test_guards import CHANNEL, duel
from tests.bot.chat_table import HOUR, Chat
from tests.bot.games.fof.test_campaign import SKIRMISH as TWO_MISSIONS
from tests.rigs.board_page import DESKTOP, PHONE, Site, Tapper, answers_on, chromium, launch_data
from tests.rigs.fixtures import hosted
from tests.rigs.games import SKIRMISH, seat_two
from tests.rigs.hosts import ROOT

pytestmark = pytest.mark.asyncio(loop_scope="module")

SIZES = pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])

RELIEF = """
name = "Relief"
medals = 1
cards = { allies = 2, axis = 2 }
roads = [["G1", "G2", "G3", "G4"]]
units = [
  { at = "G1", side = "allies", type = "truck", figures = 2 },
  { at = "F4", side = "allies", type = "infantry", losses = 2 },
  { at = "I3", side = "allies", type = "armor" },
  { at = "H6", side = "axis", type = "infantry", losses = 3 },
]
[practice]
hands = { allies = ["Attack Center", "Probe Left"] }
dice = ["infantry", "star", "star"]
"""
SORTIE = """
name = "sortie"
type = "offensive"
turns = 2
map = { columns = 3, rows = 2 }
[us]
platoons = 1
units = [{ kind = "co_hq" }]
"""


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with chromium() as browser:
        yield browser


def units(chat, side="allies"):
    return {unit["at"]: unit["figures"] for unit in chat.game["units"] if unit["side"] == side}


def against_the_computer(scenario):
    chat = Chat()
    chat.do("north", "/new m44 side=allies opponent=easy", file=scenario)
    return chat


async def test_the_page_is_not_blank_while_its_first_answer_is_on_the_way(browser):
    async with Site(against_the_computer(RELIEF)) as site, await browser.new_context(**PHONE) as context:
        page, held = await context.new_page(), asyncio.Queue()
        await page.route("**/press", held.put, times=1)
        await page.goto(site.link("north"), wait_until="commit")
        request = await held.get()
        await page.wait_for_selector("#busy progress")
        assert await page.is_visible("#splash")

        await request.continue_()
        await page.wait_for_selector("#busy progress", state="hidden")
        assert await page.is_visible("#board") and not await page.is_visible("#splash")


@SIZES
async def test_a_truck_scenario_is_won_by_taps_with_a_restart_in_mid_turn(browser, size):
    async with (
        Site(against_the_computer(RELIEF)) as site,
        Tapper.opening(browser, site.link("north"), size) as north,
    ):
        await north.tap("attack-center", "G1")
        assert {"g2", "g3", "g4"} <= await north.marked()

        async def tap_while_it_is_down():
            await north.tap("G4", settle=False)
            await north.page.wait_for_selector("#notice:not(:empty)")

        await site.restart(tap_while_it_is_down)
        await north.settled()
        assert units(site.chat) == {"G4": 2, "F4": 2, "I3": 3}
        assert site.chat.table().record.actions == 2

        await north.tap("I3", "H4")
        await north.press("/undo")
        assert "I3" in units(site.chat)
        await north.tap("I3", "I5")
        await north.press("/resupply G4 F4 2")
        assert units(site.chat) == {"F4": 4, "I5": 3}
        await north.tap("H6")

        assert (site.chat.game["over"], site.chat.game["winner"]) == (True, "allies")
        assert await north.page.locator("#dice > svg").count() == 3
        assert await north.page.locator("[data-token$='/rematch']").is_visible()


@SIZES
async def test_a_mission_is_set_up_and_played_to_its_end_by_taps_with_a_restart(browser, size):
    chat, chooser, moved = Chat(), random.Random(1), {}
    chat.do("north", "/new fof", file=SORTIE)
    async with Site(chat) as site, Tapper.opening(browser, site.link("north"), size) as north:
        while not site.chat.game["over"]:
            assert north.taps < 80
            tokens = await north.page.eval_on_selector_all(
                "#panel button", "all => all.map(b => b.dataset.token)"
            )
            waiting = [unit["name"] for unit in site.chat.game["units"] if unit["at"].startswith("0.")]
            idle = [name for name in waiting if any(token.endswith(f"/turn {name}") for token in tokens)]
            if idle and site.chat.game["commands"] and len(moved) < 2:
                await north.tap(idle[-1])
                await north.press(f"/turn {idle[-1]} move")
                if not moved:
                    await site.restart()
                card = chooser.choice(sorted(name for name in await north.marked() if name.startswith("1.")))
                await north.tap(card)
                moved[idle[-1]] = card
                assert (idle[-1], card) in [(unit["name"], unit["at"]) for unit in site.chat.game["units"]]
            else:
                onward = [token for token in tokens if token.endswith(("/start_game", "/end", "/pass"))]
                await north.press((onward or tokens)[0])

        assert len(moved) == 2 and site.chat.game["turn"] == 2


async def test_the_three_unit_turn_takes_at_most_twelve_taps_and_all_but_the_last_are_on_the_picture(browser):
    async with (
        Site(against_the_computer(THREE_UNITS)) as site,
        Tapper.opening(browser, site.link("north")) as north,
    ):
        await north.tap("attack-center", "F3", "F4", "G3", "H4", "H2", "H2")
        await north.tap("H6")
        assert await north.marked("picked") == {"h6"}, "a unit can still move, so the first roll is confirmed"
        await north.tap("H6", "F5", "F5")
        assert units(site.chat) == {"F5": 4, "H4": 3, "H2": 4, "G1": 4} and "F5" not in units(
            site.chat, "axis"
        )
        await north.press("/end")

        assert north.taps <= 12 and site.chat.game["turn"] > 1


# Gives the labels of those buttons that taps on their own hotspots neither press nor offer. Opening a menu
# on the way is no miss, since nothing is lost by it.
MISSED = """async buttons => {
    const { afterTap, matching, withoutSubject } = await import("./taps.js");
    const answers = withoutSubject(buttons);
    return matching(answers, []).filter(wanted => {
        let next = { picked: [] };
        for (const name of wanted.hotspots) if (!next.button) next = afterTap(answers, next.picked, [name]);
        if (next.button) return next.button !== wanted && !next.button.token.includes("/turn ")
            && (next.button.final || next.button.hotspots.length > 1);
        return !next.picked.length || !matching(answers, next.picked).includes(wanted);
    }).map(missed => missed.label);
}"""


@pytest.mark.parametrize(
    ("opening", "file"), [("/new m44 opponent=south", SKIRMISH), ("/new fof", SORTIE)], ids=["m44", "fof"]
)
async def test_in_a_random_game_taps_on_a_buttons_hotspots_lead_to_that_button(browser, opening, file):
    chat, chooser, tied = Chat(), random.Random(3), 0
    chat.do("north", opening, file=file)
    chat.send("north", "/start_game")
    async with Site(chat) as site, Tapper.opening(browser, site.url, DESKTOP) as anyone:
        link, token = site.link(chat.game["waiting_for"][0]), "/present"
        for _ in range(24):
            if chat.game["over"]:
                break
            if not (buttons := answers_on(await site.screen(link, token))):
                link, token = site.link(chat.game["waiting_for"][0]), "/present"
                continue
            assert await anyone.page.evaluate(MISSED, buttons) == []
            tied += sum(bool(button["hotspots"]) for button in buttons)
            token = chooser.choice([each for each in buttons if each["hotspots"]] or buttons)["token"]
    assert tied > 30


async def test_a_long_press_tells_the_odds_and_pinch_and_drag_move_the_board_without_pressing(browser):
    chat = against_the_computer(THREE_UNITS)
    for command in ("/play attack-center", "/move F3 F4", "/order G3", "/order H2"):
        chat.do("north", command)
    async with Site(chat) as site, Tapper.opening(browser, site.link("north")) as north:
        fingers = await north.page.context.new_cdp_session(north.page)

        async def touch(kind, *points):
            touches = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
            await fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

        async def shown():
            await north.page.evaluate("new Promise(requestAnimationFrame)")
            return [float(each) for each in (await north.page.get_attribute("#board", "viewBox")).split()]

        x, y = await north.middle_of("F5")
        await touch("touchStart", (x, y))
        await north.page.wait_for_selector("#tip:visible")
        await touch("touchEnd")
        # Three dice, each hitting infantry on three faces of six: 1 - 1/8.
        assert re.search(r"F5.*1/4.*88%", await north.text("#tip"), re.DOTALL)

        before = await shown()
        await touch("touchStart", (x - 20, y), (x + 20, y))
        await touch("touchMove", (x - 40, y), (x + 40, y))
        await touch("touchEnd")
        closer = await shown()
        await touch("touchStart", (x, y))
        await touch("touchMove", (x - 60, y))
        await touch("touchEnd")

        assert closer[2] == pytest.approx(before[2] / 2, rel=0.05) and (await shown())[0] > closer[0]
        assert chat.table().record.actions == 4 and not await north.marked("picked")


async def test_a_turn_is_played_by_keyboard_in_italian_and_everything_has_a_name(browser):
    chat = against_the_computer(RELIEF)
    chat.do("north", "/language it")
    async with Site(chat) as site, Tapper.opening(browser, site.link("north"), DESKTOP) as north:
        page = north.page

        async def reach(selector):
            for _ in range(40):
                await page.keyboard.press("Tab")
                if await page.evaluate("wanted => document.activeElement.matches(wanted)", selector):
                    await page.keyboard.press("Enter")
                    return await north.settled()
            raise AssertionError(f"Tab never reaches {selector}")

        heard = await page.locator("body").aria_snapshot()
        assert await page.get_attribute("html", "lang") == "it" and "Past turns" not in heard
        assert not re.search(r"- (button|img):?$", heard, re.MULTILINE) and re.search(r"- '?img .*F4", heard)
        for selector in ("[data-name=attack-center]", "[data-token$='/turn I3']", "summary"):
            await reach(selector)
        await reach("[data-token$='/move I3 I5']")

        assert "I5" in units(chat)


async def test_a_page_follows_the_other_player_steps_through_past_turns_and_shows_names_as_text(browser):
    name = "<img src=x onerror=alert(1)><b>N"
    async with Site(duel(north=name)) as site, Tapper.opening(browser, site.link("south")) as south:
        assert name in await south.text() and not await south.page.locator("#panel :is(img, b)").count()
        assert "link=" not in south.page.url and not await south.marked()

        for command in ("/play attack-center", "/move G3 G2", "/end"):
            site.chat.do(name, command)
        await south.page.wait_for_selector("#hand .legal")
        await south.tap("probe-center")
        await south.tap("G6", "G7")
        await south.press("/log")
        assert "G7" in await south.page.get_attribute("#board", "aria-label")
        await south.press("/log 1")
        assert "G3" in await south.text("#messages") and not await south.marked()
        assert re.search("G2.*G6", await south.page.get_attribute("#board", "aria-label"))

        await south.page.reload()
        await south.settled()
        assert await south.page.locator("[data-token$='/undo']").is_visible()
        site.chat.now += 24 * HOUR
        await south.press("/undo")
        assert await south.text("#notice") and await south.page.locator("#board").is_visible()
        assert not await south.page.locator("#panel button, #hand button, #tools button").count()


async def test_a_tap_whose_answer_is_lost_is_sent_again_and_applied_once(browser):
    async with Site(duel(CHANNEL)) as site, Tapper.opening(browser, site.link("north"), DESKTOP) as north:
        await north.tap("attack-center", "G3")

        async def lose_the_answer(route):
            await route.fetch()
            await route.abort()

        await north.page.route("**/press", lose_the_answer, times=1)
        await north.tap("G4")

        assert site.chat.table().record.actions == 2 and await north.text("#notice")
        assert await north.page.locator("[data-token$='/undo']").is_visible()


@pytest.mark.parametrize("kind", ["discord", "telegram"])
async def test_a_link_from_the_chat_opens_the_board_and_the_turn_reaches_the_chat(browser, kind):
    listener = listen("127.0.0.1", 0)
    served = f"http://127.0.0.1:{listener.getsockname()[1]}/"
    # It stands for the operator's HTTPS proxy, which only passes requests on.
    public = served.replace("http:", "https:")
    async with hosted(kind, PUBLIC_URL=public) as rig:
        server = BoardServer(rig.host.service, served, telegram_token=rig.host.settings.telegram_token)
        async with alongside(server.serve(listener)):
            north, south = await seat_two(rig, THREE_UNITS)
            if kind == "telegram":
                await rig.say("north", rig.private_chat("north"), "/start")
            await north.press_in_public("Open the board")
            key = rig.private("north", north.room)[-1].key("Open the board")
            link = (key.app if kind == "telegram" else key.url).replace(public, served)
            before = len(rig.public(north.room))
            assert not any("link=" in each.everything for each in rig.history if each.viewer != "north")

            if kind == "telegram":
                stolen = f"{link}&tgWebAppData={quote(launch_data(rig.user('south')['id']), safe='')}"
                async with Tapper.opening(browser, stolen) as other:
                    assert await other.text("#notice") and not await other.page.locator("[data-name]").count()
                link += (
                    f"&tgWebAppData={quote(launch_data(rig.user('north')['id']), safe='')}&tgWebAppVersion=8"
                )
            async with Tapper.opening(browser, link) as player:
                await player.tap("attack-center", "G1", "G2")
                await player.page.get_by_role("button", name="End turn…").tap()
                await player.press("/end")
            await rig.host.settle()

            (table,) = rig.public(north.room)[before:]
            assert "G2" in table.text and len(table.pings) == 1 and table is south.table


async def test_a_newcomer_goes_from_the_welcome_through_the_lesson_to_his_own_file_beside_the_terminal(
    browser, tmp_path
):
    program = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot.cli", "play", "--web", "0", "--seed", "1", "--db", "games.db"),
        cwd=tmp_path,
        env={"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"},
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        await program.stdout.readuntil(b"http://127.0.0.1:")
        link = "http://127.0.0.1:" + (await program.stdout.readline()).decode().strip()
        async with Tapper.opening(browser, link, DESKTOP) as newcomer:
            await newcomer.press("/lesson")
            await newcomer.press("/turn")
            await newcomer.tap("probe-center", "E1", "G5", "I3", "I5")
            await newcomer.press("/resupply G5 F6 2")
            await newcomer.tap("I6")
            await newcomer.play_on(random.Random(1))

            assert await newcomer.page.locator("[data-token$='/rematch']").is_visible()

            await newcomer.press("/start")
            async with newcomer.page.expect_file_chooser() as choosing:
                await newcomer.page.get_by_role("navigation").get_by_role("button").last.click()
            file = {"name": "relief.toml", "mimeType": "text/plain", "buffer": RELIEF.encode()}
            await (await choosing.value).set_files(file)
            await newcomer.page.get_by_role("heading", name="Relief").wait_for()
            program.stdin.write(b"/seat rival easy\n")
            await newcomer.page.wait_for_selector("#hand button")
        shown, _ = await program.communicate(b"quit\n")
    finally:
        if program.returncode is None:
            program.kill()
    assert re.search(r"First Lesson.*E1.*G5.*Relief", shown.decode(), re.DOTALL) and program.returncode == 0


async def test_a_result_stays_in_sight_and_one_tap_leads_on_to_the_campaigns_next_game(browser):
    chat = Chat(place=CHANNEL)
    chat.do("north", "/campaign", file=TWO_MISSIONS)
    async with Site(chat) as site, Tapper.opening(browser, site.link("north")) as north:
        first = chat.table().id
        chat.do("north", "/resign")
        await north.page.wait_for_selector("[data-token$='/refit done']", state="detached")
        chat.wait()

        await north.page.locator("#notice button").tap()

        await north.page.wait_for_selector(f"[data-token^='{first + 1}.'][data-token$='/refit done']")
