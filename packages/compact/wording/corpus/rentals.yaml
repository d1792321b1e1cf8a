# An imagined app. Its jobs, labels and wordings are model-written.
- operation: create
  finds: { landlord: person }
  enters: { address: street, rent: number }
  wordings: |
    Add a property at {address} for our existing landlord {landlord}, with a rent of {rent}
    {landlord} has another flat for us, at {address}. List it for {rent} a month.
    New property: "{address}", landlord "{landlord}", rent {rent}.
    please put {address} on our books at {rent}, it's owned by {landlord}
    Can you create a listing for {address}? The landlord is {landlord} and the rent is {rent}.
    We need an entry for {landlord}'s house at {address}, to be let for {rent}.
- operation: set
  finds: { property: street }
  enters: { rent: number }
  wordings: |
    Change the rent of {property} to {rent}
    {property} will be let for {rent} from next month.
    Update "{property}" so that the rent is {rent}.
    the landlord wants {rent} for {property}, can you change it?
    Bring the rent at {property} down to {rent}.
    Our listing for {property} shows the old rent. The right figure is {rent}.
- operation: set
  finds: { property: street }
  enters: { deposit: number }
  wordings: |
    Set the deposit of {property} to {deposit}
    Tenants of {property} have to put down {deposit} as a deposit. Please update the listing.
    For "{property}", the deposit is {deposit}.
    make the deposit {deposit} on {property}
    Would you correct the security deposit for {property}? It should read {deposit}.
    {deposit} is the new deposit for the property {property}.
- operation: set/assign
  finds: { property: street, agent: first }
  wordings: |
    Assign the property {property} to {agent}
    {agent} looks after {property} now. Please hand it over.
    Make "{agent}" the agent for "{property}".
    give {property} to {agent}
    Could you find the flat at {property} and put {agent} in charge of it?
    Responsibility for {property} passes to {agent} today.
- operation: set/assign
  finds: { from: first, to: first }
  wordings: |
    Move all vacant properties from the agent {from} to {to}
    {from} is leaving us. Every property of theirs that is still empty should go to {to}.
    Reassign the vacant properties of "{from}" to "{to}" in one batch.
    {to} gets whatever {from} hasn't let yet
    Please select the vacant listings that {from} handles, and change their agent to {to}.
    Can {to} take over all the unlet flats from {from}?
- operation: create
  finds: { property: street, urgency: [Routine, Soon, Emergency] }
  enters: { problem: sentence }
  wordings: |
    Log a {urgency} repair at {property} with the description {problem}
    The tenant of {property} rang: {problem}. Please open a repair job, urgency {urgency}.
    Create a repair "{problem}" for "{property}" and mark it {urgency}.
    new repair for {property}, {urgency}, described as {problem}
    At {property} we have this: {problem}. Would you book a {urgency} repair?
    Get a repair ({urgency}) on the books for {property}, and describe it as {problem}
- operation: complete
  finds: { repair: number, outcome: [repaired, replaced, declined, duplicate] }
  wordings: |
    Close repair {repair} as {outcome}
    Repair {repair} is over, and the outcome is {outcome}. Please close it.
    Finish the repair #{repair} with the result "{outcome}".
    repair {repair}: {outcome}, you can close it
    Would you mark #{repair} as {outcome}, so that it's off the open list?
    We can sign off repair number {repair}. Put it down as {outcome}.
- operation: append/comment
  finds: { repair: number }
  enters: { note: sentence }
  wordings: |
    Add a note to repair {repair}: {note}
    On repair #{repair}, please comment that {note}
    Write "{note}" in the notes of repair {repair}.
    update for repair {repair}: {note}
    Could you post {note} as a comment on repair number {repair}?
    The contractor should see a message on repair {repair}. It should say {note}
- operation: delete
  finds: { property: street }
  wordings: |
    Delete the property {property}
    {property} has been sold and is not ours to let any more. Remove the listing.
    Take "{property}" out of the database for good.
    bin the listing for {property}
    Could you remove the property at {property} altogether?
    I added {property} by accident. Please undo that by deleting it.
- operation: ask
  finds: { property: street }
  wordings: |
    Who is the landlord of {property}?
    Find out who owns the property {property}
    Which landlord is listed for "{property}"?
    whose flat is {property}
    I have a question for the owner of {property}. Who is that?
    Can you tell me the name of the landlord at {property}?
- operation: ask
  finds: { property: street }
  wordings: |
    What is the phone number of the tenant at {property}?
    I have to ring whoever lives at {property}. Find me their number.
    Which phone number do we have for the tenant of "{property}"?
    get me the tenant's phone for {property}
    See who rents {property}, and tell me how to reach them by phone.
    On what number can I call the person renting {property}?
