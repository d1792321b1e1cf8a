# An imagined app. Its jobs, labels and wordings are model-written.
- operation: create
  finds: { shelf: [Fiction, History, Science, Travel, Children] }
  enters: { title: heading, author: person }
  wordings: |
    Add the book {title} by {author} to the shelf {shelf}
    We were given a copy of {title}, written by {author}. Catalogue it under {shelf}.
    New {shelf} book: "{title}", author "{author}".
    please enter {author}'s {title} in the {shelf} section
    The {shelf} shelf is getting {title}. The writer is {author}.
    Can you make a catalogue entry with {author} as the author and {title} as the title? It belongs in {shelf}.
- operation: link
  finds: { book: heading, member: person }
  wordings: |
    Lend the book {book} to {member}
    {member} is borrowing {book}
    Check "{book}" out to "{member}".
    put {book} on {member}'s card please
    {member} is at the desk and wants to take {book} home. Record the loan.
    Issue {book} to the reader {member}
- operation: complete
  finds: { book: heading }
  wordings: |
    Mark the book {book} as returned
    {book} came back today.
    Check "{book}" back in.
    someone dropped {book} in the returns box, please end the loan
    We have {book} again, so its loan is over
    Can you log the return of {book}?
- operation: set/schedule
  finds: { book: heading }
  enters: { due: date }
  wordings: |
    Renew the loan of {book} until {due}
    {book} may be kept until {due}
    Push the due date of "{book}" to {due}.
    the borrower needs {book} for longer, make it due back on {due}
    Let the loan on {book} run to {due}, please.
    {due} should be the new return date for {book}
- operation: delete
  finds: { book: heading }
  wordings: |
    Remove the book {book} from the catalogue
    {book} fell apart and was thrown away. Delete its entry.
    Strike "{book}" from our records.
    we don't own {book} any more, so it shouldn't be in the system
    Please discard the record for {book}
    The entry {book} isn't needed. Could you drop it?
- operation: rename
  finds: { book: heading }
  enters: { title: heading }
  wordings: |
    Correct the title of {book} to {title}
    {book} was catalogued under the wrong name. It is really called {title}.
    Rename "{book}" to "{title}".
    the book we list as {book} should read {title} on its title line
    Use {title} as the name of the book that is now {book}
    Could you relabel {book} so that it's known as {title}?
- operation: stop
  finds: { member: person }
  wordings: |
    Suspend the membership of {member}
    {member} owes too many fines. Block their card.
    Freeze the account of "{member}", without removing it.
    {member} isn't allowed to borrow for the time being
    please put {member}'s membership on hold
    Bar {member} from borrowing until we say otherwise.
- operation: start
  finds: { member: person }
  wordings: |
    Reactivate the membership of {member}
    {member} has paid up, so unblock their card.
    Lift the suspension of "{member}".
    {member} may borrow again
    please turn {member}'s account back on
    Restore {member} to good standing.
- operation: ask
  finds: { book: heading }
  wordings: |
    Who wrote {book}?
    Look up the author of {book}
    A reader is asking who "{book}" is by.
    tell me the writer's name for {book}
    I can't remember the author of the book {book}. Can you check?
    Whose name is on the cover of {book}?
- operation: count
  finds: { member: person }
  wordings: |
    How many books has {member} borrowed?
    Count the loans of {member}
    {member} wants to know the number of books they have out.
    how many items are on "{member}"'s card
    Tell me the total of current loans for {member}.
    I need to know how many titles {member} is holding
- operation: send
  finds: { member: person }
  wordings: |
    Send an overdue reminder to {member}
    {member} is late with their books. Nudge them.
    Email "{member}" the overdue notice.
    please remind {member} to bring the books back
    Can you chase {member} about their late loans?
    A reminder has to go out to {member}
