# An imagined app. Its jobs, labels and wordings are model-written.
- operation: create
  finds: { course: [Starter, Main, Dessert, Side] }
  enters: { dish: heading, price: price }
  wordings: |
    Add the dish {dish} to the menu as a {course}, priced at {price}
    The chef has a new {course}, {dish}. It will sell for {price}.
    Create "{dish}" in the course "{course}" with the price {price}.
    new on the menu: {dish}, {price}, goes under {course}
    Can you put a {course} called {dish} on the menu for {price}?
    Starting Friday, we serve {dish} for {price} as a {course}. Please add it.
- operation: set
  finds: { dish: heading }
  enters: { price: price }
  wordings: |
    Change the price of {dish} to {price}
    From tonight {dish} costs {price}.
    "{dish}" is to be priced at {price}.
    we charge {price} for {dish} now, please update the menu
    Ingredients got dearer, so {dish} goes up to {price}.
    Could you make {dish} {price} instead of what it is now?
- operation: set/rewrite
  finds: { dish: heading }
  enters: { description: sentence }
  wordings: |
    Replace the description of {dish} with: {description}
    What the menu says about {dish} is stale. It should read {description}
    "{dish}" gets the description "{description}" in place of its present one.
    swap the blurb for {dish} with {description}
    Throw out the old description of {dish} and write {description}
    Could you rewrite the text of the dish {dish}? The new text is {description}
- operation: append
  finds: { dish: heading }
  enters: { line: sentence }
  wordings: |
    Continue the description of {dish} with the sentence {line}
    The description of {dish} needs one more sentence, namely {line}
    Append "{line}" to what it says about "{dish}".
    tack {line} onto the text for {dish}
    Leave the description of {dish} as it is, and continue it with {line}
    Could you extend the text of {dish} with the words {line}?
- operation: rename
  finds: { dish: heading }
  enters: { name: heading }
  wordings: |
    Rename the dish {dish} to {name}
    We'd rather call {dish} {name} on the menu.
    The name of "{dish}" should be changed to "{name}".
    {dish} becomes {name}
    Guests don't understand the name {dish}. Let's go with {name} instead.
    Could you give the dish {dish} a new title, {name}?
- operation: copy
  finds: { dish: heading }
  enters: { name: heading }
  wordings: |
    Duplicate the dish {dish} as {name}
    {name} is nearly the same as {dish}, so start it as a copy.
    Copy "{dish}" and call the copy "{name}".
    clone {dish}, new name {name}
    I want a second dish just like {dish}, under the name {name}. The first one stays.
    Could you create {name} by copying {dish}?
- operation: link/tag
  finds: { dish: heading }
  wordings: |
    Tag the dish {dish} as [Vegan]
    {dish} has no animal products, so give it the [Vegan] tag.
    Add the label "[Vegan]" to "{dish}".
    {dish} should be marked [vegan] too
    Could you put [Vegan] on {dish}, next to its other tags?
    The [Vegan] tag is missing from {dish}.
- operation: unlink
  finds: { dish: heading }
  wordings: |
    Remove the [Spicy] tag from {dish}
    We changed the recipe of {dish}. It shouldn't be tagged [Spicy] any more.
    Take "[Spicy]" off the tags of "{dish}".
    {dish} isn't [spicy], untag it
    Keep {dish} on the menu, but without the [Spicy] label.
    Could you clear the tag [Spicy] on the dish {dish}?
- operation: stop
  finds: { dish: heading }
  wordings: |
    Mark the dish {dish} as unavailable
    We've run out of {dish}. Hide it for now, but don't remove it.
    Set "{dish}" to not available.
    switch off {dish} on the menu
    Guests must not be able to order {dish} tonight.
    Could you disable the dish {dish}?
- operation: delete/all
  finds: { section: group }
  wordings: |
    Delete every dish in the section {section}
    The {section} section is finished. Remove all of its dishes.
    Erase all the dishes that are listed under "{section}".
    clear out everything in {section}
    None of the dishes in {section} are served any more, so delete the lot.
    Could you get rid of each dish that belongs to {section}?
- operation: create
  enters: { guest: person, day: date, people: small }
  wordings: |
    Reserve a table for {guest} on {day} for {people} people
    {guest} called and wants to come on {day} with a party of {people}. Please book it.
    New reservation: "{guest}", date {day}, {people} guests.
    table for {people} on {day}, name is {guest}
    Can you enter a booking for {people} under the name {guest}? It's for {day}.
    On {day} we expect {guest}, {people} covers. Add the reservation.
- operation: ask
  finds: { dish: heading }
  wordings: |
    How much does {dish} cost?
    Look up the price of the dish {dish}
    What price is shown for "{dish}"?
    what do we charge for {dish}
    A guest is asking about {dish}. Tell me its price.
    Could you check what {dish} sells for?
