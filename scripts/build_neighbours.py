"""Build assets/ja/neighbours.tsv: the easier words with the nearest JMdict glosses."""

from collections.abc import Iterator

import torch
import transformers
import wordfreq

from core.assets import read_table
from core.ja.characters import kanji_of

from . import jmdict
from .common import write_table

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_EASY = 66
_KEPT = 6
_LEAST_NEARNESS = 0.64
_UNUSUAL = ("archaism", "obsolete term", "slang", "derogatory", "vulgar expression or word")


def forms(word: str, most_senses: int) -> Iterator[tuple[str, str, list[jmdict.Sense]]]:
    """A word as the engine looks it up, once for each class: 再建 and 再建する, 簡素だ."""
    senses = [sense for article in jmdict.articles().get(word, [])[:1] for sense in article.senses]
    senses = [sense for sense in senses if not set(sense.misc) & set(_UNUSUAL)] or senses[:1]
    classes = {
        ("noun", ""): ("noun (common)", "noun (temporal)", "adverbial noun"),
        ("verb", ""): ("Godan", "Ichidan", "suru verb", "Kuru verb"),
        ("verb", "する"): ("noun or participle which takes the aux. verb suru",),
        ("adjective", ""): ("adjective (keiyoushi)",),
        ("adjective", "だ"): ("adjectival nouns",),
        ("fixed", ""): ("adverb (fukushi)", "conjunction", "pre-noun adjectival"),
    }
    seen = set()
    for (word_class, suffix), tags in classes.items():
        fitting = [sense for sense in senses if any(tag.startswith(tags) for tag in sense.pos)]
        if fitting and suffix not in seen:
            seen.add(suffix)
            yield word + suffix, word_class, fitting[:most_senses]


@torch.inference_mode()
def embed(texts: list[str]) -> torch.Tensor:
    tokenizer = transformers.AutoTokenizer.from_pretrained(ENCODER)
    model = transformers.AutoModel.from_pretrained(ENCODER, dtype=torch.bfloat16).eval()
    vectors = torch.zeros(len(texts), model.config.hidden_size)
    for batch in torch.split(torch.tensor([len(text) for text in texts]).argsort(stable=True), 256):
        inputs = tokenizer(
            [texts[i] for i in batch],
            padding=True,
            truncation=True,
            max_length=24,
            return_tensors="pt",
        )
        states = model(**inputs).last_hidden_state.float()
        vectors[batch] = (states * inputs["attention_mask"][..., None]).sum(1)
    return torch.nn.functional.normalize(vectors, dim=1)


def gloss(sense: jmdict.Sense) -> str:
    return "; ".join(text.removeprefix("to ") for text in sense.glosses[:3])


def main() -> None:
    difficulty = {row[0]: int(row[1]) for row in read_table("ja/words.tsv")}
    frequency = wordfreq.get_frequency_dict("ja")
    words = [(word, *form) for word in difficulty for form in forms(word, 2)]
    texts = sorted({gloss(sense) for *_, senses in words for sense in senses})
    vectors = embed(texts)
    row_of = {text: row for row, text in enumerate(texts)}

    rows = []
    for word_class in ("verb", "noun", "adjective", "fixed"):
        members = [entry for entry in words if entry[2] == word_class]
        pool = [
            (word, form, order, sense)
            for word, form, _, senses in members
            if difficulty[word] <= _EASY and frequency.get(word, 0) > 1e-6
            for order, sense in enumerate(senses)
        ]
        pool_vectors = vectors[[row_of[gloss(sense)] for *_, sense in pool]]
        # Common words and first senses are the safer guesses.
        prior = torch.tensor(
            [-0.04 * order - 0.001 * difficulty[word] for word, _, order, _ in pool]
        )
        for word, form, _, senses in members:
            if difficulty[word] <= 15:
                continue
            ours = vectors[[row_of[gloss(sense)] for sense in senses]] @ pool_vectors.T
            best = ((ours - 0.04 * torch.arange(len(senses))[:, None]).amax(0) + prior).topk(40)
            antonyms = {text.split("・")[0] for sense in senses for text in sense.antonyms}
            glosses = {text for sense in senses for text in sense.glosses}
            scores: dict[str, float] = {}
            for nearness, index in zip(best.values.tolist(), best.indices.tolist(), strict=True):
                other, other_form, _, sense = pool[index]
                if difficulty[other] < difficulty[word] and other not in antonyms:
                    nearness += 0.08 * bool(set(kanji_of(word)) & set(kanji_of(other)))
                    nearness += 0.08 * bool(glosses & set(sense.glosses))
                    scores.setdefault(other_form, nearness)
            kept = sorted(scores, key=lambda other: -scores[other])[:_KEPT]
            cells = [f"{o}:{round(scores[o] * 100)}" for o in kept if scores[o] >= _LEAST_NEARNESS]
            if cells:
                rows.append((form, " ".join(cells)))
    write_table(
        "ja/neighbours.tsv",
        "Built by scripts/build_neighbours.py from JMdict (EDRDG). CC BY-SA 4.0.\n"
        "word\tneighbour:nearness",
        sorted(dict(rows).items()),
    )
    print(f"{len(rows)} words")


if __name__ == "__main__":
    main()
