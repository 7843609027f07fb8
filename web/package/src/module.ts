// Calls the WebAssembly module. `src/web/bridge.rs` is the other side.

interface Exports {
  memory: WebAssembly.Memory;
  reserve_input(length: number): number;
  answer_input(jsonLength: number): void;
}

export interface Message {
  progress?: unknown;
  result?: unknown;
  error?: string;
}

/** Answers one request in the calling thread. `send` gets any progress, and then the answer. */
export type Instance = (
  request: unknown,
  file: Uint8Array,
  send: (message: Message) => void,
) => void;

export async function instantiate(compiled: WebAssembly.Module): Promise<Instance> {
  let listener: (message: Message) => void;
  const bytesAt = (start: number, length: number): Uint8Array =>
    new Uint8Array(wasm.memory.buffer, start >>> 0, length);
  const page = {
    milliseconds: (): number => performance.now(),
    random: (): number => Math.random(),
    send: (start: number, length: number): void =>
      listener(JSON.parse(new TextDecoder().decode(bytesAt(start, length)))),
  };
  const wasm = (await WebAssembly.instantiate(compiled, { page })).exports as unknown as Exports;
  return (request, file, send) => {
    const json = new TextEncoder().encode(JSON.stringify(request));
    const length = json.length + file.length;
    const input = bytesAt(wasm.reserve_input(length), length);
    input.set(json);
    input.set(file, json.length);
    listener = send;
    wasm.answer_input(json.length);
  };
}
