import { parentPort } from "node:worker_threads";
import { type Call, serve } from "./serve.js";

parentPort?.on("message", (call: Call) => serve(call, (reply) => parentPort?.postMessage(reply)));
