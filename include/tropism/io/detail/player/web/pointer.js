// The mouse and fingers on the stage. Places are in its pixels.

const fingers = new Map();
let travelled = 0;
const placeOf = event => [event.offsetX * devicePixelRatio, event.offsetY * devicePixelRatio];
const tellPointer = event => player.onpointer?.(unproject(...placeOf(event)), event.buttons > 0);

function drag(x, y, pans) {
  if (pans || !is3d) return pan(x, y);
  orbit(x, y);
  state.hasTurned = true;
}

function moveFinger(id, [x, y], pans) {
  const last = fingers.get(id), other = [...fingers.values()].find(finger => finger !== last);
  travelled = Math.max(travelled, Math.hypot(x - last[0], y - last[1]) / devicePixelRatio);
  if (travelled <= 5) return;  // it may yet be a click
  fingers.set(id, [x, y]);
  if (!other) return drag(x - last[0], y - last[1], pans);
  const spread = Math.hypot(x - other[0], y - other[1]) / Math.hypot(last[0] - other[0], last[1] - other[1]);
  pan((x - last[0]) / 2, (y - last[1]) / 2);
  zoom(spread || 1, (x + other[0]) / 2, (y + other[1]) / 2);
}

stage.oncontextmenu = event => event.preventDefault();
stage.onpointerdown = acting(event => {
  stage.setPointerCapture(event.pointerId);
  travelled = fingers.size > 0 ? Infinity : 0;
  fingers.set(event.pointerId, placeOf(event));
  tellPointer(event);
});
stage.onpointermove = event => {
  if (film.frames.length > 0) tellPointer(event);
  if (fingers.has(event.pointerId)) acting(moveFinger)(event.pointerId, placeOf(event), event.shiftKey || event.buttons > 1);
};
stage.onpointerup = stage.onpointercancel = acting(event => {
  tellPointer(event);
  if (fingers.delete(event.pointerId) && event.type === 'pointerup' && travelled <= 5)
    pickAt(...placeOf(event), (event.pointerType === 'touch' ? 22 : 12) * devicePixelRatio);
});
stage.onpointerleave = () => player.onpointer?.(null, false);
stage.addEventListener('wheel', acting(event => {
  event.preventDefault();
  zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), ...placeOf(event));
}), {passive: false});
