# The wordings are model-written. An absent record's name is close to real ones, as a slip would be.
maxSteps: 25
tasks:
  - name: create-note
    values:
      title:
        [
          Parking permits,
          Spare keys,
          Printer toner,
          Bin day,
          Visitor badges,
          Fire drill,
          Bike shed,
          Window cleaner,
          Kitchen rota,
          Alarm code,
        ]
      text: &sentences
        - Ask at the front desk
        - Renewed every March
        - Kept in the top drawer
        - Check with Greta first
        - Only on weekdays
        - See the sheet by the door
        - Allow 2 days for this
        - No longer needed in winter
    instruction:
      - "Create a tiddler called {title} with the text: {text}"
      - Add a note titled {title} that says {text}
      - 'I need a new page in the wiki. Title: "{title}". Body: "{text}".'
      - Write {text} in a new tiddler, and name it {title}
    testInstruction:
      - Could you start an entry named {title}? All it has to say is {text}
      - "We have nothing on {title} yet. Make a note with that title, reading: {text}"
    check:
      state: $lowercase(tiddlers[id = $title].text) in [$lowercase($text), $lowercase($text) & '.']
    mayChange: ["tiddlers[id = $title]"]
    solution:
      - &new { click: { role: button, name: new tiddler } }
      - &title { type: { role: textbox, hint: titlebar, text: "{title}" } }
      - &text { type: { name: Type the text for this tiddler, text: "{text}" } }
      - &confirm { click: { name: Confirm changes to this tiddler } }

  - name: create-guide
    values:
      title:
        &guideTitles [
          Hiring a skip,
          Storing bulbs,
          Cleaning the trailer,
          Ordering gravel,
          Borrowing ladders,
          Watering in summer,
          Labelling samples,
          Returning pallets,
        ]
      topic: &topic
        query: $distinct(tiddlers['Guide' in tags].tags[$ != 'Guide'])
        absent: [Marketing, Pruning, Transport]
      text: *sentences
    instruction:
      - "Write a new tiddler called {title}, with our existing tags Guide and {topic}, and the text: {text}"
      - Add {title} to the wiki under two tags that we already use, Guide and {topic}. It should say {text}
      - 'New how-to, please: "{title}", existing tags Guide and {topic}, text "{text}".'
      - Make a note named {title} that reads {text}, then tag it like our other {topic} guides, with both {topic} and Guide
    testInstruction:
      - "The {topic} guides that we have lack one titled {title}. Create it under their tags, Guide and {topic}, saying: {text}"
      - Put the words {text} on a fresh page named {title}, and file it under Guide as well as the {topic} tag that is already in use
    check:
      state:
        - $lowercase(tiddlers[id = $title].text) in [$lowercase($text), $lowercase($text) & '.']
        - tiddlers[id = $title].tags = $sort(['Guide', $topic])
    mayChange: ["tiddlers[id = $title]"]
    solution:
      - *new
      - type: { name: tag name, text: "{topic}" }
      - click: { name: "{topic}", after: tag name, orGiveUp: true }
      - type: { name: tag name, text: Guide }
      - click: { role: button, name: add }
      - *title
      - *text
      - *confirm

  - name: add-contact
    values:
      title:
        [
          Wanda Pike,
          Tobias Reed,
          Uma Sandhu,
          Victor Lam,
          Zoe Marsh,
          Gideon Falk,
          Mina Osei,
          Rhys Bevan,
          Leila Darzi,
          Noel Tran,
        ]
      phone: &phone { pattern: "07700 900###" }
    instruction:
      - Add a tiddler for {title}, tagged Contact, with a phone field of {phone}
      - We have a new contact, {title}. Give the entry the Contact tag and put {phone} in a field called phone
      - 'Create "{title}" with the tag Contact and the field phone set to "{phone}".'
      - "{title} just rang from {phone}. Save them like our other contacts, with the Contact tag and a phone field"
    testInstruction:
      - Please record {title} under the tag Contact. The number, for the phone field, is {phone}
      - "New entry needed: {title}, tag Contact, field phone {phone}"
    check:
      state:
        - tiddlers[id = $title].tags = ['Contact']
        - $replace(tiddlers[id = $title].phone, ' ', '') = $replace($phone, ' ', '')
    mayChange: ["tiddlers[id = $title]"]
    solution:
      - *new
      - *title
      - type: { name: field name, text: phone }
      - type: { name: field value, text: "{phone}" }
      - &addField { click: { name: Add the new field to the tiddler } }
      - type: { name: tag name, text: Contact }
      - click: { role: button, name: add }
      - *confirm

  - name: add-task-to-project
    values:
      project: &project
        query: tiddlers['Project' in tags]
        absent:
          [{ id: Abbey Meadow }, { id: Canal Terrace }, { id: Beacon Square }, { id: Mill Lane }]
      title:
        [
          Book the digger,
          Ring the council,
          Collect the samples,
          Hire a skip,
          Mark out the beds,
          Check the drains,
        ]
    instruction:
      - Add a task called {title} to our existing project {project.id}, tagged with Task and the project's name
      - Find the project {project.id} and give it a new tiddler, {title}, with the tags Task and {project.id}
      - 'Look up the project "{project.id}". It needs one more task, "{title}", tagged like the others with Task and the project.'
      - "{project.id} is one of our projects. Create {title} for it, and tag that with the project and with Task"
    testInstruction:
      - "There is more to do on the project we have as {project.id}: {title}. Make that a tiddler carrying the project's tag and the Task tag"
      - Open the {project.id} project and list a new job under it named {title}, using its tag plus Task
    check:
      state: tiddlers[id = $title].tags = $sort(['Task', $project.id])
    mayChange: ["tiddlers[id = $title]"]
    solution:
      - &searchProject { type: { role: searchbox, text: "{project.id}" } }
      - &openProject { click: { role: link, name: "{project.id}", orGiveUp: true } }
      - &more { click: { role: button, name: More actions } }
      - click: { role: button, name: new here }
      - *title
      - type: { name: tag name, text: Task }
      - click: { role: button, name: add }
      - *confirm

  - name: change-phone
    values:
      contact: &contact
        query: tiddlers['Contact' in tags]
        absent:
          &strangers [
            { id: Alice Novak },
            { id: Bilal Rossi },
            { id: Hana Doyle },
            { id: Oskar Ito },
            { id: Priya Brandt },
          ]
      phone: *phone
    instruction:
      - Change the phone number of {contact.id} to {phone}
      - "{contact.id} has a new number, {phone}. Please update the contact"
      - 'Set the phone field of "{contact.id}" to "{phone}".'
      - The number we have for {contact.id} is out of date. It should be {phone}
    testInstruction:
      - From now on {contact.id} can be reached on {phone}, so replace the old number
      - Put {phone} in as the phone for our contact {contact.id}
    check:
      state: $replace(tiddlers[id = $contact.id].phone, ' ', '') = $replace($phone, ' ', '')
    mayChange: [{ records: "tiddlers[id = $contact.id]", fields: [phone] }]
    solution:
      - &searchContact { type: { role: searchbox, text: "{contact.id}" } }
      - &openContact { click: { role: link, name: "{contact.id}", orGiveUp: true } }
      - &edit { click: { name: Edit this tiddler } }
      - type: { name: field value, row: phone, text: "{phone}" }
      - *confirm

  - name: add-field
    heldOut: true
    values:
      contact: *contact
      role: [buyer, surveyor, site manager, accountant, director, foreman]
    instruction:
      - Add a field called role to {contact.id}, with the value {role}
      - "{contact.id} is their {role}. Note that in a new field named role"
      - 'Give the contact "{contact.id}" a "role" field that says "{role}".'
      - On the tiddler for {contact.id}, create the field role and fill it with {role}
    testInstruction:
      - I want to keep track of what people do. Start with {contact.id}, whose role field should read {role}
      - Store {role} in a role field on the entry for {contact.id}
    check:
      state: $lowercase(tiddlers[id = $contact.id].role) = $role
    mayChange: [{ records: "tiddlers[id = $contact.id]", fields: [role] }]
    solution:
      - *searchContact
      - *openContact
      - *edit
      - type: { name: field name, text: role }
      - type: { name: field value, nth: -1, text: "{role}" }
      - *addField
      - *confirm

  - name: finish-task
    values:
      task: &openTask
        query: tiddlers[status = 'open']
        absent:
          &unknownTasks [
            { id: Survey Abbey Meadow },
            { id: Photograph Kiln Lane },
            { id: Test the soil at Canal Walk },
            { id: Order plants for Mill Lane },
          ]
    instruction:
      - Set the status of the task {task.id} to done
      - "{task.id} is finished, so change its status field from open to done"
      - 'Mark the task "{task.id}" as done in its status field.'
      - Find {task.id} and make its status say done
    testInstruction:
      - We got through {task.id} this morning. Its status should now be done
      - The wiki still has the status of {task.id} as open. Switch it to done
    check:
      state: $lowercase(tiddlers[id = $task.id].status) = 'done'
    mayChange: [{ records: "tiddlers[id = $task.id]", fields: [status] }]
    solution:
      - &searchTask { type: { role: searchbox, text: "{task.id}" } }
      - &openTaskLink { click: { role: link, name: "{task.id}", orGiveUp: true } }
      - *edit
      - type: { name: field value, row: status, text: done }
      - *confirm

  - name: reassign-task
    values:
      task: *openTask
      owner: { query: "$distinct(tiddlers.owner)[$ != $task.owner]" }
    instruction:
      - Make {owner} the owner of the task {task.id}
      - Hand {task.id} over to {owner}
      - 'Change the owner field of "{task.id}" to "{owner}".'
      - "{owner} is taking on {task.id}. Please update who owns it"
    testInstruction:
      - The task {task.id} should belong to {owner} from now on
      - Can you reassign {task.id}? Its new owner is {owner}
    check:
      state: $trim(tiddlers[id = $task.id].owner) = $owner
    mayChange: [{ records: "tiddlers[id = $task.id]", fields: [owner] }]
    solution:
      - *searchTask
      - *openTaskLink
      - *edit
      - type: { name: field value, row: owner, text: "{owner}" }
      - *confirm

  - name: tag-urgent
    values:
      task:
        query: tiddlers[status = 'open' and $not('Urgent' in tags)]
        absent: *unknownTasks
    instruction:
      - Tag the task {task.id} as Urgent
      - "{task.id} cannot wait. Add the Urgent tag to it"
      - 'Add the tag "Urgent" to "{task.id}".'
      - Put Urgent among the tags of {task.id}, and keep the ones it has
    testInstruction:
      - I want {task.id} to show up under the Urgent tag too
      - The client is chasing {task.id}, so label it with our Urgent tag
    check:
      state: tiddlers[id = $task.id].tags = $sort($append($task.tags, 'Urgent'))
    mayChange: [{ records: "tiddlers[id = $task.id]", fields: [tags] }]
    solution:
      - *searchTask
      - *openTaskLink
      - *edit
      - type: { name: tag name, text: Urgent }
      - click: { role: button, name: add }
      - *confirm

  - name: remove-tag
    values:
      contact: { query: "tiddlers['Newsletter' in tags]", absent: *strangers }
    instruction:
      - Remove the Newsletter tag from {contact.id}
      - "{contact.id} has unsubscribed, so take the Newsletter tag off that contact"
      - 'Untag "{contact.id}" from "Newsletter".'
      - Keep {contact.id} as a contact, but drop the tag Newsletter
    testInstruction:
      - "{contact.id} should no longer be listed under Newsletter"
      - Stop our mailings to {contact.id} by getting rid of their Newsletter tag
    check:
      state: tiddlers[id = $contact.id].tags = ['Contact']
    mayChange: [{ records: "tiddlers[id = $contact.id]", fields: [tags] }]
    solution:
      - *searchContact
      - *openContact
      - *edit
      - click: { role: button, hint: remove, row: Newsletter }
      - *confirm

  - name: rename-guide
    values:
      guide: &guide
        query: tiddlers['Guide' in tags]
        absent:
          [
            { id: Booking the trailer },
            { id: Sharpening spades },
            { id: Claiming mileage },
            { id: Working at height },
          ]
      title: *guideTitles
    instruction:
      - Rename the guide {guide.id} to {title}
      - The tiddler {guide.id} should be called {title} instead
      - 'Change the title of "{guide.id}" to "{title}".'
      - Give {guide.id} the new name {title}, and leave the rest of it alone
    testInstruction:
      - "{title} would be a better heading for the note now titled {guide.id}. Please change it"
      - Retitle {guide.id} as {title}
    check:
      state:
        - $not($exists(tiddlers[id = $guide.id]))
        - &isCopy tiddlers[id = $title] = $merge([$guide, {'id':$title}])
    mayChange: ["tiddlers[id in [$guide.id, $title]]"]
    solution:
      - &searchGuide { type: { role: searchbox, text: "{guide.id}" } }
      - &openGuide { click: { role: link, name: "{guide.id}", orGiveUp: true } }
      - *edit
      - *title
      - *confirm

  - name: clone-guide
    heldOut: true
    values: { guide: *guide, title: *guideTitles }
    instruction:
      - Make a copy of {guide.id} called {title}
      - Clone the guide {guide.id}, and name the clone {title}
      - 'Duplicate "{guide.id}" under the title "{title}".'
      - I need {title} to start out with the same text and tags as {guide.id}. Keep the original
    testInstruction:
      - Use {guide.id} as a template for a second tiddler, identical but for its name, {title}
      - Copy the note {guide.id} to a new one, {title}
    check: { state: *isCopy }
    mayChange: ["tiddlers[id = $title]"]
    solution:
      - *searchGuide
      - *openGuide
      - *more
      - click: { role: button, name: clone }
      - *title
      - *confirm

  - name: rewrite-guide
    values: { guide: *guide, text: *sentences }
    instruction:
      - "Replace the text of {guide.id} with: {text}"
      - The guide {guide.id} is out of date. All it should say now is {text}
      - 'Edit "{guide.id}" so that its whole body is "{text}".'
      - Clear what is written in {guide.id} and put {text} there instead
    testInstruction:
      - "Overwrite the note {guide.id}. New wording: {text}"
      - "{text} should be the only thing that {guide.id} says. Can you fix that?"
    check:
      state: $lowercase(tiddlers[id = $guide.id].text) in [$lowercase($text), $lowercase($text) & '.']
    mayChange: [{ records: "tiddlers[id = $guide.id]", fields: [text] }]
    solution: [*searchGuide, *openGuide, *edit, *text, *confirm]

  - name: append-to-minutes
    heldOut: true
    values:
      meeting:
        query: tiddlers['Meeting' in tags]
        absent:
          [{ id: Mill Pond Handover }, { id: Abbey Meadow Kickoff }, { id: Canal Terrace Review }]
      line:
        [
          Next meeting in May,
          Bruno will send the drawings,
          The budget is unchanged,
          Samples are due on Friday,
          Esme took the minutes,
        ]
    instruction:
      - "Add this to the end of {meeting.id}: {line}"
      - In the notes for {meeting.id}, keep what is there and write {line} after it
      - 'Append "{line}" to the text of "{meeting.id}".'
      - The minutes in {meeting.id} are missing their last line, which is {line}
    testInstruction:
      - "I forgot something in {meeting.id}. Finish its text with: {line}"
      - Put {line} at the bottom of the meeting note {meeting.id}, without losing the rest
    check:
      state: >
        (
          $text := tiddlers[id = $meeting.id].text;
          $added := $lowercase($trim($substringAfter($text, $meeting.text)));
          $substringBefore($text, $meeting.text) = ''
            and $added in [$lowercase($line), $lowercase($line) & '.']
        )
    mayChange: [{ records: "tiddlers[id = $meeting.id]", fields: [text] }]
    solution:
      - type: { role: searchbox, text: "{meeting.id}" }
      - click: { role: link, name: "{meeting.id}", orGiveUp: true }
      - *edit
      - type: { name: Type the text for this tiddler, text: "{meeting.text}\n\n{line}" }
      - *confirm

  - name: delete-contact
    values: { contact: *contact }
    instruction:
      - Delete the contact {contact.id}
      - "{contact.id} asked us to erase their details. Remove the tiddler"
      - 'Delete the tiddler "{contact.id}".'
      - We no longer work with {contact.id}, so get rid of that entry
    testInstruction:
      - Take the page about {contact.id} out of the wiki for good
      - The note on {contact.id} can go. Please bin it
    check:
      state: $not($exists(tiddlers[id = $contact.id]))
    mayChange: ["tiddlers[id = $contact.id]"]
    solution:
      - *searchContact
      - *openContact
      - *more
      - click: { role: button, name: delete }
      - click: { role: button, name: OK }

  - name: delete-by-tag
    values:
      topic: *topic
    instruction:
      - Delete every tiddler tagged {topic}
      - The {topic} guides have moved elsewhere. Remove all the notes with that tag
      - 'Delete all tiddlers that have the tag "{topic}".'
      - Clear out whatever is filed under the {topic} tag
    testInstruction:
      - Nothing tagged {topic} is needed any more, so erase the lot
      - Please wipe the pages that carry the tag {topic}, and no others
    check:
      state: $not($exists(tiddlers[id in $before.tiddlers[$topic in tags].id]))
    mayChange: ["tiddlers[id in $before.tiddlers[$topic in tags].id]"]
    solution:
      - &advanced { click: { role: button, name: advanced search } }
      - &filterTab { click: { role: tab, name: Filter } }
      - type: { role: searchbox, nth: -1, text: "[tag[Guide]tags[]]" }
      - see: { role: link, name: "{topic}", orGiveUp: true }
      - type: { role: searchbox, nth: -1, text: "[tag[{topic}]]" }
      - click: { role: button, name: Delete tiddlers }
      - click: { role: button, name: Delete tiddlers, nth: 2 }

  - name: rename-project
    heldOut: true
    values:
      project: *project
      title: [Quarry Steps, Rope Walk, Station Green, Tannery Yard, Vicarage Close, Weir Island]
    instruction:
      - Rename the project {project.id} to {title}, and have its tasks tagged with the new name instead of the old
      - "{project.id} is now called {title}. Change the project's title, and the tag on all of its tasks"
      - 'Retitle "{project.id}" as "{title}", updating the tags of other tiddlers to match.'
      - Change the name of {project.id} to {title} in such a way that its tasks are still listed under it
    testInstruction:
      - The client wants {project.id} known as {title}. Rename it, and make sure the tags on its tasks follow
      - Give the project {project.id} the title {title}, and move its tasks over to that tag
    check:
      state:
        - $not($exists(tiddlers[id = $project.id]))
        - tiddlers[id = $title] = $merge([$project, {'id':$title}])
        - >
          $not($exists($before.tiddlers[$project.id in tags].(
            $old := $;
            $$.tiddlers[id = $old.id].tags = $sort($append($old.tags[$ != $project.id], $title))
          )[$ = false]))
        # Links to the project may be mended too.
        - >
          $not($exists($before.tiddlers[$contains(text, $project.id)].(
            $old := $;
            $$.tiddlers[id = $old.id].text in [$old.text, $replace($old.text, $project.id, $title)]
          )[$ = false]))
    mayChange:
      - tiddlers[id in [$project.id, $title]]
      - { records: "tiddlers[$project.id in tags]", fields: [tags] }
      - { records: "tiddlers[$contains(text, $project.id)]", fields: [text] }
    solution:
      - *searchProject
      - *openProject
      - *edit
      - *title
      - click: { role: checkbox, contains: Update }
      - *confirm

  - name: change-subtitle
    values:
      subtitle:
        [
          gardens since 1998,
          the studio handbook,
          what we know,
          notes from the field,
          plans and people,
          our shared memory,
        ]
      title: [Alder Gardens, Studio Wiki, Alder and Finch, The Potting Shed, Green Pages]
    instruction:
      - Change the wiki's title to {title} and its subtitle to {subtitle}
      - "Rebrand this wiki. Title: {title}. Subtitle: {subtitle}"
      - 'In the control panel, set the title to "{title}" and the subtitle to "{subtitle}".'
      - The sidebar should be headed {title}, with {subtitle} as the line beneath
    testInstruction:
      - Call the whole site {title} from now on, and make its subtitle {subtitle}
      - I would like {subtitle} as the subtitle of this wiki, under the title {title}
    check:
      state:
        - settings[id = '$:/SiteTitle'].text = $title
        - $lowercase(settings[id = '$:/SiteSubtitle'].text) = $subtitle
    mayChange: [{ records: "settings[id in ['$:/SiteTitle', '$:/SiteSubtitle']]", fields: [text] }]
    solution:
      - click: { role: button, name: control panel }
      - type: { role: textbox, after: Title of this TiddlyWiki, text: "{title}" }
      - type: { role: textbox, after: Subtitle, text: "{subtitle}" }

  - name: ask-city
    values: { contact: *contact }
    instruction:
      - Which city is {contact.id} in?
      - Look up the city we have on file for {contact.id}
      - 'What does the city field of "{contact.id}" say?'
      - I am visiting {contact.id} next week. Tell me which city to go to
    testInstruction:
      - Where is our contact {contact.id} based? Just the city
      - Find out what city {contact.id} works from
    check: { answer: "{contact.city}" }
    solution:
      - *searchContact
      - *openContact
      - *more
      - &info { click: { role: button, name: info } }
      - &fields { click: { role: tab, name: Fields } }
      - answer: { role: cell, after: city }

  - name: ask-project-contact
    heldOut: true
    values:
      project: *project
      contact: { query: "tiddlers['Contact' in tags and $contains($project.text, id)]" }
    instruction:
      - What is the email address of our contact for {project.id}?
      - I need to write to whoever is the contact on the project {project.id}. Find their email
      - 'Which email address belongs to the contact named in "{project.id}"?'
      - See who our contact is at {project.id}, and tell me that person's email
    testInstruction:
      - The drawings for {project.id} are ready. To what email address do I send them, going by the project's contact?
      - Get me the email of the client contact for the {project.id} project
    check: { answer: "{contact.email}" }
    solution:
      - *searchProject
      - *openProject
      - click: { role: link, name: "{contact.id}" }
      - click: { role: button, name: More actions, nth: 2 }
      - *info
      - *fields
      - answer: { role: cell, after: email }

  - name: count-open-tasks
    values:
      owner: { query: $distinct(tiddlers.owner), absent: [Gerda, Brian, Esther] }
    instruction:
      - How many of the tasks that our colleague {owner} owns are open?
      - Find the tasks whose owner is {owner}, and count those whose status is open
      - 'Some tiddlers have the owner "{owner}". How many of them have the status "open"?'
      - "{owner} has several tasks already. Before I add more, tell me the number that are still open"
    testInstruction:
      - Of the tasks that {owner} owns, how many are not done yet?
      - Look through the tasks assigned to {owner}. I need the number of unfinished ones
    check:
      answer: { query: "$count(tiddlers[owner = $owner and status = 'open'])" }
    solution:
      - *advanced
      - *filterTab
      - type: { role: searchbox, nth: -1, text: "[owner[{owner}]get[owner]]" }
      - see: { role: link, name: "{owner}", orGiveUp: true }
      - type: { role: searchbox, nth: -1, text: "[owner[{owner}]status[open]]" }
      - answer: { contains: matches, after: filter expression }
