# An imagined app. Its jobs, labels and wordings are model-written.
- operation: create
  finds: { parent: group }
  enters: { name: group }
  wordings: |
    Create the folder {name} inside {parent}
    {parent} needs a subfolder named {name}.
    New directory "{name}" in "{parent}".
    make {name} under {parent}
    Within {parent}, set up an empty folder that's called {name}
    I'd like a place for {name} beneath the existing {parent} folder
- operation: rename
  finds: { file: file }
  enters: { name: file }
  wordings: |
    Rename the file {file} to {name}
    {file} ought to be named {name}.
    Change "{file}" into "{name}".
    {name} is a clearer name for {file}
    Could you give {file} the filename {name}?
    The document {file} is misnamed. Make it {name}.
- operation: copy
  finds: { file: file }
  enters: { name: file }
  wordings: |
    Make a copy of the file {file} named {name}
    Before I edit {file}, save a duplicate as {name}.
    Copy "{file}" to "{name}".
    I need {name} with the same contents as {file}
    Could you clone {file}? The second one should be {name}.
    Keep {file}, and produce a twin of it called {name}
- operation: set/move
  finds: { file: file, folder: group }
  wordings: |
    Move the file {file} to the folder {folder}
    {file} is in the wrong place. It goes in {folder}.
    Relocate "{file}" into "{folder}".
    put {file} in {folder}
    The {folder} directory is where {file} should live
    Could you transfer {file} over to {folder}?
- operation: delete
  finds: { file: file }
  wordings: |
    Delete the file {file}
    {file} is out of date and just takes up space. Remove it.
    Send "{file}" to the trash.
    junk {file}
    We can do without {file}, so please dispose of it.
    I'd like {file} gone
- operation: start
  finds: { file: file }
  wordings: |
    Restore the file {file} from the trash
    I deleted {file} by accident. Can you get it back?
    Undelete "{file}".
    recover {file}
    {file} is in the bin but we still need it.
    Bring back {file}, please
- operation: link
  finds: { file: file }
  enters: { person: email }
  wordings: |
    Share the file {file} with {person}
    {person} needs access to {file}.
    Let "{person}" open "{file}".
    give {person} permission on {file}
    Could you add {person} to those who can see {file}?
    {file} should be visible to {person} too
- operation: unlink
  finds: { file: file, person: email }
  wordings: |
    Stop sharing the file {file} with {person}
    {person} must lose access to {file}.
    Revoke the permission of "{person}" on "{file}".
    kick {person} off {file}
    Could you take {person} out of those who can see {file}?
    {file} should no longer be visible to {person}
- operation: set/rewrite
  finds: { file: file }
  enters: { description: sentence }
  wordings: |
    Set the description of {file} to {description}
    Describe {file} as {description}
    Overwrite the summary of "{file}" with "{description}".
    the blurb for {file} is wrong, it should just say {description}
    Swap the old description on {file} for this: {description}
    Make {description} the whole description of {file}
- operation: show
  finds: { file: file }
  wordings: |
    Download the file {file}
    I need {file} on my computer.
    Fetch "{file}" for me.
    grab a local copy of {file}
    Could you save {file} to my downloads?
    Get me {file}
- operation: ask
  finds: { file: file }
  wordings: |
    How large is the file {file}?
    Check the size of {file}
    How much space does "{file}" take?
    what does {file} weigh
    I want to know whether {file} fits in a mail. What's its size?
    Tell me how big {file} is
- operation: delete/all
  finds: { folder: group }
  wordings: |
    Delete all files in the folder {folder}
    Empty {folder}.
    Remove everything that "{folder}" contains.
    clear out the whole of {folder}
    None of the files under {folder} are wanted. Erase them all.
    Whatever is stored in {folder} can be discarded
