from playwright.sync_api import expect

from benchmarks.browser import paste


def give_text(page, text):
    page.get_by_role("button", name="Your text").click()
    paste(page, text)
    page.keyboard.press("Escape")


def test_scheme_table_flow_and_downloads(visit):
    page = visit("reaction")
    expect(page.locator(".scheme .reactants svg")).to_have_count(2)
    expect(page.locator(".over-arrow")).to_contain_text("90 °C, 12 h")
    expect(page.locator(".over-arrow")).not_to_contain_text("ethyl acetate")
    expect(page.locator(".scheme .products strong")).to_have_text("88%")
    expect(page.locator(".reagents tr", has_text="limiting")).to_contain_text("methyl 4-bromobenzoate")
    expect(page.locator(".flags")).to_have_count(0)

    brine = page.locator(".flow .node", has_text="brine").first
    brine.click()
    expect(page.locator(".flow p:visible")).to_contain_text("washed with brine")
    expect(brine.locator("rect")).to_have_css("stroke-width", "2px")

    expect(page.locator(".operation.related")).to_contain_text("Wash")
    page.locator(".operation", has_text="90 °C").click()
    expect(page.locator(".flow p:visible mark")).to_contain_text("90 °C")

    with page.expect_download() as download:
        page.get_by_role("button", name="Reaction SMILES").click()
    reactants, _, product = download.value.path().read_text().split(">")
    assert ("Br" in reactants, "Br" in product) == (True, False)


def test_a_wrong_yield_is_flagged_and_prose_has_no_reaction(visit):
    page = visit("reaction", width=800, theme="dark")
    expect(page.locator(".scheme")).to_be_visible()
    give_text(
        page,
        "Aniline (0.93 g, 10.0 mmol) and acetic anhydride (1.22 g, 12.0 mmol) were stirred for 1 h <img src=x>. "
        "The mixture was poured into water and filtered to give acetanilide (0.81 g, 95%).",
    )
    expect(page.locator(".flags")).to_contain_text("is 60%; the text says 95%")
    expect(page.locator(".flow img")).to_have_count(0)
    give_text(page, "The meeting was moved to Tuesday.")
    expect(page.get_by_text("This text holds no reaction.")).to_be_visible()


def test_reported_peaks_are_drawn_and_an_assumption_is_shown(visit):
    page = visit("reaction")
    expect(page.locator(".scheme")).to_be_visible()
    give_text(
        page,
        "Methyl benzoate (1.36 g, 10.0 mmol) was stirred with LiOH (420 mg, 10.0 mmol) in THF to give benzoic acid. "
        "1H NMR (CDCl3) δ 8.12 (d, 2H), 7.62 (t, 1H), 7.48 (t, 2H). 13C NMR δ 172.5, 133.8, 130.2, 129.3, 128.5.",
    )
    expect(page.locator(".sticks rect")).to_have_count(8)
    expect(page.locator(".flags")).to_contain_text("Amount agrees only on an assumption")
