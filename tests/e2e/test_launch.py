"""The ways of installing and starting Hiraku."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from scripts.app_driver import ROOT, App, Writer

pytestmark = pytest.mark.slow


def assert_works_safely_without_a_model(page, home, command, **environment):
    app = App(home, command, {"HIRAKU_MODEL": str(home), **environment})
    try:
        sockets = psutil.Process(app.process.pid).net_connections()
        assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}
        page.goto(f"{app.url}/results")
        expect(page.get_by_text("記録はまだありません")).to_be_visible(timeout=60_000)
        writer = Writer(page).visit(app.url)
        writer.paste("寺を建立した。")
        writer.open("を建立した")
        expect(writer.candidates.first).to_have_text("を建てた")
        expect(page.locator(".model")).to_contain_text("読み込めませんでした", timeout=90_000)
    finally:
        app.kill()


def test_streamlit_run(page, tmp_path):
    command = [sys.executable, "-m", "streamlit", "run", str(ROOT / "app.py"), "--server.port"]
    assert_works_safely_without_a_model(page, tmp_path, command)


def test_an_installed_wheel_works_outside_the_checkout(page, tmp_path):
    source, target, home = tmp_path / "source", tmp_path / "installed", tmp_path / "elsewhere"
    ignored = shutil.ignore_patterns(
        ".venv", ".git", "build", "*.egg-info", "*_cache", "__pycache__"
    )
    shutil.copytree(ROOT, source, ignore=ignored)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--target", target, source], check=True)
    shutil.rmtree(source)
    home.mkdir()
    assert {path.name for path in target.iterdir() if "." not in path.name} <= {"hiraku", "bin"}

    command = shutil.which("hiraku", path=target / "bin")
    environment = {"PYTHONPATH": str(target)}
    where = [sys.executable, "-c", "import hiraku.cli, core; print(core.__file__)"]
    options = {"env": os.environ | environment, "cwd": home, "encoding": "utf-8"}
    assert Path(subprocess.check_output(where, **options).strip()).is_relative_to(target)
    output = subprocess.check_output(
        [command, "check", "-", "--format", "jsonl"], input="寺を建立した。", **options
    )
    assert json.loads(output)["findings"][0]["text"] == "を建立した"
    assert_works_safely_without_a_model(
        page, home, [command, "--no-browser", "--port"], **environment
    )
