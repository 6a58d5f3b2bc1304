// On a page without the editor, delivers what an editor had not yet saved; and the entry point.

class Courier {
  constructor(root) {
    this.root = root;
    this.link = new Link(this);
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
  root.editor ??= data.isCourier ? new Courier(root) : new Editor(root);
  root.editor.update(data, setStateValue);
}
