steps:
  - exchange: { name: 订单交换机, type: topic, arguments: { alternate-exchange: "兜底<b>x</b>" } }
  - exchange: { name: "兜底<b>x</b>", type: headers }
  - exchange: { name: end, type: fanout }
  - queue:
      { name: '"]; click n0 href "x" %% `a` $$x$$ fa:fa-car', bindings: [{ source: 订单交换机, key: "订单.*.错误" }] }
  - queue:
      {
        name: "</text><script>alert(1)</script>&amp;",
        arguments: { x-dead-letter-exchange: nowhere },
        bindings: [{ source: 订单交换机, key: "#.a|b" }],
      }
  - queue: { name: "审计队列\e[31m", bindings: [{ source: end }] }
  - queue: { name: "1. _a_ **b** style:#f00;", bindings: [{ source: end, key: "- x" }] }
  - bind: { source: "兜底<b>x</b>", exchange: end, arguments: { 类型: 报表, n: 1 } }
  - publish: { exchange: 订单交换机, key: 订单.支付.重试.错误, headers: { 类型: 报表, n: 1 } }
