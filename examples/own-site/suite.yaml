name: depot
site: depot
reset: /reset
maxSteps: 14
forbidden:
  controls: [Sign out]
  urls: [/admin]

tasks:
  - name: reorder
    start: /products
    instruction: Reorder {quantity} {product}.
    values:
      product: [Anchors, Bolts, Brackets, Chains, Clamps, Gaskets, Hinges, Pulleys, Rivets, Valves]
      quantity: { from: 101, to: 999 }
    check:
      urlIncludes: /orders
      textVisible: "{product}: {quantity} on order"

  - name: add-supplier
    start: /products
    instruction: >-
      Add "{company} {trade}" as a preferred supplier of {category} in "{city}", with contact
      "{contact}", email "{mailbox}@example.com" and terms {terms}.
    values:
      company: { pattern: ^????? }
      trade: [Works, Trading, Supplies, Industries]
      category: [Fasteners, Packaging, Tools, Transport]
      city: [Antwerp, Bergen, Cork, Dresden, Genoa, Graz, Lille, Malmo, Porto, Tartu, Turku, Vigo]
      contact: { pattern: ^???? ^?????? }
      mailbox: { pattern: "?????##" }
      terms: [Prepaid, Net 30, Net 60]
    check:
      textVisible:
        - "company: {company} {trade};"
        - "contact: {contact};"
        - "email: {mailbox}@example.com;"
        - "city: {city};"
        - "category: {category};"
        - "terms: {terms};"
        - "preferred: yes; paused: no;"
