"""Any OpenAI-compatible chat server. Nothing reaches this module unless the user has named one."""

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from .interface import ModelError

_LONGEST_WAIT = 10
_THINKING = re.compile(r"<think>.*?(?:</think>|$)", re.DOTALL)
# A model that reasons spends tokens before it answers.
_SPARE_TOKENS = 200


@dataclass(frozen=True)
class ChatServer:
    url: str = field(repr=False)
    model: str
    key: str = field(default="", repr=False, compare=False)
    seconds: float = 120

    reads_japanese = True

    @property
    def host(self) -> str:
        """Without any password that the address holds."""
        return urlsplit(self.url).netloc.rpartition("@")[2]

    @property
    def signature(self) -> str:
        return f"{self.model}@{self.host}"

    def complete(self, prompt: str, longest: int, banned: frozenset[str] = frozenset()) -> str:
        if banned:
            raise ModelError("a server cannot decode with words banned; use a local model")
        return self._ask(prompt, longest, {"temperature": 0})

    def sample(self, prompts: Sequence[str], longest: int, count: int, seed: int) -> list[str]:
        options = ({"temperature": 0.8, "seed": seed + number} for number in range(count))
        return [self._ask(prompt, longest, own) for own in options for prompt in prompts]

    def _ask(
        self, prompt: str, longest: int, options: dict[str, float], may_wait: bool = True
    ) -> str:
        import requests

        body = {"model": self.model, "messages": [{"role": "user", "content": prompt}]}
        with requests.Session() as session:
            # A proxy must not see text that was meant to stay on this computer.
            session.trust_env = urlsplit(self.url).hostname not in ("localhost", "127.0.0.1", "::1")
            try:
                reply = session.post(
                    self.url.rstrip("/").removesuffix("/chat/completions") + "/chat/completions",
                    json=body | options | {"max_tokens": longest + _SPARE_TOKENS},
                    headers={"Authorization": f"Bearer {self.key}"} if self.key else {},
                    timeout=(min(10, self.seconds), self.seconds),
                    allow_redirects=False,
                )
            except requests.Timeout:
                raise ModelError(
                    f"{self.host} did not answer within {self.seconds:g} seconds"
                ) from None
            # Its message may quote the key, so only its kind is passed on.
            except (requests.RequestException, ValueError) as error:
                raise ModelError(
                    f"{self.host} cannot be reached ({type(error).__name__})"
                ) from None
        wait = reply.headers.get("Retry-After", "1")
        if (
            reply.status_code == 429
            and may_wait
            and wait.isdecimal()
            and int(wait) <= _LONGEST_WAIT
        ):
            time.sleep(int(wait))
            return self._ask(prompt, longest, options, may_wait=False)
        if reply.status_code != 200:
            reasons = {401: "refused the key", 404: f"has no such address or no model {self.model}"}
            reason = (reasons | {429: "is limiting requests; try again later"}).get(
                reply.status_code
            )
            raise ModelError(f"{self.host} {reason or 'failed'} (HTTP {reply.status_code})")
        try:
            text = _THINKING.sub("", reply.json()["choices"][0]["message"]["content"] or "").strip()
        except (ValueError, LookupError, TypeError):
            raise ModelError(f"{self.host} sent a reply that is not a chat completion") from None
        if not text:
            raise ModelError(f"{self.host} sent an empty reply")
        return text
