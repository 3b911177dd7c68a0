import pytest

from tests.browser.driving import Tab, chromium, serve


@pytest.fixture(scope="session")
def url():
    with serve() as (address, _):
        yield address


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def new_tab(browser, url):
    """Opens visitors' tabs, and fails the test if a script in any of them threw."""
    tabs = []

    def opened(address=url, **options):
        tabs.append(Tab(browser, address, **options))
        return tabs[-1]

    yield opened
    for each in tabs:
        each.context.close()
    assert [error for each in tabs for error in each.errors] == []


@pytest.fixture
def tab(new_tab):
    return new_tab()
