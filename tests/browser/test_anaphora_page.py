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
