import shutil

import pytest

import b2m_torch

QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-quic")


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def errors():
    """What the browser's console has said. It must be empty when a test ends."""
    said = []
    yield said
    assert said == []


@pytest.fixture
def report(browser, errors, tmp_path):
    """Save a run and open its report. A request for anything but a local file is an error."""
    context = browser.new_context(offline=True)

    def check(request):
        if not request.url.startswith(("file:", "data:", "blob:")):
            errors.append(request.url)

    context.on("request", check)
    context.on("console", lambda message: errors.append(message.text))
    context.on("weberror", lambda error: errors.append(error.error))

    def open_report(run):
        run.save(tmp_path / "run")
        page = context.new_page()
        page.goto((tmp_path / "run" / "report.html").as_uri())
        return page

    yield open_report
    context.close()


@pytest.fixture(scope="session")
def demo():
    return b2m_torch.align("demo", method="paper")
