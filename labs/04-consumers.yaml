version: 1
title:
  zh: 消费者：ack、重投与 prefetch
  en: "Consumers: acks, redelivery and prefetch"

experiments:
  - name: auto-ack
    title: { zh: 自动 ack 遇上崩溃, en: Auto ack meets a crash }
    question:
      zh: 消费者用自动 ack，刚拿到消息就崩溃了。接班的消费者能收到什么？
      en: A consumer with auto ack crashes just after it is handed its messages. What does its replacement get?
    steps:
      - queue: { name: lab.ack.auto }
      - publish: { key: lab.ack.auto, bodies: [A1, A2] }
      - consume: { consumer: first, queue: lab.ack.auto, auto_ack: true }
      - crash: { consumer: first }
      - consume: { consumer: second, queue: lab.ack.auto, auto_ack: true }
    output: |
      消费者 first 收到  [('lab.ack.auto', 'A1'), ('lab.ack.auto', 'A2')]
      消费者 second 收到  []
      队列 lab.ack.auto 最后剩下  []
    conclusion:
      zh: 什么也收不到。自动 ack 下，消息一发出就从队列里删除，没处理完的就此丢失。
      en: Nothing. Under auto ack a message is deleted as it is sent, so whatever was not yet processed is lost.

  - name: manual-ack
    title: { zh: 手动 ack 与重投, en: Manual ack and redelivery }
    question:
      zh: 改用手动 ack。消费者确认了 A1，还没确认 A2 就崩溃了。这次呢？
      en: Now with manual acks. The consumer acknowledges A1, and crashes before A2. What does its replacement get?
    steps:
      - queue: { name: lab.ack.manual }
      - publish: { key: lab.ack.manual, bodies: [A1, A2] }
      - consume: { consumer: first, queue: lab.ack.manual }
      - ack: { consumer: first, body: A1 }
      - crash: { consumer: first }
      - consume: { consumer: second, queue: lab.ack.manual }
      - ack: { consumer: second, body: A2 }
    output: |
      消费者 first 收到  [('lab.ack.manual', 'A1'), ('lab.ack.manual', 'A2')]
      消费者 second 收到
        [('lab.ack.manual', 'A2')]  # redelivered=True
      队列 lab.ack.manual 最后剩下  []
    conclusion:
      zh: 连接一断，没 ack 的消息就回到队列，带着 redelivered 标记交给下一个消费者。
      en: When a connection drops, what it had not acknowledged returns to the queue, and goes to the next consumer marked redelivered.

  - name: idempotence
    title: { zh: 消费者为什么必须幂等, en: Why consumers must be idempotent }
    question:
      zh: 消费者扣完款，没来得及 ack 就崩溃了；发布端没等到确认，又把同一条发了一遍。这笔扣款一共被投递几次？
      en: A consumer charges a card and crashes before its ack. The publisher, unsure of its confirm, sends the same message again. How often is the charge delivered?
    steps:
      - queue: { name: lab.charge }
      - publish: { key: lab.charge, body: "100", message_id: pay-1 }
      - consume: { consumer: first, queue: lab.charge }
      - crash: { consumer: first }
      - publish: { key: lab.charge, body: "100", message_id: pay-1 }
      - consume: { consumer: second, queue: lab.charge }
      - ack: { consumer: second, body: "100" }
      - ack: { consumer: second, body: "100" }
    output: |
      消费者 first 收到
        [('lab.charge', '100')]  # message_id='pay-1'
      消费者 second 收到
        [('lab.charge', '100'),  # message_id='pay-1', redelivered=True
         ('lab.charge', '100')]  # message_id='pay-1'
      队列 lab.charge 最后剩下  []
    conclusion:
      zh: 三次。broker 不按 message_id 去重，重发的那条也没有 redelivered 标记，所以消费者得自己记住处理过的 message_id。
      en: Three times. The broker does not deduplicate by message_id, and the resent copy is not marked redelivered, so the consumer must remember the ids it has processed.

  - name: nack
    title: { zh: nack：重新入队还是丢弃, en: nack with and without requeue }
    question:
      zh: 消费者一次只拿一条。它把 A1 退回队列，接下来拿到的是 A2 还是 A1？不重新入队又会怎样？
      en: A consumer takes one message at a time, and sends A1 back. Is it handed A2 next, or A1 again? And what if it does not requeue?
    steps:
      - queue: { name: lab.nack }
      - publish: { key: lab.nack, bodies: [A1, A2] }
      - consume: { consumer: worker, queue: lab.nack, prefetch: 1 }
      - nack: { consumer: worker, body: A1, requeue: true }
      - nack: { consumer: worker, body: A1, requeue: false }
      - ack: { consumer: worker, body: A2 }
    output: |
      消费者 worker 收到
        [('lab.nack', 'A1'),
         ('lab.nack', 'A1'),  # redelivered=True
         ('lab.nack', 'A2')]
      队列 lab.nack 最后剩下  []
    conclusion:
      zh: 重新入队的消息回到原位，不去队尾，所以一条总是失败的消息会一直挡在前面。requeue=False 则把它丢掉，除非队列配了死信交换机（实验 05）。
      en: A requeued message returns to its own place, not the tail, so one that always fails blocks the rest. requeue=False discards it, unless the queue has a dead-letter exchange (lab 05).

  - name: prefetch
    title: { zh: prefetch 为 1 与很大时, en: Prefetch 1 against a large one }
    question:
      zh: 两个队列各积压四条，各有一慢一快两个消费者，慢的先连上且一直不 ack，快的没活干就退出。prefetch 为 1 和为 100 时，快的各能分到几条？
      en: Two queues hold four messages each. On each a slow consumer connects first and never acks, then a fast one, which leaves when it has no more work. How many does the fast one get at prefetch 1, and at 100?
    steps:
      - queue: { name: lab.p1 }
      - publish: { key: lab.p1, bodies: [A1, A2, A3, A4] }
      - consume: { consumer: slow-1, queue: lab.p1, prefetch: 1 }
      - consume: { consumer: fast-1, queue: lab.p1, prefetch: 1 }
      - ack: { consumer: fast-1, body: A2 }
      - ack: { consumer: fast-1, body: A3 }
      - ack: { consumer: fast-1, body: A4 }
      - queue: { name: lab.p100 }
      - publish: { key: lab.p100, bodies: [B1, B2, B3, B4] }
      - consume: { consumer: slow-100, queue: lab.p100, prefetch: 100 }
      - consume: { consumer: fast-100, queue: lab.p100, prefetch: 100 }
      - crash: { consumer: fast-1 }
      - crash: { consumer: fast-100 }
    output: |
      消费者 slow-1 收到  [('lab.p1', 'A1')]
      消费者 fast-1 收到  [('lab.p1', 'A2'), ('lab.p1', 'A3'), ('lab.p1', 'A4')]
      消费者 slow-100 收到
        [('lab.p100', 'B1'), ('lab.p100', 'B2'), ('lab.p100', 'B3'),
         ('lab.p100', 'B4')]
      消费者 fast-100 收到  []
      队列 lab.p1   最后剩下
        [('lab.p1', 'A1')]  # redelivered=True
      队列 lab.p100 最后剩下
        [('lab.p100', 'B1'),  # redelivered=True
         ('lab.p100', 'B2'),  # redelivered=True
         ('lab.p100', 'B3'),  # redelivered=True
         ('lab.p100', 'B4')]  # redelivered=True
    conclusion:
      zh: prefetch 为 1 时谁空闲谁干活；很大时，先到的把积压全揽走，快的闲着。慢的最后断开时，手里有几条就要重投几条。
      en: At prefetch 1 the work goes to whoever is free. At 100 the first consumer takes the whole backlog and the fast one idles. When the slow ones finally leave, all that they held must be delivered again.

  - name: monitor
    title: { zh: 要监控的三个数, en: The three figures to monitor }
    question:
      zh: 没有消费者、消费者卡住、消费者追上了：深度和未 ack 数各是多少？卡住时消费者利用率会怎样？
      en: No consumer, a stuck consumer, a consumer that has caught up. What are the depth and the unacknowledged count in each state? What happens to utilisation while it is stuck?
    steps:
      - queue: { name: lab.watch }
      - publish: { key: lab.watch, bodies: [A1, A2, A3] }
      - inspect: { queue: lab.watch }
      - consume: { consumer: worker, queue: lab.watch, prefetch: 1 }
      - inspect: { queue: lab.watch, utilisation: true }
      - ack: { consumer: worker, body: A1 }
      - ack: { consumer: worker, body: A2 }
      - ack: { consumer: worker, body: A3 }
      - inspect: { queue: lab.watch }
    output: |
      第 5 步  队列 lab.watch  深度 3，未 ack 0，消费者 0
      第 7 步  队列 lab.watch  深度 2，未 ack 1，消费者 1
      第 11 步  队列 lab.watch  深度 0，未 ack 0，消费者 1
      消费者 worker 收到
        [('lab.watch', 'A1'), ('lab.watch', 'A2'), ('lab.watch', 'A3')]
      队列 lab.watch 最后剩下  []
    conclusion:
      zh: 深度是还没发出的，未 ack 是发出了还没处理完的。利用率是“队列能立即投递”的时间占比的滑动平均，卡得越久越接近 0，所以每次读数不同。有积压而它偏低，说明消费者或 prefetch 不够。
      en: Depth counts what is not yet sent, and unacked what is sent but not finished. Utilisation is a moving average of the time in which the queue could deliver at once, so it sinks towards 0 while a consumer is stuck and no two readings are alike. If it is low with a backlog, add consumers or prefetch.
    erratum:
      zh: 速查表说 prefetch=1 不会堆积。不堆积的只是客户端，消息仍然积在队列里。
      en: The reliability sheet says that nothing piles up at prefetch 1. That holds for the client; the queue still grows.
