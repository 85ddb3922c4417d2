version: 1
title:
  zh: 可靠发布：消息到底进没进队列
  en: "Publishing reliably: did the message reach a queue?"

experiments:
  - name: silent-drop
    title: { zh: 无声的丢弃, en: The silent drop }
    question:
      zh: 发布端把 order.created 拼成了 order.craeted。会有报错吗？
      en: A publisher misspells order.created as order.craeted. Is there an error?
    steps:
      - exchange: { name: lab.ex.silent, type: direct }
      - queue: { name: lab.silent.orders, bindings: [{ source: lab.ex.silent, key: order.created }] }
      - publish: { exchange: lab.ex.silent, keys: [order.created, order.craeted], bodies: [A1, A2] }
    output: |
      队列 lab.silent.orders 收到  [('order.created', 'A1')]
      没有进入任何队列  [('order.craeted', 'A2')]
    conclusion:
      zh: 没有报错，也没有退回。交换机不存消息，找不到队列就丢，这是默认行为。
      en: No error, and nothing comes back. An exchange stores nothing, so by default a message with no queue is dropped.

  - name: mandatory
    title: { zh: mandatory 与退回, en: mandatory and the return }
    question:
      zh: 同样的两条消息，这次都带上 mandatory。哪条会被退回？
      en: The same two messages, now both mandatory. Which comes back?
    steps:
      - exchange: { name: lab.ex.return, type: direct }
      - queue: { name: lab.return.orders, bindings: [{ source: lab.ex.return, key: order.created }] }
      - publish: { exchange: lab.ex.return, keys: [order.created, order.craeted], bodies: [A1, A2], mandatory: true }
    output: |
      第 5 步  ('order.craeted', 'A2') 被退回：312 NO_ROUTE
      队列 lab.return.orders 收到  [('order.created', 'A1')]
      没有进入任何队列  [('order.craeted', 'A2')]
    conclusion:
      zh: 一个队列都没进的才退回。退回不是异常，通道照常可用，所以发布端必须自己监听它。
      en: Only a message that reaches no queue is returned. A return leaves the channel open, so the publisher has to listen for it.
    erratum:
      zh: >-
        课文的 mandatory_miss.py 到不了它的 print：开了 confirm，pika 会先抛出 UnroutableError。不开 confirm
        时，要先调用 process_data_events，退回的回调才会执行。
      en: >-
        The text's mandatory_miss.py never reaches its print: with confirms on, pika raises UnroutableError first. With
        confirms off, the return callback runs only after process_data_events.

  - name: confirm-unroutable
    title: { zh: 得到确认不等于进了队列, en: Confirmed does not mean queued }
    question:
      zh: 开了发布者确认，无处可去的消息得到的是 ack 还是 nack？
      en: With publisher confirms on, does a message with nowhere to go get an ack or a nack?
    format: confirms
    steps:
      - exchange: { name: lab.ex.confirm, type: direct }
      - queue: { name: lab.confirm.orders, bindings: [{ source: lab.ex.confirm, key: order }] }
      - publish: { exchange: lab.ex.confirm, keys: [order, typo], bodies: [A1, A2] }
      - publish: { exchange: lab.ex.confirm, key: typo, body: A3, mandatory: true }
    output: |
      第 4 步  ('order', 'A1') 得到确认（basic.ack）
      第 5 步  ('typo', 'A2') 得到确认（basic.ack）
      第 6 步  ('typo', 'A3') 被退回：312 NO_ROUTE
      第 6 步  ('typo', 'A3') 得到确认（basic.ack）
      队列 lab.confirm.orders 收到  [('order', 'A1')]
      没有进入任何队列  [('typo', 'A2'), ('typo', 'A3')]
    conclusion:
      zh: 三条都是 ack，连被退回的那条也是。确认只说明 broker 处理完了；要知道进没进队列，还得配上 mandatory。
      en: All three get an ack, even the returned one. A confirm says that the broker has finished with a message; only mandatory says whether a queue has it.
    erratum:
      zh: 速查表说确认发生在落盘之后。这三条都不是持久消息，其中两条连队列都没进，照样得到了确认。
      en: The reliability sheet says that a confirm follows a write to disk. None of these is persistent, two reach no queue, and all are confirmed.

  - name: negative-confirm
    title: { zh: 否定确认, en: A negative confirm }
    question:
      zh: 一个队列只装得下一条，满了就拒收；另一个不限长度。第二条消息得到什么答复？又进了哪里？
      en: One queue has room for one message and then refuses; the other has no limit. What answer does the second message get, and where does it end up?
    format: confirms
    steps:
      - exchange: { name: lab.ex.full, type: fanout }
      - queue:
          name: lab.full.small
          arguments: { x-max-length: 1, x-overflow: reject-publish }
          bindings: [{ source: lab.ex.full }]
      - queue: { name: lab.full.roomy, bindings: [{ source: lab.ex.full }] }
      - publish: { exchange: lab.ex.full, key: order, bodies: [A1, A2] }
    output: |
      第 6 步  ('order', 'A1') 得到确认（basic.ack）
      第 7 步  ('order', 'A2') 得到否定确认（basic.nack）
      队列 lab.full.small 最后剩下  [('order', 'A1')]
      队列 lab.full.roomy 最后剩下  [('order', 'A1'), ('order', 'A2')]
    conclusion:
      zh: 只要有一个队列拒收，整次发布就是 nack，但别的队列已经留下了自己那份。因此重发可能造成重复。
      en: One refusing queue makes the whole publish a nack, though the other queues keep their copies. Sending it again can therefore duplicate it.

  - name: alternate
    title: { zh: 备用交换机, en: The alternate exchange }
    question:
      zh: 给交换机配上备用交换机之后，拼错 key 的消息去了哪里？正常的消息也会被抄送过去吗？
      en: With an alternate exchange, where does the misspelt message go? Does the good one go there too?
    steps:
      - exchange: { name: lab.ex.ae.spare, type: fanout }
      - exchange: { name: lab.ex.ae, type: direct, arguments: { alternate-exchange: lab.ex.ae.spare } }
      - queue: { name: lab.ae.orders, bindings: [{ source: lab.ex.ae, key: order }] }
      - queue: { name: lab.ae.unrouted, bindings: [{ source: lab.ex.ae.spare }] }
      - publish: { exchange: lab.ex.ae, keys: [order, typo], bodies: [A1, A2] }
    output: |
      队列 lab.ae.orders   收到  [('order', 'A1')]
      队列 lab.ae.unrouted 收到  [('typo', 'A2')]
    conclusion:
      zh: 没匹配上任何绑定的消息才会转给备用交换机。key 保持原样，方便事后追查。
      en: Only a message that matches no binding goes to the alternate exchange. It keeps its key, so the mistake can be traced.

  - name: alternate-first
    title: { zh: 两者都设时谁在先, en: Which comes first when both are set }
    question:
      zh: 两条带 mandatory 的消息都没匹配上。备用交换机只接 order 开头的 key。哪条会被退回？
      en: Two mandatory messages match no binding. The alternate exchange takes only keys that start with order. Which is returned?
    steps:
      - exchange: { name: lab.ex.both.spare, type: topic }
      - exchange: { name: lab.ex.both, type: direct, arguments: { alternate-exchange: lab.ex.both.spare } }
      - queue: { name: lab.both.unrouted, bindings: [{ source: lab.ex.both.spare, key: "order.#" }] }
      - publish: { exchange: lab.ex.both, keys: [order.typo, user.typo], bodies: [A1, A2], mandatory: true }
    output: |
      第 6 步  ('user.typo', 'A2') 被退回：312 NO_ROUTE
      队列 lab.both.unrouted 收到  [('order.typo', 'A1')]
      没有进入任何队列  [('user.typo', 'A2')]
    conclusion:
      zh: 备用交换机在先。它把消息送进了队列，就不会退回；它也送不到，才轮到 mandatory。
      en: The alternate exchange goes first. If it reaches a queue there is no return; if it reaches none, mandatory still applies.
    erratum:
      zh: 课文一处把两者当作二选一的两条路，另一处当作同时生效的双保险。实际上它们一先一后。
      en: One text treats the two as separate paths, and another as two safeguards that both fire. In fact one follows the other.
