"""What a slow network costs: the first chart, and the bytes of a drag."""

from argparse import Namespace
from contextlib import closing
from statistics import median

from playwright.sync_api import Browser

from benchmarks import rivals, stage
from benchmarks.hand import STAGE, Hand
from benchmarks.relay import HALL, relayed, slow_network
from benchmarks.report import Findings, Target, figure
from tests.browser.driving import chromium, serve

STEP_BYTES = {"fit": 3800, "bias-variance": 8000}
FIRST_TEXT = "performance.getEntriesByName('first-contentful-paint')[0].startTime / 1000"


def run(options: Namespace) -> Findings:
    stock = rivals.stock_on_a_slow_network()
    with chromium() as browser, serve() as (url, server):
        with relayed(url) as relay, closing((hand := Hand(browser, relay.url)).context):
            hand.first_charts("fit")
            stage.until_warm(server)
            for lab, most in STEP_BYTES.items():
                stage.show(hand, lab)
                stage.reveal(hand.settle(), "noise")
                stops, now = stage.slider_stops(hand.control("noise"))
                sizes = []
                with hand.holding(stops[now]):
                    for stop in stage.onwards(stops, now)[:9]:
                        before = relay.downloaded
                        if hand.steps(STAGE, [stop]):
                            sizes.append(relay.downloaded - before)
                what, size = f"One step of `/{lab}`'s noise on the wire", median(sizes)
                yield Target(what, f"{figure(most / 1000)} kB", f"{figure(size / 1000)} kB", size <= most)
        yield from first_visit(browser, "The server", url, "fit", stock)


def first_visit(browser: Browser, who: str, url: str, link: str, stock: tuple[float, int]) -> Findings:
    with slow_network(url) as relay, closing((hand := Hand(browser, relay.url)).context):
        seconds, size, text = hand.first_charts(link), relay.downloaded, hand.page.evaluate(FIRST_TEXT)
    yield Target(
        f"{who}: first chart at {HALL}",
        f"4× sooner than stock ({figure(stock[0])} s, {figure(stock[1] / 1e6)} MB)",
        f"{figure(seconds)} s, {figure(size / 1e6)} MB; {stock[0] / seconds:.1f}×",
        4 * seconds <= stock[0],
    )
    yield Target(f"{who}: something to read", "within 1 s", f"{figure(text)} s", text <= 1)
