version: 1
title: { zh: 可靠地发布, en: Publishing reliably }

exercises:
  - id: return-or-drop
    kind: predict
    points: 3
    title: { zh: 退回、确认与丢弃, en: "Returned, confirmed or dropped" }
    draw: { app: services, key: events, typo: events, a: things, b: things, c: things, d: things }
    prompt: { zh: 发布端开启了确认。四条消息各自的结局是什么？, en: The publisher uses confirms. What becomes of each of the four messages? }
    steps:
      - exchange: { name: ex.$app, type: direct }
      - queue: { name: q.$app, bindings: [{ source: ex.$app, key: $key }] }
      - publish: { exchange: ex.$app, key: $key, body: $a }
      - publish: { exchange: ex.$app, key: $key, body: $b, mandatory: true }
      - publish: { exchange: ex.$app, key: $typo, body: $c }
      - publish: { exchange: ex.$app, key: $typo, body: $d, mandatory: true }
    ask: [q.$app, returned, confirmed, lost]
    by: body
    shuffle: true
    hint:
      zh: "退回和确认是两件互不相干的事，一条消息可以两样都有。"
      en: "A return and a confirm are separate things, and one message can get both."
    explanation:
      zh: "四条都得到确认：确认只表示 broker 处理完了。$c 和 $d 无法路由，其中只有设了 mandatory 的 $d 被退回，$c 无声地消失。"
      en: "All four are confirmed, which says only that the broker has dealt with them. $c and $d cannot be routed. $d is mandatory and comes back; $c vanishes in silence."

  - id: full-queue
    kind: predict
    points: 2
    title: { zh: 否定确认, en: A negative confirm }
    draw: { app: services, a: things, b: things, c: things, d: things }
    prompt: { zh: 队列有长度上限。发布端会得到哪些回答？, en: The queue has a limit. What answers does the publisher get? }
    steps:
      - exchange: { name: ex.$app, type: fanout }
      - queue:
          name: q.$app
          arguments: { x-max-length: 2, x-overflow: reject-publish }
          bindings: [{ source: ex.$app }]
      - queue: { name: q.$app.audit, bindings: [{ source: ex.$app }] }
      - publish: { exchange: ex.$app, bodies: [$a, $b, $c, $d], mandatory: true }
    ask: [q.$app, q.$app.audit, confirmed, nacked, returned]
    by: body
    hint:
      zh: "被队列拒收的消息，算不算“无法路由”？另一个队列受影响吗？"
      en: "Is a message that a queue refuses unroutable? Does the other queue notice?"
    explanation:
      zh: "q.$app 装满两条后拒收，$c 和 $d 得到否定确认。它们路由成功了，所以不会退回；审计队列也照样收下。可见收到否定确认后重发，可能造成重复。"
      en: "q.$app is full after two and refuses the rest, so $c and $d get a negative confirm. They were routed, so they are not returned, and the audit queue keeps them. Sending them again would duplicate them there."

  - id: alternate-first
    kind: predict
    points: 3
    title: { zh: 备用交换机与 mandatory, en: The alternate exchange and mandatory }
    draw: { app: services, old: services, other: services, event: events, next: events }
    prompt: { zh: 三条消息都设了 mandatory。它们去了哪里？, en: All three messages are mandatory. Where does each go? }
    steps:
      - exchange: { name: ex.spare, type: topic }
      - exchange: { name: ex.$app, type: topic, arguments: { alternate-exchange: ex.spare } }
      - queue: { name: q.$app, bindings: [{ source: ex.$app, key: "$app.*" }] }
      - queue: { name: q.$app.spare, bindings: [{ source: ex.spare, key: "*.$event" }] }
      - publish: { exchange: ex.$app, keys: [$app.$event, $old.$event, $other.$next], mandatory: true }
    ask: [q.$app, q.$app.spare, returned]
    shuffle: true
    hint:
      zh: "备用交换机什么时候才会用到？它自己也要做一次路由。"
      en: "When is the alternate exchange used at all? It has its own routing to do."
    explanation:
      zh: "`$app.$event` 直接命中，不经过备用交换机。另两条转给 ex.spare：`$old.$event` 进了队列，就不再退回；`$other.$next` 在那里也没有命中，这才退回。"
      en: "`$app.$event` matches at once and never sees the alternate. The other two go on to ex.spare. `$old.$event` reaches a queue there and is not returned; `$other.$next` matches nothing there either, and only then comes back."

  - id: catch-the-rest
    kind: design
    points: 3
    title: { zh: 一条都不丢, en: Drop nothing }
    draw: { app: services, event: events }
    prompt:
      zh: "声明交换机 ex.$app 以及所需的其他部分。发到 ex.$app 的消息中，最后一段是 $event 的只进 q.$app，其余的只进 q.$app.rest。"
      en: "Declare the exchange ex.$app and whatever else is needed. Of the messages published to ex.$app, those whose last word is $event go to q.$app alone, and all others to q.$app.rest alone."
    given:
      - queue: { name: q.$app }
      - queue: { name: q.$app.rest }
    require:
      - { from: ex.$app, queue: q.$app, exactly: "#.$event" }
      - { from: ex.$app, queue: q.$app.rest, exactly: { not: "#.$event" } }
    solution:
      - exchange: { name: ex.$app, type: topic, arguments: { alternate-exchange: ex.spare } }
      - exchange: { name: ex.spare, type: fanout }
      - bind: { source: ex.$app, queue: q.$app, key: "#.$event" }
      - bind: { source: ex.spare, queue: q.$app.rest }
    hint:
      zh: "绑定表达不了“其余的”，但交换机有一个参数 alternate-exchange 可以。"
      en: "No binding can say all the others, but an exchange's alternate-exchange argument can."
    explanation:
      zh: "备用交换机恰好接到没有命中任何绑定的消息。把它设成 fanout，任何 key 都能接住。如果改用 `#` 绑定 q.$app.rest，已命中的消息也会进去。"
      en: "An alternate exchange gets exactly the messages that match no binding. As a fanout it takes any key. Binding q.$app.rest with `#` instead would bring in the matched messages too."

  - id: leaky-alternate
    kind: repair
    points: 2
    title: { zh: 接不住的备用交换机, en: An alternate that catches nothing }
    draw: { app: services, key: events }
    prompt:
      zh: "发到 ex.$app 的消息，key 不是 $key 的本应全部进入 q.$app.rest（别的不进），可这个队列总是空的。"
      en: "Every message to ex.$app whose key is not $key should reach q.$app.rest, and no other, yet that queue stays empty."
    given:
      - exchange: { name: ex.$app, type: direct, arguments: { alternate-exchange: ex.$app.spare } }
      - queue: { name: q.$app, bindings: [{ source: ex.$app, key: $key }] }
      - queue: { name: q.$app.rest }
    broken:
      - exchange: { name: ex.$app.spare, type: direct }
      - bind: { source: ex.$app.spare, queue: q.$app.rest, key: "#" }
    changes: 2
    require:
      - { from: ex.$app, queue: q.$app.rest, exactly: { not: { key: $key } } }
    solution:
      - exchange: { name: ex.$app.spare, type: fanout }
      - bind: { source: ex.$app.spare, queue: q.$app.rest, key: "#" }
    hint: { zh: "`#` 在哪种交换机上才是通配符？", en: "On which type of exchange is `#` a wildcard?" }
    explanation:
      zh: "消息带着原来的 key 来到备用交换机，而 direct 只会把 `#` 当普通字符。把类型改成 fanout 或 topic 即可。"
      en: "A message comes to the alternate exchange with its own key, and to a direct exchange `#` is a plain character. Make it a fanout or a topic."

  - id: to-the-alternate
    kind: witness
    points: 1
    title: { zh: 落到备用交换机的 key, en: A key for the alternate }
    draw: { app: services, level: levels }
    prompt: { zh: "找一个 key：发到 ex.logs 后进入 q.spare。", en: "Find a key that, published to ex.logs, reaches q.spare." }
    given:
      - exchange: { name: ex.spare, type: topic }
      - exchange: { name: ex.logs, type: topic, arguments: { alternate-exchange: ex.spare } }
      - queue: { name: q.main, bindings: [{ source: ex.logs, key: "$app.*" }, { source: ex.logs, key: "*.*.$level" }] }
      - queue: { name: q.spare, bindings: [{ source: ex.spare, key: "$app.#.$level" }] }
    from: ex.logs
    reaches: [q.spare]
    hint: { zh: 它得先躲过 ex.logs 上的每一条绑定。, en: It must first miss every binding of ex.logs. }
    explanation:
      zh: "key 必须以 $app 开头、以 $level 结尾。两段和三段的都会被 ex.logs 自己接走，所以至少要四段。"
      en: "The key must start with $app and end with $level. ex.logs itself takes those of two and three words, so it needs four or more."

  - id: what-confirm-means
    kind: choice
    points: 1
    title: { zh: 确认说明了什么, en: What a confirm tells you }
    prompt:
      zh: "发布端收到了一条消息的肯定确认，别的一无所知。哪些情况仍有可能？"
      en: "A publisher has a positive confirm for a message, and knows nothing else. What may still be the case?"
    options:
      - { correct: true, mistake: confirm-means-queued, text: { zh: 消息没有进入任何队列。, en: The message is in no queue. } }
      - { correct: true, text: { zh: 消息会在 broker 重启时丢失。, en: A restart of the broker will lose the message. } }
      - { correct: true, text: { zh: 还没有消费者收到这条消息。, en: No consumer has had the message yet. } }
      - { correct: false, text: { zh: 消息发往的交换机并不存在。, en: The exchange that it was sent to does not exist. } }
      - { correct: false, text: { zh: 一个已满的 reject-publish 队列拒收了它。, en: A full reject-publish queue refused it. } }
    hint: { zh: 哪些情况下 broker 会给出别的回答？, en: In which cases would the broker have answered otherwise? }
    explanation:
      zh: "无法路由的消息和非持久的消息都会得到确认，确认也不等待消费者。交换机不存在时，通道以 404 关闭；队列拒收时，回的是否定确认。"
      en: "Unroutable and transient messages are confirmed too, and a confirm waits for no consumer. A missing exchange closes the channel with 404, and a queue's refusal gives a negative confirm."

  - id: pick-a-strategy
    kind: explain
    points: 2
    title: { zh: 选哪一种, en: Which to use }
    prompt:
      zh: "订单消息必须有人收。你会用 mandatory、备用交换机，还是两者都用？说明路由失败时由谁、怎样发现。"
      en: "Order messages must reach someone. Would you use mandatory, an alternate exchange, or both? Say who learns of a failure to route, and how."
    hint: { zh: 两者都设时，发布端还能收到退回吗？, en: "With both set, does the publisher still get a return?" }
    explanation:
      zh: "mandatory 让发布端立刻知道，但要它自己处理退回。备用交换机保住消息，但发布端毫无察觉，必须有人盯着那个队列。两者都设时，只有备用交换机也送不到队列才会退回。"
      en: "mandatory tells the publisher at once, and leaves it to handle the return. An alternate exchange keeps the message without the publisher knowing, so someone must watch that queue. With both, a return comes only when the alternate reaches no queue either."
