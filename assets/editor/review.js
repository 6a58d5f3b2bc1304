// "Simplify all": the engine's changes, to accept or reject one by one.
// They are the engine's work, so none is stored as the writer's choice.

class Review {
  constructor(node, editor) {
    this.node = node;
    this.editor = editor;
    this.close();
  }

  start() {
    Object.assign(this, { isWorking: true, edits: [], remaining: [], progress: { done: 0, total: "…" } });
    this.node.hidden = false;
    this.render();
  }

  close() {
    Object.assign(this, { isWorking: false, edits: [], remaining: [] });
    this.node.hidden = true;
  }

  receive(result) {
    if (!this.isWorking) return;
    this.progress = result;
    this.isWorking = !result.error;
    if (result.edits) {
      const kept = this.editor.choices.marks.filter(Choices.isKeep);
      this.edits = result.edits.filter((edit) => !kept.some((mark) => overlaps(mark, edit)));
      Object.assign(this, { isWorking: false, remaining: result.remaining });
    }
    this.render();
  }

  follow(change) {
    const whole = follow(this.edits, change);
    if (whole.length === this.edits.length) return;
    this.edits = whole;
    this.renderSoon();
  }

  renderSoon() {
    this.frame ??= requestAnimationFrame(() => ((this.frame = null), this.render()));
  }

  reject(edit) {
    this.edits = this.edits.filter((other) => other !== edit);
    this.render();
  }

  render() {
    const { say } = this.editor;
    const close = element("button", { className: "close", "aria-label": say("close"), onclick: () => this.close() }, "×");
    const parts = [element("h3", {}, say("review_title"), close)];
    if (this.isWorking) {
      const { done, total } = this.progress;
      parts.push(element("p", {}, say("review_working", { done, total })), element("progress", total > 0 ? { max: total, value: done } : {}));
    } else if (this.progress.error) {
      parts.push(element("p", { className: "problem", role: "alert" }, `${say("model_problem")} (${this.progress.error})`));
    } else if (this.edits.length) {
      parts.push(button(`${say("review_accept_all")} (${this.edits.length})`, () => this.editor.apply(this.edits), "accept-all"));
      parts.push(...this.edits.slice(0, 200).map((edit) => this.card(edit)));
    } else {
      parts.push(element("p", {}, say("review_none")));
    }
    if (this.remaining.length) {
      parts.push(element("h3", {}, say("review_remaining")), element("p", { lang: "ja", className: "remaining" }, this.remaining.join("、")));
    }
    if (this.progress.ages?.length) parts.push(...this.histogram(this.progress.ages), ...this.rounds(this.progress.rounds));
    this.node.replaceChildren(...parts);
  }

  // How many sentences have each highest age, before and after.
  histogram(ages) {
    const bins = Array.from({ length: 11 }, () => [0, 0]);
    for (const pair of ages) pair.forEach((age, side) => bins[Math.min(Math.max(Math.floor(age) - 5, 0), 10)][side]++);
    const most = Math.max(...bins.flat());
    const bar = (count) => element("i", { title: String(count), style: `height: ${(100 * count) / most}%` });
    const columns = bins.map((counts, index) => element("div", {}, element("div", { className: "pair" }, ...counts.map(bar)), String(index + 5)));
    return [element("h3", {}, this.editor.say("highest_ages")), element("div", { className: "histogram" }, ...columns), element("small", {}, this.editor.say("highest_ages_help"))];
  }

  rounds(sentences) {
    const round = ([word, age, result]) => element("li", { lang: "en" }, element("b", {}, `${word} (${age.toFixed(1)})`), ` → ${result}`);
    return [element("h3", {}, this.editor.say("rounds")), ...sentences.slice(0, 100).map((own) => element("ol", { className: "rounds" }, ...own.map(round)))];
  }

  card(edit) {
    const { say, text } = this.editor;
    return element(
      "div",
      { className: "change" },
      changeInContext(text, edit, this.editor.layout.language === "en" ? 18 : 8),
      element("div", {}, button(say("review_accept"), () => this.editor.apply([edit])), button(say("review_reject"), () => this.reject(edit))),
    );
  }
}
