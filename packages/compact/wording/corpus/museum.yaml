# An imagined app. Its jobs, labels and wordings are model-written.
- operation: create
  enters: { title: heading, label: sentence }
  wordings: |
    Create an exhibit called {title} with the label text: {label}
    Please add a new exhibit. Its title is {title}, and the label reads {label}
    New exhibit "{title}", label "{label}".
    start an entry named {title} that says {label}
    Can you put {label} on a fresh exhibit record and title it {title}?
    The catalogue lacks {title}. Make an entry for it, with {label} as the text.
- operation: create
  finds: { gallery: group }
  enters: { title: heading, year: number }
  wordings: |
    Add the artwork {title} to the existing gallery {gallery}, with the year {year}
    We acquired {title}, made in {year}. It hangs in {gallery}.
    Catalogue "{title}" under "{gallery}", year {year}.
    new piece for {gallery}: {title} ({year})
    Could you create a record for {title} from {year}, and file it in our {gallery} gallery?
    {gallery} is getting another artwork. Enter it as {title}, dated {year}.
- operation: set/rewrite
  finds: { exhibit: heading }
  enters: { label: sentence }
  wordings: |
    Rewrite the label of the exhibit {exhibit} to say {label}
    The label of {exhibit} has errors. From now on it should say nothing but {label}
    Set the whole text of "{exhibit}" to "{label}".
    overwrite the label on {exhibit} with {label}
    Wipe what the entry {exhibit} says, and type {label} in its place.
    Could you make {label} the entire content of {exhibit}?
- operation: set/move
  finds: { exhibit: heading, gallery: group }
  wordings: |
    Move the exhibit {exhibit} to the {gallery} gallery
    {exhibit} was rehung in {gallery}. Please update its gallery.
    Change the gallery of "{exhibit}" to "{gallery}".
    {exhibit} goes in {gallery}
    Can you show {gallery} as the place where {exhibit} is on display?
    Visitors will find {exhibit} in {gallery} from Monday.
- operation: set
  finds: { exhibit: heading, lender: company }
  wordings: |
    Switch the lender of {exhibit} to {lender}
    {exhibit} is on loan from {lender} now. Correct the record.
    Choose "{lender}" as the lender for "{exhibit}".
    {lender} took over the loan of {exhibit}, please note it
    We borrow {exhibit} from {lender}, not from the one that's listed.
    Could you make {lender} the lending institution of {exhibit}?
- operation: set
  enters: { name: company, motto: phrase }
  wordings: |
    Change the museum's name to {name} and its motto to {motto}
    We're rebranding. The name is {name}, and the motto is {motto}.
    In the settings, enter "{name}" as the name and "{motto}" as the motto.
    header should say {name}, with the motto {motto} under it
    Could you call the museum {name} and give it the motto {motto}?
    New motto: {motto}. New name: {name}.
- operation: rename
  finds: { exhibit: heading }
  enters: { title: heading }
  wordings: |
    Rename the exhibit {exhibit} to {title}
    The curator says that {exhibit} is properly called {title}.
    Retitle "{exhibit}" to "{title}".
    {exhibit} should go by {title}, everything else stays
    Could you change the title of the entry {exhibit} so it reads {title}?
    {title} is the new name of {exhibit}.
- operation: copy
  finds: { exhibit: heading }
  enters: { title: heading }
  wordings: |
    Make a copy of the exhibit {exhibit} titled {title}
    Use {exhibit} as a template for a new entry, {title}.
    Clone "{exhibit}" as "{title}".
    duplicate {exhibit} and name it {title}
    {title} should begin with the same details as {exhibit}, which must stay as it is.
    Could you save a second version of {exhibit} under the title {title}?
- operation: start
  finds: { exhibit: heading }
  wordings: |
    Put the exhibit {exhibit} on display
    {exhibit} is back from restoration. Make it visible again.
    Set "{exhibit}" to shown.
    unhide {exhibit}
    Could you let visitors see {exhibit} in the catalogue?
    It's time for {exhibit} to go public.
- operation: delete
  finds: { exhibit: heading }
  wordings: |
    Delete the exhibit {exhibit}
    {exhibit} was returned to its owner. Remove the entry.
    Delete the record "{exhibit}" from the catalogue.
    no one needs the {exhibit} entry, toss it
    Could you permanently take {exhibit} out of the collection database?
    {exhibit} is obsolete and should be removed.
- operation: ask
  finds: { exhibit: heading }
  wordings: |
    Which gallery is {exhibit} in?
    Look up the gallery of the exhibit {exhibit}
    Where is "{exhibit}" displayed?
    tell me where {exhibit} hangs
    A visitor wants to see {exhibit}. Which gallery should I send them to?
    Could you check in what gallery we keep {exhibit}?
- operation: ask
  finds: { exhibit: heading }
  wordings: |
    What year is the exhibit {exhibit} from?
    Find the year of {exhibit}
    Which year is given for "{exhibit}"?
    when was {exhibit} made
    I'm writing a caption for {exhibit} and need its year.
    Do you happen to know the year of {exhibit}?
