"""The Read page's main path, corrections, and saving."""

import json

import pytest
from playwright.sync_api import expect

from benchmarks.browser import paste

TEXT = (
    "🧪 Benzaldehyde (1.06 g, 10 mmol) and aniline (0.93 g, 10 mmol) were dissolved in toluene (20 mL). The mixture "
    "was heated for 2 h with Zorblax. The solution was washed with water (10 mL) and concentrated."
)


def word(page, text):
    return page.locator("tspan", has_text=text).first


@pytest.fixture
def page(visit):
    page = visit()
    expect(page.locator(".card")).to_be_visible()
    paste(page, TEXT)
    word(page, "toluene").click()
    expect(page.locator(".card h3")).to_have_text("toluene")
    return page


def test_a_pasted_text_shows_arcs_and_a_card_and_follows_the_user(page):
    expect(page.locator(".arcs .label").first).to_be_visible()
    word(page, "Benzaldehyde").click()
    expect(page.locator(".card dl")).to_contain_text("C7H6O")
    expect(page.locator(".card .atoms circle")).to_have_count(8)
    page.locator(".card li", has_text="Aldehyde").hover()
    expect(page.locator(".card [data-layer]:visible")).to_have_count(1)

    page.get_by_role("link", name="Anaphora").click()
    expect(page.locator(".relations")).to_contain_text("toluene")
    page.get_by_role("link", name="Read").click()
    expect(page.get_by_role("textbox", name="Your text")).to_have_value(TEXT)


def test_a_part_of_a_name_and_its_atoms_light_each_other(visit):
    page = visit(theme="dark")
    expect(page.locator(".card")).to_be_visible()
    paste(page, "4-Bromobenzonitrile (1.0 g) was dissolved in THF.")
    word(page, "Bromobenzonitrile").click()
    discs = page.locator(".card .atoms circle")
    expect(discs).to_have_count(9)

    def lit():
        return [float(disc.get_attribute("opacity") or 0) > 0.3 for disc in discs.all()]

    word(page, "Bromobenzonitrile").hover(position={"x": 40, "y": 10})
    expect(page.locator(".card .lit")).to_have_text("4-Bromo")
    assert sum(lit()) == 1
    bromine = lit().index(True)
    page.locator(".card [data-part]").last.hover()
    assert any(lit()) and not lit()[bromine]
    discs.nth(bromine).hover()
    expect(page.locator(".card .lit")).to_have_text("4-Bromo")


def test_corrections_change_the_card_and_survive_saving(page, visit, tmp_path):
    page.get_by_text("Correct the reading").click()
    structure = page.get_by_role("textbox", name="The right name or SMILES")
    structure.fill("not a compound")
    structure.press("Enter")
    expect(page.get_by_role("alert")).to_be_visible()
    structure.fill("CC#N")
    structure.press("Enter")
    expect(page.locator(".card")).to_contain_text("Nitrile")
    expect(page.locator(".card")).to_contain_text("your correction")

    word(page, "aniline").click()
    expect(page.locator(".card h3")).to_have_text("aniline")
    page.get_by_role("button", name="Not a chemical").click()
    expect(page.locator("tspan[data-chemical]", has_text="aniline")).to_have_count(0)
    page.get_by_role("button", name="Undo the last correction").click()
    expect(page.locator("tspan[data-chemical]", has_text="aniline")).to_have_count(1)

    with page.expect_download() as download:
        page.get_by_role("button", name="Save the analysis").click()
    download.value.save_as(saved := tmp_path / "saved.json")
    assert [edit["value"] for edit in json.loads(saved.read_bytes())["corrections"]] == ["CC#N"]

    later = visit()
    later.get_by_role("button", name="Open a file").click()
    later.locator("input[type=file]").set_input_files(saved)
    expect(word(later, "Zorblax")).to_be_attached()
    later.keyboard.press("Escape")
    word(later, "toluene").click()
    expect(later.locator(".card")).to_contain_text("your correction")


def test_a_missed_chemical_is_added_by_selecting_or_typing_it(page):
    word(page, "concentrated").dblclick()
    selected = page.evaluate("getSelection().toString()").strip()
    page.get_by_role("button", name="Mark as a chemical").click()
    expect(page.locator(".card h3")).to_have_text(selected)

    page.get_by_text("Correct the reading").click()
    missed = page.get_by_role("textbox", name="A chemical that was missed")
    missed.fill("Zorblax")
    missed.press("Enter")
    expect(page.locator(".card h3")).to_have_text("Zorblax")
    expect(page.locator(".card")).to_contain_text("No structure")


def test_pubchem_hears_only_what_the_user_asks_about(page, local_pubchem):
    pubchem = local_pubchem.RequestHandlerClass
    assert not pubchem.asked
    page.get_by_text("Correct the reading").click()
    page.get_by_role("button", name="Ask PubChem").click()
    expect(page.locator(".description")).to_have_text(f"{pubchem.description} ChEBI, through PubChem")
    assert len(pubchem.asked) == 2  # the compound's number, then its description

    page.get_by_role("button", name="Settings").click()
    page.get_by_text("Look names up in PubChem").click()
    page.keyboard.press("Escape")
    word(page, "aniline").click()
    expect(page.locator(".card h3")).to_have_text("aniline")
    expect(page.locator(".description")).to_contain_text("ChEBI")


def test_a_pubchem_failure_is_shown_at_the_button_and_asking_again_works(page, local_pubchem, monkeypatch):
    monkeypatch.setattr(local_pubchem.RequestHandlerClass, "is_down", True)
    paste(page, "Cyclooctanone (1 g) was dissolved in THF.")
    word(page, "Cyclooctanone").click()
    page.set_viewport_size({"width": 1366, "height": 768})
    expect(page.get_by_text("Correct the reading")).to_be_in_viewport()
    page.get_by_text("Correct the reading").click()
    page.get_by_role("button", name="Ask PubChem").click()
    expect(page.locator(".st-key-corrections").get_by_role("alert")).to_contain_text("PubChem was not used")
    monkeypatch.undo()
    page.get_by_role("button", name="Ask PubChem").click()
    expect(page.locator(".description")).to_contain_text("ChEBI")


def test_a_typed_name_follows_the_pubchem_switch_and_anaphora_names_its_resolver(page):
    page.get_by_role("button", name="Settings").click()
    page.get_by_text("Look names up in PubChem").click()
    page.keyboard.press("Escape")
    expect(page.locator(".description")).to_contain_text("ChEBI")
    page.get_by_role("link", name="Anaphora").click()
    expect(page.get_by_text("Found by the neural resolver.")).to_be_visible()
    expect(page.get_by_role("button", name="whole text, unfiltered")).to_be_visible()
    page.get_by_role("link", name="Molecule").click()
    page.get_by_role("textbox", name="Or any name or SMILES").fill("zorblaxine")
    page.get_by_role("textbox", name="Or any name or SMILES").press("Enter")
    expect(page.locator(".attention [data-atom]")).to_have_count(4)
