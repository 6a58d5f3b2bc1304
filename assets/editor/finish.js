// The text with its readings, to correct them and to save it as a file.

const FILES = ["text.docx", "text.html", "text.txt", "plain.txt", "changes.xlsx", "changes.html"];

class Finish {
  constructor(node, editor) {
    Object.assign(this, { node, editor });
  }

  open() {
    const { say, scopes } = this.editor;
    const changed = () => this.show({ scope: this.scope.value, spaces: this.spaces.checked });
    const field = (name) => element("input", { lang: "ja", "aria-label": say(name), onkeydown: (event) => event.key === "Enter" && !isComposing(event) && this.correct() });
    this.preview = element("div", { className: "preview", lang: "ja" }, say("reading_now"));
    this.scope = element("select", { "aria-label": say("furigana"), onchange: changed }, ...scopes.map((value) => element("option", { value }, say(`scope_${value}`))));
    this.spaces = element("input", { type: "checkbox", onchange: changed });
    [this.word, this.reading] = [field("glossary_word"), field("glossary_reading")];
    this.correction = element("div", { className: "correction", hidden: true }, this.word, this.reading, button(say("correct"), () => this.correct(), "primary"));
    this.problem = element("small", { className: "problem", role: "alert" });
    this.files = FILES.map((file) => button(say(`file_${file}`), () => this.save(file)));
    this.node.replaceChildren(
      this.preview,
      element(
        "div",
        { className: "options" },
        element("h3", {}, say("furigana"), element("button", { className: "close", "aria-label": say("close"), onclick: () => this.close() }, "×")),
        this.scope,
        element("label", {}, this.spaces, say("spaces")),
        element("small", {}, say("correct_help")),
        this.correction,
        this.problem,
        element("h3", {}, say("save_as")),
        ...this.files,
      ),
    );
    this.node.showModal();
    this.show({});
  }

  close() {
    this.node.close();
  }

  // One request at a time, or a later one would replace it.
  ask(fields, receive) {
    const controls = [this.scope, this.spaces, ...this.files];
    for (const control of controls) control.disabled = true;
    this.editor.ask(fields, (answer) => {
      for (const control of controls) control.disabled = false;
      this.problem.textContent = answer.error ?? "";
      if (!answer.error) receive(answer);
    });
  }

  show(fields) {
    this.ask(fields, ({ pieces, scope, spaces, isCut }) => {
      this.scope.value = scope;
      this.spaces.checked = spaces;
      this.correction.hidden = true;
      const nodes = pieces.map(([text, kana, word]) =>
        kana ? element("ruby", { onclick: ({ currentTarget }) => this.pick(currentTarget, word) }, text, element("rt", {}, kana)) : text,
      );
      this.preview.replaceChildren(...nodes, isCut ? element("small", {}, this.editor.say("preview_cut")) : "");
    });
  }

  pick(node, [word, reading]) {
    this.preview.querySelector(".open")?.classList.remove("open");
    node.classList.add("open");
    this.correction.hidden = false;
    [this.word.value, this.reading.value] = [word, reading];
    this.reading.select();
  }

  correct() {
    this.show({ correction: [this.word.value, this.reading.value] });
  }

  save(file) {
    this.ask({ file }, (answer) => download(answer.file, Uint8Array.from(atob(answer.content), (byte) => byte.charCodeAt(0))));
  }
}
