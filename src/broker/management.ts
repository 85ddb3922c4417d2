import { type IncomingMessage, request as plainRequest } from "node:http";
import { text } from "node:stream/consumers";
import { type Binding, DEFAULT_EXCHANGE, isBuiltIn, type Topology } from "../engine/topology.ts";
import { driverText } from "../messages/driver.ts";
import { BrokerError, messageOf } from "../messages/errors.ts";
import {
  type BindingRow,
  bindingOf,
  type ExchangeRow,
  exchangeOf,
  type QueueRow,
  queueOf,
} from "../scenario/definitions.ts";

const TIMEOUT_MS = 60_000;

export interface Reply {
  status: number;
  body: unknown;
}

/** RabbitMQ's management HTTP API. Names are given as they are, and percent-encoded here, once. */
export class Management {
  private readonly url: URL;
  private readonly timeoutMs: number;

  /** `url` carries the account, and may end in `/api`. */
  constructor(url: string, timeoutMs: number = TIMEOUT_MS) {
    this.url = new URL(url);
    this.timeoutMs = timeoutMs;
  }

  get<T>(...segments: string[]): Promise<T> {
    return this.call("GET", segments);
  }

  /** Throws a `BrokerError` unless the request succeeds. */
  async call<T>(method: string, segments: string[], body?: object): Promise<T> {
    const reply = await this.send(method, segments, body);
    if (reply.status >= 300) throw this.failure(`${method} /api/${segments.join("/")}: HTTP ${reply.status}`);
    return reply.body as T;
  }

  /** Returns whatever the API answers. */
  async send(method: string, segments: string[], body?: object): Promise<Reply> {
    const request = this.url.protocol === "https:" ? (await import("node:https")).request : plainRequest;
    const prefix = this.url.pathname.replace(/(\/api)?\/*$/, "");
    // Statistics are seconds old and slow to gather, and keel reads none.
    const query = method === "GET" ? "?disable_stats=true" : "";
    const path = `${prefix}/api/${segments.map(encodeURIComponent).join("/")}${query}`;
    const options = { method, path, headers: { "content-type": "application/json" } };
    try {
      const response = await new Promise<IncomingMessage>((resolve, reject) => {
        request(this.url, { ...options, signal: AbortSignal.timeout(this.timeoutMs) }, resolve)
          .on("error", reject)
          .end(body && JSON.stringify(body));
      });
      const content = await text(response);
      const isJson = content !== "" && response.headers["content-type"]?.includes("json");
      return { status: response.statusCode ?? 0, body: isJson ? JSON.parse(content) : undefined };
    } catch (error) {
      throw this.failure(messageOf(error) || String((error as NodeJS.ErrnoException).code));
    }
  }

  async bindings(vhost: string): Promise<Binding[]> {
    const rows = await this.get<BindingRow[]>("bindings", vhost);
    return rows.filter(({ source }) => source !== DEFAULT_EXCHANGE).map(bindingOf);
  }

  async topology(vhost: string): Promise<Topology> {
    const [exchanges, queues, bindings] = await Promise.all([
      this.get<ExchangeRow[]>("exchanges", vhost),
      this.get<QueueRow[]>("queues", vhost),
      this.bindings(vhost),
    ]);
    return {
      exchanges: exchanges.filter(({ name }) => !isBuiltIn(name)).map(exchangeOf),
      queues: queues.map(queueOf),
      bindings,
    };
  }

  failure(detail: string): BrokerError {
    return new BrokerError(driverText.management(this.url.origin, detail));
  }
}
