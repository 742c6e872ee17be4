// Settings are a Map from an option's name to the words that it was given. Here they become text.

// An option that is given by its place has no dashes, so in an address it has a colon before it.
const keyOf = name => name.startsWith('--') ? name.slice(2) : ':' + name;
const nameOf = key => key.startsWith(':') ? key.slice(1) : '--' + key;

// Anyone may have written an address. The program checks it as it would a command line.
function readAddress() {
  const settings = new Map();
  for (const [key, word] of new URLSearchParams(location.hash.slice(1)))
    settings.set(nameOf(key), [...settings.get(nameOf(key)) ?? [], word]);
  return settings;
}

function writeAddress(settings) {
  const pairs = [...settings].flatMap(([name, words]) => words.map(word => [keyOf(name), word]));
  try {
    history.replaceState(null, '', '#' + new URLSearchParams(pairs));
  } catch {
    // Safari refuses after many changes, and so does a sandboxed frame. The run is none the worse.
  }
}

// For a POSIX shell.
const quoted = word => /^[\w.,:+=/-]+$/.test(word) ? word : `'${word.replaceAll('\'', '\'\\\'\'')}'`;

function commandParts(settings, options) {
  const parts = [element('program').dataset.command], last = [];
  const isLikeOption = ([name, words]) => !name.startsWith('--') && words.some(word => word.startsWith('-'));
  const placed = [...settings].some(isLikeOption) ? last : parts;
  for (const {name, type} of options) {
    for (const word of (settings.get(name) ?? []).slice(type === 'list' ? 0 : -1)) {
      if (!name.startsWith('--')) placed.push(quoted(word));
      else if (type === 'flag' && word === 'true') parts.push(name);
      else parts.push(name + (type === 'flag' || word.startsWith('-') ? '=' : ' ') + quoted(word));
    }
  }
  return [...parts, '--hash', ...last.length > 0 ? ['--', ...last] : []];
}
