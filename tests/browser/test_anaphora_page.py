"""The Anaphora page's main path."""

import re
from xml.etree import ElementTree
from zipfile import ZipFile

from playwright.sync_api import expect


def test_links_are_filtered_listed_and_downloaded(visit):
    page = visit("anaphora", width=800, theme="dark")
    expect(page.locator(".section", has_text="Work-up")).to_be_visible()
    arcs, rows = page.locator(".arcs .arc"), page.locator(".relations tbody tr")
    expect(rows).to_have_count(arcs.count())

    others = arcs.count() - page.locator(".arcs .work_up").count()
    assert 0 < others < arcs.count()
    page.locator(".st-key-show_work_up label").click()
    expect(arcs).to_have_count(others)
    expect(rows).to_have_count(others)

    with page.expect_download() as download:
        page.get_by_role("button", name="Download SVG").click()
    picture = ElementTree.parse(download.value.path()).getroot()
    assert "4-bromobenzoate" in "".join(picture.itertext())
    assert sum(node.get("class") == "line" for node in picture.iter()) == others

    page.get_by_role("combobox", name="Confidence").click()
    page.get_by_role("option", name="At least 95%").click()
    expect(rows.filter(has_text=re.compile(r"(?<!\d)([0-8]?\d|9[0-4])%$"))).to_have_count(0)

    with page.expect_download() as download:
        page.get_by_role("button", name="Download brat files").click()
    assert any(name.endswith(".ann") for name in ZipFile(download.value.path()).namelist())


def test_the_rules_resolver_names_its_rules(visit):
    page = visit("anaphora")
    expect(page.locator(".relations")).to_contain_text("Confidence")
    page.get_by_role("button", name="Settings").click()
    expect(page.get_by_text("Look names up in PubChem")).to_be_visible()
    expect(page.get_by_label("Look names up in PubChem")).not_to_be_checked()
    page.get_by_role("combobox", name="Anaphora resolver").click()
    page.get_by_role("option", name="rules").click()
    expect(page.locator(".relations th").last).to_have_text("Rule")
    page.keyboard.press("Escape")
    page.locator(".arcs .label").last.hover()
    expect(page.locator(".tooltip")).to_contain_text("rule: ")


def test_links_are_removed_retyped_and_added_and_outlive_a_reload(visit):
    page = visit("anaphora")
    page.set_viewport_size({"width": 1280, "height": 1400})
    rows = page.locator(".relations tbody tr")

    def choose(box, words):
        # A list closes when anything scrolls, as the panel does while it unfolds.
        page.wait_for_function("document.getAnimations().every((animation) => animation.playState !== 'running')")
        expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
        page.get_by_role("combobox", name=box).click()
        expect(page.get_by_role("option").first).to_be_visible()
        page.keyboard.type(words)
        page.get_by_role("option", name=words).first.click()

    expect(rows.filter(has_text="nitrogen")).to_contain_text("covers")
    page.get_by_text("Correct the links").click()
    choose("A link", "K2CO3")
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(rows.filter(has_text="K2CO3")).to_have_count(0)

    choose("A link", "water (10")
    choose("Should be", "is in the work-up")
    page.get_by_role("button", name="Retype").click()
    expect(rows.filter(has_text="water (10")).to_contain_text("used to get")

    choose("A new link from", "brine (50")
    choose("this phrase", "The mixture")
    page.get_by_role("button", name="Add", exact=True).click()
    expect(rows.filter(has_text="your correction")).to_have_count(2)

    page.reload()
    expect(rows.filter(has_text="your correction")).to_have_count(2)
    page.get_by_role("link", name="Reaction").click()
    table = page.locator("table").first
    expect(table).to_contain_text("brine")
    expect(table).not_to_contain_text("K2CO3")


def test_a_chip_leads_to_the_general_procedure(visit):
    page = visit("anaphora")
    page.get_by_role("combobox", name="Example").click()
    page.get_by_role("option", name="Supplement with two planted errors").click()
    expect(page.locator(".route").first).to_be_visible()
    page.get_by_role("link", name="Anaphora").click()
    chip, words = page.locator(".exit", has_text="its procedure"), page.locator(".words")
    for _ in range(12):
        before = words.text_content()
        if chip.count():
            break
        page.get_by_role("button", name="Next").click()
        expect(words).not_to_have_text(before)
    chip.first.click()
    expect(words).to_contain_text(re.compile("^General procedure", re.IGNORECASE))
