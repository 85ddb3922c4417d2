import { randomBytes } from "node:crypto";
import type { ContainerInfo, default as Docker } from "dockerode";
import { BrokerError } from "../../messages/errors.ts";
import { ownText } from "../../messages/own-broker.ts";
import { connectEngine, onEngine } from "./engine.ts";
import { digest, type Home } from "./home.ts";
import type { Host } from "./host.ts";
import { DEFAULT_IMAGE, pull } from "./pull.ts";
import { type BrokerRecord, readRecord } from "./record.ts";
import { configuration, ERLANG_FLAGS, variables } from "./settings.ts";

const HOME_LABEL = "keel.home";
const SETUP_LABEL = "keel.setup";
const FOLDER = "/etc/rabbitmq/keel";
const NODE = "rabbit@localhost";

/** A container, known by a label that names this state folder. */
export async function containerHost(home: Home): Promise<Host> {
  const client = await connectEngine();
  const docker = client.container.dockerode;
  const { fullNameOf, LoopbackContainer } = await import("./testcontainers.ts");
  /** The newest comes first. */
  const mine = (): Promise<ContainerInfo[]> =>
    onEngine(() => docker.listContainers({ all: true, filters: { label: [`${HOME_LABEL}=${home.id}`] } }));
  const discard = (id: string): Promise<void> => docker.getContainer(id).remove({ force: true, v: true });

  async function create(record: BrokerRecord, setup: string, dataFrom: string | undefined): Promise<string> {
    const { amqp, management } = record.ports;
    const files = Object.entries(configuration(record, FOLDER, []));
    const container = await new LoopbackContainer(
      record.image ?? DEFAULT_IMAGE,
      { 5672: amqp, 15672: management },
      dataFrom,
    )
      .withName(`${home.id}-${randomBytes(2).toString("hex")}`)
      .withLabels({ [HOME_LABEL]: home.id, [SETUP_LABEL]: setup })
      .withEnvironment({
        ...variables(FOLDER),
        RABBITMQ_NODENAME: NODE,
        RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS: `${ERLANG_FLAGS} -sname ${NODE}`,
      })
      .withCopyContentToContainer(
        files.map(([name, content]) => ({ content, target: `${FOLDER}/${name}`, mode: 0o644 })),
      )
      .start();
    return container.getId();
  }

  return {
    async prepare({ image: wanted, named }, progress) {
      const [existing] = await mine();
      const current = existing && (readRecord(home, "container")?.image ?? existing.Image);
      if (current && !(named && wanted)) return current;
      const image = wanted || DEFAULT_IMAGE;
      const name = await onEngine(async () => fullNameOf(image));
      if (!(await imageIdOf(docker, name))) await pull(client, home, name, named, progress);
      if (current && current !== image && existing.ImageID !== (await imageIdOf(docker, name))) {
        throw new BrokerError(ownText.otherImage(current, image));
      }
      return image;
    },
    async start(record) {
      const setup = digest(JSON.stringify([record.password, record.ports.amqp, record.ports.management]));
      const earlier = await mine();
      // Ports are fixed at creation, so new ports take a new container, which inherits the data.
      const fit = earlier.find(({ Labels, State }) => Labels[SETUP_LABEL] === setup && State === "exited");
      const id = fit?.Id ?? (await onEngine(() => create(record, setup, earlier.at(-1)?.Id)));
      if (fit) await onEngine(() => docker.getContainer(id).start());
      for (const { Id } of earlier) if (Id !== id) await onEngine(() => discard(Id));
      return watch(docker, id);
    },
    async stop() {
      for (const { Id, State } of await mine()) {
        if (State !== "exited" && State !== "created")
          await onEngine(() => docker.getContainer(Id).stop({ t: 20 }).catch(ignore(304)));
      }
    },
    async status() {
      const [existing] = await mine();
      if (!existing) return "absent";
      return existing.State === "running" ? "running" : "stopped";
    },
    async remove() {
      const found = await mine();
      for (const { Id } of found) await onEngine(() => discard(Id).catch(ignore(404)));
      return found.length > 0;
    },
    async ctl(_record, args) {
      const [existing] = await mine();
      if (!existing) throw new BrokerError(ownText.outOfReach);
      const { exitCode, stdout, stderr } = await onEngine(() =>
        client.container.exec(docker.getContainer(existing.Id), ["rabbitmqctl", ...args], {
          user: "rabbitmq",
          log: false,
        }),
      );
      return { code: exitCode, stdout, stderr };
    },
  };
}

export function imageIdOf(docker: Docker, image: string): Promise<string | undefined> {
  return onEngine(async () => (await docker.getImage(image).inspect().catch(ignore(404)))?.Id);
}

function watch(docker: Docker, id: string): () => Promise<string | undefined> {
  const container = docker.getContainer(id);
  return async () => {
    if ((await onEngine(() => container.inspect())).State.Running) return undefined;
    return onEngine(async () => withoutFrames(await container.logs({ stdout: true, stderr: true, tail: 200 })));
  };
}

/** Docker puts eight bytes before each piece of a log, the last four giving its length. */
function withoutFrames(log: Buffer): string {
  const pieces: Buffer[] = [];
  for (let at = 0; at + 8 <= log.length; at += 8 + log.readUInt32BE(at + 4)) {
    pieces.push(log.subarray(at + 8, at + 8 + log.readUInt32BE(at + 4)));
  }
  return Buffer.concat(pieces).toString();
}

function ignore(status: number): (error: { statusCode?: number }) => undefined {
  return (error) => {
    if (error.statusCode !== status) throw error;
  };
}
