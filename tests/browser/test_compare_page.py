"""The Compare page's main path."""

import json
import os
import shutil
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread

import pytest
from playwright.sync_api import expect

from benchmarks.browser import running_app
from engine import checkpoints
from engine.evaluation.published import published

TEXT = "Benzylamine was dissolved in ethanol. The solution was stirred."
# Both are labelled wrongly on purpose, so that any model has an error to show.
ANNOTATIONS = "T1\tENTITY 0 11\tBenzylamine\nT2\tENTITY 29 36\tethanol\nR1\tCONTAINED Arg1:T2 Arg2:T1\n"
SENTENCES = [
    {"tokens": ["Add", "ethyl", "acetate", "<i>"], "annotations": [{"start": 1, "end": 3, "labels": ["Thiols"]}]}
]


def upload(page, files):
    page.get_by_role("tab", name="Your labelled data").click()
    page.locator(".st-key-labelled_uploads input").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": content.encode()} for name, content in files.items()]
    )


def test_models_are_set_side_by_side_and_a_users_own_is_among_them(visit, request):
    shipped, folder = checkpoints.find("typing", "tuned"), Path(os.environ["CHEMLENS_MODELS"]) / "typing"
    folder.mkdir()
    request.addfinalizer(lambda: shutil.rmtree(folder))
    for file in (shipped.card, shipped.weights):
        shutil.copy(file, folder / f"mine{file.suffix}")
    page = visit("compare")
    heads = page.locator(".st-key-variant_grid thead th")
    expect(heads).to_contain_text(["Structure says", "tuned", "full"])
    page.get_by_role("combobox", name="Typing models").fill("mine")
    page.get_by_role("option", name="mine").click()
    expect(heads.last).to_contain_text("mine")
    page.keyboard.press("Escape")

    page.get_by_role("tab", name="Links in your text").click()
    arcs = page.locator(".arcs .arc")
    expect(arcs.first).to_be_attached()
    shared = page.get_by_role("button", name="Shared:")
    differing = arcs.count() - int(shared.inner_text().split()[-1])
    shared.click()
    expect(arcs).to_have_count(differing)


def test_published_scores_stand_beside_the_papers(visit):
    page, scores = visit("compare", width=800, theme="dark"), published()
    page.get_by_role("tab", name="Benchmarks").click()
    expect(page.locator(".st-key-table_ii")).to_contain_text("38.6")
    expect(page.locator(".st-key-table_ii .errorbar")).to_have_count(10)
    expect(page.locator(".st-key-published_by_link")).to_contain_text(
        f"All ({scores.typing['tuned'].overall.mentions:,})"
    )
    page.get_by_role("radio", name="Links (ChEMU-Ref)").click()
    expect(page.locator(".st-key-table_6")).to_contain_text("75.7")
    expect(page.locator(".st-key-confusion")).to_contain_text(
        f"{scores.anaphora['neural'].confusion['work_up']['work_up']:,}"
    )


def test_uploaded_labels_are_scored_and_their_errors_shown(visit):
    page = visit("compare")
    upload(page, {"types.json": json.dumps(SENTENCES)})
    errors = page.locator(".st-key-typing_errors tbody")
    expect(errors).to_contain_text("Add ethyl acetate <i>")
    expect(errors).to_contain_text("Thiol missed")

    page = visit("compare")
    upload(page, {"a.txt": TEXT, "a.ann": ANNOTATIONS})
    expect(page.locator(".st-key-error_arcs")).to_contain_text("held in (missed)")


def test_labels_that_are_not_scored_are_counted_and_files_of_one_name_both_count(visit):
    page = visit("compare")
    misspelt = [{**SENTENCES[0], "annotations": [{"start": 1, "end": 3, "labels": ["Estres"]}]}, *SENTENCES]
    page.get_by_role("tab", name="Your labelled data").click()
    files = [
        {"name": "a.json", "mimeType": "text/plain", "buffer": json.dumps(s).encode()} for s in (SENTENCES, misspelt)
    ]
    page.locator(".st-key-labelled_uploads input").set_input_files(files)
    expect(page.get_by_role("alert")).to_contain_text("1 of 3. These labels are misspelt or not scored: Estres.")


class StalledHub(BaseHTTPRequestHandler):
    asked, released = [], Event()

    def do_HEAD(self):
        self.asked.append(self.path)
        self.released.wait(60)
        self.send_error(404)


class TestWithoutTheEncoder:
    @pytest.fixture(scope="class")
    @classmethod
    def app_url(cls, private_folders, tmp_path_factory):
        with ThreadingHTTPServer(("127.0.0.1", 0), StalledHub) as hub:
            Thread(target=hub.serve_forever, daemon=True).start()
            cache, address = str(tmp_path_factory.mktemp("hub")), f"http://127.0.0.1:{hub.server_port}"
            with running_app(HF_ENDPOINT=address, HF_HOME=cache, HF_HUB_CACHE=cache, HF_HUB_OFFLINE="0") as url:
                yield url
            hub.shutdown()

    def test_finished_columns_show_during_the_download_and_a_failure_can_be_retried(self, visit):
        page = visit("compare")
        expect(page.get_by_text("Downloading the other models")).to_be_visible()
        expect(page.locator("[class*=st-key-variant_grid] thead th")).to_contain_text(["grounded", "tuned", "rules"])
        StalledHub.released.set()
        retry = page.get_by_role("button", name="Try again")
        expect(retry).to_be_visible()
        before = len(StalledHub.asked)
        retry.click()
        for _ in range(100):
            page.wait_for_timeout(100 * (len(StalledHub.asked) == before))
        assert len(StalledHub.asked) > before and all("/resolve/1110a243" in path for path in StalledHub.asked)

        expect(retry).to_be_visible()
        page.locator(".st-key-variant_grid a", has_text="Why this type?").first.click()
        expect(page.locator(".st-key-parts_of_the_score")).to_be_visible()
