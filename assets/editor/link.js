// Messages to Python. Streamlit drops them while it is busy, so each repeats all that is
// unacknowledged, and unsaved work waits in localStorage in case the page goes first.

const RESEND_MS = 1000;
const POLL_MS = 80;
const OFFLINE_MS = 5000;
const QUIET_MS = 600;

class Link {
  // `owner` composes messages, and says whether it waits for anything.
  // Unsaved work is kept under `name`, which must differ between people who share a browser.
  constructor(owner, name) {
    this.owner = owner;
    this.prefix = `hiraku:${name}:`;
    this.unsaved = new Map();
    this.serial = 0;
    this.answered = 0;
    this.sentAt = this.waitingSince = this.roundTrip = 0;
    this.wanted = false;
    // A click on one of Streamlit's own controls can be lost if a message goes out with it.
    this.quietUntil = 0;
    for (const type of ["pointerdown", "pointerup", "keydown"]) {
      document.addEventListener(type, (event) => {
        if (!event.composedPath().includes(owner.root)) this.quietUntil = Date.now() + QUIET_MS;
      }, true);
    }
    this.timer = setInterval(() => this.tick(), POLL_MS);
  }

  // Work left by a page that closed too soon. Sending another tab's twice does no harm.
  recover() {
    for (const key of Object.keys(localStorage).filter((name) => name.startsWith(this.prefix))) {
      const save = JSON.parse(localStorage.getItem(key));
      if (save && !this.unsaved.has(save.editor)) this.unsaved.set(save.editor, save);
    }
  }

  // `save` replaces the editor's earlier one, and takes over its events.
  store(save) {
    const earlier = this.unsaved.get(save.editor)?.events ?? [];
    this.unsaved.set(save.editor, { ...save, events: [...earlier, ...save.events] });
    try {
      localStorage.setItem(this.prefix + save.editor, JSON.stringify(this.unsaved.get(save.editor)));
    } catch {
      // Storage is full; the save is still on its way.
    }
  }

  get isOffline() {
    return this.answered < this.serial && Date.now() - this.waitingSince > OFFLINE_MS;
  }

  // Sends now, or as soon as the last message is answered. Calls in one task share a message.
  poke() {
    this.wanted = true;
    queueMicrotask(() => {
      if (this.wanted && this.answered >= this.serial && Date.now() >= this.quietUntil) this.send();
    });
  }

  tick() {
    if (!this.owner.root.isConnected) return clearInterval(this.timer);
    if (Date.now() < this.quietUntil) return;
    const age = Date.now() - this.sentAt;
    if (this.answered < this.serial) {
      if (age > RESEND_MS) this.send();
    } else if (this.wanted || (this.unsaved.size ? age > RESEND_MS : age > this.owner.pollInterval())) {
      this.send();
    }
    this.owner.showStatus();
  }

  send() {
    if (this.answered >= this.serial) this.waitingSince = Date.now();
    this.wanted = false;
    this.sentAt = Date.now();
    this.owner.send({ serial: ++this.serial, saves: [...this.unsaved.values()] });
  }

  receive(reply) {
    if (reply.serial > this.answered) this.roundTrip = Math.min(Date.now() - this.sentAt, 300);
    this.answered = Math.max(this.answered, reply.serial);
    this.waitingSince = Date.now();
    for (const [editor, revision] of Object.entries(reply.saved)) {
      if (this.unsaved.get(editor)?.revision > revision) continue;
      this.unsaved.delete(editor);
      const kept = JSON.parse(localStorage.getItem(this.prefix + editor));
      if (kept && kept.revision <= revision) localStorage.removeItem(this.prefix + editor);
    }
    if (this.wanted) this.poke();
  }
}
