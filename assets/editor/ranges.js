// Keeping ranges in place while the text changes. Offsets are UTF-16 units.

// The one stretch that differs. The caret decides where repeated characters leave it open.
function difference(before, after, caret) {
  const shorter = Math.min(before.length, after.length);
  let tail = 0;
  const longestTail = Math.min(shorter, after.length - caret);
  while (tail < longestTail && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  let start = 0;
  while (start < shorter - tail && before[start] === after[start]) start++;
  while (tail < shorter - start && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  return { start, end: before.length - tail, growth: after.length - before.length };
}

function overlaps(one, other) {
  return one.start < other.end && other.start < one.end;
}

// Moves the ranges that lie after the change, and returns those that it left whole.
function follow(ranges, change) {
  return ranges.filter((range) => {
    if (range.start >= change.end) {
      range.start += change.growth;
      range.end += change.growth;
      return true;
    }
    return range.end <= change.start;
  });
}
