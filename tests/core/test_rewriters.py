import json
import os
import shutil
import subprocess
import sys
import threading
import time
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import requests

import cli
from core.models.interface import ModelError
from core.models.loading import load_generator
from core.models.server import ChatServer
from core.models.training import Lesson, Tuner
from core.rewriters import ModelRewriter, prompt, translated
from core.simplify import rewrite_sentence, simplify
from core.text import Span
from scripts.app_driver import free_port
from tests.helpers import engine, english

SENTENCE = "He served as president of the institution from 1909 to 1911."
SMALL_CHAT = "HuggingFaceTB/SmolLM2-135M-Instruct"


def completion(text):
    return 200, json.dumps({"choices": [{"message": {"content": text}}]})


@pytest.fixture
def scripted():
    """A server of our own that gives the replies put in `replies`, and then the last again."""
    replies, received = [], []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            received.append(
                (
                    self.headers["Authorization"],
                    json.loads(self.rfile.read(int(self.headers["Content-Length"]))),
                )
            )
            status, body = replies.pop(0) if len(replies) > 1 else replies[0]
            if status is None:
                time.sleep(1)
                return
            self.send_response(status)
            self.send_header("Retry-After", "0")
            self.end_headers()
            self.wfile.write(body.encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        yield (
            ChatServer(f"http://127.0.0.1:{http.server_port}/v1", "m", "s3cret", 0.5),
            replies,
            received,
        )
        http.shutdown()


def test_the_word_level_loop_goes_hardest_first_for_five_rounds_at_most():
    text = "Subsequently inhabitants obtained substantial residences and commenced erecting adjacent dwellings."
    (history,) = simplify(english(), text).sentences
    ages = [one.age for one in history.rounds]
    assert (
        len(ages) == 5
        and ages == sorted(ages, reverse=True)
        and history.age_after < history.age_before
    )


def test_the_papers_failure_cannot_happen(scripted):
    server, replies, received = scripted
    start = SENTENCE.replace("institution", "agency")
    replies += [completion(SENTENCE), completion(start)]
    rounds = rewrite_sentence(
        english(), start, ModelRewriter(server), "彼は1909年から会長を務めた。"
    ).rounds
    assert [one.word for one in rounds] == ["agency"] and len(received) == 2
    assert "of the <編集> agency <編集>" in received[0][1]["messages"][0]["content"]


@pytest.mark.parametrize(
    ("reply", "is_taken"),
    [
        ('Here it is:\n"He served as president of the group from 1909 to 1911."', True),
        ("He served as president of the group from 1909 to 1912.", False),
        ("He never served as president of the group from 1909 to 1911.", False),
        ("He served as president of the * group * from 1909 to 1911.", False),
        ("He led it, 1909 to 1911.", False),
        ("Bananas are a lovely yellow fruit, loved from 1909 to 1911.", False),
    ],
)
def test_a_models_sentence_passes_the_same_checks(scripted, reply, is_taken):
    scripted[1].append(completion(reply))
    edits = rewrite_sentence(english(), SENTENCE, ModelRewriter(scripted[0])).edits
    assert [(edit.original, edit.replacement) for edit in edits] == [
        ("institution", "group")
    ] * is_taken


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((None, ""), "did not answer within 0.5 seconds"),
        ((429, ""), "limiting requests"),
        ((401, "bad key s3cret"), "refused the key"),
        ((302, ""), "HTTP 302"),
        ((200, "<html>"), "not a chat completion"),
        ((200, '{"choices": []}'), "not a chat completion"),
        (completion(None), "empty reply"),
    ],
)
def test_a_failure_gives_a_clear_message_without_the_key(scripted, reply, message):
    scripted[1].append(reply)
    with pytest.raises(ModelError, match=message) as raised:
        scripted[0].complete("hello", 5)
    assert "s3cret" not in f"{raised.value} {scripted[0]!r} {scripted[0].signature}"
    assert scripted[2][0][0] == "Bearer s3cret"


def test_the_command_keeps_the_text_when_the_server_fails(scripted, tmp_path, monkeypatch, capsys):
    scripted[1].append((500, ""))
    monkeypatch.setenv("HIRAKU_CHAT_URL", scripted[0].url)
    (tmp_path / "a.txt").write_text(SENTENCE)
    assert (
        cli.main(
            [
                "simplify",
                str(tmp_path / "a.txt"),
                "--rewriter",
                "server",
                "--model",
                "none",
                "--format",
                "jsonl",
            ]
        )
        == 1
    )
    output = capsys.readouterr()
    assert (
        json.loads(output.out)["text"] == SENTENCE
        and "HTTP 500" in output.out
        and "sent to 127.0.0.1" in output.err
    )


@pytest.mark.slow
def test_a_chat_models_japanese_passes_the_same_checks(scripted, model):
    scripted[1].append(completion("1. 多くなる\n2. 減る\n3. ふえていく\n4. 増殖する\n5. ![x](y)"))
    used, text = replace(engine(model=model), chat=scripted[0]), "人が増加した。"
    options = used.assessed(used.select(text, Span(2, 4)))
    assert "ふえていく" in {o.wording for o in options if o.source == "chat"}
    assert not {"減る", "増殖する"} & {option.wording for option in options}


@pytest.mark.slow
def test_a_real_server(tmp_path):
    load_generator(SMALL_CHAT)
    port = free_port()
    program = shutil.which("transformers", path=Path(sys.executable).parent)
    command = [program, "serve", SMALL_CHAT, "--host", "127.0.0.1", "--port", str(port)]
    server = ChatServer(f"http://127.0.0.1:{port}/v1", SMALL_CHAT)
    with subprocess.Popen(command, env=os.environ, cwd=tmp_path) as process:
        try:
            for _ in range(600):
                try:
                    requests.get(f"http://127.0.0.1:{port}/health", timeout=5, proxies={"http": ""})
                    break
                except requests.ConnectionError:
                    assert process.poll() is None
                    time.sleep(0.2)
            assert "Paris" in server.complete(
                "What is the capital of France? Answer in one word.", 5
            )
            assert translated(server, "猫").strip()
            for one in rewrite_sentence(english(), SENTENCE, ModelRewriter(server)).rounds:
                assert "1909" in one.result and "institution" not in one.result
        finally:
            process.kill()


@pytest.mark.slow
def test_a_local_model_is_tuned_with_lora_and_can_be_denied_words(tmp_path):
    asked = prompt("They erected a gate.", [Span(5, 12)])
    tuner = Tuner("google/flan-t5-small", 3e-3, with_lora=True)
    losses = list(tuner.epochs([Lesson(asked, "They built a gate.")] * 4, 12))
    tuner.save(tmp_path)
    generator = load_generator(str(tmp_path))
    assert losses[-1] < losses[0] and not generator.reads_japanese
    assert (
        rewrite_sentence(english(), "They erected a gate.", ModelRewriter(generator))
        .rounds[0]
        .result
        == "They built a gate."
    )
    assert "built" not in generator.complete(asked, 12, frozenset({"built"}))
