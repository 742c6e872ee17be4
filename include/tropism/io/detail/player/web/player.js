// What a script that brings its own frames may use, and the start of a page that holds a film.

const player = {
  // Called with a number of steps when the newest frame has been reached, and then not until another comes.
  // Null when there will be no more.
  get onwant() { return state.onwant; },
  set onwant(handler) {
    Object.assign(state, {onwant: handler, isWaiting: false});
    update();
  },
  // Called with the pointer's place in the world, or null when it leaves, and with whether it is pressed.
  onpointer: null,
  panel: $('panel'),
  play,
  download,
  get isPlaying() { return state.playing; },

  // These two take what encode_frame() gives, with the description parsed.
  replace(description, bytes) {
    const isFirst = film.frames.length === 0;
    clearFilm();
    readReel(description, bytes);
    extendFilm();
    Object.assign(state, {time: lastFrame(), isWaiting: false});
    picked = null;
    setBackground(reel.background);
    $('title').textContent = reel.title;
    this.notify(reel.notice);
    makePlots();
    resize(stage);
    if (isFirst) resetView(); else fit();
    render();
    update();
  },

  append(description, bytes) {
    if (film.frames.length === 0) return this.replace(description, bytes);
    const variety = () => film.series.map(series => !!series.varies).join();
    const wasAtTheEnd = frameNow() === lastFrame(), [known, was3d] = [variety(), is3d];
    readReel(description, bytes);
    const dropped = extendFilm();
    state.time = Math.max(0, state.time - dropped + (wasAtTheEnd ? reel.steps.length : 0));
    state.isWaiting = false;
    if (view.isWhole && (!view.hasSize || is3d !== was3d)) fit();
    if (view.isWhole) keepWhole(), chooseLineWidth();
    if (variety() !== known || film.added % 256 === 0 || Number.isInteger(Math.log2(film.added))) makePlots();
    useReel(shown.frame.reel);
    aim();
    update();
  },

  addButton(label, action) {
    const button = Object.assign(document.createElement('button'), {textContent: label, onclick: action});
    $('keys').before(button);
    return button;
  },

  notify(text) { $('notice').textContent = text; },
};

new ResizeObserver(update).observe(stage);
addEventListener('resize', update);
addEventListener('pageshow', update);  // Back may have restored the slider

if ($('description').textContent) {
  const text = atob($('tracks').textContent), bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; ++i) bytes[i] = text.charCodeAt(i);
  $('tracks').remove();
  player.replace(JSON.parse($('description').textContent), bytes);
}
