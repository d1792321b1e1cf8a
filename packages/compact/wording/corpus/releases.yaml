# An imagined app. Its jobs, labels and wordings are model-written.
- operation: create
  finds: { product: slug, severity: [cosmetic, normal, serious, fatal] }
  enters: { headline: sentence }
  wordings: |
    Report a {severity} incident for the {product} service with the headline {headline}
    Something is wrong with {product}: {headline}. Please raise an incident, severity {severity}.
    Open an incident "{headline}" on "{product}" with the severity "{severity}".
    new incident {headline}, it's {severity} and affects {product}
    Declare an incident on {product} at {severity} level, headed {headline}
    We have no incident for the {severity} trouble in {product}. Create one named {headline}.
- operation: set/assign
  finds: { incident: sentence, engineer: handle }
  wordings: |
    Assign the incident {incident} to {engineer}
    {engineer} has agreed to look into the incident called {incident}.
    Set "{engineer}" as the assignee of "{incident}".
    search for {incident} and hand it to {engineer}
    Could {engineer} get the incident with the headline {incident}?
    The incident about {incident} is {engineer}'s from now on.
- operation: set
  finds: { incident: sentence, severity: [cosmetic, normal, serious, fatal] }
  wordings: |
    Change the severity of the incident {incident} to {severity}
    The incident headed {incident} turned out to be {severity}. Adjust its severity.
    Rate "{incident}" as "{severity}".
    find {incident} and set it to {severity}
    Could you treat the incident {incident} as {severity}?
    {severity} is the severity that {incident} deserves.
- operation: set/move
  finds: { change: number, release: version }
  wordings: |
    Move change {change} to the {release} release
    #{change} won't be ready in time, and ships with {release}. Update its release.
    Set the release of change #{change} to "{release}".
    push change {change} to {release}
    Could you schedule change number {change} for {release}?
    The release {release} should include change {change}.
- operation: set/move
  finds: { from: version, to: version }
  wordings: |
    Move all unfinished changes from the release {from} to {to}
    {from} is frozen. Anything in it that isn't done belongs in {to}.
    Bulk edit the pending changes of "{from}", setting their release to "{to}".
    carry the leftovers of {from} over to {to}
    Could you shift each unfinished change in the {from} release into the {to} release?
    {to} inherits all the work that remains in {from}.
- operation: rename
  finds: { release: version }
  enters: { name: heading }
  wordings: |
    Rename the release {release} to {name}
    Marketing wants release {release} to be known as {name}.
    Change the name of the release "{release}" into "{name}".
    in the plan, turn {release} into {name}
    Could you call the {release} release {name} from here on?
    Release {release} has a proper name at last, {name}.
- operation: delete
  finds: { release: version }
  wordings: |
    Delete the release {release}
    There won't be a {release} after all. Remove that release.
    Strike the release "{release}" from the plan permanently.
    lose the empty {release} release
    Could you take {release} off the list of releases?
    The release {release} was abandoned, so delete it.
- operation: rename
  finds: { runbook: slug }
  enters: { name: slug }
  wordings: |
    Rename the runbook {runbook} to {name}
    The runbook {runbook} ought to be named {name}.
    Give the runbook "{runbook}" the name "{name}".
    move runbook {runbook} to {name}
    Could you change what the {runbook} runbook is called? Make it {name}.
    In the handbook, {name} replaces {runbook} as the name.
- operation: delete
  finds: { runbook: slug }
  wordings: |
    Delete the runbook {runbook}
    {runbook} describes a system that we shut down. Remove it from the handbook.
    Erase the runbook "{runbook}" for good.
    can the {runbook} runbook go? please delete it
    No one reads {runbook} these days, so throw that runbook away.
    The handbook shouldn't have a runbook {runbook} any more.
- operation: link
  finds: { change: number, reviewer: handle }
  wordings: |
    Add {reviewer} as a reviewer of change {change}
    {reviewer} should look at #{change} as well.
    Put "{reviewer}" on the reviewers of change {change}.
    cc {reviewer} on change {change} for review
    Change {change} needs another reviewer. Please add {reviewer}.
    Could you ask {reviewer} to review number {change}, besides the others?
- operation: ask
  finds: { incident: sentence }
  wordings: |
    Who is assigned to the incident {incident}?
    Find out who is handling the incident named {incident}
    Who is the assignee of "{incident}"?
    tell me who's on {incident}
    I have details about the incident {incident}. Which engineer has it?
    Could you check whose job the incident {incident} is?
- operation: count
  finds: { product: slug, severity: [cosmetic, normal, serious, fatal] }
  wordings: |
    How many {severity} incidents does the {product} service have, resolved or not?
    Count all incidents of {product} with the severity {severity}, old ones too
    Give me the number of "{severity}" incidents for "{product}", in any state.
    for {product}, how many incidents are {severity} in total?
    I'm curious how many incidents rated {severity} we ever had in {product}.
    Could you count the {severity} incidents filed against the service {product}?
