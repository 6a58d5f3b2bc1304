// What the writer did where: for undo, and so that kept words stay unflagged.
// A mark has `start`, `end`, `original`, `replacement`, and the `id` of its stored choice, if any.

const MOST_UNDOS = 500;
const MOST_STATES = 1000;

class Choices {
  constructor(marks, emit) {
    this.marks = marks;
    this.emit = emit;
    // The replacements that have not been undone, even where later typing has removed their mark.
    this.standing = new Set(marks.filter((mark) => mark.id && !Choices.isKeep(mark)).map((mark) => mark.id));
    this.states = new Map();
  }

  static isKeep(mark) {
    return mark.original === mark.replacement;
  }

  add(mark) {
    this.marks.push(mark);
    if (mark.id && !Choices.isKeep(mark)) this.standing.add(mark.id);
    const old = this.marks.length - MOST_UNDOS;
    if (old > 0) this.marks = this.marks.filter((kept, index) => index >= old || Choices.isKeep(kept));
  }

  // The marks of the last action, last made first.
  lastGroup() {
    const group = this.marks.at(-1)?.group;
    return this.marks.filter((mark) => mark.group === group).reverse();
  }

  withdraw(mark) {
    this.marks = this.marks.filter((other) => other !== mark);
    this.standing.delete(mark.id);
    if (mark.id) this.emit({ id: mark.id, undone: true });
  }

  // A wording that is typed over is the writer's own from then on, and can no longer be undone.
  follow(change) {
    this.marks = follow(this.marks, change);
  }

  remember(text) {
    const key = fingerprint(text);
    this.states.delete(key);
    this.states.set(key, { marks: this.marks.map((mark) => ({ ...mark })), standing: new Set(this.standing) });
    if (this.states.size > MOST_STATES) this.states.delete(this.states.keys().next().value);
  }

  // The browser's own undo and redo return to an earlier text; the choices return with it.
  restore(text) {
    const state = this.states.get(fingerprint(text));
    if (!state) return;
    for (const id of this.standing) if (!state.standing.has(id)) this.emit({ id, undone: true });
    for (const id of state.standing) if (!this.standing.has(id)) this.emit({ id, undone: false });
    const isNewKeep = (mark) => Choices.isKeep(mark) && !state.marks.some((earlier) => overlaps(earlier, mark));
    this.marks = [...state.marks.map((mark) => ({ ...mark })), ...this.marks.filter(isNewKeep)];
    this.standing = new Set(state.standing);
  }
}

function fingerprint(text) {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (Math.imul(hash, 16777619) ^ text.charCodeAt(index)) | 0;
  return `${text.length} ${hash}`;
}
