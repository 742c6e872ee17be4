// Small helpers, and the page's colours. Users' text only ever becomes textContent.

const $ = id => document.getElementById(id);
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

function add(parent, tag, text = '') {
  return parent.appendChild(Object.assign(document.createElement(tag), {textContent: text}));
}

function resize(canvas) {
  const width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
  const height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
}

function download(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), {href, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

const styles = new Map();
function styleOf(rgba) {
  if (styles.size > 50000) styles.clear();
  if (!styles.has(rgba)) styles.set(rgba, '#' + (rgba >>> 0).toString(16).padStart(8, '0'));
  return styles.get(rgba);
}

const channelsOf = rgba => [24, 16, 8].map(shift => rgba >>> shift & 255);
let paper, ink;  // the background's channels, and the style of text

function setBackground(rgba) {
  paper = channelsOf(rgba);
  const isDark = paper[0] + paper[1] + paper[2] < 384;
  ink = isDark ? '#eef0f2' : '#1f2933';
  document.documentElement.style.cssText =
      `--paper: ${styleOf(rgba | 255)}; --ink: ${ink}; color-scheme: ${isDark ? 'dark' : 'light'}`;
}
