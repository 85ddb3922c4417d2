version: 1
title:
  zh: 死信：拒绝、过期与超长
  en: "Dead letters: rejection, expiry and overflow"

# A TTL here either ends well inside a wait or lasts ten minutes, so a slow machine gives the same result.
experiments:
  - name: rejected
    title: { zh: 被拒绝的消息, en: A rejected message }
    question:
      zh: 队列配了死信交换机。消费者确认 A1，拒绝 A2 且不重新入队。死信队列里有什么？
      en: A queue has a dead-letter exchange. Its consumer acknowledges A1, and rejects A2 without requeueing. What is dead-lettered?
    steps:
      - exchange: { name: lab.ex.rej.dlx, type: fanout }
      - queue: { name: lab.rej, arguments: { x-dead-letter-exchange: lab.ex.rej.dlx } }
      - queue: { name: lab.rej.dead, bindings: [{ source: lab.ex.rej.dlx }] }
      - publish: { key: lab.rej, bodies: [A1, A2] }
      - consume: { consumer: worker, queue: lab.rej }
      - ack: { consumer: worker, body: A1 }
      - nack: { consumer: worker, body: A2, requeue: false }
    output: |
      消费者 worker 收到  [('lab.rej', 'A1'), ('lab.rej', 'A2')]
      队列 lab.rej      最后剩下  []
      队列 lab.rej.dead 最后剩下
        [('lab.rej', 'A2')]
           # x-death={'queue': 'lab.rej', 'reason': 'rejected', 'count': 1}
    conclusion:
      zh: 被拒绝的消息带着原来的 key 转给死信交换机，x-death 头记下了它来自哪个队列、原因是什么。
      en: The rejected message goes to the dead-letter exchange with its original key, and its x-death header records the queue and the reason.

  - name: ttl
    title: { zh: 过期的消息, en: An expired message }
    question:
      zh: 队列的 TTL 是 50 毫秒，消息自己的 TTL 是十分钟。听谁的？
      en: The queue's TTL is 50 ms, and the message's own is ten minutes. Which counts?
    steps:
      - exchange: { name: lab.ex.ttl.dlx, type: fanout }
      - queue: { name: lab.ttl, arguments: { x-message-ttl: 50, x-dead-letter-exchange: lab.ex.ttl.dlx } }
      - queue: { name: lab.ttl.dead, bindings: [{ source: lab.ex.ttl.dlx }] }
      - publish: { key: lab.ttl, body: A1, expiration: 600000 }
      - wait: { ms: 250 }
    output: |
      队列 lab.ttl      最后剩下  []
      队列 lab.ttl.dead 最后剩下
        [('lab.ttl', 'A1')]
           # x-death={'queue': 'lab.ttl', 'reason': 'expired', 'count': 1}
    conclusion:
      zh: 取两者中较短的。到期的消息以 expired 为原因成为死信，不需要消费者参与。
      en: The shorter of the two. The message is dead-lettered as expired, with no consumer involved.

  - name: length
    title: { zh: 队列满了, en: A full queue }
    question:
      zh: 两个队列都只装两条，一个用默认的溢出策略，一个用 reject-publish。第三条到来时，谁成了死信？
      en: Two queues have room for two messages, one with the default overflow and one with reject-publish. When a third arrives, which message is dead-lettered?
    steps:
      - exchange: { name: lab.ex.len.dlx, type: fanout }
      - queue: { name: lab.len.drop, arguments: { x-max-length: 2, x-dead-letter-exchange: lab.ex.len.dlx } }
      - queue:
          name: lab.len.refuse
          arguments: { x-max-length: 2, x-overflow: reject-publish, x-dead-letter-exchange: lab.ex.len.dlx }
      - queue: { name: lab.len.dead, bindings: [{ source: lab.ex.len.dlx }] }
      - publish: { key: lab.len.drop, bodies: [A1, A2, A3] }
      - publish: { key: lab.len.refuse, bodies: [B1, B2, B3] }
    output: |
      第 11 步  ('lab.len.refuse', 'B3') 得到否定确认（basic.nack）
      队列 lab.len.drop   最后剩下  [('lab.len.drop', 'A2'), ('lab.len.drop', 'A3')]
      队列 lab.len.refuse 最后剩下
        [('lab.len.refuse', 'B1'), ('lab.len.refuse', 'B2')]
      队列 lab.len.dead   最后剩下
        [('lab.len.drop', 'A1')]
           # x-death={'queue': 'lab.len.drop', 'reason': 'maxlen', 'count': 1}
    conclusion:
      zh: 默认挤掉最老的一条，原因记为 maxlen。reject-publish 拒收最新的一条，只给发布端一个 nack。
      en: By default the oldest is pushed out, as maxlen. reject-publish refuses the newest, and only tells the publisher with a nack.
    erratum:
      zh: 速查表说达到最大长度就转入死信。reject-publish 下不会；既要拒收又要死信，得用 reject-publish-dlx。
      en: The reliability sheet says that a full queue dead-letters. Under reject-publish it does not; reject-publish-dlx does both.

  - name: x-death
    title: { zh: 读懂 x-death, en: Reading x-death }
    question:
      zh: 一条消息先被拒绝，又被下一个队列挤出去。它最后带着什么 key、什么记录？
      en: A message is rejected, and then pushed out of the next queue. What key and what history does it end with?
    steps:
      - queue:
          name: lab.xd.1
          arguments: { x-dead-letter-exchange: "", x-dead-letter-routing-key: lab.xd.2 }
      - queue:
          name: lab.xd.2
          arguments: { x-max-length: 0, x-dead-letter-exchange: "", x-dead-letter-routing-key: lab.xd.3 }
      - queue: { name: lab.xd.3 }
      - publish: { key: lab.xd.1, body: A1 }
      - consume: { consumer: worker, queue: lab.xd.1 }
      - nack: { consumer: worker, body: A1, requeue: false }
    output: |
      消费者 worker 收到  [('lab.xd.1', 'A1')]
      队列 lab.xd.1 最后剩下  []
      队列 lab.xd.2 最后剩下  []
      队列 lab.xd.3 最后剩下
        [('lab.xd.3', 'A1')]
           # x-death={'queue': 'lab.xd.2', 'reason': 'maxlen', 'count': 1}
           # x-death={'queue': 'lab.xd.1', 'reason': 'rejected', 'count': 1}
    conclusion:
      zh: 每种“队列 + 原因”占一条记录，最近的排在最前。x-dead-letter-routing-key 会换掉消息的 key。
      en: There is one entry for each queue and reason, newest first. x-dead-letter-routing-key replaces the message's key.

  - name: retry
    title: { zh: 延迟重试, en: A retry loop }
    question:
      zh: 失败的消息转到等待队列，过期后再转回来。失败两次之后，消费者怎么知道已经试过几次？
      en: A failed message moves to a waiting queue, and comes back when it expires there. After two failures, how does the consumer know how often it has tried?
    steps:
      - queue:
          name: lab.work
          arguments: { x-dead-letter-exchange: "", x-dead-letter-routing-key: lab.wait }
      - queue:
          name: lab.wait
          arguments: { x-message-ttl: 50, x-dead-letter-exchange: "", x-dead-letter-routing-key: lab.work }
      - publish: { key: lab.work, body: A1 }
      - consume: { consumer: worker, queue: lab.work }
      - nack: { consumer: worker, body: A1, requeue: false }
      - wait: { ms: 250 }
      - nack: { consumer: worker, body: A1, requeue: false }
      - wait: { ms: 250 }
      - ack: { consumer: worker, body: A1 }
    output: |
      消费者 worker 收到
        [('lab.work', 'A1'),
         ('lab.work', 'A1'),
           # x-death={'queue': 'lab.wait', 'reason': 'expired', 'count': 1}
           # x-death={'queue': 'lab.work', 'reason': 'rejected', 'count': 1}
         ('lab.work', 'A1')]
           # x-death={'queue': 'lab.wait', 'reason': 'expired', 'count': 2}
           # x-death={'queue': 'lab.work', 'reason': 'rejected', 'count': 2}
      队列 lab.work 最后剩下  []
      队列 lab.wait 最后剩下  []
    conclusion:
      zh: 看 x-death 里的 count，每绕一圈加一；redelivered 帮不上忙。broker 不限圈数，何时放弃要由消费者决定。
      en: From the count in x-death, which rises with each round; redelivered is no help. The broker sets no limit, so the consumer must decide when to give up.

  - name: head-expiry
    title: { zh: 只有队头会过期, en: Only the head expires }
    question:
      zh: TTL 50 毫秒的消息排在 TTL 十分钟的消息后面。250 毫秒之后，它成为死信了吗？
      en: A message with a TTL of 50 ms stands behind one with ten minutes. After 250 ms, has it been dead-lettered?
    steps:
      - exchange: { name: lab.ex.head.dlx, type: fanout }
      - queue: { name: lab.head, arguments: { x-dead-letter-exchange: lab.ex.head.dlx } }
      - queue: { name: lab.head.dead, bindings: [{ source: lab.ex.head.dlx }] }
      - publish: { key: lab.head, body: long, expiration: 600000 }
      - publish: { key: lab.head, body: short, expiration: 50 }
      - wait: { ms: 250 }
      - inspect: { queue: lab.head }
      - inspect: { queue: lab.head.dead }
      - consume: { consumer: worker, queue: lab.head, auto_ack: true }
    output: |
      第 8 步  队列 lab.head  深度 2，未 ack 0，消费者 0
      第 9 步  队列 lab.head.dead  深度 0，未 ack 0，消费者 0
      消费者 worker 收到  [('lab.head', 'long')]
      队列 lab.head      最后剩下  []
      队列 lab.head.dead 最后剩下
        [('lab.head', 'short')]
           # x-death={'queue': 'lab.head', 'reason': 'expired', 'count': 1}
    conclusion:
      zh: 还没有：它仍占着深度，直到前一条被取走才成为死信。所以不同的延迟要用不同的等待队列。
      en: "Not yet: it still counts towards the depth, and dies only when the message before it is taken. So give each delay its own waiting queue."

  - name: priority
    title: { zh: 优先级, en: Priority }
    question:
      zh: 队列的最高优先级是 10。依次发入无优先级、5、10 和 99 的消息，取出的顺序是什么？
      en: A queue's highest priority is 10. Messages arrive with no priority, then 5, 10 and 99. In what order do they leave?
    steps:
      - queue: { name: lab.prio, arguments: { x-max-priority: 10 } }
      - publish: { key: lab.prio, body: none }
      - publish: { key: lab.prio, body: p5, priority: 5 }
      - publish: { key: lab.prio, body: p10, priority: 10 }
      - publish: { key: lab.prio, body: p99, priority: 99 }
      - consume: { consumer: worker, queue: lab.prio, auto_ack: true }
    output: |
      消费者 worker 收到
        [('lab.prio', 'p10'), ('lab.prio', 'p99'), ('lab.prio', 'p5'),
         ('lab.prio', 'none')]
      队列 lab.prio 最后剩下  []
    conclusion:
      zh: 高的先出，同级先进先出。超过上限的按上限算，没写的按 0 算。
      en: Highest first, and first in, first out among equals. A priority above the maximum counts as the maximum, and a missing one as 0.

  - name: missing-dlx
    title: { zh: 没有声明的 orders.dlx, en: The undeclared orders.dlx }
    question:
      zh: 队列指向一个还不存在的死信交换机。这时拒绝 A1；补上交换机之后再拒绝 A2。会报错吗？能找回几条？
      en: A queue names a dead-letter exchange that does not exist. A1 is rejected, then the exchange is declared, then A2 is rejected. Is there an error? Which can be recovered?
    steps:
      - queue:
          name: orders.create
          arguments: { x-dead-letter-exchange: orders.dlx, x-message-ttl: 600000, x-max-priority: 10 }
      - publish: { key: orders.create, bodies: [A1, A2] }
      - consume: { consumer: worker, queue: orders.create }
      - nack: { consumer: worker, body: A1, requeue: false }
      - exchange: { name: orders.dlx, type: fanout }
      - queue: { name: orders.dead, bindings: [{ source: orders.dlx }] }
      - nack: { consumer: worker, body: A2, requeue: false }
    output: |
      消费者 worker 收到  [('orders.create', 'A1'), ('orders.create', 'A2')]
      队列 orders.create 最后剩下  []
      队列 orders.dead   最后剩下
        [('orders.create', 'A2')]
           # x-death={'queue': 'orders.create', 'reason': 'rejected', 'count': 1}
    conclusion:
      zh: 全程没有报错，A1 却永远丢了。死信交换机和接收它的队列都要先于流量声明好。
      en: There is no error at any point, and A1 is gone for good. Declare the dead-letter exchange, and a queue on it, before any traffic.
    erratum:
      zh: 速查表的示例引用了 orders.dlx，却从未声明它；照抄的话，所有死信都会像 A1 一样消失。
      en: The reliability sheet's sample names orders.dlx and never declares it. Copied as it stands, it loses every dead letter as it lost A1.
