# An imagined app. Its jobs, labels and wordings are model-written.
- operation: create
  finds: { type: [Laptop, Phone, Screen, Dock], site: place }
  enters: { tag: code }
  wordings: |
    Register a {type} with the asset tag {tag} at the {site} site
    A new {type} arrived in {site}. Its tag is {tag}; please add it to the inventory.
    Create the asset "{tag}", type "{type}", site "{site}".
    add {tag} as a {type} located in {site}
    Could you enter a {type} for {site} under the tag {tag}?
    Our {site} office has a {type} that isn't listed. Record it as {tag}.
- operation: set/assign
  finds: { asset: code, user: handle }
  wordings: |
    Check out the asset {asset} to {user}
    {user} has been given {asset}. Please record that.
    Set the holder of "{asset}" to "{user}".
    {asset} is with {user} now
    Can you assign device {asset} to the user {user}?
    The inventory should name {user} as the one who has {asset}.
- operation: set/move
  finds: { asset: code, site: place }
  wordings: |
    Move the asset {asset} to the {site} site
    {asset} was shipped to {site} last week. Update its site.
    Change the location of "{asset}" to "{site}".
    relocate {asset} to {site} please
    The right site for the device {asset} is {site}.
    Would you record that {asset} is now kept in {site}?
- operation: set/schedule
  finds: { asset: code }
  enters: { warranty: date }
  wordings: |
    Extend the warranty of {asset} until {warranty}
    The warranty on {asset} now runs out on {warranty}.
    Set the warranty end of "{asset}" to {warranty}.
    {asset} is covered through {warranty}, please update
    We bought extra cover for {asset}. Move its expiry to {warranty}.
    Could you change the date on which the warranty for {asset} ends to {warranty}?
- operation: set
  finds: { asset: code }
  wordings: |
    Set the condition of the asset {asset} to [broken]
    {asset} was dropped, so change its condition from good to [broken].
    Mark "{asset}" as [broken] in the condition field.
    {asset} is [broken], note that
    Find {asset} and have its condition say [broken]
    Could you flag the device {asset} as [broken]?
- operation: link
  finds: { user: handle, group: group }
  wordings: |
    Add the account {user} to the access group {group}
    {user} needs what {group} can see. Put them in that group as well.
    Make "{user}" a member of "{group}", in addition to their present groups.
    {user} should be in {group} too
    Could you grant {user} membership in {group}?
    The group {group} gets a new member, {user}.
- operation: stop
  finds: { user: handle }
  wordings: |
    Disable the account {user}
    {user} had their last day yesterday. They must not be able to log in.
    Untick Active for the account "{user}".
    lock {user} out, but keep the account
    Could you make the user {user} inactive?
    Turn off the access of {user}, please.
- operation: start
  finds: { user: handle }
  wordings: |
    Enable the account {user}
    {user} is back from leave and needs to log in again.
    Set the account "{user}" to active.
    unlock {user} please
    Could you reactivate the user {user}?
    {user} was disabled in error. Switch them back on.
- operation: create
  finds: { right: phrase }
  enters: { role: group }
  wordings: |
    Create a role called {role} with the right {right}
    We need a new role, {role}. All it gets is {right}.
    Add the role "{role}" and allow it "{right}".
    make a {role} role that only has {right}
    Could you set up a role that is granted {right}, and name it {role}?
    There should be a role named {role}, with {right} as its single right.
- operation: delete
  finds: { asset: code }
  wordings: |
    Delete the asset {asset}
    {asset} went to recycling. Remove it from the inventory completely.
    Purge the asset "{asset}" with its history.
    {asset} was a test entry, get rid of it
    Can you take {asset} off the asset list for good?
    We don't own {asset} any longer, so its record can go.
- operation: ask
  finds: { asset: code }
  wordings: |
    Who has the asset {asset}?
    Find out which user {asset} is checked out to
    Who is the holder of "{asset}"?
    tell me who's using {asset}
    I found {asset} in a meeting room. Whom does it belong to?
    Could you see who the device {asset} is assigned to?
- operation: count
  finds: { type: [Laptop, Phone, Screen, Dock], site: place }
  wordings: |
    How many {type} assets does our {site} site have, in use or not?
    Count every asset with the type {type} and the site {site}, regardless of its state
    What's the total of "{type}" assets at "{site}", spares included?
    at {site}, how many assets are a {type}?
    For the audit I need the number of {type} devices in {site}.
    Could you tell me how many assets of type {type} there are in {site} altogether?
