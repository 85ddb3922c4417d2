version: 1
title: { zh: 消费者, en: Consumers }

exercises:
  - id: auto-ack-crash
    kind: predict
    points: 2
    title: { zh: 自动 ack 时崩溃, en: A crash under auto ack }
    draw: { app: services, first: people, next: people, a: things, b: things, c: things }
    prompt:
      zh: "$first 一条都还没处理完就崩溃了。两个消费者各收到过什么？"
      en: "$first crashes before it has finished any message. What is each consumer handed?"
    steps:
      - queue: { name: q.$app }
      - publish: { key: q.$app, bodies: [$a, $b] }
      - consume: { consumer: $first, queue: q.$app, auto_ack: true }
      - crash: { consumer: $first }
      - publish: { key: q.$app, body: $c }
      - consume: { consumer: $next, queue: q.$app, auto_ack: true }
    ask: [$first, $next]
    by: body
    hint: { zh: 自动 ack 时，broker 在什么时候删除消息？, en: "Under auto ack, when does the broker delete a message?" }
    explanation:
      zh: "自动 ack 时，消息一发出就被删除。$a 和 $b 随 $first 一起消失，$next 只拿到之后发布的 $c。"
      en: "Under auto ack a message is deleted as it is sent. $a and $b go down with $first, and $next gets only the later $c."

  - id: manual-ack-crash
    kind: predict
    points: 3
    title: { zh: 手动 ack 时崩溃, en: A crash under manual ack }
    draw: { app: services, first: people, next: people, a: things, b: things, c: things, d: things, e: things }
    prompt: { zh: 两个消费者各收到什么？哪些是重投？, en: "What is each consumer handed, and which are redeliveries?" }
    steps:
      - queue: { name: q.$app }
      - publish: { key: q.$app, bodies: [$a, $b, $c, $d, $e] }
      - consume: { consumer: $first, queue: q.$app, prefetch: 2 }
      - ack: { consumer: $first, body: $b }
      - crash: { consumer: $first }
      - consume: { consumer: $next, queue: q.$app, auto_ack: true }
    ask: [$first, $next, redelivered]
    by: body
    compare: order
    hint: { zh: 每 ack 一条就空出一个名额。崩溃时它手里还有哪几条？, en: Each ack frees one place. Which messages does it hold when it crashes? }
    explanation:
      zh: "$first 先拿到 $a 和 $b，ack 了 $b 之后又拿到 $c。崩溃时，未 ack 的 $a 和 $c 回到原来的位置，带着 redelivered 标记先于 $d、$e 投给 $next。"
      en: "$first gets $a and $b, and then $c once it has acknowledged $b. At the crash $a and $c go back to their old places, so $next gets them, marked as redelivered, before $d and $e."

  - id: nack-requeue
    kind: predict
    points: 2
    title: { zh: 两种 nack, en: Two kinds of nack }
    draw: { app: services, worker: people, a: things, b: things, c: things, d: things }
    prompt:
      zh: "$worker 依次收到什么？它最后断开连接，那时队列里还有什么？"
      en: "What is $worker handed, in order? It disconnects at the end: what does the queue hold then?"
    steps:
      - queue: { name: q.$app }
      - publish: { key: q.$app, bodies: [$a, $b, $c, $d] }
      - consume: { consumer: $worker, queue: q.$app, prefetch: 1 }
      - nack: { consumer: $worker, body: $a, requeue: false }
      - nack: { consumer: $worker, body: $b, requeue: true }
      - crash: { consumer: $worker }
    ask: [$worker, q.$app]
    by: body
    compare: order
    hint: { zh: 重新入队的消息排在哪里？, en: Where in the queue does a requeued message stand? }
    explanation:
      zh: "requeue=false 且没有死信交换机，$a 被丢弃。$b 回到队头，立刻又投给 $worker；一条总是失败的消息就是这样堵住队列的。断开后 $b 再次回到队头。"
      en: "With requeue=false and no dead-letter exchange, $a is discarded. $b returns to the head and is handed straight back, which is how one failing message blocks a queue. After the disconnection it is at the head again."

  - id: prefetch
    kind: predict
    points: 2
    title: { zh: 一快一慢, en: One slow and one fast }
    draw: { app: services, slow: people, fast: people, a: things, b: things, c: things, d: things, e: things }
    prompt: { zh: 两个消费者都不 ack。它们各收到什么？, en: Neither consumer acknowledges anything. What is each handed? }
    steps:
      - queue: { name: q.$app }
      - consume: { consumer: $slow, queue: q.$app, prefetch: 1 }
      - consume: { consumer: $fast, queue: q.$app, prefetch: 3 }
      - publish: { key: q.$app, bodies: [$a, $b, $c, $d, $e] }
    ask: [$slow, $fast]
    by: body
    hint: { zh: 轮流分发，但手里满了的消费者会被跳过。, en: "They take turns, but a consumer whose hands are full is skipped." }
    explanation:
      zh: "$slow 先订阅，拿到 $a 后就满了。$fast 接着拿到 $b、$c、$d，也满了。$e 留在队列里：prefetch 限制的是消费者手里的数量，队列照样会堆积。"
      en: "$slow subscribed first, and is full after $a. $fast then takes $b, $c and $d, and is full too. $e stays in the queue: prefetch limits what a consumer holds, and the queue still grows."

  - id: three-figures
    kind: predict
    points: 2
    title: { zh: 监控上的数字, en: The figures on the dashboard }
    draw: { app: services, worker: people, a: things, b: things, c: things, d: things, e: things }
    prompt:
      zh: "三次 inspect 各看到什么数字？最后队列里还有什么？"
      en: "What figures does each of the three inspections show, and what is left in the queue?"
    steps:
      - queue: { name: q.$app }
      - publish: { key: q.$app, bodies: [$a, $b, $c, $d, $e] }
      - consume: { consumer: $worker, queue: q.$app, prefetch: 2 }
      - inspect: { queue: q.$app }
      - ack: { consumer: $worker, body: $a }
      - inspect: { queue: q.$app }
      - crash: { consumer: $worker }
      - inspect: { queue: q.$app }
    ask: [ready, unacked, q.$app]
    by: body
    hint: { zh: ready 加 unacked，就是还没有被 ack 的消息总数。, en: ready plus unacked is the number of messages not yet acknowledged. }
    explanation:
      zh: "起初 2 条在消费者手里，3 条等待。ack 一条后立刻补发一条，ready 降到 2，unacked 仍是 2。崩溃后那 2 条回到队列，ready 变成 4。"
      en: "At first the consumer holds 2 and 3 wait. An ack brings the next at once, so ready falls to 2 and unacked stays 2. After the crash those 2 return, and ready is 4."

  - id: work-and-audit
    kind: design
    points: 3
    title: { zh: 分工与旁听, en: Sharing work and listening in }
    draw: { app: services, a: things, b: things }
    prompt:
      zh: "声明三个队列并接好。发到 ex.$app 的每条消息，q.$app.work 和 q.$app.audit 各得一份。工作队列里被 nack（requeue=false）的消息要进入 q.$app.failed，且不能再次进入另外两个队列；q.$app.failed 只收这些消息。"
      en: "Declare and connect three queues. q.$app.work and q.$app.audit each get a copy of every message to ex.$app. A message that a worker nacks with requeue=false must go to q.$app.failed, and not again to the other two. Nothing else goes to q.$app.failed."
    given:
      - exchange: { name: ex.$app, type: topic }
    require:
      - { from: ex.$app, queue: q.$app.work, must: "#" }
      - { from: ex.$app, queue: q.$app.audit, must: "#" }
      - { from: ex.$app, queue: q.$app.failed, never: "#" }
    scenarios:
      - title: { zh: 一条成功，三条被拒, en: one succeeds and three are rejected }
        steps:
          - publish: { exchange: ex.$app, keys: [$a, $b, $app.$a.$b] }
          - publish: { exchange: ex.$app, key: "", body: empty-key }
          - consume: { consumer: worker, queue: q.$app.work, prefetch: 1 }
          - ack: { consumer: worker, body: $a }
          - nack: { consumer: worker, body: $b, requeue: false }
          - nack: { consumer: worker, body: $app.$a.$b, requeue: false }
          - nack: { consumer: worker, body: empty-key, requeue: false }
        ask: [worker, q.$app.work, q.$app.audit, q.$app.failed]
        by: body
        compare: order
    solution:
      - exchange: { name: ex.failed, type: fanout }
      - queue:
          name: q.$app.work
          arguments: { x-dead-letter-exchange: ex.failed }
          bindings: [{ source: ex.$app, key: "#" }]
      - queue: { name: q.$app.audit, bindings: [{ source: ex.$app, key: "#" }] }
      - queue: { name: q.$app.failed, bindings: [{ source: ex.failed }] }
    hint:
      zh: "被拒的消息去哪里，由队列参数 x-dead-letter-exchange 决定。"
      en: "A queue's x-dead-letter-exchange argument decides where a rejected message goes."
    explanation:
      zh: "同一个队列上的消费者是分摊消息，所以审计要有自己的队列。工作队列的死信交换机要另设一个；若用 ex.$app，被拒的消息会再进一次两个队列。"
      en: "Consumers of one queue share its messages, so the audit needs its own queue. The work queue needs a dead-letter exchange apart from ex.$app, or a rejected message would enter both queues again."

  - id: idempotence
    kind: choice
    points: 1
    title: { zh: 为什么要幂等, en: Why be idempotent }
    prompt:
      zh: "消费者使用手动 ack，先扣款、再 ack。哪些说法正确？"
      en: "A consumer with manual ack charges a card and then acknowledges. Which statements are true?"
    options:
      - correct: true
        mistake: crash-loses-unacked
        text: { zh: 若在扣款之后、ack 之前崩溃，消息会再次投递。, en: "If it crashes after the charge and before the ack, the message is delivered again." }
      - correct: true
        text: { zh: 把 message_id 和扣款记在同一个事务里，就能识别重复。, en: Recording the message_id in the same transaction as the charge lets it recognise a repeat. }
      - correct: false
        text: { zh: 带 redelivered 标记的消息一定处理过了，可以直接跳过。, en: "A message marked as redelivered has surely been processed, and can be skipped." }
      - correct: false
        text: { zh: 改成先 ack、再扣款，就既不会重复也不会丢。, en: Acknowledging before the charge rules out both repeats and losses. }
      - correct: false
        text: { zh: 把 prefetch 设为 1 就不会重复。, en: A prefetch of 1 rules out repeats. }
    hint: { zh: broker 知道消费者崩溃前做到哪一步了吗？, en: Does the broker know how far the consumer got before it crashed? }
    explanation:
      zh: "broker 只知道没收到 ack，所以会重投，redelivered 只表示“可能处理过”。先 ack 则把重复换成了丢失。prefetch 只影响重投的条数。"
      en: "The broker knows only that no ack came, so it delivers again, and redelivered means no more than perhaps. Acknowledging first trades repeats for losses. Prefetch changes only how many come again."

  - id: choose-prefetch
    kind: explain
    points: 2
    title: { zh: prefetch 取多少, en: Choosing a prefetch }
    prompt:
      zh: "一种任务每条约 10 毫秒，另一种约 5 秒。你会分别把 prefetch 设成多少？上线后看哪些指标来调整？"
      en: "One kind of job takes about 10 ms, and another about 5 s. What prefetch would you give each, and which figures would you watch to adjust it?"
    hint: { zh: 比较处理时间和一次网络往返的时间。, en: Compare the time of a job with that of a network round trip. }
    explanation:
      zh: "快任务取几十，免得消费者空等网络；慢任务取个位数，分配更均匀，崩溃时重投也少。要看队列深度、未 ack 数和消费者利用率。"
      en: "A few dozen for the quick job, so that the consumer does not wait on the network. A single figure for the slow one, which spreads work evenly and redelivers little after a crash. Watch depth, unacknowledged messages and consumer utilisation."
