"""Streamlit's own OIDC login. Once it is configured, no page shows without it."""

import hashlib
from typing import NamedTuple

import streamlit as st


class Person(NamedTuple):
    # Stays the same when the name changes, and is nobody else's.
    key: str
    name: str


def is_configured() -> bool:
    return st.secrets.load_if_toml_exists() and "auth" in st.secrets


def signed_in() -> Person | None:
    # Signing in or out starts a new session, and st.user is slow to read.
    if "person" not in st.session_state:
        st.session_state.person = _person()
    person: Person | None = st.session_state.person
    return person


def _person() -> Person | None:
    if not st.user.get("is_logged_in"):
        return None
    key = hashlib.sha256(f"{st.user.get('iss')} {st.user['sub']}".encode()).hexdigest()[:32]
    # Answers are stored under this name, which two people must never share.
    account = str(st.user.get("email") or key[:8])
    return Person(key, f"{name} ({account})" if (name := st.user.get("name")) else account)


def require_sign_in() -> None:
    if not is_configured() or (signed_in() and _is_allowed()):
        return
    # In both languages, since preferences are a person's.
    st.subheader("ひらく / Hiraku", anchor=False)
    if signed_in():
        st.error("このアカウントは使えません。 / This account is not allowed here.")
        st.button("サインアウト / Sign out", on_click=st.logout)
    else:
        st.button("サインイン / Sign in", type="primary", on_click=st.login)
    st.stop()


def _is_allowed() -> bool:
    """A public provider signs anyone in, so a team can list its addresses and @domains."""
    allowed = [entry.lower() for entry in st.secrets.get("hiraku", {}).get("allowed", [])]
    email = str(st.user.get("email", "")).lower() if st.user.get("email_verified", True) else ""
    return not allowed or email in allowed or email[email.rfind("@") :] in allowed
