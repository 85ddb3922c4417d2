import { type ChannelModel, type ConfirmChannel, connect as open } from "amqplib";
import { driverText } from "../../messages/driver.ts";
import { BrokerError, messageOf, UserError } from "../../messages/errors.ts";
import { addressOf } from "../url.ts";

const CONNECT_TIMEOUT_MS = 20_000;

/** Reply codes that answer one request. Any other closing means that the broker is going away. */
const REFUSAL_CODES: readonly unknown[] = [403, 404, 405, 406, 503, 530, 540, 541];

/** The broker's no to one request. */
export class Refused extends Error {
  readonly code: number;

  constructor(code: number, reason: string) {
    super(reason);
    this.code = code;
  }
}

export async function connect(amqpUrl: string, signal?: AbortSignal): Promise<ChannelModel> {
  // Without noDelay, Nagle's algorithm adds 40 ms to a request that follows an ack.
  const options = { noDelay: true, timeout: CONNECT_TIMEOUT_MS, clientProperties: { connection_name: "keel" }, signal };
  try {
    return (await open(amqpUrl, options)).on("error", () => {});
  } catch (error) {
    const detail = messageOf(error) || String((error as NodeJS.ErrnoException).code);
    throw new BrokerError(driverText.cannotConnect(addressOf(amqpUrl), detail));
  }
}

export function versionOf({ connection }: ChannelModel): string {
  return connection.serverProperties.version;
}

/** A connection with one channel. A refusal closes one or both, and the next request opens them again. */
export class Link {
  private readonly amqpUrl: string;
  private socket = new AbortController();
  private model: Promise<ChannelModel> | undefined;
  private opened: Promise<ConfirmChannel> | undefined;
  private closedBy: (Error & { code?: unknown }) | undefined;

  constructor(amqpUrl: string) {
    this.amqpUrl = amqpUrl;
  }

  connection(): Promise<ChannelModel> {
    this.model ??= this.connect();
    return this.model;
  }

  /** Throws `Refused`, or a `BrokerError` when the broker is lost. */
  async request<T>(work: (channel: ConfirmChannel) => T | Promise<T>): Promise<T> {
    try {
      this.opened ??= this.openChannel();
      return await work(await this.opened);
    } catch (error) {
      if (error instanceof UserError) throw error;
      const { code, message } = this.closedBy ?? { code: undefined, message: messageOf(error) };
      if (!REFUSAL_CODES.includes(code)) throw new BrokerError(driverText.lost(message));
      throw new Refused(Number(code), /with message "(.*)"$/s.exec(message)?.[1] ?? message);
    }
  }

  /** Undefined when the broker refuses. */
  async tryRequest<T>(work: (channel: ConfirmChannel) => Promise<T>): Promise<T | undefined> {
    try {
      return await this.request(work);
    } catch (error) {
      if (error instanceof Refused) return undefined;
      throw error;
    }
  }

  async close(): Promise<void> {
    const model = await this.model?.catch(() => undefined);
    await model?.close().catch(() => {});
    this.drop();
  }

  /** Cuts the socket without a word, as a crash does. */
  drop(): void {
    this.socket.abort();
    this.model = this.opened = undefined;
  }

  private async connect(): Promise<ChannelModel> {
    const socket = new AbortController();
    this.socket = socket;
    const model = await connect(this.amqpUrl, socket.signal);
    return model.on("close", (error) => {
      if (socket.signal.aborted) return;
      this.closedBy = error;
      // Only a refusal is healed. After a lost broker, a new connection could find a different one.
      if (REFUSAL_CODES.includes(this.closedBy?.code)) this.model = this.opened = undefined;
    });
  }

  private async openChannel(): Promise<ConfirmChannel> {
    const channel = await (await this.connection()).createConfirmChannel();
    this.closedBy = undefined;
    return channel.on("error", (error) => {
      this.closedBy = error;
      this.opened = undefined;
    });
  }
}
