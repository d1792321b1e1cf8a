# An imagined app. Its jobs, labels and wordings are model-written.
- operation: create
  enters: { title: heading, summary: sentence }
  wordings: |
    Create the protocol {title} with the summary {summary}
    Put {summary} into a blank protocol and title it {title}
    Write up a protocol: title "{title}", summary "{summary}".
    we lack a protocol for {title}. for now it can just say {summary}
    Draft {title} as a new protocol, with {summary} for a summary
    Could you open one called {title}, reading {summary}?
- operation: append
  finds: { notebook: heading }
  enters: { entry: sentence }
  wordings: |
    Append to the notebook {notebook}: {entry}
    At the very end of {notebook}, add {entry}
    Continue "{notebook}" with the words "{entry}".
    Keep everything in {notebook} and put {entry} below it
    one more line for {notebook}: {entry}
    {notebook} stops too early. It should finish with {entry}
- operation: set/rewrite
  finds: { notebook: heading }
  enters: { text: sentence }
  wordings: |
    Set the text of the notebook {notebook} to {text}
    {notebook} is obsolete. From now on its body is just {text}
    Edit "{notebook}" until it holds nothing but "{text}".
    Empty {notebook} and enter {text} there
    swap whatever {notebook} says for {text}
    Start {notebook} over, with {text} as all of its content
- operation: copy
  finds: { protocol: heading }
  enters: { title: heading }
  wordings: |
    Duplicate the protocol {protocol} as {title}
    I want {title} to have everything that {protocol} has, without losing {protocol}
    Copy "{protocol}" to a new one, "{title}".
    use {protocol} as a template for {title}
    Branch {title} off from {protocol}
    Make another just like {protocol}, only called {title}
- operation: rename
  finds: { protocol: heading }
  enters: { title: heading }
  wordings: |
    Change the name of the protocol {protocol} to {title}
    {protocol} is known as {title} these days
    "{protocol}" needs the new title "{title}".
    call {protocol} {title} instead
    The heading of {protocol} should say {title}, with the rest untouched
    Please list {protocol} under the name {title}, and not the old one
- operation: set/move
  finds: { sample: code, freezer: place }
  wordings: |
    Move the sample {sample} to the freezer {freezer}
    {sample} is kept in {freezer} now
    Set the freezer of "{sample}" to "{freezer}".
    I carried {sample} over to {freezer}, can you record that?
    {freezer} is the right home for {sample}
    relocate {sample} into {freezer}
- operation: set
  finds: { person: person }
  enters: { speciality: word }
  wordings: |
    Add a field called speciality to {person}, holding {speciality}
    {person} is our {speciality} expert. Put that down as their speciality.
    Give "{person}" the speciality "{speciality}".
    speciality for {person}: {speciality}
    Record {speciality} in a new speciality field on {person}
    Under speciality, {person} should have {speciality}
- operation: delete/all
  finds: { study: heading }
  wordings: |
    Delete every sample of the study {study}
    {study} is over, so none of its samples are needed. Remove them.
    Discard all samples that belong to "{study}".
    clear out everything filed under {study}
    Each sample in {study} has to go
    Get rid of the {study} samples, the whole batch
- operation: delete
  finds: { sample: code }
  wordings: |
    Delete the sample {sample}
    {sample} was contaminated. Strike it from the records.
    Discard the record "{sample}".
    {sample} never existed, remove it
    Please drop {sample} from the inventory for good
    We logged {sample} by mistake and want it gone
- operation: complete
  finds: { experiment: heading }
  wordings: |
    Mark the experiment {experiment} as finished
    We wrapped up {experiment} this morning
    Set the state of "{experiment}" to finished.
    tick off {experiment}
    {experiment} is all done, please close it out
    Find {experiment} and make it show as finished
