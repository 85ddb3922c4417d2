version: 1
title: { zh: 四种 exchange 的路由, en: Routing with the four exchange types }

exercises:
  - id: shop-keys
    kind: predict
    points: 3
    title: { zh: 商店的三个 key, en: Three keys from a shop }
    prompt: { zh: 两个队列各收到哪些消息？, en: What does each of the two queues receive? }
    steps:
      - exchange: { name: lab.ex.topic.demo, type: topic }
      - queue: { name: lab.demo.order, bindings: [{ source: lab.ex.topic.demo, key: "shop.order.#" }] }
      - queue: { name: lab.demo.paid, bindings: [{ source: lab.ex.topic.demo, key: "shop.*.paid" }] }
      - publish: { exchange: lab.ex.topic.demo, keys: [shop.order.paid, shop.order.refund.paid, shop.cart.paid] }
    ask: [lab.demo.order, lab.demo.paid]
    hint:
      zh: "把 key 和绑定都按点切开，一段一段对齐。每条绑定单独判断。"
      en: "Split the key and the binding at the dots and line the words up. Judge each binding by itself."
    explanation:
      zh: "`shop.order.#` 只要求前两段是 shop 和 order，所以收下两条订单消息。`shop.*.paid` 要求恰好三段，四段的退款消息进不去。`shop.order.paid` 两条绑定都命中，两个队列各得一份。"
      en: "`shop.order.#` asks only that the first two words be shop and order, so it takes both order messages. `shop.*.paid` asks for exactly three words, which leaves out the four-word refund. `shop.order.paid` matches both, and each queue gets a copy."

  - id: order-errors
    kind: design
    points: 2
    title: { zh: 订单的全部报错, en: Every error of the order service }
    prompt:
      zh: "为 lab.demo.errors 写绑定，让它恰好收到第一段是 order、最后一段是 error 的所有 key。"
      en: "Bind lab.demo.errors so that it gets exactly the keys whose first word is order and whose last word is error."
    given:
      - exchange: { name: lab.ex.topic.demo, type: topic }
      - queue: { name: lab.demo.errors }
    between: { source: lab.ex.topic.demo, queue: lab.demo.errors }
    require:
      - { from: lab.ex.topic.demo, queue: lab.demo.errors, exactly: "order.#.error" }
    solution: ["order.#.error"]
    hint:
      zh: "中间可能有很多段，也可能一段都没有。"
      en: "There may be many words in the middle, or none."
    explanation:
      zh: "`#` 匹配零段或多段，一条绑定就够了。只用 `*` 的话，每种长度都要写一条，总有写不到的长度。"
      en: "`#` matches zero or more words, so one binding is enough. With `*` alone each length needs its own binding, and some length is always left out."

  - id: star-or-hash
    kind: predict
    points: 2
    title: { zh: "把 * 换成 #", en: "From * to #" }
    draw: { app: services, other: services, part: parts, sub: parts, level: levels }
    prompt: { zh: 同一批消息，三种绑定各收到哪些？, en: The same messages meet three bindings. What does each queue receive? }
    steps:
      - exchange: { name: ex.logs, type: topic }
      - queue: { name: q.$app.star, bindings: [{ source: ex.logs, key: "$app.*.$level" }] }
      - queue: { name: q.$app.hash, bindings: [{ source: ex.logs, key: "$app.#.$level" }] }
      - queue: { name: q.$app.two, bindings: [{ source: ex.logs, key: "$app.*" }] }
      - publish:
          exchange: ex.logs
          keys: [$app.$part.$level, $app.$part.$sub.$level, $app.$level, $other.$part.$level, $app.$level.$part, $app]
    ask: [q.$app.star, q.$app.hash, q.$app.two]
    shuffle: true
    hint:
      zh: "先数每个 key 有几段，再看首尾两段。"
      en: "Count each key's words first, then look at the first and the last."
    explanation:
      zh: "`*` 恰好占一段，所以 `$app.*.$level` 只收三段的 key，`$app.*` 只收两段的。`#` 占零段或多段，两段、三段、四段都行，但首尾两段仍须相等。"
      en: "`*` takes exactly one word, so `$app.*.$level` wants three words and `$app.*` two. `#` takes zero or more, so two, three and four words all fit, provided that the first and last are right."

  - id: direct-keys
    kind: predict
    points: 2
    title: { zh: direct 只认相等, en: A direct exchange knows only equality }
    draw: { low: levels, high: levels, stray: levels, app: services }
    prompt: { zh: 每个队列收到什么？哪些消息丢了？, en: "What does each queue receive, and which messages are lost?" }
    steps:
      - exchange: { name: ex.levels, type: direct }
      - queue: { name: q.$low, bindings: [{ source: ex.levels, key: $low }] }
      - queue: { name: q.$high, bindings: [{ source: ex.levels, key: $high }] }
      - queue: { name: q.$high.mirror, bindings: [{ source: ex.levels, key: $high }] }
      - queue: { name: q.$app, bindings: [{ source: ex.levels, key: "$app.*" }] }
      - publish: { exchange: ex.levels, keys: [$low, $Low, $high, $stray, $app.$high] }
    ask: [q.$low, q.$high, q.$high.mirror, q.$app, lost]
    shuffle: true
    hint:
      zh: "direct 逐个字符比较两个 key，没有别的规则。"
      en: "A direct exchange compares two keys character by character, and has no other rule."
    explanation:
      zh: "两个队列绑了 `$high`，各得一份。`$Low` 与 `$low` 大小写不同；`$app.*` 里的星号在 direct 上只是普通字符。没有绑定命中的消息被静默丢弃。"
      en: "Two queues are bound with `$high`, and each gets a copy. `$Low` differs from `$low` in case, and on a direct exchange the star in `$app.*` is a plain character. A message that matches no binding is dropped in silence."

  - id: fanout-keys
    kind: predict
    points: 2
    title: { zh: 带 key 的 fanout, en: A fanout with keys }
    draw: { a: places, b: places, c: places, d: places, x: events, y: events, z: events }
    prompt: { zh: 每个队列收到什么？, en: What does each queue receive? }
    steps:
      - exchange: { name: ex.news, type: fanout }
      - queue: { name: q.$a, bindings: [{ source: ex.news, key: $x }] }
      - queue: { name: q.$b, bindings: [{ source: ex.news, key: $y }] }
      - queue: { name: q.$c, bindings: [{ source: ex.news }] }
      - queue: { name: q.$d }
      - publish: { exchange: ex.news, keys: [$x, $z] }
    ask: [q.$a, q.$b, q.$c, q.$d]
    shuffle: true
    hint:
      zh: "对 fanout 来说，一个队列只有“绑了”和“没绑”两种情况。"
      en: "To a fanout a queue is either bound or not."
    explanation:
      zh: "fanout 既不看绑定的 key，也不看消息的 key，三个绑定的队列都收到两条。q.$d 没有绑定，所以是空的。"
      en: "A fanout looks at neither the binding's key nor the message's, so all three bound queues get both. q.$d is not bound, and stays empty."

  - id: header-sets
    kind: predict
    points: 2
    title: { zh: all 与 any, en: all and any }
    draw: { type: parts, other: parts, city: places, far: places, a: things, b: things, c: things, d: things }
    prompt: { zh: 每个队列收到什么？哪些消息丢了？, en: "What does each queue receive, and which messages are lost?" }
    steps:
      - exchange: { name: ex.files, type: headers }
      - queue:
          name: q.$type.all
          bindings: [{ source: ex.files, arguments: { x-match: all, type: $type, city: $city, x-rush: true } }]
      - queue:
          name: q.$type.any
          bindings: [{ source: ex.files, arguments: { x-match: any, type: $type, city: $city } }]
      - publish: { exchange: ex.files, body: $a, headers: { type: $type, city: $city, size: 3 } }
      - publish: { exchange: ex.files, body: $b, headers: { type: $type } }
      - publish: { exchange: ex.files, body: $c, headers: { type: $other, city: $city } }
      - publish: { exchange: ex.files, body: $d, headers: { type: $other, city: $far } }
    ask: [q.$type.all, q.$type.any, lost]
    by: body
    shuffle: true
    hint:
      zh: "从绑定出发逐条核对。绑定参数里哪些不参与比较？"
      en: "Start from the binding and check its arguments one by one. Which of them are not compared?"
    explanation:
      zh: "all 要求 type 和 city 都相等；x-rush 以 x- 开头，不参与比较，消息多带的 size 也无妨。any 有一个相等就够。$d 一个都不符，被丢弃。"
      en: "all needs both type and city. x-rush starts with x- and is not compared, and the extra header size does no harm. any needs one of the two. $d has neither, and is dropped."

  - id: copies
    kind: predict
    points: 1
    title: { zh: 各有几份, en: How many copies }
    draw: { app: services, other: services, event: events, next: events }
    prompt: { zh: 每个队列里各有哪些消息，各几份？, en: "Which messages does each queue hold, and how many copies?" }
    steps:
      - exchange: { name: ex.events, type: topic }
      - queue:
          name: q.$app
          bindings: [{ source: ex.events, key: "$app.*" }, { source: ex.events, key: "*.$event" }]
      - queue: { name: q.$event, bindings: [{ source: ex.events, key: "#.$event" }] }
      - publish: { exchange: ex.events, keys: [$app.$event, $app.$next, $other.$next] }
    ask: [q.$app, q.$event]
    compare: copies
    shuffle: true
    hint:
      zh: "路由的结果是一组队列，还是一组绑定？"
      en: "Does routing end with a set of queues, or a set of bindings?"
    explanation:
      zh: "`$app.$event` 命中了 q.$app 的两条绑定，但一个队列最多得一份。它同时也进了 q.$event：路由是复制，不是搬运。"
      en: "`$app.$event` matches both bindings of q.$app, but a queue gets one copy at most. It also goes to q.$event: routing copies, it does not move."

  - id: binding-table
    kind: repair
    points: 2
    title: { zh: 核对绑定表, en: Check the binding table }
    draw: { app: services, part: parts, level: levels }
    prompt:
      zh: "下面是 list_bindings 列出的绑定，与代码的本意不符。q.$app 本应恰好收到三类 key：第一段是 $app 的；恰好两段、第二段是 $level 的；第一段是 $part、后面至少还有一段的。"
      en: "list_bindings shows the bindings below, which are not what the code intends. q.$app should get exactly three kinds of key: those whose first word is $app; those of two words that end in $level; and those whose first word is $part, with at least one word after it."
    given:
      - exchange: { name: ex.logs, type: topic }
      - queue: { name: q.$app }
    between: { source: ex.logs, queue: q.$app }
    broken: ["$app.*", "*.$level", "$part.#"]
    changes: 2
    require:
      - { from: ex.logs, queue: q.$app, exactly: ["$app.#", "*.$level", "$part.*.#"] }
    solution: ["$app.#", "*.$level", "$part.*.#"]
    hint:
      zh: "拿只有一段的 key 和很长的 key 各试一遍。两种通配符可以连用。"
      en: "Try a key of one word, and a long one. The two wildcards can stand side by side."
    explanation:
      zh: "`$app.*` 只收两段的 key，要改成 `$app.#`。`$part.#` 连单独的 `$part` 也收；`*.#` 才是“至少一段”。"
      en: "`$app.*` takes only keys of two words, and must become `$app.#`. `$part.#` also takes `$part` alone; `*.#` is how to say at least one word."

  - id: zero-words
    kind: witness
    points: 1
    title: { zh: "只有 # 能匹配的 key", en: "A key that only # matches" }
    draw: { app: services, event: events }
    prompt:
      zh: "找一个 key：发到 ex.events 后进入 q.hash，但不进入 q.star 和 q.long。"
      en: "Find a key that, published to ex.events, reaches q.hash and neither q.star nor q.long."
    given:
      - exchange: { name: ex.events, type: topic }
      - queue: { name: q.hash, bindings: [{ source: ex.events, key: "$app.#.$event" }] }
      - queue: { name: q.star, bindings: [{ source: ex.events, key: "$app.*.$event" }] }
      - queue: { name: q.long, bindings: [{ source: ex.events, key: "*.*.*.*.#" }] }
    from: ex.events
    reaches: [q.hash]
    misses: [q.star, q.long]
    hint:
      zh: "q.long 排除了哪些长度？q.star 呢？"
      en: "Which lengths does q.long rule out, and which does q.star?"
    explanation:
      zh: "四段及以上会进 q.long，三段会进 q.star，只剩两段：`#` 可以一段都不占，`*` 不行。"
      en: "Four words or more reach q.long and three reach q.star, which leaves two: `#` can take no word at all, and `*` cannot."

  - id: any-not-all
    kind: witness
    points: 1
    title: { zh: 只命中一部分, en: A partial match }
    draw: { type: parts, city: places }
    prompt:
      zh: "找一组消息头：发到 ex.files 后进入 q.any，但不进入 q.all。"
      en: "Find headers that, published to ex.files, reach q.any and not q.all."
    given:
      - exchange: { name: ex.files, type: headers }
      - queue: { name: q.any, bindings: [{ source: ex.files, arguments: { x-match: any, type: $type, city: $city } }] }
      - queue: { name: q.all, bindings: [{ source: ex.files, arguments: { x-match: all, type: $type, city: $city } }] }
    from: ex.files
    gives: headers
    reaches: [q.any]
    misses: [q.all]
    hint: { zh: "any 是“或”，all 是“且”。", en: "any means or, and all means and." }
    explanation:
      zh: "两个消息头里恰好一个相等即可：any 满足了，all 还差一个。"
      en: "Let exactly one of the two headers match. That satisfies any, and leaves all one short."

  - id: fanout-key-kept
    kind: choice
    points: 1
    title: { zh: fanout 的 key 去哪了, en: Where a fanout's key goes }
    prompt:
      zh: "向 fanout 交换机发布消息时带了 routing key。哪些说法正确？"
      en: "A message is published to a fanout exchange with a routing key. Which statements are true?"
    options:
      - { correct: true, text: { zh: 消费者仍能从消息上读到这个 key。, en: A consumer can still read the key on the message. } }
      - correct: true
        text:
          zh: "如果 fanout 后面绑着一个 topic 交换机，后者会用这个 key 路由。"
          en: "A topic exchange that is bound to the fanout routes by that key."
      - { correct: false, text: { zh: broker 会把这个 key 清空。, en: The broker clears the key. } }
      - correct: false
        mistake: fanout-filters
        text: { zh: 换一个 key，可以让某个绑定的队列收不到。, en: Another key can keep the message from one of the bound queues. }
      - { correct: false, text: { zh: key 会被换成绑定时写的 key。, en: The key is replaced by the binding's key. } }
    hint: { zh: "“路由时不用”和“被删掉”是两回事。", en: "Not being used for routing is one thing, and being removed another." }
    explanation:
      zh: "fanout 不看 key，也不改它。key 随消息走，消费者、下游交换机和死信路由都还能用到。"
      en: "A fanout neither reads the key nor changes it. The key travels with the message, for consumers, later exchanges and dead-lettering to use."

  - id: direct-or-fanout
    kind: choice
    points: 1
    title: { zh: 同一个 key 绑两个队列, en: One key on two queues }
    draw: { key: events, other: events }
    prompt: { zh: 在下面的拓扑上发布一条消息。哪些说法正确？, en: One message is published into this topology. Which statements are true? }
    steps:
      - exchange: { name: ex.direct, type: direct }
      - exchange: { name: ex.fanout, type: fanout }
      - queue: { name: q.a, bindings: [{ source: ex.direct, key: $key }, { source: ex.fanout, key: $key }] }
      - queue: { name: q.b, bindings: [{ source: ex.direct, key: $key }, { source: ex.fanout, key: $key }] }
    options:
      - text: { zh: 以 $key 发到 ex.direct，q.b 会收到。, en: "Sent to ex.direct as $key, it reaches q.b." }
        when: { steps: [publish: { exchange: ex.direct, key: $key }], ask: q.b, is: [$key] }
      - text: { zh: 以 $key 发到 ex.direct，q.a 收不到。, en: "Sent to ex.direct as $key, it misses q.a." }
        when: { steps: [publish: { exchange: ex.direct, key: $key }], ask: q.a, is: [] }
      - text: { zh: 以 $other 发到 ex.direct，q.a 会收到。, en: "Sent to ex.direct as $other, it reaches q.a." }
        when: { steps: [publish: { exchange: ex.direct, key: $other }], ask: q.a, is: [$other] }
      - text: { zh: 以 $other 发到 ex.fanout，q.b 会收到。, en: "Sent to ex.fanout as $other, it reaches q.b." }
        when: { steps: [publish: { exchange: ex.fanout, key: $other }], ask: q.b, is: [$other] }
      - text: { zh: 以 $other 发到 ex.fanout，消息会丢失。, en: "Sent to ex.fanout as $other, it is lost." }
        when: { steps: [publish: { exchange: ex.fanout, key: $other }], ask: lost, is: [$other] }
    hint: { zh: key 相等时和不相等时，分开想。, en: Think of an equal key and of a different one in turn. }
    explanation:
      zh: "key 相等时，direct 和 fanout 一样给两个队列各一份。区别在别的 key：direct 把它丢掉，fanout 照样投递。"
      en: "With an equal key a direct exchange gives each queue a copy, just as a fanout does. They differ on any other key, which the direct exchange drops and the fanout delivers."

  - id: not-silent
    kind: choice
    points: 1
    title: { zh: 让丢弃不再无声, en: Making a drop heard }
    prompt:
      zh: "一条消息没有命中任何绑定。哪些做法单独使用就能让人发现它？"
      en: "A message matches no binding. Which of these, by itself, lets someone find out?"
    options:
      - { correct: true, text: { zh: 发布时设 mandatory，并处理退回。, en: "Publish as mandatory, and handle returns." } }
      - { correct: true, text: { zh: 配置备用交换机，把它引到一个有人看的队列。, en: Set an alternate exchange that leads to a watched queue. } }
      - { correct: false, mistake: confirm-means-queued, text: { zh: 开启发布者确认。, en: Turn on publisher confirms. } }
      - { correct: false, text: { zh: 把消息设为持久化。, en: Make the message persistent. } }
      - { correct: false, text: { zh: 给队列配置死信交换机。, en: Give the queues a dead-letter exchange. } }
    hint: { zh: 这条消息从未进过任何队列。, en: This message is never in any queue. }
    explanation:
      zh: "对 broker 来说，没有绑定命中不是错误，它照样回确认。持久化和死信都只作用于已经入队的消息。只有 mandatory 和备用交换机在路由这一步起作用。"
      en: "To the broker a message that matches nothing is no error, and it is confirmed like any other. Persistence and dead-lettering apply only to queued messages. Only mandatory and the alternate exchange act during routing."

  - id: shop-reasons
    kind: explain
    points: 2
    title: { zh: 说说为什么, en: Say why }
    prompt:
      zh: "对第 1 题的三个 key，逐条说明它为什么进了或没进每个队列。"
      en: "For each of the three keys in the first exercise, say why it does or does not reach each queue."
    hint: { zh: 指出起决定作用的那一段。, en: Name the word that decides it. }
    explanation:
      zh: "shop.order.paid 两条都命中。shop.order.refund.paid 有四段，`#` 能接住后两段，`*` 不能。shop.cart.paid 的第二段不是 order，但可以由 `*` 匹配。"
      en: "shop.order.paid matches both. shop.order.refund.paid has four words: `#` can take two, and `*` cannot. The second word of shop.cart.paid is not order, but `*` takes it."
