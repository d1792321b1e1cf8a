# An imagined app. Its jobs, labels and wordings are model-written.
- operation: create
  enters: { company: company, website: url }
  wordings: |
    Create a lead for {company} with the website {website}
    I met someone from {company} at the fair. Their site is {website}. Add them as a prospect.
    New lead "{company}", web "{website}".
    can you put {company} ({website}) into the pipeline
    The firm behind {website} is interested. Log it as {company}.
    We should be tracking {company}, homepage {website}
- operation: create
  finds: { account: company }
  enters: { deal: heading, amount: number }
  wordings: |
    Open a deal called {deal} for {account} worth {amount}
    {account} may buy for {amount}. Start an opportunity, and call it {deal}.
    Add the deal "{deal}" to "{account}", value {amount}.
    new opportunity with {account}: {deal}, {amount} euros
    Please record a {amount} deal named {deal} under the account {account}
    There's a chance of {amount} from {account}, which I'd like filed as {deal}
- operation: set/move
  finds: { deal: heading, stage: [Qualified, Proposal, Negotiation, On hold, Contract sent] }
  wordings: |
    Move the deal {deal} to the stage {stage}
    {deal} has reached {stage}.
    Set the stage of "{deal}" to "{stage}".
    advance {deal} to {stage} please
    We are at {stage} with {deal} now. Update the pipeline.
    The {stage} column is where {deal} belongs
- operation: set
  finds: { deal: heading }
  enters: { amount: number }
  wordings: |
    Change the value of the deal {deal} to {amount}
    {deal} is now worth {amount}.
    Put {amount} as the amount on "{deal}".
    they haggled, {deal} comes to {amount}
    Could you revise the figure for {deal}? It should say {amount}.
    Lower {deal} to {amount} euros
- operation: complete
  finds: { deal: heading }
  wordings: |
    Mark the deal {deal} as [Won]
    They signed! Close {deal} as [Won].
    Record "{deal}" as [won].
    we [won] {deal}, please wrap it up
    {deal} went through, so finish it with the result [Won]
    The outcome of {deal} is [Won]. Can you enter that?
- operation: stop
  finds: { deal: heading }
  wordings: |
    Mark the deal {deal} as [Lost]
    They chose a competitor. Close {deal} as [Lost].
    Record "{deal}" as [lost].
    we [lost] {deal}, give up on it
    {deal} fell through, so end it with the result [Lost]
    The outcome of {deal} is [Lost]. Can you enter that?
- operation: append/comment
  finds: { account: company }
  enters: { note: sentence }
  wordings: |
    Log a call with {account} saying {note}
    I just spoke to {account}. Add to their history: {note}
    Put the call note "{note}" on "{account}".
    jot down {note} as a phone call with {account}
    {note} is the summary of my call to {account}, please attach it
    Keep a record on {account} that we phoned, with the words {note}
- operation: rename
  finds: { account: company }
  enters: { name: company }
  wordings: |
    Rename the account {account} to {name}
    {account} trades as {name} these days.
    Change the name of "{account}" to "{name}".
    after the merger {account} is called {name}
    {name} is the proper name of the company we have as {account}
    Could you replace the account name {account} with {name}?
- operation: copy
  finds: { deal: heading }
  enters: { name: heading }
  wordings: |
    Duplicate the deal {deal} as {name}
    I want another deal just like {deal}, named {name}.
    Clone "{deal}" and call the result "{name}".
    base a second opportunity, {name}, on {deal}
    Create {name} as a copy of {deal}, and leave the first as it is
    Repeat {deal} for next year under the name {name}
- operation: delete
  finds: { account: company }
  wordings: |
    Delete the account {account}
    {account} went out of business. Remove them entirely.
    Wipe "{account}" from the CRM.
    nobody needs the {account} record, trash it
    Please do away with the account for {account}
    {account} is spam and shouldn't be there at all
- operation: ask
  finds: { account: company }
  wordings: |
    Who is the owner of the account {account}?
    Find out which rep looks after {account}
    "{account}" is on the phone. Whose account is it?
    who handles {account}
    I need the name of the salesperson responsible for {account}.
    Tell me who {account} is assigned to
- operation: show
  wordings: |
    Export the leads as a spreadsheet
    I need all our leads in a file.
    Download the list of leads.
    can you get me a csv of the leads
    Save the prospects to a sheet for me
    Pull an export of every lead, please
