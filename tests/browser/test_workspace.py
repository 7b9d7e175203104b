"""Nothing of the user's is lost, and a correction reaches all that depends on it."""

import json

import pytest
from playwright.sync_api import expect

from benchmarks.browser import paste
from engine import analyze
from engine.serialization import to_json

TEXT = (
    "Benzaldehyde (1.06 g, 10 mmol) and aniline (0.93 g) were dissolved in DMA (20 mL). The mixture was heated for "
    "{} h, diluted with DMA (5 mL) and concentrated to give N-benzylideneaniline (1.5 g)."
)


def word(page, text):
    return page.locator("tspan[data-chemical]", has_text=text)


def correct(page, name, value):
    word(page, name).first.click()
    expect(page.locator(".card h3")).to_contain_text(name)
    box = page.get_by_role("textbox", name="The right name or SMILES")
    if not page.get_by_role("textbox", name="A chemical that was missed").is_visible():
        page.get_by_text("Correct the reading").click()
    box.fill(value)
    box.press("Enter")
    expect(page.locator(".card")).to_contain_text("your correction")


def expect_corrected(page, name, formula, at=0):
    word(page, name).nth(at).click()
    expect(page.locator(".card dl")).to_contain_text(formula)


def open_file(page, name, content):
    page.get_by_role("button", name="Open a file").click()
    page.locator(".st-key-upload input").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})
    expect(word(page, "Benzaldehyde")).to_be_attached()
    page.keyboard.press("Escape")


def choose(page, title):
    page.get_by_role("combobox", name="Example").click()
    page.get_by_role("combobox", name="Example").fill(title)
    page.get_by_role("option", name=title).first.click()


def saved(page, button="Save the analysis"):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path().read_bytes()


def table(count):
    return "\n".join(json.dumps({"id": f"row{row}", "text": TEXT.format(row + 1)}) for row in range(count)).encode()


@pytest.fixture
def page(visit):
    page = visit()
    expect(page.locator(".card")).to_be_visible()
    return page


def test_a_correction_outlives_edits_examples_and_a_reload_and_is_one_users_own(page, visit):
    paste(page, TEXT.format(2))
    correct(page, "DMA", "CNC")
    expect_corrected(page, "DMA", "C2H7N", at=1)
    paste(page, f"First, {TEXT.format(3)} ")
    expect(page.locator("tspan", has_text="First")).to_be_attached()
    expect_corrected(page, "DMA", "C2H7N", at=1)

    choose(page, "Suzuki")
    expect(word(page, "DMA")).to_have_count(0)
    choose(page, "Yours: First")
    expect_corrected(page, "DMA", "C2H7N")
    page.reload()
    expect(page.get_by_role("textbox", name="Your text")).to_have_value(f"First, {TEXT.format(3)} ")
    expect_corrected(page, "DMA", "C2H7N")

    other = visit()
    expect(other.locator(".card")).to_be_visible()
    expect(word(other, "DMA")).to_have_count(0)

    page.get_by_text("Correct the reading").click()
    page.get_by_role("button", name="Undo the last correction").click()
    expect(page.locator(".card dl")).to_contain_text("C4H9NO")
    page.get_by_role("button", name="Redo").click()
    expect(page.locator(".card dl")).to_contain_text("C2H7N")


def test_a_correction_can_be_kept_to_one_place(page):
    paste(page, TEXT.format(2))
    word(page, "DMA").first.click()
    page.get_by_text("Correct the reading").click()
    page.get_by_text("Only here, not in all 2 mentions").click()
    correct(page, "DMA", "CNC")
    expect_corrected(page, "DMA", "C4H9NO", at=1)


def test_a_files_rows_and_the_collection_share_their_corrections(page):
    paste(page, "Toluene was distilled.")
    expect(word(page, "Toluene")).to_be_attached()
    open_file(page, "rows.jsonl", table(2))
    expect(page.get_by_role("textbox", name="Your text")).to_have_value("")
    correct(page, "DMA", "CNC")
    page.get_by_role("button", name="Next").click()
    expect_corrected(page, "DMA", "C4H9NO")
    page.get_by_role("button", name="Previous").click()
    expect_corrected(page, "DMA", "C2H7N")
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_role("button", name="Next")).to_be_disabled()

    def add(name, content):
        file = {"name": name, "mimeType": "text/plain", "buffer": content}
        page.locator("[class*=st-key-collection_files] input").set_input_files(file)

    page.get_by_role("link", name="Explore").click()
    page.get_by_role("tab", name="Collection").click()
    expect(page.get_by_text("examples, until you add your own")).to_be_visible()
    add("rows.jsonl", table(2))
    expect(page.get_by_text("Texts read: 2.")).to_be_visible()
    collection = saved(page, "Save the collection")
    assert [len(json.loads(line)["corrections"]) for line in collection.splitlines()] == [2, 0]

    add("saved.jsonl", collection + to_json(analyze("Use THF.")).encode())
    expect(page.get_by_text("Texts read: 3.")).to_be_visible()
    page.get_by_role("button", name="Clear", exact=True).click()
    expect(page.get_by_text("examples, until you add your own")).to_be_visible()
    page.reload()
    page.get_by_role("tab", name="Collection").click()
    page.get_by_role("button", name="Undo Clear").click()
    expect(page.get_by_text("Texts read: 3.")).to_be_visible()


def test_the_reagent_table_takes_a_role_and_an_amount(page):
    page.set_viewport_size({"width": 1280, "height": 1600})  # scrolling would close the list of roles
    paste(page, TEXT.format(2))
    expect(word(page, "DMA")).to_have_count(2)
    page.get_by_role("link", name="Reaction").click()
    page.get_by_text("Correct the table").click()
    box = page.get_by_role("textbox", name="Amount or density")
    box.fill("some")
    box.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("a number and a unit")
    box.fill("530 mg, 5.0 mmol")
    box.press("Enter")
    expect(page.locator(".reagents tr", has_text="0.93 g")).to_contain_text("2.00")
    expect(page.get_by_role("button", name="Undo the last correction")).to_be_visible()
    page.get_by_role("combobox", name="Role").click()
    page.get_by_role("option", name="Catalyst").click()
    page.get_by_role("button", name="Apply").click()
    expect(page.locator(".reagents tr.catalyst")).to_contain_text("530 mg")


def test_a_reopened_analysis_keeps_its_models_and_sends_nothing(page, local_pubchem):
    asked, text = local_pubchem.RequestHandlerClass.asked, TEXT.format(2)
    document = json.loads(to_json(analyze(text, anaphora="rules", typing="tuned")))
    document["chemicals"][0] |= {"smiles": "CCO", "source": "pubchem"}
    document["corrections"] = [{"action": "pubchem", "span": [0, 12], "value": None}]
    before = len(asked)
    open_file(page, "saved.json", json.dumps(document).encode())
    correct(page, "DMA", "CNC")
    after = json.loads(saved(page))
    assert (after["anaphora"], after["typing"], after["chemicals"][0]["smiles"]) == ("rules", "tuned", "CCO")
    assert len(asked) == before


def test_what_if_edits_wait_for_their_own_molecule(visit):
    page = visit("molecule")
    molecule = page.get_by_role("textbox", name="Or any name or SMILES")
    molecule.fill("ethyl acetate")
    molecule.press("Enter")
    expect(page.locator(".attention [data-atom]")).to_have_count(6)
    page.get_by_role("tab", name="What if?").click()
    before = page.get_by_role("textbox", name="Words before it")
    before.fill("dry")
    before.press("Enter")
    expect(page.get_by_role("button", name="Keep these edits")).to_be_enabled()
    page.get_by_role("tab", name="Attention").click()
    expect(page.locator(".attention")).to_be_visible()
    page.reload()
    page.get_by_role("tab", name="What if?").click()
    expect(before).to_have_value("dry")
    molecule.fill("toluene")
    molecule.press("Enter")
    expect(before).to_have_value("")


def test_the_typed_text_and_the_settings_outlive_a_reload_on_a_page_that_hides_them(page):
    paste(page, TEXT.format(2))
    expect(word(page, "Benzaldehyde")).to_be_attached()
    resolver = page.get_by_role("combobox", name="Anaphora resolver")
    page.get_by_role("button", name="Settings").click()
    resolver.click()
    page.get_by_role("option", name="rules").click()
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Anaphora").click()
    expect(page.locator(".st-key-anaphora_arcs .words")).to_contain_text("Benzaldehyde")

    page.reload()
    expect(page.locator(".st-key-anaphora_arcs .words")).to_contain_text("Benzaldehyde")
    page.get_by_role("link", name="Read", exact=True).click()
    expect(page.get_by_role("textbox", name="Your text")).to_have_value(TEXT.format(2))
    page.get_by_role("button", name="Settings").click()
    expect(resolver).to_have_value("rules")
