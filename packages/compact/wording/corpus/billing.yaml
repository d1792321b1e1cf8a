# An imagined app. Its jobs, labels and wordings are model-written.
- operation: create
  finds: { client: company }
  enters: { amount: price, due: date }
  wordings: |
    Create an invoice for {client} over {amount}, due {due}
    Bill {client} {amount}. They have until {due} to pay.
    New invoice: client "{client}", total {amount}, due date {due}.
    {client} owes us ${amount} by {due}, please invoice them
    Could you draw up a {amount} invoice payable on {due}, addressed to {client}?
    By {due} we want {amount} from {client}. Raise the bill.
- operation: complete
  finds: { invoice: code }
  wordings: |
    Mark the invoice {invoice} as [Paid]
    The money for {invoice} came in, so it's [paid].
    Set "{invoice}" to [Paid].
    {invoice} has been [paid]
    Please record that the client [paid] bill {invoice}.
    Settle {invoice} with the status [Paid]
- operation: complete
  finds: { client: company }
  wordings: |
    Mark all [Sent] invoices of {client} as [Paid]
    {client} has [paid] everything that we [sent]. Update those invoices.
    For "{client}", switch each [Sent] invoice to [Paid].
    all of {client}'s [sent] bills are [paid] now
    Whichever invoices of {client} are still [Sent] should become [Paid]
    Please move the [Sent] invoices for {client} to [Paid], and no others
- operation: set/schedule
  finds: { invoice: code }
  enters: { due: date }
  wordings: |
    Change the due date of the invoice {invoice} to {due}
    We gave them until {due} for {invoice}.
    Extend "{invoice}" to {due}.
    {invoice} is payable by {due}
    Could you put {due} as the deadline on bill {invoice}?
    Defer the payment date for {invoice}. It's now {due}.
- operation: set
  finds: { invoice: code }
  enters: { discount: small }
  wordings: |
    Apply a discount of {discount}% to the invoice {invoice}
    Knock {discount} percent off {invoice}.
    Set the discount on "{invoice}" to {discount}.
    {invoice} gets {discount}% off
    We promised a {discount}% reduction for bill {invoice}. Please enter it.
    The rebate on {invoice} should be {discount} per cent
- operation: link
  finds: { invoice: code, item: product }
  enters: { quantity: small }
  wordings: |
    Add {quantity} of the {item} to the invoice {invoice}
    {invoice} is missing a line: {item}, {quantity} pieces.
    Put "{item}" on "{invoice}" with quantity {quantity}.
    also charge {quantity} x {item} on {invoice}
    They took {quantity} {item} as well, so include that in bill {invoice}
    Extend {invoice} by a row for the {item}, times {quantity}
- operation: unlink
  finds: { invoice: code, item: product }
  wordings: |
    Remove the {item} from the invoice {invoice}
    We never delivered the {item} on {invoice}. Lose that line.
    Delete the row "{item}" of "{invoice}".
    don't charge for the {item} on {invoice}
    Bill {invoice} has to be without the {item}
    Cross the {item} out of {invoice}, and keep the rest
- operation: delete
  finds: { invoice: code }
  wordings: |
    Delete the invoice {invoice}
    {invoice} was a draft that we don't need. Throw it away.
    Erase "{invoice}".
    bill {invoice} is a duplicate, remove it
    {invoice} shouldn't be in the books at all.
    Could you get rid of {invoice}?
- operation: send
  finds: { invoice: code }
  enters: { to: email }
  wordings: |
    Send the invoice {invoice} to {to}
    {to} is waiting for {invoice}.
    Email "{invoice}" to "{to}".
    get bill {invoice} over to {to}
    Their accountant, {to}, should receive {invoice}
    Please deliver {invoice} by mail. The recipient is {to}.
- operation: ask
  finds: { invoice: code }
  wordings: |
    What is the total of the invoice {invoice}?
    How much is {invoice} for?
    Look up the amount on "{invoice}".
    what did we charge in {invoice}
    The client disputes bill {invoice}. Tell me its sum.
    I need the figure that {invoice} comes to
- operation: count
  finds: { client: company, status: [Draft, Sent, Overdue, Paid] }
  wordings: |
    How many {status} invoices does {client} have?
    Count the invoices of {client} with the status {status}
    For "{client}", what is the number of "{status}" bills?
    how many of {client}'s invoices are {status}
    Considering just the {status} ones, give me the number of invoices for {client}.
    I want a count of what's {status} at {client}
