"""Requests to PubChem, with what PubChemPy lacks: a timeout, the rate limit, back-off and a disk cache."""

import contextlib
import hashlib
import os
import ssl
import threading
import time
import urllib.request
from http.client import HTTPException
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import pubchempy
import truststore

from engine import settings

Reply = TypeVar("Reply")

TIMEOUT_SECONDS = 10.0
REQUEST_SPACING_SECONDS = 0.22  # PubChem allows five requests a second
BACK_OFF_SECONDS = (1.0, 3.0)
REST_SECONDS = 30.0  # after a failure, so that a batch does not wait out the timeout for each document
CACHED_REPLIES = 5_000
_CACHE_SECONDS = 30 * 24 * 3600
_LONGEST_WAIT_SECONDS = 10.0
_MAX_REPLY_BYTES = 1_000_000
_NOTHING_FOUND = b"{}"
# PubChemPy raises TypeError when an error's body is JSON of another shape than PubChem's.
_FAULTS = (pubchempy.PubChemPyError, OSError, HTTPException, ValueError, TypeError, msgspec.DecodeError)


class UnavailableError(Exception):
    """PubChem gave no usable answer. The message says why, in a few words."""


class Client:
    """One is shared by all threads, since the rate limit is for the whole machine."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._next_request = 0.0
        self._resting_until = 0.0
        self._last_failure = ""

    def wake(self) -> None:
        """Ends the rest after a failure, for a user who asks again."""
        self._resting_until = 0.0

    def get(self, namespace: str, identifier: str, operation: str, shape: type[Reply]) -> Reply:
        """`shape` must have a default for every field: that is the reply when PubChem knows nothing."""
        digest = hashlib.sha256(repr((namespace, identifier, operation)).encode()).hexdigest()
        path = settings.cache_folder() / "pubchem" / f"{digest}.json"
        with contextlib.suppress(OSError, ValueError, msgspec.DecodeError):
            if time.time() - path.stat().st_mtime < _CACHE_SECONDS:
                return msgspec.json.decode(path.read_bytes(), type=shape)
        if time.monotonic() < self._resting_until:
            raise UnavailableError(self._last_failure)
        try:
            body = self._fetch(namespace, identifier, operation)
            reply = msgspec.json.decode(body, type=shape)
        except _FAULTS as error:
            self._last_failure, self._resting_until = _reason(error), time.monotonic() + REST_SECONDS
            raise UnavailableError(self._last_failure) from error
        with contextlib.suppress(OSError):
            _store(path, body)
        return reply

    def _fetch(self, namespace: str, identifier: str, operation: str) -> bytes:
        for pause in BACK_OFF_SECONDS:
            try:
                return self._request(namespace, identifier, operation)
            except pubchempy.PubChemHTTPError as error:
                asked_for = getattr(error.__cause__, "headers", {}).get("Retry-After", "")
                wait = float(asked_for) if asked_for.isdecimal() else pause
                if error.code not in (429, 500, 502, 503, 504) or wait > _LONGEST_WAIT_SECONDS:
                    raise
                self._hold_back(wait)
        return self._request(namespace, identifier, operation)

    def _request(self, namespace: str, identifier: str, operation: str) -> bytes:
        with self._lock:
            time.sleep(max(0.0, self._next_request - time.monotonic()))
            self._next_request = time.monotonic() + REQUEST_SPACING_SECONDS
        # PubChemPy has no setting for either, so both go in through its module's names.
        pubchempy.API_BASE = os.environ.get("CHEMLENS_PUBCHEM_URL") or pubchempy.API_BASE
        pubchempy.urlopen = _open
        try:
            with pubchempy.request(identifier, namespace, operation=operation) as response:
                load = response.headers.get("X-Throttling-Control", "")
                if "Red" in load or "Black" in load:
                    self._hold_back(BACK_OFF_SECONDS[0])
                return bytes(response.read(_MAX_REPLY_BYTES))
        except (pubchempy.NotFoundError, pubchempy.BadRequestError):
            return _NOTHING_FOUND

    def _hold_back(self, seconds: float) -> None:
        with self._lock:
            self._next_request = max(self._next_request, time.monotonic() + seconds)


def _open(url: str, data: bytes | None, context: ssl.SSLContext) -> Any:
    """Trusts the system's certificates, where a company puts its proxy's, as well as those that PubChemPy chose."""
    trusting = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    if chosen := context.get_ca_certs(binary_form=True):
        trusting.load_verify_locations(cadata=b"".join(chosen))
    return urllib.request.urlopen(url, data, timeout=TIMEOUT_SECONDS, context=trusting)


def _reason(error: Exception) -> str:
    if isinstance(error, pubchempy.PubChemHTTPError):
        return "it is busy" if error.code in (429, 503) else f"it answered with error {error.code}"
    if isinstance(error, TimeoutError) or isinstance(getattr(error, "reason", None), TimeoutError):
        return "it did not answer in time"
    if isinstance(getattr(error, "reason", None), ssl.SSLCertVerificationError):
        return "its certificate is not one that this machine trusts"
    return "it cannot be reached" if isinstance(error, OSError) else "its answer cannot be read"


def _store(path: Path, body: bytes) -> None:
    """A half-written file is harmless: it fails to decode, and is fetched again."""
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    path.write_bytes(body)
    files = list(path.parent.glob("*.json"))
    if len(files) > CACHED_REPLIES:
        for old in sorted(files, key=os.path.getmtime)[: len(files) // 2]:
            old.unlink()


CLIENT = Client()
