// The buttons and the keyboard.

function changeSpeed(by) {
  $('speed').selectedIndex = clamp($('speed').selectedIndex + by, 0, $('speed').length - 1);
}

function save() {
  render();
  const name = `${reel.title.replace(/[^\p{L}\p{N}]+/gu, '-').slice(0, 60) || 'frame'}-${shown.frame.step}.png`;
  stage.toBlob(blob => download(blob, name));
}

function resetView() {
  Object.assign(view, {azimuth: reel.azimuth, elevation: reel.elevation});
  fit();
}

function zoomByKey(factor) {
  const found = findPicked(), ring = found && ringOf(found);
  zoom(factor, ring?.x, ring?.y);
}

const buttons = {
  play: () => play(!state.playing), fit, save, trails: () => state.trails = !state.trails,
  follow: () => state.follows = !state.follows, drop: () => picked = null,
  keys: () => $('help').hidden = !$('help').hidden, dismiss: () => $('help').hidden = true,
};
const nudge = (x, y) => pans => drag(x * devicePixelRatio, y * devicePixelRatio, pans);
const keys = {
  ' ': buttons.play, t: buttons.trails, f: fit, r: resetView, i: save, l: buttons.follow, '?': buttons.keys,
  arrowleft: () => seek(frameNow() - 1), arrowright: () => seek(frameNow() + 1),
  pageup: () => seek(frameNow() - 10), pagedown: () => seek(frameNow() + 10),
  home: () => seek(0), end: () => seek(lastFrame()),
  '[': () => changeSpeed(-1), ']': () => changeSpeed(1),
  '+': () => zoomByKey(1.25), '=': () => zoomByKey(1.25), '-': () => zoomByKey(0.8),
  w: nudge(0, 30), a: nudge(30, 0), s: nudge(0, -30), d: nudge(-30, 0),
  n: () => pickNext(1), p: () => pickNext(-1),
  escape: () => { buttons.drop(); buttons.dismiss(); },
};

// An action needs a film, and may change anything.
const acting = action => (...given) => {
  if (film.frames.length === 0) return;
  action(...given);
  update();
};

for (const [id, action] of Object.entries(buttons)) $(id).onclick = acting(action);
$('scrub').oninput = acting(() => seek(+$('scrub').value));

// Space works a control that was reached with Tab. After a click it plays.
let wasTabbedTo = false;
addEventListener('pointerdown', () => wasTabbedTo = false, true);

function isForControl(key, control) {
  if (control.matches('textarea, input:not([type=range], [type=checkbox])')) return true;
  if (key === ' ') return wasTabbedTo && control.matches('button, select, summary, [type=checkbox]');
  return $('panel').contains(control) || (control.matches('select') && key.length > 1);
}

addEventListener('keydown', event => {
  const key = event.key?.toLowerCase();
  wasTabbedTo ||= key === 'tab';
  if (event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(keys, key) || isForControl(key, event.target)) return;
  event.preventDefault();
  if (key === ' ') document.activeElement.blur();  // or Firefox would press it when the key comes up
  acting(keys[key])(event.shiftKey);
});
