import json
import os
import subprocess
import sys
import threading
from functools import partial
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from core.engine import METHODS
from core.models.interface import Blank, ModelError
from core.models.loading import load_model
from tests.helpers import offers

pytestmark = pytest.mark.slow
WORDS = ["像", "を", "が", "安置", "する", "置く", "ある", "作る", "。", "##る"]


@pytest.fixture(scope="module")
def tiny_bert(tmp_path_factory):
    """A random model with the tokenizer of the paper's Japanese BERT."""
    import torch
    from transformers import BertConfig, BertForMaskedLM, BertJapaneseTokenizer

    folder = tmp_path_factory.mktemp("tiny-bert")
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS]
    (folder / "vocab.txt").write_text("\n".join(vocabulary), encoding="utf-8")
    BertJapaneseTokenizer(
        str(folder / "vocab.txt"),
        word_tokenizer_type="mecab",
        mecab_kwargs={"mecab_dic": "unidic_lite"},
    ).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {
        "hidden_size": 16,
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
        "intermediate_size": 16,
    }
    BertForMaskedLM(
        BertConfig(vocab_size=len(vocabulary), max_position_embeddings=32, **sizes)
    ).save_pretrained(folder)
    return folder


def test_a_bert_japanese_folder_generates_and_ranks(tiny_bert):
    model = load_model(str(tiny_bert))
    text = "とても古い寺の中の、" * 9 + "像を【安置】する。"
    generated = offers(text, model=model, method=METHODS["kato-average-dropout"])
    assert any(result.endswith(("像を置く。", "像を作る。")) for result in generated)
    assert offers(text, model=model)[0].endswith("置く。")
    assert model.signature.startswith(tiny_bert.name)


def test_the_cut_down_output_layer_agrees_with_transformers(tiny_bert):
    from transformers import pipeline

    plain = pipeline("fill-mask", model=str(tiny_bert))("像を[MASK]。", targets=WORDS[:-1], top_k=9)
    (ours,) = load_model(str(tiny_bert)).predict([Blank("像を", "", "。", "mask")], 20)
    scores = dict(ours)
    expected = {row["token_str"].replace(" ", ""): row["score"] for row in plain}
    assert {
        word: 2.718281828 ** (scores[word] - scores["像"]) for word in expected
    } == pytest.approx({word: score / expected["像"] for word, score in expected.items()}, rel=0.02)


def test_a_broken_folder_is_named_in_a_plain_error(tmp_path):
    (tmp_path / "config.json").write_text("{")
    with pytest.raises(ModelError, match=tmp_path.name):
        load_model(str(tmp_path))


class Hub(BaseHTTPRequestHandler):
    """As much of the model hub as a download needs."""

    def __init__(self, folder, *args):
        self.folder = folder
        super().__init__(*args)

    def do_HEAD(self):
        names = sorted(path.name for path in self.folder.iterdir())
        if "/resolve/" in self.path:
            body = (self.folder / self.path.rsplit("/", 1)[1]).read_bytes()
        else:
            siblings = [
                {"rfilename": name, "size": (self.folder / name).stat().st_size} for name in names
            ]
            body = json.dumps({"id": "test/tiny", "sha": "a" * 40, "siblings": siblings}).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", sha256(body).hexdigest())
        self.send_header("X-Repo-Commit", "a" * 40)
        self.end_headers()
        return body

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *args):
        pass


def test_the_first_run_downloads_with_progress_and_later_ones_need_no_hub(tiny_bert, tmp_path):
    hub = ThreadingHTTPServer(("127.0.0.1", 0), partial(Hub, tiny_bert))
    threading.Thread(target=hub.serve_forever, daemon=True).start()
    environment = os.environ | {
        "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
        "HF_HUB_CACHE": str(tmp_path),
        "HF_HUB_DISABLE_IMPLICIT_TOKEN": "1",
    }
    code = "from core.models.loading import *; print(load_model('test/tiny', print).signature)"

    def load():
        root = Path(__file__).parents[3]
        done = subprocess.run(
            [sys.executable, "-c", code], env=environment, cwd=root, text=True, capture_output=True
        )
        return done.stdout or done.stderr.splitlines()[-1]

    size = (tiny_bert / "model.safetensors").stat().st_size
    assert f"{size} {size}\n" in load()
    (snapshot,) = tmp_path.glob("*/snapshots/*")
    weights, vocabulary = snapshot / "model.safetensors", snapshot / "vocab.txt"
    # What a stopped download, or a stopped copy of the cache, leaves behind is made whole.
    os.truncate(weights, size // 2)
    vocabulary.unlink()
    assert "test/tiny@aaaaaaa" in load()
    assert weights.stat().st_size == size and vocabulary.exists()
    hub.shutdown()
    hub.server_close()
    assert load().startswith("test/tiny@aaaaaaa")
    weights.unlink()
    assert "is not on this computer in full, and could not be downloaded" in load()


def test_a_folder_without_its_tokenizer_is_refused(tiny_bert, tmp_path):
    for name in ("config.json", "model.safetensors"):
        (tmp_path / name).write_bytes((tiny_bert / name).read_bytes())
    with pytest.raises(ModelError, match="tokenizer's files are missing"):
        load_model(str(tmp_path))


def test_without_bfloat16_the_results_are_the_same(tiny_bert, monkeypatch):
    import torch

    blanks = [Blank("像を", "安置", "。", "average")]
    usual = dict(load_model(str(tiny_bert)).predict(blanks, 20)[0])
    monkeypatch.setattr(torch.cpu, "get_capabilities", dict)
    model = load_model(str(tiny_bert))
    assert model.signature.endswith("float32")
    assert dict(model.predict(blanks, 20)[0]) == pytest.approx(usual, abs=0.02)
