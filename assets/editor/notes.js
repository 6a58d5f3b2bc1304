// Beside the text: what the meaning check warns of, and the rules' advice.

class Notes {
  constructor(warningsNode, adviceNode, editor) {
    Object.assign(this, { warningsNode, adviceNode, editor, warnings: [], advice: [], rules: [], open: new Set() });
  }

  receive({ warnings = [], advice = [], rules = [] }) {
    Object.assign(this, { warnings, advice, rules });
    this.render();
  }

  // Until the next layout, a note whose text has changed does nothing.
  follow(change) {
    follow(this.warnings, change);
    const whole = new Set(follow(this.advice, change));
    for (const note of this.advice) note.isStale ||= !whole.has(note) || (note.fix && !follow([note.fix], change).length);
  }

  render() {
    const { say } = this.editor;
    // Drawn anew only if it would look different, since that would swallow a click in progress.
    const look = JSON.stringify([this.warnings, this.advice, this.rules, this.editor.language]);
    if (look === this.look && !this.drawn.some((note) => note.isStale)) return void Object.assign(this, this.live);
    Object.assign(this, { look, drawn: this.advice, live: { warnings: this.warnings, advice: this.advice } });
    this.warningsNode.hidden = !this.warnings.length;
    this.warningsNode.replaceChildren(element("h3", {}, `⚠ ${say("meaning_check")}`), ...this.warnings.map((note) => this.warning(note)));
    this.adviceNode.hidden = !this.rules.length;
    this.adviceNode.replaceChildren(element("h3", {}, say("advice")), ...this.rules.map((rule) => this.group(...rule)));
  }

  warning(note) {
    const { say } = this.editor;
    return element(
      "div",
      { className: "change" },
      element("a", { lang: "ja", onclick: () => this.editor.select(note) }, note.message, note.original && element("small", {}, say("was", { text: note.original.slice(0, 120) }))),
      element("div", {}, button(say("checked"), () => this.editor.report({ dismiss: note.key }))),
    );
  }

  group(rule, count, fixable) {
    const { say } = this.editor;
    const fixAll = () => this.editor.ask({ fixAll: rule }, ({ edits, revision }) => (revision === this.editor.revision ? this.editor.apply(edits) : fixAll()));
    return element(
      "details",
      { open: this.open.has(rule), "data-rule": rule, ontoggle: ({ target }) => this.open[target.open ? "add" : "delete"](rule) },
      element("summary", {}, say(`rule_${rule}`), element("span", { className: "tag" }, String(count))),
      element("p", {}, say(`advice_${rule}`)),
      element(
        "div",
        { className: "actions" },
        fixable > 1 && button(say("fix_all", { count: fixable }), fixAll),
        button(say("rule_off"), () => this.editor.report({ ruleOff: rule })),
      ),
      ...this.advice.filter((note) => note.rule === rule).map((note) => this.card(note)),
    );
  }

  card(note) {
    const { say, text } = this.editor;
    const passage = text.slice(note.start, note.end);
    const shown = note.fix
      ? changeInContext(text, note.fix, 12)
      : inContext(text.slice(0, note.start), [element("u", {}, passage.length > 30 ? `${passage.slice(0, 30).toWellFormed()}…` : passage)], "", 6);
    return element(
      "div",
      { className: "change" },
      element("a", { onclick: () => this.editor.select(note) }, shown),
      element(
        "div",
        {},
        note.fix && button(say("fix"), () => note.isStale || this.editor.apply([note.fix])),
        button(say("dismiss"), () => this.editor.report({ dismiss: note.key })),
      ),
    );
  }
}
