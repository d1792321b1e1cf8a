# An imagined app. Its jobs, labels and wordings are model-written.
- operation: create
  enters: { title: heading, day: date, time: time }
  wordings: |
    Schedule {title} on {day} at {time}
    Put an event in for {day}, {time}, called {title}.
    New event "{title}", date {day}, time {time}.
    book {time} on {day} for {title}
    I have {title} at {time} on {day}. Can you add it to the diary?
    On {day} we're holding {title}, starting {time}
- operation: set/schedule
  finds: { event: heading }
  enters: { day: date }
  wordings: |
    Reschedule {event} to {day}
    {event} has been postponed until {day}.
    Change the date of "{event}" to {day}.
    bring {event} forward to {day}
    We'll do {event} on {day} instead. Please move it.
    {day} suits everyone better for {event}
- operation: set
  finds: { event: heading, room: place }
  wordings: |
    Change the room of {event} to {room}
    {event} takes place in {room} now.
    Set the location of "{event}" to "{room}".
    relocate {event} to {room}
    We've been given {room} as the venue for {event}. Update the entry.
    Hold {event} in {room} rather than the usual place
- operation: link
  finds: { event: heading }
  enters: { guest: email }
  wordings: |
    Invite {guest} to {event}
    {guest} should come to {event} as well.
    Add "{guest}" to the guests of "{event}".
    put {guest} on the list for {event}
    We forgot {guest} for {event}. Could you include them?
    {event} gets one more attendee, {guest}
- operation: unlink
  finds: { event: heading, guest: email }
  wordings: |
    Uninvite {guest} from {event}
    {guest} can't make it to {event}. Take them off the list.
    Remove "{guest}" from the guests of "{event}".
    drop {guest} from {event}
    {event} should go ahead without {guest}
    Please withdraw the invitation of {guest} to {event}
- operation: delete
  finds: { event: heading }
  wordings: |
    Delete the event {event}
    {event} isn't happening. Remove it from the calendar.
    Scrub "{event}" from my diary.
    kill {event}
    I entered {event} by mistake, so please make it disappear.
    There's no need for the {event} entry any longer
- operation: copy
  finds: { event: heading }
  enters: { day: date }
  wordings: |
    Copy the event {event} to {day}
    We're doing {event} a second time on {day}. Duplicate it.
    Make a clone of "{event}" dated {day}.
    same again as {event}, on {day}, and keep the first
    Could you replicate {event} for {day}?
    I want another {event} on {day} with identical details
- operation: rename
  finds: { event: heading }
  enters: { title: heading }
  wordings: |
    Rename the event {event} to {title}
    {event} should appear as {title}.
    Change the title of "{event}" to "{title}".
    call {event} {title} instead
    I prefer {title} as the name for {event}. Could you alter it?
    Give the entry {event} a new heading, {title}
- operation: ask
  finds: { event: heading }
  wordings: |
    What time does {event} start?
    Look up when {event} begins
    At what hour is "{event}"?
    when do I have to be at {event}
    Remind me of the starting time of {event}.
    I've lost track of the time for {event}. What is it?
- operation: count
  finds: { event: heading }
  wordings: |
    How many guests are coming to {event}?
    Count the attendees of {event}
    For the catering I need the number of people at "{event}".
    how many are invited to {event}
    Tell me the size of the guest list for {event}.
    What's the total of participants in {event}?
