// Runs one start of the program, beside the page. Emscripten's makeProgram() comes before this, and
// driver.cpp describes the requests.

let program, printed = [];

function take(path) {
  if (!program.FS.analyzePath(path).exists) return null;
  const bytes = program.FS.readFile(path);
  program.FS.unlink(path);
  return bytes;
}

function answer(words, call) {
  printed = [];
  program.FS.writeFile('/request', words.map(word => word + '\0').join(''));
  call();
  const [text, bytes] = [take('/reply'), take('/bytes')];
  if (!text) throw new Error(printed.join('\n') || 'it does not use tp::App');
  postMessage({...JSON.parse(new TextDecoder().decode(text)), bytes, printed}, bytes ? [bytes.buffer] : []);
}

// main() ends with a trap once the model is ready, which leaves its stack in place.
function callMain() {
  try {
    program.callMain([]);
  } catch (error) {
    if (!program.FS.analyzePath('/reply').exists) throw error;
  }
}

function load(module) {
  const print = line => printed.length < 100 && printed.push(line);
  return new Promise((resolve, reject) => {
    const instantiateWasm = (imports, done) => {
      WebAssembly.instantiate(module, imports).then(instance => done(instance, module)).catch(reject);
      return {};
    };
    makeProgram({print, printErr: print, instantiateWasm}).then(resolve, reject);
  });
}

onmessage = async ({data: {module, words}}) => {
  try {
    if (module) program = await load(module);
    answer(words, module ? callMain : program._tropism_answer);
  } catch (error) {
    postMessage({error: `the program stopped: ${error.message}`, hasCrashed: true, printed});
  }
};
