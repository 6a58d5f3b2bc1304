"""A report as lines for people."""

from .reports import Fields


def for_people(fields: Fields) -> str:
    if "error" in fields:
        return f"[{fields['id']}] error: {fields['error']}\n"
    if "annotated" in fields:
        return f"{fields['annotated'].rstrip()}\n"
    if "keywords" in fields:
        heading = f"[{fields['id']}] {', '.join(fields['keywords'])}  ({fields['sense']}: {fields['gloss']})"
        found = [f"  {s['text']}  ({s['level']}, {s['source']})" for s in fields["sentences"]]
        return "\n".join([heading, *(found or ["  no sentence was found"])]) + "\n"
    if "scores" in fields:
        scores = ", ".join(f"{name} {round(value, 2)}" for name, value in fields["scores"].items())
        doubt = "" if fields["reliable"] else ", too short to trust"
        opening = " ".join(fields["text"].split())[:30]
        level = f"{fields['level']} (unofficial{doubt}); difficulty {fields['difficulty']:.2f}"
        return f"[{fields['id']}] {level}, {scores}  {opening}\n"
    findings = fields.get("findings") or fields.get("remaining") or []
    lines = [f"[{fields['id']}] {fields['text'].strip()}"]
    lines += [f"  {edit['original']} → {edit['replacement']}" for edit in fields.get("edits", [])]
    lines += [f"  ! {item['message']}" for item in fields.get("warnings", [])]
    lines += ["  still hard:"] if fields.get("remaining") else []
    lines += ["  nothing is hard at this level"] if fields.get("findings") == [] else []
    for finding in findings:
        meaning = f"  ＝{finding['explanation']}" if "explanation" in finding else ""
        place = f"{finding['start']}-{finding['end']}"
        about = finding.get("rule", finding["level"]) + (
            f", age {finding['age']}" if "age" in finding else ""
        )
        lines.append(f"  {place} {finding['text']} ({finding['kind']}, {about}){meaning}")
        for rank, candidate in enumerate(finding.get("candidates", []), 1):
            lines.append(f"      {rank}. {candidate['text']} ({candidate['level']})")
    return "\n".join(lines) + "\n"
