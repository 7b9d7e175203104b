"""Files, long documents, bad input, markup and many users."""

from playwright.sync_api import expect

from benchmarks.browser import paste

MARKUP = "<img src=x onerror=alert(1)> **bold** ![a](x) :red[b] :smile: $x$ `c` -> www.invalid"
ALKANES = ("pentane", "hexane", "heptane", "octane", "nonane", "decane", "undecane", "dodecane", "tridecane", "propane")


def procedure(name):
    return f"A solution of 1-bromo{name} (1.0 g) in THF (5 mL) was stirred for 2 h and concentrated to give an oil."


def upload(page, name, content):
    if not page.locator("input[type=file]").count():
        page.get_by_role("button", name="Open a file").click()
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def ready(page):
    expect(page.locator(".card")).to_be_visible()
    return page


def test_a_table_asks_for_its_column_and_is_browsed_by_row(visit):
    page = ready(visit())
    rows = ["first;second", *(f"{procedure('pentane')};{procedure(name)}" for name in ("octane", "decane"))]
    upload(page, "RUNS.CSV", "\r\n".join(rows).encode("utf-16"))
    page.get_by_role("combobox", name="Which column holds the text?").click()
    page.get_by_role("option", name="second").click()
    expect(page.locator(".words")).to_contain_text("bromooctane")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".words")).to_contain_text("bromodecane")


def test_a_long_document_is_browsed_by_procedure(visit):
    page = ready(visit())
    paste(page, "\n\n".join(f"Example {at}\n{procedure(name)}" for at, name in enumerate(ALKANES * 3, 1)))
    expect(page.get_by_role("heading", name="Document")).to_be_visible()
    page.get_by_role("link", name="Read").click()
    expect(page.locator(".words")).to_contain_text("bromopentane")
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".card h3")).to_have_text("1-bromohexane")
    expect(page.locator(".words")).not_to_contain_text("bromopentane")


def test_bad_input_gets_one_sentence_and_markup_stays_text(visit):
    page = ready(visit())
    page.get_by_role("button", name="Read", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("empty")

    paste(page, f"{MARKUP} {procedure('octane')}")
    expect(page.locator(".words")).to_contain_text(MARKUP)
    upload(page, f"{MARKUP}.pdf", b"%PDF-1.7 cut off")
    expect(page.get_by_role("alert")).to_contain_text(".pdf")
    assert MARKUP in page.get_by_role("alert").inner_text().replace("\u2060", "")
    expect(page.get_by_role("alert").locator("a, img, strong, code")).to_have_count(0)
    expect(page.locator("img[src=x]")).to_have_count(0)
    expect(page.get_by_role("textbox", name="Your text")).to_have_value(f"{MARKUP} {procedure('octane')}")


def test_a_paste_is_read_at_once(visit):
    page = ready(visit())
    page.context.grant_permissions(["clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", "The committee met on Tuesday and agreed to wait.")
    page.get_by_role("textbox", name="Your text").press("ControlOrMeta+v")
    expect(page.get_by_text("No chemicals were found")).to_be_visible()


def test_ten_users_each_get_their_own_result(visit):
    pages = [visit() for _ in ALKANES]
    for page, name in zip(pages, ALKANES, strict=True):
        paste(page, procedure(name))
    for page, name in zip(pages, ALKANES, strict=True):
        expect(page.locator(".card h3")).to_have_text(f"1-bromo{name}")
        assert page.locator(".words").text_content() == procedure(name)


def test_a_web_pages_entry_shows_what_it_inherits(visit):
    page = ready(visit(theme="dark"))
    html = (
        "<nav>Home</nav><p>General Procedure A. The amine (1 mmol) and Ac<sub>2</sub>O were stirred in DCM for 2 h.</p>"
        "<p>Acetanilide (2). By General Procedure A from aniline (93 mg). White solid (120 mg, 89%).</p>"
    )
    upload(page, "paper.html", html.encode())
    expect(page.locator(".words")).to_contain_text("Acetanilide")
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Reaction").click()
    expect(page.locator(".over-arrow .inherited")).to_have_text(["DCM", "2\N{NO-BREAK SPACE}h"])
    expect(page.locator(".source summary")).to_contain_text("Follows “General Procedure A.")
