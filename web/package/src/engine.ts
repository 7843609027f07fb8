import { Channel } from "./channel.js";
import type { Host } from "./host.js";
import type {
  Analysis,
  Cell,
  Cells,
  Limits,
  Position,
  Review,
  Rule,
  Solution,
  State,
} from "./types.js";

export interface EngineOptions {
  /** The most memory for what the engine remembers between searches. The default is 32. */
  tableMegabytes?: number;
}

const ONE_SECOND = { milliseconds: 1000 };
const FOR_EACH_MOVE = { nodes: 100_000 };

/** The engine, apart from how it starts a worker and loads its files. */
export class HostedEngine {
  private readonly channel: Channel;

  constructor(host: Host, { tableMegabytes = 32 }: EngineOptions) {
    this.channel = new Channel(host, tableMegabytes);
  }

  /** Whose turn it is, the result and the forbidden points. It needs no weights. */
  async describe(position: Position): Promise<State> {
    return this.channel.call({ package: { describe: inFull(position) } });
  }

  /** The move to play. `level` runs from 0, which a beginner can beat, to the default of 100. */
  async bestMove(position: Position, options: Limits & { level?: number } = {}): Promise<Cell> {
    const seed = Math.floor(Math.random() * 2 ** 32);
    return this.search("bestMove", position, options, {
      level: String(options.level ?? 100),
      seed,
    });
  }

  /** Scores the best moves. `onProgress` gets the result after each depth. */
  async analyse(
    position: Position,
    options: Limits & { lines?: number; onProgress?: (analysis: Analysis) => void } = {},
  ): Promise<Analysis> {
    return this.search("analyse", position, options, { lines: options.lines ?? 1 });
  }

  /** Tries to prove a win or a loss. `all` looks for every winning move. */
  async solve(
    position: Position,
    options: Limits & { foursOnly?: boolean; all?: boolean } = {},
  ): Promise<Solution> {
    const { foursOnly = false, all: wantsAll = false } = options;
    return this.search("solve", position, options, { foursOnly, wantsAll });
  }

  /**
   * Judges every move of a record: SGF, .psq, PlayOK's text, a site's link or plain moves. The limits
   * are for each move, and `rule` is for a record that names none.
   */
  async review(
    record: string | Uint8Array,
    options: Limits & { rule?: Rule; onProgress?: (share: number) => void } = {},
  ): Promise<Review> {
    const file = typeof record === "string" ? new TextEncoder().encode(record) : record;
    const read = { package: { read: { rule: options.rule } } };
    const { rule } = await this.channel.call<{ rule: Rule }>(read, {
      file,
      signal: options.signal,
    });
    const review = { rule: options.rule, limits: limitsOf(options, FOR_EACH_MOVE) };
    return this.channel.call({ package: { review } }, { ...options, rule, file });
  }

  /** Forgets all earlier searches. */
  async clear(): Promise<void> {
    await this.channel.call({ package: "clear" });
  }

  /** Frees the engine's worker, and rejects every call that is not yet answered. */
  close(): void {
    this.channel.close();
  }

  private search<Result, News>(
    name: string,
    given: Position,
    options: Limits & { onProgress?: (news: News) => void },
    more: object,
  ): Promise<Result> {
    const [position, limits] = [inFull(given), limitsOf(options, ONE_SECOND)];
    const request = { package: { [name]: { position, limits, ...more } } };
    return this.channel.call(request, { ...options, rule: position.rule });
  }
}

function inFull(position: Position): Position & { rule: Rule } {
  const { rule = "freestyle", size = 15, setUp, moves = "", ...unknown } = position;
  if (typeof position !== "object" || Object.keys(unknown).length > 0)
    throw new TypeError(
      "a position is an object with no other fields than rule, size, setUp and moves",
    );
  const text = (cells: Cells): string => (typeof cells === "string" ? cells : cells.join(" "));
  const stones = setUp && { ...setUp, black: text(setUp.black), white: text(setUp.white) };
  return { rule, size: String(size), setUp: stones, moves: text(moves) };
}

function limitsOf({ milliseconds, nodes, depth }: Limits, usual: Limits): Limits {
  const given = Object.entries({ milliseconds, nodes, depth }).flatMap(([name, limit]) => {
    if (limit === undefined) return [];
    if (!(limit > 0)) throw new RangeError(`${name} must be a number above 0`);
    return [[name, Math.min(Math.ceil(limit), name === "depth" ? 99 : 2 ** 48)]];
  });
  return given.length > 0 ? Object.fromEntries(given) : usual;
}
