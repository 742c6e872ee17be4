// The program, and one start of it in a worker.

const element = id => document.getElementById(id);

async function compileProgram() {
  const text = atob(element('program').textContent);
  const packed = new Blob([Uint8Array.from(text, letter => letter.charCodeAt(0))]);
  const bytes = await new Response(packed.stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
  return WebAssembly.compile(bytes);
}

const compiled = compileProgram();
const workerAddress = URL.createObjectURL(new Blob([element('worker').textContent], {type: 'text/javascript'}));

// Requests are answered in order. Once it is stopped, none is.
class Run {
  constructor() {
    this.waiting = [];
    this.stopped = new Promise(resolve => { this.onstop = resolve; });
    this.worker = new Worker(workerAddress);
    this.worker.onmessage = ({data}) => this.waiting.shift()?.(data);
    this.worker.onerror = ({message}) => this.waiting.shift()?.({error: `the program stopped: ${message}`, hasCrashed: true});
  }

  async send(message) {
    if (message.words.some(word => String(word).includes('\0'))) return {error: 'a setting holds a zero byte'};
    this.worker.postMessage(message);
    return new Promise(resolve => this.waiting.push(resolve));
  }

  async start(settings) {
    const words = [...settings].flatMap(([name, given]) => given.flatMap(word => [name, word]));
    try {
      return this.send({module: await compiled, words});
    } catch (error) {
      return {error: `this browser cannot run the program: ${error.message}`};
    }
  }

  ask(...words) { return this.send({words}); }

  stop() {
    this.waiting = [];
    this.worker.terminate();
    this.onstop({});
  }
}
