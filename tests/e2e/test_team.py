"""Sign-in, against a real OIDC provider on this computer."""

import os
import subprocess
import sys

import oidc_provider_mock
import pytest
from playwright.sync_api import expect

from core.evaluation.study import Study
from db.store import Store
from scripts.app_driver import ROOT, App, Writer, free_port
from tests.core.evaluation.test_figures import item

pytestmark = pytest.mark.slow


@pytest.fixture
def team(tmp_path, monkeypatch):
    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
    people = [
        oidc_provider_mock.User(
            sub=name, claims={"name": name.title(), "email": f"{name}@{domain}"}
        )
        for name, domain in (
            ("hanako", "museum.test"),
            ("taro", "museum.test"),
            ("other", "else.test"),
        )
    ]
    with oidc_provider_mock.run_server_in_thread(user_claims=people) as provider:
        port = free_port()
        (tmp_path / "secrets.toml").write_text(
            f'[auth]\nredirect_uri = "http://127.0.0.1:{port}/oauth2callback"\n'
            f'cookie_secret = "{"x" * 40}"\nclient_id = "hiraku"\nclient_secret = "secret"\n'
            f'server_metadata_url = "http://127.0.0.1:{provider.server_port}/.well-known/openid-configuration"\n'
            '[hiraku]\nallowed = ["@museum.test"]\n'
        )
        app = App(tmp_path, environment={"HIRAKU_MODEL": str(tmp_path)}, port=port)
        yield app
        app.kill()


def sign_in(page, url, name):
    page.context.clear_cookies()
    page.goto(url)
    # The provider's own page asks a public host for its style sheet.
    page.route(
        "**/*.css",
        lambda route: route.continue_() if "127.0.0.1" in route.request.url else route.abort(),
    )
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("button", name=name).click()


def test_every_page_needs_sign_in_and_drafts_are_private(page, team):
    for path in ("results", "annotate", "glossary", "catalogue"):
        page.goto(f"{team.url}/{path}")
        expect(page.get_by_role("button", name="Sign in")).to_be_visible()
    sign_in(page, team.url, "hanako")
    writer = Writer(page).ready()
    writer.paste("秘密の寺を建立した。")
    writer.open("を建立した")
    writer.candidates.first.click()
    writer.wait_until_saved()
    private = page.url

    sign_in(page, team.url, "taro")
    writer.ready().visit(private)
    expect(writer.textarea).to_have_value("")
    store = Store.open(f"sqlite:///{team.home}/hiraku.sqlite3")
    store.add_study(Study("s", "調査", ["hiraku"], 2), [item(1)])
    page.goto(f"{team.url}/annotate?name=Hanako")
    page.get_by_role("button", name="難しくない").click()
    expect(page.locator(".judging .status")).to_have_attribute("data-state", "saved")
    assert [(r["type"], r["annotator"]) for r in store.export() if "annotator" in r] == [
        ("choice", "Hanako (hanako@museum.test)"),
        ("answer", "Taro (taro@museum.test)"),
    ]

    sign_in(page, team.url, "other")
    expect(page.get_by_text("This account is not allowed here")).to_be_visible()


@pytest.mark.parametrize(
    "command",
    [
        [str(ROOT / "cli.py"), "--no-browser", "--host", "127.0.0.2", "--port"],
        [
            "-m",
            "streamlit",
            "run",
            str(ROOT / "app.py"),
            "--server.address",
            "127.0.0.2",
            "--server.port",
        ],
    ],
    ids=["hiraku", "streamlit"],
)
def test_another_address_is_refused_without_sign_in(command, tmp_path):
    options = {
        "cwd": tmp_path,
        "env": os.environ,
        "capture_output": True,
        "text": True,
        "timeout": 60,
    }
    result = subprocess.run([sys.executable, *command, str(free_port())], **options)
    assert result.returncode != 0 and "needs sign-in" in result.stderr
