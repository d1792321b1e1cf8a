# An imagined app. Its jobs, labels and wordings are model-written.
- operation: create
  finds: { urgency: [Low, Normal, High, Critical] }
  enters: { subject: sentence }
  wordings: |
    Open a ticket with the subject {subject} and the urgency {urgency}
    Please file a {urgency} request: {subject}
    Raise a new ticket "{subject}", urgency "{urgency}".
    {subject} - can you report that? it's {urgency}
    A caller says {subject}. Log it as {urgency}.
    I need a fresh {urgency} case titled {subject}
- operation: set/assign
  finds: { ticket: number, agent: handle }
  wordings: |
    Assign ticket {ticket} to {agent}
    {agent} is going to work on #{ticket}.
    Give ticket "{ticket}" to "{agent}".
    pass case {ticket} on to {agent}
    Could {agent} be made responsible for ticket number {ticket}?
    Ticket {ticket} belongs in {agent}'s queue
- operation: set
  finds: { ticket: number, urgency: [Low, Normal, High, Critical] }
  wordings: |
    Change the urgency of ticket {ticket} to {urgency}
    #{ticket} is really {urgency}.
    Set ticket {ticket} to "{urgency}" urgency.
    escalate {ticket} to {urgency}
    We ought to treat case {ticket} as {urgency} from now on. Please change its priority.
    {urgency} is the right level for ticket {ticket}
- operation: append/comment
  finds: { ticket: number }
  enters: { reply: sentence }
  wordings: |
    Reply to ticket {ticket} with: {reply}
    Tell the customer on #{ticket} that {reply}
    Post the comment "{reply}" on ticket {ticket}.
    answer case {ticket}, saying {reply}
    Could you write {reply} under ticket {ticket}?
    Ticket {ticket} needs an update in its thread. Text: {reply}
- operation: complete
  finds: { ticket: number }
  wordings: |
    Close ticket {ticket}
    #{ticket} is sorted out, so we can wrap it up.
    Mark ticket "{ticket}" as solved.
    case {ticket} is done
    Nothing more needs doing on ticket {ticket}. Please resolve it.
    The problem in {ticket} went away, finish it off
- operation: start
  finds: { ticket: number }
  wordings: |
    Reopen ticket {ticket}
    The problem in #{ticket} is back.
    Ticket "{ticket}" was closed too early. Open it again.
    bring case {ticket} back to life
    We aren't finished with ticket {ticket} after all, so undo the closing
    Make {ticket} an active ticket once more
- operation: link/tag
  finds: { ticket: number, label: word }
  wordings: |
    Add the label {label} to ticket {ticket}
    #{ticket} is about {label}, so tag it that way.
    Label ticket {ticket} with "{label}".
    stick a {label} tag on case {ticket}
    Ticket {ticket} should also come up under {label}
    Please flag {ticket} as {label}, keeping its other labels
- operation: unlink
  finds: { ticket: number, label: word }
  wordings: |
    Remove the label {label} from ticket {ticket}
    #{ticket} has nothing to do with {label}. Lose that tag.
    Unlabel "{label}" on ticket {ticket}.
    take the {label} tag off case {ticket}
    Ticket {ticket} shouldn't come up under {label} any more
    Please clear the {label} flag on {ticket}
- operation: delete
  finds: { ticket: number }
  wordings: |
    Delete ticket {ticket}
    #{ticket} is junk mail. Get rid of it.
    Erase the ticket "{ticket}" completely.
    case {ticket} was opened by accident and can be thrown away
    I don't want ticket {ticket} to exist any more
    Destroy {ticket}, it has a password in it
- operation: ask
  finds: { ticket: number }
  wordings: |
    Who reported ticket {ticket}?
    Find the requester of #{ticket}
    I want to call whoever opened ticket "{ticket}". Who was it?
    who is case {ticket} from
    Tell me the name of the person that filed {ticket}.
    Which customer raised ticket {ticket}?
- operation: ask
  finds: { ticket: number }
  wordings: |
    What is the status of ticket {ticket}?
    Check what state #{ticket} is in
    A customer asks how far along ticket "{ticket}" is. What's its status?
    where does case {ticket} stand
    Is ticket {ticket} open, pending or closed?
    Let me know the current status for {ticket}
- operation: count
  finds: { agent: handle, urgency: [Low, Normal, High, Critical] }
  wordings: |
    How many {urgency} tickets does {agent} have?
    Count the tickets of {agent} whose urgency is {urgency}
    I'm checking on "{agent}". What is their number of "{urgency}" cases?
    how many of {agent}'s tickets are {urgency}
    Among the {urgency} tickets, tell me the total that sit with {agent}.
    Give me the tally of {urgency} requests assigned to {agent}
