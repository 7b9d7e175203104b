"""Against a server on this machine that answers as PubChem does."""

import json
import ssl
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from urllib.parse import parse_qsl

import pubchempy
import pytest
import trustme

from engine.linking import pubchem, pubchem_client
from engine.linking.linker import link_names
from engine.linking.pubchem import enrich

COMPOUNDS = {
    ("inchikey", "WYURNTSHIVDZCO-UHFFFAOYSA-N"): [(1, "C1CCOC1")],
    ("name", "examplazole"): [(2, "CC1=NC=CN1CCO")],
    ("name", "twinamine"): [(3, "CCN"), (4, "CNC")],
    ("name", "sodium examplate"): [(5, "CCOC(C)=O")],
    ("name", "rac-examplol"): [(6, "C[C@H](O)CC")],
}
DESCRIPTIONS = {
    "1": [
        {"Description": "A flammable liquid.", "DescriptionSourceName": "Hazard list"},
        {
            "Description": "A cyclic\nether.",
            "DescriptionSourceName": "ChEBI",
            "DescriptionURL": "https://example.org/1",
        },
    ],
    "6": [{"Description": "An alcohol.", "DescriptionSourceName": "Other", "DescriptionURL": "javascript:alert(1)"}],
}
BUSY = (503, {}, b"<html>Too many requests</html>")


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        [query] = parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self.server.queries.append(query)
        fault = self.server.faults.pop(0) if self.server.faults else None
        if fault == "hang":
            self.server.released.wait()
            return
        status, headers, body = fault or self.answer(query)
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def answer(self, query):
        if self.path == "/compound/cid/description/JSON":
            reply = {"InformationList": {"Information": [{"Title": "A title"}, *DESCRIPTIONS.get(query[1], [])]}}
        elif self.path == f"/compound/{query[0]}/property/SMILES/JSON" and query in COMPOUNDS:
            reply = {
                "PropertyTable": {"Properties": [{"CID": cid, "SMILES": smiles} for cid, smiles in COMPOUNDS[query]]}
            }
        else:
            return 404, {}, b'{"Fault": {"Code": "PUGREST.NotFound", "Message": "No CID found"}}'
        return 200, {}, json.dumps(reply).encode()

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.queries, server.faults, server.released = [], [], threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(pubchempy, "API_BASE", pubchempy.API_BASE)
        monkeypatch.setenv("CHEMLENS_PUBCHEM_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("CHEMLENS_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(pubchem_client, "CLIENT", pubchem_client.Client())
        yield server
        server.released.set()
        server.shutdown()


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """The client's waits move this clock, and take no time."""

    class Clock:
        now, wakings = 0.0, []

        def sleep(self, seconds):
            self.now += seconds
            self.wakings.append(self.now)

        def monotonic(self):
            return self.now

        def time(self):
            return time.time() + self.now

    monkeypatch.setattr(pubchem_client, "time", Clock())
    return pubchem_client.time


def ask(*names):
    return enrich(link_names(names))


def test_an_unread_name_gets_a_structure_and_a_composed_description():
    [link], warnings = ask("examplazole")
    assert (link.smiles, link.source, link.description_source, warnings) == ("Cc1nccn1CCO", "pubchem", "composed", [])


def test_a_known_structure_is_kept_and_its_description_credited(server):
    [link], _ = ask("THF")
    assert (link.smiles, link.source, link.description) == ("C1CCOC1", "reagents", "A cyclic ether.")
    assert (link.description_source, link.description_url) == ("ChEBI", "https://example.org/1")
    assert "THF" not in str(server.queries)


def test_a_racemate_gets_no_hand_and_a_script_is_no_address():
    [link], _ = ask("rac-examplol")
    assert (link.smiles, link.description_source, link.description_url) == ("CCC(C)O", "Other", None)


@pytest.mark.parametrize("name", ["twinamine", "sodium examplate", "nosuchazole"])
def test_a_doubtful_or_missing_answer_gives_no_structure_and_says_why(name):
    [link], warnings = ask(name)
    assert (link.smiles, warnings) == (None, [])
    assert "PubChem" in link.note


def test_class_words_materials_and_abbreviations_are_never_sent(server):
    links, _ = ask("aryl halides", "Celite", "brine", "xylene", "SAR")
    assert server.queries == []
    assert links[-1].smiles is None


def test_requests_are_at_most_five_a_second(clock):
    ask("THF", "examplazole", "nosuchazole")
    assert len(clock.wakings) == 5
    assert all(later - earlier >= 0.2 for earlier, later in pairwise(clock.wakings))


def test_a_busy_server_is_given_the_time_that_it_asks_for(server, clock):
    server.faults += [BUSY, (503, {"Retry-After": "7"}, b"")]
    [link], warnings = ask("examplazole")
    assert (link.source, warnings, clock.wakings[:3]) == ("pubchem", [], [0, 1, 8])


def test_a_loaded_server_slows_the_next_request(server, clock):
    server.faults.append((200, {"X-Throttling-Control": "Request Count status: Red (80%)"}, b"{}"))
    ask("nosuchazole", "otherazole")
    assert clock.wakings == [0, 1]


@pytest.mark.parametrize(
    ("faults", "reason"),
    [
        ([BUSY] * 3, "busy"),
        ([(200, {}, b"<html>")], "cannot be read"),
        ([(200, {}, b'{"PropertyTable": 3}')], "cannot be read"),
        ([(500, {}, b"[]")], "cannot be read"),
        (["hang"], "in time"),
    ],
)
def test_when_it_fails_the_links_stand_and_one_warning_says_so(server, monkeypatch, clock, faults, reason):
    monkeypatch.setattr(pubchem_client, "TIMEOUT_SECONDS", 0.5 if faults == ["hang"] else 10)
    server.faults += faults
    links, [warning] = ask("THF", "examplazole")
    assert links == link_names(["THF", "examplazole"])
    assert reason in warning
    assert ("name", "examplazole") not in server.queries
    server.faults.clear()
    clock.now += pubchem_client.REST_SECONDS
    monkeypatch.setattr(pubchem_client, "TIMEOUT_SECONDS", 10)
    assert ask("examplazole")[0][0].source == "pubchem"


def test_answers_are_cached_and_a_corrupt_cache_is_fetched_again(server, tmp_path):
    first = ask("THF", "nosuchazole")
    assert (ask("THF", "nosuchazole"), len(server.queries)) == (first, 3)
    for path in (tmp_path / "cache").rglob("*.json"):
        path.write_bytes(b"\xff{")
    assert (ask("THF", "nosuchazole"), len(server.queries)) == (first, 6)


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path):
    (tmp_path / "cache").write_text("a file where the folder should be")
    [link], warnings = ask("examplazole")
    assert (link.source, warnings) == ("pubchem", [])


def test_the_cache_and_the_number_of_names_are_bounded(server, monkeypatch, tmp_path):
    monkeypatch.setattr(pubchem_client, "CACHED_REPLIES", 3)
    monkeypatch.setattr(pubchem, "MAX_PUBCHEM_NAMES", 6)
    _, [warning] = ask(*(f"nosuch{letter}zole" for letter in "abcdefgh"))
    assert (len(server.queries), "first 6 of 8" in warning) == (6, True)
    assert len(list((tmp_path / "cache").rglob("*.json"))) <= 3


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, a test cannot add to the system's certificates")
def test_a_proxys_certificate_is_trusted_only_once_the_system_trusts_it(server, monkeypatch, tmp_path):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as proxy:
        proxy.queries, proxy.faults, proxy.socket = [], [], context.wrap_socket(proxy.socket, server_side=True)
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("CHEMLENS_PUBCHEM_URL", f"https://127.0.0.1:{proxy.server_port}")
        _, refused = ask("ethanol")
        authority.cert_pem.write_to_path(tmp_path / "system.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "system.pem"))
        pubchem_client.CLIENT.wake()
        _, accepted = ask("ethanol")
        proxy.shutdown()
    assert "certificate" in refused[0]
    assert proxy.queries and not accepted
