import { type Call, serve } from "./serve.js";

addEventListener("message", ({ data }: MessageEvent<Call>) =>
  serve(data, (reply) => postMessage(reply)),
);
