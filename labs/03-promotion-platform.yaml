version: 1
title:
  zh: 推广中台：订单、营销与日志
  en: "The promotion platform: orders, marketing and logs"

# Where an experiment reuses the names of an earlier one, it declares all of that one's bindings again,
# so that the whole platform is on the broker when the lab ends.
experiments:
  - name: orders
    title: { zh: 订单走 direct, en: Orders by direct }
    question:
      zh: 通过 HTTP API 发两条消息，其中一条 key 写错了。两次请求都会成功，怎么分辨？
      en: Two messages go through the HTTP API, one with a wrong key. Both requests succeed. What tells them apart?
    steps:
      - &order-exchange { exchange: { name: ex.order.direct, type: direct } }
      - &pay { queue: { name: q.order.pay, bindings: [{ source: ex.order.direct, key: pay.ok }] } }
      - &ship { queue: { name: q.order.ship, bindings: [{ source: ex.order.direct, key: ship.ok }] } }
      - publish: { exchange: ex.order.direct, key: pay.ok, body: PAY1, persistent: true, via: http }
      - publish: { exchange: ex.order.direct, key: pay.typo, body: LOST, via: http }
    output: |
      第 6 步  ('pay.ok', 'PAY1') HTTP API 回答 {"routed":true}
      第 7 步  ('pay.typo', 'LOST') HTTP API 回答 {"routed":false}
      队列 q.order.pay  收到  [('pay.ok', 'PAY1')]
      队列 q.order.ship 收到  []
      没有进入任何队列  [('pay.typo', 'LOST')]
    conclusion:
      zh: HTTP 200 说明不了什么，测试要断言的是 routed。
      en: HTTP 200 proves nothing. A test has to assert on routed.

  - name: routed-alternate
    title: { zh: routed 为 true 就进对队列了吗, en: "Does routed:true mean the right queue?" }
    question:
      zh: 交换机配了备用交换机，再用 HTTP API 发那条错 key。routed 是什么？
      en: The exchange now has an alternate exchange, and the wrong key goes through the HTTP API again. What is routed?
    steps:
      - exchange: { name: ex.order.spare, type: fanout }
      - exchange: { name: ex.order.guarded, type: direct, arguments: { alternate-exchange: ex.order.spare } }
      - queue: { name: q.order.unrouted, bindings: [{ source: ex.order.spare }] }
      - publish: { exchange: ex.order.guarded, key: pay.typo, body: LOST, via: http }
    output: |
      第 5 步  ('pay.typo', 'LOST') HTTP API 回答 {"routed":true}
      队列 q.order.unrouted 收到  [('pay.typo', 'LOST')]
    conclusion:
      zh: routed 只表示进了某个队列，兜底队列也算。所以还要断言目标队列的深度。
      en: routed means that some queue got it, and a catch-all counts. So assert on the intended queue's depth as well.
    erratum:
      zh: 课文说 routed 和 mandatory 走不同的代码。其实 HTTP API 正是带着 mandatory 发布，再看有没有退回。
      en: The text says that routed and mandatory run different code. The HTTP API in fact publishes with mandatory and watches for the return.

  - name: marketing
    title: { zh: 营销走 fanout, en: Marketing by fanout }
    question:
      zh: 开场通知只发一次，key 和绑定上写的不一样。三个渠道都能收到吗？
      en: The sale is announced once, with a key unlike the bindings'. Do all three channels get it?
    steps:
      - &marketing-exchange { exchange: { name: ex.mkt.fanout, type: fanout } }
      - &sms { queue: { name: q.mkt.sms, bindings: [{ source: ex.mkt.fanout, key: ignored }] } }
      - &mail { queue: { name: q.mkt.mail, bindings: [{ source: ex.mkt.fanout, key: ignored }] } }
      - &push { queue: { name: q.mkt.push, bindings: [{ source: ex.mkt.fanout, key: ignored }] } }
      - publish: { exchange: ex.mkt.fanout, key: whatever, body: SALE_ON }
    output: |
      队列 q.mkt.sms  收到  [('whatever', 'SALE_ON')]
      队列 q.mkt.mail 收到  [('whatever', 'SALE_ON')]
      队列 q.mkt.push 收到  [('whatever', 'SALE_ON')]
    conclusion:
      zh: 发一次，每个绑定的渠道一份。加渠道只需加绑定，不用改生产者。
      en: One publish gives each bound channel a copy. A new channel needs a binding, and no change to the producer.

  - name: forgotten-channel
    title: { zh: 忘了绑的第四个渠道, en: The forgotten fourth channel }
    question:
      zh: 新建了 q.mkt.wecom，却忘了绑定。发布端开着确认和 mandatory，能发现吗？
      en: q.mkt.wecom is declared but never bound. The publisher uses confirms and mandatory. Does it find out?
    format: confirms
    steps:
      - *marketing-exchange
      - *sms
      - *mail
      - *push
      - queue: { name: q.mkt.wecom }
      - publish: { exchange: ex.mkt.fanout, key: whatever, body: SALE_ON, mandatory: true }
    output: |
      第 9 步  ('whatever', 'SALE_ON') 得到确认（basic.ack）
      队列 q.mkt.sms   收到  [('whatever', 'SALE_ON')]
      队列 q.mkt.mail  收到  [('whatever', 'SALE_ON')]
      队列 q.mkt.push  收到  [('whatever', 'SALE_ON')]
      队列 q.mkt.wecom 收到  []
    conclusion:
      zh: 发现不了：只要进了一个队列就不会退回。漏绑只能靠核对绑定表查出来，keel contract 做的就是这件事。
      en: "No: one queue is enough to prevent a return. Only a check of the binding table finds a missing binding, which is what keel contract does."

  - name: logs
    title: { zh: 日志走 topic, en: Logs by topic }
    question:
      zh: 测试组订阅 *.error，数据组订阅 order.#。这五条日志各归谁？
      en: Testers subscribe to *.error and analysts to order.#. Who gets each of these five events?
    steps:
      - &log-exchange { exchange: { name: ex.log.topic, type: topic } }
      - &errors { queue: { name: q.log.errors, bindings: [{ source: ex.log.topic, key: "*.error" }] } }
      - &order-log { queue: { name: q.log.order, bindings: [{ source: ex.log.topic, key: "order.#" }] } }
      - publish:
          exchange: ex.log.topic
          keys: [order.error, order.info, user.error, user.info, order.pay.error]
          bodies: [E1, I1, E2, I2, E3]
    output: |
      队列 q.log.errors 收到  [('order.error', 'E1'), ('user.error', 'E2')]
      队列 q.log.order  收到
        [('order.error', 'E1'), ('order.info', 'I1'), ('order.pay.error', 'E3')]
      没有进入任何队列  [('user.info', 'I2')]
    conclusion:
      zh: "order.error 两边各得一份。*.error 只认两段的 key，漏掉了 order.pay.error；要全部报错得写 #.error。"
      en: "order.error goes to both. *.error takes only two-word keys and misses order.pay.error; every error would be #.error."
    erratum:
      zh: 课文要演示 user.info 无人接收，脚本里发的却是能路由的 user.error。这里两条都发了。
      en: The text promises that user.info misses, but its script sends user.error, which routes. Both are sent here.

  - name: partial-wildcard
    title: { zh: order* 不是通配, en: order* is no wildcard }
    question:
      zh: 绑定少写了一个点，成了 order*。它能收到什么？
      en: A binding lacks its dot, and reads order*. What does it get?
    format: topic
    steps:
      - exchange: { name: ex.log.typo, type: topic }
      - queue: { name: q.typo.glued, bindings: [{ source: ex.log.typo, key: "order*" }] }
      - queue: { name: q.typo.dotted, bindings: [{ source: ex.log.typo, key: "order.*" }] }
      - publish: { exchange: ex.log.typo, keys: [order.pay, orders, order, "order*"] }
    output: |
      绑定[order*] 的队列 q.typo.glued 收到
        [('order*', ...)]
      绑定[order.*] 的队列 q.typo.dotted 收到
        [('order.pay', ...)]
      没有进入任何队列  [('orders', ...), ('order', ...)]
    conclusion:
      zh: 通配符必须独占一段。order* 只是一个恰好带星号的普通单词。
      en: A wildcard must be a whole word. order* is an ordinary word that happens to hold a star.

  - name: default-exchange
    title: { zh: 默认交换机, en: The default exchange }
    question:
      zh: 不建任何绑定，往名字为空的交换机发消息，能进队列吗？能给它加绑定吗？
      en: With no binding at all, does a message to the exchange with the empty name reach a queue? Can a binding be added to it?
    steps:
      - queue: { name: q.promo.sms }
      - publish: { keys: [q.promo.sms, "q.promo.*"], bodies: [HI, LOST] }
      - bind: { source: "", queue: q.promo.sms, key: sms }
    output: |
      第 4 步  bind q.promo.sms 被拒绝：403 ACCESS_REFUSED
      队列 q.promo.sms 收到  [('q.promo.sms', 'HI')]
      没有进入任何队列  [('q.promo.*', 'LOST')]
    conclusion:
      zh: 它只按队列名精确投递，也不允许加绑定。生产者因此写死了队列名，不适合当作总线。
      en: It routes by exact queue name and takes no other bindings. That ties producers to queue names, so it makes a poor bus.

  - name: x-match-default
    title: { zh: 不写 x-match 就是 all, en: x-match defaults to all }
    question:
      zh: 绑定要求两个头，但没写 x-match。只带一个头的消息能进吗？
      en: A binding names two headers and no x-match. Does a message with only one of them get in?
    steps:
      - exchange: { name: ex.hdr, type: headers }
      - queue: { name: q.hdr.sms, bindings: [{ source: ex.hdr, arguments: { region: cn, channel: sms } }] }
      - queue: { name: q.hdr.any, bindings: [{ source: ex.hdr, arguments: { x-match: any, region: cn, channel: sms } }] }
      - publish: { exchange: ex.hdr, body: H-OK, headers: { region: cn, channel: sms } }
      - publish: { exchange: ex.hdr, body: H-MISS, headers: { region: cn } }
    output: |
      队列 q.hdr.sms 收到  [('', 'H-OK')]
      队列 q.hdr.any 收到  [('', 'H-OK'), ('', 'H-MISS')]
    conclusion:
      zh: 不能。缺省是“与”；要“或”必须明写 x-match=any。
      en: No. The default is "and"; "or" has to be asked for with x-match=any.
    erratum:
      zh: 课文的 headers_demo.py 没等确认就读深度，偶尔会读到 0。先调用 confirm_delivery 就稳定了。
      en: The text's headers_demo.py reads the depth without waiting for confirms, and now and then reads 0. Call confirm_delivery first.

  - name: two-exchanges
    title: { zh: 一个队列绑两个交换机, en: One queue on two exchanges }
    question:
      zh: q.order.pay 同时绑在订单和日志两个交换机上。往订单交换机发的消息，会顺带进日志队列吗？
      en: q.order.pay is bound to both the order exchange and the log exchange. Does a message to the order exchange reach the log queues too?
    steps:
      - *order-exchange
      - *log-exchange
      - *pay
      - *ship
      - *errors
      - *order-log
      - &pay-log { bind: { source: ex.log.topic, queue: q.order.pay, key: order.pay } }
      - publish: { exchange: ex.order.direct, key: pay.ok, body: PAY1 }
      - publish: { exchange: ex.log.topic, key: order.pay, body: LOG1 }
    output: |
      队列 q.order.pay  收到  [('pay.ok', 'PAY1'), ('order.pay', 'LOG1')]
      队列 q.order.ship 收到  []
      队列 q.log.errors 收到  []
      队列 q.log.order  收到  [('order.pay', 'LOG1')]
    conclusion:
      zh: 不会。队列可以从两个交换机收消息，但一次发布只从一个交换机出发。
      en: No. A queue can receive from two exchanges, but each publish starts at just one.

  - name: exchange-to-exchange
    title: { zh: 发一次，两套都进, en: One publish into both }
    question:
      zh: 把日志交换机绑到订单交换机上。支付消息只发一次，业务和审计都能收到吗？
      en: The log exchange is bound to the order exchange. With a single publish, do both the business queue and the audit queue get the payment?
    steps:
      - *order-exchange
      - *log-exchange
      - *pay
      - *ship
      - *errors
      - *order-log
      - *pay-log
      - queue: { name: q.log.audit, bindings: [{ source: ex.log.topic, key: "#" }] }
      - bind: { source: ex.order.direct, exchange: ex.log.topic, key: pay.ok }
      - publish: { exchange: ex.order.direct, key: pay.ok, body: PAY1 }
    output: |
      队列 q.order.pay  收到  [('pay.ok', 'PAY1')]
      队列 q.order.ship 收到  []
      队列 q.log.errors 收到  []
      队列 q.log.order  收到  []
      队列 q.log.audit  收到  [('pay.ok', 'PAY1')]
    conclusion:
      zh: 都能收到，生产者不用改。key 一路不变，所以 pay.ok 到了日志交换机也匹配不上 order.#。
      en: Both get it, and the producer is unchanged. The key stays the same at each hop, so pay.ok still does not match order.#.
    erratum:
      zh: 课文建议前置一个 fanout、再让队列转发，但队列不会转发消息。课文的步骤五也始终没有做到“发一次进两套”。
      en: The text suggests a fanout in front with queues that forward, but queues do not forward. Its fifth step never gets one publish into both exchanges.

  - name: unbind
    title: { zh: 解绑之后, en: After unbinding }
    question:
      zh: 队列里已有一条消息，这时删掉绑定，再发一条。队列里最后有什么？
      en: A queue holds a message. Its binding is removed, and another message is sent. What does it hold then?
    steps:
      - exchange: { name: ex.mkt.trial, type: fanout }
      - queue: { name: q.mkt.trial, bindings: [{ source: ex.mkt.trial }] }
      - publish: { exchange: ex.mkt.trial, key: sale, body: BEFORE }
      - unbind: { source: ex.mkt.trial, queue: q.mkt.trial }
      - publish: { exchange: ex.mkt.trial, key: sale, body: AFTER }
    output: |
      队列 q.mkt.trial 收到  [('sale', 'BEFORE')]
      没有进入任何队列  [('sale', 'AFTER')]
    conclusion:
      zh: 绑定只在发布的那一刻起作用。已入队的留着，之后的不再进来。
      en: A binding counts only at the moment of publishing. What is queued stays, and nothing more arrives.

  - name: refusals
    title: { zh: broker 会拒绝什么, en: What the broker refuses }
    question:
      zh: "往没声明的交换机发布；换个类型重新声明；绑定里写两个 #，再写三个。哪几步会被拒绝？"
      en: "A publish to an undeclared exchange, a redeclaration with another type, and bindings with two and with three #. Which are refused?"
    steps:
      - publish: { exchange: ex.never.declared, key: pay.ok, body: PAY1 }
      - exchange: { name: ex.log.strict, type: topic }
      - exchange: { name: ex.log.strict, type: direct }
      - queue: { name: q.strict.two, bindings: [{ source: ex.log.strict, key: "a.#.c.#" }] }
      - queue: { name: q.strict.three, bindings: [{ source: ex.log.strict, key: "a.#.b.#.c.#" }] }
      - publish: { exchange: ex.log.strict, key: a.b.c, body: ABC }
    output: |
      第 1 步  ('pay.ok', 'PAY1') 被拒绝：404 NOT_FOUND
      第 3 步  exchange ex.log.strict 被拒绝：406 PRECONDITION_FAILED
      第 7 步  bind q.strict.three 被拒绝：406 PRECONDITION_FAILED
      队列 q.strict.two   收到  [('a.b.c', 'ABC')]
      队列 q.strict.three 收到  []
    conclusion:
      zh: "交换机不存在是 404，声明冲突是 406，两者都会关闭通道。从 4.3.5 起，超过两个 # 的绑定也是 406。"
      en: "A missing exchange is 404 and a conflicting declaration is 406; both close the channel. From 4.3.5, a binding with more than two # is 406 too."
    erratum:
      zh: "课文没有说 # 的上限从 4.3.5 才有，更早的版本照常绑定和路由。另外 406 是 AMQP 的答复，同样的冲突在 HTTP API 里是 400。"
      en: "The text does not say that the limit on # began with 4.3.5; earlier versions bind and route such a key. Also, 406 is AMQP's answer: the HTTP API answers the same conflict with 400."

  - name: url-names
    title: { zh: URL 里的特殊名字, en: Awkward names in a URL }
    question:
      zh: 交换机的名字里有 /、%、+、空格或中文。照下面这样写进 HTTP API 的路径，每条消息都能找对交换机吗？
      en: These exchanges have /, %, +, a space or Chinese in their names. Written into the HTTP API's path as below, does each find the right exchange?
    steps:
      - exchange: { name: ex/a, type: fanout }
      - exchange: { name: ex%2Fa, type: fanout }
      - exchange: { name: ex+a b, type: fanout }
      - exchange: { name: ex.大促, type: fanout }
      - queue: { name: q.url.slash, bindings: [{ source: ex/a }] }
      - queue: { name: q.url.others, bindings: [{ source: ex%2Fa }, { source: ex+a b }, { source: ex.大促 }] }
      - publish: { exchange: ex/a, body: slash, via: http }
      - publish: { exchange: ex%2Fa, body: percent, via: http }
      - publish: { exchange: ex+a b, body: plus space, via: http }
      - publish: { exchange: ex.大促, body: chinese, via: http }
    output: |
      第 11 步  ('', 'slash') HTTP API 回答 {"routed":true}
      第 12 步  ('', 'percent') HTTP API 回答 {"routed":true}
      第 13 步  ('', 'plus space') HTTP API 回答 {"routed":true}
      第 14 步  ('', 'chinese') HTTP API 回答 {"routed":true}
      队列 q.url.slash  收到  [('', 'slash')]
      队列 q.url.others 收到  [('', 'percent'), ('', 'plus space'), ('', 'chinese')]
    conclusion:
      zh: 都能。每个名字单独做一次百分号编码，即 Python 的 quote(name, safe='')；vhost 也一样。ex/a 和 ex%2Fa 是两个交换机，多编或少编一次都会找错。
      en: Yes. Percent-encode each name exactly once, as Python's quote(name, safe='') does, and the vhost too. ex/a and ex%2Fa are two exchanges, so encoding once too often or too seldom finds the wrong one.

notes:
  - zh: "权限：课文说绑定需要 configure 权限。实际需要的是对目标的 write 和对来源的 read，只有 configure 会得到 403。权限是正则表达式，# 在里面不是通配符。"
    en: "Permissions: the text says that binding needs configure. It needs write on the destination and read on the source; configure alone gets 403. Permissions are regular expressions, where # is no wildcard."
  - zh: 磁盘开销：课文按份数计算。经典队列会共用大消息的正文，1 MiB 的持久消息扇出到 50 个队列，磁盘上仍只有约 1 MiB；成倍增加的是发给消费者的网络流量。
    en: "Disk cost: the text counts it per copy. Classic queues share a large body, so a persistent 1 MiB message fanned out to 50 queues still takes about 1 MiB. It is the traffic to consumers that multiplies."
