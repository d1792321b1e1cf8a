# An imagined app. Its jobs, labels and wordings are model-written.
- operation: create
  finds: { folder: group }
  enters: { subject: heading }
  wordings: |
    Create a newsletter with the subject {subject} in the folder {folder}
    {folder} needs another issue. Head it {subject}.
    New newsletter "{subject}", filed in "{folder}".
    start {subject} inside {folder}
    Under {folder}, begin an issue about {subject}
    Please put an empty one named {subject} into {folder}
- operation: append
  finds: { newsletter: heading }
  enters: { postscript: sentence }
  wordings: |
    Add {postscript} to the end of the newsletter {newsletter}
    {newsletter} needs a postscript saying {postscript}
    After the existing text of "{newsletter}", insert "{postscript}".
    close {newsletter} with an extra line, {postscript}
    Without deleting anything in {newsletter}, write {postscript} at the foot of it
    I forgot to mention {postscript} in {newsletter}. Stick it on last.
- operation: set/rewrite
  finds: { newsletter: heading }
  enters: { body: sentence }
  wordings: |
    Change the body of the newsletter {newsletter} to {body}
    Scrap the draft of {newsletter}. The only thing it should say is {body}
    Replace all text in "{newsletter}" by "{body}".
    {newsletter} should read {body} and nothing more
    rewrite {newsletter} as {body}
    Put {body} where the old wording of {newsletter} was
- operation: copy
  finds: { newsletter: heading }
  enters: { subject: heading }
  wordings: |
    Copy the newsletter {newsletter} with the subject {subject}
    Reuse {newsletter} for a separate issue, {subject}
    Make a duplicate of "{newsletter}" titled "{subject}".
    {subject} will be the same as {newsletter}, so copy that one
    replicate {newsletter} under {subject}
    Keep {newsletter}, and add an identical issue named {subject}
- operation: rename
  finds: { list: group }
  enters: { name: group }
  wordings: |
    Rename the mailing list {list} to {name}
    {name} is a better name for {list}. Switch to it.
    Change the title of "{list}" to "{name}".
    {list} becomes {name}
    Our {list} list should be called {name} instead
    relabel {list} as {name}
- operation: link
  finds: { reader: person, list: group }
  wordings: |
    Put {reader} on the mailing list {list}
    {reader} would like to get {list} as well
    Subscribe "{reader}" to "{list}".
    sign {reader} up for {list}
    {list} is missing {reader}. Include them.
    Make sure that {reader} is among those in {list}
- operation: unlink
  finds: { reader: person, list: group }
  wordings: |
    Take {reader} off the mailing list {list}
    {reader} doesn't want {list} any more
    Unsubscribe "{reader}" from "{list}".
    drop {reader} from {list}
    {list} should stop going to {reader}
    {reader} has left {list}, please reflect that
- operation: start
  finds: { newsletter: heading }
  wordings: |
    Publish the newsletter {newsletter}
    {newsletter} is approved, so it can go live
    Make "{newsletter}" public.
    put {newsletter} online
    Readers should be able to see {newsletter} now
    It's time to release {newsletter}
- operation: stop
  finds: { newsletter: heading }
  wordings: |
    Unpublish the newsletter {newsletter}
    {newsletter} went out too soon. Pull it, but keep the draft.
    Take "{newsletter}" offline.
    hide {newsletter} from readers
    Visitors must not see {newsletter} any longer. Don't delete it.
    Turn {newsletter} back into a draft
- operation: set
  enters: { sender: company, slogan: phrase }
  wordings: |
    Change the sender's name to {sender} and the slogan to {slogan}
    We have a new look. Sender: {sender}. Slogan: {slogan}
    In the settings, enter "{sender}" as the sender and "{slogan}" as the slogan.
    Mail should come from {sender}, with {slogan} as the line below
    use {slogan} for our slogan and {sender} for the sender
    From today we are {sender}, and our motto is {slogan}
- operation: ask
  finds: { list: group }
  wordings: |
    Who edits the mailing list {list}?
    I have a question about {list}. Tell me which editor to go to.
    Look up the editor of "{list}".
    who's in charge of {list}
    Find out whom {list} is edited by
    Give me the name of the person behind {list}
