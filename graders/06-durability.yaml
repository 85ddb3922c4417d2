version: 1
title: { zh: 持久化与流控, en: Durability and flow control }

exercises:
  - id: after-restart
    kind: predict
    points: 3
    title: { zh: 重启之后, en: After a restart }
    draw: { firm: services, soft: services, a: things, b: things, c: things, d: things }
    prompt:
      zh: "没有标注的交换机和队列都是 durable 的，没有标注的消息都不是持久的。重启后每个队列里还有什么？"
      en: "Exchanges and queues are durable unless marked, and messages are transient unless marked. What does each queue hold after the restart?"
    steps:
      - exchange: { name: ex.$firm, type: fanout }
      - exchange: { name: ex.$soft, type: fanout, durable: false }
      - queue: { name: q.$firm, bindings: [{ source: ex.$firm }] }
      - queue: { name: q.$soft, bindings: [{ source: ex.$soft }] }
      - publish: { exchange: ex.$firm, body: $a, persistent: true }
      - publish: { exchange: ex.$firm, body: $b }
      - publish: { exchange: ex.$soft, body: $c, persistent: true }
      - publish: { exchange: ex.$soft, body: $d }
      - restart:
    ask: [q.$firm, q.$soft]
    by: body
    shuffle: true
    hint: { zh: 重启的时候，消息存放在哪里？, en: Where is a message kept while the broker restarts? }
    explanation:
      zh: "消息能否挺过重启，只看两件事：队列是 durable 的，消息是持久的。交换机不存消息，所以 $c 也还在。"
      en: "Two things decide whether a message survives: a durable queue and a persistent message. An exchange stores nothing, so $c is still there too."

  - id: during-alarm
    kind: predict
    points: 3
    title: { zh: 告警期间, en: During an alarm }
    draw: { app: services, a: things, b: things, c: things }
    prompt:
      zh: "发布端不等确认就继续（confirm=False）。两次 inspect 各看到几条？最终结果如何？"
      en: "With confirm=False the publisher goes on without waiting for the confirm. How many messages does each inspection find, and how does it end?"
    steps:
      - queue: { name: q.$app }
      - publish: { key: q.$app, body: $a }
      - alarm: { raise: disk }
      - publish: { key: q.$app, bodies: [$b, $c], confirm: false }
      - inspect: { queue: q.$app }
      - alarm: { clear: disk }
      - inspect: { queue: q.$app }
    ask: [ready, q.$app, nacked]
    by: body
    hint: { zh: broker 是回绝发布端，还是暂时不理它？, en: "Does the broker turn the publisher down, or leave it waiting?" }
    explanation:
      zh: "磁盘告警和内存告警一样，只是让 broker 暂停读取发布端的连接。$b 和 $c 在告警期间没有入队，也没有被拒绝；告警解除后照常入队并得到确认。"
      en: "A disk alarm, like a memory alarm, only stops the broker reading from publishers' connections. $b and $c are neither queued nor refused while it lasts. Once it clears they are queued and confirmed."

  - id: survive-restart
    kind: repair
    points: 3
    title: { zh: 挺过重启, en: Surviving a restart }
    draw: { app: services, key: events, a: things, b: things, c: things }
    prompt:
      zh: "发到 ex.$app、key 为 $key 的持久消息，重启后都要还在 q.$app 里。"
      en: "Persistent messages to ex.$app with the key $key must all still be in q.$app after a restart."
    broken:
      - exchange: { name: ex.$app, type: direct, durable: false }
      - queue: { name: q.$app, durable: false, bindings: [{ source: ex.$app, key: $key }] }
    changes: 1
    require:
      - { from: ex.$app, queue: q.$app, must: { key: $key } }
    scenarios:
      - title: { zh: 发布三条后重启, en: "three publishes, then a restart" }
        steps:
          - publish: { exchange: ex.$app, key: $key, bodies: [$a, $b, $c], persistent: true }
          - restart:
        ask: [q.$app]
        by: body
        compare: order
    solution:
      - exchange: { name: ex.$app, type: direct, durable: false }
      - queue: { name: q.$app, bindings: [{ source: ex.$app, key: $key }] }
    hint: { zh: 有两处不是 durable 的，哪一处存着消息？, en: Two things are not durable. Which of them holds the messages? }
    explanation:
      zh: "存消息的是队列，把它改成 durable 就够了。何况 4.3 默认会以 541 拒绝既不 durable 也不 exclusive 的队列。生产中交换机也该是 durable 的，但已入队的消息不靠它。"
      en: "The queue holds the messages, so making it durable is enough. Besides, 4.3 by default refuses a queue that is neither durable nor exclusive, with 541. In production the exchange should be durable too, but queued messages do not depend on it."

  - id: alarm-effects
    kind: choice
    points: 1
    title: { zh: 内存告警时, en: Under a memory alarm }
    prompt: { zh: broker 触发了内存告警。哪些说法正确？, en: The broker has raised its memory alarm. Which statements are true? }
    options:
      - { correct: true, text: { zh: 继续发布的连接会被阻塞。, en: A connection that goes on publishing is blocked. } }
      - { correct: true, text: { zh: 只消费、不发布的连接可以继续取走消息。, en: A connection that only consumes can go on taking messages. } }
      - { correct: false, mistake: alarm-drops-messages, text: { zh: 告警期间发布的消息会被丢弃。, en: Messages published during the alarm are dropped. } }
      - { correct: false, text: { zh: broker 会删除最旧的消息来腾出内存。, en: The broker deletes the oldest messages to free memory. } }
      - { correct: false, text: { zh: 发布和消费共用一条连接时，ack 不受影响。, en: Acks are unaffected on a connection that also publishes. } }
    hint: { zh: 阻塞的单位是连接。, en: What gets blocked is a whole connection. }
    explanation:
      zh: "broker 暂停读取正在发布的连接，不丢任何消息。同一条连接上的 ack 也会被一起挡住，所以发布和消费要分用两条连接。"
      en: "The broker stops reading from connections that publish, and drops nothing. Acks on such a connection are held up with it, which is why publishing and consuming should use separate connections."

  - id: safe-end-to-end
    kind: choice
    points: 1
    title: { zh: 缺一不可的是哪些, en: What is really needed }
    prompt:
      zh: "一条已进入经典队列的消息，要在 broker 正常重启后还在。哪些条件是必需的？"
      en: "A message in a classic queue is to survive a clean restart of the broker. Which conditions are necessary?"
    options:
      - { correct: true, text: { zh: 队列是 durable 的。, en: The queue is durable. } }
      - { correct: true, mistake: durable-queue-is-enough, text: { zh: 消息是持久的（delivery_mode=2）。, en: The message is persistent (delivery_mode=2). } }
      - { correct: false, mistake: exchange-holds-messages, text: { zh: 它经过的交换机是 durable 的。, en: The exchange that it came through is durable. } }
      - { correct: false, text: { zh: 发布时设了 mandatory。, en: It was published as mandatory. } }
      - { correct: false, text: { zh: 队列配置了死信交换机。, en: The queue has a dead-letter exchange. } }
    hint: { zh: 消息已经在队列里了。, en: The message is in the queue already. }
    explanation:
      zh: "只需要 durable 队列和持久消息。交换机与 mandatory 只管路由；重启时丢掉的消息也不会成为死信。"
      en: "A durable queue and a persistent message are all that it takes. The exchange and mandatory concern only routing, and a message lost at a restart is not dead-lettered."

  - id: whole-chain
    kind: explain
    points: 2
    title: { zh: 从发布到消费, en: From publisher to consumer }
    prompt:
      zh: "列出一条订单消息从发布到处理完毕可能丢失的环节，并为每个环节写出对策。"
      en: "List the places where an order message can be lost between publishing and processing, with the remedy for each."
    hint: { zh: 依次看网络、路由、存储、消费。, en: "Take the network, routing, storage and consumption in turn." }
    explanation:
      zh: "没到 broker：发布者确认加重发。无法路由：mandatory 或备用交换机。重启：durable 队列加持久消息。过期、超长或被拒：声明并绑定死信交换机。消费者崩溃：手动 ack。重发和重投都会带来重复，所以消费者要幂等。"
      en: "On the way to the broker: confirms and resending. In routing: mandatory or an alternate exchange. At a restart: a durable queue and persistent messages. On expiry, overflow or rejection: a declared and bound dead-letter exchange. In a consumer's crash: manual ack. Resending and redelivery both repeat messages, so consumers must be idempotent."
