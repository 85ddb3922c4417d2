version: 1
title:
  zh: 路由实测：四种 exchange 各收到什么
  en: "Routing: what each of the four exchanges delivers"

experiments:
  - name: incident
    title: { zh: 少了一类报错, en: A class of errors goes missing }
    question:
      zh: 想订阅订单的全部报错，一个队列绑 order.*.error，另一个绑 order.#.error。它们收到的一样吗？
      en: To get every order error, one queue binds order.*.error and another order.#.error. Do they get the same messages?
    format: topic
    steps:
      - exchange: { name: lab.ex.incident, type: topic }
      - queue: { name: lab.i.star, bindings: [{ source: lab.ex.incident, key: "order.*.error" }] }
      - queue: { name: lab.i.hash, bindings: [{ source: lab.ex.incident, key: "order.#.error" }] }
      - publish: { exchange: lab.ex.incident, keys: [order.pay.error, order.pay.retry.error, order.error] }
    output: |
      绑定[order.*.error] 的队列 lab.i.star 收到
        [('order.pay.error', ...)]
      绑定[order.#.error] 的队列 lab.i.hash 收到
        [('order.pay.error', ...), ('order.pay.retry.error', ...),
         ('order.error', ...)]
    conclusion:
      zh: "* 恰好占一段，所以多一段、少一段的报错都被漏掉，而且没有任何一方报错。段数不固定时要用 #。"
      en: "* stands for exactly one word, so longer and shorter keys are missed, and nothing complains. Use # when the number of words varies."

  - name: direct
    title: { zh: direct：key 必须完全相等, en: "direct: the keys must be equal" }
    question:
      zh: warn 绑了两个队列，debug 没人绑，Info 只差一个大写字母。它们各去了哪里？
      en: Two queues bind warn, nobody binds debug, and Info differs from info by one capital. Where does each go?
    format: direct
    steps:
      - exchange: { name: lab.ex.direct, type: direct }
      - queue: { name: lab.d.info, bindings: [{ source: lab.ex.direct, key: info }] }
      - queue: { name: lab.d.warn, bindings: [{ source: lab.ex.direct, key: warn }] }
      - queue: { name: lab.d.warn.mirror, bindings: [{ source: lab.ex.direct, key: warn }] }
      - queue: { name: lab.d.error, bindings: [{ source: lab.ex.direct, key: error }] }
      - publish:
          exchange: lab.ex.direct
          keys: [info, warn, error, debug, Info]
          bodies: ["direct:info", "direct:warn", "direct:error", "direct:debug", "direct:Info"]
    output: |
      direct 队列 lab.d.info   收到  [('info', 'direct:info')]
      direct 队列 lab.d.warn   收到  [('warn', 'direct:warn')]
      direct 队列 lab.d.warn.mirror 收到 [('warn', 'direct:warn')]
      direct 队列 lab.d.error  收到  [('error', 'direct:error')]
      没有进入任何队列  [('debug', 'direct:debug'), ('Info', 'direct:Info')]
    conclusion:
      zh: key 逐字节比较，区分大小写；绑了同一个 key 的队列各得一份。没人绑的 key 被悄悄丢掉。
      en: Keys are compared byte for byte, case included, and every queue bound with the key gets a copy. A key that nobody binds is dropped in silence.
    erratum:
      zh: 课文说这里绑了三条，实际是四条：warn 绑了两次。
      en: "The chapter counts three bindings here, but there are four: warn is bound twice."

  - name: topic
    title: { zh: "topic：* 占一段，# 占零段或多段", en: "topic: * is one word, # is zero or more" }
    question:
      zh: 四种模式，五个 key。每个队列会收到哪几个？
      en: Four patterns and five keys. Which keys does each queue get?
    format: topic
    steps:
      - exchange: { name: lab.ex.topic, type: topic }
      - queue: { name: lab.t.star, bindings: [{ source: lab.ex.topic, key: "a.*.c" }] }
      - queue: { name: lab.t.hash, bindings: [{ source: lab.ex.topic, key: "a.#" }] }
      - queue: { name: lab.t.hashall, bindings: [{ source: lab.ex.topic, key: "#" }] }
      - queue: { name: lab.t.one, bindings: [{ source: lab.ex.topic, key: "a.*" }] }
      - publish: { exchange: lab.ex.topic, keys: [a.b.c, a.c, a.b.b.c, a.b.d, x.y] }
    output: |
      绑定[a.*.c] 的队列 lab.t.star 收到
        [('a.b.c', ...)]
      绑定[a.#] 的队列 lab.t.hash 收到
        [('a.b.c', ...), ('a.c', ...), ('a.b.b.c', ...), ('a.b.d', ...)]
      绑定[#] 的队列 lab.t.hashall 收到
        [('a.b.c', ...), ('a.c', ...), ('a.b.b.c', ...), ('a.b.d', ...), ('x.y', ...)]
      绑定[a.*] 的队列 lab.t.one 收到
        [('a.c', ...)]
    conclusion:
      zh: "* 不能多占也不能少占；# 不限段数，但模式里其余的段仍要逐段相等。单独一个 # 什么都收。"
      en: "* takes neither more nor less than one word. # takes any number, but the other words must still be equal. A lone # takes everything."
    erratum:
      zh: 课文的流程图把 a.c 和 a.b.c 画成了“丢弃”。它们只是错过了个别绑定，仍然进了别的队列。
      en: The chapter's flowchart shows a.c and a.b.c as dropped. Each only misses some bindings, and still reaches other queues.

  - name: hash-zero
    title: { zh: "# 可以一段都不占", en: "# can stand for no word at all" }
    question:
      zh: a.#.c 能匹配 a.c 吗？orders.# 能匹配 orders 吗？
      en: Does a.#.c match a.c? Does orders.# match orders?
    format: topic
    steps:
      - exchange: { name: lab.ex.zero, type: topic }
      - queue: { name: lab.z.middle, bindings: [{ source: lab.ex.zero, key: "a.#.c" }] }
      - queue: { name: lab.z.end, bindings: [{ source: lab.ex.zero, key: "orders.#" }] }
      - publish: { exchange: lab.ex.zero, keys: [a.c, orders] }
    output: |
      绑定[a.#.c] 的队列 lab.z.middle 收到
        [('a.c', ...)]
      绑定[orders.#] 的队列 lab.z.end 收到
        [('orders', ...)]
    conclusion:
      zh: "都能。# 占零段时，它旁边的点也一并消失。"
      en: "Both do. When # takes no word, the dot beside it goes too."
    erratum:
      zh: "可靠性速查表把 # 写成“多词”，漏了零个词的情形。"
      en: "The reliability sheet describes # as many words, and leaves out the case of none."

  - name: fanout
    title: { zh: fanout：不看 key, en: "fanout: the key plays no part" }
    question:
      zh: 两个队列绑定时不带 key，第三个带了一个对不上的 key。谁会收到？
      en: Two queues bind with no key, and the third with a key that differs from the message's. Who gets it?
    format: fanout
    steps:
      - exchange: { name: lab.ex.fanout, type: fanout }
      - queue: { name: lab.f.1, bindings: [{ source: lab.ex.fanout }] }
      - queue: { name: lab.f.2, bindings: [{ source: lab.ex.fanout }] }
      - queue: { name: lab.f.3, bindings: [{ source: lab.ex.fanout, key: other }] }
      - publish: { exchange: lab.ex.fanout, key: 任意key, body: "fanout:hello" }
    output: |
      fanout 队列 lab.f.1 收到  [('任意key', 'fanout:hello')]
      fanout 队列 lab.f.2 收到  [('任意key', 'fanout:hello')]
      fanout 队列 lab.f.3 收到  [('任意key', 'fanout:hello')]
    conclusion:
      zh: 绑上的都收到，key 过滤不了任何东西；但它原样留在消息上，消费者仍然读得到。
      en: Every bound queue gets it, and no key filters anything. The key stays on the message, where consumers can read it.

  - name: headers
    title: { zh: headers：只看消息头, en: "headers: only the headers count" }
    question:
      zh: 两个队列要求同样的两个头，一个用 any，一个用 all。只对上一个头的消息进哪个？
      en: Two queues ask for the same two headers, one with any and one with all. Which gets a message that matches only one?
    format: headers
    steps:
      - exchange: { name: lab.ex.headers, type: headers }
      - queue:
          name: lab.h.any
          bindings: [{ source: lab.ex.headers, arguments: { x-match: any, type: report, format: pdf } }]
      - queue:
          name: lab.h.all
          bindings: [{ source: lab.ex.headers, arguments: { x-match: all, type: report, format: pdf } }]
      - publish: { exchange: lab.ex.headers, body: "headers:两条都命中", headers: { type: report, format: pdf } }
      - publish: { exchange: lab.ex.headers, body: "headers:只命中一条", headers: { type: report, format: zip } }
      - publish: { exchange: lab.ex.headers, body: "headers:都不命中", headers: { type: log, format: zip } }
    output: |
      用例[两条都命中] headers={'type': 'report', 'format': 'pdf'}
      用例[只命中一条] headers={'type': 'report', 'format': 'zip'}
      用例[都不命中]   headers={'type': 'log', 'format': 'zip'}
      headers 队列 lab.h.any 收到  [('', 'headers:两条都命中'), ('', 'headers:只命中一条')]
      headers 队列 lab.h.all 收到  [('', 'headers:两条都命中')]
      没有进入任何队列  [('', 'headers:都不命中')]
    conclusion:
      zh: any 对上一个头就收，all 要全部对上。
      en: any needs one header to match, and all needs every one.
    erratum:
      zh: 只命中一条的消息并没有像流程图画的那样消失，它进了 lab.h.any；所以动手第 4 题要另建一个交换机来做。
      en: The flowchart drops the message with one matching header, but lab.h.any gets it. So do the fourth hands-on task on a fresh exchange.

  - name: headers-ignored
    title: { zh: headers 不比较什么, en: What a headers exchange does not compare }
    question:
      zh: 消息的 key 和绑定的不同，x-team 这个头也对不上。all 还会收吗？all-with-x 呢？
      en: The message's key differs from the binding's, and so does its x-team header. Does all still take it? Does all-with-x?
    steps:
      - exchange: { name: lab.ex.ignored, type: headers }
      - queue:
          name: lab.x.all
          bindings: [{ source: lab.ex.ignored, key: one, arguments: { x-match: all, type: report, x-team: a } }]
      - queue:
          name: lab.x.all-with-x
          bindings: [{ source: lab.ex.ignored, key: one, arguments: { x-match: all-with-x, type: report, x-team: a } }]
      - publish: { exchange: lab.ex.ignored, key: two, body: report, headers: { type: report, x-team: b } }
    output: |
      队列 lab.x.all        收到  [('two', 'report')]
      队列 lab.x.all-with-x 收到  []
    conclusion:
      zh: key 不参与匹配；x- 开头的绑定参数也被跳过，除非用 all-with-x 或 any-with-x。
      en: The key is not compared. Nor are binding arguments that start with x-, except under all-with-x and any-with-x.
    erratum:
      zh: 课文用输出里的空 key 说明“不看 key”，但那只是因为发的 key 本来就是空的；课文也没有提到 x- 参数。
      en: The chapter takes the empty key in its output as proof that keys are ignored, but it sent an empty key. It does not mention x- arguments.

  - name: mandatory
    title: { zh: mandatory：让丢弃不再无声, en: "mandatory: a drop that the publisher hears of" }
    question:
      zh: 两条 debug 消息都没有绑定可走，其中一条带 mandatory。发布端能察觉哪一条？
      en: Two debug messages match no binding, and one of them is mandatory. Which does the publisher hear about?
    steps:
      - exchange: { name: lab.ex.mandatory, type: direct }
      - queue: { name: lab.m.info, bindings: [{ source: lab.ex.mandatory, key: info }] }
      - publish: { exchange: lab.ex.mandatory, key: debug, body: silent }
      - publish: { exchange: lab.ex.mandatory, keys: [debug, info], bodies: [loud, routed], mandatory: true }
    output: |
      第 5 步  ('debug', 'loud') 被退回：312 NO_ROUTE
      队列 lab.m.info 收到  [('info', 'routed')]
      没有进入任何队列  [('debug', 'silent'), ('debug', 'loud')]
    conclusion:
      zh: 两条都没进队列，但只有带 mandatory 的那条被退回给发布端。实验 02 接着讲怎么兜底。
      en: Neither reaches a queue, but only the mandatory one comes back to the publisher. Lab 02 goes on from here.

  - name: copy-not-move
    title: { zh: 是复制，不是搬运, en: "A copy, not a move" }
    question:
      zh: 一条消息命中两个队列，其中一个队列的两条绑定都匹配。各有几份？取走一边的，另一边还在吗？
      en: One message matches two queues, one of them through two bindings. How many copies does each get? If one is taken, is the other still there?
    steps:
      - exchange: { name: lab.ex.copy, type: topic }
      - queue: { name: lab.c.once, bindings: [{ source: lab.ex.copy, key: order.paid }] }
      - queue:
          name: lab.c.twice
          bindings: [{ source: lab.ex.copy, key: "order.*" }, { source: lab.ex.copy, key: "*.paid" }]
      - publish: { exchange: lab.ex.copy, key: order.paid, body: paid }
      - consume: { consumer: reader, queue: lab.c.once, auto_ack: true }
    output: |
      消费者 reader 收到  [('order.paid', 'paid')]
      队列 lab.c.once  最后剩下  []
      队列 lab.c.twice 最后剩下  [('order.paid', 'paid')]
    conclusion:
      zh: 每个命中的队列恰好得到一份，与匹配了几条绑定无关；各份互不影响。
      en: Each matching queue gets exactly one copy, however many of its bindings match, and the copies are independent.
    erratum:
      zh: 课文说发布速率与入队速率长期不等就是在丢消息。只要一条消息进了多个队列，两者本来就不相等。
      en: The chapter reads unequal publish and enqueue rates as loss. They differ whenever one message reaches several queues.
