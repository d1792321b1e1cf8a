# An imagined app. Its jobs, labels and wordings are model-written.
- operation: create
  enters: { title: heading, method: sentence }
  wordings: |
    Add a recipe called {title} with the method: {method}
    Jot down {method} in a fresh recipe, and call it {title}
    New recipe "{title}". Its method should read "{method}".
    {title} isn't in the book yet. Start it off with {method} as its method
    add a recipe named {title} that reads {method}
    I'd like an entry saying {method} under the heading {title}
- operation: append
  finds: { recipe: heading }
  enters: { line: sentence }
  wordings: |
    Add this line at the bottom of the recipe {recipe}: {line}
    Leave {recipe} as it is, but write {line} underneath
    Append "{line}" to the method of "{recipe}".
    The final step of {recipe} got lost. It was {line}
    tack {line} onto the end of {recipe}
    Extend {recipe} with one more sentence, {line}, after what it says now
- operation: set/rewrite
  finds: { recipe: heading }
  enters: { method: sentence }
  wordings: |
    Replace the method of the recipe {recipe} with: {method}
    What {recipe} says is wrong. It ought to read only {method}
    Overwrite the contents of "{recipe}" with "{method}".
    wipe the wording of {recipe} and type {method} in its place
    Make {method} the entire text of {recipe}
    Throw out the old steps in {recipe} and use {method} instead
- operation: copy
  finds: { recipe: heading }
  enters: { title: heading }
  wordings: |
    Make a copy of the recipe {recipe} named {title}
    {title} should begin as a twin of {recipe}. Both must exist afterwards.
    Duplicate "{recipe}" as "{title}".
    clone {recipe} and give the clone the name {title}
    Base a new recipe, {title}, on {recipe}
    Save {recipe} a second time, under {title}
- operation: rename
  finds: { recipe: heading }
  enters: { title: heading }
  wordings: |
    Rename the recipe {recipe} to {title}
    {recipe} ought to go by {title} instead
    Retitle "{recipe}" as "{title}".
    We settled on {title} as the name for {recipe}. Nothing else changes.
    give {recipe} the heading {title}
    The name {recipe} confuses people, so let's call it {title} from now on
- operation: delete
  finds: { recipe: heading }
  wordings: |
    Delete the recipe {recipe}
    Nobody cooks {recipe} any more. Take it out of the book.
    Remove the entry "{recipe}".
    bin {recipe}
    {recipe} was entered by accident, please get rid of it
    I never want to see {recipe} again, erase it
- operation: delete/all
  finds: { label: word }
  wordings: |
    Delete all recipes labelled {label}
    The {label} recipes now live in another book. Clear them all out.
    Remove each entry that carries the label "{label}".
    anything marked {label} can go
    Purge the whole {label} section
    We no longer need any of the {label} ones, so erase the lot
- operation: set/assign
  finds: { recipe: heading, cook: first }
  wordings: |
    Make {cook} the cook for the recipe {recipe}
    Pass {recipe} on to {cook}
    Set the cook of "{recipe}" to "{cook}".
    {cook} is picking up {recipe} this week. Please show who has it.
    {recipe} is {cook}'s from here on
    let {cook} look after {recipe}
- operation: link/tag
  finds: { recipe: heading, label: word }
  wordings: |
    Label the recipe {recipe} with {label}
    {recipe} belongs with the other {label} ones too
    Attach the label "{label}" to "{recipe}".
    file {recipe} under {label} as well
    {label} is missing from the labels of {recipe}
    People should find {recipe} when they browse {label}
- operation: unlink
  finds: { recipe: heading, label: word }
  wordings: |
    Remove the label {label} from the recipe {recipe}
    {recipe} is not really {label}. Drop that label.
    Detach "{label}" from "{recipe}".
    take {recipe} out of {label}
    {recipe} should stop showing up under {label}, but keep the recipe
    Take {label} off {recipe}
