// The parts that Fivefold's own app is built on. They may change in any version.

export { browserHost } from "./browser-host.js";
export { Channel } from "./channel.js";
export { MODULE, WEIGHTS } from "./files.js";
export { type Instance, instantiate, type Message } from "./module.js";
