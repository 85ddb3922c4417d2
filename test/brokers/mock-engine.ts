import { once } from "node:events";
import { createServer } from "node:http";

/** A Docker engine with no image and no container. `pull` gets a function that sends one event, and the response. */
export async function mockEngine(pull = () => {}, info = {}) {
  const engine = { pulls: 0 };
  const server = createServer((request, response) => {
    const json = (status, body) => response.writeHead(status).end(JSON.stringify(body));
    const path = request.url.replace(/\?.*/, "");
    if (path.endsWith("/info")) return json(200, { ServerVersion: "0.0-mock", OSType: "linux", ...info });
    if (path.endsWith("/containers/json")) return json(200, []);
    if (!path.endsWith("/images/create")) return json(404, { message: "no such thing" });
    engine.pulls++;
    pull((event) => response.write(`${JSON.stringify(event)}\n`), response);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return Object.assign(engine, { address: `tcp://127.0.0.1:${server.address().port}` });
}

export function downloading(megabytes) {
  return { id: "layer", status: "Downloading", progressDetail: { current: megabytes * 1e6, total: 100e6 } };
}
