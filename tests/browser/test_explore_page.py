"""The Explore page's main path."""

import json

from playwright.sync_api import expect

PROCEDURE = (
    "A solution of 4-iodoanisole (2.34 g, 10 mmol) and morpholine (1.0 g, 12 mmol) in toluene (20 mL) was heated "
    "for {} h. The mixture was washed with water and evaporated to give 4-(4-methoxyphenyl)morpholine (1.5 g, 78%)."
)


def open_collection(page):
    page.get_by_role("tab", name="Collection").click()
    expect(page.get_by_text("examples, until you add your own")).to_be_visible()
    return page


def upload(page, name, content):
    file = {"name": name, "mimeType": "text/plain", "buffer": content.encode()}
    page.locator("[class*=st-key-collection_files] input").set_input_files(file)


def rows(count):
    return "\n".join(json.dumps({"id": f"<b>{row}</b>", "text": PROCEDURE.format(row + 1)}) for row in range(count))


def search(page, smarts):
    page.get_by_role("textbox", name="Substructure").fill(smarts)
    page.get_by_role("textbox", name="Substructure").press("Enter")


def test_a_click_on_the_sunburst_shows_that_type(visit):
    page = visit("explore", theme="dark")
    expect(page.get_by_text("In your text:")).to_be_visible()
    page.locator("g.slice", has_text="Nitrile").locator("text").click(force=True)
    expect(page.locator(".tile", has_text="acetonitrile").locator("svg")).to_be_visible()


def test_a_hit_is_opened_corrected_saved_and_reopened_by_another_user(visit):
    page = open_collection(visit("explore"))
    upload(page, "rows.jsonl", rows(3) + "\n{broken")
    expect(page.get_by_text("Texts read: 3.")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("rows.jsonl")
    search(page, "c[I")
    expect(page.get_by_text("not valid SMARTS")).to_be_visible()
    search(page, "cI")
    expect(page.locator(".tile")).to_have_text(["4-iodoanisole3 procedures"])
    page.locator(".passage", has_text="<b>1</b>").click()

    expect(page.locator(".card h3")).to_have_text("4-iodoanisole")
    page.get_by_text("Correct the reading").click()
    page.get_by_role("textbox", name="The right name or SMILES").fill("COc1ccc(Cl)cc1")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator(".card")).to_contain_text("your correction")
    page.get_by_role("link", name="Explore").click()
    expect(page.locator(".tile")).to_contain_text(["2 procedures"])
    with page.expect_download() as download:
        page.get_by_role("button", name="Save the collection").click()

    other = open_collection(visit("explore", width=800))
    search(other, "cI")
    expect(other.get_by_text("No compound in the collection matches")).to_be_visible()
    upload(other, "saved.jsonl", download.value.path().read_text(encoding="utf-8"))
    expect(other.get_by_text("Texts read: 3.")).to_be_visible()
    search(other, "cCl")
    expect(other.locator(".passage")).to_contain_text(["<b>1</b>"])


def test_reading_stops_and_goes_on(visit):
    page = open_collection(visit("explore"))
    upload(page, "rows.jsonl", rows(3000))
    for _ in range(2):
        expect(page.get_by_text(" of 3,000 texts")).to_be_visible()
        page.get_by_role("button", name="Stop reading").click()
        expect(page.get_by_text("unread.")).to_be_visible()
        expect(page.locator(".tile", has_text="4-iodoanisole")).to_be_visible()
        page.get_by_role("button", name="Go on").click()


def test_hits_are_listed_and_saved_as_procedures(visit):
    page = open_collection(visit("explore"))
    upload(page, "rows.jsonl", rows(2) + "\n" + json.dumps({"text": "Aryl halides react."}))
    expect(page.get_by_text("Texts read: 3.")).to_be_visible()
    search(page, "cI")
    expect(page.get_by_text("Chemicals with no structure to search: 1.")).to_be_visible()
    page.get_by_text("List the procedures").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save these procedures").click()
    assert download.value.path().read_text(encoding="utf-8").count("was heated for") == 2


def test_a_slice_can_be_clicked_again_after_the_list_is_used(visit):
    page = visit("explore")
    for _ in range(2):
        page.locator("g.slice", has_text="Nitrile").locator("text").click(force=True)
        expect(page.locator(".tile", has_text="acetonitrile")).to_be_visible()
        page.get_by_role("combobox", name="Type", exact=True).fill("Ketone")
        page.get_by_role("option", name="Ketone").click()
        expect(page.locator(".tile", has_text="acetone")).to_be_visible()
        expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
