// The highlights, drawn under the textarea one paragraph at a time.

class Backdrop {
  constructor(node) {
    this.node = node;
    this.drawn = [];
  }

  // `ranges` are in order and apart; each has a `className`, and a finding has a `level`.
  draw(text, ranges) {
    const paragraphs = this.paragraphs(text, ranges);
    const old = this.drawn;
    let first = 0, tail = 0;
    const shorter = Math.min(old.length, paragraphs.length);
    while (first < shorter && old[first].look === paragraphs[first].look) first++;
    while (tail < shorter - first && old.at(-1 - tail).look === paragraphs.at(-1 - tail).look) tail++;
    const fresh = document.createDocumentFragment();
    paragraphs.forEach((paragraph, index) => {
      const kept = index < first ? old[index] : index >= paragraphs.length - tail && old.at(index - paragraphs.length);
      paragraph.node = kept ? kept.node : fresh.appendChild(this.render(paragraph));
      paragraph.pieces.forEach(({ range }, position) => (range.node = paragraph.node.children[position]));
    });
    const next = old[old.length - tail]?.node ?? null;
    for (const paragraph of old.slice(first, old.length - tail)) paragraph.node.remove();
    this.node.insertBefore(fresh, next);
    this.drawn = paragraphs;
  }

  paragraphs(text, ranges) {
    let offset = 0, next = 0;
    return text.split("\n").map((line) => {
      const end = offset + line.length;
      const pieces = [];
      while (next < ranges.length && ranges[next].end <= offset) next++;
      // A word that a hard wrap has cut is drawn on both lines.
      for (let index = next; index < ranges.length && ranges[index].start < end; index++) {
        const range = ranges[index];
        pieces.push({ range, start: Math.max(range.start - offset, 0), end: Math.min(range.end, end) - offset });
      }
      offset = end + 1;
      const look = line + pieces.map((p) => `\n${p.start} ${p.end} ${p.range.className} ${p.range.level}`).join("");
      return { line, pieces, look };
    });
  }

  render({ line, pieces }) {
    const node = element("div");
    let position = 0;
    for (const { range, start, end } of pieces) {
      const mark = element("mark", { className: range.className, "data-level": range.level ?? "" }, line.slice(start, end));
      node.append(line.slice(position, start), mark);
      position = end;
    }
    node.append(line.slice(position) || (line ? "" : "\u200b"));
    return node;
  }

  rangeAt(x, y) {
    const mark = this.node.getRootNode().elementsFromPoint(x, y).find((node) => node.localName === "mark");
    const paragraph = mark && this.drawn.find(({ node }) => node === mark.parentNode);
    return paragraph?.pieces[[...paragraph.node.children].indexOf(mark)].range;
  }
}
