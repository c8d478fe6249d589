import hashlib
import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from vetra.errors import Cancelled, VetraError
from vetra.estimation.encoders import NotDownloaded, download_model, find_model

NAME = "maker/tiny"


@pytest.fixture
def hub(model, tmp_path, monkeypatch):
    """A local stand-in for Hugging Face, with an empty cache. Yields the paths that were requested."""
    files = {path.name: path.read_bytes() for path in model.folder.iterdir()} | {
        "pytorch_model.bin": b"pickle"
    }
    listing = [{"type": "file", "path": name, "size": len(data), "oid": name} for name, data in files.items()]
    pages = {f"/{NAME}/resolve/main/{name}": data for name, data in files.items()}
    pages[f"/api/models/{NAME}/tree/main"] = json.dumps(listing).encode()
    requested = []

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            requested.append(self.path)
            page = pages.get(self.path.partition("?")[0], b"")
            self.send_response(200 if page else 404)
            self.send_header("Content-Length", str(len(page)))
            self.send_header("ETag", hashlib.sha1(page).hexdigest())
            self.send_header(*(("X-Repo-Commit", "0" * 40) if page else ("X-Error-Code", "RepoNotFound")))
            self.end_headers()
            return page

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        address = f"http://127.0.0.1:{server.server_port}"
        template = address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr("huggingface_hub.constants.ENDPOINT", address)
        monkeypatch.setattr("huggingface_hub.constants.HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
        yield requested
        server.shutdown()


def test_a_model_is_fetched_only_when_asked_for_and_then_found_offline(hub, vetra, model):
    with pytest.raises(NotDownloaded):
        find_model(NAME)
    assert not hub
    assert "now works offline" in vetra("download-model", NAME).stdout
    assert not any("pytorch_model" in path for path in hub)
    hub.clear()
    assert find_model(NAME).fingerprint() == model.fingerprint()
    assert not hub


def test_a_cancelled_download_leaves_no_half_model(hub):
    def cancel_the_weights(activity, done, total):
        if hub[-1].endswith("model.safetensors"):
            raise Cancelled

    with pytest.raises(Cancelled):
        download_model(NAME, cancel_the_weights)
    with pytest.raises(NotDownloaded):
        find_model(NAME)


def test_a_wrong_name_is_refused(hub):
    with pytest.raises(VetraError, match="no public model"):
        download_model("maker/other")
