import { existsSync } from "node:fs";
import { connect } from "node:net";
import { homedir } from "node:os";
import { join } from "node:path";
import type { ContainerRuntimeClient } from "testcontainers";
import { containerText } from "../../messages/container.ts";
import { BrokerError, messageOf, UserError } from "../../messages/errors.ts";
import { onPath, runProgram, WINDOWS } from "./programs.ts";
import { LOOPBACK } from "./record.ts";

const REPLY_SECONDS = 10;
const PODMAN_PIPES = ["npipe:////./pipe/docker_engine", "npipe:////./pipe/podman-machine-default"];

/** Connects to Docker, or to whatever stands in for it. testcontainers is loaded only once an engine has answered. */
export async function connectEngine(): Promise<ContainerRuntimeClient> {
  const address = await findEngine();
  // Without the override, testcontainers pulls a second image when it runs inside a container.
  Object.assign(process.env, { DOCKER_HOST: address, TESTCONTAINERS_HOST_OVERRIDE: LOOPBACK });
  const { getContainerRuntimeClient } = await import("./testcontainers.ts");
  const client = await onEngine(getContainerRuntimeClient, REPLY_SECONDS);
  if (client.info.containerRuntime.operatingSystemType === "windows")
    throw new BrokerError(containerText.windowsContainers);
  return client;
}

/** Runs calls to the engine, which may fail or hang at any moment. */
export async function onEngine<T>(work: () => Promise<T>, seconds: number = 120): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const silence = new Promise<never>((_resolve, reject) => {
    timer = setTimeout(() => reject(new BrokerError(containerText.silent(seconds))), seconds * 1000);
  });
  try {
    return await Promise.race([work(), silence]);
  } catch (error) {
    throw error instanceof UserError ? error : new BrokerError(containerText.failed(messageOf(error).trim()));
  } finally {
    clearTimeout(timer);
  }
}

async function findEngine(): Promise<string> {
  let first: BrokerError | undefined;
  for await (const address of addresses()) {
    const code = await knock(address);
    if (!code) return address;
    first ??= new BrokerError(containerText.unreachable(address, code));
  }
  throw first ?? new BrokerError(containerText.noEngine(process.platform));
}

/** testcontainers does not read Docker's contexts, which is how Colima and OrbStack make themselves known. */
async function* addresses(): AsyncGenerator<string> {
  const { DOCKER_HOST, XDG_RUNTIME_DIR = "/run" } = process.env;
  if (DOCKER_HOST) return yield DOCKER_HOST;
  const context = await ask("docker", ["context", "inspect", "--format", "{{.Endpoints.docker.Host}}"]);
  if (context) yield context;
  if (WINDOWS) return yield* onPath("podman.exe") ? PODMAN_PIPES : [];
  const sockets = [
    "/var/run/docker.sock",
    join(homedir(), ".docker/run/docker.sock"),
    join(homedir(), ".colima/default/docker.sock"),
    join(XDG_RUNTIME_DIR, "docker.sock"),
    join(XDG_RUNTIME_DIR, "podman/podman.sock"),
  ];
  yield* sockets.filter(existsSync).map((socket) => `unix://${socket}`);
  const machine = await ask("podman", ["machine", "inspect", "--format", "{{.ConnectionInfo.PodmanSocket.Path}}"]);
  if (machine) yield `unix://${machine}`;
}

async function ask(name: string, args: string[]): Promise<string | undefined> {
  const program = onPath(WINDOWS ? `${name}.exe` : name);
  const output = program ? await runProgram(program, args, { timeout: REPLY_SECONDS * 1000 }) : undefined;
  return output?.code === 0 ? output.stdout.trim() : undefined;
}

/** Resolves to the reason why nothing can be reached at an address, if there is one. */
async function knock(address: string): Promise<string | undefined> {
  const path = /^(?:unix|npipe):\/\/(.+)/.exec(address)?.[1];
  const [, host = "", port] = /^(?:tcp|https?):\/\/(localhost|127\.[\d.]+):(\d{1,5})\/?$/.exec(address) ?? [];
  // A broker on another machine's loopback would be out of reach.
  if (!path && !(Number(port) < 2 ** 16)) return "REMOTE";
  return new Promise((resolve) => {
    const socket = connect(path ? { path } : { host, port: Number(port) }, () => socket.destroy());
    socket.on("error", ({ code }: NodeJS.ErrnoException) => resolve(code)).on("close", () => resolve(undefined));
  });
}
