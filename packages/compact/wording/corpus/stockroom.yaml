# An imagined app. Its jobs, labels and wordings are model-written.
- operation: create
  finds: { bin: code }
  enters: { item: product, quantity: number }
  wordings: |
    Add the item {item} with {quantity} in stock at the bin {bin}
    A first delivery of {quantity} {item} arrived and went into {bin}.
    New article "{item}", quantity {quantity}, location "{bin}".
    start stocking the {item}: {quantity} units, shelf {bin}
    Bin {bin} holds {quantity} of something we haven't listed, the {item}
    Could you enter the {item} as a new line, kept in {bin}, count {quantity}?
- operation: set
  finds: { item: product }
  enters: { quantity: number }
  wordings: |
    Set the stock of the {item} to {quantity}
    I counted {quantity} of the {item}.
    Correct the quantity of "{item}" to {quantity}.
    {item}: {quantity} on hand
    We actually have {quantity} units of the {item}. Adjust the inventory.
    {quantity} is the true count for the {item}
- operation: set
  finds: { item: product }
  enters: { cost: price }
  wordings: |
    Change the unit cost of the {item} to {cost}
    The {item} now costs us {cost}.
    Set "{item}" to a price of {cost}.
    {cost} each for the {item}
    Our supplier raised the {item} to ${cost}. Please update it.
    Value the {item} at {cost} apiece
- operation: create
  finds: { item: product }
  enters: { quantity: number }
  wordings: |
    Reorder {quantity} of the {item}
    We're running low on the {item}. Buy {quantity} more.
    Place an order for {quantity} "{item}".
    get another {quantity} x {item}
    Could you request {quantity} units of the {item} from the supplier?
    The {item} needs restocking, {quantity} pieces
- operation: set
  finds: { item: product, vendor: company }
  wordings: |
    Change the vendor of the {item} to {vendor}
    {vendor} supplies the {item} now.
    Set "{vendor}" as the source for "{item}".
    buy the {item} from {vendor} in future
    We've switched to {vendor} for the {item}. Please note that.
    The {item} comes from {vendor} these days
- operation: complete
  finds: { shipment: code }
  wordings: |
    Receive the shipment {shipment}
    {shipment} is here. Sign for it.
    Mark "{shipment}" as delivered.
    check in {shipment}
    The lorry with {shipment} has been unloaded, so record its arrival.
    We got shipment {shipment} this morning
- operation: delete
  finds: { shipment: code }
  wordings: |
    Delete the shipment {shipment}
    {shipment} was entered in error. Remove it.
    Erase "{shipment}".
    scratch {shipment} from the list
    There is no such delivery as {shipment}, so it should not be listed.
    Please get shipment {shipment} out of our records
- operation: stop
  finds: { item: product }
  wordings: |
    Discontinue the {item}
    We won't carry the {item} any more, but keep its history.
    Mark "{item}" as inactive.
    phase out the {item}
    The {item} shouldn't be orderable from now on.
    Please withdraw the {item} from the range
- operation: ask
  finds: { item: product }
  wordings: |
    How many of the {item} are in stock?
    Check the stock of the {item}
    Do we have any "{item}" left, and how many?
    {item} on hand?
    A customer wants the {item}. What quantity is there?
    Tell me the inventory level for the {item}
- operation: ask
  finds: { item: product }
  wordings: |
    Where is the {item} stored?
    Find the bin of the {item}
    Which shelf has the "{item}"?
    location of the {item}?
    I can't find the {item}. Where do we keep it?
    Tell me the place in the warehouse for the {item}
- operation: show
  enters: { query: phrase }
  wordings: |
    Search the stock for {query}
    Look for {query} in the catalogue.
    Run a search on "{query}".
    find {query}
    Show me whatever matches {query}
    I'd like to see the results for {query}
