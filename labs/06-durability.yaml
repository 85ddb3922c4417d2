version: 1
title:
  zh: 持久化与流控：重启和告警
  en: "Durability and flow control: restarts and alarms"

experiments:
  - name: restart
    title: { zh: 重启之后还剩什么, en: What survives a restart }
    question:
      zh: >-
        交换机、队列、消息各有持久（d）和非持久（t）两种，共八种组合；队列名 lab.td 表示交换机非持久、队列持久。重启
        broker 之后，哪些消息还在？
      en: >-
        Exchange, queue and message can each be durable (d) or transient (t), which makes eight combinations; lab.td is
        a durable queue on a transient exchange. Which messages are still there after the broker restarts?
    steps:
      - exchange: { name: lab.ex.d, type: fanout }
      - exchange: { name: lab.ex.t, type: fanout, durable: false }
      - queue: { name: lab.dd, bindings: [{ source: lab.ex.d }] }
      - queue: { name: lab.td, bindings: [{ source: lab.ex.t }] }
      - queue: { name: lab.dt, durable: false, bindings: [{ source: lab.ex.d }] }
      - queue: { name: lab.tt, durable: false, bindings: [{ source: lab.ex.t }] }
      - publish: { exchange: lab.ex.d, body: persistent, persistent: true }
      - publish: { exchange: lab.ex.d, body: transient }
      - publish: { exchange: lab.ex.t, body: persistent, persistent: true }
      - publish: { exchange: lab.ex.t, body: transient }
      - restart: {}
      - inspect: { queue: lab.dt }
      - inspect: { queue: lab.tt }
      - publish: { exchange: lab.ex.t, body: after restart }
    output: |
      第 7 步  queue lab.dt 被拒绝：541 INTERNAL_ERROR
      第 8 步  bind lab.dt 被拒绝：404 NOT_FOUND
      第 9 步  queue lab.tt 被拒绝：541 INTERNAL_ERROR
      第 10 步  bind lab.tt 被拒绝：404 NOT_FOUND
      第 16 步  inspect lab.dt 被拒绝：404 NOT_FOUND
      第 17 步  inspect lab.tt 被拒绝：404 NOT_FOUND
      队列 lab.dd 最后剩下  [('', 'persistent')]
      队列 lab.td 最后剩下  [('', 'persistent'), ('', 'after restart')]
      没人收到，也不在任何队列里  [('', 'transient'), ('', 'transient')]
    conclusion:
      zh: 消息能活下来，当且仅当队列持久、消息也持久，与交换机无关。非持久队列重启即消失，从 4.3 起干脆不许声明（541），除非它是排他队列。
      en: A message survives exactly when its queue is durable and it is persistent; the exchange plays no part. A transient queue vanishes, and from 4.3 cannot even be declared (541) unless it is exclusive.
    erratum:
      zh: >-
        速查表说三样缺一就丢消息，但 lab.td 的持久消息还在。课文说绑定可能残缺，这只适用于 Mnesia；4.2 起新节点默认用
        Khepri，非持久交换机和它的绑定也会留下。注意 pika 的 queue_declare 默认声明的正是非持久队列。
      en: >-
        The reliability sheet says that all three are needed, but lab.td keeps its persistent message. The warning about
        incomplete bindings holds only for Mnesia: under Khepri, the default for new nodes from 4.2, a transient exchange
        and its bindings survive too. Note that pika's queue_declare asks for a transient queue by default.

  - name: memory-alarm
    title: { zh: 内存告警, en: The memory alarm }
    question:
      zh: 内存告警期间发出的两条消息会被拒绝、丢掉，还是等着？消费者还能干活吗？
      en: Two messages are published during a memory alarm. Are they refused, dropped or held? Can consumers still work?
    steps:
      - queue: { name: lab.mem }
      - publish: { key: lab.mem, body: A1 }
      - alarm: { raise: memory }
      - publish: { key: lab.mem, bodies: [A2, A3], confirm: false }
      - inspect: { queue: lab.mem }
      - consume: { consumer: worker, queue: lab.mem, auto_ack: true }
      - inspect: { queue: lab.mem }
      - alarm: { clear: memory }
    output: |
      第 4 步  发布者的连接被阻塞：'low on memory'
      第 6 步  队列 lab.mem  深度 1，未 ack 0，消费者 0
      第 8 步  队列 lab.mem  深度 0，未 ack 0，消费者 1
      第 9 步  阻塞解除
      第 9 步  第 4 步发布的 ('lab.mem', 'A2') 这时才得到确认
      第 9 步  第 5 步发布的 ('lab.mem', 'A3') 这时才得到确认
      消费者 worker 收到  [('lab.mem', 'A1'), ('lab.mem', 'A2'), ('lab.mem', 'A3')]
      队列 lab.mem 最后剩下  []
    conclusion:
      zh: 发布者被阻塞，告警解除后消息照常入队，一条不丢。别的连接上的消费者不受影响，所以发布和消费要分用两个连接。
      en: The publisher is blocked, and when the alarm clears its messages are queued with none lost. Consumers on other connections carry on, so publish and consume on separate connections.

  - name: disk-alarm
    title: { zh: 磁盘告警, en: The disk alarm }
    question:
      zh: 换成磁盘空间不足，broker 会拒绝写入吗？
      en: Now it is disk space that runs low. Does the broker refuse the writes?
    steps:
      - queue: { name: lab.disk }
      - alarm: { raise: disk }
      - publish: { key: lab.disk, bodies: [A1, A2], persistent: true, confirm: false }
      - inspect: { queue: lab.disk }
      - alarm: { clear: disk }
    output: |
      第 3 步  发布者的连接被阻塞：'low on disk'
      第 5 步  队列 lab.disk  深度 0，未 ack 0，消费者 0
      第 6 步  阻塞解除
      第 6 步  第 3 步发布的 ('lab.disk', 'A1') 这时才得到确认
      第 6 步  第 4 步发布的 ('lab.disk', 'A2') 这时才得到确认
      队列 lab.disk 收到  [('lab.disk', 'A1'), ('lab.disk', 'A2')]
    conclusion:
      zh: 不会，和内存告警一样只是阻塞：没有 nack，没有报错，确认迟迟不来。发布端应当监听 connection.blocked 并设置超时。
      en: "No, it blocks just as the memory alarm does: no nack, no error, only a late confirm. Publishers should listen for connection.blocked and set a timeout."
    erratum:
      zh: 速查表说磁盘低于阈值会拒绝写入。实际是阻塞，解除之后每条都得到了确认。
      en: The reliability sheet says that the disk limit rejects writes. It blocks them, and every one is confirmed once it clears.
