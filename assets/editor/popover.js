// The candidates of one finding. While it is open its list only ever grows at the end.

const MOST_SHOWN = 5;

class Popover {
  constructor(node, editor) {
    this.node = node;
    this.editor = editor;
    this.finding = null;
  }

  open(finding, byKeyboard) {
    const { say } = this.editor;
    const { about } = finding;
    Object.assign(this, { finding, shown: [], signature: "", active: byKeyboard ? 0 : -1 });
    this.list = element("div", { className: "candidates", role: "listbox" });
    this.note = element("p", { className: "note" });
    this.input = element("input", {
      lang: "ja",
      value: finding.text.replaceAll("\n", ""),
      spellcheck: false,
      "aria-label": say("own_wording"),
      onkeydown: (event) => event.key === "Enter" && !isComposing(event) && (event.preventDefault(), this.type()),
    });
    this.always = element("input", { type: "checkbox", tabIndex: -1 });
    this.explanation = element("input", {
      lang: "ja",
      value: about.explained ? about.explanation : "",
      maxLength: 200,
      "aria-label": say("explanation"),
      onkeydown: (event) => event.key === "Enter" && !isComposing(event) && (event.preventDefault(), this.explain()),
    });
    const canExplain = about.explained || about.kind !== "predicate";
    const same = this.editor.findings.filter((other) => about.word && other.about.word === about.word);
    this.node.setAttribute("aria-label", finding.text);
    this.node.replaceChildren(
      element(
        "header",
        {},
        element("b", { lang: "ja" }, about.word || finding.text),
        /\p{Script=Han}/u.test(about.word) && element("span", { lang: "ja", className: "reading" }, about.reading),
        element("span", { className: "tag" }, say(`kind_${about.kind}`)),
        this.editor.levelTag(about.level),
        about.age && element("span", { className: "tag" }, say("learned_at", { age: about.age.toFixed(1) })),
        about.word && button(say("examples"), () => this.editor.ask({ examples: finding.sentence.toWellFormed(), span: about.core }, () => {}), "small"),
        element("button", { className: "close", tabIndex: -1, "aria-label": say("close"), onclick: () => this.dismiss() }, "×"),
      ),
      (this.meaning = element("p", { lang: "ja", className: "meaning" }, about.explanation)),
      this.list,
      this.note,
      element("div", { className: "own" }, element("label", {}, say("own_wording"), this.input), button(say("apply"), () => this.type())),
      canExplain
        ? element("div", { className: "own explaining" }, element("label", {}, say("explanation"), this.explanation), button(say("explain"), () => this.explain(), about.kind === "term" ? "primary" : ""))
        : "",
      element(
        "footer",
        {},
        button(say("keep"), () => this.keep()),
        same.length > 1 && button(say("keep_all", { count: same.length }), () => this.keep(same)),
        about.word && button(say("always_keep"), () => this.keep(same, true)),
        about.word && element("label", { className: "always" }, this.always, say("always_use")),
      ),
    );
    this.node.hidden = false;
    this.refresh();
  }

  refresh() {
    if (!this.finding) return;
    const { say } = this.editor;
    const { about } = this.finding;
    const listing = about.listing;
    // The order is that of the first list that had anything in it.
    if (!this.shown.length) this.signature = listing?.signature ?? this.editor.signature ?? "";
    for (const candidate of listing?.list ?? []) {
      if (this.shown.length < MOST_SHOWN && !this.shown.some(({ text }) => text === candidate.text)) {
        this.list.append(this.row(candidate, this.shown.push(candidate) - 1));
      }
    }
    const settled = listing?.stage === RANKED || (listing && !this.editor.isModelReady);
    this.note.textContent = say(about.kind === "term" ? "term_advice" : settled ? "no_candidates" : "searching");
    this.note.hidden = this.shown.length > 0;
    this.meaning.hidden = !about.explanation || about.explained || this.shown.some(({ text }) => text === about.explanation) || (this.shown.length > 0 && about.kind === "predicate");
    this.activate(this.active);
    this.place();
  }

  row(candidate, index) {
    const { sentence, about } = this.finding;
    const wording = element("b", {}, candidate.text);
    return element(
      "div",
      { className: "candidate", role: "option", onclick: () => this.pick(index) },
      element("kbd", {}, String(index + 1)),
      inContext(sentence.slice(0, about.start), [wording], sentence.slice(about.end), about.age === null ? 22 : 36),
      element("span", { className: "facts" }, this.editor.levelTag(candidate.level), element("small", {}, this.editor.say(`source_${candidate.source}`))),
    );
  }

  activate(index) {
    this.active = index;
    [...this.list.children].forEach((row, position) => row.setAttribute("aria-selected", position === index));
  }

  place() {
    const mark = this.finding?.node?.getBoundingClientRect();
    if (!mark) return;
    const below = innerHeight - mark.bottom - 16, above = mark.top - 72;
    const style = this.node.style;
    // Chosen once, so that a list that grows does not jump to the other side.
    if (this.placedFor !== this.finding) this.goesUp = below < 380 && above > below;
    this.placedFor = this.finding;
    style.maxHeight = `${Math.max(this.goesUp ? above : below, 160)}px`;
    style.top = this.goesUp ? "auto" : `${mark.bottom + 8}px`;
    style.bottom = this.goesUp ? `${innerHeight - mark.top + 8}px` : "auto";
    style.left = `${Math.max(8, Math.min(mark.left - 24, innerWidth - this.node.offsetWidth - 16))}px`;
  }

  // Keys pressed in the text while this is open; true if the key was used.
  press(event) {
    const count = this.shown.length;
    const digit = /^[0-9]$/.test(event.key) ? Number(event.key) : null;
    if (event.key === "Tab" && !event.shiftKey) this.input.focus(), this.input.select();
    else if (digit === 0) this.keep();
    else if (digit && digit <= MOST_SHOWN) this.pick(digit - 1);
    else if (event.key === "ArrowDown" && count) this.activate((this.active + 1) % count);
    else if (event.key === "ArrowUp" && count) this.activate((Math.max(this.active, 0) + count - 1) % count);
    else if (event.key === "Enter" && this.active >= 0 && this.finding.about.kind === "term") this.explain();
    else if (event.key === "Enter" && this.active >= 0) this.pick(this.active);
    else return false;
    return true;
  }

  // A key pressed before its candidate is there does nothing; it must not be typed into the text.
  pick(index) {
    if (index < this.shown.length) this.choose("accept", this.shown[index].text, { rank: index + 1, source: this.shown[index].source });
  }

  type() {
    const typed = this.input.value;
    if (typed === this.finding.text.replaceAll("\n", "")) this.keep();
    else this.choose("type", typed, { source: "typed" });
  }

  explain() {
    const explanation = this.explanation.value.trim().replace(/[＜＞<>]/g, "");
    if (!explanation) return this.explanation.focus();
    const original = this.finding.about.explained?.original ?? this.finding.text;
    const [before, after] = this.editor.layout.brackets;
    this.choose("explain", original + before + explanation + after, { original, explanation, source: "explanation" });
  }

  keep(others = [], always = false) {
    this.choose("keep", this.finding.text, { others, always });
  }

  choose(action, replacement, extra = {}) {
    const { finding, shown, signature } = this;
    if (!finding) return;
    this.close();
    this.editor.choose(finding, { action, replacement, shown, signature, rank: null, always: this.always.checked, ...extra });
  }

  dismiss() {
    this.close();
    this.editor.textarea.focus({ preventScroll: true });
  }

  close() {
    if (!this.finding) return;
    this.finding.node?.classList.remove("open");
    this.finding = null;
    this.node.hidden = true;
  }
}
