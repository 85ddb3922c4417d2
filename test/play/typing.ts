import fc from "fast-check";
import { rulesFor } from "../../src/engine/rules.ts";
import { open } from "../../src/play/opening.ts";
import { Playground } from "../../src/play/playground.ts";

export function played(lines, source = undefined) {
  const playground = new Playground(open(source, rulesFor()));
  for (const line of lines) playground.enter(line);
  return playground;
}

export const SHOP = [
  "exchange 商城 topic ae=兜底",
  "exchange 兜底 headers",
  "exchange 死信 fanout",
  "queue 告警 max=2 dlx=死信",
  "queue 报表",
  "queue 坟场",
  "bind 死信 坟场",
  "bind 兜底 报表 x-match=any 类型=报表 n=1",
  "bind 商城 告警 订单.#.错误",
];

/** What a student might type after `SHOP`, mistakes included. Nothing here depends on a real clock. */
export const moves = fc.array(
  fc.constantFrom(
    ...[
      "订单.错误",
      "订单.支付.错误 --mandatory",
      "订单.错误 --body 同一条",
      "别的 类型=报表",
      "n=1.0 --mandatory",
      "n='1'",
    ],
    ...[
      "consume 告警 prefetch=1",
      "consume 报表 --auto-ack",
      "ack",
      "nack",
      "nack requeue=false",
      "ack 同一条 --multiple",
    ],
    ...[
      "crash c1",
      "purge 告警",
      "delete 坟场",
      "unbind 商城 告警",
      "bind 商城 报表 #",
      "queue 告警",
      "bind 商城 告警 #.#.#",
    ],
    ...["undo", "redo", "use 兜底", "bnd a b"],
  ),
  { maxLength: 30, size: "max" },
);
