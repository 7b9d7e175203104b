"""The Molecule page's main path. Its 3D tests need `npm install --no-save 3dmol@2.5.5`."""

import os
from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from benchmarks.browser import running_app

VIEWER = Path(os.environ.get("CHEMLENS_3DMOL") or Path(__file__).parents[2] / "node_modules/3dmol/build/3Dmol-min.js")
NO_WEBGL = "HTMLCanvasElement.prototype.getContext = () => null"
VIEWER_OBJECT = 'window[Object.keys(window).find((name) => name.startsWith("viewer_"))]'
ATOM_COLOURS = f"() => {VIEWER_OBJECT}.selectedAtoms({{}}).map((atom) => atom.style.sphere?.color)"


def enter(page, label, value, key="Enter"):
    box = page.get_by_role("textbox", name=label, exact=True)
    box.fill(value)
    box.press(key)


def open_molecule(page, smiles="N#CCCBr", atoms=5):
    expect(page.locator(".attention [data-word]").first).to_be_visible()
    enter(page, "Or any name or SMILES", smiles)
    expect(page.locator(".attention [data-atom]")).to_have_count(atoms)
    return page.locator(".attention [data-word]"), page.locator(".attention [data-atom]")


def shades(marks):
    return marks.evaluate_all("marks => marks.map((mark) => mark.getAttribute('fill-opacity'))")


def test_pointing_shades_in_the_browser_and_the_picture_downloads(visit):
    page = visit("molecule")
    words, atoms = open_molecule(page)
    expect(page.locator(".st-key-attention_matrix .hm")).to_be_attached()
    caption = page.locator(".attention h3")
    page.evaluate("() => { window.sent = 0; WebSocket.prototype.send = () => window.sent++; }")

    bromine = words.filter(has_text="brom").first
    bromine.hover()
    expect(caption).to_contain_text(f"“{bromine.inner_text()}”")
    assert [float(shade) > 0.7 for shade in shades(atoms)] == [False] * 4 + [True]
    words.last.hover()
    expect(page.locator("[data-peak]")).to_contain_text("Only")  # it has nothing to look at
    atoms.nth(3).click()
    page.keyboard.press("ArrowRight")
    expect(caption).to_contain_text("Br5")
    assert bromine.get_attribute("style") == "--shade: 75%;"

    bromine.click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download SVG").click()
    discs = ElementTree.parse(download.value.path()).findall(".//*[@data-atom]")
    assert [disc.get("fill-opacity") for disc in discs] == shades(atoms)
    assert page.evaluate("sent") == 0


def test_why_and_what_if(visit):
    page = visit("molecule", width=800, theme="dark")
    open_molecule(page)
    page.get_by_role("radio", name="Atoms look at words").click()
    expect(page.locator(".attention h3")).to_contain_text("How much each atom looks at")
    page.get_by_role("tab", name="Why this type?").click()
    expect(page.locator(".st-key-parts_of_the_score")).to_contain_text("The structure")
    expect(page.locator(".st-key-effects [data-atom]")).to_have_count(5)

    page.get_by_role("tab", name="What if?").click()
    enter(page, "Structure (SMILES or a name)", "C1CC(")
    expect(page.get_by_role("alert")).to_contain_text("valid SMILES")
    enter(page, "Structure (SMILES or a name)", "ethyl acetate")
    expect(page.locator(".st-key-scores_before_and_after")).to_contain_text("After")
    enter(page, "Description", "An <img src=x> **ester**.", "Control+Enter")
    page.get_by_role("button", name="Keep these edits").click()
    expect(page.get_by_text("This is your edited copy.")).to_be_visible()
    page.get_by_role("tab", name="Attention").click()
    expect(page.locator(".attention .description")).to_have_text("An <img src=x> **ester**.")
    expect(page.locator(".attention [data-atom]")).to_have_count(6)


@pytest.mark.skipif("CHEMLENS_3DMOL" in os.environ, reason="a local copy of the viewer is set")
def test_the_viewer_is_fetched_only_on_request_and_its_absence_is_explained(visit):
    page = visit("molecule")
    open_molecule(page)
    expect(page.locator("iframe")).to_have_count(0)
    page.get_by_text("Show in 3D").click()
    expect(page.get_by_text("its script could not be loaded")).to_be_visible()


class TestWithALocalViewer:
    @pytest.fixture(scope="class")
    @classmethod
    def app_url(cls, private_folders):
        if not VIEWER.is_file() and not os.environ.get("CI"):
            pytest.skip("3Dmol is absent; run `npm install --no-save 3dmol@2.5.5`")
        with running_app(CHEMLENS_3DMOL=str(VIEWER)) as url:
            yield url

    def test_the_conformer_takes_the_same_colours(self, visit):
        page = visit("molecule")
        _, atoms = open_molecule(page)
        expect(page.locator("iframe[srcdoc*=' Br ']")).to_be_visible()
        expect(page.locator(".st-key-conformer_view [role=status]")).to_be_hidden()
        atoms.nth(4).click()
        frame = page.locator("iframe").element_handle().content_frame()
        frame.wait_for_function(f"() => ({ATOM_COLOURS})().findIndex(Boolean) === 4")
        assert frame.evaluate(ATOM_COLOURS)[4] == "#f08c1a"
        frame.wait_for_function(f"() => ({VIEWER_OBJECT}).getView().every(Number.isFinite)")

    def test_no_webgl_is_explained(self, visit):
        page = visit("molecule")
        page.add_init_script(NO_WEBGL)
        page.reload()
        expect(page.get_by_text("WebGL turned off")).to_be_visible()


def test_an_unknown_name_stays_an_error_and_a_later_click_on_read_wins(visit):
    page = visit("molecule")
    open_molecule(page)
    enter(page, "Or any name or SMILES", "zorblaxine")
    expect(page.get_by_role("alert")).to_contain_text("zorblaxine")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("zorblaxine")
    expect(page.locator(".attention")).to_have_count(0)
    enter(page, "Or any name or SMILES", "CO")
    expect(page.get_by_text("was read as a name or formula")).to_be_visible()
    page.get_by_role("link", name="Read").click()
    page.locator("tspan[data-chemical]", has_text="ethyl acetate").click()
    expect(page.locator(".card h3")).to_have_text("ethyl acetate")
    page.get_by_role("link", name="Molecule").click()
    expect(page.locator(".attention [data-atom]")).to_have_count(6)
