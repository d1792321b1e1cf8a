# An imagined app. Its jobs, labels and wordings are model-written.
- operation: create
  finds: { board: group }
  enters: { title: sentence, text: sentence }
  wordings: |
    Start a thread in {board} titled {title} with the text {text}
    Post to {board}. Title: {title}. Body: {text}
    Open the topic "{title}" on "{board}", saying "{text}".
    write {text} in a new {board} thread, and head it {title}
    I want a discussion called {title} in the {board} forum. The first message is {text}
    On {board}, publish a question with the subject {title} that reads {text}
- operation: stop
  finds: { thread: sentence }
  wordings: |
    Lock the thread {thread}
    {thread} has got out of hand. Don't allow more replies.
    Close "{thread}" to new posts.
    freeze the discussion {thread}
    Nobody should be able to write in {thread} any more
    Please shut the topic {thread}
- operation: start
  finds: { thread: sentence }
  wordings: |
    Unlock the thread {thread}
    {thread} has calmed down. Allow replies again.
    Reopen "{thread}" for posting.
    unfreeze the discussion {thread}
    People should be able to write in {thread} once more
    Please lift the lock from the topic {thread}
- operation: delete
  finds: { thread: sentence }
  wordings: |
    Delete the thread {thread}
    {thread} is an advert. Nuke it.
    Remove the topic "{thread}".
    the discussion {thread} has to go
    We don't want {thread} on the site at all
    Please take down {thread} for good
- operation: set/move
  finds: { thread: sentence, board: group }
  wordings: |
    Move the thread {thread} to the board {board}
    {thread} was posted in the wrong place. It fits {board}.
    Transfer "{thread}" to "{board}".
    refile {thread} under {board}
    {board} would be a better home for the discussion {thread}
    Could you shift the topic {thread} into the {board} section?
- operation: rename
  finds: { thread: sentence }
  enters: { title: sentence }
  wordings: |
    Rename the thread {thread} to {title}
    {thread} is a misleading title. Change it to {title}
    Retitle "{thread}" as "{title}".
    the discussion {thread} should be headed {title}
    Use {title} for the subject of the topic that's currently {thread}
    Edit the title of {thread} so that it says {title}
- operation: stop
  finds: { user: handle }
  enters: { days: small }
  wordings: |
    Ban the user {user} for {days} days
    {user} was rude again. Suspend them for {days} days.
    Give "{user}" a {days} day ban.
    {days} days off for {user}
    Keep {user} from posting during the next {days} days
    Could you lock {user} out? Make it {days} days.
- operation: set
  finds: { user: handle, role: [Member, Moderator, Editor, Administrator] }
  wordings: |
    Change the role of the user {user} to {role}
    {user} is becoming a {role}.
    Promote "{user}" to "{role}".
    make {user} {role}
    We've decided that {user} gets {role} rights. Please apply that.
    {role} is the rank that {user} should have
- operation: ask
  finds: { user: handle }
  wordings: |
    What is the email address of the user {user}?
    Look up {user}'s email
    I have to write to "{user}". Which address did they register with?
    what mail do we have for {user}
    Find me the e-mail of member {user}.
    Where can {user} be emailed?
- operation: count
  finds: { user: handle }
  wordings: |
    How many posts has the user {user} written?
    Count {user}'s messages
    What's the post total of "{user}"?
    how often has {user} posted
    I'm curious about the number of contributions by {user}.
    Tell me {user}'s post count
