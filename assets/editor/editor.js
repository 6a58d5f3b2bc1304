// The editor. The browser owns the text; Python only ever sends what to draw under it.

const RANKED = 2;
const MOST_WANTED = 60;

class Editor {
  constructor(root, owner) {
    const find = (selector) => root.querySelector(selector);
    Object.assign(this, { root, textarea: find(".sheet textarea"), source: find(".source textarea"), scroller: find(".scroller") });
    // Streamlit may mount the editor afresh; the strings then come with the first reply.
    this.strings = {};
    this.say = (key, values = {}) => (this.strings[key] ?? "").replace(/\{(\w+)\}/g, (_, name) => values[name]);
    this.backdrop = new Backdrop(find(".backdrop"));
    this.popover = new Popover(find(".popover"), this);
    this.review = new Review(find(".review"), this);
    this.notes = new Notes(find(".warnings"), find(".advice"), this);
    this.finish = new Finish(find(".finish"), this);
    this.panel = new Panel(this);
    this.link = new Link(this, `unsaved:${owner}`);
    this.sentences = new Map();
    this.listen();
  }

  // Whether the highlights are those of the present text, level and known words.
  get isLaidOut() {
    return String(this.laidOut) === String([this.revision, this.settings]);
  }

  listen() {
    const { root, textarea, popover } = this;
    textarea.addEventListener("input", (event) => this.isReplacing || this.edited(event.inputType));
    textarea.addEventListener("compositionstart", () => ((this.isComposing = true), popover.close()));
    textarea.addEventListener("compositionend", () => ((this.isComposing = false), this.link.poke()));
    textarea.addEventListener("click", (event) => {
      const finding = textarea.selectionStart === textarea.selectionEnd && this.findingAt(event);
      if (finding) this.show(finding, false);
      else popover.close();
    });
    textarea.addEventListener("mousemove", (event) => {
      this.hovered = this.findingAt(event);
      textarea.style.cursor = this.hovered ? "pointer" : "";
    });
    this.source.addEventListener("input", () => this.revision === null || this.save());
    root.addEventListener("keydown", (event) => this.pressed(event));
    // Clicking a candidate must not take the focus from the text.
    popover.node.addEventListener("mousedown", (event) => event.target.localName === "input" || event.preventDefault());
    root.addEventListener("focusout", (event) => {
      if (!root.contains(event.relatedTarget) && document.hasFocus()) popover.close();
    });
    this.scroller.addEventListener("scroll", () => popover.place());
    const actions = {
      previous: () => this.step(-1),
      next: () => this.step(1),
      undo: () => this.undo(),
      // From the browser's own text, so that it holds the last keystroke.
      download: () => download("hiraku.txt", textarea.value.replaceAll("\n", this.lineBreak)),
      source: () => (this.source.parentNode.hidden = !this.source.parentNode.hidden),
      translate: () => this.translate(),
      finish: () => (popover.close(), this.finish.open()),
      simplify: () => (popover.close(), this.review.start(), this.link.poke()),
    };
    for (const node of root.querySelectorAll("[data-do]")) {
      node.onclick = actions[node.dataset.do];
      node.onmousedown = (event) => event.preventDefault();
    }
  }

  // Streamlit calls this after every run of the page.
  update(data, setStateValue) {
    const { reply } = data;
    const isOurs = reply && reply.editor === this.id;
    this.setStateValue = setStateValue;
    if (isOurs && reply.draft !== this.draft) Object.assign(this, { draft: reply.draft, wasForked: true });
    if (data.draft !== this.draft) this.open(data.draft);
    else if (isOurs) this.receive(reply);
    if (data.strings && data.language !== this.language) this.link.poke();
    if (data.strings) Object.assign(this, { strings: data.strings, language: data.language });
    if (data.settings !== this.settings) this.link.poke();
    Object.assign(this, { settings: data.settings, scopes: data.scopes, server: data.server });
    if (data.strings) this.panel.label(data), this.draw();
    this.panel.destination();
    if (this.model) this.panel.model(this.model);
    this.showStatus();
  }

  open(draft) {
    this.popover.close();
    this.review.close();
    Object.assign(this, { draft, id: newId(), revision: null, analysed: null, laidOut: null, wasForked: false });
    Object.assign(this, { text: "", found: [], findings: [], layout: {}, events: [], request: null, before: null });
    Object.assign(this.source, { value: "" }).parentNode.hidden = true;
    this.notes.receive({});
    this.finish.close();
    this.choices = new Choices([]);
    Object.assign(this.textarea, { value: "", readOnly: true });
    this.draw();
    this.link.recover();
    this.link.send();
  }

  send(envelope) {
    const isKnown = this.analysed === this.revision || envelope.saves.some((save) => save.editor === this.id);
    const wanted = this.wanted();
    const open = this.popover.finding;
    this.setStateValue("message", {
      ...envelope,
      editor: this.id,
      draft: this.draft,
      language: this.language ?? null,
      revision: this.revision,
      text: isKnown || this.revision === null ? null : this.text.toWellFormed(),
      laidOut: this.laidOut,
      known: this.isLaidOut ? [] : [...this.sentences.keys()],
      wanted: wanted.map(({ key, index, about }) => [key, index, about.listing?.stage ?? 0]),
      isAwaited: wanted[0] === open && wanted.slice(0, 3).every(({ about }) => about.listing) && !envelope.saves.length,
      simplify: this.review.isWorking,
      request: this.request?.fields ?? null,
    });
  }

  // Asks Python for something about the text as it is now. A later request replaces this one.
  ask(fields, receive) {
    this.request = { fields: { ...fields, id: newId() }, receive };
    this.link.poke();
  }

  // Something to be remembered, sent as reliably as the text is.
  report(event) {
    this.events.push(event);
    this.save();
  }

  receive(reply) {
    // Lists that were made while the model could not be loaded are asked for again.
    if (reply.model?.state === "failed") this.wasWithoutModel = true;
    if (reply.model?.state === "ready" && this.wasWithoutModel) {
      this.wasWithoutModel = false;
      for (const { about } of this.found) delete about.listing;
    }
    if (reply.model) Object.assign(this, { model: reply.model, isModelReady: reply.model.state === "ready", signature: reply.signature });
    Object.assign(this, { storageError: reply.storageError, inputError: reply.inputError });
    this.analysed = reply.revision ?? null;
    if (reply.opened && this.revision === null) {
      const { text, marks, version, source, level_before: before } = reply.opened;
      Object.assign(this.source, { value: source }).parentNode.hidden = !source;
      Object.assign(this.textarea, { value: text, readOnly: false });
      this.textarea.setSelectionRange(text.length, text.length);
      Object.assign(this, { text: this.textarea.value, revision: 0, base: version, before });
      // A textarea holds every line break as \n.
      this.lineBreak = text.match(/\r\n?|\n/)?.[0] ?? "\n";
      this.choices = new Choices(marks, (event) => this.events.push(event));
      this.choices.remember(this.text);
      this.draw();
      this.link.poke();
    }
    for (const [key, sentence] of Object.entries(reply.layout?.sentences ?? {})) {
      if (!this.sentences.has(key)) this.sentences.set(key, sentence);
    }
    for (const listing of reply.candidates ?? []) {
      const about = this.sentences.get(listing.key)?.findings[listing.index];
      if (about && listing.stage > (about.listing?.stage ?? 0)) about.listing = listing;
      if (about && listing.stage === RANKED) this.problem = listing.problem;
    }
    if (reply.revision === this.revision && !this.isComposing) {
      if (reply.layout && String(this.laidOut) !== String([reply.revision, reply.settings])) this.layOut(reply);
      if (reply.simplified) this.review.receive(reply.simplified);
    }
    if (reply.answer && reply.answer.id === this.request?.fields.id) {
      const { receive } = this.request;
      this.request = null;
      receive(reply.answer);
    }
    this.popover.refresh();
    this.link.receive(reply);
  }

  layOut({ layout, revision, settings }) {
    if (!layout.order.every(([, key]) => this.sentences.has(key))) return;
    // Changes that were proposed for another reader no longer hold.
    if (layout.reader !== this.layout.reader && this.layout.reader) this.popover.close(), this.review.close();
    this.sentences = new Map(layout.order.map(([, key]) => [key, this.sentences.get(key)]));
    this.found = layout.order.flatMap(([offset, key]) => {
      const { text: sentence, findings } = this.sentences.get(key);
      return findings.map((about, index) => ({
        key, index, about, sentence,
        start: offset + about.start,
        end: offset + about.end,
        text: sentence.slice(about.start, about.end),
        level: about.level,
        className: `finding ${about.kind}`,
      }));
    });
    Object.assign(this, { layout, laidOut: [revision, settings] });
    this.notes.receive(layout);
    this.textarea.lang = this.textarea.parentNode.lang = layout.language;
    // The open finding stays the same object, so that its list stays as it is.
    const open = this.popover.finding;
    const index = open ? this.found.findIndex((f) => f.start === open.start && f.end === open.end) : -1;
    if (index >= 0) this.found[index] = Object.assign(open, this.found[index]);
    else this.popover.close();
    this.draw();
    if (this.wanted().length) this.link.poke();
  }

  draw() {
    const kept = this.choices.marks.filter(Choices.isKeep);
    this.findings = this.found.filter((finding) => !kept.some((mark) => overlaps(mark, finding)));
    this.backdrop.draw(this.text, this.findings);
    this.popover.finding?.node?.classList.add("open");
    this.panel.figures(this.layout);
  }

  // Findings whose ranked candidates are still missing: the open one, the hovered one, those in sight.
  wanted() {
    const { findings } = this;
    const top = this.scroller.getBoundingClientRect().top;
    let first = 0;
    for (let last = findings.length; first < last; ) {
      const middle = (first + last) >> 1;
      if (findings[middle].node?.getBoundingClientRect().bottom < top) first = middle + 1;
      else last = middle;
    }
    const open = findings.indexOf(this.popover.finding);
    const urgent = open < 0 ? [] : findings.slice(open, open + 3);
    const all = new Set([...urgent, findings.includes(this.hovered) && this.hovered, ...findings.slice(first, first + MOST_WANTED)]);
    return [...all].filter((finding) => finding && finding.about.kind !== "term" && finding.about.listing?.stage !== RANKED);
  }

  // Milliseconds until Python should be asked again; it is left alone when nothing is pending.
  pollInterval() {
    if (this.inputError || this.isComposing) return Infinity;
    if (this.revision === null) return RESEND_MS;
    const wanted = this.wanted();
    const isWaiting = wanted.includes(this.popover.finding) && this.isModelReady;
    if (this.request?.fields.translate) return 400;
    if (isWaiting || this.request || !this.isLaidOut || wanted.some((f) => !f.about.listing)) return 0;
    const isLoading = ["loading", "downloading"].includes(this.model?.state);
    // A busy server is asked less often.
    return isLoading || wanted.length || this.review.isWorking ? Math.max(400, 10 * this.link.roundTrip) : Infinity;
  }

  showStatus() {
    const { say, link } = this;
    const state = link.unsaved.has(this.id) ? "saving" : this.text ? "saved" : "";
    const notice =
      (this.storageError && `${say("not_saved")} (${this.storageError})`) ||
      (link.isOffline && link.unsaved.size > 0 && say("offline")) ||
      (this.inputError && `${say("too_long")} (${this.inputError})`) ||
      (this.problem && `${say("model_problem")} (${this.problem})`) ||
      (this.request?.fields.translate && say("translating")) ||
      (this.wasForked && say("forked")) ||
      (this.layout.foreign && say("foreign")) ||
      "";
    this.panel.status(state, notice, !this.isLaidOut || this.wanted().length > 0);
  }

  edited(inputType) {
    const text = this.textarea.value;
    if (text === this.text) return;
    this.popover.close();
    this.changed(difference(this.text, text, this.textarea.selectionEnd));
    if (inputType?.startsWith("history")) this.choices.restore(text);
    this.save();
  }

  changed(change) {
    this.text = this.textarea.value;
    this.found = follow(this.found, change);
    this.choices.follow(change);
    this.review.follow(change);
    this.notes.follow(change);
  }

  // Calls in one task make one revision.
  save() {
    this.choices.remember(this.text);
    if (this.isSaveDue) return;
    this.isSaveDue = true;
    this.revision++;
    queueMicrotask(() => {
      this.isSaveDue = false;
      const { draft, id: editor, revision, base } = this;
      const marks = this.choices.marks.map((mark) => ({ ...mark }));
      this.link.store({ draft, editor, revision, base, marks, source: this.source.value.toWellFormed(), text: this.text.toWellFormed(), events: this.events.splice(0) });
      this.draw();
      this.showStatus();
      this.link.poke();
    });
  }

  // Through the browser's own editing, so that its undo keeps working. A `mark` records the change.
  replace({ start, end }, replacement, mark) {
    const { textarea, scroller } = this;
    const original = this.text.slice(start, end);
    if (replacement !== original) {
      const scrolled = scroller.scrollTop;
      textarea.focus({ preventScroll: true });
      textarea.setSelectionRange(start, end);
      this.isReplacing = true;
      document.execCommand(replacement ? "insertText" : "delete", false, replacement);
      this.isReplacing = false;
      scroller.scrollTop = scrolled;
      this.changed({ start, end, growth: replacement.length - original.length });
    } else {
      // A word that is kept is no longer to be simplified.
      this.review.follow({ start, end, growth: 0 });
    }
    if (mark) this.choices.add({ ...mark, start, end: start + replacement.length, original, replacement });
    this.save();
  }

  choose(finding, { original = finding.text, others = [], source, ...choice }) {
    const id = newId();
    const { sentence, start, about } = finding;
    const [from, to] = about.codePoints;
    this.events.push({ id, sentence, start: from, end: to, kind: about.kind, word: about.word, created_at: Date.now(), ...choice });
    for (const other of others) if (other !== finding) this.replace(other, other.text, { group: id });
    this.replace({ start, end: start + original.length }, choice.replacement, { id, group: id, source });
    this.textarea.focus({ preventScroll: true });
    this.textarea.setSelectionRange(start + choice.replacement.length, start + choice.replacement.length);
  }

  // The engine's own changes, undone together.
  apply(edits) {
    const group = newId();
    for (const edit of edits.toSorted((a, b) => b.start - a.start)) this.replace({ ...edit }, edit.replacement, { group, source: edit.source });
  }

  // Added after what is there, so that nothing is lost.
  translate() {
    if (!this.source.value.trim()) return this.source.focus();
    this.ask({ translate: this.source.value.toWellFormed() }, ({ text, error }) => {
      this.problem = error;
      const end = this.text.length;
      if (text) this.replace({ start: end, end }, (end ? "\n\n" : "") + text);
    });
  }

  select({ start, end }) {
    const { textarea } = this;
    const line = this.text.slice(0, start).split("\n").length - 1;
    const { node } = this.backdrop.drawn[line];
    const share = (start - this.text.lastIndexOf("\n", start - 1)) / (node.textContent.length + 1);
    this.scroller.scrollTop = node.offsetTop + share * node.offsetHeight - this.scroller.clientHeight / 2;
    textarea.focus({ preventScroll: true });
    textarea.setSelectionRange(start, end);
  }

  undo() {
    this.popover.close();
    for (const mark of this.choices.lastGroup()) {
      this.choices.withdraw(mark);
      this.replace(mark, mark.original);
    }
  }

  pressed(event) {
    if (isComposing(event)) return;
    const { popover } = this;
    const inText = event.target === this.textarea;
    const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.altKey && direction) this.step(direction);
    else if (event.key === "Escape" && popover.finding) popover.dismiss();
    else if (!inText || !popover.finding || event.ctrlKey || event.metaKey || event.altKey) return;
    else if (!popover.press(event)) return void (event.key.startsWith("Arrow") && popover.close());
    event.preventDefault();
    event.stopPropagation();
  }

  step(direction) {
    const { findings } = this;
    const open = this.popover.finding;
    const caret = this.textarea.selectionStart;
    const finding =
      direction > 0
        ? findings.find((f) => (open ? f.start >= open.end : f.end > caret)) ?? findings[0]
        : findings.findLast((f) => f.end <= (open ? open.start : caret)) ?? findings.at(-1);
    if (!finding) return;
    this.textarea.focus({ preventScroll: true });
    this.textarea.setSelectionRange(finding.start, finding.start);
    finding.node.scrollIntoView({ block: "nearest" });
    this.show(finding, true);
  }

  show(finding, byKeyboard) {
    this.popover.close();
    finding.node.classList.add("open");
    this.popover.open(finding, byKeyboard);
    if (finding.about.listing?.stage !== RANKED) this.link.poke();
  }

  findingAt(event) {
    return this.backdrop.rangeAt(event.clientX, event.clientY);
  }

  levelName(level) {
    return this.strings[`level_${level}`] ?? level;
  }

  levelTag(level) {
    return element("span", { className: "tag", "data-level": level }, level);
  }
}
