version: 1
title: { zh: 死信, en: Dead letters }

exercises:
  - id: three-deaths
    kind: predict
    points: 3
    title: { zh: 三种死法, en: Three ways to die }
    draw: { app: services, worker: people, a: things, b: things, c: things, d: things, e: things }
    prompt: { zh: 最后两个队列里各有什么？死信的原因是什么？, en: "What do the two queues hold in the end, and why did each dead letter die?" }
    steps:
      - exchange: { name: ex.dead, type: fanout }
      - queue: { name: q.$app, arguments: { x-max-length: 2, x-dead-letter-exchange: ex.dead } }
      - queue: { name: q.$app.dead, bindings: [{ source: ex.dead }] }
      - publish: { key: q.$app, body: $a, expiration: 100 }
      - wait: { ms: 400 }
      - publish: { key: q.$app, bodies: [$b, $c, $d] }
      - consume: { consumer: $worker, queue: q.$app, prefetch: 1 }
      - nack: { consumer: $worker, body: $c, requeue: false }
      - nack: { consumer: $worker, body: $d, requeue: true }
      - crash: { consumer: $worker }
      - publish: { key: q.$app, body: $e }
    ask: [q.$app, q.$app.dead, reasons]
    by: body
    compare: order
    hint: { zh: 每走一步，就把队列的内容写下来。, en: Write down what the queue holds after each step. }
    explanation:
      zh: "$a 在队头过期。$d 到来时队列超长，最旧的 $b 被挤出。$c 被拒且不重新入队。$d 重新入队，不算死信，后面再排上 $e。"
      en: "$a expires at the head. $d makes the queue too long, and pushes out the oldest, $b. $c is rejected without requeue. $d is requeued, which is no death, and $e joins it."

  - id: overflow
    kind: predict
    points: 2
    title: { zh: 满了以后, en: When the queue is full }
    draw: { drop: services, keep: services, a: things, b: things, c: things }
    prompt: { zh: 两个队列的上限相同。最后每个队列里有什么？, en: The two queues have the same limit. What does each queue hold in the end? }
    steps:
      - exchange: { name: ex.in, type: fanout }
      - exchange: { name: ex.dead, type: fanout }
      - queue:
          name: q.$drop
          arguments: { x-max-length: 2, x-dead-letter-exchange: ex.dead }
          bindings: [{ source: ex.in }]
      - queue:
          name: q.$keep
          arguments: { x-max-length: 2, x-overflow: reject-publish, x-dead-letter-exchange: ex.dead }
          bindings: [{ source: ex.in }]
      - queue: { name: q.$drop.dead, bindings: [{ source: ex.dead }] }
      - publish: { exchange: ex.in, bodies: [$a, $b, $c] }
    ask: [q.$drop, q.$keep, q.$drop.dead]
    by: body
    hint: { zh: x-overflow 的默认值是 drop-head。, en: x-overflow defaults to drop-head. }
    explanation:
      zh: "默认的 drop-head 挤掉最旧的 $a，它成为死信。reject-publish 拒收新来的 $c，只给发布端否定确认，不产生死信。"
      en: "The default, drop-head, pushes out the oldest, $a, as a dead letter. reject-publish turns away the new $c with a negative confirm, and makes no dead letter."

  - id: behind-the-head
    kind: predict
    points: 2
    title: { zh: 排在后面的过期消息, en: Expired behind the head }
    draw: { app: services, a: things, b: things, c: things }
    prompt: { zh: inspect 时，两个队列各有几条消息？q.$app.dead 里是什么？, en: "How many messages does each inspection find, and what is in q.$app.dead?" }
    steps:
      - exchange: { name: ex.dead, type: fanout }
      - queue: { name: q.$app.dead, bindings: [{ source: ex.dead }] }
      - queue: { name: q.$app, arguments: { x-dead-letter-exchange: ex.dead } }
      - publish: { key: q.$app, body: $a, expiration: 100 }
      - publish: { key: q.$app, body: $b, expiration: 600000 }
      - publish: { key: q.$app, body: $c, expiration: 100 }
      - wait: { ms: 400 }
      - inspect: { queue: q.$app }
      - inspect: { queue: q.$app.dead }
      - purge: { queue: q.$app }
    ask: [ready, q.$app.dead]
    by: body
    hint: { zh: 经典队列只检查哪个位置的消息是否过期？, en: At which place does a classic queue look for expiry? }
    explanation:
      zh: "$a 在队头，按时过期。$c 也到期了，但被 $b 挡着，仍然算在队列里。purge 直接删除消息，不产生死信。"
      en: "$a is at the head and expires on time. $c is overdue too, but stands behind $b and still counts. A purge deletes messages and makes no dead letters."

  - id: priority
    kind: predict
    points: 2
    title: { zh: 优先级, en: Priority }
    draw: { ranked: services, plain: services, a: things, b: things, c: things, d: things, e: things }
    prompt: { zh: 两个队列各按什么顺序交出消息？, en: In what order does each queue give up its messages? }
    steps:
      - exchange: { name: ex.in, type: fanout }
      - queue: { name: q.$ranked, arguments: { x-max-priority: 5 }, bindings: [{ source: ex.in }] }
      - queue: { name: q.$plain, bindings: [{ source: ex.in }] }
      - publish: { exchange: ex.in, body: $a }
      - publish: { exchange: ex.in, body: $b, priority: 5 }
      - publish: { exchange: ex.in, body: $c, priority: 2 }
      - publish: { exchange: ex.in, body: $d, priority: 9 }
      - publish: { key: q.$ranked, body: $e, priority: 1 }
    ask: [q.$ranked, q.$plain]
    by: body
    compare: order
    hint: { zh: 超过 x-max-priority 的值怎么算？没有这个参数呢？, en: "What becomes of a priority above x-max-priority, and of one without that argument?" }
    explanation:
      zh: "9 按上限 5 算，所以 $d 排在先到的 $b 之后；没写优先级的 $a 算 0。q.$plain 没有声明 x-max-priority，仍是先进先出。$e 经默认交换机直接发给 q.$ranked，只进这一个队列。"
      en: "9 counts as the maximum, 5, so $d follows the earlier $b, and $a without a priority counts as 0. q.$plain has no x-max-priority, and stays first in, first out. $e goes through the default exchange to q.$ranked alone."

  - id: missing-dlx
    kind: repair
    points: 2
    title: { zh: 消失的死信, en: Dead letters that vanish }
    draw: { app: services, event: events, next: events }
    prompt:
      zh: "q.$app 里被拒的消息都应进入 q.$app.dead，现在却无声地消失了。q.$app.dead 只该收死信。"
      en: "Every message rejected from q.$app should go to q.$app.dead, but they vanish without a sound. q.$app.dead is for dead letters only."
    given:
      - exchange: { name: ex.$app, type: direct }
      - queue:
          name: q.$app
          arguments: { x-dead-letter-exchange: $app.dlx }
          bindings: [{ source: ex.$app, key: $app.$event }, { source: ex.$app, key: $app.$next }]
      - queue: { name: q.$app.dead }
    broken:
      - exchange: { name: $app.dead, type: direct }
      - bind: { source: $app.dead, queue: q.$app.dead, key: q.$app }
    changes: 3
    require:
      - { from: ex.$app, queue: q.$app.dead, never: "#" }
    scenarios:
      - title: { zh: 两种 key 的消息都被拒绝, en: messages with both keys are rejected }
        steps:
          - publish: { exchange: ex.$app, keys: [$app.$event, $app.$next] }
          - consume: { consumer: worker, queue: q.$app }
          - nack: { consumer: worker, body: $app.$event, requeue: false }
          - nack: { consumer: worker, body: $app.$next, requeue: false }
        ask: [q.$app.dead, q.$app]
        compare: copies
    solution:
      - exchange: { name: $app.dlx, type: fanout }
      - bind: { source: $app.dlx, queue: q.$app.dead }
    hint: { zh: 死信发往哪个交换机？带的是什么 key？, en: "To which exchange does a dead letter go, and with what key?" }
    explanation:
      zh: "队列指定的 $app.dlx 从未声明，而 broker 对此不会报错。死信还保留着原来的 key，不是队列名，所以用 fanout 最省事。"
      en: "The queue names $app.dlx, which was never declared, and the broker does not complain. A dead letter also keeps its own key, not the queue's name, so a fanout is the simplest way."

  - id: retry-loop
    kind: design
    points: 4
    title: { zh: 延迟重试, en: A retry loop }
    draw: { app: services, key: events, a: things, b: things, c: things }
    prompt:
      zh: "声明 q.$app 及所需的其他部分。它恰好接收发到 ex.$app、key 为 $key 的消息。被 nack（requeue=false）的消息要等 1 到 2 秒再回到 q.$app，每次被拒都如此，其间不挡住别的消息。没有消费者时，消息一直留在 q.$app 里。"
      en: "Declare q.$app and whatever else is needed. It gets exactly the messages to ex.$app with the key $key. A message nacked with requeue=false must come back to q.$app after 1 to 2 seconds, every time, and hold up no other message meanwhile. While nobody consumes, messages stay in q.$app."
    given:
      - exchange: { name: ex.$app, type: direct }
    require:
      - { from: ex.$app, queue: q.$app, exactly: { key: $key } }
    scenarios:
      - title: { zh: 被拒后不到 1 秒, en: under a second after the nack }
        steps:
          - consume: { consumer: worker, queue: q.$app, prefetch: 1 }
          - publish: { exchange: ex.$app, key: $key, bodies: [$a, $b, $c] }
          - nack: { consumer: worker, body: $a, requeue: false }
          - nack: { consumer: worker, body: $b, requeue: false }
          - ack: { consumer: worker, body: $c }
          - wait: { ms: 999 }
        ask: [worker]
        by: body
        compare: order
      - title: { zh: 被拒两次，每次等 2 秒, en: "two nacks, with two seconds after each" }
        steps:
          - publish: { exchange: ex.$app, key: $key, bodies: [$a, $b] }
          - consume: { consumer: worker, queue: q.$app }
          - nack: { consumer: worker, body: $a, requeue: false }
          - nack: { consumer: worker, body: $b, requeue: false }
          - wait: { ms: 2000 }
          - ack: { consumer: worker, body: $b }
          - nack: { consumer: worker, body: $a, requeue: false }
          - wait: { ms: 2000 }
          - ack: { consumer: worker, body: $a }
        ask: [worker, q.$app]
        by: body
        compare: order
      - title: { zh: 一小时没有消费者, en: an hour with no consumer }
        steps:
          - publish: { exchange: ex.$app, key: $key, body: $a }
          - wait: { ms: 3600000 }
          - consume: { consumer: worker, queue: q.$app }
        ask: [worker]
        by: body
        compare: order
    solution:
      - exchange: { name: ex.$app.retry, type: fanout }
      - queue:
          name: q.$app
          arguments: { x-dead-letter-exchange: ex.$app.retry }
          bindings: [{ source: ex.$app, key: $key }]
      - queue:
          name: q.$app.wait
          arguments: { x-message-ttl: 1500, x-dead-letter-exchange: ex.$app }
          bindings: [{ source: ex.$app.retry }]
    hint:
      zh: "再建一个没有消费者的队列，用上 x-message-ttl（毫秒）和 x-dead-letter-exchange。"
      en: "Add a queue that nobody consumes, and use x-message-ttl (in ms) and x-dead-letter-exchange."
    explanation:
      zh: "被拒的消息成为死信，进入等待队列；在那里过期后再次成为死信，带着原来的 key 回到 ex.$app。环路里有一次拒绝，所以 broker 不会把它当成死循环丢掉。"
      en: "A rejected message is dead-lettered into a waiting queue. It expires there and is dead-lettered again, back to ex.$app with its own key. The loop holds a rejection, so the broker does not drop it as a cycle."

  - id: what-dies
    kind: choice
    points: 1
    title: { zh: 什么会成为死信, en: What makes a dead letter }
    draw: { app: services }
    prompt: { zh: 在这些步骤之后，哪些事单独发生就会让 q.dead 收到消息？, en: "After these steps, which of the following, each by itself, puts a message in q.dead?" }
    steps:
      - exchange: { name: ex.dead, type: fanout }
      - queue: { name: q.$app, arguments: { x-dead-letter-exchange: ex.dead, x-max-length: 1 } }
      - queue: { name: q.dead, bindings: [{ source: ex.dead }] }
      - publish: { key: q.$app, body: m }
    options:
      - text: { zh: 消费者取到 m 后 nack，requeue=false。, en: A consumer nacks m with requeue=false. }
        when:
          steps: [consume: { consumer: c, queue: q.$app }, nack: { consumer: c, body: m, requeue: false }]
          ask: q.dead
          is: [q.$app]
      - text: { zh: 消费者取到 m 后 nack，requeue=true。, en: A consumer nacks m with requeue=true. }
        when: { steps: [consume: { consumer: c, queue: q.$app }, nack: { consumer: c, body: m }], ask: q.dead, is: [q.$app] }
      - text: { zh: 消费者取到 m，还没 ack 就崩溃了。, en: A consumer crashes while holding m. }
        when: { steps: [consume: { consumer: c, queue: q.$app }, crash: { consumer: c }], ask: q.dead, is: [q.$app] }
      - text: { zh: 又有一条消息进入 q.$app。, en: Another message comes to q.$app. }
        when: { steps: [publish: { key: q.$app, body: n }], ask: q.dead, is: [q.$app] }
      - text: { zh: q.$app 被清空（purge）。, en: q.$app is purged. }
        when: { steps: [purge: { queue: q.$app }], ask: q.dead, is: [q.$app] }
    hint: { zh: x-death 里可能出现哪几种原因？, en: Which reasons can x-death give? }
    explanation:
      zh: "经典队列只有三种死因：被拒且不重新入队、过期、超出长度。重新入队和崩溃都让消息回到原队列，purge 则直接删除。"
      en: "A classic queue has three reasons: rejection without requeue, expiry and length. A requeue or a crash puts the message back, and a purge just deletes it."

  - id: stop-retrying
    kind: explain
    points: 2
    title: { zh: 重试到何时为止, en: When to stop retrying }
    prompt:
      zh: "在上面的重试环路里，一条永远处理不了的消息会怎样？如何让它在三次之后停下？"
      en: "What happens in the retry loop above to a message that can never be processed? How would you stop it after three tries?"
    hint: { zh: 看看消息的 x-death 头。, en: Look at the message's x-death header. }
    explanation:
      zh: "它会一直循环。消费者应读取 x-death 中本队列、原因为 rejected 的 count；到了上限，就把消息发到搁置队列，得到确认后再 ack 原消息。"
      en: "It goes round for ever. The consumer should read the count in x-death for its queue and the reason rejected. At the limit it publishes the message to a parking queue and, once that is confirmed, acknowledges the original."
