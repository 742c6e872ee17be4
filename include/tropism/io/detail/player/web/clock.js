// Playing, seeking, and bringing the page up to date.

// `time` is in frames. `isWaiting` holds from asking a running model for a frame until one comes.
const state = {time: 0, playing: false, trails: false, follows: true, isWaiting: false, hasTurned: false};
const frameNow = () => Math.min(Math.floor(state.time), lastFrame());
let requested = false, lastTick = 0;

// A film with few frames plays them more slowly: for as long as its steps would take, from 3 to 10 seconds.
function framesASecond() {
  if (player.onwant) return 30;
  const seconds = clamp((film.frames.at(-1).step - film.frames[0].step) / 30, 3, 10);
  return clamp(lastFrame() / seconds, 1, 30);
}

function showControls() {
  const frame = frameNow(), {step} = film.frames[frame], count = shown.live.length;
  const isStill = lastFrame() === 0 && !player.onwant;
  Object.assign($('scrub'), {max: lastFrame(), value: frame});
  for (const id of ['scrub', 'play', 'speed', 'trails']) $(id).hidden = isStill;
  $('scrub').setAttribute('aria-valuetext', 'step ' + step);
  $('step').textContent = (isStill && step === 0 ? '' : `step ${step} · `) +
      `${count.toLocaleString('en')} shape${count === 1 ? '' : 's'}`;
  const label = state.playing ? 'Pause' : 'Play';
  if ($('play').textContent !== label) $('play').textContent = label;
  $('trails').setAttribute('aria-pressed', state.trails);
  $('keys').setAttribute('aria-pressed', !$('help').hidden);
}

// The footer comes first, as it decides the size of the stage.
function render(isRough = false) {
  const frame = frameNow();
  gather(film.frames[frame]);
  showControls();
  showPlots(frame);
  resize(stage);
  if (state.hasTurned) keepWhole();
  state.hasTurned = false;
  aim();
  const found = findPicked();
  follow(found);
  paint(frame, state.trails, found, isRough);
  showCard(found);
}

// Where WebGL is slow, pictures in quick succession are rough, and the last is painted again.
const pace = {isSlow: false, ended: 0, timer: 0};
function renderInTime() {
  const start = performance.now(), isRough = pace.isSlow && start - pace.ended < 200;
  clearTimeout(pace.timer);
  render(isRough);
  pace.ended = performance.now();
  if (isRough) pace.timer = setTimeout(update, 250);
  else pace.isSlow = !!shown.pieces && pace.ended - start > 25;
}

function want(steps) {
  if (state.isWaiting) return;
  state.isWaiting = true;
  player.onwant(steps);
}

function advance(seconds) {
  const before = frameNow(), rate = framesASecond() * $('speed').value;
  state.time = Math.min(state.time + seconds * rate, lastFrame() + Math.max(1, rate / 4));
  if (!player.onwant && state.time >= lastFrame()) seek(lastFrame());
  requested ||= frameNow() !== before;
  const owed = Math.floor(state.time - lastFrame());
  if (owed < 1 || state.isWaiting) return;
  state.time -= owed;
  want(owed);
}

function tick(now) {
  tick.pending = false;
  if (film.frames.length === 0) return;
  if (state.playing) advance(clamp((now - lastTick) / 1000, 0, 0.25));
  lastTick = now;
  if (requested) renderInTime();
  requested = false;
  tick.pending ||= state.playing && requestAnimationFrame(tick);
}

function update() {
  requested = true;
  tick.pending ||= requestAnimationFrame(tick);
}

function seek(frame) {
  const isPastTheEnd = frame > lastFrame() && frameNow() === lastFrame();
  Object.assign(state, {time: clamp(frame, 0, lastFrame()), playing: false});
  if (isPastTheEnd && player.onwant) want(frame - lastFrame());
  update();
}

function play(on) {
  state.playing = on && (lastFrame() > 0 || !!player.onwant || film.frames.length === 0);
  state.time = state.playing && !player.onwant && frameNow() === lastFrame() ? 0 : Math.max(0, frameNow());
  lastTick = performance.now();
  update();
}
