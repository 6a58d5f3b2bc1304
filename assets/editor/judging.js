// Blind judging. Each answer is sent as it is given; the next items are already here.

const FLAG_KEYS = { KeyN: "none", KeyH: "not-hard", KeyW: "wrong-span", KeyS: "skip" };

class Judging {
  constructor(root, owner) {
    Object.assign(this, { root, lastTime: 0 });
    this.say = (key, values = {}) => (this.strings[key] ?? "").replace(/\{(\w+)\}/g, (_, name) => values[name]);
    this.link = new Link(this, `judgements:${owner}`);
    root.addEventListener("keydown", (event) => this.pressed(event));
    // A clicked button is drawn anew, and must not take the keys with it.
    root.addEventListener("mousedown", () => setTimeout(() => root.querySelector("input:focus") || this.focus()));
  }

  update({ study, annotator, mode, strings, reply }, setStateValue) {
    const looks = JSON.stringify([mode, strings]);
    Object.assign(this, { mode, strings, setStateValue });
    if (study !== this.study || annotator !== this.annotator) {
      Object.assign(this, { study, annotator, id: newId(), revision: 0, items: new Map(), answered: [], upcoming: [], left: null, current: null });
      this.link.recover();
      this.link.send();
      this.render();
    } else if (reply?.editor === this.id && reply.serial > this.link.answered) this.receive(reply);
    if (looks !== this.looks) (this.looks = looks), this.render(), this.focus();
    this.showStatus();
  }

  send(envelope) {
    const { id: editor, study, annotator } = this;
    this.setStateValue("message", { ...envelope, editor, study, annotator, known: [...this.items.keys()], wanted: this.current ? [this.current] : [] });
  }

  receive(reply) {
    this.storageError = reply.storageError;
    const wasShown = this.item;
    if (reply.items) {
      for (const item of reply.items) if (!this.items.has(item.id)) this.items.set(item.id, { ...item, answers: new Map(item.answers) });
      // What was answered after the message left is not in the reply yet.
      const answered = new Set([...reply.answered, ...this.answered]);
      this.upcoming = reply.upcoming.filter((id) => !answered.has(id));
      Object.assign(this, { answered: [...answered], left: reply.left - (reply.upcoming.length - this.upcoming.length) });
    }
    if (wasShown) this.showPosition();
    else this.go(this.current ?? this.upcoming[0]);
    this.link.receive(reply);
  }

  get item() {
    return this.items.get(this.current);
  }

  pollInterval() {
    return this.item ? Infinity : this.left === 0 && !this.current ? 15_000 : 300;
  }

  showStatus() {
    const { say, link } = this;
    const state = link.unsaved.size ? "saving" : this.revision ? "saved" : "";
    const [status, notice] = [".status", ".notice"].map((selector) => this.root.querySelector(selector));
    if (status.dataset.state !== state) Object.assign(status, { textContent: say(state) }).dataset.state = state;
    const problem = (this.storageError && `${say("judge_not_saved")} (${this.storageError})`) || (link.isOffline && link.unsaved.size && say("judge_offline")) || "";
    if (notice.textContent !== problem) Object.assign(notice, { textContent: problem, hidden: !problem });
  }

  focus() {
    this.root.focus({ preventScroll: true });
  }

  go(id) {
    const isNew = (id ?? null) !== this.current || this.item;
    this.current = id ?? null;
    const unjudged = this.item?.candidates.findIndex((text) => !this.item.answers.has(text));
    Object.assign(this, { row: Math.max(unjudged ?? 0, 0), fluency: null });
    this.render();
    if (isNew) this.focus();
    if (!this.item && id) this.link.poke();
  }

  step(direction) {
    const index = this.answered.includes(this.current) ? this.answered.indexOf(this.current) : this.answered.length;
    if (index + direction >= 0 && index + direction <= this.answered.length) this.go(this.answered[index + direction] ?? this.upcoming[0]);
  }

  record(candidate, said) {
    const { item, id: editor, annotator } = this;
    item.answers.set(candidate, said);
    // Two answers in one millisecond must still have an order.
    this.lastTime = Math.max(Date.now(), this.lastTime + 1);
    this.link.store({ editor, revision: ++this.revision, events: [{ item: item.id, annotator, candidate, created_at: this.lastTime, ...said }] });
    this.link.poke();
    this.showStatus();
  }

  // `scale` is "fluency", "adequacy" or "accepted".
  rate(row, scale, value) {
    const { candidates, answers } = this.item;
    const earlier = answers.get(candidates[row]) ?? {};
    const fluency = (row === this.row && this.fluency) || earlier.fluency;
    if (scale === "fluency") return Object.assign(this, { row, fluency: value }).render();
    if (scale === "adequacy" && !fluency) return Object.assign(this, { row, fluency: null }).render();
    this.record(candidates[row], scale === "accepted" ? { accepted: value } : { fluency, adequacy: value });
    const unjudged = candidates.map((_, index) => index).filter((index) => !answers.has(candidates[index]));
    const isRevision = this.answered.includes(this.current);
    if (!unjudged.length && !isRevision) return this.finish("done");
    if (!unjudged.length && answers.get("")?.flag !== "done") this.answer("done");
    Object.assign(this, { row: unjudged.find((index) => index > row) ?? unjudged[0] ?? Math.min(row + 1, candidates.length - 1), fluency: null });
    this.render();
  }

  // Where the wording of an item that is still open waits.
  get draftKey() {
    return `hiraku:wording:${this.annotator}:${this.current}`;
  }

  answer(flag) {
    localStorage.removeItem(this.draftKey);
    this.record("", { flag, wording: this.wording.value.trim().toWellFormed() });
  }

  finish(flag) {
    const { candidates, answers } = this.item;
    // "None of these" rejects what has been read; the other flags leave the candidates unjudged.
    for (const text of flag === "none" ? candidates : []) {
      const said = answers.get(text);
      if (!said || said.accepted || (said.fluency === 1 && said.adequacy === 1)) this.record(text, { accepted: false });
    }
    this.answer(flag);
    if (!this.answered.includes(this.current)) this.answered.push(this.current), this.left--;
    this.upcoming = this.upcoming.filter((id) => id !== this.current);
    this.step(1);
  }

  // A wording for an item that is still open goes with its answer.
  keepWording() {
    const said = this.item.answers.get("");
    if (said && said.wording !== this.wording.value.trim()) this.answer(said.flag);
  }

  pressed(event) {
    if (isComposing(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    const digit = Number(/^(?:Digit|Numpad)([1-3])$/.exec(event.code)?.[1]);
    const vertical = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const horizontal = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    const count = this.item?.candidates.length;
    if (event.composedPath()[0].localName === "input") {
      if (!["Enter", "Escape"].includes(event.key)) return;
      this.focus();
    } else if (horizontal) this.step(horizontal);
    else if (!this.item || event.key === "Tab" || event.key === "Enter") return;
    else if (vertical && count) Object.assign(this, { row: (this.row + vertical + count) % count, fluency: null }).render();
    // A key that is held down must not answer for items that were never read.
    else if (event.repeat) void 0;
    else if (digit && count && this.mode === "quick") digit < 3 && this.rate(this.row, "accepted", digit === 1);
    else if (digit && count) this.rate(this.row, this.fluency ? "adequacy" : "fluency", digit);
    else if (FLAG_KEYS[event.code]) this.finish(FLAG_KEYS[event.code]);
    else if (event.code === "KeyO") this.wording.focus();
    else if (event.code !== "Space") return;
    event.preventDefault();
    event.stopPropagation();
  }

  showPosition() {
    const { answered, left } = this;
    const number = answered.includes(this.current) ? answered.indexOf(this.current) + 1 : answered.length + 1;
    const total = answered.length + left;
    Object.assign(this.root.querySelector("progress"), { max: total || 1, value: answered.length });
    this.root.querySelector(".position").replaceChildren(
      button("←", () => this.step(-1)),
      element("input", {
        type: "number", min: 1, value: Math.min(number, total), "aria-label": this.say("judge_number"),
        onchange: ({ target }) => this.go(answered[target.value - 1] ?? this.upcoming[0]),
      }),
      `/ ${total}`,
      button("→", () => this.step(1)),
    );
  }

  render() {
    const { say, item } = this;
    const node = this.root.querySelector(".item");
    this.showPosition();
    node.dataset.item = item?.id ?? "";
    if (!item) return node.replaceChildren(element("p", { className: "sentence" }, say(this.left === 0 && !this.current ? "judge_finished" : "judge_loading")));
    const [before, original, after] = item.parts;
    const whole = item.answers.get("");
    this.wording = element("input", { lang: item.language, value: localStorage.getItem(this.draftKey) ?? whole?.wording ?? "", placeholder: original, oninput: () => localStorage.setItem(this.draftKey, this.wording.value), onchange: () => item === this.item && this.keepWording() });
    const flag = ([code, name]) => {
      const pressed = button(`${code.at(-1)}　${say(`judge_${name}`)}`, () => this.finish(name));
      return pressed.setAttribute("aria-pressed", whole?.flag === name), pressed;
    };
    node.replaceChildren(
      element("p", { lang: item.language, className: "sentence" }, before, element("mark", {}, original), after),
      element("div", { className: "rows" }, ...item.candidates.map((text, row) => this.candidate(text, row)), !item.candidates.length && say("judge_no_candidates")),
      element("div", { className: "own" }, element("label", {}, `O　${say("judge_own")}`, this.wording), ...Object.entries(FLAG_KEYS).map(flag)),
      element("small", {}, say(`judge_help_${this.mode}`)),
    );
    const [rows, active] = [node.querySelector(".rows"), node.querySelector("[aria-current=true]")];
    if (active) rows.scrollTop = active.offsetTop - rows.clientHeight / 2;
  }

  candidate(text, row) {
    const { say, item } = this;
    const isActive = row === this.row;
    const said = isActive && this.fluency ? { fluency: this.fluency } : (item.answers.get(text) ?? {});
    const next = this.mode === "quick" ? "accepted" : this.fluency ? "adequacy" : "fluency";
    const scale = (name, values) =>
      element(
        "span",
        { className: `scale ${name}${isActive && name === next ? " next" : ""}` },
        name !== "accepted" && element("small", {}, say(`judge_${name}`)),
        ...values.map(([value, label]) => {
          const choice = button(label, () => this.rate(row, name, value));
          return choice.setAttribute("aria-pressed", said[name] === value), choice;
        }),
      );
    const steps = [1, 2, 3].map((value) => [value, String(value)]);
    const scales = this.mode === "quick" ? [scale("accepted", [[true, `1 ${say("judge_accept")}`], [false, `2 ${say("judge_reject")}`]])] : [scale("fluency", steps), scale("adequacy", steps)];
    const sentence = element("span", { lang: item.language, className: "context" }, item.parts[0], element("b", {}, text), item.parts[2]);
    return element("div", { className: "candidate", "aria-current": isActive }, sentence, element("span", { className: "facts" }, ...scales));
  }
}

export default function ({ parentElement, data, setStateValue }) {
  const root = parentElement.querySelector(".judging");
  root.judging ??= new Judging(root, data.owner);
  root.judging.update(data, setStateValue);
}
