# An imagined app. Its jobs, labels and wordings are model-written.
- operation: create
  finds: { owner: person, species: [Cat, Dog, Rabbit, Parrot] }
  enters: { name: first }
  wordings: |
    Add a {species} called {name} for the existing owner {owner}
    {owner} has a new {species}, {name}. Please register it.
    Create the pet "{name}", species "{species}", owner "{owner}".
    new patient {name}, a {species}, belongs to {owner}
    Could you open a file for {owner}'s {species}? Its name is {name}.
    We're seeing {name} for the first time. Enter it as a {species} under {owner}.
- operation: create
  enters: { name: company, phone: phone }
  wordings: |
    Save {name} in the address book as a [Supplier], phone {phone}
    We have a new [supplier], {name}. Save it with that tag, and with {phone} as its phone.
    New [Supplier]: "{name}", telephone "{phone}".
    put {name} in with our other [supplier] entries, number {phone}
    Could you make a [Supplier] card for {name}? They're on {phone}.
    {name} is a [supplier] now and answers on {phone}. Add them to the address book.
- operation: set
  finds: { owner: person }
  enters: { phone: phone }
  wordings: |
    Change the phone number of the owner {owner} to {phone}
    {owner} got a new mobile: {phone}. Please update our records.
    Enter "{phone}" in the phone field of "{owner}".
    can't reach {owner} on the old number, it's {phone} now
    Could you save {phone} as the telephone for {owner}?
    We should call {owner} on {phone} in future.
- operation: set
  finds: { pet: first }
  enters: { weight: small }
  wordings: |
    Update the weight of {pet} to {weight} kg
    {pet} weighed {weight} kilos today. Please note it.
    Set the weight for "{pet}" to {weight}.
    {pet} is down to {weight} kg
    Could you record {weight} as the current weight of the pet {pet}?
    The scale shows {weight} for {pet}, so correct the chart.
- operation: set
  finds: { pet: first }
  enters: { chip: code }
  wordings: |
    Set the chip number of {pet} to {chip}
    {pet} was chipped today, with the number {chip}.
    Change the microchip of "{pet}" to "{chip}".
    chip for {pet} is {chip}, pls enter
    There's a typo in the chip of {pet}. It must be {chip}.
    Could you fill in {chip} as the chip ID for the pet {pet}?
- operation: set/schedule
  finds: { visit: number }
  enters: { day: date }
  wordings: |
    Reschedule visit {visit} to {day}
    The owner can't make it, so visit {visit} moves to {day}.
    Change the date of visit #{visit} to {day}.
    shift appointment {visit} to {day}
    Could visit number {visit} take place on {day} instead?
    {day} is the new day for #{visit}.
- operation: stop
  finds: { visit: number }
  wordings: |
    Cancel visit {visit}
    The owner called off visit {visit}. Please mark it so.
    Set the visit #{visit} to cancelled.
    appointment {visit} isn't happening
    Could you call off appointment number {visit}, but leave it in the history?
    Visit {visit} has to be cancelled, as the vet is away.
- operation: append
  finds: { pet: first }
  enters: { line: sentence }
  wordings: |
    Extend the medical history of {pet} by the line {line}
    In the history of {pet}, keep the old entries and add {line}
    Append "{line}" to the notes on "{pet}".
    one more line for {pet}'s history: {line}
    The history of {pet} stops short. Its final line should be {line}
    Could you write {line} below what's already noted for {pet}?
- operation: send
  finds: { owner: person }
  wordings: |
    Send a vaccination reminder to {owner}
    {owner} is overdue for the jabs. Please remind them.
    Email "{owner}" the reminder about vaccination.
    nudge {owner} about the vaccine
    Could you let {owner} know that a vaccination is due?
    The vaccination reminder still has to go out to {owner}.
- operation: delete
  finds: { owner: person }
  wordings: |
    Delete the owner {owner}
    {owner} changed to another practice and asked to be forgotten.
    Remove the client "{owner}" completely.
    we don't see {owner} any more, drop the record
    Would you erase the details of {owner}?
    The card for {owner} is a leftover. Please dispose of it.
- operation: ask
  finds: { pet: first }
  wordings: |
    What is the email address of the owner of {pet}?
    I want to write to whoever owns {pet}. Get me their email.
    At which address can the owner of "{pet}" be emailed?
    email of {pet}'s owner?
    Check who {pet} belongs to, and give me that person's e-mail address.
    Could you find an email for the keeper of {pet}?
- operation: ask
  finds: { pet: first }
  wordings: |
    What breed is {pet}?
    Look up the breed of the pet {pet}
    What is in the breed field for "{pet}"?
    tell me {pet}'s breed
    I'm filling in a form for {pet}. Which breed do we have down?
    Do we know what kind of breed {pet} is?
