"""The Document page, and the report that holds the same overview."""

import pypdfium2
from playwright.sync_api import expect

from engine import analyze
from engine.examples import EXAMPLES
from engine.render.report.html_report import report


def test_a_supplement_opens_on_its_routes_and_everything_leads_to_its_place(visit):
    page = visit(theme="dark")
    expect(page.locator(".card")).to_be_visible()
    page.get_by_role("combobox", name="Example").click()
    page.get_by_role("option", name="Supplement").click()
    expect(page.locator(".route h4").first).to_have_text("3 steps, 88% overall")
    expect(page.locator(".series .compound")).to_have_count(9)
    page.locator(".series .compound", has_text="4f").click()
    expect(page.locator(".flags")).to_contain_text("the text says 91%")
    expect(page.get_by_role("combobox", name="Outline")).to_be_visible()
    page.get_by_role("button", name="Whole document").click()

    page.get_by_role("tab", name="Findings").click()
    expect(page.locator(".subject b")).to_have_text(["4c", "4f"])
    page.locator(".subject a", has_text="Read").first.click()
    expect(page.locator(".words")).to_contain_text("302.1354")
    page.get_by_role("link", name="Document").click()

    page.get_by_role("tab", name="Compounds").click()
    labels = page.locator(".made td:first-child")
    expect(labels).to_have_count(12)
    page.get_by_role("textbox", name="Substructure").fill("[Cl]")
    page.get_by_role("textbox", name="Substructure").press("Enter")
    expect(labels).to_have_text(["3", "4c"])
    page.get_by_role("combobox", name="Sort by").click()
    page.get_by_role("option", name="Most findings").click()
    expect(labels).to_have_text(["4c", "3"])
    page.locator(".made a", has_text="Molecule").first.click()
    expect(page.locator(".attention .description")).to_contain_text("Chlorophenyl")

    page.get_by_role("link", name="Document").click()
    page.get_by_role("tab", name="Downloads").click()
    for label, value in (("Your name", "A. Chemist"), ("Your email", "a@example.org")):
        page.get_by_role("textbox", name=label).fill(value)
        page.get_by_role("textbox", name=label).press("Enter")
    for label, content in (("ORD records", "reactions {"), ("Findings (CSV)", "found_mass")):
        with page.expect_download() as download:
            page.get_by_role("button", name=label).click()
        assert download.value.suggested_filename.startswith("Supplement")
        assert content in download.value.path().read_text(encoding="utf-8")


def test_a_report_prints_whole_lines_and_a_long_one_unpacks_as_it_is_read(browser):
    document, page = analyze(EXAMPLES[0].text), browser.new_page(viewport={"width": 1400, "height": 900})
    page.set_content(report([document]))
    printed = "".join(sheet.get_textpage().get_text_bounded() for sheet in pypdfium2.PdfDocument(page.pdf(format="A4")))
    assert [word for word in document.text.split() if word.isalpha() and word not in printed] == []

    page.close()
    page = browser.new_page()
    page.set_content(report([analyze(EXAMPLES[-1].text), *[document] * 70]))
    expect(page.locator(".route h4").first).to_have_text("3 steps, 88% overall")
    last = page.locator("section").last
    expect(last.locator(".scheme")).to_have_count(0)
    last.scroll_into_view_if_needed()
    expect(last.locator(".arcs-view svg")).to_be_visible()
    page.close()
