// Lists in which a thing may come more than once.

/** What is left of `all` once `some` are taken out, or undefined if they are not all there. */
export function without(all, some) {
  const left = [...all];
  for (const each of some) {
    if (!left.includes(each)) return undefined;
    left.splice(left.indexOf(each), 1);
  }
  return left;
}

// Map.groupBy needs Safari 17.4.
export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    if (!groups.has(keyOf(item))) groups.set(keyOf(item), []);
    groups.get(keyOf(item)).push(item);
  }
  return groups;
}
