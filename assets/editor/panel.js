// Everything around the text: labels, figures, legend, and the state of saving and of the model.

class Panel {
  constructor(editor) {
    this.editor = editor;
    this.find = (selector) => editor.root.querySelector(selector);
  }

  // Setting the same text again would make a screen reader repeat it.
  put(selector, text) {
    const node = this.find(selector);
    if (node.textContent !== text) node.textContent = text;
    return node;
  }

  label({ language }) {
    const { say, root, textarea } = this.editor;
    root.lang = language;
    // Users' text elsewhere on the page must get Japanese glyphs too.
    document.documentElement.lang = "ja";
    for (const node of root.querySelectorAll("[data-say]")) node.textContent = say(node.dataset.say);
    textarea.placeholder = say("placeholder");
    textarea.setAttribute("aria-label", say("text_label"));
    this.editor.source.placeholder = this.editor.source.ariaLabel = say("source_help");
    this.shownLegend = null;
    this.shownModel = null;
  }

  destination() {
    const { server, say } = this.editor;
    this.put(".destination", server ? say("text_goes_to", { host: server }) : "").hidden = !server;
    this.find("[data-do=translate]").hidden = !server;
  }

  legend(levels, language) {
    if (String(levels) === this.shownLegend) return;
    this.shownLegend = String(levels);
    const item = (className, level, name) =>
      element("li", {}, element("mark", { className, lang: language, "data-level": level }, language === "en" ? "word" : "ことば"), name);
    this.find(".legend ul").replaceChildren(
      ...levels.map((level) => item("finding", level, this.editor.levelName(level))),
      item("finding term", levels.at(-1), this.editor.say("kind_term")),
    );
  }

  figures({ level, reliable, legend, language, estimated }) {
    const { say, findings, text, choices, before } = this.editor;
    if (legend) this.legend(legend, language);
    this.put(".unofficial", say(estimated ? "ages_estimated" : language === "en" ? "unofficial_en" : "unofficial"));
    // An empty draft may be about to become a translation.
    this.find("[data-do=source]").hidden = language !== "en" && Boolean(text) && !this.editor.source.value;
    this.put(".before", before ? say("level_before", { level: before }) : "");
    this.find("[data-do=finish]").disabled = !text.trim();
    this.put(".text-level", level ?? "–");
    this.put(".short", level && !reliable ? say("too_short") : "");
    this.put(".left", String(findings.length));
    this.put(".length", say("characters", { count: [...text.replaceAll("\n", "")].length.toLocaleString() }));
    this.find("[data-do=undo]").disabled = !choices.marks.length;
    for (const name of ["previous", "next", "simplify"]) this.find(`[data-do=${name}]`).disabled = !findings.length;
  }

  status(state, notice, isBusy) {
    this.editor.root.setAttribute("aria-busy", isBusy);
    this.put(".status", state ? this.editor.say(state) : "").dataset.state = state;
    this.put(".notice", notice).hidden = !notice;
  }

  model(model) {
    const { say } = this.editor;
    const look = JSON.stringify(model);
    if (look === this.shownModel) return;
    this.shownModel = look;
    const node = this.find(".model");
    node.dataset.state = model.state;
    node.hidden = model.state === "ready";
    if (node.hidden) return;
    const megabytes = (bytes) => Math.round(bytes / 1e6).toLocaleString();
    node.replaceChildren(
      say(`model_${model.state}`, { done: megabytes(model.done), total: megabytes(model.total) }),
      model.state === "failed"
        ? element("details", {}, element("summary", {}, say("details")), model.reason)
        : element("progress", model.state === "downloading" ? { max: model.total, value: model.done } : {}),
    );
  }
}
