version: 1
title: { zh: 推广中台, en: The promotion platform }

exercises:
  - id: routed
    kind: predict
    points: 2
    title: { zh: HTTP API 的 routed, en: routed in the HTTP API }
    draw: { app: services, ok: events, next: events, typo: events, a: things, b: things, c: things, d: things }
    prompt: { zh: 四条消息都通过 HTTP API 发布。结果如何？, en: Four messages are published through the HTTP API. What comes of them? }
    steps:
      - exchange: { name: ex.$app, type: direct }
      - exchange: { name: ex.old, type: direct }
      - queue: { name: q.$ok, bindings: [{ source: ex.$app, key: $app.$ok }] }
      - queue: { name: q.$next, bindings: [{ source: ex.old, key: $app.$next }] }
      - publish: { exchange: ex.$app, key: $app.$ok, body: $a, via: http }
      - publish: { exchange: ex.$app, key: $app.$typo, body: $b, via: http }
      - publish: { exchange: ex.$app, key: $app.$next, body: $c, via: http }
      - publish: { exchange: ex.old, key: $app.$next, body: $d, via: http }
    ask: [q.$ok, q.$next, routed]
    by: body
    shuffle: true
    hint: { zh: 每条绑定只属于一个交换机。, en: A binding belongs to one exchange. }
    explanation:
      zh: "进了至少一个队列，routed 才是 true。$b 的 key 没人绑；$c 的 key 有人绑，但绑在另一个交换机上。"
      en: "routed is true when a message reaches at least one queue. Nothing is bound with the key of $b. The key of $c is bound, but on the other exchange."

  - id: log-topics
    kind: predict
    points: 3
    title: { zh: 日志订阅, en: Subscribing to logs }
    draw: { app: services, other: services, part: parts, level: levels, low: levels }
    prompt: { zh: 每个队列收到什么？哪些消息丢了？, en: "What does each queue receive, and which messages are lost?" }
    steps:
      - exchange: { name: ex.log, type: topic }
      - queue: { name: q.$level, bindings: [{ source: ex.log, key: "*.$level" }] }
      - queue: { name: q.$app, bindings: [{ source: ex.log, key: "$app.#" }] }
      - queue: { name: q.$other, bindings: [{ source: ex.log, key: "$other*" }] }
      - publish: { exchange: ex.log, keys: [$app.$level, $app.$part.$level, $app, $other.$level, $other.$low] }
    ask: [q.$level, q.$app, q.$other, lost]
    shuffle: true
    hint: { zh: "仔细看每个通配符的前面有没有点。", en: "Look closely for a dot before each wildcard." }
    explanation:
      zh: "`*.$level` 只收两段的 key。`$app.#` 连单独的 `$app` 也收。`$other*` 里的星号没有独占一段，只是普通字符，所以 q.$other 是空的，`$other.$low` 丢了。"
      en: "`*.$level` takes only keys of two words. `$app.#` takes even `$app` alone. The star in `$other*` is not a word of its own, so it is plain text: q.$other stays empty and `$other.$low` is lost."

  - id: two-exchanges
    kind: predict
    points: 2
    title: { zh: 默认交换机与两套绑定, en: The default exchange and two bindings }
    draw: { app: services, event: events, a: things, b: things, c: things, d: things }
    prompt: { zh: "名字为 '' 的是默认交换机。每个队列收到什么？", en: "The exchange named '' is the default one. What does each queue receive?" }
    steps:
      - exchange: { name: ex.direct, type: direct }
      - exchange: { name: ex.log, type: topic }
      - queue:
          name: q.$app
          bindings: [{ source: ex.direct, key: $app.$event }, { source: ex.log, key: "*.$event" }]
      - queue: { name: q.$app.log, bindings: [{ source: ex.log, key: "#" }] }
      - publish: { exchange: ex.direct, key: $app.$event, body: $a }
      - publish: { exchange: ex.log, key: $app.$event, body: $b }
      - publish: { key: q.$app, body: $c }
      - publish: { key: $app.$event, body: $d }
    ask: [q.$app, q.$app.log, lost]
    by: body
    shuffle: true
    hint: { zh: 一次发布只经过它指定的那个交换机。, en: A publish goes only through the exchange that it names. }
    explanation:
      zh: "q.$app 绑了两个交换机，并不会把它们连起来，所以日志队列只有 $b。默认交换机把 key 当队列名：$c 直达 q.$app，$d 找不到同名队列。"
      en: "Binding q.$app to two exchanges does not join them, so the log queue has only $b. The default exchange takes the key for a queue's name: $c goes straight to q.$app, and $d finds no such queue."

  - id: no-x-match
    kind: predict
    points: 2
    title: { zh: 没写 x-match, en: No x-match }
    draw: { city: places, far: places, app: services, a: things, b: things, c: things }
    prompt: { zh: 每个队列收到什么？, en: What does each queue receive? }
    steps:
      - exchange: { name: ex.hdr, type: headers }
      - queue: { name: q.$app, bindings: [{ source: ex.hdr, arguments: { region: $city, channel: $app } }] }
      - queue: { name: q.$city, bindings: [{ source: ex.hdr, arguments: { region: $city } }] }
      - publish: { exchange: ex.hdr, body: $a, headers: { region: $city, channel: $app } }
      - publish: { exchange: ex.hdr, body: $b, headers: { region: $city } }
      - publish: { exchange: ex.hdr, body: $c, headers: { region: $far, channel: $app } }
    ask: [q.$app, q.$city]
    by: body
    shuffle: true
    hint: { zh: x-match 有默认值。, en: x-match has a default. }
    explanation:
      zh: "不写 x-match 就是 all，所以 q.$app 只收两个消息头都相等的 $a。q.$city 只要求 region，消息多带的头不影响。"
      en: "Without x-match the mode is all, so q.$app takes only $a, which has both headers. q.$city asks only for region, and extra headers do no harm."

  - id: unbind
    kind: predict
    points: 1
    title: { zh: 先后顺序, en: Before and after }
    draw: { app: services, late: services, a: things, b: things, c: things }
    prompt: { zh: 绑定在发布之间变了。最后每个队列里有什么？, en: The bindings change between publishes. What does each queue hold in the end? }
    steps:
      - exchange: { name: ex.mkt, type: fanout }
      - queue: { name: q.$app, bindings: [{ source: ex.mkt }] }
      - queue: { name: q.$late }
      - publish: { exchange: ex.mkt, body: $a }
      - unbind: { source: ex.mkt, queue: q.$app }
      - publish: { exchange: ex.mkt, body: $b }
      - bind: { source: ex.mkt, queue: q.$late }
      - publish: { exchange: ex.mkt, body: $c }
    ask: [q.$app, q.$late]
    by: body
    hint: { zh: 路由只发生在发布的那一刻。, en: Routing happens at the moment of publishing. }
    explanation:
      zh: "解绑不会带走已入队的 $a。交换机不存消息，所以 $b 当场丢弃，后来的绑定也补不回来。"
      en: "Unbinding leaves $a where it is. An exchange stores nothing, so $b is dropped on the spot and a later binding cannot bring it back."

  - id: refusals
    kind: predict
    points: 2
    title: { zh: broker 会拒绝什么, en: What the broker refuses }
    draw: { app: services, ghost: services, part: parts, event: events }
    prompt:
      zh: "哪些步骤会被拒绝，回复码是多少？每次被拒后都换一条新通道继续。"
      en: "Which steps are refused, and with what reply codes? After each refusal the run goes on with a new channel."
    steps:
      - exchange: { name: ex.$app, type: topic }
      - queue: { name: q.$app, bindings: [{ source: ex.$app, key: "#.$part.#" }] }
      - publish: { exchange: ex.$ghost, keys: [$ghost.$event] }
      - publish: { exchange: ex.$app, keys: [$app.$event] }
      - bind: { source: ex.$app, queue: q.$app, key: "$app.#.$part.#.$event.#" }
      - queue: { name: amq.$app }
    ask: [refused, codes]
    hint:
      zh: "403 是不允许，404 是不存在，406 是不满足前提。无法路由算不算错误？"
      en: "403 is not allowed, 404 is not found and 406 is a failed precondition. Is being unroutable an error?"
    explanation:
      zh: "向未声明的交换机发布是 404。从 4.3.5 起，一条 topic 绑定最多两个 `#`，否则 406。`amq.` 是保留前缀，403。没有命中绑定的消息只是被丢弃，不算拒绝。"
      en: "Publishing to an undeclared exchange is 404. From 4.3.5 a topic binding may hold two `#` at most, or it is 406. The prefix `amq.` is reserved, which is 403. A message that matches nothing is dropped, not refused."

  - id: publish-once
    kind: design
    points: 3
    title: { zh: 发一次，两套都进, en: One publish into both }
    draw: { app: services, ok: events, level: levels }
    prompt:
      zh: "生产者只向 ex.$app.in 发布一次，消息要像分别发给 ex.$app 和 ex.audit 那样被路由。请声明 ex.$app.in 并接好。直接发给那两个交换机的消息，去向不能变。"
      en: "A producer publishes once, to ex.$app.in, and the message must be routed as if it had been sent to both ex.$app and ex.audit. Declare ex.$app.in and connect it. Messages sent straight to those two must go where they go now."
    given:
      - exchange: { name: ex.$app, type: direct }
      - exchange: { name: ex.audit, type: topic }
      - queue: { name: q.$app, bindings: [{ source: ex.$app, key: $app.$ok }] }
      - queue: { name: q.audit, bindings: [{ source: ex.audit, key: "$app.#" }, { source: ex.audit, key: "*.$level" }] }
    require:
      - { from: ex.$app.in, queue: q.$app, exactly: { key: $app.$ok } }
      - { from: ex.$app.in, queue: q.audit, exactly: ["$app.#", "*.$level"] }
      - { from: ex.$app, queue: q.$app, exactly: { key: $app.$ok } }
      - { from: ex.$app, queue: q.audit, never: "#" }
      - { from: ex.audit, queue: q.$app, never: "#" }
      - { from: ex.audit, queue: q.audit, exactly: ["$app.#", "*.$level"] }
    solution:
      - exchange: { name: ex.$app.in, type: fanout }
      - bind: { source: ex.$app.in, exchange: ex.$app }
      - bind: { source: ex.$app.in, exchange: ex.audit }
    hint: { zh: 绑定的目标也可以是交换机。, en: A binding can lead to an exchange too. }
    explanation:
      zh: "在前面放一个 fanout，用交换机到交换机的绑定接上两个交换机。消息带着原来的 key 到达两边，各按各的规则路由。队列不会转发消息，所以不能靠队列中转。"
      en: "Put a fanout in front, and bind both exchanges to it. The message comes to each with its own key, and each routes by its own rules. Queues do not forward messages, so they cannot serve as the link."

  - id: missing-channel
    kind: repair
    points: 2
    title: { zh: 漏掉的渠道, en: The forgotten channel }
    draw: { a: places, b: places, c: places, app: services }
    prompt:
      zh: "发到 ex.$app 的每条活动消息，不论 key 是什么，都要进入三个城市的队列；会写库的 q.orders 则一条都不能收到。"
      en: "Every campaign message to ex.$app, whatever its key, must reach all three city queues. q.orders writes to a database and must get none."
    given:
      - exchange: { name: ex.$app, type: fanout }
      - queue: { name: q.$a }
      - queue: { name: q.$b }
      - queue: { name: q.$c }
      - queue: { name: q.orders }
    broken:
      - bind: { source: ex.$app, queue: q.$a, key: $a }
      - bind: { source: ex.$app, queue: q.$b, key: ignored }
      - bind: { source: ex.$app, queue: q.orders, key: order.paid }
    changes: 2
    require:
      - { from: ex.$app, queue: q.$a, must: "#" }
      - { from: ex.$app, queue: q.$b, must: "#" }
      - { from: ex.$app, queue: q.$c, must: "#" }
      - { from: ex.$app, queue: q.orders, never: "#" }
    solution:
      - bind: { source: ex.$app, queue: q.$a, key: $a }
      - bind: { source: ex.$app, queue: q.$b, key: ignored }
      - bind: { source: ex.$app, queue: q.$c }
    hint: { zh: 这些绑定上的 key 起作用吗？, en: Do the keys on these bindings do anything? }
    explanation:
      zh: "fanout 不看绑定的 key，前两条不用动。q.$c 没有绑定，要补上；q.orders 只有解绑才能不收。"
      en: "A fanout ignores binding keys, so the first two can stay. q.$c has no binding and needs one, and only unbinding keeps messages from q.orders."

  - id: deep-error
    kind: witness
    points: 1
    title: { zh: 两种“所有报错”, en: Two ways to say every error }
    draw: { app: services, level: levels }
    prompt:
      zh: "找一个 key：发到 ex.log 后进入 q.hash 和 q.app，但不进入 q.star。"
      en: "Find a key that, published to ex.log, reaches q.hash and q.app but not q.star."
    given:
      - exchange: { name: ex.log, type: topic }
      - queue: { name: q.hash, bindings: [{ source: ex.log, key: "#.$level" }] }
      - queue: { name: q.star, bindings: [{ source: ex.log, key: "*.$level" }] }
      - queue: { name: q.app, bindings: [{ source: ex.log, key: "$app.#" }] }
    from: ex.log
    reaches: [q.hash, q.app]
    misses: [q.star]
    hint: { zh: q.star 收几段的 key？, en: How many words do the keys of q.star have? }
    explanation:
      zh: "`*.$level` 只收两段的 key。以 $app 开头、以 $level 结尾，中间再加至少一段即可。"
      en: "`*.$level` takes only keys of two words. Start with $app, end with $level, and put at least one word between."

  - id: matched-twice
    kind: choice
    points: 1
    title: { zh: 命中两次, en: Matched twice }
    draw: { app: services, event: events }
    prompt: { zh: 在下面的拓扑上，哪些说法正确？, en: Which statements are true of this topology? }
    steps:
      - exchange: { name: ex.log, type: topic }
      - queue: { name: q.log, bindings: [{ source: ex.log, key: "$app.#" }, { source: ex.log, key: "*.$event" }] }
    options:
      - text: { zh: 发布一次 $app.$event，队列里有一份。, en: One publish of $app.$event leaves one copy in the queue. }
        when: { steps: [publish: { exchange: ex.log, key: $app.$event }], ask: q.log, compare: copies, is: [$app.$event] }
      - text: { zh: 发布一次 $app.$event，队列里有两份。, en: One publish of $app.$event leaves two copies in the queue. }
        when:
          steps: [publish: { exchange: ex.log, key: $app.$event }]
          ask: q.log
          compare: copies
          is: [$app.$event, $app.$event]
      - text:
          zh: 用同一个 message_id 发布两次 $app，队列里只有一份。
          en: Two publishes of $app with one message_id leave one copy.
        when: { steps: [publish: { exchange: ex.log, keys: [$app, $app], message_id: m }], ask: q.log, compare: copies, is: [$app] }
      - text:
          zh: 用同一个 message_id 发布两次 $app，队列里有两份。
          en: Two publishes of $app with one message_id leave two copies.
        when:
          steps: [publish: { exchange: ex.log, keys: [$app, $app], message_id: m }]
          ask: q.log
          compare: copies
          is: [$app, $app]
    hint: { zh: 区分“一次发布命中两条绑定”和“发布两次”。, en: Tell one publish that matches twice from two publishes. }
    explanation:
      zh: "一次发布的目标队列由 broker 去重，命中几条绑定都只有一份。两次发布就是两条消息，经典队列不看 message_id，去重要靠消费者。"
      en: "The broker removes duplicates among one publish's target queues, so any number of matches gives one copy. Two publishes are two messages: a classic queue ignores message_id, and it is for the consumer to tell."

  - id: routed-is-not-done
    kind: choice
    points: 1
    title: { zh: "routed:true 之后", en: "After routed:true" }
    prompt:
      zh: "HTTP API 对一条消息回答了 routed:true。哪些情况仍有可能？"
      en: "The HTTP API answers routed:true for a message. What may still be the case?"
    options:
      - { correct: true, text: { zh: 它只进了备用交换机后面的队列。, en: It reached only a queue behind the alternate exchange. } }
      - { correct: true, text: { zh: 它在被消费之前过期。, en: It expires before anyone consumes it. } }
      - { correct: true, mistake: auto-ack-is-safe, text: { zh: 自动 ack 的消费者拿到它后崩溃，它就此丢失。, en: "A consumer with auto ack gets it and crashes, and it is gone." } }
      - { correct: false, text: { zh: 它没有被路由到任何队列。, en: It was routed to no queue. } }
      - { correct: false, text: { zh: 它留在交换机里，等以后有了绑定再投递。, en: It waits in the exchange for a later binding. } }
    hint: { zh: routed 只描述发布那一刻的路由结果。, en: routed describes only the routing at the moment of publishing. }
    explanation:
      zh: "routed:true 只说明消息到了至少一个队列，不说明是哪个队列，也不管之后的过期、重启和消费。交换机从不存消息。"
      en: "routed:true says that the message reached at least one queue. It does not say which, nor anything of expiry, restarts or consumers. An exchange never stores a message."

  - id: url-names
    kind: choice
    points: 1
    title: { zh: URL 里的名字, en: Names in a URL }
    draw: { a: services, b: parts }
    prompt:
      zh: "要把名字放进管理 API 的 URL 路径。哪些写法正确？"
      en: "A name goes into the path of a management API URL. Which spellings are right?"
    options:
      - { correct: true, text: { zh: "vhost `/$a` 写成 `%2F$a`。", en: "The vhost `/$a` as `%2F$a`." } }
      - { correct: true, text: { zh: "队列 `$a $b` 写成 `$a%20$b`。", en: "The queue `$a $b` as `$a%20$b`." } }
      - { correct: true, text: { zh: "队列 `$b%` 写成 `$b%25`。", en: "The queue `$b%` as `$b%25`." } }
      - { correct: false, text: { zh: "vhost `/$a` 写成 `%252F$a`。", en: "The vhost `/$a` as `%252F$a`." } }
      - { correct: false, text: { zh: "队列 `$a/$b` 原样写成 `$a/$b`。", en: "The queue `$a/$b` as it is, `$a/$b`." } }
    hint: { zh: 每个名字单独编码，而且只编码一次。, en: "Each name is encoded by itself, and once." }
    explanation:
      zh: "对每个名字做一次 UTF-8 百分号编码，例如 Python 的 quote(name, safe='')。不编码的 `/` 会被当成路径分隔符；编码两次就成了另一个名字。"
      en: "Percent-encode each name once, as UTF-8, as Python's quote(name, safe='') does. A bare `/` splits the path, and encoding twice makes another name."

  - id: broker-side-options
    kind: explain
    points: 2
    title: { zh: 方案与代价, en: Options and their cost }
    prompt:
      zh: "要让一次发布同时进入业务队列和审计队列，broker 一侧有哪些做法？各有什么代价？"
      en: "What can be done on the broker so that one publish reaches both a business queue and an audit queue, and what does each way cost?"
    hint: { zh: 想想哪些做法要改生产者用的交换机名，哪些不用。, en: Consider which ways change the exchange that the producer names. }
    explanation:
      zh: "可以把审计队列直接绑到业务交换机上，但 direct 上每个 key 都要绑一次；可以把审计交换机绑在业务交换机后面，同样要逐个 key 绑；也可以在前面加一个 fanout，代价是生产者要换交换机名。另外，审计队列收下消息后，mandatory 就发现不了业务一侧的漏绑。"
      en: "Bind the audit queue, or the audit exchange, to the business exchange, which on a direct exchange takes one binding for each key. Or put a fanout in front, which changes the name that producers use. Either way, once the audit queue takes a message, mandatory no longer shows a missing business binding."
