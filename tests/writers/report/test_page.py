"""The report, used in a real browser."""

import shutil
import subprocess
from dataclasses import replace

import pytest
from PIL import Image

import b2m_torch
from b2m_torch.story import (
    BookLine,
    Character,
    Episode,
    Label,
    Line,
    Match,
    Scene,
    Segment,
    Still,
)
from tests.handmade import book_of, run_of

expect = pytest.importorskip("playwright.sync_api").expect

BOOK = book_of(["The mill burned."], ["Nobody came."], ["It rained."])
UNSURE = (
    Segment(1, 0, 2, 1, 0.95),
    Segment(1, 2, 4.125, 2, 0.6, alternatives=((3, 0.3),)),
    Segment(1, 4.125, 6, 3, 0.4, alternatives=((None, 0.35), (1, 0.2))),
)


def film(**episode):
    return run_of(BOOK, [Episode(1, scenes=(Scene(1, 0, 6),), **episode)], UNSURE)


def download(page):
    with page.expect_download() as started:
        page.click("#download")
    assert started.value.suggested_filename == "corrections.csv"
    return started.value.path()


def test_a_ribbon_opens_its_scene_beside_the_passage(report, demo):
    page = report(demo)
    page.click('#ribbons rect[data-segment="7"]')
    expect(page.locator("#position")).to_have_text("8 of 22")
    expect(page.locator("#who")).to_contain_text("Mrs. Pell")
    expect(page.locator("#chapter-list")).to_have_value("3")
    for side in ("#lines", "#passage .within"):
        expect(page.locator(f"{side} mark").first).to_have_text("I want to know who sold us this")
    page.locator("#lines button").last.click()
    expect(page.locator("#passage .found")).to_be_in_viewport()
    page.reload()
    expect(page.locator("#position")).to_have_text("8 of 22")


def test_the_keyboard_reaches_every_scene(report, demo):
    page = report(demo)
    page.keyboard.press("ArrowLeft")
    for number, segment in enumerate(demo.segments, start=1):
        assert page.inner_text("#position") == f"{number} of 22"
        assert page.input_value("#chapter-list") == str(segment.chapter or "")
        page.keyboard.press("ArrowRight")
    assert page.inner_text("#position") == "22 of 22"


def test_differences_lead_to_their_scenes_and_chapters(report, demo):
    page = report(demo)
    page.click("#cut-chapters button")
    expect(page.locator("#reader-title")).to_have_text("4 Bees")
    expect(page.locator("#reader-text")).to_contain_text("Bettany pulled her veil down")
    page.keyboard.press("Escape")
    page.click("#reassigned a")
    expect(page.locator("#lines").get_by_text("The bishop can say")).to_be_attached()
    expect(page.locator("#scene")).to_be_in_viewport()
    page.click('#ribbons g[data-chapter="8"]')
    page.locator("#reader-scenes a").last.click()
    expect(page.locator("#reader")).to_be_hidden()
    expect(page.locator("#position")).to_have_text("22 of 22")


def test_the_chart_follows_a_character_and_opens_a_scene(report, demo):
    page = report(demo)
    lit = page.locator("#chart circle[data-character]:not(.dim)")
    page.hover('#chart text[data-character="Odo Finch"]')
    expect(lit).to_have_attribute("data-character", "Odo Finch")
    page.locator("#names").get_by_text("Mrs. Pell").press("Enter")
    expect(lit).to_have_attribute("data-character", "Mrs. Pell")
    page.select_option("#chart-list", "Episode 2")
    page.click('#chart [data-scene="13"]', force=True)  # Lines lie over it.
    expect(page.locator("#position")).to_have_text("14 of 22")


def test_corrections_survive_a_reload_and_steer_the_next_run(report, demo, tmp_path):
    page = report(demo)
    page.select_option("#scene-list", index=5)
    page.select_option("#chapter-list", "4")
    page.click("#pick")
    page.click("#next")
    page.select_option("#chapter-list", "")
    page.click("#pick")
    page.reload()
    file = shutil.copy(download(page), tmp_path / "corrections.csv")

    corrected = b2m_torch.align("demo", fast=True, corrections=file)
    assert [segment.chapter for segment in corrected.segments[5:7]] == [4, None]
    page = report(corrected)
    expect(page.locator("#picks li")).to_have_count(0)
    assert download(page).read_text() == file.read_text()


def test_picks_are_laid_over_earlier_corrections(report):
    earlier = (Label(1, 0, 6, 1), Label(2, 0, 9, None))
    page = report(replace(film(), corrections=earlier))
    expect(page.locator("[data-doubt]")).to_have_count(0)
    page.click("#next")
    page.select_option("#chapter-list", "3")
    page.click("#pick")
    assert download(page).read_text().split() == [
        *("episode,start,end,chapter", "1,0,2,1", "1,2,4.125,3", "1,4.125,6,1", "2,0,9,")
    ]


def test_doubtful_scenes_come_least_sure_first(report):
    page = report(film())
    expect(page.locator("#verdict")).to_have_text("95% sure")
    expect(page.locator("#download")).to_be_disabled()
    least, other = page.locator("[data-doubt]").all()
    choices = ["Chapter 3 40%", "Not in the book 35%", "Chapter 1 20%"]
    expect(least.get_by_role("button")).to_have_text(choices)
    least.get_by_text("Not in the book").click()
    other.get_by_text("Chapter 3").click()
    expect(page.locator("[data-pick][aria-pressed=true]")).to_have_count(2)
    page.get_by_text("Undo").first.click()
    assert download(page).read_text() == "episode,start,end,chapter\n1,4.125,6,\n"


def test_two_tabs_share_their_picks(report):
    one, other = report(film()), report(film())
    one.click("#pick")
    expect(other.locator("#pick-count")).to_have_text("1")


def test_users_text_stays_text(report):
    nasty = "</script><script>alert(1)</script><!-- =SUM(A1) --> | \"'&amp; {{ 1 }} <img src=x>"
    name, words = '"><img src=x> Zoë', "the mill is burning"
    book = book_of([f"🙂 {nasty} “{words}”"], [nasty], titles=[nasty, nasty])
    line, other = Line(1, 0, 1, f"🙂 {nasty} {words}", name), Line(1, 2, 3, nasty)
    scenes = (Scene(1, 0, 2, (name,), nasty), Scene(1, 2, 3, (name,)))
    run = run_of(
        replace(book, title=nasty, notices=(nasty,)),
        [Episode(1, lines=(line, other), scenes=scenes)],
        [Segment(1, 0, 2, 1), Segment(1, 2, 3, None)],
        [Match(line, BookLine(1, 1, words), 50)],
        [Character(name, group=nasty)],
    )
    page = report(run)
    for part in ("h1", "#notices", "#lines", "#passage", "#who", "#invented"):
        expect(page.locator(part)).to_contain_text(nasty)
    expect(page.locator("#scene .pane mark")).to_have_text([words, words])
    page.locator("#names").get_by_text(name).click()
    page.click('#ribbons g[data-chapter="2"]')
    expect(page.locator("#reader-title")).to_have_text(f"2 {nasty}")
    assert (page.locator("script").count(), page.locator("img").count()) == (2, 1)


def test_an_untimed_play_of_one_chapter_without_characters(report):
    play = Episode(1, timed=False, scenes=(Scene(1, 1, 40),))
    page = report(run_of(book_of(["Rain."]), [play], [Segment(1, 1, 40, 1)]))
    expect(page.locator("#scene-list")).to_have_text("line 1 to line 40")
    expect(page.locator("#lines")).to_contain_text("No dialog")
    expect(page.locator("#video-controls")).to_be_hidden()
    expect(page.locator("#characters")).to_contain_text("nothing to chart")


def test_a_phone_needs_no_sideways_scrolling(report, demo):
    page = report(demo)
    page.set_viewport_size({"width": 320, "height": 640})
    for summary in page.locator(".more summary").all():
        summary.click()
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_scene_shows_the_still_nearest_its_middle(report, tmp_path):
    stills = []
    for time, width in ((0.1, 10), (0.9, 20), (1.9, 30)):
        Image.new("RGB", (width, 9)).save(path := tmp_path / f"{width}.jpg")
        stills.append(Still(1, time, path))
    run = film()
    page = report(replace(run, pictures=replace(run.pictures, stills=tuple(stills))))
    expect(page.locator("#still")).to_have_js_property("naturalWidth", 20)
    page.click("#next")
    expect(page.locator("#still")).to_be_hidden()


@pytest.fixture
def video(tmp_path):
    if not shutil.which("ffmpeg"):
        pytest.skip("needs ffmpeg")
    path = tmp_path / "my film #1 é.webm"
    source = ("-f", "lavfi", "-i", "testsrc=d=6:s=64x36:r=5")
    subprocess.run(["ffmpeg", "-v", "error", *source, "-c:v", "libvpx", path], check=True)
    return path


def test_the_video_plays_from_the_scene_and_the_page_follows(report, video):
    page = report(film(video=str(video)))
    page.click("#next")
    player = page.locator("#video")
    player.evaluate("v => { v.onloadedmetadata = () => (v.dataset.from = v.currentTime) }")
    page.click("#play")
    expect(page.locator("#position")).to_have_text("3 of 3", timeout=30_000)
    expect(player).to_have_attribute("data-from", "2")


def test_a_video_that_has_moved_can_be_chosen(report, errors, video):
    page = report(film(video=str(video.with_name("gone.webm"))))
    page.click("#play")
    expect(page.locator("#video-trouble")).to_be_visible()
    errors[:] = [each for each in errors if "ERR_FILE_NOT_FOUND" not in each]
    with page.expect_file_chooser() as chooser:
        page.click("#choose-video")
    chooser.value.set_files(video)
    expect(page.locator("#video")).to_have_js_property("videoWidth", 64)
    expect(page.locator("#video-trouble")).to_be_hidden()
