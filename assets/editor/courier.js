// On a page without the editor, delivers what an editor had not yet saved; and the entry point.

class Courier {
  constructor(root, owner) {
    this.root = root;
    this.link = new Link(this, `unsaved:${owner}`);
    this.link.recover();
  }

  update({ reply }, setStateValue) {
    this.setStateValue = setStateValue;
    if (reply) this.link.receive(reply);
  }

  send(envelope) {
    this.setStateValue("message", { ...envelope, editor: "courier" });
  }

  pollInterval() {
    return Infinity;
  }

  showStatus() {}
}

export default function ({ parentElement, data, setStateValue }) {
  const root = parentElement.querySelector(".editor");
  root.editor ??= data.isCourier ? new Courier(root, data.owner) : new Editor(root, data.owner);
  root.editor.update(data, setStateValue);
}
