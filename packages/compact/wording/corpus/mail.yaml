# An imagined app. Its jobs, labels and wordings are model-written.
- operation: send
  enters: { to: email, subject: heading, body: sentence }
  wordings: |
    Send an email to {to} with the subject {subject} and the text {body}
    Write to {to}. Subject: {subject}. Message: {body}
    Mail "{body}" to "{to}" under the subject "{subject}".
    drop {to} a line about {subject}, saying {body}
    I'd like a message headed {subject} to go to {to}. It only needs to read {body}
    Tell {to} {body} in a mail titled {subject}
- operation: send
  finds: { message: heading }
  enters: { to: email }
  wordings: |
    Forward the message {message} to {to}
    {to} should see {message} too. Pass it along.
    Send "{message}" on to "{to}".
    fwd {message} to {to}
    Could you share the mail about {message} with {to}?
    Let {to} have the email {message}
- operation: delete
  finds: { message: heading }
  wordings: |
    Delete the message {message}
    I'm done with the mail {message}, it can be trashed.
    Put "{message}" in the bin.
    chuck the email {message}
    I never want to see {message} again. Remove it.
    Please clear {message} out of my mailbox
- operation: stop
  finds: { message: heading }
  wordings: |
    Archive the message {message}
    I want to keep {message}, just not in the inbox.
    File "{message}" away in the archive.
    stash the email {message}
    Tidy {message} out of sight without deleting it.
    {message} can be put into storage
- operation: start
  finds: { message: heading }
  wordings: |
    Star the message {message}
    {message} is important, so give it a star.
    Mark "{message}" as a favourite.
    flag the email {message} for me
    I want {message} among my starred mail.
    Could you highlight {message} with a star?
- operation: unlink
  finds: { message: heading }
  wordings: |
    Remove the star from the message {message}
    {message} doesn't matter any more, so unstar it.
    Take "{message}" out of my favourites.
    unflag the email {message}
    I no longer want {message} among my starred mail.
    Could you clear the star on {message}?
- operation: set/move
  finds: { message: heading, folder: group }
  wordings: |
    Move the message {message} to the folder {folder}
    {message} belongs in {folder}.
    File "{message}" under "{folder}".
    shift the email {message} into {folder}
    My {folder} folder is the place for {message}. Put it there.
    Could {message} go to {folder} instead of the inbox?
- operation: create
  enters: { folder: group }
  wordings: |
    Create a folder called {folder}
    I need somewhere to keep mail, named {folder}.
    Add the folder "{folder}".
    make me a {folder} folder
    There's no {folder} folder yet. Please set one up.
    New mail folder: {folder}
- operation: set
  enters: { signature: sentence }
  wordings: |
    Change my signature to {signature}
    From now on my mails should end with {signature}
    Set the signature to "{signature}".
    new sign-off please: {signature}
    Replace what's in my signature with {signature}
    {signature} is what I want at the foot of every email
- operation: stop
  enters: { sender: email }
  wordings: |
    Block the sender {sender}
    I don't want any more mail from {sender}.
    Put "{sender}" on the blocked list.
    ban {sender}
    {sender} keeps spamming me. Make it stop.
    Refuse all messages that come from {sender}
- operation: ask
  finds: { message: heading }
  wordings: |
    Who sent the message {message}?
    Look up the sender of {message}
    Which address did "{message}" come from?
    who's the email {message} from
    I need to know who wrote to me about {message}.
    Tell me the author of the mail {message}
