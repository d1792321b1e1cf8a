# An imagined app. Its jobs, labels and wordings are model-written.
- operation: create
  enters: { name: person, email: email, town: place }
  wordings: |
    Add the donor {name} from {town} with the email {email}
    {name} of {town} has started supporting us. Please create a record, using {email}.
    Create a donor "{name}", town "{town}", email "{email}".
    new supporter {name}, {email}, lives in {town}
    Can you register {name} ({email}) as a donor? Their town is {town}.
    Someone from {town} signed up at the fair: {name}, reachable at {email}.
- operation: set
  finds: { donor: person }
  enters: { email: email }
  wordings: |
    {donor} has a new email address, {email}. Update their donor record.
    Change the email of the donor {donor} to {email}
    Use "{email}" as the email for "{donor}".
    mail to {donor} bounces, the right address is {email}
    Could you replace the e-mail we hold for {donor} with {email}?
    From now on, {donor} wants to be written to at {email}.
- operation: set
  finds: { donor: person }
  enters: { town: place }
  wordings: |
    Change the town of the donor {donor} to {town}
    {donor} relocated to {town}. Please correct their details.
    The town for "{donor}" should be "{town}".
    {donor} is living in {town} these days
    Would you update where {donor} lives? It's {town}.
    Put {town} down as the home town of our supporter {donor}.
- operation: set
  finds: { donor: person, level: [Friend, Patron, Benefactor, Founder] }
  wordings: |
    Promote the donor {donor} to {level}
    {donor} has given enough to count as a {level}. Please update their level.
    Set the level of "{donor}" to "{level}".
    {donor} is a {level} now
    Can you bump {donor} up to the {level} level?
    Our supporter {donor} belongs in the {level} category.
- operation: create
  finds: { donor: person, campaign: heading }
  enters: { amount: price, day: date }
  wordings: |
    Record a gift of {amount} from our existing donor {donor} to the campaign {campaign}, received on {day}
    On {day}, {donor} gave {amount} towards {campaign}. Please enter it.
    New donation: donor "{donor}", campaign "{campaign}", amount {amount}, date {day}.
    log {amount} from {donor} for {campaign}, dated {day}
    Could you add a donation to {campaign}? It's {amount}, it came on {day}, and the donor is {donor}.
    {campaign} received {amount} on {day}. Book it under {donor}, who is already in the system.
- operation: set
  finds: { campaign: heading }
  enters: { goal: number }
  wordings: |
    Set the goal of the campaign {campaign} to {goal}
    We're aiming for {goal} with {campaign} now. Change the target.
    "{campaign}" should have a goal of {goal}.
    lift the target for {campaign} to {goal}
    The board agreed on {goal} as the goal for {campaign}.
    Could you edit the {campaign} campaign so that it aims to raise {goal}?
- operation: rename
  finds: { campaign: heading }
  enters: { name: heading }
  wordings: |
    Rename the campaign {campaign} to {name}, and keep its gifts attached to it
    The campaign {campaign} goes by {name} from today.
    Change the name of "{campaign}" to "{name}", so that its gifts follow.
    {campaign} should be {name} in the campaign list
    Could you retitle our {campaign} campaign as {name}?
    We have a better name for {campaign}: {name}. Please apply it everywhere.
- operation: complete
  finds: { donor: person }
  wordings: |
    Mark all [Pending] gifts of {donor} as [Thanked]
    I've [thanked] {donor} for everything that was [pending]. Update those gifts.
    For "{donor}", set each gift that is [Pending] to [Thanked].
    {donor}'s [pending] gifts are all [thanked], leave the rest as they are
    Could you change the status of every [Pending] donation by {donor} to [Thanked]?
    Whatever is still [Pending] for {donor} should show as [Thanked].
- operation: unlink
  finds: { donor: person, list: group }
  wordings: |
    Remove {donor} from the mailing list {list}
    {donor} doesn't want mail from {list} any more, but remains a donor.
    Unsubscribe "{donor}" from "{list}".
    take {donor} out of {list}
    The {list} list should no longer include {donor}.
    Could you strike {donor} off {list} and keep their other lists?
- operation: delete
  finds: { campaign: heading }
  wordings: |
    Delete the campaign {campaign}
    {campaign} never got off the ground. Please remove that campaign.
    Remove the campaign "{campaign}" entirely.
    scrap the unused {campaign} campaign
    We decided against {campaign}, so it can be deleted.
    Could you make the campaign {campaign} disappear from the list for good?
- operation: ask
  finds: { donor: person }
  wordings: |
    Which town is the donor {donor} from?
    Look up where {donor} lives
    What town is on record for "{donor}"?
    where's {donor} based
    I'd like to visit {donor}. Which town do I have to travel to?
    Please tell me the town of our supporter {donor}.
- operation: count
  finds: { campaign: heading }
  wordings: |
    How many gifts has the campaign {campaign} received?
    Count the donations to {campaign}
    What is the number of gifts under "{campaign}"?
    how many gave to {campaign}
    For my report, find out how many donations {campaign} has so far.
    Could you total up the number of gifts for the {campaign} campaign?
