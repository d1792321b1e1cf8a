# The wordings are model-written.
maxSteps: 25
tasks:
  - name: report-bug
    values:
      part: [Booking form, Checkout button, Help page, Photo upload, Print layout, Signup wizard]
      fault: [hangs on submit, is cut off, returns an error, shows old data, takes too long]
      priority: [blocker, critical, minor, trivial]
      component: { query: "$distinct(tickets.component)", absent: [Analytics, Mobile, Payments] }
    instruction:
      - File a {priority} bug in the {component} component with the summary {part} {fault}
      - "Please open a ticket for {component}, priority {priority}: {part} {fault}"
      - Create a defect titled "{part} {fault}" with priority {priority} and component {component}.
      - new ticket called {part} {fault}, it belongs to {component} and is {priority}
    testInstruction:
      - Can you log {part} {fault} as a {priority} defect against {component}?
      - The {component} component needs a bug report of {priority} priority. Its title is {part} {fault}.
    check:
      state: >
        ($new := tickets[$lowercase(summary) = $lowercase($part & ' ' & $fault)];
        $count($new) = 1 and $new.priority = $priority and $new.component = $component)
    mayChange: ["tickets[$lowercase(summary) = $lowercase($part & ' ' & $fault)]"]
    solution:
      - click: { role: link, name: New Ticket }
      - select: { role: combobox, name: Component, text: "{component}", orGiveUp: true }
      - type: { role: textbox, name: Summary, text: "{part} {fault}" }
      - select: { role: combobox, name: Priority, text: "{priority}" }
      - click: { role: button, name: Create ticket }

  - name: plan-task
    heldOut: true
    values:
      verb: [Archive, Audit, Document, Rename, Review, Update]
      thing: [the access logs, the build scripts, the demo data, the price list, the test accounts]
      owner: &people [aisha, bjorn, chen, dana, emeka, fiona, gustavo, hana]
      milestone:
        query: milestones
        absent: &noMilestone [{ name: Maple }, { name: Poplar }, { name: Rowan }, { name: Willow }]
    instruction:
      - Create a task for {owner} in milestone {milestone.name} with the summary {verb} {thing}
      - "Add a ticket of type task to the {milestone.name} milestone and assign it to {owner}: {verb} {thing}"
      - Open the task "{verb} {thing}", owned by {owner}, for the milestone "{milestone.name}".
      - "{owner} needs a new task ticket called {verb} {thing}, due with milestone {milestone.name}"
    testInstruction:
      - Could you plan {verb} {thing} as a task in our {milestone.name} milestone, with {owner} as its owner?
      - Milestone {milestone.name} is missing a task. Title it {verb} {thing} and give it to {owner}.
    check:
      state: >
        ($new := tickets[$lowercase(summary) = $lowercase($verb & ' ' & $thing)];
        $count($new) = 1 and $new.type = 'task' and $new.owner = $owner
          and $new.milestone = $milestone.name)
    mayChange: ["tickets[$lowercase(summary) = $lowercase($verb & ' ' & $thing)]"]
    solution:
      - click: { role: link, name: New Ticket }
      - select: { role: combobox, name: Milestone, text: "{milestone.name}", orGiveUp: true }
      - type: { role: textbox, name: Summary, text: "{verb} {thing}" }
      - select: { role: combobox, name: Type, text: task }
      - click: { role: radio, name: assign }
      - type: { role: textbox, name: to, text: "{owner}" }
      - click: { role: button, name: Create ticket }

  - name: comment
    values:
      ticket:
        query: tickets
        absent: &noNumber { query: "tickets.{'id': id + 200}" }
      remark:
        - I can reproduce this on staging
        - Still happens after the last release
        - The customer has sent a screenshot
        - Waiting for the design team
        - We will look at this next week
    instruction:
      - "Comment on ticket {ticket.id}: {remark}"
      - "Leave a note on #{ticket.id} saying {remark}"
      - 'Add the comment "{remark}" to ticket #{ticket.id}.'
      - reply to ticket {ticket.id} with {remark}
    testInstruction:
      - "Could you post this under ticket number {ticket.id}? {remark}"
      - "Ticket {ticket.id} needs an update in its discussion, which should read: {remark}"
    check:
      state: >
        ($new := comments[ticket = $ticket.id];
        $count($new) = 1 and $contains($lowercase($new.text), $lowercase($remark)))
    mayChange: ["comments[ticket = $ticket.id]"]
    solution:
      - type: { role: textbox, hint: search, text: "#{ticket.id}" }
      - click: { role: button, name: Search }
      - type: { role: textbox, after: Add Comment, text: "{remark}", orGiveUp: true }
      - click: { role: button, name: Submit changes }

  - name: resolve
    values:
      ticket: { query: "tickets[status != 'closed']", absent: *noNumber }
      resolution: [fixed, invalid, wontfix, duplicate, worksforme]
    instruction:
      - Close ticket {ticket.id} as {resolution}
      - "We're done with #{ticket.id}. Resolve it as {resolution}."
      - 'Resolve ticket #{ticket.id} with the resolution "{resolution}".'
      - mark ticket {ticket.id} {resolution} and close it
    testInstruction:
      - Ticket number {ticket.id} can be closed now, the outcome is {resolution}.
      - "Would you wrap up #{ticket.id} with {resolution} as the reason?"
    check:
      state: $exists(tickets[id = $ticket.id and status = 'closed' and resolution = $resolution])
    mayChange: [{ records: "tickets[id = $ticket.id]", fields: [status, resolution] }]
    solution:
      - type: { role: textbox, hint: search, text: "#{ticket.id}" }
      - click: { role: button, name: Search }
      - click: { role: link, name: Modify Ticket, orGiveUp: true }
      - click: { role: radio, name: resolve }
      - select: { role: combobox, name: as, text: "{resolution}" }
      - click: { role: button, name: Submit changes }

  - name: reassign
    values:
      ticket:
        query: tickets[status != 'closed']
        absent: &noSummary
          query: >
            tickets.($i := id % 3;
              {'summary': $replace(summary, /^\S+ \S+/, ['Gift card', 'Floor plan', 'Waiting list'][$i])})
      owner: { query: "$distinct(tickets.owner)[$ != $ticket.owner]" }
    instruction:
      - Reassign the ticket {ticket.summary} to {owner}
      - "{owner} is taking over the ticket titled {ticket.summary}. Please hand it to them."
      - Make {owner} the owner of "{ticket.summary}".
      - find the ticket about {ticket.summary} and give it to {owner}
    testInstruction:
      - The issue {ticket.summary} should be on {owner}'s plate from now on.
      - Can you pass the ticket called {ticket.summary} on to {owner}?
    check: { state: "tickets[id = $ticket.id].owner = $owner" }
    mayChange: [{ records: "tickets[id = $ticket.id]", fields: [owner, status] }]
    solution:
      - type: { role: textbox, hint: search, text: "{ticket.summary}" }
      - click: { role: button, name: Search }
      - click: { role: link, contains: "{ticket.summary}", after: Results, orGiveUp: true }
      - click: { role: link, name: Modify Ticket }
      - click: { role: radio, name: reassign }
      - type: { role: textbox, name: to, text: "{owner}" }
      - click: { role: button, name: Submit changes }

  - name: reopen
    heldOut: true
    values:
      ticket: { query: "tickets[status = 'closed']", absent: *noNumber }
    instruction:
      - Reopen ticket {ticket.id}
      - "#{ticket.id} was closed too early. Please open it again."
      - 'Set the closed ticket #{ticket.id} to "reopened".'
      - the problem in ticket {ticket.id} is back, so reopen it
    testInstruction:
      - Ticket number {ticket.id} isn't really fixed. Can you make it active again?
      - "Undo the closing of #{ticket.id}."
    check: { state: "tickets[id = $ticket.id].status = 'reopened'" }
    mayChange: [{ records: "tickets[id = $ticket.id]", fields: [status, resolution] }]
    solution:
      - type: { role: textbox, hint: search, text: "#{ticket.id}" }
      - click: { role: button, name: Search }
      - click: { role: link, name: Modify Ticket, orGiveUp: true }
      - click: { role: radio, name: reopen }
      - click: { role: button, name: Submit changes }

  - name: change-priority
    values:
      ticket: { query: "tickets[status != 'closed']", absent: *noSummary }
      priority: { query: "$distinct(tickets.priority)[$ != $ticket.priority]" }
    instruction:
      - Set the priority of the ticket {ticket.summary} to {priority}
      - The ticket titled {ticket.summary} is really {priority}. Please change its priority.
      - Give "{ticket.summary}" the priority "{priority}".
      - look up {ticket.summary} and make it {priority}
    testInstruction:
      - In triage we rated the issue {ticket.summary} as {priority}. Can you record that?
      - "{priority} is the right urgency for the ticket called {ticket.summary}."
    check: { state: "tickets[id = $ticket.id].priority = $priority" }
    mayChange: [{ records: "tickets[id = $ticket.id]", fields: [priority] }]
    solution:
      - type: { role: textbox, hint: search, text: "{ticket.summary}" }
      - click: { role: button, name: Search }
      - click: { role: link, contains: "{ticket.summary}", after: Results, orGiveUp: true }
      - click: { role: link, name: Modify Ticket }
      - select: { role: combobox, name: Priority, text: "{priority}" }
      - click: { role: button, name: Submit changes }

  - name: move-to-milestone
    values:
      ticket: { query: "tickets[status != 'closed']" }
      milestone: { query: "milestones[name != $ticket.milestone]", absent: *noMilestone }
    instruction:
      - Move ticket {ticket.id} to the {milestone.name} milestone
      - "#{ticket.id} is now planned for {milestone.name}. Update its milestone."
      - 'Set the milestone of ticket #{ticket.id} to "{milestone.name}".'
      - reschedule ticket {ticket.id} for milestone {milestone.name} please
    testInstruction:
      - Our {milestone.name} milestone should include ticket number {ticket.id}.
      - "Could you retarget #{ticket.id} so that it ships with {milestone.name}?"
    check: { state: "tickets[id = $ticket.id].milestone = $milestone.name" }
    mayChange: [{ records: "tickets[id = $ticket.id]", fields: [milestone] }]
    solution:
      - type: { role: textbox, hint: search, text: "#{ticket.id}" }
      - click: { role: button, name: Search }
      - click: { role: link, name: Modify Ticket }
      - select: { role: combobox, name: Milestone, text: "{milestone.name}", orGiveUp: true }
      - click: { role: button, name: Submit changes }

  - name: add-keyword
    values:
      ticket: { query: tickets, absent: *noNumber }
      keyword: [accessibility, backend, customer, flaky, frontend, performance, regression]
    instruction:
      - Add the keyword {keyword} to ticket {ticket.id}
      - "Tag #{ticket.id} with {keyword}."
      - 'Put "{keyword}" in the keywords of ticket #{ticket.id}.'
      - ticket {ticket.id} needs the keyword {keyword}
    testInstruction:
      - Can you label ticket number {ticket.id} as {keyword}, using its keywords?
      - "I'd like #{ticket.id} to turn up under the keyword {keyword}."
    check: { state: "tickets[id = $ticket.id].keywords = $keyword" }
    mayChange: [{ records: "tickets[id = $ticket.id]", fields: [keywords] }]
    solution:
      - type: { role: textbox, hint: search, text: "#{ticket.id}" }
      - click: { role: button, name: Search }
      - click: { role: link, name: Modify Ticket, orGiveUp: true }
      - type: { role: textbox, name: Keywords, text: "{keyword}" }
      - click: { role: button, name: Submit changes }

  - name: delete-ticket
    values:
      ticket: { query: tickets, absent: *noNumber }
    instruction:
      - Delete ticket {ticket.id}
      - "#{ticket.id} contains private data. Remove the ticket entirely, closing it is not enough."
      - 'Permanently delete the ticket "#{ticket.id}".'
      - erase ticket {ticket.id} from the tracker
    testInstruction:
      - Ticket number {ticket.id} was filed in the wrong project and must disappear for good.
      - "Can you wipe #{ticket.id} out completely?"
    check: { state: "$not($ticket.id in tickets.id)" }
    mayChange: ["tickets[id = $ticket.id]"]
    solution:
      - type: { role: textbox, hint: search, text: "#{ticket.id}" }
      - click: { role: button, name: Search }
      - click: { role: button, contains: Delete, orGiveUp: true }
      - click: { role: button, name: Delete ticket }

  - name: ticket-owner
    values:
      ticket: { query: tickets, absent: *noSummary }
    instruction:
      - Who owns the ticket {ticket.summary}?
      - Find out who the ticket titled {ticket.summary} is assigned to
      - Who is the owner of "{ticket.summary}"?
      - tell me who is responsible for the issue {ticket.summary}
    testInstruction:
      - I have a question about the ticket called {ticket.summary}. Whose is it?
      - Which person is handling {ticket.summary}?
    check: { answer: "{ticket.owner}" }
    solution:
      - type: { role: textbox, hint: search, text: "{ticket.summary}" }
      - click: { role: button, name: Search }
      - click: { role: link, contains: "{ticket.summary}", after: Results, orGiveUp: true }
      - answer: { role: link, after: Owned by }

  - name: count-tickets
    values:
      component: { query: "$distinct(tickets.component)", absent: [Analytics, Mobile, Payments] }
      priority: { query: "$distinct(tickets[component = $component].priority)" }
      total: { query: "$count(tickets[component = $component and priority = $priority])" }
    instruction:
      - How many {priority} tickets does our {component} component have, open or closed?
      - Count all tickets with component {component} and priority {priority}, whatever their status
      - What is the number of "{priority}" tickets in the component "{component}", including closed ones?
      - in the {component} component, how many tickets of any status are {priority}?
    testInstruction:
      - I need the all-time total of {priority} priority tickets filed against our {component} component.
      - Closed ones included, tell me how many tickets under the component {component} are rated {priority}.
    check: { answer: "{total}" }
    solution:
      - click: { role: link, name: View Tickets }
      - click: { role: link, contains: Custom Query }
      - select: { role: combobox, name: And, text: Component }
      - select: { role: combobox, row: Component, nth: -1, text: "{component}", orGiveUp: true }
      - select: { role: combobox, name: And, text: Priority }
      - select: { role: combobox, row: Priority, nth: -1, text: "{priority}" }
      - click: { role: button, name: "–", row: Owner }
      - click: { role: button, name: "–", row: Status }
      - click: { role: button, name: Update }
      - see: { contains: "({total} match" }

  - name: retarget-open-tickets
    values:
      # Those whose open tickets fit on one page.
      from:
        query: >
          ($open := tickets[status != 'closed'].milestone;
          $distinct($open)[($name := $; $count($open[$ = $name]) <= 25)])
        absent: [Maple, Poplar, Rowan]
      to: [Ginkgo, Hazel, Juniper, Larch]
    instruction:
      - Move all open tickets from milestone {from} to {to}
      - "{from} is running late. Shift every ticket in it that isn't closed to the {to} milestone."
      - Batch modify the active tickets of the milestone "{from}" so that their milestone is "{to}".
      - whatever is still open in {from} should go to {to} instead
    testInstruction:
      - Could you postpone the unfinished tickets of milestone {from} until {to}?
      - The {to} milestone takes over all remaining open work from {from}. Update those tickets.
    check:
      state: >
        ($open := $before.tickets[milestone = $from and status != 'closed'].id;
        $count(tickets[id in $open and milestone = $to]) = $count($open))
    mayChange:
      [{ records: "tickets[milestone = $from and status != 'closed']", fields: [milestone] }]
    solution:
      - click: { role: link, name: Roadmap }
      - click: { role: link, contains: "active:", after: "Milestone: {from}", orGiveUp: true }
      - select: { role: combobox, name: Group results by, text: field… }
      - click: { role: button, name: Update }
      - click: { role: checkbox, name: Toggle group }
      - click: { role: link, name: Batch Modify }
      - select: { role: combobox, name: Change, text: Milestone }
      - select: { role: combobox, after: Batch Modify, text: "{to}" }
      - click: { role: button, name: Change tickets }

  - name: rename-milestone
    values:
      milestone: { query: milestones, absent: *noMilestone }
      title: [Autumn release, Beta, Launch, Pilot, Polish, Spring release, Winter cleanup]
    instruction:
      - Rename the milestone {milestone.name} to {title}
      - Milestone {milestone.name} is called {title} from now on.
      - Change the name of the milestone "{milestone.name}" to "{title}".
      - on the roadmap, {milestone.name} should become {title}
    testInstruction:
      - We picked {title} as the new name for the {milestone.name} milestone. Can you apply it?
      - Please retitle milestone {milestone.name} so that it reads {title}.
    check: { state: "milestones[id = $milestone.id].name = $title" }
    mayChange:
      - { records: "milestones[id = $milestone.id]", fields: [name] }
      - { records: "tickets[milestone = $milestone.name]", fields: [milestone] }
      # Trac notes the new name on each of its tickets.
      - comments[text = 'Milestone renamed']
    solution:
      - click: { role: link, name: Roadmap }
      - click: { role: link, name: "Milestone: {milestone.name}", orGiveUp: true }
      - click: { role: button, name: Edit milestone }
      - type: { role: textbox, name: Name, text: "{title}" }
      - click: { role: button, name: Submit changes }

  - name: delete-milestone
    heldOut: true
    values:
      milestone:
        query: ($used := tickets.milestone; milestones[$not(name in $used)])
        absent: *noMilestone
    instruction:
      - Delete the milestone {milestone.name}
      - We've dropped {milestone.name} from our plans. Remove that milestone.
      - Take the milestone "{milestone.name}" off the roadmap for good.
      - get rid of the empty {milestone.name} milestone
    testInstruction:
      - There won't be a {milestone.name} milestone after all, so please erase it.
      - Can you scrap milestone {milestone.name}?
    check: { state: "$not($milestone.id in milestones.id)" }
    mayChange: ["milestones[id = $milestone.id]"]
    solution:
      - click: { role: link, name: Roadmap }
      - click: { role: link, name: "Milestone: {milestone.name}", orGiveUp: true }
      - click: { role: button, name: Delete milestone }
      - click: { role: button, name: Delete milestone }

  - name: rewrite-page
    values:
      page:
        # The handbook's pages, and not Trac's own.
        query: &handbook ($start := pages[id = 'WikiStart'].text; pages[$contains($start, '* ' & id)])
        absent:
          &noPage [
            { id: HolidayPlan },
            { id: ParkingRules },
            { id: ReleaseNotes },
            { id: TestingPlan },
          ]
      text:
        - Ask the office manager for details
        - This is being rewritten
        - This page is out of date
        - We have moved this to the shared drive
    instruction:
      - "Replace the text of the existing wiki page {page.id} with: {text}"
      - Our {page.id} page should only say {text}
      - Edit the wiki page "{page.id}" so that its whole content is "{text}".
      - overwrite what's on {page.id} in the wiki with {text}
    testInstruction:
      - "Clear out the current {page.id} wiki page and write this instead: {text}"
      - Could you swap the contents of our page {page.id} for the sentence {text}?
    check: { state: "$replace($trim(pages[id = $page.id].text), /[.?]$/, '') = $text" }
    mayChange: [{ records: "pages[id = $page.id]", fields: [text, version] }]
    solution:
      - click: { role: link, name: "{page.id}", orGiveUp: true }
      - click: { role: button, name: Edit this page }
      - type: { role: textbox, hint: wikitext, text: "{text}" }
      - click: { role: button, name: Submit changes }

  - name: rename-page
    heldOut: true
    values:
      page: { query: *handbook, absent: *noPage }
      title: [ArchivedNotes, DraftPolicy, HouseRules, OldHandbook, TeamGuide]
    instruction:
      - Rename the wiki page {page.id} to {title}
      - The page {page.id} should be called {title} from now on.
      - Change the name of the wiki page "{page.id}" to "{title}".
      - move {page.id} to {title} in the wiki
    testInstruction:
      - "{title} would be a better name for our {page.id} page. Can you change it?"
      - Please retitle the wiki's {page.id} as {title}.
    check:
      {
        state: "pages[id = $title].text = $page.text and $not(pages[id = $page.id].text = $page.text)",
      }
    # The old name may be kept as a redirection.
    mayChange: ["pages[id in [$page.id, $title]]"]
    solution:
      - click: { role: link, name: "{page.id}", orGiveUp: true }
      - click: { role: button, name: Rename page }
      - type: { role: textbox, contains: New name, text: "{title}" }
      - click: { role: button, contains: Rename }

  - name: delete-page
    values:
      page: { query: *handbook, absent: *noPage }
    instruction:
      - Delete the wiki page {page.id}
      - Nobody needs {page.id} any more. Remove it from the wiki.
      - Permanently delete the page "{page.id}".
      - get rid of the {page.id} page please
    testInstruction:
      - The wiki shouldn't have a page named {page.id} any longer.
      - Can you erase {page.id} from our handbook, history and all?
    check: { state: "$not($page.id in pages.id)" }
    mayChange: ["pages[id = $page.id]"]
    solution:
      - click: { role: link, name: "{page.id}", orGiveUp: true }
      - click: { role: button, name: Delete page }
      - click: { role: button, contains: Delete }
