import { Files, type Host, type Load } from "./host.js";
import type { Reply } from "./serve.js";

export function browserHost(load: Load): Host {
  return {
    files: new Files(load),
    startThread(onReply) {
      const worker = new Worker(new URL("./browser-worker.js", import.meta.url), {
        type: "module",
      });
      worker.onmessage = ({ data }: MessageEvent<Reply>) => onReply(data);
      worker.onerror = () => onReply({ error: "the engine could not be started", isBroken: true });
      return {
        post: (call) => worker.postMessage(call),
        setBusy: () => undefined,
        terminate: () => worker.terminate(),
      };
    },
  };
}
