# An imagined app. Its jobs, labels and wordings are model-written.
- operation: create
  finds: { list: [Backlog, Doing, Review, Blocked] }
  enters: { card: sentence }
  wordings: |
    Add a card called {card} to the list {list}
    Put {card} into {list} as a new task.
    Create "{card}" in "{list}".
    new {list} item: {card}
    We also have to {card}. Make a card for that under {list}.
    The {list} column lacks a card for {card}
- operation: set/move
  finds: { card: sentence, list: [Backlog, Doing, Review, Blocked] }
  wordings: |
    Move the card {card} to the list {list}
    {card} is in {list} now.
    Drag "{card}" over to "{list}".
    {card} goes to {list}
    The task {card} has progressed, so its column should be {list}
    Could you place {card} in {list}?
- operation: set/assign
  finds: { card: sentence, member: first }
  wordings: |
    Assign the card {card} to {member}
    {member} will do {card}.
    Make "{member}" the assignee of "{card}".
    {card} is {member}'s job
    Please delegate the task {card} to {member}
    I've asked {member} to take care of {card}. Show that on the card.
- operation: set
  finds: { card: sentence }
  enters: { points: small }
  wordings: |
    Set the estimate of the card {card} to {points} points
    {card} looks like {points} points of work.
    Size "{card}" at {points}.
    {points} points for {card}
    We re-estimated the task {card}, and came to {points}
    Change how big {card} is to {points}
- operation: complete
  finds: { card: sentence }
  wordings: |
    Mark the card {card} as complete
    I've finished {card}.
    Tick off "{card}".
    {card} is taken care of
    We wrapped up the task {card} yesterday. Update the board.
    Nothing is left to do for {card}, so check it off
- operation: delete
  finds: { card: sentence }
  wordings: |
    Delete the card {card}
    We won't be doing {card}. Remove the card.
    Discard "{card}".
    scrap the task {card}
    {card} is on the board twice, and this one can go.
    Please wipe out {card}
- operation: link/tag
  finds: { card: sentence }
  wordings: |
    Give the card {card} the label [Bug]
    {card} is a defect, so add the [Bug] label.
    Label "{card}" as [Bug].
    tag {card} [bug]
    I'd like the task {card} to be listed with the [Bug] cards too
    Stick [Bug] on {card}
- operation: link/tag
  finds: { card: sentence }
  wordings: |
    Give the card {card} the label [Design]
    {card} needs mock-ups, so add the [Design] label.
    Label "{card}" as [Design].
    tag {card} [design]
    I'd like the task {card} to be listed with the [Design] cards too
    Stick [Design] on {card}
- operation: append/comment
  finds: { card: sentence }
  enters: { comment: sentence }
  wordings: |
    Comment on the card {card}: {comment}
    Under {card}, write {comment}
    Add the comment "{comment}" to "{card}".
    leave a note saying {comment} on the task {card}
    I have a remark for {card}. It is {comment}
    Say {comment} in the discussion of {card}
- operation: create
  enters: { milestone: version, due: date }
  wordings: |
    Create the milestone {milestone} due on {due}
    We plan to ship {milestone} by {due}. Add it to the roadmap.
    New milestone "{milestone}", deadline {due}.
    set up release {milestone} for {due}
    {due} is the target for a milestone that doesn't exist yet, {milestone}
    Could you define {milestone} as a milestone ending {due}?
- operation: ask
  finds: { card: sentence }
  wordings: |
    When is the card {card} due?
    Look up the deadline of {card}
    By what date must "{card}" be finished?
    how long do we have for {card}, what's the due date
    Tell me the day that the task {card} is due.
    I forgot when {card} has to be ready. Can you check?
- operation: count
  finds: { list: [Backlog, Doing, Review, Blocked] }
  wordings: |
    How many cards are in the list {list}?
    Count the tasks in {list}
    What's the number of items under "{list}"?
    how long is {list}
    For stand-up I need the total of cards that sit in {list}.
    Tell me how much is in the {list} column
