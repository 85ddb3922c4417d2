import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { DOMParser } from "@xmldom/xmldom";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { keel, scratch } from "../support/cli.ts";
import { bind, PROMO, queue } from "./support.ts";

const narrowed = PROMO.bindings.map((row) =>
  row.routing_key === "order.#" ? { ...row, routing_key: "order.*" } : row,
);
const cwd = scratch({
  "promo.json": JSON.stringify(PROMO),
  "narrowed.json": JSON.stringify({ ...PROMO, bindings: narrowed }),
  "noted.json": JSON.stringify({ queues: [queue("q\u001b[2J")] }),
  "promises.yaml": `promises:
  - { from: ex.log.topic, every: "order.#.error", reaches: [q.log.order, q.log.errors] }
  - { from: ex.mkt.fanout, never-reaches: q.order.pay }
  - { from: ex.order.direct, every: "pay.*", never-dropped: true }
`,
  "odd.yaml": "promises:\n  - { from: ex.log.topic, every: order*, never-reaches: q.log.order }\n",
  "idle.yaml": "promises:\n  - from: ex.log.topic\n",
});
const contract = (args, env) => keel(["contract", ...args], { cwd, env });

test("drift reads as a sentence, and exits 1", async () => {
  const { code, stdout } = await contract(["promo.json", "--against", "narrowed.json"]);
  expect(code).toBe(1);
  expect(stdout).toContain("漏收  `q.log.order` 不再收到发往 `ex.log.topic` 的 key `order`");
});

test("the written table is a contract that its source keeps", async () => {
  const { stdout } = await contract(["promo.json", "--markdown"]);
  const table = join(scratch({ "table.md": stdout }), "table.md");
  expect(await contract([table, "--against", "promo.json"])).toMatchObject({ code: 0 });
});

test("promises, as JSON and as JUnit", async () => {
  const { code, stdout } = await contract([
    "promo.json",
    "--promises",
    "promises.yaml",
    "--json",
    "--junit",
    "out.xml",
  ]);
  expect(code).toBe(1);
  const { promises } = JSON.parse(stdout).vhosts[0];
  expect(promises.map(({ status, counterexample }) => counterexample?.key ?? status)).toEqual([
    "proved",
    "order.pay.error",
    "proved",
    "pay.retry",
  ]);
  const xml = new DOMParser().parseFromString(readFileSync(join(cwd, "out.xml"), "utf8"), "text/xml");
  expect(["testcase", "failure"].map((tag) => xml.getElementsByTagName(tag).length)).toEqual([5, 2]);
});

test.each(["idle.yaml", "odd.yaml"])("%s promises nothing, and is bad input", async (file) => {
  expect(await contract(["promo.json", "--promises", file])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`${file}:2`),
  });
});

test("notes fail only under --strict, and names cannot drive the terminal", async () => {
  const { code, stdout } = await contract(["noted.json"]);
  expect(code).toBe(0);
  expect(stdout).toContain("q\\u001b[2J");
  expect((await contract(["noted.json", "--strict"])).code).toBe(1);
});

describe("a management API", () => {
  const [VHOST, PASSWORD] = ["a/b %2F 订单", "s3/cr#et@%"];
  const requests = [];
  const lists = {
    ...PROMO,
    queues: [...PROMO.queues, queue("reply", {}, { exclusive: true })],
    bindings: [...PROMO.bindings, bind("ex.log.topic", "reply", "#")],
    policies: [],
    "operator-policies": [],
  };
  const server = createServer(({ method, url, headers }, response) => {
    const [, , section, vhost] = url.split("?")[0].split("/");
    requests.push(method);
    const general = { vhosts: [{ name: VHOST }], overview: { rabbitmq_version: "3.13.7" } };
    const body = vhost === encodeURIComponent(VHOST) ? lists[section] : general[section];
    const isKnown = headers.authorization === `Basic ${btoa(`ci:${PASSWORD}`)}`;
    response
      .writeHead(isKnown ? (body ? 200 : 404) : 401, { "content-type": "application/json" })
      .end(JSON.stringify(body));
  });
  let host;
  beforeAll(async () => {
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    host = `127.0.0.1:${server.address().port}`;
  });
  afterAll(() => server.close());

  test("is only read, with names encoded once and the broker's own rules", async () => {
    const account = `ci:${encodeURIComponent(PASSWORD)}`;
    const calls = [
      [[`http://${account}@${host}`]],
      [[`http://${account}@${host}/api/bindings/${encodeURIComponent(VHOST)}`]],
      [[`http://${host}/api/`, "--vhost", VHOST], { KEEL_API_AUTH: `ci:${PASSWORD}` }],
    ];
    for (const [args, env] of calls) {
      const { stdout } = await contract(["promo.json", "--json", "--against", ...args], env);
      expect(JSON.parse(stdout)).toMatchObject({
        ok: true,
        rabbitmq: "3.13.7",
        against: `http://${host}`,
        vhosts: [{ name: VHOST }],
      });
    }
    expect(new Set(requests)).toEqual(new Set(["GET"]));
  });

  test.each([
    ["http://ci:hunter2@HOST", 3],
    ["http://HOST/hunter2@HOST", 2],
    ["amqp://ci:hunter2@HOST", 2],
    ["ci:hunter2@HOST", 2],
    ["http://HOST", 2],
  ])("%s fails without showing a password", async (address, expected) => {
    const { code, stdout, stderr } = await contract(["promo.json", "--against", address.replaceAll("HOST", host)]);
    expect(code).toBe(expected);
    expect(stdout + stderr).not.toContain("hunter2");
  });
});
