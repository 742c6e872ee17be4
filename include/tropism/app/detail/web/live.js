// Joins the controls, the running program and the player.

const panel = Object.assign(player.panel, {hidden: false});
const about = make(panel, 'p', {id: 'about', textContent: 'Starting…'});
const actions = make(panel, 'div', {className: 'actions'});
const warning = make(element('stage').parentNode, 'aside', {id: 'warning', hidden: true});
const problem = make(warning, 'p', {id: 'problem', role: 'alert'});
const form = make(panel, 'div', {id: 'settings'});
const results = make(panel, 'div', {id: 'results', hidden: true});
const saves = make(results, 'div', {className: 'actions'});
const repeats = make(results, 'small', {id: 'repeats'});
const command = make(results, 'pre', {id: 'command'});
const report = make(results, 'pre', {id: 'report'});
const pace = make(results, 'small', {id: 'pace'});

let model = null;          // what the program has said of itself
let run = null;            // the one that is shown, with its newest reply as `latest`
let starting = null;       // the one that replaces it, if it starts
let settings = new Map();  // those that `run` has accepted
let pointer = null;        // where it is, or where it left the picture
let reportTimer = 0;
const changes = new Map(), shows = new Map();

function tell(message = '') {
  warning.hidden = !message;
  problem.textContent = message;
}

function changed(before, name, words) {
  const after = new Map(before);
  if (words.length > 0) after.set(name, words); else after.delete(name);
  return after;
}

const presetsOf = name => model.options.find(option => option.name === name)?.presets ?? [];

function wordsOf(name) {
  return settings.get(name) ?? (name === '--steps' && !model.pauses ? [] : presetsOf(name));
}

// A long run takes about 1,000 frames. The steps of one that finishes are only a limit.
const stepsAFrame = () => model.finishes ? 1 : Math.max(1, Math.floor(Number(presetsOf('--steps')[0]) / 1000) || 1);

const pauseStep = () => Number(wordsOf('--steps').at(-1) ?? Infinity);

function showSettings(names = shows.keys()) {
  for (const name of names) if (!changes.has(name)) shows.get(name)(wordsOf(name));
  const seed = shows.has('--seed') ? [['--seed', wordsOf('--seed')]] : [];
  writeAddress(new Map([...seed, ...settings]));
}

function showProgress() {
  const {now, seconds} = run.latest;
  repeats.textContent = run.wasSteered ? 'It was changed as it ran, so this repeats it only after Restart:' : 'This repeats the run:';
  const parts = commandParts(changed(settings, '--steps', [String(now)]), model.options);
  command.replaceChildren();
  for (const part of parts) {
    if (command.firstChild) command.append(' ');
    make(command, 'span', {textContent: part});
  }
  pace.textContent = now > 0 ? `A step takes ${Number((1000 * seconds / now).toPrecision(3))} ms.` : '';
}

// The results and the hash cost a pass over the world, so they wait until it stands still.
function scheduleReport() {
  report.textContent = '';
  clearTimeout(reportTimer);
  reportTimer = setTimeout(async () => {
    if (run.hasFailed) return;
    if (player.isPlaying && player.onwant) return scheduleReport();
    const {latest} = run, {printed, error} = await run.ask('report');
    if (latest === run.latest) report.textContent = error ?? [...run.opening, ...printed].join('\n');
    report.scrollTop = report.scrollHeight;  // the hash comes last
  }, 150);
}

function show(reply) {
  run.latest = reply;
  showProgress();
  scheduleReport();
}

function fail(message) {
  run.hasFailed = true;
  player.onwant = null;
  player.play(false);
  tell(message);
}

async function step(frames) {
  const count = frames * stepsAFrame();
  const left = pauseStep() - run.latest.now;
  const told = model.followsPointer && (pointer?.isInside || run.hasPointer) ? pointer : null;
  run.hasPointer = told?.isInside;  // so the next step is told if it leaves
  if (told) run.wasSteered = true;
  const reply = await run.ask('step', left > 0 ? Math.min(count, left) : count,
                              ...told ? [...told.place, Number(told.isInside), Number(told.isDown)] : []);
  if (reply.error) return fail(reply.error);
  const hasJustDied = reply.hasDied && !run.latest.hasDied;
  if (reply.hasFinished || hasJustDied || reply.now === pauseStep()) player.play(false);
  player.append(reply.frame, reply.bytes);
  if (reply.hasFinished) player.onwant = null;
  if (reply.printed.length > 0) player.notify(reply.printed.at(-1));
  if (hasJustDied) player.notify('The growth has died out; try another seed.');
  show(reply);
}

function introduce(reply) {
  model = reply;
  about.textContent = model.about;
  const isLast = ({name}) => name === '--steps' || name === '--rng';
  for (const option of [...model.options.filter(each => !isLast(each)), ...model.options.filter(isLast)])
    shows.set(option.name, addControl(form, option, (...given) => change(option.name, ...given), model.options));
  element('reseed').hidden = !shows.has('--seed');
  results.hidden = false;
}

function adopt(next, reply, retry) {
  starting = null;
  if (reply.error) next.stop();
  if (reply.error && retry) return retry();
  tell(reply.error);
  if (!reply.error) {
    run?.stop();
    [run, settings] = [next, next.wanted];
    run.opening = reply.printed;
    if (!model) introduce(reply);
    player.replace(reply.frame, reply.bytes);
    player.onwant = model.isStill ? null : step;
    player.play(!model.isStill && pauseStep() > 0);
    show(reply);
  }
  // A list that was refused stays in its box, to be corrected.
  if (model) showSettings(model.options.filter(({type}) => !reply.error || type !== 'list').map(({name}) => name));
}

// The old run goes on until the new one has started, and stays if that fails. Returns whether it started.
async function restart(wanted, retry) {
  starting?.stop();
  const next = starting = Object.assign(new Run(), {wanted});
  const reply = await next.start(wanted);
  if (next !== starting) return false;
  adopt(next, reply, retry);
  return !reply.error;
}

const newestSettings = () => starting?.wanted ?? settings;

// A run that has not begun, or is over, starts again, as a change would otherwise not show.
function takesChanges(name) {
  const {now, hasFinished, hasDied} = run.latest;
  if (starting || run.hasFailed) return false;
  return name === '--steps' || now > 0 && now !== pauseStep() && !hasFinished && !hasDied;
}

function noteChange(name, words) {
  settings = changed(settings, name, words);
  if (name !== '--steps') run.wasSteered = true;
  else if (pauseStep() < run.latest.now) restart(settings);
  else if (player.onwant) player.play(pauseStep() > run.latest.now);
  showProgress();
  scheduleReport();
}

// If the words are refused and there is a `retry`, that is called, and no message is shown.
async function applyChange(name, words, retry) {
  const {type, presets} = model.options.find(option => option.name === name);
  const asked = run, word = words[0] ?? presets[0];
  // A program may treat an option that is not given differently from one that is given its default.
  const mustRestart = type === 'list' || words.length === 0 && name !== '--steps';
  const reply = !mustRestart && takesChanges(name) ? await Promise.race([run.ask('set', name, word), run.stopped]) : {};
  if (asked !== run || !reply.isApplied && !reply.error) return void restart(changed(newestSettings(), name, words), retry);
  if (reply.hasCrashed) fail(reply.error);
  else if (reply.error && retry) return retry();
  tell(reply.error);
  if (reply.isApplied) noteChange(name, words);
  showSettings([name]);
}

// A slider gives values faster than they can be tried, so only an option's newest one waits.
async function change(name, words, retry) {
  changes.set(name, [words, retry]);
  if (change.isBusy) return;
  change.isBusy = true;
  for (const [next, given] of changes) {
    changes.delete(next);
    await applyChange(next, ...given);
    await new Promise(resolve => setTimeout(resolve, 50));
  }
  change.isBusy = false;
}

async function save(format) {
  const {error, bytes} = await run.ask('save', format);
  tell(error);
  if (!error) player.download(new Blob([bytes]), `${element('program').dataset.name}.${format}`);
}

// With a bad address, the page starts with its defaults and says why.
async function openAddress() {
  if (await restart(readAddress()) || run || starting) return;
  const reason = problem.textContent;
  if (await restart(new Map())) tell(`The address was not used: ${reason}`);
}

const addAction = (parent, id, textContent, onclick) => make(parent, 'button', {id, textContent, onclick});
const newSeed = () => [String(1 + Math.floor(Math.random() * 999999))];
addAction(actions, 'restart', 'Restart', () => restart(newestSettings()));
addAction(actions, 'reseed', 'New seed', () => restart(changed(newestSettings(), '--seed', newSeed())));
addAction(actions, 'reset', 'Defaults', () => restart(new Map()));
for (const format of ['svg', 'csv', 'dxf']) addAction(saves, 'save-' + format, format.toUpperCase(), () => save(format));
make(warning, 'button', {textContent: '×', ariaLabel: 'Close', onclick: () => tell()});

player.onpointer = (place, isDown) => {
  if (place || pointer) pointer = {place: place ?? pointer.place, isInside: !!place, isDown};
};
addEventListener('hashchange', openAddress);
openAddress();
