// Runs the engine's module, one request at a time. `src/web/bridge.rs` is the other side.

export interface Call {
  module: WebAssembly.Module;
  request: object;
  file?: ArrayBuffer;
}

export interface Message {
  progress?: unknown;
  result?: unknown;
  error?: string;
  /** Whether the module has crashed, so that this worker cannot be used again. */
  isBroken?: boolean;
}

interface Engine {
  memory: WebAssembly.Memory;
  reserve_input(length: number): number;
  answer_input(jsonLength: number): void;
}

let started: Promise<Engine> | undefined;

async function start(module: WebAssembly.Module): Promise<Engine> {
  const page = {
    milliseconds: (): number => performance.now(),
    send: (start: number, length: number): void =>
      postMessage(JSON.parse(new TextDecoder().decode(bytesAt(engine, start, length)))),
  };
  const engine = (await WebAssembly.instantiate(module, { page })).exports as unknown as Engine;
  return engine;
}

function bytesAt(engine: Engine, start: number, length: number): Uint8Array {
  return new Uint8Array(engine.memory.buffer, start >>> 0, length);
}

addEventListener("message", async ({ data }: MessageEvent<Call>) => {
  try {
    started ??= start(data.module);
    const engine = await started;
    const [json, file] = [
      new TextEncoder().encode(JSON.stringify(data.request)),
      new Uint8Array(data.file ?? new ArrayBuffer(0)),
    ];
    const length = json.length + file.length;
    const input = bytesAt(engine, engine.reserve_input(length), length);
    input.set(json);
    input.set(file, json.length);
    engine.answer_input(json.length);
  } catch (problem) {
    postMessage({ error: `the engine failed (${problem})`, isBroken: true } satisfies Message);
  }
});
