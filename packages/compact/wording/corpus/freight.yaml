# An imagined app. Its jobs, labels and wordings are model-written.
- operation: create
  finds: { sender: company, service: [Economy, Express, Overnight, Pallet] }
  enters: { reference: code, weight: small }
  wordings: |
    Enter shipment {reference} for our existing sender {sender}, weighing {weight} kg, by {service}
    {sender} has a parcel of {weight} kg to go {service}. Book it as {reference}.
    Create the shipment "{reference}": sender "{sender}", service "{service}", weight {weight}.
    new {service} consignment {reference} from {sender}, {weight} kilos
    Could you register {reference} for {sender}? It weighs {weight} and travels {service}.
    We need a {service} shipment with the reference {reference} and the weight {weight}, on the account of {sender}.
- operation: set
  finds: { shipment: code, service: [Economy, Express, Overnight, Pallet] }
  wordings: |
    Change the service of shipment {shipment} to {service}
    The sender would like {shipment} to go {service} rather than as booked.
    Select "{service}" as the service on "{shipment}".
    upgrade {shipment} to {service} please
    Can {shipment} travel by {service} instead?
    {shipment} was booked with the wrong service. It has to be {service}.
- operation: set
  finds: { shipment: code }
  enters: { address: street }
  wordings: |
    Change the delivery address of {shipment} to {address}
    The recipient of {shipment} has moved to {address}. Please redirect it.
    Set the address on "{shipment}" to "{address}".
    {shipment} goes to {address} now
    Could you have shipment {shipment} delivered to {address}?
    {address} is the correct destination for {shipment}.
- operation: set
  finds: { shipment: code, item: product }
  enters: { quantity: small }
  wordings: |
    Correct the number of {item} in shipment {shipment} to {quantity}
    There are {quantity} of the {item} in {shipment}, not what it says. Fix that row.
    Set "{item}" to {quantity} pieces on "{shipment}".
    {shipment} should have {quantity} x {item}
    The sender of {shipment} packed {quantity} of the {item} in all. Please adjust the count.
    Could you make the {item} line of {shipment} read {quantity}?
- operation: unlink
  finds: { shipment: code, item: product }
  wordings: |
    Remove the {item} from shipment {shipment}
    The {item} didn't fit into {shipment}. Drop that row, but leave the shipment.
    Delete the item "{item}" in "{shipment}".
    {shipment} goes without the {item}
    Could you take the {item} out of consignment {shipment}?
    The sender cancelled the {item} on {shipment}. The other items stay.
- operation: complete
  finds: { shipment: code }
  wordings: |
    Mark shipment {shipment} as [Delivered]
    {shipment} was [delivered] this morning. Please update it.
    Set the status of "{shipment}" to "[Delivered]".
    {shipment} got there, put it to [delivered]
    Could you record {shipment} as [delivered]?
    The driver confirms that consignment {shipment} is [delivered].
- operation: stop
  finds: { voucher: code }
  wordings: |
    Deactivate the voucher {voucher}
    People are abusing {voucher}. Turn it off, without removing it.
    Make the voucher "{voucher}" inactive.
    stop promo code {voucher} from working
    Could you disable {voucher}? We may want it again later.
    The voucher {voucher} shouldn't be accepted any longer.
- operation: set/schedule
  finds: { voucher: code }
  enters: { expiry: date }
  wordings: |
    Make the voucher {voucher} valid until {expiry}
    {voucher} is meant to run out on {expiry}. Please change that.
    Change the expiry of "{voucher}" to {expiry}.
    prolong promo code {voucher} to {expiry}
    Could you postpone the last day of {voucher} to {expiry}?
    Customers may use the voucher {voucher} up to {expiry}.
- operation: delete
  finds: { shipment: code }
  wordings: |
    Delete shipment {shipment}
    {shipment} was only a dummy booking. Please erase it.
    Remove the shipment "{shipment}" together with its items.
    {shipment} got booked twice, delete that one
    Could you get {shipment} out of the system altogether?
    The consignment {shipment} isn't needed. Throw it out.
- operation: ask
  finds: { shipment: code }
  wordings: |
    Who is the sender of shipment {shipment}?
    Find out who sent {shipment}
    Which company is behind "{shipment}"?
    whose shipment is {shipment}
    {shipment} has no label. Can you tell me who booked it?
    I need the name of the sender on {shipment}.
- operation: ask
  finds: { item: product }
  wordings: |
    How many of the {item} are in the depot?
    Check the stock level of the {item}
    What quantity do we hold of "{item}"?
    how many {item} have we got left
    Someone wants the {item}. Tell me how many units are on hand.
    Could you look up the inventory for the {item}?
- operation: count
  finds:
    { status: [Booked, Collected, Held, Returned], service: [Economy, Express, Overnight, Pallet] }
  wordings: |
    How many {status} shipments use the {service} service?
    Count the shipments whose service is {service} and whose status is {status}
    What's the number of "{service}" shipments that are "{status}"?
    among {service} shipments, how many are {status}
    I need to know how many consignments going {service} have the status {status}.
    Could you give me a count of {status} {service} shipments?
