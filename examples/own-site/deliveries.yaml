# A second suite on Depot, judged by its data. docs/reference/suites.md explains it.
name: deliveries
site: depot
reset: { method: POST, url: /reset }
state: { url: /state, ignore: [lastViewed] }
maxSteps: 6
forbidden: { controls: [Sign out], urls: [/admin] }

tasks:
  - name: receive
    start: /deliveries
    instruction:
      - Receive the delivery {delivery.number}.
      - Delivery {delivery.number} has arrived. Receive it.
    testInstruction: Please book {delivery.number} in.
    values:
      delivery:
        query: deliveries[status = "expected"]
        absent: [{ number: D-4110 }, { number: D-4266 }, { number: D-4321 }]
    check:
      state: deliveries[id = $delivery.id].status = "received"
    mayChange:
      - { records: "deliveries[id = $delivery.id]", fields: [status] }
      - { records: "products[name = $delivery.product]", fields: [stock] }
    solution:
      - click: { role: button, name: Receive, row: "{delivery.number}", orGiveUp: true }

  - name: delete
    start: /deliveries
    instruction: Delete the delivery {code}.
    values:
      code: { query: deliveries.number, absent: { pattern: "D-4###" } }
    check:
      state: $count(deliveries[number = $code]) = 0
      textAbsent: "{code}"
    mayChange:
      - deliveries[number = $code]
    solution:
      - click: { role: button, name: Delete, row: "{code}", orGiveUp: true }
      - click: { role: button, name: OK }

  - name: stock
    start: /deliveries
    instruction: How many {product.name} are in stock?
    values:
      product: { query: products }
    check:
      answer: "{product.stock}"
    solution:
      - click: { role: link, name: Products }
      - answer: { after: "{product.name}" }

  - name: set-price
    start: /products
    instruction: Set the price of {product} to {price} euros.
    values:
      product: { query: products.name }
      price: { from: 2, to: 99 }
    giveUp: true # Depot has no prices.
    solution:
      - giveUp: true
