// Putting off the drawing of a card until it is scrolled into sight, since a pile may hold hundreds.

const painters = new WeakMap();

const watcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (isIntersecting) painters.get(target)();
    if (isIntersecting || !target.isConnected) watcher.unobserve(target);
  }
});

export function whenSeen(element, paint) {
  painters.set(element, paint);
  watcher.observe(element);
}
